//! What the net has learned so far: over the inputs, unit by unit, and over time.

use super::*;
use data::REACH;
use neuroid_core::feedforward::Head;

/// More points than this would hide the surface.
const MOST_POINTS: usize = 2000;
const MOST_TERMS: usize = 16;

pub fn display(learner: &Learner, context: &Context) -> Display {
    let (net, diagram) = (&learner.net, Diagram::new(&learner.net));
    let unit = context.focus("net").map_or(net.outputs().start, |point| diagram.unit_at(point));
    let (side, units) = (resolution(learner, 20), net.outputs().end);
    let activities = net.activities(&sheet(learner, [side, side]), 0..units);
    let picture = |unit: usize| {
        let values =
            Vec::from_iter(activities[unit..].iter().step_by(units).map(|&value| centred(learner, unit, value)));
        let limit = values.iter().fold(0.25, |limit: f32, value| limit.max(value.abs())).into();
        Raster::singles([side, side], Scale::Sign { limit, pale: false }, values).texture(Texture::Smooth)
    };

    let mut series = vec![("training", losses(learner, context, 0))];
    series.extend(learner.data.validates().then(|| ("validation", losses(learner, context, 1))));
    let panels = vec![
        Panel::space("data", "What the net answers", stage(learner, context.focus("data"))),
        Panel::space(
            "net",
            "What each unit responds to. Drag a link to change its weight",
            diagram.draw(unit, "weight", &picture),
        ),
        Panel::space("loss", "Loss", time_plot(context, ("epoch", 100.0), true, series)),
    ];
    Display::new(panels, inspect(learner, unit, context.focus("data")))
}

/// A shared run has no trace before its checkpoint, so the milestones stand in.
fn losses(learner: &Learner, context: &Context, index: usize) -> Vec<[f64; 2]> {
    let trace = context.trace(index);
    let milestones = learner.milestones.iter().map(|milestone| [milestone[0].into(), milestone[1 + index].into()]);
    [milestones.filter(|point: &[f64; 2]| point[0] < trace[0][0]).collect(), trace].concat()
}

/// Large nets get coarser pictures, to keep the frame rate.
fn resolution(learner: &Learner, finest: usize) -> usize {
    ((3e7 / learner.net.weights().len() as f64).sqrt() as usize).clamp(8, finest)
}

/// Inputs on a grid over the stage, from the top. Inputs after the first two stay at their centres.
fn sheet(learner: &Learner, [across, down]: [usize; 2]) -> Vec<f32> {
    let along = |place: usize, count: usize| (REACH * ((2 * place + 1) as f64 / count as f64 - 1.0)) as f32;
    let row = |cell: usize| {
        [along(cell % across, across), -along(cell / across, down)].into_iter().chain(std::iter::repeat(0.0))
    };
    (0..across * down).flat_map(|cell| row(cell).take(learner.data.columns())).collect()
}

/// Probabilities and logistic units are shown about their midpoint, where they change their mind.
fn centred(learner: &Learner, unit: usize, value: f32) -> f32 {
    let is_logistic = match learner.net.outputs().contains(&unit) {
        true => learner.data.head() != Head::Linear,
        false => unit >= learner.net.inputs() && learner.settings.activation == Activation::Logistic,
    };
    if is_logistic { 2.0 * value - 1.0 } else { value }
}

fn stage(learner: &Learner, pointed: Option<[f64; 2]>) -> Space {
    let data = &learner.data;
    let axis = |label, column| Axis::new(label, data.to_user(-REACH, column), data.to_user(REACH, column));
    let names = if data.columns() == 1 { ["x", "y"] } else { ["x₁", "x₂"] };
    let space = Space::new(axis(names[0], 0), axis(names[1], 1))
        .aspect(1.0)
        .cursor([0, 1].map(|column| data.scales[column][0]), [data.scales[0][1] / 20.0, -data.scales[1][1] / 20.0]);
    let mut space = if data.columns() == 1 { curve(learner, space) } else { surface(learner, space) };

    let classes = data.labels.len().max(2);
    let class = |row: usize| match data.labels.iter().position(|&label| label == data.targets[row]) {
        Some(class) => class,
        None => usize::from(data.columns() == 1 || data.targets[row] >= data.scales[data.columns()][0]),
    };
    for (held, wanted) in [false, true].into_iter().flat_map(|held| (0..classes).rev().map(move |class| (held, class)))
    {
        let rows = data.examples(held).rows.iter().step_by(data.rows() / MOST_POINTS + 1).map(|&row| row as usize);
        let points = Vec::from_iter(rows.filter(|&row| class(row) == wanted).map(|row| data.point(row)));
        let colour = if classes == 2 {
            [Colour::Negative, Colour::Positive][wanted]
        } else {
            Colour::Class(wanted as u8, classes as u8)
        };
        let (shape, radius) = [(Glyph::Diamond, 5.0), (Glyph::Circle, 4.0)][wanted % 2];
        let label = (wanted == 1 && !points.is_empty()).then_some(if held { "validation" } else { "training" });
        let grab = (data.columns() <= 2).then_some("move");
        space = space.mark(Points { hollow: held, label, grab, ..Points::new(points, colour, shape, radius) });
    }
    for (act, _) in data.pens() {
        let label = match act {
            "plus" => "Add ●",
            "minus" => "Add ◆",
            _ => "Add",
        };
        space = space.tool(act, label, "Add a point. Drag any point to move it");
    }
    if data.columns() <= 2 {
        space.tools.push(Tool { forceful: true, ..Tool::new("delete", "Delete", "Delete the points that you pass") });
    }
    space.mark(Points::cursor(pointed))
}

fn curve(learner: &Learner, space: Space) -> Space {
    let (data, inputs) = (&learner.data, sheet(learner, [4 * resolution(learner, 64), 1]));
    let answers = data.answers(&learner.net.predict(&inputs));
    let points = inputs.iter().zip(answers).map(|(&x, y)| [data.to_user(x.into(), 0), y]).collect();
    space.mark(Line::new(points, Colour::Accent, Stroke::Bold))
}

fn surface(learner: &Learner, space: Space) -> Space {
    let (data, side) = (&learner.data, resolution(learner, 80));
    let outputs = learner.net.predict(&sheet(learner, [side, side]));
    if data.head() == Head::Softmax {
        let classes =
            data.answers(&outputs).into_iter().map(|answer| data.labels.partition_point(|&label| label < answer) as u8);
        return space.mark(Raster::bytes(
            [side, side],
            Scale::Cycle { states: data.labels.len() as u8 },
            classes.collect(),
        ));
    }
    let values = Vec::from_iter(outputs.into_iter().map(|value| centred(learner, learner.net.outputs().start, value)));
    let along = |place: usize| REACH * ((2 * place + 1) as f64 / side as f64 - 1.0);
    let border = contours(&values, side, 1e30, &|cell| {
        [data.to_user(along(cell % side), 0), data.to_user(-along(cell / side), 1)]
    });
    let [low, high] =
        <[f64; 2]>::try_from(&data.labels[..]).unwrap_or([-1.0, 1.0].map(|end| data.to_user(end, data.columns())));
    let raster = Raster::singles([side, side], Scale::Sign { limit: 1.0, pale: true }, values).texture(Texture::Smooth);
    space.mark(raster).mark(border).key(signed(low), signed(high))
}

/// One unit's sum for the input last pointed at, or else for the first example.
fn inspect(learner: &Learner, unit: usize, pointed: Option<[f64; 2]>) -> Inspection {
    let (net, data) = (&learner.net, &learner.data);
    let point = pointed.unwrap_or(data.point(0));
    let inputs =
        Vec::from_iter((0..data.columns()).map(|column| point.get(column).copied().unwrap_or(data.scales[column][0])));
    let at = Vec::from_iter(inputs.iter().take(2).map(|&value| number(value))).join(", ");
    let activities = net.activities(&data.scaled(&inputs), 0..net.outputs().end);
    let output = number(activities[unit].into());
    let Some(depth) = net.layers().iter().position(|layer| layer.to.contains(&unit)) else {
        return Inspection::new(format!("Input {} at ({at})", unit + 1), vec![format!("It passes on {output}.")]);
    };
    let layer = &net.layers()[depth];
    let (index, count) = (unit - layer.to.start, layer.from.len());
    let links = (0..count).map(|from| {
        (
            format!("{} {}", if depth == 0 { "input" } else { "unit" }, from + 1),
            activities[layer.from.start + from],
            layer.matrix.start + index * count + from,
        )
    });
    let terms = Vec::from_iter([("bias".into(), 1.0, layer.biases.start + index)].into_iter().chain(links));
    let sum: f64 = terms.iter().map(|(_, input, item)| f64::from(input * net.weights()[*item])).sum();
    let row = |(name, input, item): (String, f32, usize)| {
        let (input, value) = (f64::from(input), f64::from(net.weights()[item]));
        let weight = Control::Number(value).cell(format!("Weight of {name}"), "weight", item);
        vec![Cell::Text(name), Cell::Text(number(input)), weight, Cell::Text(number(input * value))]
    };
    let (title, function) = match (net.outputs().contains(&unit), data.head(), learner.settings.activation) {
        (true, head, _) => (format!("Output {}", index + 1), ["", "logistic", "softmax"][head as usize]),
        (false, _, function) => {
            (format!("Layer {}, unit {}", depth + 1, index + 1), ["tanh", "logistic", "rectifier"][function as usize])
        }
    };
    let more = if terms.len() > MOST_TERMS {
        format!(", with {} not listed", counted(terms.len() - MOST_TERMS, "term"))
    } else {
        String::new()
    };
    let lines = vec![format!("Sum {sum}{more}; output {function}({sum}) = {output}.", sum = number(sum))];
    Inspection::new(format!("{title} at ({at})"), lines)
        .table(&["From", "Value", "Weight", "Product"], terms.into_iter().take(MOST_TERMS).map(row).collect())
}
