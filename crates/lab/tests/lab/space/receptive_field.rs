use super::*;
use crate::claims::sampled_runs;
use crate::tables::{cells, column, table};
use neuroid_lab::view::{Body, Mark};
use std::f64::consts::TAU;

fn small() -> Run {
    let data = json!({ "image": [1, 2, 3, 4, 5, 6], "kernel": [[0, 0, 0], [0, 1, 10], [0, 100, 0]] });
    open(json!({ "experiment": "receptive-field", "settings": { "width": 3, "height": 2 }, "data": data }))
}

#[test]
fn a_script_gets_the_plain_sum_and_bad_data_changes_nothing() {
    let mut run = small();
    for (changes, message) in [
        (
            json!({ "kernel": [[1, 1], [1, 1]] }),
            "kernel cannot be a list of 2: it must be a square of rows with an odd",
        ),
        (json!({ "kernel": [[1, 1, 1], [1], [1, 1, 1]] }), "kernel[1] cannot be a list of 1: it must be a list of 3."),
        (json!({ "kernel": [[1e20]] }), "kernel[0][0] cannot be 1000"),
        (json!({ "image": [1, 2] }), "image cannot be a list of 2: it must be a list of 6 numbers"),
        (json!({ "image": [1, 2, "x", 4, 5, 6] }), "image[2] cannot be \"x\""),
        (json!({ "strokes": [[2, 0, 0]] }), "strokes[0] cannot be"),
    ] {
        let refused = try_edit(&mut run, json!({ "set": changes })).unwrap_err().to_string();
        assert!(refused.starts_with(message), "{refused}");
        assert_eq!(state(&run), [421.0, 532.0, 603.0, 54.0, 65.0, 6.0]);
    }
}

#[test]
fn what_was_drawn_before_is_never_shown_after_a_change() {
    let mut run = open("#receptive-field?width=24&height=20");
    for change in [
        json!({ "set": { "edge": "wrap" } }),
        json!({ "act": "white", "path": [2, 2, 20, 9] }),
        json!({ "act": "weights", "path": [1.3, 0.5, 1.9, 0.2] }),
        json!({ "set": { "field": "bank" } }),
        json!({ "set": { "frequency": 0.3 } }),
        json!({ "set": { "picture": "rings" } }),
    ] {
        run.view(Value::Null).unwrap();
        let before = state(&run);
        edit(&mut run, change);
        assert!(state(&run) != before && state(&run) == state(&open(link(&run))));
    }
}

#[test]
fn a_picture_file_travels_in_the_scene() {
    let mut run = small();
    edit(&mut run, json!({ "act": "picture", "value": { "width": 2, "height": 1, "pixels": [0, 255] } }));
    assert_eq!(read(&open(run.scene().to_json()), "input"), [-128.0, 127.0]);
}

#[test]
fn fields_are_tuned_as_they_are_set() {
    let text = |settings: &str| open(format!("#receptive-field?{settings}")).status().verdict.text;
    assert!(text("field=gabor&orientation=60").ends_with("turned by 60°."));
    assert!(text("field=off").starts_with("Band-pass") && text("field=on").ends_with("hardly matters."));
    assert!(text("field=blur").starts_with("Low-pass") && text("field=blank").starts_with("Silent"));
    // The third row of gratings has 8 pixels to a cycle, and turns by 45° from column to column.
    let winners = read(&open("#receptive-field?field=bank&picture=gratings"), "orientations");
    assert_close(&[32, 96, 160, 224].map(|column| winners[160 * 256 + column]), &[0.0, 2.0, 4.0, 6.0], 0.0);
}

#[test]
fn a_drawing_is_refused_past_a_thousand_widths() {
    let zigzag = |crossings: usize| {
        let points = (0..=crossings).flat_map(|point| [(point % 2) as f64, 0.5]);
        json!({ "experiment": "receptive-field", "data": { "strokes": [Vec::from_iter([1.0].into_iter().chain(points))] } })
    };
    assert_eq!(read(&open(zigzag(1000)), "input")[128 * 256..][..256], [1.0; 256]);
    assert!(refusal(zigzag(1001)).contains("length of the strokes"));
}

#[test]
fn tables_cover_the_whole_picture_wherever_the_divider_is() {
    let mut run = small();
    for split in [0.0, 0.5, 1.0] {
        set(&mut run, json!({ "split": split, "unit": 0 }));
        let stage = table(&mut run, "stage");
        assert_eq!(column(&stage, "column"), [0.0, 1.0, 2.0, 0.0, 1.0, 2.0]);
        assert_eq!(column(&stage, "input"), [1.0, 2.0, 3.0, 4.0, 5.0, 6.0]);
        assert_eq!(column(&stage, "response"), [421.0, 532.0, 603.0, 54.0, 65.0, 6.0]);
        assert_eq!(cells(&table(&mut run, "response")), state(&run));
        assert_eq!(column(&table(&mut run, "field"), "product").iter().sum::<f64>(), 421.0);
        assert_eq!(column(&table(&mut run, "frequency"), "gain")[0], 111.0);
    }
}

#[test]
fn one_panel_shows_the_whole_response_and_nothing_else() {
    let panels = small().view(Value::Null).unwrap().display.panels;
    let Body::Space(space) = &panels.iter().find(|panel| panel.id == "response").unwrap().body else { panic!() };
    assert!(matches!(&space.marks[..], [Mark::Raster(raster)] if [raster.columns, raster.rows] == [3, 2]));
}

#[test]
fn a_photo_and_the_drawing_on_it_outlast_presets_and_resizing() {
    let mut run = open("#receptive-field");
    let pixels = Vec::from_iter((0..120).map(|pixel| pixel * 37 % 256));
    edit(&mut run, json!({ "act": "picture", "value": { "width": 12, "height": 10, "pixels": pixels } }));
    act(&mut run, "white", &[1.0, 1.0, 9.0, 1.0]);
    let photo = read(&run, "input");
    run.visit(run.preset_scene("gabor").unwrap()).unwrap();
    assert_eq!((read(&run, "input"), run.get("field")), (photo.clone(), Ok("gabor".into())));
    set(&mut run, json!({ "width": 3 }));
    act(&mut run, "move", &[1.0, 1.0]);
    set(&mut run, json!({ "width": 12 }));
    assert_eq!(read(&run, "input"), photo);
    assert_eq!(run.view(Value::Null).unwrap().private_data, ["your picture"]);
}

#[test]
fn a_drawing_stays_on_another_picture_until_it_is_erased() {
    let mut run = open("#receptive-field?width=16&height=16");
    act(&mut run, "white", &[0.5, 0.5]);
    set(&mut run, json!({ "picture": "blank" }));
    assert_eq!(read(&run, "input").iter().sum::<f64>(), 1.0);
    let erase = json!(run.view(Value::Null).unwrap().display.verbs[0].edit);
    edit(&mut run, erase);
    assert_eq!(read(&run, "input"), [0.0; 256]);
}

#[test]
fn a_painted_line_is_tuned_to_its_orientation_and_kept_from_the_settings() {
    for (path, liking) in [([1.64, 0.0, 1.64, 1.0], "upright stripes."), ([1.15, 0.5, 2.13, 0.5], "turned by 90°.")] {
        let mut run = open("#receptive-field?preset=paint&width=8&height=8");
        act(&mut run, "weights", &path);
        assert!(verdict(&run) == "oriented" && text(&run).ends_with(liking), "{}", text(&run));
        let refusal = try_edit(&mut run, json!({ "set": { "orientation": 30 } })).unwrap_err();
        assert!(refusal.to_string().starts_with("orientation does not apply to your field"));
    }
}

/// How strongly the weights answer a grating at its best phase.
fn answer(weights: &[f64], frequency: f64, degrees: f64) -> f64 {
    let side = weights.len().isqrt();
    let (sine, cosine) = degrees.to_radians().sin_cos();
    let mut sums = [0.0; 2];
    for (at, weight) in weights.iter().enumerate() {
        let phase = TAU * frequency * ((at % side) as f64 * cosine - (at / side) as f64 * sine);
        sums = [sums[0] + weight * phase.cos(), sums[1] + weight * phase.sin()];
    }
    sums[0].hypot(sums[1])
}

#[test]
fn what_is_said_of_orientation_agrees_with_gratings() {
    let limits = json!({ "width": 4, "height": 4, "spread": [0.5, 3] });
    for (index, mut run) in sampled_runs("receptive-field", 200, limits).enumerate() {
        if index % 2 == 1 {
            act(&mut run, "weights", &[1.2 + (index % 9) as f64 / 10.0, 0.1, 1.7, (index % 7) as f64 / 7.0]);
        }
        let (weights, sentence) = (read(&run, "weights"), text(&run));
        let turned =
            |frequency| Vec::from_iter((0..18).map(|turn| answer(&weights, frequency, 10.0 * f64::from(turn))));
        if verdict(&run) == "silent" {
            assert!(weights.iter().all(|&weight| weight == 0.0));
        } else if sentence.ends_with("hardly matters.") {
            let answers = Vec::from_iter((0..=10).map(|at| turned(f64::from(at) / 20.0)));
            let top = largest(answers.concat());
            for answers in answers {
                let highest = largest(answers.clone());
                assert!(answers.iter().all(|answer| highest - answer < 0.35 * top), "{}", link(&run));
            }
        } else if verdict(&run) != "bank" {
            let frequency = number_after(&run.panels()[3].title, "At ");
            let degrees = if sentence.contains("upright") { 0.0 } else { number_after(&sentence, "turned by ") };
            let best = answer(&weights, frequency, degrees);
            assert!(best > 0.9 * largest(turned(frequency)), "{sentence}");
            assert!(turned(frequency).iter().any(|&answer| answer < 0.8 * best), "{sentence}");
        }
    }
}
