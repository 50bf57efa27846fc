//! Nets that hold patterns as valleys of an energy.

theme! {
    "Memory":
    hopfield,
}
