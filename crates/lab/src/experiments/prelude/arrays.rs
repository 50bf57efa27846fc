//! Between the flat lists that scenes and views hold, and the arrays that the core takes. Only [`stacked`] copies.

use ndarray::{Array2, ArrayView2};

/// Why a call of the core cannot fail once an experiment has started.
pub const SHAPES_FIT: &str = "an experiment checks its shapes when it starts";

/// Row-major values, as rows of so many columns.
pub fn as_rows<T>(values: &[T], columns: usize) -> ArrayView2<'_, T> {
    ArrayView2::from_shape((values.len() / columns.max(1), columns), values).expect(SHAPES_FIT)
}

/// The values of one of the core's views, row by row.
pub fn as_flat<T>(view: ArrayView2<'_, T>) -> &[T] {
    view.to_slice().expect("the core's arrays are row-major")
}

/// The values of one of the core's results, row by row.
pub fn into_flat<T>(array: Array2<T>) -> Vec<T> {
    array.into_raw_vec_and_offset().0
}

/// Patterns of so many units, as the rows of one array.
pub fn stacked(patterns: &[Vec<i8>], units: usize) -> Array2<i8> {
    Array2::from_shape_vec((patterns.len(), units), patterns.concat()).expect(SHAPES_FIT)
}
