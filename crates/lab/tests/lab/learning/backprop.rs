use crate::*;
use neuroid_lab::Outcome;

fn predict(run: &Run, rows: serde_json::Value) -> Vec<f64> {
    run.predict(&value(rows)).unwrap()
}

#[test]
fn every_preset_is_solved() {
    for preset in ["circle", "xor", "spirals", "curve"] {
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
