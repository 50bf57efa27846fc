//! Each thing to try does what its text promises.

use crate::claims::Tries;

pub const ALL: &[Tries] = &[
    super::backprop_claims::TRIES,
    super::clustering::TRIES,
    super::event_selection::TRIES,
    super::forecast::TRIES,
    super::learning_matrix::TRIES,
    super::leg::TRIES,
    super::perceptron::TRIES,
    super::riding_hood::TRIES,
    super::teacher_student::TRIES,
];
