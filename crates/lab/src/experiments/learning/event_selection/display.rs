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
        outputs_for(&learner.net, &plane::sheet(data, [side, side]))
            .into_iter()
            .map(|it| odds(it) - odds(score as f32)),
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

/// What the box, the net and the optimum keep, in the order of the reading `kept`.
fn shares_kept(it: &Selection, learner: &Learner) -> DataTable {
    let kept = it.kept(learner);
    let selections = ["your cuts", "your cuts", "net", "optimum"];
    let kinds = ["background", "signal", "signal", "signal"];
    DataTable::default()
        .texts("selection", selections.into_iter().take(kept.len()))
        .texts("events", kinds.into_iter().take(kept.len()))
        .numbers("kept", kept)
}

fn histograms(spectrum: &Spectrum, score: f64, names: &[String], context: &Context) -> Panel {
    let bars = spectrum.histogram();
    let tallest = bars.iter().flat_map(|bar| bar.percents).fold(1.0, f64::max);
    let top = round_interval(tallest).min(100.0);
    let mut space = Space::new(Axis::new("output", 0.0, 1.0), Axis::new("%", 0.0, top));
    let looks = [(Colour::Negative, Stroke::Dashed), (Colour::Positive, Stroke::Solid)];
    for (class, (colour, stroke)) in looks.into_iter().enumerate() {
        let mut outline = vec![[0.0, 0.0]];
        for bar in &bars {
            outline.extend([[bar.from, bar.percents[class]], [bar.to, bar.percents[class]]]);
        }
        outline.push([1.0, 0.0]);
        let line = Line::new(outline.clone(), colour, stroke).label(shortened(&names[class], 16));
        space = space.mark(Area::new(outline, colour, 0.2)).mark(line);
    }
    let space = space.mark(Line::upright(score, [0.0, top], Colour::Ink, Stroke::Solid));
    Panel::space("outputs", "The net's outputs, and its cut", space).data(context, || {
        DataTable::default()
            .numbers("output from", bars.iter().map(|bar| bar.from))
            .numbers("output to", bars.iter().map(|bar| bar.to))
            .numbers(format!("% of {}", names[0]), bars.iter().map(|bar| bar.percents[0]))
            .numbers(format!("% of {}", names[1]), bars.iter().map(|bar| bar.percents[1]))
    })
}

/// Signal against background, for every cut on a score and for the box.
fn curves(it: &Selection, spectrum: &Spectrum, inside: [f64; 2], context: &Context) -> Panel {
    const ACROSS: &str = "% of the background kept";
    let mut space = Space::new(Axis::logarithmic(ACROSS, LEAST_PERCENT, 100.0), Axis::new("", 0.0, 100.0))
        .aspect(2.0)
        .mark(Line::new(spectrum.efficiencies(), Colour::Positive, Stroke::Solid).label("net"));
    if let Some(optimum) = &it.optimum {
        space = space.mark(Line::new(optimum.efficiencies(), Colour::Ink, Stroke::Dashed).label("optimum"));
    }
    let [background, signal] = inside.map(|share| 100.0 * share);
    let yours = Points::new(vec![[background.max(LEAST_PERCENT), signal]], Colour::Accent, Glyph::Circle, 6.0);
    let title = format!("% of the signal kept, on {}", counted(it.tests.len(), "test event"));
    Panel::space("curves", title, space.mark(yours.label("your cuts"))).data(context, || {
        let mut series = vec![("% of the signal kept by the net", spectrum.efficiencies())];
        if let Some(optimum) = &it.optimum {
            series.push(("% of the signal kept by the optimum", optimum.efficiencies()));
        }
        series.push(("% of the signal kept by your cuts", vec![[background, signal]]));
        DataTable::curves(ACROSS, &series)
    })
}

pub fn display(it: &Selection, learner: &Learner, context: &Context) -> Display {
    let data = &learner.data;
    let spectrum = it.spectrum(learner);
    let inside = it.inside(data);
    let score = spectrum.cut(inside[0]).score;
    let inputs =
        context.focus("data").map_or(data.rows.inputs[1].to_vec(), |point| plane::inputs_at(data, point).collect());
    let probe = Probe::of(learner, &inputs, context);
    let title = plane::title(data, "Your box, and the net's shaded choice");
    let panels = vec![
        Panel::space("data", title, stage(it, learner, score)).data(context, || shares_kept(it, learner)),
        curves(it, &spectrum, inside, context),
        histograms(&spectrum, score, &data.label_names(0), context),
        probe.pictures(data),
    ];
    let help = "Choose the measurements, and one column with two labels. The label that sorts last is the signal.";
    Display {
        files: vec![File::table(help, COLUMNS, [1, 1], false)],
        ..Display::new(panels, probe.inspection(&views::at(&inputs)))
    }
}
