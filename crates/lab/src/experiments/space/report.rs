//! How the experiments on grids report their numbers.

use crate::experiments::prelude::*;

/// The start of a table with a row for each cell of a grid, in reading order.
pub fn cell_table([width, height]: [usize; 2]) -> DataTable {
    let cells = || 0..width * height;
    DataTable::default()
        .numbers("row", cells().map(|cell| (cell / width) as f64))
        .numbers("column", cells().map(|cell| (cell % width) as f64))
}

/// A percentage that never rounds a few to none, or nearly all to all.
pub fn share_in_words(share: f64) -> String {
    if share > 0.0 && share < 0.01 {
        "less than 1%".into()
    } else if share > 0.99 && share < 1.0 {
        "more than 99%".into()
    } else {
        percent(share)
    }
}
