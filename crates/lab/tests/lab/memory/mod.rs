mod assignment;
mod capacity;
mod emergence;
mod hopfield;
mod hopfield_verdicts;
mod hopfield_work;
mod ising;
pub mod tries;

use crate::*;
use neuroid_lab::Author;
use neuroid_lab::view::{Body, Cell, Panel};

fn try_as_reader(run: &mut Run, edit: serde_json::Value) -> Result<()> {
    run.edit_as(Author::Reader, Edit::read(value(edit))?)?;
    run.finish()
}

/// Changes a setting as its control does.
#[track_caller]
fn set(run: &mut Run, key: &str, value: impl Into<serde_json::Value>) {
    try_as_reader(run, json!({ "set": { key: value.into() } })).unwrap();
}

#[track_caller]
fn press(run: &mut Run, act: &str) {
    try_as_reader(run, json!({ "act": act })).unwrap();
}

fn setting(run: &Run, key: &str) -> serde_json::Value {
    json!(run.get(key).unwrap())
}

fn number(run: &Run, key: &str) -> f64 {
    setting(run, key).as_f64().unwrap()
}

fn panel(run: &Run, id: &str) -> Panel {
    run.view(Value::Null).unwrap().display.panels.into_iter().find(|panel| panel.id == id).unwrap()
}

/// One column of a table, as it is printed on the page.
fn printed(run: &Run, id: &str, column: usize) -> Vec<String> {
    let Body::Table(table) = panel(run, id).body else { panic!("{id} is no table") };
    let text = |row: &Vec<Cell>| match &row[column] {
        Cell::Text(text) => text.clone(),
        other => panic!("{other:?} is no text"),
    };
    table.rows.iter().map(text).collect()
}

fn mean(values: &[f64]) -> f64 {
    values.iter().sum::<f64>() / values.len() as f64
}

fn products(first: &[f64], second: &[f64]) -> Vec<f64> {
    first.iter().zip(second).map(|(a, b)| a * b).collect()
}
