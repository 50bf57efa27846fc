//! The built-in walls, at any size.

use super::*;

/// The start and the goal.
pub fn ends(layout: Layout, grid: HexGrid) -> [usize; 2] {
    let last_row = (grid.height - 1) / 2 * 2;
    let corner = |[column, row]: [usize; 2]| row.min(grid.height - 1) * grid.width + column.min(grid.width - 1);
    match layout {
        Layout::Maze => [[1, 1], [grid.width, grid.height].map(|size| size.saturating_sub(2) | 1)].map(corner),
        Layout::Corridor => [0, last_row * grid.width + if last_row.is_multiple_of(4) { grid.width - 1 } else { 0 }],
        Layout::Trap => [[0.45, 0.46], [0.84, 0.5]].map(|share| grid.cell_at(point(grid, share))),
        _ => [[0.12, 0.78], [0.72, 0.36]].map(|share| grid.cell_at(point(grid, share))),
    }
}

fn point(grid: HexGrid, share: [f64; 2]) -> [f64; 2] {
    [0, 1].map(|axis| share[axis] * grid.extent()[axis])
}

pub fn walls(layout: Layout, grid: HexGrid, seed: u32) -> Vec<bool> {
    let mut random = Random::new(seed, Stream::Data);
    let drawn = |corners: &[[f64; 2]]| {
        let mut walls = vec![false; grid.cells()];
        let path = Vec::from_iter(corners.iter().map(|&share| point(grid, share)));
        Lattice::Hex(grid).stroke(&path, 40).into_iter().for_each(|cell| walls[cell] = true);
        walls
    };
    match layout {
        Layout::Open => vec![false; grid.cells()],
        Layout::Trap => drawn(&[[0.3, 0.24], [0.62, 0.24], [0.62, 0.76], [0.3, 0.76]]),
        Layout::Sealed => drawn(&[[0.5, 0.14], [0.9, 0.14], [0.9, 0.6], [0.5, 0.6], [0.5, 0.14]]),
        Layout::Obstacles => {
            let mut walls = Vec::from_iter((0..grid.cells()).map(|_| random.below(10) < 3));
            let clearings = ends(layout, grid).into_iter().flat_map(|end| grid.neighbours(end).chain([end]));
            clearings.for_each(|cell| walls[cell] = false);
            walls
        }
        Layout::Maze => maze(grid, &mut random),
        Layout::Corridor => {
            let gap = |row: usize| if row % 4 == 1 { grid.width - 1 } else { 0 };
            (0..grid.cells())
                .map(|cell| cell / grid.width % 2 == 1 && cell % grid.width != gap(cell / grid.width))
                .collect()
        }
    }
}

/// Digs depth first between the cells of odd rows and columns, which gives long passages and no loops.
fn maze(grid: HexGrid, random: &mut Random) -> Vec<bool> {
    let mut walls = vec![true; grid.cells()];
    let mut trail = vec![ends(Layout::Maze, grid)[0]];
    walls[trail[0]] = false;
    while let Some(&here) = trail.last() {
        let (column, row) = (here % grid.width, here / grid.width);
        let around =
            [(column.wrapping_sub(2), row), (column + 2, row), (column, row.wrapping_sub(2)), (column, row + 2)];
        let inside = around.into_iter().filter(|&(column, row)| column < grid.width && row < grid.height);
        let undug = Vec::from_iter(inside.map(|(column, row)| row * grid.width + column).filter(|&cell| walls[cell]));
        match undug.get(random.below(undug.len())) {
            Some(&next) => {
                (walls[next], walls[(here + next) / 2]) = (false, false);
                trail.push(next);
            }
            None => _ = trail.pop(),
        }
    }
    walls
}
