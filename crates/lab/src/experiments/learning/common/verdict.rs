//! Says how learning is going.

use super::*;

/// The share of the targets' variance that a fit must explain on the training and on the validation points.
const GOOD_FIT: [f64; 2] = [0.98, 0.95];
/// The share of those points that must be classified correctly.
const GOOD_ACCURACY: [f64; 2] = [1.0, 0.95];
/// A loss for each target column below which the net is also sure of its answers.
const CONFIDENT: f64 = 0.02;

/// Before this, a slow start cannot be told from a plateau.
const FIRST_PLATEAU_EPOCH: f32 = 96.0;

pub const RATE_IS_ZERO: &str = "The learning rate is 0, so no weight changes.";

#[derive(Clone, Copy)]
struct Losses {
    epoch: f32,
    training: f32,
    held: f32,
}

/// One less the mean miss on `rows`. A row with any wrong label misses by 1, and a quantity by its squared error over
/// its variance in `training`.
pub fn score(data: &Data, training: &[u32], rows: &[u32], answers: &[f64]) -> f64 {
    let (table, count) = (&data.rows, data.labels.len());
    let variance = |column: usize| {
        let values = || training.iter().map(|&row| table.cell(row as usize, column));
        let mean = values().sum::<f64>() / training.len() as f64;
        let variance = values().map(|value| (value - mean) * (value - mean)).sum::<f64>() / training.len() as f64;
        // Constant targets have no variance to explain, so errors are then measured against the stage.
        variance.max(0.01 * data.scales[column][1] * data.scales[column][1] * f64::from(variance < 1e-60))
    };
    let variances = Vec::from_iter((table.columns()..table.names.len()).map(variance));
    let miss = |(&row, answers): (&u32, &[f64])| {
        let errors = answers.iter().zip(table.targets_of(row as usize)).map(|(answer, target)| answer - target);
        errors.enumerate().fold(0.0, |miss: f64, (target, error)| match data.labels[target].is_empty() {
            true => miss + error * error / variances[target] / count as f64,
            false => miss.max(f64::from(error != 0.0)),
        })
    };
    1.0 - rows.iter().zip(answers.chunks(count)).map(miss).sum::<f64>() / rows.len() as f64
}

impl Learner {
    pub fn is_solved(&self) -> bool {
        let (marks, is_fit) = (self.marks(), !self.data.classifies());
        let needed = if is_fit { GOOD_FIT } else { GOOD_ACCURACY };
        let is_sure = is_fit || marks.losses[0] < CONFIDENT * self.data.labels.len() as f64;
        marks.scores[0] >= needed[0] && marks.scores[1] >= needed[1] && is_sure
    }

    /// The history since the user last interfered, oldest first.
    fn recent(&self) -> impl DoubleEndedIterator<Item = Losses> {
        let entries =
            self.history.entries().map(|entry| Losses { epoch: entry[0], training: entry[1], held: entry[2] });
        entries.filter(|losses| losses.epoch >= self.changed_at as f32)
    }

    fn present(&self) -> Losses {
        let [training, held] = self.marks().losses.map(|loss| loss as f32);
        Losses { epoch: self.epoch as f32, training, held }
    }

    /// A moment at least a third of the epochs ago, if the loss has hardly fallen since.
    fn stuck_since(&self) -> Option<Losses> {
        let now = self.present();
        let earlier = self.recent().rfind(|then| then.epoch >= FIRST_PLATEAU_EPOCH && then.epoch * 1.5 <= now.epoch);
        earlier.filter(|then| now.training > 0.98 * then.training)
    }

    pub fn is_stuck(&self) -> bool {
        self.stuck_since().is_some()
    }

    /// The moment of the least held loss, if that has since risen while the training loss has fallen.
    fn overfitting_since(&self) -> Option<Losses> {
        let now = self.present();
        let best = self.recent().min_by(|a, b| a.held.total_cmp(&b.held))?;
        let has_parted = now.held > 1.3 * best.held && now.training < 0.8 * best.training;
        (has_parted && now.held > 2.0 * now.training).then_some(best)
    }

    /// The scores, in words.
    pub fn report(&self) -> String {
        // Rounding down keeps "100%" for a score that is perfect.
        let [training, validation] =
            self.marks().scores.map(|score| percent((score.max(0.0) * 100.0 + 1e-9).floor() / 100.0));
        let report = match (self.data.classifies(), self.data.validates()) {
            (false, true) => {
                format!("it explains {training} of the variance in training and {validation} in validation")
            }
            (false, false) => format!("it explains {training} of the variance"),
            (true, true) => {
                format!("{training} of the training points and {validation} of the validation points are right")
            }
            (true, false) => format!("{training} of the points are right"),
        };
        report + if self.is_sampled(0) || self.is_sampled(1) { ", judged on a sample" } else { "" }
    }

    pub fn verdict(&self, outcome: Outcome) -> Verdict {
        let score = self.report();
        if outcome == Outcome::Settled {
            return Verdict::new("solved", format!("Solved: {score}.")).rest(Rest::Pause);
        }
        let verdict = if let Some(best) = self.overfitting_since() {
            let text = format!("Overfitting: {score}. The validation loss was lower at epoch {}.", best.epoch);
            Verdict::new("overfitting", text)
        } else if let Some(earlier) = self.stuck_since() {
            self.stuck_verdict(&score, earlier)
        } else if self.epoch == 0 && self.part == 0 {
            Verdict::new("learning", format!("Untrained: {score}."))
        } else {
            Verdict::new("learning", format!("So far {score}."))
        };
        if self.training.rate == 0.0 { verdict.because(RATE_IS_ZERO) } else { verdict }
    }

    fn stuck_verdict(&self, score: &str, earlier: Losses) -> Verdict {
        let epoch = earlier.epoch;
        if self.present().training > 1.1 * earlier.training {
            return Verdict::new("stuck", format!("No progress: {score}. The loss is higher than at epoch {epoch}."))
                .suggest(Needs::Setting("rate"), "Try a lower learning rate.");
        }
        let text = format!("Stuck on a plateau: {score}. The loss has fallen by less than 2% since epoch {epoch}.");
        Verdict::new("stuck", text).suggest(Needs::Setting("layers"), "More hidden units may help.")
    }
}
