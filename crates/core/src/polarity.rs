//! Cells that choose a side: sᵢ′ = sign(Σ k(dᵢⱼ) sⱼ + bias), where dᵢⱼ is their distance, rounded up.
//!
//! A cell keeps its side at a tie. A cell of 0 is missing; along a line, missing cells grow back one a step.

use crate::arrays::row_major;
use crate::convolution::sums::{Sample, Tap, weighted_sums};
use crate::convolution::{Edge, Kernel};
use crate::error::{Result, check_at_most, check_equal, check_grid, check_index, check_sides};
use ndarray::{ArrayView2, ArrayViewMut2};

/// With these limits a field fits in 16 bits.
pub const MAX_REACH: usize = 31;
pub const MAX_WEIGHT: i8 = 10;
pub const MAX_BIAS: i16 = 500;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Body {
    /// With open ends.
    Line,
    Ring,
    /// Opposite edges touch.
    Sheet,
}

#[derive(Clone, Debug)]
pub struct Tissue {
    body: Body,
    size: [usize; 2],
    kernel: Kernel,
    bias: i16,
}

impl Tissue {
    /// `profile` is k(0), k(1), …, within the limits above. `shape` is `(rows, columns)`, as are the cells that
    /// the other methods take. Lines and rings have one row.
    pub fn new(body: Body, shape: (usize, usize), profile: &[i8], bias: i16) -> Result<Self> {
        check_sides(shape, 1)?;
        if body != Body::Sheet {
            check_equal("the number of rows in a line or a ring", shape.0, 1)?;
        }
        check_at_most("the length of the profile", profile.len(), MAX_REACH + 1)?;
        let size = [shape.1, shape.0];
        let reach = profile.iter().rposition(|&weight| weight != 0).unwrap_or(0);
        let weight = |x: f64, y: f64| profile.get((x * x + y * y).sqrt().ceil() as usize).map_or(0.0, |&k| k.into());
        let kernel = match body {
            Body::Sheet => Kernel::square(reach, &weight),
            _ => Kernel::row((0..=2 * reach).map(|at| weight(at as f64 - reach as f64, 0.0)).collect())?,
        };
        Ok(Self { body, size, kernel, bias })
    }

    /// `(rows, columns)`
    pub fn shape(&self) -> (usize, usize) {
        (self.size[1], self.size[0])
    }

    /// Updates all cells at once, and writes them into `next`.
    pub fn step(&self, cells: ArrayView2<i8>, next: ArrayViewMut2<i8>) -> Result<()> {
        self.update(cells, next, &|cells, next| self.update_together(cells, next))
    }

    /// Updates the cells one after another, each seeing the changes before it, and writes them into `next`.
    pub fn step_in_order(&self, cells: ArrayView2<i8>, order: &[u32], next: ArrayViewMut2<i8>) -> Result<()> {
        for &cell in order {
            check_index("the number of cells that the order is among", cells.len(), cell as usize)?;
        }
        self.update(cells, next, &|cells, next| self.update_in_turn(cells, order, next))
    }

    /// Checks both grids, and runs a kernel on their cells row by row.
    fn update(
        &self,
        cells: ArrayView2<i8>,
        mut next: ArrayViewMut2<i8>,
        kernel: &dyn Fn(&[i8], &mut [i8]),
    ) -> Result<()> {
        check_grid(cells.dim(), self.shape())?;
        check_grid(next.dim(), self.shape())?;
        let cells = row_major(cells);
        if let Some(next) = next.as_slice_mut() {
            kernel(&cells, next);
        } else {
            let mut sides = vec![0; cells.len()];
            kernel(&cells, &mut sides);
            for (cell, side) in next.iter_mut().zip(sides) {
                *cell = side;
            }
        }
        Ok(())
    }

    /// Whether the cell is there, or will be after the next step.
    pub fn can_live(&self, cells: ArrayView2<i8>, cell: usize) -> Result<bool> {
        check_grid(cells.dim(), self.shape())?;
        Ok(self.is_alive_or_budding(&row_major(cells), cell))
    }

    fn edge(&self) -> Edge {
        if self.body == Body::Line { Edge::Zero } else { Edge::Wrap }
    }

    /// What reaches one cell through its positive weights, and through its negative ones.
    pub fn inputs(&self, cells: ArrayView2<i8>, cell: usize) -> Result<[f64; 2]> {
        check_grid(cells.dim(), self.shape())?;
        Ok(self.excitation_and_inhibition(&row_major(cells), cell))
    }

    fn excitation_and_inhibition(&self, cells: &[i8], cell: usize) -> [f64; 2] {
        let mut sums = [0.0; 2];
        for (source, weight) in self.kernel.sources(cell, self.size, self.edge()).into_iter().zip(&self.kernel.weights)
        {
            sums[usize::from(*weight < 0.0)] += source.map_or(0.0, |source| weight * f64::from(cells[source]));
        }
        sums
    }

    /// Summed by parts, the field is the kernel's steps from row to row times the running sums down each column. A
    /// disc has two such steps in a column, however large it is.
    fn update_together(&self, cells: &[i8], next: &mut [i8]) {
        let ([width, height], across, down) = (self.size, self.kernel.width, self.kernel.height());
        let blocks = width.next_multiple_of(i16::BLOCK);
        let stride = blocks + across.next_multiple_of(8);
        let weight = |at: usize| self.kernel.weights.get(at).map_or(0, |&weight| weight as i16);
        let steps = (0..across * (down + 1)).map(|at| (at, weight(at.wrapping_sub(across)) - weight(at)));
        let tap = |(at, step)| Tap::new(at / across * stride + at % across, step);
        let taps = Vec::from_iter(steps.filter(|step| step.1 != 0).map(tap));

        let (mut running, mut padded) = (vec![0; stride * (height + down)], vec![0; stride]);
        for row in 0..height + down - 1 {
            let source = (row + height * down - down / 2) % height;
            self.edge().pad(&cells[source * width..][..width], across / 2, &mut padded);
            let (above, below) = running[row * stride..].split_at_mut(stride);
            for ((sum, above), &cell) in below.iter_mut().zip(above).zip(&padded) {
                *sum = *above + i16::from(cell);
            }
        }
        let mut fields = vec![0; blocks];
        for (row, (next, cells)) in next.chunks_mut(width).zip(cells.chunks(width)).enumerate() {
            weighted_sums(&running[row * stride..], &taps, &mut fields);
            for ((next, &cell), field) in next.iter_mut().zip(cells).zip(&fields) {
                *next = side(field.wrapping_add(self.bias), cell);
            }
        }
        self.limit_growth(cells, next);
    }

    fn update_in_turn(&self, cells: &[i8], order: &[u32], next: &mut [i8]) {
        next.copy_from_slice(cells);
        for cell in order.iter().map(|&cell| cell as usize).filter(|&cell| self.is_alive_or_budding(cells, cell)) {
            let [excitation, inhibition] = self.excitation_and_inhibition(next, cell);
            next[cell] = side((excitation + inhibition) as i16 + self.bias, next[cell]);
        }
        self.limit_growth(cells, next);
    }

    /// The side of a living cell next to this one along a line, or 0.
    fn parent(&self, cells: &[i8], cell: usize) -> i8 {
        let neighbours = [-1, 1].into_iter().filter_map(|way| self.edge().source(cell as isize + way, cells.len()));
        neighbours.map(|other| cells[other]).find(|&side| side != 0).unwrap_or(0)
    }

    fn is_alive_or_budding(&self, cells: &[i8], cell: usize) -> bool {
        self.body == Body::Sheet || cells[cell] != 0 || self.parent(cells, cell) != 0
    }

    /// A missing cell buds only from a living neighbour, whose side it takes at a tie.
    fn limit_growth(&self, cells: &[i8], next: &mut [i8]) {
        if self.body != Body::Sheet {
            for cell in (0..cells.len()).filter(|&cell| cells[cell] == 0) {
                let parent = self.parent(cells, cell);
                next[cell] = if parent == 0 { 0 } else { side(next[cell].into(), parent) };
            }
        }
    }
}

fn side(field: i16, at_tie: i8) -> i8 {
    if field == 0 { at_tie } else { i8::from(field > 0) - i8::from(field < 0) }
}
