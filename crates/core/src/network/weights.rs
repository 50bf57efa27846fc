//! A weight matrix that costs in proportion to its links while they are few, and uses SIMD once they are many.
//! Both forms add a unit's terms in the same order, so the choice never changes a result.

use crate::arrays::to_array;
use crate::error::{Result, check_equal, check_index};
use ndarray::{Array2, ArrayView2};
use std::sync::Arc;
use wide::f64x2;

/// To, from, and the weight.
pub type Link = (usize, usize, f64);

/// Rows whose sums are kept in registers together.
const BLOCK: usize = 16;

/// Clones share their memory.
#[derive(Clone, Debug)]
pub struct Weights {
    units: usize,
    form: Arc<Form>,
}

#[derive(Debug)]
enum Form {
    /// For each unit, its sources in order, with their weights.
    Sparse(Vec<Vec<(usize, f64)>>),
    /// `[units / BLOCK][from]`, each the weights to a block of units.
    Dense(Vec<[f64x2; BLOCK / 2]>),
}

impl Weights {
    /// Of several links between the same two units, the last counts. A weight of zero is no link.
    pub fn new(units: usize, links: impl IntoIterator<Item = Link>) -> Result<Self> {
        let mut weights = Self { units, form: Arc::new(Form::Sparse(vec![vec![]; units])) };
        let mut count = 0;
        for (to, from, weight) in links {
            check_index("the number of units that a link is among", units, to.max(from))?;
            count += usize::from(weight != 0.0);
            if units >= BLOCK && count == units * units / 6 && matches!(*weights.form, Form::Sparse(_)) {
                let zeros = vec![[f64x2::ZERO; BLOCK / 2]; units.div_ceil(BLOCK) * units];
                let sparse = std::mem::replace(&mut weights, Self { units, form: Arc::new(Form::Dense(zeros)) });
                for (to, from, weight) in sparse.links() {
                    weights.put(to, from, weight);
                }
            }
            weights.put(to, from, weight);
        }
        Ok(weights)
    }

    /// From a square matrix `(to, from)`.
    pub fn from_matrix(matrix: ArrayView2<f64>) -> Result<Self> {
        check_equal("the number of columns of weights", matrix.ncols(), matrix.nrows())?;
        Self::new(matrix.nrows(), matrix.indexed_iter().map(|((to, from), &weight)| (to, from, weight)))
    }

    /// The whole matrix `(to, from)`.
    pub fn to_array(&self) -> Array2<f64> {
        let mut values = vec![0.0; self.units * self.units];
        for (to, from, weight) in self.links() {
            values[to * self.units + from] = weight;
        }
        to_array((self.units, self.units), values)
    }

    pub fn units(&self) -> usize {
        self.units
    }

    fn put(&mut self, to: usize, from: usize, weight: f64) {
        match Arc::get_mut(&mut self.form).expect("not shared while it is built") {
            Form::Dense(blocks) => {
                blocks[to / BLOCK * self.units + from][to % BLOCK / 2].as_mut_array()[to % 2] = weight
            }
            Form::Sparse(rows) => {
                let place = rows[to].partition_point(|link| link.0 < from);
                let old = place..place + usize::from(rows[to].get(place).is_some_and(|link| link.0 == from));
                rows[to].splice(old, (weight != 0.0).then_some((from, weight)));
            }
        }
    }

    /// A copy with one weight changed.
    pub fn with(&self, link: Link) -> Result<Self> {
        Self::new(self.units, self.links().chain([link]))
    }

    pub fn get(&self, to: usize, from: usize) -> f64 {
        match &*self.form {
            Form::Dense(blocks) => blocks[to / BLOCK * self.units + from][to % BLOCK / 2].as_array()[to % 2],
            Form::Sparse(rows) => rows[to].iter().find(|link| link.0 == from).map_or(0.0, |link| link.1),
        }
    }

    /// The sources of one unit, in order, with their weights.
    pub fn sources(&self, to: usize) -> Vec<(usize, f64)> {
        match &*self.form {
            Form::Dense(_) => {
                (0..self.units).map(|from| (from, self.get(to, from))).filter(|link| link.1 != 0.0).collect()
            }
            Form::Sparse(rows) => rows[to].clone(),
        }
    }

    pub fn links(&self) -> impl Iterator<Item = Link> {
        (0..self.units).flat_map(|to| self.sources(to).into_iter().map(move |(from, weight)| (to, from, weight)))
    }

    #[inline]
    pub(super) fn sum_into(&self, to: usize, state: &[f64]) -> f64 {
        match &*self.form {
            Form::Dense(_) => state.iter().enumerate().fold(0.0, |sum, (from, value)| sum + self.get(to, from) * value),
            Form::Sparse(rows) => rows[to].iter().fold(0.0, |sum, &(from, weight)| sum + weight * state[from]),
        }
    }

    #[inline]
    pub(super) fn multiply(&self, state: &[f64], sums: &mut [f64]) {
        let Form::Dense(blocks) = &*self.form else {
            return sums.iter_mut().enumerate().for_each(|(to, sum)| *sum = self.sum_into(to, state));
        };
        for (sums, columns) in sums.chunks_mut(BLOCK).zip(blocks.chunks_exact(self.units)) {
            let mut block = [f64x2::ZERO; BLOCK / 2];
            for (column, &value) in columns.iter().zip(state) {
                block.iter_mut().zip(column).for_each(|(sum, &weights)| *sum += weights * value);
            }
            sums.copy_from_slice(&bytemuck::cast::<_, [f64; BLOCK]>(block)[..sums.len()]);
        }
    }

    /// Roughly the heap memory held.
    pub fn bytes(&self) -> usize {
        match &*self.form {
            Form::Dense(blocks) => size_of_val(blocks.as_slice()),
            Form::Sparse(rows) => rows.iter().map(|row| 16 * row.len()).sum(),
        }
    }
}
