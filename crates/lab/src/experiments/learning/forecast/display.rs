//! The forecast beside what really happened.

use super::*;

const MAX_POINTS: usize = 1200;
const NAIVE: &str = "last value";

fn points(series: &Series, times: Range<usize>) -> Vec<[f64; 2]> {
    let stride = times.len() / MAX_POINTS + 1;
    times.step_by(stride).filter_map(|time| Some([series.place(time), *series.values.get(time)?])).collect()
}

/// The series from one time to another, with its future shaded. The y axis has room for it and for `also`.
fn timeline(it: &Forecast, [first, last]: [usize; 2], also: &[f64]) -> Space {
    let series = &it.series;
    let shown = points(series, first..last + 1);
    let heights = Vec::from_iter(shown.iter().map(|point| point[1]).chain(also.iter().copied()));
    let [middle, half] = windows::range(&heights).unwrap_or([heights[0], heights[0].abs().max(1.0)]);
    let low = middle - 1.2 * half;
    let high = middle + 1.2 * half;
    let present = (series.place(it.present - 1) + series.place(it.present)) / 2.0;
    let name = shortened(series.name.as_deref().unwrap_or("series"), 24);
    Space::new(series.axis(first, last), Axis::new("", low, high))
        .mark(Area::block([present, low, series.place(last), high], Colour::Positive, 0.07))
        .mark(Line::new(shown, Colour::Ink, Stroke::Solid).label(name))
}

fn stage(it: &Forecast, learner: &Learner, context: &Context) -> Panel {
    let series = &it.series;
    let origin = it.origin();
    let end = origin + it.settings.horizon - 1;
    let first = origin.saturating_sub((it.settings.horizon / 2).max(it.windows.length + 1));
    let forecast = it.forecast(learner, origin);
    // Changes can add up to any value. Values stay near the past's range, and so the axis can hold still.
    let reach = if it.windows.predicts_changes { span(&forecast, forecast[0]) } else { it.past_range };
    let mut space = timeline(it, [first, end], &reach).aspect(1.3);

    let last_value = series.values[origin - 1];
    let naive = Vec::from_iter((origin - 1..=end).map(|time| [series.place(time), last_value]));
    let values = [last_value].into_iter().chain(forecast.iter().copied());
    let curve = Vec::from_iter((origin - 1..).zip(values).map(|(time, value)| [series.place(time), value]));
    let window = points(series, origin - it.windows.length..origin);
    // Under the series, which a good forecast would otherwise hide.
    space.marks.insert(1, Line::new(curve.clone(), Colour::Accent, Stroke::Solid).label("net").into());
    let space = space
        .mark(Line::new(naive, Colour::Muted, Stroke::Dashed).label(NAIVE))
        .mark(Points::new(curve, Colour::Accent, Glyph::Circle, 2.2))
        .mark(Points::new(window, Colour::Positive, Glyph::Circle, 3.5).label("window"));

    let subject = series.name.as_ref().map_or(String::new(), |name| format!(" of {}", shortened(name, 40)));
    let window = counted(it.windows.length, "value");
    let title = format!("Forecast{subject}, from the last {window}");
    Panel::space("forecast", title, space).data(context, || it.forecast_table(learner, origin..end + 1, origin))
}

fn whole_series(it: &Forecast, context: &Context) -> Panel {
    let series = &it.series;
    let count = series.values.len();
    let space = timeline(it, [0, count], &[]);
    let start = series.place(it.origin() - 1);
    let marker = Line::upright(start, [space.y.from, space.y.to], Colour::Accent, Stroke::Bold);
    let stride = (space.x.to - space.x.from) / count as f64 * (count / 600).max(1) as f64;
    let middle = (space.y.from + space.y.to) / 2.0;
    let space = space.mark(marker).cursor([start, middle], [stride, 0.0]);
    let space = space.tool("origin", "Forecast from here", "Choose where the forecast begins");
    Panel::space("whole", "The whole series, trained on the unshaded part", space)
        .invite("Drag to move the forecast.")
        .data(context, || it.with_roles(series.table(0..count), 0..count))
}

fn error_plot(it: &Forecast, learner: &Learner, context: &Context) -> Panel {
    let Errors { net, naive } = it.errors(learner);
    // Repeating is exact after each whole period. That should not stretch the axis, so its line leaves the plot there.
    let least = net.iter().fold(naive[0], |least, &error| least.min(error));
    let ends = span(&[&net[..], &naive].concat(), least).map(|error| [1.0, error.max(least)]);
    let steps = Axis::new("steps ahead", 1.0, net.len().max(2) as f64);
    let axes = line_plot(steps, true, vec![("", ends.into())]);
    let curve = |errors: &[f64]| {
        let points = (1..).zip(errors).map(|(ahead, error)| [f64::from(ahead), error.max(f64::MIN_POSITIVE)]);
        points.collect()
    };
    let space = Space::new(axes.x, axes.y)
        .mark(Line::new(curve(&naive), Colour::Muted, Stroke::Dashed).label(NAIVE))
        .mark(Line::new(curve(&net), Colour::Accent, Stroke::Solid).label("net"));
    Panel::space("errors", "Error in the future", space).data(context, || {
        DataTable::counting("steps ahead", 1, net.len()).numbers("errors", net).numbers("baseline", naive)
    })
}

pub fn display(it: &Forecast, learner: &Learner, context: &Context) -> Display {
    let origin = it.origin();
    let probe = Probe::of(learner, &it.windows.inputs(it.window(origin)), context);
    let panels = vec![
        stage(it, learner, context),
        whole_series(it, context),
        error_plot(it, learner, context),
        views::loss_plot(learner, context, "future"),
        probe.values("The net at the start of the forecast"),
    ];
    let files = vec![
        File::table(
            "Choose the column to forecast, and any that give its dates. Without dates, the oldest row must come first.",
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
    Display { verbs, files, ..Display::new(panels, probe.inspection(&format!("at {}", it.series.moment(origin)))) }
}
