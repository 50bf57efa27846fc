//! The numbers of each phase of slow motion, with the rule that joins them.

use super::*;
use neuroid_core::feedforward::Layer;
use walk::{Phase, Walk};

const MAX_LINES: usize = 12;

struct Arithmetic {
    rule: String,
    /// The first heads the names.
    columns: Vec<&'static str>,
    lines: Vec<Step>,
}

/// One line of the table.
struct Step {
    name: String,
    numbers: Vec<f64>,
}

impl Walk<'_> {
    pub fn table(&self, probe: &Probe, context: &Context) -> Panel {
        // A large net has very many weights, and all are only needed for the panel's data.
        let wanted = if context.table_of == Some("walk") { usize::MAX } else { MAX_LINES };
        let mut count = None;
        let arithmetic = match self.phase {
            Phase::Inputs => inputs(probe),
            Phase::Forward(depth) => forward(probe, &probe.net.layers()[depth]),
            Phase::Backward(depth) if self.is_last(depth) => self.output_errors(probe, depth),
            Phase::Backward(depth) => self.hidden_errors(probe, depth),
            Phase::Update => {
                count = Some(probe.net.weights().len());
                self.update(probe, wanted)
            }
        };
        let count = count.unwrap_or(arithmetic.lines.len());
        let shown = if count > MAX_LINES { MAX_LINES - 1 } else { count };
        let mut rows = Vec::from_iter(arithmetic.lines[..shown].iter().map(|line| self.row(line)));
        if shown < count {
            rows.push(text_row(&[&format!("and {} more", count - shown)]));
        }
        // Empty lines keep the panels below from jumping at each phase.
        rows.resize(probe.net.weights().len().min(MAX_LINES), text_row(&["\u{a0}"]));
        let title = format!("The arithmetic: {}", arithmetic.rule);
        Panel::table("walk", title, Table::new(&arithmetic.columns, rows)).data(context, || arithmetic.data())
    }

    fn row(&self, line: &Step) -> Vec<Cell> {
        let mut row = number_row(&line.name, &line.numbers, short);
        if self.phase == Phase::Update {
            // A small step must not vanish in the rounding.
            let last = line.numbers.len();
            let ends = told_apart(&[line.numbers[0], line.numbers[last - 1]]);
            row[1] = Cell::Text(ends[0].clone());
            row[last] = Cell::Text(ends[1].clone());
        }
        row
    }

    fn output_errors(&self, probe: &Probe, depth: usize) -> Arithmetic {
        let layer = &probe.net.layers()[depth];
        let targets = &self.learner.data.net_targets[self.row * layer.to.len()..];
        let line = |(unit, &target): (usize, &f32)| {
            unit_line(probe, unit, vec![probe.activities[unit].into(), target.into(), self.error(layer, unit)])
        };
        Arithmetic {
            rule: format!(
                "δ = Value − Target{}",
                self.meaning_of_target().map_or(String::new(), |it| format!(". {it}"))
            ),
            columns: vec!["Output", "Value", "Target", "δ"],
            lines: layer.to.clone().zip(targets).map(line).collect(),
        }
    }

    /// How this example's label or quantity became the number that the output is compared with.
    fn meaning_of_target(&self) -> Option<String> {
        let data = &self.learner.data;
        let &[given] = data.rows.targets_of(self.row) else { return None };
        let target = f64::from(data.net_targets[self.row]);
        match data.labels[0].len() {
            0 if data.scales[data.rows.columns()] == [0.0, 1.0] => None,
            0 => Some(format!("Scaled for the net, {} is {}", exact(given), number(target))),
            2 => Some(format!("The target for {} is {target}", plane::class_name(data, data.class(given)))),
            _ => Some(format!("The unit of {} has the target 1", plane::class_name(data, data.class(given)))),
        }
    }

    fn hidden_errors(&self, probe: &Probe, depth: usize) -> Arithmetic {
        let net = probe.net;
        let layer = &net.layers()[depth];
        let next = &net.layers()[depth + 1];
        let line = |unit: usize| {
            let blame = next.to.clone().map(|to| weight(net, next.link(unit, to)) * self.error(next, to)).sum();
            let slope = net.activation().slope(probe.activities[unit]).into();
            unit_line(probe, unit, vec![blame, slope, self.error(layer, unit)])
        };
        Arithmetic {
            rule: "δ = Slope × Σ w δ".into(),
            columns: vec!["Unit", "Σ w δ", "Slope f′", "δ"],
            lines: layer.to.clone().map(line).collect(),
        }
    }

    /// For the first `wanted` weights.
    fn update(&self, probe: &Probe, wanted: usize) -> Arithmetic {
        let net = probe.net;
        let training = self.learner.training;
        let mut next = self.learner.clone();
        next.advance(1, &Learner::due);
        let name = |unit: usize| views::unit_name(net, &probe.names, unit);

        let mut lines = vec![];
        for layer in net.layers() {
            for to in layer.to.clone() {
                let senders = layer.from.clone().map(Some).chain([None]);
                for from in senders.take(wanted - lines.len()) {
                    let item = from.map_or(layer.bias(to), |from| layer.link(from, to));
                    let now = weight(net, item);
                    let penalty = if from.is_some() { penalty_slope(training, now) } else { 0.0 };
                    let mut numbers = vec![now, f64::from(self.gradient[item]) + penalty];
                    numbers.extend(direction(&next, item).map(f64::from));
                    numbers.push(weight(&next.net, item));
                    lines
                        .push(Step { name: format!("{} → {}", from.map_or("bias".into(), name), name(to)), numbers });
                }
            }
        }

        let columns = match training.optimizer {
            Optimizer::Sgd => vec!["Weight", "Now", "Gradient", "Next"],
            Optimizer::Momentum => vec!["Weight", "Now", "Gradient", "Velocity", "Next"],
            Optimizer::Adam => vec!["Weight", "Now", "Gradient", "Mean/Size", "Next"],
        };
        let rule = format!("Next = Now − {} × {}", training.rate, columns[columns.len() - 2]);
        Arithmetic { rule, columns, lines }
    }
}

impl Arithmetic {
    fn data(&self) -> DataTable {
        let mut table = DataTable::default().texts(self.columns[0], self.lines.iter().map(|line| &line.name));
        for (column, &name) in self.columns[1..].iter().enumerate() {
            table = table.numbers(name, self.lines.iter().map(|line| line.numbers[column]));
        }
        table
    }
}

fn weight(net: &Net, item: usize) -> f64 {
    net.weights()[item].into()
}

fn unit_line(probe: &Probe, unit: usize, numbers: Vec<f64>) -> Step {
    Step { name: views::unit_name(probe.net, &probe.names, unit), numbers }
}

fn penalty_slope(training: Training, weight: f64) -> f64 {
    let slope = match training.penalty {
        Penalty::L1 if weight != 0.0 => weight.signum(),
        Penalty::L2 => weight,
        _ => 0.0,
    };
    f64::from(training.strength) * slope
}

/// What the optimizer used in place of a weight's gradient, in the update that a learner has just made.
fn direction(updated: &Learner, item: usize) -> Option<f32> {
    // An update that would diverge is not made, and then the optimizer may remember nothing.
    match updated.training.optimizer {
        Optimizer::Sgd => None,
        Optimizer::Momentum => Some(updated.trainer.memory.get(item).copied().unwrap_or(0.0)),
        Optimizer::Adam => Some(updated.trainer.adam_direction(item).unwrap_or(0.0)),
    }
}

fn inputs(probe: &Probe) -> Arithmetic {
    let line = |unit: usize| unit_line(probe, unit, vec![probe.activities[unit].into()]);
    Arithmetic {
        rule: "the inputs, as the net gets them".into(),
        columns: vec!["Input", "Value"],
        lines: (0..probe.net.inputs()).map(line).collect(),
    }
}

fn forward(probe: &Probe, layer: &Layer) -> Arithmetic {
    let value = |unit: usize| f64::from(probe.activities[unit]);
    let line = |unit: usize| {
        let sum = layer.from.clone().map(|from| weight(probe.net, layer.link(from, unit)) * value(from)).sum();
        let bias = weight(probe.net, layer.bias(unit));
        unit_line(probe, unit, vec![sum, bias, sum + bias, value(unit)])
    };
    let rule = match probe.function(layer.to.start) {
        "" => "Value = Sum".into(),
        function => format!("Value = {function}(Sum)"),
    };
    Arithmetic {
        rule,
        columns: vec!["Unit", "Σ w a", "Bias", "Sum", "Value"],
        lines: layer.to.clone().map(line).collect(),
    }
}
