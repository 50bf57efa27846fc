//! What one threshold unit can learn.
//!
//! ```text
//! y = H(w·x + b)        w ← w + η (t − y) x        b ← b + η (t − y)
//! ```
//!
//! The rule itself is gradient descent with [`Head::Step`](crate::feedforward::Head::Step). It comes to rest exactly
//! when a plane separates the classes. By Gordan's theorem, none does when some mixture of the signed examples cancels:
//!
//! ```text
//! Σ_k λ_k s_k (x_k, 1) = 0,    Σ_k λ_k = 1,    λ_k ≥ 0        s_k = ±1 is the class
//! ```

use crate::arrays::row_major;
use crate::error::{Result, check_equal};
use ndarray::ArrayView2;

/// Inputs are of the order of 1, so that anything smaller is rounding.
const TINY: f64 = 1e-9;
/// A gap between the classes that 32-bit inputs cannot tell from none.
const NARROWEST_GAP: f64 = 1e-6;
/// A few pivots are usual, and the limit keeps rounding from causing an endless loop.
const MAX_PIVOTS_PER_EQUATION: usize = 100;

/// The rows of such a mixture, which no plane can separate, or `None` if a plane separates all rows. `inputs` is
/// `(rows, columns)`, and each row has a target of 0 or 1.
pub fn inseparable(inputs: ArrayView2<f32>, targets: &[f32]) -> Result<Option<Vec<usize>>> {
    check_equal("the number of targets", targets.len(), inputs.nrows())?;
    Ok(cancelling_mixture(&row_major(inputs), inputs.ncols(), targets))
}

/// The first phase of the simplex method.
fn cancelling_mixture(inputs: &[f32], columns: usize, targets: &[f32]) -> Option<Vec<usize>> {
    let count = targets.len();
    let coefficient = |equation: usize, row: usize| {
        let sign = 2.0 * f64::from(targets[row]) - 1.0;
        match equation.checked_sub(columns) {
            None => sign * f64::from(inputs[row * columns + equation]),
            Some(0) => sign,
            Some(_) => 1.0,
        }
    };
    // Each equation ends in its right-hand side, and starts out solved by a slack, numbered after the rows.
    let equation = |index| (0..count).map(|row| coefficient(index, row)).chain([f64::from(index > columns)]).collect();
    let mut equations: Vec<Vec<f64>> = (0..columns + 2).map(equation).collect();
    let mut basis = Vec::from_iter(count..count + columns + 2);
    // Unequal nudges break the ties among the zeros, on which the method could go round in circles.
    for (index, equation) in equations.iter_mut().enumerate() {
        equation[count] += 1e-3 * TINY / (index as f64 + 2.0).sqrt();
    }
    for _ in 0..MAX_PIVOTS_PER_EQUATION * equations.len() {
        let mut gains = vec![0.0; count + 1];
        for (equation, _) in equations.iter().zip(&basis).filter(|(_, unknown)| **unknown >= count) {
            for (gain, term) in gains.iter_mut().zip(equation) {
                *gain += term;
            }
        }
        if gains[count] < NARROWEST_GAP {
            let used = basis.iter().zip(&equations).filter(|(row, it)| **row < count && it[count] > NARROWEST_GAP);
            return Some(used.map(|(&row, _)| row).collect());
        }
        let entering = (0..count).filter(|&row| gains[row] > TINY).max_by(|&a, &b| gains[a].total_cmp(&gains[b]))?;
        let ratio = |index: usize| equations[index][count] / equations[index][entering];
        let bounds = (0..equations.len()).filter(|&index| equations[index][entering] > TINY);
        let leaving = bounds.min_by(|&a, &b| ratio(a).total_cmp(&ratio(b)))?;
        let pivot = Vec::from_iter(equations[leaving].iter().map(|term| term / equations[leaving][entering]));
        for equation in &mut equations {
            let factor = equation[entering];
            for (term, pivot) in equation.iter_mut().zip(&pivot) {
                *term -= factor * pivot;
            }
        }
        equations[leaving] = pivot;
        basis[leaving] = entering;
    }
    None
}
