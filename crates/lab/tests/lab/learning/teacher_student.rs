//! The student's tables and sentences, against errors recorded here and sums over its weights.

use super::*;

pub const TRIES: Tries =
    ("teacher-student", [twins_stay_on_the_plateau, a_double_rate_halves_it, too_high_a_rate_fails]);

fn error(run: &Run) -> f64 {
    read(run, "error")[0]
}

fn twins_stay_on_the_plateau(mut run: Run) {
    step(&mut run, 1000);
    assert_eq!(state(&run)[..100], state(&run)[100..]);
    assert!(error(&run) > 0.01 && verdict(&run) == "plateau" && sentence(&run).contains("identical"));
    // The course's challenge asks for this reason.
    assert!(!run.status().verdict.text.contains("identical"));
}

/// The plateau's height, and the round at which the error has fallen well below it.
fn plateau(mut run: Run) -> [f64; 2] {
    step(&mut run, 400);
    let curve = first_columns(&table(&mut run, "error"), 2);
    let height = median(curve.iter().filter(|point| (25.0..60.0).contains(&point[0])).map(|point| point[1]));
    [height, curve.iter().find(|point| point[1] < 0.003).unwrap()[0]]
}

fn a_double_rate_halves_it(run: Run) {
    let [height, length] = plateau(run);
    let [usual_height, usual_length] = plateau(open("#teacher-student"));
    assert!(height > 1.1 * usual_height, "{height} against {usual_height}");
    assert_near(length / usual_length, 0.5, 0.15);
}

fn too_high_a_rate_fails(mut run: Run) {
    let usual_plateau = error(&open("#teacher-student?step=50"));
    step(&mut run, 100);
    let mut errors = vec![];
    let mut restless = 0;
    for _ in 0..400 {
        step(&mut run, 1);
        errors.push(error(&run));
        restless += usize::from(verdict(&run) == "restless");
    }
    assert!(errors.iter().all(|&error| error > 0.01));
    assert_near(mean(&errors) / usual_plateau, 2.0, 0.4);
    assert!(restless > 380, "{restless}");
}

#[test]
fn the_tables_hold_the_weights_and_their_overlaps() {
    let teacher = [[1.0, 0.0, 0.5], [0.0, -2.0, 0.0]];
    let mut run = open(json!({ "experiment": "teacher-student", "data": { "teacher": teacher }, "step": 9 }));
    assert_eq!(run.view(Value::Null).unwrap().private_data, ["your teacher"]);
    let weights = state(&run);
    let overlaps = table(&mut run, "overlaps");
    assert_near(column(&overlaps, "student 2 with teacher 1")[9], weights[3] + 0.5 * weights[5], 1e-6);
    assert_near(column(&overlaps, "student 1 with teacher 2")[9], -2.0 * weights[1], 1e-6);
    let net = table(&mut run, "net");
    assert_eq!(column(&net, "weight"), [weights, vec![1.0; 2]].concat());
    let example = &column(&net, "value of the sender")[..3];
    assert_eq!(predict(&run, json!([example])), column(&net, "value of the receiver")[7..]);
}

#[test]
fn verdicts_agree_with_the_errors_and_overlaps() {
    let mut seen = std::collections::BTreeSet::new();
    for mut run in sampled_runs("teacher-student", 200, json!({ "size": [10, 24] })) {
        let [students, teachers] =
            ["students", "teachers"].map(|key| json!(run.get(key).unwrap()).as_f64().unwrap() as usize);
        let mut errors = vec![];
        for round in 0..=150 {
            errors.push(error(&run));
            if round % 30 == 0 {
                let said = sentence(&run);
                let now = error(&run);
                assert_near(number_after(&said, "the error is "), now, 0.006 * now);
                let overlaps = read(&run, "overlaps");
                let apart = (0..overlaps.len()).map(|pair| (overlaps[pair] - overlaps[pair % teachers]).abs());
                let spread = apart.fold(0.0, f64::max);
                let is_level = || {
                    let earlier = errors[number_after(&said, "at round ") as usize];
                    assert_near(number_after(&said, "and was "), earlier, 0.006 * earlier);
                    now > 0.69 * earlier
                };
                let holds = match verdict(&run) {
                    "learned" => now < 1e-4,
                    "specialising" => spread >= 0.4,
                    "plateau" => is_level() && spread < 0.4,
                    "too small" => is_level() && students < teachers,
                    "restless" => is_level(),
                    _ => now >= 1e-4,
                };
                assert!(holds, "{said} {}", link(&run));
                let weights = state(&run);
                let units = Vec::from_iter(weights.chunks(weights.len() / students));
                assert!(!said.contains("identical") || units.iter().all(|unit| *unit == units[0]));
                seen.insert(verdict(&run));
            }
            step(&mut run, 1);
        }
    }
    assert_eq!(seen.len(), 6, "{seen:?}");
}
