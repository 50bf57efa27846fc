//! What a run tells the page.

use super::Run;
use crate::scene::preset_setup;
use crate::study::{COMPARE, SWEEP, is_study};
use crate::view::{Clock, Context, Display, File, FileKind, Rest, Status, View};
use crate::{Map, Result, Value};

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

    /// Why playing should stop at this moment, if it should.
    pub fn rest(&self) -> Option<Rest> {
        self.now.model.rest()
    }

    /// Looking changes nothing. `focus` maps a panel's id to the point that the user last pointed at in it.
    pub fn view(&self, focus: Value) -> Result<View> {
        let setup = &self.now.setup;
        let is_current = |id| {
            preset_setup(setup.experiment, id).is_ok_and(|it| it.settings == setup.settings && it.data == setup.data)
        };
        Ok(View {
            experiment: setup.experiment.id,
            preset: setup.experiment.presets.iter().map(|preset| preset.id).find(|id| is_current(id)),
            seed: setup.seed,
            settings: setup.settings.clone(),
            overrides: setup.overrides(),
            has_data: setup.data.keys().any(|key| !is_study(key)),
            private_data: setup.private_data(),
            status: self.status(),
            display: self.display(&focus.into_map("focus")?, None),
            sweep: self.sweep().map(|sweep| sweep.report()),
            compare: setup.data.get(COMPARE).map(crate::spelled),
            clock: self.clock(),
            can_undo: !self.undoable.is_empty() && !self.recipe.is_sealed,
            can_redo: self.undone.last().is_some_and(|recipe| !recipe.is_sealed),
            presentation: self.recipe.presentation.options.clone(),
            challenge: self.challenge(None).unwrap_or_default(),
        })
    }

    /// Only the panel that `table_of` names works out its numbers.
    pub(super) fn display(&self, focus: &Map, table_of: Option<&str>) -> Display {
        let step = |tick: u64| tick as f64 / self.parts() as f64;
        let present = self.now.model.measure();
        let past = self.recipe.trace.samples.iter().filter(|sample| sample.0 <= self.now.tick);
        let mut samples = Vec::from_iter(past.map(|(tick, values)| (step(*tick), &**values)));
        // Two samples of one tick stand before and after an edit. Otherwise the present takes the place of its own.
        samples.pop_if(|last| last.0 == step(self.now.tick) && is_same_sample(last.1, &present));
        samples.push((step(self.now.tick), &present));
        let context = Context { focus, samples, reached: step(self.recipe.reached), table_of };
        let mut display = self.now.model.display(&context);
        if let Some(sweep) = self.sweep() {
            display.panels.insert(1, sweep.panel(&context));
            let texts = &[(SWEEP, "Every run", "csv")];
            display.files.push(File { label: "Sweep as CSV", kind: FileKind::Export { texts } });
        }
        display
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

/// By their bits, since NaN marks a missing measurement and differs from itself.
fn is_same_sample(first: &[f64], second: &[f64]) -> bool {
    first.iter().map(|value| value.to_bits()).eq(second.iter().map(|value| value.to_bits()))
}
