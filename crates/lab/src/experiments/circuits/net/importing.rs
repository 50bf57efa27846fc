//! A whole net from a matrix or an edge list, which the page has read.

use super::*;
use neuroid_core::network::Weights;

/// Takes `{ weights, names? }`. A matrix of the same size keeps the units as they are, unless it names other ones.
pub fn imported(editor: &Editor, value: &Value) -> Result<Map> {
    let [weights, names] = match value {
        // The one cell of a blank sheet's table has been typed in.
        Value::Number(weight) => [row_list(&[*weight], 1), Value::Null],
        _ => value.clone().fields("The net", ["weights", "names"])?,
    };
    let count = length(&weights, "weights", 1..=MAX_UNITS, "rows")?;
    let present = &editor.circuit.blueprint;
    let has_same_units =
        count == present.count() && names.given().is_none_or(|names| *names == text_list(&present.names));

    let mut data = if has_same_units { present.unit_data() } else { new_units(present, count) };
    data.insert("weights".into(), weights);
    if names.given().is_some() {
        data.insert("names".into(), names);
    }
    Ok(data)
}

fn new_units(present: &Blueprint, count: usize) -> Map {
    let last_function = present.network.units.last().map(|unit| unit.function);
    let mut blueprint =
        Blueprint::plain(count, last_function.unwrap_or(Function::Tanh), Weights::new(count, []).expect(SHAPES_FIT));
    // A net at exactly zero would stay there, whatever its links.
    blueprint.start[0] = 1.0;
    let mut data = blueprint.unit_data();
    if last_function.is_none() {
        // With no unit to take after, the new ones follow the setting.
        data.insert("activations".into(), Value::Null);
    }
    data
}
