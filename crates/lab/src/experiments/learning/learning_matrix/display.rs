//! The matrix as a crossbar: inputs run down its columns, and each row's sum leaves to the right.

use super::*;

/// The stage is this wide. The matrix lies between two places across, and the bars grow from a third.
const WIDTH: f64 = 100.0;
const SPAN: [f64; 2] = [14.0, 64.0];
const ZERO: f64 = 78.0;
const LONGEST_BAR: f64 = 13.0;
/// The height of the inputs. The rows of weights lie below 0.
const INPUTS_AT: f64 = -7.0;
/// Beyond this many, inputs are too narrow for a disc each, and for a label each.
const MAX_DISCS: usize = 24;
const MAX_LABELS: usize = 8;

/// Where the columns and the rows lie.
struct Layout {
    inputs: usize,
    rows: usize,
    column_width: f64,
    row_height: f64,
}

impl Layout {
    fn of(matrix: &Recogniser) -> Self {
        let inputs = matrix.values.len();
        let rows = matrix.patterns.len();
        let column_width = (SPAN[1] - SPAN[0]) / inputs as f64;
        Self { inputs, rows, column_width, row_height: (72.0 / rows as f64).min(12.0) }
    }

    fn x(&self, input: usize) -> f64 {
        SPAN[0] + (input as f64 + 0.5) * self.column_width
    }

    fn y(&self, row: usize) -> f64 {
        (row as f64 + 0.5) * self.row_height
    }

    fn bottom(&self) -> f64 {
        self.row_height * self.rows as f64
    }

    /// Where the bar of this sum ends.
    fn bar_end(&self, sum: f64) -> f64 {
        ZERO + LONGEST_BAR * (sum / self.inputs as f64).min(1.0)
    }

    /// A block in a row, which takes this share of its height.
    fn band(&self, row: usize, [left, right]: [f64; 2], share: f64) -> [f64; 4] {
        let half = share * self.row_height / 2.0;
        [left, self.y(row) - half, right, self.y(row) + half]
    }
}

/// The row of weights at a point, unless it lies among the inputs, and the column.
pub fn cell_at(matrix: &Recogniser, [x, y]: [f64; 2]) -> (Option<usize>, usize) {
    let layout = Layout::of(matrix);
    let row = (y >= 0.0).then(|| ((y / layout.row_height) as usize).min(layout.rows - 1));
    (row, (((x - SPAN[0]) / layout.column_width) as usize).min(layout.inputs - 1))
}

fn crossbar(matrix: &Recogniser, sums: &[f32], inspected: Option<usize>) -> Space {
    let layout = Layout::of(matrix);
    let bottom = layout.bottom();
    let winners = matrix.winners(sums);
    let mut space = Space::new(Axis::bare(0.0, WIDTH), Axis::bare(bottom + 3.0, -17.0))
        .aspect(WIDTH / (bottom + 20.0))
        .cursor([layout.x(0), INPUTS_AT], [layout.column_width, layout.row_height])
        .tap_tool("flip", "Flip", "Flip an input or a weight")
        .tap_tool("kill", "Kill", "Silence an input, or bring it back");
    for &row in &winners {
        space = space.mark(Area::block(layout.band(row, [0.0, WIDTH], 0.96), Colour::Positive, 0.12));
    }
    let rows = (0..layout.rows).flat_map(|row| [[SPAN[0], layout.y(row)], [ZERO, layout.y(row)]]);
    space = space.mark(Line::new(rows.collect(), Colour::Muted, Stroke::Segments));
    space.marks.extend(if layout.inputs <= MAX_DISCS { discs(matrix, &layout) } else { strips(matrix, &layout) });

    let label = |at, text: &str, colour| Label { colour, align: Align::Right, ..Label::new(at, text) };
    space = space.mark(label([SPAN[0] - 1.0, INPUTS_AT], "input", Colour::Muted)).mark(label(
        [WIDTH - 1.0, -4.0],
        "sum",
        Colour::Muted,
    ));
    for (row, &sum) in sums.iter().enumerate() {
        let colour = if sum < 0.0 { Colour::Negative } else { Colour::Positive };
        let opacity = if winners.contains(&row) { 1.0 } else { 0.5 };
        space = space.mark(Area::block(layout.band(row, [ZERO, layout.bar_end(sum.into())], 0.48), colour, opacity));
        if layout.row_height >= 3.0 {
            let colour = if inspected == Some(row) { Colour::Ink } else { Colour::Muted };
            space = space
                .mark(label([SPAN[0] - 1.0, layout.y(row)], &shortened(&matrix.names[row], 7), colour))
                .mark(label([WIDTH - 1.0, layout.y(row)], &exact(sum.into()), Colour::Ink));
        }
    }
    if layout.inputs <= MAX_LABELS {
        for (input, &value) in matrix.values.iter().enumerate() {
            let text = if value == 0 { "dead".into() } else { signed(value.into()) };
            space = space.mark(Label::new([layout.x(input), -13.5], text));
        }
    }
    if matrix.settings.decision == Decision::Threshold {
        let at = layout.bar_end(matrix.settings.threshold);
        let label = Label { colour: Colour::Accent, ..Label::new([at, -8.0], "threshold") };
        space = space.mark(Line::upright(at, [-6.0, bottom], Colour::Accent, Stroke::Dashed)).mark(label);
    }
    space.mark(Line::upright(ZERO, [0.0, bottom], Colour::Ink, Stroke::Segments))
}

/// A disc for each input and each weight, and a wire for each input that is alive.
fn discs(matrix: &Recogniser, layout: &Layout) -> Vec<Mark> {
    let radius = 0.42 * layout.column_width.min(layout.row_height);
    let alive = (0..layout.inputs).filter(|&input| matrix.values[input] != 0);
    let wires = alive.flat_map(|input| [[layout.x(input), INPUTS_AT], [layout.x(input), layout.bottom()]]);
    let mut places = vec![];
    let mut weights = vec![];
    for (row, pattern) in matrix.patterns.iter().enumerate() {
        for (input, &weight) in pattern.iter().enumerate() {
            places.push([layout.x(input), layout.y(row)]);
            // A weight on a dead input is drawn small, since it adds nothing.
            weights.push(f64::from(weight) * if matrix.values[input] == 0 { 0.15 } else { 1.0 });
        }
    }
    let inputs = (0..layout.inputs).map(|input| [layout.x(input), INPUTS_AT]).collect();
    vec![
        Line::new(wires.collect(), Colour::Muted, Stroke::Segments).into(),
        Units::new(places, weights, 0.72 * radius).into(),
        Units::new(inputs, matrix.values.iter().map(|&value| value.into()).collect(), radius).into(),
    ]
}

fn strips(matrix: &Recogniser, layout: &Layout) -> Vec<Mark> {
    let strip = |signs: &[i8], top, bottom| Raster {
        area: Some([SPAN[0], top, SPAN[1], bottom]),
        ..Raster::spins([layout.inputs, signs.len() / layout.inputs], signs)
    };
    vec![strip(&matrix.values, -10.0, -4.0).into(), strip(&matrix.patterns.concat(), 0.0, layout.bottom()).into()]
}

/// As on the stage: the input, then each pattern with its sum.
fn crossbar_table(matrix: &Recogniser, sums: &[f32]) -> DataTable {
    let winners = matrix.winners(sums);
    let answers = (0..sums.len()).map(|row| f64::from(winners.contains(&row)));
    let mut table = DataTable::default()
        .texts("row", ["input"].into_iter().chain(matrix.names.iter().map(String::as_str)))
        .numbers("sum", [f32::NAN].iter().chain(sums).copied())
        .numbers("answers", [f64::NAN].into_iter().chain(answers));
    for (input, name) in matrix.input_names.iter().enumerate() {
        table = table.numbers(name, [&matrix.values].into_iter().chain(&matrix.patterns).map(|row| row[input]));
    }
    table
}

fn input_picture(matrix: &Recogniser, context: &Context) -> Panel {
    let picture = Space::lattice(Lattice::Square(matrix.size()))
        .mark(Raster::spins(matrix.size(), &matrix.values))
        .tap_tool("paint", "Flip", "Flip an input");
    Panel::space("input", "The input as a picture", picture)
        .half()
        .data(context, || DataTable::grid("input", matrix.size(), |input| matrix.values[input].into()))
}

fn pattern_cards(matrix: &Recogniser, sums: &[f32], context: &Context) -> Panel {
    let card = |(index, pattern): (usize, &Vec<i8>)| Card {
        chosen: matrix.source() == Some(index),
        choose: Some("choose"),
        rename: Some("rename"),
        remove: (matrix.patterns.len() > 1).then_some("remove"),
        ..Card::new(index, matrix.names[index].clone(), Raster::spins(matrix.size(), pattern))
    };
    Panel::cards("patterns", "Patterns", matrix.patterns.iter().enumerate().map(card).collect())
        .invite("Choose one as the input.")
        .data(context, || {
            let weight = |row: usize, input: usize| matrix.patterns[row][input].into();
            DataTable::matrix("pattern", &matrix.names, &matrix.input_names, weight).numbers("state", sums.to_vec())
        })
}

fn damage_table(counts: &[[u32; 3]], context: &Context) -> Panel {
    const HEADINGS: [&str; 4] = ["Inputs", "Right", "Tied", "Wrong or none"];
    let mut names = vec![];
    for kind in ["dead", "flipped"] {
        names.extend((1..=MAX_DAMAGED).map(|count| format!("{count} {kind}")));
    }
    let rows = names.iter().zip(counts).map(|(name, counts)| number_row(name, &counts.map(f64::from), exact));
    Panel::table("damage", "Every way to damage every pattern", Table::new(&HEADINGS, rows.collect())).data(
        context,
        || {
            DataTable::matrix("damage (inputs \\ answer)", &names, &texts(&HEADINGS[1..]), |row, answer| {
                counts[row][answer].into()
            })
        },
    )
}

pub fn display(matrix: &Recogniser, context: &Context) -> Display {
    let sums = matrix.sums();
    let inputs = matrix.values.len();
    let mut probe =
        Probe { scrub: None, ..Probe::new(&matrix.net, matrix.unit_names(), &as_singles(&matrix.values), context) };
    if context.focus("net").is_none() {
        let pointed_row = context.focus("matrix").and_then(|point| cell_at(matrix, point).0);
        probe.unit = inputs + pointed_row.unwrap_or(largest(&sums));
    }
    let stage = crossbar(matrix, &sums, probe.unit.checked_sub(inputs));
    let mut panels = vec![
        Panel::space("matrix", "Each row of weights is a stored pattern", stage)
            .data(context, || crossbar_table(matrix, &sums)),
    ];
    if matrix.settings.height > 1 {
        panels.push(input_picture(matrix, context));
    }
    panels.push(pattern_cards(matrix, &sums, context));
    let look = |unit: usize| (probe.activities[unit] / if unit < inputs { 1.0 } else { inputs as f32 }, String::new());
    let net = probe.diagram.values(probe.unit, None, &look);
    panels.push(probe.panel("The same matrix as a net", net).data(context, || probe.links()));
    let damage = matrix.damage();
    if !damage.is_empty() {
        panels.push(damage_table(&damage, context));
    }

    let table =
        File::table("Each row becomes a pattern of on (1) and off, named by its target.", [1, 128], [1, 1], false);
    let files = vec![
        import::file(matrix.size()),
        File { label: "Your table…", ..table },
        File::export(&[("patterns", "Patterns", "txt"), ("weights", "Weights", "csv")]),
    ];
    let mut verbs = vec![Verb::new("store", "Store", "Add the input as a new row of weights")];
    if matrix.input.has_killed() {
        verbs.push(Verb::new("revive", "Revive", "Bring back all inputs that were killed by hand"));
    }
    Display { verbs, files, ..Display::new(panels, probe.inspection("for this input")) }
}
