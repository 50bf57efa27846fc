//! The three matrix products of one layer. Each SIMD lane carries one example, and a unit's `V` vectors stay in
//! registers. At playground sizes this beats a general matrix product, which spends its time packing.

use wide::f32x4;

/// One unit's values for up to `4 V` examples.
pub type Lanes<const V: usize> = [f32x4; V];

#[inline(always)]
fn add_scaled<const V: usize>(sum: &mut Lanes<V>, weight: f32, values: &Lanes<V>) {
    let weight = f32x4::splat(weight);
    sum.iter_mut().zip(values).for_each(|(sum, &value)| *sum += weight * value);
}

/// `sums_j = Σ_i matrix_ji inputs_i + biases_j`
#[inline(always)]
pub fn forward<const V: usize>(matrix: &[f32], biases: &[f32], inputs: &[Lanes<V>], sums: &mut [Lanes<V>]) {
    let count = inputs.len();
    let (pairs, rest) = sums.as_chunks_mut::<2>();
    let (bias_pairs, last_bias) = biases.as_chunks::<2>();
    let mut rows = matrix;
    for (pair, biases) in pairs.iter_mut().zip(bias_pairs) {
        let (first, second);
        (first, rows) = rows.split_at(count);
        (second, rows) = rows.split_at(count);
        let mut sums = biases.map(|bias| [f32x4::splat(bias); V]);
        for ((input, &first), &second) in inputs.iter().zip(first).zip(second) {
            add_scaled(&mut sums[0], first, input);
            add_scaled(&mut sums[1], second, input);
        }
        *pair = sums;
    }
    if let ([last], [bias]) = (rest, last_bias) {
        let mut sum = [f32x4::splat(*bias); V];
        inputs.iter().zip(rows).for_each(|(input, &weight)| add_scaled(&mut sum, weight, input));
        *last = sum;
    }
}

/// `earlier_i = Σ_j matrix_ji errors_j`
#[inline(always)]
pub fn backward<const V: usize>(matrix: &[f32], errors: &[Lanes<V>], earlier: &mut [Lanes<V>]) {
    let count = earlier.len();
    let (pairs, rest) = earlier.as_chunks_mut::<2>();
    for (index, pair) in pairs.iter_mut().enumerate() {
        let mut sums = [[f32x4::ZERO; V]; 2];
        let mut at = 2 * index;
        for error in errors {
            let weights = &matrix[at..at + 2];
            add_scaled(&mut sums[0], weights[0], error);
            add_scaled(&mut sums[1], weights[1], error);
            at += count;
        }
        *pair = sums;
    }
    if let [last] = rest {
        *last = [f32x4::ZERO; V];
        errors.iter().zip(matrix.chunks_exact(count)).for_each(|(error, row)| add_scaled(last, row[count - 1], error));
    }
}

/// Adds the sum of the lanes of `term(item)` to each total.
#[inline(always)]
fn add_totals<T>(totals: &mut [f32], items: &[T], term: impl Fn(&T) -> f32x4) {
    let ((fours, totals), (groups, items)) = (totals.as_chunks_mut::<4>(), items.as_chunks::<4>());
    for (four, [a, b, c, d]) in fours.iter_mut().zip(groups) {
        let fold = |a: f32x4, b: f32x4| a.interleave_low(b) + a.interleave_high(b);
        *four = (f32x4::from_array(*four) + fold(fold(term(a), term(c)), fold(term(b), term(d)))).to_array();
    }
    for (total, item) in totals.iter_mut().zip(items) {
        let [a, b, c, d] = term(item).to_array();
        *total += (a + c) + (b + d);
    }
}

/// `matrix_ji += Σ errors_j inputs_i` and `biases_j += Σ errors_j`, over the examples.
#[inline(always)]
pub fn accumulate<const V: usize>(
    errors: &[Lanes<V>],
    inputs: &[Lanes<V>],
    mut matrix: &mut [f32],
    biases: &mut [f32],
) {
    for &error in errors {
        let row;
        (row, matrix) = matrix.split_at_mut(inputs.len());
        add_totals(row, inputs, |input| (1..V).fold(error[0] * input[0], |sum, v| sum + error[v] * input[v]));
    }
    add_totals(biases, errors, |error| (1..V).fold(error[0], |sum, v| sum + error[v]));
}
