use super::*;
use crate::claims::sampled_runs;
use crate::tables::{column, table};
use std::f64::consts::{FRAC_1_SQRT_2, TAU};

#[test]
fn the_built_in_weights_have_their_gains_edges_and_verdicts() {
    let filters: [(_, _, [f64; 4], &[f64]); 5] = [
        ("low", "low-pass", [1.0, 0.905, 0.5, 0.0], &[0.25, 0.75, 1.0]),
        ("widelow", "low-pass", [1.0, 0.655, 0.1, 0.0], &[0.05, 0.15, 0.35, 0.65, 0.85, 0.95, 1.0]),
        ("high", "high-pass", [0.0, 0.191, 1.0, 2.0], &[-0.5, 0.5, 0.0]),
        ("widehigh", "high-pass", [0.0, 0.403, 1.2, 1.6], &[-0.05, -0.15, -0.5, 0.5, 0.15, 0.05, 0.0]),
        ("band", "band-pass", [0.0, 0.25, 0.4, 0.0], &[-0.05, -0.15, -0.1, 0.1, 0.15, 0.05, 0.0]),
    ];
    for (weights, kind, gains, edge) in filters {
        let run = open(format!("#filter?weights={weights}"));
        assert_close(&[0, 50, 125, 250].map(|at| read(&run, "gain")[at]), &gains, 1e-3);
        assert_close(&read(&run, "edge")[2..2 + edge.len()], edge, 1e-12);
        assert_eq!(verdict(&run), kind);
    }
    for (weights, figure) in [("low", "0.182"), ("widelow", "0.090"), ("band", "0.474")] {
        let text = open(format!("#filter?weights={weights}")).status().verdict.text;
        assert!(text.contains(figure), "{text}");
    }
}

#[test]
fn a_script_gets_the_plain_sum_with_the_kernel_not_flipped() {
    let mut run = open(json!({ "experiment": "filter", "data": { "signal": [1, 2, 3], "kernel": [100, 10, 1] } }));
    for (edge, output) in
        [("zero", [12.0, 123.0, 230.0]), ("wrap", [312.0, 123.0, 231.0]), ("repeat", [112.0, 123.0, 233.0])]
    {
        edit(&mut run, json!({ "set": { "edge": edge } }));
        assert_eq!(state(&run), output);
    }
    let refused = try_edit(&mut run, json!({ "set": { "kernel": [1, 1] } })).unwrap_err().to_string();
    assert_eq!(refused, "kernel cannot be a list of 2: it must be a list of an odd number of weights, at most 255.");
    assert_eq!(state(&run), [112.0, 123.0, 233.0]);
}

#[test]
fn gains_multiply_and_an_unstable_row_has_a_remedy() {
    let [chain, low, high] = ["preset=chain", "weights=low", "weights=high"].map(|it| open(format!("#filter?{it}")));
    let products = read(&low, "gain").into_iter().zip(read(&high, "gain")).map(|(low, high)| low * high);
    assert_close(&read(&chain, "gain"), &Vec::from_iter(products), 1e-12);
    assert_close(&read(&chain, "point")[2..7], &[-0.125, 0.0, 0.25, 0.0, -0.125], 1e-12);
    assert_eq!(verdict(&chain), "band-pass");

    let mut run = open("#filter?weights=widehigh&recurrent=true&cells=8");
    assert_ne!(verdict(&run), "unstable");
    edit(&mut run, json!({ "set": { "weights": "high" } }));
    assert_eq!(verdict(&run), "unstable");
    let remedy = json!(run.status().verdict.remedy.unwrap().edit);
    edit(&mut run, remedy);
    assert_eq!(verdict(&run), "high-pass");
}

#[test]
fn weights_are_dragged_typed_and_pasted_and_the_input_drawn() {
    let mut run = open("#filter?weights=low&cells=5&input=point");
    edit(&mut run, json!({ "act": "drag", "path": [2.1, 0, 1.2, -0.4] }));
    edit(&mut run, json!({ "act": "type", "item": 127, "value": 2 }));
    assert_eq!(state(&run), [-0.4, 0.25, 2.0, 0.25, 0.0]);
    edit(&mut run, json!({ "act": "paste", "value": [0, 1, 0] }));
    edit(&mut run, json!({ "act": "draw", "path": [0.5, 0.76, 4.5, 0.96] }));
    assert_eq!(state(&run), [0.0, 0.25, 0.5, 0.75, 1.0]);
}

#[test]
fn the_tables_hold_the_signals_weights_and_responses() {
    let data = json!({ "signal": [0, 0.8, 0], "kernel": [-1, 3, -0.5] });
    let mut run = open(json!({ "experiment": "filter", "data": data }));
    assert_eq!(column(&table(&mut run, "row"), "input"), [0.0, 0.8, 0.0]);
    assert_close(&column(&table(&mut run, "row"), "output"), &[-0.4, 2.4, -0.8], 1e-12);
    assert_eq!(column(&table(&mut run, "weights"), "weight in layer 1"), [-1.0, 3.0, -0.5]);
    assert_eq!(column(&table(&mut run, "point"), "output"), [0.0, 0.0, -0.5, 3.0, -1.0, 0.0, 0.0]);
    assert_eq!(column(&table(&mut run, "edge"), "output"), [0.0, 0.0, -0.5, 2.5, 1.5, 1.5, 1.5]);
    set(&mut run, json!({ "second": "low" }));
    assert_close(&column(&table(&mut run, "row"), "output of layer 1"), &[-0.4, 2.4, -0.8], 1e-12);
    assert_eq!(column(&table(&mut run, "numbers"), "weight in layer 2"), [0.25, 0.5, 0.25]);
    assert_eq!(column(&table(&mut run, "gain"), "gain of layer 1")[0], 1.5);
}

#[test]
fn a_drawn_input_is_stretched_by_cells_and_comes_back_whole() {
    let mut run = open("#filter?cells=5");
    act(&mut run, "draw", &[0.5, 0.76, 4.5, 0.96]);
    let input = |run: &mut Run| column(&table(run, "row"), "input");
    set(&mut run, json!({ "cells": 10 }));
    assert_eq!(input(&mut run), [0.0, 0.0, 0.25, 0.25, 0.5, 0.5, 0.75, 0.75, 1.0, 1.0]);
    for cells in [2, 3, 5] {
        set(&mut run, json!({ "cells": cells }));
    }
    assert_eq!(input(&mut run), [0.0, 0.25, 0.5, 0.75, 1.0]);
}

/// The real and imaginary parts of what these weights multiply a wave by.
fn response(weights: &[f64], frequency: f64) -> [f64; 2] {
    let angle = |at: usize| TAU * frequency * (at as f64 - (weights.len() / 2) as f64);
    [f64::cos, f64::sin].map(|wave| weights.iter().enumerate().map(|(at, weight)| weight * wave(angle(at))).sum())
}

#[test]
fn verdicts_agree_with_a_fourier_transform_of_the_weights() {
    for (index, mut run) in sampled_runs("filter", 240, json!({ "cells": [1, 40] })).enumerate() {
        if index % 2 == 1 {
            act(&mut run, "drag", &[(index % 7) as f64 - 3.0, 0.0, 0.0, (index % 11) as f64 / 10.0 - 0.5]);
        }
        let weights = table(&mut run, "numbers");
        let mut layers = Vec::from_iter(weights.columns[1..].iter().map(|layer| column(&weights, &layer.name)));
        let centre = layers[0].len() / 2;
        let mut side_weights = vec![0.0];
        if run.get("recurrent") == Ok(true.into()) {
            side_weights = layers.remove(0);
            layers.push(vec![std::mem::take(&mut side_weights[centre])]);
        }
        let frequencies = || (0..=1000).map(|at| f64::from(at) / 2000.0);
        let feedback = largest(frequencies().map(|frequency| response(&side_weights, frequency)[0]));
        let sentence = text(&run);
        if verdict(&run) == "unstable" {
            assert!((number_after(&sentence, "factor of ") - feedback).abs() < 0.01 && feedback > 0.95, "{sentence}");
            continue;
        }
        assert!(feedback < 1.0, "{sentence}");
        let gains = Vec::from_iter(frequencies().map(|frequency| {
            let [real, imaginary] = response(&side_weights, frequency);
            let forward = layers.iter().map(|layer| response(layer, frequency)).map(|[a, b]| a.hypot(b));
            forward.product::<f64>() / (1.0 - real).hypot(imaginary)
        }));
        let top = largest(gains.clone());
        let mut bands = Vec::from_iter(gains.iter().map(|&gain| gain >= FRAC_1_SQRT_2 * top));
        let corner = bands.iter().position(|&passes| passes != bands[0]);
        bands.dedup();
        let expected = match bands[..] {
            _ if top == 0.0 => "silent",
            [true] => "all-pass",
            [true, false] => "low-pass",
            [false, true] => "high-pass",
            [false, true, false] => "band-pass",
            [true, false, true] => "band-stop",
            _ => "comb",
        };
        assert_eq!(verdict(&run), expected, "{}", link(&run));
        if let Some(corner) = corner.filter(|_| expected != "comb") {
            let stated = sentence.split(' ').find_map(|word| word.parse::<f64>().ok()).unwrap();
            assert_close(&[stated], &[corner as f64 / 2000.0], 0.003);
        }
    }
}
