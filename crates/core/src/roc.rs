//! The receiver operating characteristic: the share of the signal that a cut on a score keeps, against the share of the
//! background that it lets through.

use crate::error::{Result, check_equal};

/// Keeps the events whose score is at least `score`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cut {
    pub score: f64,
    /// The false positive rate.
    pub background: f64,
    /// The true positive rate.
    pub signal: f64,
}

#[derive(Clone, Debug)]
pub struct Roc {
    /// From the strictest, which keeps nothing, to the loosest. Each keeps more events than the one before.
    cuts: Vec<Cut>,
}

impl Roc {
    /// Each event has a score from 0 to 1, and is either signal or background.
    pub fn new(scores: &[f32], is_signal: &[bool]) -> Result<Self> {
        check_equal("the number of labels", is_signal.len(), scores.len())?;
        // Each event is the bits of its score, then one for its class. Positive floats sort as their bits do.
        let event = |(score, &is_signal): (&f32, &bool)| score.abs().to_bits() << 1 | u32::from(is_signal);
        let mut events = Vec::from_iter(scores.iter().zip(is_signal).map(event));
        events.sort_unstable();
        let count_signal = |events: &[u32]| events.iter().filter(|&event| event & 1 == 1).count();
        let all_signal = count_signal(&events);
        let all_background = events.len() - all_signal;

        let mut cuts = vec![Cut { score: 1.0, background: 0.0, signal: 0.0 }];
        let mut kept = 0;
        let mut kept_signal = 0;
        for tied in events.chunk_by(|a, b| a >> 1 == b >> 1).rev() {
            kept += tied.len();
            kept_signal += count_signal(tied);
            cuts.push(Cut {
                score: f32::from_bits(tied[0] >> 1).into(),
                background: (kept - kept_signal) as f64 / all_background.max(1) as f64,
                signal: kept_signal as f64 / all_signal.max(1) as f64,
            });
        }
        Ok(Self { cuts })
    }

    /// The loosest cut that lets this share of the background through. Of events with one score, it may keep a part,
    /// and it then has their score.
    pub fn at_background(&self, background: f64) -> Cut {
        let next = self.cuts.partition_point(|cut| cut.background <= background).max(1);
        let strict = self.cuts[next - 1];
        let Some(loose) = self.cuts.get(next) else { return strict };
        let share = (background - strict.background) / (loose.background - strict.background);
        let signal = strict.signal + (loose.signal - strict.signal) * share;
        Cut { score: loose.score, background, signal }
    }

    /// The cut that keeps the events with at least this score.
    pub fn at_score(&self, score: f64) -> Cut {
        let next = self.cuts.partition_point(|cut| cut.score >= score).max(1);
        Cut { score, ..self.cuts[next - 1] }
    }
}
