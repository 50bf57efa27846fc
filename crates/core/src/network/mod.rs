//! Any net of neuroids, recurrent or not, in discrete time.
//!
//! ```text
//! u_i = Σ_j w_ij y_j + offset_i + x_i(t)        y_i' = y_i + (f_i(u_i) − y_i) / τ_i
//! ```
//!
//! With τ = 1 a unit simply takes the value `f(u)`. A step depends only on the state and the time `t`, so any state can
//! be tried out without disturbing a run.

mod analysis;
mod forecast;
mod simulation;
mod stability;
mod unit;
mod weights;

pub use forecast::{Forecast, Trend};
pub use simulation::{Motion, Simulation};
pub use stability::{FixedPoint, Stability};
pub use unit::{Function, Hold, Shape, Signal, Unit};
pub use weights::{Link, Weights};

use crate::error::{Result, check_equal};
use crate::hopfield::Order;
use crate::random::{Random, Stream};
use ndarray::ArrayView2;

/// Beyond this, the next sum could overflow.
const MAX_MAGNITUDE: f64 = 1e300;
/// From so many units on, it pays to take their functions in a pass of their own.
const MIN_UNITS_FOR_SIMD: usize = 16;

#[derive(Clone, Debug)]
pub struct Network {
    pub units: Vec<Unit>,
    pub weights: Weights,
    pub order: Order,
    /// Fixes the noise and the random order.
    pub seed: u32,
}

impl Network {
    /// A synchronous net. Of several links between the same two units, the last counts.
    pub fn new(units: Vec<Unit>, links: impl IntoIterator<Item = Link>) -> Result<Self> {
        let weights = Weights::new(units.len(), links)?;
        Ok(Self { units, weights, order: Order::Synchronous, seed: 0 })
    }

    /// A synchronous net, from a matrix `(to, from)` with a row and a column for each unit.
    pub fn from_matrix(units: Vec<Unit>, matrix: ArrayView2<f64>) -> Result<Self> {
        check_equal("the number of rows of weights", matrix.nrows(), units.len())?;
        Ok(Self { units, weights: Weights::from_matrix(matrix)?, order: Order::Synchronous, seed: 0 })
    }

    /// The units and the weights can be changed apart, so they are checked along with the state.
    fn check_state(&self, state: &[f64]) -> Result<()> {
        check_equal("the weights' number of units", self.weights.units(), self.units.len())?;
        check_equal("the length of the state", state.len(), self.units.len())
    }

    /// A unit's external input in the update that leads from `time` to the next step.
    pub fn input(&self, unit: usize, time: u32) -> f64 {
        self.units[unit].signal.at(time, self.seed.wrapping_add((unit as u32).wrapping_mul(0x9e37_79b9)))
    }

    /// The value that one unit would take if it were updated in this state.
    pub fn response(&self, unit: usize, state: &[f64], time: u32) -> Result<f64> {
        self.check_state(state)?;
        Ok(self.next_value(unit, state, time))
    }

    fn next_value(&self, unit: usize, state: &[f64], time: u32) -> f64 {
        self.units[unit].respond(self.weights.sum_into(unit, state) + self.input(unit, time), state[unit])
    }

    /// The units in the order in which they are updated at this time, if they take turns.
    pub fn turns(&self, time: u32) -> Vec<u32> {
        match self.order {
            Order::Random => Random::nth(self.seed, Stream::Order, time).permutation(self.units.len()),
            _ => (0..self.units.len() as u32).collect(),
        }
    }

    /// Writes the state at `time + 1` into `next`. Returns false if the net has blown up, and `next` is useless.
    pub fn step(&self, state: &[f64], next: &mut [f64], time: u32) -> Result<bool> {
        self.check_state(state)?;
        self.check_state(next)?;
        Ok(self.advance(state, next, time))
    }

    /// [`Self::step`], for states that are known to fit.
    #[inline(never)]
    fn advance(&self, state: &[f64], next: &mut [f64], time: u32) -> bool {
        let is_many_tanh =
            || state.len() >= MIN_UNITS_FOR_SIMD && self.units.iter().all(|unit| unit.function == Function::Tanh);
        if self.order == Order::Synchronous && is_many_tanh() {
            self.weights.multiply(state, next);
            for (index, (unit, sum)) in self.units.iter().zip(next.iter_mut()).enumerate() {
                *sum = *sum + self.input(index, time) + unit.offset;
            }
            unit::tanh_of_each(next);
            self.units
                .iter()
                .zip(next.iter_mut())
                .zip(state)
                .for_each(|((unit, next), &old)| *next = unit.follow(*next, old));
        } else if self.order == Order::Synchronous {
            self.weights.multiply(state, next);
            for (index, ((unit, sum), &old)) in self.units.iter().zip(next.iter_mut()).zip(state).enumerate() {
                *sum = unit.respond(*sum + self.input(index, time), old);
            }
        } else {
            next.copy_from_slice(state);
            let turns = (self.order == Order::Random).then(|| self.turns(time));
            for turn in 0..state.len() {
                let unit = turns.as_ref().map_or(turn, |turns| turns[turn] as usize);
                next[unit] = self.next_value(unit, next, time);
            }
        }
        next.iter().all(|value| value.abs() <= MAX_MAGNITUDE)
    }

    /// The time from which all inputs repeat, and the steps after which they do. `None` if they never do.
    pub fn input_rhythm(&self) -> Option<(u32, u32)> {
        let mut free = self.units.iter().filter(|unit| unit.hold == Hold::Free);
        free.try_fold((0, 1), |(from, period): (u32, u32), unit| {
            let (own_from, own_period) = unit.signal.rhythm()?;
            let common =
                (1..=own_period).map(|count| period.saturating_mul(count)).find(|all| all % own_period == 0)?;
            Some((from.max(own_from), common))
        })
    }

    /// Roughly the nanoseconds that a step takes.
    pub fn cost(&self) -> f64 {
        (10 + 20 * self.units.len() + self.weights.bytes() / 16) as f64
    }
}

/// The largest difference between two states in any unit, relative to values above 1.
pub fn distance(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).fold(0.0, |most, (a, b)| f64::max(most, (a - b).abs() / a.abs().max(1.0)))
}
