mod backprop;
mod by_hand;
mod tables;
mod trained;
pub mod tries;

use crate::*;

fn predict(run: &Run, rows: serde_json::Value) -> Vec<f64> {
    run.predict(&value(rows)).unwrap()
}

fn text(run: &Run, name: &str) -> String {
    let Ok(Reading::Text(text)) = run.read(name) else { panic!("{name} is not text") };
    text
}

fn mean(values: &[f64]) -> f64 {
    values.iter().sum::<f64>() / values.len() as f64
}

fn median(values: impl Iterator<Item = f64>) -> f64 {
    let mut values = Vec::from_iter(values);
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

#[track_caller]
fn assert_near(found: f64, expected: f64, margin: f64) {
    assert!((found - expected).abs() <= margin, "{found} is not within {margin} of {expected}");
}

/// The link of one of an experiment's things to try.
fn tried(id: &str, index: usize) -> String {
    let tries = neuroid_lab::catalogue().find(|experiment| experiment.id == id).unwrap().prose.tries;
    tries.split("href=\"").nth(index + 1).unwrap().split('"').next().unwrap().into()
}
