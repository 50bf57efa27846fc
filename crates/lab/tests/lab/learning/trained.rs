//! Results of training, against reference values and closed forms. Margins allow for the spread between seeds.

use super::*;

fn seeds(link: &str, count: u32) -> impl Iterator<Item = Run> {
    (1..=count).map(move |seed| open(format!("{link}&seed={seed}")))
}

#[test]
fn the_hind_foot_misses_by_the_reference_distances() {
    for (units, epochs, expected) in
        [(1, 1000, 2.32), (2, 1000, 1.22), (3, 1000, 0.55), (6, 1000, 0.22), (3, 10_000, 0.23)]
    {
        let misses = seeds(&format!("#leg?units={units}&step={epochs}"), 9)
            .map(|run| mean(&read(&run, "misses")))
            .collect::<Vec<_>>();
        assert_near(median(misses.into_iter()), expected, 0.25 * expected);
    }
}

#[test]
fn the_leg_fails_as_its_things_to_try_say() {
    let [one, outside, corners] = [0, 1, 2].map(|index| open(tried("leg", index) + "&step=2000"));
    assert!(mean(&read(&one, "misses")) > 2.0);
    let angles = read(&outside, "angles");
    assert!(neuroid_core::leg::HIND.miss([angles[3], angles[4], angles[5]], [6.0, 6.0, -8.0]) > 2.0);
    assert!(read(&corners, "loss")[0] < 1e-6 && mean(&read(&corners, "misses")) > 0.6);
}

#[test]
fn the_student_rests_on_the_reference_plateau_and_then_specialises() {
    for (preset, start, plateau, overlap, [soonest, latest]) in
        [("two", 0.34, 0.015, 0.41, [208, 316]), ("three", 0.5, 0.033, 0.26, [282, 527])]
    {
        let mut runs = Vec::from_iter(seeds(&format!("#teacher-student?preset={preset}"), 3));
        assert_near(median(runs.iter().map(|run| read(run, "error")[0])), start, 0.03);
        runs.iter_mut().for_each(|run| step(run, 40));
        assert_near(median(runs.iter().map(|run| read(run, "error")[0])), plateau, 0.2 * plateau);
        assert_near(mean(&read(&runs[0], "overlaps")), overlap, 0.04);
        assert_eq!(verdict(&runs[0]), "plateau");
        runs.iter_mut().for_each(Run::relax);
        assert!((soonest..=latest).contains(&(median(runs.iter().map(|run| run.status().step.into())) as u32)));
        assert!(read(&runs[0], "overlaps").iter().all(|overlap| (overlap - overlap.round()).abs() < 0.1));
    }
}

#[test]
fn twins_never_leave_the_plateau_and_the_rate_has_a_limit() {
    let [twins, faster, wild] = [0, 1, 2].map(|index| open(tried("teacher-student", index) + "&step=400"));
    assert_eq!([verdict(&twins), verdict(&faster), verdict(&wild)], ["plateau", "learned", "restless"]);
}

#[test]
fn cuts_net_and_optimum_keep_the_reference_shares_of_the_signal() {
    let mut run = relaxed("#event-selection");
    for ([low, high], expected) in [
        ([1.234, 1.878], [0.01, 0.09, 0.118]),
        ([0.574, 1.708], [0.05, 0.282, 0.427]),
        ([0.271, 1.822], [0.1, 0.428, 0.674]),
    ] {
        edit(&mut run, json!({ "set": { "cuts": [low, high, low, high] } }));
        let kept = read(&run, "kept");
        assert_near(kept[0], expected[0], 0.005);
        assert_near(kept[1], expected[1], 0.01);
        assert_near(kept[3], expected[2], 0.025);
        assert_near(kept[2], kept[3], 0.015);
    }
    edit(&mut run, json!({ "act": "cut", "path": [1.8, 1.0, 3.0, 0.0] }));
    assert_eq!((json!(run.get("cuts").unwrap()), run.status().step), (json!([0.271, 3, 0.271, 1.822]), 50));
}

#[test]
fn the_box_does_well_against_a_round_signal_or_a_poor_net() {
    let [mut round, one, few] = [0, 1, 2].map(|index| relaxed(tried("event-selection", index)));
    edit(&mut round, json!({ "set": { "cuts": [-0.1, 1.9, -0.1, 1.9] } }));
    assert_near(read(&round, "kept")[1], read(&round, "kept")[2], 0.02);
    assert_eq!(verdict(&one), "cuts lead");
    assert!(read(&few, "kept")[2] < read(&few, "kept")[3] - 0.1);
}

#[test]
fn competing_units_end_at_the_means_of_the_blobs_unless_they_start_in_a_corner() {
    let places = state(&relaxed("#clustering?preset=blobs"));
    for [x, y] in [[-0.6, 0.55], [0.55, 0.65], [0.65, -0.45], [-0.45, -0.6]] {
        assert!(places.chunks(2).any(|unit| (unit[0] - x).hypot(unit[1] - y) < 0.04), "{places:?}");
    }
    let mut cornered = relaxed(tried("clustering", 0));
    assert_eq!(verdict(&cornered), "dead units");
    cornered.edit(cornered.status().verdict.remedy.unwrap().edit).unwrap();
    cornered.relax();
    assert_eq!(verdict(&cornered), "settled");
}

#[test]
fn a_sheet_unfolds_without_a_twist_if_its_neighbourhood_starts_wide() {
    let folded_cells = |link: String| {
        let w = state(&relaxed(link));
        let side = |from: usize, to: usize| [w[2 * to] - w[2 * from], w[2 * to + 1] - w[2 * from + 1]];
        let turns = (0..56).filter(|unit| unit % 8 < 7).map(|unit| (side(unit, unit + 1), side(unit, unit + 8)));
        let left = turns.filter(|(a, b)| a[0] * b[1] > a[1] * b[0]).count();
        left.min(49 - left)
    };
    assert_eq!([1, 2, 3, 4].map(|seed| folded_cells(format!("#clustering?seed={seed}"))), [0; 4]);
    assert!(folded_cells(tried("clustering", 1)) > 5);
    let chain = state(&relaxed(tried("clustering", 2)));
    let length: f64 = chain.chunks(2).zip(chain[2..].chunks(2)).map(|(a, b)| (a[0] - b[0]).hypot(a[1] - b[1])).sum();
    assert!((10.0..30.0).contains(&length), "{length}");
}

#[test]
fn units_follow_what_is_painted() {
    let mut run = relaxed("#clustering?layout=chain&units=10");
    edit(&mut run, json!({ "act": "clear" }));
    edit(&mut run, json!({ "act": "paint", "path": [-0.9, 0.8, 0.9, 0.8] }));
    run.relax();
    assert!(state(&run).chunks(2).all(|unit| (unit[1] - 0.8).abs() < 0.1));
}

#[test]
fn forecasts_follow_a_period_lose_chaos_at_the_lyapunov_rate_and_cannot_see_a_random_walk() {
    let [logistic, walk, blind] = [0, 1, 2].map(|index| relaxed(tried("forecast", index)));
    let verdicts = [&relaxed("#forecast"), &logistic, &walk, &blind].map(verdict);
    assert_eq!(verdicts, ["tracks", "loses track", "no better", "no better"]);
    let errors = read(&logistic, "errors");
    assert!(errors[0] < 0.02 * read(&logistic, "baseline")[0], "{errors:?}");
    assert_near((errors[5] / errors[1]).ln() / 4.0, 2f64.ln(), 0.2);
}

#[test]
fn the_future_reaches_neither_training_nor_scaling() {
    let trained = |future: f64| {
        let values = Vec::from_iter((0..100).map(|time| if time < 70 { 50.0 + f64::from(time % 7) } else { future }));
        let run = open(json!({ "experiment": "forecast", "data": { "values": values }, "step": 20 }));
        (text(&run, "weights"), read(&run, "forecast"))
    };
    assert_eq!(trained(50.0), trained(-1e9));
}
