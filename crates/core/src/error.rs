//! What is wrong with a shape or a parameter.

use std::ops::RangeInclusive;

pub type Result<T, E = Error> = std::result::Result<T, E>;

/// `what` names the number that is wrong, such as "the length of the cue".
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    #[error("{what} is {found}, but must be {expected}")]
    Mismatch { what: &'static str, found: usize, expected: usize },
    #[error("{what} is {found}, but must be at least {min}")]
    TooSmall { what: &'static str, found: usize, min: usize },
    #[error("{what} is {found}, but must be at most {max}")]
    TooLarge { what: &'static str, found: usize, max: usize },
    #[error("{what} is {found}, but must be {}", if found % 2 == 0 { "odd" } else { "even" })]
    Parity { what: &'static str, found: usize },
}

pub(crate) fn check_equal(what: &'static str, found: usize, expected: usize) -> Result<()> {
    if found == expected { Ok(()) } else { Err(Error::Mismatch { what, found, expected }) }
}

pub(crate) fn check_at_least(what: &'static str, found: usize, min: usize) -> Result<()> {
    if found >= min { Ok(()) } else { Err(Error::TooSmall { what, found, min }) }
}

pub(crate) fn check_at_most(what: &'static str, found: usize, max: usize) -> Result<()> {
    if found <= max { Ok(()) } else { Err(Error::TooLarge { what, found, max }) }
}

pub(crate) fn check_range(what: &'static str, found: usize, range: RangeInclusive<usize>) -> Result<()> {
    check_at_least(what, found, *range.start())?;
    check_at_most(what, found, *range.end())
}

/// Checks that an index, counted from 0, names one of `count` things. `what` names the count.
pub(crate) fn check_index(what: &'static str, count: usize, index: usize) -> Result<()> {
    check_at_least(what, count, index.saturating_add(1))
}

/// Checks that a grid of shape `(rows, columns)` has at least `min` of each.
pub(crate) fn check_sides((rows, columns): (usize, usize), min: usize) -> Result<()> {
    check_at_least("the number of rows in the grid", rows, min)?;
    check_at_least("the number of columns in the grid", columns, min)
}

/// Both shapes are `(rows, columns)`.
pub(crate) fn check_grid(found: (usize, usize), expected: (usize, usize)) -> Result<()> {
    check_equal("the number of rows in the grid", found.0, expected.0)?;
    check_equal("the number of columns in the grid", found.1, expected.1)
}
