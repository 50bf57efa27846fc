//! Seeded random numbers whose values never change between platforms or releases, because links depend on them.

use rand_pcg::{Pcg32, rand_core::Rng};

/// What the numbers are for. Separate streams let one use change without disturbing the others.
#[derive(Clone, Copy, Debug)]
pub enum Stream {
    Data = 0,
    Weights = 1,
    Noise = 2,
    Order = 3,
}

#[derive(Clone, Debug)]
pub struct Random(Pcg32);

impl Random {
    pub fn new(seed: u32, stream: Stream) -> Self {
        Self::nth(seed, stream, 0)
    }

    /// One generator of a numbered family, such as one per epoch, so that no state has to be carried between them.
    pub fn nth(seed: u32, stream: Stream, index: u32) -> Self {
        Self(Pcg32::new(scramble(u64::from(seed) << 32 | u64::from(index)), stream as u64))
    }

    pub fn bits(&mut self) -> u32 {
        self.0.next_u32()
    }

    /// A whole number in `0..count`.
    pub fn below(&mut self, count: usize) -> usize {
        ((u64::from(self.bits()) * count as u64) >> 32) as usize
    }

    /// −1 or +1.
    pub fn sign(&mut self) -> i8 {
        2 * self.below(2) as i8 - 1
    }

    /// Uniform between `low` and `high`, both excluded.
    pub fn uniform(&mut self, low: f64, high: f64) -> f64 {
        low + (high - low) * (f64::from(self.bits()) + 0.5) / (1u64 << 32) as f64
    }

    /// Standard normal, by the Box-Muller transform.
    pub fn normal(&mut self) -> f64 {
        let radius = (-2.0 * libm::log(self.uniform(0.0, 1.0))).sqrt();
        radius * libm::cos(self.uniform(0.0, std::f64::consts::TAU))
    }

    pub fn shuffle(&mut self, items: &mut [u32]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }

    /// The numbers `0..count` in random order.
    pub fn permutation(&mut self, count: usize) -> Vec<u32> {
        let mut items: Vec<u32> = (0..count as u32).collect();
        self.shuffle(&mut items);
        items
    }
}

/// The SplitMix64 mixing function: neighbouring keys give unrelated values.
pub(crate) fn scramble(key: u64) -> u64 {
    let key = (key ^ key >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let key = (key ^ key >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    key ^ key >> 31
}
