//! A matrix as coloured cells, with the names of its rows and columns. Its coordinates are about the pixels of a phone.

use super::*;

const WIDTH: f64 = 360.0;
const LETTER: f64 = 6.3;
/// The height of a line of text, and of the room for one line of headings.
const LINE: f64 = 13.0;
const TOP: f64 = 18.0;
const MAX_NAME_LETTERS: usize = 12;

pub struct Matrix {
    rows: Vec<String>,
    columns: Vec<String>,
    left: f64,
    top: f64,
    cell: [f64; 2],
    /// Whether the headings take turns on two lines, because they are wider than their columns.
    is_staggered: bool,
}

fn longest(names: &[String]) -> usize {
    names.iter().map(|name| name.chars().count()).max().unwrap_or(0)
}

impl Matrix {
    /// It is at most `height` high.
    pub fn new(rows: Vec<String>, columns: Vec<String>, height: f64) -> Self {
        let rows = rows.iter().map(|name| shortened(name, MAX_NAME_LETTERS)).collect();
        Self::laid_out(rows, columns, height)
    }

    fn laid_out(rows: Vec<String>, columns: Vec<String>, height: f64) -> Self {
        let margin = 11.0 + LETTER * longest(&rows) as f64;
        let across = ((WIDTH - margin) / columns.len() as f64).min((0.4 * height).max(76.0));
        let cell = [across, (height / rows.len() as f64).min(across.max(LINE))];
        let left = (WIDTH + margin - across * columns.len() as f64) / 2.0;
        Self { rows, columns, left, top: TOP, cell, is_staggered: false }
    }

    /// For the same names both ways. It grows past `height` to give each row a line. Names that are too long to head
    /// the columns are numbered, and their numbers do.
    pub fn square(names: &[String], height: f64) -> Self {
        let height = height.max(LINE * names.len() as f64);
        let letters = if names.len() <= 8 { 20 } else { 14 };
        let rows = Vec::from_iter(names.iter().map(|name| abridged(name, letters)));
        let mut matrix = Self::laid_out(rows.clone(), names.into(), height);
        if !matrix.headings_fit() && longest(names) > 2 {
            let keyed = rows.iter().zip(1..).map(|(name, key)| format!("{name} ({key})")).collect();
            matrix = Self::laid_out(keyed, numbered("", names.len()), height);
        }
        if !matrix.headings_fit() {
            matrix.is_staggered = true;
            matrix.top += LINE;
        }
        matrix
    }

    fn headings_fit(&self) -> bool {
        LETTER * longest(&self.columns) as f64 + 3.0 <= self.cell[0]
    }

    /// Whether a cell has room for this text.
    pub fn has_room_for(&self, text: &str) -> bool {
        self.cell[1] >= 12.0 && text.chars().count() as f64 * LETTER < self.cell[0]
    }

    pub fn centre(&self, [row, column]: [usize; 2]) -> [f64; 2] {
        [self.left + (column as f64 + 0.5) * self.cell[0], self.top + (row as f64 + 0.5) * self.cell[1]]
    }

    /// The row and the column at a point, or the nearest.
    pub fn cell_at(&self, [x, y]: [f64; 2]) -> [usize; 2] {
        let [row, column] = [(y - self.top) / self.cell[1], (x - self.left) / self.cell[0]].map(|place| place as usize);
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
        let [across, down] = self.cell;
        let [columns, rows] = [self.columns.len(), self.rows.len()];
        let bottom = self.top + down * rows as f64;
        let right = self.left + across * columns as f64;
        let cells = Vec::from_iter((0..rows * columns).map(|cell| look([cell / columns, cell % columns])));
        let values = cells.iter().map(|cell| cell.0 as f32).collect();
        let raster = Raster::singles([columns, rows], Scale::Sign { limit: 1.0, pale: true }, values);
        let mut space = Space::new(Axis::bare(0.0, WIDTH + 2.0), Axis::bare(bottom + 2.0, 0.0))
            .aspect((WIDTH + 2.0) / (bottom + 2.0))
            .mark(Raster { area: Some([self.left, self.top, right, bottom]), ..raster });
        for (cell, (_, text)) in cells.into_iter().enumerate() {
            if !text.is_empty() && self.has_room_for(&text) {
                space = space.mark(Label::ink(self.centre([cell / columns, cell % columns]), &text));
            }
        }
        if down >= 10.0 {
            for (row, name) in self.rows.iter().enumerate() {
                let label = Label::new([self.left - 5.0, self.centre([row, 0])[1]], name);
                space = space.mark(Label { align: Align::Right, ..label });
            }
        }
        self.headings().into_iter().fold(space, Space::mark)
    }

    fn headings(&self) -> Vec<Label> {
        let across = self.cell[0];
        let middle = |column: usize| self.centre([0, column])[0];
        let mut headings = vec![];
        if self.is_staggered {
            // Where even two lines are too few, columns are skipped.
            let stride = ((LETTER * longest(&self.columns) as f64 + 4.0) / (2.0 * across)).ceil() as usize;
            for (place, column) in (0..self.columns.len()).step_by(stride).enumerate() {
                let line = (place % 2) as f64;
                headings.push(Label::new([middle(column), 8.0 + LINE * line], &self.columns[column]));
            }
        } else if across >= 13.0 || self.headings_fit() {
            for (column, name) in self.columns.iter().enumerate() {
                headings.push(Label::new([middle(column), 8.0], shortened(name, (across / LETTER) as usize)));
            }
        }
        headings
    }

    /// Adds lines of text under a drawn matrix.
    pub fn with_caption(mut space: Space, lines: &[String]) -> Space {
        for line in lines {
            space.y.from += LINE + 2.0;
            let at = [WIDTH / 2.0, space.y.from - LINE / 2.0];
            space = space.mark(Label::ink(at, &abridged(line, (WIDTH / LETTER) as usize)));
        }
        let aspect = space.x.to / space.y.from;
        space.aspect(aspect)
    }

    /// Lets the pointer and the keyboard choose a cell.
    pub fn pointable(&self, space: Space) -> Space {
        space.cursor(self.centre([0, 0]), self.cell)
    }
}
