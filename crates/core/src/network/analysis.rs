//! Fixed points and energy. Slopes are taken numerically from the step itself, so they hold for every function, time
//! constant and order of update.

use super::{Hold, Network, distance};
use crate::vector::magnitude;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stability {
    Stable,
    /// Nearby states neither approach nor leave.
    Marginal,
    Unstable,
}

#[derive(Clone, Debug)]
pub struct FixedPoint {
    pub state: Vec<f64>,
    /// The factor by which the worst small deviation grows in a step: the spectral radius of the Jacobian.
    pub growth: f64,
}

impl FixedPoint {
    pub fn stability(&self) -> Stability {
        match self.growth - 1.0 {
            ..-1e-5 => Stability::Stable,
            ..1e-5 => Stability::Marginal,
            _ => Stability::Unstable,
        }
    }
}

type Matrix = Vec<Vec<f64>>;

impl Network {
    /// Searches from `state` by Newton's method, with the inputs as they are at `time`. Held units stay as they are.
    pub fn fixed_point(&self, mut state: Vec<f64>, time: u32) -> Option<FixedPoint> {
        let free = Vec::from_iter((0..state.len()).filter(|&unit| self.units[unit].hold == Hold::Free));
        let mut next = state.clone();
        for _ in 0..40 {
            self.step(&state, &mut next, time).then_some(())?;
            let mut slopes = self.jacobian(&state, &free, time)?;
            if distance(&state, &next) < 1e-11 {
                return Some(FixedPoint { state: next, growth: spectral_radius(slopes) });
            }
            for (index, row) in slopes.iter_mut().enumerate() {
                row[index] -= 1.0;
                row.push(state[free[index]] - next[free[index]]);
            }
            match solve(slopes) {
                Some(moves) => free.iter().zip(moves).for_each(|(&unit, by)| state[unit] += by),
                // Along a line of fixed points there is no one nearest, so the net's own step chooses.
                None => state.copy_from_slice(&next),
            }
        }
        None
    }

    /// `[to][from]` over the free units.
    fn jacobian(&self, state: &[f64], free: &[usize], time: u32) -> Option<Matrix> {
        const NUDGE: f64 = 1e-6;
        let mut slopes = vec![vec![0.0; free.len()]; free.len()];
        let (mut nudged, mut next) = (state.to_vec(), state.to_vec());
        for (column, &from) in free.iter().enumerate() {
            for sign in [1.0, -1.0] {
                nudged[from] = state[from] + sign * NUDGE;
                self.step(&nudged, &mut next, time).then_some(())?;
                slopes.iter_mut().zip(free).for_each(|(row, &to)| row[column] += sign * next[to] / (2.0 * NUDGE));
            }
            nudged[from] = state[from];
        }
        Some(slopes)
    }

    pub fn is_symmetric(&self) -> bool {
        self.weights.links().all(|(to, from, weight)| self.weights.get(from, to) == weight)
    }

    /// `E = −½ Σ w y y − Σ (offset + x) y + Σ ∫ f⁻¹`. With symmetric weights and no negative self-connection, updating
    /// one unit at a time never raises it. `None` if a function has no inverse.
    pub fn energy(&self, state: &[f64], time: u32) -> Option<f64> {
        let term = |(index, (unit, &value)): (usize, (&super::Unit, &f64))| {
            let drive = self.weights.sum_into(index, state) / 2.0 + unit.offset + self.input(index, time);
            Some(unit.function.effort(value)? - drive * value)
        };
        self.units.iter().zip(state).enumerate().map(term).sum()
    }
}

/// Gauss-Jordan elimination of rows that end in their right-hand side. `None` if they are singular.
fn solve(mut rows: Matrix) -> Option<Vec<f64>> {
    for column in 0..rows.len() {
        let largest = (column..rows.len()).max_by(|&a, &b| rows[a][column].abs().total_cmp(&rows[b][column].abs()))?;
        rows.swap(column, largest);
        let scale = Some(rows[column][column]).filter(|pivot| pivot.abs() > 1e-8)?;
        let pivot = Vec::from_iter(rows[column].iter().map(|value| value / scale));
        for row in &mut rows {
            let factor = row[column];
            row.iter_mut().zip(&pivot).for_each(|(value, pivot)| *value -= factor * pivot);
        }
        rows[column] = pivot;
    }
    rows.iter_mut().map(Vec::pop).collect()
}

/// Gelfand's formula, the limit of `‖Aⁿ‖^(1/n)`, by repeated squaring.
fn spectral_radius(mut matrix: Matrix) -> f64 {
    let (mut logarithm, mut power) = (0.0, 1.0);
    for _ in 0..30 {
        let norm = magnitude(matrix.iter().flatten());
        if norm == 0.0 {
            return 0.0;
        }
        logarithm += libm::log(norm) / power;
        power *= 2.0;
        let entry = |row: &[f64], column: usize| {
            row.iter().zip(&matrix).map(|(a, other)| a / norm * other[column] / norm).sum()
        };
        matrix = matrix.iter().map(|row| (0..row.len()).map(|column| entry(row, column)).collect()).collect();
    }
    libm::exp(logarithm)
}
