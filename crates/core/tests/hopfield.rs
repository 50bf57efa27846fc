mod arrays;

use arrays::stacked;
use neuroid_core::hopfield::{Hopfield, Learning, Order, Ties, Weights, overlap};
use neuroid_core::random::{Random, Stream};

const RULES: [Learning; 3] = [Learning::Hebb, Learning::Storkey, Learning::Projection];

fn signs(text: &str) -> Vec<i8> {
    text.chars().map(|sign| if sign == '+' { 1 } else { -1 }).collect()
}

fn random_patterns(count: usize, units: usize, seed: u32) -> Vec<Vec<i8>> {
    let mut random = Random::new(seed, Stream::Data);
    (0..count).map(|_| (0..units).map(|_| random.sign()).collect()).collect()
}

fn hebb(patterns: &[Vec<i8>]) -> Weights {
    Weights::train(stacked(patterns).view(), Learning::Hebb, false).unwrap()
}

fn synchronous(weights: &Weights, cue: Vec<i8>, sweeps: usize) -> Hopfield {
    let mut net = Hopfield::new(weights.clone(), cue, Order::Synchronous, Ties::Keep, 0).unwrap();
    (0..sweeps).for_each(|_| net.step());
    net
}

/// Each rule as its formula reads, on a full matrix.
fn naive_weights(patterns: &[Vec<i8>], rule: Learning) -> Vec<Vec<f64>> {
    let (n, count) = (patterns[0].len(), patterns.len());
    let p = |index: usize, unit: usize| f64::from(patterns[index][unit]);
    let matrix = |entry: &dyn Fn(usize, usize) -> f64| (0..n).map(|i| (0..n).map(|j| entry(i, j)).collect()).collect();
    match rule {
        Learning::Hebb => matrix(&|i, j| (0..count).map(|m| p(m, i) * p(m, j)).sum::<f64>() / n as f64),
        Learning::Storkey => (0..count).fold(vec![vec![0.0; n]; n], |w: Vec<Vec<f64>>, m| {
            let h = |i: usize, j: usize| (0..n).filter(|&k| k != i && k != j).map(|k| w[i][k] * p(m, k)).sum::<f64>();
            matrix(&|i, j| w[i][j] + (p(m, i) * p(m, j) - p(m, i) * h(j, i) - h(i, j) * p(m, j)) / n as f64)
        }),
        Learning::Projection => {
            // Gauss-Jordan elimination turns [P Pᵀ | P] into [I | (P Pᵀ)⁻¹ P].
            let gram = |a: usize| (0..count).map(move |b| overlap(&patterns[a], &patterns[b]) * n as f64);
            let mut rows: Vec<Vec<f64>> =
                (0..count).map(|a| gram(a).chain((0..n).map(|i| p(a, i))).collect()).collect();
            for a in 0..count {
                let pivot: Vec<f64> = rows[a].iter().map(|value| value / rows[a][a]).collect();
                for row in &mut rows {
                    let factor = row[a];
                    row.iter_mut().zip(&pivot).for_each(|(value, pivot)| *value -= factor * pivot);
                }
                rows[a] = pivot;
            }
            matrix(&|i, j| (0..count).map(|m| p(m, i) * rows[m][count + j]).sum())
        }
    }
}

#[test]
fn factored_weights_match_each_rules_formula() {
    for (units, count) in [(5, 1), (17, 3), (33, 8), (50, 9), (61, 17)] {
        let patterns = random_patterns(count, units, 3);
        for rule in RULES {
            let naive = naive_weights(&patterns, rule);
            for diagonal in [false, true] {
                let weights = Weights::train(stacked(&patterns).view(), rule, diagonal).unwrap();
                for (i, j) in (0..units * units).map(|k| (k / units, k % units)) {
                    let expected = if i == j && !diagonal { 0.0 } else { naive[i][j] };
                    assert!((weights.get(i, j) - expected).abs() < 1e-12, "{rule:?} {units} ({i}, {j})");
                }
            }
        }
    }
}

#[test]
fn sweeps_and_energy_match_a_full_matrix() {
    let (units, patterns) = (45, random_patterns(10, 45, 1));
    for (rule, order, cut) in RULES.into_iter().flat_map(|rule| {
        [(rule, Order::Synchronous, 0.0), (rule, Order::Sequential, 0.0), (rule, Order::Sequential, 0.4)]
    }) {
        let weights = Weights::train(stacked(&patterns).view(), rule, false).unwrap().cut(cut, 2);
        let field = |state: &[i8], i| (0..units).map(|j| weights.get(i, j) * f64::from(state[j])).sum::<f64>();
        let mut state = random_patterns(1, units, 9).remove(0);
        state[..9].fill(0);
        let mut net = Hopfield::new(weights.clone(), state.clone(), order, Ties::Keep, 0).unwrap();
        for _ in 0..4 {
            let old = state.clone();
            for i in 0..units {
                let h = field(if order == Order::Synchronous { &old } else { &state }, i);
                state[i] = if h.abs() < 1e-9 { state[i] } else { h.signum() as i8 };
            }
            net.step();
            assert_eq!(net.state(), state, "{rule:?} {order:?} cut {cut}");
            let energy = -0.5 * (0..units).map(|i| f64::from(state[i]) * field(&state, i)).sum::<f64>();
            assert!((net.energy() - energy).abs() < 1e-9);
        }
    }
}

#[test]
fn cutting_removes_that_share_of_links_in_both_directions() {
    let weights = hebb(&random_patterns(1, 200, 1)).cut(0.3, 4);
    let links: Vec<_> = (0..200).flat_map(|i| (0..i).map(move |j| (i, j))).collect();
    assert!(links.iter().all(|&(i, j)| weights.get(i, j) == weights.get(j, i)));
    let share = links.iter().filter(|&&(i, j)| weights.get(i, j) == 0.0).count() as f64 / links.len() as f64;
    assert!((share - 0.3).abs() < 0.015, "{share}");
}

#[test]
fn single_updates_never_raise_the_energy_and_come_to_rest() {
    for rule in RULES {
        let weights = Weights::train(stacked(&random_patterns(14, 60, 2)).view(), rule, false).unwrap();
        let mut net =
            Hopfield::new(weights, random_patterns(1, 60, 7).remove(0), Order::Random, Ties::Keep, 1).unwrap();
        for _ in 0..60 * 30 {
            let before = net.energy();
            net.update(1);
            assert!(net.energy() <= before + 1e-12);
        }
        assert!(net.is_fixed());
    }
}

#[test]
fn two_rivals_alternate_at_constant_energy() {
    let weights = hebb(&[signs("+-")]);
    let (start, next) = (synchronous(&weights, signs("--"), 0), synchronous(&weights, signs("--"), 1));
    assert_eq!(next.state(), signs("++"));
    assert_eq!(next.energy(), start.energy());
    assert!(next.is_alternating() && !next.is_fixed());
}

#[test]
fn the_tie_convention_changes_the_answer() {
    for (ties, expected) in [(Ties::Keep, "---"), (Ties::Plus, "-++")] {
        let mut net = Hopfield::new(hebb(&[signs("+++")]), signs("+--"), Order::Synchronous, ties, 0).unwrap();
        net.step();
        assert_eq!(net.state(), signs(expected));
    }
}

#[test]
fn projection_keeps_overlapping_and_repeated_patterns_that_hebb_loses() {
    let patterns = ["+-------", "-+------", "--+-----", "--+-----"].map(signs);
    let projection = Weights::train(stacked(&patterns).view(), Learning::Projection, false).unwrap();
    for pattern in &patterns {
        assert!(!synchronous(&hebb(&patterns[..3]), pattern.clone(), 0).is_fixed());
        assert!(synchronous(&projection, pattern.clone(), 0).is_fixed());
    }
}

#[test]
fn damage_beyond_half_gives_the_inverse() {
    assert_eq!(synchronous(&hebb(&[signs("++--+")]), signs("--+++"), 3).state(), signs("--++-"));
    let board = signs("+-+--+-++-+--+-+");
    let after = |flips: usize| {
        let cue = board.iter().enumerate().map(|(unit, &value)| if unit < flips { -value } else { value }).collect();
        synchronous(&hebb(std::slice::from_ref(&board)), cue, 4)
    };
    assert_eq!(overlap(after(7).state(), &board), 1.0);
    assert!(after(8).is_alternating());
    assert_eq!(overlap(after(9).state(), &board), -1.0);
}

#[test]
fn one_step_errors_match_the_exact_binomial() {
    for (count, diagonal, expected) in
        [(24, false, 0.01147), (70, false, 0.09456), (48, true, 0.01278), (120, true, 0.0223)]
    {
        let mut errors = 0;
        for seed in 0..1500 {
            let patterns = random_patterns(count, 120, seed);
            let weights = Weights::train(stacked(&patterns).view(), Learning::Hebb, diagonal).unwrap();
            let net = Hopfield::new(weights, patterns[0].clone(), Order::Synchronous, Ties::Plus, 0).unwrap();
            errors += (0..120).filter(|&unit| net.response(unit) != patterns[0][unit]).count();
        }
        let found = errors as f64 / (1500.0 * 120.0);
        assert!((found / expected - 1.0).abs() < 0.08, "{found} against {expected}");
    }
}

#[test]
fn twenty_patterns_in_400_units_are_recalled_at_the_known_rates() {
    for (flips, rates) in [(120, 0.98..1.001), (160, 0.68..0.82)] {
        let recalled = (0..400).filter(|&seed| {
            let patterns = random_patterns(20, 400, seed);
            let mut cue = patterns[0].clone();
            cue[..flips].iter_mut().for_each(|value| *value = -*value);
            synchronous(&hebb(&patterns), cue, 40).state() == patterns[0]
        });
        let rate = recalled.count() as f64 / 400.0;
        assert!(rates.contains(&rate), "{rate} with {flips} flips");
    }
}
