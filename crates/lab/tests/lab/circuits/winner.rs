use super::*;
use neuroid_core::random::{Random, Stream};

fn contest(inputs: &[f64], settings: serde_json::Value) -> Run {
    relaxed(json!({ "experiment": "winner", "settings": settings, "data": { "inputs": inputs } }))
}

fn random_inputs(count: usize) -> impl Iterator<Item = Vec<f64>> {
    let mut random = Random::new(1, Stream::Data);
    (0..400).map(move |_| (0..count).map(|_| random.uniform(0.0, 1.0)).collect())
}

#[test]
fn both_recurrent_forms_give_the_reference_trajectories() {
    for form in ["recurrent", "sum"] {
        let three = format!("#winner?form={form}&example=three&inhibition=0.5");
        assert_close(&course(&mut open(three.as_str()), "state", 2).concat(), &[0.15, 0.0, 0.0, 0.15, 0.0, 0.0], 1e-12);
        let clamped = course(&mut open(format!("{three}&drive=clamped")), "state", 8);
        assert_close(
            &[&clamped[..2], &clamped[6..]].concat().concat(),
            &[1.15, 0.9, 0.65, 1.375, 0.9, 0.425, 4.3203, 0.0, 0.0, 5.3203, 0.0, 0.0],
            1e-4,
        );
        let six = relaxed(format!("#winner?form={form}"));
        assert_eq!((six.status().step, verdict(&six)), (8, "winner"));
        assert_close(&state(&six), &[0.149, 0.0, 0.0, 0.0, 0.0, 0.0], 1e-3);
    }
    assert_eq!(state(&relaxed("#winner?preset=sum")), [1.0, 0.0, 0.0, 0.0, 0.0, 0.0]);
}

#[test]
fn the_safe_inhibition_always_finds_the_largest_input() {
    for (count, drive) in [(3, "pulse"), (4, "clamped"), (10, "pulse"), (10, "clamped")] {
        for inputs in random_inputs(count) {
            let outputs = state(&contest(&inputs, json!({ "inhibition": 1.0 / (count - 1) as f64, "drive": drive })));
            let largest = inputs.iter().copied().fold(0.0, f64::max);
            assert!(
                inputs.iter().zip(outputs).all(|(&input, output)| (input == largest) == (output > 0.0)),
                "{inputs:?}"
            );
        }
    }
}

#[test]
fn too_much_inhibition_silences_a_pulse_and_makes_a_clamped_input_oscillate() {
    let share = |inhibition: f64, drive, name| {
        random_inputs(4)
            .filter(|it| verdict(&contest(it, json!({ "inhibition": inhibition, "drive": drive }))) == name)
            .count() as f64
            / 400.0
    };
    assert_close(&[0.5, 1.0].map(|it| share(it, "pulse", "all silent")), &[0.17, 0.82], 0.06);
    assert_close(&[2.0 / 3.0, 1.0, 2.0].map(|it| share(it, "clamped", "oscillating")), &[0.0, 0.17, 0.82], 0.06);
    assert_eq!(
        ["", "&drive=clamped"].map(|it| verdict(&relaxed(format!("#winner?inhibition=0.5{it}")))),
        ["all silent", "oscillating"]
    );
}

#[test]
fn equal_inputs_tie_wherever_they_stand() {
    let pair = relaxed("#winner?preset=tie");
    assert_eq!((state(&pair), verdict(&pair)), (vec![0.5, 0.5], "tie"));
    let mut apart = contest(&[0.9, 0.7, 0.3, 0.83, 0.9], json!({ "inhibition": 0.13, "drive": "clamped" }));
    step(&mut apart, 1000);
    assert_eq!((state(&apart)[0], verdict(&apart)), (state(&apart)[4], "tie"));
}

#[test]
fn the_feedforward_form_works_between_the_books_thresholds() {
    let run =
        |inputs: [f64; 4], threshold: f64| contest(&inputs, json!({ "form": "feedforward", "threshold": threshold }));
    assert_close(&read(&run([1., 2., 3., 1.], 1.0), "contrasts"), &[-1.0, 1.0 / 3.0, 5.0 / 3.0, -1.0], 1e-12);
    assert_eq!(
        [0.33, 0.34, 1.66, 1.67].map(|it| verdict(&run([1., 2., 3., 1.], it))),
        ["several", "winner", "winner", "all silent"]
    );
    assert_eq!(
        [-0.67, -0.66, 1.99, 2.01].map(|it| verdict(&run([1., 1., 3., 1.], it))),
        ["several", "winner", "winner", "all silent"]
    );
}
