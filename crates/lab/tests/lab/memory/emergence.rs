//! Capacity, the magnet and the assignment, as a student meets them. The core's tests hold the full tables.

use crate::*;

/// The first load at which fewer than half of the memories are recalled.
fn collapse(settings: &str, nets: u32) -> f64 {
    0.0125
        * (1 + state(&open(format!("#capacity?{settings}&step={nets}"))).iter().position(|&share| share < 0.5).unwrap())
            as f64
}

#[test]
fn recall_collapses_later_in_small_nets_and_much_earlier_with_hopfields_units_or_a_bias() {
    assert!((0.17..0.2).contains(&collapse("units=400", 400)));
    assert!((0.145..0.17).contains(&collapse("units=2000", 160)));
    assert!((0.07..0.11).contains(&collapse("coding=bits", 400)));
    assert!(collapse("preset=biased", 200) < 0.1);
}

#[test]
fn the_histograms_and_one_step_errors_match_their_tables() {
    let bars = state(&open("#capacity?preset=1982&step=1800"));
    let expected = [
        0.993, 0.001, 0.001, 0.002, 0.002, 0.001, 0.601, 0.117, 0.025, 0.031, 0.047, 0.178, 0.151, 0.124, 0.038, 0.063,
        0.097, 0.528,
    ];
    assert!(bars.iter().zip(expected).all(|(found, expected)| (found - expected).abs() < 0.04), "{bars:?}");
    let flips = state(&open("#capacity?preset=flips&step=2000"));
    assert!(
        [(3, 0.01147), (7, 0.05579), (19, 0.15866)]
            .iter()
            .all(|&(point, exact)| (flips[point] / exact - 1.0).abs() < 0.1)
    );
}

#[test]
fn better_rules_hold_more_and_only_projection_copes_with_sparse_patterns() {
    let held = |settings: &str| {
        let shares = state(&open(format!("#capacity?preset=rules&step=180&{settings}")));
        Vec::from_iter(shares.chunks(20).map(|rule| rule.iter().take_while(|&&share| share >= 0.5).count()))
    };
    let (even, sparse) = (held("activity=0.5"), held("activity=0.2"));
    assert!(even[0] < even[1] && even[1] < even[2] && sparse[0] <= 1 && sparse[2] >= 18, "{even:?} {sparse:?}");
}

#[test]
fn the_basins_of_twenty_units_share_out_every_state() {
    assert_eq!(state(&open("#capacity?study=census&units=20&memories=3")).iter().sum::<f64>(), 1.0);
}

#[test]
fn the_memory_is_the_magnet_with_its_signs_flipped() {
    let picture = state(&open("#ising?begin=up&picture&width=200&height=200"));
    let [magnet, memory] =
        ["false", "true"].map(|on| open(format!("#ising?width=200&height=200&field=0.02&step=30&picture={on}")));
    let spins = state(&memory);
    assert!(state(&magnet).iter().zip(&picture).map(|(spin, sign)| spin * sign).eq(spins.iter().copied()));
    // Its energy is that of a Hopfield net with the bonds picture × picture.
    let bond = |a: usize, b: usize| picture[a] * picture[b] * spins[a] * spins[b];
    let energy: f64 = (0..40_000)
        .map(|at| {
            -bond(at, at / 200 * 200 + (at + 1) % 200) - bond(at, (at + 200) % 40_000) - 0.02 * picture[at] * spins[at]
        })
        .sum();
    assert!((energy / 40_000.0 - read(&memory, "energy")[0]).abs() < 1e-9);
    assert_eq!(verdict(&open("#ising?preset=memory&step=100")), "recalled");
}

#[test]
fn a_painted_droplet_overturns_a_magnet_that_resists_the_field() {
    let [mut left, mut helped] = [(); 2].map(|_| open("#ising?begin=up&temperature=1.8&field=-0.16"));
    edit(&mut helped, json!({ "act": "down", "path": [64, 64] }));
    [&mut left, &mut helped].into_iter().for_each(|run| step(run, 100));
    assert!(read(&left, "magnetisation")[0] > read(&helped, "magnetisation")[0] + 0.1);
    step(&mut left, 3000);
    assert_eq!((verdict(&left), read(&left, "magnetisation")[0] < 0.0), ("ordered", true));
}

#[test]
fn annealing_melts_the_order_and_lets_it_return() {
    let mut run = open("#ising?begin=up&temperature=1&width=24&height=24");
    edit(&mut run, json!({ "act": "anneal" }));
    step(&mut run, 40);
    assert!(verdict(&run) == "annealing" && read(&run, "order")[0] < 0.6);
    step(&mut run, 600);
    assert!(read(&run, "order")[0] > 0.98);
}

#[test]
fn the_books_table_is_solved_by_default_and_not_by_the_plain_net() {
    assert_eq!(read(&relaxed("#assignment"), "choice"), [0., 3., 5., 2., 4., 1.]);
    assert!(relaxed("#assignment?preset=plain").status().verdict.text.contains("scores 40, but 44 is possible"));
}

#[test]
fn a_table_is_pasted_and_tried_by_hand_and_a_bad_one_is_refused_by_place() {
    let mut run = open("#assignment");
    edit(&mut run, json!({ "act": "paste", "value": [[-1.5, -3], [-2, -9]] }));
    for path in [[0.5, 0.5], [0.5, 1.5], [1.5, 0.5]] {
        edit(&mut run, json!({ "act": "pick", "path": path }));
    }
    run.relax();
    assert_eq!(
        run.status().verdict.text,
        "Optimal: the net scores −5, and nothing scores more. You have −5 with 2 of 2."
    );
    let mut refused = |bad| try_edit(&mut run, bad).unwrap_err().to_string();
    assert!(refused(json!({ "act": "paste", "value": [[1, 2], [3, "x"]] })).contains("qualities[1][1]"));
    assert!(refused(json!({ "set": { "qualities": [[1, 2], [3]] } })).contains("qualities[1]"));
}

#[test]
fn the_magnet_remembers_an_imported_pattern() {
    let stripes = Vec::from_iter((0..120).map(|cell| if cell % 3 == 0 { 1.0 } else { -1.0 }));
    let mut run = open("#ising?temperature=0.5&field=1");
    edit(
        &mut run,
        json!({ "act": "remember", "item": 0, "value": { "width": 12, "height": 10, "patterns": [stripes] } }),
    );
    step(&mut run, 100);
    assert_eq!(state(&run), stripes);
}
