//! The lab's tests, in one program because each program takes seconds to link.

/// Makes a test for each theme of the catalogue from a function of its index, so that they run side by side.
macro_rules! for_each_theme {
    ($check:ident) => {
        for_each_theme!($check: in_memory 0, in_space 1, in_circuits 2, in_learning 3);
    };
    ($check:ident: $($name:ident $theme:literal),*) => {
        $(#[test]
        fn $name() {
            $check($theme);
        })*

        #[test]
        fn no_theme_is_left_out() {
            assert_eq!(neuroid_lab::THEMES.len(), [$($theme),*].len());
        }
    };
}

mod catalogue;
mod challenges;
mod circuits;
mod claims;
mod learning;
mod links;
mod memory;
mod presentation;
mod reference;
mod runs;
mod slicing;
mod space;
mod studies;
mod tables;
mod user_data;
mod values;

use neuroid_lab::{Edit, Reading, Result, Run, Scene, Value};
use serde_json::json;

fn value(json: serde_json::Value) -> Value {
    Value::from_json(&json.to_string()).unwrap()
}

/// Takes a link or a scene.
fn try_open(source: impl Into<serde_json::Value>) -> Result<Run> {
    let mut run = Run::open(Scene::read(value(source.into()))?, false)?;
    run.finish()?;
    Ok(run)
}

fn open(source: impl Into<serde_json::Value>) -> Run {
    try_open(source).unwrap()
}

fn refusal(source: impl Into<serde_json::Value>) -> String {
    try_open(source).err().expect("it should be refused").to_string()
}

fn relaxed(source: impl Into<serde_json::Value>) -> Run {
    let mut run = open(source);
    run.relax();
    run
}

fn try_edit(run: &mut Run, edit: serde_json::Value) -> Result<()> {
    run.edit(Edit::read(value(edit))?)?;
    run.finish()
}

fn edit(run: &mut Run, edit: serde_json::Value) {
    try_edit(run, edit).unwrap();
}

fn step(run: &mut Run, steps: u32) {
    run.step(&steps.into()).unwrap();
}

fn read(run: &Run, name: &str) -> Vec<f64> {
    run.read(name).unwrap().into_numbers()
}

fn state(run: &Run) -> Vec<f64> {
    read(run, "state")
}

fn verdict(run: &Run) -> &'static str {
    run.status().verdict.name
}

fn link(run: &Run) -> String {
    run.scene().to_link()
}

#[track_caller]
fn assert_close(found: &[f64], expected: &[f64], tolerance: f64) {
    let is_close = found.len() == expected.len() && found.iter().zip(expected).all(|(a, b)| (a - b).abs() <= tolerance);
    assert!(is_close, "{found:?} against {expected:?}");
}
