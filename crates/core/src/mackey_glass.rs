//! Mackey and Glass's delay equation (1977), which is chaotic with a delay of 17.
//!
//! ```text
//! dx/dt = 0.2 x(t − 17) / (1 + x(t − 17)¹⁰) − 0.1 x(t)
//! ```

/// The time that one of Euler's steps covers.
pub const TIME_STEP: f64 = 0.1;
const DELAY_STEPS: usize = 170;
const PRODUCTION: f64 = 0.2;
const STEEPNESS: f64 = 10.0;
const DECAY: f64 = 0.1;

/// x at time 0 and after each of so many steps. Up to time 0, x has been `start`.
pub fn series(start: f64, steps: usize) -> Vec<f64> {
    let mut values = Vec::with_capacity(steps + 1);
    values.push(start);
    for now in 0..steps {
        let value = values[now];
        let delayed = values[now.saturating_sub(DELAY_STEPS)];
        let slope = PRODUCTION * delayed / (1.0 + libm::pow(delayed, STEEPNESS)) - DECAY * value;
        values.push(value + TIME_STEP * slope);
    }
    values
}
