//! Nets that hold patterns as valleys of an energy.

mod assignment;
mod capacity;
mod hopfield;
mod ising;

pub static THEME: super::Theme = super::Theme {
    title: "Memory and energy",
    experiments: &[&hopfield::EXPERIMENT, &capacity::EXPERIMENT, &ising::EXPERIMENT, &assignment::EXPERIMENT],
};
