//! Small recurrent nets. All of them run on one engine, and can be carried into the editor.

mod attractor;
mod chaos;
mod net;
mod neuroid;
mod ring;
mod shared;
mod temporal_filter;
mod wing;
mod winner;

pub static THEME: super::Theme = super::Theme {
    title: "Circuits",
    experiments: &[
        &net::EXPERIMENT,
        &neuroid::EXPERIMENT,
        &attractor::EXPERIMENT,
        &winner::EXPERIMENT,
        &ring::EXPERIMENT,
        &temporal_filter::EXPERIMENT,
        &wing::EXPERIMENT,
        &chaos::EXPERIMENT,
    ],
};
