//! Sweeps and comparisons.

use super::*;

const NOISE: &str = "#hopfield?preset=face&hide=0&sweep=recalled,noise:0.1/0.4/0.5,update:random/synchronous,seeds:12";

fn points(run: &Run) -> serde_json::Value {
    json!(run.finish_sweep().unwrap())
}

#[test]
fn a_sweep_gives_what_its_runs_give_one_by_one() {
    for point in points(&open(NOISE)).as_array().unwrap() {
        let single = |seed| {
            let mut settings = point["settings"].clone();
            settings["hide"] = 0.into();
            read(
                &relaxed(json!({ "experiment": "hopfield", "preset": "face", "seed": seed, "settings": settings })),
                "recalled",
            )[0]
        };
        let results = Vec::from_iter((1..=12).map(single));
        let mean = results.iter().sum::<f64>() / 12.0;
        assert_eq!((&point["results"], &point["mean"]), (&json!(results), &json!(mean)));
        assert!((point["error"].as_f64().unwrap() - (mean * (1.0 - mean) / 11.0).sqrt()).abs() < 1e-12);
    }
}

#[test]
fn slicing_cancelling_and_sharing_change_no_result() {
    let source = "#ising?width=300&height=300&sweep=energy,temperature:1..3:3,seeds:3,after:90";
    let sliced = open(source);
    (0..9).for_each(|_| _ = sliced.refine());
    sliced.cancel_sweep(true).unwrap();
    let so_far = sliced.sweep_csv().unwrap();
    assert!(!sliced.refine() && (2..9).contains(&so_far.lines().count()));
    assert_eq!(points(&sliced), points(&open(link(&open(source)))));
    assert!(
        sliced.sweep_csv().unwrap().starts_with(&so_far)
            && so_far.starts_with("temperature,seed,steps taken,energy,ending\n1,1,90,-1.")
    );
}

#[test]
fn tapping_a_point_opens_that_very_run_and_keeps_the_sweep() {
    let mut run = open("#backprop?preset=xor&sweep=loss,rate:0.01/0.02,seeds:2,after:7");
    let results = points(&run)[1]["results"].clone();
    for seed in [1u32, 2, 1] {
        edit(&mut run, json!({ "act": "sweep", "path": [0.019, 0] }));
        assert_eq!(
            (run.get("seed"), json!(read(&run, "loss")[0])),
            (Ok(seed.into()), results[seed as usize - 1].clone())
        );
        assert_eq!(run.sweep_csv().unwrap().lines().count(), 5);
    }
    edit(&mut run, json!({ "set": { "batch": 5 } }));
    assert_eq!(run.sweep_csv().unwrap().lines().count(), 1);
}

#[test]
fn runs_that_diverge_or_fail_are_counted_and_never_averaged() {
    let run = open("#chaos?sweep=lyapunov,growth:3.9/4.1,seeds:3,after:200");
    assert_eq!((&points(&run)[1]["diverged"], &points(&run)[1]["mean"]), (&json!(3), &json!(null)));
    assert!(json!(run.view(Value::Null).unwrap().display.panels[1].title).to_string().contains("3 runs diverged"));
    let run = open("#hopfield?width=128&height=128&sweep=energy,random:0/2000,seeds:1,after:0");
    assert_eq!(points(&run)[1]["failed"], 1);
}

#[test]
fn a_bad_or_oversized_study_is_refused() {
    let cases = [
        ("sweep=recalled,noise:0..1:500,cut:0..1:500", "250000 points × 10 seeds = 2500000 runs"),
        ("sweep=recalled,noise:0..2", "noise cannot be 1.2"),
        ("sweep=joy,noise:0..1", "joy"),
        ("sweep=recalled,noize:0..1", "noize"),
        ("sweep=recalled", "one or two different settings"),
        ("compare=rule:oja", "oja"),
        ("compare=rule", "seed:2"),
    ];
    for (study, words) in cases {
        assert!(refusal(format!("#hopfield?{study}")).contains(words), "{study}");
    }
    let endless = open("#spirals?width=2048&height=2048&sweep=cores,threshold:1..8,seeds:1000,after:1000");
    assert!(endless.finish_sweep().err().unwrap().to_string().contains("8000 runs of up to 1000 steps"));
}

#[test]
fn a_fork_goes_on_from_this_moment_as_if_the_setting_had_been_changed() {
    for (source, key, other) in
        [("#spirals?width=40&height=40&step=20", "threshold", "2"), ("#backprop?step=20", "rate", "0.1")]
    {
        let [mut pair, mut left, mut changed] = [(); 3].map(|_| open(source));
        edit(&mut pair, json!({ "set": { "compare": format!("{key}:{other}") } }));
        edit(&mut changed, json!({ "set": { key: other } }));
        assert_eq!(read(&pair, "difference"), [0.0]);
        [&mut pair, &mut left, &mut changed].into_iter().for_each(|run| step(run, 10));
        for run in [&pair, &open(link(&pair))] {
            assert_eq!((state(run), read(run, "twin.state")), (state(&left), state(&changed)));
        }
        assert!(read(&pair, "difference")[0] > 0.0);
        edit(&mut pair, json!({ "set": { "compare": null } }));
        assert!(state(&pair) == state(&left) && pair.read("difference").is_err());
    }
}

#[test]
fn a_setting_that_restarts_is_compared_from_the_start_and_step_for_step() {
    for (own, other) in [("random", "synchronous"), ("synchronous", "random")] {
        let source = |update| format!("#hopfield?preset=overloaded&noise=0.3&update={update}&step=2");
        let mut pair = open(source(own));
        edit(&mut pair, json!({ "set": { "compare": format!("update:{other}") } }));
        step(&mut pair, 2);
        assert_eq!((state(&pair), read(&pair, "twin.state")), (state(&open(source(own))), state(&open(source(other)))));
    }
}
