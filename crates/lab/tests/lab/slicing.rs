//! Work that is too long for one frame comes in slices, and ends as it would have at once.

use super::*;

fn unfinished(source: impl Into<serde_json::Value>) -> Run {
    Run::open(Scene::read(value(source.into())).unwrap(), true).unwrap()
}

/// Looks at the run between the slices, and returns how many there were.
fn slices(run: &mut Run) -> usize {
    let mut count = 1;
    while run.work(1 << 40) {
        run.view(Value::Null).unwrap();
        count += 1;
    }
    count
}

/// A scene with the same edit many times at step 1.
fn edited(link: &str, mut edit: serde_json::Value, count: usize) -> serde_json::Value {
    let mut scene: serde_json::Value = serde_json::from_str(&open(link).scene().to_json()).unwrap();
    edit["step"] = 1.into();
    (scene["edits"], scene["step"]) = (vec![edit; count].into(), 2.into());
    scene
}

#[test]
fn costly_starts_and_steps_come_in_slices() {
    for source in [
        "#hopfield?width=50&height=50&cut=0.5&update=synchronous&step=2",
        "#hopfield?random=300&rule=storkey&compare=rule:projection&step=1",
        "#capacity?study=census&units=18&memories=3",
        "#capacity?study=errors&units=300&memories=300&rule=storkey&step=1",
        "#backprop?layers=100,100&points=10000&batch=7001&step=1",
    ] {
        let (mut sliced, whole) = (unfinished(source), open(source));
        assert!(slices(&mut sliced) > 3, "{source}");
        assert_eq!((state(&sliced), verdict(&sliced)), (state(&whole), verdict(&whole)), "{source}");
    }
}

#[test]
fn a_nearly_unstable_row_comes_to_rest_in_slices() {
    let (settings, kernel) = (json!({ "recurrent": true, "edge": "wrap" }), [0.498, 1.0, 0.498]);
    let data = json!({ "signal": vec![1; 5000], "kernel": kernel });
    let mut run = unfinished(json!({ "experiment": "filter", "settings": settings, "data": data }));
    assert_eq!(verdict(&run), "preparing");
    assert!(slices(&mut run) > 3);
    assert_close(&state(&run), &[1.0 / (1.0 - 2.0 * 0.498); 5000], 1e-6);
}

#[test]
fn a_net_can_be_drawn_on_while_it_stores_its_memories() {
    let source = "#hopfield?random=300&rule=storkey&coding=bits";
    let mut runs = [unfinished(source), open(source)];
    assert_eq!(verdict(&runs[0]), "preparing");
    for run in &mut runs {
        edit(run, json!({ "act": "flip", "path": [2, 2, 17, 15] }));
        step(run, 1);
    }
    assert_eq!((state(&runs[0]), read(&runs[0], "energy")), (state(&runs[1]), read(&runs[1], "energy")));
}

#[test]
fn the_stability_of_a_large_nets_memories_is_found_while_it_is_shown() {
    let run = open("#hopfield?width=80&height=80&cut=0.1&pictures=letters");
    assert!(!run.status().verdict.text.contains("not stable"));
    while run.refine() {}
    assert!(run.status().verdict.text.contains("not stable"));
}

#[test]
fn a_link_or_an_edit_within_a_large_batch_loses_nothing() {
    let source = "#backprop?layers=100,100&points=10000&batch=100000";
    let change = json!({ "act": "weight", "item": 5, "value": 2 });
    let mut early = open(source);
    edit(&mut early, change.clone());
    step(&mut early, 1);
    // The only update is at the end of the epoch, so it is all the same when the weight was changed.
    let mut late = open(format!("{source}&part=5"));
    edit(&mut late, change);
    for mut run in [open(link(&late)), late] {
        run.seek(&1u32.into()).unwrap();
        assert_eq!(state(&run), state(&early));
    }
}

#[test]
fn many_edits_are_replayed_in_slices() {
    let (source, stir) = ("#spirals?width=200&height=200", json!({ "act": "stir", "path": [0, 0, 200, 200] }));
    let mut by_hand = open(format!("{source}&step=1"));
    (0..1000).for_each(|_| edit(&mut by_hand, stir.clone()));
    step(&mut by_hand, 1);
    let mut replayed = unfinished(edited(source, stir, 1000));
    assert!(slices(&mut replayed) > 10);
    assert_eq!((state(&replayed), link(&replayed)), (state(&by_hand), link(&by_hand)));
}

#[test]
fn a_bad_edit_among_too_many_to_try_out_is_reported() {
    let mut scene = edited("#spirals?width=9&height=9", json!({ "set": { "threshold": 2 } }), 3000);
    scene["edits"][2900] = json!({ "act": "juggle", "step": 1 });
    assert!(open(scene).status().verdict.text.ends_with("1 edit of this scene could not be made."));
}

#[test]
fn a_link_with_many_edits_can_be_changed_by_hand_up_to_a_limit() {
    let barrier = json!({ "act": "barrier", "path": [3, 3, 9, 9] });
    let mut run = open(edited("#rabies?width=30&height=30", barrier.clone(), 1000));
    edit(&mut run, json!({ "act": "vaccinate", "path": [20, 20] }));
    edit(&mut run, json!({ "set": { "growth": 2 } }));
    assert_eq!(link(&open(link(&run))), link(&run));
    let reseeded = open(link(&run).replace("seed=1", "seed=2"));
    assert_eq!((reseeded.get("ground"), reseeded.get("growth")), (run.get("ground"), Ok(2.0.into())));

    let large = link(&open(edited("#rabies?width=512&height=512", barrier, 120)));
    assert!(refusal(large.replace("seed=1", "seed=2")).contains("too many edits"));
}
