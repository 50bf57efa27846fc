//! Fixed points, periods and the panels' numbers.

use super::*;
use crate::claims::sentence;
use crate::tables::{cells, column, table, text_column};

fn net(activation: &str, data: serde_json::Value) -> Run {
    open(json!({ "experiment": "net", "settings": { "activation": activation }, "data": data }))
}

#[test]
fn growth_at_a_bend_is_that_of_the_worst_side() {
    for (weight, kind) in [(1.5, "unstable, at a bend"), (0.8, "stable, at a bend")] {
        let fixed = table(&mut net("rectifier", json!({ "weights": [[0, weight], [weight, 0]] })), "fixed");
        assert_eq!(text_column(&fixed, "kind"), [kind]);
        assert_close(&column(&fixed, "growth per step"), &[weight], 1e-12);
    }
    // Inhibition cannot make a silent unit more silent, though the linear net would be unstable.
    let fixed = table(&mut net("rectifier", json!({ "weights": [[-3]] })), "fixed");
    assert_eq!(column(&fixed, "growth per step"), [0.0]);
}

#[test]
fn a_step_unit_on_its_threshold_has_no_growth_and_no_exponent() {
    let mut run = net("step", json!({ "weights": [[1]] }));
    let fixed = table(&mut run, "fixed");
    assert_eq!(text_column(&fixed, "kind"), ["on a threshold", "stable"]);
    assert_eq!(column(&fixed, "growth per step"), [f64::INFINITY, 0.0]);
    assert_eq!(read(&run, "lyapunov"), [f64::INFINITY]);
}

#[test]
fn every_winner_is_a_line_of_fixed_points_and_the_runs_own_is_listed() {
    let mut run = relaxed("#net?preset=winner");
    let fixed = table(&mut run, "fixed");
    let kinds = text_column(&fixed, "kind");
    assert_eq!(kinds.iter().filter(|kind| *kind == "marginal, on a line").count(), 6, "{kinds:?}");
    assert!(kinds.len() == 7 && kinds[0].starts_with("marginal"), "{kinds:?}");
    assert_close(&["1", "2", "3", "4", "5", "6"].map(|unit| column(&fixed, unit)[6]), &state(&run), 1e-12);
}

#[test]
fn the_oscillators_period_is_measured_between_steps() {
    let values = course(&mut open("#net"), "state", 50_000);
    let rises =
        Vec::from_iter((1000..values.len()).filter(|&step| values[step - 1][0] < 0.0 && values[step][0] >= 0.0));
    let period = (rises[rises.len() - 1] - rises[0]) as f64 / (rises.len() - 1) as f64;
    assert_close(&[period], &[34.079], 0.001);
    assert!(sentence(&open("#net")).contains("once in 34.08 steps"));
}

#[test]
fn an_idle_unit_on_an_unstable_point_does_not_make_an_oscillator_chaotic() {
    let weights = json!([[2.5, -2.5, 0], [2, 0, 0], [0, 0, 2]]);
    let run = net("tanh", json!({ "weights": weights, "taus": [4, 8, 1], "start": [0.1, 0, 0] }));
    assert_eq!(verdict(&run), "oscillating");
}

#[test]
fn a_slow_start_from_an_unstable_point_is_not_rest() {
    assert_eq!(verdict(&net("linear", json!({ "weights": [[2]], "start": [1e-12] }))), "growing");
}

#[test]
fn the_editors_tables_hold_its_numbers() {
    let mut run = open("#net?step=2");
    assert_eq!(cells(&table(&mut run, "weights")), [2.5, -2.5, 2.0, 0.0]);
    assert_eq!(column(&table(&mut run, "unit"), "Time constant"), [4.0]);
    assert_close(&column(&table(&mut run, "traces"), "I")[..2], &[0.0, 0.2f64.tanh() / 8.0], 1e-15);
    let flow = table(&mut run, "analysis");
    let changes = column(&flow, "E").into_iter().zip(column(&flow, "I")).map(|(e, i)| ((2.0 * e).tanh() - i) / 8.0);
    assert_close(&column(&flow, "change of I in a step"), &Vec::from_iter(changes), 1e-15);
    assert_eq!(column(&table(&mut open("#net?preset=and"), "signal"), "input")[9..11], [0.0, 1.0]);
}

#[test]
fn the_attractors_tables_hold_its_basins_and_energy() {
    let mut run = open("#attractor?offset=0.5");
    let basins = table(&mut run, "plane");
    let [x, y, ends] = ["y₁ at the start", "y₂ at the start", "y₁ at rest"].map(|name| column(&basins, name));
    assert_eq!(ends, Vec::from_iter(x.iter().zip(y).map(|(x, y)| (x - y + 0.5).signum())));
    let landscape = table(&mut run, "energy");
    let [x, y, energies] = ["y₁", "y₂", "energy there"].map(|name| column(&landscape, name));
    for (index, energy) in energies.into_iter().enumerate().filter(|(_, energy)| !energy.is_nan()) {
        assert_close(&[energy], &[x[index] * y[index] - 0.5 * x[index]], 1e-12);
    }
}

#[test]
fn the_tables_of_chaos_hold_values_and_not_logarithms_or_shades() {
    let mut run = open("#chaos?step=1");
    assert_close(&column(&table(&mut run, "gap"), "gap"), &[1e-9, 3.9 * 0.6e-9], 1e-15);
    assert_close(&column(&table(&mut run, "cobweb"), "next x"), &[3.9 * 0.16], 1e-15);
    let diagram = table(&mut run, "bifurcation");
    let growth = column(&diagram, "growth")[0];
    assert_close(&column(&diagram, "x")[..1], &[1.0 - 1.0 / growth], 1e-12);
    let exponents = column(&table(&mut run, "exponents"), "Lyapunov exponent per step");
    assert_close(&exponents[..1], &[(growth - 2.0).ln()], 1e-4);
}

#[test]
fn the_other_circuits_tables_hold_their_numbers() {
    assert_eq!(column(&table(&mut open("#ring?weight=0.5&step=2"), "raster"), "3"), [0.0, 0.0, 0.25]);
    assert_close(&column(&table(&mut open("#neuroid"), "terms"), "term"), &[1.2, -0.5, -0.2], 1e-15);
    let curve = table(&mut open("#neuroid?preset=linear"), "curve");
    assert_eq!(column(&curve, "output"), column(&curve, "Σ w x"));
    let mut filter = open("#temporal-filter");
    assert_eq!(column(&table(&mut filter, "response"), "gain of low-pass"), read(&filter, "gains"));
}
