//! What `event-selection` says, against events that are counted here.

use super::*;

pub const TRIES: Tries = ("event-selection", [round_signal, one_unit, ten_events]);

fn round_signal(mut run: Run) {
    run.relax();
    // The corners are dragged to a square round the middle of the disc.
    edit(&mut run, json!({ "act": "cut", "path": [-0.4, -0.4, -0.2, -0.2] }));
    edit(&mut run, json!({ "act": "cut", "path": [1.8, 1.8, 2.0, 2.0] }));
    let kept = read(&run, "kept");
    assert_near(kept[1], kept[2], 0.03);
    assert_near(kept[1], kept[3], 0.03);
}

fn one_unit(mut run: Run) {
    run.relax();
    assert_eq!(verdict(&run), "cuts lead");
}

fn ten_events(mut run: Run) {
    run.relax();
    let kept = read(&run, "kept");
    assert!(kept[2] < kept[3] - 0.1, "{kept:?}");
}

/// Background and signal take turns, and the signal lies along the diagonal.
fn events() -> serde_json::Value {
    let mut random = neuroid_core::random::Random::new(1, neuroid_core::random::Stream::Data);
    let mut event = |row: usize| {
        let [x, y] = [random.normal(), random.normal()];
        if row % 2 == 1 { [0.5 + x, 0.5 + x + 0.3 * y] } else { [1.5 * x, 1.5 * y] }
    };
    json!({ "inputs": Vec::from_iter((0..600).map(&mut event)), "targets": ([0, 1].repeat(300)) })
}

fn check_verdict(run: &Run, [left, right, bottom, top]: [f64; 4]) {
    let mut inside = [0; 2];
    let mut scores = [vec![], vec![]];
    for line in text(run, "predictions").lines().filter(|line| line.ends_with("validation")) {
        let numbers = Vec::from_iter(line.split(',').filter_map(|cell| cell.parse::<f64>().ok()));
        let [x, y, class, _, score] = numbers[..] else { panic!("{line}") };
        inside[class as usize] += usize::from((left..=right).contains(&x) && (bottom..=top).contains(&y));
        scores[class as usize].push(score);
    }
    let [mut background, signal] = scores;
    background.sort_by(|a, b| b.total_cmp(a));
    let percent = |count: usize, all: &[f64]| 100.0 * count as f64 / all.len() as f64;
    // The cut lies at the best background event that it must keep out. Equal scores may fall on either side.
    let cut = background.get(inside[0]).copied().unwrap_or(-1.0);
    let least = percent(signal.iter().filter(|&&score| score > cut).count(), &signal);
    let most = percent(signal.iter().filter(|&&score| score >= cut).count(), &signal);

    let said = sentence(run);
    let [cuts, net] = ["cuts keep ", ", the net "].map(|words| number_after(&said, words));
    assert_near(number_after(&said, "With "), percent(inside[0], &background), 0.051);
    assert_near(cuts, percent(inside[1], &signal), 0.051);
    assert!((least - 0.06..=most + 0.06).contains(&net), "{least} to {most}: {said}");
    let holds = match verdict(run) {
        "net leads" => net > cuts,
        "cuts lead" => cuts > net,
        _ => (net - cuts).abs() <= 1.1,
    };
    assert!(holds, "{said}");
}

#[test]
fn verdicts_agree_with_a_count_of_the_test_events() {
    let boxes = [[-0.4, 1.8, -0.4, 1.8], [-9.0, 9.0, -9.0, 9.0], [1.0, 1.0, 1.0, 1.0], [1.0, 1.4, 1.0, 1.5]];
    // The simulated events are too many to recount so often, so the drawn settings are tried on a few hundred.
    for drawn in sampled_runs("event-selection", 150, json!({ "layers": [1, 8], "events": 10 })) {
        let settings = json!({ "layers": drawn.get("layers").unwrap(), "rate": drawn.get("rate").unwrap() });
        let seed = drawn.get("seed").unwrap();
        let mut run =
            open(json!({ "experiment": "event-selection", "seed": seed, "settings": settings, "data": events() }));
        for (epochs, cuts) in [0, 1, 2, 20].into_iter().zip(boxes) {
            step(&mut run, epochs);
            edit(&mut run, json!({ "set": { "cuts": cuts } }));
            if verdict(&run) != "diverged" {
                check_verdict(&run, cuts);
            }
        }
    }
}

#[test]
fn neither_box_nor_net_beats_the_optimum_by_more_than_chance() {
    for mut run in sampled_runs("event-selection", 12, json!({ "layers": [1, 6], "events": [10, 500] })) {
        step(&mut run, 10);
        let kept = read(&run, "kept");
        assert!(kept[1].max(kept[2]) < kept[3] + 0.01, "{kept:?}");
    }
}

#[test]
fn the_tables_of_the_curves_and_of_the_outputs_are_in_per_cent() {
    let mut run = open("#event-selection?step=5");
    let kept = read(&run, "kept");
    let curves = table(&mut run, "curves");
    let yours = column(&curves, "% of the signal kept by your cuts");
    let row = yours.iter().position(|percent| percent.is_finite()).unwrap();
    assert_eq!([column(&curves, "% of the background kept")[row], yours[row]], [100.0 * kept[0], 100.0 * kept[1]]);
    let net = column(&curves, "% of the signal kept by the net");
    assert!(net[row - 1] <= 100.0 * kept[2] && 100.0 * kept[2] <= net[row + 1]);

    let bars = table(&mut run, "outputs");
    let csv = text(&run, "predictions");
    let signal = csv.lines().filter(|line| line.ends_with("validation") && line.split(',').nth(2) == Some("signal"));
    let scores = Vec::from_iter(signal.map(|line| line.split(',').nth(4).unwrap().parse::<f64>().unwrap()));
    let percent =
        |ends: Vec<f64>| scores.iter().filter(|score| (ends[0]..ends[1]).contains(score)).count() as f64 / 200.0;
    assert_close(
        &column(&bars, "% of signal"),
        &Vec::from_iter(first_columns(&bars, 2).into_iter().map(percent)),
        0.02,
    );
}
