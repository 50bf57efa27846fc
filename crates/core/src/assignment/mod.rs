//! A net that assigns n people to n tasks, with one unit for each pair. Tables are `(people, tasks)`.
//!
//! ```text
//! v = (1 + tanh(g u)) / 2
//! du/dt = −u − (row + column − 2 v) − F (v − ½) − 0.2 (total − n) + 0.3 + 0.05 Q + noise
//! ```
//!
//! `row`, `column` and `total` are sums of `v`. `Q` is the table, mapped onto a fixed range. The self-inhibition `F` keeps the
//! units undecided; fading it slowly lets the best assignment emerge first.

pub mod reference;

use crate::arrays::{row_major, to_view};
use crate::error::{Result, check_at_least, check_equal};
use crate::random::{Random, Stream};
use ndarray::ArrayView2;

/// The time that one of Euler's steps covers.
const TIME_STEP: f64 = 0.02;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Method {
    /// Self-inhibition that fades.
    Fading,
    /// Tank and Hopfield's net as it is.
    Plain,
    /// The same with noise that fades.
    Noisy,
    /// Units of 0 or 1 that are updated in random order, at a falling temperature. A step is a sweep.
    Boltzmann,
}

impl Method {
    /// The steps of its schedule.
    pub fn steps(self) -> u32 {
        match self {
            Self::Fading => 7000,
            Self::Plain => 1000,
            Self::Noisy => 3000,
            Self::Boltzmann => 2020,
        }
    }

    fn gain(self) -> f64 {
        if self == Self::Fading { 10.0 } else { 5.0 }
    }
}

#[derive(Clone, Debug)]
pub struct Assigner {
    size: usize,
    method: Method,
    qualities: Vec<f64>,
    potentials: Vec<f64>,
    activities: Vec<f64>,
    random: Random,
    time: u32,
}

impl Assigner {
    /// `table` is square and at least 2×2. Its numbers are finite, and larger for better.
    pub fn new(table: ArrayView2<f64>, method: Method, seed: u32) -> Result<Self> {
        let size = size_of_square(table)?;
        check_at_least("the number of people", size, 2)?;
        let table = row_major(table);
        let table = &if method == Method::Fading { centred(size, &table) } else { table.to_vec() };
        // The wider range tells near ties apart. With a higher top, a unit could stay on against a rival.
        let [worst, best] = if method == Method::Fading { [-8.0, 12.0] } else { [1.0, 10.0] };
        let (low, high) =
            table.iter().fold((f64::MAX, f64::MIN), |(low, high), &value| (low.min(value), high.max(value)));
        let mut qualities: Vec<f64> = table
            .iter()
            .map(|value| {
                if high > low { worst + (best - worst) * ((value - low) / (high - low)) } else { (worst + best) / 2.0 }
            })
            .collect();
        let mut random = Random::new(seed, Stream::Weights);
        if method == Method::Fading {
            // While the units are undecided, differences in their starts die out. Ties need a bias that lasts.
            for quality in qualities.iter_mut() {
                *quality += random.uniform(-1e-3, 1e-3);
            }
        }
        let rest = libm::atanh(2.0 / size as f64 - 1.0) / method.gain();
        let potentials = Vec::from_iter(table.iter().map(|_| rest + random.uniform(-0.01, 0.01)));
        let mut net = Self { size, method, qualities, potentials, activities: vec![0.0; table.len()], random, time: 0 };
        if method != Method::Boltzmann {
            net.respond();
        }
        Ok(net)
    }

    pub fn time(&self) -> u32 {
        self.time
    }

    /// `(people, tasks)`
    pub fn activities(&self) -> ArrayView2<'_, f64> {
        to_view((self.size, self.size), &self.activities)
    }

    /// What the method lowers as it goes: the self-inhibition, the noise or the temperature.
    pub fn schedule(&self) -> f64 {
        let time = f64::from(self.time);
        match self.method {
            // The decisions fall between 2 and 1.4. The rest only makes them firm.
            Method::Fading => (2.0 - 0.6 * time / 6000.0).min(1.4 * (6700.0 - time) / 700.0).max(0.0),
            Method::Plain => 0.0,
            Method::Noisy => 0.05 * (1.0 - time / 2400.0).max(0.0),
            Method::Boltzmann => f64::from(time < 2000.0) * 0.2 * libm::pow(0.2, time / 2000.0),
        }
    }

    fn respond(&mut self) {
        let gain = self.method.gain();
        for (v, u) in self.activities.iter_mut().zip(&self.potentials) {
            *v = 1.0 / (1.0 + libm::exp(-2.0 * gain * u));
        }
    }

    /// The sums of each row, then of each column, then of everything.
    fn sums(&self) -> Vec<f64> {
        let mut sums = vec![0.0; 2 * self.size + 1];
        for (unit, &activity) in self.activities.iter().enumerate() {
            self.add(&mut sums, unit, activity);
        }
        sums
    }

    fn add(&self, sums: &mut [f64], unit: usize, amount: f64) {
        for sum in [unit / self.size, self.size + unit % self.size, 2 * self.size] {
            sums[sum] += amount;
        }
    }

    fn inputs(&self, unit: usize, sums: &[f64]) -> [f64; 4] {
        let own = self.activities[unit];
        let excess = sums[2 * self.size] - self.size as f64;
        let rivals = 2.0 * own - sums[unit / self.size] - sums[self.size + unit % self.size];
        match self.method {
            Method::Boltzmann => [0.08 * self.qualities[unit], rivals, -0.2 * (excess - own + 0.5), 0.0],
            method => {
                let inhibition = if method == Method::Fading { self.schedule() } else { 0.0 };
                // At the very end the qualities fade too, so that no good entry can block a poor one that is needed.
                let weight = if method == Method::Fading { (inhibition / 0.7).min(1.0) } else { 1.0 };
                let quality = 5.5 + weight * (self.qualities[unit] - 5.5);
                [0.3 + 0.05 * quality, rivals, -0.2 * excess, inhibition * (0.5 - own)]
            }
        }
    }

    /// What drives a unit now: its quality, its rivals in row and column, the total, and its self-inhibition.
    pub fn terms(&self, unit: usize) -> [f64; 4] {
        self.inputs(unit, &self.sums())
    }

    pub fn step(&mut self) {
        if self.method == Method::Boltzmann {
            self.sample_units();
        } else {
            self.integrate_potentials();
        }
        self.time += 1;
    }

    /// Turns each unit on or off by chance, in random order.
    fn sample_units(&mut self) {
        let mut sums = self.sums();
        let temperature = self.schedule();
        for unit in self.random.permutation(self.activities.len()) {
            let unit = unit as usize;
            let field: f64 = self.inputs(unit, &sums).iter().sum();
            let chance = crate::ising::chance_of_up(field / 2.0, temperature);
            let activity = f64::from(self.random.uniform(0.0, 1.0) < chance);
            self.add(&mut sums, unit, activity - self.activities[unit]);
            self.activities[unit] = activity;
        }
    }

    /// One of Euler's steps, for all units at once.
    fn integrate_potentials(&mut self) {
        let sums = self.sums();
        let noise_level = self.schedule();
        for unit in 0..self.activities.len() {
            let noise =
                if self.method == Method::Noisy { noise_level * TIME_STEP.sqrt() * self.random.normal() } else { 0.0 };
            let input: f64 = self.inputs(unit, &sums).iter().sum();
            self.potentials[unit] += TIME_STEP * (input - self.potentials[unit]) + noise;
        }
        self.respond();
    }

    /// Steps to the end of the method's schedule, and returns the [`Self::choice`].
    pub fn relax(&mut self) -> Option<Vec<usize>> {
        while self.time < self.method.steps() {
            self.step();
        }
        self.choice()
    }

    /// Each person's task, if exactly one unit is on in every row and column.
    pub fn choice(&self) -> Option<Vec<usize>> {
        let on = Vec::from_iter((0..self.activities.len()).filter(|&unit| self.activities[unit] > 0.5));
        let tasks = Vec::from_iter(on.iter().map(|unit| unit % self.size));
        let is_alone =
            |(person, unit): (usize, &usize)| unit / self.size == person && !tasks[..person].contains(&tasks[person]);
        (on.len() == self.size && on.iter().enumerate().all(is_alone)).then_some(tasks)
    }
}

fn size_of_square(table: ArrayView2<f64>) -> Result<usize> {
    check_equal("the number of tasks", table.ncols(), table.nrows())?;
    Ok(table.nrows())
}

/// Takes out each row's and column's mean. That changes all assignments' scores alike, and leaves what tells them apart.
fn centred(size: usize, table: &[f64]) -> Vec<f64> {
    let mean =
        |first: usize, stride: usize| table[first..].iter().step_by(stride).take(size).sum::<f64>() / size as f64;
    (0..table.len()).map(|unit| table[unit] - mean(unit / size * size, 1) - mean(unit % size, size)).collect()
}
