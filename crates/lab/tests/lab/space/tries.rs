//! Each thing to try does what its text promises.

use crate::claims::Tries;

pub const ALL: &[Tries] = &[];
