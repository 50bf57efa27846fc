//! The user's own tables and patterns, as the page hands them over.

use super::*;

fn import(run: &mut Run, inputs: serde_json::Value, targets: serde_json::Value, names: &[&str]) -> Result<()> {
    try_edit(
        run,
        json!({ "act": "table", "value": { "inputs": inputs, "targets": targets, "names": names, "classifies": false } }),
    )
}

#[test]
fn text_labels_and_quantities_are_learned_together_and_come_back_as_given() {
    let (mut run, kinds) = (open("#backprop?rate=0.02"), ["=cat()", "dog, \"old\"", "émeu", "=cat()"]);
    let inputs = json!([[0.5, 0.5, 1.5, 1.5], [100, 200, 100, 200], [7, 7, 7, 7]]);
    import(&mut run, inputs, json!([kinds, [1000, 3000, 2000, 5000]]), &["size", "+mass", "same", "kind", "price"])
        .unwrap();
    step(&mut run, 600);
    let reader = open(link(&run));
    let answers = predict(&reader, json!([[0.5, 200, 7], [1.5, 100, 7]]));
    assert_eq!(
        [answers[0], (answers[1] / 100.0).round(), answers[2], (answers[3] / 100.0).round()],
        [1.0, 30.0, 2.0, 20.0]
    );
    assert_eq!(text(&reader, "labels"), json!([kinds[..3], []]).to_string());
    let csv = text(&reader, "predictions");
    assert!(csv.starts_with(
        "size,'+mass,same,kind,price,predicted kind,predicted price,used for\n0.5,100,7,'=cat(),1000,'=cat(),"
    ));
    assert!(csv.contains("\n0.5,200,7,\"dog, \"\"old\"\"\",3000,\"dog, \"\"old\"\"\","), "{csv}");
}

#[test]
fn exported_weights_and_scales_give_the_predictions() {
    let mut run = open("#backprop?layers=none");
    import(&mut run, json!([[10, 20, 40]]), json!([[300, 500, 900]]), &["hours", "pay"]).unwrap();
    step(&mut run, 5);
    let csv = text(&run, "weights");
    let numbers =
        Vec::from_iter(csv.lines().skip(1).map(|line| line.rsplit(',').next().unwrap().parse::<f64>().unwrap()));
    let [weight, bias, centre, step, pay_centre, pay_step] = numbers[..] else { panic!("{csv}") };
    assert_near(
        pay_centre + pay_step * (weight * (33.0 - centre) / step + bias),
        predict(&run, json!([[33]]))[0],
        1e-3,
    );
}

#[test]
fn validation_rows_reach_neither_training_nor_scaling() {
    let trained = |inputs: &[f64]| {
        open(
            json!({ "experiment": "backprop", "data": { "inputs": inputs, "targets": ([0, 1].repeat(20)) }, "step": 5 }),
        )
    };
    let mut inputs = Vec::from_iter((0..40).map(f64::from));
    let before = trained(&inputs);
    let held = Vec::from_iter(text(&before, "predictions").lines().skip(1).map(|line| line.ends_with("validation")));
    inputs.iter_mut().zip(held).filter(|row| row.1).for_each(|row| *row.0 = 1e6);
    assert_eq!(state(&trained(&inputs)), state(&before));
    assert_ne!(read(&trained(&inputs), "validation"), read(&before, "validation"));
}

#[test]
fn every_learning_experiment_takes_a_table_and_shares_it() {
    let column = |period: u32| Vec::from_iter((0..24).map(|row| f64::from(row % period) * 10.0));
    let labels = json!([(["no", "yes", "yes"].repeat(8))]);
    let cases = [
        ("learning-matrix", json!([[1, 0], [1, 1]]), json!([["a", "b"]])),
        ("perceptron", json!([column(3), column(5), column(7)]), labels.clone()),
        ("riding-hood", json!([[1, 0, 1], [1, 1, 0]]), json!([["a", "b", "c"]])),
        ("leg", json!([column(3), column(5), column(7)]), json!([column(4), column(6), column(9)])),
        ("teacher-student", json!([[1, 0], [0, 1], [0, 0]]), json!([])),
        ("event-selection", json!([column(3), column(5), column(7)]), labels),
        ("clustering", json!([column(3), column(5), column(7)]), json!([])),
        ("forecast", json!([column(4)]), json!([])),
    ];
    for (id, inputs, targets) in cases {
        let mut run = open(format!("#{id}"));
        let (before, count) = (state(&run), [&inputs, &targets].iter().map(|it| it.as_array().unwrap().len()).sum());
        import(&mut run, inputs, targets, &["a", "b", "c", "d", "e", "f"][..count]).unwrap();
        assert_ne!((state(&run), link(&run)), (before, link(&open(format!("#{id}")))));
        step(&mut run, 10);
        assert!(!format!("{:?}", run.view(Value::Null).unwrap()).contains("NaN"), "{id}");
        assert_eq!(text(&open(link(&run)), "weights"), text(&run, "weights"), "{id}");
    }
}

#[test]
fn tables_that_cannot_be_learned_are_refused_and_change_nothing() {
    let cases = [
        (
            "backprop",
            json!([[1, 2]]),
            json!([["cat", "cat"]]),
            "In column \"b\", the number of different targets cannot be 1",
        ),
        ("backprop", json!([[1, 2]]), json!([["cat", 3]]), "targets[1] cannot be 3"),
        ("backprop", json!([[]]), json!([[]]), "one or more rows"),
        ("perceptron", json!([[1, 2, 3]]), json!([["x", "y", "z"]]), "number of classes cannot be 3"),
        ("riding-hood", json!([[1, 2]]), json!([[0, 1]]), "\"a\" in row 2 cannot be 2"),
        ("leg", json!([[1, 2]]), json!([[0, 1]]), "columns of inputs cannot be 1"),
    ];
    for (id, inputs, targets, message) in cases {
        let mut run = open(format!("#{id}?step=3"));
        let (before, refusal) = (link(&run), import(&mut run, inputs, targets, &["a", "b"]).unwrap_err().to_string());
        assert!(refusal.contains(message) && link(&run) == before, "{refusal}");
    }
}

#[test]
fn a_large_table_travels_in_the_scene_file_and_its_link_says_so() {
    let inputs = Vec::from_iter((0..30_000).map(|row| [f64::from(row) / 7.0, f64::from(row % 11)]));
    let run = open(
        json!({ "experiment": "backprop", "data": { "inputs": inputs, "targets": ([0, 1].repeat(15_000)) }, "step": 1 }),
    );
    assert!(link(&run).len() < 1000 && refusal(link(&run)).contains("too large for a link"));
    assert_eq!(state(&open(run.scene().to_json())), state(&run));
}

#[test]
fn patterns_replace_or_join_the_memories_or_become_the_cue() {
    for id in ["hopfield", "learning-matrix"] {
        let mut run = open(format!("#{id}"));
        let given = |act, pattern| json!({ "act": act, "item": 0, "value": { "width": 2, "height": 2, "patterns": [pattern], "names": [act] } });
        assert!(try_edit(&mut run, given("prompt", [1, 1, 1, 1])).unwrap_err().to_string().contains("cannot be 2×2"));
        edit(&mut run, given("memories", [1, -1, -1, 1]));
        edit(&mut run, given("more", [1, 1, -1, -1]));
        edit(&mut run, given("prompt", [1, 1, 1, -1]));
        assert_eq!(text(&run, "patterns"), "memories:\n#.\n.#\n\nmore:\n##\n..\n");
        assert_eq!(json!(run.get("cue").unwrap()), json!([1, 1, 1, -1]));
    }
}

#[test]
fn tables_of_odd_shapes_and_sizes_are_drawn_or_refused() {
    let cells: [fn(usize) -> serde_json::Value; 6] = [
        |row| json!(row % 2),
        |row| json!(row as f64 * 1e27),
        |row| json!(1e9 + row as f64 * 1e-7),
        |_| json!(3),
        |row| json!(format!("class {}", row % 3)),
        |row| json!(format!("🧠{row}")),
    ];
    let mut accepted = 0;
    for id in
        ["backprop", "perceptron", "riding-hood", "leg", "teacher-student", "event-selection", "clustering", "forecast"]
    {
        let mut run = open(format!("#{id}"));
        for case in 0..3 * 3 * 3 * 4 * 6 {
            let (rows, inputs, targets) = ([1, 3, 40][case % 3], 1 + case / 3 % 3, [0, 1, 3][case / 9 % 3]);
            let columns = |count, kind: usize| json!(vec![Vec::from_iter((0..rows).map(cells[kind])); count]);
            if import(
                &mut run,
                columns(inputs, case / 27 % 4),
                columns(targets, case / 108),
                &vec!["a"; inputs + targets],
            )
            .is_ok()
            {
                step(&mut run, 2);
                let view = format!("{:?}", run.view(Value::Null).unwrap());
                assert!(!view.contains("NaN") && !view.contains("inf,"), "{id} {case}");
                assert_eq!(state(&open(link(&run))), state(&run), "{id} {case}");
                accepted += 1;
            }
        }
    }
    assert!(accepted > 500, "{accepted}");
}
