//! What a net does in the long run, found by running a copy ahead. Nothing is claimed beyond the last step of that copy.

use super::stability::Linearisation;
use super::{Function, Hold, Motion, Simulation};
use crate::hopfield::Order;
use crate::vector::magnitude;

/// About the nanoseconds that looking ahead may take, and the limits on its steps.
const BUDGET: f64 = 4e6;
const MIN_STEPS: u32 = 300;
const MAX_STEPS: u32 = 30_000;
/// A Lyapunov exponent above this is no error of the estimate, if the run is long.
const MIN_CHAOTIC_EXPONENT: f64 = 0.004;
/// In a short run, the logarithm of a small difference must also grow by this much in all.
const MIN_CHAOTIC_GROWTH: f64 = 5.0;
/// The run is cut into so many stretches, and a size that changes one way through all of them is a trend.
const STRETCHES: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Trend {
    Settles,
    Cycle(u32),
    Overflows,
    /// The largest value keeps rising, and reaches this size.
    Grows(f64),
    /// A pulse or a step of the input is still to come, or came too late to judge what follows.
    AwaitsInput,
    Chaotic,
    /// Noise or a random order of updates rules out cycles.
    Noisy,
    /// The widest range of any unit keeps narrowing, between the first stretch of the run and the last.
    Shrinks {
        from: f64,
        to: f64,
    },
    /// The unit with the widest range rises through its middle at even intervals. `period` is the mean of `swings` of them.
    Oscillates {
        period: f64,
        swings: usize,
    },
    /// It rises through its middle at uneven intervals.
    Irregular,
    /// It hardly ever does.
    Drifts,
}

#[derive(Clone, Debug)]
pub struct Forecast {
    pub trend: Trend,
    /// The step at which the copy stopped, and its state then.
    pub last_step: u32,
    pub end: Vec<f64>,
    /// The states of one turn of a [`Trend::Cycle`], with their steps.
    pub cycle: Vec<(u32, Vec<f64>)>,
    /// The largest Lyapunov exponent. Missing if the net overflows, or if a step unit on its threshold makes a
    /// small difference jump.
    pub exponent: Option<f64>,
    /// Each unit's least and greatest value, at the start and after the transient.
    pub extents: Vec<[f64; 2]>,
}

impl Forecast {
    /// Whether the net is so large that looking ahead would cost more than its run has so far.
    pub fn is_premature(simulation: &Simulation) -> bool {
        simulation.network().cost() * f64::from(MIN_STEPS) > BUDGET && simulation.time() < MIN_STEPS
    }

    pub fn new(start: &Simulation) -> Self {
        let mut ahead = start.clone();
        // The Lyapunov estimate runs a twin too.
        let steps = ((BUDGET / 2.0 / ahead.network().cost()) as u32).clamp(MIN_STEPS, MAX_STEPS);
        let mut values = vec![];
        let estimate = ahead.lyapunov(steps, &mut |state| values.extend_from_slice(state));
        let states = Vec::from_iter(values.chunks(start.state().len().max(1)));
        let exponent = estimate.filter(|&exponent| exponent <= 0.0 || !meets_threshold(&ahead));
        let trend = match ahead.motion() {
            _ if estimate.is_none() => Trend::Overflows,
            Motion::Diverged => Trend::Overflows,
            Motion::Settled => Trend::Settles,
            Motion::Period(period) => Trend::Cycle(period),
            Motion::Moving => trend_of(&states, &ahead, exponent),
        };
        let period = if let Trend::Cycle(period) = trend { period as usize } else { 0 };
        Self {
            trend,
            last_step: ahead.time(),
            end: ahead.state().to_vec(),
            cycle: ahead.past().take(period).map(|(step, state)| (step, state.to_vec())).collect(),
            exponent,
            extents: extents(&[&[start.state()], &states[..]].concat()),
        }
    }

    pub fn is_growing(&self) -> bool {
        matches!(self.trend, Trend::Overflows | Trend::Grows(_))
    }
}

fn meets_threshold(simulation: &Simulation) -> bool {
    /// Each check costs several steps.
    const CHECKED_STATES: usize = 16;
    let network = simulation.network();
    let mut states = simulation.past().take(CHECKED_STATES);
    network.units.iter().any(|unit| unit.function == Function::Step)
        && states.any(|(time, state)| Linearisation::new(network, state, time).is_on_threshold())
}

/// For a run that neither rests nor repeats. `states` lead up to `end`.
fn trend_of(states: &[&[f64]], end: &Simulation, exponent: Option<f64>) -> Trend {
    if states.is_empty() {
        return Trend::Drifts;
    }
    let network = end.network();
    let rhythm = network.input_rhythm();
    let is_noisy = rhythm.is_none() || network.order == Order::Random;
    let is_sensitive = exponent.is_some_and(|exponent| is_positive(exponent, states.len()));
    let stretches = Vec::from_iter(states.chunks_exact(states.len() / STRETCHES));

    let sizes = Vec::from_iter(stretches.iter().map(|stretch| magnitude(stretch.iter().copied().flatten())));
    let is_unbounded = network.units.iter().any(|unit| unit.function.range()[1].is_infinite());
    // An erratic run can set a few records in a row by chance.
    let clear_growth = if is_noisy || is_sensitive { 10.0 } else { 1.01 };
    if is_unbounded && sizes.is_sorted_by(|a, b| a < b) && sizes[STRETCHES - 1] > clear_growth * sizes[0] {
        return Trend::Grows(sizes[STRETCHES - 1]);
    }
    if rhythm.is_some_and(|(steady_from, _)| steady_from > end.time() - states.len() as u32) {
        return Trend::AwaitsInput;
    }
    let is_linear = network.units.iter().all(|unit| unit.function == Function::Linear);
    if is_sensitive && !is_linear && stays_sensitive(end, states.len() as u32 / 2) {
        return Trend::Chaotic;
    }
    if is_noisy {
        return Trend::Noisy;
    }
    let ranges = Vec::from_iter(stretches.iter().map(|stretch| widest_range(stretch).1));
    if ranges.is_sorted_by(|a, b| a > b) && ranges[STRETCHES - 1] < 0.95 * ranges[0] {
        return Trend::Shrinks { from: ranges[0], to: ranges[STRETCHES - 1] };
    }
    let (unit, _) = widest_range(states);
    rhythm_of(&Vec::from_iter(states.iter().map(|state| state[unit])))
}

fn is_positive(exponent: f64, steps: usize) -> bool {
    exponent > MIN_CHAOTIC_EXPONENT && exponent * steps as f64 > MIN_CHAOTIC_GROWTH
}

/// Small differences also grow round a unit that balances on an unstable point. A push ends that, but not chaos.
fn stays_sensitive(end: &Simulation, steps: u32) -> bool {
    let mut pushed = end.clone();
    for (index, unit) in end.network().units.iter().enumerate() {
        if unit.hold == Hold::Free {
            pushed.set(index, end.state()[index] + 1e-9 / (index + 1) as f64);
        }
    }
    let mut size: f64 = 0.0;
    let exponent = pushed.lyapunov(steps, &mut |state| size = size.max(magnitude(state)));
    let usual_size = magnitude(end.past().flat_map(|(_, state)| state)).max(1.0);
    exponent.is_some_and(|exponent| exponent > MIN_CHAOTIC_EXPONENT) && size < 1e3 * usual_size
}

fn extents(states: &[&[f64]]) -> Vec<[f64; 2]> {
    let mut extents = Vec::from_iter(states[0].iter().map(|&value| [value; 2]));
    for state in states {
        for ([low, high], &value) in extents.iter_mut().zip(*state) {
            *low = low.min(value);
            *high = high.max(value);
        }
    }
    extents
}

/// The unit whose values lie furthest apart, and how far.
fn widest_range(states: &[&[f64]]) -> (usize, f64) {
    let ranges = extents(states).into_iter().map(|[low, high]| high - low).enumerate();
    ranges.max_by(|a, b| a.1.total_cmp(&b.1)).unwrap_or_default()
}

fn rhythm_of(values: &[f64]) -> Trend {
    let low = values.iter().copied().fold(f64::INFINITY, f64::min);
    let high = values.iter().copied().fold(f64::NEG_INFINITY, f64::max);
    let middle = (low + high) / 2.0;
    let mut rises = vec![];
    for (step, pair) in values.windows(2).enumerate() {
        if pair[0] < middle && middle <= pair[1] {
            rises.push(step as f64 + (middle - pair[0]) / (pair[1] - pair[0]));
        }
    }
    if rises.len() < 3 {
        return Trend::Drifts;
    }
    let swings = rises.len() - 1;
    let period = (rises[swings] - rises[0]) / swings as f64;
    // Whole steps blur each interval by up to one.
    let tolerance = 1.0 + 0.05 * period;
    let is_even = rises.windows(2).all(|pair| (pair[1] - pair[0] - period).abs() <= tolerance);
    let lasts = rises[0] < 2.0 * period && values.len() as f64 - rises[swings] < 2.0 * period;
    if is_even && lasts { Trend::Oscillates { period, swings } } else { Trend::Irregular }
}
