//! A running experiment, with its past.
//!
//! Anything that moves a run in time only sets its *goal*. [`Run::work`] then goes there, in slices as small as the
//! caller likes, and the result never depends on the slicing.

mod describe;
mod editing;
mod presenting;
mod recipe;
mod saving;
mod snapshots;
mod sweeping;
mod tables;
mod trace;
mod trial;

pub use editing::Author;
pub use saving::SavedScene;

use crate::scene::{LAST_STEP, Time};
use crate::{Edit, Error, Experiment, Outcome, Reading, Result, Scene, Value};
use neuroid_core::jobs::QUANTUM;
use recipe::{Origin, Recipe, Stamped, State};
use snapshots::Snapshots;
use std::rc::Rc;
use trace::Trace;

/// The most work, in the nanoseconds of [`crate::experiment::Pace::cost`], that one blocking call may ask for.
const MAX_WORK: f64 = 2e11;
/// And about the most that one slice does.
const SLICE_WORK: f64 = 4.0 * QUANTUM;
/// The fewest steps between two snapshots.
const SNAPSHOT_STEPS: u64 = 64;

pub struct Run {
    recipe: Recipe,
    now: State,
    snapshots: Snapshots,
    /// The tick of the last snapshot taken or restored.
    saved_at: u64,
    undone: Vec<Recipe>,
    undoable: Vec<Recipe>,
    /// Where the last edit left the goal, while the gesture that made it may still go on.
    gesture: Option<u64>,
    /// Only a run that someone looks at pays for measurements.
    watched: bool,
    sweep: sweeping::SweepSlot,
}

impl Run {
    /// Checks the scene and sets the goal to its step.
    pub fn open(scene: Scene, watched: bool) -> Result<Self> {
        let (recipe, now) = prepare(scene, None)?;
        let (snapshots, saved_at) = (Snapshots::default(), now.tick);
        let mut run = Self {
            recipe,
            now,
            snapshots,
            saved_at,
            undone: vec![],
            undoable: vec![],
            gesture: None,
            watched,
            sweep: Default::default(),
        };
        run.work(0);
        Ok(run)
    }

    pub fn experiment(&self) -> &'static Experiment {
        self.now.setup.experiment
    }

    fn parts(&self) -> u64 {
        self.now.model.pace().parts.into()
    }

    fn first_time(&self) -> Time {
        self.recipe.origin.checkpoint.as_ref().map_or(Time::default(), |checkpoint| checkpoint.1)
    }

    fn first_step(&self) -> u32 {
        self.first_time().step
    }

    fn time(&self, tick: u64) -> Time {
        Time { step: (tick / self.parts()) as u32, part: (tick % self.parts()) as u32 }
    }

    /// Sets the goal to a tick, or as near to it as the run can go.
    pub fn aim(&mut self, tick: u64) {
        let first = self.first_time().tick(self.now.model.pace().parts);
        self.recipe.goal = tick.min(u64::from(LAST_STEP) * self.parts()).max(first);
        self.return_to_recipe();
    }

    /// Moves the goal by some ticks.
    pub fn aim_ahead(&mut self, ticks: u64) {
        self.aim(self.recipe.goal + ticks);
    }

    /// Gives up the rest of the way to the goal.
    pub fn halt(&mut self) {
        self.recipe.goal = self.now.tick;
    }

    /// Makes `now` the latest known state of the recipe that is not past its goal.
    fn return_to_recipe(&mut self) {
        let nearest = self.snapshots.nearest(&self.recipe, &self.now);
        if nearest.is_none_or(|state| !std::ptr::eq(state, &self.now)) {
            let begin = || State::begin(self.recipe.origin.clone(), Some(&self.now)).expect("it has begun before");
            self.now = nearest.map_or_else(begin, State::clone);
            self.saved_at = self.now.tick;
        }
        self.work(0);
    }

    /// Goes up to `ticks` toward the goal. Returns whether there is still some way to go, or work that is due.
    /// Unless `ticks` is `u64::MAX`, it returns after a few milliseconds' worth.
    pub fn work(&mut self, ticks: u64) -> bool {
        let mut allowance = if ticks == u64::MAX { f64::INFINITY } else { SLICE_WORK };
        let end = self.recipe.goal.min(self.now.tick.saturating_add(ticks));
        loop {
            if !self.arrive(&mut allowance) {
                return true;
            }
            let (tick, goal) = (self.now.tick, self.recipe.goal);
            if tick >= end.min(goal) || allowance <= 0.0 {
                return tick < goal;
            }
            // Halving the way leaves snapshots sparse far from the goal and dense near it.
            let snapshot = self.saved_at + (SNAPSHOT_STEPS * self.parts()).max((goal - self.saved_at) / 2);
            if tick >= snapshot {
                self.snapshots.keep(self.now.clone(), &self.recipe);
                self.saved_at = tick;
                continue;
            }
            let edit = self.recipe.edits.get(self.now.applied).map_or(end, |edit| edit.tick);
            let sample = if self.watched { self.recipe.trace.due(goal) } else { end };
            let pace = self.now.model.pace();
            let ticks = (end.min(snapshot).min(edit).min(sample) - tick).min(pace.ticks_in(allowance)) as u32;
            allowance -= pace.cost_of(ticks.into());
            let done = self.now.model.advance(ticks);
            self.now.tick += u64::from(done);
            if done < ticks {
                self.halt();
            }
        }
    }

    /// Does what is due at the present tick, while the allowance lasts. Returns whether that was all of it.
    fn arrive(&mut self, allowance: &mut f64) -> bool {
        let tick = self.now.tick;
        self.recipe.reached = self.recipe.reached.max(tick);
        loop {
            let is_busy = self.now.model.is_busy();
            if self.watched && !is_busy && self.recipe.trace.due(self.recipe.goal) <= tick {
                self.recipe.trace.record(tick, self.now.model.measure());
                // Measuring may go through the whole model.
                *allowance -= self.now.model.bytes() as f64 / 8.0;
            }
            match self.recipe.edits.get(self.now.applied).filter(|edit| edit.tick <= tick) {
                None if !is_busy => return true,
                _ if *allowance <= 0.0 => return false,
                Some(edit) if !is_busy => {
                    *allowance -= trial::cost(&edit.edit, &self.now);
                    // One that fails only now is passed over, every time alike.
                    self.now.passed_over += usize::from(!matches!(self.now.apply(edit), Ok(None)));
                }
                _ => {
                    *allowance -= QUANTUM;
                    self.now.model.catch_up();
                }
            }
        }
    }

    fn most_steps(&self) -> u32 {
        (MAX_WORK / self.now.model.pace().cost).min(LAST_STEP.into()) as u32
    }

    /// Goes all the way to the goal, or refuses if that would block for minutes.
    pub fn finish(&mut self) -> Result<()> {
        if (self.recipe.goal - self.now.tick) / self.parts() > self.most_steps().into() {
            let (step, most) = (self.time(self.recipe.goal).step, self.time(self.now.tick).step + self.most_steps());
            return Err(Error::invalid("step", &step, &format!("at most {most} for a net of this size, in one call")));
        }
        self.work(u64::MAX);
        Ok(())
    }

    pub fn step(&mut self, count: &Value) -> Result<()> {
        self.aim_ahead(u64::from(count.whole("The number of steps", 0..=self.most_steps())?) * self.parts());
        self.finish()
    }

    pub fn learns(&self) -> bool {
        self.now.model.learns()
    }

    pub fn train(&mut self, epochs: &Value) -> Result<()> {
        if !self.learns() {
            return Err(Error::Refused(format!(
                "train does not apply to {}: use step or relax.",
                self.experiment().id
            )));
        }
        self.step(epochs)
    }

    pub fn seek(&mut self, step: &Value) -> Result<()> {
        let last = self.time(self.recipe.reached).step.saturating_add(self.most_steps()).min(LAST_STEP);
        self.aim(u64::from(step.whole("step", self.first_step()..=last)?) * self.parts());
        self.work(u64::MAX);
        Ok(())
    }

    /// Steps until there is an outcome, or until the model's patience runs out.
    pub fn relax(&mut self) {
        for _ in 0..self.now.model.pace().patience.min(self.most_steps()) {
            if self.now.model.outcome() != Outcome::Running {
                return;
            }
            self.aim_ahead(self.parts());
            self.work(u64::MAX);
        }
    }

    pub fn get(&self, key: &str) -> Result<Value> {
        self.now.setup.get(key)
    }

    pub fn read(&self, name: &str) -> Result<Reading> {
        if name == crate::study::SWEEP {
            return self.sweep_csv().map(Reading::Text);
        }
        let readings = self.experiment().readings;
        self.now.model.read(name).ok_or_else(|| match readings.iter().find(|reading| reading.0 == name) {
            Some((_, help)) => Error::Refused(format!("This run has no {name} to read. {help}")),
            None => Error::unknown("reading", name, readings.iter().map(|reading| reading.0)),
        })
    }

    pub fn predict(&self, rows: &Value) -> Result<Vec<f64>> {
        self.now.model.predict(rows)
    }

    /// The present moment.
    pub fn scene(&self) -> Scene {
        let time = self.time(self.now.tick);
        let has_past = self.now.tick > 0 || self.now.applied > 0 || self.recipe.origin.checkpoint.is_some();
        let has_past = has_past || self.now.model.outcome() == Outcome::Diverged;
        let checkpoint = has_past.then(|| self.now.model.save()).flatten().map(|saved| (saved, time));
        let (setup, edits) = match checkpoint {
            Some(_) => (&*self.now.setup, &[][..]),
            None => (&self.recipe.origin.setup, &self.recipe.edits[..self.now.applied]),
        };
        let edits = edits.iter().map(|stamped| (self.time(stamped.tick), stamped.edit.clone())).collect();
        let overrides = self.now.setup.settings.clone();
        let presentation = (*self.recipe.presentation).clone();
        Scene { setup: setup.clone(), checkpoint, edits, time: Some(time), overrides, presentation }
    }
}

/// A scene's recipe and first state. Its edits are tried out here, so that a bad one is refused before any replay.
fn prepare(scene: Scene, replaced: Option<&State>) -> Result<(Recipe, State)> {
    let Scene { mut setup, mut checkpoint, edits, time, overrides, presentation } = scene;
    if edits.is_empty() && checkpoint.is_none() {
        setup = setup.changed(&setup.differences(&overrides)?)?;
    }
    let time = time.or(checkpoint.as_ref().map(|checkpoint| checkpoint.1)).unwrap_or_default();
    checkpoint = checkpoint.filter(|checkpoint| checkpoint.1 <= time);
    let new_bytes = setup.data.values().chain(checkpoint.as_ref().map(|it| &it.0)).map(Value::bytes).sum();
    let start = State::begin(Rc::new(Origin { setup, checkpoint, new_bytes }), replaced)?;
    let parts = start.model.pace().parts;
    let tick = |time: Time| time.tick(parts);

    presentation.check(&*start.model)?;
    let mut recipe = Recipe { goal: tick(time), ..Recipe::new(&start, presenting::held(presentation.clone())) };
    let mut trial = trial::Trial::new(&start);
    for (time, edit) in edits {
        let stamped = Rc::new(Stamped { tick: tick(time), edit });
        let is_in_order = recipe.edits.last().map_or(start.tick, |last| last.tick) <= stamped.tick;
        if !is_in_order || trial.restarts(&stamped)? {
            return Err(Error::Refused(format!("The edit at step {} is out of order or restarts the run.", time.step)));
        }
        recipe.edits.push(stamped);
    }

    let last_setup = trial.last_setup(&overrides)?;
    let changes = last_setup.differences(&overrides)?;
    if !last_setup.is_live(&changes) {
        let scene = Scene { time: Some(time), presentation, ..Scene::of(last_setup.changed(&changes)?) };
        return prepare(scene, Some(&start));
    }
    if !changes.is_empty() {
        recipe.edits.retain(|edit| edit.tick <= recipe.goal);
        recipe.edits.push(Rc::new(Stamped { tick: recipe.goal, edit: Edit::Set(changes) }));
    }
    Ok((recipe, start))
}
