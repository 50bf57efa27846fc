//! The small nets whose numbers the book gives.

use super::*;

#[test]
fn the_learning_matrix_gives_the_books_sums() {
    let sums = |settings: &str| {
        [1, 2, 3, 4].map(|memory| state(&open(format!("#learning-matrix?{settings}&memory={memory}"))))
    };
    assert_eq!(sums("dead=0"), [[6., 0., 0., -2.], [0., 6., -2., 0.], [0., -2., 6., 0.], [-2., 0., 0., 6.]]);
    assert_eq!(sums("dead=1"), [[5., -1., 1., -1.], [-1., 5., -1., 1.], [1., -1., 5., -1.], [-1., 1., -1., 5.]]);
    assert_eq!(sums("preset=flipped")[0], [4., -2., 2., 0.]);
    for preset in ["intact", "dead", "flipped"] {
        assert_eq!(read(&open(format!("#learning-matrix?preset={preset}&decision=threshold")), "winners"), [0.0]);
    }
    let counts = [[24., 0., 0.], [60., 0., 0.], [72., 8., 0.], [24., 0., 0.], [20., 16., 24.], [0., 16., 64.]];
    assert_eq!(read(&open("#learning-matrix"), "damage"), counts.concat());
    assert_eq!([0, 1, 2].map(|index| verdict(&open(tried("learning-matrix", index)))), ["tie", "silent", "tie"]);
    assert_eq!(verdict(&open("#learning-matrix?preset=digits&memory=9&dead=5&flipped=1")), "mistaken");
}

#[test]
fn inputs_are_killed_and_flipped_and_stored_by_hand() {
    let mut run = open("#learning-matrix?preset=intact");
    edit(&mut run, json!({ "act": "kill", "path": [60, -7] }));
    assert_eq!(state(&run), [5., -1., 1., -1.]);
    edit(&mut run, json!({ "act": "kill", "path": [16, -7] }));
    edit(&mut run, json!({ "act": "kill", "path": [16, -7] }));
    edit(&mut run, json!({ "act": "flip", "path": [25, -7] }));
    edit(&mut run, json!({ "act": "store" }));
    // The input is now the stored pattern, in which the dead unit is off.
    assert_eq!((state(&run)[4], read(&run, "winners")), (6.0, vec![4.0]));
    assert!(text(&run, "patterns").ends_with("P5:\n#.#...\n"));
}

#[test]
fn the_perceptron_learns_14_of_the_16_truth_tables_and_all_with_a_hidden_unit() {
    for (helper, expected) in [(false, 14), (true, 16)] {
        let learns = |table: &usize| {
            let mut run = open(format!("#perceptron?preset=and&helper={helper}"));
            (0..4).for_each(|row| {
                edit(&mut run, json!({ "act": "target", "item": row, "value": table >> row & 1 == 1 }))
            });
            step(&mut run, 400);
            let is_learned = predict(&run, json!([[0, 0], [0, 1], [1, 0], [1, 1]]))
                == [0, 1, 2, 3].map(|row| (table >> row & 1) as f64);
            assert_eq!(verdict(&run), if is_learned { "separated" } else { "not linearly separable" });
            is_learned
        };
        assert_eq!((0..16).filter(learns).count(), expected);
    }
}

#[test]
fn the_books_weights_compute_and_and_xor_and_a_dragged_point_can_spoil_the_clouds() {
    assert_eq!(state(&open("#perceptron?preset=and&start=book")), [1.0, 1.0, -1.5]);
    let xor = open(tried("perceptron", 1));
    assert_eq!((state(&xor), verdict(&xor)), (vec![1.0, 1.0, -2.0, -0.5], "separated"));
    assert_eq!([0, 2].map(|index| read(&open(tried("perceptron", index)), "separable")[0]), [0.0, 0.0]);

    let mut run = relaxed("#perceptron");
    assert!(verdict(&run) == "separated" && (5..=25).contains(&run.status().step), "{}", run.status().step);
    edit(&mut run, json!({ "act": "minus", "path": [0.35, 0.72] }));
    assert_eq!(verdict(&run), "not linearly separable");
    edit(&mut run, json!({ "act": "move", "path": [0.35, 0.72, 1.2, -0.2] }));
    assert_eq!(read(&run, "separable"), [1.0]);
}

#[test]
fn riding_hoods_nets_agree_on_the_three_characters_and_on_46_inputs() {
    let cases = [
        ("wolf", [3., 3., 3., 1., 2., 2., 1.], [1., 1., 1., 0., 0., 0., 0.]),
        ("grandmother", [1., 1., 1., 3., 3., 3., 1.], [0., 0., 0., 1., 1., 1., 0.]),
        ("woodcutter", [1., 1., 1., 1., 3., 3., 3.], [0., 0., 0., 0., 1., 1., 1.]),
    ];
    for (character, (preset, sums, actions)) in cases.into_iter().enumerate() {
        let run = open(format!("#riding-hood?preset={preset}"));
        assert_eq!((read(&run, "sums"), read(&run, "actions")), (sums.into(), actions.repeat(2)));
        assert_eq!(read(&run, "disagreements").len(), 64 - 46);
        for learned in ["#riding-hood?preset=learn".into(), tried("riding-hood", 2)] {
            let run = relaxed(format!("{learned}&character={}", character + 1));
            assert!(read(&run, "actions")[7..] == actions && run.status().step < 600, "{}", run.status().step);
        }
    }
    let [stranger, disguise] = [0, 1].map(|index| read(&open(tried("riding-hood", index)), "actions"));
    assert_eq!(stranger, [0., 0., 0., 0., 1., 1., 0., 0., 0., 0., 0., 0., 0., 0.]);
    assert_eq!(disguise[7..], [1., 1., 1., 1., 1., 1., 0.]);
}
