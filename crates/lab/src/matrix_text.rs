//! A square matrix of weights as CSV.

use crate::Reading;
use std::fmt::Write;

pub const MAX_WRITTEN: usize = 1024;
pub const WEIGHTS: (&str, &str) =
    ("weights", "CSV of a net of up to 1,024 units: a row for each unit, with the weights into it.");
pub const EXPORT: (&str, &str, &str) = (WEIGHTS.0, "Weights", "csv");

/// `weight` takes the row and the column.
pub fn write_square(count: usize, weight: &dyn Fn(usize, usize) -> f64) -> Option<Reading> {
    (count <= MAX_WRITTEN).then(|| {
        let mut text = String::new();
        for cell in 0..count * count {
            let end = if (cell + 1) % count == 0 { '\n' } else { ',' };
            _ = write!(text, "{}{end}", weight(cell / count, cell % count) + 0.0);
        }
        Reading::Text(text)
    })
}
