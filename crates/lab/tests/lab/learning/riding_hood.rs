//! Red Riding Hood's nets treat any table's characters as it says, or else the page says that they do not.

use super::*;
use neuroid_core::random::{Random, Stream};

pub const TRIES: Tries = ("riding-hood", [a_stranger_gets_food, the_disguise_wakes_two_units, two_units_serve_three]);

fn values_of(run: &mut Run, role: &str) -> Vec<f64> {
    let units = table(run, "nets");
    let roles = text_column(&units, "role");
    column(&units, "value").into_iter().zip(roles).filter(|(_, own)| own == role).map(|(value, _)| value).collect()
}

fn a_stranger_gets_food(mut run: Run) {
    assert!(sentence(&run).contains("Two layers: approach, offer food. Three: nothing."));
    assert_eq!(values_of(&mut run, "feature"), [1.0, 1.0, 0.0, 1.0, 0.0, 0.0]);
    assert_eq!(values_of(&mut run, "hidden"), [0.0; 3]);
}

fn the_disguise_wakes_two_units(mut run: Run) {
    assert_eq!(values_of(&mut run, "hidden"), [1.0, 1.0, 0.0]);
    assert!(sentence(&run).contains("scream, seek help, kiss"));
    assert_eq!(values_of(&mut run, "action of the three-layer net"), [1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 0.0]);
}

fn two_units_serve_three(mut run: Run) {
    run.relax();
    assert!(sentence(&run).starts_with("Learned.") && !sentence(&run).contains("wrongly"));
    let code = Vec::from_iter(cells(&table(&mut run, "code")).into_iter().map(|value| value > 0.5));
    assert!(code.len() == 6 && code[..2] != code[2..4] && code[2..4] != code[4..] && code[..2] != code[4..]);
}

fn with_animals(targets: serde_json::Value, target_names: &[&str]) -> Run {
    let mut run = open("#riding-hood");
    let table = json!({
        "inputs": [[1, 1, 0], [1, 0, 0], [0, 0, 1]],
        "targets": targets,
        "names": ([&["fur", "barks", "wings"], target_names].concat()),
        "others": { "names": ["animal", "age"], "columns": [["dog", "cat", "bird"], [3, 4, 5]] },
    });
    edit(&mut run, json!({ "act": "table", "value": table }));
    run
}

#[test]
fn the_dog_is_petted_though_it_has_all_of_the_cats_features() {
    let as_columns = with_animals(json!([[0, 1, 0], [1, 0, 1]]), &["run", "pet"]);
    let as_labels = with_animals(json!([["pet", "run", "pet"]]), &["action"]);
    for mut run in [as_columns, as_labels] {
        for (character, (animal, action)) in [("dog", "pet"), ("cat", "run"), ("bird", "pet")].iter().enumerate() {
            edit(&mut run, json!({ "set": { "character": character + 1 } }));
            assert_eq!(run.status().verdict.text, format!("Seen: {animal}. Both nets answer: {action}."));
        }
        let csv = text(&open(link(&run)), "predictions");
        assert!(csv.starts_with("animal,age,fur,") && csv.contains("\ncat,4,1,0,0,"), "{csv}");
        assert_eq!(run.view(Value::Null).unwrap().private_data, ["your table"]);
    }
}

/// By trying all small whole weights, which are enough for three features.
fn is_separable(inputs: &[Vec<i32>], targets: &[i32]) -> bool {
    (0..5 * 5 * 5).any(|code| {
        let weights = [code % 5 - 2, code / 5 % 5 - 2, code / 25 - 2];
        let sum = |row: &Vec<i32>| row.iter().zip(weights).map(|(input, weight)| input * weight).sum::<i32>();
        (-7..=7)
            .any(|threshold| inputs.iter().zip(targets).all(|(row, &target)| i32::from(sum(row) > threshold) == target))
    })
}

#[test]
fn wired_nets_are_right_wherever_a_net_of_their_kind_can_be() {
    let mut random = Random::new(1, Stream::Data);
    for case in 0..400 {
        let features = if case % 4 == 0 { 1 + case / 4 % 10 } else { 3 };
        let count = 1 + random.below(10);
        let mut rows =
            |width| Vec::from_iter((0..count).map(|_| Vec::from_iter((0..width).map(|_| random.below(2) as i32))));
        let inputs = rows(features);
        let targets = rows(2);
        let mut run = open(json!({ "experiment": "riding-hood", "data": { "inputs": inputs, "targets": targets } }));
        let mut is_right = [true; 2];
        for (character, expected) in targets.iter().enumerate() {
            edit(&mut run, json!({ "set": { "character": character + 1 } }));
            let taken = Vec::from_iter(read(&run, "actions").into_iter().map(|action| action as i32));
            is_right[0] &= taken[..2] == *expected;
            is_right[1] &= taken[2..] == *expected;
        }
        let said = sentence(&run);
        let contradicts = (0..count).any(|a| (0..a).any(|b| inputs[a] == inputs[b] && targets[a] != targets[b]));
        assert_eq!([is_right[1], said.contains("No net can suit")], [!contradicts, contradicts], "{said}");
        assert_eq!(["two", "three"].map(|net| !said.contains(&format!("{net}-layer net treats"))), is_right, "{said}");
        if features == 3 {
            let targets_for = |action: usize| Vec::from_iter(targets.iter().map(|row| row[action]));
            assert_eq!(is_right[0], (0..2).all(|action| is_separable(&inputs, &targets_for(action))), "{said}");
        }
    }
}

#[test]
fn verdicts_agree_with_what_the_nets_do() {
    let characters = json!([[1, 1, 1, 0, 0, 0], [0, 1, 0, 1, 1, 0], [1, 0, 0, 1, 0, 1]]);
    let wanted = [[1., 1., 1., 0., 0., 0., 0.], [0., 0., 0., 1., 1., 1., 0.], [0., 0., 0., 0., 1., 1., 1.]];
    for (case, mut run) in sampled_runs("riding-hood", 200, json!({})).enumerate() {
        for steps in [0, 10, 300] {
            step(&mut run, steps);
            let said = sentence(&run);
            let answers = predict(&run, characters.clone());
            let right = answers.chunks(7).zip(wanted).filter(|(answer, wanted)| answer == wanted).count();
            let taken = read(&run, "actions");
            if verdict(&run) == "learning" {
                assert_eq!(number_after(&said, "treats "), right as f64, "{said}");
            } else {
                assert_eq!((right, verdict(&run) == "agree"), (3, taken[..7] == taken[7..]), "{said}");
                assert_eq!(said.contains("flirt"), taken[6] + taken[13] > 0.0, "{said}");
            }
            edit(&mut run, json!({ "act": "toggle", "path": [3, case % 7] }));
        }
    }
}

#[test]
fn the_chart_lists_every_input_and_a_character_takes_over_from_toggled_features() {
    let mut run = open("#riding-hood");
    let chart = table(&mut run, "inputs");
    let counts = column(&chart, "actions that differ");
    assert_eq!(
        Vec::from_iter((0..64).filter(|&input| counts[input] > 0.0).map(|it| it as f64)),
        read(&run, "disagreements")
    );
    assert_eq!(first_columns(&chart, 8)[0b110100], [52.0, 1.0, 1.0, 0.0, 1.0, 0.0, 0.0, 2.0]);
    edit(&mut run, json!({ "act": "toggle", "path": [3, 1] }));
    assert_ne!(run.get("seen"), Ok(Value::Null));
    edit(&mut run, json!({ "set": { "character": 2 } }));
    assert_eq!((run.get("seen"), sentence(&run)), (Ok(Value::Null), sentence(&open("#riding-hood?character=2"))));
}
