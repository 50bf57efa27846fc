//! What local connections do.

mod layer;
mod report;
mod walls;

theme! {
    "Nets in space":
    filter,
    receptive_field,
    coarse_coding,
    polarity,
    diffusion,
    rabies,
    spirals,
}
