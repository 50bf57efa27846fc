//! The numbers behind a run's panels.

use super::Run;
use super::snapshots::Snapshots;
use super::{State, Trace};
use crate::view::{DataTable, protocol};
use crate::{Error, Map, Result};

protocol! {
    pub struct PanelName {
        pub id: &'static str,
        pub title: String,
    }
}

impl Run {
    /// The stage comes first.
    pub fn panels(&self) -> Vec<PanelName> {
        let panels = self.display(&Map::new(), None).panels;
        panels.into_iter().map(|panel| PanelName { id: panel.id, title: panel.title }).collect()
    }

    /// What a panel measures. `focus` is as for [`Run::view`], since some panels follow the unit that is pointed at.
    pub fn table(&mut self, panel: &str, focus: &Map) -> Result<DataTable> {
        let mut table = self.declared_table(panel, focus)?;
        if table.has_past && !self.watched {
            self.start_watching();
            table = self.declared_table(panel, focus)?;
        }
        Ok(table)
    }

    fn declared_table(&self, id: &str, focus: &Map) -> Result<DataTable> {
        // A picture that takes long, such as a map of basins, must be complete first.
        while self.now.model.refine() {}
        let mut panels = self.display(focus, Some(id)).panels;
        match panels.iter_mut().find(|panel| panel.id == id) {
            Some(panel) => Ok(panel.data.take().unwrap_or_default()),
            None => Err(Error::unknown("panel", id, panels.iter().map(|panel| panel.id))),
        }
    }

    /// Goes through the run's past again, and measures it this time.
    fn start_watching(&mut self) {
        self.watched = true;
        self.snapshots = Snapshots::default();
        self.recipe.trace = Trace::default();
        self.now = State::begin(self.recipe.origin.clone(), Some(&self.now)).expect("it has begun before");
        self.saved_at = self.now.tick;
        self.work(u64::MAX);
    }
}
