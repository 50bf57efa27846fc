//! Says how learning is going.

use super::*;

/// The share of the targets' variance that a fit must explain on the training and on the validation points.
const GOOD_FIT: [f64; 2] = [0.98, 0.95];
/// The share of those points that must be classified correctly.
const GOOD_ACCURACY: [f64; 2] = [1.0, 0.95];
/// A loss below which the net is also sure of its answers.
const CONFIDENT: f64 = 0.02;

/// Accuracy when classifying, and explained variance when fitting, for the training and the validation points.
fn scores(learner: &Learner) -> [f64; 2] {
    let data = &learner.data;
    let answers = data.answers(&learner.net.predict(&data.net_inputs));
    let mean = data.targets.iter().sum::<f64>() / data.rows() as f64;
    let variance =
        data.targets.iter().map(|target| (target - mean) * (target - mean)).sum::<f64>() / data.rows() as f64;
    // Constant targets have no variance to explain, so errors are then measured against the stage.
    let variance = if variance > 0.0 { variance } else { 0.01 };
    [false, data.validates()].map(|held| {
        let rows = data.examples(held).rows;
        let errors = rows.iter().map(|&row| answers[row as usize] - data.targets[row as usize]);
        let miss = |error: f64| if data.labels.is_empty() { error * error / variance } else { f64::from(error != 0.0) };
        1.0 - errors.map(miss).sum::<f64>() / rows.len() as f64
    })
}

pub fn is_solved(learner: &Learner) -> bool {
    let is_fit = learner.data.labels.is_empty();
    let (scores, needed) = (scores(learner), if is_fit { GOOD_FIT } else { GOOD_ACCURACY });
    scores[0] >= needed[0] && scores[1] >= needed[1] && (is_fit || learner.losses()[0] < CONFIDENT)
}

pub fn verdict(learner: &Learner, outcome: Outcome) -> Verdict {
    let [training, validation] = scores(learner).map(|score| percent((score.max(0.0) * 100.0 + 1e-9).floor() / 100.0));
    let score = match (learner.data.labels.is_empty(), learner.data.validates()) {
        (true, true) => format!("it explains {training} of the variance in training and {validation} in validation"),
        (true, false) => format!("it explains {training} of the variance"),
        (false, true) => {
            format!("{training} of the training points and {validation} of the validation points are right")
        }
        (false, false) => format!("{training} of the points are right"),
    };
    let [loss, held_loss] = learner.losses().map(|loss| loss as f32);
    let recent = || learner.milestones.iter().filter(|milestone| milestone[0] >= learner.changed_at as f32);
    let best = recent().min_by(|a, b| a[2].total_cmp(&b[2]));
    let earlier = recent().rfind(|milestone| milestone[0] >= 96.0 && milestone[0] * 1.5 <= learner.epoch as f32);
    if outcome == Outcome::Diverged {
        let text =
            "Diverged: the learning rate is so high that each update overshoots more. This is the last sound epoch.";
        let slower = map! { "rate" => (learner.settings.rate / 10.0).min(0.03) };
        Verdict::new("diverged", text).rest(Rest::End).remedy("Restart at a lower rate", Edit::Restart(slower))
    } else if outcome == Outcome::Settled {
        Verdict::new("solved", format!("Solved: {score}.")).rest(Rest::Pause)
    } else if let Some(best) =
        best.filter(|best| held_loss > 1.3 * best[2] && held_loss > 2.0 * loss && loss < 0.8 * best[1])
    {
        Verdict::new(
            "overfitting",
            format!("Overfitting: {score}. The validation loss was lower at epoch {}.", best[0]),
        )
    } else if earlier.is_some_and(|earlier| loss > 0.98 * earlier[1]) {
        Verdict::new("stuck", format!("Stuck on a plateau: {score}. Try more units, another rate or a new seed."))
    } else {
        Verdict::new("learning", format!("{}: {score}.", if learner.epoch == 0 { "Untrained" } else { "Learning" }))
    }
}
