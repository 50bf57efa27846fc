//! Plots of measurements against time.

use super::{Axis, Colour, Context, Line, Space, Stroke};

/// A name, and points of step and value.
pub type Series<'a> = (&'a str, Vec<[f64; 2]>);

/// The smallest of 1, 2, 5, 10, 20, … (or their tenths) that is at least `rough`.
pub fn round_interval(rough: f64) -> f64 {
    let power = libm::exp10(libm::log10(rough).floor());
    [1.0, 2.0, 5.0].map(|factor| factor * power).into_iter().find(|&round| round >= rough).unwrap_or(10.0 * power)
}

/// A plot against the run's time. `step` names the x axis, which shows at least `steps` of them.
pub fn time_plot(context: &Context, (step, steps): (&'static str, f64), log: bool, series: Vec<Series>) -> Space {
    let end = context.reached.max(steps);
    let jump = round_interval(end / 4.0);
    line_plot(Axis::new(step, 0.0, (end / jump).ceil() * jump), log, series)
}

/// The y axis grows in round jumps, so that it holds still while a run plays.
pub fn line_plot(x: Axis, log: bool, mut series: Vec<Series>) -> Space {
    if log {
        // Zero has no place on such an axis, and is drawn at its foot.
        let sizes = series.iter().flat_map(|series| &series.1).map(|point| point[1]);
        let foot = sizes.filter(|&size| size > 0.0).fold(1.0, f64::min).max(1e-6);
        let foot = libm::exp10(libm::log10(foot).ceil() - 1.0);
        series.iter_mut().flat_map(|series| &mut series.1).for_each(|point| point[1] = point[1].max(foot));
    }
    let values = || series.iter().flat_map(|series| &series.1).map(|point| point[1]).filter(|value| value.is_finite());
    let (low, high) = (values().reduce(f64::min).unwrap_or(1.0), values().reduce(f64::max).unwrap_or(1.0));
    let (from, to) = if log {
        let power = (libm::log10(low) + 1e-9).floor();
        (libm::exp10(power), libm::exp10(libm::log10(high).ceil().max(power + 1.0)))
    } else {
        let (low, high) = (low.min(0.0), high.max(0.0));
        let interval = round_interval(if high > low { (high - low) / 4.0 } else { 1.0 });
        let from = (low / interval + 1e-9).floor() * interval;
        (from, ((high / interval - 1e-9).ceil() * interval).max(from + interval))
    };
    let space = Space::new(x, Axis { log, ..Axis::new("", from, to) });
    let looks = [
        Colour::Ink,
        Colour::Accent,
        Colour::Class(1, 3),
        Colour::Positive,
        Colour::Negative,
        Colour::Class(4, 5),
        Colour::Muted,
    ]
    .into_iter()
    .cycle()
    .zip([Stroke::Solid, Stroke::Dashed].into_iter().cycle());
    let lines = series
        .into_iter()
        .zip(looks)
        .map(|((name, points), (colour, stroke))| Line::new(points, colour, stroke).label(name));
    lines.fold(space, Space::mark)
}
