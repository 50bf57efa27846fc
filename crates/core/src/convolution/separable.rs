//! Kernels that are sums of products of a row and a column, applied down the columns and then along the rows.

use super::Edge;
use super::sums::{STAGGER, Sample, TwinTap, staggered_sums, twin_sums};
use std::borrow::Cow;

/// A row and a column, whose outer product is a kernel.
pub type Product = [Vec<f64>; 2];

/// The first pass, which takes a picture's rows from where they are.
pub struct Columns<'a> {
    /// The last block of a row may run on into the next, and so there must be room after the last row.
    pixels: Cow<'a, [f32]>,
    width: usize,
    height: usize,
    edge: Edge,
    /// How far the second pass looks to either side.
    reach: usize,
    taps: Vec<TwinTap>,
}

impl<'a> Columns<'a> {
    pub fn new(picture: &'a [f32], width: usize, edge: Edge, reach: usize) -> Self {
        let is_whole = width.is_multiple_of(f32::BLOCK);
        let pixels = if is_whole { picture.into() } else { [picture, &[0.0; f32::BLOCK]].concat().into() };
        Self { pixels, width, height: picture.len() / width, edge, reach, taps: vec![] }
    }

    /// The width, rounded up to what the inner loops compute.
    pub fn blocks(&self) -> usize {
        self.width.next_multiple_of(f32::BLOCK)
    }

    /// The length of a filtered row with its margins.
    pub fn padded(&self) -> usize {
        self.blocks() + 2 * self.reach + STAGGER
    }

    /// Writes two filtered rows with their margins. The offsets of the taps count rows from `top`.
    pub fn filter(&mut self, top: isize, taps: &[TwinTap], [first, second]: [&mut [f32]; 2]) {
        let Self { width, height, edge, reach, .. } = *self;
        let blocks = self.blocks();
        self.taps.clear();
        for tap in taps {
            let source = edge.source(top + tap.offset as isize, height);
            self.taps.extend(source.map(|row| TwinTap { offset: row * width, ..*tap }));
        }
        twin_sums(&self.pixels, &self.taps, [&mut first[reach..][..blocks], &mut second[reach..][..blocks]]);
        edge.fill_margins(width, reach, first);
        edge.fill_margins(width, reach, second);
    }
}

/// `across` and `down` are the kernel's sides. Two rows of the result are made at a time, from the same reads.
pub fn filter(products: &[Product], [across, down]: [usize; 2], picture: &[f32], width: usize, edge: Edge) -> Vec<f32> {
    let mut columns = Columns::new(picture, width, edge, across / 2);
    let padded = columns.padded();
    let mut column_taps = vec![];
    let mut row_taps = vec![];
    for (term, [row, column]) in products.iter().enumerate() {
        column_taps.push(TwinTap::all(&[&column[..], &[0.0]].concat(), &[&[0.0], &column[..]].concat()));
        row_taps.extend(TwinTap::staggered(row, term * padded));
    }
    // For each of the two rows, the first pass of every product.
    let mut halves = [0; 2].map(|_| vec![0.0; padded * products.len().max(1)]);
    let (mut sums, mut output) = (vec![0.0; columns.blocks()], Vec::with_capacity(picture.len()));
    for row in (0..columns.height).step_by(2) {
        for (term, taps) in column_taps.iter().enumerate() {
            let rows = halves.each_mut().map(|half| &mut half[term * padded..]);
            columns.filter(row as isize - (down / 2) as isize, taps, rows);
        }
        for half in halves.iter().take(columns.height - row) {
            staggered_sums(half, &row_taps, &mut sums);
            output.extend_from_slice(&sums[..width]);
        }
    }
    output
}
