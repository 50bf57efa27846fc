//! How strongly one unit answers gratings.

use super::*;
use std::f64::consts::PI;

/// Orientations are tried every 3°.
const TURNS: usize = 60;

pub struct Tuning {
    /// From 0° to 180°, at the best frequency.
    by_orientation: Vec<f64>,
    /// At the best orientation.
    pub by_frequency: Spectrum,
}

impl Tuning {
    pub fn new(kernel: &Kernel) -> Self {
        let gain =
            |frequency: f64, turn: usize| kernel.gain(Gabor::wave_vector(frequency, PI * turn as f64 / TURNS as f64));
        let by_orientation = |frequency: f64| Vec::from_iter((0..=TURNS).map(|turn| gain(frequency, turn)));
        // Even light has no orientation, so the search begins with the coarsest stripes.
        let rough = |at: usize| ((1 + at / 12) as f64 / 40.0, at % 12 * TURNS / 12);
        let best = peak(&Vec::from_iter((0..20 * 12).map(rough).map(|(frequency, turn)| gain(frequency, turn))));
        let turn = peak(&by_orientation(rough(best).0));
        let by_frequency = Spectrum::new(100, &|frequency| gain(frequency, turn));
        Self { by_orientation: by_orientation(by_frequency.best_frequency().max(rough(0).0)), by_frequency }
    }

    pub fn verdict(&self) -> Verdict {
        let Verdict { name, text, .. } = self.by_frequency.verdict();
        let gains = &self.by_orientation;
        let [least, most] = span(gains, gains[0]);
        let liking = match peak(gains) * 180 / TURNS {
            _ if most == 0.0 => "Paint on the weights.".into(),
            _ if least > 0.7 * most => "Orientation hardly matters.".into(),
            0 => "It likes upright stripes.".into(),
            degrees => format!("It likes stripes turned by {degrees}°."),
        };
        Verdict::new(name, format!("{text} {liking}"))
    }

    pub fn orientation_plot(&self) -> Space {
        let plot = Space::new(Axis::new("degrees", 0.0, 180.0), axis_for(&self.by_frequency.0));
        filled(plot, spaced(&self.by_orientation, 0.0, 180.0), "gain")
    }
}
