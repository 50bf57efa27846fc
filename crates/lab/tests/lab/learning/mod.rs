mod backprop;
mod backprop_claims;
mod by_hand;
mod clustering;
mod event_selection;
mod exports;
mod forecast;
mod learning_matrix;
mod leg;
mod perceptron;
mod riding_hood;
mod tables;
mod teacher_student;
mod trained;
pub mod tries;

use crate::claims::{Tries, sampled_runs, sentence};
use crate::tables::{cells, column, table, text_column};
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

/// The number that follows some words in a sentence.
#[track_caller]
fn number_after(sentence: &str, words: &str) -> f64 {
    let (_, rest) = sentence.split_once(words).unwrap_or_else(|| panic!("no \"{words}\" in: {sentence}"));
    let word = rest.split(' ').next().unwrap().trim_end_matches(['.', ',', '%']);
    let plain = |symbol: char| match "⁰¹²³⁴⁵⁶⁷⁸⁹⁻−".chars().position(|raised| raised == symbol) {
        Some(place) => "0123456789--".chars().nth(place).unwrap(),
        None => symbol,
    };
    String::from_iter(word.replace("×10", "e").chars().map(plain)).parse().unwrap()
}

/// The first columns of a table, row by row.
fn first_columns(table: &neuroid_lab::view::DataTable, count: usize) -> Vec<Vec<f64>> {
    let columns = Vec::from_iter(table.columns[..count].iter().map(|found| column(table, &found.name)));
    (0..columns[0].len()).map(|row| columns.iter().map(|column| column[row]).collect()).collect()
}

/// The link of one of an experiment's things to try.
fn tried(id: &str, index: usize) -> String {
    let tries = neuroid_lab::catalogue().find(|experiment| experiment.id == id).unwrap().prose.tries;
    tries.split("href=\"").nth(index + 1).unwrap().split('"').next().unwrap().into()
}
