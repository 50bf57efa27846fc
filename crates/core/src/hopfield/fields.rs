//! Running sums from which any unit's field follows, kept up to date as units change.

use super::weights::{Factors, Line, RealFactors, Weights, WholeFactors};
use std::{array::from_fn, sync::Arc};
use wide::{f64x2, i16x8};

/// Units handled together, so that they share their reads and writes of the sums.
pub const GROUP: usize = 4;

/// Fields are not yet divided by [`Weights::divisor`].
#[derive(Clone, Debug)]
pub enum Fields {
    /// The state's overlap with each pattern.
    Whole(Arc<WholeFactors>, Vec<i16x8>),
    /// The state's product with each factor, times the factor's gain.
    Real(Arc<RealFactors>, Vec<f64x2>),
    /// Altered links spoil the factors, so the fields themselves are kept.
    Direct(Weights, Vec<f64>),
}

impl Fields {
    /// For a state of zeros.
    pub fn zero(weights: &Weights) -> Self {
        match &weights.factors {
            _ if weights.is_altered() => Self::Direct(weights.clone(), vec![0.0; weights.units()]),
            Factors::Whole(whole) => Self::Whole(whole.clone(), vec![i16x8::ZERO; whole.blocks]),
            Factors::Real(real) => Self::Real(real.clone(), vec![f64x2::ZERO; real.gains.len()]),
        }
    }

    pub fn new(weights: &Weights, state: &[i8]) -> Self {
        let mut fields = Self::zero(weights);
        let (groups, rest) = state.as_chunks::<GROUP>();
        for (group, &values) in groups.iter().enumerate() {
            fields.follow(GROUP * group, values);
        }
        for (index, &value) in rest.iter().enumerate() {
            fields.follow(GROUP * groups.len() + index, [value]);
        }
        fields
    }

    #[inline(always)]
    pub fn of<const COUNT: usize>(&self, units: [usize; COUNT], state: &[i8]) -> [f64; COUNT] {
        match self {
            Self::Whole(whole, overlaps) => {
                let sums = whole.dots(units, overlaps);
                from_fn(|index| f64::from(sums[index] - whole.excess * i32::from(state[units[index]])))
            }
            Self::Real(real, products) => units.map(|unit| {
                let sum = real.row(unit).iter().zip(products).fold(f64x2::ZERO, |sum, (&a, &b)| sum + a * b);
                sum.reduce_add() - real.excess[unit] * f64::from(state[unit])
            }),
            Self::Direct(_, fields) => units.map(|unit| fields[unit]),
        }
    }

    #[inline(never)]
    pub fn at(&self, unit: usize, state: &[i8]) -> f64 {
        self.of([unit], state)[0]
    }

    /// Accounts for changes of the units from `first` on.
    #[inline]
    pub fn follow<const COUNT: usize>(&mut self, first: usize, changes: [i8; COUNT]) {
        let each = (first..).zip(changes.map(f64::from));
        match self {
            Self::Whole(whole, overlaps) => {
                let terms: [_; COUNT] =
                    from_fn(|index| (whole.row(first + index), i16x8::splat(changes[index].into())));
                for (block, overlap) in overlaps[..whole.blocks].iter_mut().enumerate() {
                    *overlap = terms.iter().fold(*overlap, |sum, &(row, change)| sum + row[block] * change);
                }
            }
            Self::Real(real, products) => each.for_each(|(unit, change)| {
                for ((product, &value), &gain) in products.iter_mut().zip(real.row(unit)).zip(&real.gains) {
                    *product += value * gain * change;
                }
            }),
            Self::Direct(weights, fields) => {
                each.for_each(|(unit, change)| weights.add_line(Line::OutOf(unit), change, fields))
            }
        }
    }
}
