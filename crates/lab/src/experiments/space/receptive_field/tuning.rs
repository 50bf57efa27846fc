//! How strongly one unit answers gratings.

use super::*;

/// Orientations are tried this many degrees apart.
const ANGLE_STEP: usize = 3;
/// How many frequencies, up to half a cycle per cell, all orientations are tried at.
const FREQUENCIES: usize = 20;
/// Orientation matters if turning a grating changes the gain by more than this share of the greatest gain.
const MIN_DEPTH: f64 = 0.3;
/// A second orientation is named if it has at least this share of the best one's gain.
const RIVAL_SHARE: f64 = 0.95;

pub struct Tuning {
    /// The frequency that best shows which orientation the unit prefers.
    pub frequency: f64,
    /// The best orientation there, in degrees.
    pub orientation: usize,
    /// Whether orientation matters at any frequency.
    is_selective: bool,
    /// From 0° to 180°, at `frequency`.
    by_orientation: Vec<f64>,
    /// At `orientation`.
    pub by_frequency: Spectrum,
}

/// The gains for gratings of one frequency.
struct Turn {
    frequency: f64,
    gains: Vec<f64>,
    highest: f64,
    /// How far the lowest gain lies below the highest.
    depth: f64,
}

fn gain(kernel: &Kernel, frequency: f64, degrees: usize) -> f64 {
    kernel.gain(Gabor::wave_vector(frequency, (degrees as f64).to_radians()))
}

fn angles() -> impl Iterator<Item = usize> {
    (0..=180).step_by(ANGLE_STEP)
}

impl Turn {
    fn new(kernel: &Kernel, frequency: f64) -> Self {
        let gains = Vec::from_iter(angles().map(|degrees| gain(kernel, frequency, degrees)));
        let [lowest, highest] = span(&gains, gains[0]);
        Self { frequency, gains, highest, depth: highest - lowest }
    }
}

impl Tuning {
    /// The frequency with the greatest gain does not suffice: a line answers coarse stripes of all orientations alike.
    pub fn new(kernel: &Kernel) -> Self {
        let frequencies = (1..=FREQUENCIES).map(|index| 0.5 * index as f64 / FREQUENCIES as f64);
        let mut turns = Vec::from_iter(frequencies.map(|frequency| Turn::new(kernel, frequency)));
        let top = turns.iter().map(|turn| turn.highest).fold(kernel.sum().abs(), f64::max);
        let is_deep = |turn: &Turn| turn.depth > MIN_DEPTH * top;
        let is_selective = turns.iter().any(is_deep);
        if is_selective {
            turns.retain(is_deep);
        }
        let merits = Vec::from_iter(turns.iter().map(|turn| turn.highest + turn.depth));
        let Turn { frequency, gains, .. } = turns.swap_remove(peak(&merits));
        let orientation = peak(&gains) * ANGLE_STEP % 180;
        let by_frequency = Spectrum::new(100, &|frequency| gain(kernel, frequency, orientation));
        Self { frequency, orientation, is_selective, by_orientation: gains, by_frequency }
    }

    pub fn verdict(&self) -> Verdict {
        let Verdict { name, text, .. } = self.by_frequency.verdict();
        if name == "silent" {
            return Verdict::new(name, text).suggest(Needs::Panel("field"), "Paint on the weights.");
        }
        if !self.is_selective {
            return Verdict::new(name, format!("{text} Orientation hardly matters."));
        }
        let stripes = match &self.best_orientations()[..] {
            [0] => "upright stripes".into(),
            angles => {
                format!("stripes turned by {}", listed(&Vec::from_iter(angles.iter().map(|it| format!("{it}°")))))
            }
        };
        let preference = format!("It likes {stripes}.");
        if name == "all-pass" {
            let text = format!("Tuned to orientation, but not to how fine stripes are. {preference}");
            return Verdict::new("oriented", text);
        }
        Verdict::new(name, format!("{text} {preference}"))
    }

    /// The angles of the peaks that are about as high as the highest.
    fn best_orientations(&self) -> Vec<usize> {
        // 180° is 0° again.
        let gains = &self.by_orientation[..self.by_orientation.len() - 1];
        let level = RIVAL_SHARE * magnitude(gains);
        let is_peak = |&at: &usize| {
            let before = gains[(at + gains.len() - 1) % gains.len()];
            let after = gains[(at + 1) % gains.len()];
            gains[at] >= level && gains[at] > before && gains[at] >= after
        };
        (0..gains.len()).filter(is_peak).map(|at| at * ANGLE_STEP).collect()
    }

    pub fn orientation_plot(&self) -> Space {
        let plot = Space::new(Axis::new("degrees", 0.0, 180.0), axis_for(&self.by_frequency.0));
        filled(plot, spaced(&self.by_orientation, 0.0, 180.0), "gain")
    }

    pub fn orientation_table(&self) -> DataTable {
        DataTable::default()
            .numbers("orientation (degrees)", angles().map(|degrees| degrees as f64))
            .numbers("gain", self.by_orientation.clone())
    }
}
