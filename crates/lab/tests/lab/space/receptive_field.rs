use crate::*;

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
fn the_things_to_try_do_what_they_say() {
    let hermann = state(&open("#receptive-field?preset=hermann"));
    let (crossing, street) = (hermann[47 * 192 + 47], hermann[47 * 192 + 63]);
    assert!(0.0 < crossing && crossing < 0.85 * street, "{crossing} {street}");

    let strength = |sums: &[f64], cells: std::ops::Range<usize>, step| {
        cells.step_by(step).map(|cell| sums[cell].abs()).fold(0.0, f64::max)
    };
    let rings = state(&open("#receptive-field?preset=gabor&orientation=0"));
    assert!(strength(&rings, 128 * 256..129 * 256, 1) > 5.0 * strength(&rings, 30 * 256 + 128..100 * 256, 256));

    let chart = state(&open("#receptive-field?preset=chart"));
    let [coarse, middling, fine] = [20..120, 360..420, 490..500].map(|it| strength(&chart[480 * 512..], it, 1));
    assert!(middling > 2.0 * coarse && middling > 1.5 * fine, "{coarse} {middling} {fine}");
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
