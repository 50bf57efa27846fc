//! Says how learning is going.

use super::*;

/// The share of the targets' variance that a fit must explain on the training and on the validation points.
const GOOD_FIT: [f64; 2] = [0.98, 0.95];
/// The share of those points that must be classified correctly.
const GOOD_ACCURACY: [f64; 2] = [1.0, 0.95];
/// A loss for each target column below which the net is also sure of its answers.
const CONFIDENT: f64 = 0.02;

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

    fn recent(&self) -> impl DoubleEndedIterator<Item = &[f32]> {
        self.history.entries().filter(|entry| entry[0] >= self.changed_at as f32)
    }

    /// Whether the loss has hardly fallen for at least the last third of the epochs.
    pub fn is_stuck(&self) -> bool {
        let earlier = self.recent().rfind(|entry| entry[0] >= 96.0 && entry[0] * 1.5 <= self.epoch as f32);
        earlier.is_some_and(|earlier| self.marks().losses[0] as f32 > 0.98 * earlier[1])
    }

    /// The scores, in words.
    pub fn report(&self) -> String {
        let [training, validation] =
            self.marks().scores.map(|score| percent((score.max(0.0) * 100.0 + 1e-9).floor() / 100.0));
        let is_sampled = self.sample.iter().zip(&self.data.split).any(|(sample, all)| sample.len() < all.len());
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
        report + if is_sampled { ", judged on a sample" } else { "" }
    }

    pub fn verdict(&self, outcome: Outcome) -> Verdict {
        let (score, [loss, held_loss]) = (self.report(), self.marks().losses.map(|loss| loss as f32));
        let best = self.recent().min_by(|a, b| a[2].total_cmp(&b[2]));
        if outcome == Outcome::Settled {
            Verdict::new("solved", format!("Solved: {score}.")).rest(Rest::Pause)
        } else if let Some(best) =
            best.filter(|best| held_loss > 1.3 * best[2] && held_loss > 2.0 * loss && loss < 0.8 * best[1])
        {
            Verdict::new(
                "overfitting",
                format!("Overfitting: {score}. The validation loss was lower at epoch {}.", best[0]),
            )
        } else if self.is_stuck() {
            Verdict::new("stuck", format!("Stuck on a plateau: {score}. Try more units, another rate or a new seed."))
        } else {
            Verdict::new(
                "learning",
                format!("{}: {score}.", if self.epoch + self.part == 0 { "Untrained" } else { "Learning" }),
            )
        }
    }
}
