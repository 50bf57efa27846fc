//! Panels that several learning experiments show.

use super::*;

const MAX_TERMS: usize = 16;

/// `held` is the legend's word for the rows that are kept out of training.
pub fn loss_plot(learner: &Learner, context: &Context, held: &str) -> Panel {
    let mut series = vec![("training", learner.history.line(context, 0))];
    if learner.data.validates() {
        series.push((held, learner.history.line(context, 1)));
    }
    let table = || {
        let training = if learner.is_sampled(0) { "loss on a sample" } else { "loss" };
        let validation = if learner.is_sampled(1) { "validation on a sample" } else { "validation" };
        let named = [training, validation].into_iter().zip(series.iter().map(|(_, points)| points.clone()));
        DataTable::curves("epoch", &Vec::from_iter(named)).with_past()
    };
    let title = if learner.is_sampled(0) || learner.is_sampled(1) { "Loss, on a sample" } else { "Loss" };
    Panel::space("loss", title, time_plot(context, ("epoch", 100.0), true, series.clone())).data(context, table)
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
    pub context: &'a Context<'a>,
}

impl<'a> Probe<'a> {
    /// The unit is the one pointed at in the panel `net`, or else the first output.
    pub fn new(net: &'a Net, names: [Vec<String>; 2], inputs: &[f32], context: &'a Context) -> Self {
        let diagram = Diagram::of(net, &names);
        let unit = context.focus("net").map_or(net.outputs().start, |point| diagram.unit_at(point));
        Self {
            net,
            names,
            diagram,
            activities: activities_for(net, inputs, 0..net.outputs().end),
            unit,
            scrub: Some("weight"),
            context,
        }
    }

    /// For a row in the user's units.
    pub fn of(learner: &'a Learner, row: &[f64], context: &'a Context) -> Self {
        Self::new(&learner.net, learner.data.names(), &learner.data.encoded(&mut [row].into_iter()), context)
    }

    /// The net with each unit's value.
    pub fn values(&self, title: &str) -> Panel {
        let space = self.diagram.values(self.unit, self.scrub, &|unit| (self.activities[unit], String::new()));
        self.panel(title, space).data(self.context, || self.links())
    }

    /// The panel `net`, whose title says if units are left out.
    pub fn panel(&self, title: &str, space: Space) -> Panel {
        let panel = Panel::space("net", format!("{title}{}", self.diagram.omission()), space);
        if self.scrub.is_some() { panel.invite("Drag a link to change its weight.") } else { panel }
    }

    /// Every weight, in the order of the reading `state`, with the values of the units that it joins.
    pub fn links(&self) -> DataTable {
        let count = self.net.weights().len();
        // A bias has no sender.
        let mut senders = vec![None; count];
        let mut receivers = vec![0; count];
        for layer in self.net.layers() {
            for to in layer.to.clone() {
                receivers[layer.bias(to)] = to;
                for from in layer.from.clone() {
                    senders[layer.link(from, to)] = Some(from);
                    receivers[layer.link(from, to)] = to;
                }
            }
        }
        let name = |unit: usize| unit_name(self.net, &self.names, unit);
        DataTable::default()
            .texts("from", senders.iter().map(|from| from.map_or("bias".into(), name)))
            .texts("to", receivers.iter().map(|&to| name(to)))
            .numbers("weight", self.net.weights().iter().copied())
            .numbers("value of the sender", senders.iter().map(|from| from.map_or(1.0, |from| self.activities[from])))
            .numbers("value of the receiver", receivers.iter().map(|&to| self.activities[to]))
    }

    /// The net with a picture of each unit's value over the plane.
    pub fn pictures(&self, data: &Data) -> Panel {
        let (net, side, units) = (self.net, plane::resolution(self.net, 20), self.activities.len());
        let activities = activities_for(net, &plane::sheet(data, [side, side]), 0..units);
        let picture = |unit: usize| {
            // Units that range from 0 to 1 are shown about their midpoint, where they change their mind.
            let is_shifted = matches!(self.function(unit), "logistic" | "softmax" | "H");
            let values = activities[unit..].iter().step_by(units);
            let values = Vec::from_iter(values.map(|&value| if is_shifted { 2.0 * value - 1.0 } else { value }));
            let limit = magnitude_of_singles(&values).max(0.25);
            Raster::singles([side, side], Scale::Sign { limit, pale: false }, values).texture(Texture::Smooth)
        };
        let table = || {
            let mut table = plane::sheet_table(data, side);
            for unit in 0..units {
                let name = format!("value of {}", unit_name(net, &self.names, unit));
                table = table.numbers(name, activities[unit..].iter().step_by(units).copied());
            }
            table
        };
        let space = self.diagram.pictures(self.unit, self.scrub, &picture);
        self.panel("What each unit responds to", space).data(self.context, table)
    }

    /// The name of what a unit makes of its sum. It is empty if the unit passes the sum on.
    pub fn function(&self, unit: usize) -> &'static str {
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
        let unlisted = terms.len().saturating_sub(MAX_TERMS);
        let more =
            if unlisted > 0 { format!(", with {} not listed", counted(unlisted, "term")) } else { String::new() };
        let line = match self.function(unit) {
            "" => format!("Sum and output {sum}{more}."),
            function => format!("Sum {sum}{more}; output {function}({sum}) = {output}."),
        };
        let rows = terms.into_iter().take(MAX_TERMS).map(row).collect();
        Inspection::new(title, vec![line]).table(&["From", "Value", "Weight", "Product"], rows)
    }
}

/// "at (0.5, 1)", for the first few of these inputs.
pub fn at(inputs: &[f64]) -> String {
    let first = Vec::from_iter(inputs.iter().take(3).map(|&value| number(value))).join(", ");
    format!("at ({first}{})", if inputs.len() > 3 { ", …" } else { "" })
}

/// The net's answers against the true quantities of the first target, on the rows that it is judged on.
pub fn fit(learner: &Learner, context: &Context) -> Panel {
    let data = &learner.data;
    let set = usize::from(data.validates());
    let rows = &learner.sample[set];
    let answers = &learner.marks().answers[set];
    let shown = (0..rows.len()).filter(|&place| plane::is_shown(place, rows.len()));
    let pair = |place: usize| [data.rows.targets_of(rows[place] as usize)[0], answers[place * data.labels.len()]];
    let points = Vec::from_iter(shown.map(pair));

    let column = data.rows.columns();
    let share = if points.len() < data.judged_rows().len() { format!("{} of ", points.len()) } else { String::new() };
    let name = shortened(&data.rows.names[column], 24);
    let title = format!("The net's {name} against the true one, on {share}{}", judged_points(data));
    let [low, high] = [-1.0, 1.0].map(|share| plane::along(data, column, share));
    let space = Space::new(Axis::new("true value", low, high), Axis::new("", low, high))
        .aspect(1.2)
        .mark(Line::new(vec![[low, low], [high, high]], Colour::Muted, Stroke::Dashed))
        .mark(Points::new(points, Colour::Positive, Glyph::Circle, 3.0));
    Panel::space("results", title, space).data(context, || tables::predictions(learner, data.judged_rows()))
}

/// As in "60 validation points".
pub fn judged_points(data: &Data) -> String {
    counted(data.judged_rows().len(), if data.validates() { "validation point" } else { "training point" })
}

/// The values of the narrowest hidden layer, with a row for each of the first examples.
pub struct Code {
    pub matrix: Matrix,
    pub space: Space,
    pub table: DataTable,
}

pub fn code(learner: &Learner, examples: Vec<String>) -> Option<Code> {
    let net = &learner.net;
    let rows = Vec::from_iter(0..examples.len() as u32);
    let hidden = net.layers()[..net.layers().len() - 1].iter().min_by_key(|layer| layer.to.len())?.to.clone();
    let values = into_flat(net.activities_in(learner.data.input_matrix(), &rows, hidden.clone()).expect(SHAPES_FIT));
    let names = Vec::from_iter(hidden.map(|unit| unit_name(net, &[vec![], vec![]], unit)));
    let value = |row: usize, unit: usize| f64::from(values[row * names.len() + unit]);
    let table = DataTable::matrix("value (example \\ unit)", &examples, &names, value);
    let matrix = Matrix::new(examples, names.clone(), (26.0 * rows.len() as f64).clamp(104.0, 200.0));
    let space = matrix.draw(&|[row, unit]| (value(row, unit), decimals(value(row, unit))));
    Some(Code { matrix, space, table })
}
