use crate::claims::sentence;
use crate::*;
use neuroid_lab::Outcome;

fn row(patterns: &[&str], cue: &str, settings: serde_json::Value) -> Run {
    let signs = |text: &&str| Vec::from_iter(text.chars().map(|sign| "-0+".find(sign).unwrap() as i32 - 1));
    let mut scene = json!({ "experiment": "hopfield", "settings": settings });
    scene["settings"]["width"] = cue.len().into();
    scene["settings"]["height"] = 1.into();
    scene["data"] = json!({ "patterns": Vec::from_iter(patterns.iter().map(signs)), "cue": signs(&cue) });
    relaxed(scene)
}

/// The share of 200 seeds for which recall ends exactly at the cued memory.
fn success(link: &str) -> f64 {
    let cued = open(link).get("memory").unwrap().whole("", 1..=20).unwrap() as usize - 1;
    (0..200).filter(|seed| read(&relaxed(format!("{link}&seed={seed}")), "overlaps")[cued] == 1.0).count() as f64
        / 200.0
}

#[test]
fn every_drawing_is_recalled_from_the_default_noise() {
    for (memory, name) in (1..).zip(["face", "heart", "house", "moon", "cat", "note"]) {
        for seed in 0..10 {
            let text = sentence(&relaxed(format!("#hopfield?memory={memory}&seed={seed}")));
            assert_eq!(text, format!("Recalled: {name}. Now scribble on it."));
        }
    }
}

#[test]
fn noise_flips_exactly_its_share_or_redraws_it() {
    assert_eq!(read(&open("#hopfield?noise=0.3"), "overlaps")[0], 0.4);
    let mean =
        (0..100).map(|seed| read(&open(format!("#hopfield?damage=redraw&seed={seed}")), "overlaps")[0]).sum::<f64>()
            / 100.0;
    assert!((mean - 0.7).abs() < 0.01);
}

#[test]
fn the_face_is_completed_at_the_reference_rates() {
    assert_eq!(state(&open("#hopfield?noise=0")).iter().filter(|&&value| value > 0.0).count(), 130);
    let face = "#hopfield?preset=face&update=synchronous";
    assert!(success(face) > 0.98);
    assert!(success(&format!("{face}&fill=off")) > 0.98);
    assert!((0.7..0.92).contains(&success(&format!("{face}&cut=0.5"))));
    assert!(success(&format!("{face}&memory=2")) > 0.98);
    // Filling with −1 pulls toward the face's background. How often that wins depends on the drawing.
    assert!(success(&format!("{face}&memory=2&fill=off")) < 0.5);
}

#[test]
fn letters_need_the_projection_rule_and_one_click_switches_to_it() {
    let stable = |rule| {
        let letter = |memory| open(format!("#hopfield?preset=letters&rule={rule}&noise=0&memory={memory}"));
        (1..=10).filter(|&memory| verdict(&letter(memory)) == "already stable").count()
    };
    assert_eq!((stable("hebb"), stable("projection")), (0, 10));
    assert!((1..10).contains(&stable("storkey")));

    let mut run = relaxed("#hopfield?preset=letters&rule=hebb");
    let advice = run.status().verdict;
    assert!(sentence(&run).contains("These memories overlap. Try the projection rule."));
    run.edit(advice.remedy.unwrap().edit).unwrap();
    run.relax();
    assert!(run.status().verdict.text.starts_with("Recalled: A."));
}

#[test]
fn each_ending_is_named() {
    let synchronous = json!({ "update": "synchronous" });
    let rivals = row(&["+-"], "--", synchronous.clone());
    assert_eq!((rivals.status().outcome, verdict(&rivals)), (Outcome::Cycle(2), "period 2"));
    assert_eq!(verdict(&row(&["++--+"], "--+++", synchronous.clone())), "inverse");
    assert_eq!(verdict(&row(&["++--+"], "++--+", synchronous.clone())), "already stable");
    assert_eq!(verdict(&row(&["++--+"], "00000", synchronous)), "tie");
    assert_eq!(
        verdict(&row(&["++++----", "++--++--", "+-+-+-+-"], "+++-+---", json!({ "diagonal": true }))),
        "mixture"
    );
    assert_eq!(verdict(&relaxed("#hopfield?noise=0.75")), "inverse");
    assert_eq!(verdict(&relaxed("#hopfield?cut=0.7&noise=0.25")), "recalled");
    let overloaded = relaxed("#hopfield?preset=overloaded");
    assert_eq!(verdict(&overloaded), "spurious");
    assert!(sentence(&overloaded).contains("too many memories"));
}

#[test]
fn a_drawing_can_be_stored_named_recalled_and_removed() {
    let mut run = open("#hopfield");
    edit(&mut run, json!({ "act": "clear" }));
    (0..10).for_each(|column| edit(&mut run, json!({ "act": "draw", "path": [2 * column, 0, 2 * column, 19] })));
    edit(&mut run, json!({ "act": "store" }));
    edit(&mut run, json!({ "act": "rename", "item": 6, "value": "stripes" }));
    edit(&mut run, json!({ "act": "remove", "item": 1 }));
    edit(&mut run, json!({ "act": "choose", "item": 5 }));
    run.relax();
    assert!(run.status().verdict.text.starts_with("Recalled: stripes."));
    assert_eq!(state(&run)[..4], [1.0, -1.0, 1.0, -1.0]);
}

#[test]
fn the_largest_nets_recall() {
    for settings in
        ["width=128&height=128", "width=64&height=64&rule=storkey", "width=64&height=64&rule=projection&cut=0.3"]
    {
        assert_eq!(verdict(&relaxed(format!("#hopfield?{settings}"))), "recalled");
    }
}

#[test]
fn units_can_be_zero_or_one_noisy_or_asymmetric() {
    let bits = relaxed("#hopfield?pictures=face&coding=bits");
    assert!(verdict(&bits) == "recalled" && state(&bits).iter().sum::<f64>() == 130.0);
    let overlap =
        |temperature| read(&open(format!("#hopfield?pictures=face&temperature={temperature}&step=50")), "overlap")[0];
    assert!((0.9..1.0).contains(&overlap(0.5)) && overlap(2.0).abs() < 0.3);
    assert_eq!(verdict(&open("#hopfield?asymmetry=1&step=30")), "wandering");
}

#[test]
fn a_weight_set_by_hand_acts_in_one_direction() {
    let mut run = row(&["++"], "++", json!({ "update": "synchronous" }));
    edit(&mut run, json!({ "act": "weight", "item": 1, "value": -1 }));
    let next = |_| {
        step(&mut run, 1);
        state(&run)
    };
    assert_eq!((0..4).flat_map(next).collect::<Vec<_>>(), [-1., 1., -1., -1., 1., -1., 1., 1.]);
}

#[test]
fn the_weights_come_out_as_csv() {
    let data = json!({ "patterns": [[1, 1, -1, -1], [1, -1, 1, -1]] });
    let run = open(json!({ "experiment": "hopfield", "settings": { "width": 4, "height": 1 }, "data": data }));
    let csv = "0,0,0,-0.5\n0,0,-0.5,0\n0,-0.5,0,0\n-0.5,0,0,0\n";
    assert_eq!(run.read("weights").unwrap(), Reading::Text(csv.into()));
    assert!(
        open("#hopfield?width=33&height=32").read("weights").unwrap_err().to_string().contains("up to 1,024 units")
    );
}

#[test]
fn stability_is_read_for_memories_without_a_card_too() {
    let start = "#hopfield?pictures=none&random=120&width=36&height=36&noise=0";
    let stable = read(&open(start), "stable");
    let is_settled =
        |memory| open(format!("{start}&memory={memory}")).status().outcome == neuroid_lab::Outcome::Settled;
    assert_eq!(stable, Vec::from_iter((1..=120).map(|memory| f64::from(is_settled(memory)))));
    assert!(stable[100..].contains(&0.0) && stable[100..].contains(&1.0));
}
