//! A student net that learns from a teacher of the same form, one fresh example at a time (Saad and Solla, 1995).
//!
//! ```text
//! y = Σ_i g(J_i·x)        g(u) = erf(u/√2)        x ~ N(0, I)
//! J_i ← J_i + (η/N) (y_teacher − y) g′(J_i·x) x
//! ```

use crate::arrays::{row_major, to_array, to_view};
use crate::error::{Result, check_at_least, check_at_most, check_equal};
use crate::random::Random;
use crate::vector::dot;
use ndarray::{Array2, ArrayView2};
use std::f64::consts::{FRAC_1_SQRT_2, FRAC_2_PI, PI};

/// Hidden units without biases, whose outputs are simply added.
#[derive(Clone, Debug)]
pub struct Committee {
    /// `[units][inputs]`
    weights: Vec<f64>,
    inputs: usize,
}

/// The function g of the hidden units.
pub fn response(sum: f64) -> f64 {
    libm::erf(sum * FRAC_1_SQRT_2)
}

impl Committee {
    /// `weights` is `(units, inputs)`.
    pub fn new(weights: ArrayView2<f64>) -> Result<Self> {
        check_at_least("the number of inputs", weights.ncols(), 1)?;
        Ok(Self { weights: row_major(weights).into_owned(), inputs: weights.ncols() })
    }

    /// Normal weights, such that each unit's vector has about this length.
    pub fn random(units: usize, inputs: usize, length: f64, random: &mut Random) -> Result<Self> {
        check_at_least("the number of inputs", inputs, 1)?;
        let deviation = length / (inputs as f64).sqrt();
        Ok(Self { weights: (0..units * inputs).map(|_| deviation * random.normal()).collect(), inputs })
    }

    /// `(units, inputs)`
    pub fn weights(&self) -> ArrayView2<'_, f64> {
        to_view((self.units().len(), self.inputs), &self.weights)
    }

    pub fn inputs(&self) -> usize {
        self.inputs
    }

    /// Gram and Schmidt's process, for no more units than inputs.
    pub fn orthonormal(mut self) -> Result<Self> {
        check_at_most("the number of orthonormal units", self.units().len(), self.inputs)?;
        for start in (0..self.weights.len()).step_by(self.inputs) {
            let (earlier, unit) = self.weights[..start + self.inputs].split_at_mut(start);
            for other in earlier.chunks(self.inputs) {
                let shared = dot(unit, other);
                for (weight, other) in unit.iter_mut().zip(other) {
                    *weight -= shared * other;
                }
            }
            let length = dot(unit, unit).sqrt();
            for weight in unit.iter_mut() {
                *weight /= length;
            }
        }
        Ok(self)
    }

    pub fn units(&self) -> std::slice::Chunks<'_, f64> {
        self.weights.chunks(self.inputs)
    }

    pub fn output(&self, example: &[f64]) -> Result<f64> {
        check_equal("the length of the example", example.len(), self.inputs)?;
        Ok(self.units().map(|unit| response(dot(unit, example))).sum())
    }

    /// Learns from one example. `rate` is η.
    pub fn step(&mut self, example: &[f64], target: f64, rate: f64) -> Result<()> {
        let error = target - self.output(example)?;
        for unit in self.weights.chunks_mut(self.inputs) {
            let sum = dot(unit, example);
            let change = rate / self.inputs as f64 * error * FRAC_2_PI.sqrt() * libm::exp(-sum * sum / 2.0);
            for (weight, input) in unit.iter_mut().zip(example) {
                *weight += change * input;
            }
        }
        Ok(())
    }

    /// Takes a step for each row of `examples`, which is `(examples, inputs)`. Each has one target.
    pub fn train(&mut self, examples: ArrayView2<f64>, targets: &[f64], rate: f64) -> Result<()> {
        check_equal("the number of input columns", examples.ncols(), self.inputs)?;
        check_equal("the number of targets", targets.len(), examples.nrows())?;
        for (example, &target) in row_major(examples).chunks(self.inputs).zip(targets) {
            self.step(example, target, rate)?;
        }
        Ok(())
    }

    /// The dot products `(own units, other's units)`: R with the teacher, and Q with itself.
    pub fn overlaps(&self, other: &Self) -> Result<Array2<f64>> {
        check_equal("the other net's number of inputs", other.inputs, self.inputs)?;
        let products = self.units().flat_map(|own| other.units().map(move |other| dot(own, other)));
        Ok(to_array((self.units().len(), other.units().len()), products.collect()))
    }

    /// Half the mean squared difference of the two outputs over all inputs, in closed form.
    pub fn error(&self, teacher: &Self) -> Result<f64> {
        check_equal("the teacher's number of inputs", teacher.inputs, self.inputs)?;
        let correlation = |a: &Self, b: &Self| -> f64 {
            let pairs = a.units().flat_map(|a| b.units().map(move |b| (a, b)));
            pairs
                .map(|(a, b)| libm::asin((dot(a, b) / ((1.0 + dot(a, a)) * (1.0 + dot(b, b))).sqrt()).clamp(-1.0, 1.0)))
                .sum()
        };
        Ok(((correlation(self, self) + correlation(teacher, teacher) - 2.0 * correlation(self, teacher)) / PI).max(0.0))
    }
}
