//! A layered net drawn from left to right, with a small picture or a value in every unit.

use super::{Align, Axis, Colour, Label, Line, Links, Raster, Space, Stroke, Units, short};
use neuroid_core::feedforward::Net;
use std::ops::Range;

/// Units shown per layer. More would be too small to read.
const MAX_UNITS: usize = 10;
/// Half the side of a unit's picture, and the radius of a unit without one, in rows.
const HALF: f64 = 0.42;
const RADIUS: f64 = 0.27;
/// About the share of a phone's width that one letter of a name takes.
const LETTER: f64 = 0.0165;
const LONGEST_NAME: usize = 10;

pub struct Diagram {
    /// The units of each layer, numbered through the whole net.
    columns: Vec<Range<usize>>,
    /// What is written under each layer.
    pub captions: Vec<String>,
    /// What is written beside the units of the first and of the last layer.
    names: [Vec<String>; 2],
    links: Vec<Link>,
    margins: [f64; 2],
    lifted: Option<usize>,
    width: f64,
    height: f64,
}

struct Link {
    to: usize,
    item: usize,
    weight: f64,
    ends: [[f64; 2]; 2],
}

impl Diagram {
    /// Layers of these sizes, as yet without links.
    pub fn new(sizes: &[usize], names: &[Vec<String>; 2]) -> Self {
        let (mut columns, mut captions, mut first) = (vec![], vec![], 0);
        for (column, &size) in sizes.iter().enumerate() {
            columns.push(first..first + size);
            first += size;
            captions.push(match column {
                _ if size > MAX_UNITS => format!("{MAX_UNITS} of {size}"),
                0 => "in".into(),
                _ if column + 1 == sizes.len() => "out".into(),
                _ => format!("layer {column}"),
            });
        }
        let height = sizes.iter().fold(6, |height, &size| height.max(size.min(MAX_UNITS))) as f64;
        let width = (1.65 * height).max(1.8 * sizes.len() as f64);
        let shown =
            |names: &Vec<String>| names.iter().take(MAX_UNITS).map(|it| super::abridged(it, LONGEST_NAME)).collect();
        let names: [Vec<String>; 2] = names.each_ref().map(shown);
        let letters = |names: &Vec<String>| names.iter().map(|name| name.chars().count()).max().unwrap_or(0) as f64;
        let margins = names.each_ref().map(|names| (0.6 + letters(names) * LETTER * width).max(0.08 * width));
        Self { columns, captions, names, links: vec![], margins, lifted: None, width, height }
    }

    /// Each link's item is the position of its weight in the net.
    pub fn of(net: &Net, names: &[Vec<String>; 2]) -> Self {
        let sizes = Vec::from_iter([net.inputs()].into_iter().chain(net.layers().iter().map(|layer| layer.to.len())));
        let mut diagram = Self::new(&sizes, names);
        diagram.add(net, &|unit| unit);
        diagram
    }

    /// Adds the links of a net. `unit` gives the diagram's number for each of its units.
    pub fn add(&mut self, net: &Net, unit: &dyn Fn(usize) -> usize) {
        for layer in net.layers() {
            for to in layer.to.clone().take(MAX_UNITS) {
                for from in layer.from.clone().take(MAX_UNITS) {
                    self.connect(
                        [unit(from), unit(to)],
                        layer.link(from, to),
                        net.weights()[layer.link(from, to)].into(),
                    );
                }
            }
        }
    }

    /// Words for a title, if a layer has more units than are drawn.
    pub fn omission(&self) -> String {
        if self.columns.iter().any(|units| units.len() > MAX_UNITS) {
            format!(" (the first {MAX_UNITS} units of a layer; its table has all)")
        } else {
            String::new()
        }
    }

    /// Moves a unit to the top, out of the way of links that skip its layer. Links are added afterwards.
    pub fn lift(&mut self, unit: usize) {
        self.lifted = Some(unit);
    }

    /// A link between units that are not drawn is left out.
    pub fn connect(&mut self, [from, to]: [usize; 2], item: usize, weight: f64) {
        if let (Some(start), Some(end)) = (self.place(from), self.place(to)) {
            self.links.push(Link { to, item, weight, ends: [start, end] });
        }
    }

    fn pitches(&self) -> [f64; 2] {
        let tallest = self.columns.iter().fold(1, |tallest, units| tallest.max(units.len().min(MAX_UNITS)));
        let across = (self.width - self.margins[0] - self.margins[1]) / (self.columns.len() - 1) as f64;
        [across, (self.height / tallest as f64).min(2.4)]
    }

    /// The centre of a unit, if it is drawn.
    pub fn place(&self, unit: usize) -> Option<[f64; 2]> {
        let column = self.columns.iter().position(|units| units.contains(&unit))?;
        let (row, rows) = (unit - self.columns[column].start, self.columns[column].len().min(MAX_UNITS));
        let [across, down] = self.pitches();
        let down = down.max((self.height / rows as f64).min(1.7));
        let y = self.height / 2.0 + (row as f64 + 0.5 - rows as f64 / 2.0) * down;
        let y = if self.lifted == Some(unit) { 0.6 } else { y };
        (row < rows).then_some([self.margins[0] + column as f64 * across, y])
    }

    fn units(&self) -> Vec<(usize, [f64; 2])> {
        let drawn = self.columns.iter().flat_map(|units| units.clone().take(MAX_UNITS));
        drawn.filter_map(|unit| Some((unit, self.place(unit)?))).collect()
    }

    /// Each link's weight, a little way along it, unless there are too many to read.
    pub fn weights(&self) -> impl Iterator<Item = Label> {
        let label = |&Link { ends: [start, end], weight, .. }: &Link| {
            Label::new(
                [0, 1].map(|axis| start[axis] + 0.32 * (end[axis] - start[axis])),
                format!("× {}", short(weight)),
            )
        };
        self.links.iter().filter(|_| self.links.len() <= 12).map(label)
    }

    /// The unit at a point or, between two layers, the unit that the nearest link leads to.
    pub fn unit_at(&self, [x, y]: [f64; 2]) -> usize {
        let miss = |[[x0, y0], [x1, y1]]: [[f64; 2]; 2]| {
            (x0.min(x1) + HALF < x && x < x0.max(x1) - HALF).then(|| (y0 + (y1 - y0) * (x - x0) / (x1 - x0) - y).abs())
        };
        let mut near =
            Vec::from_iter(self.units().into_iter().map(|(unit, at)| (unit, libm::hypot(at[0] - x, at[1] - y))));
        if near.iter().all(|unit| unit.1 > HALF) {
            near.extend(self.links.iter().filter_map(|link| Some((link.to, miss(link.ends)?))));
        }
        near.into_iter().min_by(|a, b| a.1.total_cmp(&b.1)).map_or(0, |nearest| nearest.0)
    }

    /// The links and the words. Links stop `inset` short of the centres.
    fn frame(&self, scrub: Option<&'static str>, inset: f64) -> Space {
        let drawn = |&Link { ends: [start, end], weight, .. }: &Link| {
            ([[start[0] + inset, start[1]], [end[0] - inset, end[1]]], weight)
        };
        let items = self.links.iter().map(|link| link.item).collect();
        let strong =
            self.links.iter().fold(0.0, |strongest: f64, link| strongest.max(link.weight.abs())).clamp(0.3, 2.5);
        let links = Links { strong, scrub, items, ..Links::new(self.links.iter().map(drawn).collect()) };
        let mut space = Space::new(Axis::bare(0.0, self.width), Axis::bare(self.height + 0.7, -0.1))
            .aspect(self.width / (self.height + 0.8))
            .cursor(self.units().last().map_or([0.0; 2], |unit| unit.1), self.pitches())
            .mark(links);
        for (column, caption) in self.captions.iter().enumerate() {
            space = space
                .mark(Label::new([self.margins[0] + column as f64 * self.pitches()[0], self.height + 0.45], caption));
        }
        let sides = [(0, -0.52, Align::Right), (self.columns.len() - 1, 0.52, Align::Left)];
        for ((column, shift, align), names) in sides.into_iter().zip(&self.names) {
            for ([x, y], name) in self.columns[column].clone().filter_map(|unit| self.place(unit)).zip(names) {
                space = space.mark(Label { align, ..Label::ink([x + shift, y], name) });
            }
        }
        space
    }

    /// Dragging a link sends the action `scrub` with the link's item.
    pub fn pictures(&self, chosen: usize, scrub: Option<&'static str>, picture: &dyn Fn(usize) -> Raster) -> Space {
        let mut space = self.frame(scrub, HALF);
        for (unit, [x, y]) in self.units() {
            let area = [x - HALF, y - HALF, x + HALF, y + HALF];
            space = space.mark(Raster { area: Some(area), ..picture(unit) });
            if unit == chosen {
                space = space.mark(Line::frame(area, Colour::Ink, Stroke::Solid));
            }
        }
        space
    }

    /// `look` gives each unit's value, from −1 to 1, and what is written under it.
    pub fn values(&self, chosen: usize, scrub: Option<&'static str>, look: &dyn Fn(usize) -> (f32, String)) -> Space {
        let drawn = self.units();
        let (values, labels) = drawn.iter().map(|unit| look(unit.0)).map(|it| (f64::from(it.0), it.1)).unzip();
        let units = Units::new(drawn.iter().map(|unit| unit.1).collect(), values, RADIUS * self.pitches()[1].sqrt());
        self.frame(scrub, 0.0).mark(Units { labels, chosen: drawn.iter().position(|unit| unit.0 == chosen), ..units })
    }
}
