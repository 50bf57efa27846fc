//! The units among the data, each in the region that it wins.

use super::*;

const SIDE: usize = 160;
const SHOWN_UNITS: usize = 7;
/// With more units than this, their regions would be a distraction.
const MOST_REGIONS: usize = 16;

fn stage(it: &Competition, places: &[[f64; 2]], chosen: usize) -> Space {
    let (data, across, is_free) = (&it.data, it.units.across, it.settings.layout == Layout::Free);
    let mut space = plane::space(data);
    if is_free && places.len() <= MOST_REGIONS && it.units.inputs == 2 {
        let sheet = plane::sheet(data, [SIDE; 2]);
        let hues = places.len().max(3);
        let levels = sheet.chunks(2).map(|point| 15 * it.units.winner(point).0 as u8 + 3).collect();
        space =
            space.mark(Raster::bytes([SIDE; 2], Scale::Wheel { hues: hues as u8 }, levels).texture(Texture::Smooth));
    }
    let points = it.sample(3 * SAMPLE).into_iter().map(|row| plane::point(data, row));
    space = space.mark(Points::new(points.collect(), Colour::Muted, Glyph::Circle, 1.4).label("example"));
    if !is_free {
        let columns = (0..across)
            .filter(|_| across < places.len())
            .map(|x| places[x..].iter().step_by(across).copied().collect());
        for line in places.chunks(across).map(Vec::from).chain(columns) {
            space = space.mark(Line::new(line, Colour::Positive, Stroke::Solid));
        }
    }
    let radius = if places.len() <= MOST_REGIONS { 8.0 } else { 3.0 };
    space = space.mark(Points::new(places.to_vec(), Colour::Positive, Glyph::Circle, radius).label("unit"));
    if plane::is_editable(data) {
        space =
            space.tool("paint", "Paint", "Spray examples").tool("erase", "Erase", "Remove the examples that you pass");
    }
    space.mark(Points { radius: radius + 5.0, ..Points::cursor(Some(places[chosen])) })
}

pub fn display(it: &Competition, context: &Context) -> Display {
    let (data, units, columns) = (&it.data, &it.units, it.units.inputs);
    let next = || data.rows.inputs[Random::nth(it.seed, Stream::Order, it.round).below(data.rows.count())].to_vec();
    let example = context.focus("data").map_or_else(next, |point| plane::inputs_at(data, point).collect());
    let (inputs, [rate, reach]) = (data.encoded(&mut [&example[..]].into_iter()), it.schedule());
    let (winner, all) = (units.winner(&inputs).0, it.places());
    let places =
        Vec::from_iter(it.steadied.chunks(columns).map(|at| [0, 1].map(|axis| data.to_user(at[axis].into(), axis))));

    // The diagram has room for a few units, so it shows those next to the winner.
    let first = winner.saturating_sub(SHOWN_UNITS / 2).min(units.count().saturating_sub(SHOWN_UNITS));
    let shown = Vec::from_iter((first..units.count()).take(SHOWN_UNITS).map(|unit| format!("unit {}", unit + 1)));
    let mut diagram = Diagram::new(&[columns, shown.len()], &[data.rows.names.clone(), shown]);
    for (at, &weight) in units.weights[first * columns..].iter().enumerate().take(SHOWN_UNITS * columns) {
        diagram.connect([at % columns, columns + at / columns], at, weight.into());
    }
    let pointed = context.focus("net").and_then(|point| diagram.unit_at(point).checked_sub(columns));
    let chosen = pointed.map_or(winner, |shown| first + shown);
    let look = |unit: usize| {
        (inputs.get(unit).copied().unwrap_or_else(|| units.pull(first + unit - columns, winner, reach)), String::new())
    };
    // A lone example is reached exactly, which should not stretch the axis.
    let distances = it.history.line(context, 0).into_iter().map(|[round, distance]| [round, distance.max(0.011)]);
    let error = time_plot(
        context,
        ("round", it.settings.cooling.min(200) as f64),
        true,
        vec![("distance", distances.collect())],
    );
    let mut stage = stage(it, &places, chosen);
    if pointed.is_none() && context.focus("data").is_none() {
        stage.marks.pop();
    }
    let pull = if it.settings.layout == Layout::Free { "" } else { ", and how far it pulls its neighbours along" };
    let panels = vec![
        Panel::space("data", plane::title(data, "Each unit at its recent weights"), stage),
        Panel::space("error", "Mean distance from an example to its winner", error),
        Panel::space("net", format!("The next winner{pull}"), diagram.values(columns + chosen - first, None, &look)),
    ];

    let share = f64::from(rate * units.pull(chosen, winner, reach));
    let row = |column: usize| {
        let (input, weight) = (example[column], all[chosen * columns + column]);
        text_row(&[&data.rows.names[column], &number(input), &number(weight), &signed(share * (input - weight))])
    };
    let distance = number(f64::from(squared_distance(units.unit(chosen), &inputs)).sqrt());
    let line = format!(
        "It {} at a distance of {distance}, and moves {} of the way.",
        if chosen == winner { "wins" } else { "loses" },
        number(share)
    );
    let inspection = Inspection::new(format!("Unit {} {}", chosen + 1, views::at(&example)), vec![line])
        .table(&["", "Example", "Weight", "Change"], (0..columns.min(16)).map(row).collect());
    let clear = Verb::new("clear", "Clear", "Remove all but one example, to paint your own");
    let files = vec![
        File::table("Choose the columns to group the rows by.", COLUMNS, [0, 0], false),
        File::export(csv::EXPORTS),
    ];
    Display {
        verbs: Vec::from_iter(plane::is_editable(data).then_some(clear)),
        files,
        ..Display::new(panels, inspection)
    }
}
