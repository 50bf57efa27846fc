//! Measurements of what Hopfield nets can hold, and of what they do when their weights are not symmetric.

use super::{Dynamics, Hopfield, Order, Ties, Weights};
use crate::random::Random;

/// `count` patterns whose units are +1 with probability `activity`.
pub fn random_patterns(count: usize, units: usize, activity: f64, random: &mut Random) -> Vec<Vec<i8>> {
    let pattern = |_| {
        let mut pattern = vec![0; units];
        if activity == 0.5 {
            for group in pattern.chunks_mut(32) {
                let bits = random.bits();
                group.iter_mut().enumerate().for_each(|(bit, value)| *value = 2 * (bits >> bit & 1) as i8 - 1);
            }
        } else {
            pattern.fill_with(|| if random.uniform(0.0, 1.0) < activity { 1 } else { -1 });
        }
        pattern
    };
    (0..count).map(pattern).collect()
}

/// Starts at a memory, updates in random order until nothing changes, and counts the units that end up wrong.
pub fn recall_errors(weights: &Weights, memory: &[i8], dynamics: Dynamics, seed: u32) -> usize {
    let mut net = Hopfield::new(weights.clone(), memory.to_vec(), Order::Random, Ties::Keep, seed).with(dynamics);
    for _ in 0..1000 {
        let flips = net.flips();
        net.sweep();
        if net.flips() == flips {
            break;
        }
    }
    net.state().iter().zip(memory).filter(|(a, b)| a != b).count()
}

/// The chance that one update flips a unit of one of `count` random ±1 patterns under Hebb's rule, with ties going to +1.
pub fn exact_flip_chance(units: usize, count: usize, self_connections: bool) -> f64 {
    // The field times the unit is the signal plus a sum of this many fair signs.
    let terms = ((units - 1) * (count - 1)) as f64;
    let signal = (units - 1 + if self_connections { count } else { 0 }) as f64;
    let most = (terms - signal) / 2.0;
    let chance = |ups: f64| {
        libm::exp(
            libm::lgamma(terms + 1.0)
                - libm::lgamma(ups + 1.0)
                - libm::lgamma(terms - ups + 1.0)
                - terms * std::f64::consts::LN_2,
        )
    };
    // Five standard deviations further out, nothing is left to add.
    let tail =
        (0..(2.5 * terms.sqrt()) as u32 + 2).map(|below| most.floor() - f64::from(below)).filter(|&ups| ups >= 0.0);
    tail.map(|ups| chance(ups) * if ups == most { 0.5 } else { 1.0 }).sum()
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
    for _ in 0..50 * units {
        let unit = random.below(units);
        net.set(unit, net.response(unit));
    }
    let mut forced = 0;
    for flip in 0..2000 {
        let restless = Vec::from_iter((0..units).filter(|&unit| net.response(unit) != net.state()[unit]));
        let Some(&unit) = restless.get(random.below(restless.len())) else {
            return if flip == 0 { Ending::Fixed } else { Ending::FixedLater };
        };
        forced = if restless.len() == 1 { forced + 1 } else { 0 };
        net.set(unit, net.response(unit));
    }
    if forced >= 500 { Ending::Cycle } else { Ending::Wandering }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Attractor {
    /// One of its states, as ±1.
    pub state: Vec<i8>,
    /// In sweeps: 1 for a fixed point.
    pub period: u32,
    /// How many of the 2ᴺ states lead to it.
    pub basin: u32,
}

/// Every attractor of a net of up to 20 units under sweeps in reading order, with ties keeping the state.
pub fn attractors(weights: &Weights, dynamics: Dynamics) -> Vec<Attractor> {
    const HALF: usize = 10;
    const ON_PATH: u32 = u32::MAX;
    let units = weights.units();
    assert!(units <= 2 * HALF, "too many states to list");
    let sign = |state: usize, unit: usize| 2 * (state >> unit & 1) as i8 - 1;
    // A field is the sum of two look-ups, one for each half of the state.
    let part = |to: usize, first: usize| {
        let row = Vec::from_iter((first..units.min(first + HALF)).map(|from| weights.get(to, from)));
        let field = |bits| {
            row.iter().enumerate().map(|(from, weight)| weight * f64::from(dynamics.level(sign(bits, from)))).sum()
        };
        Vec::<f64>::from_iter((0..1 << HALF).map(field))
    };
    let parts = Vec::from_iter((0..units).map(|to| [part(to, 0), part(to, HALF)]));
    let sweep = |state: usize| {
        parts.iter().enumerate().fold(state, |state, (unit, [low, high])| {
            let value = Ties::Keep.respond(low[state % (1 << HALF)] + high[state >> HALF], sign(state, unit));
            state & !(1 << unit) | usize::from(value > 0) << unit
        })
    };

    let (mut found, mut path): (Vec<Attractor>, Vec<usize>) = (vec![], vec![]);
    // For each state, 0 until it is visited, and then its attractor's number.
    let mut owners = vec![0; 1 << units];
    for mut state in 0..owners.len() {
        while owners[state] == 0 {
            owners[state] = ON_PATH;
            path.push(state);
            state = sweep(state);
        }
        if owners[state] == ON_PATH {
            let period = path.iter().rev().take_while(|&&earlier| earlier != state).count() as u32 + 1;
            found.push(Attractor { state: (0..units).map(|unit| sign(state, unit)).collect(), period, basin: 0 });
            owners[state] = found.len() as u32;
        }
        let owner = owners[state];
        found[owner as usize - 1].basin += path.len() as u32;
        path.drain(..).for_each(|state| owners[state] = owner);
    }
    found.sort_by_key(|attractor| std::cmp::Reverse(attractor.basin));
    found
}
