//! How a score from 0 to 1 is spread over background and signal, and what a cut on it keeps.

use super::*;

const BINS: usize = 2000;
/// Of the background. Below this, too few events are left to count.
pub const LEAST_PERCENT: f64 = 0.5;

/// Keeps the events whose score is at least `score`.
#[derive(Clone, Copy)]
pub struct Cut {
    pub score: f64,
    pub background: f64,
    pub signal: f64,
}

/// Widens both ends of the range from 0 to 1, where a confident net puts nearly all events.
fn stretched(score: f32) -> f32 {
    score.sqrt() / (score.sqrt() + (1.0 - score).max(0.0).sqrt())
}

fn unstretched(place: f64) -> f64 {
    place * place / (place * place + (1.0 - place) * (1.0 - place))
}

/// From the strictest cut to the loosest.
pub struct Spectrum(Vec<Cut>);

impl Spectrum {
    pub fn new(data: &Data, rows: &[u32], scores: &[f32]) -> Self {
        let mut above = vec![[0u32; 2]; BINS + 1];
        for (&row, score) in rows.iter().zip(scores) {
            above[BINS - ((stretched(*score) * BINS as f32) as usize).min(BINS - 1)]
                [data.net_targets[row as usize] as usize] += 1;
        }
        (1..=BINS).for_each(|bin| above[bin] = [0, 1].map(|class| above[bin][class] + above[bin - 1][class]));
        let share = |bin: usize, class: usize| f64::from(above[bin][class]) / f64::from(above[BINS][class].max(1));
        let cut = |bin: usize| Cut {
            score: unstretched(1.0 - bin as f64 / BINS as f64),
            background: share(bin, 0),
            signal: share(bin, 1),
        };
        Self((0..=BINS).map(cut).collect())
    }

    /// The loosest cut that lets this share of the background through.
    pub fn cut(&self, background: f64) -> Cut {
        let next = self.0.partition_point(|cut| cut.background <= background).min(BINS);
        let (strict, loose) = (self.0[next - 1], self.0[next]);
        let share = ((background - strict.background) / (loose.background - strict.background).max(1e-12)).min(1.0);
        Cut {
            score: between([strict.score, loose.score], share),
            background,
            signal: between([strict.signal, loose.signal], share),
        }
    }

    /// Signal against background, in per cent.
    pub fn efficiencies(&self) -> Vec<[f64; 2]> {
        let cuts = (0..=50).map(|step| self.cut(libm::pow(LEAST_PERCENT / 100.0, f64::from(50 - step) / 50.0)));
        cuts.map(|cut| [100.0 * cut.background, 100.0 * cut.signal]).collect()
    }

    /// The outline of the histogram of one kind of event, in per cent.
    pub fn histogram(&self, kind: fn(&Cut) -> f64) -> Vec<[f64; 2]> {
        let edge = |step: u8| &self.0[BINS - (stretched(1.0 - f32::from(step) / 20.0) * BINS as f32).round() as usize];
        let edges = Vec::from_iter((0..=20).map(edge));
        let tops = edges
            .windows(2)
            .flat_map(|bin| [0, 1].map(|edge| [bin[edge].score, 100.0 * (kind(bin[1]) - kind(bin[0]))]));
        [[1.0, 0.0]].into_iter().chain(tops).chain([[0.0, 0.0]]).collect()
    }
}
