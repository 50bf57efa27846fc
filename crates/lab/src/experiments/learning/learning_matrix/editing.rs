//! The tools, the cards and the importers.

use super::*;

const ACTIONS: [&str; 8] = ["flip", "kill", "paint", "revive", "store", "choose", "rename", "remove"];

pub fn act(matrix: &Recogniser, action: &Action) -> Result<Effect> {
    let mut input = matrix.input.clone();
    match action.name.as_str() {
        tool @ ("flip" | "kill" | "paint") => {
            let point = action.ends()?[0];
            let (row, unit) = if tool == "paint" {
                (None, Lattice::Square(matrix.size()).cell_at(point))
            } else {
                display::cell_at(matrix, point)
            };
            if let ("flip", Some(row)) = (tool, row) {
                return Ok(Effect::Restart(flip_weight(matrix, row, unit)));
            }
            if input.is_dead(unit) {
                input.revive(unit);
            } else if tool == "kill" {
                input.kill(unit);
            } else {
                input.flip(unit);
            }
        }
        "revive" => input.revive_killed(),
        "table" => return from_table(&action.value).map(Effect::Restart),
        _ => return edit_patterns(matrix, action),
    }
    Ok(Effect::Restart(input.to_setup(&matrix.patterns[matrix.chosen()])))
}

fn shelf(matrix: &Recogniser) -> Shelf<'_> {
    Shelf {
        size: matrix.size(),
        names: &matrix.names,
        patterns: &matrix.patterns,
        chosen: matrix.chosen(),
        shown: &matrix.values,
        own_cue: matrix.own_input.clone(),
    }
}

/// The input stays as it is, even if it was made from this row.
fn flip_weight(matrix: &Recogniser, row: usize, unit: usize) -> Map {
    let mut patterns = matrix.patterns.clone();
    patterns[row][unit] *= -1;
    let mut changes = Shelf { patterns: &patterns, ..shelf(matrix) }.to_setup();
    if !matrix.own_input.contains_key("cue") {
        changes.extend(matrix.input.to_setup(&patterns[matrix.chosen()]));
    }
    changes
}

fn edit_patterns(matrix: &Recogniser, action: &Action) -> Result<Effect> {
    // After a Remove, the next number may be taken.
    let mut names = (matrix.names.len() + 1..).map(|number| format!("P{number}"));
    let unused_name = names.find(|name| !matrix.names.contains(name)).unwrap_or_default();
    let mut effect = shelf(matrix).act(action, &unused_name)?.ok_or_else(|| action.unknown(&ACTIONS))?;
    let outdated: &[&str] = match action.name.as_str() {
        "choose" | "store" | "more" | "prompt" => &["drawing", "killed"],
        "memories" => &["drawing", "killed", "columns"],
        _ => &[],
    };
    if let Effect::Restart(changes) = &mut effect {
        changes.extend(outdated.iter().map(|&key| (key.into(), Value::Null)));
    }
    Ok(effect)
}

/// A table's rows as patterns, named by its target column.
fn from_table(table: &Value) -> Result<Map> {
    let rows = Rows::given(&rows::imported(table)?.0, [1, 128], [1, 1])?;
    let rows = rows.ok_or_else(|| Error::invalid("table", table, "a table with one or more rows"))?;
    rows.expect_inputs(&[-1.0, 0.0, 1.0], "1 for on, and 0 or -1 for off")?;
    let pattern =
        |row: &Rc<[f64]>| Vec::from_iter(row.iter().map(|&input| if input > 0.0 { 1.0 } else { -1.0 })).into();
    let names = Vec::from_iter(rows.targets.iter().map(|&target| crate::spelled(&rows.shown(0, target))));
    Ok(map! {
        "patterns" => Value::from_iter(rows.inputs.iter().map(pattern)),
        "names" => text_list(&names),
        "columns" => text_list(&rows.names[..rows.columns()]),
        "width" => rows.columns(),
        "height" => 1u32,
        "memory" => 1u32,
        "killed" => Value::Null,
    })
}
