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
