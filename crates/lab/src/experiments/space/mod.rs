//! What local connections do.

theme! {
    "Nets in space":
    diffusion,
    spirals,
}
