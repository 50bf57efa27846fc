//! Nets that hold patterns as valleys of an energy.

theme! {
    "Memory and energy":
    hopfield,
    capacity,
    ising,
    assignment,
}
