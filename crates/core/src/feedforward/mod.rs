//! A layered net that learns by backpropagation.
//!
//! ```text
//! u_j = Σ_i w_ji a_i + b_j        a_j = f(u_j)                      forward, layer by layer
//! δ_i = f'(u_i) Σ_j w_ji δ_j      ∂loss/∂w_ji = mean of δ_j a_i     backward, from δ = output − target
//! ```
//!
//! All weights lie in one flat array. Each layer has its matrix `[units][inputs]`, then its biases `[units]`.

mod activation;
mod examples;
mod pass;
mod products;
mod trainer;

pub use activation::{Activation, Head};
pub use examples::Examples;
pub use trainer::{Optimizer, Penalty, Trainer, Training};

use crate::arrays::{row_major, to_array, to_view};
use crate::error::{Result, check_at_least, check_at_most, check_equal};
use crate::random::{Random, Stream};
use examples::{Batch, check_rows};
use ndarray::{Array2, ArrayView2};
use pass::Pass;
use std::ops::Range;

/// Where one layer's numbers are.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Layer {
    /// Units are numbered through the whole net, inputs first.
    pub from: Range<usize>,
    pub to: Range<usize>,
    /// Positions in [`Net::weights`].
    pub matrix: Range<usize>,
    pub biases: Range<usize>,
}

impl Layer {
    /// The position of the weight between two units.
    pub fn link(&self, from: usize, to: usize) -> usize {
        self.matrix.start + (to - self.to.start) * self.from.len() + from - self.from.start
    }

    /// The position of a unit's bias.
    pub fn bias(&self, to: usize) -> usize {
        self.biases.start + to - self.to.start
    }
}

#[derive(Clone, Debug)]
pub struct Net {
    layers: Vec<Layer>,
    activation: Activation,
    head: Head,
    weights: Vec<f32>,
}

impl Net {
    /// `sizes` counts the units of each layer, from inputs to outputs. Weights start uniform, scaled to keep the
    /// variance of the signal from layer to layer.
    pub fn new(sizes: &[usize], activation: Activation, head: Head, seed: u32) -> Result<Self> {
        check_at_least("the number of layers, with the inputs,", sizes.len(), 2)?;
        for &size in sizes {
            check_at_least("the size of a layer", size, 1)?;
        }
        let mut random = Random::new(seed, Stream::Weights);
        let mut layers = vec![];
        let mut weights = vec![];
        let mut unit = 0;
        for pair in sizes.windows(2) {
            let inputs = pair[0];
            let units = pair[1];
            let first = weights.len();
            let reach = activation.gain() * (3.0 / inputs as f64).sqrt();
            weights.extend((0..units * inputs).map(|_| random.uniform(-reach, reach) as f32));
            let matrix = first..weights.len();
            weights.extend((0..units).map(|_| random.uniform(-0.5, 0.5) as f32));
            let from = unit..unit + inputs;
            let to = unit + inputs..unit + inputs + units;
            layers.push(Layer { from, to, biases: matrix.end..weights.len(), matrix });
            unit += inputs;
        }
        Ok(Self { layers, activation, head, weights })
    }

    /// A net with these weights, which must be as many as the sizes call for.
    pub fn wired(sizes: &[usize], activation: Activation, head: Head, weights: &[f32]) -> Result<Self> {
        let mut net = Self::new(sizes, activation, head, 0)?;
        check_equal("the number of weights and biases", weights.len(), net.weights.len())?;
        net.weights.copy_from_slice(weights);
        Ok(net)
    }

    pub fn activation(&self) -> Activation {
        self.activation
    }

    pub fn head(&self) -> Head {
        self.head
    }

    pub fn layers(&self) -> &[Layer] {
        &self.layers
    }

    /// The weights `(units, inputs)` of one of [`Self::layers`].
    pub fn matrix(&self, layer: usize) -> ArrayView2<'_, f32> {
        let layer = &self.layers[layer];
        to_view((layer.to.len(), layer.from.len()), &self.weights[layer.matrix.clone()])
    }

    /// Every weight and bias as one vector, which is what the optimizers work on.
    pub fn weights(&self) -> &[f32] {
        &self.weights
    }

    pub fn weights_mut(&mut self) -> &mut [f32] {
        &mut self.weights
    }

    pub fn inputs(&self) -> usize {
        self.layers[0].from.len()
    }

    /// The numbers of the output units, which are the last.
    pub fn outputs(&self) -> Range<usize> {
        self.layers[self.layers.len() - 1].to.clone()
    }

    /// The values `(rows, units)` that these units take for `inputs` of shape `(rows, inputs)`.
    pub fn activities(&self, inputs: ArrayView2<f32>, units: Range<usize>) -> Result<Array2<f32>> {
        self.activities_in(inputs, &Vec::from_iter(0..inputs.nrows() as u32), units)
    }

    /// The same for some of the rows.
    pub fn activities_in(&self, inputs: ArrayView2<f32>, rows: &[u32], units: Range<usize>) -> Result<Array2<f32>> {
        check_equal("the number of input columns", inputs.ncols(), self.inputs())?;
        check_rows(rows, inputs.nrows())?;
        check_at_most("the end of the range of units", units.end, self.outputs().end)?;
        let inputs = row_major(inputs);
        let mut values = Vec::with_capacity(rows.len() * units.len());
        let mut pass = Pass::new(self);
        for rows in rows.chunks(Pass::MAX_ROWS) {
            let found = pass.forward(self, &inputs, rows, true);
            for place in 0..rows.len() {
                values.extend(units.clone().map(|unit| found(unit, place)));
            }
        }
        Ok(to_array((rows.len(), units.len()), values))
    }

    /// The outputs `(rows, outputs)` for `inputs` of shape `(rows, inputs)`.
    pub fn predict(&self, inputs: ArrayView2<f32>) -> Result<Array2<f32>> {
        self.activities(inputs, self.outputs())
    }

    /// The mean of the head's loss over the examples.
    pub fn loss(&self, examples: &Examples) -> Result<f64> {
        let examples = examples.batch_for(self)?;
        let outputs = self.outputs();
        let mut pass = Pass::new(self);
        let mut total = 0.0;
        let mut sums = vec![0.0; outputs.len()];
        for rows in examples.rows.chunks(Pass::MAX_ROWS) {
            let found = pass.forward(self, examples.inputs, rows, false);
            for (place, &row) in rows.iter().enumerate() {
                for (sum, unit) in sums.iter_mut().zip(outputs.clone()) {
                    *sum = found(unit, place).into();
                }
                total += self.head.loss(&sums, &examples.targets[row as usize * sums.len()..][..sums.len()]);
            }
        }
        Ok(total / examples.rows.len() as f64)
    }

    /// The derivative of [`Self::loss`] by each weight.
    pub fn gradient(&self, examples: &Examples) -> Result<Vec<f32>> {
        let examples = examples.batch_for(self)?;
        let mut gradient = vec![0.0; self.weights.len()];
        Pass::new(self).add_gradient(self, examples, 0..examples.rows.len(), &mut gradient);
        Ok(gradient)
    }
}
