//! Weights and predictions as CSV.

use super::*;
pub use crate::csv::Csv;

pub const WEIGHTS: (&str, &str) = ("weights", "CSV: every weight, with the units that it joins.");
pub const PREDICTIONS: (&str, &str) = ("predictions", "CSV: every example with the net's answer, in your units.");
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

/// The rows, each after its unused columns and followed by `cells` under these `columns`.
pub fn extended(table: &Rows, columns: &[String], cells: &mut dyn FnMut(usize, &mut Csv)) -> Reading {
    let headings = table.others.names.iter().chain(&table.names).chain(columns);
    let mut csv = Csv::new(&Vec::from_iter(headings.map(String::as_str)));
    for row in 0..table.count() {
        table.others.write(row, &mut csv);
        for input in table.inputs[row].iter() {
            csv.number(input);
        }
        for (target, &value) in table.targets_of(row).iter().enumerate() {
            csv.value(&table.shown(target, value));
        }
        cells(row, &mut csv);
        csv.end();
    }
    csv.reading()
}

pub fn predictions(learner: &Learner) -> Reading {
    let (data, outputs) = (&learner.data, learner.net.predict(&learner.data.net_inputs));
    let (answers, count, units) = (data.answers(&outputs), data.labels.len(), data.sizes()[1]);
    let mut columns =
        Vec::from_iter(data.rows.names[data.rows.columns()..].iter().map(|name| format!("predicted {name}")));
    let has_chances = matches!(data.head(), Head::Logistic | Head::Softmax);
    columns.extend(data.names()[1].iter().filter(|_| has_chances).map(|name| format!("probability of {name}")));
    columns.push("used for".into());
    extended(&data.rows, &columns, &mut |row, csv| {
        (0..count).for_each(|target| _ = csv.value(&data.rows.shown(target, answers[row * count + target])));
        outputs[row * units..][..units].iter().filter(|_| has_chances).for_each(|chance| _ = csv.number(chance));
        csv.text(if data.split[1].binary_search(&(row as u32)).is_ok() { "validation" } else { "training" });
    })
}

/// A line for each unit, with its weights `[units][inputs]`.
pub fn vectors(units: &[String], inputs: &[String], weights: &[f64]) -> Reading {
    let mut csv = Csv::new(&Vec::from_iter(["unit"].into_iter().chain(inputs.iter().map(String::as_str))));
    for (unit, weights) in units.iter().zip(weights.chunks(inputs.len())) {
        weights.iter().fold(csv.text(unit), |csv, weight| csv.number(weight)).end();
    }
    csv.reading()
}
