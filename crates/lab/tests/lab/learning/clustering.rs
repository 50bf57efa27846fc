//! What `clustering` says, against distances that are measured here.

use super::*;

pub const TRIES: Tries = ("clustering", [cornered, tangled, folded_chain]);

fn distance(a: &[f64], b: &[f64]) -> f64 {
    (a[0] - b[0]).hypot(a[1] - b[1])
}

fn examples(run: &Run) -> Vec<Vec<f64>> {
    let numbers = |line: &str| line.split(',').map(|cell| cell.parse().unwrap()).collect();
    text(run, "predictions").lines().skip(1).map(numbers).collect()
}

/// How many examples each unit wins, and their mean distance from their winners.
fn wins(run: &Run) -> (Vec<f64>, f64) {
    let places = state(run);
    let mut wins = vec![0.0; places.len() / 2];
    let mut distances = vec![];
    for example in examples(run) {
        let to_units = places.chunks(2).map(|unit| distance(unit, &example)).enumerate();
        let (winner, least) = to_units.min_by(|a, b| a.1.total_cmp(&b.1)).unwrap();
        wins[winner] += 1.0;
        distances.push(least);
    }
    (wins, mean(&distances))
}

fn cornered(mut run: Run) {
    run.relax();
    let (mut wins, _) = wins(&run);
    wins.sort_by(f64::total_cmp);
    assert!(wins[2] > 0.0 && wins[2] + wins[3] >= 0.95 * 400.0, "{wins:?}");
}

fn tangled(mut run: Run) {
    run.relax();
    assert!(wins(&run).1 < 1.3 * wins(&relaxed("#clustering")).1);
    let places = state(&run);
    let side = |from: usize, to: usize| [places[2 * to] - places[2 * from], places[2 * to + 1] - places[2 * from + 1]];
    let corners = (0..56).filter(|unit| unit % 8 < 7).map(|unit| (side(unit, unit + 1), side(unit, unit + 8)));
    let turning_left = corners.filter(|(a, b)| a[0] * b[1] > a[1] * b[0]).count();
    assert!((6..=43).contains(&turning_left), "{turning_left} of 49");
}

fn folded_chain(mut run: Run) {
    run.relax();
    let places = state(&run);
    let length: f64 = places.chunks(2).zip(places[2..].chunks(2)).map(|(a, b)| distance(a, b)).sum();
    assert!(length > 5.0 * 2.0, "it crosses the square, whose side is 2, many times: {length}");
    assert!(wins(&run).1 < 0.07);
}

fn check_verdict(run: &mut Run) {
    let said = sentence(run);
    if verdict(run) == "learning" {
        let shares = column(&table(run, "net"), "share of the way that it moves");
        let largest = shares.iter().copied().fold(0.0, f64::max);
        assert_near(number_after(&said, "goes "), 100.0 * largest, 0.6 * largest + 1e-9);
        let moving = shares.iter().filter(|&&share| share > 0.0).count();
        assert!(largest == 0.0 || said.contains("pulls its neighbours") == (moving > 1), "{said}");
        return;
    }
    let (wins, distance) = wins(run);
    let dead = wins.iter().filter(|&&wins| wins == 0.0).count() as f64;
    if verdict(run) == "dead units" {
        assert_eq!(number_after(&said, "with "), dead, "{said}");
    } else {
        assert_near(number_after(&said, "lies "), distance, 0.006 * distance);
        assert!(dead == 0.0 || run.get("layout") != Ok("free".into()), "{said}");
    }
}

#[test]
fn the_stage_lists_each_unit_with_the_examples_that_it_wins() {
    let mut run = relaxed("#clustering?units=9");
    let units = table(&mut run, "data");
    assert_eq!(column(&units, "examples won"), wins(&run).0);
    assert_eq!(column(&units, "x₂"), Vec::from_iter(state(&run).chunks(2).map(|place| place[1])));
}

#[test]
fn verdicts_agree_with_the_distances() {
    for mut run in sampled_runs("clustering", 200, json!({ "units": [1, 20], "cooling": [1, 20] })) {
        for rounds in [0, 2, 20] {
            step(&mut run, rounds);
            check_verdict(&mut run);
        }
        edit(&mut run, json!({ "act": "erase", "path": [0.5, 0.5] }));
        edit(&mut run, json!({ "act": "paint", "path": [-1, -1, -0.5, -1] }));
        check_verdict(&mut run);
        run.relax();
        check_verdict(&mut run);
    }
}

#[test]
fn the_schedule_is_told_as_the_settings_give_it() {
    let said = sentence(&open("#clustering?rate=0.5&reach=0.5&cooling=10&step=5"));
    // Halfway, each has fallen by the root of its whole fall: to a fiftieth, and from 4 steps to a half.
    assert_near(number_after(&said, "goes "), 50.0 / 50f64.sqrt(), 0.01);
    assert_near(number_after(&said, "reach of "), 2f64.sqrt(), 0.05);
}
