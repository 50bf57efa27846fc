//! Examples as a net sees them: split, scaled and encoded. Only the training rows decide the scales.

use super::*;
use ndarray::ArrayView2;
use rows::{MAX_CLASSES, MAX_COLUMNS};
use std::ops::Range;

/// How far a picture of the inputs reaches from its centre, in half ranges.
const REACH: f64 = 1.15;
/// Keeps the encoded table within 64 MB.
const MAX_NUMBERS: u64 = 1 << 24;

/// Which rows are held out of training.
#[derive(Clone, Copy)]
pub enum Split {
    /// A share of them, spread evenly, if there are ten or more. The second number is where the spreading starts.
    Share(f64, f64),
    From(usize),
}

#[derive(Clone, Copy)]
pub struct Plan {
    pub split: Split,
    pub features: Features,
    /// Whether numbers in the targets are labels. Text always is.
    pub classifies: bool,
    /// Targets of 0 and 1 are two classes even where one does not occur.
    pub binary: bool,
    /// In place of the output units that the targets call for.
    pub head: Option<Head>,
}

#[derive(Clone)]
pub struct Data {
    pub rows: Rows,
    pub plan: Plan,
    /// For each column of the rows, the value that the net sees as 0, and the step that it sees as 1.
    pub scales: Vec<[f64; 2]>,
    /// For each column, the middle of a picture of it and the way from there to the edge. Like the scales, these stay
    /// put while points are moved.
    pub views: Vec<[f64; 2]>,
    /// For each target column its distinct labels in order, or none for a quantity.
    pub labels: Vec<Vec<f64>>,
    pub net_inputs: Vec<f32>,
    pub net_targets: Vec<f32>,
    /// The rows for training, and those held out.
    pub split: [Vec<u32>; 2],
}

impl Split {
    pub fn share(share: f64, seed: u32) -> Self {
        Self::Share(share, Random::new(seed, Stream::Data).uniform(0.0, 1.0))
    }

    fn of(self, count: usize) -> [Vec<u32>; 2] {
        let is_held = |&row: &u32| match self {
            // Steps of the golden ratio spread the held rows evenly, and adding a row leaves the others as they were.
            Self::Share(share, phase) => {
                count >= 10 && (phase + f64::from(row) * 0.618_033_988_749_895).fract() < share
            }
            Self::From(first) => row as usize >= first,
        };
        let (held, kept): (Vec<u32>, Vec<u32>) = (0..count as u32).partition(is_held);
        if kept.is_empty() { [held, kept] } else { [kept, held] }
    }
}

impl Plan {
    pub fn new(split: Split, classifies: bool) -> Self {
        Self { split, features: Features::default(), classifies, binary: false, head: None }
    }

    /// Trains on every row.
    pub fn whole(classifies: bool) -> Self {
        Self::new(Split::From(usize::MAX), classifies)
    }
}

impl Data {
    pub fn new(rows: Rows, mut plan: Plan) -> Result<Self> {
        plan.features.only &= plan.features.count(rows.columns()) > 0;
        let split = plan.split.of(rows.count());
        let labels = (0..rows.words.len()).map(|target| labels(&rows, target, plan)).collect::<Result<_>>()?;
        let column = |column| scale(&mut split[0].iter().map(|&row| rows.cell(row as usize, column)));
        let scales = Vec::from_iter((0..rows.names.len()).map(column));
        let views = scales.iter().map(|&[centre, half]| [centre, REACH * half]).collect();
        let data = Self { rows, plan, scales, views, labels, net_inputs: vec![], net_targets: vec![], split };
        let [inputs, outputs] = data.sizes();
        let most = (MAX_NUMBERS / data.rows.count() as u64).min(2 * MAX_COLUMNS as u64) as usize;
        if inputs + outputs > most {
            let allowed = format!("at most {most} for {}", counted(data.rows.count(), "row"));
            return Err(Error::invalid("The number of input features and output units", &(inputs + outputs), &allowed));
        }
        Ok(data.prepared())
    }

    /// Brings the net's numbers up to date with the rows and the scales.
    pub fn prepared(mut self) -> Self {
        self.split = self.plan.split.of(self.rows.count());
        self.net_inputs = self.encoded(&mut self.rows.inputs.iter().map(|row| &**row));
        let (mut targets, [middle, half]) = (Vec::with_capacity(self.rows.count() * self.sizes()[1]), self.range());
        for (&value, target) in self.rows.targets.iter().zip((0..self.labels.len()).cycle()) {
            match &self.labels[target][..] {
                [] => targets.push((middle + half * self.to_net(value, self.rows.columns() + target)) as f32),
                [_, high] => targets.push(f32::from(value == *high)),
                all => targets.extend(all.iter().map(|&label| f32::from(value == label))),
            }
        }
        Self { net_targets: targets, ..self }
    }

    /// The middle and half the range of a quantity's output unit. Logistic units cannot reach their ends.
    fn range(&self) -> [f64; 2] {
        if self.plan.head == Some(Head::Bounded) { [0.5, 0.4] } else { [0.0, 1.0] }
    }

    /// The numbers of input and of output units.
    pub fn sizes(&self) -> [usize; 2] {
        [self.plan.features.count(self.rows.columns()), self.outputs_of(self.labels.len()).start]
    }

    /// A quantity or two classes take one output unit, and more classes take one each.
    fn outputs_of(&self, target: usize) -> Range<usize> {
        let width = |labels: &Vec<f64>| if labels.len() > 2 { labels.len() } else { 1 };
        let start = self.labels[..target].iter().map(width).sum();
        start..start + self.labels.get(target).map_or(0, width)
    }

    pub fn classifies(&self) -> bool {
        self.labels.iter().all(|labels| !labels.is_empty())
    }

    pub fn head(&self) -> Head {
        self.plan.head.unwrap_or(match &self.labels[..] {
            [only] if only.len() > 2 => Head::Softmax,
            _ if self.classifies() => Head::Logistic,
            _ => Head::Linear,
        })
    }

    /// An untrained net for these examples.
    pub fn net(&self, hidden: &[usize], activation: Activation, seed: u32) -> Net {
        let [inputs, outputs] = self.sizes();
        Net::new(&[&[inputs], hidden, &[outputs]].concat(), activation, self.head(), seed).expect(SHAPES_FIT)
    }

    pub fn validates(&self) -> bool {
        !self.split[1].is_empty()
    }

    /// The rows that results are judged on: the held ones, or the training rows if none is held.
    pub fn judged_rows(&self) -> &[u32] {
        &self.split[usize::from(self.validates())]
    }

    pub fn examples<'a>(&'a self, rows: &'a [u32]) -> Examples<'a> {
        let targets = as_rows(&self.net_targets, self.sizes()[1]);
        Examples::with_rows(self.input_matrix(), targets, rows).expect(SHAPES_FIT)
    }

    /// What the net is given, as `(rows, inputs)`.
    pub fn input_matrix(&self) -> ArrayView2<'_, f32> {
        as_rows(&self.net_inputs, self.plan.features.count(self.rows.columns()))
    }

    /// What the net is given for one row.
    pub fn inputs_of(&self, row: usize) -> &[f32] {
        let count = self.plan.features.count(self.rows.columns());
        &self.net_inputs[row * count..][..count]
    }

    pub fn to_net(&self, value: f64, column: usize) -> f64 {
        ((value - self.scales[column][0]) / self.scales[column][1]).clamp(-1e6, 1e6)
    }

    pub fn to_user(&self, value: f64, column: usize) -> f64 {
        self.scales[column][0] + value * self.scales[column][1]
    }

    /// What the net is given for rows in the user's units.
    pub fn encoded(&self, rows: &mut dyn Iterator<Item = &[f64]>) -> Vec<f32> {
        let (mut all, mut scaled) = (Vec::with_capacity(rows.size_hint().0 * self.sizes()[0]), vec![]);
        for row in rows {
            scaled.clear();
            scaled.extend(row.iter().enumerate().map(|(column, &value)| self.to_net(value, column)));
            self.plan.features.derive(&scaled, &mut all);
        }
        all
    }

    /// The labels and quantities `[rows][target columns]` that the net's outputs stand for.
    pub fn answers(&self, outputs: &[f32]) -> Vec<f64> {
        let (groups, [middle, half]) =
            (Vec::from_iter((0..self.labels.len()).map(|it| self.outputs_of(it))), self.range());
        let mut answers = vec![];
        for row in outputs.chunks(self.sizes()[1]) {
            answers.extend(groups.iter().enumerate().map(|(target, group)| match &self.labels[target][..] {
                [] => self.to_user((f64::from(row[group.start]) - middle) / half, self.rows.columns() + target),
                two @ [_, _] => two[usize::from(row[group.start] > 0.5)],
                all => all[largest(&row[group.clone()])],
            }));
        }
        answers
    }

    /// The place of a value among the labels of the first target column.
    pub fn class(&self, value: f64) -> usize {
        self.labels[0].partition_point(|&label| label < value)
    }

    pub fn label_names(&self, target: usize) -> Vec<String> {
        self.labels[target].iter().map(|&label| crate::spelled(&self.rows.shown(target, label))).collect()
    }

    /// Of the input units and of the output units.
    pub fn names(&self) -> [Vec<String>; 2] {
        let (inputs, targets) = self.rows.names.split_at(self.rows.columns());
        let outputs = targets.iter().enumerate().flat_map(|(target, name)| match self.label_names(target) {
            labels if labels.len() > 2 => labels,
            _ => vec![self.rows.words[target].get(1).unwrap_or(name).clone()],
        });
        [self.plan.features.names(inputs), outputs.collect()]
    }

    /// The scales and the views, which edited rows would no longer give.
    pub fn save(&self) -> Vec<f64> {
        [self.scales.as_flattened(), self.views.as_flattened()].concat()
    }

    pub fn restored(self: &Rc<Self>, saved: &Value) -> Result<Rc<Self>> {
        let numbers = saved.reals("scales", Some(4 * self.scales.len()))?;
        let pairs: &[[f64; 2]] = numbers.as_chunks().0;
        let (scales, views) = pairs.split_at(self.scales.len());
        match pairs.iter().find(|pair| pair[1] < 1e-30) {
            Some(pair) => Err(Error::invalid("A half range in scales", &pair[1], "positive")),
            None if numbers == self.save() => Ok(self.clone()),
            None => Ok(Rc::new(Self { scales: scales.into(), views: views.into(), ..Self::clone(self) }.prepared())),
        }
    }

    /// Its share of the memory, which snapshots hold together.
    pub fn bytes(self: &Rc<Self>) -> usize {
        (4 * (self.net_inputs.len() + 3 * self.net_targets.len()) + 40 * self.rows.count()) / Rc::strong_count(self)
    }
}

fn labels(rows: &Rows, target: usize, plan: Plan) -> Result<Vec<f64>> {
    let (values, mut labels) = (rows.targets[target..].iter().step_by(rows.words.len()), vec![]);
    if rows.words[target].is_empty() && !plan.classifies {
        return Ok(labels);
    }
    if rows.words[target].is_empty() && plan.binary && values.clone().all(|&value| value == 0.0 || value == 1.0) {
        return Ok(vec![0.0, 1.0]);
    }
    for &value in values {
        let place = labels.partition_point(|&label| label < value);
        if labels.get(place) != Some(&value) && labels.len() <= MAX_CLASSES {
            labels.insert(place, value);
        }
    }
    let (count, advice) = match labels.len() {
        2..=MAX_CLASSES => return Ok(labels),
        1 => ("1".into(), ", since one class leaves nothing to learn"),
        _ => (format!("more than {MAX_CLASSES}"), "; for quantities, set task to regress"),
    };
    let field = format!("In column \"{}\", the number of different targets", rows.names[rows.columns() + target]);
    Err(Error::invalid(&field, &count, &format!("2 to {MAX_CLASSES} when classifying{advice}")))
}

/// Columns that already fit the stage are left as they are. Others are mapped onto −1 to 1, and a constant one onto 0.
fn scale(values: &mut dyn Iterator<Item = f64>) -> [f64; 2] {
    let (low, high) = values.fold((f64::MAX, f64::MIN), |(low, high), value| (low.min(value), high.max(value)));
    let (fits, centre) = (-REACH <= low && high <= REACH && high - low >= 0.5, (low + high) / 2.0);
    let is_constant = high - low <= 1e-29 + 1e-14 * centre.abs();
    if fits { [0.0, 1.0] } else { [centre, if is_constant { centre.abs().max(1.0) } else { (high - low) / 2.0 }] }
}
