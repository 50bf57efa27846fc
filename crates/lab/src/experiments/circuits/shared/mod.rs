//! What the circuits are built from.

mod basins;
mod bifurcation;
mod blueprint;
mod circuit;
mod diagram;
mod fixed_points;
mod plane;
mod records;
mod verdict;

pub(super) use crate::experiments::prelude::*;
pub(super) use basins::Basins;
pub(super) use bifurcation::Bifurcation;
pub(super) use blueprint::{Blueprint, MAX_UNITS, read_matrix, set_aside_function};
pub(super) use circuit::{Circuit, circuit_model};
pub(super) use diagram::{SHEET, on_circle};
pub(super) use fixed_points::FixedPoints;
pub(super) use neuroid_core::hopfield::Order;
pub(super) use neuroid_core::network::{
    self, Forecast, Function, Hold, Link, Motion, Network, Signal, Simulation, Stability, Trend, Unit,
};
pub(super) use plane::Plane;
pub(super) use std::cell::{OnceCell, RefCell};

/// The shape of an input signal, as opposed to that of a piece of data.
pub(super) type Wave = network::Shape;

/// About how many nanoseconds one call of `refine` works.
const SLICE: f64 = 1e6;

choices!(Function {
    Tanh: "tanh" "Tanh",
    Linear: "linear" "Linear",
    Step: "step" "Step",
    Logistic: "logistic" "Logistic",
    Saturation: "saturation" "Saturation",
    Rectifier: "rectifier" "Rectifier",
    Capped: "capped" "Rectifier up to 2",
    Square: "square" "Square",
});
choices!(Hold { Free: "free" "Free", Clamped: "clamped" "Clamped", Silenced: "silenced" "Silenced" });
choices!(Wave {
    None: "none" "None",
    Constant: "constant" "Constant",
    Pulse: "pulse" "Pulse",
    Step: "step" "Step",
    Sine: "sine" "Sine",
    Noise: "noise" "Noise",
    Drawn: "drawn" "Drawn",
});

/// One of an enum's ids, from data or from a table's cell.
pub(super) fn chosen<Choice: Field>(value: &Value, field: &'static str) -> Result<Choice> {
    Ok(Choice::read(&Setting::choice("", Choice::CHOICES).key(field, "").check(value)?))
}

pub(super) fn id_of<Choice: Field + PartialEq>(choice: Choice) -> &'static str {
    let mut ids = Choice::CHOICES.iter().map(|choice| choice.0);
    ids.find(|&id| Choice::read(&id.into()) == choice).unwrap_or_default()
}

/// Rounded to hundredths, as a dragged value should be.
pub(super) fn hundredths(value: f64) -> f64 {
    rounded(value, 2)
}

/// Sets the values at x = 1, 2, … to the height at which a path passes them.
pub(super) fn draw_values(values: &mut [f64], path: &[[f64; 2]], [low, high]: [f64; 2]) {
    let count = values.len().max(1);
    let place = |[x, y]: [f64; 2]| ((x.round() as usize).clamp(1, count) - 1, y);
    for ends in moves(path) {
        let [(from, first), (to, last)] = ends.map(place);
        for (at, value) in values.iter_mut().enumerate().take(from.max(to) + 1).skip(from.min(to)) {
            let share = if from == to { 1.0 } else { at.abs_diff(from) as f64 / to.abs_diff(from) as f64 };
            *value = hundredths(between([first, last], share).clamp(low, high));
        }
    }
}
