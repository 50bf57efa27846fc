use crate::*;

fn signs(run: &Run) -> String {
    state(run).into_iter().map(|cell| ['-', '.', '+'][(cell + 1.0) as usize]).collect()
}

fn from(start: &str) -> Run {
    let start = Vec::from_iter(start.chars().map(|sign| if sign == '+' { 1 } else { -1 }));
    open(json!({ "experiment": "polarity", "data": { "start": start } }))
}

#[test]
fn the_default_net_follows_the_reference_run() {
    let mut run = from("+--+-++-+--+--+-+-+-");
    for expected in ["+++++--+-++--+-----+", "+++++++++-----------", "++++++++++----------"] {
        step(&mut run, 1);
        assert_eq!(signs(&run), expected);
    }
    run.relax();
    assert_eq!(verdict(&run), "polar");
}

#[test]
fn a_cycle_is_named_and_taking_turns_ends_it() {
    let mut run = from(&"+".repeat(20));
    run.relax();
    assert_eq!(verdict(&run), "period 2");
    let remedy = json!(run.status().verdict.remedy.unwrap().edit);
    edit(&mut run, remedy);
    run.relax();
    assert_eq!(verdict(&run), "polar");
}

#[test]
fn the_animal_heals_after_any_cut_a_graft_or_a_flip() {
    let whole = "++++++++++----------";
    for pattern in ["cut", "graft"] {
        assert_eq!(signs(&relaxed(format!("#polarity?pattern={pattern}"))), whole);
    }
    let cuts = (0..20).map(|cell| ("cut", vec![cell, 0]));
    for (act, path) in cuts.chain([("graft", vec![2, 0, 15, 0]), ("flip", vec![3, 0, 6, 0])]) {
        let mut run = from(whole);
        edit(&mut run, json!({ "act": act, "path": path }));
        assert_ne!(signs(&run), whole);
        run.relax();
        assert_eq!(signs(&run), whole, "{act} {path:?}");
    }
}

#[test]
fn presets_do_what_their_names_say() {
    for (preset, name) in
        [("hydra", "polar"), ("ring", "stripes"), ("labyrinth", "labyrinth"), ("spots", "spots"), ("holes", "holes")]
    {
        assert_eq!(verdict(&relaxed(format!("#polarity?preset={preset}"))), name);
    }
    let mut run = relaxed("#polarity?preset=spots");
    edit(&mut run, json!({ "set": { "bias": 18 } }));
    edit(&mut run, json!({ "act": "mix" }));
    run.relax();
    assert_eq!(verdict(&run), "holes");
}

#[test]
fn a_drawn_profile_acts_at_once_and_survives_restart() {
    let mut run = open("#polarity?step=1");
    edit(&mut run, json!({ "act": "profile", "path": [0, 2, 31, 2] }));
    for _ in 0..2 {
        run.relax();
        assert!(verdict(&run) == "uniform" || state(&run).iter().sum::<f64>() == 0.0);
        assert_eq!(run.get("profile").unwrap(), value(json!(vec![2; 32])));
        edit(&mut run, json!({ "restart": {} }));
    }
}
