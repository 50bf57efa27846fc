//! Trying out a scene's edits before its replay. That cannot be sliced, so only as many are tried as take a moment.

use super::recipe::{Stamped, State};
use crate::setup::Setup;
use crate::{Edit, Error, Map, Result};
use std::rc::Rc;

/// In nanoseconds, like [`cost`].
const ALLOWANCE: f64 = 2e7;
/// For a link that was changed by hand so that it restarts, and then needs all that its edits drew.
const RESTART_ALLOWANCE: f64 = 5e8;

/// Roughly the nanoseconds that an edit takes: it may go through the whole model, and brush along its path.
pub fn cost(edit: &Edit, state: &State) -> f64 {
    let path = if let Edit::Act(action) = edit { &action.path[..] } else { &[] };
    let length = |ends: &[[f64; 2]]| ((ends[1][0] - ends[0][0]).abs() + (ends[1][1] - ends[0][1]).abs()).min(4096.0);
    2e4 + state.model.bytes() as f64 + 100.0 * path.windows(2).map(length).sum::<f64>()
}

pub struct Trial<'a> {
    start: &'a State,
    /// After the edits that were tried, if any.
    state: Option<State>,
    allowance: f64,
    untried: Vec<Rc<Stamped>>,
}

impl<'a> Trial<'a> {
    pub fn new(start: &'a State) -> Self {
        Self { start, state: None, allowance: ALLOWANCE, untried: vec![] }
    }

    /// Takes the next edit, and returns whether it is found to call for a restart.
    pub fn restarts(&mut self, stamped: &Rc<Stamped>) -> Result<bool> {
        self.allowance -= cost(&stamped.edit, self.state.as_ref().unwrap_or(self.start));
        if self.allowance >= 0.0 {
            return Ok(self.state.get_or_insert_with(|| self.start.clone()).apply(stamped)?.is_some());
        }
        self.untried.push(stamped.clone());
        Ok(false)
    }

    /// The set-up after all the edits. It lacks what untried actions keep, unless `overrides` restart from it.
    pub fn last_setup(mut self, overrides: &Map) -> Result<Setup> {
        let (mut changes, mut has_actions) = (Map::new(), false);
        for stamped in &self.untried {
            match &stamped.edit {
                Edit::Set(more) => changes.extend(more.clone()),
                _ => has_actions = true,
            }
        }
        let setup = self.state.as_ref().unwrap_or(self.start).setup.changed(&changes)?;
        if !has_actions || setup.is_live(&setup.differences(overrides)?) {
            return Ok(setup);
        }
        let untried = std::mem::take(&mut self.untried);
        let total: f64 = untried.iter().map(|stamped| cost(&stamped.edit, self.start)).sum();
        if total > RESTART_ALLOWANCE {
            let advice = "Open it as it was made, and then change the setting.";
            return Err(Error::Refused(format!(
                "This link has too many edits to restart with other settings. {advice}"
            )));
        }
        let mut state = self.state.unwrap_or_else(|| self.start.clone());
        untried.iter().try_for_each(|stamped| state.apply(stamped).map(drop))?;
        Ok((*state.setup).clone())
    }
}
