//! Examples and answers as tables, which panels and exports share.

use super::*;

/// Adds a column of numbers, or of text if any cell is text.
pub fn with_column(table: DataTable, name: &str, cells: Vec<Value>) -> DataTable {
    if cells.iter().any(|cell| matches!(cell, Value::Text(_))) {
        table.texts(name, cells.iter().map(|cell| cell.given().map_or(String::new(), crate::spelled)))
    } else {
        table.numbers(name, cells.iter().map(|cell| if let Value::Number(number) = cell { *number } else { f64::NAN }))
    }
}

/// Some rows as the user gave them: the unused columns, the inputs and the targets.
pub fn examples(given: &Rows, rows: &[u32]) -> DataTable {
    let mut table = given.others.add_to(DataTable::default(), rows);
    for (column, name) in given.names.iter().enumerate() {
        let values = rows.iter().map(|&row| given.cell(row as usize, column));
        table = match column.checked_sub(given.columns()) {
            Some(target) => with_column(table, name, values.map(|value| given.shown(target, value)).collect()),
            None => table.numbers(name, values),
        };
    }
    table
}

/// Some rows, each with the net's answer.
pub fn predictions(learner: &Learner, rows: &[u32]) -> DataTable {
    let data = &learner.data;
    let outputs = learner.outputs(rows);
    let answers = data.answers(&outputs);
    let mut table = examples(&data.rows, rows);
    for (target, name) in data.rows.names[data.rows.columns()..].iter().enumerate() {
        let cells = answers[target..].iter().step_by(data.labels.len()).map(|&answer| data.rows.shown(target, answer));
        table = with_column(table, &format!("predicted {name}"), cells.collect());
    }
    if matches!(data.head(), Head::Logistic | Head::Softmax) {
        let [_, units] = data.names();
        for (unit, name) in units.iter().enumerate() {
            let chances = Vec::from_iter(outputs[unit..].iter().step_by(units.len()).copied());
            // In their short decimal form, without digits that a 32-bit number does not have.
            let chances = Value::singles(&chances);
            let cells = (0..rows.len()).map(|row| chances.item(row)).collect();
            table = with_column(table, &format!("probability of {name}"), cells);
        }
    }
    let is_held = |row: &u32| data.split[1].binary_search(row).is_ok();
    table.texts("used for", rows.iter().map(|row| if is_held(row) { "validation" } else { "training" }))
}
