//! Examples as points on the plane of their first two columns, the net's answers behind them, and editing by hand.

use super::*;

/// More points than this would hide the surface.
const MAX_POINTS: usize = 1000;
/// The shades that a byte has room for in each of the seven colours.
const STRENGTHS: u8 = 36;

/// Thins out points evenly, without falling in step with any pattern in their order.
pub fn is_shown(place: usize, count: usize) -> bool {
    (place as f64 * std::f64::consts::SQRT_2).fract() * (count as f64) < MAX_POINTS as f64
}

/// These show on both themes. With the three shapes of points, they tell 21 classes apart.
pub fn colour(class: usize) -> Colour {
    use Colour::*;
    [Negative, Positive, Class(1, 5), Accent, Ink, Class(4, 5), Muted][class % 7]
}

/// A column's value at a share, from −1 to 1, of its picture.
pub fn along(data: &Data, column: usize, share: f64) -> f64 {
    data.views[column][0] + share * data.views[column][1]
}

/// With a single input, the second column is the first target.
pub fn point(data: &Data, row: usize) -> [f64; 2] {
    [0, 1].map(|column| data.rows.cell(row, column))
}

fn is_centred(data: &Data) -> bool {
    matches!(data.rows.names[0].as_str(), "x" | "x₁") && data.views[1][0] == 0.0
}

pub fn space(data: &Data) -> Space {
    let names = if data.rows.columns() == 1 { ["x", "y"] } else { ["x₁", "x₂"] };
    // A name at the side has room only next to a tick as short as 0.
    let names = if is_centred(data) { names } else { ["", ""] };
    let [x, y] = [0, 1].map(|column| Axis::new(names[column], along(data, column, -1.0), along(data, column, 1.0)));
    let [[x0, across], [y0, up]] = [data.views[0], data.views[1]];
    Space::new(x, y).aspect(1.0).cursor([x0, y0], [across / 23.0, -up / 23.0])
}

/// A title that says which of the user's columns the axes are.
pub fn title(data: &Data, title: &str) -> String {
    let [across, up] = [0, 1].map(|column| shortened(&data.rows.names[column], 24));
    let title = if is_centred(data) { title.into() } else { format!("{title}: {across} across, {up} up") };
    match data.rows.columns() {
        ..=2 => title,
        columns => format!("{title} (2 of {columns} inputs)"),
    }
}

/// A whole row of inputs for a point. Columns after the first two stay at their middles.
pub fn inputs_at(data: &Data, point: [f64; 2]) -> impl Iterator<Item = f64> {
    (0..data.rows.columns()).map(move |column| point.get(column).copied().unwrap_or(data.views[column][0]))
}

fn place(data: &Data, [across, down]: [usize; 2], cell: usize) -> [f64; 2] {
    let share = |place: usize, count: usize| (2 * place + 1) as f64 / count as f64 - 1.0;
    [along(data, 0, share(cell % across, across)), along(data, 1, -share(cell / across, down))]
}

/// What the net is given on a grid over the plane, from the top.
pub fn sheet(data: &Data, size: [usize; 2]) -> Vec<f32> {
    let rows = Vec::from_iter((0..size[0] * size[1]).flat_map(|cell| inputs_at(data, place(data, size, cell))));
    data.encoded(&mut rows.chunks(data.rows.columns()))
}

/// The places of a square [`sheet`], in the user's units.
pub fn sheet_table(data: &Data, side: usize) -> DataTable {
    let mut table = DataTable::default();
    for axis in 0..data.rows.columns().min(2) {
        let places = (0..side * side).map(|cell| place(data, [side, side], cell)[axis]);
        table = table.numbers(&data.rows.names[axis], places);
    }
    table
}

/// Large nets get coarser pictures, to keep the frame rate.
pub fn resolution(net: &Net, finest: usize) -> usize {
    ((3e7 / net.weights().len() as f64).sqrt() as usize).clamp(8, finest)
}

/// The line on which values on a square sheet pass zero.
pub fn border(data: &Data, side: usize, values: &[f32]) -> Line {
    contours(values, side, 1e30, &|cell| place(data, [side, side], cell))
}

/// The plane with the net's answers for the first target. `hard` shows only which way it decides.
pub fn answers(learner: &Learner, hard: bool) -> Space {
    let (Learner { data, net, .. }, side) = (learner, resolution(&learner.net, 80));
    if data.rows.columns() == 1 {
        let inputs = Vec::from_iter((0..4 * side).map(|cell| place(data, [4 * side, 1], cell)[0]));
        let answers = learner.answer(&inputs).into_iter().step_by(data.labels.len());
        let points = inputs.iter().zip(answers).map(|(&x, y)| [x, y]).collect();
        return space(data).mark(Line::new(points, Colour::Accent, Stroke::Bold));
    }
    let (outputs, classes) = (outputs_for(net, &sheet(data, [side, side])), data.labels[0].len());
    let outputs = outputs.chunks(net.outputs().len());
    if classes > 2 {
        return classes_of(data, side, &Vec::from_iter(outputs.map(|row| &row[..classes])), hard);
    }
    let values = Vec::from_iter(outputs.map(|row| if classes == 2 { 2.0 * row[0] - 1.0 } else { row[0] }));
    let border = border(data, side, &values);
    let values = if hard { values.into_iter().map(f32::signum).collect() } else { values };
    let ends = [-1.0, 1.0].map(|end| signed(data.to_user(end, data.rows.columns())));
    let ends = if classes == 2 { [0, 1].map(|class| class_name(data, class)) } else { ends };
    let [low, high] = ends.map(|end| shortened(&end, 16));
    let raster = Raster::singles([side, side], Scale::Sign { limit: 1.0, pale: true }, values).texture(Texture::Smooth);
    space(data).mark(raster).mark(border).key(low, high)
}

/// A label of the first target. A number is called a class, so that it is not taken for a unit's value.
pub fn class_name(data: &Data, class: usize) -> String {
    match data.rows.words[0].get(class) {
        Some(word) => word.clone(),
        None => format!("class {}", exact(data.labels[0][class])),
    }
}

/// Each class's region, in the colour of its points. It deepens with the class's lead over the next.
fn classes_of(data: &Data, side: usize, outputs: &[&[f32]], hard: bool) -> Space {
    let lead = |row: &[f32], class: usize| {
        row[class] - (0..row.len()).filter(|&it| it != class).fold(f32::MIN, |top, it| top.max(row[it]))
    };
    let levels = outputs.iter().map(|row| {
        let class = largest(row);
        let sureness = if hard { 1.0 } else { lead(row, class).min(1.0) };
        STRENGTHS * (class % 7) as u8 + (f32::from(STRENGTHS - 1) * sureness).round() as u8
    });
    let regions = Raster::bytes(
        [side, side],
        Scale::Classes { colours: std::array::from_fn(colour), strengths: STRENGTHS },
        levels.collect(),
    );
    let (mut space, count) = (space(data).mark(regions.texture(Texture::Smooth)), data.labels[0].len());
    for class in 0..count.min(10) {
        space = space.mark(border(data, side, &Vec::from_iter(outputs.iter().map(|row| lead(row, class)))));
    }
    space
}

/// Adds the examples, each at its `place`. Those held out of training are hollow.
pub fn points(learner: &Learner, mut space: Space, sets: &[bool], place: &dyn Fn(usize) -> [f64; 2]) -> Space {
    let (data, classes) = (&learner.data, learner.data.labels[0].len().max(2));
    let class = |row: usize| match data.rows.targets_of(row)[0] {
        value if data.labels[0].is_empty() => {
            usize::from(data.rows.columns() == 1 || data.to_net(value, data.rows.columns()) >= 0.0)
        }
        value => data.class(value),
    };
    let size = if data.rows.count() <= 16 {
        1.8
    } else if data.rows.count() > 1000 {
        0.65
    } else {
        1.0
    };
    for (held, wanted) in sets.iter().flat_map(|&held| (0..classes).rev().map(move |class| (held, class))) {
        let rows = &learner.sample[usize::from(held)];
        let rows = (0..rows.len()).filter(|&at| is_shown(at, rows.len())).map(|at| rows[at] as usize);
        let points = Vec::from_iter(rows.filter(|&row| class(row) == wanted).map(place));
        let (shape, radius) = [(Glyph::Diamond, 5.0), (Glyph::Circle, 4.0), (Glyph::Star, 6.0)][wanted % 3];
        let label = (wanted == 1 && sets.len() > 1 && !points.is_empty()).then_some(if held {
            "validation"
        } else {
            "training"
        });
        let grab = (is_editable(data) && !data.rows.is_imported).then_some("move");
        let middle = points.get(points.len() / 2).copied();
        space = space.mark(Points {
            hollow: held,
            label,
            grab,
            ..Points::new(points, colour(wanted), shape, size * radius)
        });
        if let Some(at) = middle.filter(|_| classes > 2 && !held && !data.rows.words[0].is_empty()) {
            let name = shortened(&data.rows.words[0][wanted], 16);
            space = space.mark(Label::ink(at, &name));
        }
    }
    space
}

/// Every edit stores the whole table again, so large ones are left alone.
pub fn is_editable(data: &Data) -> bool {
    data.rows.columns() <= 2 && data.labels.len() <= 1 && data.rows.count() <= 12_000
}

/// The tools for adding points, with their labels and the target that each gives.
fn pens(data: &Data) -> Vec<(&'static str, &'static str, Option<f64>)> {
    let both = |low, high| vec![("plus", "Add ●", Some(high)), ("minus", "Add ◆", Some(low))];
    match (data.rows.columns(), data.labels.first().map(Vec::as_slice)) {
        (1, Some([])) => vec![("add", "Add", None)],
        (_, Some(&[low, high])) => both(low, high),
        (_, Some([])) => both(data.to_user(-1.0, 2), data.to_user(1.0, 2)),
        _ => vec![],
    }
}

/// Imported rows are only changed by a tool that the user has chosen.
pub fn tools(data: &Data, mut space: Space) -> Space {
    if !is_editable(data) {
        return space;
    }
    let is_imported = data.rows.is_imported;
    let help = if is_imported { "Add a row to your table" } else { "Add a point. Drag any point to move it" };
    for (act, label, _) in pens(data) {
        space = space.tap_tool(act, label, help);
    }
    if space.tools.is_empty() || is_imported {
        space = space.tool("move", "Move", "Move the nearest point");
    }
    space.tools.push(Tool { forceful: true, ..Tool::new("delete", "Delete", "Delete the points that you pass") });
    Space { inspects_first: is_imported, ..space }
}

pub fn clamped(data: &Data, point: [f64; 2]) -> [f64; 2] {
    [0, 1].map(|axis| point[axis].clamp(along(data, axis, -1.0), along(data, axis, 1.0)))
}

/// In halves of the picture.
fn away(data: &Data, row: usize, to: [f64; 2]) -> f64 {
    let from = point(data, row);
    libm::hypot((from[0] - to[0]) / data.views[0][1], (from[1] - to[1]) / data.views[1][1])
}

/// Removes the rows near a path. The last row fills each gap, so that no other changes between training and
/// validation. The last point of a class stays, because the net's outputs stand for the classes.
pub fn erase(data: &mut Data, path: &[[f64; 2]], reach: f64) {
    for row in (0..data.rows.count()).rev() {
        let is_alike = |other: &usize| !data.classifies() || data.rows.targets_of(*other) == data.rows.targets_of(row);
        if path.iter().any(|&point| away(data, row, point) < reach)
            && (0..data.rows.count()).filter(is_alike).nth(1).is_some()
        {
            data.rows.swap_remove(row);
        }
    }
}

/// Carries out one of the [`tools`], and keeps the training.
pub fn edit(learner: &mut Learner, action: &Action) -> Result<Effect> {
    let (data, pens) = (&*learner.data, pens(&learner.data));
    let pen = pens.iter().find(|pen| pen.0 == action.name);
    if !is_editable(data) || pen.is_none() && !matches!(action.name.as_str(), "move" | "delete") {
        return Err(action.unknown(&Vec::from_iter(pens.iter().map(|pen| pen.0).chain(["move", "delete", "weight"]))));
    }
    let ([first, last], columns, mut next) = (action.ends()?, data.rows.columns(), data.clone());
    let last = clamped(data, last);
    if let Some((.., target)) = pen {
        next.rows.push(&last[..columns], &[target.unwrap_or(last[1])]);
    } else if action.name == "move" {
        let rows = 0..data.rows.count();
        let row = rows.min_by(|&a, &b| away(data, a, first).total_cmp(&away(data, b, first))).unwrap_or(0);
        next.rows.inputs[row] = last[..columns].into();
        if columns == 1 && !data.classifies() {
            next.rows.targets[row] = last[1];
        }
    } else {
        erase(&mut next, &action.path, 0.07);
    }
    learner.teach(Rc::new(next.prepared()));
    Ok(Effect::Keep(learner.data.rows.to_setup()))
}
