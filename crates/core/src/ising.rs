//! The Ising magnet: a Hopfield net with weight 1 between the four neighbours of a torus, and noisy units.
//!
//! ```text
//! P(s_i = +1) = 1 / (1 + exp(−2 (Σ_j s_j + field) / T))
//! ```
//!
//! A row is stored as its even columns and then its odd ones. Cells within such a half never touch, so sixteen of
//! them are updated at once. Probabilities are rounded to 1/65,536.

use crate::arrays::{row_major, to_array};
use crate::error::{Result, check_sides};
use crate::random::{Random, Stream};
use bytemuck::cast;
use ndarray::{Array2, ArrayView2};
use wide::{i8x16, u32x4};

const LANES: usize = 16;
pub const CRITICAL_TEMPERATURE: f64 = 2.269_185_314_213_022;

/// Onsager's and Yang's magnetisation of the infinite lattice without a field.
pub fn exact_magnetisation(temperature: f64) -> f64 {
    libm::pow((1.0 - libm::pow(libm::sinh(2.0 / temperature), -4.0)).max(0.0), 0.125)
}

/// The chance that a unit turns on, from the sum of its neighbours and the outer field.
pub fn chance_of_up(sum: f64, temperature: f64) -> f64 {
    if sum == 0.0 { 0.5 } else { 1.0 / (1.0 + libm::exp(-2.0 * sum / temperature)) }
}

/// By the number of neighbours that are up: the likelier state, and the two bytes of the chance of the other.
#[derive(Clone, Copy)]
struct Odds {
    likelier: i8x16,
    high: i8x16,
    low: i8x16,
}

/// Four of Doty-Humphrey's small fast chaotic generators, side by side.
#[derive(Clone, Copy, Debug)]
struct Noise([u32x4; 4]);

#[derive(Clone, Debug)]
pub struct Ising {
    width: usize,
    height: usize,
    /// `[height][2][stride]`, 1 for up and 0 for down. Each half has a spare cell before it and room after it.
    cells: Vec<i8>,
    stride: usize,
    noise: Noise,
}

impl Noise {
    #[inline(always)]
    fn bytes(&mut self) -> i8x16 {
        let [a, b, c, count] = self.0;
        let output = a + b + count;
        self.0 = [b ^ b >> 9u32, c + (c << 3u32), (c << 21u32 | c >> 11u32) + output, count + u32x4::ONE];
        cast(output)
    }
}

impl Odds {
    fn new(temperature: f64, field: f64) -> Self {
        let mut tables = [[0; LANES]; 3];
        for ups in 0..=4 {
            let chance = chance_of_up(2.0 * ups as f64 - 4.0 + field, temperature);
            // The random bytes are signed, so the chance is counted from −128 too.
            let [high, low] =
                ((chance.min(1.0 - chance) * 65_536.0).round() as u16).to_be_bytes().map(|byte| (byte ^ 128) as i8);
            for (table, entry) in tables.iter_mut().zip([i8::from(chance > 0.5), high, low]) {
                table[ups] = entry;
            }
        }
        let [likelier, high, low] = tables.map(i8x16::from_array);
        Self { likelier, high, low }
    }

    #[inline(always)]
    fn draw(&self, ups: i8x16, noise: &mut Noise) -> i8x16 {
        let (first, second) = (noise.bytes(), noise.bytes());
        let (high, low) = (look_up(self.high, ups), look_up(self.low, ups));
        let is_unlikely = first.simd_lt(high) | first.simd_eq(high) & second.simd_lt(low);
        look_up(self.likelier, ups) ^ is_unlikely & i8x16::ONE
    }
}

#[inline(always)]
fn look_up(table: i8x16, indices: i8x16) -> i8x16 {
    table.shuffle_zeroing(cast(indices))
}

impl Ising {
    /// `spins` is `(rows, columns)` of ±1, with at least 2 of each.
    pub fn new(spins: ArrayView2<i8>, seed: u32) -> Result<Self> {
        check_sides(spins.dim(), 2)?;
        let (height, width) = spins.dim();
        let spins = row_major(spins);
        let mut random = Random::new(seed, Stream::Noise);
        let noise = Noise(std::array::from_fn(|_| u32x4::from_array(std::array::from_fn(|_| random.bits()))));
        let stride = (width / 2).next_multiple_of(LANES) + LANES;
        let mut ising = Self { width, height, cells: vec![0; 2 * height * stride], stride, noise };
        for (y, row) in spins.chunks(width).enumerate() {
            for (x, &spin) in row.iter().enumerate() {
                ising.set(x, y, spin);
            }
        }
        Ok(ising)
    }

    fn slot(&self, x: usize, y: usize) -> usize {
        (2 * y + x % 2) * self.stride + 1 + x / 2
    }

    pub fn set(&mut self, x: usize, y: usize, spin: i8) {
        let slot = self.slot(x, y);
        self.cells[slot] = i8::from(spin > 0);
    }

    pub fn spin(&self, x: usize, y: usize) -> i8 {
        2 * self.cells[self.slot(x, y)] - 1
    }

    /// `(rows, columns)` of ±1.
    pub fn spins(&self) -> Array2<i8> {
        to_array((self.height, self.width), self.unpack())
    }

    fn unpack(&self) -> Vec<i8> {
        let mut spins = vec![0; self.width * self.height];
        for (row, cells) in spins.chunks_mut(self.width).zip(self.cells.chunks(2 * self.stride)) {
            let (pairs, last) = row.as_chunks_mut();
            for (pair, (&even, &odd)) in pairs.iter_mut().zip(cells[1..].iter().zip(&cells[self.stride + 1..])) {
                *pair = [2 * even - 1, 2 * odd - 1];
            }
            last.fill(2 * cells[1 + pairs.len()] - 1);
        }
        spins
    }

    /// The four cells around one.
    pub fn neighbours(&self, x: usize, y: usize) -> [[usize; 2]; 4] {
        let width = self.width;
        let height = self.height;
        [[x, (y + height - 1) % height], [(x + width - 1) % width, y], [(x + 1) % width, y], [x, (y + 1) % height]]
    }

    /// Updates every unit once: the black squares of a chessboard, then the white ones.
    #[inline(never)]
    pub fn step(&mut self, temperature: f64, field: f64) {
        let odds = Odds::new(temperature, field);
        for colour in 0..2 {
            (0..self.height).for_each(|y| self.update_half(y, (y + colour) % 2, odds));
        }
        // The last column of an odd width touches the first, which is even too, so it takes a turn of its own.
        for y in (0..self.height).filter(|_| self.width % 2 == 1) {
            let ups = self.neighbours(self.width - 1, y).iter().map(|&[x, y]| self.cells[self.slot(x, y)]).sum();
            let slot = self.slot(self.width - 1, y);
            self.cells[slot] = odds.draw(i8x16::splat(ups), &mut self.noise).to_array()[0];
        }
    }

    #[inline(always)]
    fn update_half(&mut self, y: usize, parity: usize, odds: Odds) {
        let (half, own) = (self.width / 2, self.slot(parity, y));
        let (first, last) = (self.cells[self.slot(0, y)], self.cells[self.slot(self.width - 1, y)]);
        let (before_odds, after_evens) = (self.slot(1, y) - 1, self.slot(0, y) + half);
        self.cells[before_odds] = last;
        self.cells[after_evens] = if self.width % 2 == 1 { last } else { first };
        let left = if parity == 0 { before_odds } else { self.slot(0, y) };
        let above = self.slot(parity, if y == 0 { self.height } else { y } - 1);
        let below = self.slot(parity, if y + 1 == self.height { 0 } else { y + 1 });
        let (cells, mut noise) = (self.cells.as_mut_slice(), self.noise);
        for at in (0..half).step_by(LANES) {
            let load =
                |first: usize| i8x16::from_array(cells[first + at..][..LANES].try_into().expect("a whole vector"));
            let ups = (load(above) + load(below)) + (load(left) + load(left + 1));
            cells[own + at..][..LANES].copy_from_slice(odds.draw(ups, &mut noise).as_array());
        }
        // The last vector may have run over the end of the half.
        (cells[after_evens], self.noise) = (last, noise);
    }

    /// The mean spin.
    pub fn magnetisation(&self) -> f64 {
        let lengths = [self.width.div_ceil(2), self.width / 2].into_iter().cycle();
        let count =
            |(half, length): (&[i8], usize)| u32::from(half[1..=length].iter().map(|&cell| cell as u16).sum::<u16>());
        let ups: u32 = self.cells.chunks(self.stride).zip(lengths).map(count).sum();
        2.0 * f64::from(ups) / (self.width * self.height) as f64 - 1.0
    }

    /// `−Σ s_i s_j` over the bonds, less `field × Σ s_i`, for each unit.
    pub fn energy(&self, field: f64) -> f64 {
        let spins = self.unpack();
        let agreement = |a: &[i8], b: &[i8]| a.iter().zip(b).map(|(&a, &b)| i32::from(a * b)).sum::<i32>();
        let down = agreement(&spins, &spins[self.width..]) + agreement(&spins, &spins[spins.len() - self.width..]);
        let across =
            spins.chunks(self.width).map(|row| agreement(row, &row[1..]) + agreement(row, &row[self.width - 1..]));
        -f64::from(down + across.sum::<i32>()) / spins.len() as f64 - field * self.magnetisation()
    }

    pub fn bytes(&self) -> usize {
        self.cells.len()
    }
}
