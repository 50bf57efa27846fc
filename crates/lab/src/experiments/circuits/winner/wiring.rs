//! The three ways to wire the inhibition.

use super::*;

pub fn blueprint(settings: &Settings, inputs: &[f64]) -> Blueprint {
    let (count, inhibition) = (inputs.len(), settings.inhibition);
    let names = Vec::from_iter(
        ["x", "u", "y"].into_iter().flat_map(|letter| (1..=count).map(move |number| format!("{letter}{number}"))),
    );
    let in_row = |index: usize, y: f64| [hundredths(between([0.5, 11.5], (index as f64 + 0.5) / count as f64)), y];
    let rival = |index: usize, place| {
        let offset = if settings.drive == Drive::Clamped { inputs[index] } else { 0.0 };
        (names[2 * count + index].as_str(), place, Unit::new(Function::Rectifier, offset))
    };
    let pairs = || (0..count * count).map(|at| (at / count, at % count));
    match settings.form {
        Form::Recurrent => {
            let links =
                Vec::from_iter(pairs().map(|(to, from)| (to, from, if to == from { 1.0 } else { -inhibition })));
            let places = on_circle(count).into_iter();
            Blueprint::new(places.enumerate().map(|(index, place)| rival(index, place)).collect(), &links)
                .starting(inputs)
        }
        // The sum unit goes first in each step, so that the others see a fresh total.
        Form::SumUnit => {
            let units = [("sum", [6.0, 6.2], Unit::new(Function::Linear, 0.0))]
                .into_iter()
                .chain((0..count).map(|index| rival(index, in_row(index, 3.0))));
            let links = Vec::from_iter(
                (1..=count).flat_map(|unit| [(0, unit, 1.0), (unit, 0, -inhibition), (unit, unit, 1.0 + inhibition)]),
            );
            Blueprint::new(units.collect(), &links)
                .starting(&[&[inputs.iter().sum()], inputs].concat())
                .in_order(Order::Sequential)
        }
        Form::Feedforward => {
            let clamped = Unit { hold: Hold::Clamped, ..Unit::new(Function::Linear, 0.0) };
            let kinds = [clamped, Unit::new(Function::Linear, 0.0), Unit::new(Function::Step, -settings.threshold)];
            let units = (0..3 * count).map(|at| {
                (names[at].as_str(), in_row(at % count, [1.5, 4.6, 7.0][at / count]), kinds[at / count].clone())
            });
            let lateral =
                pairs().map(|(to, from)| (count + to, from, if to == from { 1.0 } else { -1.0 / (count - 1) as f64 }));
            let links = Vec::from_iter(lateral.chain((0..count).map(|unit| (2 * count + unit, count + unit, 1.0))));
            Blueprint::new(units.collect(), &links)
                .starting(&[inputs, &vec![0.0; 2 * count]].concat())
                .in_order(Order::Sequential)
        }
    }
}
