//! Weights as CSV, and the names of the exports.

use super::*;
pub use crate::csv::Csv;

pub const WEIGHTS: (&str, &str) = ("weights", "CSV: every weight, with the units that it joins.");
pub const PREDICTIONS: (&str, &str) =
    ("predictions", "CSV: every example with its unused columns and the net's answer, in your units.");
pub const EXPORTS: &[(&str, &str, &str)] = &[("predictions", "Predictions", "csv"), ("weights", "Weights", "csv")];

/// With `data`, the scales follow, without which the weights could not be used elsewhere.
pub fn weights(net: &Net, names: &[Vec<String>; 2], data: Option<&Data>) -> Reading {
    let mut csv = Csv::new(&["layer", "to", "from", "weight"]);
    for (depth, layer) in net.layers().iter().enumerate() {
        for to in layer.to.clone() {
            let links = layer.from.clone().map(|from| (views::unit_name(net, names, from), layer.link(from, to)));
            for (from, item) in links.chain([("bias".into(), layer.bias(to))]) {
                csv.number(&(depth + 1))
                    .text(&views::unit_name(net, names, to))
                    .text(&from)
                    .number(&net.weights()[item])
                    .end();
            }
        }
    }
    let Some(data) = data else { return csv.reading() };
    for (column, (name, [centre, step])) in data.rows.names.iter().zip(&data.scales).enumerate() {
        if column.checked_sub(data.rows.columns()).is_none_or(|target| data.labels[target].is_empty()) {
            csv.text("scale").text(name).text("centre").number(centre).end();
            csv.text("scale").text(name).text("step").number(step).end();
        }
    }
    csv.reading()
}

/// A line for each unit, with its weights `[units][inputs]`.
pub fn vectors(units: &[String], inputs: &[String], weights: &[f64]) -> Reading {
    let mut csv = Csv::new(&Vec::from_iter(["unit"].into_iter().chain(inputs.iter().map(String::as_str))));
    for (unit, weights) in units.iter().zip(weights.chunks(inputs.len())) {
        weights.iter().fold(csv.text(unit), |csv, weight| csv.number(weight)).end();
    }
    csv.reading()
}
