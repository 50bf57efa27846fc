//! Which states a net leaves as they are.

use super::{Dynamics, Fields, Ties, Weights, weights::Line};
use crate::arrays::row_major;
use crate::error::{Result, check_equal};
use crate::jobs::{Meter, finish};
use ndarray::ArrayView2;

impl Weights {
    /// Whether each row of `states`, which is `(states, units)`, is a fixed point.
    pub fn fixes(&self, states: ArrayView2<i8>, ties: Ties, dynamics: Dynamics) -> Result<Vec<bool>> {
        finish(self.fixes_async(states, ties, dynamics))
    }

    /// The same, with pauses.
    pub async fn fixes_async(&self, states: ArrayView2<'_, i8>, ties: Ties, dynamics: Dynamics) -> Result<Vec<bool>> {
        check_equal("the length of a state", states.ncols(), self.units())?;
        let values = row_major(states);
        let states = Vec::from_iter(values.chunks(self.units()));
        let mut fixed = vec![true; states.len()];
        let mut meter = Meter::default();
        if !self.is_altered() {
            for (is_fixed, state) in fixed.iter_mut().zip(states) {
                *is_fixed = self.keeps_all(state, ties, dynamics);
                meter.spend(2.0 * self.line_cost()).await;
            }
            return Ok(fixed);
        }
        // Rows of an altered matrix are costly, so each serves all the states that are left.
        for unit in 0..self.units() {
            let left = fixed.iter().filter(|&&is_fixed| is_fixed).count();
            if left == 0 {
                break;
            }
            self.rule_out(unit, &states, &mut fixed, ties, dynamics);
            meter.spend(self.line_cost() + (left * self.units()) as f64).await;
        }
        Ok(fixed)
    }

    #[inline(never)]
    fn keeps_all(&self, state: &[i8], ties: Ties, dynamics: Dynamics) -> bool {
        let levels = Vec::from_iter(state.iter().map(|&value| dynamics.level(value)));
        let fields = Fields::new(self, &levels);
        state.iter().enumerate().all(|(unit, &value)| ties.sign(fields.at(unit, &levels), value) == value)
    }

    /// Clears `fixed` for the states in which this unit would change.
    #[inline(never)]
    fn rule_out(&self, unit: usize, states: &[&[i8]], fixed: &mut [bool], ties: Ties, dynamics: Dynamics) {
        let mut row = vec![0.0; self.units()];
        self.add_line(Line::Into(unit), 1.0, &mut row);
        for (is_fixed, state) in fixed.iter_mut().zip(states.iter().copied()).filter(|it| *it.0) {
            let field = row.iter().zip(state).map(|(weight, &value)| weight * f64::from(dynamics.level(value))).sum();
            *is_fixed = ties.sign(field, state[unit]) == state[unit];
        }
    }
}
