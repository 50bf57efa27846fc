//! How a window of the latest values becomes the net's inputs, and its answer the next value.

use super::*;
use neuroid_core::autoregression::best_order;

/// What an automatic window holds if the net predicts values.
const USUAL_WINDOW: usize = 8;
/// How many standard deviations of the changes the net sees as 1. So many keep its units nearly linear, and then it
/// copes with larger changes than it was trained on.
const DEVIATIONS_PER_UNIT: f64 = 16.0;

#[derive(Clone, Copy)]
pub struct Windows {
    /// In values.
    pub length: usize,
    pub predicts_changes: bool,
    /// 1 if the past never fell, −1 if it never rose, and otherwise 0.
    direction: f64,
}

fn changes(values: &[f64]) -> impl Iterator<Item = f64> {
    values.windows(2).map(|pair| pair[1] - pair[0])
}

fn direction(values: &[f64]) -> f64 {
    let rises = changes(values).any(|change| change > 0.0);
    let falls = changes(values).any(|change| change < 0.0);
    f64::from(rises) - f64::from(falls)
}

impl Windows {
    /// Only the `past` decides, so that nothing leaks from the future.
    pub fn choose(settings: &Settings, is_built_in: bool, past: &[f64]) -> Result<Self> {
        let predicts_changes = match settings.predicts {
            Predicts::Automatic => !is_built_in,
            Predicts::Values => false,
            Predicts::Changes => true,
        };
        // Training needs at least two windows.
        let longest = past.len().saturating_sub(2);
        let length = match settings.window {
            0 if predicts_changes => {
                let max_order = (past.len() / 4).clamp(1, MAX_WINDOW as usize - 1);
                (best_order(&Vec::from_iter(changes(past)), max_order)? + 1).min(longest)
            }
            0 => USUAL_WINDOW.min(past.len() / 3),
            given => given,
        };
        if longest == 0 {
            return Err(Error::invalid("past", &settings.past, "large enough to hold 3 values"));
        }
        if length > longest {
            let allowed = format!("at most {longest} with only {} values in the past", past.len());
            return Err(Error::invalid("window", &length, &allowed));
        }
        Ok(Self { length, predicts_changes, direction: direction(past) })
    }

    /// Adds the net's inputs for a window, in the user's units.
    fn add_inputs(self, window: &[f64], inputs: &mut Vec<f64>) {
        match window {
            _ if !self.predicts_changes => inputs.extend(window),
            // A lone value shows no change, but a net needs an input.
            [_] => inputs.push(0.0),
            _ => inputs.extend(changes(window)),
        }
    }

    /// What the net's answer is added to.
    fn base(self, window: &[f64]) -> f64 {
        if self.predicts_changes { window[self.length - 1] } else { 0.0 }
    }

    /// A series that has only ever gone one way, such as a running total, is not turned round. The net's answer would
    /// do that only by accident, for changes far from any that it was trained on.
    fn next_value(self, window: &[f64], answer: f64) -> f64 {
        let is_backward = |change: f64| change * self.direction < 0.0;
        if self.predicts_changes && is_backward(answer) && !changes(window).any(is_backward) {
            return self.base(window);
        }
        self.base(window) + answer
    }

    pub fn inputs(self, window: &[f64]) -> Vec<f64> {
        let mut inputs = vec![];
        self.add_inputs(window, &mut inputs);
        inputs
    }

    /// The value that the net expects after each window.
    pub fn next_values<'a>(self, learner: &Learner, windows: impl Iterator<Item = &'a [f64]> + Clone) -> Vec<f64> {
        let mut inputs = vec![];
        for window in windows.clone() {
            self.add_inputs(window, &mut inputs);
        }
        windows.zip(learner.answer(&inputs)).map(|(window, answer)| self.next_value(window, answer)).collect()
    }

    /// An example for each value that has a window before it. Those before `present` are trained on.
    pub fn examples(self, values: &[f64], present: usize) -> Result<Data> {
        let count = self.inputs(&values[..self.length]).len();
        let prefix = if self.predicts_changes { "Δ " } else { "" };
        let lags = (1..=count).rev().map(|lag| format!("{prefix}t−{lag}"));
        let mut rows = Rows { names: lags.chain([format!("{prefix}t")]).collect(), ..Rows::new(count, 1) };
        for (window, next) in values.windows(self.length).zip(&values[self.length..]) {
            rows.push(&self.inputs(window), &[next - self.base(window)]);
        }
        let mut data = Data::new(rows, Plan::new(Split::From(present - self.length), false))?;
        // Every column is the same quantity, so all share one scale.
        let past = &values[..present];
        let scale = if self.predicts_changes { scale_of_changes(past) } else { range(past).unwrap_or(data.scales[0]) };
        data.scales.fill(scale);
        Ok(data.prepared())
    }
}

/// The middle of some values and half their range, unless they are all the same.
pub fn range(values: &[f64]) -> Option<[f64; 2]> {
    let [low, high] = span(values, values[0]);
    (high - low > 1e-14 * high.abs() + 1e-29).then(|| [(low + high) / 2.0, (high - low) / 2.0])
}

/// The net sees the mean change as 0, so that a net which has learned nothing else continues the trend.
fn scale_of_changes(past: &[f64]) -> [f64; 2] {
    let count = (past.len() - 1) as f64;
    let mean = changes(past).sum::<f64>() / count;
    let variance = changes(past).map(|change| (change - mean) * (change - mean)).sum::<f64>() / count;
    // A straight line has no spread, and a scale must be positive.
    let step = (DEVIATIONS_PER_UNIT * variance.sqrt()).clamp(1e-29, 1e29);
    [mean, step]
}
