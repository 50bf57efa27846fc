//! What the cells start as, and what the tools do to them.

use super::*;
use std::f64::consts::TAU;

pub fn first_cells(pattern: Pattern, [width, height]: [usize; 2], seed: u32) -> Vec<i8> {
    let mut random = Random::new(seed, Stream::Data);
    let side = |is_on: bool| if is_on { 1 } else { -1 };
    let cell = |cell: usize| {
        let (x, y) = (cell % width, cell / width);
        match pattern {
            Pattern::Mixed => random.sign(),
            Pattern::Cut => -i8::from(x >= width / 2),
            Pattern::Graft => side(x < width / 2 || x >= width - width / 4),
            Pattern::Spot => side(x.abs_diff(width / 2).pow(2) + y.abs_diff(height / 2).pow(2) <= 9),
        }
    };
    (0..width * height).map(cell).collect()
}

/// The profile after a stroke through points of distance and weight.
pub fn redrawn(profile: &[i8], path: &[[f64; 2]]) -> Vec<i8> {
    let mut profile = profile.to_vec();
    profile.resize(MOST_REACH + 1, 0);
    let distance = |point: [f64; 2]| (point[0].round() as usize).min(MOST_REACH);
    for [from, to] in moves(path) {
        let (from, to, weight) = (distance(from), distance(to), (to[1].round() as i8).clamp(-MOST_WEIGHT, MOST_WEIGHT));
        // The cell that the stroke leaves keeps what it was given.
        profile[if from < to { from + 1..to + 1 } else { to..from.max(to + 1) }].fill(weight);
    }
    profile.truncate(profile.iter().rposition(|&weight| weight != 0).map_or(1, |last| last + 1));
    profile
}

/// The cell at a point of the stage. An animal's cell i spans i to i + 1, and a ring goes clockwise from the top.
pub fn cell_at(organism: &Organism, [x, y]: [f64; 2]) -> usize {
    let along = || (libm::atan2(-x, -y) / TAU + 0.5) * organism.size[0] as f64;
    Lattice::Square(organism.size).cell_at([if organism.settings.body == Body::Ring { along() } else { x }, y])
}

/// The cells of a line that a stroke passes over. On a ring it goes the shorter way between its points.
fn covered(organism: &Organism, path: &[[f64; 2]]) -> Vec<bool> {
    let count = organism.size[0];
    let mut covered = vec![false; count];
    for [from, to] in moves(path) {
        let [from, to] = [from, to].map(|point| cell_at(organism, point));
        let (low, high) = (from.min(to), from.max(to));
        let wraps = organism.settings.body == Body::Ring && 2 * (high - low) > count;
        (if wraps { high..=low + count } else { low..=high }).for_each(|cell| covered[cell % count] = true);
    }
    covered
}

pub fn operated(organism: &mut Organism, action: &Action) -> Result<Vec<i8>> {
    let (old, name) = (organism.ago(0).to_vec(), action.name.as_str());
    let (mut cells, count) = (old.clone(), old.len());
    let known: &[&str] =
        if organism.is_sheet() { &["on", "off", "stir", "mix"] } else { &["cut", "graft", "flip", "mix"] };
    if !known.contains(&name) {
        return Err(action.unknown(known));
    } else if name == "mix" {
        let order = organism.stirring.permutation(count).into_iter().map(|cell| old[cell as usize]);
        return Ok(order.map(|cell| if cell == 0 { organism.stirring.sign() } else { cell }).collect());
    }
    let [first, last] = action.ends()?.map(|point| cell_at(organism, point));
    match name {
        "cut" if organism.settings.body == Body::Line => {
            cells[if 2 * last < count { 0..last + 1 } else { last..count }].fill(0)
        }
        "cut" | "flip" => {
            for (cell, _) in cells.iter_mut().zip(covered(organism, &action.path)).filter(|it| it.1) {
                *cell = if name == "cut" { 0 } else { -*cell };
            }
        }
        "graft" => {
            let (length, donor) = (count.div_ceil(4).min(9), if first == last { count - 1 - last } else { first });
            let [from, to] = [donor, last].map(|middle| middle.saturating_sub(length / 2).min(count - length));
            cells[to..][..length].copy_from_slice(&old[from..][..length]);
        }
        _ => {
            for cell in Lattice::Square(organism.size).stroke(&action.path, 12) {
                cells[cell] = match name {
                    "on" => 1,
                    "off" => -1,
                    _ => organism.stirring.sign(),
                };
            }
        }
    }
    Ok(cells)
}
