//! The fields with their activities, the readings close up, and the error against width.

use super::*;

use survey::WIDTHS;

/// The ends of the error plot, in spacings.
const ERRORS: [f64; 2] = [1e-3, 20.0];

pub fn display(code: &Code, context: &Context) -> Display {
    let unit = code.unit_at(context.focus("fields").unwrap_or(code.stimulus));
    let stage = if code.is_grid() { grid(code, unit) } else { row(code, unit) };
    let stage =
        stage.tool("move", "Move", "Drag the stimulus").tool("kill", "Kill", "Kill units, or revive those you killed");
    let panels = vec![
        Panel::space("fields", "Fields and their activity", stage).data(context, || tables::activities(code)),
        Panel::space("errors", "Mean error over all positions, in spacings", errors(code).aspect(2.1))
            .data(context, || tables::errors(code)),
        Panel::space("close", format!("Close up: {TRIALS} readings"), close_up(code))
            .data(context, || tables::readings(code)),
    ];
    Display::new(panels, inspect(code, unit))
}

fn units(code: &Code, alive: bool) -> impl Iterator<Item = usize> {
    (0..code.activities.len()).filter(move |&unit| code.activities[unit].is_some() == alive)
}

fn finish(mut space: Space, code: &Code, stimulus: [f64; 2], guess: [f64; 2]) -> Space {
    for unit in units(code, false) {
        space = space.mark(Label::ink(code.population.position(unit), "×"));
    }
    space
        .mark(Points::new(vec![stimulus], Colour::Accent, Glyph::Star, 12.0).grab("move").label("stimulus"))
        .mark(Points { hollow: true, ..Points::new(vec![guess], Colour::Ink, Glyph::Diamond, 6.0).label("reading") })
}

fn row(code: &Code, chosen: usize) -> Space {
    let (levels, [x, _], count) = (code.levels(), code.stimulus, code.size()[0] as f64);
    let field = |unit: usize| {
        let offsets = (-18..=18).map(|at| f64::from(at) / 5.0 * code.settings.spread);
        Vec::from_iter(offsets.map(|offset| [unit as f64 + offset, code.population.field(offset)]))
    };
    let margin = 2.5 * code.settings.noise.max(0.06);
    let mut space = Space::new(Axis::new("position", -1.0, count), Axis::new("", -margin, 1.15 + margin))
        .aspect(1.2)
        .cursor([x, 0.5], [0.25, -0.1]);
    let mut curves = vec![];
    for unit in units(code, true) {
        let curve = field(unit);
        curves.extend(curve.windows(2).map(|ends| ([ends[0], ends[1]], 0.0)));
        let opacity = 0.16 * code.population.field(unit as f64 - x) / code.settings.spread.max(1.0);
        if opacity > 0.004 {
            space = space.mark(Area::new(curve, Colour::Positive, opacity));
        }
    }
    let tips = Vec::from_iter(units(code, true).map(|unit| [unit as f64, levels[unit]]));
    let top = 1.09 + margin;
    let space = space
        .mark(Links::new(curves))
        .mark(Line::new(field(chosen), Colour::Muted, Stroke::Solid))
        .mark(Line::upright(x, [-margin, top], Colour::Accent, Stroke::Solid))
        .mark(Links::stems(&tips))
        .mark(Points::new(tips, Colour::Ink, Glyph::Circle, 3.0));
    finish(space, code, [x, top], [code.guesses[0][0], top - 0.08])
}

fn grid(code: &Code, chosen: usize) -> Space {
    let (levels, side) = (code.levels(), code.size()[0] as f64);
    let circle = |unit: usize| ellipse(code.population.position(unit), [code.settings.spread; 2]);
    let mut space = Space::new(Axis::bare(-0.6, side - 0.4), Axis::bare(-0.6, side - 0.4))
        .aspect(1.0)
        .cursor(code.stimulus, [0.25, -0.25]);
    for unit in units(code, true) {
        let drive = code.population.field(distance(code.stimulus, code.population.position(unit)));
        if drive > 0.03 {
            space = space.mark(Area::new(
                circle(unit),
                Colour::Positive,
                0.2 * drive / libm::pow(code.settings.spread.max(1.0), 2.0),
            ));
        }
    }
    let (places, fills) = units(code, true).map(|unit| (code.population.position(unit), levels[unit])).unzip();
    let space = space
        .mark(Line::new(circle(chosen), Colour::Muted, Stroke::Dashed))
        .mark(Units { chosen: units(code, true).position(|unit| unit == chosen), ..Units::new(places, fills, 0.27) });
    finish(space, code, code.stimulus, code.guesses[0])
}

fn errors(code: &Code) -> Space {
    let errors = Vec::from_iter(code.survey.errors().into_iter().map(|error| error.clamp(ERRORS[0], ERRORS[1])));
    let curve = Vec::from_iter(WIDTHS.iter().zip(&errors).map(|(&width, &error)| [width, error]));
    let best = curve.get(peak(&Vec::from_iter(errors.iter().map(|error| 1.0 / error)))).copied();
    let (narrowest, widest, spread) = (WIDTHS[0], 10.0, code.settings.spread);
    let space =
        Space::new(Axis::logarithmic("field width", narrowest, widest), Axis::logarithmic("", ERRORS[0], ERRORS[1]))
            .mark(Line::new(vec![[narrowest, 1.0], [widest, 1.0]], Colour::Muted, Stroke::Dashed))
            .mark(Label { align: Align::Right, ..Label::new([widest, 1.6], "spacing of the units") })
            .mark(Line::upright(spread, ERRORS, Colour::Accent, Stroke::Dashed))
            .mark(Line::new(curve, Colour::Ink, Stroke::Solid).label("error"))
            .mark(Points::new(Vec::from_iter(best), Colour::Positive, Glyph::Circle, 5.0));
    let Some([width, error]) = best else { return space };
    let align = if width < 0.15 {
        Align::Left
    } else if width > 6.0 {
        Align::Right
    } else {
        Align::Center
    };
    let at = [width, if error < 0.004 { error * 2.5 } else { error / 2.5 }];
    space.mark(Label { align, colour: Colour::Positive, ..Label::new(at, format!("best: {width}")) })
}

fn close_up(code: &Code) -> Space {
    let [x, y] = code.stimulus;
    let across = Axis::new("position", x.floor() - 0.1, x.floor() + 1.1);
    let (space, stimulus, guesses) = if code.is_grid() {
        let space = Space::new(
            Axis::new("position", x.floor() - 1.0, x.floor() + 2.0),
            Axis::new("", y.floor() - 0.1, y.floor() + 1.1),
        );
        (space.aspect(2.5), code.stimulus, code.guesses.clone())
    } else {
        let space = Space::new(across, Axis::new("", 0.0, f64::from(TRIALS + 1)));
        let space = space.mark(Line::upright(x, [0.0, f64::from(TRIALS + 1)], Colour::Accent, Stroke::Solid));
        (
            space,
            [x, f64::NAN],
            code.guesses.iter().zip(1..).map(|(guess, trial)| [guess[0], f64::from(trial)]).collect(),
        )
    };
    let places = units(code, true).map(|unit| code.population.position(unit)).collect();
    space
        .mark(Points::new(places, Colour::Positive, Glyph::Circle, 6.0).label("units"))
        .mark(Points::new(vec![stimulus], Colour::Accent, Glyph::Star, 9.0))
        .mark(Points { hollow: true, ..Points::new(guesses, Colour::Ink, Glyph::Diamond, 4.0).label("readings") })
}

fn inspect(code: &Code, unit: usize) -> Inspection {
    let position = code.population.position(unit);
    let away = distance(position, code.stimulus);
    let drive = code.population.field(away);
    let line = code.activities[unit].map_or("It is dead, and the decoder leaves it out.".into(), |activity| {
        let [away, noise, drive, activity] = [away, activity - drive, drive, activity].map(number);
        format!("The stimulus is {away} away, where its field is {drive}. With noise of {noise}, its activity is {activity}.")
    });
    Inspection::new(format!("Unit at {}", code.words(position).replace(".00", "")), vec![line])
}
