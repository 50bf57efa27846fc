//! Gradient descent on mini-batches.

use super::{Batch, Examples, Net, pass::Pass};
use crate::error::{Result, check_at_least, check_at_most, check_equal};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Optimizer {
    /// `w −= rate · g`
    Sgd,
    /// `v = momentum · v + g`, then `w −= rate · v`
    Momentum,
    /// `w −= rate · m / (√v + ε)`, where `m` and `v` are running means of `g` and `g²` (Kingma and Ba, 2015).
    Adam,
}

impl Optimizer {
    /// The length of [`Trainer::memory`] for a net with this many weights.
    pub fn remembered(self, weights: usize) -> usize {
        match self {
            Self::Sgd => 0,
            Self::Momentum => weights,
            Self::Adam => 2 + 2 * weights,
        }
    }
}

/// A cost for large weights, added to the loss that is descended. Biases are free.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Penalty {
    None,
    /// `strength · Σ |w|`
    L1,
    /// `strength · ½ Σ w²`
    L2,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Training {
    pub optimizer: Optimizer,
    pub rate: f32,
    /// Examples per update, at least 1.
    pub batch: usize,
    pub momentum: f32,
    pub penalty: Penalty,
    pub strength: f32,
}

impl Training {
    /// Without a penalty.
    pub fn new(optimizer: Optimizer, rate: f64, batch: usize) -> Self {
        Self { optimizer, rate: rate as f32, batch, momentum: 0.9, penalty: Penalty::None, strength: 0.0 }
    }
}

const DECAYS: [f32; 2] = [0.9, 0.999];
const EPSILON: f32 = 1e-8;
/// Added to running means that would otherwise decay into the subnormal range, where processors crawl.
const FLOOR: f32 = 1e-30;
/// A weight that a penalty has shrunk this far becomes zero, for the same reason.
const NEGLIGIBLE: f32 = 1e-9;

#[derive(Clone, Debug)]
pub struct Trainer {
    /// All that the optimizer remembers, to be saved with the weights. With momentum: each weight's velocity. For
    /// Adam: the total weight so far of each running mean, then `m` and `v` for every weight.
    pub memory: Vec<f32>,
    pass: Pass,
    gradient: Vec<f32>,
    /// How many examples of the next batch are in `gradient` already.
    begun: usize,
}

impl Trainer {
    /// Examples go through the net this many at a time.
    pub const GROUP: usize = Pass::MAX_ROWS;

    pub fn new(net: &Net) -> Self {
        Self { memory: vec![], pass: Pass::new(net), gradient: vec![0.0; net.weights.len()], begun: 0 }
    }

    pub fn begun(&self) -> usize {
        self.begun
    }

    /// Does more of the work for the batch that [`Self::train`] will get next. A multiple of [`Self::GROUP`] for
    /// `more` leaves every bit of the result as it would have been.
    pub fn begin(&mut self, net: &Net, batch: &Examples, more: usize) -> Result<()> {
        self.check_net(net)?;
        let batch = batch.batch_for(net)?;
        check_at_most("the number of examples begun", self.begun.saturating_add(more), batch.rows.len())?;
        self.pass.add_gradient(net, batch, self.begun..self.begun + more, &mut self.gradient);
        self.begun += more;
        Ok(())
    }

    /// A trainer only has room for nets of the size that it was made for.
    fn check_net(&self, net: &Net) -> Result<()> {
        check_equal("the net's number of weights", net.weights.len(), self.gradient.len())?;
        check_equal("the net's number of units", net.outputs().end, self.pass.units())
    }

    /// For when the net or the batch has changed since [`Self::begin`].
    pub fn drop_begun(&mut self) {
        if std::mem::take(&mut self.begun) > 0 {
            self.gradient.fill(0.0);
        }
    }

    /// The `m / (√v + ε)` that Adam's last update used for one weight.
    pub fn adam_direction(&self, weight: usize) -> Option<f32> {
        let (totals, means) = self.memory.split_at_checked(2)?;
        let mean = means.get(weight)? / totals[0];
        let square = means.get(means.len() / 2 + weight)? / totals[1];
        Some(mean / (square.sqrt() + EPSILON))
    }

    /// False once a gradient has been too large to square.
    pub fn is_finite(&self) -> bool {
        self.memory.iter().fold(true, |all, mean| all & (mean.abs() <= 1e30))
    }

    /// Shows the net the examples in the order of their rows, and updates it after each batch.
    pub fn train(&mut self, net: &mut Net, examples: &Examples, training: Training) -> Result<()> {
        self.check_net(net)?;
        let examples = examples.batch_for(net)?;
        check_at_least("the size of a batch", training.batch, 1)?;
        check_at_least("the size of the batch that was begun", training.batch.min(examples.rows.len()), self.begun)?;
        let Training { optimizer, rate, batch, momentum, penalty, strength } = training;
        let remembered = optimizer.remembered(net.weights.len());
        if self.memory.len() != remembered {
            self.memory = vec![0.0; remembered];
        }
        for rows in examples.rows.chunks(batch) {
            let rest = std::mem::take(&mut self.begun)..rows.len();
            self.pass.add_gradient(net, Batch { rows, ..examples }, rest, &mut self.gradient);
            if penalty != Penalty::None {
                penalise(net, &mut self.gradient, penalty, strength);
            }
            match optimizer {
                Optimizer::Sgd => descend(&mut net.weights, &mut self.gradient, rate),
                Optimizer::Momentum => {
                    descend_with_momentum(&mut net.weights, &mut self.gradient, rate, momentum, &mut self.memory)
                }
                Optimizer::Adam => adam(&mut net.weights, &mut self.gradient, rate, &mut self.memory),
            }
        }
        Ok(())
    }
}

#[inline(never)]
fn penalise(net: &mut Net, gradient: &mut [f32], penalty: Penalty, strength: f32) {
    for layer in &net.layers {
        for (weight, slope) in net.weights[layer.matrix.clone()].iter_mut().zip(&mut gradient[layer.matrix.clone()]) {
            *weight = if weight.abs() < NEGLIGIBLE { 0.0 } else { *weight };
            let sign = f32::from(*weight > 0.0) - f32::from(*weight < 0.0);
            *slope += strength * if penalty == Penalty::L1 { sign } else { *weight };
        }
    }
}

#[inline(never)]
fn descend_with_momentum(weights: &mut [f32], gradient: &mut [f32], rate: f32, momentum: f32, velocities: &mut [f32]) {
    for ((weight, slope), velocity) in weights.iter_mut().zip(gradient).zip(velocities) {
        *velocity = momentum * *velocity + std::mem::take(slope) + FLOOR;
        *weight -= rate * *velocity;
    }
}

/// Like the other updates, this leaves the gradient at zero for the next batch.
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
