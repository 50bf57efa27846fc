//! Nets that map inputs to outputs, and find their own weights.

mod backprop;
mod clustering;
mod common;
mod event_selection;
mod forecast;
mod learning_matrix;
mod leg;
mod perceptron;
mod riding_hood;
mod teacher_student;

pub static THEME: super::Theme = super::Theme {
    title: "Learning",
    experiments: &[
        &learning_matrix::EXPERIMENT,
        &perceptron::EXPERIMENT,
        &backprop::EXPERIMENT,
        &riding_hood::EXPERIMENT,
        &leg::EXPERIMENT,
        &teacher_student::EXPERIMENT,
        &event_selection::EXPERIMENT,
        &clustering::EXPERIMENT,
        &forecast::EXPERIMENT,
    ],
};
