//! Hopfield's sentences, against a judgement made from the exported weights and the state.

use super::*;
use crate::claims::{sampled_runs, sentence};
use neuroid_core::random::{Random, Stream};
use std::collections::BTreeSet;

struct Net {
    weights: Vec<Vec<f64>>,
    is_zero_one: bool,
    ties_give_plus: bool,
}

impl Net {
    fn of(run: &Run) -> Self {
        let Ok(Reading::Text(csv)) = run.read("weights") else { panic!("no weights") };
        Self {
            weights: csv.lines().map(|line| line.split(',').map(|cell| cell.parse().unwrap()).collect()).collect(),
            is_zero_one: setting(run, "coding") == "bits",
            ties_give_plus: setting(run, "ties") == "plus",
        }
    }

    /// What each unit would send after an update.
    fn next(&self, levels: &[f64]) -> Vec<f64> {
        let respond = |(row, &level): (&Vec<f64>, &f64)| match products(row, levels).iter().sum::<f64>() {
            field if field > 1e-9 => 1.0,
            field if field < -1e-9 => self.level(-1.0),
            _ if self.ties_give_plus => 1.0,
            _ => level,
        };
        self.weights.iter().zip(levels).map(respond).collect()
    }

    fn level(&self, sign: f64) -> f64 {
        if self.is_zero_one { sign.max(0.0) } else { sign }
    }
}

fn check(run: &Run, memories: &[Vec<f64>]) {
    let net = Net::of(run);
    let now = state(run);
    let text = sentence(run);
    let levels = |memory: &[f64], sign: f64| Vec::from_iter(memory.iter().map(|value| net.level(sign * value)));
    let is_shown = |sign: f64| memories.iter().any(|memory| levels(memory, sign) == now);
    let is_cold = number(run, "temperature") == 0.0;
    // Under the coding of 0 and 1, the state does not show which units are unknown.
    let may_hide_unknowns = net.is_zero_one && setting(run, "fill") == "unknown";
    let is_fixed = net.next(&now) == now;
    let rests = is_cold && is_fixed;
    let overlaps = read(run, "overlaps");
    let parts = overlaps.iter().filter(|overlap| overlap.abs() >= 0.3).count();
    let is_true = match verdict(run) {
        "empty" => memories.is_empty(),
        "recalled" | "already stable" => rests && is_shown(1.0),
        "inverse" => rests && is_shown(-1.0) && !is_shown(1.0),
        "mixture" => rests && parts > 1 && !is_shown(1.0) && !is_shown(-1.0),
        "spurious" => rests && !is_shown(1.0) && !is_shown(-1.0),
        "tie" => rests && now.contains(&0.0),
        "period 2" => is_cold && net.next(&net.next(&now)) == now && (!is_fixed || may_hide_unknowns),
        "noisy" => !is_cold,
        "wandering" | "recalling" => is_cold && (!is_fixed || may_hide_unknowns),
        other => panic!("{other}"),
    };
    assert!(is_true, "{text} {}", link(run));

    let unstable = memories.iter().filter(|memory| net.next(&levels(memory, 1.0)) != levels(memory, 1.0)).count();
    assert_eq!(text.contains("not stable"), unstable > 0, "{text} {}", link(run));
    if unstable > 0 && memories.len() > 1 {
        assert!(text.contains(&format!(" {unstable} of {} memories", memories.len())), "{text}");
    }
    if text.contains("span every possible state") && number(run, "asymmetry") == 0.0 {
        let is_unlinked =
            |(to, row): (usize, &Vec<f64>)| (0..row.len()).all(|from| from == to || row[from].abs() < 1e-6);
        assert!(net.weights.iter().enumerate().all(is_unlinked), "{}", link(run));
    }
    if text.contains("Try the projection rule") && !net.ties_give_plus {
        let mut cured = open(link(run));
        set(&mut cured, "rule", "projection");
        assert!(!read(&cured, "stable").contains(&0.0), "{}", link(run));
    }
}

#[test]
fn verdicts_agree_with_the_weights_and_the_state() {
    let small = json!({ "width": [1, 7], "height": [1, 6], "random": 0, "memory": [1, 9] });
    let mut seen = BTreeSet::new();
    for (index, mut run) in sampled_runs("hopfield", 400, small).enumerate() {
        // Most samples would otherwise be noisy, cut and asymmetric at once.
        for (bit, key) in ["temperature", "cut", "asymmetry"].into_iter().enumerate() {
            if index % 5 != bit {
                set(&mut run, key, 0);
            }
        }
        let mut random = Random::new(index as u32, Stream::Data);
        let units = state(&run).len();
        let memories = Vec::from_iter((0..index % 9).map(|_| Vec::from_iter((0..units).map(|_| random.sign().into()))));
        edit(&mut run, json!({ "set": { "patterns": memories } }));
        for gesture in [json!({ "act": "flip", "path": [0, 0, 3, 2] }), json!({ "act": "hide" })] {
            for steps in [0, 1, 24] {
                step(&mut run, steps);
                check(&run, &memories);
                seen.insert(verdict(&run));
            }
            edit(&mut run, gesture);
        }
    }
    assert_eq!(seen.len(), 11, "{seen:?}");
}
