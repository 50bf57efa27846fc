//! What comes back out of an imported table: its unused columns, and counts over all of its rows.

use super::*;
use neuroid_lab::view::{Body, Mark, Space};

fn stage(run: &Run) -> Box<Space> {
    let Body::Space(space) = run.view(Value::Null).unwrap().display.panels.remove(0).body else { panic!("no picture") };
    space
}

/// Imports 24 rows, with an id and a column of notes beside them.
fn with_ids(id: &str, inputs: usize, targets: usize) -> Run {
    let column = |index: usize| Vec::from_iter((0..24).map(|row| row / (index + 1) % 2));
    let ids = Vec::from_iter((0..24).map(|row| format!("id {row}")));
    let notes = [json!("=a,b"), json!(null), json!(2.5)].into_iter().cycle().take(24);
    let table = json!({
        "inputs": Vec::from_iter((0..inputs).map(column)),
        "targets": Vec::from_iter((0..targets).map(column)),
        "names": (&["a", "b", "c", "d", "e", "f"][..inputs + targets]),
        "classifies": true,
        "others": { "names": ["id", "note"], "columns": [ids, Vec::from_iter(notes)] },
    });
    let mut run = open(format!("#{id}"));
    edit(&mut run, json!({ "act": "table", "value": table }));
    run
}

#[test]
fn predictions_keep_ids_and_unused_columns_which_are_private() {
    for (id, inputs, targets) in
        [("backprop", 2, 1), ("perceptron", 2, 1), ("event-selection", 2, 1), ("clustering", 2, 0), ("leg", 3, 3)]
    {
        let run = with_ids(id, inputs, targets);
        let csv = text(&open(link(&run)), "predictions");
        let starts = ["id,note,a,b,", "id 0,\"'=a,b\",0,0,", "id 1,,1,0,", "id 2,2.5,0,1,"];
        assert!(csv.lines().zip(starts).all(|(line, start)| line.starts_with(start)), "{id}: {csv}");
        assert_eq!(run.view(Value::Null).unwrap().private_data, ["your table"], "{id}");
    }
    assert!(text(&with_ids("forecast", 1, 0), "predictions").starts_with("time,id,note,a,one step ahead,"));
}

#[test]
fn ids_stay_with_their_rows_through_edits_and_go_with_their_table() {
    let mut run = with_ids("backprop", 2, 1);
    edit(&mut run, json!({ "act": "delete", "path": [1, 0] }));
    edit(&mut run, json!({ "act": "plus", "path": [0.5, 0.5] }));
    let rows = table(&mut open(link(&run)), "data");
    let ids = text_column(&rows, "id");
    assert_eq!((ids.len(), ids[18].as_str()), (24 - 6 + 1, ""));
    for (row, id) in ids[..18].iter().enumerate() {
        let given = number_after(id, "id ") as u32;
        assert_eq!([column(&rows, "a")[row], column(&rows, "b")[row]], [given % 2, given / 2 % 2].map(f64::from));
    }
    edit(&mut run, json!({ "set": { "inputs": [1, 2], "targets": [0, 1] } }));
    assert_eq!(run.get("others"), Ok(Value::Null));
}

#[test]
fn unused_columns_that_do_not_fit_are_refused() {
    let refused = |others| {
        refusal(json!({ "experiment": "backprop", "data": { "inputs": [1, 2], "targets": [0, 1], "others": others } }))
    };
    assert!(refused(json!({ "names": ["id"], "columns": [[1]] })).contains("a list of 2, one for each row"));
    assert!(refused(json!({ "names": [], "columns": [[1, 2]] })).contains("one for each name"));
    assert!(refused(json!({ "names": ["id"], "columns": [[1, [2]]] })).starts_with("others.columns[0][1] cannot be"));
}

#[test]
fn imported_rows_have_no_tool_in_hand_and_no_handles() {
    for (id, targets) in [("backprop", 1), ("perceptron", 1), ("clustering", 0)] {
        let space = stage(&with_ids(id, 2, targets));
        assert!(space.inspects_first && !space.tools.is_empty(), "{id}");
        assert!(!space.marks.iter().any(|mark| matches!(mark, Mark::Points(points) if points.grab.is_some())), "{id}");
    }
    let mut drawn = open("#backprop");
    edit(&mut drawn, json!({ "act": "plus", "path": [0.5, 0.5] }));
    assert!(!stage(&open(link(&drawn))).inspects_first);
}

#[test]
fn the_confusion_table_holds_the_counts() {
    assert_eq!(cells(&table(&mut open("#backprop?step=8"), "results")), [8.0, 22.0, 1.0, 29.0]);
}

#[test]
fn confusion_counts_all_validation_rows_in_pieces_and_agrees_with_the_predictions() {
    let name = |class: usize| format!("a long name that only differs at its end: {class:02}");
    let inputs = Vec::from_iter((0..16_000).map(|row| [row % 26 + row % 3, row % 13, row % 7]));
    let targets = Vec::from_iter((0..16_000).map(|row| name(row % 26)));
    let mut run = open(json!({ "experiment": "backprop", "data": { "inputs": inputs, "targets": targets } }));
    for waiting in ["still being counted", "as counted in epoch 1"] {
        step(&mut run, 1);
        assert!(run.panels()[0].title.contains(waiting), "{}", run.panels()[0].title);
        let mut counts = vec![0.0; 26 * 26];
        for line in text(&run, "predictions").lines().filter(|line| line.ends_with("validation")) {
            let [truth, answer] = [3, 4].map(|place| number_after(line.split(',').nth(place).unwrap(), ": ") as usize);
            counts[26 * truth + answer] += 1.0;
        }
        assert_near(counts.iter().sum(), 4000.0, 5.0);
        assert_eq!(cells(&table(&mut run, "results")), counts);
        assert_eq!(column(&table(&mut run, "classes"), "right"), Vec::from_iter(counts.into_iter().step_by(27)));
        assert!(run.panels()[0].title.contains(&format!("as counted in epoch {}", run.status().step)));
    }
    let labels = Vec::from_iter(stage(&run).marks.into_iter().filter_map(|mark| match mark {
        Mark::Label(label) => Some(label.text),
        _ => None,
    }));
    for class in 0..26 {
        assert!(labels.contains(&format!("a long…end: {class:02} ({})", class + 1)), "{labels:?}");
        assert!(labels.contains(&(class + 1).to_string()), "{labels:?}");
    }
}
