mod arrays;

use arrays::{as_rows, flat};
use neuroid_core::cyclic::{Automaton, Rule};
use neuroid_core::random::{Random, Stream};

const CLASSIC: Rule = Rule { states: 3, threshold: 3, wrap: true };

struct Naive {
    width: i32,
    height: i32,
    rule: Rule,
    cells: Vec<u8>,
}

impl Naive {
    fn at(&self, x: i32, y: i32) -> Option<u8> {
        let inside = (0..self.width).contains(&x) && (0..self.height).contains(&y);
        let cell = y.rem_euclid(self.height) * self.width + x.rem_euclid(self.width);
        (inside || self.rule.wrap).then(|| self.cells[cell as usize])
    }

    fn places(&self) -> impl Iterator<Item = (i32, i32)> {
        (0..self.height).flat_map(|y| (0..self.width).map(move |x| (x, y)))
    }

    fn next(&self) -> Vec<u8> {
        let update = |(x, y)| {
            let state = self.at(x, y).unwrap();
            let next = (state + 1) % self.rule.states;
            let hits = (0..9).filter(|&k| k != 4 && self.at(x + k % 3 - 1, y + k / 3 - 1) == Some(next)).count();
            if hits >= self.rule.threshold.into() { next } else { state }
        };
        self.places().map(update).collect()
    }

    fn cores(&self) -> usize {
        let states = i32::from(self.rule.states);
        let short_way = |turn: i32| if 2 * turn.abs() > states { turn - turn.signum() * states } else { turn };
        let winding = |(x, y)| {
            let ring = [self.at(x, y)?, self.at(x + 1, y)?, self.at(x + 1, y + 1)?, self.at(x, y + 1)?].map(i32::from);
            Some((0..4).map(|k| short_way(ring[(k + 1) % 4] - ring[k])).sum::<i32>())
        };
        self.places().filter_map(winding).filter(|&turns| turns != 0).count()
    }
}

fn noise(count: usize, states: u8, seed: u32) -> Vec<u8> {
    let mut random = Random::new(seed, Stream::Data);
    (0..count).map(|_| random.below(states.into()) as u8).collect()
}

fn agrees_with_naive(width: usize, height: usize, rule: Rule) {
    // Few distinct states make high thresholds fire too.
    let used = if rule.threshold > 2 { rule.states.min(3) } else { rule.states };
    let cells: Vec<u8> =
        noise(width * height, used, 5).iter().map(|state| (state + rule.states - 1) % rule.states).collect();
    let mut fast = Automaton::new(as_rows(&cells, width), rule).unwrap();
    let mut naive = Naive { width: width as i32, height: height as i32, rule, cells };
    for step in 0..5 {
        let case = format!("{width}×{height} {rule:?} step {step}");
        let next = naive.next();
        assert_eq!(fast.cores(), naive.cores(), "{case}");
        assert_eq!(fast.is_frozen(), next == naive.cells, "{case}");
        fast.step();
        assert_eq!(fast.changed(), next.iter().zip(&naive.cells).filter(|(a, b)| a != b).count(), "{case}");
        assert_eq!(flat(fast.cells()), next, "{case}");
        naive.cells = next;
        fast.paint([([width - 1, height - 1], 1)]);
        naive.cells[width * height - 1] = 1;
    }
}

#[test]
fn bit_planes_match_a_naive_loop_at_awkward_sizes() {
    for width in [1, 2, 3, 4, 5, 9, 31, 64, 131] {
        for height in [1, 2, 3, 31, 32, 33, 64, 65, 97] {
            for wrap in [true, false] {
                agrees_with_naive(width, height, Rule { wrap, ..CLASSIC });
                agrees_with_naive(width, height, Rule { states: 4, threshold: 1, wrap });
            }
        }
    }
}

#[test]
fn every_rule_matches_a_naive_loop() {
    for states in 2..=16 {
        for threshold in 1..=8 {
            agrees_with_naive(37, 41, Rule { states, threshold, wrap: true });
            agrees_with_naive(37, 41, Rule { states, threshold, wrap: false });
        }
    }
}

#[test]
fn spirals_coarsen_at_the_known_rate_and_keep_turning() {
    let mut automata: Vec<_> =
        (0..31).map(|seed| Automaton::new(as_rows(&noise(128 * 128, 3, seed), 128), CLASSIC).unwrap()).collect();
    for (steps, expected) in [(25, 144.0), (75, 74.0), (200, 38.0), (700, 24.0)] {
        automata.iter_mut().for_each(|automaton| (0..steps).for_each(|_| automaton.step()));
        let mut cores: Vec<usize> = automata.iter().map(Automaton::cores).collect();
        cores.sort_unstable();
        assert!((cores[15] as f64 / expected - 1.0).abs() < 0.2, "median {} against {expected}", cores[15]);
    }
    assert!(automata.iter().all(|automaton| !automaton.is_frozen()));
    let activity = automata.iter().map(Automaton::changed).sum::<usize>() as f64 / (31.0 * 128.0 * 128.0);
    assert!((0.10..0.14).contains(&activity), "{activity}");
}
