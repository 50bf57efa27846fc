//! Panels that several learning experiments show.

use super::*;

const MOST_TERMS: usize = 16;

pub fn loss_plot(learner: &Learner, context: &Context, held: &str) -> Panel {
    let mut series = vec![("training", learner.history.line(context, 0))];
    series.extend(learner.data.validates().then(|| (held, learner.history.line(context, 1))));
    Panel::space("loss", "Loss", time_plot(context, ("epoch", 100.0), true, series))
}

pub fn unit_name(net: &Net, names: &[Vec<String>; 2], unit: usize) -> String {
    match net.layers().iter().position(|layer| layer.to.contains(&unit)) {
        None => names[0][unit].clone(),
        Some(_) if net.outputs().contains(&unit) => names[1][unit - net.outputs().start].clone(),
        Some(_) if net.layers().len() == 2 => format!("unit {}", unit - net.inputs() + 1),
        Some(depth) => format!("unit {}.{}", depth + 1, unit - net.layers()[depth].to.start + 1),
    }
}

/// One input on its way through a net, and the unit that is being looked at.
pub struct Probe<'a> {
    pub net: &'a Net,
    pub names: [Vec<String>; 2],
    pub diagram: Diagram,
    pub activities: Vec<f32>,
    pub unit: usize,
    /// The action that changes a weight, if any does.
    pub scrub: Option<&'static str>,
}

impl<'a> Probe<'a> {
    /// The unit is the one pointed at in the panel `net`, or else the first output.
    pub fn new(net: &'a Net, names: [Vec<String>; 2], inputs: &[f32], context: &Context) -> Self {
        let diagram = Diagram::of(net, &names);
        let unit = context.focus("net").map_or(net.outputs().start, |point| diagram.unit_at(point));
        Self {
            net,
            names,
            diagram,
            activities: net.activities(inputs, 0..net.outputs().end),
            unit,
            scrub: Some("weight"),
        }
    }

    /// For a row in the user's units.
    pub fn of(learner: &'a Learner, row: &[f64], context: &Context) -> Self {
        Self::new(&learner.net, learner.data.names(), &learner.data.encoded(&mut [row].into_iter()), context)
    }

    /// The net with each unit's value.
    pub fn values(&self, title: &str) -> Panel {
        Panel::space(
            "net",
            title,
            self.diagram.values(self.unit, self.scrub, &|unit| (self.activities[unit], String::new())),
        )
    }

    /// The net with a picture of each unit's value over the plane.
    pub fn pictures(&self, data: &Data) -> Panel {
        let (net, side, units) = (self.net, plane::resolution(self.net, 20), self.activities.len());
        let activities = net.activities(&plane::sheet(data, [side, side]), 0..units);
        let picture = |unit: usize| {
            // Units that range from 0 to 1 are shown about their midpoint, where they change their mind.
            let is_shifted = matches!(self.function(unit), "logistic" | "softmax" | "H");
            let values = activities[unit..].iter().step_by(units);
            let values = Vec::from_iter(values.map(|&value| if is_shifted { 2.0 * value - 1.0 } else { value }));
            let limit = magnitude_of_singles(&values).max(0.25);
            Raster::singles([side, side], Scale::Sign { limit, pale: false }, values).texture(Texture::Smooth)
        };
        let title = "What each unit responds to. Drag a link to change its weight";
        Panel::space("net", title, self.diagram.pictures(self.unit, self.scrub, &picture))
    }

    fn function(&self, unit: usize) -> &'static str {
        match (self.net.outputs().contains(&unit).then_some(self.net.head()), self.net.activation()) {
            _ if unit < self.net.inputs() => "",
            (Some(Head::Linear), _) | (None, Activation::Linear) => "",
            (Some(Head::Logistic | Head::Bounded), _) | (None, Activation::Logistic) => "logistic",
            (Some(Head::Step), _) | (None, Activation::Step) => "H",
            (Some(Head::Softmax), _) => "softmax",
            (None, Activation::Tanh) => "tanh",
            (None, Activation::Rectifier) => "rectifier",
        }
    }

    /// The unit's sum, term by term. `case` says which input this is.
    pub fn inspection(&self, case: &str) -> Inspection {
        let Self { net, unit, ref activities, .. } = *self;
        let (name, output) = (|unit| unit_name(net, &self.names, unit), number(activities[unit].into()));
        let role = if unit < net.inputs() {
            "Input"
        } else if net.outputs().contains(&unit) {
            "Output"
        } else {
            "Hidden"
        };
        let title = format!("{role} {} {case}", name(unit));
        let Some(layer) = net.layers().iter().find(|layer| layer.to.contains(&unit)) else {
            return Inspection::new(title, vec![format!("It passes on {output}.")]);
        };
        let bias = [("bias".into(), 1.0, layer.bias(unit))].into_iter();
        let links = layer.from.clone().map(|from| (name(from), activities[from], layer.link(from, unit)));
        let terms =
            Vec::from_iter(bias.filter(|term| self.scrub.is_some() || net.weights()[term.2] != 0.0).chain(links));
        let sum = number(terms.iter().map(|(_, input, item)| f64::from(input * net.weights()[*item])).sum());
        let row = |(name, input, item): (String, f32, usize)| {
            let (input, value) = (f64::from(input), f64::from(net.weights()[item]));
            let control = self.scrub.map(|act| Control::Number(value).cell(format!("Weight of {name}"), act, item));
            let weight = control.unwrap_or(Cell::Text(number(value)));
            vec![Cell::Text(name), Cell::Text(number(input)), weight, Cell::Text(number(input * value))]
        };
        let unlisted = terms.len().saturating_sub(MOST_TERMS);
        let more =
            if unlisted > 0 { format!(", with {} not listed", counted(unlisted, "term")) } else { String::new() };
        let line = match self.function(unit) {
            "" => format!("Sum and output {sum}{more}."),
            function => format!("Sum {sum}{more}; output {function}({sum}) = {output}."),
        };
        let rows = terms.into_iter().take(MOST_TERMS).map(row).collect();
        Inspection::new(title, vec![line]).table(&["From", "Value", "Weight", "Product"], rows)
    }
}

/// "at (0.5, 1)", for the first few of these inputs.
pub fn at(inputs: &[f64]) -> String {
    let first = Vec::from_iter(inputs.iter().take(3).map(|&value| number(value))).join(", ");
    format!("at ({first}{})", if inputs.len() > 3 { ", …" } else { "" })
}

/// How the first target is answered on the held rows: a confusion matrix, or answers against the true quantities.
pub fn results(learner: &Learner, height: f64) -> Panel {
    let (data, set) = (&learner.data, usize::from(learner.data.validates()));
    let (rows, answers) = (&learner.sample[set], learner.marks().answers[set].iter().step_by(data.labels.len()));
    let pairs = rows.iter().zip(answers).map(|(&row, &answer)| [data.rows.targets_of(row as usize)[0], answer]);
    let (column, classes) = (data.rows.columns(), data.labels[0].len());
    let cases = counted(rows.len(), ["training point", "validation point"][set]);
    let name = shortened(&data.rows.names[column], 24);
    if classes == 0 {
        let [low, high] = [-1.0, 1.0].map(|share| plane::along(data, column, share));
        let space = Space::new(Axis::new("true value", low, high), Axis::new("", low, high))
            .aspect(1.2)
            .mark(Line::new(vec![[low, low], [high, high]], Colour::Muted, Stroke::Dashed))
            .mark(Points::new(
                pairs.enumerate().filter(|pair| plane::is_shown(pair.0, rows.len())).map(|pair| pair.1).collect(),
                Colour::Positive,
                Glyph::Circle,
                3.0,
            ));
        return Panel::space("results", format!("The net's {name} against the true one, on {cases}"), space);
    }
    let mut counts = vec![vec![0usize; classes]; classes];
    pairs.for_each(|[target, answer]| counts[data.class(target)][data.class(answer)] += 1);
    let look = |[truth, answer]: [usize; 2]| {
        let share = (counts[truth][answer] as f64 / counts[truth].iter().sum::<usize>().max(1) as f64).sqrt();
        (if truth == answer { share } else { -share }, counts[truth][answer].to_string())
    };
    let space = Matrix::new(data.label_names(0), data.label_names(0), height).draw(&look);
    Panel::space("results", format!("Confusion on {cases}: true {name} in rows, the net's in columns"), space)
}

/// A matrix of the narrowest hidden layer's values, with a row for each of the first examples.
pub fn code(learner: &Learner, examples: Vec<String>) -> Option<(Matrix, Space)> {
    let (net, rows) = (&learner.net, Vec::from_iter(0..examples.len() as u32));
    let hidden = net.layers()[..net.layers().len() - 1].iter().min_by_key(|layer| layer.to.len())?.to.clone();
    let (values, count) = (net.activities_in(&learner.data.net_inputs, &rows, hidden.clone()), hidden.len());
    let names = hidden.map(|unit| unit_name(net, &[vec![], vec![]], unit)).collect();
    let matrix = Matrix::new(examples, names, (26.0 * rows.len() as f64).clamp(104.0, 200.0));
    let space = matrix.draw(&|[row, unit]| {
        let value = f64::from(values[row * count + unit]);
        (value, decimals(value))
    });
    Some((matrix, space))
}
