//! A run's presentation: the challenge that it is held to, and the locks that bind its reader.

use super::Run;
use crate::challenge::{self, Challenge, ChallengeReport, Subject};
use crate::presentation::{PERSONAL, Presentation};
use crate::scene::preset_setup;
use crate::setup::Setup;
use crate::value::map;
use crate::{Error, Map, Result, Scene, Value};
use std::rc::Rc;

/// Enough to show which way a reading goes.
const TRIAL_STEPS: u64 = 30;
const TRIAL_SLICES: usize = 20;

/// As a run holds it.
pub(super) fn held(mut presentation: Presentation) -> Rc<Presentation> {
    presentation.options.remove(PERSONAL);
    Rc::new(presentation)
}

impl Run {
    /// Replaces the presentation options. This is no edit, so undo leaves it alone.
    pub fn present(&mut self, options: Value) -> Result<()> {
        let (old, new) = (self.recipe.presentation.clone(), held(self.checked(options)?));
        let recipes = self.undoable.iter_mut().chain(&mut self.undone).chain([&mut self.recipe]);
        for recipe in recipes.filter(|recipe| Rc::ptr_eq(&recipe.presentation, &old)) {
            recipe.presentation = new.clone();
        }
        Ok(())
    }

    fn checked(&self, options: Value) -> Result<Presentation> {
        let presentation = Presentation::default().with(options, self.experiment())?;
        presentation.check(&*self.now.model)?;
        Ok(presentation)
    }

    /// The reader's timeline begins here, since rewinding further would change what is locked.
    pub(super) fn last_fixed_tick(&self) -> u64 {
        let presentation = &self.recipe.presentation;
        let mut edits = self.recipe.edits.iter().rev().take_while(|_| presentation.has_locks());
        edits.find(|it| presentation.fixes(&it.edit, &self.now.setup)).map_or(0, |it| it.tick)
    }

    /// The present moment or only the set-up, with other presentation options if any are given.
    pub fn shared(&self, options: Value, is_exact: bool) -> Result<Scene> {
        let mut scene = if is_exact { self.scene() } else { Scene::of((*self.now.setup).clone()) };
        scene.presentation =
            if options.given().is_some() { self.checked(options)? } else { (*self.recipe.presentation).clone() };
        Ok(scene)
    }

    /// A preset with the run's seed, and with any data of the user's that presets are tried out on.
    pub fn preset_scene(&self, id: &str) -> Result<Scene> {
        let own = &self.now.setup;
        let preset = Setup { seed: own.seed, ..preset_setup(own.experiment, id)? };
        let mut kept = Map::new();
        for datum in own.experiment.data.iter().filter(|datum| datum.outlasts_presets) {
            kept.extend(own.data.get(datum.key).map(|value| (datum.key.into(), value.clone())));
        }
        if let Some([width, height]) = own.size().filter(|_| !kept.is_empty()) {
            kept.extend(map! { "width" => width, "height" => height });
        }
        Ok(Scene::of(preset.changed(&kept)?))
    }

    /// The same net in the editor.
    pub fn editor_scene(&self) -> Result<Scene> {
        let wiring = self.now.model.wiring();
        Scene::read(wiring.ok_or_else(|| Error::Refused("This net cannot be opened in the editor.".into()))?)
    }

    /// A scene that the reader chose, as this widget will show it: with the widget's own presentation, where the scene
    /// says nothing else.
    pub fn admit(&self, mut scene: Scene) -> Result<Scene> {
        let (own, experiment) = (&self.recipe.presentation, scene.setup.experiment);
        if own.has_locks() {
            return Err(Error::Refused("Some controls are locked here, so no other scene can be opened.".into()));
        }
        let kept = if experiment.id == self.experiment().id { (**own).clone() } else { own.general() };
        scene.presentation = kept.with(scene.presentation.options.into(), experiment)?;
        Ok(scene)
    }

    /// Opens a scene that the reader chose, as one edit.
    pub fn visit(&mut self, scene: Scene) -> Result<()> {
        self.load(self.admit(scene)?)
    }

    /// How the run stands against these conditions, or else against its own.
    pub fn challenge(&self, conditions: Option<&str>) -> Result<Option<ChallengeReport>> {
        let given = conditions.map(|text| Challenge::read(text, self.experiment())).transpose()?;
        let report = given.as_ref().unwrap_or(&self.recipe.presentation.challenge).as_ref().map(|it| it.report(self));
        // A busy model's readings may be out of date.
        Ok(report.transpose()?.map(|it| ChallengeReport { solved: it.solved && !self.now.model.is_busy(), ..it }))
    }

    pub fn challenge_subjects(&self) -> Vec<Subject> {
        let begin = || Self::open(Scene::of((*self.now.setup).clone()), false);
        let (Ok(start), Ok(mut ahead)) = (begin(), begin()) else { return challenge::subjects(self, [self, self]) };
        if self.now.tick > 0 {
            return challenge::subjects(self, [&start, self]);
        }
        // A run that has not moved yet is tried out, for a moment at most.
        ahead.aim(TRIAL_STEPS * self.parts());
        for _ in 0..TRIAL_SLICES {
            ahead.work(TRIAL_STEPS * self.parts());
        }
        challenge::subjects(self, [&start, &ahead])
    }
}
