//! How many earlier values of a series help to predict the next.
//!
//! ```text
//! x_t = a_1 x_{t−1} + … + a_k x_{t−k} + error        AIC(k) = n ln(variance of the error) + 2k
//! ```
//!
//! The Levinson-Durbin recursion fits each order k from the one before. The best has the least AIC (Akaike, 1974).

use crate::error::{Result, check_at_least};

/// The order from 1 to `max_order` with the least AIC. The series must have at least `max_order` values.
pub fn best_order(series: &[f64], max_order: usize) -> Result<usize> {
    check_at_least("the length of the series", series.len(), max_order)?;
    let count = series.len() as f64;
    let mean = series.iter().sum::<f64>() / count;
    let covariance = |lag: usize| series.iter().zip(&series[lag..]).map(|(a, b)| (a - mean) * (b - mean)).sum::<f64>();
    let covariances = Vec::from_iter((0..=max_order).map(covariance));

    let mut coefficients: Vec<f64> = vec![];
    let mut variance = covariances[0];
    let mut best = 1;
    let mut least_criterion = f64::INFINITY;
    for order in 1..=max_order {
        if variance <= 0.0 {
            break;
        }
        let explained: f64 = coefficients.iter().zip(covariances[1..order].iter().rev()).map(|(a, c)| a * c).sum();
        let newest = (covariances[order] - explained) / variance;
        let mirrored = coefficients.iter().rev();
        coefficients = coefficients.iter().zip(mirrored).map(|(a, b)| a - newest * b).chain([newest]).collect();
        variance *= 1.0 - newest * newest;
        let criterion = count * libm::log(variance) + 2.0 * order as f64;
        if criterion < least_criterion {
            least_criterion = criterion;
            best = order;
        }
    }
    Ok(best)
}
