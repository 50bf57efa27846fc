//! The inner loop of every convolution: out[i] = Σ weight · source[offset + i].

use bytemuck::{Pod, Zeroable};
use std::ops::{Add, Mul};
use wide::{f32x4, f64x2, i16x8};

/// How many vectors of outputs stay in registers while the taps go by.
const VECTORS: usize = 8;
/// The lanes of a vector of `f32`.
pub const STAGGER: usize = 4;

pub trait Sample: Pod + Default {
    type Lanes: Pod + From<Self> + Add<Output = Self::Lanes> + Mul<Output = Self::Lanes>;
    /// Outputs are computed this many at a time.
    const BLOCK: usize = VECTORS * size_of::<Self::Lanes>() / size_of::<Self>();
}

macro_rules! samples {
    ($($number:ty: $lanes:ty),*) => {
        $(impl Sample for $number {
            type Lanes = $lanes;
        })*
    };
}

samples!(f64: f64x2, f32: f32x4, i16: i16x8);

#[derive(Clone)]
pub struct Tap<Number: Sample> {
    pub offset: usize,
    weight: Number::Lanes,
}

impl<Number: Sample> Tap<Number> {
    pub fn new(offset: usize, weight: Number) -> Self {
        Self { offset, weight: weight.into() }
    }
}

/// The length of `out` is a multiple of [`Sample::BLOCK`]. Whole numbers wrap.
#[inline(never)]
pub fn weighted_sums<Number: Sample>(source: &[Number], taps: &[Tap<Number>], out: &mut [Number]) {
    for (block, out) in out.chunks_exact_mut(Number::BLOCK).enumerate() {
        let source = &source[block * Number::BLOCK..];
        let mut sums = [Number::Lanes::zeroed(); VECTORS];
        for tap in taps {
            let inputs: [Number::Lanes; VECTORS] =
                bytemuck::pod_read_unaligned(bytemuck::cast_slice(&source[tap.offset..][..Number::BLOCK]));
            for (sum, input) in sums.iter_mut().zip(inputs) {
                *sum = *sum + input * tap.weight;
            }
        }
        out.copy_from_slice(bytemuck::cast_slice(&sums));
    }
}

/// Two weights that share their reads.
#[derive(Clone, Copy)]
pub struct TwinTap {
    pub offset: usize,
    pub weights: [f32x4; 2],
}

impl TwinTap {
    /// At the offsets 0, 1, 2, ….
    pub fn all(first: &[f64], second: &[f64]) -> Vec<Self> {
        let tap = |offset: usize| Self { offset, weights: [first, second].map(|it| f32x4::splat(it[offset] as f32)) };
        (0..first.len()).map(tap).collect()
    }

    /// One row of weights from the offset `first` on, for [`staggered_sums`].
    pub fn staggered(weights: &[f64], first: usize) -> impl Iterator<Item = Self> {
        let weight = |at: usize| f32x4::splat(*weights.get(at).unwrap_or(&0.0) as f32);
        let leading = (0..weights.len()).filter(|at| at % (2 * STAGGER) < STAGGER);
        leading.map(move |at| Self { offset: first + at, weights: [weight(at), weight(at + STAGGER)] })
    }
}

/// Two [`weighted_sums`] over the same inputs. That halves the reads, which are what holds a single sum back.
#[inline(never)]
pub fn twin_sums(source: &[f32], taps: &[TwinTap], [first, second]: [&mut [f32]; 2]) {
    const HALF: usize = f32::BLOCK / 2;
    for (block, (first, second)) in first.chunks_exact_mut(HALF).zip(second.chunks_exact_mut(HALF)).enumerate() {
        let source = &source[block * HALF..];
        let mut sums = [[f32x4::ZERO; VECTORS / 2]; 2];
        for tap in taps {
            let inputs: [f32x4; VECTORS / 2] =
                bytemuck::pod_read_unaligned(bytemuck::cast_slice(&source[tap.offset..][..HALF]));
            for (vector, input) in inputs.into_iter().enumerate() {
                sums[0][vector] += input * tap.weights[0];
                sums[1][vector] += input * tap.weights[1];
            }
        }
        first.copy_from_slice(bytemuck::cast_slice(&sums[0]));
        second.copy_from_slice(bytemuck::cast_slice(&sums[1]));
    }
}

/// Like [`weighted_sums`], but a tap's second weight meets the input four places after its first. The next vector of
/// outputs reads that input anyway, so this too nearly halves the reads.
#[inline(never)]
pub fn staggered_sums(source: &[f32], taps: &[TwinTap], out: &mut [f32]) {
    for (block, out) in out.chunks_exact_mut(f32::BLOCK).enumerate() {
        let source = &source[block * f32::BLOCK..];
        let mut sums = [f32x4::ZERO; VECTORS];
        for tap in taps {
            let inputs: [f32x4; VECTORS + 1] =
                bytemuck::pod_read_unaligned(bytemuck::cast_slice(&source[tap.offset..][..f32::BLOCK + STAGGER]));
            for (vector, sum) in sums.iter_mut().enumerate() {
                *sum = *sum + inputs[vector] * tap.weights[0] + inputs[vector + 1] * tap.weights[1];
            }
        }
        out.copy_from_slice(bytemuck::cast_slice(&sums));
    }
}
