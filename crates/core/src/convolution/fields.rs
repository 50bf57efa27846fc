//! The classic receptive fields, each cut off at three times its spread σ.
//!
//! Gabor: k(x, y) = cos(2π (fx x + fy y) + φ) · exp(−(x² + y²) / 2σ²).

use super::Kernel;
use std::f64::consts::TAU;

pub(super) fn reach(spread: f64) -> usize {
    (3.0 * spread).ceil() as usize
}

/// A Gaussian in one dimension that sums to 1.
pub(super) fn bell(spread: f64, reach: usize) -> Vec<f64> {
    let height = |at: usize| libm::exp(-(at.abs_diff(reach).pow(2) as f64) / (2.0 * spread * spread));
    let total: f64 = (0..=2 * reach).map(height).sum();
    (0..=2 * reach).map(|at| height(at) / total).collect()
}

/// A round Gaussian that sums to 1, times a carrier.
fn windowed(spread: f64, reach: usize, carrier: &dyn Fn(f64, f64) -> f64) -> Kernel {
    let bell = bell(spread, reach);
    let window = |offset: f64| bell[(offset + reach as f64) as usize];
    Kernel::square(reach, &|x, y| window(x) * window(y) * carrier(x, y))
}

pub fn blur(spread: f64) -> Kernel {
    windowed(spread, reach(spread), &|_, _| 1.0)
}

/// An on-centre field: a Gaussian a third as wide as `spread`, less one of that spread. It sums to 0.
pub fn mexican_hat(spread: f64) -> Kernel {
    let mut hat = windowed(spread / 3.0, reach(spread), &|_, _| 1.0);
    for (centre, surround) in hat.weights.iter_mut().zip(blur(spread).weights) {
        *centre -= surround;
    }
    hat
}

/// Angles are in radians. Orientation turns the stripes anticlockwise from upright, in a picture with row 0 on top.
#[derive(Clone, Copy, Debug)]
pub struct Gabor {
    pub spread: f64,
    /// In cycles per cell.
    pub frequency: f64,
    pub orientation: f64,
    pub phase: f64,
}

impl Gabor {
    /// The frequency across and down of a grating.
    pub fn wave_vector(frequency: f64, orientation: f64) -> [f64; 2] {
        let (sine, cosine) = libm::sincos(orientation);
        [frequency * cosine, -frequency * sine]
    }

    /// Scaled so that the gain for its own grating is close to 1.
    pub fn kernel(self) -> Kernel {
        let [across, down] = Self::wave_vector(TAU * self.frequency, self.orientation);
        windowed(self.spread, reach(self.spread), &|x, y| 2.0 * libm::cos(across * x + down * y + self.phase))
    }

    /// With cos(2π fx x + φ) · cos(2π fy y) as its carrier, which is the sum of two mirrored gratings.
    pub fn plaid(self) -> Kernel {
        let [across, down] = Self::wave_vector(TAU * self.frequency, self.orientation);
        let carrier = |x: f64, y: f64| 2.0 * libm::cos(across * x + self.phase) * libm::cos(down * y);
        windowed(self.spread, reach(self.spread), &carrier)
    }
}
