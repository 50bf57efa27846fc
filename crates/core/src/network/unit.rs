//! One neuroid: its function, its input from outside, and how quickly it follows them.

use crate::random::{Random, Stream};
use std::f64::consts::{LN_2, TAU};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Function {
    Linear,
    /// 1 above zero, otherwise 0.
    Step,
    Logistic,
    Tanh,
    /// Linear between −1 and 1.
    Saturation,
    Rectifier,
    /// Linear between 0 and 2.
    Capped,
    Square,
}

impl Function {
    #[inline]
    pub fn apply(self, sum: f64) -> f64 {
        match self {
            Self::Linear => sum,
            Self::Step => f64::from(sum > 0.0),
            Self::Logistic => 1.0 / (1.0 + libm::exp(-sum)),
            Self::Tanh => tanh(sum),
            Self::Saturation => sum.clamp(-1.0, 1.0),
            // Unlike `max`, this lets an overflow show.
            Self::Rectifier => sum.clamp(0.0, f64::INFINITY),
            Self::Capped => sum.clamp(0.0, 2.0),
            Self::Square => sum * sum,
        }
    }

    /// The slope just below a sum, and just above it. A jump has an infinite slope.
    pub(super) fn slopes(self, sum: f64) -> [f64; 2] {
        /// A sum this close to a bend lies on it, but for rounding.
        const ON_BEND: f64 = 1e-9;
        let linear_between =
            |low: f64, high: f64| [sum - ON_BEND, sum + ON_BEND].map(|beside| f64::from(low < beside && beside < high));
        let output = self.apply(sum);
        match self {
            Self::Linear => [1.0; 2],
            Self::Step if sum.abs() < ON_BEND => [0.0, f64::INFINITY],
            Self::Step => [0.0; 2],
            Self::Logistic => [output * (1.0 - output); 2],
            Self::Tanh => [1.0 - output * output; 2],
            Self::Saturation => linear_between(-1.0, 1.0),
            Self::Rectifier => linear_between(0.0, f64::INFINITY),
            Self::Capped => linear_between(0.0, 2.0),
            Self::Square => [2.0 * sum; 2],
        }
    }

    /// The least and the greatest output.
    pub fn range(self) -> [f64; 2] {
        let ends = [f64::NEG_INFINITY, f64::INFINITY].map(|sum| self.apply(sum));
        if self == Self::Square { [0.0, f64::INFINITY] } else { ends }
    }

    /// The integral of the inverse function up to `output`: a unit's own term in the energy.
    pub(super) fn inverse_integral(self, output: f64) -> Option<f64> {
        let entropy = |share: f64| if share > 0.0 { share * libm::log(share) } else { 0.0 };
        match self {
            Self::Step => Some(0.0),
            Self::Logistic => Some(entropy(output) + entropy(1.0 - output)),
            Self::Tanh => Some((entropy(1.0 + output) + entropy(1.0 - output)) / 2.0),
            Self::Square => None,
            _ => Some(output * output / 2.0),
        }
    }
}

/// A loop with nothing else in it runs in SIMD.
#[inline(never)]
pub(super) fn tanh_of_each(sums: &mut [f64]) {
    sums.iter_mut().for_each(|sum| *sum = tanh(*sum));
}

/// Right to the last two bits or so. It has no branches, whose misprediction is most of what `libm::tanh` costs.
///
/// With `2x = k ln 2 + 2r` and `tanh r = odd / even` from Lambert's continued fraction, `e²ˣ = 2ᵏ (even + odd) / (even − odd)`.
#[inline]
fn tanh(sum: f64) -> f64 {
    // Adding this rounds to a whole number, and leaves that in the lowest bits.
    const ROUNDER: f64 = (3u64 << 51) as f64;
    let x = if sum.abs() > 20.0 { 20.0 } else { sum.abs() };
    let rounded = x * (2.0 / LN_2) + ROUNDER;
    let power = f64::from_bits(rounded.to_bits().wrapping_add(1023) << 52);
    let r = x - (rounded - ROUNDER) * (LN_2 / 2.0);
    let square = r * r;
    let odd = r * (10395.0 + square * (1260.0 + square * 21.0));
    let even = 10395.0 + square * (4725.0 + square * (210.0 + square));
    let excess = (power - 1.0) * (even + odd) + 2.0 * odd;
    (excess / (excess + 2.0 * (even - odd))).copysign(sum)
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Shape {
    #[default]
    None,
    Constant,
    /// For the one update that starts at `time`.
    Pulse,
    /// From `time` on.
    Step,
    /// With a period of `time` steps.
    Sine,
    /// Normal, with `level` as its standard deviation.
    Noise,
    /// The samples, over and over.
    Drawn,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Signal {
    pub shape: Shape,
    pub level: f64,
    pub time: u32,
    pub samples: Vec<f64>,
}

impl Signal {
    pub fn new(shape: Shape, level: f64, time: u32) -> Self {
        Self { shape, level, time, samples: vec![] }
    }

    #[inline]
    pub(super) fn at(&self, now: u32, seed: u32) -> f64 {
        let period = self.time.max(1);
        let unscaled = match self.shape {
            Shape::None => return 0.0,
            Shape::Constant => 1.0,
            Shape::Pulse => f64::from(now == self.time),
            Shape::Step => f64::from(now >= self.time),
            // Sampled only at its zeros, where feedback would amplify the rounding of sin π.
            Shape::Sine if period == 2 => 0.0,
            Shape::Sine => libm::sin(TAU * f64::from(now % period) / f64::from(period)),
            Shape::Noise => Random::nth(seed, Stream::Noise, now).normal(),
            Shape::Drawn => self.samples.get(now as usize % self.samples.len().max(1)).copied().unwrap_or(0.0),
        };
        self.level * unscaled
    }

    pub(super) fn rhythm(&self) -> Option<(u32, u32)> {
        match self.shape {
            _ if self.level == 0.0 => Some((0, 1)),
            Shape::None | Shape::Constant => Some((0, 1)),
            Shape::Pulse => Some((self.time + 1, 1)),
            Shape::Step => Some((self.time, 1)),
            Shape::Sine => Some((0, self.time.max(1))),
            Shape::Noise => None,
            Shape::Drawn => Some((0, self.samples.len().max(1) as u32)),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hold {
    Free,
    /// Keeps its value.
    Clamped,
    /// Stays at zero.
    Silenced,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Unit {
    pub function: Function,
    pub offset: f64,
    /// τ, at least 1.
    pub time_constant: f64,
    pub signal: Signal,
    pub hold: Hold,
}

impl Unit {
    pub fn new(function: Function, offset: f64) -> Self {
        Self { function, offset, time_constant: 1.0, signal: Signal::default(), hold: Hold::Free }
    }

    /// The next value, from the sum of the links and the input.
    #[inline]
    pub fn respond(&self, sum: f64, old: f64) -> f64 {
        self.follow(self.function.apply(sum + self.offset), old)
    }

    /// The next value, from the function's output.
    #[inline]
    pub(super) fn follow(&self, target: f64, old: f64) -> f64 {
        match self.hold {
            Hold::Free if self.time_constant == 1.0 => target,
            Hold::Free => old + (target - old) / self.time_constant,
            Hold::Clamped => old,
            Hold::Silenced => 0.0,
        }
    }
}
