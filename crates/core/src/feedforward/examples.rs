//! What a net is trained and tested on.

use super::Net;
use crate::arrays::row_major;
use crate::error::{Result, check_equal, check_index};
use ndarray::ArrayView2;
use std::borrow::Cow;

/// Rows of inputs with their targets. A class is a target of 0 or 1, or a one-hot row when there are more than two.
#[derive(Clone, Debug)]
pub struct Examples<'a> {
    inputs: Cow<'a, [f32]>,
    input_columns: usize,
    targets: Cow<'a, [f32]>,
    target_columns: usize,
    rows: Cow<'a, [u32]>,
}

/// Examples that are known to fit a net, as the kernels read them.
#[derive(Clone, Copy)]
pub(super) struct Batch<'a> {
    /// `[rows][inputs]`
    pub inputs: &'a [f32],
    /// `[rows][outputs]`
    pub targets: &'a [f32],
    /// The rows to use.
    pub rows: &'a [u32],
}

impl<'a> Examples<'a> {
    /// Every row of `inputs`, which is `(rows, inputs)`, and of `targets`, which is `(rows, outputs)`.
    pub fn new(inputs: ArrayView2<'a, f32>, targets: ArrayView2<'a, f32>) -> Result<Self> {
        let rows = (0..inputs.nrows() as u32).collect();
        Ok(Self { rows, ..Self::with_rows(inputs, targets, &[])? })
    }

    /// Only these rows, in this order. A split or a shuffle thus copies no example.
    pub fn with_rows(inputs: ArrayView2<'a, f32>, targets: ArrayView2<'a, f32>, rows: &'a [u32]) -> Result<Self> {
        check_equal("the number of target rows", targets.nrows(), inputs.nrows())?;
        check_rows(rows, inputs.nrows())?;
        Ok(Self {
            inputs: row_major(inputs),
            input_columns: inputs.ncols(),
            targets: row_major(targets),
            target_columns: targets.ncols(),
            rows: Cow::Borrowed(rows),
        })
    }

    pub(super) fn batch_for(&self, net: &Net) -> Result<Batch<'_>> {
        check_equal("the number of input columns", self.input_columns, net.inputs())?;
        check_equal("the number of target columns", self.target_columns, net.outputs().len())?;
        Ok(Batch { inputs: &self.inputs, targets: &self.targets, rows: &self.rows })
    }
}

pub(super) fn check_rows(rows: &[u32], count: usize) -> Result<()> {
    match rows.iter().copied().max() {
        Some(last) => check_index("the number of rows that the chosen ones are among", count, last as usize),
        None => Ok(()),
    }
}
