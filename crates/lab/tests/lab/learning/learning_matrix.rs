//! The learning matrix's tools, tables and sentences, against sums worked out here.

use super::*;

pub const TRIES: Tries = ("learning-matrix", [two_lies_tie, a_threshold_fails_sooner, one_input_tells_8_from_9]);

fn input(run: &mut Run) -> Vec<f64> {
    let stage = table(run, "matrix");
    stage.columns[3..].iter().map(|found| column(&stage, &found.name)[0]).collect()
}

fn patterns(run: &Run) -> Vec<Vec<f64>> {
    let signs = |block: &str| {
        let (_, drawing) = block.split_once(":\n").unwrap();
        drawing.chars().filter(|&cell| cell != '\n').map(|cell| if cell == '#' { 1.0 } else { -1.0 }).collect()
    };
    text(run, "patterns").split("\n\n").map(signs).collect()
}

fn tap_at(run: &mut Run, tool: &str, unit: usize, y: f64) {
    let x = 14.0 + 50.0 * (unit as f64 + 0.5) / input(run).len() as f64;
    edit(run, json!({ "act": tool, "path": [x, y] }));
}

fn tap(run: &mut Run, tool: &str, unit: usize) {
    tap_at(run, tool, unit, -7.0);
}

fn two_lies_tie(run: Run) {
    assert_eq!((verdict(&run), read(&run, "winners").len(), read(&run, "winners")[0]), ("tie", 2, 0.0));
    for memory in 1..=4 {
        for [first, second] in (0..6).flat_map(|second| (0..second).map(move |first| [first, second])) {
            let mut run = open(format!("#learning-matrix?dead=0&memory={memory}"));
            tap(&mut run, "kill", first);
            tap(&mut run, "kill", second);
            assert_eq!(read(&run, "winners"), [f64::from(memory - 1)]);
        }
    }
}

fn a_threshold_fails_sooner(mut run: Run) {
    assert_eq!((verdict(&run), read(&run, "winners")), ("silent", vec![]));
    edit(&mut run, json!({ "set": { "decision": "largest" } }));
    assert_eq!((verdict(&run), read(&run, "winners")), ("recognised", vec![0.0]));
}

fn one_input_tells_8_from_9(mut run: Run) {
    for unit in (9..15).rev() {
        assert_eq!(read(&run, "winners"), [8.0, 9.0], "before input {unit}");
        tap(&mut run, "kill", unit);
    }
    assert_eq!(sentence(&run), "Recognised: 8, with a sum of 15 out of 15.");
}

#[test]
fn a_restored_nine_is_a_nine() {
    let nine = "#learning-matrix?preset=digits&memory=10&dead=6";
    let cue = [1, 1, 1, 1, -1, 1, 1, 1, 1, 0, 0, 0, 0, 0, 0];
    // Version 1 kept a hand-edited input as a cue.
    let released = json!({ "version": 1, "experiment": "learning-matrix", "data": { "cue": cue },
        "settings": { "store": "digits", "width": 3, "height": 5, "memory": 10, "dead": 6 } });
    for mut run in [open(nine), open(released)] {
        assert_eq!(input(&mut run), cue.map(f64::from));
        for unit in (9..15).rev() {
            tap(&mut run, "kill", unit);
            run = open(link(&run));
        }
        assert_eq!(sentence(&run), "Recognised: 9, with a sum of 15 out of 15.");
    }
}

#[test]
fn each_tap_changes_one_input_and_a_revived_one_is_what_it_was() {
    let mut run = open("#learning-matrix?dead=2&flipped=1");
    let mut signs = [1.0, 1.0, 1.0, 1.0, -1.0, -1.0];
    let mut is_dead = [false, false, false, false, true, true];
    for turn in 0..80 {
        let unit = turn * turn / 3 % 6;
        let tool = if turn % 5 < 2 { "flip" } else { "kill" };
        if tool == "flip" && !is_dead[unit] {
            signs[unit] *= -1.0;
        } else {
            is_dead[unit] = !is_dead[unit];
        }
        tap(&mut run, tool, unit);
        assert_eq!(input(&mut run), Vec::from_iter((0..6).map(|unit| if is_dead[unit] { 0.0 } else { signs[unit] })));
    }
}

#[test]
fn the_settings_apply_to_a_drawing_and_the_cards_keep_it() {
    let mut run = open("#learning-matrix?dead=0");
    tap(&mut run, "flip", 0);
    tap(&mut run, "kill", 1);
    let drawn = [-1.0, 0.0, 1.0, -1.0, -1.0, -1.0];
    edit(&mut run, json!({ "set": { "dead": 1, "flipped": 1 } }));
    assert_eq!(input(&mut run), [-1.0, 0.0, 1.0, -1.0, 1.0, 0.0]);
    edit(&mut run, json!({ "set": { "dead": 0, "flipped": 0 } }));
    edit(&mut run, json!({ "act": "rename", "item": 1, "value": "second" }));
    edit(&mut run, json!({ "act": "remove", "item": 0 }));
    tap_at(&mut run, "flip", 2, 1.0);
    assert_eq!(input(&mut run), drawn);
    edit(&mut run, json!({ "act": "store" }));
    assert!(sentence(&run).starts_with("Recognised: P5,"), "{}", sentence(&run));
    tap(&mut run, "kill", 1);
    edit(&mut run, json!({ "act": "revive" }));
    assert!(!input(&mut run).contains(&0.0));
    tap(&mut run, "kill", 1);
    edit(&mut run, json!({ "act": "choose", "item": 1 }));
    assert_eq!(input(&mut run), patterns(&run)[1]);
}

#[test]
fn a_table_is_private_and_names_the_inputs() {
    let mut run = open("#learning-matrix");
    let given = json!({ "inputs": [[1, 0], [1, 1]], "targets": [["a", "b"]], "names": ["fur", "eyes", "kind"] });
    edit(&mut run, json!({ "act": "table", "value": given }));
    edit(&mut run, json!({ "act": "store" }));
    assert_eq!(column(&table(&mut run, "patterns"), "fur"), [1.0, -1.0, 1.0]);
    let mut view = run.view(Value::Null).unwrap();
    assert_eq!(view.private_data, ["your patterns"]);
    run.edit(view.overrides.remove(0).discard).unwrap();
    assert!(run.view(Value::Null).unwrap().private_data.is_empty());
}

#[test]
fn verdicts_and_tables_agree_with_the_dot_products() {
    let limits = json!({ "width": [1, 7], "height": [1, 5], "memory": [1, 11], "threshold": [0, 20] });
    for (case, mut run) in sampled_runs("learning-matrix", 300, limits).enumerate() {
        for tool in ["kill", "flip", "kill"] {
            let values = input(&mut run);
            let stored = patterns(&run);
            let sums =
                Vec::from_iter(stored.iter().map(|row| row.iter().zip(&values).map(|(a, b)| a * b).sum::<f64>()));
            assert_eq!(column(&table(&mut run, "matrix"), "sum")[1..], sums);
            let top = sums.iter().copied().fold(f64::MIN, f64::max);
            let setting = |key: &str| json!(run.get(key).unwrap());
            let bar = if setting("decision") == "largest" { top - 0.5 } else { setting("threshold").as_f64().unwrap() };
            let winners = Vec::from_iter((0..sums.len()).filter(|&row| sums[row] > bar));
            let source = (setting("memory").as_f64().unwrap() as usize).min(sums.len()) - 1;
            let expected = match winners[..] {
                [] => "silent",
                [winner] if winner != source && setting("drawing").is_null() => "mistaken",
                [_] => "recognised",
                _ => "tie",
            };
            let said = sentence(&run);
            assert_eq!(verdict(&run), expected, "{}", link(&run));
            assert!(!said.starts_with("A tie") || winners.iter().all(|&row| sums[row] == top), "{said}");
            assert!(!said.starts_with("Recognised") || top > 0.0, "{said}");
            assert!(winners.len() != 1 || number_after(&said, "a sum of ") == top, "{said}");
            tap(&mut run, tool, case % values.len());
        }
    }
}
