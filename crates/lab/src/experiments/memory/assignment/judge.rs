//! What ordinary algorithms make of the table, and how scores compare.

use super::*;
use neuroid_core::assignment::reference;

/// The 8! solutions of this size can still be listed at once.
const LARGEST_LISTED: usize = 8;
/// Sums in another order may round differently, by far less than this share of their terms.
const ROUNDING: f64 = 1e-12;

impl Aim {
    /// The net and the algorithms seek the largest sum, so they get costs with the opposite sign.
    pub fn gain(self, value: f64) -> f64 {
        match self {
            Self::Most => value,
            Self::Least => -value,
        }
    }

    /// What an entry of the table is.
    pub fn entry(self) -> &'static str {
        match self {
            Self::Most => "quality",
            Self::Least => "cost",
        }
    }

    /// What a sum of entries is.
    pub fn total(self) -> &'static str {
        match self {
            Self::Most => "score",
            Self::Least => "cost",
        }
    }
}

/// A sum of entries of the table.
#[derive(Clone, Copy)]
pub struct Score {
    pub sum: f64,
    /// A bound on its error of rounding.
    dust: f64,
}

impl Score {
    pub fn of(table: &[f64], units: &[usize]) -> Self {
        let entries = || units.iter().map(|&unit| table[unit]);
        // Adding zero turns −0 into 0.
        Self { sum: entries().sum::<f64>() + 0.0, dust: ROUNDING * entries().map(f64::abs).sum::<f64>() }
    }

    pub fn is_beaten_by(self, other: f64, aim: Aim) -> bool {
        aim.gain(other - self.sum) > self.dust.max(ROUNDING * other.abs())
    }

    /// With every digit that the entries give it, and none that rounding does.
    pub fn text(self) -> String {
        let decimals = (-libm::log10(self.dust)).ceil().clamp(0.0, 320.0) as usize;
        exact(format!("{:.decimals$}", self.sum).parse().unwrap_or(self.sum))
    }
}

pub struct Judge {
    pub greedy: Score,
    pub optimum: Score,
    /// The units of one best assignment.
    pub best_units: Vec<usize>,
    /// The sum of every assignment. Empty if there are too many.
    pub all: Vec<f64>,
}

impl Judge {
    pub fn new(size: usize, table: &[f64], aim: Aim) -> Self {
        let gains = Vec::from_iter(table.iter().map(|&value| aim.gain(value)));
        let gains = as_rows(&gains, size);
        let units = |tasks: Vec<usize>| Vec::from_iter((0..size).map(|person| person * size + tasks[person]));
        let best_units = units(reference::optimum(gains).expect(SHAPES_FIT));
        Self {
            greedy: Score::of(table, &units(reference::greedy(gains).expect(SHAPES_FIT))),
            optimum: Score::of(table, &best_units),
            best_units,
            all: if size <= LARGEST_LISTED {
                reference::all_scores(as_rows(table, size)).expect(SHAPES_FIT)
            } else {
                vec![]
            },
        }
    }
}
