#![doc = include_str!("../README.md")]
#![deny(clippy::disallowed_methods)]

mod arrays;
mod error;

pub mod assignment;
pub mod autoregression;
pub mod coarse_coding;
pub mod competitive;
pub mod convolution;
pub mod cyclic;
pub mod diffusion;
pub mod epidemic;
pub mod feedforward;
pub mod hex;
pub mod hopfield;
pub mod ising;
pub mod jobs;
pub mod learning_matrix;
pub mod leg;
pub mod mackey_glass;
pub mod network;
pub mod patches;
pub mod perceptron;
pub mod polarity;
pub mod random;
pub mod roc;
pub mod teacher_student;
pub mod vector;

pub use error::{Error, Result};
/// The version of ndarray whose arrays this crate takes and returns.
pub use ndarray;

/// Steps a model until it is at rest. Returns the number of steps, or `None` if `max_steps` were too few.
fn relax<Model>(
    model: &mut Model,
    max_steps: usize,
    is_at_rest: fn(&Model) -> bool,
    step: fn(&mut Model),
) -> Option<usize> {
    for steps in 0..max_steps {
        if is_at_rest(model) {
            return Some(steps);
        }
        step(model);
    }
    is_at_rest(model).then_some(max_steps)
}
