//! A net whose fields are worked out later, a little at a time, so that costly weights do not hold up a page.

use super::{Fields, Hopfield, Learning, Order, Ties, Weights};
use crate::arrays::to_view;
use crate::error::{Result, check_equal};
use crate::jobs::QUANTUM;

impl Hopfield {
    /// A net that gets its weights later, from [`Self::set_weights`]. Its state can be set at once, but its fields
    /// and all that follows from them are out of date while it [`Self::has_backlog`].
    pub fn deferred(cue: Vec<i8>, order: Order, ties: Ties, seed: u32) -> Result<Self> {
        let no_patterns = to_view((0, cue.len()), &[]);
        let blank = Weights::train(no_patterns, Learning::Hebb, false)?;
        let backlog = cue.iter().copied().enumerate().collect();
        Ok(Self { backlog: Some(backlog), ..Self::new(blank, cue, order, ties, seed)? })
    }

    /// For a [`Self::deferred`] net, before it is updated or any of its backlog is done.
    pub fn set_weights(&mut self, weights: Weights) -> Result<()> {
        check_equal("the weights' number of units", weights.units(), self.state.len())?;
        self.fields = Fields::zero(&weights);
        self.weights = weights;
        Ok(())
    }

    pub fn has_backlog(&self) -> bool {
        self.backlog.as_ref().is_some_and(|backlog| !backlog.is_empty())
    }

    /// Does a [`QUANTUM`] of the backlog. Changes are followed in their order, so the timing changes no result.
    #[inline(never)]
    pub fn reduce_backlog(&mut self) {
        let Some(backlog) = &mut self.backlog else { return };
        let mut cost_per_change = self.weights.line_cost();
        if !self.weights.is_altered() {
            // A change then touches one unit's factors, and not a whole column.
            cost_per_change /= self.state.len() as f64;
        }
        let count = backlog.len().min((QUANTUM / cost_per_change) as usize + 1);
        for (unit, change) in backlog.drain(..count) {
            self.fields.follow(unit, [change]);
        }
    }

    #[inline]
    pub(super) fn clear_backlog(&mut self) {
        while self.has_backlog() {
            self.reduce_backlog();
        }
    }
}
