//! A hexagonal grid in offset rows: odd rows are shifted right by half a cell, and cells are one unit wide.

use crate::arrays::{row_major, to_array};
use crate::error::{Result, check_grid, check_index};
use ndarray::{Array2, ArrayView2};
use std::collections::VecDeque;

/// The distance between the centres of two rows, √3 / 2.
pub const ROW_PITCH: f64 = 0.866_025_403_784_438_6;
/// The distance from a cell's centre to its corners, 1 / √3.
const RADIUS: f64 = ROW_PITCH * 2.0 / 3.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct HexGrid {
    pub width: usize,
    pub height: usize,
}

impl HexGrid {
    /// `(rows, columns)`, the shape of an array with a value for each cell.
    pub fn shape(self) -> (usize, usize) {
        (self.height, self.width)
    }

    pub fn cells(self) -> usize {
        self.width * self.height
    }

    /// The up to six cells that touch `cell`, in reading order.
    pub fn neighbours(self, cell: usize) -> impl Iterator<Item = usize> {
        let column = cell % self.width;
        let row = cell / self.width;
        let left = (column + row % 2).wrapping_sub(1);
        let up = row.wrapping_sub(1);
        let right = left.wrapping_add(1);
        [(left, up), (right, up), (column.wrapping_sub(1), row), (column + 1, row), (left, row + 1), (right, row + 1)]
            .into_iter()
            .filter(move |&(column, row)| column < self.width && row < self.height)
            .map(move |(column, row)| row * self.width + column)
    }

    /// The width and height of the rectangle that holds every cell.
    pub fn extent(self) -> [f64; 2] {
        [self.width as f64 + 0.5, (self.height - 1) as f64 * ROW_PITCH + 2.0 * RADIUS]
    }

    /// Measured from the top left corner of that rectangle.
    pub fn centre(self, cell: usize) -> [f64; 2] {
        let column = cell % self.width;
        let row = cell / self.width;
        [column as f64 + 0.5 + (row % 2) as f64 / 2.0, row as f64 * ROW_PITCH + RADIUS]
    }

    /// The cell whose hexagon holds `point`, or the nearest one on the border.
    pub fn cell_at(self, point: [f64; 2]) -> usize {
        let nearest_in = |row: usize| {
            let row = row.min(self.height - 1);
            row * self.width + ((point[0] - (row % 2) as f64 / 2.0) as usize).min(self.width - 1)
        };
        let distance = |cell| libm::hypot(self.centre(cell)[0] - point[0], self.centre(cell)[1] - point[1]);
        let row = ((point[1] - RADIUS) / ROW_PITCH) as usize;
        let upper = nearest_in(row);
        let lower = nearest_in(row.saturating_add(1));
        if distance(upper) <= distance(lower) { upper } else { lower }
    }

    /// The fewest moves from `origin` to each cell around the walls, by breadth-first search.
    /// `walls` and the result are `(rows, columns)`.
    pub fn distances(self, walls: ArrayView2<bool>, origin: usize) -> Result<Array2<Option<u32>>> {
        check_grid(walls.dim(), self.shape())?;
        check_index("the number of cells that the origin is among", self.cells(), origin)?;
        let walls = row_major(walls);
        let mut distances = vec![None; self.cells()];
        distances[origin] = Some(0);
        let mut queue = VecDeque::from([(origin, 0)]);
        while let Some((cell, distance)) = queue.pop_front() {
            for next in self.neighbours(cell) {
                if !walls[next] && distances[next].is_none() {
                    distances[next] = Some(distance + 1);
                    queue.push_back((next, distance + 1));
                }
            }
        }
        Ok(to_array(self.shape(), distances))
    }
}
