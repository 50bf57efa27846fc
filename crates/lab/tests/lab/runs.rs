use super::*;

fn stroke(to: f64) -> Edit {
    Edit::read(value(json!({ "act": "stir", "path": [2, 2, to, to] }))).unwrap()
}

#[test]
fn going_back_and_forward_again_repeats_the_run_with_its_edits() {
    for (source, poke) in [
        ("#hopfield?preset=overloaded&noise=0.4", json!({ "act": "noise" })),
        ("#spirals?width=50&height=50", json!({ "act": "stir", "path": [5, 5, 30, 30] })),
        ("#backprop", json!({ "set": { "rate": 0.1 } })),
    ] {
        let mut run = open(source);
        step(&mut run, 8);
        edit(&mut run, poke);
        step(&mut run, 2);
        let mut copy = open(link(&run));
        run.seek(&7u32.into()).unwrap();
        assert_eq!(
            state(&run),
            state(&open(format!("{source}{}step=7", if source.contains('?') { '&' } else { '?' })))
        );
        step(&mut run, 3);
        for _ in 0..3 {
            assert_eq!(state(&run), state(&copy), "{source}");
            step(&mut run, 1);
            step(&mut copy, 1);
        }
    }
}

#[test]
fn any_step_of_a_long_run_can_be_reached() {
    let mut run = open("#spirals?width=70&height=70");
    (0..200).for_each(|_| step(&mut run, 100));
    for step in [19_999u32, 1, 12_345, 0, 20_000, 777] {
        run.seek(&step.into()).unwrap();
        assert_eq!(state(&run), state(&open(format!("#spirals?width=70&height=70&step={step}"))));
    }
}

#[test]
fn an_edit_in_the_past_replaces_the_future() {
    let mut run = open("#spirals?width=50&height=50&step=300");
    run.seek(&100u32.into()).unwrap();
    run.edit(stroke(40.0)).unwrap();
    run.seek(&300u32.into()).unwrap();
    assert_ne!(state(&run), state(&open("#spirals?width=50&height=50&step=300")));
    assert_eq!(state(&run), state(&open(link(&run))));
}

#[test]
fn restart_keeps_the_seed_and_the_set_up_but_no_pokes() {
    let mut run = open("#hopfield?seed=5");
    let cue = state(&run);
    edit(&mut run, json!({ "act": "flip", "path": [3.5, 3.5] }));
    step(&mut run, 2);
    edit(&mut run, json!({ "restart": {} }));
    assert_eq!((state(&run), run.status().step), (cue, 0));

    let mut run = open("#diffusion");
    edit(&mut run, json!({ "act": "wall", "path": [3, 3, 9, 9] }));
    let walls = run.get("walls");
    edit(&mut run, json!({ "restart": {} }));
    assert!(walls == run.get("walls") && walls != Ok(Value::Null));
}

#[test]
fn clearing_and_loading_can_be_undone() {
    let mut run = open("#hopfield?step=1");
    let before = state(&run);
    edit(&mut run, json!({ "act": "clear" }));
    assert_eq!(state(&run), [-1.0; 400]);
    run.load(Scene::read("#spirals".into()).unwrap()).unwrap();
    assert!(run.undo() && run.undo() && !run.undo());
    assert_eq!(state(&run), before);
}

#[test]
fn one_gesture_is_one_edit() {
    let [mut dragged, mut direct] = [(); 2].map(|_| open("#spirals?width=50&height=50&step=5"));
    let before = link(&dragged);
    dragged.edit(stroke(3.0)).unwrap();
    (4..=40).for_each(|to| dragged.amend(stroke(to.into())).unwrap());
    direct.edit(stroke(40.0)).unwrap();
    assert_eq!((link(&dragged), state(&dragged)), (link(&direct), state(&direct)));
    assert!(dragged.undo() && !dragged.undo());
    assert_eq!(link(&dragged), before);
}

#[test]
fn a_slider_dragged_while_playing_keeps_the_steps() {
    let rate = |rate: f64| Edit::read(value(json!({ "set": { "rate": rate } }))).unwrap();
    let mut run = open("#backprop?step=5");
    run.edit(rate(0.01)).unwrap();
    step(&mut run, 5);
    run.amend(rate(0.02)).unwrap();
    run.amend(rate(0.03)).unwrap();
    assert_eq!((run.status().step, run.get("rate")), (10, Ok(0.03.into())));
    assert!(run.undo() && !run.undo());
    assert_eq!(link(&run), link(&open("#backprop?step=5")));
}

#[test]
fn verbs_that_do_not_apply_are_refused() {
    let mut run = open("#hopfield");
    assert!(run.train(&1u32.into()).unwrap_err().to_string().contains("train does not apply"));
    assert!(run.predict(&value(json!([[0, 0]]))).unwrap_err().to_string().contains("predict does not apply"));
    assert!(run.read("loss").unwrap_err().to_string().contains("overlaps, energy"));
    assert!([-1.0, 0.5, f64::NAN, 1e15].into_iter().all(|count| run.step(&count.into()).is_err()));
}
