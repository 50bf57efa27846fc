//! The numbers behind the picture panels. They cover the whole picture, wherever the divider stands.

use super::super::report::cell_table;
use super::*;

pub fn picture_and_response(retina: &Retina) -> DataTable {
    let table = cell_table(retina.size())
        .numbers("input", retina.canvas.pixels.iter().copied())
        .numbers("response", retina.response().iter().copied());
    if retina.is_bank {
        return table.numbers("strongest orientation (degrees)", retina.bank().0.iter().copied().map(degrees));
    }
    table
}

pub fn response(retina: &Retina) -> DataTable {
    let response = retina.response();
    DataTable::grid("response", retina.size(), |pixel| response[pixel].into())
}

/// The terms of one unit's sum. `patch` is what it sees.
pub fn terms(kernel: &Kernel, patch: &[f32]) -> DataTable {
    let offset = |place: usize| place as f64 - (kernel.width() / 2) as f64;
    let products = patch.iter().zip(as_flat(kernel.weights())).map(|(&pixel, weight)| f64::from(pixel) * weight);
    DataTable::default()
        .numbers("offset down", (0..patch.len()).map(|at| offset(at / kernel.width())))
        .numbers("offset across", (0..patch.len()).map(|at| offset(at % kernel.width())))
        .numbers("pixel", patch.iter().copied())
        .numbers("weights", as_flat(kernel.weights()).iter().copied())
        .numbers("product", products)
}
