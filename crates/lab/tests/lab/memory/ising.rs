//! The magnet's sentences, and what is painted on it.

use super::*;
use crate::claims::{sampled_runs, sentence};
use crate::tables::{column, table};

/// 2 / ln(1 + √2).
const TRANSITION: f64 = 2.269_185;

pub fn onsager(temperature: f64) -> f64 {
    (1.0 - (2.0 / temperature).sinh().powi(-4)).max(0.0).powf(0.125)
}

#[test]
fn verdicts_agree_with_the_spins() {
    for mut run in sampled_runs("ising", 300, json!({ "width": [2, 24], "height": [2, 24] })) {
        let mut upright = open(link(&run));
        set(&mut upright, "begin", "up");
        let picture = state(&upright);
        let temperature = number(&run, "temperature");
        for steps in [0, 2, 100, 0] {
            step(&mut run, steps);
            let overlap = mean(&products(&state(&run), &picture));
            let text = sentence(&run);
            let is_true = match verdict(&run) {
                "ordered" => overlap.abs() > 0.5 && text.contains("are +1") == (overlap > 0.0),
                "recalled" => overlap.abs() > 0.5 && text.contains("negative") == (overlap < 0.0),
                "critical" => (temperature - TRANSITION).abs() < 0.06 && number(&run, "field") == 0.0,
                "domains" => temperature < TRANSITION && overlap.abs() < onsager(temperature).max(0.52),
                "disordered" => temperature > TRANSITION && overlap.abs() < 0.52,
                other => panic!("{other}"),
            };
            assert!(is_true, "{text} {}", link(&run));
            if run.status().verdict.rest.is_some() {
                assert!(temperature == 0.0 && overlap.abs() == 1.0);
            }
            if steps == 100 {
                edit(&mut run, json!({ "act": "down", "path": [0, 0, 20, 20] }));
            }
        }
    }
}

#[test]
fn a_painting_outlasts_the_start_and_the_size() {
    for picture in [false, true] {
        let mut run = open(format!("#ising?begin=up&width=40&height=40&picture={picture}"));
        let blank = state(&run);
        edit(&mut run, json!({ "act": "down", "path": [5, 5, 30, 30] }));
        let painted = state(&run);
        assert_ne!(painted, blank);
        step(&mut run, 3);
        for (key, other) in
            [("begin", json!("random")), ("width", json!(7)), ("width", json!(40)), ("begin", json!("up"))]
        {
            set(&mut run, key, other);
        }
        assert_eq!(state(&run), painted);
        press(&mut run, "unpaint");
        assert_eq!(state(&run), blank);
    }
}

#[test]
fn the_curve_is_onsagers() {
    let numbers = table(&mut open("#ising"), "curve");
    let expected = Vec::from_iter(column(&numbers, "temperature").into_iter().map(onsager));
    assert_close(&column(&numbers, "Onsager's order"), &expected, 1e-9);
}
