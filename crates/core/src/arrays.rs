//! Between ndarray's arrays, which the interface uses, and the row-major slices that the kernels work on.

use ndarray::{Array2, ArrayView2};
use std::borrow::Cow;

/// The values row by row. They are copied only if the view lies otherwise in memory, as a transposed one does.
pub fn row_major<T: Copy>(view: ArrayView2<'_, T>) -> Cow<'_, [T]> {
    match view.to_slice() {
        Some(values) => Cow::Borrowed(values),
        None => Cow::Owned(view.iter().copied().collect()),
    }
}

/// Takes over row-major values without a copy.
pub fn to_array<T>(shape: (usize, usize), values: Vec<T>) -> Array2<T> {
    Array2::from_shape_vec(shape, values).expect("a kernel's result fills its shape")
}

pub fn to_view<T>(shape: (usize, usize), values: &[T]) -> ArrayView2<'_, T> {
    ArrayView2::from_shape(shape, values).expect("a model's values fill its shape")
}
