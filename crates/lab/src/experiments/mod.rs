//! The catalogue. Each theme is a folder, whose `mod.rs` lists its experiments.
//!
//! An experiment is a module that defines `EXPERIMENT`, with its prose in a Markdown file of the same name.

use crate::Experiment;

mod circuits;
mod learning;
mod memory;
mod prelude;
mod space;

/// A group in the gallery.
#[derive(serde::Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export, export_to = "protocol.ts"))]
pub struct Theme {
    title: &'static str,
    pub experiments: &'static [&'static Experiment],
}

pub static THEMES: &[&Theme] = &[&memory::THEME, &space::THEME, &circuits::THEME, &learning::THEME];

pub fn catalogue() -> impl Iterator<Item = &'static Experiment> {
    THEMES.iter().flat_map(|theme| theme.experiments).copied()
}
