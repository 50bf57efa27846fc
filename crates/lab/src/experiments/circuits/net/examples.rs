//! The built-in nets.

use super::*;
use neuroid_core::network::Weights;

choices!(pub enum Example {
    Oscillator: "oscillator" "Excitation and inhibition",
    And: "and" "AND",
    Xor: "xor" "XOR",
    FlipFlop: "flipflop" "Flip-flop",
    Winner: "winner" "Winner-take-all",
    Hat: "hat" "Mexican hat",
    Chaos: "chaos" "Two chaotic units",
    Blank: "blank" "Nothing",
});

pub fn blueprint(example: Example) -> Blueprint {
    let slow = |function, offset, time_constant| Unit { time_constant, ..Unit::new(function, offset) };
    let all_pairs = |count: usize, weight: &dyn Fn(usize) -> f64| {
        Weights::new(
            count,
            (0..count * count).map(|at| (at / count, at % count, weight((at / count).abs_diff(at % count)))),
        )
        .expect(SHAPES_FIT)
    };
    let [left, right] = [[3.5, 4.5], [8.5, 4.5]];
    match example {
        Example::Oscillator => {
            let units = vec![("E", left, slow(Function::Tanh, 0.0, 4.0)), ("I", right, slow(Function::Tanh, 0.0, 8.0))];
            Blueprint::new(units, &[(0, 0, 2.5), (0, 1, -2.5), (1, 0, 2.0)]).starting(&[0.1, 0.0])
        }
        Example::And => gate(vec![("and", [9.0, 4.5], Unit::new(Function::Step, -1.5))], &[(2, 0, 1.0), (2, 1, 1.0)]),
        Example::Xor => gate(
            vec![
                ("both", [6.0, 4.5], Unit::new(Function::Step, -1.5)),
                ("xor", [10.0, 4.5], Unit::new(Function::Step, -0.5)),
            ],
            &[(2, 0, 1.0), (2, 1, 1.0), (3, 0, 1.0), (3, 1, 1.0), (3, 2, -2.0)],
        ),
        Example::FlipFlop => {
            let pushed =
                |time| Unit { signal: Signal::new(Wave::Pulse, 16.0, time), ..Unit::new(Function::Logistic, 0.0) };
            let units = vec![("set", left, pushed(10)), ("reset", right, pushed(35))];
            Blueprint::new(units, &[(0, 0, 4.0), (0, 1, -4.0), (1, 0, -4.0), (1, 1, 4.0)]).starting(&[0.0, 1.0])
        }
        Example::Winner => {
            let weights = all_pairs(6, &|apart| if apart == 0 { 1.0 } else { -0.15 });
            Blueprint::plain(6, Function::Rectifier, weights).starting(&[1.2, 1.1, 1.0, 0.9, 0.95, 1.15])
        }
        Example::Hat => {
            let weights = all_pairs(7, &|apart| *[0.6, 0.6, -0.4].get(apart).unwrap_or(&0.0));
            let places = (0..7).map(|unit| [1.2 + 1.6 * f64::from(unit), [5.6, 3.4][unit as usize % 2]]).collect();
            Blueprint { places, ..Blueprint::plain(7, Function::Capped, weights) }
                .starting(&[0.0, 0.5, 0.8, 1.0, 0.8, 0.5, 0.0])
        }
        Example::Chaos => {
            let units = vec![
                ("a", left, Unit::new(Function::Logistic, -2.0)),
                ("b", right, Unit::new(Function::Logistic, 3.0)),
            ];
            Blueprint::new(units, &[(0, 0, -20.0), (0, 1, 6.0), (1, 0, -6.0)]).starting(&[0.1, 0.1])
        }
        Example::Blank => Blueprint::new(vec![], &[]),
    }
}

/// Two input units that count through all four cases, before the given ones.
fn gate(others: Vec<(&str, [f64; 2], Unit)>, links: &[Link]) -> Blueprint {
    let counting = |bit: u32| {
        let samples = (0..40u32).map(|step| f64::from((step / 10) >> bit & 1)).collect();
        Unit { signal: Signal { samples, ..Signal::new(Wave::Drawn, 1.0, 0) }, ..Unit::new(Function::Step, -0.5) }
    };
    Blueprint::new([vec![("x₁", [2.5, 2.0], counting(0)), ("x₂", [2.5, 7.0], counting(1))], others].concat(), links)
}
