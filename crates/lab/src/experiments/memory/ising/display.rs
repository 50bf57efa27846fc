//! The spins, and their order beside the exact answer.

use super::*;
use neuroid_core::ising::chance_of_up;

pub fn display(magnet: &Magnet, context: &Context) -> Display {
    let cell = context.cell("grid", magnet.size());
    let grid = Space::grid(Raster::spins(magnet.size(), &magnet.spins()), cell)
        .key("−1", "+1")
        .tool("up", "Paint +1", "")
        .tool("down", "Paint −1", "");
    let panels = vec![
        Panel::space("grid", "The spins", grid).data(context, || {
            let spins = magnet.spins();
            DataTable::grid("state", magnet.size(), |cell| spins[cell].into())
        }),
        order(magnet, context),
        course(magnet, context),
    ];
    let anneal = Verb::new("anneal", "Anneal", "Heat to at least 3, then cool slowly to the set temperature");
    let mut verbs = vec![anneal.then_play()];
    if magnet.painting.is_some() {
        verbs.push(Verb::new(
            "unpaint",
            "Erase the painting",
            "Restart without what you painted before the first sweep",
        ));
    }
    let uses = &[("remember", "Remember it"), ("prompt", "Start from it")];
    let kind = FileKind::Patterns { width: magnet.settings.width, height: magnet.settings.height, uses };
    Display {
        verbs,
        files: vec![File { label: "Your pattern…", kind }],
        ..Display::new(panels, inspect(magnet, cell.unwrap_or(0)))
    }
}

fn course(magnet: &Magnet, context: &Context) -> Panel {
    let title = if magnet.settings.picture { "Overlap over time" } else { "Magnetisation over time" };
    let plot = time_plot(context, ("sweep", 100.0), false, vec![("mean", context.trace(0))]);
    Panel::space("course", title, Space { y: Axis::new("", -1.0, 1.0), ..plot })
        .data(context, || DataTable::curves("sweep", &[("magnetisation", context.trace(0))]).with_past())
}

fn order(magnet: &Magnet, context: &Context) -> Panel {
    let on_curve = |temperature: f64| [temperature, exact_magnetisation(temperature)];
    // The points crowd toward the transition, where the curve is steep.
    let crowded = (0..=100).map(|at| CRITICAL_TEMPERATURE * (1.0 - libm::pow(f64::from(100 - at) / 100.0, 4.0)));
    let curve = crowded.chain([HOTTEST]).map(on_curve).collect();
    let bins = || (0..magnet.measured.len()).map(|bin| bin as f64 / BINS_PER_DEGREE);
    let visited = Vec::from_iter(bins().zip(&magnet.measured).filter_map(|(at, order)| Some([at, (*order)?])));
    let now = vec![[magnet.temperature(), magnet.ising.magnetisation().abs()]];
    let space = Space::new(Axis::new("temperature", 0.0, HOTTEST), Axis::new("", 0.0, 1.0))
        .aspect(2.0)
        .mark(Line::new(curve, Colour::Ink, Stroke::Solid).label("Onsager"))
        .mark(Points::new(visited.clone(), Colour::Positive, Glyph::Circle, 3.0).label("visited"))
        .mark(Points::new(now.clone(), Colour::Accent, Glyph::Diamond, 7.0).label("now"));
    Panel::space("curve", "Order beside Onsager's exact curve", space).data(context, || {
        let exact = bins().map(on_curve).collect();
        DataTable::curves("temperature", &[("Onsager's order", exact), ("recent order", visited), ("order now", now)])
    })
}

fn inspect(magnet: &Magnet, cell: usize) -> Inspection {
    let own = [cell % magnet.settings.width, cell / magnet.settings.width];
    let spin = |at: [usize; 2]| f64::from(magnet.ising.spin(at[0], at[1]) * magnet.sign(at));
    let terms = magnet
        .ising
        .neighbours(own[0], own[1])
        .map(|other| (spin(other), f64::from(magnet.sign(own) * magnet.sign(other))));
    let field = magnet.settings.field * f64::from(magnet.sign(own));
    let sum = terms.iter().map(|(spin, bond)| spin * bond).sum::<f64>() + field;
    let temperature = magnet.temperature();
    let chance = short(chance_of_up(sum, temperature));
    let outlook = if temperature > 0.0 {
        format!("Its chance of +1 is 1 / (1 + exp(−2 × {} / {})) = {chance}.", short(sum), short(temperature))
    } else {
        format!("At temperature 0, its chance of +1 is {chance}.")
    };
    let lines = vec![
        format!("It is {}. Its neighbours and the field of {} sum to {}.", signed(spin(own)), short(field), short(sum)),
        outlook,
    ];
    let row = |(side, (spin, bond)): (&str, (f64, f64))| number_row(side, &[spin, bond], signed);
    Inspection::new(format!("Unit at {}", place(cell, magnet.settings.width)), lines).table(
        &["Neighbour", "Spin", "Bond"],
        ["above", "left", "right", "below"].into_iter().zip(terms).map(row).collect(),
    )
}
