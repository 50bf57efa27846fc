//! Slow motion: one example goes forward a layer at a time, its error comes back, and the weights change.

use super::*;
use neuroid_core::feedforward::Layer;

#[derive(Clone, Copy, PartialEq)]
pub enum Phase {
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
    pub learner: &'a Learner,
    pub row: usize,
    pub phase: Phase,
    /// Of this example's loss. A unit's error δ is the part that belongs to its bias.
    pub gradient: Vec<f32>,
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
        Self {
            learner,
            row: row as usize,
            phase,
            gradient: learner.net.gradient(&learner.data.examples(&[row])).expect(SHAPES_FIT),
        }
    }

    pub fn is_last(&self, depth: usize) -> bool {
        depth + 1 == self.learner.net.layers().len()
    }

    pub fn error(&self, layer: &Layer, unit: usize) -> f64 {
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
            Phase::Update => self.update_in_words(),
        };
        Verdict::new("walking", format!("Example {}: {text}", self.row + 1))
    }

    fn update_in_words(&self) -> String {
        let training = self.learner.training;
        let penalty = if training.penalty == Penalty::None { "" } else { ", plus the penalty's slope" };
        let step = match training.optimizer {
            _ if training.rate == 0.0 => RATE_IS_ZERO,
            Optimizer::Sgd => "The weight moves against that.",
            Optimizer::Momentum => "The weight moves against its velocity, a fading sum of its gradients.",
            Optimizer::Adam => "Adam moves the weight against the mean of its recent gradients, divided by their size.",
        };
        format!("each weight's gradient is δ times the value that it carried{penalty}. {step}")
    }

    /// The net with the numbers that are known so far.
    pub fn net(&self, probe: &Probe, context: &Context) -> Panel {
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
        probe.panel("One example, forward and back", space).data(context, || probe.links())
    }
}
