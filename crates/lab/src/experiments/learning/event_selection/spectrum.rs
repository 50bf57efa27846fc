//! How a score from 0 to 1 is spread over background and signal, and what a cut on it keeps.

use super::*;

const BARS: u8 = 20;
/// Of the background. Below this, too few events are left to count.
pub const LEAST_PERCENT: f64 = 0.5;

/// Keeps the events whose score is at least `score`.
#[derive(Clone, Copy)]
pub struct Cut {
    pub score: f64,
    pub background: f64,
    pub signal: f64,
}

/// The events whose score lies between two values.
pub struct Bar {
    pub from: f64,
    pub to: f64,
    /// Of the background and of the signal.
    pub percents: [f64; 2],
}

/// Every cut that keeps other events than the one before, from the strictest to the loosest.
pub struct Spectrum(Vec<Cut>);

impl Spectrum {
    pub fn new(data: &Data, rows: &[u32], scores: &[f32]) -> Self {
        // Each event is the bits of its score, then one for its class. Positive floats sort as their bits do.
        let event = |(&row, score): (&u32, &f32)| score.abs().to_bits() << 1 | data.net_targets[row as usize] as u32;
        let mut events = Vec::from_iter(rows.iter().zip(scores).map(event));
        events.sort_unstable();
        let all_signal = events.iter().filter(|&event| event & 1 == 1).count();
        let all_background = events.len() - all_signal;

        let mut cuts = vec![Cut { score: 1.0, background: 0.0, signal: 0.0 }];
        let mut kept = [0usize; 2];
        for tied in events.chunk_by(|a, b| a >> 1 == b >> 1).rev() {
            for event in tied {
                kept[(event & 1) as usize] += 1;
            }
            cuts.push(Cut {
                score: f32::from_bits(tied[0] >> 1).into(),
                background: kept[0] as f64 / all_background.max(1) as f64,
                signal: kept[1] as f64 / all_signal.max(1) as f64,
            });
        }
        Self(cuts)
    }

    /// The loosest cut that lets this share of the background through. Of events with one score, it may keep a part.
    pub fn cut(&self, background: f64) -> Cut {
        let next = self.0.partition_point(|cut| cut.background <= background);
        let strict = self.0[next - 1];
        let Some(loose) = self.0.get(next) else { return strict };
        let share = (background - strict.background) / (loose.background - strict.background);
        Cut { score: loose.score, background, signal: between([strict.signal, loose.signal], share) }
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
            let place = if step == BARS { 0 } else { self.0.partition_point(|cut| cut.score >= score) - 1 };
            Cut { score, ..self.0[place] }
        };
        let bar = |step: u8| {
            let [low, high] = [edge(step), edge(step + 1)];
            let percents = [low.background - high.background, low.signal - high.signal].map(|share| 100.0 * share);
            Bar { from: low.score, to: high.score, percents }
        };
        (0..BARS).map(bar).collect()
    }
}
