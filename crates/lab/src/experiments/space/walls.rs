//! Resizing a hexagonal map so that its walls stay sealed.

use crate::experiments::prelude::*;
use crate::setup::resized;
use neuroid_core::hex::HexGrid;
use std::ops::RangeInclusive;

/// The value of a cell that nothing crosses.
const WALL: i8 = 1;

/// Fits a map to a new width and height. Places that walls kept apart stay apart.
///
/// Sampling alone would leave holes: a smaller grid skips rows and columns, and which diagonal neighbours touch depends
/// on whether a row is odd or even.
pub fn fit_walls(map: &Value, old: &Setup, new: &Setup) -> Value {
    let sizes = old.size().zip(new.size()).filter(|(from, to)| from != to);
    let Some((from, to)) = sizes else { return map.clone() };
    let read = |map: &Value, size| map.cells("", size, &[0, WALL, 2]);
    let (Ok(old_cells), Ok(mut cells)) = (read(map, from), read(&resized(map, Shape::Grids, from, to), to)) else {
        // The experiment refuses it, and says why.
        return map.clone();
    };
    let old_grid = HexGrid { width: from[0], height: from[1] };
    let grid = HexGrid { width: to[0], height: to[1] };
    let columns = spans(old_grid.width, grid.width);
    let rows = spans(old_grid.height, grid.height);
    let walls = || (0..old_grid.cells()).filter(|&cell| old_cells[cell] == WALL);

    for wall in walls() {
        for row in rows[wall / old_grid.width].clone() {
            cells[row * grid.width..][columns[wall % old_grid.width].clone()].fill(WALL);
        }
    }
    for upper in walls() {
        let (column, row) = (upper % old_grid.width, upper / old_grid.width);
        let is_diagonally_below = |cell: &usize| cell / old_grid.width > row && cell % old_grid.width != column;
        let Some(lower) = old_grid.neighbours(upper).find(is_diagonally_below) else { continue };
        if old_cells[lower] != WALL {
            continue;
        }
        let (upper_column, lower_column) = if lower % old_grid.width > column {
            (*columns[column].end(), *columns[column + 1].start())
        } else {
            (*columns[column].start(), *columns[column - 1].end())
        };
        let upper_row = *rows[row].end();
        let lower_row = *rows[row + 1].start();
        join(grid, &mut cells, [upper_column, upper_row], [lower_column, lower_row]);
    }
    cells.as_slice().into()
}

/// For each of `old` rows or columns, those of `new` that take its place. Each has at least one.
fn spans(old: usize, new: usize) -> Vec<RangeInclusive<usize>> {
    let mut spans = Vec::from_iter((0..old).map(|index| {
        let middle = matching_cell(index, [old, 1], [new, 1]);
        middle..=middle
    }));
    for index in 0..new {
        let span = &mut spans[matching_cell(index, [new, 1], [old, 1])];
        *span = index.min(*span.start())..=index.max(*span.end());
    }
    spans
}

/// Makes two walls that are at most a column and a row apart touch, by filling a corner between them if need be.
fn join(grid: HexGrid, cells: &mut [i8], upper: [usize; 2], lower: [usize; 2]) {
    let index = |[column, row]: [usize; 2]| row * grid.width + column;
    let corners = [[lower[0], upper[1]], [upper[0], lower[1]]].map(index);
    let are_neighbours = grid.neighbours(index(upper)).any(|cell| cell == index(lower));
    if !are_neighbours && corners.iter().all(|&corner| cells[corner] != WALL) {
        cells[corners[0]] = WALL;
    }
}
