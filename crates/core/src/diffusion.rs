//! Diffusion on a hexagonal grid, and path finding by climbing it.
//!
//! ```text
//! y_i' = (1/6) Σ_j y_j + [i is the source]        j: the open neighbours of i; walls and the border absorb
//! ```
//!
//! Along a corridor `y` falls by a factor of 0.17 per cell, so an `f64` underflows after 423 cells. Each cell therefore
//! holds `y = mantissa · 2^(−512 · level)`. Where a cell and its neighbours share a level, the update is the plain
//! average of mantissas, which can neither overflow nor underflow because values only rise. The few cells on a *seam*
//! between two levels are redone one by one. Unexcited cells count as the deepest level, so the front is a seam too.

use crate::arrays::{row_major, to_array};
use crate::error::{Result, check_index};
use crate::hex::HexGrid;
use ndarray::{Array2, ArrayView2};
use std::ops::Range;
use wide::f64x4;

const LEVEL_BITS: u64 = 512;
/// What one level deeper multiplies a value by.
const DEEPER: f64 = f64::from_bits((1023 - LEVEL_BITS) << 52);
const UNEXCITED: u16 = u16::MAX - 1;
const CLOSED: u16 = u16::MAX;
/// A wall's mantissa adds as zero, but its sign bit lets the kernel recognise it without reading another array.
const WALL: f64 = -0.0;
/// Cells averaged at once.
const GROUP: usize = 4;

/// Arrays are indexed by *slot*: the grid with a border of walls around it.
#[derive(Clone, Debug)]
pub struct Diffusion {
    grid: HexGrid,
    source: usize,
    mantissas: Vec<f64>,
    previous: Vec<f64>,
    levels: Vec<u16>,
    /// The slots that the last step moved to another level, each with its old one.
    moved: Vec<(usize, u16)>,
    seam: Vec<usize>,
    on_seam: Vec<bool>,
    /// The padded rows that hold any excitation.
    rows: Range<usize>,
    spreading: bool,
}

impl Diffusion {
    /// A field of zeros. `walls` is `(rows, columns)`. A source inside a wall excites nothing.
    pub fn new(walls: ArrayView2<bool>, source: usize) -> Result<Self> {
        let grid = HexGrid { width: walls.ncols(), height: walls.nrows() };
        check_index("the number of cells that the source is among", grid.cells(), source)?;
        let walls = row_major(walls);
        let mut levels = vec![CLOSED; stride(grid) * (grid.height + 2)];
        for (padded, walls) in levels.chunks_mut(stride(grid)).skip(1).zip(walls.chunks(grid.width)) {
            for (level, &wall) in padded[1..].iter_mut().zip(walls) {
                *level = if wall { CLOSED } else { UNEXCITED };
            }
        }
        let row = source / grid.width + 1;
        let source = slot(grid, source);
        let spreading = levels[source] != CLOSED;
        let mantissas: Vec<f64> = levels.iter().map(|&level| if level == CLOSED { WALL } else { 0.0 }).collect();
        let mut on_seam = vec![false; levels.len()];
        on_seam[source] = spreading;
        let previous = mantissas.clone();
        let seam = Vec::from_iter(spreading.then_some(source));
        Ok(Self {
            grid,
            source,
            mantissas,
            previous,
            levels,
            moved: vec![],
            seam,
            on_seam,
            rows: row..row + 1,
            spreading,
        })
    }

    pub fn step(&mut self) {
        std::mem::swap(&mut self.mantissas, &mut self.previous);
        average_rows(&self.previous, &mut self.mantissas, stride(self.grid), self.rows.clone());
        self.redo_seam();
        if self.levels[self.source] != CLOSED {
            self.mantissas[self.source] += 1.0;
        }
        self.move_seam();
    }

    /// Steps until every cell that the source can reach is excited, so that [`Self::climb`] finds its paths.
    /// Returns the number of steps, or `None` if `max_steps` were too few.
    pub fn relax(&mut self, max_steps: usize) -> Option<usize> {
        crate::relax(self, max_steps, |field| !field.is_spreading(), Self::step)
    }

    fn around(&self, slot: usize) -> [usize; 6] {
        let stride = stride(self.grid);
        let left = slot - slot / stride % 2;
        [left - stride, left - stride + 1, slot - 1, slot + 1, left + stride, left + stride + 1]
    }

    fn redo_seam(&mut self) {
        self.moved.clear();
        for &slot in &self.seam {
            let around = self.around(slot);
            let levels = around.map(|slot| self.levels[slot]);
            let mut level = if slot == self.source { 0 } else { levels.into_iter().fold(UNEXCITED, u16::min) };
            let mut sum = 0.0;
            for (slot, other) in around.into_iter().zip(levels) {
                // Two levels down is less than 2^−512 of the sum.
                sum += self.previous[slot] * [1.0, DEEPER, 0.0][usize::from((other - level).min(2))];
            }
            let mut mantissa = sum * (1.0 / 6.0);
            if mantissa < DEEPER && slot != self.source {
                (mantissa, level) = (mantissa / DEEPER, level + 1);
            }
            self.mantissas[slot] = mantissa;
            if level != self.levels[slot] {
                self.moved.push((slot, level));
            }
        }
        for (slot, level) in &mut self.moved {
            std::mem::swap(&mut self.levels[*slot], level);
        }
    }

    fn move_seam(&mut self) {
        let mut seam = std::mem::take(&mut self.seam);
        self.spreading = false;
        for &(slot, _) in &self.moved {
            for other in self.around(slot) {
                self.spreading |= self.levels[other] == UNEXCITED;
                if self.levels[other] != CLOSED && self.levels[other] != self.levels[slot] && !self.on_seam[other] {
                    self.on_seam[other] = true;
                    seam.push(other);
                }
            }
            let row = slot / stride(self.grid);
            self.rows = self.rows.start.min(row)..self.rows.end.max(row + 1);
        }
        seam.retain(|&slot| {
            let differs = |other: &usize| self.levels[*other] < UNEXCITED && self.levels[*other] != self.levels[slot];
            self.on_seam[slot] = self.around(slot).iter().any(differs);
            self.on_seam[slot]
        });
        self.seam = seam;
    }

    /// False once every cell that the source can reach is excited.
    pub fn is_spreading(&self) -> bool {
        self.spreading
    }

    /// ln y, or −∞ for a wall or a cell that excitation has not reached.
    pub fn log_excitation(&self, cell: usize) -> f64 {
        let slot = slot(self.grid, cell);
        logarithm(self.mantissas[slot], self.levels[slot])
    }

    /// ln y of every cell, as `(rows, columns)`.
    pub fn log_excitations(&self) -> Array2<f64> {
        let mut logs = Vec::with_capacity(self.grid.cells());
        for row in 0..self.grid.height {
            let first = slot(self.grid, row * self.grid.width);
            let cells = self.mantissas[first..].iter().zip(&self.levels[first..]).take(self.grid.width);
            logs.extend(cells.map(|(&mantissa, &level)| logarithm(mantissa, level)));
        }
        to_array(self.grid.shape(), logs)
    }

    /// ln y before the last step.
    pub fn previous_log_excitation(&self, cell: usize) -> f64 {
        let slot = slot(self.grid, cell);
        let old_level = self.moved.iter().find(|moved| moved.0 == slot).map_or(self.levels[slot], |moved| moved.1);
        logarithm(self.previous[slot], old_level)
    }

    /// The cells from `start` to the source, always stepping to the most excited neighbour. Empty if there is no way up.
    pub fn climb(&self, start: usize) -> Vec<usize> {
        let height = |cell| (CLOSED - self.levels[slot(self.grid, cell)], self.mantissas[slot(self.grid, cell)]);
        if height(start).1 == 0.0 {
            return vec![];
        }
        let mut path = vec![start];
        let mut here = start;
        while slot(self.grid, here) != self.source {
            let next =
                self.grid.neighbours(here).fold(here, |top, cell| if height(cell) > height(top) { cell } else { top });
            if next == here {
                return vec![];
            }
            path.push(next);
            here = next;
        }
        path
    }

    /// Roughly the heap memory held.
    pub fn bytes(&self) -> usize {
        self.levels.len() * 19
    }
}

fn slot(grid: HexGrid, cell: usize) -> usize {
    (cell / grid.width + 1) * stride(grid) + cell % grid.width + 1
}

fn logarithm(mantissa: f64, level: u16) -> f64 {
    let depth = f64::from(level) * LEVEL_BITS as f64 * std::f64::consts::LN_2;
    if mantissa > 0.0 { libm::log(mantissa) - depth } else { f64::NEG_INFINITY }
}

/// Slots per row: a whole number of groups, with a wall at each end.
fn stride(grid: HexGrid) -> usize {
    grid.width.next_multiple_of(GROUP) + 2
}

#[inline(never)]
fn average_rows(old: &[f64], new: &mut [f64], stride: usize, rows: Range<usize>) {
    let groups = |first: usize| old[first..][..stride - 2].as_chunks::<GROUP>().0;
    for row in rows {
        let (first, left) = (row * stride + 1, row * stride + 1 - row % 2);
        let (above, below) = (left - stride, left + stride);
        let [a, b, c, d, e, f] = [above, above + 1, first - 1, first + 1, below, below + 1];
        let (a, b, c, d, e, f) = (groups(a), groups(b), groups(c), groups(d), groups(e), groups(f));
        for (at, cells) in new[first..][..stride - 2].as_chunks_mut::<GROUP>().0.iter_mut().enumerate() {
            let load = |cells: &[[f64; GROUP]]| f64x4::from_array(cells[at]);
            let sum = (load(a) + load(b)) + (load(c) + load(d)) + (load(e) + load(f));
            let signs = f64x4::from_array(*cells) & f64x4::splat(WALL);
            // In a wall the mean is made negative, and so loses to −0.
            *cells = (sum * (f64x4::splat(1.0 / 6.0) | signs)).fast_max(signs).to_array();
        }
    }
}
