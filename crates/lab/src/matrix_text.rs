//! A square matrix as people paste it: from a spreadsheet, from Python or MATLAB, or typed. And as CSV.

use crate::{Error, Reading, Result, Value};
use std::fmt::Write;

pub const MOST_WRITTEN: usize = 1024;
pub const WEIGHTS: (&str, &str) =
    ("weights", "CSV of a net of up to 1,024 units: a row for each unit, with the weights into it.");
pub const EXPORT: (&str, &str, &str) = (WEIGHTS.0, "Weights", "csv");

/// `weight` takes the row and the column.
pub fn write_square(count: usize, weight: &dyn Fn(usize, usize) -> f64) -> Option<Reading> {
    (count <= MOST_WRITTEN).then(|| {
        let mut text = String::new();
        for cell in 0..count * count {
            let end = if (cell + 1) % count == 0 { '\n' } else { ',' };
            _ = write!(text, "{}{end}", weight(cell / count, cell % count) + 0.0);
        }
        Reading::Text(text)
    })
}

/// Its rows. A bad row or cell is refused by its place, counted from 1.
pub fn read_square(text: &str, most: usize) -> Result<Value> {
    let text = text.trim_start_matches('\u{feff}').replace('−', "-");
    // Within brackets, commas never mark decimals, and what stands outside them is a name or a call.
    let bracketed = text.find('[').zip(text.rfind(']')).and_then(|(first, last)| text.get(first + 1..last));
    let rows: Vec<&str> = match bracketed {
        Some(inner) if inner.contains('[') => {
            inner.split('[').skip(1).map(|row| row.split(']').next().unwrap_or(row)).collect()
        }
        Some(inner) => inner.split([';', '\n']).collect(),
        None if text.trim().contains(['\n', '\r']) => text.split(['\n', '\r']).collect(),
        None => text.split(';').collect(),
    };
    let rows = Vec::from_iter(
        rows.into_iter().map(|row| row.trim_matches([' ', '\r', '\n', ';'])).filter(|row| !row.trim().is_empty()),
    );
    if !(1..=most).contains(&rows.len()) {
        return Err(Error::invalid("The number of rows", &rows.len(), &format!("from 1 to {most}")));
    }
    let read_row = |(row, line): (usize, &&str)| {
        let cells = cells(line, bracketed.is_none(), rows.len());
        if cells.len() != rows.len() {
            let (found, needed) = (cells.len(), rows.len());
            return Err(Error::Refused(format!(
                "Row {} has {found} entries, but a square matrix of {needed} rows needs {needed}.",
                row + 1
            )));
        }
        let number = |(column, cell): (usize, &&str)| {
            let number = cell.trim().replace(',', ".").parse().ok().filter(|number: &f64| number.abs() <= 1e12);
            let field = || format!("Row {}, column {}", row + 1, column + 1);
            number
                .map(Value::Number)
                .ok_or_else(|| Error::invalid(&field(), &Value::from(cell.trim()), "a number from -1e12 to 1e12"))
        };
        cells.iter().enumerate().map(number).collect()
    };
    rows.iter().enumerate().map(read_row).collect()
}

/// Commas separate cells unless something else does, and then they are decimal commas.
fn cells(line: &str, has_decimal_commas: bool, expected: usize) -> Vec<&str> {
    let spaced = Vec::from_iter(line.split_whitespace());
    let is_whole_cell = |cell: &&str| !cell.starts_with(',') && !cell.ends_with(',');
    match ['\t', ';'].into_iter().find(|&separator| line.trim().contains(separator)) {
        Some(separator) if has_decimal_commas => line.split(separator).collect(),
        _ if !line.contains(',')
            || has_decimal_commas && spaced.len() == expected && spaced.iter().all(is_whole_cell) =>
        {
            spaced
        }
        _ => line.trim().trim_end_matches(',').split(',').collect(),
    }
}
