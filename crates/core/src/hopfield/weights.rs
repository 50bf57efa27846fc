//! The three learning rules. Each gives a matrix of low rank, apart from its diagonal, so only its factors are stored:
//! memory and the cost of a sweep grow with units × patterns, not with units².

use crate::arrays::{row_major, to_array};
use crate::error::{Result, check_index, check_range};
use crate::jobs::{Meter, finish};
use crate::random::{Random, Stream, scramble};
use crate::vector::dot;
use ndarray::{Array2, ArrayView2};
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

/// A row or a column of the matrix.
#[derive(Clone, Copy)]
pub(super) enum Line {
    Into(usize),
    OutOf(usize),
}

/// A weight matrix, symmetric unless it is made otherwise. Clones share their memory.
#[derive(Clone, Debug)]
pub struct Weights {
    units: usize,
    pub(super) factors: Factors,
    /// A link is cut if its hash is below this.
    cut_below: u64,
    key: u64,
    /// What the learned weights are multiplied by.
    learned_share: f64,
    /// The random numbers that are added to them lie within ± this.
    random_range: f64,
    /// To, from and the unscaled weight of each link that was set by hand.
    edits: Arc<[(usize, usize, f64)]>,
}

impl Weights {
    /// Stores `patterns`, which is `(patterns, units)` of ±1. Overlaps are held in 16 bits, which allows 32,767 units.
    pub fn train(patterns: ArrayView2<i8>, rule: Learning, self_connections: bool) -> Result<Self> {
        finish(Self::train_async(patterns, rule, self_connections))
    }

    /// The same, with pauses.
    pub async fn train_async(patterns: ArrayView2<'_, i8>, rule: Learning, self_connections: bool) -> Result<Self> {
        let units = patterns.ncols();
        check_range("the number of units", units, 1..=i16::MAX as usize)?;
        let values = row_major(patterns);
        let patterns = Vec::from_iter(values.chunks(units));
        let factors = if rule == Learning::Hebb {
            Factors::Whole(Arc::new(WholeFactors::new(units, &patterns, self_connections).await))
        } else {
            let mut terms = Terms::new(units);
            let mut meter = Meter::default();
            for pattern in patterns {
                let pattern = pattern.iter().map(|&value| f64::from(value)).collect();
                if rule == Learning::Storkey {
                    terms.add_by_storkey(pattern)
                } else {
                    terms.add_by_projection(pattern)
                }
                meter.spend((units * (terms.terms.len() + 4)) as f64).await;
            }
            Factors::Real(Arc::new(RealFactors::new(terms, self_connections).await))
        };
        Ok(Self { units, factors, cut_below: 0, key: 0, learned_share: 1.0, random_range: 0.0, edits: Arc::new([]) })
    }

    /// Cuts each link between two units, in both directions, with probability `share`.
    /// Like the next two changes, this leaves no factors to spare the work: a new state costs units² × patterns.
    pub fn cut(self, share: f64, seed: u32) -> Self {
        Self { cut_below: (share * u64::MAX as f64) as u64, key: key(seed), ..self }
    }

    /// Replaces `share` of each weight by a random number that is drawn apart for each direction. The random part
    /// has the spread of Hebb's weights for `patterns` random patterns.
    pub fn skew(self, share: f64, patterns: usize, seed: u32) -> Self {
        let reach = (3.0 * patterns.max(1) as f64).sqrt() * self.divisor() / self.units as f64;
        Self { learned_share: 1.0 - share, random_range: share * reach, key: key(seed), ..self }
    }

    /// Sets single weights, each given once as to, from and its value, in that direction only.
    pub fn edit(self, links: &[(usize, usize, f64)]) -> Result<Self> {
        for &(to, from, _) in links {
            check_index("the number of units that a link is among", self.units, to.max(from))?;
        }
        let edits = links.iter().map(|&(to, from, weight)| (to, from, weight * self.divisor())).collect();
        Ok(Self { edits, ..self })
    }

    pub fn units(&self) -> usize {
        self.units
    }

    pub fn get(&self, to: usize, from: usize) -> f64 {
        let edit = self.edits.iter().rfind(|edit| (edit.0, edit.1) == (to, from));
        edit.map_or_else(|| self.unscaled(to, from), |edit| edit.2) / self.divisor()
    }

    /// The whole matrix `(to, from)`, which the net itself never builds.
    pub fn to_array(&self) -> Array2<f64> {
        let units = self.units;
        to_array((units, units), (0..units * units).map(|link| self.get(link / units, link % units)).collect())
    }

    /// Whether links have been cut, skewed or edited.
    pub fn is_altered(&self) -> bool {
        self.cut_below > 0 || self.random_range > 0.0 || !self.edits.is_empty()
    }

    /// Under the projection rule, how many dimensions the patterns span. Under the others, an upper bound of that.
    pub fn rank(&self) -> usize {
        match &self.factors {
            Factors::Whole(whole) => 8 * whole.blocks,
            Factors::Real(real) => {
                real.gains.iter().flat_map(|pair| pair.to_array()).filter(|&gain| gain != 0.0).count()
            }
        }
    }

    /// Roughly the nanoseconds that working out one row or column takes.
    pub fn line_cost(&self) -> f64 {
        (3 * self.units + self.bytes() / 32 + 10 * self.edits.len()) as f64
    }

    /// What turns the stored numbers into weights.
    pub(super) fn divisor(&self) -> f64 {
        if matches!(self.factors, Factors::Whole(_)) { self.units as f64 } else { 1.0 }
    }

    /// Adds a multiple of a line of unscaled weights to `sums`.
    #[inline(never)]
    pub(super) fn add_line(&self, line: Line, factor: f64, sums: &mut [f64]) {
        let link = |other: usize| match line {
            Line::Into(unit) => (unit, other),
            Line::OutOf(unit) => (other, unit),
        };
        sums.iter_mut()
            .enumerate()
            .for_each(|(other, sum)| *sum += factor * self.unscaled(link(other).0, link(other).1));
        for &(to, from, weight) in self.edits.iter() {
            if let Some(other) = [to, from].into_iter().find(|&other| link(other) == (to, from)) {
                sums[other] += factor * (weight - self.unscaled(to, from));
            }
        }
    }

    #[inline(always)]
    fn unscaled(&self, to: usize, from: usize) -> f64 {
        let link = (to.min(from) << 16 | to.max(from)) as u64;
        // A product, not a branch: which links are cut cannot be predicted.
        let is_kept = (to == from) | (scramble(self.key | link) >= self.cut_below);
        let weight = match &self.factors {
            Factors::Whole(whole) => {
                f64::from(whole.dots([to], whole.row(from))[0] - whole.excess * i32::from(to == from))
            }
            Factors::Real(real) => real.product(to, from) - if to == from { real.excess[to] } else { 0.0 },
        };
        if self.random_range == 0.0 || to == from {
            return weight * f64::from(is_kept);
        }
        let random = (scramble(!self.key ^ (to << 16 | from) as u64) as i64) as f64 / i64::MAX as f64;
        (self.learned_share * weight + self.random_range * random) * f64::from(is_kept)
    }

    pub(super) fn bytes(&self) -> usize {
        match &self.factors {
            Factors::Whole(whole) => size_of_val(whole.values.as_slice()),
            Factors::Real(real) => size_of_val(real.values.as_slice()),
        }
    }
}

/// Makes the hashes of links depend on the seed.
fn key(seed: u32) -> u64 {
    u64::from(Random::new(seed, Stream::Weights).bits()) << 32
}

impl WholeFactors {
    async fn new(units: usize, patterns: &[&[i8]], self_connections: bool) -> Self {
        let blocks = patterns.len().div_ceil(8);
        let excess = if self_connections { 0 } else { patterns.len() as i32 };
        let (mut factors, mut meter) =
            (Self { values: vec![i16x8::ZERO; units * blocks], blocks, excess }, Meter::default());
        for (block, eight) in patterns.chunks(8).enumerate() {
            factors.put(block, eight, units);
            meter.spend(8.0 * units as f64).await;
        }
        factors
    }

    #[inline(never)]
    fn put(&mut self, block: usize, eight: &[&[i8]], units: usize) {
        // Spare lanes are filled from any pattern, and then cleared.
        let is_used = i16x8::from_array(std::array::from_fn(|lane| -i16::from(lane < eight.len())));
        let eight: [&[i8]; 8] = std::array::from_fn(|lane| &eight.get(lane).unwrap_or(&eight[0])[..units]);
        for (unit, row) in self.values.chunks_exact_mut(self.blocks).enumerate() {
            row[block] = i16x8::from_array(eight.map(|pattern| pattern[unit].into())) & is_used;
        }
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
    /// The diagonal that the terms themselves give, which Storkey's rule leaves out of its fields.
    own_diagonal: Vec<f64>,
}

impl RealFactors {
    async fn new(Terms { terms, diagonal, .. }: Terms, self_connections: bool) -> Self {
        let blocks = terms.len().div_ceil(2);
        let mut meter = Meter::default();
        let (mut values, mut gains) = (vec![f64x2::ZERO; diagonal.len() * blocks], vec![f64x2::ZERO; blocks]);
        for (index, (gain, vector)) in terms.into_iter().enumerate() {
            gains[index / 2].as_mut_array()[index % 2] = gain;
            for (row, value) in values.chunks_exact_mut(blocks).zip(vector) {
                row[index / 2].as_mut_array()[index % 2] = value;
            }
            meter.spend(5.0 * diagonal.len() as f64).await;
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

fn add_scaled(sum: &mut [f64], factor: f64, vector: &[f64]) {
    sum.iter_mut().zip(vector).for_each(|(sum, value)| *sum += factor * value);
}

impl Terms {
    fn new(units: usize) -> Self {
        Self { terms: vec![], diagonal: vec![0.0; units], own_diagonal: vec![0.0; units] }
    }

    /// Off the diagonal, one pattern gives `W' = (1 + 2/N) W + ((p − h)(p − h)ᵀ − h hᵀ) / N`, where `h = W p`.
    #[inline(never)]
    fn add_by_storkey(&mut self, pattern: Vec<f64>) {
        let rate = 1.0 / pattern.len() as f64;
        let mut field: Vec<f64> = pattern.iter().zip(&self.own_diagonal).map(|(value, own)| -own * value).collect();
        for (gain, vector) in &mut self.terms {
            add_scaled(&mut field, *gain * dot(vector, &pattern), vector);
            *gain *= 1.0 + 2.0 * rate;
        }
        for unit in 0..pattern.len() {
            let change = rate * (1.0 - 2.0 * pattern[unit] * field[unit]);
            self.diagonal[unit] += change;
            self.own_diagonal[unit] = self.own_diagonal[unit] * (1.0 + 2.0 * rate) + change;
        }
        let mut error = pattern;
        add_scaled(&mut error, -1.0, &field);
        self.terms.extend([(rate, error), (-rate, field)]);
    }

    /// Gram-Schmidt orthogonalisation, which passes over patterns that the earlier ones already span.
    #[inline(never)]
    fn add_by_projection(&mut self, mut rest: Vec<f64>) {
        for (gain, vector) in &self.terms {
            let share = gain * dot(vector, &rest);
            add_scaled(&mut rest, -share, vector);
        }
        let square = dot(&rest, &rest);
        if square > 1e-9 {
            self.diagonal.iter_mut().zip(&rest).for_each(|(own, value)| *own += value * value / square);
            self.terms.push((1.0 / square, rest));
        }
    }
}
