//! Edits and their undoing. Undo goes back to the recipe, and the moment, before the edit.

use super::recipe::{Origin, Recipe, Restart, Stamped, State};
use super::{Run, prepare};
use crate::edit::OPEN_EDITOR;
use crate::scene::MAX_EDITS;
use crate::study::{Plan, SWEEP};
use crate::{Edit, Error, Map, Result, Scene, Value};
use std::rc::Rc;

const MAX_UNDOS: usize = 200;
const MAX_UNDO_BYTES: usize = 24 << 20;

/// Locks bind the reader of a widget, and not the scripts of its page.
#[derive(Clone, Copy, PartialEq)]
pub enum Author {
    Script,
    Reader,
}

impl Run {
    /// An error leaves the run as it was.
    pub fn edit(&mut self, edit: Edit) -> Result<()> {
        self.edit_as(Author::Script, edit)
    }

    pub fn edit_as(&mut self, author: Author, edit: Edit) -> Result<()> {
        if edit == Edit::act(OPEN_EDITOR) {
            return self.visit(self.editor_scene()?);
        }
        if let Some(changes) = edit.changes() {
            if author == Author::Reader {
                changes.iter().try_for_each(|(key, value)| self.check_typed(key, value))?;
            }
            self.now.setup.guard_data(changes, author)?;
        }
        let (edit, steps) = match edit {
            Edit::Act(action) if action.name == SWEEP => self.swept_run(&action)?,
            other => (other, 0),
        };
        let (mut recipe, next) = self.edited(edit.clone(), author)?;
        if edit.changes().is_some_and(|changes| changes.contains_key(SWEEP))
            && let Some(plan) = Plan::of(&next.setup)?
        {
            plan.check_reading(&*next.model)?;
        }
        let permission = recipe.presentation.permit(&edit, &self.now.setup, &next.setup);
        recipe.is_sealed = permission.is_err();
        if author == Author::Reader {
            permission?;
        }
        recipe.goal += u64::from(steps) * u64::from(next.model.pace().parts);
        self.adopt(recipe, next);
        self.gesture = Some(self.recipe.goal).filter(|_| !self.recipe.is_sealed);
        Ok(())
    }

    /// Refuses a setting's value in the words and units of its control. Any other key passes.
    pub fn check_typed(&self, key: &str, value: &Value) -> Result<()> {
        let Ok(setting) = self.now.setup.setting(key) else { return Ok(()) };
        setting.check(value).map(drop).map_err(|error| setting.reworded(error, value))
    }

    /// Replaces the reader's last edit by a later stage of the same gesture, so that one gesture is one undo.
    pub fn amend(&mut self, edit: Edit) -> Result<()> {
        let Some(goal) = self.gesture else { return self.edit_as(Author::Reader, edit) };
        // A run that has played on under a live slider keeps those steps.
        if goal != self.recipe.goal && !self.recipe.edits.is_empty() {
            self.edit_as(Author::Reader, edit)?;
            self.undoable.pop();
            self.gesture = Some(u64::MAX);
            return Ok(());
        }
        self.undo();
        let result = self.edit_as(Author::Reader, edit);
        if result.is_err() {
            self.redo();
            self.gesture = Some(goal);
        }
        result
    }

    /// Replaces everything by another scene, as one edit.
    pub fn load(&mut self, scene: Scene) -> Result<()> {
        let (recipe, next) = prepare(scene, Some(&self.now))?;
        self.adopt(recipe, next);
        self.gesture = None;
        Ok(())
    }

    /// Returns whether there was anything to undo.
    pub fn undo(&mut self) -> bool {
        let left = self.undoable.pop().map(|recipe| self.switch(recipe));
        left.map(|recipe| self.undone.push(recipe)).is_some()
    }

    pub fn redo(&mut self) -> bool {
        let left = self.undone.pop().map(|recipe| self.switch(recipe));
        left.map(|recipe| self.undoable.push(recipe)).is_some()
    }

    fn edited(&self, edit: Edit, author: Author) -> Result<(Recipe, State)> {
        // Before anything has happened, a live change is part of the set-up like any other.
        let is_fresh = self.now.tick == 0 && self.now.applied == 0 && self.recipe.origin.checkpoint.is_none();
        let edit = match edit {
            Edit::Set(changes) if is_fresh => Edit::Restart(changes),
            other => other,
        };
        let keeps_handiwork = matches!(edit, Edit::Set(_));
        let (stamped, mut next) = (Rc::new(Stamped { tick: self.now.tick, edit }), self.now.clone());
        if let Some(Restart { changes, catches_up }) = next.apply(&stamped)? {
            let handiwork = if keeps_handiwork { self.handiwork() } else { Map::new() };
            let with_handiwork = self.now.setup.changed(&handiwork)?;
            if author == Author::Reader && !handiwork.is_empty() {
                // No control was disabled, since the set-up does not hold this work yet.
                let advice = |error| Error::Refused(format!("{error} Restart discards it."));
                with_handiwork.guard_data(&changes, author).map_err(advice)?;
            }
            let setup = with_handiwork.changed(&changes)?;
            let is_resized = setup.size() != self.now.setup.size();
            let new_bytes = if is_resized { &setup.data } else { &changes }.values().map(Value::bytes).sum();
            let origin = Origin { setup, checkpoint: None, new_bytes };
            let start = State::begin(Rc::new(origin), Some(&self.now))?;
            let goal = if catches_up { self.recipe.goal } else { 0 };
            return Ok((Recipe { goal, ..Recipe::new(&start, self.recipe.presentation.clone()) }, start));
        }
        if self.now.applied >= MAX_EDITS {
            return Err(Error::Refused(format!("A run holds at most {MAX_EDITS} edits. Restart it to go on.")));
        }
        let mut recipe = Recipe { reached: next.tick, ..self.recipe.clone() };
        recipe.edits.truncate(self.now.applied);
        recipe.edits.push(stamped);
        recipe.trace.forget_after(next.tick);
        if self.watched {
            recipe.trace.record(next.tick, self.now.model.measure());
            recipe.trace.record(next.tick, next.model.measure());
        }
        Ok((recipe, next))
    }

    /// The model's handiwork, less any change to a locked setting, which stays as it is and applies to that work.
    fn handiwork(&self) -> Map {
        let is_locked = |key: &str| self.now.setup.setting(key).is_ok() && self.recipe.presentation.locks_setting(key);
        let mut handiwork = self.now.model.handiwork();
        handiwork.retain(|key, _| !is_locked(key));
        handiwork
    }

    fn adopt(&mut self, recipe: Recipe, next: State) {
        let left = std::mem::replace(&mut self.recipe, recipe);
        self.saved_at = next.tick;
        self.snapshots.keep(std::mem::replace(&mut self.now, next), &self.recipe);
        self.undone.clear();
        self.undoable.push(left);
        while self.undoable.len() > MAX_UNDOS || self.undoable.len() > 2 && self.undo_bytes() > MAX_UNDO_BYTES {
            self.undoable.remove(0);
        }
        self.work(0);
    }

    fn undo_bytes(&self) -> usize {
        let origins = self.undoable.chunk_by(|a, b| Rc::ptr_eq(&a.origin, &b.origin)).map(|same| &same[0].origin);
        origins.map(|origin| origin.new_bytes).sum()
    }

    /// Returns the recipe that was left.
    fn switch(&mut self, recipe: Recipe) -> Recipe {
        let (left, was) = (std::mem::replace(&mut self.recipe, recipe), self.now.clone());
        self.gesture = None;
        self.return_to_recipe();
        self.snapshots.keep(was, &self.recipe);
        left
    }
}
