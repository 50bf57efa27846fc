//! What every experiment owes, checked by one loop over the catalogue.

use super::*;
use neuroid_lab::view::{Body, Cell, Control, Mark, View};
use neuroid_lab::{Experiment, Kind, catalogue};
use proptest::prelude::*;

fn presets() -> impl Iterator<Item = String> {
    catalogue().flat_map(|it| it.presets.iter().map(|preset| format!("#{}?preset={}", it.id, preset.id)))
}

/// The view with a point in focus in every panel, checked for anything that could not be shown.
fn checked_view(run: &Run, share: f64) -> View {
    let spaces = run.view(Value::Null).unwrap().display.panels.into_iter().filter_map(|panel| match panel.body {
        Body::Space(space) => {
            let point = [&space.x, &space.y].map(|axis| axis.from + share * (axis.to - axis.from));
            assert!(
                point.iter().all(|place| place.is_finite()) && space.x.from != space.x.to && space.y.from != space.y.to
            );
            Some((panel.id.to_string(), json!(point)))
        }
        _ => None,
    });
    run.refine();
    let view = run.view(value(serde_json::Value::Object(spaces.collect()))).unwrap();
    assert_eq!(run.rest(), view.status.verdict.rest, "{}", view.experiment);
    let words = format!("{:?} {:?}", view.status, view.display.inspection);
    assert!(!words.split(|letter: char| !letter.is_alphabetic()).any(|word| word == "NaN" || word == "inf"), "{words}");
    view
}

fn assert_opens_alike(run: &mut Run) {
    let (link, file) = (link(run), run.scene().to_json());
    let mut copies = [open(link.as_str()), open(file)];
    for _ in 0..2 {
        for copy in &mut copies {
            assert_eq!(state(copy), state(run), "{link}");
            assert_eq!(copy.status().verdict.text, run.status().verdict.text, "{link}");
            assert_eq!(super::link(copy), super::link(run));
            step(copy, 2);
        }
        step(run, 2);
    }
}

fn extremes(experiment: &Experiment) -> Vec<serde_json::Value> {
    let values = |kind| match kind {
        Kind::Whole { min, max, .. } => vec![json!(min), json!(max)],
        Kind::Real { min, max, .. } => vec![json!(min), json!(max)],
        Kind::Flag { default } => vec![json!(!default)],
        Kind::Choice { choices, .. } => choices.iter().map(|choice| json!(choice.0)).collect(),
        Kind::Sizes { max, most, .. } => vec![json!([]), json!([max]), json!(vec![1; most])],
    };
    let sets = |setting: &neuroid_lab::Setting| {
        Vec::from_iter(values(setting.kind).into_iter().map(|value| json!({ "set": { setting.key: value } })))
    };
    experiment.settings.iter().flat_map(sets).collect()
}

/// Without the largest sizes, which are slow and have a test of their own.
pub fn quick_extremes(experiment: &Experiment) -> Vec<serde_json::Value> {
    let is_small = |value: &serde_json::Value| value.as_f64().is_none_or(|number| number <= 100.0);
    let mut edits = extremes(experiment);
    edits.retain(|edit| edit["set"].as_object().unwrap().values().all(is_small));
    edits
}

/// Every edit that the view offers, aimed at these shares of each panel.
pub fn offered_edits(view: &View, shares: [f64; 4]) -> Vec<serde_json::Value> {
    let verbs = view.display.verbs.iter().chain(&view.status.verdict.remedy);
    let mut edits = Vec::from_iter(verbs.map(|verb| json!(verb.edit)));
    let cell_edit = |cell: &Cell| match cell {
        Cell::Text(_) => None,
        Cell::Button(verb) => Some(json!(verb.edit)),
        Cell::Control { act, item, control, .. } => {
            let value = match control {
                Control::Number(_) | Control::Weight(_) => json!(shares[0]),
                Control::Text(_) => json!("a name"),
                Control::Flag(flag) => json!(!flag),
                Control::Choice(_, choices) => json!(choices[(shares[0].abs() * 99.0) as usize % choices.len()].0),
            };
            Some(json!({ "act": act, "item": item, "value": value }))
        }
    };
    edits.extend(view.display.inspection.table.rows.iter().flatten().filter_map(cell_edit));
    for panel in &view.display.panels {
        match &panel.body {
            Body::Space(space) => {
                let path = shares.iter().zip([&space.x, &space.y].into_iter().cycle());
                let path = Vec::from_iter(path.map(|(share, axis)| axis.from + share * (axis.to - axis.from)));
                let grabs = space.marks.iter().filter_map(|mark| match mark {
                    Mark::Points(it) => it.grab,
                    Mark::Units(it) => it.grab,
                    _ => None,
                });
                edits.extend(
                    space.tools.iter().map(|tool| tool.act).chain(grabs).map(|act| json!({ "act": act, "path": path })),
                );
            }
            Body::Table(table) => edits.extend(table.rows.iter().take(3).flatten().filter_map(cell_edit)),
            Body::Cards { cards } => edits.extend(cards.iter().take(2).flat_map(|card| {
                let acts = [card.choose, card.rename, card.remove].into_iter().flatten();
                acts.map(|act| json!({ "act": act, "item": card.item, "value": "a name" }))
            })),
        }
    }
    edits
}

#[test]
fn declarations_are_complete_and_keys_are_free() {
    let taken = "experiment preset seed link controls speed autoplay theme step part v z hidden title id class style dir \
        lang slot is role nonce inert popover draggable translate tabindex autofocus spellcheck before after remove click";
    for experiment in catalogue() {
        assert!(experiment.settings.iter().filter(|setting| setting.primary).count() <= 4, "{}", experiment.id);
        for setting in experiment.settings {
            assert!(setting.key.bytes().all(|letter| letter.is_ascii_lowercase()), "{}", setting.key);
            assert!(!taken.split(' ').any(|key| key == setting.key), "{} is taken", setting.key);
            assert_eq!(setting.check(&setting.default_value()), Ok(setting.default_value()));
        }
        let run = open(json!({ "experiment": experiment.id, "preset": experiment.cover.0 }));
        assert!(experiment.readings.iter().any(|reading| reading.0 == "state"));
        assert!(experiment.readings.iter().all(|reading| run.read(reading.0).is_ok()));
    }
}

#[test]
fn prose_has_an_equation_and_three_things_to_try_that_open() {
    for experiment in catalogue() {
        let prose = &experiment.prose;
        assert!(prose.question.ends_with('?') && prose.explanation.contains("<math display=\"block\""));
        assert!(!prose.explanation.contains(" style="), "a strict content security policy blocks inline styles");
        let links = claims::links_to_try(experiment);
        assert_eq!(links.len(), 3, "{}", experiment.id);
        links.into_iter().for_each(|link| assert_eq!(open(link).experiment().id, experiment.id));
    }
}

#[test]
fn presets_open_and_travel_in_links_and_files() {
    for preset in presets() {
        let mut run = open(preset.as_str());
        assert!(preset.ends_with(checked_view(&run, 0.5).preset.unwrap()));
        assert_opens_alike(&mut run);
    }
}

#[test]
fn slicing_watching_and_drawing_change_no_result() {
    for preset in presets() {
        let mut whole = open(preset.as_str());
        step(&mut whole, 70);
        let mut sliced = Run::open(Scene::read(preset.as_str().into()).unwrap(), true).unwrap();
        sliced.aim(70 * u64::from(sliced.clock().parts));
        for slice in 1.. {
            checked_view(&sliced, 0.3);
            if !sliced.work(slice * slice) {
                break;
            }
        }
        assert_eq!((state(&sliced), link(&sliced)), (state(&whole), link(&whole)), "{preset}");
    }
}

#[test]
fn every_setting_works_at_its_extremes() {
    for experiment in catalogue() {
        for extreme in extremes(experiment) {
            let mut run = open(format!("#{}", experiment.id));
            edit(&mut run, extreme);
            step(&mut run, 3);
            checked_view(&run, 1.0);
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 48, rng_seed: prop::test_runner::RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn random_edits_undo_exactly_and_travel_in_links(
        preset in any::<prop::sample::Index>(),
        moves in prop::collection::vec((any::<prop::sample::Index>(), any::<bool>(), prop::array::uniform4(-0.2..1.2f64), 0..3u32), 1..6),
    ) {
        for experiment in catalogue() {
            let mut run = open(json!({ "experiment": experiment.id, "preset": preset.get(experiment.presets).id }));
            let mut past = vec![];
            for (choice, is_gesture, shares, steps) in &moves {
                step(&mut run, *steps);
                let mut edits = offered_edits(&checked_view(&run, shares[0]), *shares);
                if !is_gesture || edits.is_empty() {
                    edits = quick_extremes(experiment);
                }
                let before = (link(&run), state(&run));
                match try_edit(&mut run, choice.get(&edits).clone()) {
                    Ok(()) => past.push(before),
                    Err(_) => prop_assert_eq!((link(&run), state(&run)), before),
                }
            }
            checked_view(&run, 0.0);
            assert_opens_alike(&mut run);
            let end = link(&run);
            for before in past.iter().rev() {
                prop_assert!(run.undo() && run.finish().is_ok());
                prop_assert_eq!(&(link(&run), state(&run)), before);
            }
            while run.redo() {
                run.finish().unwrap();
            }
            prop_assert_eq!(link(&run), end);
        }
    }
}

#[test]
fn an_experiment_without_time_lets_playing_stop() {
    for preset in presets() {
        let run = open(preset.as_str());
        assert!(!run.experiment().step.is_empty() || run.status().verdict.rest.is_some(), "{preset}");
    }
}
