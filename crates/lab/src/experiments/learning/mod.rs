//! Nets that map inputs to outputs, and find their own weights.

theme! {
    "Learning":
    backprop,
}
