//! Drawings outlast the settings, and the chosen memory, the cue, Noise and sweeps agree.

use super::*;
use crate::claims::sentence;
use crate::tables::{cells, column, table, text_column};

/// Clears the net, draws stripes and returns them.
fn draw_stripes(run: &mut Run) -> Vec<f64> {
    press(run, "clear");
    for column in (0..20).step_by(2) {
        edit(run, json!({ "act": "draw", "path": [column, 0, column, 19] }));
    }
    state(run)
}

fn card(run: &mut Run, act: &str, item: usize) {
    try_as_reader(run, json!({ "act": act, "item": item, "value": "mine" })).unwrap();
}

fn differences(first: &[f64], second: &[f64]) -> usize {
    first.iter().zip(second).filter(|(a, b)| a != b).count()
}

fn sweep_means(run: &mut Run, plan: &str) -> Vec<f64> {
    set(run, "sweep", plan);
    run.finish_sweep().unwrap().iter().map(|point| point.mean.unwrap()).collect()
}

#[test]
fn an_unstored_drawing_outlasts_settings_cards_and_weights() {
    let changes = [
        json!({ "set": { "rule": "storkey" } }),
        json!({ "set": { "pictures": "letters" } }),
        json!({ "set": { "memory": 3 } }),
        json!({ "set": { "seed": 9 } }),
        json!({ "act": "rename", "item": 0, "value": "smile" }),
        json!({ "act": "remove", "item": 0 }),
        json!({ "act": "weight", "item": 1, "value": 0.5 }),
    ];
    for change in changes {
        for steps in [0, 5] {
            let mut run = open("#hopfield?hide=0.2");
            let drawing = draw_stripes(&mut run);
            step(&mut run, steps);
            try_as_reader(&mut run, change.clone()).unwrap();
            assert_eq!(state(&run), drawing, "{change}");
            assert_eq!([number(&run, "noise"), number(&run, "hide")], [0.0; 2]);
            assert_eq!(state(&open(link(&run))), drawing);
        }
    }
}

#[test]
fn a_scribble_is_kept_until_the_net_has_repaired_it() {
    let mut run = relaxed("#hopfield");
    edit(&mut run, json!({ "act": "flip", "path": [2, 2, 17, 17] }));
    let scribbled = state(&run);
    set(&mut run, "rule", "storkey");
    assert_eq!(state(&run), scribbled);

    run.undo();
    run.relax();
    set(&mut run, "noise", 0.1);
    assert_eq!(state(&run), state(&open("#hopfield?noise=0.1")));
}

#[test]
fn noise_and_hide_apply_to_a_teachers_drawing() {
    let mut teacher = open("#hopfield");
    let drawing = draw_stripes(&mut teacher);
    let unkept = link(&teacher);
    press(&mut teacher, "cue");
    assert_eq!(state(&teacher), drawing);
    for shared in [link(&teacher), unkept] {
        let mut student = open(format!("{shared}&locked=tools,rule,memory,pictures"));
        set(&mut student, "noise", 0.25);
        assert_eq!(differences(&state(&student), &drawing), 100);
        set(&mut student, "noise", 0);
        set(&mut student, "hide", 0.5);
        assert_eq!(state(&student), [&drawing[..200], &[0.0; 200]].concat());
        set(&mut student, "hide", 0);
        assert_eq!(state(&student), drawing);
    }
    press(&mut teacher, "discard");
    assert_eq!(read(&teacher, "recalled"), [1.0]);
}

#[test]
fn a_locked_noise_stays_and_applies_to_the_drawing() {
    let mut run = open("#hopfield?locked=noise,memory");
    let drawing = draw_stripes(&mut run);
    set(&mut run, "rule", "storkey");
    assert_eq!(number(&run, "noise"), 0.3);
    assert_eq!(differences(&state(&run), &drawing), 120);
}

#[test]
fn a_given_cue_is_used_as_given_also_after_a_remove() {
    let cue = Vec::from_iter((0..400).map(|unit| f64::from(unit % 3 - 1)));
    let mut run = open(json!({ "experiment": "hopfield", "settings": { "memory": 3 }, "data": { "cue": cue } }));
    assert_eq!(state(&run), cue);
    card(&mut run, "remove", 0);
    assert_eq!(state(&run), cue);
    assert_eq!(number(&run, "memory"), 2.0);
}

#[test]
fn a_stored_drawing_becomes_the_chosen_memory() {
    let mut run = open("#hopfield?random=2");
    let drawing = draw_stripes(&mut run);
    press(&mut run, "cue");
    press(&mut run, "store");
    set(&mut run, "noise", 0.3);
    assert_eq!(number(&run, "memory"), 7.0);
    assert_eq!(differences(&state(&run), &drawing), 120);
    assert_eq!(sweep_means(&mut run, "recalled,cut:0/1,seeds:3"), [1.0, 0.0]);
    assert_eq!(panel(&run, "sweep").title, "Mean of “recalled” over 3 seeds, for the memory “memory 7”.");
    run.relax();
    assert_eq!(run.status().verdict.text, "Recalled: memory 7.");

    card(&mut run, "rename", 6);
    assert_eq!(differences(&state(&run), &drawing), 120);
    run.finish_sweep().unwrap();
    assert!(panel(&run, "sweep").title.contains("“mine”"));
    let refusal = try_as_reader(&mut run, json!({ "set": { "pictures": "letters" } })).unwrap_err();
    assert_eq!(refusal.to_string(), "Pictures does not apply to your memories.");
}

#[test]
fn the_choice_follows_its_memory_when_another_is_removed() {
    for (chosen, removed, name) in [(2, 0, "house"), (2, 4, "house"), (2, 2, "moon"), (5, 5, "cat"), (0, 0, "heart")] {
        let mut run = open("#hopfield");
        card(&mut run, "choose", chosen);
        card(&mut run, "remove", removed);
        assert_eq!(read(&run, "overlap"), [0.4]);
        set(&mut run, "noise", 0.2);
        run.relax();
        assert_eq!(run.status().verdict.text, format!("Recalled: {name}."));
        assert_eq!(read(&run, "recalled"), [1.0]);
    }
}

#[test]
fn a_sweep_names_one_memory_only_if_all_its_runs_have_it() {
    let mut run = open("#hopfield");
    sweep_means(&mut run, "recalled,memory:1/2,seeds:1");
    assert_eq!(panel(&run, "sweep").title, "Mean of “recalled” over 1 seed.");
    press(&mut run, "cue");
    sweep_means(&mut run, "recalled,noise:0/0.1,seeds:1");
    assert!(panel(&run, "sweep").title.ends_with("for the memory “face”, starting from your drawing."));
}

#[test]
fn a_sweep_of_a_list_is_refused_but_its_link_opens() {
    let message = "A sweep needs one number from each run, and stable is a list.";
    let refusal = try_edit(&mut open("#hopfield"), json!({ "set": { "sweep": "stable,cut:0/1" } })).unwrap_err();
    assert_eq!(refusal.to_string(), message);

    let mut run = open("#hopfield?sweep=stable,cut:0/1,seeds:1");
    while run.refine() {}
    assert!(panel(&run, "sweep").title.contains(message));
    assert_eq!(run.finish_sweep().unwrap_err().to_string(), message);
    set(&mut run, "noise", 0.1);
}

#[test]
fn failure_under_the_projection_rule_has_its_reason() {
    let crowded = sentence(&relaxed("#hopfield?rule=projection&random=80&noise=0.4"));
    assert!(crowded.contains("outside the basin") && crowded.contains("400 units hold 86"), "{crowded}");
    let full = sentence(&relaxed("#hopfield?rule=projection&random=450"));
    assert!(full.contains("456 in 400 units span every possible state"), "{full}");
}

#[test]
fn the_map_of_cuts_saves_its_means() {
    let mut run = open("#hopfield?preset=cut&sweep=overlap,cut:0.9/0.5,noise:0.2..0.45:6,seeds:2,after:3");
    run.finish_sweep().unwrap();
    let overlap = |seed| read(&open(format!("#hopfield?preset=cut&noise=0.45&seed={seed}&step=3")), "overlap")[0];
    let means = column(&table(&mut run, "sweep"), "mean of overlap");
    assert_eq!(means[11], (overlap(1) + overlap(2)) / 2.0);
}

#[test]
fn the_panels_hold_the_weights_the_memories_and_the_film() {
    let data = json!({ "patterns": [[1, 1, -1, -1]], "names": ["pair"], "cue": [1, -1, -1, -1] });
    let mut run = relaxed(json!({ "experiment": "hopfield", "settings": { "width": 2, "height": 2 }, "data": data }));
    assert_eq!(cells(&table(&mut run, "weights")), [0.0, 0.25, -0.25, -0.25]);
    assert_eq!(text_column(&table(&mut run, "memories"), "name"), ["pair"]);
    let film = table(&mut run, "film");
    assert_eq!(column(&film, "cue"), [1.0, -1.0, -1.0, -1.0]);
    assert_eq!(column(&film, "after 1"), [1.0, 1.0, -1.0, -1.0]);
}
