//! What a run tells the page.

use super::Run;
use crate::scene::preset_setup;
use crate::study::{COMPARE, SWEEP};
use crate::view::{Clock, Context, File, FileKind, Status, View};
use crate::{Result, Value};

impl Run {
    pub fn status(&self) -> Status {
        let outcome = self.now.model.outcome();
        let mut verdict = self.now.model.verdict(outcome);
        if self.now.passed_over > 0 {
            verdict.text +=
                &format!(" {} of this scene could not be made.", crate::view::counted(self.now.passed_over, "edit"));
        }
        Status { step: self.time(self.now.tick).step, outcome, verdict }
    }

    /// Looking changes nothing. `focus` maps a panel's id to the point that the user last pointed at in it.
    pub fn view(&self, focus: Value) -> Result<View> {
        let focus = &focus.into_map("focus")?;
        let (setup, pace) = (&self.now.setup, self.now.model.pace());
        let step = |tick: u64| tick as f64 / f64::from(pace.parts);
        let present = self.now.model.measure();
        let past = self.recipe.trace.samples.iter().filter(|sample| sample.0 <= self.now.tick);
        let samples = past.map(|(tick, values)| (step(*tick), &**values)).chain([(step(self.now.tick), &*present)]);
        let context = Context { focus, samples: samples.collect(), reached: step(self.recipe.reached) };
        let is_current = |id| {
            preset_setup(setup.experiment, id).is_ok_and(|it| it.settings == setup.settings && it.data == setup.data)
        };
        let mut display = self.now.model.display(&context);
        if let Some(sweep) = self.sweep() {
            display.panels.insert(1, sweep.panel());
            display
                .files
                .push(File { label: "Sweep as CSV", kind: FileKind::Export { texts: &[(SWEEP, "Every run", "csv")] } });
        }
        Ok(View {
            experiment: setup.experiment.id,
            preset: setup.experiment.presets.iter().map(|preset| preset.id).find(|id| is_current(id)),
            seed: setup.seed,
            settings: setup.settings.clone(),
            overridden: setup.overridden(),
            status: self.status(),
            display,
            sweep: self.sweep().map(|sweep| sweep.report()),
            compare: setup.data.get(COMPARE).map(crate::spelled),
            clock: self.clock(),
            can_undo: !self.undoable.is_empty() && !self.recipe.is_sealed,
            can_redo: self.undone.last().is_some_and(|recipe| !recipe.is_sealed),
            presentation: self.recipe.presentation.options.clone(),
            challenge: self.challenge(None).unwrap_or_default(),
        })
    }

    /// See [`crate::experiment::Model::refine`].
    pub fn refine(&self) -> bool {
        self.now.model.refine() | self.sweep().is_some_and(|mut sweep| sweep.work())
    }

    pub fn clock(&self) -> Clock {
        let pace = self.now.model.pace();
        let first = (u64::from(self.first_step()) * self.parts()).max(self.last_fixed_tick());
        let (goal, reached) = (self.recipe.goal, self.recipe.reached);
        Clock { tick: self.now.tick, first, goal, reached, parts: pace.parts, speed: pace.speed }
    }
}
