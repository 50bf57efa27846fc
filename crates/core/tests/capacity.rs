mod arrays;

use arrays::stacked;
use neuroid_core::hopfield::{Dynamics, Hopfield, Learning, Order, Ties, Weights, capacity::*};
use neuroid_core::jobs::finish;
use neuroid_core::random::{Random, Stream};

const ZERO_ONE: Dynamics = Dynamics { zero_one: true, temperature: 0.0 };

fn stored(count: usize, units: usize, seed: u32) -> (Vec<Vec<i8>>, Weights) {
    let patterns = random_patterns(count, units, 0.5, &mut Random::new(seed, Stream::Data));
    let weights = Weights::train(patterns.view(), Learning::Hebb, false).unwrap();
    (patterns.outer_iter().map(|pattern| pattern.to_vec()).collect(), weights)
}

/// The percentage of recalls with at most this many wrong units.
fn recalled(units: usize, count: usize, dynamics: Dynamics, most: usize, nets: u32) -> f64 {
    let successes = |seed| {
        let (patterns, weights) = stored(count, units, seed);
        patterns[..5]
            .iter()
            .filter(|memory| finish(recall_errors(&weights, memory, dynamics, seed)).unwrap() <= most)
            .count()
    };
    20.0 * (0..nets).map(successes).sum::<usize>() as f64 / f64::from(nets)
}

#[test]
fn exact_recall_matches_the_table_for_both_kinds_of_unit() {
    for (units, count, expected) in [
        (100, 5, [99.3, 100.0]),
        (100, 10, [60.1, 97.0]),
        (100, 15, [15.1, 73.2]),
        (30, 5, [59.4, 93.3]),
        (30, 10, [5.6, 39.9]),
    ] {
        let found = [ZERO_ONE, Dynamics::default()].map(|dynamics| recalled(units, count, dynamics, 0, 800));
        assert!((0..2).all(|kind| (found[kind] - expected[kind]).abs() < 4.0), "{units}, {count}: {found:?}");
    }
}

#[test]
fn recall_collapses_at_the_known_loads() {
    let plain = Dynamics::default();
    for (units, count, dynamics, expected) in [
        (400, 48, plain, 98.0),
        (400, 64, plain, 72.0),
        (400, 80, plain, 24.0),
        (1000, 140, plain, 91.0),
        (1000, 180, plain, 23.0),
        (1000, 70, ZERO_ONE, 70.0),
    ] {
        let found = recalled(units, count, dynamics, units / 20, 200);
        assert!((found - expected).abs() < 10.0, "{units}, {count}: {found}");
    }
}

#[test]
fn the_flip_chance_matches_the_exact_binomial() {
    let table = [
        (12, 0.00050, 0.00015),
        (24, 0.01147, 0.00313),
        (48, 0.05579, 0.01278),
        (70, 0.09456, 0.0185),
        (100, 0.13647, 0.02181),
        (120, 0.15866, 0.0223),
    ];
    for (count, without, with) in table {
        assert!(
            (exact_flip_chance(120, count, false) - without).abs() < 6e-6
                && (exact_flip_chance(120, count, true) - with).abs() < 6e-6
        );
    }
}

#[test]
fn asymmetric_nets_settle_or_wander_at_the_known_rates() {
    let mut counts = [0.0; 4];
    for seed in 0..3000 {
        let weights = stored(0, 30, seed).1.skew(1.0, 1, seed);
        let mut net = Hopfield::new(weights, stored(1, 30, seed).0.remove(0), Order::Random, Ties::Keep, seed)
            .unwrap()
            .with(ZERO_ONE);
        counts[ending(&mut net, &mut Random::new(seed, Stream::Order)) as usize] += 1.0 / 30.0;
    }
    assert!(
        counts.iter().zip([46.7, 15.9, 0.3, 37.2]).all(|(found, expected)| f64::abs(found - expected) < 5.5),
        "{counts:?}"
    );
}

#[test]
fn altered_weights_and_zero_one_units_give_the_fields_of_their_matrix() {
    let (patterns, weights) = stored(3, 23, 1);
    let weights = weights.cut(0.2, 1).skew(0.5, 3, 1).edit(&[(0, 5, 2.5), (7, 7, -1.0)]).unwrap();
    assert!(
        weights.get(0, 5) == 2.5
            && weights.get(5, 0) != 2.5
            && (1..23).any(|unit| weights.get(1, unit) != weights.get(unit, 1))
    );
    let mut net =
        Hopfield::new(weights.clone(), patterns[0].clone(), Order::Random, Ties::Keep, 1).unwrap().with(ZERO_ONE);
    assert_eq!(weights.fixes(stacked(&patterns[..1]).view(), Ties::Keep, ZERO_ONE).unwrap(), [net.is_fixed()]);
    net.step();
    for to in 0..23 {
        let field: f64 = (0..23).filter(|&from| net.state()[from] > 0).map(|from| weights.get(to, from)).sum();
        assert!((net.field(to) - field).abs() < 1e-9);
    }
}

#[test]
fn a_noisy_memory_holds_the_mean_field_overlap() {
    let (patterns, weights) = stored(1, 2000, 1);
    // These solve m = tanh(m / T).
    for (temperature, expected) in [(0.5, 0.9575), (0.8, 0.7104), (1.5, 0.0)] {
        let mut net = Hopfield::new(weights.clone(), patterns[0].clone(), Order::Random, Ties::Keep, 1)
            .unwrap()
            .with(Dynamics { zero_one: false, temperature });
        let overlaps = Vec::from_iter(
            (0..220).map(|_| (net.step(), neuroid_core::hopfield::overlap(net.state(), &patterns[0])).1),
        );
        assert!((overlaps[20..].iter().sum::<f64>() / 200.0 - expected).abs() < 0.015);
    }
}

#[test]
fn the_census_agrees_with_running_every_state() {
    for (dynamics, skew) in [(Dynamics::default(), 0.0), (ZERO_ONE, 0.0), (Dynamics::default(), 0.7)] {
        let weights = stored(3, 11, 4).1.skew(skew, 3, 2);
        let found = finish(attractors(&weights, dynamics)).unwrap();
        let mut basins = vec![0; found.len()];
        for bits in 0..1 << 11 {
            let start = (0..11).map(|unit| 2 * (bits >> unit & 1) as i8 - 1).collect();
            let mut net =
                Hopfield::new(weights.clone(), start, Order::Sequential, Ties::Keep, 0).unwrap().with(dynamics);
            basins[(0..999)
                .find_map(|_| (net.step(), found.iter().position(|it| it.signs(11) == net.state())).1)
                .unwrap()] += 1;
        }
        assert_eq!(basins, Vec::from_iter(found.iter().map(|it| it.basin)));
    }
    let spurious = |seed| {
        let (patterns, weights) = stored(3, 16, seed);
        finish(attractors(&weights, Dynamics::default()))
            .unwrap()
            .iter()
            .filter(|it| {
                patterns.iter().all(|memory| neuroid_core::hopfield::overlap(memory, &it.signs(16)).abs() < 1.0)
            })
            .count()
    };
    assert!(((0..100).map(spurious).sum::<usize>() as f64 / 100.0 - 3.2).abs() < 1.0);
}
