//! The matrix as a crossbar: inputs run down its columns, and each row's sum leaves to the right.

use super::*;

/// The stage is this wide. The matrix lies between two places across, and the bars grow from a third.
const WIDTH: f64 = 100.0;
const SPAN: [f64; 2] = [14.0, 64.0];
const ZERO: f64 = 78.0;
const LONGEST_BAR: f64 = 13.0;
/// Beyond this many, inputs are too narrow for a disc each.
const MOST_DISCS: usize = 24;

/// The width of a column and the height of a row.
fn pitches(it: &Recogniser) -> [f64; 2] {
    [(SPAN[1] - SPAN[0]) / it.input.len() as f64, (72.0 / it.patterns.len() as f64).min(12.0)]
}

/// The inputs lie above 0, and the rows of weights below.
pub fn cell_at(it: &Recogniser, [x, y]: [f64; 2]) -> (Option<usize>, usize) {
    let [across, down] = pitches(it);
    let row = (y >= 0.0).then(|| ((y / down) as usize).min(it.patterns.len() - 1));
    (row, (((x - SPAN[0]) / across) as usize).min(it.input.len() - 1))
}

fn crossbar(it: &Recogniser, sums: &[f32], chosen: usize) -> Space {
    let ([across, down], units, count) = (pitches(it), it.input.len(), it.patterns.len());
    let (x, y) = (|unit: usize| SPAN[0] + (unit as f64 + 0.5) * across, |row: usize| (row as f64 + 0.5) * down);
    let (bottom, winners) = (down * count as f64, it.winners(sums));
    let mut space = Space::new(Axis::bare(0.0, WIDTH), Axis::bare(bottom + 3.0, -17.0))
        .aspect(WIDTH / (bottom + 20.0))
        .cursor([x(0), -7.0], [across, down])
        .tool("flip", "Flip", "Flip an input or a weight")
        .tool("kill", "Kill", "Silence an input, or bring it back");
    for &row in &winners {
        space =
            space.mark(Area::block([0.0, y(row) - 0.48 * down, WIDTH, y(row) + 0.48 * down], Colour::Positive, 0.12));
    }
    let rows = (0..count).flat_map(|row| [[SPAN[0], y(row)], [ZERO, y(row)]]);
    let live = (0..units).filter(|&unit| units <= MOST_DISCS && it.input[unit] != 0);
    let wires = rows.chain(live.flat_map(|unit| [[x(unit), -7.0], [x(unit), bottom]]));
    space = space.mark(Line::new(wires.collect(), Colour::Muted, Stroke::Segments));
    let weights = it.patterns.concat();
    if units <= MOST_DISCS {
        let radius = 0.42 * across.min(down);
        let places = (0..weights.len()).map(|cell| [x(cell % units), y(cell / units)]).collect();
        // A weight on a dead input is drawn small, since it adds nothing.
        let values = (0..weights.len())
            .map(|cell| f64::from(weights[cell]) * if it.input[cell % units] == 0 { 0.15 } else { 1.0 });
        let inputs = it.input.iter().map(|&input| input.into()).collect();
        space = space.mark(Units::new(places, values.collect(), 0.72 * radius)).mark(Units::new(
            (0..units).map(|unit| [x(unit), -7.0]).collect(),
            inputs,
            radius,
        ));
    } else {
        let strip = |signs: &[i8], top, low| Raster {
            area: Some([SPAN[0], top, SPAN[1], low]),
            ..Raster::spins([units, signs.len() / units], signs)
        };
        space = space.mark(strip(&it.input, -10.0, -4.0)).mark(strip(&weights, 0.0, bottom));
    }
    let along = |sum: f64| ZERO + LONGEST_BAR * (sum / units as f64).min(1.0);
    let mut words: Vec<(_, String, _)> = vec![
        ([SPAN[0] - 1.0, -7.0], "input".into(), Colour::Muted),
        ([WIDTH - 1.0, -4.0], "sum".into(), Colour::Muted),
    ];
    for (row, &sum) in sums.iter().enumerate() {
        let (colour, opacity) = (
            if sum < 0.0 { Colour::Negative } else { Colour::Positive },
            if winners.contains(&row) { 1.0 } else { 0.5 },
        );
        space = space.mark(Area::block(
            [ZERO, y(row) - 0.24 * down, along(sum.into()), y(row) + 0.24 * down],
            colour,
            opacity,
        ));
        if down >= 3.0 {
            let colour = if row == chosen { Colour::Ink } else { Colour::Muted };
            words.push(([SPAN[0] - 1.0, y(row)], shortened(&it.names[row], 7), colour));
            words.push(([WIDTH - 1.0, y(row)], number(sum.into()), Colour::Ink));
        }
    }
    for (at, text, colour) in words {
        space = space.mark(Label { colour, align: Align::Right, ..Label::new(at, text) });
    }
    for unit in (0..units).filter(|_| units <= 8) {
        space = space.mark(Label::new(
            [x(unit), -13.5],
            if it.input[unit] == 0 { "dead".into() } else { signed(it.input[unit].into()) },
        ));
    }
    if it.settings.decision == Decision::Threshold {
        let at = along(it.settings.threshold);
        let label = Label { colour: Colour::Accent, ..Label::new([at, -8.0], "threshold") };
        space = space.mark(Line::upright(at, [-6.0, bottom], Colour::Accent, Stroke::Dashed)).mark(label);
    }
    space.mark(Line::upright(ZERO, [0.0, bottom], Colour::Ink, Stroke::Segments))
}

pub fn display(it: &Recogniser, context: &Context) -> Display {
    let (sums, units) = (it.sums(), it.input.len());
    let mut probe = Probe { scrub: None, ..Probe::new(&it.net, it.unit_names(), &as_singles(&it.input), context) };
    if context.focus("net").is_none() {
        probe.unit = units + context.focus("matrix").and_then(|point| cell_at(it, point).0).unwrap_or(largest(&sums));
    }
    let card = |(index, pattern): (usize, &Vec<i8>)| Card {
        chosen: it.source == Some(index),
        choose: Some("choose"),
        rename: Some("rename"),
        remove: (it.patterns.len() > 1).then_some("remove"),
        ..Card::new(index, it.names[index].clone(), Raster::spins(it.size(), pattern))
    };
    let look = |unit: usize| (probe.activities[unit] / if unit < units { 1.0 } else { units as f32 }, String::new());
    let mut panels = vec![
        Panel::space(
            "matrix",
            "Each row of weights is a stored pattern",
            crossbar(it, &sums, probe.unit.wrapping_sub(units)),
        ),
        Panel::cards(
            "patterns",
            "Patterns. Choose one as the input",
            it.patterns.iter().enumerate().map(card).collect(),
        ),
        Panel::space("net", "The same matrix as a net", probe.diagram.values(probe.unit, None, &look)),
    ];
    if it.settings.height > 1 {
        let picture = Space::lattice(Lattice::Square(it.size())).mark(Raster::spins(it.size(), &it.input));
        panels.insert(
            1,
            Panel::space("input", "The input as a picture", picture.tool("paint", "Flip", "Flip an input")).half(),
        );
    }
    let row = |(index, counts): (usize, [u32; 3])| {
        let damage = format!("{} {}", index % 3 + 1, ["dead", "flipped"][index / 3]);
        number_row(&damage, &counts.map(f64::from), number)
    };
    let rows = Vec::from_iter(it.damage().into_iter().enumerate().map(row));
    if !rows.is_empty() {
        let table = Table::new(&["Inputs", "Right", "Tied", "Wrong or none"], rows);
        panels.push(Panel::table("damage", "Every way to damage every pattern", table));
    }
    let table =
        File::table("Each row becomes a pattern of on (1) and off, named by its target.", [1, 128], [1, 1], false);
    let files = vec![
        import::file(it.size()),
        File { label: "Your table…", ..table },
        File::export(&[("patterns", "Patterns", "txt"), ("weights", "Weights", "csv")]),
    ];
    let verbs = vec![Verb::new("store", "Store", "Add the input as a new row of weights")];
    Display { verbs, files, ..Display::new(panels, probe.inspection("for this input")) }
}
