//! Each study's plot and its numbers.

use super::*;

pub const ENDINGS: [&str; 4] = ["fixed point", "late fixed point", "cycle", "wandering"];
const BAR_NAMES: [&str; BARS.len()] = ["0", "1–4", "5–9", "10–19", "20–29", "30+"];
/// The load at which recall collapses in an infinite net (Amit, Gutfreund and Sompolinsky, 1985).
pub const COLLAPSE: f64 = 0.138;
const MAX_CARDS: usize = 100;

/// A curve or a row of bars.
pub struct Series {
    pub name: String,
    pub points: Vec<[f64; 2]>,
}

/// A share for each load. It is NaN where no net has been tried.
struct Curve {
    name: &'static str,
    shares: Vec<f64>,
}

/// What the stage draws. Of a census, only the `max_basins` largest basins.
pub fn series(laboratory: &Laboratory, max_basins: usize) -> Vec<Series> {
    let tallies = &laboratory.tallies;
    let bars = |tally: &Tally, count: usize| {
        let points = (1..).zip(&tally.counts[..count]).map(|(bar, count)| [bar.into(), count / tally.trials.max(1.0)]);
        Series { name: counted_memories(tally.memories), points: points.collect() }
    };
    match laboratory.settings.study {
        Study::Errors => FEWEST_FIRST.iter().map(|&index| bars(&tallies[index], BARS.len())).collect(),
        Study::Asymmetric => vec![bars(&tallies[0], ENDINGS.len())],
        Study::Census => {
            let points = (1..).zip(basins(laboratory).take(max_basins)).map(|(rank, share)| [rank.into(), share]);
            vec![Series { name: "basin".into(), points: points.collect() }]
        }
        Study::Load | Study::Rules | Study::Flips => {
            let tried = |curve: Curve| {
                let points = laboratory.loads().into_iter().zip(curve.shares).filter(|(_, share)| !share.is_nan());
                Series { name: curve.name.into(), points: points.map(|(load, share)| [load, share]).collect() }
            };
            curves(laboratory).into_iter().map(tried).collect()
        }
    }
}

fn curves(laboratory: &Laboratory) -> Vec<Curve> {
    let curve = |name, tallies: &[Tally], count: fn(&Tally) -> f64| Curve {
        name,
        shares: tallies.iter().map(|tally| count(tally) / tally.trials).collect(),
    };
    let tallies = &laboratory.tallies;
    match laboratory.settings.study {
        Study::Rules => {
            let rules = Learning::CHOICES.iter().zip(tallies.chunks(POINTS));
            rules.map(|(&(_, name), tallies)| curve(name, tallies, |it| it.recalled)).collect()
        }
        Study::Flips => vec![curve("measured", tallies, |it| it.counts[0])],
        _ => vec![curve("within 5%", tallies, |it| it.recalled), curve("no error", tallies, |it| it.counts[0])],
    }
}

/// The chance of a flip from the binomial distribution, in the one case for which that holds.
fn theory(laboratory: &Laboratory) -> Option<Curve> {
    let Settings { study, units, coding, activity, rule, diagonal, .. } = laboratory.settings;
    let holds = study == Study::Flips && coding == Coding::Signs && activity == 0.5 && rule == Learning::Hebb;
    let chance = |tally: &Tally| capacity::exact_flip_chance(units, tally.memories, diagonal);
    holds.then(|| Curve { name: "theory", shares: laboratory.tallies.iter().map(chance).collect() })
}

/// The share of all states in each basin, largest first.
fn basins(laboratory: &Laboratory) -> impl Iterator<Item = f64> {
    let states = libm::exp2(laboratory.settings.units as f64);
    laboratory.census.attractors.iter().map(move |attractor| f64::from(attractor.basin) / states)
}

pub fn display(laboratory: &Laboratory, context: &Context) -> Display {
    let panels = match laboratory.settings.study {
        Study::Errors => vec![errors_panel(laboratory, context)],
        Study::Asymmetric => vec![endings_panel(laboratory, context)],
        Study::Census => census_panels(laboratory, context),
        Study::Load | Study::Rules | Study::Flips => curve_panels(laboratory, context),
    };
    Display::new(panels, Inspection::new(format!("Net {}", laboratory.nets), laboratory.last.clone()))
}

fn errors_panel(laboratory: &Laboratory, context: &Context) -> Panel {
    let space = histograms(&series(laboratory, 0), &BAR_NAMES);
    Panel::space("errors", "Recalls by their wrong units, per 100", space).data(context, || {
        let mut table = DataTable::default().texts("wrong units per 100", BAR_NAMES);
        for tally in FEWEST_FIRST.map(|index| &laboratory.tallies[index]) {
            let name = format!("share of recalls with {}", counted_memories(tally.memories));
            table = table.numbers(name, tally.counts.map(|count| count / tally.trials));
        }
        table
    })
}

fn endings_panel(laboratory: &Laboratory, context: &Context) -> Panel {
    Panel::space("endings", "How the nets end", histograms(&series(laboratory, 0), &ENDINGS)).data(context, || {
        let tally = &laboratory.tallies[0];
        let counts = &tally.counts[..ENDINGS.len()];
        DataTable::default()
            .texts("ending", ENDINGS)
            .numbers("nets", counts.iter().copied())
            .numbers("share of nets", counts.iter().map(|count| count / tally.trials))
    })
}

/// Histograms one above the other, with a name under each bar and its share on top.
fn histograms(series: &[Series], names: &[&str]) -> Space {
    const PITCH: f64 = 1.55;
    let upward = Axis::bare(-PITCH * (series.len() - 1) as f64 - 0.25, 1.25);
    let mut space = Space::new(Axis::bare(0.4, names.len() as f64 + 0.6), upward).aspect(1.25);
    for (row, Series { name: title, points }) in series.iter().enumerate() {
        let base = -PITCH * row as f64;
        for (&[x, share], &name) in points.iter().zip(names) {
            space = space
                .mark(Area::block([x - 0.4, base, x + 0.4, base + share + 0.01], Colour::Positive, 1.0))
                .mark(Label::new([x, base - 0.16], name))
                .mark(Label::ink([x, base + share + 0.12], &honest_percent(share)));
        }
        if series.len() > 1 {
            space =
                space.mark(Label { size: 0.17, ..Label::ink([names.len() as f64 / 2.0 + 0.5, base + 0.75], title) });
        }
    }
    space
}

fn census_panels(laboratory: &Laboratory, context: &Context) -> Vec<Panel> {
    let units = laboratory.settings.units;
    let census = &laboratory.census;
    let shares = Vec::from_iter(basins(laboratory).take(MAX_CARDS));
    let across = (1..=5).rfind(|across| units.is_multiple_of(*across) && across * across <= 2 * units).unwrap_or(1);
    let mut cards = vec![];
    for (index, (attractor, &share)) in census.attractors.iter().zip(&shares).enumerate() {
        let picture = Raster::spins([across, units / across], &attractor.signs(units));
        cards.push(Card { meter: Some(share), ..Card::new(index, census.name(attractor), picture) });
    }
    let top = (shares.first().unwrap_or(&1.0) * 20.0).ceil() / 20.0;
    let bars = Space::bars("attractor", shares, [0.0, top]).aspect(1.25);
    let table = || {
        DataTable::counting("attractor", 1, census.attractors.len())
            .texts("name", census.attractors.iter().map(|attractor| census.name(attractor)))
            .numbers("states in its basin", census.attractors.iter().map(|attractor| attractor.basin))
            .numbers("share of all states", basins(laboratory))
    };
    let drawn = |signs: Vec<i8>| String::from_iter(signs.iter().map(|&sign| if sign > 0 { '#' } else { '.' }));
    let pictures = census.attractors.iter().map(|attractor| drawn(attractor.signs(units)));
    vec![
        Panel::space("basins", "The share of all states in each basin", bars).data(context, table),
        Panel::cards("attractors", "The attractors, largest basin first", cards)
            .data(context, || table().texts("units (# is on)", pictures)),
    ]
}

fn curve_panels(laboratory: &Laboratory, context: &Context) -> Vec<Panel> {
    let mut curves = curves(laboratory);
    curves.extend(theory(laboratory));
    let (title, quantity) = match laboratory.settings.study {
        Study::Flips => ("The chance that a unit flips", "chance of a flip"),
        _ => ("The share of memories that are recalled", "share recalled"),
    };
    let loads = laboratory.loads();
    let memories = Vec::from_iter(loads.iter().map(|&load| laboratory.memories_at(load)));
    let table = || {
        let mut table = DataTable::default()
            .numbers("memories", memories.iter().map(|&count| count as f64))
            .numbers("loads", loads.iter().copied());
        for curve in &curves {
            table = table.numbers(format!("{quantity}: {}", curve.name), curve.shares.iter().copied());
        }
        table
    };
    vec![
        Panel::space("curves", title, curve_plot(laboratory, &curves)).data(context, table),
        Panel::table("numbers", "The numbers", printed(&memories, &curves)).data(context, table),
    ]
}

fn curve_plot(laboratory: &Laboratory, curves: &[Curve]) -> Space {
    let loads = laboratory.loads();
    let top = magnitude(&loads);
    let points = |curve: &Curve| {
        let all = loads.iter().zip(&curve.shares).map(|(&load, &share)| [load, share]);
        Vec::from_iter(all.filter(|[_, share]| !share.is_nan()))
    };
    let lines = curves.iter().map(|curve| (curve.name, points(curve))).collect();
    let mut space = line_plot(Axis::new("memories per unit", 0.0, top), false, lines).aspect(1.25).mark(Points::new(
        points(&curves[0]),
        Colour::Ink,
        Glyph::Circle,
        3.0,
    ));
    if laboratory.settings.study == Study::Flips {
        return space;
    }
    space.y = Axis::new("", 0.0, 1.1);
    let perfect = 1.0 / (4.0 * libm::log(laboratory.settings.units as f64));
    for (load, text, height) in [(perfect, "N / (4 ln N)", 1.07), (COLLAPSE, "0.138 N", 1.03)] {
        space = space
            .mark(Line::upright(load, [0.0, height], Colour::Ink, Stroke::Segments))
            .mark(Label { align: Align::Left, ..Label::new([load + top / 150.0, height], text) });
    }
    space
}

/// A row for each load, with empty cells where no net has been tried.
fn printed(memories: &[usize], curves: &[Curve]) -> Table {
    let mut rows = Vec::from_iter(memories.iter().map(|count| text_row(&[&count.to_string()])));
    for curve in curves {
        let tried = Vec::from_iter(curve.shares.iter().copied().filter(|share| !share.is_nan()));
        let mut texts = told_apart(&tried).into_iter();
        for (row, share) in rows.iter_mut().zip(&curve.shares) {
            let text = if share.is_nan() { None } else { texts.next() };
            row.push(Cell::Text(text.unwrap_or_default()));
        }
    }
    Table::new(&Vec::from_iter(["Memories"].into_iter().chain(curves.iter().map(|curve| curve.name))), rows)
}
