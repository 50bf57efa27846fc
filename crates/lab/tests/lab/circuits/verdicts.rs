//! The status sentences, against plain simulations of the documented equations.

use super::*;
use crate::claims::{sampled_runs, sentence};
use neuroid_core::random::{Random, Stream};
use std::f64::consts::TAU;

/// The steps between the moments at which a verdict is looked at: the start, early and late.
const MOMENTS: [u32; 3] = [0, 7, 300];

/// The next state, from a state and its step.
type Rule<'a> = &'a dyn Fn(&[f64], u32) -> Vec<f64>;

fn setting(run: &Run, key: &str) -> serde_json::Value {
    json!(run.get(key).unwrap())
}

fn number(run: &Run, key: &str) -> f64 {
    setting(run, key).as_f64().unwrap()
}

fn numbers(run: &Run, key: &str) -> Vec<f64> {
    serde_json::from_value(setting(run, key)).unwrap()
}

fn activation(name: &str) -> fn(f64) -> f64 {
    match name {
        "linear" => |sum| sum,
        "step" => |sum| f64::from(sum > 0.0),
        "logistic" => |sum| 1.0 / (1.0 + (-sum).exp()),
        "tanh" => f64::tanh,
        "saturation" => |sum| sum.clamp(-1.0, 1.0),
        "rectifier" => |sum| if sum < 0.0 { 0.0 } else { sum },
        "capped" => |sum| sum.clamp(0.0, 2.0),
        _ => |sum| sum * sum,
    }
}

fn size(state: &[f64]) -> f64 {
    state.iter().fold(0.0, |largest, value| value.abs().max(largest))
}

fn gap(first: &[f64], second: &[f64]) -> f64 {
    first.iter().zip(second).fold(0.0, |largest, (a, b)| ((a - b).abs() / a.abs().max(1.0)).max(largest))
}

/// The number that follows these words.
#[track_caller]
fn number_after(text: &str, words: &str) -> f64 {
    let rest = text.split_once(words).unwrap_or_else(|| panic!("no \"{words}\" in \"{text}\"")).1.replace('−', "-");
    let digits: String = rest.chars().take_while(|letter| letter.is_ascii_digit() || "-.".contains(*letter)).collect();
    digits.trim_end_matches('.').parse().unwrap()
}

/// A run from its present state, somewhat further than the product looks ahead.
struct Future {
    first_step: u32,
    states: Vec<Vec<f64>>,
    overflows: bool,
}

impl Future {
    fn of(run: &Run, start: Vec<f64>, rule: Rule) -> Self {
        let first_step = run.status().step;
        let steps = (120_000 / start.len() as u32).min(31_000);
        let mut states = vec![start];
        for step in first_step..first_step + steps {
            let next = rule(states.last().unwrap(), step);
            if !next.iter().all(|value| value.abs() < 1e300) {
                return Self { first_step, states, overflows: true };
            }
            states.push(next);
        }
        Self { first_step, states, overflows: false }
    }

    fn end(&self) -> &[f64] {
        self.states.last().unwrap()
    }

    fn repeats_after(&self, period: usize) -> bool {
        !self.overflows && gap(self.end(), &self.states[self.states.len() - 1 - period]) < 1e-7
    }

    fn quarter(&self, index: usize) -> &[Vec<f64>] {
        self.states.chunks_exact(self.states.len() / 4).nth(index).unwrap()
    }

    fn size_in(&self, quarter: usize) -> f64 {
        self.quarter(quarter).iter().map(|state| size(state)).fold(0.0, f64::max)
    }

    fn range_in(&self, quarter: usize, unit: usize) -> [f64; 2] {
        let values = self.quarter(quarter).iter().map(|state| state[unit]);
        values.fold([f64::MAX, f64::MIN], |[low, high], value| [low.min(value), high.max(value)])
    }

    fn swing_in(&self, quarter: usize) -> f64 {
        (0..self.end().len()).map(|unit| self.range_in(quarter, unit)).map(|[low, high]| high - low).fold(0.0, f64::max)
    }

    /// Whether some unit rises through its middle once in about this many steps.
    fn swings_once_in(&self, period: f64) -> bool {
        (0..self.end().len()).any(|unit| {
            let [low, high] = self.range_in(3, unit);
            let middle = (low + high) / 2.0;
            let rises = self.quarter(3).windows(2).filter(|pair| pair[0][unit] < middle && middle <= pair[1][unit]);
            let expected = self.quarter(3).len() as f64 / period;
            (rises.count() as f64 - expected).abs() <= 1.0 + 0.02 * expected
        })
    }

    /// Whether a twin that starts a hair away from the middle of the run moves far from it.
    fn is_sensitive(&self, rule: Rule) -> bool {
        let middle = self.states.len() / 2;
        let mut twin = Vec::from_iter(self.states[middle].iter().map(|value| value + 1e-10));
        (middle + 1..self.states.len()).any(|index| {
            twin = rule(&twin, self.first_step + index as u32 - 1);
            gap(&twin, &self.states[index]) > 1e-4
        })
    }

    /// For the verdicts that all circuits share.
    fn bears_out(&self, run: &Run, rule: Rule) -> bool {
        let text = sentence(run);
        match verdict(run) {
            "diverged" => self.overflows,
            "growing" => self.overflows || self.size_in(3) > self.size_in(1),
            _ if self.overflows => false,
            "settled" | "settling" => self.repeats_after(1),
            "cycle" | "nearing a cycle" | "circling" => {
                let period = number_after(&text.to_lowercase(), "period ") as usize;
                self.repeats_after(period) && self.swing_in(3) > 1e-10
            }
            "chaotic" => self.is_sensitive(rule) && self.size_in(3) < 10.0 * self.size_in(1),
            "shrinking" => self.swing_in(3) < self.swing_in(1),
            "oscillating" if text.contains("once in") => {
                self.swings_once_in(number_after(&text, "once in ")) && self.swing_in(3) > 0.7 * self.swing_in(1)
            }
            "oscillating" | "drifting" => self.swing_in(3) > 0.0,
            name => panic!("no judgement of {name}"),
        }
    }
}

fn check_at_each_moment(run: &mut Run, is_true: impl Fn(&Run) -> bool) {
    for steps in MOMENTS {
        step(run, steps);
        assert!(is_true(run), "{}: {}", link(run), sentence(run));
    }
}

#[test]
fn of_a_ring() {
    for (index, mut run) in sampled_runs("ring", 300, json!({})).enumerate() {
        let length = number(&run, "length") as usize;
        let mut weights = vec![number(&run, "weight"); length];
        if index % 3 == 0 {
            weights[0] = [0.0, -1.0, 1.3, 0.5][index % 4];
            edit(&mut run, json!({ "act": "weight", "item": length, "value": weights[0] }));
            step(&mut run, 2);
            edit(&mut run, json!({ "act": "pulse", "path": [6, 8] }));
        }
        let own = number(&run, "own");
        let function = activation(setting(&run, "activation").as_str().unwrap());
        let rule = |state: &[f64], _| {
            let from = |unit: usize| (unit + length - 1) % length;
            (0..length).map(|unit| function(weights[from(unit)] * state[from(unit)] + own * state[unit])).collect()
        };
        let future = Future::of(&run, state(&run), &rule);
        let on = future.end().iter().filter(|value| value.abs() > 1e-4).count();
        check_at_each_moment(&mut run, |run| match verdict(run) {
            "fading" => on == 0 || !future.overflows && future.size_in(3) < future.size_in(2),
            "jammed" | "jamming" => future.repeats_after(1) && on == length,
            "stuck" => future.repeats_after(1) && sentence(run).contains(&format!("with {on} of {length} units on")),
            _ => future.bears_out(run, &rule),
        });
    }
}

#[test]
fn of_rings_near_their_balance() {
    let cases = [
        ("length=64&own=0.01", "growing", "each step multiplies it by 1.01"),
        ("weight=0.99", "fading", "lap multiplies a pulse by 0.923"),
        ("length=64&weight=0.99", "fading", "lap multiplies a pulse by 0.526"),
        ("weight=0.99999", "fading", "lap multiplies a pulse by 0.9999"),
        ("activation=tanh", "fading", "fades away in the end."),
        ("weight=0&own=1", "stuck", "1 of 8 units on"),
    ];
    for (settings, name, words) in cases {
        let run = open(format!("#ring?{settings}"));
        assert!(verdict(&run) == name && sentence(&run).contains(words), "{settings}: {}", sentence(&run));
    }
    assert!(!sentence(&open("#ring?activation=step&weight=-1")).contains("multiplies"));
}

#[test]
fn of_the_attractor_and_its_energy() {
    for (index, mut run) in sampled_runs("attractor", 300, json!({})).enumerate() {
        if index % 3 == 0 {
            edit(&mut run, json!({ "act": "place", "path": [0.5, -0.25] }));
        }
        let [offset, own, mutual] = ["offset", "own", "mutual"].map(|key| number(&run, key));
        let rule = |y: &[f64], _| {
            [own * y[0] + mutual * y[1] + offset, mutual * y[0] + own * y[1]].map(|sum| sum.clamp(-1.0, 1.0)).to_vec()
        };
        let future = Future::of(&run, state(&run), &rule);
        if mutual.abs() - own <= 1.0 {
            let energies = [read(&run, "energy"), course(&mut open(link(&run)), "energy", 8).concat()].concat();
            assert!(energies.is_sorted_by(|a, b| a + 1e-12 >= *b), "{}", link(&run));
        }
        let is_tipped = || {
            [[1.0, 0.3], [-1.0, -0.3], [0.3, -1.0], [-0.3, 1.0]].into_iter().any(|push: [f64; 2]| {
                let mut pushed = Vec::from_iter(future.end().iter().zip(push).map(|(value, by)| value + 1e-7 * by));
                (0..20_000).any(|_| {
                    pushed = rule(&pushed, 0);
                    gap(&pushed, future.end()) > 1e-4
                })
            })
        };
        check_at_each_moment(&mut run, |run| {
            future.bears_out(run, &rule) && (!sentence(run).contains("unstable") || is_tipped())
        });
    }
}

#[test]
fn of_chaos() {
    let anywhere = sampled_runs("chaos", 120, json!({}));
    for mut run in anywhere.chain(sampled_runs("chaos", 120, json!({ "growth": [2.9, 4.0], "first": [0.1, 0.9] }))) {
        let [growth, ceiling] = ["growth", "ceiling"].map(|key| number(&run, key));
        let rule = |x: &[f64], _| vec![-growth / ceiling * (x[0] * x[0]) + growth * x[0]];
        let future = Future::of(&run, state(&run)[..1].to_vec(), &rule);
        check_at_each_moment(&mut run, |run| future.bears_out(run, &rule));
    }
}

#[test]
fn of_drawn_nets() {
    let functions = ["linear", "step", "logistic", "tanh", "saturation", "rectifier", "capped", "square"];
    let mut random = Random::new(1, Stream::Data);
    for index in 0..320 {
        let count = 1 + index % 5;
        let name = functions[index % 8];
        let scale = [0.7, 1.5, 6.0][index % 3];
        let mut list = |reach: f64| Vec::from_iter((0..count).map(|_| random.uniform(-reach, reach)));
        let weights = Vec::from_iter((0..count).map(|_| list(scale)));
        let offsets = list(0.5);
        let taus = Vec::from_iter(list(4.0).into_iter().map(|tau| tau.max(1.0)));
        let data = json!({ "weights": weights, "offsets": offsets, "taus": taus, "start": list(1.0) });
        let mut run = open(json!({ "experiment": "net", "settings": { "activation": name }, "data": data }));
        if index % 7 == 0 {
            edit(&mut run, json!({ "act": "now", "item": 0, "value": 0.3 }));
        }
        let function = activation(name);
        let rule = |y: &[f64], _| {
            let sum = |unit: usize| weights[unit].iter().zip(y).map(|(w, y)| w * y).sum::<f64>() + offsets[unit];
            (0..count).map(|unit| y[unit] + (function(sum(unit)) - y[unit]) / taus[unit]).collect()
        };
        let future = Future::of(&run, state(&run), &rule);
        check_at_each_moment(&mut run, |run| future.bears_out(run, &rule));
    }
}

#[test]
fn of_the_filters() {
    for (index, mut run) in sampled_runs("temporal-filter", 300, json!({})).enumerate() {
        if index % 3 == 0 {
            step(&mut run, 3);
            edit(&mut run, json!({ "act": "push" }));
        }
        let [k, gain, period] = ["k", "gain", "period"].map(|key| number(&run, key));
        let [circuit, shape] = ["circuit", "input"].map(|key| setting(&run, key).as_str().unwrap().to_string());
        let is_together = setting(&run, "together") == true;
        let input = |step: u32| match shape.as_str() {
            "step" => 1.0,
            "pulse" => f64::from(step == 0),
            _ if period == 2.0 => 0.0,
            _ => (TAU * (f64::from(step) % period) / period).sin(),
        };
        let rule = |y: &[f64], step: u32| match circuit.as_str() {
            "runaway" => vec![(1.0 + gain) * y[0] + input(step)],
            "saturated" => vec![((1.0 + gain) * y[0] + input(step)).clamp(0.0, 2.0)],
            "filter" => {
                let high = input(step) - y[1];
                vec![high, y[1] + k * if is_together { y[0] } else { high }]
            }
            _ => {
                let seen = if is_together { y[0] } else { y[1] - y[2] };
                let kept = if circuit == "integrator" { y[1] } else { 0.0 };
                vec![y[1] - y[2], gain * seen + kept + input(step), y[2] + k * seen]
            }
        };
        let future = Future::of(&run, state(&run), &rule);
        let output = future.end()[future.end().len().min(2) - 1];
        check_at_each_moment(&mut run, |run| {
            let text = sentence(run);
            if text.contains("low-pass passes none") {
                k == 0.0 || period == 2.0
            } else if text.contains("low-pass passes") {
                // k / |z − 1 + k| in turn, and k / |z² − z + k| at once.
                let (sine, cosine) = (TAU / period).sin_cos();
                let divisor = if is_together {
                    (cosine * cosine - sine * sine - cosine + k).hypot(2.0 * sine * cosine - sine)
                } else {
                    (cosine - 1.0 + k).hypot(sine)
                };
                (number_after(&text, "low-pass passes ") * divisor / (100.0 * k) - 1.0).abs() < 0.01
            } else if text.contains("comes to rest at") {
                future.repeats_after(1)
                    && (number_after(&text, "rest at ") - output).abs() < 0.006 * output.abs() + 1e-4
                    && (!text.contains("give no more") || output == 2.0)
                    && (!text.contains("only the change") || future.end()[0].abs() < 1e-4)
            } else {
                future.bears_out(run, &rule)
            }
        });
    }
}

#[test]
fn of_filters_at_their_ends() {
    let says = |settings: &str| sentence(&open(format!("#temporal-filter?{settings}")));
    assert_eq!(says("preset=saturated&gain=0"), "The output comes to rest at 1. With g = 0 nothing amplifies it.");
    assert!(says("k=0").starts_with("The low-pass comes to rest at 0, and the high-pass at 1. With k = 0"));
    assert!(says("k=1&input=sine").contains("low-pass passes 100%, in step"));
    // The phase of 0.1 / (1 − 0.9 / z) at a period of 40.
    let lag = (0.9 * (TAU / 40.0).sin()).atan2(1.0 - 0.9 * (TAU / 40.0).cos()) / TAU * 40.0;
    assert!(says("input=sine").contains(&format!("{lag:.2} steps late")));
}

#[test]
fn of_the_contest() {
    for (index, mut run) in sampled_runs("winner", 300, json!({ "normalise": false })).enumerate() {
        edit(&mut run, json!({ "act": "more" }));
        let (act, path) = [("fewer", [0.0, 0.0]), ("drag", [2.0, 1.0]), ("drag", [3.0, 1.4])][index % 3];
        edit(&mut run, json!({ "act": act, "path": path }));
        let inputs = numbers(&run, "inputs");
        let [inhibition, threshold] = ["inhibition", "threshold"].map(|key| number(&run, key));
        let is_layered = setting(&run, "form") == "feedforward";
        let drive = f64::from(setting(&run, "drive") == "clamped");
        let rule = |y: &[f64], _| {
            let others = |values: &[f64], unit: usize| values.iter().sum::<f64>() - values[unit];
            let output = |unit: usize| match is_layered {
                true => f64::from(inputs[unit] - others(&inputs, unit) / (y.len() - 1) as f64 > threshold),
                false => (y[unit] - inhibition * others(y, unit) + drive * inputs[unit]).max(0.0),
            };
            (0..y.len()).map(output).collect()
        };
        let future = Future::of(&run, state(&run), &rule);
        let on = |state: &[f64]| Vec::from_iter((0..state.len()).filter(|&unit| state[unit] > 0.0));
        check_at_each_moment(&mut run, |run| {
            let (text, now) = (sentence(run), on(&state(run)));
            match verdict(run) {
                "winner" => on(future.end()) == [number_after(&text, "unit ") as usize - 1],
                "all silent" => size(future.end()) < 1e-9,
                "tie" => now.len() > 1 && now.iter().all(|&unit| inputs[unit] == size(&inputs)),
                "several" => now.len() > 1 && on(future.end()) == now,
                "oscillating" => {
                    future.repeats_after(number_after(&text, "period ") as usize) && !future.repeats_after(1)
                }
                _ => is_layered || number_after(&text, "with ") as usize == now.len(),
            }
        });
    }
}

#[test]
fn of_the_wing() {
    let mut random = Random::new(1, Stream::Data);
    for mut run in sampled_runs("wing", 200, json!({})) {
        step(&mut run, 1 + random.below(60) as u32);
        let mut links = [1.0; 8];
        links[6..].fill(f64::from(setting(&run, "rivalry") == true));
        for _ in 0..random.below(4) {
            let cut = random.below(8);
            links[cut] = 0.0;
            edit(&mut run, json!({ "act": "link", "item": cut, "value": false }));
        }
        if random.below(3) == 0 {
            edit(&mut run, json!({ "act": "kick" }));
            step(&mut run, 1);
        }
        let [top, bottom] = ["upper", "lower"].map(|key| number(&run, key));
        let rule = |y: &[f64], _| {
            let &[lower, up, down, upper, angle] = y else { unreachable!() };
            let rises = f64::from(links[0] * lower - links[3] * upper + links[4] * up - links[6] * down > 0.25);
            let falls = f64::from(links[2] * upper - links[1] * lower + links[5] * down - links[7] * up > 0.25);
            vec![f64::from(angle <= -bottom), rises, falls, f64::from(angle >= top), angle + rises - falls]
        };
        let future = Future::of(&run, [state(&run), read(&run, "angle")].concat(), &rule);
        let [lowest, highest] = future.range_in(3, 4);
        check_at_each_moment(&mut run, |run| match verdict(run) {
            "beating" => future.repeats_after(number_after(&sentence(run), "period ") as usize) && lowest < highest,
            "resting" => future.repeats_after(1) && read(run, "angle") == [lowest],
            "stopping" => lowest == highest,
            name => name == "runaway" && future.end()[4].abs() > 1000.0,
        });
    }
}

#[test]
fn of_one_neuroid() {
    for mut run in sampled_runs("neuroid", 200, json!({})) {
        edit(&mut run, json!({ "act": "weight", "item": 0, "value": 1.37 }));
        let terms = numbers(&run, "inputs").into_iter().zip(numbers(&run, "weights")).map(|(x, w)| x * w);
        let sum = terms.sum::<f64>() + number(&run, "offset");
        let output = activation(setting(&run, "activation").as_str().unwrap())(number(&run, "gain") * sum);
        assert_close(&[number_after(&sentence(&run), "sum is ")], &[sum], 0.006);
        if output.abs() > 1e-3 {
            assert_close(&[number_after(&sentence(&run), "output is ") / output], &[1.0], 0.006);
        }
    }
    assert!(sentence(&open("#neuroid?preset=threshold")).contains("rounding error"));
}
