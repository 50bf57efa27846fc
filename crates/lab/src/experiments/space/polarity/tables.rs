//! The numbers behind the panels.

use super::*;

pub fn cells(organism: &Organism) -> DataTable {
    let state = organism.ago(0);
    if organism.is_sheet() {
        return DataTable::grid("state", organism.size, |cell| state[cell].into());
    }
    let size = organism.body_size();
    let mut table = DataTable::default();
    if organism.pieces().len() > 1 {
        table = table.numbers("piece", (0..state.len()).map(|at| (at / size + 1) as f64));
    }
    table.numbers("cell", (0..state.len()).map(|at| (at % size) as f64)).numbers("state", state.iter().copied())
}

/// A row for each step and each use of a tool. Before an animal is cut in two, its second piece has no values.
pub fn history(organism: &Organism) -> DataTable {
    let size = organism.body_size();
    let changes_ago = (0..organism.history.len()).rev().map(|changes| changes as f64);
    let mut table = DataTable::default().numbers("changes ago", changes_ago);
    for at in 0..organism.ago(0).len() {
        let name = match organism.pieces().len() {
            1 => format!("cell {at}"),
            _ => format!("piece {}, cell {}", at / size + 1, at % size),
        };
        let sides = organism.history.iter().map(|state| state.get(at).map_or(f64::NAN, |&side| side.into()));
        table = table.numbers(name, sides);
    }
    table
}

pub fn profile(organism: &Organism) -> DataTable {
    DataTable::counting("distance", 0, organism.profile.len()).numbers("weight", organism.profile.iter().copied())
}
