//! The line among the points, the truth table, and the unit with its hidden helper.

use super::*;

pub fn is_truth_table(data: &Data) -> bool {
    let is_binary = |row: &Rc<[f64]>| row.iter().all(|&input| input == 0.0 || input == 1.0);
    data.rows.count() <= 16
        && data.labels[0] == [0.0, 1.0]
        && data.rows.words[0].is_empty()
        && data.rows.inputs.iter().all(is_binary)
}

fn sum(learner: &Learner, row: usize) -> f64 {
    let inputs = learner.data.inputs_of(row).iter().chain(&[1.0]);
    inputs.zip(learner.net.weights()).map(|(input, weight)| f64::from(input * weight)).sum()
}

/// Every point with the unit's answer and its sum.
pub fn answers(learner: &Learner) -> DataTable {
    let rows = learner.data.rows.all();
    let sums = rows.iter().map(|&row| sum(learner, row as usize));
    tables::predictions(learner, &rows).numbers("weighted sum with the bias", sums)
}

pub fn mistakes_plot(learner: &Learner, context: &Context) -> Panel {
    let traced = context.trace(3);
    // A checkpoint holds shares, which give numbers only as far back as the points have stayed the same.
    let known = f64::from(learner.changed_at)..traced[0][0];
    let count = learner.data.rows.count() as f64;
    let earlier = learner.history.line(context, 2).into_iter().filter(|[step, _]| known.contains(step));
    let points = earlier.map(|[step, share]| [step, (share * count).round()]).chain(traced).collect();
    let series = vec![("mistakes", points)];
    Panel::over_time("mistakes", "Points that are wrong", context, ("correction", 20.0), false, series)
}

/// The part of a convex polygon where `height` is positive, and the points where its edges cross zero.
fn cut(polygon: &[[f64; 2]], height: &dyn Fn([f64; 2]) -> f64) -> (Vec<[f64; 2]>, Vec<[f64; 2]>) {
    let (mut part, mut crossings) = (vec![], vec![]);
    for (&from, &to) in polygon.iter().zip(polygon.iter().cycle().skip(1)) {
        let (here, there) = (height(from), height(to));
        part.extend((here > 0.0).then_some(from));
        if (here > 0.0) != (there > 0.0) {
            let crossing = [0, 1].map(|axis| from[axis] + (to[axis] - from[axis]) * here / (here - there));
            part.push(crossing);
            crossings.push(crossing);
        }
    }
    (part, crossings)
}

/// The plane, shaded by the unit's answer. The hidden unit shifts the line wherever it fires.
pub fn flat(learner: &Learner, next: Option<usize>, conflict: Option<&[usize]>) -> Panel {
    let (data, has_helper) = (&*learner.data, learner.data.plan.features.gate);
    let corners = [[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0]]
        .map(|it| [0, 1].map(|axis| plane::along(data, axis, it[axis])));
    let gate = |[x, y]: [f64; 2]| if has_helper { data.to_net(x, 0) + data.to_net(y, 1) - 1.5 } else { -1.0 };
    let mut after = learner.clone();
    Rule::default().advance(&mut after, 1);
    let (mut space, mut lines) = (plane::space(data), vec![]);
    for (hidden, side) in [(0.0, -1.0), (1.0, 1.0)] {
        let region = cut(&corners, &|point| side * gate(point)).0;
        let sum = |net: &Net, [x, y]: [f64; 2]| {
            let w = Vec::from_iter(net.weights().iter().map(|&weight| f64::from(weight)));
            w[0] * data.to_net(x, 0) + w[1] * data.to_net(y, 1) + w[2] * hidden + w[w.len() - 1]
        };
        let (on, line) = cut(&region, &|point| sum(&learner.net, point));
        let off = cut(&region, &|point| f64::MIN_POSITIVE - sum(&learner.net, point)).0;
        space = space.mark(Area::new(on, Colour::Positive, 0.16)).mark(Area::new(off, Colour::Negative, 0.14));
        let coming = Line::new(cut(&region, &|point| sum(&after.net, point)).1, Colour::Muted, Stroke::Dashed);
        let pair = [(coming, "next"), (Line::new(line, Colour::Ink, Stroke::Solid), "now")];
        lines.extend(pair.map(|(line, label)| if hidden == 0.0 { line.label(label) } else { line }));
    }
    lines.extend(
        has_helper.then(|| Line::new(cut(&corners, &gate).1, Colour::Accent, Stroke::Dashed).label("hidden unit")),
    );
    for (class, colour) in [(0.0, Colour::Negative), (1.0, Colour::Positive)].into_iter().filter(|_| !has_helper) {
        let rows = conflict.unwrap_or_default().iter().filter(|&&row| data.net_targets[row] == class);
        let mut outline = Vec::from_iter(rows.map(|&row| plane::point(data, row)));
        outline.extend(outline.first().copied());
        lines.push(Line::new(outline, colour, Stroke::Solid));
    }
    let space =
        plane::points(learner, lines.into_iter().fold(space, Space::mark), &[false], &|row| plane::point(data, row));
    let ring = Points { radius: 13.0, ..Points::cursor(next.map(|row| plane::point(data, row))) };
    Panel::space("data", plane::title(data, "Where the unit fires"), plane::tools(data, space).mark(ring))
}

/// With any other number of inputs, each point is placed by its sum.
pub fn sums(learner: &Learner, next: Option<usize>) -> Panel {
    let (count, place) = (learner.data.rows.count(), |row: usize| [sum(learner, row), row as f64 + 1.0]);
    let reach = round_interval((0..count).fold(0.5, |reach: f64, row| reach.max(1.05 * place(row)[0].abs())));
    let bottom = count as f64 + 0.7;
    let half = |end: f64, colour| Area::block([0.0, 0.3, end, bottom], colour, 0.15);
    let space = Space::new(Axis::new("weighted sum with the bias", -reach, reach), Axis::new("", bottom, 0.3))
        .aspect(1.0)
        .mark(half(reach, Colour::Positive))
        .mark(half(-reach, Colour::Negative));
    let mut space = plane::points(learner, space, &[false], &place);
    for mark in &mut space.marks {
        if let Mark::Points(points) = mark {
            points.grab = None;
        }
    }
    let ring = Points { radius: 13.0, ..Points::cursor(next.map(place)) };
    Panel::space("sums", "Each row's sum. The unit fires to the right of zero", space.mark(ring))
}

pub fn truth_table(learner: &Learner) -> Panel {
    let (data, answers) = (&learner.data, &learner.marks().answers[0]);
    let row = |row: usize| {
        let target = data.rows.targets[row];
        let mut cells = Vec::from_iter(data.inputs_of(row).iter().map(|&input| Cell::Text(number(input.into()))));
        cells.push(Control::Flag(target == 1.0).cell(format!("Row {} should fire", row + 1), "target", row));
        let answer = format!("{} {}", number(answers[row]), if answers[row] == target { "✓" } else { "✗" });
        cells.extend(text_row(&[&decimals(sum(learner, row)), &answer]));
        cells
    };
    let columns = [data.names()[0].clone(), texts(&["Should fire", "Sum", "Fires"])].concat();
    Panel::table(
        "table",
        "Truth table",
        Table { columns, rows: (0..data.rows.count()).map(row).collect(), ..Table::default() },
    )
}

/// The hidden unit is an input to the trained net, but is drawn between the true inputs and the output.
pub fn net(data: &Data, mut probe: Probe, case: &str, context: &Context) -> (Panel, Inspection) {
    let count = data.rows.columns();
    if data.plan.features.gate {
        probe.diagram = Diagram::new(&[count, 1, 1], &[probe.names[0][..count].to_vec(), probe.names[1].clone()]);
        probe.diagram.lift(count);
        probe.diagram.captions[1] = "hidden".into();
        probe.diagram.add(probe.net, &|unit| unit);
        probe.unit = context.focus("net").map_or(count + 1, |point| probe.diagram.unit_at(point));
        let fixed =
            (0..count).filter_map(|input| Some(([probe.diagram.place(input)?, probe.diagram.place(count)?], 1.0)));
        let mut space = weighted(&probe);
        space.marks.insert(0, Links { strong: 2.5, ..Links::new(fixed.collect()) }.into());
        let panel = probe.panel("The net", space).data(context, || probe.links());
        if probe.unit != count {
            return (panel, probe.inspection(case));
        }
        let sum = number(f64::from(probe.activities[..count].iter().sum::<f32>()) + 0.5 - count as f64);
        let line = format!(
            "Its weights are fixed at 1, and its bias at −{}.5. Sum {sum}; output H({sum}) = {}.",
            count - 1,
            probe.activities[count]
        );
        return (panel, Inspection::new(format!("Hidden unit {case}"), vec![line]));
    }
    (probe.panel("The net", weighted(&probe)).data(context, || probe.links()), probe.inspection(case))
}

fn weighted(probe: &Probe) -> Space {
    let space = probe.diagram.values(probe.unit, probe.scrub, &|unit| (probe.activities[unit], String::new()));
    probe.diagram.weights().fold(space, Space::mark)
}
