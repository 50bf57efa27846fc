//! The inner loop of every convolution: out[i] = Σ weight · source[offset + i].

use bytemuck::{Pod, Zeroable};
use std::ops::{Add, Mul};
use wide::{f32x4, f64x2, i16x8};

/// How many vectors of outputs stay in registers while the taps go by.
const VECTORS: usize = 8;

pub trait Sample: Pod + Default {
    type Lanes: Pod + From<Self> + Add<Output = Self::Lanes> + Mul<Output = Self::Lanes>;
    /// Outputs are computed this many at a time.
    const BLOCK: usize = VECTORS * size_of::<Self::Lanes>() / size_of::<Self>();

    fn from_weight(weight: f64) -> Self;
}

macro_rules! samples {
    ($($number:ty: $lanes:ty),*) => {
        $(impl Sample for $number {
            type Lanes = $lanes;

            fn from_weight(weight: f64) -> Self {
                weight as Self
            }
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
