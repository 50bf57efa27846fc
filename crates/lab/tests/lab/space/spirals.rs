use super::*;
use crate::claims::sampled_runs;

#[test]
fn presets_do_what_their_names_say() {
    assert_eq!(read(&open("#spirals?preset=single&step=600"), "cores"), [1.0]);
    assert!(read(&open("#spirals?preset=colours&step=600"), "activity")[0] > 0.99);
    assert!((0..5).all(|seed| verdict(&relaxed(format!("#spirals?preset=dying&seed={seed}"))) == "died out"));
}

#[test]
fn the_inspectors_neuroids_give_the_cells_update() {
    for rule in ["states=3&threshold=3&wrap=true", "states=4&threshold=2&wrap=false"] {
        let mut run = open(format!("#spirals?width=9&height=7&{rule}"));
        let before = state(&run);
        step(&mut run, 1);
        for (cell, after) in state(&run).into_iter().enumerate() {
            let rows =
                json!(run.view(value(json!({ "grid": [cell % 9, cell / 9] }))).unwrap().display.inspection.table.rows);
            let active = rows.as_array().unwrap()[1..].iter().find(|row| row[2] == "1").unwrap();
            assert_eq!(
                (&rows[1][0], &active[0]),
                (&json!(format!("state {}", before[cell])), &json!(format!("state {after}")))
            );
        }
    }
}

#[test]
fn a_cell_outside_the_cycle_is_refused_by_its_index() {
    let scene =
        json!({ "experiment": "spirals", "settings": { "width": 2, "height": 1 }, "data": { "cells": [0, 3] } });
    assert_eq!(refusal(scene), "cells[1] cannot be 3: it must be one of 0, 1, 2.");
}

#[test]
fn the_free_ends_of_a_cut_wave_curl_into_spirals() {
    for rule in ["states=3&threshold=3", "states=3&threshold=2", "states=8&threshold=1"] {
        let link = format!("#spirals?preset=wave&{rule}");
        let whole = open(format!("{link}&step=500"));
        assert!(
            read(&whole, "cores") == [0.0] && read(&whole, "activity") == [setting(&whole, "states") / 160.0],
            "{rule}"
        );

        let mut run = open(format!("{link}&step=30"));
        act(&mut run, "cut", &[30.0, 80.0, 90.0, 80.0]);
        assert_eq!(read(&run, "activity"), read(&whole, "activity"), "a tool's changes are no step's");
        step(&mut run, 470);
        assert_eq!(read(&run, "cores"), [2.0], "{rule}");
        // The one wave crossed a line once. The arms of a spiral cross it again and again, both ways.
        let cells = state(&run);
        let borders = |line: Vec<f64>| line.windows(2).filter(|pair| pair[0] != pair[1]).count();
        assert!(
            borders(cells[..160].to_vec()) > 10 && borders(cells.into_iter().step_by(160).collect()) > 10,
            "{rule}"
        );
    }
}

#[test]
fn a_drawing_follows_the_size_and_the_states_and_comes_back() {
    let mut run = open("#spirals?pattern=blank&width=32&height=32&states=5");
    for _ in 0..4 {
        act(&mut run, "paint", &[5.0, 5.0, 20.0, 9.0]);
    }
    let drawing = state(&run);
    assert!(drawing.contains(&4.0));
    set(&mut run, json!({ "states": 3, "width": 9 }));
    assert!(state(&run).contains(&1.0));
    set(&mut run, json!({ "states": 5, "width": 32 }));
    assert_eq!(state(&run), drawing);
}

#[test]
fn verdicts_agree_with_the_next_step() {
    for (index, mut run) in sampled_runs("spirals", 250, json!({ "width": [1, 40], "height": [1, 40] })).enumerate() {
        for steps in [0, 2, 40] {
            step(&mut run, steps);
            if steps == 2 {
                act(&mut run, ["stir", "paint", "cut"][index % 3], &[1.0, 2.0, 20.0, 9.0]);
            }
            let (before, name) = (state(&run), verdict(&run));
            step(&mut run, 1);
            let changed = before.iter().zip(state(&run)).filter(|&(&before, after)| before != after).count();
            assert_eq!(name == "died out", changed == 0);
            if verdict(&run) == "moving" {
                assert!(text(&run).contains(&format!("; {} of the cells", percentage(changed, before.len()))));
            }
        }
    }
}
