//! A student net that learns from a teacher of the same form, one fresh example at a time (Saad and Solla, 1995).
//!
//! ```text
//! y = Σ_i g(J_i·x)        g(u) = erf(u/√2)        x ~ N(0, I)
//! J_i ← J_i + (η/N) (y_teacher − y) g′(J_i·x) x
//! ```

use crate::random::Random;
use crate::vector::dot;
use std::f64::consts::{FRAC_1_SQRT_2, FRAC_2_PI, PI};

/// Hidden units without biases, whose outputs are simply added.
#[derive(Clone, Debug)]
pub struct Committee {
    /// `[units][inputs]`
    pub weights: Vec<f64>,
    pub inputs: usize,
}

/// The function g of the hidden units.
pub fn response(sum: f64) -> f64 {
    libm::erf(sum * FRAC_1_SQRT_2)
}

impl Committee {
    /// Normal weights, such that each unit's vector has about this length.
    pub fn random(units: usize, inputs: usize, length: f64, random: &mut Random) -> Self {
        let deviation = length / (inputs as f64).sqrt();
        Self { weights: (0..units * inputs).map(|_| deviation * random.normal()).collect(), inputs }
    }

    /// Gram and Schmidt's process, for no more units than inputs.
    pub fn orthonormal(mut self) -> Self {
        for start in (0..self.weights.len()).step_by(self.inputs) {
            let (earlier, unit) = self.weights[..start + self.inputs].split_at_mut(start);
            for other in earlier.chunks(self.inputs) {
                let shared = dot(unit, other);
                unit.iter_mut().zip(other).for_each(|(weight, other)| *weight -= shared * other);
            }
            let length = dot(unit, unit).sqrt();
            unit.iter_mut().for_each(|weight| *weight /= length);
        }
        self
    }

    pub fn units(&self) -> std::slice::Chunks<'_, f64> {
        self.weights.chunks(self.inputs)
    }

    pub fn output(&self, example: &[f64]) -> f64 {
        self.units().map(|unit| response(dot(unit, example))).sum()
    }

    pub fn learn(&mut self, example: &[f64], target: f64, rate: f64) {
        let error = target - self.output(example);
        for unit in self.weights.chunks_mut(self.inputs) {
            let sum = dot(unit, example);
            let change = rate / self.inputs as f64 * error * FRAC_2_PI.sqrt() * libm::exp(-sum * sum / 2.0);
            unit.iter_mut().zip(example).for_each(|(weight, input)| *weight += change * input);
        }
    }

    /// The dot products `[own units][other's units]`: R with the teacher, and Q with itself.
    pub fn overlaps(&self, other: &Self) -> Vec<f64> {
        self.units().flat_map(|own| other.units().map(move |other| dot(own, other))).collect()
    }

    /// Half the mean squared difference of the two outputs over all inputs, in closed form.
    pub fn error(&self, teacher: &Self) -> f64 {
        let correlation = |a: &Self, b: &Self| -> f64 {
            let pairs = a.units().flat_map(|a| b.units().map(move |b| (a, b)));
            pairs
                .map(|(a, b)| libm::asin((dot(a, b) / ((1.0 + dot(a, a)) * (1.0 + dot(b, b))).sqrt()).clamp(-1.0, 1.0)))
                .sum()
        };
        ((correlation(self, self) + correlation(teacher, teacher) - 2.0 * correlation(self, teacher)) / PI).max(0.0)
    }
}
