//! Each thing to try does what its text promises.

use crate::claims::Tries;

pub const ALL: &[Tries] = &[
    super::backprop_claims::TRIES,
    super::clustering::TRIES,
    super::event_selection::TRIES,
    super::forecast::TRIES,
    super::perceptron::TRIES,
];
