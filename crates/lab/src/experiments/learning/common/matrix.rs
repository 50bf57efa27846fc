//! A matrix as coloured cells, with the names of its rows and columns. Its coordinates are about the pixels of a phone.

use super::*;

const WIDTH: f64 = 360.0;
const LETTER: f64 = 6.3;
const TOP: f64 = 18.0;

pub struct Matrix {
    rows: Vec<String>,
    columns: Vec<String>,
    left: f64,
    cell: [f64; 2],
}

impl Matrix {
    /// It is at most `height` high.
    pub fn new(rows: Vec<String>, columns: Vec<String>, height: f64) -> Self {
        let margin = 11.0 + LETTER * rows.iter().fold(0, |most, name| most.max(name.chars().count().min(12))) as f64;
        let across = ((WIDTH - margin) / columns.len() as f64).min((0.4 * height).max(76.0));
        let cell = [across, (height / rows.len() as f64).min(across)];
        Self { left: (WIDTH + margin - across * columns.len() as f64) / 2.0, rows, columns, cell }
    }

    pub fn centre(&self, [row, column]: [usize; 2]) -> [f64; 2] {
        [self.left + (column as f64 + 0.5) * self.cell[0], TOP + (row as f64 + 0.5) * self.cell[1]]
    }

    /// The row and the column at a point, or the nearest.
    pub fn cell_at(&self, [x, y]: [f64; 2]) -> [usize; 2] {
        let [row, column] = [(y - TOP) / self.cell[1], (x - self.left) / self.cell[0]].map(|place| place as usize);
        [row.min(self.rows.len() - 1), column.min(self.columns.len() - 1)]
    }

    /// A frame round the cells from `first` to `last`.
    pub fn frame(&self, first: [usize; 2], last: [usize; 2]) -> Line {
        let ([x0, y0], [x1, y1], [across, down]) =
            (self.centre(first), self.centre(last), self.cell.map(|side| side / 2.0));
        Line::frame([x0 - across, y0 - down, x1 + across, y1 + down], Colour::Ink, Stroke::Solid)
    }

    /// `look` gives each cell's value, from −1 to 1, and its text, which is shown if there is room.
    pub fn draw(&self, look: &dyn Fn([usize; 2]) -> (f64, String)) -> Space {
        let ([across, down], rows, columns) = (self.cell, self.rows.len(), self.columns.len());
        let (bottom, right) = (TOP + down * rows as f64, self.left + across * columns as f64);
        let cells = Vec::from_iter((0..rows * columns).map(|cell| look([cell / columns, cell % columns])));
        let values = cells.iter().map(|cell| cell.0 as f32).collect();
        let raster = Raster::singles([columns, rows], Scale::Sign { limit: 1.0, pale: true }, values);
        let mut space = Space::new(Axis::bare(0.0, WIDTH + 2.0), Axis::bare(bottom + 2.0, 0.0))
            .aspect((WIDTH + 2.0) / (bottom + 2.0))
            .mark(Raster { area: Some([self.left, TOP, right, bottom]), ..raster });
        for (cell, (_, text)) in cells.into_iter().enumerate().filter(|_| down >= 12.0) {
            if !text.is_empty() && text.chars().count() as f64 * LETTER < across {
                space = space.mark(Label::ink(self.centre([cell / columns, cell % columns]), &text));
            }
        }
        for (row, name) in self.rows.iter().enumerate().filter(|_| down >= 10.0) {
            let label = Label::new([self.left - 5.0, self.centre([row, 0])[1]], shortened(name, 12));
            space = space.mark(Label { align: Align::Right, ..label });
        }
        for (column, name) in self.columns.iter().enumerate().filter(|_| across >= 13.0) {
            space =
                space.mark(Label::new([self.centre([0, column])[0], 8.0], shortened(name, (across / LETTER) as usize)));
        }
        space
    }

    /// Lets the pointer and the keyboard choose a cell.
    pub fn pointable(&self, space: Space) -> Space {
        space.cursor(self.centre([0, 0]), self.cell)
    }
}
