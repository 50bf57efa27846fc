//! Fixed points and energy.

use super::stability::{Linearisation, Matrix};
use super::{FixedPoint, Hold, Network, distance};
use crate::error::Result;

const MAX_NEWTON_STEPS: usize = 40;
/// A state that moves less than this in a step is at rest.
const AT_REST: f64 = 1e-11;

/// Equations with a smaller pivot count as singular.
const MIN_PIVOT: f64 = 1e-8;

impl Network {
    /// [`Network::find_rest`], then [`Network::classify`].
    pub fn fixed_point(&self, state: Vec<f64>, time: u32) -> Result<Option<FixedPoint>> {
        self.find_rest(state, time)?.map(|rest| self.classify(rest, time)).transpose()
    }

    /// Searches from `state` by Newton's method, with the inputs as they are at `time`. Held units stay as they are.
    pub fn find_rest(&self, state: Vec<f64>, time: u32) -> Result<Option<Vec<f64>>> {
        self.check_state(&state)?;
        Ok(self.newton(state, time))
    }

    fn newton(&self, mut state: Vec<f64>, time: u32) -> Option<Vec<f64>> {
        let free = Vec::from_iter((0..state.len()).filter(|&unit| self.units[unit].hold == Hold::Free));
        let mut next = state.clone();
        for _ in 0..MAX_NEWTON_STEPS {
            if !self.advance(&state, &mut next, time) {
                return None;
            }
            if distance(&state, &next) < AT_REST {
                return Some(next);
            }
            let mut equations = Linearisation::new(self, &state, time).jacobian(&free);
            for (index, row) in equations.iter_mut().enumerate() {
                row[index] -= 1.0;
                row.push(state[free[index]] - next[free[index]]);
            }
            match solve(equations) {
                Some(moves) => free.iter().zip(moves).for_each(|(&unit, by)| state[unit] += by),
                // Along a line of fixed points there is no one nearest, so the net's own step chooses.
                None => state.copy_from_slice(&next),
            }
        }
        None
    }

    pub fn is_symmetric(&self) -> bool {
        self.weights.links().all(|(to, from, weight)| self.weights.get(from, to) == weight)
    }

    /// `E = −½ Σ w y y − Σ (offset + x) y + Σ ∫ f⁻¹`. With symmetric weights and no negative self-connection, updating
    /// one unit at a time never raises it. `None` if a function has no inverse.
    pub fn energy(&self, state: &[f64], time: u32) -> Result<Option<f64>> {
        self.check_state(state)?;
        let term = |(index, (unit, &value)): (usize, (&super::Unit, &f64))| {
            let drive = self.weights.sum_into(index, state) / 2.0 + unit.offset + self.input(index, time);
            Some(unit.function.inverse_integral(value)? - drive * value)
        };
        Ok(self.units.iter().zip(state).enumerate().map(term).sum())
    }
}

/// Gauss-Jordan elimination of rows that end in their right-hand side. `None` if they are singular.
fn solve(mut rows: Matrix) -> Option<Vec<f64>> {
    for column in 0..rows.len() {
        let largest = (column..rows.len()).max_by(|&a, &b| rows[a][column].abs().total_cmp(&rows[b][column].abs()))?;
        rows.swap(column, largest);
        let scale = rows[column][column];
        if scale.is_nan() || scale.abs() <= MIN_PIVOT {
            return None;
        }
        let pivot = Vec::from_iter(rows[column].iter().map(|value| value / scale));
        for row in &mut rows {
            let factor = row[column];
            for (value, pivot) in row.iter_mut().zip(&pivot) {
                *value -= factor * pivot;
            }
        }
        rows[column] = pivot;
    }
    rows.iter_mut().map(Vec::pop).collect()
}
