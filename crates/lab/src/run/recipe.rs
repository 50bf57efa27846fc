//! How to reach any moment of a run: where it began, and the edits since. Time is counted in ticks.

use super::trace::Trace;
use crate::edit::Effect;
use crate::experiment::Model;
use crate::presentation::Presentation;
use crate::scene::Time;
use crate::setup::Setup;
use crate::{Edit, Map, Result, Value, study};
use std::{any::Any, rc::Rc};

pub struct Origin {
    pub setup: Setup,
    pub checkpoint: Option<(Value, Time)>,
    /// The size of the data that it does not share with the origin before it.
    pub new_bytes: usize,
}

pub struct Stamped {
    pub tick: u64,
    pub edit: Edit,
}

#[derive(Clone)]
pub struct Recipe {
    pub origin: Rc<Origin>,
    /// In order of time. After a rewind, some lie in the future.
    pub edits: Vec<Rc<Stamped>>,
    /// The tick that the run is at, or is on its way to.
    pub goal: u64,
    /// The latest tick visited.
    pub reached: u64,
    pub trace: Trace,
    pub presentation: Rc<Presentation>,
    /// Whether a script made it by an edit that is locked to the reader, who then cannot undo that either.
    pub is_sealed: bool,
}

/// One moment of a run.
#[derive(Clone)]
pub struct State {
    pub setup: Rc<Setup>,
    pub model: Box<dyn Model>,
    pub tick: u64,
    /// How many of its recipe's edits have been applied.
    pub applied: usize,
    /// How many of those failed.
    pub passed_over: usize,
    origin: Rc<Origin>,
    last_edit: Option<Rc<Stamped>>,
}

/// An edit that the run cannot go on through.
pub struct Restart {
    pub changes: Map,
    pub catches_up: bool,
}

impl Recipe {
    pub fn new(start: &State, presentation: Rc<Presentation>) -> Self {
        Self {
            origin: start.origin.clone(),
            edits: vec![],
            goal: start.tick,
            reached: start.tick,
            trace: Trace::default(),
            presentation,
            is_sealed: false,
        }
    }

    /// Whether following this recipe passes through `state`.
    pub fn leads_through(&self, state: &State) -> bool {
        let last_edit = state.applied.checked_sub(1).and_then(|last| self.edits.get(last));
        Rc::ptr_eq(&self.origin, &state.origin)
            && last_edit.map(Rc::as_ptr) == state.last_edit.as_ref().map(Rc::as_ptr)
            && self.edits.get(state.applied).is_none_or(|next| next.tick >= state.tick)
    }
}

impl State {
    pub fn begin(origin: Rc<Origin>, replaced: Option<&Self>) -> Result<Self> {
        let mut model = study::start(&origin.setup, replaced.map(|state| &*state.model as &dyn Any))?;
        let mut tick = 0;
        if let Some((saved, time)) = &origin.checkpoint {
            model.restore(saved.clone(), time.step)?;
            tick = time.tick(model.pace().parts);
        }
        Ok(Self {
            setup: Rc::new(origin.setup.clone()),
            model,
            tick,
            applied: 0,
            passed_over: 0,
            origin,
            last_edit: None,
        })
    }

    /// Applies the edit, unless it calls for a restart. After an error the state may be half changed.
    pub fn apply(&mut self, stamped: &Rc<Stamped>) -> Result<Option<Restart>> {
        self.applied += 1;
        self.last_edit = Some(stamped.clone());
        let restart = |changes, catches_up| Ok(Some(Restart { changes, catches_up }));
        match &stamped.edit {
            Edit::Set(changes) if self.setup.is_live(changes) => {
                self.setup = Rc::new(self.setup.changed(changes)?);
                study::retune(&mut self.model, &self.setup, changes)?;
            }
            Edit::Set(changes) | Edit::Restart(changes) => return restart(changes.clone(), false),
            Edit::Act(action) => match self.model.act(action)? {
                Effect::Poke => {}
                Effect::Keep(changes) => self.setup = Rc::new(self.setup.changed(&changes)?),
                Effect::Restart(changes) => return restart(changes, false),
                Effect::Rerun(changes) => return restart(changes, true),
            },
        }
        Ok(None)
    }
}
