//! Hopfield's associative memory.
//!
//! ```text
//! h_i = Σ_j w_ij s_j        s_i' = sign(h_i)        E = −½ Σ_ij w_ij s_i s_j
//! ```
//!
//! A state has one value per unit: −1, +1, or 0 for "unknown" until the unit is first updated.
//!
//! [`Hopfield::response`] is the rule itself. `sweep.rs` applies it to many units quickly, and
//! `fields.rs` keeps each h at hand.

pub mod capacity;
mod deferred;
mod fields;
mod stability;
mod sweep;
mod weights;

pub use weights::{Learning, Weights};

use crate::error::{Result, check_equal};

use crate::random::{Random, Stream};
use fields::Fields;
use std::collections::VecDeque;

/// Fields that are not sums of integers count as zero below this, since rounding decides their sign.
const TIE: f64 = 1e-9;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Order {
    /// Every unit at once, from the old state.
    Synchronous,
    /// One unit at a time, in reading order.
    Sequential,
    /// One unit at a time, in a fresh random order each sweep.
    Random,
}

/// What a unit does when its field is zero.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ties {
    Keep,
    Plus,
}

impl Ties {
    /// The sign of a field, for a unit that is now in `state`.
    fn sign(self, field: f64, state: i8) -> i8 {
        // Arithmetic is quicker than a branch here, since the sign cannot be predicted.
        let sign = i8::from(field > TIE) - i8::from(field < -TIE);
        let tied = if self == Self::Keep { state } else { 1 };
        if sign == 0 { tied } else { sign }
    }
}

/// Departures from the ±1 net without noise.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Dynamics {
    /// Whether a unit that is off sends 0 instead of −1, as in Hopfield's paper. States are still written as ±1.
    pub zero_one: bool,
    /// Above 0, a unit turns on with probability `1 / (1 + exp(−2 h / temperature))`.
    pub temperature: f64,
}

impl Dynamics {
    /// What a unit in this state sends along its links.
    pub fn level(self, state: i8) -> i8 {
        if self.zero_one { state.max(0) } else { state }
    }
}

/// A unit's last update.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Update {
    pub field: f64,
    pub before: i8,
    pub after: i8,
}

#[derive(Clone, Debug)]
pub struct Hopfield {
    weights: Weights,
    order: Order,
    ties: Ties,
    dynamics: Dynamics,
    state: Vec<i8>,
    /// What each unit sends.
    levels: Vec<i8>,
    fields: Fields,
    /// In a [`Self::deferred`] net: the changes of level that `fields` lacks, oldest first.
    backlog: Option<VecDeque<(usize, i8)>>,
    /// Each unit's last update, with its field unscaled. The field is NaN before the first.
    last_updates: Vec<Update>,
    /// The units that a synchronous sweep will change when it is complete.
    pending: Vec<usize>,
    /// The units in the order of this sweep.
    queue: Vec<u32>,
    /// How many units of the queue this sweep has updated.
    done: usize,
    shuffler: Random,
    noise: Random,
    flips: usize,
}

impl Hopfield {
    /// `cue` has one value per unit. `seed` fixes the random order.
    pub fn new(weights: Weights, cue: Vec<i8>, order: Order, ties: Ties, seed: u32) -> Result<Self> {
        let units = weights.units();
        check_equal("the length of the cue", cue.len(), units)?;
        Ok(Self {
            fields: Fields::new(&weights, &cue),
            weights,
            order,
            ties,
            dynamics: Dynamics::default(),
            levels: cue.clone(),
            state: cue,
            backlog: None,
            last_updates: vec![Update { field: f64::NAN, before: 0, after: 0 }; units],
            pending: vec![],
            queue: (0..units as u32).collect(),
            done: 0,
            shuffler: Random::new(seed, Stream::Order),
            noise: Random::nth(seed, Stream::Noise, 1),
            flips: 0,
        })
    }

    /// `s′ = sign(h)`: what an update without noise would make of this unit now.
    pub fn response(&self, unit: usize) -> i8 {
        let field = self.unscaled_field(unit);
        self.ties.sign(field, self.state[unit])
    }

    /// `h_i = Σ_j w_ij s_j`
    pub fn field(&self, unit: usize) -> f64 {
        self.scaled(self.unscaled_field(unit))
    }

    /// `E = −½ Σ_i s_i h_i`
    pub fn energy(&self) -> f64 {
        let term = |unit: usize| f64::from(self.levels[unit]) * self.unscaled_field(unit);
        let sum: f64 = (0..self.state.len()).map(term).sum();
        // Unlike a minus sign, the subtraction never gives −0.
        0.0 - sum / (2.0 * self.weights.divisor())
    }

    /// Updates every unit once.
    pub fn step(&mut self) {
        self.update(self.state.len());
    }

    /// Steps until the state is a fixed point. Returns the number of steps, or `None` if `max_steps` were too few,
    /// as they are for a net that alternates.
    pub fn relax(&mut self, max_steps: usize) -> Option<usize> {
        self.clear_backlog();
        crate::relax(self, max_steps, Self::is_fixed, Self::step)
    }

    /// Whether no update without noise can change the state.
    pub fn is_fixed(&self) -> bool {
        (0..self.state.len()).all(|unit| self.response(unit) == self.state[unit])
    }

    /// Whether synchronous updates alternate for ever between this state and the one before it.
    pub fn is_alternating(&self) -> bool {
        let returns = |unit: usize| {
            self.last_update(unit)
                .is_some_and(|update| update.after == self.state[unit] && update.before == self.response(unit))
        };
        self.order == Order::Synchronous && (0..self.state.len()).all(returns) && !self.is_fixed()
    }

    pub fn set(&mut self, unit: usize, value: i8) {
        let level = self.dynamics.level(value);
        let change = level - self.levels[unit];
        self.levels[unit] = level;
        self.state[unit] = value;
        if change == 0 {
            return;
        }
        match &mut self.backlog {
            Some(backlog) => backlog.push_back((unit, change)),
            None => self.fields.follow(unit, [change]),
        }
    }

    pub fn with(mut self, dynamics: Dynamics) -> Self {
        self.retune(dynamics);
        self
    }

    pub fn retune(&mut self, dynamics: Dynamics) {
        self.dynamics = dynamics;
        // The same state may now send another level.
        for unit in 0..self.state.len() {
            self.set(unit, self.state[unit]);
        }
    }

    pub fn state(&self) -> &[i8] {
        &self.state
    }

    /// What each unit sends along its links.
    pub fn levels(&self) -> &[i8] {
        &self.levels
    }

    pub fn weights(&self) -> &Weights {
        &self.weights
    }

    /// How many updates have changed a unit so far.
    pub fn flips(&self) -> usize {
        self.flips
    }

    pub fn last_update(&self, unit: usize) -> Option<Update> {
        let update = self.last_updates[unit];
        if update.field.is_nan() {
            return None;
        }
        Some(Update { field: self.scaled(update.field), ..update })
    }

    /// Roughly the heap memory held, the shared weights included.
    pub fn bytes(&self) -> usize {
        self.state.len() * 32 + self.weights.bytes()
    }

    /// The field times [`Weights::divisor`]. It has the same sign, and is a whole number under Hebb's rule.
    fn unscaled_field(&self, unit: usize) -> f64 {
        self.fields.at(unit, &self.levels)
    }

    fn scaled(&self, field: f64) -> f64 {
        if field.abs() > TIE { field / self.weights.divisor() } else { 0.0 }
    }
}

/// The mean product of two states: 1 if they are equal, −1 if one is the other's inverse.
#[inline(never)]
pub fn overlap(a: &[i8], b: &[i8]) -> f64 {
    // Sums of 16 bits go eight to a vector.
    let part = |(a, b): (&[i8], &[i8])| a.iter().zip(b).map(|(&a, &b)| i16::from(a) * i16::from(b)).sum::<i16>();
    a.chunks(1 << 14).zip(b.chunks(1 << 14)).map(part).map(f64::from).sum::<f64>() / a.len() as f64
}
