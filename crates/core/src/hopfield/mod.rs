//! Hopfield's associative memory.
//!
//! ```text
//! h_i = Σ_j w_ij s_j        s_i' = sign(h_i)        E = −½ Σ_ij w_ij s_i s_j
//! ```
//!
//! A state has one value per unit: −1, +1, or 0 for "unknown" until the unit is first updated.

mod fields;
mod weights;

pub use weights::{Learning, Weights};

use crate::random::{Random, Stream};
use fields::Fields;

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
    fn respond(self, field: f64, state: i8) -> i8 {
        let sign = i8::from(field > TIE) - i8::from(field < -TIE);
        let tied = if self == Self::Keep { state } else { 1 };
        if sign == 0 { tied } else { sign }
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
    state: Vec<i8>,
    fields: Fields,
    /// With fields as [`Fields`] gives them, unscaled.
    updates: Vec<Option<Update>>,
    queue: Vec<u32>,
    /// How many units of the queue this sweep has updated.
    done: usize,
    random: Random,
    flips: usize,
}

impl Hopfield {
    /// `cue` has one value per unit. `seed` fixes the random order.
    pub fn new(weights: Weights, cue: Vec<i8>, order: Order, ties: Ties, seed: u32) -> Self {
        assert_eq!(cue.len(), weights.units(), "the cue needs one value per unit");
        let (fields, updates) = (Fields::new(&weights, &cue), vec![None; cue.len()]);
        let (queue, random) = ((0..cue.len() as u32).collect(), Random::new(seed, Stream::Order));
        Self { weights, order, ties, state: cue, fields, updates, queue, done: 0, random, flips: 0 }
    }

    pub fn weights(&self) -> &Weights {
        &self.weights
    }

    pub fn state(&self) -> &[i8] {
        &self.state
    }

    pub fn set(&mut self, unit: usize, value: i8) {
        let change = value - std::mem::replace(&mut self.state[unit], value);
        if change != 0 {
            self.fields.follow(unit, change);
        }
    }

    /// Updates every unit once.
    pub fn sweep(&mut self) {
        self.update(self.state.len());
    }

    /// Updates the next `count` units. Synchronous updates take effect together, when their sweep is complete.
    pub fn update(&mut self, mut count: usize) {
        while count > 0 {
            if self.done == 0 && self.order == Order::Random {
                self.random.shuffle(&mut self.queue);
            }
            let end = self.queue.len().min(self.done + count);
            self.update_queue(self.done..end);
            count -= end - self.done;
            self.done = end % self.queue.len();
            if self.done == 0 && self.order == Order::Synchronous {
                (0..self.state.len()).for_each(|unit| self.commit(unit));
            }
        }
    }

    #[inline(never)]
    fn update_queue(&mut self, places: std::ops::Range<usize>) {
        for place in places {
            let unit = self.queue[place] as usize;
            let before = self.state[unit];
            let field = self.fields.at(unit, before);
            let after = self.ties.respond(field, before);
            self.updates[unit] = Some(Update { field, before, after });
            if after != before && self.order != Order::Synchronous {
                self.commit(unit);
            }
        }
    }

    #[inline]
    fn commit(&mut self, unit: usize) {
        if let Some(update) = self.updates[unit].filter(|update| update.after != self.state[unit]) {
            self.flips += 1;
            self.set(unit, update.after);
        }
    }

    /// How many updates have changed a unit so far.
    pub fn flips(&self) -> usize {
        self.flips
    }

    pub fn last_update(&self, unit: usize) -> Option<Update> {
        self.updates[unit].map(|update| Update { field: self.scaled(update.field), ..update })
    }

    pub fn field(&self, unit: usize) -> f64 {
        self.scaled(self.fields.at(unit, self.state[unit]))
    }

    fn scaled(&self, field: f64) -> f64 {
        if field.abs() > TIE { field / self.weights.divisor() } else { 0.0 }
    }

    /// What an update would make of this unit now.
    pub fn response(&self, unit: usize) -> i8 {
        self.ties.respond(self.fields.at(unit, self.state[unit]), self.state[unit])
    }

    /// Whether no update can change the state.
    pub fn is_fixed(&self) -> bool {
        (0..self.state.len()).all(|unit| self.response(unit) == self.state[unit])
    }

    /// Whether synchronous updates alternate for ever between this state and the one before it.
    pub fn is_alternating(&self) -> bool {
        let returns = |(unit, update): (usize, &Option<Update>)| {
            update.is_some_and(|update| update.after == self.state[unit] && update.before == self.response(unit))
        };
        self.order == Order::Synchronous && self.updates.iter().enumerate().all(returns) && !self.is_fixed()
    }

    pub fn energy(&self) -> f64 {
        let terms = self.state.iter().enumerate().map(|(unit, &state)| f64::from(state) * self.fields.at(unit, state));
        0.0 - terms.sum::<f64>() / (2.0 * self.weights.divisor())
    }

    /// Roughly the heap memory held, the shared weights included.
    pub fn bytes(&self) -> usize {
        self.state.len() * 32 + self.weights.bytes()
    }
}

impl Weights {
    /// Whether each of these states is a fixed point.
    pub fn fixes(&self, states: &[Vec<i8>], ties: Ties) -> Vec<bool> {
        let keeps = |field: f64, value: i8| ties.respond(field, value) == value;
        if !self.is_cut() {
            let is_fixed = |state: &Vec<i8>| {
                let fields = Fields::new(self, state);
                state.iter().enumerate().all(|(unit, &value)| keeps(fields.at(unit, value), value))
            };
            return states.iter().map(is_fixed).collect();
        }
        // Rows of a cut matrix are costly, so each serves all the states.
        let (mut fixed, mut row) = (vec![true; states.len()], vec![0.0; self.units()]);
        for unit in 0..self.units() {
            row.fill(0.0);
            self.add_row(unit, 1.0, &mut row);
            for (is_fixed, state) in fixed.iter_mut().zip(states).filter(|(is_fixed, _)| **is_fixed) {
                *is_fixed =
                    keeps(row.iter().zip(state).map(|(weight, &value)| weight * f64::from(value)).sum(), state[unit]);
            }
        }
        fixed
    }
}

/// The mean product of two states: 1 if they are equal, −1 if one is the other's inverse.
pub fn overlap(a: &[i8], b: &[i8]) -> f64 {
    f64::from(a.iter().zip(b).map(|(&a, &b)| i32::from(a * b)).sum::<i32>()) / a.len() as f64
}
