//! A layer in which every unit has the same weights: y(x, y) = Σ k(dx, dy) · input(x + dx, y + dy).
//!
//! The kernel k is centred on the unit and is not flipped. Rows are computed in `f64` and pictures in `f32`.

mod bank;
mod fields;
mod recurrent;
mod separable;
pub(crate) mod sums;

pub use bank::strongest_orientations;
pub use fields::{Gabor, blur, mexican_hat};
pub use recurrent::{Feedback, Unstable};

use crate::arrays::{row_major, to_array, to_view};
use crate::error::{Error, Result, check_equal, check_sides};
use ndarray::{Array2, ArrayView2};
use separable::Product;
use std::f64::consts::TAU;
use sums::{Sample, Tap, TwinTap, staggered_sums, weighted_sums};
use wide::f32x4;

/// What lies beyond the border.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Edge {
    Zero,
    Wrap,
    Repeat,
}

impl Edge {
    /// Which of `count` places is seen at `place`, if any.
    pub fn source(self, place: isize, count: usize) -> Option<usize> {
        match self {
            _ if (0..count as isize).contains(&place) => Some(place as usize),
            Self::Zero => None,
            Self::Wrap => Some(place.rem_euclid(count as isize) as usize),
            Self::Repeat => Some(if place < 0 { 0 } else { count - 1 }),
        }
    }

    /// Copies `row` into `padded`, with `reach` more places on either side.
    pub(crate) fn pad<Number: Copy + Default>(self, row: &[Number], reach: usize, padded: &mut [Number]) {
        padded[reach..][..row.len()].copy_from_slice(row);
        self.fill_margins(row.len(), reach, padded);
    }

    /// The same for `count` values that are in their place already.
    fn fill_margins<Number: Copy + Default>(self, count: usize, reach: usize, padded: &mut [Number]) {
        for place in (0..reach).chain(reach + count..2 * reach + count) {
            let source = self.source(place as isize - reach as isize, count);
            padded[place] = source.map_or(Number::default(), |at| padded[reach + at]);
        }
    }
}

/// Weights in rows. Both sides are odd.
#[derive(Clone, Debug, PartialEq)]
pub struct Kernel {
    pub(crate) width: usize,
    pub(crate) weights: Vec<f64>,
}

impl Kernel {
    /// `weights` is `(rows, columns)`, both odd.
    pub fn new(weights: ArrayView2<f64>) -> Result<Self> {
        check_odd("the kernel's height", weights.nrows())?;
        check_odd("the kernel's width", weights.ncols())?;
        Ok(Self { width: weights.ncols(), weights: row_major(weights).into_owned() })
    }

    /// One row of an odd number of weights.
    pub fn row(weights: Vec<f64>) -> Result<Self> {
        check_odd("the kernel's width", weights.len())?;
        Ok(Self { width: weights.len(), weights })
    }

    /// From the weight at each offset, up to `reach` either way.
    pub fn square(reach: usize, weight: &dyn Fn(f64, f64) -> f64) -> Self {
        let width = 2 * reach + 1;
        let offset = |place: usize| place as f64 - reach as f64;
        Self { width, weights: (0..width * width).map(|at| weight(offset(at % width), offset(at / width))).collect() }
    }

    /// With every weight multiplied by `factor`.
    pub fn scaled(mut self, factor: f64) -> Self {
        for weight in &mut self.weights {
            *weight *= factor;
        }
        self
    }

    /// `(rows, columns)`
    pub fn weights(&self) -> ArrayView2<'_, f64> {
        to_view((self.height(), self.width), &self.weights)
    }

    pub fn width(&self) -> usize {
        self.width
    }

    pub fn height(&self) -> usize {
        self.weights.len() / self.width
    }

    pub fn sum(&self) -> f64 {
        self.weights.iter().sum()
    }

    /// The complex factor by which a wave is multiplied. Its frequency is in cycles per cell, across and down.
    pub fn response(&self, [across, down]: [f64; 2]) -> [f64; 2] {
        let columns = wave(across, self.width);
        let rows = wave(down, self.height());
        self.weights.chunks(self.width).zip(rows).fold([0.0; 2], |total, (weights, turn)| {
            let terms = weights.iter().zip(&columns);
            let row = times(terms.fold([0.0; 2], |sum, (k, at)| [sum[0] + k * at[0], sum[1] + k * at[1]]), turn);
            [total[0] + row[0], total[1] + row[1]]
        })
    }

    /// The factor by which a wave's amplitude is multiplied.
    pub fn gain(&self, frequency: [f64; 2]) -> f64 {
        let [real, imaginary] = self.response(frequency);
        libm::hypot(real, imaginary)
    }

    /// The input that each weight of one unit meets.
    pub fn sources(&self, unit: usize, [width, height]: [usize; 2], edge: Edge) -> Vec<Option<usize>> {
        let along = |place: usize, side: usize, count| edge.source(place as isize - (side / 2) as isize, count);
        let source = |at: usize| {
            let row = along(unit / width + at / self.width, self.height(), height)?;
            Some(row * width + along(unit % width + at % self.width, self.width, width)?)
        };
        (0..self.weights.len()).map(source).collect()
    }

    /// For a kernel of one row.
    pub fn filter_row(&self, signal: &[f64], edge: Edge) -> Result<Vec<f64>> {
        self.check_one_row()?;
        Ok(if signal.is_empty() { vec![] } else { self.row_sums(signal, edge) })
    }

    /// `picture` and the result are `(rows, columns)`.
    pub fn filter_picture(&self, picture: ArrayView2<f32>, edge: Edge) -> Result<Array2<f32>> {
        check_sides(picture.dim(), 1)?;
        Ok(to_array(picture.dim(), self.picture_sums(&row_major(picture), picture.ncols(), edge)))
    }

    fn check_one_row(&self) -> Result<()> {
        check_equal("the kernel's height", self.height(), 1)
    }

    fn row_sums(&self, signal: &[f64], edge: Edge) -> Vec<f64> {
        let used = self.weights.iter().enumerate().filter(|(_, weight)| **weight != 0.0);
        let taps = Vec::from_iter(used.map(|(at, &weight)| Tap::new(at, weight)));
        let mut sums = vec![0.0; signal.len().next_multiple_of(f64::BLOCK)];
        let mut padded = vec![0.0; sums.len() + self.width];
        edge.pad(signal, self.width / 2, &mut padded);
        weighted_sums(&padded, &taps, &mut sums);
        sums.truncate(signal.len());
        sums
    }

    /// In the cheaper of two ways: weight by weight, or as a sum of products of a row and a column.
    fn picture_sums(&self, picture: &[f32], width: usize, edge: Edge) -> Vec<f32> {
        let size = [self.width, self.height()];
        let direct = self.weights.iter().filter(|&&weight| weight != 0.0).count();
        match self.products(direct.saturating_sub(1) / (size[0] + size[1])) {
            Some(products) => separable::filter(&products, size, picture, width, edge),
            None => convolve(self, picture, width, edge),
        }
    }

    /// Gaussian elimination with full pivoting, until what is left is as small as the rounding of an `f32`.
    fn products(&self, max_products: usize) -> Option<Vec<Product>> {
        let size = |weights: &[f64]| weights.iter().map(|weight| weight.abs()).sum::<f64>();
        let mut rest = self.weights.clone();
        let mut products = vec![];
        while size(&rest) > f64::from(f32::EPSILON) * size(&self.weights) {
            if products.len() == max_products {
                return None;
            }
            let pivot = (0..rest.len()).fold(0, |best, at| if rest[at].abs() > rest[best].abs() { at } else { best });
            let row = rest[pivot - pivot % self.width..][..self.width].to_vec();
            let column = Vec::from_iter(rest.chunks(self.width).map(|row| row[pivot % self.width] / rest[pivot]));
            for (rest, factor) in rest.chunks_mut(self.width).zip(&column) {
                for (rest, weight) in rest.iter_mut().zip(&row) {
                    *rest -= factor * weight;
                }
            }
            products.push([row, column]);
        }
        Some(products)
    }
}

fn check_odd(what: &'static str, found: usize) -> Result<()> {
    if found % 2 == 1 { Ok(()) } else { Err(Error::Parity { what, found }) }
}

fn times([a, b]: [f64; 2], [c, d]: [f64; 2]) -> [f64; 2] {
    [a * c - b * d, a * d + b * c]
}

/// The complex values of a wave at `count` places round its origin.
fn wave(frequency: f64, count: usize) -> Vec<[f64; 2]> {
    let middle = count / 2;
    let (sine, cosine) = libm::sincos(TAU * frequency);
    let mut values = vec![[1.0, 0.0]; count];
    for offset in 1..=middle {
        let [real, imaginary] = times(values[middle + offset - 1], [cosine, sine]);
        values[middle + offset] = [real, imaginary];
        values[middle - offset] = [real, -imaginary];
    }
    values
}

/// Padded input rows pass through a ring that is as high as the kernel, and so stays in the cache.
fn convolve(kernel: &Kernel, input: &[f32], width: usize, edge: Edge) -> Vec<f32> {
    let (across, down) = (kernel.width, kernel.height());
    let (height, blocks) = (input.len() / width, width.next_multiple_of(f32::BLOCK));
    // The odd multiple of 16 keeps the rows from competing for the same cache lines.
    let stride = (blocks + across).next_multiple_of(32) + 16;
    let rows =
        kernel.weights.chunks(across).enumerate().flat_map(|(row, weights)| TwinTap::staggered(weights, row * stride));
    let mut taps = Vec::from_iter(rows.filter(|tap| tap.weights != [f32x4::ZERO; 2]));

    let (mut ring, mut sums) = (vec![0.0; down * stride], vec![0.0; blocks]);
    let mut output = Vec::with_capacity(input.len());
    for row in 0..height + down - 1 {
        let newest = &mut ring[row % down * stride..][..stride];
        match edge.source(row as isize - (down / 2) as isize, height) {
            None => newest.fill(0.0),
            Some(source) => edge.pad(&input[source * width..][..width], across / 2, newest),
        }
        if row + 1 >= down {
            staggered_sums(&ring, &taps, &mut sums);
            output.extend_from_slice(&sums[..width]);
            for tap in &mut taps {
                tap.offset = if tap.offset + stride < ring.len() { tap.offset + stride } else { tap.offset % stride };
            }
        }
    }
    output
}
