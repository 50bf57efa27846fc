//! What the cells start as, and what the tools do to them.

use super::*;
use std::f64::consts::TAU;

/// In cells. A graft is a quarter of a shorter body.
const MAX_GRAFT: usize = 9;
/// How many times narrower than a sheet its brush is.
const BRUSH_FINENESS: usize = 12;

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
    profile.resize(MAX_REACH + 1, 0);
    let distance = |point: [f64; 2]| (point[0].round() as usize).min(MAX_REACH);
    for [from, to] in moves(path) {
        let (from, to, weight) = (distance(from), distance(to), (to[1].round() as i8).clamp(-MAX_WEIGHT, MAX_WEIGHT));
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

/// Where the piece under a point of the stage begins in the state. The first of two lies above the second.
pub fn piece_at(organism: &Organism, [_, y]: [f64; 2]) -> usize {
    if organism.pieces().len() > 1 && y < 0.0 { organism.body_size() } else { 0 }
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

/// The cells after one of the tools or buttons has been used.
pub fn operated(organism: &mut Organism, action: &Action) -> Result<Vec<i8>> {
    let known: &[&str] = match organism.settings.body {
        Body::Line => &["cut", "split", "graft", "flip", "mix"],
        Body::Ring => &["cut", "graft", "flip", "mix"],
        Body::Sheet => &["on", "off", "stir", "mix"],
    };
    match action.name.as_str() {
        name if !known.contains(&name) => Err(action.unknown(known)),
        "mix" => Ok(mixed(organism)),
        "split" => split(organism, action.ends()?[0][0]),
        "graft" => Ok(grafted(organism, action.ends()?)),
        "cut" | "flip" => cut_or_flipped(organism, action),
        _ => painted(organism, action),
    }
}

/// Missing cells come back on a random side.
fn mixed(organism: &mut Organism) -> Vec<i8> {
    let old = organism.ago(0).to_vec();
    let shuffled = organism.stirring.permutation(old.len()).into_iter().map(|cell| old[cell as usize]);
    shuffled.map(|side| if side == 0 { organism.stirring.sign() } else { side }).collect()
}

/// Parts an animal at the border between living cells that is nearest to `x`. Each piece lacks what the other has.
fn split(organism: &Organism, x: f64) -> Result<Vec<i8>> {
    if organism.pieces().len() > 1 {
        return Err(Error::Refused("The animal is in two pieces already. Restart makes it whole.".into()));
    }
    let whole = organism.ago(0);
    let first = whole.iter().position(|&side| side != 0);
    let last = whole.iter().rposition(|&side| side != 0);
    let Some((first, last)) = first.zip(last).filter(|(first, last)| first < last) else {
        return Err(Error::Refused("It takes two living cells to make two pieces.".into()));
    };
    let border = (x.round() as usize).clamp(first + 1, last);
    let mut cells = whole.repeat(2);
    cells[border..border + whole.len()].fill(0);
    Ok(cells)
}

/// A drag can go from one piece to the other.
fn grafted(organism: &Organism, ends: [[f64; 2]; 2]) -> Vec<i8> {
    let count = organism.body_size();
    let length = count.div_ceil(4).min(MAX_GRAFT);
    let [donor_piece, host_piece] = ends.map(|point| piece_at(organism, point));
    let [first, last] = ends.map(|point| cell_at(organism, point));
    let is_tap = first == last && donor_piece == host_piece;
    let donor = if is_tap { count - 1 - last } else { first };
    let [from, to] = [donor, last].map(|middle| middle.saturating_sub(length / 2).min(count - length));
    let mut cells = organism.ago(0).to_vec();
    cells.copy_within(donor_piece + from..donor_piece + from + length, host_piece + to);
    cells
}

fn cut_or_flipped(organism: &Organism, action: &Action) -> Result<Vec<i8>> {
    let [first, last] = action.ends()?;
    let count = organism.body_size();
    let mut cells = organism.ago(0).to_vec();
    let piece = &mut cells[piece_at(organism, first)..][..count];
    let is_cut = action.name == "cut";
    if is_cut && organism.settings.body == Body::Line {
        let wound = cell_at(organism, last);
        let nearer_end = if 2 * wound < count { 0..wound + 1 } else { wound..count };
        piece[nearer_end].fill(0);
        return Ok(cells);
    }
    for (side, is_covered) in piece.iter_mut().zip(covered(organism, &action.path)) {
        if is_covered {
            *side = if is_cut { 0 } else { -*side };
        }
    }
    Ok(cells)
}

fn painted(organism: &mut Organism, action: &Action) -> Result<Vec<i8>> {
    action.ends()?;
    let mut cells = organism.ago(0).to_vec();
    for cell in Lattice::Square(organism.size).stroke(&action.path, BRUSH_FINENESS) {
        cells[cell] = match action.name.as_str() {
            "on" => 1,
            "off" => -1,
            _ => organism.stirring.sign(),
        };
    }
    Ok(cells)
}
