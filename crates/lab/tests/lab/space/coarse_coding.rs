use crate::*;

/// The best width and its error.
fn best(settings: &str) -> (f64, f64) {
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
