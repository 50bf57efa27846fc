//! A sweep as curves with error bars or, over many values of a second setting, as a map.

use super::plan::SweptAxis;
use super::sweep::SweepPoint;
use super::{SWEEP, Sweep};
use crate::Value;
use crate::setting::spelled;
use crate::view::*;

const MAX_CURVES: usize = 5;
/// Any more on a curve would run together, and hide it.
const MAX_DOTS: usize = 100;

impl SweptAxis {
    fn names(&self) -> Vec<String> {
        self.values
            .iter()
            .map(|value| if let Value::Number(number) = value { short(*number) } else { spelled(value) })
            .collect()
    }

    /// Each value in a slot of its own, from 0.
    fn slots(&self) -> Axis {
        Axis { names: self.names(), ..Axis::new(self.label, -0.5, self.values.len() as f64 - 0.5) }
    }

    /// The axis of a curve, and each value's place on it.
    fn places(&self) -> (Axis, Vec<f64>) {
        let numbers = Vec::from_iter(self.values.iter().filter_map(|value| value.real("", f64::MIN..=f64::MAX).ok()));
        let (low, high) =
            numbers.iter().fold((f64::MAX, f64::MIN), |(low, high), &number| (low.min(number), high.max(number)));
        match numbers.len() {
            ..2 => (self.slots(), (0..self.values.len()).map(|slot| slot as f64).collect()),
            _ if low > 0.0 && high >= 100.0 * low && !self.text.contains("..") => {
                (Axis { log: true, ..Axis::new(self.label, low / 1.3, high * 1.3) }, numbers)
            }
            _ => (Axis::new(self.label, low - (high - low) / 40.0, high + (high - low) / 40.0), numbers),
        }
    }
}

impl Sweep {
    fn is_map(&self) -> bool {
        self.plan.axes.get(1).is_some_and(|axis| axis.values.len() > MAX_CURVES)
    }

    pub fn panel(&self, context: &Context) -> Panel {
        let points = Vec::from_iter((0..self.plan.points()).map(|point| self.point(point)));
        let space = if self.is_map() { self.map(&points) } else { self.curves(&points) };
        let start = [(space.x.from + space.x.to) / 2.0, (space.y.from + space.y.to) / 2.0];
        let step = [
            (space.x.to - space.x.from) / (self.plan.axes[0].values.len().max(20) + 1) as f64,
            (space.y.from - space.y.to) / 21.0,
        ];
        let [diverged, failed] =
            points.iter().fold([0, 0], |[diverged, failed], point| [diverged + point.diverged, failed + point.failed]);
        let seeds = counted(self.plan.seeds as usize, "seed");
        let subject = self.subject().map(|subject| format!(", for {subject}")).unwrap_or_default();
        let mut title = format!("Mean of “{}” over {seeds}{subject}.", self.plan.reading);
        if diverged > 0 {
            title += &format!(" × {} diverged, and not in the mean.", counted(diverged, "run"));
        }
        if let Some(failure) = self.failure() {
            title += &format!(" × {} failed: {failure}", counted(failed, "run"));
        }
        Panel::space(SWEEP, title, space.aspect(1.5).cursor(start, step).tool(SWEEP, "Open", ""))
            .invite("Tap a point.")
            .data(context, || self.table(&points))
    }

    /// A row for each point.
    fn table(&self, points: &[SweepPoint]) -> DataTable {
        let mut table = DataTable::default();
        for axis in &self.plan.axes {
            let values = Vec::from_iter((0..points.len()).map(|point| self.plan.point(point)[axis.key].clone()));
            table = match values.iter().map(|value| value.real("", f64::MIN..=f64::MAX)).collect() {
                Ok::<Vec<f64>, _>(numbers) => table.numbers(axis.key, numbers),
                Err(_) => table.texts(axis.key, values.iter().map(spelled)),
            };
        }
        let column = |value: fn(&SweepPoint) -> f64| points.iter().map(value);
        table
            .numbers(format!("mean of {}", self.plan.reading), column(|point| point.mean.unwrap_or(f64::NAN)))
            .numbers("standard error", column(|point| point.error.unwrap_or(f64::NAN)))
            .numbers("runs", column(|point| point.results.len() as f64))
            .numbers("diverged", column(|point| point.diverged as f64))
            .numbers("failed", column(|point| point.failed as f64))
    }

    fn curves(&self, points: &[SweepPoint]) -> Space {
        let (axis, places) = self.plan.axes[0].places();
        let names = self.plan.axes.get(1).map_or(vec![self.plan.reading.clone()], |axis| axis.names());
        let shifted = |row: &[SweepPoint], by: f64| {
            Vec::from_iter(
                row.iter()
                    .zip(&places)
                    .filter_map(|(point, &x)| Some([x, point.mean? + by * point.error.unwrap_or(0.0)])),
            )
        };
        let rows = || points.chunks(places.len());
        let y = line_plot(
            axis.clone(),
            false,
            rows().flat_map(|row| [("", shifted(row, -1.0)), ("", shifted(row, 1.0))]).collect(),
        )
        .y;
        let mut space = Space {
            y,
            ..line_plot(
                axis,
                false,
                names.iter().zip(rows()).map(|(name, row)| (name.as_str(), shifted(row, 0.0))).collect(),
            )
        };
        let colours = Vec::from_iter(
            space.marks.iter().filter_map(|mark| if let Mark::Line(line) = mark { Some(line.colour) } else { None }),
        );
        if names.len() == 1 && !space.x.names.is_empty() {
            // Nothing lies between two choices.
            space.marks.clear();
        }
        for (row, colour) in rows().zip(colours) {
            let bars = shifted(row, -1.0).into_iter().zip(shifted(row, 1.0)).flat_map(|(low, high)| [low, high]);
            space = space.mark(Line::new(bars.collect(), colour, Stroke::Pieces));
            if places.len() <= MAX_DOTS {
                space = space.mark(Points::new(shifted(row, 0.0), colour, Glyph::Circle, 3.5));
            }
        }
        let height = 0.05 * space.y.from + 0.95 * space.y.to;
        let lost = |column: usize| rows().map(|row| row[column].diverged + row[column].failed).sum::<usize>();
        let cross = |column: usize| Label {
            colour: Colour::Accent,
            ..Label::new([places[column], height], format!("×{}", lost(column)))
        };
        (0..places.len()).filter(|&column| lost(column) > 0).map(cross).fold(space, Space::mark)
    }

    fn map(&self, points: &[SweepPoint]) -> Space {
        let size = [0, 1].map(|axis| self.plan.axes[axis].values.len());
        let means = || points.iter().filter_map(|point| point.mean);
        let (low, high) = (means().reduce(f64::min).unwrap_or(0.0), means().reduce(f64::max).unwrap_or(1.0));
        let cells = points
            .chunks(size[0])
            .rev()
            .flatten()
            .map(|point| point.mean.map_or(f32::NAN, |mean| ((mean - low) / (high - low).max(1e-300)) as f32));
        let lost = points.iter().enumerate().filter(|(_, point)| point.diverged + point.failed > 0);
        let crosses = lost.take(2000).map(|(index, _)| Label {
            colour: Colour::Accent,
            ..Label::new([index % size[0], index / size[0]].map(|place| place as f64), "×")
        });
        let space = Space::new(self.plan.axes[0].slots(), self.plan.axes[1].slots())
            .mark(Raster::singles(size, Scale::Ramp { low: 0.0, high: 1.0, bands: 24 }, cells.collect()))
            .key(short(low), short(high));
        crosses.fold(space, Space::mark)
    }

    /// The point that is nearest to a place in the panel.
    pub fn point_at(&self, [x, y]: [f64; 2]) -> usize {
        let nearest = |places: &mut dyn Iterator<Item = f64>, to: f64| {
            places
                .map(|place| (place - to).abs())
                .enumerate()
                .min_by(|a, b| a.1.total_cmp(&b.1))
                .map_or(0, |nearest| nearest.0)
        };
        let (columns, rows) =
            (self.plan.axes[0].values.len(), self.plan.axes.get(1).map_or(1, |axis| axis.values.len()));
        if self.is_map() {
            return ((y + 0.5) as usize).min(rows - 1) * columns + ((x + 0.5) as usize).min(columns - 1);
        }
        let column = nearest(&mut self.plan.axes[0].places().1.into_iter(), x);
        nearest(&mut (0..rows).map(|row| self.point(row * columns + column).mean.unwrap_or(f64::MAX)), y) * columns
            + column
    }
}
