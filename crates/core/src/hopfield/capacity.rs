//! Measurements of what Hopfield nets can hold, and of what they do when their weights are not symmetric.

use super::{Dynamics, Hopfield, Order, Ties, Weights};
use crate::arrays::to_array;
use crate::error::{Result, check_at_most};
use crate::jobs::Meter;
use crate::random::Random;
use ndarray::Array2;

/// Symmetric weights come to rest long before this.
const MAX_RECALL_STEPS: usize = 1000;
/// The sweeps' worth of random picks that [`ending`] makes first, and the most flips that it follows after them.
const RANDOM_SWEEPS: usize = 50;
const MAX_FURTHER_FLIPS: usize = 2000;
/// So many flips in a row with no other unit to choose count as a cycle.
const MIN_FORCED_FLIPS: usize = 500;

/// `(count, units)` patterns whose units are +1 with probability `activity`.
pub fn random_patterns(count: usize, units: usize, activity: f64, random: &mut Random) -> Array2<i8> {
    let mut values = vec![0; count * units];
    for pattern in values.chunks_mut(units.max(1)) {
        if activity == 0.5 {
            for group in pattern.chunks_mut(32) {
                let bits = random.bits();
                for (bit, value) in group.iter_mut().enumerate() {
                    *value = 2 * (bits >> bit & 1) as i8 - 1;
                }
            }
        } else {
            pattern.fill_with(|| if random.uniform(0.0, 1.0) < activity { 1 } else { -1 });
        }
    }
    to_array((count, units), values)
}

/// Starts at a memory, updates in random order until nothing changes, and counts the units that end up wrong.
pub async fn recall_errors(weights: &Weights, memory: &[i8], dynamics: Dynamics, seed: u32) -> Result<usize> {
    let mut net = Hopfield::new(weights.clone(), memory.to_vec(), Order::Random, Ties::Keep, seed)?.with(dynamics);
    let mut meter = Meter::default();
    for _ in 0..MAX_RECALL_STEPS {
        let flips = net.flips();
        net.step();
        meter.spend(2.0 * weights.line_cost()).await;
        if net.flips() == flips {
            break;
        }
    }
    Ok(net.state().iter().zip(memory).filter(|(a, b)| a != b).count())
}

/// The chance that one update flips a unit of one of `count` random ±1 patterns under Hebb's rule, with ties going to +1.
pub fn exact_flip_chance(units: usize, count: usize, self_connections: bool) -> f64 {
    // The field times the unit is the signal plus a sum of this many fair signs.
    let terms = (units.saturating_sub(1) * count.saturating_sub(1)) as f64;
    let signal = (units.saturating_sub(1) + if self_connections { count } else { 0 }) as f64;
    let tie = (terms - signal) / 2.0;
    let ups = tie.floor();
    if ups < 0.0 {
        return 0.0;
    }
    let ways = libm::lgamma(terms + 1.0) - libm::lgamma(ups + 1.0) - libm::lgamma(terms - ups + 1.0);
    let mut chance = libm::exp(ways - terms * std::f64::consts::LN_2);
    let mut total = chance * if ups == tie { 0.5 } else { 1.0 };
    // Five standard deviations further out, nothing is left to add.
    for ups in (1..=ups as u32).rev().take((2.5 * terms.sqrt()) as usize + 1).map(f64::from) {
        chance *= ups / (terms - ups + 1.0);
        total += chance;
    }
    total
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    /// Within 50 sweeps' worth of random picks.
    Fixed,
    /// Within 2,000 further flips.
    FixedLater,
    /// Only one unit can ever flip at a time, so the states go round.
    Cycle,
    Wandering,
}

/// Updates randomly picked units, as Hopfield did, and says how the net ends.
pub fn ending(net: &mut Hopfield, random: &mut Random) -> Ending {
    let units = net.state().len();
    for _ in 0..RANDOM_SWEEPS * units {
        let unit = random.below(units);
        net.set(unit, net.response(unit));
    }
    let mut forced = 0;
    for flip in 0..MAX_FURTHER_FLIPS {
        let unstable = Vec::from_iter((0..units).filter(|&unit| net.response(unit) != net.state()[unit]));
        let Some(&unit) = unstable.get(random.below(unstable.len())) else {
            return if flip == 0 { Ending::Fixed } else { Ending::FixedLater };
        };
        forced = if unstable.len() == 1 { forced + 1 } else { 0 };
        net.set(unit, net.response(unit));
    }
    if forced >= MIN_FORCED_FLIPS { Ending::Cycle } else { Ending::Wandering }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Attractor {
    /// One of its states, with a bit for each unit that is on. There can be a million attractors.
    pub state: u32,
    /// In sweeps: 1 for a fixed point.
    pub period: u32,
    /// How many of the 2ᴺ states lead to it.
    pub basin: u32,
}

impl Attractor {
    /// The state as ±1.
    pub fn signs(self, units: usize) -> Vec<i8> {
        (0..units).map(|unit| sign(self.state as usize, unit)).collect()
    }
}

fn sign(state: usize, unit: usize) -> i8 {
    2 * (state >> unit & 1) as i8 - 1
}

/// Every attractor of a net of up to 20 units under sweeps in reading order, with ties keeping the state.
pub async fn attractors(weights: &Weights, dynamics: Dynamics) -> Result<Vec<Attractor>> {
    check_at_most("the number of units", weights.units(), 2 * HALF)?;
    let mut census = Census::new(weights, dynamics);
    let mut meter = Meter::default();
    for start in 0..census.owners.len() {
        let sweeps = census.follow(start);
        meter.spend((5 * sweeps * weights.units()) as f64).await;
    }
    census.found.sort_by_key(|attractor| std::cmp::Reverse(attractor.basin));
    Ok(census.found)
}

/// Bits in each half of a state.
const HALF: usize = 10;

struct Census {
    /// A unit's field is the sum of two look-ups, one for each half of the state.
    parts: Vec<[Vec<f64>; 2]>,
    /// For each state, 0 until it is visited, and then its attractor's number.
    owners: Vec<u32>,
    found: Vec<Attractor>,
    path: Vec<usize>,
}

impl Census {
    fn new(weights: &Weights, dynamics: Dynamics) -> Self {
        let units = weights.units();

        let part = |to: usize, first: usize| {
            let row = Vec::from_iter((first..units.min(first + HALF)).map(|from| weights.get(to, from)));
            let field = |bits| {
                row.iter().enumerate().map(|(from, weight)| weight * f64::from(dynamics.level(sign(bits, from)))).sum()
            };
            Vec::<f64>::from_iter((0..1 << HALF).map(field))
        };
        let parts = (0..units).map(|to| [part(to, 0), part(to, HALF)]).collect();
        Self { parts, owners: vec![0; 1 << units], found: vec![], path: vec![] }
    }

    fn sweep(&self, state: usize) -> usize {
        self.parts.iter().enumerate().fold(state, |state, (unit, [low, high])| {
            let value = Ties::Keep.sign(low[state % (1 << HALF)] + high[state >> HALF], sign(state, unit));
            state & !(1 << unit) | usize::from(value > 0) << unit
        })
    }

    /// Sweeps until the attractor is known, and returns how many sweeps that took.
    #[inline(never)]
    fn follow(&mut self, mut state: usize) -> usize {
        const ON_PATH: u32 = u32::MAX;
        self.path.clear();
        while self.owners[state] == 0 {
            self.owners[state] = ON_PATH;
            self.path.push(state);
            state = self.sweep(state);
        }
        if self.owners[state] == ON_PATH {
            let period = self.path.iter().rev().take_while(|&&earlier| earlier != state).count() as u32 + 1;
            self.found.push(Attractor { state: state as u32, period, basin: 0 });
            self.owners[state] = self.found.len() as u32;
        }
        let owner = self.owners[state];
        self.found[owner as usize - 1].basin += self.path.len() as u32;
        self.path.iter().for_each(|&state| self.owners[state] = owner);
        self.path.len()
    }
}
