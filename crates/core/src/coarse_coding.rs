//! A position held by many broad fields: r_c = exp(−|x − c|² / 2s²) + noise, for units at the whole positions c.
//!
//! A row of units is a grid that is one unit high. Positions are measured in the spacing of the units.

use crate::arrays::{row_major, to_array};
use crate::error::{Result, check_grid, check_sides};
use crate::random::Random;
use ndarray::{Array2, ArrayView2};

/// Templates lie this many to a spacing.
const FINE: usize = 100;
/// On a grid, every tenth template is tried first, and then all that are near the best.
const COARSE: usize = 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Decoder {
    /// The position whose noiseless activities are nearest, by least squares.
    Template,
    /// The mean of the units' positions, weighted by activity.
    Centroid,
    /// The position of the most active unit.
    Strongest,
}

#[derive(Clone, Debug)]
pub struct Population {
    size: [usize; 2],
    width: f64,
    /// A field's height at each distance that a template can have.
    heights: Vec<f64>,
}

impl Population {
    /// A grid of `(rows, columns)` units, whose fields have the standard deviation `width`.
    pub fn new(shape: (usize, usize), width: f64) -> Result<Self> {
        check_sides(shape, 1)?;
        let size = [shape.1, shape.0];
        let mut population = Self { size, width, heights: vec![] };
        let distances = (0..=FINE * (size[0].max(size[1]) - 1)).map(|steps| steps as f64 / FINE as f64);
        population.heights =
            distances.map(|distance| population.field(distance)).take_while(|&it| it > 1e-20).collect();
        Ok(population)
    }

    /// `(rows, columns)`
    pub fn shape(&self) -> (usize, usize) {
        (self.size[1], self.size[0])
    }

    /// The noiseless activity of a unit this far from the stimulus.
    pub fn field(&self, distance: f64) -> f64 {
        libm::exp(-distance * distance / (2.0 * self.width * self.width))
    }

    pub fn position(&self, unit: usize) -> [f64; 2] {
        [(unit % self.size[0]) as f64, (unit / self.size[0]) as f64]
    }

    /// The activity of each unit, for a stimulus at `[x, y]`. `alive` and the result are `(rows, columns)`.
    ///
    /// `noise` is a standard deviation. A dead unit has no activity, but draws its noise, so that a death changes no other.
    pub fn respond(
        &self,
        stimulus: [f64; 2],
        alive: ArrayView2<bool>,
        noise: f64,
        random: &mut Random,
    ) -> Result<Array2<Option<f64>>> {
        check_grid(alive.dim(), self.shape())?;
        let mut activities = Vec::with_capacity(alive.len());
        for (unit, is_alive) in row_major(alive).iter().enumerate() {
            let activity = self.field(distance(stimulus, self.position(unit))) + noise * random.normal();
            activities.push(is_alive.then_some(activity));
        }
        Ok(to_array(self.shape(), activities))
    }

    /// The position `[x, y]` that activities `(rows, columns)` stand for. With nothing to go on, it is the middle.
    pub fn decode(&self, activities: ArrayView2<Option<f64>>, decoder: Decoder) -> Result<[f64; 2]> {
        check_grid(activities.dim(), self.shape())?;
        Ok(self.estimate(&row_major(activities), decoder))
    }

    fn estimate(&self, activities: &[Option<f64>], decoder: Decoder) -> [f64; 2] {
        let last = self.size.map(|side| (side - 1) as f64);
        let living = || activities.iter().enumerate().filter_map(|(unit, activity)| Some((unit, (*activity)?)));
        let Some(strongest) = living().reduce(|best, next| if next.1 > best.1 { next } else { best }) else {
            return last.map(|last| last / 2.0);
        };
        match decoder {
            Decoder::Strongest => self.position(strongest.0),
            Decoder::Centroid => [0, 1].map(|axis| {
                let total: f64 = living().map(|(_, activity)| activity).sum();
                let moment: f64 = living().map(|(unit, activity)| activity * self.position(unit)[axis]).sum();
                if total > 0.0 { (moment / total).clamp(0.0, last[axis]) } else { last[axis] / 2.0 }
            }),
            Decoder::Template => {
                let ends = self.size.map(|side| (side - 1) * FINE);
                let mut best = self.best_template(activities, [0; 2], ends, if self.size[1] > 1 { COARSE } else { 1 });
                if self.size[1] > 1 {
                    let to = [0, 1].map(|axis| ends[axis].min(best[axis] + 2 * COARSE));
                    best = self.best_template(activities, best.map(|at| at.saturating_sub(2 * COARSE)), to, 1);
                }
                best.map(|steps| steps as f64 / FINE as f64)
            }
        }
    }

    /// Minimises Σ (t² − 2 t r). A template t is a product of heights across and down, so rows are summed first.
    fn best_template(&self, activities: &[Option<f64>], from: [usize; 2], to: [usize; 2], step: usize) -> [usize; 2] {
        let height = |unit: usize, at: usize| self.heights.get(at.abs_diff(unit * FINE)).copied().unwrap_or(0.0);
        let (mut best, mut least) = (from, f64::INFINITY);
        let mut misfits = vec![0.0; (to[0] - from[0]) / step + 1];
        for y in (from[1]..=to[1]).step_by(step) {
            misfits.fill(0.0);
            for column in 0..self.size[0] {
                let (mut squares, mut products) = (0.0, 0.0);
                for row in 0..self.size[1] {
                    if let Some(activity) = activities[row * self.size[0] + column] {
                        squares += height(row, y) * height(row, y);
                        products += 2.0 * height(row, y) * activity;
                    }
                }
                let index = |x: usize| (x.saturating_sub(from[0]) / step).min(misfits.len() - 1);
                let (centre, reach) = (column * FINE, self.heights.len());
                let [first, last] = [centre.saturating_sub(reach), centre + reach].map(index);
                for (misfit, index) in misfits[first..=last].iter_mut().zip(first..) {
                    let height = height(column, from[0] + index * step);
                    *misfit += height * (height * squares - products);
                }
            }
            for (index, &misfit) in misfits.iter().enumerate() {
                if misfit < least {
                    (best, least) = ([from[0] + index * step, y], misfit);
                }
            }
        }
        best
    }
}

pub fn distance(a: [f64; 2], b: [f64; 2]) -> f64 {
    libm::hypot(a[0] - b[0], a[1] - b[1])
}
