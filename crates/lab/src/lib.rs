//! What a learner meets: experiments, their settings and panels, and the runs, scenes and links made from them.
//!
//! An [`Edit`] changes a [`Run`], and the run describes a [`View`] for the page to draw. Nothing here does any IO.

#![deny(clippy::disallowed_methods)]

mod challenge;
mod csv;
mod edit;
mod error;
mod experiment;
mod experiments;
mod import;
mod link;
mod matrix_text;
mod presentation;
mod run;
mod scene;
mod setting;
mod setup;
mod stroke;
mod study;
mod user_data;
mod value;
pub mod view;

pub use edit::Edit;
pub use error::{Error, Result};
pub use experiment::{Experiment, Outcome, Reading};
pub use experiments::{THEMES, catalogue};
pub use run::{Author, Run, SavedScene};
pub use scene::Scene;
pub use setting::{Kind, Setting, spelled};
pub use user_data::Datum;
pub use value::{InBulk, Map, Value};
