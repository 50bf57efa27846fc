//! The insect, its net and the record of its beat.

use super::*;

const TRACED_STEPS: u32 = 100;

pub fn display(it: &Wing, context: &Context) -> Display {
    let (circuit, blueprint) = (&it.circuit, &it.circuit.blueprint);
    let unit = blueprint.pointed(context, "net", DOWN);
    let mut links = nerves(&it.settings, &it.cuts);
    links.extend([(UPPER, ANGLE, 1.0), (LOWER, ANGLE, -1.0), (ANGLE, UP, 1.0), (ANGLE, DOWN, -1.0)]);
    let net = circuit.cropped(circuit.sheet(Links { labels: vec![], ..blueprint.arrows(links) }, unit, None));
    let (states, axis) = circuit.recent(TRACED_STEPS);
    let angles = Vec::from_iter(states.iter().map(|(time, state)| [(*time).into(), angle(state)]));
    let kick = Verb::new("kick", "Kick", "Excite the downstroke unit for one step").then_play();
    let record = circuit.raster(ANGLE, &["lower", "up", "down", "upper"], TRACED_STEPS).aspect(2.1);
    let history = || circuit.history(0..ANGLE, TRACED_STEPS);
    let panels = vec![
        Panel::space("insect", "The insect, from the front", insect(it))
            .data(context, || history().numbers("angle", angles.iter().map(|point| point[1]))),
        switches(it, context),
        Panel::space("net", "The net", net).data(context, || circuit.unit_table("value")),
        Panel::space("raster", "Lower sensor, up, down and upper sensor", record).data(context, history),
        Panel::space("angle", "Angle", line_plot(axis, false, vec![("angle", angles.clone())]))
            .data(context, || DataTable::curves("step", &[("angle", angles)])),
    ];
    circuit.display(panels, vec![kick], unit)
}

fn switches(it: &Wing, context: &Context) -> Panel {
    let names = &it.circuit.blueprint.names;
    let label = |link: usize| {
        let (to, from, weight) = LINKS[link];
        let verb = if weight > 0.0 { "excites" } else { "inhibits" };
        format!("{} {verb} {}", names[from], if to == from { "itself" } else { &names[to] })
    };
    let is_on = |link: usize| is_linked(&it.settings, &it.cuts, link);
    let switch = |link: usize| {
        let act = if RIVAL_LINKS.contains(&link) && !it.settings.rivalry { "rival" } else { "link" };
        [Cell::Text(label(link)), Control::Flag(is_on(link)).cell(label(link), act, link)]
    };
    let rows = (0..LINKS.len()).step_by(2).map(|link| [switch(link), switch(link + 1)].concat());
    Panel::table("links", "Links", Table::new(&[], rows.collect())).invite("Untick one to cut it.").below_stage().data(
        context,
        || {
            let weights = (0..LINKS.len()).map(|link| if is_on(link) { LINKS[link].2 } else { 0.0 });
            DataTable::default().texts("link", (0..LINKS.len()).map(label)).numbers("weight", weights)
        },
    )
}

fn insect(it: &Wing) -> Space {
    let state = it.circuit.state();
    let mut space = Space::new(Axis::bare(-1.25, 1.25), Axis::bare(-1.02, 1.02))
        .aspect(1.25 / 1.02)
        .cursor([1.1, 0.0], [0.1, -0.06]);
    let angles = Vec::from_iter(it.circuit.simulation.past().take(4).map(|(_, state)| angle(state)));
    for (side, (age, &angle)) in
        [1.0, -1.0].into_iter().flat_map(|side| angles.iter().enumerate().rev().map(move |wing| (side, wing)))
    {
        let mut wing = ellipse([0.0; 2], [1.0; 2]);
        for point in &mut wing {
            let [x, y] = *point;
            let [across, up] = on_wing(angle, 0.46 * (1.0 + x), 0.075 * y * (1.15 + 0.7 * x));
            *point = [side * across, up];
        }
        space = space.mark(Area::new(wing.clone(), Colour::Positive, if age == 0 { 0.3 } else { 0.06 }));
        space.marks.extend((age == 0).then(|| Line::new(wing, Colour::Positive, Stroke::Solid).into()));
    }
    for side in [1.0, -1.0] {
        let legs = [0.0, 0.07, 0.14]
            .map(|out| [[0.05, -0.15], [0.16 + 1.3 * out, -0.27 + out], [0.13 + 1.9 * out, -0.52 + 0.3 * out]]);
        let antenna = [[0.02, 0.2], [0.07, 0.38], [0.19, 0.47]];
        let limb =
            |joints: [[f64; 2]; 3]| Line::new(joints.map(|[x, y]| [side * x, y]).to_vec(), Colour::Ink, Stroke::Solid);
        space = legs.into_iter().chain([antenna]).map(limb).fold(space, Space::mark);
    }
    let [ink, eye] = [Colour::Ink, Colour::Muted];
    for (x, y, wide, high, colour) in [
        (0.0, -0.04, 0.13, 0.18, ink),
        (0.0, 0.14, 0.1, 0.1, ink),
        (-0.085, 0.15, 0.05, 0.07, eye),
        (0.085, 0.15, 0.05, 0.07, eye),
    ] {
        space = space.mark(Area::new(ellipse([x, y], [wide, high]), colour, 1.0));
    }
    for (unit, angle) in [(UPPER, it.settings.upper as f64), (LOWER, -(it.settings.lower as f64))] {
        let sensor = Points::new(vec![on_wing(angle, 1.02, 0.0)], Colour::Accent, Glyph::Diamond, 10.0).grab("sensor");
        let guide =
            Line::new(vec![on_wing(angle, 0.15, 0.0), on_wing(angle, 1.02, 0.0)], Colour::Muted, Stroke::Segments);
        space = space.mark(guide).mark(Points {
            hollow: state[unit] == 0.0,
            label: (unit == UPPER).then_some("sensor"),
            ..sensor
        });
    }
    space
}

/// A point of the right wing, by its distance along and across it.
fn on_wing(angle: f64, along: f64, across: f64) -> [f64; 2] {
    let (sine, cosine) = libm::sincos(TURN * angle.clamp(-FURTHEST, FURTHEST));
    [0.1 + along * cosine - across * sine, along * sine + across * cosine]
}
