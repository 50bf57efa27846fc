//! The tests' naive answers work on flat lists. These turn them into arrays and back.
#![allow(dead_code, reason = "each test program uses some of them")]

use ndarray::{Array2, ArrayView2};

pub fn as_rows<T>(values: &[T], columns: usize) -> ArrayView2<'_, T> {
    ArrayView2::from_shape((values.len() / columns, columns), values).unwrap()
}

pub fn stacked(patterns: &[Vec<i8>]) -> Array2<i8> {
    as_rows(&patterns.concat(), patterns[0].len()).to_owned()
}

pub fn flat<T>(array: Array2<T>) -> Vec<T> {
    array.into_iter().collect()
}
