use crate::*;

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
