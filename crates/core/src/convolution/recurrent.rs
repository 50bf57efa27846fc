//! Recurrent lateral links: τ dyᵢ/dt = −yᵢ + k₀ xᵢ + Σ k_d y_(i+d), where the sum leaves out d = 0.
//!
//! With L(f) the response of the lateral weights, a wave dies away if Re L < 1, and is passed with gain |k₀ / (1 − L)|.

use super::{Edge, Kernel};
use crate::error::Result;
use crate::jobs::Meter;

/// How many frequencies are checked for stability, beyond 0.
const FREQUENCIES: usize = 240;
const TOLERANCE: f64 = 1e-12;
const MAX_ROUNDS: usize = 20_000;
/// In multiplications.
const MAX_WORK: usize = 2_000_000_000;
/// How long an unstable row is followed, to show what grows.
const UNSTABLE_ROUNDS: usize = 40;

pub struct Feedback {
    direct: f64,
    lateral: Kernel,
}

/// A row that does not come to rest.
pub struct Unstable {
    /// The frequency that the lateral links feed back most.
    pub frequency: f64,
    /// The outputs when the row was given up.
    pub outputs: Vec<f64>,
}

impl Feedback {
    /// A wave that is fed back with this factor or more does not die away. It is 1, less room for rounding.
    pub const UNSTABLE_FACTOR: f64 = 1.0 - 1e-9;

    /// The middle weight of a one-row kernel takes the input; the others link the outputs.
    pub fn new(kernel: &Kernel) -> Result<Self> {
        kernel.check_one_row()?;
        let mut lateral = kernel.clone();
        let direct = std::mem::take(&mut lateral.weights[kernel.width / 2]);
        Ok(Self { direct, lateral })
    }

    /// Re L: how much of a wave the lateral links feed back in step with itself.
    pub fn factor(&self, frequency: f64) -> f64 {
        self.lateral.response([frequency, 0.0])[0]
    }

    pub fn gain(&self, frequency: f64) -> f64 {
        let [real, imaginary] = self.lateral.response([frequency, 0.0]);
        self.direct.abs() / libm::hypot(1.0 - real, imaginary).max(TOLERANCE)
    }

    /// The outputs at rest, by Euler steps that are short enough for every wave to shrink.
    pub async fn relax(&self, signal: &[f64], edge: Edge) -> Result<Vec<f64>, Unstable> {
        if signal.is_empty() {
            return Ok(vec![]);
        }
        let mut rate = 1.0f64;
        let mut frequency = 0.0;
        let mut least_leak = f64::INFINITY;
        for tried in (0..=FREQUENCIES).map(|index| 0.5 * index as f64 / FREQUENCIES as f64) {
            let [real, imaginary] = self.lateral.response([tried, 0.0]);
            let leak = 1.0 - real;
            rate = rate.min(leak / (leak * leak + imaginary * imaginary));
            if leak < least_leak {
                frequency = tried;
                least_leak = leak;
            }
        }
        let is_stable = self.factor(frequency) < Self::UNSTABLE_FACTOR;
        let mut rounds = MAX_ROUNDS.min(MAX_WORK / (signal.len() * (self.lateral.width + 8)));
        if !is_stable {
            let strength: f64 = self.lateral.weights.iter().map(|weight| weight.abs()).sum();
            rate = 1.0 / (1.0 + strength);
            rounds = rounds.min(UNSTABLE_ROUNDS);
        }

        let scale = signal.iter().fold(0.0f64, |most, input| most.max((self.direct * input).abs()));
        let (mut outputs, mut meter) = (vec![0.0; signal.len()], Meter::default());
        for _ in 0..rounds {
            let worst = self.step(signal, &mut outputs, rate, edge);
            meter.spend(((signal.len() + 50) * (self.lateral.width + 8)) as f64 / 4.0).await;
            if is_stable && worst <= TOLERANCE * scale {
                return Ok(outputs);
            } else if worst > scale / TOLERANCE {
                break;
            }
        }
        Err(Unstable { frequency, outputs })
    }

    /// Returns how far from rest the worst output was.
    #[inline(never)]
    fn step(&self, signal: &[f64], outputs: &mut [f64], rate: f64, edge: Edge) -> f64 {
        let (fed_back, mut worst) = (self.lateral.row_sums(outputs, edge), 0.0f64);
        for ((output, input), fed_back) in outputs.iter_mut().zip(signal).zip(fed_back) {
            let change = self.direct * input + fed_back - *output;
            *output += rate * change;
            worst = worst.max(change.abs());
        }
        worst
    }
}
