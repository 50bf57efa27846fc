//! What `perceptron` says, against sums and a search for a separating plane that are made here.

use super::*;

pub const TRIES: Tries = ("perceptron", [xor, wired_by_hand, parity]);

fn never_rests(run: &mut Run) {
    for _ in 0..200 {
        let before = state(run);
        step(run, 1);
        assert!(state(run) != before && verdict(run) == "not linearly separable");
    }
}

fn xor(mut run: Run) {
    never_rests(&mut run);
    for (row, fires) in [true, false, false, true].into_iter().enumerate() {
        let mut changed = open(link(&run));
        edit(&mut changed, json!({ "act": "target", "item": row, "value": fires }));
        changed.relax();
        assert_eq!(verdict(&changed), "separated");
    }
}

fn wired_by_hand(run: Run) {
    assert_eq!(state(&run), [1.0, 1.0, -2.0, -0.5]);
    assert_eq!(predict(&run, json!([[0, 0], [0, 1], [1, 0], [1, 1]])), [0.0, 1.0, 1.0, 0.0]);
    assert_eq!(verdict(&run), "separated");
}

fn parity(mut run: Run) {
    never_rests(&mut run);
}

fn dot(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

/// Each point as the output unit gets it, with a 1 for the bias, and its sign: 1 if it should fire, else −1.
fn signed_points(run: &mut Run) -> Vec<(Vec<f64>, f64)> {
    let rows = table(run, run.panels()[0].id);
    let inputs = rows.columns.iter().position(|column| column.name == "y").unwrap();
    let mut points = first_columns(&rows, inputs);
    for point in &mut points {
        if run.get("helper") == Ok(true.into()) {
            point.push(f64::from(point.iter().sum::<f64>() > inputs as f64 - 0.5));
        }
        point.push(1.0);
    }
    points.into_iter().zip(column(&rows, "y").into_iter().map(|target| 2.0 * target - 1.0)).collect()
}

/// By the convergence theorem, with patience enough for the gaps of these points.
fn is_separable(points: &[(Vec<f64>, f64)]) -> bool {
    let mut weights = vec![0.0; points[0].0.len()];
    for _ in 0..5000 {
        let Some((point, sign)) = points.iter().find(|(point, sign)| sign * dot(point, &weights) <= 0.0) else {
            return true;
        };
        weights.iter_mut().zip(point).for_each(|(weight, input)| *weight += sign * input);
    }
    false
}

fn check_verdict(run: &mut Run) {
    let points = signed_points(run);
    let weights = state(run);
    let sums = Vec::from_iter(points.iter().map(|(point, _)| dot(point, &weights)));
    let tolerance = 1e-6 * weights.iter().map(|weight| weight.abs()).sum::<f64>();
    assert_close(&column(&table(run, run.panels()[0].id), "weighted sum with the bias"), &sums, tolerance);
    // Rounding decides a sum that is nearly zero.
    let wrong_by = |margin: f64| points.iter().zip(&sums).filter(|((_, sign), sum)| sign * *sum <= margin).count();
    let said = sentence(run);
    let claimed = if verdict(run) == "separated" { 0 } else { number_after(&said, "Wrong on ") as usize };
    assert!((wrong_by(-tolerance - 1e-30)..=wrong_by(tolerance)).contains(&claimed), "{said}");
    assert_eq!(verdict(run) != "not linearly separable", is_separable(&points), "{said}");
    if said.contains("corrects the weights next") {
        step(run, 1);
        assert_ne!(state(run), weights, "{said}");
    }
}

#[test]
fn verdicts_agree_with_the_sums_and_with_a_search_for_a_plane() {
    for mut run in sampled_runs("perceptron", 200, json!({})) {
        for corrections in [0, 2, 60] {
            step(&mut run, corrections);
            check_verdict(&mut run);
        }
        if run.panels()[0].id == "data" {
            edit(&mut run, json!({ "act": "minus", "path": [0.2, 1.2] }));
            check_verdict(&mut run);
        }
    }
}

#[test]
fn adding_points_leaves_the_earlier_mistakes_as_they_were() {
    let mut run = open("#perceptron?preset=xor&step=5");
    let before = column(&table(&mut run, "mistakes"), "mistakes");
    for place in [0.3, 0.4, 0.6, 0.7] {
        edit(&mut run, json!({ "act": "plus", "path": [place, 0.5] }));
    }
    assert_eq!(column(&table(&mut run, "mistakes"), "mistakes")[..5], before[..5]);
}
