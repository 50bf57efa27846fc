//! Each thing to try does what its text promises.

use super::*;
use crate::claims::{Tries, sentence};
use crate::tables::{column, table};

pub const ALL: &[Tries] = &[
    ("net", [the_oscillator_is_born, the_veto_comes_late, a_blank_sheet_gives_period_four]),
    ("neuroid", [a_steep_logistic_switches, two_weights_make_a_gate, a_rectifier_is_silent]),
    ("attractor", [an_offset_tips_the_decision, the_border_leads_to_the_saddle, weak_weights_leave_one_valley]),
    ("winner", [nobody_survives, all_blink_together, two_pass_the_threshold]),
    ("ring", [step_units_repair_the_pulse, inhibition_takes_two_laps, a_long_ring_leaks]),
    ("temporal-filter", [a_fast_sine_passes_high, a_delay_overshoots, strong_feedback_runs_away]),
    ("wing", [it_rests_until_kicked, closer_sensors_beat_faster, the_pause_goes_with_the_rivalry]),
    ("chaos", [a_closer_twin_buys_little, the_window_holds_the_whole_diagram, x_escapes]),
];

fn the_oscillator_is_born(mut run: Run) {
    let diagram = table(&mut run, "analysis");
    for (weight, value) in column(&diagram, "weight from E to E").into_iter().zip(column(&diagram, "E")) {
        assert!(weight > 0.7 || value.abs() < 1e-3);
    }
    for (weight, name) in [(6.0 / 7.0 - 0.01, "settling"), (6.0 / 7.0 + 0.01, "oscillating")] {
        edit(&mut run, json!({ "act": "weight", "item": 0, "value": weight }));
        assert_eq!(verdict(&run), name);
        assert_eq!(column(&table(&mut run, "fixed"), "growth per step")[0] > 1.0, name == "oscillating");
    }
}

fn the_veto_comes_late(mut run: Run) {
    let layers = table(&mut run, "unrolled");
    assert_eq!(column(&layers, "step"), [30.0, 31.0, 32.0, 33.0]);
    assert_eq!(
        ["x₁", "x₂", "both", "xor"].map(|unit| column(&layers, unit)),
        [[0., 1., 1., 1.], [1., 1., 1., 1.], [0., 0., 1., 1.], [1., 1., 1., 0.]]
    );
}

fn a_blank_sheet_gives_period_four(mut run: Run) {
    edit(&mut run, json!({ "act": "add", "path": [3, 4] }));
    edit(&mut run, json!({ "act": "add", "path": [9, 4] }));
    edit(&mut run, json!({ "act": "link", "path": [3, 4, 9, 4] }));
    edit(&mut run, json!({ "act": "link", "path": [9, 4, 3, 4] }));
    edit(&mut run, json!({ "act": "weight", "item": 1, "value": 2 }));
    edit(&mut run, json!({ "act": "weight", "item": 2, "value": -2 }));
    run.relax();
    assert!(sentence(&run).starts_with("Period 4"));
}

fn output(run: &Run) -> f64 {
    *state(run).last().unwrap()
}

fn set_input(run: &mut Run, input: usize, value: f64) {
    edit(run, json!({ "act": "input", "item": input, "value": value }));
}

fn a_steep_logistic_switches(mut run: Run) {
    assert!(output(&run) > 0.99);
    set_input(&mut run, 0, 0.1);
    assert!(output(&run) < 0.01);
}

fn two_weights_make_a_gate(mut run: Run) {
    for input in 0..2 {
        edit(&mut run, json!({ "act": "weight", "item": input, "value": 1 }));
    }
    for [first, second] in [[0.0, 0.0], [1.0, 0.0], [0.0, 1.0], [1.0, 1.0]] {
        set_input(&mut run, 0, first);
        set_input(&mut run, 1, second);
        assert_eq!(output(&run), first * second);
    }
}

fn a_rectifier_is_silent(mut run: Run) {
    for value in [0.7, 0.8, 0.9] {
        set_input(&mut run, 0, value);
        assert!(read(&run, "sum")[0] < 0.0 && output(&run) == 0.0);
    }
}

fn an_offset_tips_the_decision(mut run: Run) {
    assert_eq!(state(&run), state(&open("#attractor")));
    run.relax();
    assert_eq!([state(&run), state(&relaxed("#attractor"))], [[1.0, -1.0], [-1.0, 1.0]]);
}

fn the_border_leads_to_the_saddle(mut run: Run) {
    step(&mut run, 50);
    assert!(state(&run) == [0.0, 0.0] && sentence(&run).contains("unstable"));
    assert_eq!(column(&table(&mut run, "values"), "y₁"), [0.0; 6]);
}

fn weak_weights_leave_one_valley(mut run: Run) {
    assert!(course(&mut run, "energy", 20).concat().is_sorted_by(|a, b| a > b));
    assert!(column(&table(&mut run, "plane"), "y₁ at rest").iter().all(|end| end.abs() < 1e-4));
    // The attractor, at energy 0, is the lowest point.
    assert!(column(&table(&mut run, "energy"), "energy there").iter().all(|&energy| energy.is_nan() || energy >= 0.0));
}

fn nobody_survives(mut run: Run) {
    run.relax();
    assert_eq!(state(&run), [0.0; 6]);
}

fn all_blink_together(mut run: Run) {
    for (index, outputs) in course(&mut run, "state", 20).into_iter().enumerate() {
        assert!(outputs.iter().all(|&output| (output > 0.0) == (index % 2 == 1)), "{outputs:?}");
    }
}

fn two_pass_the_threshold(mut run: Run) {
    run.relax();
    assert_eq!(state(&run), [0.0, 1.0, 1.0, 0.0]);
    assert_eq!(column(&table(&mut run, "bars"), "input"), [1.0, 2.0, 3.0, 1.0]);
}

fn step_units_repair_the_pulse(mut run: Run) {
    step(&mut run, 800);
    assert_eq!(state(&run), [1., 0., 0., 0., 0., 0., 0., 0.]);
}

fn inhibition_takes_two_laps(mut run: Run) {
    let states = course(&mut run, "state", 10);
    assert_eq!([states[4][0], states[9][0]], [-1.0, 1.0]);
    assert!(sentence(&run).contains("period 10"));
}

fn a_long_ring_leaks(mut run: Run) {
    step(&mut run, 40);
    assert!((0.4..0.5).contains(&state(&run)[0]) && verdict(&run) == "fading");
}

fn a_fast_sine_passes_high(mut run: Run) {
    step(&mut run, 160);
    let response = table(&mut run, "time");
    let [low, high] = ["low-pass", "high-pass"].map(|unit| column(&response, unit).into_iter().fold(0.0, f64::max));
    assert!(low < 0.2 && high > 0.95);
}

fn a_delay_overshoots(mut run: Run) {
    assert_eq!(course(&mut run, "state", 80).iter().map(|units| units[1]).fold(0.0, f64::max), 1.25);
}

fn strong_feedback_runs_away(mut run: Run) {
    step(&mut run, 1000);
    assert!(state(&run)[1] > 1e6 && verdict(&run) == "growing");
}

fn it_rests_until_kicked(mut run: Run) {
    assert_eq!(course(&mut run, "angle", 50).concat(), [0.0; 50]);
    edit(&mut run, json!({ "act": "kick" }));
    assert!(course(&mut run, "angle", 50).concat().contains(&10.0));
}

fn closer_sensors_beat_faster(run: Run) {
    assert_eq!([period(&link(&run)), period("#wing")], [Some(22), Some(46)]);
}

fn the_pause_goes_with_the_rivalry(mut run: Run) {
    let pauses = |run: &mut Run| course(run, "angle", 46).windows(2).filter(|pair| pair[0] == pair[1]).count();
    assert!(pauses(&mut run) < pauses(&mut open("#wing")));
    assert_eq!(period(&link(&run)), Some(44));
}

fn a_closer_twin_buys_little(mut run: Run) {
    let parting = |run: &mut Run| course(run, "state", 200).iter().position(|x| (x[0] - x[1]).abs() > 0.1).unwrap();
    let bought = parting(&mut run) - parting(&mut open("#chaos"));
    assert!((25..35).contains(&bought), "{bought}");
}

fn the_window_holds_the_whole_diagram(mut run: Run) {
    assert!(sentence(&run).contains("period 3"));
    edit(&mut run, json!({ "act": "zoom", "path": [3.82, 0.4, 3.86, 0.6] }));
    let growths = column(&table(&mut run, "bifurcation"), "growth");
    let columns = Vec::from_iter(growths.chunk_by(|a, b| a == b));
    let branches = |growth: f64| columns.iter().find(|dots| dots[0] > growth).unwrap().len();
    assert_eq!([3.835, 3.845, 3.848].map(branches), [1, 2, 4]);
    assert!(branches(3.856) > 50);
}

fn x_escapes(mut run: Run) {
    let values = Vec::from_iter(course(&mut run, "state", 300).iter().map(|x| x[0]));
    let overshoot = values.iter().position(|&x| x > 1.0).unwrap();
    assert!(values[overshoot + 1..].iter().all(|&x| x < 0.0) && verdict(&run) == "diverged");
}
