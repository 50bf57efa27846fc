//! Which states a net leaves as they are.

use super::{Dynamics, Fields, Ties, Weights, weights::Line};
use crate::pieces::{Meter, finish};

impl Weights {
    /// Whether each of these states is a fixed point.
    pub fn fixes(&self, states: &[Vec<i8>], ties: Ties, dynamics: Dynamics) -> Vec<bool> {
        finish(self.fixing(states, ties, dynamics))
    }

    /// The same in pieces.
    pub async fn fixing(&self, states: &[Vec<i8>], ties: Ties, dynamics: Dynamics) -> Vec<bool> {
        let (mut fixed, mut meter) = (vec![true; states.len()], Meter::default());
        if !self.is_altered() {
            for (is_fixed, state) in fixed.iter_mut().zip(states) {
                *is_fixed = self.keeps_all(state, ties, dynamics);
                meter.spend(2.0 * self.line_cost()).await;
            }
            return fixed;
        }
        // Rows of an altered matrix are costly, so each serves all the states that are left.
        for unit in 0..self.units() {
            let left = fixed.iter().filter(|&&is_fixed| is_fixed).count();
            if left == 0 {
                break;
            }
            self.rule_out(unit, states, &mut fixed, ties, dynamics);
            meter.spend(self.line_cost() + (left * self.units()) as f64).await;
        }
        fixed
    }

    #[inline(never)]
    fn keeps_all(&self, state: &[i8], ties: Ties, dynamics: Dynamics) -> bool {
        let levels = Vec::from_iter(state.iter().map(|&value| dynamics.level(value)));
        let fields = Fields::new(self, &levels);
        state.iter().enumerate().all(|(unit, &value)| ties.respond(fields.at(unit, &levels), value) == value)
    }

    /// Clears `fixed` for the states in which this unit would change.
    #[inline(never)]
    fn rule_out(&self, unit: usize, states: &[Vec<i8>], fixed: &mut [bool], ties: Ties, dynamics: Dynamics) {
        let mut row = vec![0.0; self.units()];
        self.add_line(Line::Into(unit), 1.0, &mut row);
        for (is_fixed, state) in fixed.iter_mut().zip(states).filter(|it| *it.0) {
            let field = row.iter().zip(state).map(|(weight, &value)| weight * f64::from(dynamics.level(value))).sum();
            *is_fixed = ties.respond(field, state[unit]) == state[unit];
        }
    }
}
