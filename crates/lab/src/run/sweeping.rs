//! A run's sweep. It is begun afresh whenever the set-up changes in a way that could change its results.

use super::{MAX_WORK, Run};
use crate::edit::Action;
use crate::setup::Setup;
use crate::study::{Sweep, SweepPoint};
use crate::{Edit, Error, Reading, Result};
use std::cell::{RefCell, RefMut};
use std::rc::Rc;

/// The sweep, with the set-up that it was last checked against.
#[derive(Default)]
pub struct SweepSlot(RefCell<(Option<Rc<Setup>>, Option<Sweep>)>);

impl Run {
    pub(super) fn sweep(&self) -> Option<RefMut<'_, Sweep>> {
        let mut slot = self.sweep.0.borrow_mut();
        if !slot.0.as_ref().is_some_and(|setup| Rc::ptr_eq(setup, &self.now.setup)) {
            *slot = (Some(self.now.setup.clone()), Sweep::of(&self.now.setup, slot.1.take()).ok().flatten());
        }
        RefMut::filter_map(slot, |slot| slot.1.as_mut()).ok()
    }

    fn required_sweep(&self) -> Result<RefMut<'_, Sweep>> {
        self.sweep().ok_or_else(|| Error::Refused("This run has no sweep.".into()))
    }

    /// Cancelling keeps what is done, and the sweep can go on from there.
    pub fn cancel_sweep(&self, is_cancelled: bool) -> Result<()> {
        self.required_sweep().map(|mut sweep| sweep.is_cancelled = is_cancelled)
    }

    /// Completes the sweep, or refuses if that could block for minutes.
    pub fn finish_sweep(&self) -> Result<Vec<SweepPoint>> {
        let (mut sweep, pace) = (self.required_sweep()?, self.now.model.pace());
        sweep.plan.check_reading(&*self.now.model)?;
        let (runs, steps) = (sweep.total(), sweep.plan.steps.unwrap_or(pace.patience));
        // Runs that stop at an outcome seldom take a tenth of what they may.
        if runs as f64 * f64::from(steps) * pace.cost > MAX_WORK * if sweep.plan.stops { 10.0 } else { 1.0 } {
            return Err(Error::Refused(format!(
                "This sweep has {runs} runs of up to {steps} steps, which would block for minutes. Use fewer, or show it in a widget."
            )));
        }
        sweep.is_cancelled = false;
        while sweep.work() {}
        Ok(sweep.points())
    }

    pub fn sweep_csv(&self) -> Result<String> {
        Ok(self.required_sweep()?.to_csv())
    }

    /// The names of the readings that a sweep can plot.
    pub fn sweep_readings(&self) -> Vec<&'static str> {
        let names = self.experiment().readings.iter().map(|reading| reading.0);
        let numbers =
            names.filter(|&name| name != "state" && matches!(self.now.model.read(name), Some(Reading::Number(_))));
        numbers.chain(crate::study::COMMON_READINGS).collect()
    }

    /// The edit that opens the run under a tap, and its steps. Tapping the open point again goes on to its next seed.
    pub(super) fn swept_run(&self, action: &Action) -> Result<(Edit, u32)> {
        let (sweep, setup) = (self.required_sweep()?, &self.now.setup);
        let point = sweep.point_at(action.ends()?[1]);
        let is_open = setup.differences(&sweep.plan.point(point))?.is_empty();
        let next = sweep.run_of(point, setup.seed % sweep.plan.seeds + 1).filter(|_| is_open);
        let run = next
            .or_else(|| sweep.run_of(point, 1))
            .ok_or_else(|| Error::Refused("That point has not been run yet.".into()))?;
        Ok((Edit::Restart(run.0), run.1))
    }
}
