//! The editor's sheet, the chosen unit's properties, and the matrix.

use super::*;

/// A diagram of more units could not be read.
const MAX_DRAWN_UNITS: usize = 64;
/// As many as a plot has colours.
const MAX_TRACED_UNITS: usize = 7;
const MAX_TABLE_UNITS: usize = 12;
const MAX_UNROLLED_LINKS: usize = 400;
const TRACED_STEPS: u32 = 80;
const UNROLLED_STEPS: usize = 4;
const PICTURE_SIDE: usize = 256;

pub fn display(editor: &Editor, context: &Context) -> Display {
    let circuit = &editor.circuit;
    let count = circuit.blueprint.count();
    let show = if count > MAX_DRAWN_UNITS { Drawing::Matrix } else { editor.settings.show };
    let id = id_of(show);
    let pointed =
        |axis: usize| context.focus(id).map_or(0, |point| (point[axis] as usize).min(count.saturating_sub(1)));
    let unit = if show == Drawing::Diagram { circuit.blueprint.pointed(context, id, 0) } else { pointed(1) };
    let source = if show == Drawing::Matrix { pointed(0) } else { unit };
    let stage = match show {
        Drawing::Matrix if count > 0 => {
            Panel::space(id, "Weights: to (rows) and from (columns)", picture(editor, [source, unit]))
                .data(context, || weight_table(circuit))
        }
        Drawing::Unrolled if count > 0 => {
            let mut title = String::from("The same net, with one layer for each step");
            if circuit.blueprint.network.weights.links().nth(MAX_UNROLLED_LINKS).is_some() {
                title += &format!(" and only its first {MAX_UNROLLED_LINKS} links");
            }
            Panel::space(id, title, unrolled(circuit, unit))
                .data(context, || circuit.history(0..count, UNROLLED_STEPS as u32 - 1))
        }
        _ => Panel::space(id, "The net", sheet(circuit, unit))
            .invite("Drag a link up or down to change its weight.")
            .data(context, || circuit.unit_table("state")),
    };

    let mut panels = vec![stage];
    if count > 0 {
        panels.push(properties(context, circuit, unit));
        panels.extend(drawn_signal(context, circuit, unit));
    }
    // Even a blank sheet has these. If they came with the first unit, the sheet would make room under the user's hand.
    panels.extend(traces(context, circuit, unit));
    panels.extend(editor.study.panels(context, editor));
    panels.push(weights(context, circuit, unit, source));
    panels.push(values(context, circuit, unit));
    let verbs = vec![Verb::new("layers", "Arrange in layers", ""), Verb::new("circle", "Arrange in a circle", "")];
    Display {
        verbs,
        files: vec![File { label: "Your net…", kind: FileKind::Net }, File::export(&[crate::matrix_text::EXPORT])],
        ..Display::new(panels, circuit.inspect(unit))
    }
}

/// The units are shown in pages of `size`. This is the one with `unit` on it.
fn page_of(circuit: &Circuit, unit: usize, size: usize) -> Vec<usize> {
    (unit / size * size..circuit.blueprint.count()).take(size).collect()
}

/// As in "units 8 to 14".
fn named_page(units: &[usize]) -> String {
    match units {
        [first, .., last] => format!("units {} to {}", first + 1, last + 1),
        _ => format!("unit {}", units.first().map_or(0, |unit| unit + 1)),
    }
}

/// Says so if the panel shows only some of the units.
fn paged_title(what: &str, circuit: &Circuit, units: &[usize]) -> String {
    let count = circuit.blueprint.count();
    if units.len() == count { what.into() } else { format!("{what}: {} of {count}", named_page(units)) }
}

fn traces(context: &Context, circuit: &Circuit, unit: usize) -> Vec<Panel> {
    let count = circuit.blueprint.count();
    // The traces of units that are only on or off would cover each other.
    let is_binary = count > 0 && circuit.blueprint.network.units.iter().all(|unit| unit.function == Function::Step);
    let units = page_of(circuit, unit, if is_binary { 1 } else { MAX_TRACED_UNITS });
    let history = || circuit.history(0..count, TRACED_STEPS);
    let title = paged_title("Traces", circuit, &units);
    let mut panels = vec![Panel::space("traces", title, circuit.traces(&units, TRACED_STEPS)).data(context, history)];
    if is_binary || count > MAX_TRACED_UNITS {
        let raster = circuit.raster(count, &[], TRACED_STEPS);
        panels.push(Panel::space("raster", "All units, in the order of the matrix", raster).data(context, history));
    }
    panels
}

fn values(context: &Context, circuit: &Circuit, unit: usize) -> Panel {
    let units = page_of(circuit, unit, MAX_TABLE_UNITS);
    Panel::table("values", paged_title("Values", circuit, &units), circuit.values(&units))
        .data(context, || circuit.history(0..circuit.blueprint.count(), Circuit::LISTED_STEPS))
}

fn weights(context: &Context, circuit: &Circuit, to: usize, from: usize) -> Panel {
    let count = circuit.blueprint.count();
    let rows = page_of(circuit, to, MAX_TABLE_UNITS);
    let columns = page_of(circuit, from, MAX_TABLE_UNITS);
    let table = matrix(circuit, &rows, &columns);
    let panel = if count <= MAX_TABLE_UNITS {
        Panel::table("weights", "Weights", table).invite("Paste a whole matrix into any cell.")
    } else {
        let title = format!("Weights to {} from {}, of {count}", named_page(&rows), named_page(&columns));
        Panel::table("weights", title, table).invite("Point at a unit, or at the net shown as a matrix, to see others.")
    };
    panel.below_stage().data(context, || weight_table(circuit))
}

fn weight_table(circuit: &Circuit) -> DataTable {
    let Blueprint { network, names, .. } = &*circuit.blueprint;
    DataTable::matrix("weight (to \\ from)", names, names, |to, from| network.weights.get(to, from))
}

fn sheet(circuit: &Circuit, unit: usize) -> Space {
    let arrows = Links {
        scrub: Some("weight"),
        ..circuit.blueprint.arrows(circuit.blueprint.network.weights.links().collect())
    };
    let mut space = circuit.sheet(arrows, unit, Some("move")).tap_tool(
        "add",
        "Add or move",
        "Tap to add a unit. Drag a unit to move it",
    );
    space.marks.insert(0, Area::block([0.0, 0.0, SHEET[0], SHEET[1]], Colour::Muted, 0.06).into());
    space.tools.push(
        Tool::new("link", "Link", "Drag from one unit to another, or tap both. Tap one twice to link it to itself")
            .spanning(),
    );
    space.tools.push(Tool { forceful: true, ..Tool::new("delete", "Delete", "Tap a unit or a link").tapping() });
    space
}

fn unrolled(circuit: &Circuit, unit: usize) -> Space {
    let (blueprint, count) = (&circuit.blueprint, circuit.blueprint.count());
    let (states, height) = (circuit.recent(UNROLLED_STEPS as u32 - 1).0, count.max(5) as f64);
    let place = |layer: usize, unit: usize| [height * (0.3 + layer as f64 / 3.0), unit as f64 + 0.5];
    let top = (count as f64 - height) / 2.0;
    let mut space = Space::new(Axis::bare(0.0, 1.48 * height), Axis::bare(top + 1.11 * height, top))
        .aspect(4.0 / 3.0)
        .cursor(place(0, 0), [0.0, 1.0]);
    for layer in 0..UNROLLED_STEPS {
        // Units that take turns see the new values of those before them.
        let is_new = |link: &Link| blueprint.network.order == Order::Sequential && link.1 < link.0;
        let ends = |link: Link| ([place(layer - usize::from(!is_new(&link)), link.1), place(layer, link.0)], link.2);
        let links = blueprint.network.weights.links().filter(|_| layer > 0).take(MAX_UNROLLED_LINKS).map(ends);
        let time = states[0].0 as usize + layer;
        let label = Label::new([place(layer, 0)[0], count as f64 + 0.05 * height], format!("step {time}"));
        space = space.mark(Links { arrows: Some(0.3), ..Links::new(links.collect()) }).mark(label);
    }
    for layer in 0..UNROLLED_STEPS {
        let values = states.get(layer).map_or(vec![0.0; count], |state| circuit.shown(state.1));
        space = space.mark(Units {
            chosen: Some(unit),
            ..Units::new((0..count).map(|unit| place(layer, unit)).collect(), values, 0.3)
        });
    }
    let name = |(unit, name): (usize, &String)| Label {
        align: Align::Right,
        ..Label::new([0.3 * height - 0.5, unit as f64 + 0.5], name)
    };
    blueprint.names.iter().enumerate().step_by(count / 24 + 1).map(name).fold(space, Space::mark)
}

fn picture(editor: &Editor, [from, to]: [usize; 2]) -> Space {
    let blueprint = &editor.circuit.blueprint;
    let (count, side) = (blueprint.count(), blueprint.count().min(PICTURE_SIDE));
    let raster = editor.study.picture.get_or_init(|| {
        // Where a cell stands for several weights, it shows the strongest.
        let mut cells = vec![0f32; side * side];
        for (to, from, weight) in blueprint.network.weights.links() {
            let cell = &mut cells[to * side / count * side + from * side / count];
            *cell = if weight.abs() > cell.abs().into() { weight as f32 } else { *cell };
        }
        let limit = magnitude_of_singles(&cells);
        Raster::singles([side, side], Scale::Sign { limit, pale: false }, cells)
    });
    let limit = if let Scale::Sign { limit, .. } = raster.scale { limit } else { 0.0 };
    let cursor = Points::cursor(Some([from as f64 + 0.5, to as f64 + 0.5]));
    Space::lattice(Lattice::Square([count, count])).mark(raster.clone()).mark(cursor).key(signed(-limit), signed(limit))
}

fn matrix(circuit: &Circuit, rows: &[usize], columns: &[usize]) -> Table {
    let Blueprint { network, names, .. } = &*circuit.blueprint;
    let cell = |to: usize, from: usize| {
        let label = format!("Weight from {} to {}", names[from], names[to]);
        Control::Weight(network.weights.get(to, from)).cell(label, "weight", to * names.len() + from)
    };
    let row = |&to: &usize| {
        [Cell::Text(names[to].clone())].into_iter().chain(columns.iter().map(|&from| cell(to, from))).collect()
    };
    let headings = Vec::from_iter(["to ╲ from"].into_iter().chain(columns.iter().map(|&from| names[from].as_str())));
    let blank = vec![vec![Control::Weight(0.0).cell("Paste a matrix", "paste", 0)]];
    let table =
        if rows.is_empty() { Table::new(&[], blank) } else { Table::new(&headings, rows.iter().map(row).collect()) };
    Table { paste: Some(Paste::Net), ..table }
}

fn properties(context: &Context, circuit: &Circuit, index: usize) -> Panel {
    let (blueprint, unit) = (&circuit.blueprint, &circuit.blueprint.network.units[index]);
    let mut fields = vec![
        ("Name", "names", Control::Text(blueprint.names[index].clone())),
        ("Offset", "offsets", Control::Number(unit.offset)),
        ("Function", "activations", Control::Choice(id_of(unit.function), Function::CHOICES)),
        ("Time constant", "taus", Control::Number(unit.time_constant)),
        ("Hold", "holds", Control::Choice(id_of(unit.hold), Hold::CHOICES)),
        ("Start", "start", Control::Number(blueprint.start[index])),
        ("Input", "shape", Control::Choice(id_of(unit.signal.shape), Wave::CHOICES)),
        ("Value now", "now", Control::Number(circuit.state()[index])),
    ];
    let Signal { shape, level, time, .. } = unit.signal;
    fields.extend((shape != Wave::None).then_some(("Level", "level", Control::Number(level))));
    let timing = matches!(shape, Wave::Pulse | Wave::Step | Wave::Sine).then_some(if shape == Wave::Sine {
        "Period"
    } else {
        "At step"
    });
    fields.extend(timing.map(|label| (label, "time", Control::Number(time.into()))));
    let cells = |(label, act, control): &(&str, &'static str, Control)| {
        [Cell::Text(label.to_string()), control.clone().cell(*label, act, index)]
    };
    let table = Table::new(&[], fields.chunks(2).map(|pair| pair.iter().flat_map(cells).collect()).collect());
    Panel::table("unit", "The chosen unit", table).below_stage().data(context, || {
        let mut table = DataTable::default();
        for (label, _, control) in fields {
            table = match control {
                Control::Number(number) | Control::Weight(number) => table.numbers(label, [number]),
                Control::Flag(flag) => table.numbers(label, [flag]),
                Control::Text(text) => table.texts(label, [text]),
                Control::Choice(id, _) => table.texts(label, [id]),
            };
        }
        table
    })
}

fn drawn_signal(context: &Context, circuit: &Circuit, unit: usize) -> Option<Panel> {
    let signal = Some(&circuit.blueprint.network.units[unit].signal).filter(|signal| signal.shape == Wave::Drawn)?;
    let samples = signal.samples.iter().map(|sample| sample.clamp(-1.0, 1.0)).collect();
    let mut space = Space::bars("step", samples, [-1.0, 1.0]).cursor([1.0, 0.0], [1.0, -0.2]);
    space.tools.push(Tool { item: Some(unit), ..Tool::new("draw", "Draw", "") });
    let table = || {
        DataTable::counting("step", 1, signal.samples.len())
            .numbers("input", signal.samples.iter().map(|sample| signal.level * sample))
    };
    Some(
        Panel::space("signal", "Its input, which repeats", space)
            .invite("Draw on it.")
            .below_stage()
            .data(context, table),
    )
}
