//! Hopfield's associative memory.
//!
//! ```text
//! h_i = Σ_j w_ij s_j        s_i' = sign(h_i)        E = −½ Σ_ij w_ij s_i s_j
//! ```
//!
//! A state has one value per unit: −1, +1, or 0 for "unknown" until the unit is first updated.

pub mod capacity;
mod fields;
mod stability;
mod weights;

pub use weights::{Learning, Weights};

use crate::arrays::to_view;
use crate::error::{Result, check_equal};
use crate::jobs::QUANTUM;
use crate::random::{Random, Stream};
use fields::{Fields, GROUP};
use std::{collections::VecDeque, ops::Range};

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
    /// In a net that puts work off: the changes of level that `fields` lacks, oldest first.
    owed: Option<VecDeque<(usize, i8)>>,
    /// Each unit's unscaled field at its last update, and its state before and after. The field is NaN before the first.
    last: Vec<(f64, i8, i8)>,
    /// The units that a synchronous sweep will change when it is complete.
    pending: Vec<usize>,
    queue: Vec<u32>,
    /// How many units of the queue this sweep has updated.
    done: usize,
    random: Random,
    noise: Random,
    flips: usize,
}

impl Hopfield {
    /// `cue` has one value per unit. `seed` fixes the random order.
    pub fn new(weights: Weights, cue: Vec<i8>, order: Order, ties: Ties, seed: u32) -> Result<Self> {
        check_equal("the length of the cue", cue.len(), weights.units())?;
        Ok(Self {
            order,
            ties,
            dynamics: Dynamics::default(),
            fields: Fields::new(&weights, &cue),
            weights,
            owed: None,
            last: vec![(f64::NAN, 0, 0); cue.len()],
            pending: vec![],
            queue: (0..cue.len() as u32).collect(),
            done: 0,
            random: Random::new(seed, Stream::Order),
            noise: Random::nth(seed, Stream::Noise, 1),
            flips: 0,
            levels: cue.clone(),
            state: cue,
        })
    }

    /// A net for costly weights, which [`Self::wire`] gives it. Its state can be set at once, but its fields and
    /// all that follows from them are out of date while it [`Self::is_behind`].
    pub fn unwired(cue: Vec<i8>, order: Order, ties: Ties, seed: u32) -> Result<Self> {
        let blank = Weights::train(to_view((0, cue.len()), &[]), Learning::Hebb, false)?;
        let owed = cue.iter().copied().enumerate().collect();
        Ok(Self { owed: Some(owed), ..Self::new(blank, cue, order, ties, seed)? })
    }

    /// For an [`Self::unwired`] net, before it first catches up or is updated.
    pub fn wire(&mut self, weights: Weights) -> Result<()> {
        check_equal("the weights' number of units", weights.units(), self.state.len())?;
        self.fields = Fields::zero(&weights);
        self.weights = weights;
        Ok(())
    }

    pub fn is_behind(&self) -> bool {
        self.owed.as_ref().is_some_and(|owed| !owed.is_empty())
    }

    /// Does a piece of the work that was put off. Changes are followed in their order, so when makes no difference.
    #[inline(never)]
    pub fn catch_up(&mut self) {
        let Some(owed) = &mut self.owed else { return };
        let each = self.weights.line_cost() / if self.weights.is_altered() { 1.0 } else { self.state.len() as f64 };
        for (unit, change) in owed.drain(..owed.len().min((QUANTUM / each) as usize + 1)) {
            self.fields.follow(unit, [change]);
        }
    }

    pub fn with(mut self, dynamics: Dynamics) -> Self {
        self.retune(dynamics);
        self
    }

    pub fn retune(&mut self, dynamics: Dynamics) {
        self.dynamics = dynamics;
        (0..self.state.len()).for_each(|unit| self.set(unit, self.state[unit]));
    }

    /// What each unit sends along its links.
    pub fn levels(&self) -> &[i8] {
        &self.levels
    }

    pub fn weights(&self) -> &Weights {
        &self.weights
    }

    pub fn state(&self) -> &[i8] {
        &self.state
    }

    pub fn set(&mut self, unit: usize, value: i8) {
        let level = self.dynamics.level(value);
        let change = level - std::mem::replace(&mut self.levels[unit], level);
        self.state[unit] = value;
        match &mut self.owed {
            _ if change == 0 => {}
            Some(owed) => owed.push_back((unit, change)),
            None => self.fields.follow(unit, [change]),
        }
    }

    /// Updates every unit once.
    pub fn step(&mut self) {
        self.update(self.state.len());
    }

    /// Steps until the state is a fixed point. Returns the number of steps, or `None` if `max_steps` were too few,
    /// as they are for a net that alternates.
    pub fn relax(&mut self, max_steps: usize) -> Option<usize> {
        while self.is_behind() {
            self.catch_up();
        }
        crate::relax(self, max_steps, Self::is_fixed, Self::step)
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
            while self.done == 0
                && let Some(unit) = self.pending.pop()
            {
                self.commit(unit);
            }
        }
    }

    fn update_queue(&mut self, mut places: Range<usize>) {
        while let Some(place) = self.next_change(places.clone()) {
            let unit = self.queue[place] as usize;
            if self.order == Order::Synchronous {
                self.pending.push(unit)
            } else {
                self.commit(unit)
            }
            places.start = place + 1;
        }
    }

    /// Records the updates at these places of the queue, up to the first that changes its unit.
    #[inline(never)]
    fn next_change(&mut self, places: Range<usize>) -> Option<usize> {
        while self.is_behind() {
            self.catch_up();
        }
        let (state, levels, last, ties) = (&self.state[..], &self.levels[..], &mut self.last[..], self.ties);
        let (temperature, noise) = (self.dynamics.temperature * self.weights.divisor(), &mut self.noise);
        let mut changes = |unit: usize, field: f64| {
            let before = state[unit];
            let after = match field * f64::from(before) {
                _ if temperature > 0.0 => noisy_response(field, temperature, noise),
                support if support > TIE => before,
                _ => ties.respond(field, before),
            };
            last[unit] = (field, before, after);
            after != before
        };
        let (groups, rest) = self.queue[places.clone()].as_chunks::<GROUP>();
        for (group, units) in groups.iter().enumerate() {
            let units = units.map(|unit| unit as usize);
            let fields = self.fields.of(units, levels);
            if let Some(index) = (0..GROUP).find(|&index| changes(units[index], fields[index])) {
                return Some(places.start + GROUP * group + index);
            }
        }
        let index = rest.iter().position(|&unit| changes(unit as usize, self.fields.at(unit as usize, levels)))?;
        Some(places.end - rest.len() + index)
    }

    fn commit(&mut self, unit: usize) {
        self.flips += 1;
        self.set(unit, self.last[unit].2);
    }

    /// How many updates have changed a unit so far.
    pub fn flips(&self) -> usize {
        self.flips
    }

    pub fn last_update(&self, unit: usize) -> Option<Update> {
        let (field, before, after) = self.last[unit];
        (!field.is_nan()).then(|| Update { field: self.scaled(field), before, after })
    }

    pub fn field(&self, unit: usize) -> f64 {
        self.scaled(self.fields.at(unit, &self.levels))
    }

    fn scaled(&self, field: f64) -> f64 {
        if field.abs() > TIE { field / self.weights.divisor() } else { 0.0 }
    }

    /// What an update without noise would make of this unit now.
    pub fn response(&self, unit: usize) -> i8 {
        self.ties.respond(self.fields.at(unit, &self.levels), self.state[unit])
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

    pub fn energy(&self) -> f64 {
        let terms =
            self.levels.iter().enumerate().map(|(unit, &level)| f64::from(level) * self.fields.at(unit, &self.levels));
        0.0 - terms.sum::<f64>() / (2.0 * self.weights.divisor())
    }

    /// Roughly the heap memory held, the shared weights included.
    pub fn bytes(&self) -> usize {
        self.state.len() * 32 + self.weights.bytes()
    }
}

#[cold]
fn noisy_response(field: f64, temperature: f64, noise: &mut Random) -> i8 {
    if noise.uniform(0.0, 1.0) < crate::ising::chance_of_up(field, temperature) { 1 } else { -1 }
}

/// The mean product of two states: 1 if they are equal, −1 if one is the other's inverse.
#[inline(never)]
pub fn overlap(a: &[i8], b: &[i8]) -> f64 {
    // Sums of 16 bits go eight to a vector.
    let part = |(a, b): (&[i8], &[i8])| a.iter().zip(b).map(|(&a, &b)| i16::from(a) * i16::from(b)).sum::<i16>();
    a.chunks(1 << 14).zip(b.chunks(1 << 14)).map(part).map(f64::from).sum::<f64>() / a.len() as f64
}
