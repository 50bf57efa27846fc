//! The examples: where they come from, how they are scaled for the net, and how the user's hand changes them.

use super::*;
use neuroid_core::feedforward::{Examples, Head};
use std::f64::consts::{PI, TAU};

choices!(pub enum Dataset { Circle: "circle" "Circle", Xor: "xor" "XOR", Spirals: "spirals" "Two spirals", Curve: "curve" "A curve" });
choices!(pub enum Task { Classify: "classify" "Classify", Regress: "regress" "Fit a quantity" });

const MOST_CLASSES: usize = 64;
const MOST_COLUMNS: usize = 1024;
/// How far the stage reaches from its centre, in the net's units.
pub const REACH: f64 = 1.15;

#[derive(Clone)]
pub struct Data {
    /// In the user's units.
    inputs: Vec<f64>,
    pub targets: Vec<f64>,
    /// Each input's centre and half range, then the target's. They stay put while points are moved.
    pub scales: Vec<[f64; 2]>,
    /// The distinct labels in order, or none when fitting a quantity.
    pub labels: Vec<f64>,
    holdout: f64,
    /// Where the sequence starts that picks the validation rows.
    phase: f64,
    /// In the net's units.
    pub net_inputs: Vec<f32>,
    net_targets: Vec<f32>,
    /// The rows for training and for validation.
    split: [Vec<u32>; 2],
}

impl Data {
    pub fn new(setup: &Setup, settings: &Settings) -> Result<Self> {
        let mut random = Random::new(setup.seed, Stream::Data);
        let phase = random.uniform(0.0, 1.0);
        let (inputs, columns, targets) = match ["inputs", "targets"].map(|key| setup.data.get(key)) {
            [None, None] => built_in(settings, &mut random),
            [inputs, targets] => {
                let inputs = inputs.unwrap_or(&Value::Null);
                let (flat, columns) = inputs.table("inputs", None)?;
                if flat.is_empty() || columns > MOST_COLUMNS {
                    return Err(Error::invalid(
                        "inputs",
                        inputs,
                        &format!("one or more rows of 1 to {MOST_COLUMNS} numbers"),
                    ));
                }
                let (rows, given) = (flat.len() / columns, targets.unwrap_or(&Value::Null));
                let targets =
                    given.count().map_or(Ok(vec![]), |_| given.table("targets", Some(1)).map(|table| table.0))?;
                if targets.len() != rows {
                    return Err(Error::invalid(
                        "targets",
                        given,
                        &format!("a list of {rows}, one for each row of inputs"),
                    ));
                }
                (flat, columns, targets)
            }
        };
        let labels = if settings.task == Task::Classify { labels(&targets)? } else { vec![] };
        let scales = (0..columns).map(|column| scale(inputs[column..].iter().step_by(columns)));
        let scales = scales.chain([scale(targets.iter().step_by(1))]).collect();
        let (net_inputs, net_targets, split) = Default::default();
        Ok(Self { inputs, targets, scales, labels, holdout: settings.holdout, phase, net_inputs, net_targets, split }
            .prepared())
    }

    fn prepared(mut self) -> Self {
        self.net_inputs = self.scaled(&self.inputs);
        let encoded = |row: usize, output: usize| match self.head() {
            Head::Linear => self.signed_target(row) as f32,
            Head::Logistic => f32::from(self.targets[row] == self.labels[1]),
            Head::Softmax => f32::from(self.targets[row] == self.labels[output]),
        };
        self.net_targets =
            (0..self.rows() * self.outputs()).map(|at| encoded(at / self.outputs(), at % self.outputs())).collect();
        // Steps of the golden ratio spread the held rows evenly, and adding a row leaves the others as they were.
        let is_held = |row: &u32| {
            self.rows() >= 10 && (self.phase + f64::from(*row) * 0.618_033_988_749_895).fract() < self.holdout
        };
        let (held, kept): (Vec<u32>, Vec<u32>) = (0..self.rows() as u32).partition(is_held);
        self.split = if kept.is_empty() { [held, kept] } else { [kept, held] };
        self
    }

    pub fn rescaled(&self, scales: &Value) -> Result<Self> {
        let pairs: Vec<[f64; 2]> = scales.reals("scales", Some(2 * self.scales.len()))?.as_chunks().0.to_vec();
        match pairs.iter().find(|pair| pair[1] < 1e-30) {
            Some(pair) => Err(Error::invalid("A half range in scales", &pair[1], "positive")),
            None => Ok(Self { scales: pairs, ..self.clone() }.prepared()),
        }
    }

    pub fn rows(&self) -> usize {
        self.targets.len()
    }

    pub fn columns(&self) -> usize {
        self.scales.len() - 1
    }

    pub fn head(&self) -> Head {
        match self.labels.len() {
            0 => Head::Linear,
            2 => Head::Logistic,
            _ => Head::Softmax,
        }
    }

    pub fn outputs(&self) -> usize {
        if self.head() == Head::Softmax { self.labels.len() } else { 1 }
    }

    pub fn validates(&self) -> bool {
        !self.split[1].is_empty()
    }

    pub fn examples(&self, held: bool) -> Examples<'_> {
        Examples { inputs: &self.net_inputs, targets: &self.net_targets, rows: &self.split[usize::from(held)] }
    }

    fn to_net(&self, value: f64, column: usize) -> f64 {
        ((value - self.scales[column][0]) / self.scales[column][1]).clamp(-1e6, 1e6)
    }

    /// A value of one column in the user's units. The column after the inputs is the target.
    pub fn to_user(&self, value: f64, column: usize) -> f64 {
        self.scales[column][0] + value * self.scales[column][1]
    }

    pub fn scaled(&self, inputs: &[f64]) -> Vec<f32> {
        inputs
            .iter()
            .zip((0..self.columns()).cycle())
            .map(|(&value, column)| self.to_net(value, column) as f32)
            .collect()
    }

    fn signed_target(&self, row: usize) -> f64 {
        self.to_net(self.targets[row], self.columns())
    }

    /// The label or quantity that each row of the net's outputs stands for.
    pub fn answers(&self, outputs: &[f32]) -> Vec<f64> {
        let answer = |row: &[f32]| match self.head() {
            Head::Linear => self.to_user(row[0].into(), self.columns()),
            Head::Logistic => self.labels[usize::from(row[0] > 0.5)],
            Head::Softmax => {
                self.labels[(1..row.len()).fold(0, |best, class| if row[class] > row[best] { class } else { best })]
            }
        };
        outputs.chunks(self.outputs()).map(answer).collect()
    }

    /// A row's place on the stage: its first two inputs, or its only input and its target.
    pub fn point(&self, row: usize) -> [f64; 2] {
        let inputs = &self.inputs[row * self.columns()..];
        [inputs[0], if self.columns() == 1 { self.targets[row] } else { inputs[1] }]
    }

    /// Which of the two tools for adding points there are, with the target that each gives.
    pub fn pens(&self) -> Vec<(&'static str, Option<f64>)> {
        match (self.columns(), &self.labels[..]) {
            (1, []) => vec![("add", None)],
            (1 | 2, &[low, high]) => vec![("plus", Some(high)), ("minus", Some(low))],
            (2, []) => vec![("plus", Some(self.to_user(1.0, 2))), ("minus", Some(self.to_user(-1.0, 2)))],
            _ => vec![],
        }
    }

    pub fn edited(&self, action: &Action) -> Result<Self> {
        let (columns, pens) = (self.columns(), self.pens());
        let pen = pens.iter().find(|pen| pen.0 == action.name);
        if columns > 2 || pen.is_none() && !matches!(action.name.as_str(), "move" | "delete") {
            return Err(
                action.unknown(&Vec::from_iter(pens.iter().map(|pen| pen.0).chain(["move", "delete", "weight"])))
            );
        }
        let [first, last] = action.ends()?;
        let last = [0, 1].map(|axis| last[axis].clamp(self.to_user(-REACH, axis), self.to_user(REACH, axis)));
        let away = |row, to: [f64; 2]| {
            libm::hypot(
                (self.point(row)[0] - to[0]) / self.scales[0][1],
                (self.point(row)[1] - to[1]) / self.scales[1][1],
            )
        };
        let mut next = self.clone();
        if let Some((_, target)) = pen {
            next.inputs.extend(&last[..columns]);
            next.targets.push(target.unwrap_or(last[1]));
        } else if action.name == "move" {
            let row = (0..self.rows()).min_by(|&a, &b| away(a, first).total_cmp(&away(b, first))).unwrap_or(0);
            next.inputs[row * columns..][..columns].copy_from_slice(&last[..columns]);
            if columns == 1 && self.labels.is_empty() {
                next.targets[row] = last[1];
            }
        } else {
            for row in (0..self.rows()).rev().filter(|&row| action.path.iter().any(|&point| away(row, point) < 0.08)) {
                next.remove(row);
            }
        }
        Ok(next.prepared())
    }

    /// The last row fills the gap, so that no other changes between training and validation. The last point of a
    /// class stays, because the net's outputs stand for the classes.
    fn remove(&mut self, row: usize) {
        let alike =
            self.targets.iter().filter(|&&target| self.labels.is_empty() || target == self.targets[row]).count();
        if alike > 1 {
            self.targets.swap_remove(row);
            let (columns, end) = (self.columns(), self.rows() * self.columns());
            self.inputs.copy_within(end.., row * columns);
            self.inputs.truncate(end);
        }
    }

    pub fn to_setup(&self) -> Map {
        let inputs = Value::from_iter(self.inputs.chunks(self.columns()).map(|row| row.to_vec().into()));
        map! { "inputs" => inputs, "targets" => self.targets.clone() }
    }
}

fn labels(targets: &[f64]) -> Result<Vec<f64>> {
    let mut labels: Vec<f64> = vec![];
    for &target in targets {
        let place = labels.partition_point(|&label| label < target);
        if labels.get(place) != Some(&target) && labels.len() <= MOST_CLASSES {
            labels.insert(place, target);
        }
    }
    let count = match labels.len() {
        2..=MOST_CLASSES => return Ok(labels),
        1 => "1".into(),
        _ => format!("more than {MOST_CLASSES}"),
    };
    let allowed = format!("2 to {MOST_CLASSES} when classifying; for quantities, set task to regress");
    Err(Error::invalid("The number of different targets", &count, &allowed))
}

/// Columns that already fit the stage are left as they are. Others are mapped onto −1 to 1.
fn scale(values: std::iter::StepBy<std::slice::Iter<f64>>) -> [f64; 2] {
    let (low, high) = values.fold((f64::MAX, f64::MIN), |(low, high), &value| (low.min(value), high.max(value)));
    let fits = -REACH <= low && high <= REACH && high - low >= 0.5;
    if fits { [0.0, 1.0] } else { [(low + high) / 2.0, if high - low > 1e-29 { (high - low) / 2.0 } else { 1.0 }] }
}

/// Inputs, their number of columns, and targets. Classes take turns, so both are always present.
fn built_in(settings: &Settings, random: &mut Random) -> (Vec<f64>, usize, Vec<f64>) {
    // Three decimals keep links short once a point has been moved.
    let tidy = |value: f64| (value.clamp(-1.1, 1.1) * 1000.0).round() / 1000.0;
    let (mut inputs, mut targets) = (vec![], vec![]);
    for index in 0..settings.points {
        let (class, along) = (if index % 2 == 0 { 1.0 } else { -1.0 }, (index as f64 + 0.5) / settings.points as f64);
        let [a, b] = [random.uniform(0.0, 1.0), random.uniform(0.0, 1.0)];
        let scatter = [random.normal(), random.normal()].map(|deviation| deviation * settings.noise / 2.0);
        let polar = |radius: f64, angle: f64| [radius * libm::cos(angle), radius * libm::sin(angle)];
        let point = match settings.dataset {
            Dataset::Circle => polar(if class > 0.0 { 0.48 * a.sqrt() } else { 0.7 + 0.3 * a }, TAU * b),
            Dataset::Xor => {
                [0.08 + 0.92 * a, class * (0.08 + 0.92 * b)].map(|value| if index % 4 < 2 { value } else { -value })
            }
            Dataset::Spirals => polar(class * (0.08 + 0.92 * along), 3.5 * PI * along),
            Dataset::Curve => {
                let x = 2.0 * along - 1.0;
                let y = 0.6 * libm::sin(5.0 * x) + 0.3 * x;
                inputs.push(tidy(x));
                targets.push(if settings.task == Task::Regress {
                    tidy(y + scatter[0])
                } else {
                    (y + scatter[0]).signum()
                });
                continue;
            }
        };
        inputs.extend([tidy(point[0] + scatter[0]), tidy(point[1] + scatter[1])]);
        targets.push(class);
    }
    (inputs, if settings.dataset == Dataset::Curve { 1 } else { 2 }, targets)
}
