//! Contour lines by marching triangles, on square and hexagonal grids alike.

use super::{Colour, Line, Stroke};

/// Lines wherever the values, in rows of `columns`, pass a multiple of `interval`. They stop at values that are not
/// finite. `place` gives each cell's position.
pub fn contours(values: &[f32], columns: usize, interval: f32, place: &dyn Fn(usize) -> [f64; 2]) -> Line {
    let bands = Vec::from_iter(values.iter().map(|value| (value / interval).floor()));
    let mut ends = vec![];
    for cell in (0..values.len().saturating_sub(columns)).filter(|cell| (cell + 1) % columns != 0) {
        let [a, b, c, d] = [cell, cell + 1, cell + columns, cell + columns + 1];
        for mut corners in
            if (cell / columns).is_multiple_of(2) { [[a, b, c], [b, c, d]] } else { [[a, c, d], [a, b, d]] }
        {
            let [first, second, third] = corners.map(|corner| bands[corner]);
            if first == second && second == third || !(first + second + third).is_finite() {
                continue;
            }
            corners.sort_unstable_by(|&a, &b| values[a].total_cmp(&values[b]));
            let [low, middle, high] = corners;
            for level in (bands[low] as i32 + 1..=bands[high] as i32).map(|band| band as f32 * interval) {
                let crossing = |from: usize, to: usize| {
                    let share = f64::from((level - values[from]) / (values[to] - values[from]).max(f32::MIN_POSITIVE));
                    [0, 1].map(|axis| place(from)[axis] + (place(to)[axis] - place(from)[axis]) * share.clamp(0.0, 1.0))
                };
                ends.extend([
                    crossing(low, high),
                    if level <= values[middle] { crossing(low, middle) } else { crossing(middle, high) },
                ]);
            }
        }
    }
    Line::new(ends, Colour::Ink, Stroke::Segments)
}
