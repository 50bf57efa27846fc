mod arrays;

use arrays::as_rows;
use neuroid_core::diffusion::Diffusion;
use neuroid_core::hex::HexGrid;
use neuroid_core::random::{Random, Stream};

/// The same update on logarithms.
fn log_step(grid: HexGrid, walls: &[bool], source: usize, logs: &[f64]) -> Vec<f64> {
    let update = |cell: usize| {
        let terms: Vec<f64> =
            grid.neighbours(cell).map(|other| logs[other]).chain((cell == source).then(|| 6f64.ln())).collect();
        let top = terms.iter().copied().fold(f64::NEG_INFINITY, f64::max);
        if walls[cell] || top.is_infinite() {
            return f64::NEG_INFINITY;
        }
        top + (terms.iter().map(|term| (term - top).exp()).sum::<f64>() / 6.0).ln()
    };
    (0..grid.cells()).map(update).collect()
}

fn agrees_with_logarithms(grid: HexGrid, walls: &[bool], source: usize, steps: usize) {
    let mut field = Diffusion::new(as_rows(walls, grid.width), source).unwrap();
    let mut logs = vec![f64::NEG_INFINITY; grid.cells()];
    let close = |found: f64, expected: f64| found == expected || (found - expected).abs() < 1e-8;
    for step in 0..steps {
        field.step();
        let next = log_step(grid, walls, source, &logs);
        for cell in 0..grid.cells() {
            assert!(close(field.log_excitation(cell), next[cell]), "{grid:?}, step {step}, cell {cell}");
            assert!(step % 16 != 0 || close(field.previous_log_excitation(cell), logs[cell]));
        }
        logs = next;
    }
}

fn obstacles(grid: HexGrid, seed: u32) -> Vec<bool> {
    let mut random = Random::new(seed, Stream::Data);
    (0..grid.cells()).map(|cell| random.below(10) < 3 && cell != grid.cells() / 2).collect()
}

/// A one-cell corridor that snakes down the first `rows` rows; the rest is an open room.
fn serpentine(grid: HexGrid, rows: usize) -> Vec<bool> {
    let gap = |row: usize| if row % 4 == 1 { grid.width - 1 } else { 0 };
    let is_wall = |column, row| row < rows && row % 2 == 1 && column != gap(row);
    (0..grid.cells()).map(|cell| is_wall(cell % grid.width, cell / grid.width)).collect()
}

fn spread(grid: HexGrid, walls: &[bool], source: usize) -> (Diffusion, u32) {
    let mut field = Diffusion::new(as_rows(walls, grid.width), source).unwrap();
    let steps = field.relax(grid.cells()).unwrap();
    (field, steps as u32)
}

#[test]
fn neighbours_are_the_cells_that_touch_as_drawn() {
    let grid = HexGrid { width: 9, height: 8 };
    let around: Vec<_> = grid.neighbours(4 * 9 + 4).map(|cell| (cell % 9, cell / 9)).collect();
    assert_eq!(around, [(3, 3), (4, 3), (3, 4), (5, 4), (3, 5), (4, 5)]);
    for cell in 0..grid.cells() {
        let [x, y] = grid.centre(cell);
        let touches =
            |other: &usize| ((grid.centre(*other)[0] - x).hypot(grid.centre(*other)[1] - y) - 1.0).abs() < 1e-9;
        assert!(grid.neighbours(cell).eq((0..grid.cells()).filter(touches)));
        assert!((0..12).all(|k| grid.cell_at([x + 0.49 * f64::from(k).cos(), y + 0.49 * f64::from(k).sin()]) == cell));
    }
}

#[test]
fn matches_logarithms_at_awkward_sizes() {
    for (width, height) in [(1, 1), (1, 7), (7, 1), (2, 2), (3, 5), (17, 12), (33, 31)] {
        let grid = HexGrid { width, height };
        agrees_with_logarithms(grid, &obstacles(grid, 1), grid.cells() / 2, 80);
    }
}

#[test]
fn matches_logarithms_far_below_the_smallest_float() {
    let grid = HexGrid { width: 41, height: 45 };
    agrees_with_logarithms(grid, &serpentine(grid, 36), 0, 1000);
}

#[test]
fn matches_logarithms_where_a_strong_wide_route_overtakes_a_faint_narrow_one() {
    let grid = HexGrid { width: 700, height: 12 };
    let walls: Vec<bool> = (700..1400).fold(vec![false; grid.cells()], |mut walls, cell| {
        walls[cell] = cell != 700 && cell != 1399;
        walls
    });
    agrees_with_logarithms(grid, &walls, 0, 800);
}

#[test]
fn a_corridor_decays_by_its_closed_form() {
    let mut field = Diffusion::new(as_rows(&[false; 600], 600), 0).unwrap();
    (0..3000).for_each(|_| field.step());
    assert!((field.log_excitation(0).exp() - 1.0294).abs() < 1e-4);
    for cell in [1, 100, 424, 550] {
        let factor = (field.log_excitation(cell) - field.log_excitation(cell - 1)).exp();
        assert!((factor - (3.0 - 8f64.sqrt())).abs() < 1e-9);
    }
}

#[test]
fn the_open_field_decays_logarithmically() {
    let grid = HexGrid { width: 201, height: 201 };
    let mut field = Diffusion::new(as_rows(&vec![false; grid.cells()], grid.width), grid.cells() / 2).unwrap();
    (0..5000).for_each(|_| field.step());
    for (distance, expected) in [(0, 3.192), (1, 2.192), (2, 1.808), (4, 1.425), (8, 1.046), (16, 0.674)] {
        let found = field.log_excitation(grid.cells() / 2 + distance).exp();
        assert!((found - expected).abs() < 2e-3, "{found} at distance {distance}");
    }
}

#[test]
fn climbing_finds_a_path_exactly_when_search_does() {
    let grid = HexGrid { width: 48, height: 48 };
    let source = grid.cells() / 2;
    for seed in 0..10 {
        let walls = obstacles(grid, seed);
        let (field, steps) = spread(grid, &walls, source);
        let distances = grid.distances(as_rows(&walls, grid.width), source).unwrap();
        assert_eq!(Some(steps - 1), distances.iter().copied().max().flatten());
        for (start, distance) in distances.into_iter().enumerate() {
            let path = field.climb(start);
            assert_eq!(path.last(), distance.and(Some(&source)));
            assert!(
                path.windows(2).all(|pair| !walls[pair[1]] && grid.neighbours(pair[0]).any(|cell| cell == pair[1]))
            );
        }
    }
}

#[test]
fn a_path_is_found_six_thousand_cells_deep() {
    let grid = HexGrid { width: 111, height: 130 };
    let walls = serpentine(grid, 112);
    let (field, steps) = spread(grid, &walls, 0);
    assert!(steps > 6000);
    assert!((0..grid.cells()).step_by(7).all(|start| walls[start] || field.climb(start).last() == Some(&0)));
}
