//! What the learning experiments share: examples, one training loop, and the ways to show both.

mod confusion;
pub mod csv;
mod data;
mod features;
mod history;
mod learner;
pub mod lesson;
mod matrix;
mod others;
pub mod plane;
pub mod rows;
pub mod tables;
mod verdict;
pub mod views;

pub(super) use crate::experiments::prelude::*;
pub use confusion::Confusion;
pub use data::{Data, Plan, Split};
pub use features::Features;
pub use history::History;
pub use learner::Learner;
pub use lesson::{Lesson, course};
pub use matrix::Matrix;
pub use neuroid_core::feedforward::{Activation, Examples, Head, Net, Optimizer, Penalty, Training};
pub use others::Others;
pub use rows::Rows;
pub use verdict::RATE_IS_ZERO;
pub use views::Probe;

/// The values that some of a net's units take for flat rows of inputs, as flat rows.
pub fn activities_for(net: &Net, inputs: &[f32], units: std::ops::Range<usize>) -> Vec<f32> {
    into_flat(net.activities(as_rows(inputs, net.inputs()), units).expect(SHAPES_FIT))
}

/// The same for the output units.
pub fn outputs_for(net: &Net, inputs: &[f32]) -> Vec<f32> {
    activities_for(net, inputs, net.outputs())
}

/// Three decimals keep links short once built-in points have been edited.
pub fn thousandths(value: f64) -> f64 {
    rounded(value, 3)
}

pub fn texts(words: &[&str]) -> Vec<String> {
    words.iter().map(|&word| word.into()).collect()
}

/// "unit 1", "unit 2", …
pub fn numbered(noun: &str, count: usize) -> Vec<String> {
    (1..=count).map(|index| format!("{noun}{index}")).collect()
}

pub fn singles(value: &Value, field: &str, count: Option<usize>) -> Result<Vec<f32>> {
    Ok(value.reals(field, count)?.into_iter().map(|number| number as f32).collect())
}

/// The place of the first largest value.
pub fn largest(values: &[f32]) -> usize {
    (1..values.len()).fold(0, |best, place| if values[place] > values[best] { place } else { best })
}
