//! The edits that a scene may hold, well formed but with wild values. Changing the bytes of JSON seldom gets this far.

#![no_main]

use libfuzzer_sys::arbitrary::{Result, Unstructured};
use neuroid_lab::{Edit, Experiment, Kind, Run, Value, catalogue};
use serde_json::{Value as Json, json};

/// The fields of a view that name an action.
const ACTION_FIELDS: [&str; 5] = ["act", "grab", "choose", "rename", "remove"];
const EXTREMES: [f64; 12] = [0.0, -0.0, 1e-320, 1e-30, 255.0, 65536.0, 1e6, 4294967295.0, 1e12, 1e30, -1e30, 1e308];

fn number(source: &mut Unstructured) -> Result<f64> {
    Ok(match source.int_in_range(0..=3)? {
        0 => f64::from(source.int_in_range(-1..=2)?),
        1 => f64::from(source.arbitrary::<u8>()?),
        2 => f64::from(source.arbitrary::<i8>()?) / 64.0,
        _ => *source.choose(&EXTREMES)?,
    })
}

fn value(source: &mut Unstructured, depth: u32) -> Result<Json> {
    Ok(match source.int_in_range(0..=if depth > 0 { 5 } else { 3 })? {
        0 => json!(number(source)?),
        1 => json!(source.arbitrary::<Option<bool>>()?),
        2 => json!(source.arbitrary::<&str>()?),
        3 => json!(vec![number(source)?; source.int_in_range(0..=30usize)?.pow(source.int_in_range(1..=2)?)]),
        4 => json!(vec![value(source, depth - 1)?; source.int_in_range(0..=5)?]),
        _ => (0..source.int_in_range(0..=5)?).map(|_| value(source, depth - 1)).collect::<Result<_>>()?,
    })
}

/// An allowed value, since wild ones are nearly all refused and faults hide where extremes meet.
fn allowed(source: &mut Unstructured, kind: Kind) -> Result<Json> {
    Ok(match kind {
        Kind::Whole { min, max, .. } => json!(source.choose(&[min, min + 1, max.min(min + 6), max])?),
        Kind::Real { min, max, .. } => json!(source.choose(&[min, max, 0f64.clamp(min, max)])?),
        Kind::Flag { default } => json!(!default),
        Kind::Choice { choices, .. } => json!(source.choose(choices)?.0),
        Kind::Sizes { max, most, .. } => json!(vec![source.int_in_range(1..=max)?; source.int_in_range(0..=most)?]),
    })
}

fn change(source: &mut Unstructured, experiment: &Experiment) -> Result<(&'static str, Json)> {
    if source.ratio(1, 3)? {
        return Ok((source.choose(experiment.data)?.key, value(source, 2)?));
    }
    let setting = source.choose(experiment.settings)?;
    Ok((setting.key, allowed(source, setting.kind)?))
}

fn actions(view: &Json) -> Vec<&str> {
    match view {
        Json::Array(items) => items.iter().flat_map(actions).collect(),
        Json::Object(fields) => {
            let own = ACTION_FIELDS.iter().filter_map(|&key| fields.get(key)?.as_str());
            let paste = fields.get("paste").filter(|form| !form.is_null()).map(|_| "paste");
            own.chain(paste).chain(fields.values().flat_map(actions)).collect()
        }
        _ => vec![],
    }
}

fn edit(source: &mut Unstructured, run: &Run) -> Result<Json> {
    if source.arbitrary()? {
        let changes = (0..source.int_in_range(1..=4)?).map(|_| change(source, run.experiment()));
        return Ok(json!({ "set": changes.collect::<Result<Json>>()? }));
    }
    let view = json!(run.view(Value::Null).expect("a view without a focus is never refused"));
    let mut names = actions(&view);
    names.sort_unstable();
    names.dedup();
    let path = (0..2 * source.int_in_range(0..=3)?).map(|_| number(source)).collect::<Result<Vec<_>>>()?;
    let item = source.arbitrary::<Option<u8>>()?;
    Ok(json!({ "act": source.choose(&names)?, "item": item, "value": value(source, 1)?, "path": path }))
}

fn play(source: &mut Unstructured) -> Result<()> {
    let experiment = *source.choose(&Vec::from_iter(catalogue()))?;
    let link = format!("#{}?preset={}", experiment.id, source.choose(experiment.presets)?.id);
    let mut run = neuroid_fuzz::open(&link).expect("presets open");
    let shows = std::env::var_os("SHOW_EDITS").is_some();
    for _ in 0..source.int_in_range(1..=4)? {
        let text = edit(source, &run)?.to_string();
        if shows {
            eprintln!("{link} {text}");
        }
        if Value::from_json(&text).and_then(Edit::read).and_then(|edit| run.edit(edit)).is_ok() {
            neuroid_fuzz::exercise(&mut run);
        }
    }
    Ok(())
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    // An error only means that there was nothing to choose from.
    _ = play(&mut Unstructured::new(bytes));
});
