//! The units among the data, each in the region that it wins.

use super::*;

const SIDE: usize = 160;
const SHOWN_UNITS: usize = 7;
const MAX_INSPECTED_COLUMNS: usize = 16;
/// With more units than this, their regions would be a distraction.
const MAX_REGIONS: usize = 16;

/// `ringed` is the unit that is pointed at, if any.
fn stage(it: &Competition, ringed: Option<usize>) -> Space {
    let place = |weights: &[f32]| [0, 1].map(|axis| it.data.to_user(weights[axis].into(), axis));
    let places = Vec::from_iter(it.steadied.chunks(it.units.inputs()).map(place));
    let (data, across, is_free) = (&it.data, it.units.across(), it.settings.layout == Layout::Free);
    let mut space = plane::space(data);
    if is_free && places.len() <= MAX_REGIONS && it.units.inputs() == 2 {
        let sheet = plane::sheet(data, [SIDE; 2]);
        let hues = places.len().max(3);
        let levels = sheet.chunks(2).map(|point| 15 * it.units.winner(point).expect(SHAPES_FIT).0 as u8 + 3).collect();
        space =
            space.mark(Raster::bytes([SIDE; 2], Scale::Wheel { hues: hues as u8 }, levels).texture(Texture::Smooth));
    }
    let points = it.sample(LARGE_SAMPLE).into_iter().map(|row| plane::point(data, row));
    space = space.mark(Points::new(points.collect(), Colour::Muted, Glyph::Circle, 1.4).label("example"));
    if !is_free {
        let columns = (0..across)
            .filter(|_| across < places.len())
            .map(|x| places[x..].iter().step_by(across).copied().collect());
        for line in places.chunks(across).map(Vec::from).chain(columns) {
            space = space.mark(Line::new(line, Colour::Positive, Stroke::Solid));
        }
    }
    let radius = if places.len() <= MAX_REGIONS { 8.0 } else { 3.0 };
    space = space.mark(Points::new(places.to_vec(), Colour::Positive, Glyph::Circle, radius).label("unit"));
    if plane::is_editable(data) {
        space =
            space.tool("paint", "Paint", "Spray examples").tool("erase", "Erase", "Remove the examples that you pass");
        space.inspects_first = data.rows.is_imported;
    }
    space.mark(Points { radius: radius + 5.0, ..Points::cursor(ringed.map(|unit| places[unit])) })
}

/// Each unit's place in the user's units, and how many of all the examples it wins.
fn units_table(it: &Competition) -> DataTable {
    let places = it.places();
    let mut table = DataTable::counting("unit", 1, it.units.count());
    for (column, name) in it.data.rows.names.iter().enumerate() {
        table = table.numbers(name, places[column..].iter().step_by(it.units.inputs()).copied());
    }
    let (wins, _) = it.wins(&Vec::from_iter(0..it.data.rows.count()));
    table.numbers("examples won", wins.into_iter().map(|count| count as f64))
}

fn error_plot(it: &Competition, context: &Context) -> Panel {
    let distances = it.history.line(context, 0);
    let rounds = ("round", it.settings.cooling.min(200) as f64);
    let plot = time_plot(context, rounds, true, vec![("distance", distances.clone())]);
    let scaled = if it.is_scaled() { " scaled" } else { "" };
    let sampled = if it.data.rows.count() > SAMPLE { ", on a sample" } else { "" };
    Panel::space("error", format!("Mean{scaled} distance from an example to its winner{sampled}"), plot)
        .data(context, || DataTable::curves("round", &[("error", distances)]).with_past())
}

/// The units' contest for one example: the one that is pointed at, or else the next to be shown.
struct Contest<'a> {
    it: &'a Competition,
    /// In the user's units.
    example: Vec<f64>,
    /// The same, scaled.
    inputs: Vec<f32>,
    winner: usize,
}

impl<'a> Contest<'a> {
    fn new(it: &'a Competition, context: &Context) -> Self {
        let data = &it.data;
        let example = match context.focus("data") {
            Some(point) => plane::inputs_at(data, point).collect(),
            None => data.rows.inputs[Random::nth(it.seed, Stream::Order, it.round).below(data.rows.count())].to_vec(),
        };
        let inputs = data.encoded(&mut [&example[..]].into_iter());
        Self { it, winner: it.units.winner(&inputs).expect(SHAPES_FIT).0, example, inputs }
    }

    fn distance(&self, unit: usize) -> f64 {
        f64::from(squared_distance(self.it.units.unit(unit), &self.inputs)).sqrt()
    }

    /// The share of the winner's move that a unit makes.
    fn pull(&self, unit: usize) -> f32 {
        let [_, reach] = self.it.schedule();
        self.it.units.pull(unit, self.winner, reach)
    }

    /// The share of the way to the example that a unit goes.
    fn share(&self, unit: usize) -> f64 {
        let [rate, _] = self.it.schedule();
        f64::from(rate * self.pull(unit))
    }

    /// The panel, and the unit that is pointed at in it. It has room for a few units, so it shows those by the winner.
    fn net(&self, context: &Context) -> (Panel, Option<usize>) {
        let units = &self.it.units;
        let columns = units.inputs();
        let first = self.winner.saturating_sub(SHOWN_UNITS / 2).min(units.count().saturating_sub(SHOWN_UNITS));
        let names = Vec::from_iter((first..units.count()).take(SHOWN_UNITS).map(|unit| format!("unit {}", unit + 1)));
        let mut diagram = Diagram::new(&[columns, names.len()], &[self.it.data.rows.names.clone(), names]);
        if units.count() > SHOWN_UNITS {
            diagram.captions[1] = format!("{SHOWN_UNITS} of {}", units.count());
        }
        for (at, &weight) in as_flat(units.weights())[first * columns..].iter().enumerate().take(SHOWN_UNITS * columns)
        {
            diagram.connect([at % columns, columns + at / columns], at, weight.into());
        }
        let pointed = context.focus("net").and_then(|point| Some(first + diagram.unit_at(point).checked_sub(columns)?));
        let look = |drawn: usize| match drawn.checked_sub(columns) {
            Some(place) => (self.pull(first + place), String::new()),
            None => (self.inputs[drawn], String::new()),
        };
        let space = diagram.values(columns + pointed.unwrap_or(self.winner) - first, None, &look);
        let winner = if context.focus("data").is_some() { "The winner at this place" } else { "The next winner" };
        let pull =
            if self.it.settings.layout == Layout::Free { "" } else { ", and how far it pulls its neighbours along" };
        let panel = Panel::space("net", format!("{winner}{pull}"), space).data(context, || {
            DataTable::counting("unit", 1, units.count())
                .numbers("scaled distance from the example", (0..units.count()).map(|unit| self.distance(unit)))
                .numbers("share of the way that it moves", (0..units.count()).map(|unit| self.share(unit)))
        });
        (panel, pointed)
    }

    fn inspection(&self, unit: usize) -> Inspection {
        let data = &self.it.data;
        let share = self.share(unit);
        let row = |(column, &input): (usize, &f64)| {
            let weight = data.to_user(self.it.units.unit(unit)[column].into(), column);
            text_row(&[&data.rows.names[column], &number(input), &number(weight), &signed(share * (input - weight))])
        };
        let mut lines = vec![format!(
            "It {} at a{} distance of {}, and moves {} of the way.",
            if unit == self.winner { "wins" } else { "loses" },
            if self.it.is_scaled() { " scaled" } else { "" },
            number(self.distance(unit)),
            number(share)
        )];
        if self.example.len() > MAX_INSPECTED_COLUMNS {
            lines.push(format!("These are the first {MAX_INSPECTED_COLUMNS} of {} columns.", self.example.len()));
        }
        let rows = self.example.iter().enumerate().take(MAX_INSPECTED_COLUMNS).map(row).collect();
        Inspection::new(format!("Unit {} {}", unit + 1, views::at(&self.example)), lines)
            .table(&["", "Example", "Weight", "Change"], rows)
    }
}

pub fn display(it: &Competition, context: &Context) -> Display {
    let contest = Contest::new(it, context);
    let (net, pointed) = contest.net(context);
    let ringed = pointed.or(context.focus("data").map(|_| contest.winner));
    let title = plane::title(&it.data, "Each unit at its recent weights");
    let stage = Panel::space("data", title, stage(it, ringed)).data(context, || units_table(it));
    let panels = vec![stage, error_plot(it, context), net];

    let mut display = Display::new(panels, contest.inspection(pointed.unwrap_or(contest.winner)));
    if plane::is_editable(&it.data) {
        display.verbs.push(Verb::new("clear", "Clear", "Replace all examples by one in the middle, to paint your own"));
    }
    display.files = vec![
        File::table("Choose the columns to group the rows by.", COLUMNS, [0, 0], false),
        File::export(csv::EXPORTS),
    ];
    display
}
