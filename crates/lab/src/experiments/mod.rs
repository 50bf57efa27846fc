//! The catalogue. Each theme is a folder, whose `mod.rs` lists its experiments.

use crate::Experiment;

/// Each name is a module that defines `EXPERIMENT`, with its prose in a Markdown file of the same name.
macro_rules! theme {
    ($title:literal: $($name:ident,)*) => {
        $(mod $name;)*
        pub static THEME: super::Theme = super::Theme { title: $title, experiments: &[$(&$name::EXPERIMENT),*] };
    };
}

mod circuits;
mod learning;
mod memory;
mod space;

/// A group in the gallery.
#[derive(serde::Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export, export_to = "protocol.ts"))]
pub struct Theme {
    title: &'static str,
    experiments: &'static [&'static Experiment],
}

pub static THEMES: &[&Theme] = &[&memory::THEME, &space::THEME, &circuits::THEME, &learning::THEME];

pub fn catalogue() -> impl Iterator<Item = &'static Experiment> {
    THEMES.iter().flat_map(|theme| theme.experiments).copied()
}

/// What experiments are written with.
mod prelude {
    pub(crate) use crate::edit::{Action, Effect};
    pub(crate) use crate::experiment::{Model, Pace, Preset, Prose, prose};
    pub(crate) use crate::setting::{Field, Setting, choices, settings};
    pub(crate) use crate::setup::{Datum, Setup, Shape, matching_cell};
    pub(crate) use crate::stroke::Lattice;
    pub(crate) use crate::value::map;
    pub(crate) use crate::view::*;
    pub(crate) use crate::{Edit, Error, Experiment, Map, Outcome, Reading, Result, Value};
    pub(crate) use neuroid_core::random::{Random, Stream};
    pub(crate) use neuroid_core::vector::magnitude;
    pub(crate) use std::{any::Any, rc::Rc};
}
