//! A net in motion, with enough of its past to tell whether it repeats.

use super::{Hold, Network, distance};
use crate::error::Result;
use crate::hopfield::Order;
use crate::vector::magnitude;
use std::{collections::VecDeque, sync::Arc};

/// States closer than this count as the same.
const SAME_DISTANCE: f64 = 1e-9;
/// States closer than this are on their way to being the same.
const NEAR_DISTANCE: f64 = 1e-5;
/// How many numbers of the past are kept, within the two limits on states below.
const MAX_REMEMBERED_NUMBERS: usize = 1 << 16;
const MIN_REMEMBERED_STATES: usize = 130;
const MAX_REMEMBERED_STATES: usize = 520;
/// How far from the state its twin starts, relative to values above 1.
const PERTURBATION: f64 = 1e-8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Motion {
    Moving,
    Settled,
    Period(u32),
    /// The next step would overflow.
    Diverged,
}

#[derive(Clone, Debug)]
pub struct Simulation {
    network: Arc<Network>,
    /// The present state first.
    past: VecDeque<Vec<f64>>,
    spare: Vec<f64>,
    time: u32,
    /// When the state or the net was last changed from outside.
    disturbed_at: u32,
}

impl Simulation {
    /// `start` has one value per unit.
    pub fn new(network: Network, start: Vec<f64>) -> Result<Self> {
        network.check_state(&start)?;
        let network = Arc::new(network);
        let spare = start.clone();
        let mut simulation = Self { network, past: VecDeque::from([start]), spare, time: 0, disturbed_at: 0 };
        simulation.silence();
        Ok(simulation)
    }

    pub fn network(&self) -> &Network {
        &self.network
    }

    pub fn time(&self) -> u32 {
        self.time
    }

    pub fn state(&self) -> &[f64] {
        &self.past[0]
    }

    /// The remembered states with their times, the present first.
    pub fn past(&self) -> impl DoubleEndedIterator<Item = (u32, &[f64])> + ExactSizeIterator {
        self.past.iter().enumerate().map(|(age, state)| (self.time - age as u32, state.as_slice()))
    }

    /// The state as a unit saw it in its last update, unless something was changed from outside since.
    pub fn seen_by(&self, unit: usize) -> Option<Vec<f64>> {
        let mut seen = self.past.get(1).filter(|_| self.disturbed_at < self.time)?.clone();
        if self.network.order != Order::Synchronous {
            let earlier = self.network.turns(self.time - 1).into_iter().map(|other| other as usize);
            for other in earlier.take_while(|&other| other != unit) {
                seen[other] = self.state()[other];
            }
        }
        Some(seen)
    }

    pub fn set(&mut self, unit: usize, value: f64) {
        if self.past[0][unit] != value {
            self.disturbed_at = self.time;
        }
        self.past[0][unit] = value;
    }

    /// Goes on with another net of as many units.
    pub fn rewire(&mut self, network: Network) -> Result<()> {
        network.check_state(self.state())?;
        self.network = Arc::new(network);
        self.disturbed_at = self.time;
        self.silence();
        Ok(())
    }

    fn silence(&mut self) {
        let silenced = self.past[0].iter_mut().zip(&self.network.units).filter(|(_, unit)| unit.hold == Hold::Silenced);
        for (value, _) in silenced {
            *value = 0.0;
        }
    }

    /// Returns false, and stays where it is, if the net would blow up.
    pub fn step(&mut self) -> bool {
        if !self.network.advance(&self.past[0], &mut self.spare, self.time) {
            return false;
        }
        let kept =
            (MAX_REMEMBERED_NUMBERS / self.spare.len().max(1)).clamp(MIN_REMEMBERED_STATES, MAX_REMEMBERED_STATES);
        let oldest = if self.past.len() >= kept { self.past.pop_back() } else { None };
        let spare = oldest.unwrap_or_else(|| self.spare.clone());
        self.past.push_front(std::mem::replace(&mut self.spare, spare));
        self.time += 1;
        true
    }

    /// Steps until the net settles, repeats or blows up, and says which. [`Motion::Moving`] if `max_steps` were too few.
    pub fn relax(&mut self, max_steps: usize) -> Motion {
        crate::relax(self, max_steps, |run| run.motion() != Motion::Moving, |run| _ = run.step());
        self.motion()
    }

    /// The state after one more step, unless that would blow up.
    pub fn next(&self) -> Option<Vec<f64>> {
        let mut next = self.state().to_vec();
        self.network.advance(self.state(), &mut next, self.time).then_some(next)
    }

    pub fn motion(&self) -> Motion {
        let Some(next) = self.next() else { return Motion::Diverged };
        let Some((steady_from, beat)) = self.network.input_rhythm() else { return Motion::Moving };
        let state = self.state();
        if beat == 1 && self.time >= steady_from && distance(state, &next) < SAME_DISTANCE {
            return Motion::Settled;
        }
        // In random order, a return to an old state is chance.
        let undisturbed = if self.network.order == Order::Random {
            0
        } else {
            self.time.saturating_sub(steady_from.max(self.disturbed_at))
        };
        let mut swing: f64 = 0.0;
        for (period, old) in (0..=undisturbed).zip(&self.past).skip(1) {
            let apart = distance(state, old);
            swing = swing.max(apart);
            // The first near return decides. A later, closer one may only be the swing of a slow approach.
            if apart < NEAR_DISTANCE && period % beat == 0 {
                let motion = if swing < SAME_DISTANCE { Motion::Settled } else { Motion::Period(period) };
                return if apart < SAME_DISTANCE && period > 1 { motion } else { Motion::Moving };
            }
        }
        Motion::Moving
    }

    /// Runs on for some steps beside a twin that starts very close by, and returns the mean logarithm of the factor by
    /// which their gap grows in a step: the largest Lyapunov exponent. The first fifth of the steps is left out, as
    /// a transient, and `visit` sees the rest. `None` if the net blows up.
    pub fn lyapunov(&mut self, steps: u32, visit: &mut dyn FnMut(&[f64])) -> Option<f64> {
        let is_free = |unit: usize| f64::from(self.network.units[unit].hold == Hold::Free);
        let first = Vec::from_iter((0..self.state().len()).map(|unit| is_free(unit) / (unit + 1) as f64));
        let mut direction = first.clone();
        let mut twin = first.clone();
        let mut next = first;
        let mut total = 0.0;
        let mut product = 1.0;
        for step in 0..steps {
            let gap = PERTURBATION * magnitude(self.state()).max(1.0);
            for ((twin, value), way) in twin.iter_mut().zip(self.state()).zip(&direction) {
                *twin = value + gap * way;
            }
            if !self.network.advance(&twin, &mut next, self.time) || !self.step() {
                return None;
            }
            let growth = next.iter().zip(self.state()).fold(0.0, |most: f64, (a, b)| most.max((a - b).abs())) / gap;
            if growth > 0.0 {
                for ((way, a), b) in direction.iter_mut().zip(&next).zip(self.state()) {
                    *way = (a - b) / (gap * growth);
                }
            }
            if step >= steps / 5 {
                visit(self.state());
                // A logarithm costs more than a small net's step, so factors are gathered first.
                product *= growth;
                if !(1e-100..1e100).contains(&product) {
                    total += libm::log(std::mem::replace(&mut product, 1.0));
                }
            }
        }
        Some((total + libm::log(product)) / f64::from(steps - steps / 5))
    }

    /// Roughly the heap memory held, the shared weights included.
    pub fn bytes(&self) -> usize {
        self.network.weights.bytes() + self.past.len() * (32 + 8 * self.spare.len())
    }
}
