//! What the user has set stays set, and what is on screen says so.

use super::*;
use crate::claims::sentence;
use crate::tables::{column, table};
use neuroid_lab::Author;

fn get(run: &Run, key: &str) -> serde_json::Value {
    json!(run.get(key).unwrap())
}

fn as_reader(run: &mut Run, edit: serde_json::Value) {
    run.edit_as(Author::Reader, Edit::read(value(edit)).unwrap()).unwrap();
    run.finish().unwrap();
}

fn panel(run: &Run, id: &str) -> serde_json::Value {
    json!(run.view(Value::Null).unwrap().display.panels.into_iter().find(|panel| panel.id == id).unwrap())
}

fn sheet_with_units(count: usize, settings: &str) -> Run {
    let mut run = open(format!("#net?preset=blank{settings}"));
    for unit in 0..count {
        as_reader(&mut run, json!({ "act": "add", "path": [2 + 2 * unit, 4] }));
    }
    run
}

#[test]
fn an_input_that_is_taken_away_comes_back_with_its_weight() {
    let mut run = open("#neuroid");
    edit(&mut run, json!({ "act": "weight", "item": 2, "value": 7 }));
    edit(&mut run, json!({ "set": { "count": 2 } }));
    edit(&mut run, json!({ "act": "weight", "item": 0, "value": 1 }));
    assert_close(&read(&run, "sum"), &[0.3], 1e-12);
    edit(&mut run, json!({ "set": { "count": 3 } }));
    assert_eq!(get(&run, "weights"), json!([1, -1, 7]));
}

#[test]
fn one_function_for_all_sets_the_units_own_aside() {
    let later = |run: &Run| course(&mut open(link(run)), "state", 15);
    let mut run = open("#net?preset=xor");
    as_reader(&mut run, json!({ "act": "names", "item": 0, "value": "a" }));
    as_reader(&mut run, json!({ "set": { "activation": "tanh" } }));
    as_reader(&mut run, json!({ "act": "offsets", "item": 0, "value": -0.5 }));
    assert_eq!(later(&run), later(&open("#net?preset=xor&activation=tanh")));
    as_reader(&mut run, json!({ "act": "activations", "item": 1, "value": "linear" }));
    as_reader(&mut run, json!({ "set": { "activation": "own" } }));
    assert_eq!(get(&run, "activations"), json!(["step", "linear", "step", "step"]));
}

#[test]
fn functions_given_with_the_setting_win_over_it() {
    let data = json!({ "weights": [[1]], "start": [3], "activations": ["linear"] });
    let run = open(json!({ "experiment": "net", "settings": { "activation": "step" }, "data": data, "step": 1 }));
    assert_eq!([state(&run), state(&open(link(&run)))], [[3.0]; 2]);
}

#[test]
fn new_units_take_the_chosen_function() {
    assert_eq!(get(&sheet_with_units(2, "&activation=step"), "activations"), json!(["step", "step"]));
    let mut run = sheet_with_units(0, "&activation=step");
    edit(&mut run, json!({ "act": "paste", "value": { "weights": [[0, 0], [0.5, 0]] } }));
    assert_eq!(course(&mut run, "state", 1), [[0.0, 1.0]]);
}

#[test]
fn deleting_the_first_unit_hands_on_its_start_and_a_dead_net_says_why() {
    let mut run = sheet_with_units(3, "");
    edit(&mut run, json!({ "act": "link", "path": [4, 4, 6, 4] }));
    edit(&mut run, json!({ "act": "delete", "path": [2, 4] }));
    assert_eq!(state(&run), [1.0, 0.0]);
    edit(&mut run, json!({ "act": "start", "item": 0, "value": 0 }));
    assert!(sentence(&run).contains("Every unit started at 0"));
}

#[test]
fn the_plane_stays_on_its_units_when_another_is_deleted() {
    let mut run = sheet_with_units(5, "&across=2&up=4&locked=across,up");
    as_reader(&mut run, json!({ "act": "delete", "path": [2, 4] }));
    assert_eq!(panel(&run, "analysis")["title"], "Phase plane: 2 across, 4 up");
    as_reader(&mut run, json!({ "act": "delete", "path": [4, 4] }));
    assert_eq!(panel(&run, "analysis")["title"], "Phase plane: 3 across, 4 up");
}

#[test]
fn a_matrix_is_shown_whole_or_says_which_part_is() {
    let with_units = |count| open(json!({ "experiment": "net", "data": { "weights": vec![vec![0; count]; count] } }));
    assert_eq!(panel(&with_units(10), "weights")["body"]["rows"].as_array().unwrap().len(), 10);
    assert_eq!(panel(&with_units(10), "traces")["title"], "Traces: units 1 to 7 of 10");
    assert_eq!(panel(&with_units(30), "weights")["title"], "Weights to units 1 to 12 from units 1 to 12, of 30");
}

#[test]
fn a_late_unit_that_wins_is_plotted() {
    let mut run = relaxed(json!({ "experiment": "winner", "data": { "inputs": [1, 1, 1, 1, 1, 1, 1.4] } }));
    assert_eq!(panel(&run, "traces")["body"]["marks"].as_array().unwrap().len(), 7);
    assert_eq!(column(&table(&mut run, "traces"), "y7").last(), state(&run).last());
}

#[test]
fn the_wings_ticks_follow_its_rivalry() {
    let mut run = open("#wing?rivalry=false");
    let last_row = |run: &Run| panel(run, "links")["body"]["rows"][3].clone();
    let ticks = |run: &Run| [1, 3].map(|cell| last_row(run)[cell]["control"]["value"] == true);
    assert_eq!(ticks(&run), [false, false]);
    let tick = json!({ "act": last_row(&run)[1]["act"], "item": 6, "value": true });
    edit(&mut run, tick);
    assert_eq!(ticks(&run), [true, false]);
    assert_eq!(column(&table(&mut run, "links"), "weight")[6..], [-1.0, 0.0]);
}

#[test]
fn a_wing_that_was_kicked_late_beats_at_once_in_the_editor() {
    let mut run = open("#wing?kicked=false&step=10050");
    edit(&mut run, json!({ "act": "kick" }));
    edit(&mut run, json!({ "act": "editor" }));
    step(&mut run, 30);
    assert_eq!(state(&run)[..4], state(&open("#wing?step=30")));
}
