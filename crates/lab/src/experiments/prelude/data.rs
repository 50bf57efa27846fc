//! Data on its way into a model, checked, and out of it again.

use super::*;
use std::ops::RangeInclusive;

/// Each gives `None` if the user has not given that piece of data.
impl Setup {
    pub(crate) fn cells(&self, key: &str, size: [usize; 2], allowed: &[i8]) -> Result<Option<Vec<i8>>> {
        self.data.get(key).map(|given| given.cells(key, size, allowed)).transpose()
    }

    /// The index of one of `count` cells.
    pub(crate) fn cell(&self, key: &str, count: usize) -> Result<Option<usize>> {
        self.data.get(key).map(|given| Ok(given.whole(key, 0..=count as u32 - 1)? as usize)).transpose()
    }

    pub(crate) fn reals(&self, key: &str, count: Option<usize>) -> Result<Option<Vec<f64>>> {
        self.data.get(key).map(|given| given.reals(key, count)).transpose()
    }
}

/// The length of a list, which must be within `allowed`. `things` says in the message what it is a list of.
pub fn length(list: &Value, field: &str, allowed: RangeInclusive<usize>, things: &str) -> Result<usize> {
    list.count().filter(|count| allowed.contains(count)).ok_or_else(|| {
        let least = if *allowed.start() == 0 { "up".into() } else { allowed.start().to_string() };
        Error::invalid(field, list, format!("a list of {least} to {} {things}", allowed.end()).trim_end())
    })
}

/// The model that a new one replaces, unless that was another experiment's.
pub fn former<Own: Model>(replaced: Option<&dyn Any>) -> Option<&Own> {
    replaced?.downcast_ref()
}

pub fn text_list(texts: &[String]) -> Value {
    texts.iter().map(|text| text.as_str().into()).collect()
}

/// A flat table as a list of its rows.
pub fn row_list(numbers: &[f64], width: usize) -> Value {
    numbers.chunks(width).map(|row| row.to_vec().into()).collect()
}

pub fn indices(indices: &[usize]) -> Reading {
    Reading::Indices(indices.iter().map(|&index| index as u32).collect())
}
