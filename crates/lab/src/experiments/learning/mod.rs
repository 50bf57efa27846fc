//! Nets that map inputs to outputs, and find their own weights.

mod common;

theme! {
    "Learning":
    learning_matrix,
    perceptron,
    backprop,
    riding_hood,
    leg,
    teacher_student,
    event_selection,
    clustering,
    forecast,
}
