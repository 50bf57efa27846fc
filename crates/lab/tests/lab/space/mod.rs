mod coarse_coding;
mod diffusion;
mod filter;
mod polarity;
mod rabies;
mod receptive_field;
mod spirals;
pub mod tries;

use crate::*;

fn act(run: &mut Run, name: &str, path: &[f64]) {
    edit(run, json!({ "act": name, "path": path }));
}

fn set(run: &mut Run, changes: serde_json::Value) {
    edit(run, json!({ "set": changes }));
}

fn setting(run: &Run, key: &str) -> f64 {
    json!(run.get(key).unwrap()).as_f64().unwrap()
}

fn size(run: &Run) -> [usize; 2] {
    ["width", "height"].map(|key| setting(run, key) as usize)
}

fn text(run: &Run) -> String {
    run.status().verdict.text
}

/// The number that follows these words in a sentence.
#[track_caller]
fn number_after(sentence: &str, words: &str) -> f64 {
    let (_, rest) = sentence.split_once(words).unwrap_or_else(|| panic!("no {words:?} in {sentence:?}"));
    let digits = rest.split(|letter: char| !letter.is_ascii_digit() && letter != '.').next().unwrap();
    digits.trim_end_matches('.').parse().unwrap_or_else(|_| panic!("no number after {words:?} in {sentence:?}"))
}

/// A share as the verdicts should put it.
fn percentage(count: usize, total: usize) -> String {
    match 100.0 * (count as f64 / total as f64) {
        share if count > 0 && share < 1.0 => "less than 1%".into(),
        share if count < total && share > 99.0 => "more than 99%".into(),
        share => format!("{share:.0}%"),
    }
}

fn count(values: &[f64], is_counted: impl Fn(f64) -> bool) -> usize {
    values.iter().filter(|&&value| is_counted(value)).count()
}

fn largest(values: impl IntoIterator<Item = f64>) -> f64 {
    values.into_iter().fold(f64::MIN, f64::max)
}
