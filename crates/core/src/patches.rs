//! The connected patches of equal cells on a grid whose opposite edges touch. Cells connect by their four sides.

use crate::arrays::row_major;
use ndarray::ArrayView2;
use std::f64::consts::TAU;

/// A patch is round if its moment of inertia is less than this many times that of a disc of its area. An ellipse
/// reaches that when it is 3.7 times as long as it is wide.
const MAX_ROUND_INERTIA: f64 = 2.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    Round,
    /// Long or branched, but with ends.
    Long,
    /// It runs right round the grid in one direction.
    Band,
    /// It runs round the grid in two directions, as a background does.
    Mesh,
}

#[derive(Clone, Copy, Debug)]
pub struct Patch {
    pub value: i8,
    pub area: usize,
    /// How many sides its cells share with other patches.
    pub perimeter: usize,
    pub form: Form,
}

/// The patches of a grid `(rows, columns)`, in the order of their first cells.
pub fn patches(cells: ArrayView2<i8>) -> Vec<Patch> {
    let size = [cells.ncols(), cells.nrows()];
    let cells = row_major(cells);
    let mut places = vec![None; cells.len()];
    let mut patches = vec![];
    for first in 0..cells.len() {
        if places[first].is_none() {
            patches.push(flood(&cells, size, first, &mut places));
        }
    }
    patches
}

/// Gives each cell of a patch its place on the unrolled plane. A patch that reaches a cell at two places wraps round.
fn flood(cells: &[i8], size: [usize; 2], first: usize, places: &mut [Option<[i64; 2]>]) -> Patch {
    let [width, height] = size.map(|side| side as i64);
    let mut patch = Patch { value: cells[first], area: 0, perimeter: 0, form: Form::Long };
    let mut first_loop = None;
    let mut sums = [0.0; 2];
    let mut squares = 0.0;
    let origin = [first as i64 % width, first as i64 / width];
    places[first] = Some(origin);
    let mut pending = vec![origin];
    while let Some([x, y]) = pending.pop() {
        patch.area += 1;
        sums = [sums[0] + x as f64, sums[1] + y as f64];
        squares += (x * x + y * y) as f64;
        for place in [[x - 1, y], [x + 1, y], [x, y - 1], [x, y + 1]] {
            let cell = (place[1].rem_euclid(height) * width + place[0].rem_euclid(width)) as usize;
            if cells[cell] != patch.value {
                patch.perimeter += 1;
                continue;
            }
            let Some(known) = places[cell] else {
                places[cell] = Some(place);
                pending.push(place);
                continue;
            };
            if known != place && patch.form != Form::Mesh {
                let way = [place[0] - known[0], place[1] - known[1]];
                let first_way = *first_loop.get_or_insert(way);
                let is_parallel = way[0] * first_way[1] == way[1] * first_way[0];
                patch.form = if is_parallel { Form::Band } else { Form::Mesh };
            }
        }
    }
    let area = patch.area as f64;
    let inertia = squares - (sums[0] * sums[0] + sums[1] * sums[1]) / area;
    if patch.form == Form::Long && inertia < MAX_ROUND_INERTIA * area * area / TAU {
        patch.form = Form::Round;
    }
    patch
}
