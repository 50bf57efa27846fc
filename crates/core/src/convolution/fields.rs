//! The classic receptive fields, each cut off at three times its spread σ.
//!
//! Gabor: k(x, y) = cos(2π (fx x + fy y) + φ) · exp(−(x² + y²) / 2σ²).

use super::{Edge, Kernel, Plan, convolve, wave};
use std::f64::consts::{PI, TAU};

fn reach(spread: f64) -> usize {
    (3.0 * spread).ceil() as usize
}

/// A Gaussian in one dimension that sums to 1.
fn bell(spread: f64, reach: usize) -> Vec<f64> {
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
    hat.weights.iter_mut().zip(blur(spread).weights).for_each(|(centre, surround)| *centre -= surround);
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

/// For each pixel, which of `count` evenly spaced orientations answers most, and how strongly. `count` is even.
///
/// The answer is √(even² + odd²) of two Gabor fields a quarter cycle apart, which does not depend on phase. They see
/// the picture less its local mean, so that even light excites none of them.
pub fn strongest_orientations(
    picture: &[f32],
    width: usize,
    edge: Edge,
    Gabor { spread, frequency, .. }: Gabor,
    count: u8,
) -> (Vec<u8>, Vec<f32>) {
    let mut detail = blur(spread).filter_picture(picture, width, edge);
    detail.iter_mut().zip(picture).for_each(|(mean, pixel)| *mean = 2.0 * (pixel - *mean));
    let bell = bell(spread, reach(spread));
    let side = bell.len();
    let parts = |frequency: f64| {
        let wave = wave(if frequency.abs() < 1e-12 { 0.0 } else { frequency }, side);
        [0, 1].map(|part| Vec::from_iter(bell.iter().zip(&wave).map(|(height, at)| height * at[part])))
    };
    let (mut winners, mut energies) = (vec![0; picture.len()], vec![0.0f32; picture.len()]);
    // An orientation and its mirror image are made of the same four products of cosines and sines.
    for index in 0..=count / 2 {
        let [rows, columns] = Gabor::wave_vector(frequency, PI * f64::from(index) / f64::from(count)).map(parts);
        let [cc, ss, sc, cs] = [[0, 0], [1, 1], [1, 0], [0, 1]].map(|[row, column]| {
            let product = [rows[row].clone(), columns[column].clone()];
            if product.iter().any(|factor| factor.iter().all(|&weight| weight == 0.0)) {
                return vec![0.0; picture.len()];
            }
            convolve(&Plan::Products([side; 2], vec![product]), &detail, width, edge)
        });
        let answers = cc.iter().zip(&ss).zip(sc.iter().zip(&cs));
        let mirror_index = (count - index) % count;
        for ((winner, best), ((cc, ss), (sc, cs))) in winners.iter_mut().zip(&mut energies).zip(answers) {
            let own = (cc - ss) * (cc - ss) + (sc + cs) * (sc + cs);
            let mirrored = (cc + ss) * (cc + ss) + (sc - cs) * (sc - cs);
            let (index, energy) = if mirrored > own { (mirror_index, mirrored) } else { (index, own) };
            (*winner, *best) = if energy > *best { (index, energy) } else { (*winner, *best) };
        }
    }
    energies.iter_mut().for_each(|energy| *energy = energy.sqrt());
    (winners, energies)
}
