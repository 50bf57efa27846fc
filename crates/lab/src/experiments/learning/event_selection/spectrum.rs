//! How a score from 0 to 1 is spread over background and signal, and what a cut on it keeps.

use super::*;
use neuroid_core::roc::{Cut, Roc};

const BARS: u8 = 20;
/// Of the background. Below this, too few events are left to count.
pub const LEAST_PERCENT: f64 = 0.5;

/// The events whose score lies between two values.
pub struct Bar {
    pub from: f64,
    pub to: f64,
    /// Of the background and of the signal.
    pub percents: [f64; 2],
}

pub struct Spectrum(Roc);

impl Spectrum {
    /// `scores` has one for each of these rows.
    pub fn new(data: &Data, rows: &[u32], scores: &[f32]) -> Self {
        let is_signal = Vec::from_iter(rows.iter().map(|&row| data.net_targets[row as usize] == 1.0));
        Self(Roc::new(scores, &is_signal).expect(SHAPES_FIT))
    }

    /// The loosest cut that lets this share of the background through.
    pub fn cut(&self, background: f64) -> Cut {
        self.0.at_background(background)
    }

    /// Signal against background, in per cent.
    pub fn efficiencies(&self) -> Vec<[f64; 2]> {
        let cuts = (0..=50).map(|step| self.cut(libm::pow(LEAST_PERCENT / 100.0, f64::from(50 - step) / 50.0)));
        cuts.map(|cut| [100.0 * cut.background, 100.0 * cut.signal]).collect()
    }

    /// From the lowest scores to the highest.
    pub fn histogram(&self) -> Vec<Bar> {
        let edge = |step: u8| {
            let score = f64::from(step) / f64::from(BARS);
            // The last bar also holds the scores of exactly 1.
            if step == BARS { Cut { score, background: 0.0, signal: 0.0 } } else { self.0.at_score(score) }
        };
        let bar = |step: u8| {
            let [low, high] = [edge(step), edge(step + 1)];
            let percents = [low.background - high.background, low.signal - high.signal].map(|share| 100.0 * share);
            Bar { from: low.score, to: high.score, percents }
        };
        (0..BARS).map(bar).collect()
    }
}
