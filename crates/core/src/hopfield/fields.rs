//! Running sums from which any unit's field follows, kept up to date as units change.

use super::weights::{Factors, RealFactors, Weights, WholeFactors};
use std::sync::Arc;
use wide::{f64x2, i16x8};

/// Fields are not yet divided by [`Weights::divisor`].
#[derive(Clone, Debug)]
pub enum Fields {
    /// The state's overlap with each pattern.
    Whole(Arc<WholeFactors>, Vec<i16x8>),
    /// The state's product with each factor, times the factor's gain.
    Real(Arc<RealFactors>, Vec<f64x2>),
    /// Cut links spoil the factors, so the fields themselves are kept.
    Direct(Weights, Vec<f64>),
}

impl Fields {
    pub fn new(weights: &Weights, state: &[i8]) -> Self {
        let mut fields = match &weights.factors {
            _ if weights.is_cut() => Self::Direct(weights.clone(), vec![0.0; state.len()]),
            Factors::Whole(whole) => Self::Whole(whole.clone(), vec![i16x8::ZERO; whole.blocks]),
            Factors::Real(real) => Self::Real(real.clone(), vec![f64x2::ZERO; real.gains.len()]),
        };
        state.iter().enumerate().for_each(|(unit, &value)| fields.follow(unit, value));
        fields
    }

    #[inline(always)]
    pub fn at(&self, unit: usize, state: i8) -> f64 {
        match self {
            Self::Whole(whole, overlaps) => f64::from(whole.dot(unit, overlaps) - whole.excess * i32::from(state)),
            Self::Real(real, products) => {
                let sum = real.row(unit).iter().zip(products).fold(f64x2::ZERO, |sum, (&a, &b)| sum + a * b);
                sum.reduce_add() - real.excess[unit] * f64::from(state)
            }
            Self::Direct(_, fields) => fields[unit],
        }
    }

    /// Accounts for `unit` having changed by `change`.
    #[inline]
    pub fn follow(&mut self, unit: usize, change: i8) {
        match self {
            Self::Whole(whole, overlaps) => {
                let change = i16x8::splat(change.into());
                overlaps.iter_mut().zip(whole.row(unit)).for_each(|(overlap, &value)| *overlap += value * change);
            }
            Self::Real(real, products) => {
                let change = f64x2::splat(change.into());
                for ((product, &value), &gain) in products.iter_mut().zip(real.row(unit)).zip(&real.gains) {
                    *product += value * gain * change;
                }
            }
            Self::Direct(weights, fields) => weights.add_row(unit, change.into(), fields),
        }
    }
}
