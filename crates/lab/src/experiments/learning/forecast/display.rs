//! The forecast beside what really happened.

use super::*;

const MOST_POINTS: usize = 1200;

fn series(it: &Forecast, times: std::ops::Range<usize>) -> Vec<[f64; 2]> {
    let stride = times.len() / MOST_POINTS + 1;
    times.step_by(stride).filter_map(|time| Some([time as f64, *it.values.get(time)?])).collect()
}

/// The series between two times, with its future shaded.
fn timeline(it: &Forecast, learner: &Learner, [first, last]: [usize; 2]) -> Space {
    let (shown, [centre, half]) = (series(it, first..last + 1), learner.data.scales[0]);
    let (low, high) =
        shown.iter().fold((centre - half, centre + half), |(low, high), point| (low.min(point[1]), high.max(point[1])));
    let [low, high, present, end] = [low - 0.2 * half, high + 0.2 * half, it.present as f64 - 0.5, last as f64];
    Space::new(Axis::new("time", first as f64, end), Axis::new("", low, high))
        .mark(Area::block([present, low, end, high], Colour::Positive, 0.07))
        .mark(Line::new(shown, Colour::Ink, Stroke::Solid).label("series"))
}

pub fn display(it: &Forecast, learner: &Learner, context: &Context) -> Display {
    let (origin, horizon) = (it.origin(), it.settings.horizon);
    let (last, end) = ([origin as f64 - 1.0, it.values[origin - 1]], origin + horizon - 1);
    let forecast = (origin..).zip(it.forecast(learner, origin)).map(|(time, value)| [time as f64, value]);
    let window = series(it, origin - it.settings.window..origin);
    let mut stage =
        timeline(it, learner, [origin.saturating_sub((horizon / 2).max(it.settings.window + 1)), end]).aspect(1.3);
    stage = stage.mark(Line::new(vec![last, [end as f64, last[1]]], Colour::Muted, Stroke::Dashed).label("last value"));
    let forecast = Vec::from_iter([last].into_iter().chain(forecast));
    // Under the series, which a good forecast would otherwise hide.
    stage.marks.insert(1, Line::new(forecast.clone(), Colour::Accent, Stroke::Solid).label("net").into());
    stage = stage.mark(Points::new(forecast, Colour::Accent, Glyph::Circle, 2.2));
    stage = stage.mark(Points::new(window, Colour::Positive, Glyph::Circle, 3.5).label("window"));

    let whole = timeline(it, learner, [0, it.values.len()]);
    let marker = Line::upright(last[0], [whole.y.from, whole.y.to], Colour::Accent, Stroke::Bold);
    let (start, stride) = ([last[0], learner.data.scales[0][0]], (it.values.len() / 600).max(1) as f64);
    let whole = whole.mark(marker).cursor(start, [stride, 0.0]).tool(
        "origin",
        "Forecast from here",
        "Choose where the forecast begins",
    );

    let [errors, baseline] =
        it.errors(learner).map(|errors| (1..).map(f64::from).zip(errors).map(<[f64; 2]>::from).collect::<Vec<_>>());
    let steps = errors.len().max(2) as f64;
    // Repeating is exact after each whole period, which should not stretch the axis.
    let least = errors.iter().fold(baseline[0][1], |least, point| least.min(point[1]));
    let baseline = baseline.into_iter().map(|[ahead, error]| [ahead, error.max(least)]).collect();
    let mut errors = time_plot(context, ("steps ahead", 1.0), true, vec![("last value", baseline), ("net", errors)]);
    (errors.x.from, errors.x.to) = (1.0, steps);
    if let [Mark::Line(last), Mark::Line(net)] = &mut errors.marks[..] {
        (last.colour, last.stroke, net.stroke) = (Colour::Muted, Stroke::Dashed, Stroke::Solid);
    }
    let probe = Probe::of(learner, it.window(origin), context);
    let panels = vec![
        Panel::space("forecast", "Fed its own answers", stage),
        Panel::space("whole", "The whole series, trained on the unshaded part. Drag to move the forecast", whole),
        Panel::space("errors", "Error in the future", errors),
        views::loss_plot(learner, context, "future"),
        probe.values("The net at the start of the forecast"),
    ];
    let files = vec![
        File::table(
            "Choose the column to forecast. Its rows must be evenly spaced in time, oldest first.",
            [1, 1],
            [0, 0],
            false,
        ),
        File::export(&[
            ("predictions", "Predictions", "csv"),
            ("future", "Beyond the end", "csv"),
            ("weights", "Weights", "csv"),
        ]),
    ];
    let verbs = vec![Verb::new("beyond", "Go beyond the end", "Forecast from the last known value")];
    Display { verbs, files, ..Display::new(panels, probe.inspection(&format!("at time {origin}"))) }
}
