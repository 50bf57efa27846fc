//! Marks and spaces that many experiments draw.

use super::*;
use crate::stroke::Lattice;

fn corners([left, top, right, bottom]: [f64; 4]) -> [[f64; 2]; 5] {
    [[left, top], [right, top], [right, bottom], [left, bottom], [left, top]]
}

impl Area {
    /// From its left, top, right and bottom.
    pub(crate) fn block(sides: [f64; 4], colour: Colour, opacity: f64) -> Self {
        Self::new(corners(sides)[..4].to_vec(), colour, opacity)
    }
}

impl Line {
    /// The border of an [`Area::block`].
    pub(crate) fn frame(sides: [f64; 4], colour: Colour, stroke: Stroke) -> Self {
        Self::new(corners(sides).to_vec(), colour, stroke)
    }

    pub(crate) fn upright(x: f64, [from, to]: [f64; 2], colour: Colour, stroke: Stroke) -> Self {
        Self::new(vec![[x, from], [x, to]], colour, stroke)
    }
}

impl Links {
    /// From zero to each point, in full strength and in the colour of its sign.
    pub(crate) fn stems(tips: &[[f64; 2]]) -> Self {
        Self { strong: 1e-100, ..Self::new(tips.iter().map(|&[x, y]| ([[x, 0.0], [x, y]], y)).collect()) }
    }
}

impl Label {
    pub(crate) fn ink(at: [f64; 2], text: &str) -> Self {
        Self { colour: Colour::Ink, ..Self::new(at, text) }
    }
}

impl Axis {
    pub(crate) fn logarithmic(label: &'static str, from: f64, to: f64) -> Self {
        Self { log: true, ..Self::new(label, from, to) }
    }
}

impl Space {
    /// A raster of squares, with a ring round the cell that is pointed at.
    pub(crate) fn grid(raster: Raster, pointed: Option<usize>) -> Self {
        let lattice = Lattice::Square([raster.columns, raster.rows]);
        Self::lattice(lattice).mark(raster).mark(Points::cursor(pointed.map(|cell| lattice.centre(cell))))
    }

    /// Bars at 1, 2, …, on axes that reach from `low` to `high`.
    pub(crate) fn bars(label: &'static str, values: Vec<f64>, [low, high]: [f64; 2]) -> Self {
        let across = Axis::new(label, 0.4, values.len() as f64 + 0.6);
        Self::new(across, Axis::new("", low, high)).mark(Mark::Bars { values: Bulk(values) })
    }
}

impl Context<'_> {
    /// The cell that the user last pointed at in a panel that shows a grid of squares.
    pub(crate) fn cell(&self, panel: &str, size: [usize; 2]) -> Option<usize> {
        self.focus(panel).map(|point| Lattice::Square(size).cell_at(point))
    }
}

pub(crate) fn text_row(texts: &[&str]) -> Vec<Cell> {
    texts.iter().map(|&text| Cell::Text(text.into())).collect()
}

/// A name, then the values as `spell` writes them.
pub(crate) fn number_row(name: &str, values: &[f64], spell: fn(f64) -> String) -> Vec<Cell> {
    let mut row = text_row(&[name]);
    row.extend(values.iter().map(|&value| Cell::Text(spell(value))));
    row
}
