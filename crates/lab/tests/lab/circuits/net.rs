use super::*;
use neuroid_lab::view::{Body, Mark, Values};

fn net(activation: &str, data: serde_json::Value) -> Run {
    open(json!({ "experiment": "net", "settings": { "activation": activation }, "data": data }))
}

/// A panel, once its slow pictures are complete.
fn panel(run: &Run, id: &str) -> Body {
    while run.refine() {}
    run.view(Value::Null).unwrap().display.panels.into_iter().find(|panel| panel.id == id).unwrap().body
}

fn rows(run: &Run, id: &str) -> serde_json::Value {
    json!(panel(run, id))["rows"].clone()
}

fn raster(run: &Run) -> (usize, Values) {
    let Body::Space(space) = panel(run, "analysis") else { panic!("no picture") };
    let Mark::Raster(raster) = &space.marks[0] else { panic!("no raster") };
    (raster.columns, raster.values.clone())
}

#[test]
fn a_script_gets_exactly_the_plain_update() {
    let mut run =
        net("saturation", json!({ "weights": [[1, -1], [-1, 1]], "offsets": [0.5, 0], "start": [-0.2, 0.2] }));
    assert_close(&course(&mut run, "state", 2).concat(), &[0.1, 0.4, 0.2, 0.3], 1e-12);
}

#[test]
fn presets_give_their_reference_values() {
    let output = |preset| {
        course(&mut open(format!("#net?preset={preset}")), "state", 40)
            .chunks(10)
            .map(|it| *it[9].last().unwrap())
            .collect::<Vec<_>>()
    };
    assert_eq!((output("and"), output("xor")), (vec![0., 0., 0., 1.], vec![0., 1., 1., 0.]));
    assert_close(&state(&open("#net?preset=winner&step=8")), &[0.149, 0., 0., 0., 0., 0.], 1e-3);
    assert_close(&state(&open("#net?preset=hat&step=1")), &[0., 0.38, 1.06, 1.16, 1.06, 0.38, 0.], 1e-12);
    assert_close(&read(&open("#net?preset=chaos"), "lyapunov"), &[0.233], 0.01);
    assert_eq!(
        ["chaos", "oscillator"].map(|preset| verdict(&open(format!("#net?preset={preset}")))),
        ["chaotic", "oscillating"]
    );
    assert_eq!(
        [9, 30, 60].map(|step| state(&open(format!("#net?preset=flip-flop&step={step}")))[0].round()),
        [0., 1., 0.]
    );
}

#[test]
fn units_are_added_linked_named_held_and_deleted() {
    let mut run = open("#net?preset=blank");
    for x in [2, 6, 10] {
        edit(&mut run, json!({ "act": "add", "path": [x, 4] }));
    }
    edit(&mut run, json!({ "act": "link", "path": [2, 4, 10, 4] }));
    edit(&mut run, json!({ "act": "link", "path": [10, 4, 2, 4] }));
    edit(&mut run, json!({ "act": "delete", "path": [6, 4] }));
    edit(&mut run, json!({ "act": "weight", "item": 1, "value": -2 }));
    edit(&mut run, json!({ "act": "weight", "item": 2, "value": 2 }));
    edit(&mut run, json!({ "act": "names", "item": 1, "value": "<b>" }));
    edit(&mut run, json!({ "act": "move", "path": [10, 4, 9, 7] }));
    assert_eq!(
        json!(["weights", "names", "places"].map(|key| run.get(key).unwrap())),
        json!([[[0, -2], [2, 0]], ["1", "<b>"], [[2, 4], [9, 7]]])
    );
    assert_eq!(period(&link(&run)), Some(4));

    edit(&mut run, json!({ "act": "holds", "item": 0, "value": "clamped" }));
    edit(&mut run, json!({ "act": "now", "item": 0, "value": 0.25 }));
    edit(&mut run, json!({ "restart": {} }));
    run.relax();
    assert_close(&state(&run), &[0.25, 0.5f64.tanh()], 1e-15);
    edit(&mut run, json!({ "act": "holds", "item": 0, "value": "silenced" }));
    run.relax();
    assert_eq!(state(&run), [0.0, 0.0]);
}

#[test]
fn a_drawn_signal_drives_its_unit() {
    let mut run = net("linear", json!({ "weights": [[0]] }));
    edit(&mut run, json!({ "act": "shape", "item": 0, "value": "drawn" }));
    edit(&mut run, json!({ "act": "draw", "item": 0, "path": [2, 1, 6, -1] }));
    assert_eq!(course(&mut run, "state", 7).concat(), [0., 1., 0.5, 0., -0.5, -1., 0.]);
}

#[test]
fn layers_put_each_unit_right_of_its_sources() {
    let mut run = open("#net?preset=xor");
    edit(&mut run, json!({ "act": "circle" }));
    edit(&mut run, json!({ "act": "layers" }));
    let across = Vec::from_iter((0..4).map(|unit| json!(run.get("places").unwrap())[unit][0].as_f64().unwrap()));
    assert!(across[0] == across[1] && across[1] < across[2] && across[2] < across[3]);
}

#[test]
fn an_imported_net_keeps_the_units_only_if_they_are_the_same() {
    let weights = json!([[0.5, -1], [2, 0]]);
    let offsets_after = |names| {
        let mut run = open(json!({ "experiment": "net", "data": { "weights": [[0, 0], [0, 0]], "offsets": [3, 4] } }));
        edit(&mut run, json!({ "act": "paste", "value": { "weights": weights, "names": names } }));
        assert_eq!(json!(run.get("weights").unwrap()), weights);
        json!([run.get("names").unwrap(), run.get("offsets").unwrap()])
    };
    assert_eq!(offsets_after(json!(null)), json!([["1", "2"], [3, 4]]));
    assert_eq!(offsets_after(json!(["1", "2"])), json!([["1", "2"], [3, 4]]));
    assert_eq!(offsets_after(json!(["A", "B"])), json!([["A", "B"], [0, 0]]));
}

#[test]
fn a_bad_matrix_is_refused_by_row_and_column_and_the_net_stays() {
    let mut run = open("#net");
    let before = link(&run);
    let cases = [
        (json!({ "act": "paste", "value": { "weights": [] } }), "weights cannot be"),
        (json!({ "act": "paste", "value": { "weights": [[1]], "names": ["A", "B"] } }), "one for each unit"),
        (json!({ "set": { "weights": [[1, 2], [3]] } }), "weights[1] cannot be a list of 1"),
        (json!({ "set": { "weights": [[1, 2], [3, "x"]] } }), "weights[1][1] cannot be \"x\""),
        (json!({ "set": { "start": [1] } }), "a list of 2, one for each unit"),
    ];
    for (bad, words) in cases {
        let message = try_edit(&mut run, bad).unwrap_err().to_string();
        assert!(message.contains(words) && link(&run) == before, "{message}");
    }
}

#[test]
fn a_net_that_blows_up_offers_the_way_back() {
    let mut run = net("linear", json!({ "weights": [[2]], "start": [1] }));
    assert_eq!(verdict(&run), "growing");
    step(&mut run, 5000);
    assert!(verdict(&run) == "diverged" && state(&run)[0].is_finite() && run.view(Value::Null).is_ok());
    run.edit(run.status().verdict.remedy.unwrap().edit).unwrap();
    assert_eq!(state(&run), [1.0]);
}

#[test]
fn fixed_points_and_basins_of_the_two_rivals_are_found() {
    let mut run = net("saturation", json!({ "weights": [[1, -1], [-1, 1]], "offsets": [0.5, 0] }));
    edit(&mut run, json!({ "set": { "analysis": "basins" } }));
    assert_eq!(
        rows(&run, "fixed"),
        json!([["● stable", "−1", "1", "0"], ["○ unstable", "0", "0.5", "2"], ["● stable", "1", "−1", "0"]])
    );
    let (side, Values::Bytes(cells)) = raster(&run) else { panic!("not classes") };
    for (cell, &class) in cells.0.iter().enumerate() {
        let [x, y] =
            [cell % side, side - 1 - cell / side].map(|place| 2.32 * (place as f64 + 0.5) / side as f64 - 1.16);
        assert_eq!(class == cells.0[0], x - y < -0.5);
    }
}

#[test]
fn the_oscillator_is_born_where_its_fixed_point_loses_stability() {
    let (columns, Values::Singles(shades)) = raster(&open("#net?analysis=bifurcation&source=1&low=0&high=4")) else {
        panic!("not shades")
    };
    let is_cycle = |column: usize| shades.0[column..].iter().step_by(columns).filter(|&&shade| shade > 0.0).count() > 8;
    // The Jacobian's determinant, (3 + w) / 4 × 7 / 8 + 5 / 32, passes 1 here.
    assert_close(&[4.0 * (0..columns).position(is_cycle).unwrap() as f64 / columns as f64], &[6.0 / 7.0], 0.03);
}

#[test]
fn an_analysis_that_does_not_apply_says_why() {
    let why = |link: &str, id| rows(&open(link), id)[0][0].as_str().unwrap().to_string();
    assert!(why("#net?analysis=energy", "analysis").contains("differs from the one that comes back"));
    assert!(why("#net?up=1", "analysis").contains("two different units"));
    assert!(why("#net?preset=xor", "fixed").contains("input keeps changing"));
    assert!(why("#net?analysis=bifurcation&low=9", "analysis").contains("range is empty"));
}
