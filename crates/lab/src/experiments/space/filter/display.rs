//! The stage runs from the input at the top, through the net, to the output. Across it, cell i lies at i + ½.

use super::*;

/// Longer rows are drawn without their units.
const MAX_UNITS: usize = 64;
/// Of a longer row, only this many evenly spaced cells are plotted.
const MAX_PLOTTED: usize = 2000;
const ASPECT: f64 = 1.08;
/// The heights of the first and last rows of units.
const NET: [f64; 2] = [0.645, 0.425];
const STRIP: f64 = 0.055;

/// The part of the stage in which a signal is plotted.
pub struct Band {
    pub bottom: f64,
    top: f64,
    low: f64,
    high: f64,
}

impl Band {
    fn new(values: &[f64], bottom: f64, top: f64) -> Self {
        let Axis { from, to, .. } = axis_for(values);
        Self { bottom, top, low: from, high: to }
    }

    /// It always holds 0 to 1, so that drawing does not change its scale.
    pub fn of_input(row: &Row) -> Self {
        let [low, high] = span(&row.signals[0], 1.0);
        Self::new(&[if low < 0.0 { low.min(-1.0) } else { 0.0 }, high], 0.76, 0.96)
    }

    fn share(&self, value: f64) -> f64 {
        (value - self.low) / (self.high - self.low)
    }

    fn height(&self, value: f64) -> f64 {
        self.bottom + self.share(value) * (self.top - self.bottom)
    }

    pub fn value_at(&self, height: f64) -> f64 {
        self.low + ((height - self.bottom) / (self.top - self.bottom)).clamp(0.0, 1.0) * (self.high - self.low)
    }

    /// Adds the signal as a curve, and as a grey strip whose top is at `strip`.
    fn draw(&self, mut space: Space, name: &str, values: &[f64], strip: f64) -> Space {
        let (cells, skip) = (values.len() as f64, values.len().div_ceil(MAX_PLOTTED));
        let shown = || values.iter().copied().enumerate().step_by(skip);
        let curve = Vec::from_iter(shown().map(|(cell, value)| [cell as f64 + 0.5, self.height(value)]));
        let greys = Vec::from_iter(shown().map(|(_, value)| self.share(value) as f32));
        let greys = Raster::singles([greys.len(), 1], Scale::Grey { low: 0.0, high: 1.0 }, greys);
        let level = |value: f64| [[0.0, self.height(value)], [cells, self.height(value)]];
        let feet = [cells - 0.5, 0.5].map(|x| [x, self.height(0.0)]);
        for value in [self.low, 0.0, self.high] {
            let label = Label::new([-0.012 * cells, self.height(value)], short(value));
            if value != 0.0 || (0.15..0.85).contains(&self.share(0.0)) || self.share(0.0) % 1.0 == 0.0 {
                space = space.mark(Label { align: Align::Right, ..label });
            }
        }
        let frame = [[0.0, strip], [cells, strip], [cells, strip - STRIP], [0.0, strip - STRIP]];
        let title = Label { align: Align::Left, ..Label::ink([0.0, self.top + 0.022], name) };
        space
            .mark(Line::new(level(0.0).to_vec(), Colour::Ink, Stroke::Segments))
            .mark(Area::new([&curve[..], &feet].concat(), Colour::Positive, 0.14))
            .mark(Line::new(curve, Colour::Ink, Stroke::Solid))
            .mark(Raster { area: Some([0.0, strip, cells, strip - STRIP]), ..greys })
            .mark(Line::new(
                (0..8).map(|end: usize| frame[end.div_ceil(2) % 4]).collect(),
                Colour::Ink,
                Stroke::Segments,
            ))
            .mark(title)
    }
}

fn level_height(row: &Row, level: usize) -> f64 {
    NET[0] + (NET[1] - NET[0]) * level as f64 / row.layers.len() as f64
}

/// One weight of a unit, and where it takes its value from.
struct Term {
    weight: f64,
    level: usize,
    cell: Option<usize>,
}

/// Level 0 is the input, so the units of layer `index` are at level `index + 1`.
fn terms(row: &Row, index: usize, unit: usize) -> Vec<Term> {
    let layer = &row.layers[index];
    let sources = layer.kernel.sources(unit, [row.signals[0].len(), 1], row.edge).into_iter().enumerate();
    let level = |at: usize| index + usize::from(layer.is_recurrent && at != layer.reach());
    sources.map(|(at, cell)| Term { weight: as_flat(layer.kernel.weights())[at], level: level(at), cell }).collect()
}

/// Every link faintly, and those of the chosen unit by their weights. Side links between outputs are arches.
fn net(mut space: Space, row: &Row, chosen_layer: usize, chosen: usize) -> Space {
    let cells = row.signals[0].len();
    let at = |level: usize, cell: usize| [cell as f64 + 0.5, level_height(row, level)];
    let (mut faint, mut bold) = (vec![], vec![]);
    for index in 0..row.layers.len() {
        let is_sparse = cells <= MAX_UNITS && row.layers[index].reach() <= 5;
        for unit in if is_sparse { 0..cells } else { chosen..chosen + 1 } {
            for Term { weight, level, cell } in terms(row, index, unit).into_iter().filter(|term| term.weight != 0.0) {
                let Some(cell) = cell else { continue };
                let (from, to, pieces) = (at(level, cell), at(index + 1, unit), if level > index { 8 } else { 1 });
                let rise = (level_height(row, 0) - level_height(row, 1)) * (0.15 * cell.abs_diff(unit) as f64).min(0.8);
                let along = |piece: u8| {
                    let share = f64::from(piece) / f64::from(pieces);
                    let [x, y] = [0, 1].map(|axis| from[axis] + (to[axis] - from[axis]) * share);
                    [x, y + 2.0 * rise * (share * (1.0 - share)).sqrt()]
                };
                for ends in (0..pieces).map(|piece| [along(piece), along(piece + 1)]) {
                    if (index, unit) == (chosen_layer, chosen) { &mut bold } else { &mut faint }.push((ends, weight));
                }
            }
        }
    }
    let strong = magnitude(as_flat(row.layers[chosen_layer].kernel.weights())).max(1e-100);
    space = space
        .mark(Links { strong: 1e200, ..Links::new(faint) })
        .mark(Links { strong: strong / 8.0, ..Links::new(bold) });
    for (level, values) in row.signals.iter().enumerate() {
        let (scale, is_chosen) = (magnitude(values).max(1.0), level == chosen_layer + 1);
        let shown = if cells <= MAX_UNITS { 0..cells } else { chosen..chosen + 1 };
        let chosen = is_chosen.then_some(chosen - shown.start);
        let radius = if cells <= MAX_UNITS { (cells as f64 / 45.0).min(0.43) } else { cells as f64 / 130.0 };
        let fills = values[shown.clone()].iter().map(|value| value / scale).collect();
        space = space.mark(Units { chosen, ..Units::new(shown.map(|cell| at(level, cell)).collect(), fills, radius) });
    }
    space
}

pub fn display(row: &Row, context: &Context) -> Display {
    let (input, output) = (&row.signals[0], &row.signals[row.layers.len()]);
    let (cells, layers) = (input.len() as f64, row.layers.len());
    let start = [(0.45 * cells).floor() + 0.5, 0.91];
    let [x, y] = context.focus("row").unwrap_or([start[0], 0.0]);
    let unit = (x as usize).min(input.len() - 1);
    let layer = (((NET[0] - y) / (NET[0] - NET[1]) * layers as f64 - 0.5) as usize).min(layers - 1);

    let (above, below) = (Band::of_input(row), Band::new(output, 0.02, 0.275));
    let stage = Space::new(Axis::bare(-0.09 * cells, 1.005 * cells), Axis::bare(0.0, 1.0)).aspect(ASPECT);
    let stage = above.draw(stage.cursor(start, [1.0, -0.05]), "input", input, 0.735);
    let stage = below.draw(stage, "output", output, 0.39);
    let marked = [above.height(input[unit]), below.height(output[unit])].map(|y| [unit as f64 + 0.5, y]);
    let stage = net(stage, row, layer, unit)
        .mark(Points::new(marked.to_vec(), Colour::Accent, Glyph::Circle, 4.0))
        .tool("draw", "Draw", "Draw the input in the top plot");

    let panels = vec![
        Panel::space("row", "A row of neuroids", stage).data(context, || tables::signals(row)),
        Panel::space("weights", if layers > 1 { "First weights" } else { "Weights" }, handles(row))
            .invite("Drag them.")
            .data(context, || tables::weights(&row.layers[..1])),
        Panel::table("numbers", "Weights as numbers", numbers(row))
            .invite("Type or paste them.")
            .data(context, || tables::weights(&row.layers)),
        Panel::space("gain", "Gain", gain(row)).data(context, || tables::gains(row)),
        Panel::space("edge", "Edge response", response(row, true)).half().data(context, || tables::response(row, true)),
        Panel::space("point", "Point response", response(row, false))
            .half()
            .data(context, || tables::response(row, false)),
    ];
    let verbs = vec![Verb::new("clear", "Clear the input", "Set every input to 0")];
    Display { verbs, ..Display::new(panels, inspect(row, layer, unit)) }
}

fn handles(row: &Row) -> Space {
    let (layer, reach) = (&row.layers[0], row.editable_reach() as isize);
    let points = Vec::from_iter((-reach..=reach).map(|offset| [offset as f64, layer.weight_at(offset)]));
    let (limit, side) = (layer.drag_limit(), reach as f64 + 0.5);
    Space::new(Axis::new("offset of the input", -side, side), Axis::new("", -limit, limit))
        .aspect(2.6)
        .cursor([0.0, 0.0], [1.0, -limit / 25.0])
        .mark(Links::stems(&points))
        .mark(Points::new(points, Colour::Ink, Glyph::Circle, 5.0))
        .tool("drag", "Drag", "Set a weight")
}

fn numbers(row: &Row) -> Table {
    let reach = row.layers.iter().map(Layer::reach).fold(3, usize::max) as isize;
    let cells = |(index, layer): (usize, &Layer)| {
        let cell = |offset: isize| {
            let label = format!("Layer {}, weight at {offset}", index + 1);
            let item = (index * MAX_WEIGHTS + MAX_WEIGHTS / 2).wrapping_add_signed(offset);
            Control::Weight(layer.weight_at(offset)).cell(label, "type", item)
        };
        (-reach..=reach).map(cell).collect()
    };
    Table { paste: Some(Paste::List), ..Table::new(&[], row.layers.iter().enumerate().map(cells).collect()) }
}

fn gain(row: &Row) -> Space {
    let mut spectrum = row.spectrum();
    // At the brink of instability one frequency's gain has no bound.
    if row.unstable.is_some() {
        spectrum.0.iter_mut().for_each(|gain| *gain = gain.min(20.0));
    }
    let mut plot = spectrum.plot("gain");
    for (index, layer) in row.layers.iter().enumerate().filter(|_| row.layers.len() > 1) {
        let gains = Spectrum::new(100, &|frequency| layer.gain(frequency)).0;
        plot.y.to = plot.y.to.max(axis_for(&gains).to.min(20.0));
        let colour = [Colour::Accent, Colour::Class(1, 3), Colour::Muted][index];
        plot = plot
            .mark(Line::new(spaced(&gains, 0.0, 0.5), colour, Stroke::Dashed).label(format!("layer {}", index + 1)));
    }
    plot
}

fn response(row: &Row, to_edge: bool) -> Space {
    // One that is not ready in a few milliseconds is flat until refining has finished it.
    let values = row.responses[usize::from(to_edge)].work(3).cloned().unwrap_or(vec![0.0; 3]);
    let side = (values.len() / 2) as f64;
    filled(Space::new(Axis::new("cell", -side, side), axis_for(&values)), spaced(&values, -side, side), "output")
}

fn inspect(row: &Row, index: usize, unit: usize) -> Inspection {
    let (mut rows, mut size) = (vec![], 0.0);
    for Term { weight, level, cell } in terms(row, index, unit) {
        let value = cell.map_or(0.0, |cell| row.signals[level][cell]);
        let kind = if level > index { "output" } else { "input" };
        let source = cell.map_or("beyond the edge".into(), |cell| format!("{kind} {cell}"));
        size += (weight * value).abs();
        rows.push(number_row(&source, &[weight, value, weight * value], number));
    }
    let output = number(without_dust(row.signals[index + 1][unit], size));
    let line = match row.unstable {
        Some(_) if index == 0 => format!("Its output was {output} when the calculation stopped."),
        _ => format!("The products add up to {output}."),
    };
    Inspection::new(format!("Unit {unit} of layer {}", index + 1), vec![line])
        .table(&["From", "Weight", "Value", "Product"], rows)
}
