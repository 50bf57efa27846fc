//! Gradient descent on shuffled mini-batches.

use super::{Examples, Net, pass::Pass};
use crate::random::Random;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Optimizer {
    /// `w −= rate · g`
    Sgd,
    /// `w −= rate · m / (√v + ε)`, where `m` and `v` are running means of `g` and `g²` (Kingma and Ba, 2015).
    Adam,
}

#[derive(Clone, Copy, Debug)]
pub struct Training {
    pub optimizer: Optimizer,
    pub rate: f32,
    /// Examples per update, at least 1.
    pub batch: usize,
}

const DECAYS: [f32; 2] = [0.9, 0.999];
const EPSILON: f32 = 1e-8;
/// Added to running means that would otherwise decay into the subnormal range, where processors crawl.
const FLOOR: f32 = 1e-30;

#[derive(Clone, Debug)]
pub struct Trainer {
    /// All that the optimizer remembers, to be saved with the weights. Empty for plain descent. For Adam: the total
    /// weight so far of each running mean, then `m` and `v` for every weight.
    pub memory: Vec<f32>,
    pass: Pass,
    gradient: Vec<f32>,
    order: Vec<u32>,
}

impl Trainer {
    pub fn new(net: &Net) -> Self {
        Self { memory: vec![], pass: Pass::new(net), gradient: vec![0.0; net.weights.len()], order: vec![] }
    }

    /// False once a gradient has been too large to square.
    pub fn is_finite(&self) -> bool {
        self.memory.iter().fold(true, |all, mean| all & (mean.abs() <= 1e30))
    }

    /// Shows the net every example once, in an order drawn from `random`.
    pub fn epoch(&mut self, net: &mut Net, examples: Examples, training: Training, mut random: Random) {
        examples.rows.clone_into(&mut self.order);
        random.shuffle(&mut self.order);
        let remembered = if training.optimizer == Optimizer::Adam { 2 + 2 * net.weights.len() } else { 0 };
        self.memory.resize(remembered, 0.0);
        for rows in self.order.chunks(training.batch) {
            self.pass.add_gradient(net, Examples { rows, ..examples }, &mut self.gradient);
            match training.optimizer {
                Optimizer::Sgd => descend(&mut net.weights, &mut self.gradient, training.rate),
                Optimizer::Adam => adam(&mut net.weights, &mut self.gradient, training.rate, &mut self.memory),
            }
        }
    }
}

/// Like [`adam`], this leaves the gradient at zero for the next batch.
#[inline(never)]
fn descend(weights: &mut [f32], gradient: &mut [f32], rate: f32) {
    weights.iter_mut().zip(gradient).for_each(|(weight, slope)| *weight -= rate * std::mem::take(slope));
}

#[inline(never)]
fn adam(weights: &mut [f32], gradient: &mut [f32], rate: f32, memory: &mut [f32]) {
    let blend = |mean: f32, value: f32, decay: f32| decay * mean + (1.0 - decay) * value + FLOOR;
    let (totals, means) = memory.split_at_mut(2);
    totals.iter_mut().zip(DECAYS).for_each(|(total, decay)| *total = blend(*total, 1.0, decay));
    let (rate, correction) = (rate / totals[0], 1.0 / totals[1]);
    let (means, squares) = means.split_at_mut(weights.len());
    for (((weight, slope), mean), square) in weights.iter_mut().zip(gradient).zip(means).zip(squares) {
        let slope = std::mem::take(slope);
        *mean = blend(*mean, slope, DECAYS[0]);
        *square = blend(*square, slope * slope, DECAYS[1]);
        *weight -= rate * *mean / ((*square * correction).sqrt() + EPSILON);
    }
}
