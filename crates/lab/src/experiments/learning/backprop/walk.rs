//! Slow motion: one example goes forward a layer at a time, its error comes back, and the weights change.

use super::*;
use neuroid_core::feedforward::Layer;

const MOST_LINES: usize = 12;

#[derive(Clone, Copy, PartialEq)]
enum Phase {
    Inputs,
    /// Each names the layer that has just been computed.
    Forward(usize),
    Backward(usize),
    Update,
}

pub fn phases(net: &Net) -> u32 {
    2 * net.layers().len() as u32 + 2
}

pub struct Walk<'a> {
    learner: &'a Learner,
    pub row: usize,
    phase: Phase,
    /// Of this example's loss. A unit's error δ is the part that belongs to its bias.
    gradient: Vec<f32>,
}

impl<'a> Walk<'a> {
    pub fn new(learner: &'a Learner) -> Self {
        let row = learner.order[learner.due(learner.part / learner.phases).start];
        let depth = learner.net.layers().len();
        let phase = match (learner.part % learner.phases) as usize {
            0 => Phase::Inputs,
            tick if tick <= depth => Phase::Forward(tick - 1),
            tick if tick <= 2 * depth => Phase::Backward(2 * depth - tick),
            _ => Phase::Update,
        };
        Self { learner, row: row as usize, phase, gradient: learner.net.gradient(learner.data.examples(&[row])) }
    }

    fn is_last(&self, depth: usize) -> bool {
        depth + 1 == self.learner.net.layers().len()
    }

    fn error(&self, layer: &Layer, unit: usize) -> f64 {
        self.gradient[layer.bias(unit)].into()
    }

    pub fn verdict(&self) -> Verdict {
        let text = match self.phase {
            Phase::Inputs => "its inputs enter the net.".into(),
            Phase::Forward(depth) if self.is_last(depth) => "forward to the output, which is the net's answer.".into(),
            Phase::Forward(depth) => format!("forward to layer {}. Each unit sums its weighted inputs.", depth + 1),
            Phase::Backward(depth) if self.is_last(depth) => {
                "the output's error δ is its value less the target.".into()
            }
            Phase::Backward(depth) => format!("the error goes back to layer {}, through the same weights.", depth + 1),
            Phase::Update => {
                "each weight moves against its gradient, which is δ times the value that it carried.".into()
            }
        };
        Verdict::new("walking", format!("Example {}: {text}", self.row + 1))
    }

    /// The net with the numbers that are known so far.
    pub fn net(&self, probe: &Probe) -> Panel {
        let layers = probe.net.layers();
        let look = |unit: usize| {
            let (value, depth) = (probe.activities[unit], layers.iter().position(|layer| layer.to.contains(&unit)));
            match (self.phase, depth) {
                (Phase::Inputs, Some(_)) => (0.0, String::new()),
                (Phase::Forward(reached), Some(depth)) if depth > reached => (0.0, String::new()),
                _ => (value, number(value.into())),
            }
        };
        let mut space = probe.diagram.weights().fold(probe.diagram.values(probe.unit, probe.scrub, &look), Space::mark);
        let blamed = match self.phase {
            Phase::Backward(depth) => &layers[depth..],
            Phase::Update => layers,
            _ => &[],
        };
        for (layer, unit) in blamed.iter().flat_map(|layer| layer.to.clone().map(move |unit| (layer, unit))) {
            if let Some([x, y]) = probe.diagram.place(unit).filter(|_| layer.to.len() <= 4) {
                let label = Label::new([x, y - 0.62], format!("δ {}", number(self.error(layer, unit))));
                space = space.mark(Label { colour: Colour::Accent, ..label });
            }
        }
        let (busy, colour) = match self.phase {
            Phase::Forward(depth) => (layers.get(depth), Colour::Positive),
            Phase::Backward(depth) => (layers.get(depth + 1), Colour::Accent),
            _ => (None, Colour::Ink),
        };
        let edges =
            busy.and_then(|layer| probe.diagram.place(layer.from.start).zip(probe.diagram.place(layer.to.start)));
        if let Some(([left, _], [right, _])) = edges {
            let [top, bottom] = [0.1, space.y.from - 0.7];
            let band = Area::block([left, top, right, bottom], colour, 0.07);
            let words = if colour == Colour::Accent { "← errors" } else { "values →" };
            space.marks.insert(0, band.into());
            space = space.mark(Label { colour, ..Label::new([(left + right) / 2.0, 0.4], words) });
        }
        Panel::space("net", "One example, forward and back", space)
    }

    /// The arithmetic of the present phase.
    pub fn table(&self, probe: &Probe) -> Panel {
        let (Probe { net, activities, .. }, data) = (probe, &self.learner.data);
        let (name, value) =
            (|unit| views::unit_name(net, &probe.names, unit), |unit: usize| f64::from(activities[unit]));
        let weight = |layer: &Layer, from, to| f64::from(net.weights()[layer.link(from, to)]);
        let mut lines: Vec<(String, Vec<f64>)> = vec![];
        let columns: &[&str] = match self.phase {
            Phase::Inputs => {
                lines.extend((0..net.inputs()).map(|unit| (name(unit), vec![value(unit)])));
                &["Input", "Value"]
            }
            Phase::Forward(depth) => {
                let layer = &net.layers()[depth];
                lines.extend(layer.to.clone().map(|unit| {
                    let sum = layer.from.clone().map(|from| weight(layer, from, unit) * value(from)).sum();
                    let bias = net.weights()[layer.bias(unit)].into();
                    (name(unit), vec![sum, bias, sum + bias, value(unit)])
                }));
                &["Unit", "Σ w a", "Bias", "Sum", "Value"]
            }
            Phase::Backward(depth) if self.is_last(depth) => {
                let (layer, count) = (&net.layers()[depth], net.outputs().len());
                let units = layer.to.clone().zip(&data.net_targets[self.row * count..]);
                lines
                    .extend(units.map(|(unit, &target)| {
                        (name(unit), vec![value(unit), target.into(), self.error(layer, unit)])
                    }));
                &["Output", "Value", "Target", "δ"]
            }
            Phase::Backward(depth) => {
                let (layer, next) = (&net.layers()[depth], &net.layers()[depth + 1]);
                lines.extend(layer.to.clone().map(|unit| {
                    let blame = next.to.clone().map(|to| weight(next, unit, to) * self.error(next, to)).sum();
                    (name(unit), vec![blame, net.activation().slope(activities[unit]).into(), self.error(layer, unit)])
                }));
                &["Unit", "Σ w δ", "Slope f′", "δ"]
            }
            Phase::Update => {
                let mut next = self.learner.clone();
                next.advance(1, &Learner::due);
                for (layer, to) in net.layers().iter().flat_map(|layer| layer.to.clone().map(move |to| (layer, to))) {
                    let links = layer.from.clone().map(|from| (name(from), layer.link(from, to)));
                    for (from, item) in
                        links.chain([("bias".into(), layer.bias(to))]).take(MOST_LINES.saturating_sub(lines.len()))
                    {
                        let numbers = [net.weights()[item], self.gradient[item], next.net.weights()[item]];
                        lines.push((format!("{from} → {}", name(to)), numbers.map(f64::from).to_vec()));
                    }
                }
                &["Weight", "Now", "Gradient δ a", "Next"]
            }
        };
        let row = |(name, numbers): (String, Vec<f64>)| number_row(&name, &numbers, number);
        let mut rows = Vec::from_iter(lines.into_iter().take(MOST_LINES).map(row));
        // Empty lines keep the panels below from jumping at each phase.
        rows.resize(net.weights().len().min(MOST_LINES), vec![Cell::Text("\u{a0}".into())]);
        Panel::table("walk", "The arithmetic", Table::new(columns, rows))
    }
}
