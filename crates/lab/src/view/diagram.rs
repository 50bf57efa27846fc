//! A layered net drawn from left to right, with a small picture in every unit.

use super::{Axis, Colour, Label, Line, Links, Raster, Space, Stroke};
use neuroid_core::feedforward::Net;
use std::ops::Range;

/// Units shown per layer. More would be too small to read.
const MOST_UNITS: usize = 10;
/// Half the side of a unit's picture, in rows.
const HALF: f64 = 0.42;

pub struct Diagram<'a> {
    net: &'a Net,
    /// The units of each layer, inputs first.
    columns: Vec<Range<usize>>,
    width: f64,
    height: f64,
}

/// A drawn weight.
struct Link {
    to: usize,
    weight: usize,
    ends: [[f64; 2]; 2],
}

impl<'a> Diagram<'a> {
    pub fn new(net: &'a Net) -> Self {
        let columns =
            Vec::from_iter(std::iter::once(0..net.inputs()).chain(net.layers().iter().map(|layer| layer.to.clone())));
        let height = columns.iter().map(|units| units.len().min(MOST_UNITS)).fold(6, usize::max) as f64;
        Self { net, width: (1.65 * height).max(1.8 * columns.len() as f64), height, columns }
    }

    fn pitch(&self) -> f64 {
        (self.width - 1.6) / (self.columns.len() - 1) as f64
    }

    /// The drawn units of one layer, with their centres.
    fn column(&self, column: usize) -> impl Iterator<Item = (usize, [f64; 2])> {
        let units = self.columns[column].clone().take(MOST_UNITS);
        let (x, top) = (0.8 + column as f64 * self.pitch(), (self.height - units.len() as f64) / 2.0);
        units.enumerate().map(move |(row, unit)| (unit, [x, top + row as f64 + 0.5]))
    }

    fn units(&self) -> impl Iterator<Item = (usize, [f64; 2])> {
        (0..self.columns.len()).flat_map(|column| self.column(column))
    }

    fn links(&self) -> Vec<Link> {
        let mut links = vec![];
        for (column, layer) in self.net.layers().iter().enumerate() {
            for (to, end) in self.column(column + 1) {
                let row = layer.matrix.start + (to - layer.to.start) * layer.from.len();
                links.extend(self.column(column).map(|(from, start)| Link {
                    to,
                    weight: row + from - layer.from.start,
                    ends: [[start[0] + HALF, start[1]], [end[0] - HALF, end[1]]],
                }));
            }
        }
        links
    }

    /// The unit at a point or, between two layers, the unit that the nearest link leads to.
    pub fn unit_at(&self, [x, y]: [f64; 2]) -> usize {
        let miss = |[[x0, y0], [x1, y1]]: [[f64; 2]; 2]| {
            (x0 < x && x < x1).then(|| (y0 + (y1 - y0) * (x - x0) / (x1 - x0) - y).abs())
        };
        let mut near = Vec::from_iter(self.links().iter().filter_map(|link| Some((link.to, miss(link.ends)?))));
        if near.is_empty() {
            near.extend(self.units().map(|(unit, at)| (unit, 100.0 * (at[0] - x).abs() + (at[1] - y).abs())));
        }
        near.into_iter().min_by(|a, b| a.1.total_cmp(&b.1)).map_or(0, |nearest| nearest.0)
    }

    /// Dragging a link sends the action `scrub` with the weight's position in the net.
    pub fn draw(&self, chosen: usize, scrub: &'static str, picture: &dyn Fn(usize) -> Raster) -> Space {
        let links = self.links();
        let drawn = Links::new(links.iter().map(|link| (link.ends, self.net.weights()[link.weight].into())).collect());
        let links =
            Links { strong: 2.5, scrub: Some(scrub), items: links.iter().map(|link| link.weight).collect(), ..drawn };
        let mut space = Space::new(Axis::bare(0.0, self.width), Axis::bare(self.height + 0.7, -0.1))
            .aspect(self.width / (self.height + 0.8))
            .cursor([self.width - 0.8, self.height / 2.0 - 0.25], [self.pitch(), 1.0])
            .mark(links);
        for (unit, [x, y]) in self.units() {
            space = space.mark(Raster { area: Some([x - HALF, y - HALF, x + HALF, y + HALF]), ..picture(unit) });
            if unit == chosen {
                let corners = [[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0], [-1.0, -1.0]];
                let frame = corners.map(|[across, down]| [x + across * HALF, y + down * HALF]);
                space = space.mark(Line::new(frame.to_vec(), Colour::Ink, Stroke::Solid));
            }
        }
        for (column, units) in self.columns.iter().enumerate() {
            let text = match (column, units.len()) {
                (_, count) if count > MOST_UNITS => format!("{MOST_UNITS} of {count}"),
                (0, _) => "in".into(),
                _ if column + 1 == self.columns.len() => "out".into(),
                _ => format!("layer {column}"),
            };
            space = space.mark(Label::new([0.8 + column as f64 * self.pitch(), self.height + 0.35], text));
        }
        space
    }
}
