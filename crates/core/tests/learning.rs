mod arrays;

use arrays::{as_rows, flat};
use neuroid_core::competitive::{Schedule, Units};
use neuroid_core::feedforward::{Activation, Examples, Head, Net, Optimizer, Trainer, Training};
use neuroid_core::learning_matrix::{Answers, Damage, Decision, count_answers};
use neuroid_core::leg::{HIND, MIDDLE};
use neuroid_core::mackey_glass;
use neuroid_core::perceptron::inseparable;
use neuroid_core::random::{Random, Stream};
use neuroid_core::roc::{Cut, Roc};
use neuroid_core::teacher_student::Committee;

fn conflict(inputs: &[f32], targets: &[f32]) -> Option<Vec<usize>> {
    inseparable(as_rows(inputs, inputs.len() / targets.len()), targets).unwrap()
}

fn bits(number: usize, count: usize) -> impl Iterator<Item = f32> {
    (0..count).map(move |bit| (number >> bit & 1) as f32)
}

#[test]
fn separable_boolean_functions_are_as_many_as_known() {
    for (columns, known) in [(2, 14), (3, 104), (4, 1882)] {
        let inputs = Vec::from_iter((0..1 << columns).flat_map(|row| bits(row, columns)));
        let is_separable =
            |&function: &usize| conflict(&inputs, &Vec::from_iter(bits(function, 1 << columns))).is_none();
        assert_eq!((0..1 << (1 << columns)).filter(is_separable).count(), known);
    }
}

/// Cover (1965): a line separates 2 Σ_{k<3} C(n−1, k) of the labellings of n points in general position.
#[test]
fn separable_labellings_of_random_points_follow_covers_count() {
    let mut random = Random::new(1, Stream::Data);
    let inputs = Vec::from_iter((0..20).map(|_| random.uniform(-1.0, 1.0) as f32));
    let mut separable = 0;
    for targets in (0..1 << 10).map(|labelling| Vec::from_iter(bits(labelling, 10))) {
        let Some(rows) = conflict(&inputs, &targets) else {
            separable += 1;
            continue;
        };
        let points = Vec::from_iter(rows.iter().flat_map(|row| [inputs[2 * row], inputs[2 * row + 1]]));
        assert!(rows.len() == 4 && conflict(&points, &Vec::from_iter(rows.iter().map(|&row| targets[row]))).is_some());
    }
    assert_eq!(separable, 2 * (1 + 9 + 36));
}

#[test]
fn rounding_opens_no_gap_and_many_inputs_are_decided() {
    assert!(conflict(&[0.1, 0.7, 0.2, 0.8, 0.3, 0.9], &[0.0, 1.0, 0.0]).is_some());
    let mut random = Random::new(1, Stream::Data);
    let inputs = Vec::from_iter((0..64 * 1000).map(|_| random.below(2) as f32));
    let mut majorities = Vec::from_iter(inputs.chunks(64).map(|row| f32::from(row.iter().sum::<f32>() > 32.5)));
    assert!(conflict(&inputs, &majorities).is_none());
    majorities[..100].iter_mut().for_each(|target| *target = 1.0 - *target);
    assert!(conflict(&inputs, &majorities).is_some());
}

#[test]
fn descent_on_a_threshold_unit_is_the_perceptron_rule() {
    for (target, expected) in [(1.0, [1.5, -1.0, -0.5]), (0.0, [1.0, -2.0, -1.0])] {
        let mut net = Net::wired(&[2, 1], Activation::Step, Head::Step, &[1.0, -2.0, -1.0]).unwrap();
        let targets = [target];
        let example = Examples::new(as_rows(&[1.0, 2.0], 2), as_rows(&targets, 1)).unwrap();
        Trainer::new(&net).train(&mut net, &example, Training::new(Optimizer::Sgd, 0.5, 1)).unwrap();
        assert_eq!(net.weights(), expected);
    }
}

#[test]
fn both_legs_reach_the_reference_point_with_the_reference_angles() {
    let foot = [-4.0, 13.5, -8.0];
    for (leg, expected) in [(MIDDLE, [-16.504, 17.141, 99.189]), (HIND, [23.962, 26.618, 115.393])] {
        assert!(leg.angles(foot).iter().zip(expected).all(|(found, expected)| (found - expected).abs() < 1e-3));
        assert!(leg.miss(leg.angles(foot), foot) < 1e-12);
    }
}

#[test]
fn the_closed_form_of_the_generalisation_error_matches_sampling() {
    let mut random = Random::new(1, Stream::Weights);
    let teacher = Committee::random(3, 10, 1.0, &mut random).unwrap().orthonormal().unwrap();
    let is_identity = |(at, overlap): (usize, &f64)| (overlap - f64::from(at % 4 == 0)).abs() < 1e-12;
    assert!(teacher.overlaps(&teacher).unwrap().iter().enumerate().all(is_identity));
    let student = Committee::random(2, 10, 0.8, &mut random).unwrap();
    let squares = (0..200_000).map(|_| {
        let example = [(); 10].map(|()| random.normal());
        (student.output(&example).unwrap() - teacher.output(&example).unwrap()).powi(2) / 2.0
    });
    assert!((squares.sum::<f64>() / 200_000.0 / student.error(&teacher).unwrap() - 1.0).abs() < 0.01);
}

#[test]
fn the_winner_moves_and_pulls_its_neighbours_on_the_grid() {
    let start = Units::new(as_rows(&[0.0, 1.0, 2.0, 3.0], 1), 2).unwrap();
    let moved = |reach| {
        let mut units = start.clone();
        units.train(as_rows(&[5.0], 1), 0.5, reach).unwrap();
        flat(units.weights().to_owned())
    };
    assert_eq!(moved(0.0), [0.0, 1.0, 2.0, 4.0]);
    let expected = [2.5 * (-1f32).exp(), 1.0 + 2.0 * (-0.5f32).exp(), 2.0 + 1.5 * (-0.5f32).exp(), 4.0];
    assert!(moved(1.0).iter().zip(expected).all(|(found, expected)| (found - expected).abs() < 1e-6));
}

#[test]
fn kohonens_schedule_falls_geometrically() {
    let schedule = Schedule { first_rate: 0.5, first_reach: 8.0 };
    assert_eq!([0.0, 0.5, 1.0].map(|progress| schedule.reach(progress)), [8.0, 2.0, 0.5]);
    assert_eq!([0.0, 1.0].map(|progress| schedule.rate(progress)), [0.5, 0.01]);
    assert_eq!(Schedule { first_reach: 0.0, ..schedule }.reach(0.5), 0.0);
}

#[test]
fn mackey_glass_follows_its_closed_form_until_the_delay_has_passed() {
    let values = mackey_glass::series(1.2, 170);
    let level = 2.0 * 1.2 / (1.0 + 1.2f64.powi(10));
    for (step, value) in values.into_iter().enumerate() {
        let time = step as f64 * mackey_glass::TIME_STEP;
        assert!((value - (level + (1.2 - level) * (-0.1 * time).exp())).abs() < 2e-3, "at {time}");
    }
    assert_eq!(mackey_glass::series(1.0, 400), [1.0; 401], "the fixed point");
}

#[test]
fn a_roc_curve_counts_events_and_shares_out_ties() {
    let roc = Roc::new(&[0.25, 0.5, 0.75, 0.5], &[false, true, true, false]).unwrap();
    assert_eq!(roc.at_score(0.5), Cut { score: 0.5, background: 0.5, signal: 1.0 });
    assert_eq!(roc.at_background(0.0).signal, 0.5);
    assert_eq!(roc.at_background(0.25), Cut { score: 0.5, background: 0.25, signal: 0.75 });
    assert!(Roc::new(&[0.5], &[]).is_err());
}

#[test]
fn opposite_patterns_tie_at_half_flipped_and_survive_dead_inputs() {
    let weights = [1.0, 1.0, 1.0, 1.0, -1.0, -1.0, -1.0, -1.0, 0.0, 0.0];
    let net = Net::wired(&[4, 2], Activation::Linear, Head::Linear, &weights).unwrap();
    let patterns = as_rows(&[1, 1, 1, 1, -1, -1, -1, -1], 4);
    let counts = |decision, damage| {
        count_answers(&net, patterns, decision, damage)
            .unwrap()
            .map(|Answers { right, tied, wrong }| [right, tied, wrong])
    };
    assert_eq!(counts(Decision::Largest, Damage::Flipped), [[8, 0, 0], [0, 12, 0], [0, 0, 8]]);
    assert_eq!(counts(Decision::Largest, Damage::Dead), [[8, 0, 0], [12, 0, 0], [8, 0, 0]]);
    assert_eq!(counts(Decision::Threshold(2.0), Damage::Dead), [[8, 0, 0], [0, 0, 12], [0, 0, 8]]);
}
