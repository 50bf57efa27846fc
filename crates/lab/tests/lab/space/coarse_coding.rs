use super::*;
use crate::claims::sampled_runs;
use crate::tables::{column, table};

/// The best width and its error.
pub fn best(settings: &str) -> (f64, f64) {
    let run = open(format!("#coarse-coding?{settings}"));
    read(&run, "widths").into_iter().zip(read(&run, "errors")).min_by(|a, b| a.1.total_cmp(&b.1)).unwrap()
}

#[test]
fn there_is_a_best_width_and_it_grows_as_units_die() {
    let (whole, damaged, winner) = (best("preset=row"), best("preset=damaged"), best("preset=strongest"));
    assert!((0.4..=0.7).contains(&whole.0) && whole.1 < 0.04, "{whole:?}");
    assert!((1.4..=3.0).contains(&damaged.0) && damaged.1 < 0.11, "{damaged:?}");
    assert!(winner.1 > 0.22, "{winner:?}");
}

#[test]
fn narrow_fields_lose_the_stimulus_between_them() {
    let mut run = open("#coarse-coding?preset=narrow");
    assert_eq!(verdict(&run), "lost");
    edit(&mut run, json!({ "act": "move", "path": [20.0, 0.5] }));
    assert_eq!(verdict(&run), "fine");
}

#[test]
fn a_grid_reads_its_stimulus_round_dead_units() {
    let mut run = open("#coarse-coding?layout=grid&noise=0");
    edit(&mut run, json!({ "act": "move", "path": [3.27, 6.81] }));
    edit(&mut run, json!({ "act": "kill", "path": [3, 7, 4, 7] }));
    assert_close(&state(&run)[79..82], &[(-(1.27f64.powi(2) + 0.19f64.powi(2)) / 4.5).exp(), 0.0, 0.0], 1e-12);
    assert_close(&read(&run, "decoded"), &[3.27, 6.81], 1e-12);
    assert_eq!(verdict(&open("#coarse-coding?dead=1")), "all dead");
}

#[test]
fn the_error_plot_sees_units_killed_anywhere() {
    // The strongest unit is a quarter of a spacing off on average. A gap of g spacings adds g (g − 1) / 4 to the
    // integral over the row's 40 spacings, and g dead units at an end add g (2g − 1) / 4.
    for (path, added) in [([0.0, 4.0], 5.0 * 9.0 / 4.0), ([18.0, 22.0], 7.5), ([32.0, 36.0], 7.5)] {
        let mut run = open("#coarse-coding?decoder=strongest&noise=0&spread=1");
        act(&mut run, "kill", &[path[0], 0.0, path[1], 0.0]);
        assert_close(&read(&run, "errors")[6..7], &[0.25 + added / 40.0], 0.015);
        assert_eq!(read(&run, "overall"), read(&run, "errors")[6..7]);
    }
}

#[test]
fn the_stimulus_and_the_killed_units_follow_the_layout_and_come_back() {
    let mut run = open("#coarse-coding");
    act(&mut run, "move", &[10.37, 0.5]);
    act(&mut run, "kill", &[30.0, 0.0, 33.0, 0.0]);
    let before = link(&run);
    set(&mut run, json!({ "layout": "grid" }));
    assert_eq!(json!(run.get("stimulus").unwrap()), json!([2.59, 5]));
    assert!(column(&table(&mut run, "fields"), "alive").contains(&0.0));
    set(&mut run, json!({ "layout": "row", "units": 3 }));
    set(&mut run, json!({ "units": 41 }));
    assert_eq!(link(&run), before);
}

#[test]
fn verdicts_agree_with_the_readings_in_the_tables() {
    for (index, mut run) in sampled_runs("coarse-coding", 200, json!({ "side": [2, 4], "units": [1, 20] })).enumerate()
    {
        if index % 2 == 1 {
            act(&mut run, "kill", &[(index % 5) as f64, 0.0]);
            act(&mut run, "move", &[index as f64 / 30.0, 1.3]);
        }
        let units = table(&mut run, "fields");
        assert_eq!(column(&units, "activity"), state(&run));
        let trials = table(&mut run, "close");
        let axes: &[&str] = if run.get("layout") == Ok("grid".into()) { &[" x", " y"] } else { &[""] };
        let mut distances = [0.0f64; 16];
        for axis in axes {
            let [stimuli, readings] = ["stimulus", "reading"].map(|name| column(&trials, &format!("{name}{axis}")));
            for trial in 0..16 {
                distances[trial] = distances[trial].hypot(readings[trial] - stimuli[trial]);
            }
        }
        let (error, sentence) = (distances.iter().sum::<f64>() / 16.0, text(&run));
        match verdict(&run) {
            "all dead" => assert!(!column(&units, "alive").contains(&1.0)),
            "exact" => assert!(error < 0.005),
            "fine" => assert_close(&[number_after(&sentence, "only 1/")], &[1.0 / error], 0.501),
            "coarse" => assert_close(&[number_after(&sentence, "off by ")], &[100.0 * error], 0.501),
            _ => assert_close(&[number_after(&sentence, "off by ")], &[error], 0.01 * error),
        }
    }
}

#[test]
fn the_width_that_the_plot_marks_as_best_solves_the_courses_challenge() {
    let chapter = include_str!("../../../../../course/2-filters.md");
    let (before, _) = chapter.split_once("\" heading=\"Cover for the dead\"").unwrap();
    let (_, goal) = before.rsplit_once("challenge=\"").unwrap();
    let settings = "preset=narrow&dead=0.3";
    let is_solved = |width: f64| {
        open(format!("#coarse-coding?{settings}&spread={width}")).challenge(Some(goal)).unwrap().unwrap().solved
    };
    assert!(is_solved(best(settings).0));
    assert!(!is_solved(0.15) && !is_solved(0.5) && !is_solved(2.0));
}
