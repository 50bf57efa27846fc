//! Each study's plot and its sentence.

use super::*;
use neuroid_core::hopfield::capacity::Attractor;

pub const ENDINGS: [&str; 4] = ["fixed point", "late fixed point", "cycle", "wandering"];
const BAR_NAMES: [&str; BARS.len()] = ["0", "1–4", "5–9", "10–19", "20–29", "30+"];
/// The load at which recall collapses in an infinite net (Amit, Gutfreund and Sompolinsky, 1985).
const COLLAPSE: f64 = 0.138;
const MOST_CARDS: usize = 100;

type Series = (String, Vec<[f64; 2]>);

/// Of a census, only the `most` largest basins.
pub fn series(laboratory: &Laboratory, most: usize) -> Vec<Series> {
    let (tallies, units) = (&laboratory.tallies, laboratory.settings.units as f64);
    let curve = |name: &str, tallies: &[Tally], count: &dyn Fn(&Tally) -> f64| {
        let tried = tallies.iter().filter(|tally| tally.trials > 0.0);
        (name.to_string(), tried.map(|tally| [tally.memories as f64 / units, count(tally) / tally.trials]).collect())
    };
    let bars = |tally: &Tally, count: usize| {
        let points = (1..).zip(&tally.counts[..count]).map(|(bar, count)| [bar.into(), count / tally.trials.max(1.0)]);
        (format!("{} memories", tally.memories), points.collect())
    };
    match laboratory.settings.study {
        Study::Errors => [1, 0, 2].map(|index| bars(&tallies[index], BARS.len())).to_vec(),
        Study::Load => {
            vec![curve("within 5%", tallies, &|it| it.recalled), curve("exact", tallies, &|it| it.counts[0])]
        }
        Study::Rules => Learning::CHOICES
            .iter()
            .zip(tallies.chunks(POINTS))
            .map(|(rule, it)| curve(rule.1, it, &|it| it.recalled))
            .collect(),
        Study::Flips => vec![curve("measured", tallies, &|it| it.counts[0])],
        Study::Asymmetric => vec![bars(&tallies[0], ENDINGS.len())],
        Study::Census => {
            let share = |(index, attractor): (usize, &Attractor)| {
                [index as f64 + 1.0, f64::from(attractor.basin) / libm::exp2(units)]
            };
            vec![("basin".into(), laboratory.census.attractors.iter().take(most).enumerate().map(share).collect())]
        }
    }
}

/// The load at which a curve first falls below one half.
fn half_way(points: &[[f64; 2]]) -> Option<f64> {
    let pair = points.windows(2).find(|pair| pair[0][1] >= 0.5 && pair[1][1] < 0.5)?;
    Some(pair[0][0] + (pair[1][0] - pair[0][0]) * (pair[0][1] - 0.5) / (pair[0][1] - pair[1][1]))
}

pub fn verdict(laboratory: &Laboratory) -> Verdict {
    let (series, units) = (series(laboratory, 0), laboratory.settings.units);
    let list = |describe: &dyn Fn(&Series) -> String| Vec::from_iter(series.iter().map(describe)).join(", ");
    let halves = |series: &Series| match half_way(&series.1) {
        _ if series.1.first().is_some_and(|point| point[1] < 0.5) => "at every load".into(),
        Some(load) => format!("at {load:.2} N"),
        None => "at no load so far".into(),
    };
    let text = match laboratory.settings.study {
        Study::Census if laboratory.is_busy() => format!("Following all {} states of {units} units…", 1 << units),
        _ if laboratory.nets == 0 => "Press play to try one random net after another.".into(),
        Study::Errors => format!(
            "Recalled without error in {units} units: {}.",
            list(&|it| format!("{} of {}", percent(it.1[0][1]), it.0))
        ),
        Study::Load => match half_way(&series[0].1) {
            Some(load) => format!(
                "Half of the recalls fail at {:.0} memories in {units} units, a load of {load:.3}.",
                load * units as f64
            ),
            None => format!("Measuring recall in nets of {units} units."),
        },
        Study::Rules => {
            format!("In {units} units, half of the recalls fail: {}.", list(&|it| format!("{} {}", it.0, halves(it))))
        }
        Study::Flips => format!("The share of {units} units that the first update gets wrong, starting from a memory."),
        Study::Asymmetric => {
            let [soon, late, cycle, wandering] = [0, 1, 2, 3].map(|ending| series[0].1[ending][1]);
            format!(
                "Of {} nets, {} reached a fixed point, {} a cycle, and {} kept wandering.",
                laboratory.nets,
                percent(soon + late),
                percent(cycle),
                percent(wandering)
            )
        }
        Study::Census => {
            let Census { attractors, spurious, .. } = &*laboratory.census;
            format!(
                "The {} states of {units} units end in {}, {spurious} of them spurious. Step for another net.",
                1 << units,
                counted(attractors.len(), "attractor")
            )
        }
    };
    Verdict::new("measuring", text)
}

/// Histograms one above the other, with a name under each bar and its share on top.
fn histograms(series: &[Series], names: &[&str]) -> Space {
    const PITCH: f64 = 1.55;
    let top = Axis::bare(-PITCH * (series.len() - 1) as f64 - 0.25, 1.25);
    let mut space = Space::new(Axis::bare(0.4, names.len() as f64 + 0.6), top).aspect(1.25);
    for (row, (title, points)) in series.iter().enumerate() {
        let base = -PITCH * row as f64;
        for (&[x, share], &name) in points.iter().zip(names) {
            let bar = [x - 0.4, base, x + 0.4, base + share + 0.01];
            let share = Label::ink([x, base + share + 0.12], &percent(share));
            space = space
                .mark(Area::block(bar, Colour::Positive, 1.0))
                .mark(Label::new([x, base - 0.16], name))
                .mark(share);
        }
        let title = Label { size: 0.17, ..Label::ink([names.len() as f64 / 2.0 + 0.5, base + 0.75], title) };
        space.marks.extend((series.len() > 1).then(|| title.into()));
    }
    space
}

fn curves(laboratory: &Laboratory, series: &[Series]) -> Space {
    let Settings { study, units, coding, activity, rule, diagonal, .. } = laboratory.settings;
    let top = laboratory.tallies.iter().map(|tally| tally.memories).max().unwrap_or(1) as f64 / units as f64;
    let mut lines = Vec::from_iter(series.iter().map(|(name, points)| (name.as_str(), points.clone())));
    let is_classic = coding == Coding::Signs && activity == 0.5 && (rule == Learning::Hebb || study == Study::Rules);
    if study == Study::Flips && is_classic {
        let exact = |tally: &Tally| {
            [tally.memories as f64 / units as f64, capacity::exact_flip_chance(units, tally.memories, diagonal)]
        };
        lines.push(("exact", laboratory.tallies.iter().map(exact).collect()));
    }
    let mut space = line_plot(Axis::new("memories per unit", 0.0, top), false, lines).aspect(1.25);
    space
        .marks
        .extend(series.iter().take(1).map(|it| Points::new(it.1.clone(), Colour::Ink, Glyph::Circle, 3.0).into()));
    if study != Study::Flips {
        space.y = Axis::new("", 0.0, 1.1);
        for (load, text, height) in
            [(1.0 / (4.0 * libm::log(units as f64)), "N / (4 ln N)", 1.07), (COLLAPSE, "0.138 N", 1.03)]
        {
            let line = Line::upright(load, [0.0, height], Colour::Ink, Stroke::Segments);
            space =
                space.mark(line).mark(Label { align: Align::Left, ..Label::new([load + top / 150.0, height], text) });
        }
    }
    space
}

pub fn display(laboratory: &Laboratory) -> Display {
    let (series, units, census) = (series(laboratory, MOST_CARDS), laboratory.settings.units, &laboratory.census);
    let panels = match laboratory.settings.study {
        Study::Errors => {
            vec![Panel::space("errors", "Recalls by their wrong units, per 100", histograms(&series, &BAR_NAMES))]
        }
        Study::Asymmetric => vec![Panel::space("endings", "How the nets end", histograms(&series, &ENDINGS))],
        Study::Census => {
            let across =
                (1..=5).rfind(|across| units.is_multiple_of(*across) && across * across <= 2 * units).unwrap_or(1);
            let card = |(index, (attractor, point)): (usize, (&Attractor, &[f64; 2]))| Card {
                meter: Some(point[1]),
                ..Card::new(
                    index,
                    census.name(attractor),
                    Raster::spins([across, units / across], &attractor.signs(units)),
                )
            };
            let shares = Vec::from_iter(series[0].1.iter().map(|point| point[1]));
            let top = (shares.first().unwrap_or(&1.0) * 20.0).ceil() / 20.0;
            let bars = Space::bars("attractor", shares, [0.0, top]);
            vec![
                Panel::space("basins", "The share of all states in each basin", bars.aspect(1.25)),
                Panel::cards(
                    "attractors",
                    "The attractors, largest basin first",
                    census.attractors.iter().zip(&series[0].1).enumerate().map(card).collect(),
                ),
            ]
        }
        study => {
            let title = if study == Study::Flips {
                "The chance that a unit flips"
            } else {
                "The share of memories that are recalled"
            };
            let row = |point: &[f64; 2]| {
                let at = |it: &Series| {
                    it.1.iter()
                        .find(|other| other[0] == point[0])
                        .map_or(String::new(), |other| format!("{:.3}", other[1]))
                };
                [format!("{:.0}", point[0] * units as f64)]
                    .into_iter()
                    .chain(series.iter().map(at))
                    .map(Cell::Text)
                    .collect()
            };
            let columns = Vec::from_iter(["Memories"].into_iter().chain(series.iter().map(|it| it.0.as_str())));
            vec![
                Panel::space("curves", title, curves(laboratory, &series)),
                Panel::table("numbers", "The numbers", Table::new(&columns, series[0].1.iter().map(row).collect())),
            ]
        }
    };
    Display::new(panels, Inspection::new(format!("Net {}", laboratory.nets), laboratory.last.clone()))
}
