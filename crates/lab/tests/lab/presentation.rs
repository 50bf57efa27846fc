use super::*;
use neuroid_lab::Author;

fn as_reader(run: &mut Run, edit: serde_json::Value) -> std::result::Result<(), String> {
    run.edit_as(Author::Reader, Edit::read(value(edit)).unwrap()).map_err(|error| error.to_string())
}

fn options(run: &Run) -> Value {
    run.view(Value::Null).unwrap().presentation.into()
}

#[test]
fn options_and_any_words_travel_in_a_link_of_safe_characters() {
    let presentation = json!({
        "heading": "a&b=c#d+50% é🧠 --", "note": "<img src=x onerror=alert(1)>\nSecond line.", "controls": "minimal",
        "with": "noise,panel.energy", "without": "companions", "locked": "rule", "challenge": "energy:max:-100.5",
    });
    let link = link(&open(json!({ "experiment": "hopfield", "presentation": presentation })));
    assert!(link.bytes().all(|it| it.is_ascii_alphanumeric() || b"#?&=.,:-".contains(&it)), "{link}");
    assert_eq!(options(&open(link.replace('&', "&amp;") + ").")), value(presentation));
}

#[test]
fn no_setting_has_the_name_of_an_option_or_a_part() {
    for experiment in neuroid_lab::catalogue() {
        let unknown = |presentation| refusal(json!({ "experiment": experiment.id, "presentation": presentation }));
        for message in [unknown(json!({ "?": 1 })), unknown(json!({ "with": "?" }))] {
            let known = Vec::from_iter(message.split_once("from: ").unwrap().1.trim_end_matches('.').split(", "));
            let allowed = usize::from(message.contains("part or setting"));
            for setting in experiment.settings {
                assert_eq!(known.iter().filter(|&&name| name == setting.key).count(), allowed, "{}", setting.key);
            }
        }
    }
}

#[test]
fn bad_options_are_refused_by_name_and_change_nothing() {
    let mut run = open("#hopfield?heading=Kept");
    for (bad, cause) in [
        (json!({ "locked": "nosie" }), "called \"nosie\""),
        (json!({ "locked": "inspector" }), "called \"inspector\""),
        (json!({ "without": "panel.a&b" }), "called \"panel.a&b\""),
        (json!({ "heading": "x".repeat(201) }), "at most 200 characters"),
        (json!({ "note": 3 }), "note cannot be 3"),
    ] {
        assert!(run.present(value(bad)).unwrap_err().to_string().contains(cause), "{cause}");
    }
    assert_eq!(options(&run), value(json!({ "heading": "Kept" })));
}

#[test]
fn a_lock_holds_against_every_way_of_changing_its_setting() {
    let mut run = open("#hopfield?locked=rule,pictures,seed&sweep=recalled,rule:storkey/projection,seeds:1");
    run.finish_sweep().unwrap();
    let before = link(&run);
    for attempt in [
        json!({ "set": { "rule": "projection" } }),
        json!({ "restart": { "seed": 9 } }),
        json!({ "set": { "patterns": [vec![1; 400]] } }),
        json!({ "act": "sweep", "path": [1, 0] }),
    ] {
        assert!(as_reader(&mut run, attempt.clone()).unwrap_err().contains("is locked here"), "{attempt}");
    }
    assert!(run.visit(Scene::read("#hopfield?rule=storkey".into()).unwrap()).is_err());
    assert_eq!(link(&run), before);
    as_reader(&mut run, json!({ "set": { "noise": 0.1 } })).unwrap();
    assert!(run.view(Value::Null).unwrap().can_undo);

    edit(&mut run, json!({ "set": { "rule": "storkey" } }));
    assert!(!run.view(Value::Null).unwrap().can_undo, "the reader cannot undo what only a script may do");
}

#[test]
fn locked_tools_leave_the_settings_and_restart() {
    let mut run = open("#spirals?locked=tools");
    assert!(as_reader(&mut run, json!({ "act": "stir", "path": [5, 5] })).unwrap_err().contains("tools are locked"));
    as_reader(&mut run, json!({ "set": { "threshold": 2 } })).unwrap();
    as_reader(&mut run, json!({ "restart": {} })).unwrap();
}

#[test]
fn a_personal_seed_is_chosen_once_and_then_stays_in_the_link() {
    let opened = |link: &str, seed| {
        let mut scene = Scene::read(link.into()).unwrap();
        scene.personalise(seed);
        Run::open(scene, false).unwrap()
    };
    let mut run = open("#hopfield");
    edit(&mut run, json!({ "act": "draw", "path": [0.5, 0.5, 19.5, 0.5] }));
    let task = run.shared(value(json!({ "personal": true })), true).unwrap().to_link();
    let (one, other) = (opened(&task, 11), opened(&task, 12));
    assert_ne!(state(&one), state(&other));
    assert_eq!(state(&one)[..20], [1.0; 20], "the teacher's stroke stays");
    assert_eq!(state(&opened(&link(&one), 12)), state(&one));
}

#[test]
fn the_set_up_alone_keeps_drawings_and_names_no_moment() {
    let mut run = open("#diffusion?step=30");
    edit(&mut run, json!({ "act": "wall", "path": [3, 3, 20, 3] }));
    let scene = run.shared(Value::Null, false).unwrap();
    for source in [scene.to_link(), scene.to_json()] {
        assert!(!Scene::read(source.as_str().into()).unwrap().is_exact());
        let again = open(source);
        assert_eq!((again.status().step, again.get("walls")), (0, run.get("walls")));
    }
}

#[test]
fn another_experiment_keeps_only_what_is_general_and_undo_brings_the_rest_back() {
    let mut run = open("#ring?theme=dark&heading=Ring&without=length,inspector&challenge=period:3");
    let own = options(&run);
    as_reader(&mut run, json!({ "act": "editor" })).unwrap();
    assert_eq!(options(&run), value(json!({ "theme": "dark", "without": "inspector" })));
    run.undo();
    assert_eq!(options(&run), own);
}

#[test]
fn the_readers_timeline_begins_after_the_last_change_of_what_is_locked() {
    let mut run = open("#ising?width=8&height=8&step=20");
    edit(&mut run, json!({ "set": { "temperature": 3 } }));
    step(&mut run, 3);
    edit(&mut run, json!({ "set": { "field": 0.1 } }));
    let first = |locked| open(run.shared(value(json!({ "locked": locked })), true).unwrap().to_link()).clock().first;
    assert_eq!(["temperature", "settings", "tools"].map(first), [20, 23, 0]);
}
