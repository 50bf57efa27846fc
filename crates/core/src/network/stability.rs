//! What becomes of a small push `v` away from a state.
//!
//! ```text
//! v_i' = v_i + (f_i′(u_i) Σ_j w_ij v_j − v_i) / τ_i
//! ```
//!
//! Where a sum `u_i` lies on a bend of its function, the slope `f_i′` depends on the side to which the sum is pushed.
//! There is then no Jacobian, and pushes are followed one by one.

use super::{Hold, Network, distance};
use crate::error::Result;
use crate::hopfield::Order;
use crate::random::{Random, Stream};
use crate::vector::magnitude;

/// A growth this close to 1 cannot be told from it.
const MARGIN: f64 = 1e-5;
/// How many pushes are tried at a bend, besides those of one unit alone.
const RANDOM_PUSHES: usize = 16;
/// About the nanoseconds that following all pushes may take, and the limits on the steps for each.
const PUSH_BUDGET: f64 = 4e6;
const MIN_PUSH_STEPS: f64 = 200.0;
const MAX_PUSH_STEPS: f64 = 4000.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stability {
    Stable,
    /// Some nearby states neither approach nor leave.
    Marginal,
    Unstable,
    /// A step unit sits on its threshold, where it has no slope on one side.
    OnThreshold,
}

#[derive(Clone, Debug)]
pub struct FixedPoint {
    pub state: Vec<f64>,
    /// The factor by which the worst small push grows in a step: the spectral radius of the Jacobian or, on a bend,
    /// the largest factor among the pushes tried. Infinite on a threshold.
    pub growth: f64,
    /// Whether some unit's slope differs between the two sides.
    pub is_on_bend: bool,
}

impl FixedPoint {
    pub fn stability(&self) -> Stability {
        if self.growth.is_infinite() {
            Stability::OnThreshold
        } else if self.growth < 1.0 - MARGIN {
            Stability::Stable
        } else if self.growth < 1.0 + MARGIN {
            Stability::Marginal
        } else {
            Stability::Unstable
        }
    }
}

pub(super) type Matrix = Vec<Vec<f64>>;

/// One step of a net, for small pushes away from one state.
pub(super) struct Linearisation<'a> {
    network: &'a Network,
    /// The free units, in the order of their updates.
    turns: Vec<usize>,
    /// Each unit's slope below and above its sum.
    slopes: Vec<[f64; 2]>,
}

impl<'a> Linearisation<'a> {
    pub fn new(network: &'a Network, state: &[f64], time: u32) -> Self {
        let is_free = |unit: usize| network.units[unit].hold == Hold::Free;
        let turns = network.turns(time).into_iter().map(|unit| unit as usize);
        let mut slopes = vec![[0.0; 2]; state.len()];
        let mut seen = state.to_vec();
        for index in turns.clone() {
            let unit = &network.units[index];
            // A sum that no push can reach stays put, whatever it sits on.
            if is_free(index) && network.weights.sources(index).iter().any(|&(from, _)| is_free(from)) {
                let sum = network.weights.sum_into(index, &seen) + network.input(index, time) + unit.offset;
                slopes[index] = unit.function.slopes(sum);
            }
            if network.order != Order::Synchronous {
                seen[index] = network.next_value(index, &seen, time);
            }
        }
        Self { network, turns: turns.filter(|&unit| is_free(unit)).collect(), slopes }
    }

    pub fn is_on_threshold(&self) -> bool {
        self.slopes.as_flattened().iter().any(|slope| slope.is_infinite())
    }

    fn is_on_bend(&self) -> bool {
        self.slopes.iter().any(|[below, above]| below != above)
    }

    /// The push one step later. `slope` gets a unit and the change of its sum.
    fn carry(&self, push: &[f64], slope: impl Fn(usize, f64) -> f64) -> Vec<f64> {
        let mut next = push.to_vec();
        for &unit in &self.turns {
            let seen = if self.network.order == Order::Synchronous { push } else { &next };
            let change = self.network.weights.sum_into(unit, seen);
            next[unit] = self.network.units[unit].follow(slope(unit, change) * change, push[unit]);
        }
        next
    }

    fn push_of(&self, unit: usize, size: f64) -> Vec<f64> {
        let mut push = vec![0.0; self.slopes.len()];
        push[unit] = size;
        push
    }

    /// `[to][from]` over the given units. On a bend or a threshold, it is that of the side below.
    pub fn jacobian(&self, units: &[usize]) -> Matrix {
        let column = |&from: &usize| self.carry(&self.push_of(from, 1.0), |unit, _| self.slopes[unit][0]);
        let columns = Vec::from_iter(units.iter().map(column));
        units.iter().map(|&to| columns.iter().map(|column| column[to]).collect()).collect()
    }

    /// The largest growth among pushes of each unit alone, up and down, and of all units at random.
    fn one_sided_growth(&self) -> f64 {
        let mut pushes = vec![];
        for &unit in &self.turns {
            pushes.extend([self.push_of(unit, 1.0), self.push_of(unit, -1.0)]);
        }
        let mut random = Random::new(0, Stream::Data);
        for _ in 0..RANDOM_PUSHES {
            let mut push = vec![0.0; self.slopes.len()];
            for &unit in &self.turns {
                push[unit] = random.uniform(-1.0, 1.0);
            }
            pushes.push(push);
        }
        let steps = (PUSH_BUDGET / (pushes.len() as f64 * self.network.cost())).clamp(MIN_PUSH_STEPS, MAX_PUSH_STEPS);
        pushes.into_iter().map(|push| self.growth_of(push, steps as usize)).fold(0.0, f64::max)
    }

    /// The mean factor by which one push grows in a step, once it has found its direction.
    fn growth_of(&self, mut push: Vec<f64>, steps: usize) -> f64 {
        let mut mark = push.clone();
        let mut steps_since_mark = 0.0;
        let mut logarithm = 0.0;
        for step in 1..=steps {
            push = self.carry(&push, |unit, change| self.slopes[unit][usize::from(change > 0.0)]);
            let factor = magnitude(&push);
            if factor == 0.0 {
                return 0.0;
            }
            for part in push.iter_mut() {
                *part /= factor;
            }
            logarithm += libm::log(factor);
            steps_since_mark += 1.0;
            // Once a direction comes back, the mean since then is exact.
            if distance(&push, &mark) < 1e-12 {
                break;
            }
            if step.is_power_of_two() && 2 * step <= steps {
                mark.clone_from(&push);
                steps_since_mark = 0.0;
                logarithm = 0.0;
            }
        }
        libm::exp(logarithm / steps_since_mark)
    }
}

impl Network {
    /// Whether the step from this state has no derivative.
    pub fn is_on_bend(&self, state: &[f64], time: u32) -> Result<bool> {
        self.check_state(state)?;
        Ok(Linearisation::new(self, state, time).is_on_bend())
    }

    /// Works out the stability of a state at which the net rests, with the inputs as they are at `time`.
    pub fn classify(&self, state: Vec<f64>, time: u32) -> Result<FixedPoint> {
        self.check_state(&state)?;
        let linearisation = Linearisation::new(self, &state, time);
        let is_on_bend = linearisation.is_on_bend();
        let growth = if linearisation.is_on_threshold() {
            f64::INFINITY
        } else if is_on_bend {
            linearisation.one_sided_growth()
        } else {
            spectral_radius(linearisation.jacobian(&linearisation.turns))
        };
        Ok(FixedPoint { state, growth, is_on_bend })
    }
}

/// Gelfand's formula, the limit of `‖Aⁿ‖^(1/n)`, by repeated squaring.
fn spectral_radius(mut matrix: Matrix) -> f64 {
    let mut logarithm = 0.0;
    let mut power = 1.0;
    for _ in 0..30 {
        let norm = magnitude(matrix.iter().flatten());
        if norm == 0.0 {
            return 0.0;
        }
        logarithm += libm::log(norm) / power;
        power *= 2.0;
        let entry = |row: &[f64], column: usize| {
            row.iter().zip(&matrix).map(|(a, other)| a / norm * other[column] / norm).sum()
        };
        matrix = matrix.iter().map(|row| (0..row.len()).map(|column| entry(row, column)).collect()).collect();
    }
    libm::exp(logarithm)
}
