//! The map, and two histories in years.

use super::super::report::cell_table;
use super::*;

pub fn display(country: &Country, context: &Context) -> Display {
    let pointed = context.focus("map").map(|point| country.grid.cell_at(point));
    let in_years = Context { reached: context.reached / STEPS_A_YEAR, ..context.clone() };
    let shares = context.trace(0).into_iter().map(|[step, share]| [step / STEPS_A_YEAR, share]).collect();
    let place_title = match country.record.current_period(country.steps) {
        Some(period) => format!("At the marked place: outbreaks {period:.1} years apart"),
        None => "At the marked place".into(),
    };
    let panels = vec![
        Panel::space("map", "The map", map(country, pointed)).data(context, || map_table(country)),
        Panel::space("place", place_title, history(country)).data(context, || history_table(country)),
        Panel::over_time("share", "Land infected, %", &in_years, ("year", 20.0), false, vec![("infected (%)", shares)]),
    ];
    Display::new(panels, inspect(country, pointed.unwrap_or(country.record.place)))
}

fn map(country: &Country, pointed: Option<usize>) -> Space {
    let (grid, epidemic) = (country.grid, &country.epidemic);
    let (size, mut levels) = ([grid.width, grid.height], into_flat(epidemic.infections()));
    let (scale, key) = if country.stage == Stage::Diffusion {
        // The scale follows the thinning infection in round jumps, or there would soon be nothing to see.
        let high = round_interval(magnitude_of_singles(&levels).max(1e-6));
        (Scale::Ramp { low: 0.0, high, bands: 40 }, ["0".into(), number(high)])
    } else {
        let has_losses = f32::from(country.stage == Stage::Outbreaks);
        for (level, loss) in levels.iter_mut().zip(into_flat(epidemic.losses())) {
            *level -= has_losses * 0.6 * loss * (1.0 - *level);
        }
        (Scale::Sign { limit: 1.0, pale: false }, ["foxes lost".into(), "rabid".into()])
    };
    let mut map =
        Space::lattice(Lattice::Hex(grid)).mark(Raster::singles(size, scale, levels).texture(Texture::Hexagons));
    if as_flat(epidemic.ground()).iter().any(|&ground| ground != Ground::Open) {
        let ground = as_flat(epidemic.ground()).iter().map(|&ground| ground as u8).collect();
        map = map.mark(Raster::bytes(size, Scale::Solid, ground).texture(Texture::Hexagons));
    }
    map.key = Some(key);
    map.mark(
        Points::new(vec![grid.centre(country.record.place)], Colour::Accent, Glyph::Diamond, 9.0)
            .grab("watch")
            .label("place"),
    )
    .mark(Points::cursor(pointed.map(|cell| grid.centre(cell))))
    .tool("infect", "Infect", "Start an infection")
    .tool("barrier", "Wall", "Paint a barrier that foxes cannot cross")
    .tool("vaccinate", "Vaccine", "Paint land where rabies multiplies less")
    .tool("erase", "Erase", "Remove barriers and vaccination")
    .tool("watch", "Pin", "Choose the place whose history is plotted")
}

fn map_table(country: &Country) -> DataTable {
    let name = |ground: &Ground| match ground {
        Ground::Open => "open",
        Ground::Barrier => "barrier",
        Ground::Vaccinated => "vaccinated",
    };
    cell_table([country.grid.width, country.grid.height])
        .numbers("infection", into_flat(country.epidemic.infections()))
        .numbers("loss", into_flat(country.epidemic.losses()))
        .texts("ground", as_flat(country.epidemic.ground()).iter().map(name))
}

fn history_table(country: &Country) -> DataTable {
    let levels = &country.record.levels;
    let steps = country.steps + 1 - levels.len() as u32..=country.steps;
    DataTable::default()
        .numbers("year", steps.map(|step| f64::from(step) / STEPS_A_YEAR))
        .numbers("rabid", levels.iter().map(|&[infection, _]| infection))
        .numbers("foxes lost", levels.iter().map(|&[_, loss]| loss))
}

fn history(country: &Country) -> Space {
    let levels = &country.record.levels;
    let first = f64::from(country.steps + 1 - levels.len() as u32) / STEPS_A_YEAR;
    let line = |part: usize, colour, stroke, label| {
        let points =
            levels.iter().zip(0..).map(|(levels, at)| [first + f64::from(at) / STEPS_A_YEAR, levels[part].into()]);
        Line::new(points.collect(), colour, stroke).label(label)
    };
    let plot = Space::new(Axis::new("year", first, first + record::YEARS), Axis::new("", 0.0, 1.0));
    let plot = plot.mark(line(0, Colour::Positive, Stroke::Solid, "rabid"));
    if country.stage == Stage::Outbreaks {
        plot.mark(line(1, Colour::Negative, Stroke::Dashed, "foxes lost"))
    } else {
        plot
    }
}

fn inspect(country: &Country, cell: usize) -> Inspection {
    let (title, epidemic) = (format!("Cell at {}", place(cell, country.grid.width)), &country.epidemic);
    if as_flat(epidemic.ground())[cell] == Ground::Barrier {
        return Inspection::new(
            title,
            vec!["A barrier. Nothing enters it, and its neighbours keep what would have.".into()],
        );
    }
    let (Rule { spread, threshold, deaths, .. }, terms) = (epidemic.rule(), epidemic.terms(cell, country.has_stepped));
    let mixed = (1.0 - spread) * terms.infection + spread * terms.neighbours;
    let (grown, lost) = (if mixed > threshold { terms.growth * mixed } else { 0.0 }, deaths * terms.loss);
    let next_loss = terms.loss + terms.rate * (terms.infection - terms.loss);
    let row = |name: &str, value: f32| number_row(name, &[value.into()], number);
    let rows = vec![
        row("I before", terms.infection),
        row("u, mixed with the neighbours", mixed),
        row("growth, g u above the threshold", grown),
        row("deaths, −b R", -lost),
        row("I after, kept within 0 and 1", (mixed + grown - lost).clamp(0.0, 1.0)),
        row("R after", next_loss),
    ];
    Inspection::new(title, vec![])
        .table(&[if country.has_stepped { "The last step" } else { "The next step" }, "Value"], rows)
}
