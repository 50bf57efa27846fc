//! What `backprop` says and shows, against the answers of its net.

use super::*;
use std::collections::BTreeSet;

pub const TRIES: Tries = ("backprop", [no_hidden_layer, few_noisy_points, rectifiers]);

fn no_hidden_layer(mut run: Run) {
    step(&mut run, 300);
    assert_eq!(verdict(&run), "stuck");
    edit(&mut run, json!({ "set": { "layers": [6] } }));
    run.relax();
    assert_eq!(verdict(&run), "solved");
}

fn few_noisy_points(mut run: Run) {
    let mut training = vec![];
    let mut validation = vec![];
    for epoch in [10u32, 40, 160, 640] {
        run.seek(&epoch.into()).unwrap();
        training.extend(read(&run, "loss"));
        validation.extend(read(&run, "validation"));
    }
    assert!(training.is_sorted_by(|earlier, later| earlier > later), "{training:?}");
    assert!(validation[3] > 2.0 * validation[0].min(validation[1]), "{validation:?}");
}

fn rectifiers(mut run: Run) {
    step(&mut run, 300);
    let answers = predict(&run, json!(Vec::from_iter((-200..=200).map(|place| [f64::from(place) / 200.0]))));
    let is_bent = |three: &[f64]| (three[0] - 2.0 * three[1] + three[2]).abs() > 1e-5;
    // A kink between two samples bends the line at both.
    let bends = answers.windows(3).filter(|three| is_bent(three)).count();
    assert!((4..=2 * 24).contains(&bends), "{bends}");
}

/// The share of labels that is right, or of the variance that is explained, on the rows of one role.
fn score(run: &mut Run, role: &str) -> Option<f64> {
    let rows = table(run, "data");
    let inputs = rows.columns.iter().position(|column| column.name == "y").unwrap();
    let answers = predict(run, json!(first_columns(&rows, inputs)));
    let targets = column(&rows, "y");
    let roles = text_column(&rows, "used for");
    let of_role = |role: &str| Vec::from_iter((0..roles.len()).filter(|&row| roles[row] == role));
    let mean_of =
        |role: &str, value: &dyn Fn(usize) -> f64| mean(&Vec::from_iter(of_role(role).into_iter().map(value)));
    if of_role(role).is_empty() {
        return None;
    }
    if run.get("task") == Ok("classify".into()) {
        return Some(mean_of(role, &|row| f64::from(answers[row] == targets[row])));
    }
    let centre = mean_of("training", &|row| targets[row]);
    let variance = mean_of("training", &|row| (targets[row] - centre).powi(2));
    // Constant targets have no variance to explain.
    (variance > 0.0).then(|| 1.0 - mean_of(role, &|row| (answers[row] - targets[row]).powi(2)) / variance)
}

fn check_verdict(run: &mut Run) {
    let said = run.status().verdict.text;
    if verdict(run) == "diverged" {
        let before = state(run);
        step(run, 1);
        return assert_eq!(state(run), before);
    }
    let scores = Vec::from_iter(["training", "validation"].into_iter().filter_map(|role| score(run, role)));
    let claimed = said.split(' ').filter_map(|word| word.strip_suffix('%')?.parse::<f64>().ok());
    for (claimed, score) in claimed.zip(&scores) {
        assert_near(claimed + 0.5, 100.0 * score.max(0.0), 0.501);
    }
    if verdict(run) == "solved" {
        assert!(scores.iter().all(|&score| score >= 0.95), "{said}");
    }
    if said.contains("epoch ") {
        let now = run.status().step;
        let losses = |run: &Run| [read(run, "loss")[0], read(run, "validation")[0]];
        let [loss, validation] = losses(run);
        run.seek(&number_after(&said, "epoch ").into()).unwrap();
        let [earlier_loss, earlier_validation] = losses(run);
        run.seek(&now.into()).unwrap();
        let holds = match said.split(':').next().unwrap() {
            "Overfitting" => validation > earlier_validation && loss < earlier_loss,
            "No progress" => loss > earlier_loss,
            _ => (0.979..1.101).contains(&(loss / earlier_loss)),
        };
        assert!(holds, "{said}");
    }
}

#[test]
fn verdicts_agree_with_the_answers_and_the_losses() {
    let mut seen = BTreeSet::new();
    for mut run in sampled_runs("backprop", 250, json!({ "layers": [1, 5], "points": [4, 40], "slow": false })) {
        if run.get("dataset") == Ok("encoder".into()) {
            continue;
        }
        for epochs in [0, 3, 200] {
            step(&mut run, epochs);
            check_verdict(&mut run);
            seen.insert(verdict(&run));
        }
        edit(&mut run, json!({ "act": "move", "path": [0, 0, 0.5, 0.5] }));
        edit(&mut run, json!({ "act": "delete", "path": [-0.5, -0.5, 0.5, -0.5] }));
        check_verdict(&mut run);
    }
    assert_eq!(Vec::from_iter(seen), ["diverged", "learning", "overfitting", "solved", "stuck"]);
}

fn title(run: &Run, panel: &str) -> String {
    run.panels().into_iter().find(|found| found.id == panel).unwrap().title
}

#[test]
fn the_next_weight_follows_the_printed_rule_under_every_optimizer() {
    for (optimizer, direction) in [("sgd", "Gradient"), ("momentum", "Velocity"), ("adam", "Mean/Size")] {
        for penalty in ["none", "l1", "l2"] {
            let mut run = open(format!("#backprop?preset=slow&optimizer={optimizer}&penalty={penalty}&step=1&part=5"));
            assert!(title(&run, "walk").ends_with(&format!("Next = Now − 0.3 × {direction}")));
            let walk = table(&mut run, "walk");
            let by_rule =
                column(&walk, "Now").into_iter().zip(column(&walk, direction)).map(|(now, by)| now - 0.3 * by);
            assert_close(&column(&walk, "Next"), &Vec::from_iter(by_rule), 1e-5);
            run.aim_ahead(1);
            run.finish().unwrap();
            assert_eq!(column(&walk, "Next"), [0, 1, 4, 2, 3, 5, 6, 7, 8].map(|item| state(&run)[item]));
        }
    }
}

#[test]
fn slow_motion_says_which_class_the_target_stands_for() {
    let mut run = open("#backprop?preset=slow&part=3");
    assert!(title(&run, "walk").ends_with("The target for class −1 is 0"), "{}", title(&run, "walk"));
    for settings in ["", "&dataset=curve&task=regress", "&dataset=pinwheel", "&dataset=encoder&task=regress"] {
        run = open(format!("#backprop?preset=slow&part=3{settings}"));
        let walk = table(&mut run, "walk");
        let differences = column(&walk, "Value").into_iter().zip(column(&walk, "Target")).map(|(a, b)| a - b);
        assert_close(&column(&walk, "δ"), &Vec::from_iter(differences), 1e-6);
    }
}

#[test]
fn units_that_are_not_drawn_are_mentioned_and_are_in_the_table() {
    assert!(!title(&open("#backprop?layers=10"), "net").contains("first 10"));
    let mut run = open("#backprop?layers=12&step=3");
    assert!(title(&run, "net").contains("first 10 units"));
    let (units, weights) = (table(&mut run, "net"), state(&run));
    let by_hand = |at: &Vec<f64>| (weights[22] * at[0] + weights[23] * at[1] + weights[24 + 11]).tanh();
    assert_close(
        &column(&units, "value of unit 12"),
        &Vec::from_iter(first_columns(&units, 2).iter().map(by_hand)),
        1e-4,
    );

    let mut encoder = open("#backprop?preset=encoder&step=3");
    assert_eq!(column(&table(&mut encoder, "net"), "weight"), state(&encoder));
}
