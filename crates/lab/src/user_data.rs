//! What the user has drawn, typed or imported, and how it is kept safe from the settings.

use crate::setting::Kind;
use crate::setup::Setup;
use crate::view::protocol;
use crate::{Author, Edit, Error, Map, Result, Value, study};

/// Fits a piece of data, which was made for the first set-up, to the second.
pub type Adapt = fn(&Value, &Setup, &Setup) -> Value;

/// A piece of data that an experiment accepts. Its `start` checks the contents.
///
/// Every setting applies to the data as it is, unless the declaration says otherwise.
#[derive(Clone, Copy, Debug)]
pub struct Datum {
    pub key: &'static str,
    pub help: &'static str,
    /// What messages call it: "your table". Data of one name is discarded together.
    pub name: &'static str,
    /// Whether it may be confidential, as a table or a photograph may, and so must stay out of the address bar.
    pub is_private: bool,
    pub(crate) shape: Shape,
    pub(crate) live: bool,
    pub(crate) adapt: Option<Adapt>,
    pub(crate) outlasts_presets: bool,
    /// The settings that are disabled while it is in use.
    pub instead_of: &'static [&'static str],
    /// The data or settings whose change removes it.
    pub reset_by: &'static [&'static str],
}

/// How data follows a change of `width` or `height`.
#[derive(Clone, Copy, Debug)]
pub enum Shape {
    Free,
    /// The index of one cell.
    Cell,
    /// One value per cell, or a list of such grids.
    Grids,
}

impl Datum {
    pub const fn new(key: &'static str, shape: Shape, help: &'static str) -> Self {
        Self {
            key,
            help,
            name: "",
            is_private: false,
            shape,
            live: false,
            adapt: None,
            outlasts_presets: false,
            instead_of: &[],
            reset_by: &[],
        }
    }

    /// These settings only shape the built-in data that this stands in for, so they are disabled while it is in use.
    /// The one that chooses among the built-in data comes first.
    pub const fn instead_of(self, name: &'static str, settings: &'static [&'static str]) -> Self {
        Self { name, instead_of: settings, ..self }
    }

    /// For what means nothing once other data has changed, such as the names of a table's columns. A setting belongs
    /// here only if the datum is no work of the user's, such as the window of a zoomed plot.
    pub const fn reset_by(self, keys: &'static [&'static str]) -> Self {
        Self { reset_by: keys, ..self }
    }

    /// Has a function fit it to changed settings, in place of the resizing that its shape gives.
    pub const fn adapted_by(self, adapt: Adapt) -> Self {
        Self { adapt: Some(adapt), ..self }
    }

    /// For data that presets are tried out on, such as a photograph.
    pub const fn outlasts_presets(self) -> Self {
        Self { outlasts_presets: true, ..self }
    }

    pub const fn private(self, name: &'static str) -> Self {
        Self { name, is_private: true, ..self }
    }

    pub const fn live(self) -> Self {
        Self { live: true, ..self }
    }

    pub(crate) fn is_removed_by(&self, changes: &Map) -> bool {
        self.instead_of.iter().chain(self.reset_by).any(|&key| changes.contains_key(key))
    }
}

protocol! {
    /// The user's data that has disabled some settings.
    pub struct Override {
        /// As in "your table".
        pub name: &'static str,
        pub settings: Vec<&'static str>,
        /// Goes back to the built-in data.
        #[cfg_attr(test, ts(type = "import('../engine/edit').Edit"))]
        pub discard: Edit,
    }
}

impl Setup {
    fn given_data(&self) -> impl Iterator<Item = &'static Datum> {
        self.experiment.data.iter().filter(|datum| self.data.contains_key(datum.key))
    }

    pub(crate) fn overrides(&self) -> Vec<Override> {
        let mut overrides: Vec<Override> = vec![];
        for datum in self.given_data().filter(|datum| !datum.instead_of.is_empty()) {
            if overrides.iter().any(|known| known.name == datum.name) {
                continue;
            }
            let group = || self.given_data().filter(|other| other.name == datum.name);
            overrides.push(Override {
                name: datum.name,
                settings: group().flat_map(|datum| datum.instead_of).copied().collect(),
                discard: Edit::Set(group().map(|datum| (datum.key.into(), Value::Null)).collect()),
            });
        }
        overrides
    }

    /// Whether the user's data has put this setting out of force.
    pub(crate) fn is_overridden(&self, key: &str) -> bool {
        self.given_data().any(|datum| datum.instead_of.contains(&key))
    }

    /// The names of the private data that is given.
    pub(crate) fn private_data(&self) -> Vec<&'static str> {
        let mut names = Vec::from_iter(self.given_data().filter(|datum| datum.is_private).map(|datum| datum.name));
        names.dedup();
        names
    }

    /// Refuses changes that would remove the user's data without naming it, and studies that would run without it.
    pub(crate) fn guard_data(&self, changes: &Map, author: Author) -> Result<()> {
        let studied = study::varied_by(&self.changed(changes)?, changes)?;
        for datum in self.given_data() {
            let is_named = |other: &Datum| other.name == datum.name && changes.contains_key(other.key);
            if self.experiment.data.iter().any(is_named) {
                continue;
            }
            // A script that asks for other built-in data by name means to replace its own.
            let chooses_other_data = datum.instead_of.first().is_some_and(|&source| {
                changes.contains_key(source)
                    && self.setting(source).is_ok_and(|it| matches!(it.kind, Kind::Choice { .. }))
            });
            if author == Author::Script && chooses_other_data {
                continue;
            }
            if let Some(key) = datum.instead_of.iter().find(|&key| changes.contains_key(*key) || studied.contains(key))
            {
                let (label, name) = (self.setting(key)?.label, datum.name);
                return Err(Error::Refused(match author {
                    Author::Reader => format!("{label} does not apply to {name}."),
                    Author::Script => {
                        format!("{key} does not apply to {name}. To discard that, set {} to null as well.", datum.key)
                    }
                }));
            }
        }
        Ok(())
    }
}
