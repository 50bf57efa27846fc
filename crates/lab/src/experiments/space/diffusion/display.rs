//! The field on a logarithmic scale, with the walker's way up it.

use super::super::report::cell_table;
use super::*;
use std::f64::consts::LOG10_E;

/// Beyond this many cells, the bands of colour show the contours more finely than lines would.
const MAX_CONTOURED: usize = 128 * 128;

pub fn display(search: &Search, context: &Context) -> Display {
    let (grid, lattice) = (search.grid, Lattice::Hex(search.grid));
    let size = [grid.width, grid.height];
    let decades =
        Vec::from_iter(into_flat(search.field.log_excitations()).into_iter().map(|log| (log * LOG10_E) as f32));
    let lowest = decades.iter().filter(|decade| decade.is_finite()).fold(-1.0, |low: f32, &decade| low.min(decade));
    let interval = round_interval(-f64::from(lowest) / 24.0);
    let low = (f64::from(lowest) / interval).floor() * interval;
    let scale = Scale::Ramp { low, high: 0.0, bands: (-low / interval).round() as u8 };

    let (path, place) = search.walk();
    let centres = |cells: &[usize]| Vec::from_iter(cells.iter().map(|&cell| grid.centre(cell)));
    let height = |(moves, &cell): (usize, &usize)| [moves as f64, decades[cell].into()];
    let climb = Vec::from_iter(path.iter().enumerate().step_by(path.len() / 1000 + 1).map(height));
    let walker = path.get(place).map(|cell| height((place, cell)));
    let profile =
        Space::new(Axis::new("moves from the start", 0.0, path.len().max(2) as f64 - 1.0), Axis::new("", low, 1.0))
            .mark(Line::new(climb, Colour::Ink, Stroke::Solid).label("log₁₀ y"))
            .mark(Points::new(Vec::from_iter(walker), Colour::Accent, Glyph::Circle, 5.0));

    let pointed = context.focus("field").map(|point| grid.cell_at(point));
    let lines = (grid.cells() <= MAX_CONTOURED)
        .then(|| contours(&decades, grid.width, interval as f32, &|cell| grid.centre(cell)));
    let mut field = Space::lattice(lattice).mark(Raster::singles(size, scale, decades).texture(Texture::Hexagons));
    field.marks.extend(lines.map(Mark::from));
    let walls = search.walls.iter().map(|&wall| wall.into()).collect();
    let field = field
        .mark(Raster::bytes(size, Scale::Solid, walls).texture(Texture::Hexagons))
        .mark(Line::new(centres(path.get(..=place).unwrap_or_default()), Colour::Accent, Stroke::Bold))
        .mark(Points::new(centres(&[search.start]), Colour::Accent, Glyph::Diamond, 9.0).grab("start").label("start"))
        .mark(Points::new(centres(&[search.goal]), Colour::Accent, Glyph::Star, 12.0).grab("goal").label("goal"))
        .mark(Points::new(
            centres(path.get(place..=place).filter(|_| place + 1 < path.len()).unwrap_or_default()),
            Colour::Ink,
            Glyph::Circle,
            5.0,
        ))
        .mark(Points::cursor(pointed.map(|cell| grid.centre(cell))))
        .key(power_of_ten(low.round()), "1")
        .tool("wall", "Wall", "Paint walls")
        .tool("erase", "Erase", "Erase walls")
        .tool("goal", "Goal", "Place the goal")
        .tool("start", "Start", "Place the start");
    let panels = vec![
        Panel::space("field", "Excitation", field).data(context, || field_table(search)),
        Panel::space("profile", "Excitation along the path, log₁₀", profile)
            .data(context, || path_table(search, &path)),
    ];
    Display::new(panels, inspect(search, pointed.unwrap_or(search.start)))
}

fn field_table(search: &Search) -> DataTable {
    let table = cell_table([search.grid.width, search.grid.height]).numbers("wall", search.walls.iter().copied());
    with_excitations(table, &into_flat(search.field.log_excitations()))
}

fn path_table(search: &Search, path: &[usize]) -> DataTable {
    let width = search.grid.width;
    let table = DataTable::counting("moves from the start", 0, path.len())
        .numbers("path", path.iter().map(|&cell| cell as f64))
        .numbers("row", path.iter().map(|cell| (cell / width) as f64))
        .numbers("column", path.iter().map(|cell| (cell % width) as f64));
    with_excitations(table, &Vec::from_iter(path.iter().map(|&cell| search.field.log_excitation(cell))))
}

/// An excitation that is too small for a double is left out, and only its logarithm is given.
fn with_excitations(table: DataTable, natural_logs: &[f64]) -> DataTable {
    let excitation = |&log: &f64| {
        let excitation = libm::exp(log);
        if log.is_finite() && !excitation.is_normal() { f64::NAN } else { excitation }
    };
    table
        .numbers("excitation", natural_logs.iter().map(excitation))
        .numbers("log10 of excitation", natural_logs.iter().map(|log| log * LOG10_E))
}

fn inspect(search: &Search, cell: usize) -> Inspection {
    let width = search.grid.width;
    let title = format!("Cell at {}", place(cell, width));
    if search.walls[cell] {
        return Inspection::new(title, vec!["A wall. It has no links, so what flows toward it is lost.".into()]);
    }
    let before = |other: usize| search.field.previous_log_excitation(other);
    let row = |other: usize| {
        let value = if search.walls[other] { "wall".into() } else { exponential(before(other)) };
        text_row(&[&place(other, width), &value])
    };
    let top = search.grid.neighbours(cell).map(before).fold(f64::MIN, f64::max);
    let sum = top + libm::log(search.grid.neighbours(cell).map(|other| libm::exp(before(other) - top)).sum());
    let input = if cell == search.goal && search.steps > 0 { " + 1" } else { "" };
    let update = format!("y = {} / 6{input} = {}", exponential(sum), exponential(search.field.log_excitation(cell)));
    Inspection::new(title, vec![update])
        .table(&["Neighbour", "y before the last step"], search.grid.neighbours(cell).map(row).collect())
}
