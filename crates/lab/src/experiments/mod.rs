//! The catalogue. Each name is a module that defines `EXPERIMENT`, with its prose in a Markdown file of the same name.

macro_rules! catalogue {
    ($($name:ident,)*) => {
        $(mod $name;)*
        pub static CATALOGUE: &[&crate::Experiment] = &[$(&$name::EXPERIMENT),*];
    };
}

catalogue! {
    hopfield,
    diffusion,
    spirals,
    backprop,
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
    pub(crate) use std::{any::Any, rc::Rc};
}
