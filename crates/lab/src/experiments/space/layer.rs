//! What the experiments with one set of weights share: edges, limits, and the words and plots for gain.

use crate::experiments::prelude::*;
use neuroid_core::convolution::Edge;

choices!(Edge { Zero: "zero" "Zeros", Wrap: "wrap" "The far side", Repeat: "repeat" "The last value" });

pub const EDGE: Setting = Setting::choice("Beyond the edge", Edge::CHOICES);

/// The first place of the greatest value.
pub fn peak(values: &[f64]) -> usize {
    (0..values.len()).fold(0, |best, at| if values[at] > values[best] * (1.0 + 1e-9) { at } else { best })
}

/// An axis in round numbers that holds 0 and all the values.
pub fn axis_for(values: &[f64]) -> Axis {
    let [low, high] = span(values, 0.0);
    let interval = round_interval(if high - low > 1e-100 { (high - low) / 5.0 } else { 1.0 });
    let from = (low / interval + 1e-6).floor() * interval;
    Axis::new("", from, ((high / interval - 1e-6).ceil() * interval).max(from + interval))
}

/// A sum without the dust that rounding leaves where terms of about `size` cancel.
pub fn without_dust(sum: f64, size: f64) -> f64 {
    if sum.abs() < 1e-6 * size { 0.0 } else { sum }
}

/// Values at even distances from `from` to `to`.
pub fn spaced(values: &[f64], from: f64, to: f64) -> Vec<[f64; 2]> {
    let pitch = (to - from) / (values.len().max(2) - 1) as f64;
    values.iter().enumerate().map(|(at, &value)| [from + at as f64 * pitch, value]).collect()
}

/// Adds a line with the area between it and 0 tinted.
pub fn filled(space: Space, points: Vec<[f64; 2]>, label: &str) -> Space {
    let feet = [points.last(), points.first()].map(|end| [end.map_or(0.0, |end| end[0]), 0.0]);
    let area = Area::new([&points[..], &feet].concat(), Colour::Positive, 0.14);
    space.mark(area).mark(Line::new(points, Colour::Ink, Stroke::Solid).label(label))
}

/// Gain at evenly spaced frequencies, up to the finest stripes that the cells can hold.
pub struct Spectrum(pub Vec<f64>);

impl Spectrum {
    pub fn new(intervals: usize, gain: &dyn Fn(f64) -> f64) -> Self {
        Self((0..=intervals).map(|at| gain(0.5 * at as f64 / intervals as f64)).collect())
    }

    fn frequency(&self, at: f64) -> f64 {
        0.5 * at / (self.0.len() - 1) as f64
    }

    /// The frequencies at which the gain passes through `level`.
    fn crossings(&self, level: f64) -> Vec<f64> {
        let mut frequencies = vec![];
        for (at, pair) in self.0.windows(2).enumerate() {
            let (before, after) = (pair[0], pair[1]);
            if (before < level) != (after < level) {
                frequencies.push(self.frequency(at as f64 + (level - before) / (after - before)));
            }
        }
        frequencies
    }

    /// A wave passes if it keeps at least half the power that the best one does.
    pub fn verdict(&self) -> Verdict {
        let top = magnitude(&self.0);
        if top == 0.0 {
            return Verdict::new("silent", "Silent: nothing gets through these weights.");
        }
        let level = top * std::f64::consts::FRAC_1_SQRT_2;
        let passes_even_light = self.0[0] >= level;
        let corners = Vec::from_iter(self.crossings(level).into_iter().map(number));
        let (name, text) = match (passes_even_light, &corners[..]) {
            (_, []) => ("all-pass", "All-pass: fine and coarse patterns get through much alike.".into()),
            (true, [corner]) => {
                ("low-pass", format!("Low-pass: it favours detail coarser than {corner} cycles per cell."))
            }
            (false, [corner]) => {
                ("high-pass", format!("High-pass: it favours detail finer than {corner} cycles per cell."))
            }
            (false, [from, to]) => (
                "band-pass",
                format!("Band-pass: it favours {from} to {to} cycles per cell, with a gain of up to {}.", number(top)),
            ),
            (true, [from, to]) => ("band-stop", format!("Band-stop: it holds back {from} to {to} cycles per cell.")),
            _ => ("comb", "A comb: it passes several separate bands.".into()),
        };
        Verdict::new(name, text)
    }

    pub fn table(&self) -> DataTable {
        let frequencies = (0..self.0.len()).map(|at| self.frequency(at as f64));
        DataTable::default().numbers("frequency (cycles per cell)", frequencies).numbers("gain", self.0.clone())
    }

    pub fn plot(&self, label: &str) -> Space {
        filled(Space::new(Axis::new("cycles per cell", 0.0, 0.5), axis_for(&self.0)), spaced(&self.0, 0.0, 0.5), label)
    }
}
