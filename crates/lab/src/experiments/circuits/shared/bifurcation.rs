//! The values that one unit ends up taking, against a parameter. Columns are computed from coarse to fine.

use super::*;

const COLUMNS: usize = 512;
const ROWS: usize = 384;
/// A column with fewer values than this is a cycle, whose lines are drawn thicker.
const FEW_LINES: usize = 24;

pub struct Bifurcation {
    /// The parameter's range, then the unit's.
    window: [[f64; 2]; 2],
    unit: usize,
    /// The net at its start, for a value of the parameter.
    simulate: Box<dyn Fn(f64) -> Simulation>,
    /// How many steps a column is worth.
    steps: u32,
    done: usize,
    shades: Vec<f32>,
    exponents: Vec<f64>,
}

impl Bifurcation {
    /// A `zoom` above 1 says how much of the unit's range is out of sight, which calls for more steps.
    pub fn new(window: [[f64; 2]; 2], zoom: f64, unit: usize, simulate: Box<dyn Fn(f64) -> Simulation>) -> Self {
        let steps = (1.5e5 * zoom.clamp(1.0, 12.0) / simulate(window[0][0]).network().cost()).max(400.0) as u32;
        let (shades, exponents) = (vec![0.0; COLUMNS * ROWS], vec![f64::NAN; COLUMNS]);
        Self { window, unit, simulate, steps, done: 0, shades, exponents }
    }

    fn parameter(&self, column: usize) -> f64 {
        between(self.window[0], (column as f64 + 0.5) / COLUMNS as f64)
    }

    /// Hands each value in the window to `visit`, with its row. Returns the Lyapunov exponent, unless the net blows up.
    fn run(&self, column: usize, mut visit: impl FnMut(usize, f64)) -> Option<f64> {
        let [bottom, top] = self.window[1];
        (self.simulate)(self.parameter(column)).lyapunov(self.steps, &mut |state| {
            let row = (top - state[self.unit]) / (top - bottom) * ROWS as f64;
            if (0.0..ROWS as f64).contains(&row) {
                visit(row as usize, state[self.unit]);
            }
        })
    }

    /// A row for each dot of the picture: the last value that fell on it, and how many did. The runs are made again,
    /// since keeping their values would take megabytes.
    pub fn table(&self, parameter: &str, unit: &str) -> DataTable {
        let mut parameters = vec![];
        let mut dots = vec![];
        for column in 0..COLUMNS {
            let mut rows = [(0.0, 0u32); ROWS];
            if self.run(column, |row, value| rows[row] = (value, rows[row].1 + 1)).is_some() {
                dots.extend(rows.into_iter().rev().filter(|&(_, visits)| visits > 0));
                parameters.resize(dots.len(), self.parameter(column));
            }
        }
        DataTable::default()
            .numbers(parameter, parameters)
            .numbers(unit, dots.iter().map(|&(value, _)| value))
            .numbers("visits near this value", dots.iter().map(|&(_, visits)| visits))
    }

    pub fn exponent_table(&self, parameter: &str) -> DataTable {
        DataTable::default()
            .numbers(parameter, (0..COLUMNS).map(|column| self.parameter(column)))
            .numbers("Lyapunov exponent per step", self.exponents.iter().copied())
    }

    pub fn refine(&mut self) -> bool {
        if self.done == COLUMNS {
            return false;
        }
        // Counting with reversed bits halves the gaps again and again. Each column stands in for those still to come.
        let column = self.done.reverse_bits() >> (usize::BITS - COLUMNS.ilog2());
        let width = COLUMNS / (self.done + 1).next_power_of_two();
        let mut visits = [0u32; ROWS];
        let exponent = self.run(column, |row, _| visits[row] += 1);
        let rows = visits.iter().filter(|&&count| count > 0).count().max(1);
        let usual = (visits.iter().sum::<u32>() as f32 / rows as f32).max(1.0);
        if rows < FEW_LINES {
            (1..ROWS).for_each(|row| visits[row - 1] = visits[row - 1].max(visits[row]));
        }
        for (shades, count) in self.shades.chunks_mut(COLUMNS).zip(visits) {
            // A few lines are drawn in full strength, and a filled band by its density.
            let shade = count as f32 / usual * if rows < FEW_LINES { 1.0 } else { 0.42 };
            shades[column..column + width].fill(if exponent.is_some() { shade.sqrt().min(1.0) } else { 0.0 });
        }
        self.exponents[column] = exponent.unwrap_or(f64::NAN);
        self.done += 1;
        true
    }

    /// With a line at the parameter's present value.
    pub fn space(&self, label: &'static str, present: f64) -> Space {
        let [[left, right], [bottom, top]] = self.window;
        let raster = Raster::singles([COLUMNS, ROWS], Scale::Sign { limit: 1.0, pale: false }, self.shades.clone());
        Space::new(Axis::new(label, left, right), Axis::new("", bottom, top))
            .aspect(1.25)
            .mark(raster.texture(Texture::Smooth))
            .mark(Line::upright(present, self.window[1], Colour::Accent, Stroke::Solid))
    }

    /// The Lyapunov exponent over the same range.
    pub fn exponents(&self, label: &'static str, present: f64) -> Space {
        // A line to −∞ could not be drawn.
        let drawn = self.exponents.iter().map(|exponent| exponent.clamp(-2.0, f64::INFINITY));
        let points = drawn.enumerate().map(|(column, exponent)| [self.parameter(column), exponent]);
        Space::new(Axis::new(label, self.window[0][0], self.window[0][1]), Axis::new("", -1.0, 1.0))
            .mark(Line::new(points.collect(), Colour::Ink, Stroke::Solid).label("exponent"))
            .mark(Line::upright(present, [-1.0, 1.0], Colour::Accent, Stroke::Solid))
    }
}
