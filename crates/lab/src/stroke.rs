//! From a pointer's path to the cells that it covers, with no gaps however fast it moved.

use neuroid_core::hex::{HexGrid, ROW_PITCH};

#[derive(Clone, Copy, Debug)]
pub enum Lattice {
    /// Width and height. Cell (0, 0) covers the unit square.
    Square([usize; 2]),
    Hex(HexGrid),
}

impl Lattice {
    fn size(self) -> [usize; 2] {
        match self {
            Self::Square(size) => size,
            Self::Hex(grid) => [grid.width, grid.height],
        }
    }

    /// The cell under a point, or the nearest one.
    pub fn cell_at(self, point: [f64; 2]) -> usize {
        match self {
            Self::Square([width, height]) => {
                (point[1] as usize).min(height - 1) * width + (point[0] as usize).min(width - 1)
            }
            Self::Hex(grid) => grid.cell_at(point),
        }
    }

    pub fn centre(self, cell: usize) -> [f64; 2] {
        match self {
            Self::Square([width, _]) => [(cell % width) as f64 + 0.5, (cell / width) as f64 + 0.5],
            Self::Hex(grid) => grid.centre(cell),
        }
    }

    /// The cells, in reading order, that a round brush touches. It is `fineness` times narrower than the grid, but
    /// never less than one cell.
    pub fn stroke(self, path: &[[f64; 2]], fineness: usize) -> Vec<usize> {
        let [width, height] = self.size();
        let radius = (width.max(height) / (2 * fineness)) as f64;
        let pitch = if matches!(self, Self::Hex(_)) { ROW_PITCH } else { 1.0 };
        let mut covered = vec![false; width * height];
        // For each row, the columns within which anything is covered.
        let mut spans = vec![[width, 0]; height];
        let mut dab = |point: [f64; 2]| {
            let cell = self.cell_at(point);
            let (x, row, rows) = (self.centre(cell)[0], cell / width, (radius / pitch) as usize);
            for other in row.saturating_sub(rows)..height.min(row + rows + 1) {
                let rise = other.abs_diff(row) as f64 * pitch;
                let reach = (radius * radius - rise * rise).max(0.0).sqrt();
                let left_edge = self.centre(other * width)[0] - 0.5;
                let [first, last] = [x - reach, x + reach].map(|x| ((x - left_edge) as usize).min(width - 1));
                covered[other * width..][first..=last].fill(true);
                spans[other] = [spans[other][0].min(first), spans[other][1].max(last + 1)];
            }
        };
        let inside = |[x, y]: [f64; 2]| [x.clamp(0.0, width as f64 + 0.5), y.clamp(0.0, height as f64 + 0.5)];
        let mut from = path.first().map_or([0.0; 2], |&point| inside(point));
        for to in path.iter().map(|&point| inside(point)) {
            let dabs = (libm::hypot(to[0] - from[0], to[1] - from[1]) / (0.25 + radius / 4.0)) as usize + 1;
            for share in (1..=dabs).map(|dab| dab as f64 / dabs as f64) {
                dab([0, 1].map(|axis| from[axis] + (to[axis] - from[axis]) * share));
            }
            from = to;
        }
        let mut cells = vec![];
        for (row, [first, end]) in spans.into_iter().enumerate() {
            cells.extend((row * width + first..row * width + end).filter(|&cell| covered[cell]));
        }
        cells
    }
}
