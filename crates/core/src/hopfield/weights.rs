//! The three learning rules. Each gives a matrix of low rank, apart from its diagonal, so only its factors are stored:
//! memory and the cost of a sweep grow with units × patterns, not with units².

use crate::random::{Random, Stream, scramble};
use std::sync::Arc;
use wide::{f64x2, i16x8, i32x4};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Learning {
    /// `w_ij = (1/N) Σ p_i p_j` over the patterns.
    Hebb,
    /// For each pattern in turn, `Δw_ij = (p_i p_j − p_i h_ji − h_ij p_j) / N`, with `h_ij = Σ_(k≠i,j) w_ik p_k`.
    Storkey,
    /// `W = Pᵀ (P Pᵀ)⁺ P`, the projection onto the span of the patterns.
    Projection,
}

/// `N w_ij = Σ_k p_ik p_jk`, in integers so that a zero field is exactly zero.
#[derive(Debug)]
pub(super) struct WholeFactors {
    /// `[units][blocks]`: each unit's value in every pattern, eight patterns to a block.
    values: Vec<i16x8>,
    pub blocks: usize,
    /// How much the factors overstate each self-connection.
    pub excess: i32,
}

/// `w_ij = Σ_k gain_k f_ik f_jk`.
#[derive(Debug)]
pub(super) struct RealFactors {
    /// `[units][blocks]`, two factors to a block.
    values: Vec<f64x2>,
    pub gains: Vec<f64x2>,
    /// How much the factors overstate each self-connection.
    pub excess: Vec<f64>,
}

#[derive(Clone, Debug)]
pub(super) enum Factors {
    Whole(Arc<WholeFactors>),
    Real(Arc<RealFactors>),
}

/// A symmetric weight matrix. Clones share their memory.
#[derive(Clone, Debug)]
pub struct Weights {
    units: usize,
    pub(super) factors: Factors,
    /// A link is cut if its hash is below this.
    cut_below: u64,
    cut_key: u64,
}

impl Weights {
    /// Stores patterns of `units` values, each ±1. Overlaps are held in 16 bits, which limits `units` to 32,767.
    pub fn learn(units: usize, patterns: &[Vec<i8>], rule: Learning, self_connections: bool) -> Self {
        assert!((1..1 << 15).contains(&units), "units out of range");
        assert!(patterns.iter().all(|pattern| pattern.len() == units), "each pattern needs one value per unit");
        let reals = patterns.iter().map(|pattern| pattern.iter().map(|&value| f64::from(value)).collect());
        let real = |terms| Factors::Real(Arc::new(RealFactors::new(terms, self_connections)));
        let factors = match rule {
            Learning::Hebb => Factors::Whole(Arc::new(WholeFactors::new(units, patterns, self_connections))),
            Learning::Storkey => real(storkey(units, reals)),
            Learning::Projection => real(projection(units, reals)),
        };
        Self { units, factors, cut_below: 0, cut_key: 0 }
    }

    /// Cuts each link between two units, in both directions, with probability `share`.
    /// A cut matrix has no factors to spare the work: a new state costs units² × patterns.
    pub fn cut(self, share: f64, seed: u32) -> Self {
        let cut_key = u64::from(Random::new(seed, Stream::Weights).bits()) << 32;
        Self { cut_below: (share * u64::MAX as f64) as u64, cut_key, ..self }
    }

    pub fn units(&self) -> usize {
        self.units
    }

    pub fn get(&self, to: usize, from: usize) -> f64 {
        self.unscaled(to, from) / self.divisor()
    }

    pub(super) fn is_cut(&self) -> bool {
        self.cut_below > 0
    }

    /// What turns the stored numbers into weights.
    pub(super) fn divisor(&self) -> f64 {
        if matches!(self.factors, Factors::Whole(_)) { self.units as f64 } else { 1.0 }
    }

    /// Adds a multiple of one unit's unscaled weights to `sums`.
    #[inline(never)]
    pub(super) fn add_row(&self, unit: usize, factor: f64, sums: &mut [f64]) {
        sums.iter_mut().enumerate().for_each(|(other, sum)| *sum += factor * self.unscaled(unit, other));
    }

    #[inline(always)]
    fn unscaled(&self, to: usize, from: usize) -> f64 {
        let link = (to.min(from) << 16 | to.max(from)) as u64;
        // A product, not a branch: which links are cut cannot be predicted.
        let is_kept = (to == from) | (scramble(self.cut_key | link) >= self.cut_below);
        let weight = match &self.factors {
            Factors::Whole(whole) => {
                f64::from(whole.dots([to], whole.row(from))[0] - whole.excess * i32::from(to == from))
            }
            Factors::Real(real) => real.product(to, from) - if to == from { real.excess[to] } else { 0.0 },
        };
        weight * f64::from(is_kept)
    }

    pub(super) fn bytes(&self) -> usize {
        match &self.factors {
            Factors::Whole(whole) => size_of_val(whole.values.as_slice()),
            Factors::Real(real) => size_of_val(real.values.as_slice()),
        }
    }
}

impl WholeFactors {
    fn new(units: usize, patterns: &[Vec<i8>], self_connections: bool) -> Self {
        let blocks = patterns.len().div_ceil(8);
        let mut values = vec![i16x8::ZERO; units * blocks];
        for (index, pattern) in patterns.iter().enumerate() {
            for (row, &value) in values.chunks_exact_mut(blocks).zip(pattern) {
                row[index / 8].as_mut_array()[index % 8] = value.into();
            }
        }
        Self { values, blocks, excess: if self_connections { 0 } else { patterns.len() as i32 } }
    }

    #[inline]
    pub fn row(&self, unit: usize) -> &[i16x8] {
        &self.values[unit * self.blocks..][..self.blocks]
    }

    /// The product of each of these units' rows with `other`, which is read once for all of them.
    #[inline(always)]
    pub fn dots<const COUNT: usize>(&self, units: [usize; COUNT], other: &[i16x8]) -> [i32; COUNT] {
        let rows: [&[i16x8]; COUNT] = std::array::from_fn(|index| self.row(units[index]));
        let mut sums = [i32x4::ZERO; COUNT];
        for (block, &other) in other[..self.blocks].iter().enumerate() {
            (0..COUNT).for_each(|index| sums[index] += rows[index][block].dot(other));
        }
        std::array::from_fn(|index| sums[index].reduce_add())
    }
}

/// `Σ gain · v vᵀ` over the terms, with another diagonal.
struct Terms {
    terms: Vec<(f64, Vec<f64>)>,
    diagonal: Vec<f64>,
}

impl RealFactors {
    fn new(Terms { terms, diagonal }: Terms, self_connections: bool) -> Self {
        let blocks = terms.len().div_ceil(2);
        let (mut values, mut gains) = (vec![f64x2::ZERO; diagonal.len() * blocks], vec![f64x2::ZERO; blocks]);
        for (index, (gain, vector)) in terms.into_iter().enumerate() {
            gains[index / 2].as_mut_array()[index % 2] = gain;
            for (row, value) in values.chunks_exact_mut(blocks).zip(vector) {
                row[index / 2].as_mut_array()[index % 2] = value;
            }
        }
        let factors = Self { values, gains, excess: vec![] };
        let excess = |(unit, kept)| factors.product(unit, unit) - if self_connections { kept } else { 0.0 };
        Self { excess: diagonal.into_iter().enumerate().map(excess).collect(), ..factors }
    }

    #[inline]
    pub fn row(&self, unit: usize) -> &[f64x2] {
        &self.values[unit * self.gains.len()..][..self.gains.len()]
    }

    #[inline]
    fn product(&self, to: usize, from: usize) -> f64 {
        let terms = self.row(to).iter().zip(self.row(from)).zip(&self.gains);
        terms.fold(f64x2::ZERO, |sum, ((&a, &b), &gain)| sum + a * b * gain).reduce_add()
    }
}

fn dot(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

fn add_scaled(sum: &mut [f64], factor: f64, vector: &[f64]) {
    sum.iter_mut().zip(vector).for_each(|(sum, value)| *sum += factor * value);
}

/// Off the diagonal, one pattern gives `W' = (1 + 2/N) W + ((p − h)(p − h)ᵀ − h hᵀ) / N`, where `h = W p`.
fn storkey(units: usize, patterns: impl Iterator<Item = Vec<f64>>) -> Terms {
    let rate = 1.0 / units as f64;
    let mut terms: Vec<(f64, Vec<f64>)> = vec![];
    let (mut diagonal, mut terms_diagonal) = (vec![0.0; units], vec![0.0; units]);
    for pattern in patterns {
        let mut field: Vec<f64> = pattern.iter().zip(&terms_diagonal).map(|(value, own)| -own * value).collect();
        for (gain, vector) in &mut terms {
            add_scaled(&mut field, *gain * dot(vector, &pattern), vector);
            *gain *= 1.0 + 2.0 * rate;
        }
        for unit in 0..units {
            let change = rate * (1.0 - 2.0 * pattern[unit] * field[unit]);
            diagonal[unit] += change;
            terms_diagonal[unit] = terms_diagonal[unit] * (1.0 + 2.0 * rate) + change;
        }
        let mut error = pattern;
        add_scaled(&mut error, -1.0, &field);
        terms.extend([(rate, error), (-rate, field)]);
    }
    Terms { terms, diagonal }
}

/// Gram-Schmidt orthogonalisation, which passes over patterns that the earlier ones already span.
fn projection(units: usize, patterns: impl Iterator<Item = Vec<f64>>) -> Terms {
    let mut terms: Vec<(f64, Vec<f64>)> = vec![];
    let mut diagonal = vec![0.0; units];
    for mut rest in patterns {
        for (gain, vector) in &terms {
            let share = gain * dot(vector, &rest);
            add_scaled(&mut rest, -share, vector);
        }
        let square = dot(&rest, &rest);
        if square > 1e-9 {
            diagonal.iter_mut().zip(&rest).for_each(|(own, value)| *own += value * value / square);
            terms.push((1.0 / square, rest));
        }
    }
    Terms { terms, diagonal }
}
