//! The numbers behind the panels.

use super::*;

/// The input, the output of each layer but the last, and the row's own output.
pub fn signals(row: &Row) -> DataTable {
    let mut table = DataTable::counting("cell", 0, row.signals[0].len());
    for (level, signal) in row.signals.iter().enumerate() {
        let name = match level {
            0 => "input".into(),
            _ if level == row.layers.len() => "output".into(),
            _ => format!("output of layer {level}"),
        };
        table = table.numbers(name, signal.iter().copied());
    }
    table
}

pub fn weights(layers: &[Layer]) -> DataTable {
    let reach = layers.iter().map(Layer::reach).max().unwrap_or(0) as isize;
    let mut table = DataTable::default().numbers("offset of the input", (-reach..=reach).map(|offset| offset as f64));
    for (index, layer) in layers.iter().enumerate() {
        let weights = (-reach..=reach).map(|offset| layer.weight_at(offset));
        table = table.numbers(format!("weight in layer {}", index + 1), weights);
    }
    table
}

pub fn gains(row: &Row) -> DataTable {
    let mut table = row.spectrum().table();
    if row.layers.len() > 1 {
        for (index, layer) in row.layers.iter().enumerate() {
            let spectrum = Spectrum::new(GAIN_INTERVALS, &|frequency| layer.gain(frequency));
            table = table.numbers(format!("gain of layer {}", index + 1), spectrum.0);
        }
    }
    table
}

/// The output round a point or an edge, which lies at offset 0.
pub fn response(row: &Row, to_edge: bool) -> DataTable {
    let outputs = row.responses[usize::from(to_edge)].work(usize::MAX).cloned().unwrap_or_default();
    let middle = (outputs.len() / 2) as f64;
    let offsets = (0..outputs.len()).map(|cell| cell as f64 - middle);
    DataTable::default().numbers("offset (cells)", offsets).numbers("output", outputs)
}
