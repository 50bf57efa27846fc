//! What experiments are written with.

mod arrays;
mod data;
mod numbers;
mod shelf;

pub(crate) use crate::edit::{Action, Effect};
pub(crate) use crate::experiment::{Model, Pace, Preset, Prose, prose, rest_once_still};
pub(crate) use crate::setting::{Field, Setting, choices, settings};
pub(crate) use crate::setup::{Setup, matching_cell};
pub(crate) use crate::stroke::Lattice;
pub(crate) use crate::user_data::{Datum, Shape};
pub(crate) use crate::value::map;
pub(crate) use crate::view::*;
pub(crate) use crate::{Edit, Error, Experiment, Map, Outcome, Reading, Result, Value};
pub(crate) use arrays::{SHAPES_FIT, as_flat, as_rows, into_flat, stacked};
pub(crate) use data::*;
pub(crate) use neuroid_core::random::{Random, Stream};
pub(crate) use neuroid_core::vector::magnitude;
pub(crate) use numbers::*;
pub(crate) use shelf::Shelf;
pub(crate) use std::{any::Any, rc::Rc};

/// The methods of [`Model`] for an experiment in which nothing happens in time.
macro_rules! timeless {
    () => {
        fn pace(&self) -> Pace {
            Pace::TIMELESS
        }

        fn advance(&mut self, ticks: u32) -> u32 {
            ticks
        }
    };
}
pub(crate) use timeless;
