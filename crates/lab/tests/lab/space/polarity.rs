use super::*;
use crate::claims::sampled_runs;
use crate::tables::{column, table};

pub fn signs(run: &Run) -> String {
    state(run).into_iter().map(|cell| ['-', '.', '+'][(cell + 1.0) as usize]).collect()
}

fn from(start: &str) -> Run {
    let start = Vec::from_iter(start.chars().map(|sign| if sign == '+' { 1 } else { -1 }));
    open(json!({ "experiment": "polarity", "data": { "start": start } }))
}

#[test]
fn the_default_net_follows_the_reference_run() {
    let mut run = from("+--+-++-+--+--+-+-+-");
    for expected in ["+++++--+-++--+-----+", "+++++++++-----------", "++++++++++----------"] {
        step(&mut run, 1);
        assert_eq!(signs(&run), expected);
    }
    run.relax();
    assert_eq!(verdict(&run), "polar");
}

#[test]
fn a_cycle_is_named_and_taking_turns_ends_it() {
    let mut run = from(&"+".repeat(20));
    run.relax();
    assert_eq!(verdict(&run), "period 2");
    let remedy = json!(run.status().verdict.remedy.unwrap().edit);
    edit(&mut run, remedy);
    run.relax();
    assert_eq!(verdict(&run), "polar");
}

#[test]
fn the_animal_heals_after_any_cut_a_graft_or_a_flip() {
    let whole = "++++++++++----------";
    for pattern in ["cut", "graft"] {
        assert_eq!(signs(&relaxed(format!("#polarity?pattern={pattern}"))), whole);
    }
    let cuts = (0..20).map(|cell| ("cut", vec![cell, 0]));
    for (act, path) in cuts.chain([("graft", vec![2, 0, 15, 0]), ("flip", vec![3, 0, 6, 0])]) {
        let mut run = from(whole);
        edit(&mut run, json!({ "act": act, "path": path }));
        assert_ne!(signs(&run), whole);
        run.relax();
        assert_eq!(signs(&run), whole, "{act} {path:?}");
    }
}

#[test]
fn presets_do_what_their_names_say() {
    for (preset, name) in
        [("hydra", "polar"), ("ring", "stripes"), ("labyrinth", "labyrinth"), ("spots", "spots"), ("holes", "holes")]
    {
        assert_eq!(verdict(&relaxed(format!("#polarity?preset={preset}"))), name);
    }
    let mut run = relaxed("#polarity?preset=spots");
    edit(&mut run, json!({ "set": { "bias": 18 } }));
    edit(&mut run, json!({ "act": "mix" }));
    run.relax();
    assert_eq!(verdict(&run), "holes");
}

#[test]
fn a_drawn_profile_acts_at_once_and_survives_restart() {
    let mut run = open("#polarity?step=1");
    edit(&mut run, json!({ "act": "profile", "path": [0, 2, 31, 2] }));
    for _ in 0..2 {
        run.relax();
        assert!(verdict(&run) == "uniform" || state(&run).iter().sum::<f64>() == 0.0);
        assert_eq!(run.get("profile").unwrap(), value(json!(vec![2; 32])));
        edit(&mut run, json!({ "restart": {} }));
    }
}

#[test]
fn both_pieces_of_an_animal_grow_whole_wherever_it_is_cut() {
    let whole = "++++++++++----------";
    for border in 1..20 {
        let mut run = from(whole);
        act(&mut run, "split", &[border as f64, 0.0]);
        assert_eq!(signs(&run), format!("{}{}{}", &whole[..border], ".".repeat(20), &whole[border..]));
        assert_eq!(number_after(&text(&run), "the lower "), border as f64);
        run.relax();
        assert_eq!((signs(&run), verdict(&run)), (whole.repeat(2), "polar"), "{border}");
        assert_eq!(text(&run), "Settled. In both pieces: a head of 10 cells on the left, and a foot of 10.");
        assert_eq!(state(&open(link(&run))), state(&run));
    }
}

#[test]
fn two_pieces_are_apart_in_the_tools_and_the_tables() {
    let mut run = from("++++++++++----------");
    act(&mut run, "split", &[10.0, 0.0]);
    run.relax();
    act(&mut run, "flip", &[0.5, -0.3, 19.5, -0.3]);
    run.relax();
    assert_eq!(signs(&run), "++++++++++--------------------++++++++++");
    assert!(text(&run).contains("The lower: a head of 10 cells on the right"));
    assert_eq!(column(&table(&mut run, "body"), "piece"), [[1.0; 20], [2.0; 20]].concat());
    let history = column(&table(&mut run, "history"), "piece 2, cell 19");
    assert!(history[0].is_nan() && history[1] == -1.0 && history.last() == Some(&1.0));
    assert_eq!(column(&table(&mut run, "profile"), "weight")[..7], [0.0, 4.0, 4.0, 4.0, 4.0, 4.0, -3.0]);
    let refusal = try_edit(&mut run, json!({ "act": "split", "path": [5, 0] })).unwrap_err();
    assert!(refusal.to_string().contains("two pieces already"));
}

/// A sheet of 40 × 40 cells that has no weights, and so rests as it is drawn.
fn sheet(is_on: impl Fn(i32, i32) -> bool) -> Run {
    let start = Vec::from_iter((0..1600).map(|cell| if is_on(cell % 40, cell / 40) { 1 } else { -1 }));
    let settings = json!({ "body": "sheet", "width": 40, "height": 40 });
    relaxed(json!({ "experiment": "polarity", "settings": settings, "data": { "start": start, "profile": [0] } }))
}

#[test]
fn a_sheet_is_named_by_its_shapes_and_not_by_its_share() {
    let in_disc = |x: i32, y: i32| ((x + 3) % 10 - 5).pow(2) + (y % 10 - 5).pow(2) <= 16;
    let cases = [
        (sheet(|x, _| x >= 10), "1 stripe right round the sheet, with 75%"),
        (sheet(|x, y| (x + y) % 20 < 5), "2 stripes right round the sheet"),
        (sheet(|_, _| false), "all cells have chosen the same side"),
        (sheet(|x, y| x < 2 && y < 2), "1 spot, with less than 1%"),
        (sheet(in_disc), "16 spots, with 49%"),
        (sheet(|x, y| !in_disc(x, y)), "16 holes, with 51%"),
        (sheet(|x, y| x < 30 && y < 3), "1 region on and 1 off"),
    ];
    for (run, words) in cases {
        assert!(text(&run).contains(words), "{}", text(&run));
    }
}

#[test]
fn a_painted_sheet_follows_its_size() {
    let mut run = open("#polarity?preset=labyrinth&width=24&height=24");
    act(&mut run, "on", &[2.0, 2.0, 20.0, 20.0]);
    let painted = state(&run);
    set(&mut run, json!({ "width": 10 }));
    set(&mut run, json!({ "width": 24 }));
    assert_eq!(state(&run), painted);
}

/// How many separate regions of one side a sheet has, by spreading the least label until nothing changes.
fn regions(cells: &[f64], [width, height]: [usize; 2], side: f64) -> f64 {
    let mut labels = Vec::from_iter(0..cells.len());
    loop {
        let before = labels.clone();
        for cell in 0..cells.len() {
            for other in [cell / width * width + (cell + 1) % width, (cell + width) % (width * height)] {
                if cells[other] == cells[cell] {
                    labels[cell] = labels[cell].min(labels[other]);
                    labels[other] = labels[cell];
                }
            }
        }
        if labels == before {
            return (0..cells.len()).filter(|&cell| labels[cell] == cell && cells[cell] == side).count() as f64;
        }
    }
}

fn check_verdict(run: &mut Run) {
    let (cells, name, sentence) = (state(run), verdict(run), text(run));
    step(run, 1);
    let changed = cells.iter().zip(state(run)).filter(|&(&before, after)| before != after).count();
    step(run, 1);
    let on = count(&cells, |side| side > 0.0);
    let missing = count(&cells, |side| side == 0.0);
    assert!(!sentence.to_lowercase().contains("settled") || changed == 0, "{sentence}");
    match name {
        "period 2" => assert!(state(run) == cells && number_after(&sentence, "flips ") == changed as f64),
        "sorting" => assert!(sentence.contains(&percentage(on, cells.len())), "{sentence}"),
        _ if sentence.contains("piece") => {}
        "growing" => assert!(number_after(&sentence, "lacks ") == missing as f64 && changed > 0),
        "undecided" => assert_eq!(number_after(&sentence, "leaves "), missing as f64),
        "empty" => assert_eq!(missing, cells.len()),
        "uniform" => assert!(on == 0 || on == cells.len()),
        "polar" => assert_eq!((number_after(&sentence, "head of "), cells.chunk_by(f64::eq).count()), (on as f64, 2)),
        "spots" | "patches" => assert_eq!(number_after(&sentence, "Settled: "), regions(&cells, size(run), 1.0)),
        "holes" => assert_eq!(number_after(&sentence, "Settled: "), regions(&cells, size(run), -1.0)),
        _ => assert!(0 < on && on < cells.len()),
    }
}

#[test]
fn verdicts_agree_with_the_cells_and_their_next_steps() {
    let limits = json!({ "width": [1, 24], "height": [1, 24], "cells": [1, 40], "near": [0, 6], "far": [0, 12] });
    for (index, mut run) in sampled_runs("polarity", 400, limits).enumerate() {
        check_verdict(&mut run);
        step(&mut run, 30);
        check_verdict(&mut run);
        let tools =
            if run.get("body") == Ok("sheet".into()) { ["on", "off", "stir"] } else { ["cut", "graft", "flip"] };
        if run.get("body") == Ok("animal".into()) && state(&run).len() > 1 && index % 2 == 0 {
            act(&mut run, "split", &[3.0, 0.0]);
        }
        act(&mut run, tools[index % 3], &[0.3, 0.5, 5.0, -0.5]);
        check_verdict(&mut run);
        step(&mut run, 30);
        check_verdict(&mut run);
    }
}
