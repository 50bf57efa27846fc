//! What local connections do.

mod layer;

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
