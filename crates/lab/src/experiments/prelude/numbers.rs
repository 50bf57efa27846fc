//! Small calculations for drawing and for gestures.

use super::*;

/// The least and the greatest, counting `with` too.
pub fn span(values: &[f64], with: f64) -> [f64; 2] {
    values.iter().fold([with; 2], |[low, high], &value| [low.min(value), high.max(value)])
}

/// Positive floats are in the same order as their bits, which are quicker to compare.
pub fn magnitude_of_singles(values: &[f32]) -> f64 {
    f32::from_bits(values.iter().fold(0, |most, value| value.abs().to_bits().max(most))).into()
}

/// The value at a share of the way between two ends.
pub fn between([from, to]: [f64; 2], share: f64) -> f64 {
    from + (to - from) * share
}

/// With two decimals, so that a column of numbers lines up.
pub fn decimals(value: f64) -> String {
    format!("{:.2}", rounded(value, 2)).replace('-', "−")
}

/// Each point of a gesture with the one before it. The first comes with itself, so that a tap is a move too.
pub fn moves(path: &[[f64; 2]]) -> Vec<[[f64; 2]; 2]> {
    (0..path.len()).map(|at| [path[at.saturating_sub(1)], path[at]]).collect()
}

/// A closed outline.
pub fn ellipse([x, y]: [f64; 2], [wide, high]: [f64; 2]) -> Vec<[f64; 2]> {
    let turns = (0..49).map(|at| libm::sincos(std::f64::consts::TAU * f64::from(at) / 48.0));
    turns.map(|(sine, cosine)| [x + wide * cosine, y + high * sine]).collect()
}
