//! The numbers behind the panels.

use super::*;

/// Adds the x of each point, and on a grid its y too.
fn with_points(table: DataTable, code: &Code, name: &str, points: &[[f64; 2]]) -> DataTable {
    let along = |axis: usize| points.iter().map(move |point| point[axis]);
    if code.is_grid() {
        table.numbers(format!("{name} x"), along(0)).numbers(format!("{name} y"), along(1))
    } else {
        table.numbers(name, along(0))
    }
}

pub fn activities(code: &Code) -> DataTable {
    let positions = Vec::from_iter((0..code.activities.len()).map(|unit| code.population.position(unit)));
    with_points(DataTable::counting("unit", 0, positions.len()), code, "position", &positions)
        .numbers("alive", code.activities.iter().map(Option::is_some))
        .numbers("activity", code.levels())
}

pub fn errors(code: &Code) -> DataTable {
    DataTable::default().numbers("widths", survey::WIDTHS).numbers("errors", code.survey.errors())
}

pub fn readings(code: &Code) -> DataTable {
    let table = DataTable::counting("trial", 1, code.guesses.len());
    let table = with_points(table, code, "stimulus", &vec![code.stimulus; code.guesses.len()]);
    let errors = code.guesses.iter().map(|&guess| distance(guess, code.stimulus));
    with_points(table, code, "reading", &code.guesses).numbers("distance (spacings)", errors)
}
