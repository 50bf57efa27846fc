//! The spins, and their order beside the exact answer.

use super::*;
use neuroid_core::ising::chance_of_up;

pub fn display(magnet: &Magnet, context: &Context) -> Display {
    let cell = context.cell("grid", magnet.size());
    let grid = Space::grid(Raster::spins(magnet.size(), &magnet.spins()), cell)
        .key("−1", "+1")
        .tool("up", "Paint +1", "")
        .tool("down", "Paint −1", "");
    let course = time_plot(context, ("sweep", 100.0), false, vec![("mean", context.trace(0))]);
    let panels = vec![
        Panel::space("grid", "The spins", grid),
        Panel::space("curve", "Order beside Onsager's exact curve", order(magnet)),
        Panel::space("course", "Magnetisation over time", Space { y: Axis::new("", -1.0, 1.0), ..course }),
    ];
    let verbs = vec![Verb::new("anneal", "Anneal", "Heat to 3, then cool slowly to the set temperature").then_play()];
    let uses = &[("remember", "Remember it"), ("prompt", "Start from it")];
    let kind = FileKind::Patterns { width: magnet.settings.width, height: magnet.settings.height, uses };
    Display {
        verbs,
        files: vec![File { label: "Your pattern…", kind }],
        ..Display::new(panels, inspect(magnet, cell.unwrap_or(0)))
    }
}

fn order(magnet: &Magnet) -> Space {
    let exact =
        (0..=100).map(|at| CRITICAL_TEMPERATURE * (1.0 - libm::pow(f64::from(100 - at) / 100.0, 4.0))).chain([HOTTEST]);
    let measured =
        magnet.measured.iter().enumerate().filter_map(|(bin, order)| Some([bin as f64 / BINS_PER_DEGREE, (*order)?]));
    Space::new(Axis::new("temperature", 0.0, HOTTEST), Axis::new("", 0.0, 1.0))
        .aspect(2.0)
        .mark(
            Line::new(exact.map(|at| [at, exact_magnetisation(at)]).collect(), Colour::Ink, Stroke::Solid)
                .label("Onsager"),
        )
        .mark(Points::new(measured.collect(), Colour::Positive, Glyph::Circle, 3.0).label("visited"))
        .mark(
            Points::new(
                vec![[magnet.temperature(), magnet.ising.magnetisation().abs()]],
                Colour::Accent,
                Glyph::Diamond,
                7.0,
            )
            .label("now"),
        )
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
    let (chance, temperature) = (short(chance_of_up(sum, magnet.temperature())), short(magnet.temperature()));
    let lines = vec![
        format!("It is {}. Its neighbours and the field of {} sum to {}.", signed(spin(own)), short(field), short(sum)),
        format!("Its chance of +1 is 1 / (1 + exp(−2 × {} / {temperature})) = {chance}.", short(sum)),
    ];
    let row = |(side, (spin, bond)): (&str, (f64, f64))| number_row(side, &[spin, bond], signed);
    Inspection::new(format!("Unit at {}", place(cell, magnet.settings.width)), lines).table(
        &["Neighbour", "Spin", "Bond"],
        ["above", "left", "right", "below"].into_iter().zip(terms).map(row).collect(),
    )
}
