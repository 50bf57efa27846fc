//! Competitive learning and Kohonen's map. The unit nearest to an example wins, and moves toward it with its neighbours.
//!
//! ```text
//! c = argmin_i |x − w_i|        w_i ← w_i + η exp(−d(i, c)² / 2σ²) (x − w_i)
//! ```
//!
//! `d` is the distance on the units' own grid, which for a chain has one row. With σ = 0 only the winner moves.

use crate::arrays::{row_major, to_view};
use crate::error::{Result, check_at_least, check_equal};
use ndarray::ArrayView2;

#[derive(Clone, Debug)]
pub struct Units {
    /// `[units][inputs]`, with the units row by row.
    weights: Vec<f32>,
    inputs: usize,
    /// Units in a row of the grid.
    across: usize,
}

pub fn squared_distance(a: &[f32], b: &[f32]) -> f32 {
    a.iter().zip(b).map(|(a, b)| (a - b) * (a - b)).sum()
}

impl Units {
    /// `weights` is `(units, inputs)`. The units fill their own grid row by row, `across` to a row.
    pub fn new(weights: ArrayView2<f32>, across: usize) -> Result<Self> {
        check_at_least("the number of units", weights.nrows(), 1)?;
        check_at_least("the number of inputs", weights.ncols(), 1)?;
        check_at_least("the number of units in a row", across, 1)?;
        Ok(Self { weights: row_major(weights).into_owned(), inputs: weights.ncols(), across })
    }

    /// `(units, inputs)`
    pub fn weights(&self) -> ArrayView2<'_, f32> {
        to_view((self.count(), self.inputs), &self.weights)
    }

    pub fn inputs(&self) -> usize {
        self.inputs
    }

    pub fn across(&self) -> usize {
        self.across
    }

    pub fn count(&self) -> usize {
        self.weights.len() / self.inputs
    }

    pub fn unit(&self, unit: usize) -> &[f32] {
        &self.weights[unit * self.inputs..][..self.inputs]
    }

    /// The nearest unit and its squared distance. The first wins a tie.
    pub fn winner(&self, example: &[f32]) -> Result<(usize, f32)> {
        check_equal("the length of the example", example.len(), self.inputs)?;
        let distances = self.weights.chunks(self.inputs).map(|unit| squared_distance(unit, example)).enumerate();
        Ok(distances.fold((0, f32::INFINITY), |best, next| if next.1 < best.1 { next } else { best }))
    }

    /// The share of the winner's move that a unit makes.
    pub fn pull(&self, unit: usize, winner: usize, reach: f32) -> f32 {
        let columns_apart = (unit % self.across).abs_diff(winner % self.across);
        let rows_apart = (unit / self.across).abs_diff(winner / self.across);
        let square = (columns_apart * columns_apart + rows_apart * rows_apart) as f32;
        // Beyond four times the reach, the pull is too weak to matter.
        if square < 16.0 * reach * reach {
            libm::expf(-square / (2.0 * reach * reach))
        } else {
            f32::from(unit == winner)
        }
    }

    /// Learns from one example. `rate` is η and `reach` is σ.
    pub fn step(&mut self, example: &[f32], rate: f32, reach: f32) -> Result<()> {
        let (winner, _) = self.winner(example)?;
        for unit in 0..self.count() {
            let share = rate * self.pull(unit, winner, reach);
            let weights = &mut self.weights[unit * self.inputs..][..self.inputs];
            for (weight, input) in weights.iter_mut().zip(example) {
                *weight += share * (input - *weight);
            }
        }
        Ok(())
    }

    /// Takes a step for each row of `examples`, which is `(examples, inputs)`.
    pub fn train(&mut self, examples: ArrayView2<f32>, rate: f32, reach: f32) -> Result<()> {
        check_equal("the number of input columns", examples.ncols(), self.inputs)?;
        for example in row_major(examples).chunks(self.inputs) {
            self.step(example, rate, reach)?;
        }
        Ok(())
    }
}

/// Kohonen's cooling, in which η and σ each fall by a constant factor in equal times. `progress` runs from 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Schedule {
    pub first_rate: f64,
    /// In steps of the units' grid.
    pub first_reach: f64,
}

impl Schedule {
    /// The share of the first rate that is left at the end.
    const LAST_RATE_SHARE: f64 = 0.02;
    /// A reach that starts below this stays as it is.
    const LAST_REACH: f64 = 0.5;

    /// η
    pub fn rate(self, progress: f64) -> f32 {
        (self.first_rate * libm::pow(Self::LAST_RATE_SHARE, progress)) as f32
    }

    /// σ
    pub fn reach(self, progress: f64) -> f32 {
        let last_share = Self::LAST_REACH / self.first_reach.max(Self::LAST_REACH);
        (self.first_reach * libm::pow(last_share, progress)) as f32
    }
}
