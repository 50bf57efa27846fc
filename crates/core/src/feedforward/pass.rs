//! A few examples going through the net together, forward and then back.

use super::products::{self, Lanes};
use super::{Activation, Batch, Head, Net};
use std::ops::Range;
use wide::f32x4;

#[derive(Clone, Debug)]
pub struct Pass {
    /// `[units][vectors]`, with only as many vectors as the examples need.
    activities: Vec<f32x4>,
    errors: Vec<f32x4>,
}

/// Calls a method that is compiled for the number of vectors that these rows fill.
macro_rules! sized_for {
    ($rows:expr, $pass:ident.$method:ident($($argument:expr),*)) => {
        match $rows.len() {
            ..=4 => $pass.$method::<1>($($argument),*),
            5..=8 => $pass.$method::<2>($($argument),*),
            9..=12 => $pass.$method::<3>($($argument),*),
            _ => $pass.$method::<4>($($argument),*),
        }
    };
}

impl Pass {
    pub const MAX_ROWS: usize = 16;

    pub fn new(net: &Net) -> Self {
        let zeros = vec![f32x4::ZERO; net.outputs().end * Self::MAX_ROWS / 4];
        Self { activities: zeros.clone(), errors: zeros }
    }

    /// How many units there is room for.
    pub fn units(&self) -> usize {
        self.activities.len() * 4 / Self::MAX_ROWS
    }

    /// Returns a look-up by unit and place among the rows. Without `head`, output units give their bare sums.
    pub fn forward(&mut self, net: &Net, inputs: &[f32], rows: &[u32], head: bool) -> impl Fn(usize, usize) -> f32 {
        sized_for!(rows, self.propagate(net, inputs, rows, head));
        let (values, lanes): (&[f32], _) = (bytemuck::cast_slice(&self.activities), rows.len().next_multiple_of(4));
        move |unit, place| values[unit * lanes + place]
    }

    /// Adds what the examples at these places give to the derivative of the mean loss over all of them.
    pub(super) fn add_gradient(&mut self, net: &Net, examples: Batch, places: Range<usize>, gradient: &mut [f32]) {
        let share = 1.0 / examples.rows.len() as f32;
        for rows in examples.rows[places].chunks(Self::MAX_ROWS) {
            sized_for!(rows, self.propagate(net, examples.inputs, rows, true));
            sized_for!(rows, self.backpropagate(net, Batch { rows, ..examples }, share, gradient));
        }
    }

    #[inline(never)]
    fn propagate<const V: usize>(&mut self, net: &Net, inputs: &[f32], rows: &[u32], head: bool) {
        let activities = self.activities.as_chunks_mut::<V>().0;
        let count = net.inputs();
        for (column, unit) in activities[..count].iter_mut().enumerate() {
            *unit = gather(inputs, count, column, rows);
        }
        for (depth, layer) in net.layers.iter().enumerate() {
            let (from, to) = activities[layer.from.start..layer.to.end].split_at_mut(layer.from.len());
            products::forward(&net.weights[layer.matrix.clone()], &net.weights[layer.biases.clone()], from, to);
            if depth + 1 < net.layers.len() {
                net.activation.apply(to.as_flattened_mut());
            } else if head {
                net.head.apply(to.as_flattened_mut(), V);
            }
        }
    }

    #[inline(never)]
    fn backpropagate<const V: usize>(&mut self, net: &Net, examples: Batch, share: f32, gradient: &mut [f32]) {
        let (activities, errors) = (self.activities.as_chunks::<V>().0, self.errors.as_chunks_mut::<V>().0);
        // Lanes beyond the last example get no share, so they teach nothing.
        let places = |vector: usize| f32x4::from_array([0.0, 1.0, 2.0, 3.0]) + (4 * vector) as f32;
        let used = f32x4::splat(examples.rows.len() as f32);
        let shares: Lanes<V> = std::array::from_fn(|vector| places(vector).simd_lt(used) & f32x4::splat(share));
        let outputs = net.outputs();
        for (column, unit) in outputs.clone().enumerate() {
            let targets: Lanes<V> = gather(examples.targets, outputs.len(), column, examples.rows);
            errors[unit] = std::array::from_fn(|vector| (activities[unit][vector] - targets[vector]) * shares[vector]);
        }
        if net.head == Head::Bounded {
            let errors = errors[outputs.clone()].as_flattened_mut();
            Activation::Logistic.apply_slope(activities[outputs].as_flattened(), errors);
        }
        for layer in net.layers.iter().rev() {
            let (earlier, later) = errors[layer.from.start..layer.to.end].split_at_mut(layer.from.len());
            let inputs = &activities[layer.from.clone()];
            let (matrix, biases) = gradient[layer.matrix.start..layer.biases.end].split_at_mut(layer.matrix.len());
            products::accumulate(later, inputs, matrix, biases);
            if layer.from.start > 0 {
                products::backward(&net.weights[layer.matrix.clone()], later, earlier);
                net.activation.apply_slope(inputs.as_flattened(), earlier.as_flattened_mut());
            }
        }
    }
}

/// One column of a table for these rows. Spare lanes repeat the last row.
#[inline(always)]
fn gather<const V: usize>(table: &[f32], columns: usize, column: usize, rows: &[u32]) -> Lanes<V> {
    let cell = |place: usize| table[rows[place.min(rows.len() - 1)] as usize * columns + column];
    std::array::from_fn(|vector| {
        f32x4::from_array([cell(4 * vector), cell(4 * vector + 1), cell(4 * vector + 2), cell(4 * vector + 3)])
    })
}
