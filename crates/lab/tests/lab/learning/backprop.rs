use super::*;
use neuroid_lab::Outcome;
use neuroid_lab::view::{Body, Cell};

#[test]
fn every_preset_is_solved() {
    for preset in ["circle", "xor", "spirals", "curve", "classes", "features", "encoder"] {
        let runs = (1..=8).map(|seed| relaxed(format!("#backprop?preset={preset}&seed={seed}")));
        let epochs = Vec::from_iter(runs.map(|run| (verdict(&run) == "solved").then(|| run.status().step)));
        assert!(
            epochs[0] < Some(1000) && epochs[0].is_some() && epochs.iter().flatten().count() >= 7,
            "{preset}: {epochs:?}"
        );
    }
}

#[test]
fn stuck_and_overfitting_are_named() {
    assert_eq!(verdict(&open("#backprop?preset=xor&layers=none&step=300")), "stuck");
    assert_eq!(
        verdict(&open("#backprop?points=60&noise=0.5&holdout=0.4&layers=32,32&rate=0.01&step=400")),
        "overfitting"
    );
}

#[test]
fn a_run_that_blows_up_stops_at_its_last_finite_state_and_offers_the_way_back() {
    for settings in ["activation=tanh&rate=3", "activation=rectifier&layers=64,64,64,64&rate=100"] {
        let mut run = open(format!("#backprop?preset=curve&optimizer=sgd&{settings}"));
        step(&mut run, 1000);
        assert!(run.status().outcome == Outcome::Diverged && run.status().step < 1000);
        assert!([state(&run), read(&run, "loss")].concat().iter().all(|number| number.is_finite()));
        assert_eq!(verdict(&open(link(&run))), "diverged");
        run.edit(run.status().verdict.remedy.unwrap().edit).unwrap();
        step(&mut run, 100);
        assert_eq!(run.status().step, 100);
    }
}

#[test]
fn rate_and_points_change_without_losing_the_training() {
    let mut run = open("#backprop?step=30");
    let weights = state(&run);
    edit(&mut run, json!({ "set": { "rate": 0.5 } }));
    edit(&mut run, json!({ "act": "minus", "path": [1.1, 1.1] }));
    edit(&mut run, json!({ "act": "move", "path": [1.09, 1.09, 1.1, -1.1] }));
    assert_eq!((state(&run), run.status().step), (weights, 30));
    edit(&mut run, json!({ "restart": {} }));
    assert_eq!(json!(run.get("inputs").unwrap())[240], json!([1.1, -1.1]));
    edit(&mut run, json!({ "act": "delete", "path": [1.1, -1.1] }));
    assert_eq!(json!(run.get("targets").unwrap()).as_array().unwrap().len(), 240);
}

#[test]
fn an_edited_weight_and_the_next_epoch_reach_the_reader_as_numbers() {
    let mut run = open("#backprop?step=40");
    edit(&mut run, json!({ "act": "weight", "item": 3, "value": -1.25 }));
    assert!(run.scene().to_json().contains("\"edits\":[]"));
    let mut reader = open(link(&run));
    assert_eq!((state(&reader)[3], state(&reader)), (-1.25, state(&run)));
    step(&mut run, 1);
    step(&mut reader, 1);
    assert_eq!(state(&reader), state(&run));
}

#[test]
fn answers_come_back_in_the_users_units() {
    let corners = json!([[100, 0.001], [100, 0.002], [200, 0.001], [200, 0.002]]);
    for targets in [[0.0, 1.0, 1.0, 0.0], [7.0, -3.0, 2.5, 7.0]] {
        let run = relaxed(json!({ "experiment": "backprop", "data": { "inputs": corners, "targets": targets } }));
        assert_eq!(predict(&run, corners.clone()), targets);
    }
    let years = Vec::from_iter(1990..2030);
    let data = json!({ "inputs": years, "targets": Vec::from_iter(years.iter().map(|year| 50 * year - 90_000)) });
    let run = open(
        json!({ "experiment": "backprop", "settings": { "task": "regress", "layers": [] }, "data": data, "step": 2000 }),
    );
    assert!((predict(&run, json!([[2100]]))[0] - 15_000.0).abs() < 10.0);
}

#[test]
fn bad_tables_are_refused_by_row() {
    let refused = |inputs, targets| {
        refusal(json!({ "experiment": "backprop", "data": { "inputs": inputs, "targets": targets } }))
    };
    assert_eq!(
        refused(json!([[1, 2], [3]]), json!([0, 1])),
        "inputs[1] cannot be a list of 1: it must be a list of 2."
    );
    assert!(refused(json!([[1, 2], [3, "x"]]), json!([0, 1])).starts_with("inputs[1][1] cannot be \"x\""));
    assert!(refused(json!([[1, 2], [3, 4]]), json!([0])).contains("a list of 2, one for each row"));
    assert!(refused(json!([[1, 2], [3, 4]]), json!([1, 1])).contains("different targets cannot be 1"));
}

#[test]
fn the_right_feature_does_the_work_of_a_hidden_layer() {
    for (dataset, feature) in [("circle", "squares"), ("xor", "products")] {
        let linear = format!("#backprop?dataset={dataset}&layers=none&rate=0.05&step=300");
        assert_eq!(verdict(&open(linear.as_str())), "stuck");
        assert_eq!(verdict(&open(format!("{linear}&plain=false&{feature}=true"))), "solved");
    }
}

#[test]
fn l1_silences_needless_weights_and_l2_only_shrinks_them() {
    let trained = |penalty| {
        state(&open(format!("#backprop?preset=features&rate=0.003&strength=0.02&penalty={penalty}&step=500")))
    };
    let [free, l1, l2] = ["none", "l1", "l2"].map(|penalty| trained(penalty)[..7].to_vec());
    let silent = |weights: &[f64]| weights.iter().filter(|weight| weight.abs() < 0.01).count();
    let size = |weights: &[f64]| weights.iter().map(|weight| weight * weight).sum::<f64>();
    assert!(silent(&l1) >= 3 && silent(&l2) < silent(&l1) && size(&l2) < size(&free) / 4.0, "{l1:?} {l2:?}");
}

#[test]
fn the_encoder_gives_each_input_a_code_of_its_own() {
    let run = relaxed("#backprop?preset=encoder");
    let inputs = Vec::from_iter((0..8).map(|row| Vec::from_iter((0..8).map(|column| f64::from(row == column)))));
    assert_eq!((predict(&run, json!(inputs)), state(&run).len()), (inputs.concat(), 8 * 3 + 3 + 3 * 8 + 8));
}

#[test]
fn slow_motion_is_plain_training_and_shows_the_weights_that_come_next() {
    let mut slow = open("#backprop?preset=slow&part=5");
    let Body::Table(table) = &slow.view(Value::Null).unwrap().display.panels[1].body else { panic!("no table") };
    let shown = |row: &Vec<Cell>| {
        if let Cell::Text(text) = &row[3] { text.replace('−', "-").parse().unwrap() } else { f64::NAN }
    };
    let promised = Vec::from_iter(table.rows.iter().map(shown));
    slow.aim(6);
    slow.finish().unwrap();
    [0, 1, 4, 2, 3, 5, 6, 7, 8]
        .iter()
        .zip(promised)
        .for_each(|(&item, next)| assert_near(state(&slow)[item], next, 0.006));
    let mut reader = open(link(&slow));
    reader.seek(&3u32.into()).unwrap();
    assert_eq!(state(&reader), state(&open("#backprop?preset=slow&slow=false&batch=1&step=3")));
}

#[test]
fn a_long_epoch_goes_in_slices_that_can_be_shared() {
    let source = "#backprop?points=3000&layers=64,64";
    let (mut run, whole) = (open(source), open(format!("{source}&step=1")));
    run.aim(1);
    run.finish().unwrap();
    let mut reader = open(link(&run));
    assert_eq!((reader.clock().tick, state(&reader)), (1, state(&run)));
    assert_ne!(state(&run), state(&whole));
    reader.seek(&1u32.into()).unwrap();
    assert_eq!(state(&reader), state(&whole));
}
