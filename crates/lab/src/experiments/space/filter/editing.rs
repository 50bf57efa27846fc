//! Drawing the input, and dragging, typing or pasting the weights.

use super::*;

pub fn act(row: &mut Row, action: &Action) -> Result<Effect> {
    Ok(Effect::Restart(match action.name.as_str() {
        "draw" if action.ends()?[0][1] < display::Band::of_input(row).bottom - 0.07 => Map::new(),
        "draw" => map! { "signal" => drawn(row, &action.path) },
        "clear" => map! { "signal" => vec![0.0; row.signals[0].len()] },
        "drag" => {
            let ([first, last], reach) = (action.ends()?, row.editable_reach() as f64);
            let offset = first[0].round().clamp(-reach, reach) as isize;
            let limit = row.layers[0].drag_limit();
            reweighted(&row.layers[0], offset, rounded(last[1].clamp(-limit, limit), 2))
        }
        "type" => {
            let item = action.item(row.layers.len() * MAX_WEIGHTS)?;
            let offset = (item % MAX_WEIGHTS) as isize - (MAX_WEIGHTS / 2) as isize;
            reweighted(&row.layers[item / MAX_WEIGHTS], offset, action.value.real("A weight", -1e6..=1e6)?)
        }
        "paste" => map! { "kernel" => action.value.reals("kernel", None)? },
        _ => return Err(action.unknown(&["draw", "clear", "drag", "type", "paste"])),
    }))
}

/// The kernel grows to hold the weight, and loses any zeros at both ends.
fn reweighted(layer: &Layer, offset: isize, weight: f64) -> Map {
    let margin = vec![0.0; offset.unsigned_abs().saturating_sub(layer.reach())];
    let mut weights = [&margin[..], as_flat(layer.kernel.weights()), &margin].concat();
    weights[(layer.reach() + margin.len()).wrapping_add_signed(offset)] = weight;
    let mut used = &weights[..];
    while let [0.0, inner @ .., 0.0] = used {
        used = inner;
    }
    layer.with_weights(used.to_vec())
}

fn drawn(row: &Row, path: &[[f64; 2]]) -> Vec<f64> {
    let (mut signal, band) = (row.signals[0].clone(), display::Band::of_input(row));
    let last = signal.len() - 1;
    let sample = |point: [f64; 2]| ((point[0] as usize).min(last), band.value_at(point[1]));
    for ends in moves(path) {
        let [from, to] = ends.map(sample);
        for (cell, value) in signal.iter_mut().enumerate().take(from.0.max(to.0) + 1).skip(from.0.min(to.0)) {
            let share = cell.abs_diff(to.0) as f64 / from.0.abs_diff(to.0).max(1) as f64;
            *value = rounded(to.1 + share * (from.1 - to.1), 2);
        }
    }
    signal
}
