//! Steinbuch's learning matrix: one linear unit for each stored pattern, whose weights are that pattern.
//!
//! ```text
//! y_k = Σ_i p_ki x_i
//! ```
//!
//! The net is a [`Net`] of one layer. This module decides its answer, and counts how much damage that answer survives.

use crate::arrays::{row_major, to_view};
use crate::error::{Result, check_at_most, check_equal};
use crate::feedforward::Net;
use ndarray::ArrayView2;

/// The most inputs that [`count_answers`] damages at once.
pub const MAX_DAMAGED: usize = 3;
/// Every subset of the inputs is looked at, so there must not be many.
const MAX_INPUTS: usize = 24;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Decision {
    /// The outputs with the largest sum win.
    Largest,
    /// Those whose sum is above this win.
    Threshold(f64),
}

impl Decision {
    pub fn winners(self, sums: &[f32]) -> Vec<usize> {
        let largest = sums.iter().copied().fold(f32::NEG_INFINITY, f32::max);
        let wins = |&output: &usize| match self {
            Self::Largest => sums[output] == largest,
            Self::Threshold(threshold) => f64::from(sums[output]) > threshold,
        };
        (0..sums.len()).filter(wins).collect()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Damage {
    /// The input becomes 0.
    Dead,
    /// The input changes its sign.
    Flipped,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Answers {
    /// The pattern's own output wins alone.
    pub right: u32,
    /// It wins along with others.
    pub tied: u32,
    pub wrong: u32,
}

/// The answers over all ways to damage 1, 2 and 3 inputs of each pattern. `patterns` is `(outputs, inputs)`.
pub fn count_answers(
    net: &Net,
    patterns: ArrayView2<i8>,
    decision: Decision,
    damage: Damage,
) -> Result<[Answers; MAX_DAMAGED]> {
    let (outputs, inputs) = patterns.dim();
    check_equal("the number of patterns", outputs, net.outputs().len())?;
    check_equal("the length of a pattern", inputs, net.inputs())?;
    check_at_most("the length of a pattern", inputs, MAX_INPUTS)?;
    let factor = match damage {
        Damage::Dead => 0.0,
        Damage::Flipped => -1.0,
    };
    // A mask has a bit for each damaged input.
    let masks = Vec::from_iter((1..1u32 << inputs).filter(|mask| mask.count_ones() as usize <= MAX_DAMAGED));
    let mut counts = [Answers::default(); MAX_DAMAGED];
    for (output, pattern) in row_major(patterns).chunks(inputs).enumerate() {
        let mut damaged = Vec::with_capacity(masks.len() * inputs);
        for mask in &masks {
            for (input, &sign) in pattern.iter().enumerate() {
                let value = f32::from(sign);
                damaged.push(if mask >> input & 1 == 1 { value * factor } else { value });
            }
        }
        let sums = net.predict(to_view((masks.len(), inputs), &damaged))?;
        for (mask, sums) in masks.iter().zip(row_major(sums.view()).chunks(outputs)) {
            let answers = &mut counts[mask.count_ones() as usize - 1];
            let winners = decision.winners(sums);
            if !winners.contains(&output) {
                answers.wrong += 1;
            } else if winners.len() > 1 {
                answers.tied += 1;
            } else {
                answers.right += 1;
            }
        }
    }
    Ok(counts)
}
