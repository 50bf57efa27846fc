//! The events with both selections drawn over them, and what each selection keeps.

use super::*;
use spectrum::LEAST_PERCENT;

const SIDE: usize = 90;
const SHOWN_EVENTS: usize = 1400;

fn stage(it: &Selection, learner: &Learner, score: f64) -> Space {
    let (data, [left, right, bottom, top]) = (&learner.data, it.cuts);
    let odds = |score: f32| libm::logf((score + 1e-7) / (1.0 - score + 1e-7));
    let side = plane::resolution(&learner.net, SIDE);
    let margins = Vec::from_iter(
        learner.net.predict(&plane::sheet(data, [side, side])).into_iter().map(|it| odds(it) - odds(score as f32)),
    );
    let border = plane::border(data, side, &margins);
    // Sharpened, but not to a step, so that the edge stays smooth between the samples.
    let kept = margins.iter().map(|margin| (0.5 + 2.5 * margin).clamp(0.0, 1.0)).collect();
    let mut space = plane::space(data)
        .tool("cut", "Move the nearest cut", "Drag a side or a corner of the box")
        .mark(Raster::singles([side, side], Scale::Sign { limit: 1.0, pale: true }, kept).texture(Texture::Smooth));
    let looks =
        [(0.0, Colour::Negative, Glyph::Diamond, "background"), (1.0, Colour::Positive, Glyph::Circle, "signal")];
    for (class, colour, glyph, name) in looks {
        let rows =
            it.tests.iter().take(SHOWN_EVENTS).map(|&row| row as usize).filter(|&row| data.net_targets[row] == class);
        space =
            space.mark(Points::new(rows.map(|row| plane::point(data, row)).collect(), colour, glyph, 2.3).label(name));
    }
    let outline = Line::frame([left, bottom, right, top], Colour::Accent, Stroke::Bold);
    let handles =
        Points::new(it.handles().into_iter().map(|handle| handle.1).collect(), Colour::Accent, Glyph::Circle, 6.0);
    space.mark(border).mark(outline).mark(handles.grab("cut"))
}

fn histograms(spectrum: &Spectrum, score: f64, names: Vec<String>) -> Space {
    let outlines = [spectrum.histogram(|cut| cut.background), spectrum.histogram(|cut| cut.signal)];
    let top = round_interval(outlines.iter().flatten().fold(1.0, |top: f64, point| top.max(point[1]))).min(100.0);
    let mut space = Space::new(Axis::new("output", 0.0, 1.0), Axis::new("%", 0.0, top));
    let looks = [(Colour::Negative, Stroke::Dashed), (Colour::Positive, Stroke::Solid)];
    for ((outline, (colour, stroke)), name) in outlines.into_iter().zip(looks).zip(names) {
        let line = Line::new(outline.clone(), colour, stroke).label(shortened(&name, 16));
        space = space.mark(Area::new(outline, colour, 0.2)).mark(line);
    }
    space.mark(Line::upright(score, [0.0, top], Colour::Ink, Stroke::Solid))
}

pub fn display(it: &Selection, learner: &Learner, context: &Context) -> Display {
    let (data, spectrum, inside) = (&learner.data, it.spectrum(learner), it.inside(&learner.data));
    let score = spectrum.cut(inside[0]).score;
    let mut curves =
        Space::new(Axis::logarithmic("% of the background kept", LEAST_PERCENT, 100.0), Axis::new("", 0.0, 100.0))
            .aspect(2.0)
            .mark(Line::new(spectrum.efficiencies(), Colour::Positive, Stroke::Solid).label("net"));
    if let Some(optimum) = &it.optimum {
        curves = curves.mark(Line::new(optimum.efficiencies(), Colour::Ink, Stroke::Dashed).label("optimum"));
    }
    let yours = Points::new(
        vec![[(100.0 * inside[0]).max(LEAST_PERCENT), 100.0 * inside[1]]],
        Colour::Accent,
        Glyph::Circle,
        6.0,
    )
    .label("your cuts");
    let inputs =
        context.focus("data").map_or(data.rows.inputs[1].to_vec(), |point| plane::inputs_at(data, point).collect());
    let probe = Probe::of(learner, &inputs, context);
    let panels = vec![
        Panel::space("data", plane::title(data, "Your box, and the net's shaded choice"), stage(it, learner, score)),
        Panel::space("curves", "% of the signal kept", curves.mark(yours)),
        Panel::space("outputs", "The net's outputs, and its cut", histograms(&spectrum, score, data.label_names(0))),
        probe.pictures(data),
    ];
    let help = "Choose the measurements, and one column with two labels. The label that sorts last is the signal.";
    Display {
        files: vec![File::table(help, COLUMNS, [1, 1], false)],
        ..Display::new(panels, probe.inspection(&views::at(&inputs)))
    }
}
