//! What local connections do.

mod coarse_coding;
mod diffusion;
mod filter;
mod layer;
mod polarity;
mod rabies;
mod receptive_field;
mod report;
mod spirals;
mod walls;

pub static THEME: super::Theme = super::Theme {
    title: "Nets in space",
    experiments: &[
        &filter::EXPERIMENT,
        &receptive_field::EXPERIMENT,
        &coarse_coding::EXPERIMENT,
        &polarity::EXPERIMENT,
        &diffusion::EXPERIMENT,
        &rabies::EXPERIMENT,
        &spirals::EXPERIMENT,
    ],
};
