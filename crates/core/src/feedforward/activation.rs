//! What units do with their sums, each function beside its derivative.

use wide::f32x4;

/// The function of the hidden units.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Activation {
    Tanh,
    Logistic,
    Rectifier,
    Linear,
    /// 1 for a positive sum, else 0. It has no slope, so no error passes back through it.
    Step,
}

impl Activation {
    #[inline]
    pub(super) fn apply(self, sums: &mut [f32x4]) {
        match self {
            Self::Tanh => sums.iter_mut().for_each(|sum| *sum = tanh(*sum)),
            Self::Logistic => sums.iter_mut().for_each(|sum| *sum = logistic(*sum)),
            Self::Rectifier => sums.iter_mut().for_each(|sum| *sum = sum.fast_max(f32x4::ZERO)),
            Self::Linear => {}
            Self::Step => sums.iter_mut().for_each(|sum| *sum = sum.simd_gt(f32x4::ZERO) & f32x4::ONE),
        }
    }

    /// Multiplies each error by the slope of the function where it gave that output.
    #[inline]
    pub(super) fn apply_slope(self, outputs: &[f32x4], errors: &mut [f32x4]) {
        let pairs = errors.iter_mut().zip(outputs);
        match self {
            Self::Tanh => pairs.for_each(|(error, &a)| *error *= f32x4::ONE - a * a),
            Self::Logistic => pairs.for_each(|(error, &a)| *error *= a * (f32x4::ONE - a)),
            Self::Rectifier => pairs.for_each(|(error, &a)| *error &= a.simd_gt(f32x4::ZERO)),
            Self::Linear => {}
            Self::Step => errors.fill(f32x4::ZERO),
        }
    }

    /// The slope of the function where it gave this output.
    pub fn slope(self, output: f32) -> f32 {
        let mut slope = [f32x4::ONE];
        self.apply_slope(&[f32x4::splat(output)], &mut slope);
        slope[0].to_array()[0]
    }

    /// How much larger the starting weights must be to make up for a shallow or one-sided function.
    pub(super) fn gain(self) -> f64 {
        match self {
            Self::Tanh | Self::Linear | Self::Step => 1.0,
            Self::Logistic => 2.0,
            Self::Rectifier => std::f64::consts::SQRT_2,
        }
    }
}

/// The function of the output units, with its loss. The error at their sums is output − target unless stated.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Head {
    /// The sums themselves, with half the squared error.
    Linear,
    /// The probability of a yes, with cross-entropy.
    Logistic,
    /// The probabilities of classes that exclude each other, with cross-entropy.
    Softmax,
    /// Logistic units with half the squared error, so that the error is multiplied by their slope.
    Bounded,
    /// Threshold units. The loss is how far a wrong sum lies from zero, and descending it is the perceptron rule.
    Step,
}

impl Head {
    /// `sums` is `[outputs][vectors]`.
    #[inline]
    pub(super) fn apply(self, sums: &mut [f32x4], vectors: usize) {
        match self {
            Self::Linear => {}
            Self::Logistic | Self::Bounded => Activation::Logistic.apply(sums),
            Self::Step => Activation::Step.apply(sums),
            Self::Softmax => (0..vectors).for_each(|vector| softmax(&mut sums[vector..], vectors)),
        }
    }

    /// From the sums, not the outputs, whose rounding to 0 or 1 would make the logarithm infinite.
    pub(super) fn loss(self, sums: &[f64], targets: &[f32]) -> f64 {
        let pairs = sums.iter().zip(targets).map(|(&sum, &target)| (sum, f64::from(target)));
        match self {
            Self::Linear => pairs.map(|(sum, target)| (sum - target) * (sum - target) / 2.0).sum(),
            Self::Logistic => {
                pairs.map(|(sum, target)| sum.max(0.0) - sum * target + libm::log1p(libm::exp(-sum.abs()))).sum()
            }
            Self::Bounded => {
                let misses = pairs.map(|(sum, target)| 1.0 / (1.0 + libm::exp(-sum)) - target);
                misses.map(|miss| miss * miss / 2.0).sum()
            }
            Self::Step => pairs.map(|(sum, target)| (f64::from(sum > 0.0) - target) * sum).sum(),
            Self::Softmax => {
                let top = sums.iter().copied().fold(f64::MIN, f64::max);
                let log_total = libm::log(sums.iter().map(|sum| libm::exp(sum - top)).sum());
                pairs.map(|(sum, target)| target * (log_total + (top - sum))).sum()
            }
        }
    }
}

/// Lambert's continued fraction to nine terms, within 10⁻⁵ of tanh. The limit keeps it just below 1.
#[inline(always)]
fn tanh(x: f32x4) -> f32x4 {
    let x = x.fast_max(f32x4::splat(-6.2)).fast_min(f32x4::splat(6.2));
    let square = x * x;
    let numerator = (((square + 990.0) * square + 135_135.0) * square + 4_729_725.0) * square + 34_459_425.0;
    let denominator =
        (((square * 45.0 + 13_860.0) * square + 945_945.0) * square + 16_216_200.0) * square + 34_459_425.0;
    x * numerator / denominator
}

#[inline(always)]
fn logistic(x: f32x4) -> f32x4 {
    tanh(x * 0.5) * 0.5 + 0.5
}

fn softmax(sums: &mut [f32x4], stride: usize) {
    let top = sums.iter().step_by(stride).fold(sums[0], |top, &sum| top.fast_max(sum));
    let mut total = f32x4::ZERO;
    for sum in sums.iter_mut().step_by(stride) {
        // The floor keeps errors out of the subnormal range, where processors crawl.
        *sum = (*sum - top).fast_max(f32x4::splat(-20.0)).exp();
        total += *sum;
    }
    sums.iter_mut().step_by(stride).for_each(|sum| *sum /= total);
}
