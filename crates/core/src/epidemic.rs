//! An epidemic on a hexagonal grid. I is the infection of a cell, and R the loss of hosts that follows it.
//!
//! ```text
//! u  = (1 − D) I + D · mean of the six neighbours' I
//! I′ = clamp(u + g u H(u − θ) − b R, 0, 1)
//! R′ = R + kᵢ (I − R)
//! ```
//!
//! A neighbour that is missing or is a barrier counts as the cell itself. Vaccination lowers a cell's g.

use crate::arrays::{row_major, to_array, to_view};
use crate::error::{Result, check_grid, check_sides};
use crate::hex::HexGrid;
use ndarray::{Array2, ArrayView2};
use std::rc::Rc;
use wide::f32x4;

const LANES: usize = 4;
/// Smaller values become 0, since processors are very slow with the smallest floats.
const NEGLIGIBLE: f32 = 1e-20;
/// In steps. At a rate of at most a half, R cannot fall from that limit to those floats in between.
const CLEANING_INTERVAL: u32 = 32;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rule {
    /// D
    pub spread: f32,
    /// θ
    pub threshold: f32,
    /// g
    pub growth: f32,
    /// b
    pub deaths: f32,
    /// The share of g that vaccination takes away.
    pub coverage: f32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ground {
    Open,
    Barrier,
    Vaccinated,
}

/// One cell's update, term by term.
#[derive(Clone, Copy, Debug)]
pub struct Terms {
    pub infection: f32,
    pub neighbours: f32,
    pub growth: f32,
    pub loss: f32,
    pub rate: f32,
}

/// What sets four cells in a row apart from others.
#[derive(Clone, Copy, PartialEq)]
struct Locale {
    /// The share of its own infection that a cell keeps.
    kept: [f32; LANES],
    growth: [f32; LANES],
    /// 0 in barriers and beyond the border.
    ceiling: [f32; LANES],
}

/// Neighbouring groups of four that are alike. Most of a row is one stretch, and needs no look-ups.
struct Stretch {
    first: usize,
    groups: usize,
    /// How many slots back the upper left neighbour is.
    up: usize,
    locale: Locale,
}

/// Arrays are in slots: rows with a margin of zeros all round.
#[derive(Clone)]
pub struct Epidemic {
    grid: HexGrid,
    rule: Rule,
    ground: Rc<[Ground]>,
    stretches: Rc<Vec<Stretch>>,
    rates: Rc<Vec<f32>>,
    infection: Vec<f32>,
    previous: Vec<f32>,
    loss: Vec<f32>,
    steps: u32,
}

fn stride(grid: HexGrid) -> usize {
    grid.width.next_multiple_of(LANES) + LANES
}

fn slot(grid: HexGrid, cell: usize) -> usize {
    (cell / grid.width + 1) * stride(grid) + LANES + cell % grid.width
}

impl Epidemic {
    /// A healthy map. `ground` and `rates` are `(rows, columns)`. `rates` holds each cell's k, of at most a half.
    pub fn new(rule: Rule, ground: ArrayView2<Ground>, rates: ArrayView2<f32>) -> Result<Self> {
        check_sides(ground.dim(), 1)?;
        check_grid(rates.dim(), ground.dim())?;
        let grid = HexGrid { width: ground.ncols(), height: ground.nrows() };
        let ground: Rc<[Ground]> = row_major(ground).into();
        let rates = row_major(rates);
        let zeros = vec![0.0; stride(grid) * (grid.height + 2) + 2 * LANES];
        let mut padded = zeros.clone();
        for (row, rates) in rates.chunks(grid.width).enumerate() {
            padded[slot(grid, row * grid.width)..][..grid.width].copy_from_slice(rates);
        }
        let stretches = Rc::new(stretches(grid, rule, &ground));
        Ok(Self {
            grid,
            rule,
            ground,
            stretches,
            rates: Rc::new(padded),
            infection: zeros.clone(),
            previous: zeros.clone(),
            loss: zeros,
            steps: 0,
        })
    }

    pub fn rule(&self) -> Rule {
        self.rule
    }

    /// `(rows, columns)`
    pub fn ground(&self) -> ArrayView2<'_, Ground> {
        to_view(self.grid.shape(), &self.ground)
    }

    /// Changes the rule of a running epidemic.
    pub fn retune(&mut self, rule: Rule) {
        self.rule = rule;
        self.stretches = Rc::new(stretches(self.grid, rule, &self.ground));
    }

    /// Changes the ground `(rows, columns)` under a running epidemic. New barriers lose their infection.
    pub fn set_ground(&mut self, ground: ArrayView2<Ground>) -> Result<()> {
        check_grid(ground.dim(), self.grid.shape())?;
        self.ground = row_major(ground).into();
        for (cell, &ground) in self.ground.iter().enumerate() {
            if ground == Ground::Barrier {
                self.infection[slot(self.grid, cell)] = 0.0;
            }
        }
        self.retune(self.rule);
        Ok(())
    }

    /// Barriers stay free of it.
    pub fn infect(&mut self, cell: usize, level: f32) {
        if self.ground[cell] != Ground::Barrier {
            self.infection[slot(self.grid, cell)] = if level > NEGLIGIBLE { level } else { 0.0 };
        }
    }

    pub fn step(&mut self) {
        std::mem::swap(&mut self.infection, &mut self.previous);
        let Rule { spread, threshold, deaths, .. } = self.rule;
        let [shared, threshold, deaths, negligible] = [spread / 6.0, threshold, deaths, NEGLIGIBLE].map(f32x4::splat);
        let (old, stride) = (&self.previous[..], stride(self.grid));
        for &Stretch { first, groups, up, locale } in self.stretches.iter() {
            let [kept, growth, ceiling] = [locale.kept, locale.growth, locale.ceiling].map(f32x4::from);
            let length = groups * LANES;
            let from = |start: usize| &old[start..][..length].as_chunks::<LANES>().0[..groups];
            let (own, left, right) = (from(first), from(first - 1), from(first + 1));
            let (above, below) = (first - up, first - up + 2 * stride);
            let (a, b, c, d) = (from(above), from(above + 1), from(below), from(below + 1));
            let rates = &self.rates[first..][..length].as_chunks::<LANES>().0[..groups];
            let losses = &mut self.loss[first..][..length].as_chunks_mut::<LANES>().0[..groups];
            let next = &mut self.infection[first..][..length].as_chunks_mut::<LANES>().0[..groups];
            for group in 0..groups {
                let at = |values: &[[f32; LANES]]| f32x4::from(values[group]);
                let (own, loss) = (at(own), at(losses));
                let mixed = kept * own + shared * ((at(left) + at(right)) + (at(a) + at(b)) + (at(c) + at(d)));
                let level = mixed + ((growth * mixed) & mixed.simd_gt(threshold)) - deaths * loss;
                next[group] = (level.fast_min(ceiling) & level.simd_gt(negligible)).into();
                losses[group] = (loss + at(rates) * (own - loss)).into();
            }
        }
        self.steps = self.steps.wrapping_add(1);
        if self.steps.is_multiple_of(CLEANING_INTERVAL) {
            self.loss.iter_mut().for_each(|loss| *loss = if *loss > NEGLIGIBLE { *loss } else { 0.0 });
        }
    }

    fn cells(&self, slots: &[f32]) -> Array2<f32> {
        let row = |row: usize| &slots[slot(self.grid, row * self.grid.width)..][..self.grid.width];
        to_array(self.grid.shape(), Vec::from_iter((0..self.grid.height).map(row)).concat())
    }

    /// Each cell's I, as `(rows, columns)`.
    pub fn infections(&self) -> Array2<f32> {
        self.cells(&self.infection)
    }

    /// Each cell's R, as `(rows, columns)`.
    pub fn losses(&self) -> Array2<f32> {
        self.cells(&self.loss)
    }

    /// I and R.
    pub fn at(&self, cell: usize) -> [f32; 2] {
        let slot = slot(self.grid, cell);
        [self.infection[slot], self.loss[slot]]
    }

    /// How many cells have an I above `level`, which is not negative.
    pub fn count_above(&self, level: f32) -> usize {
        self.infection.iter().map(|&infection| u32::from(infection > level)).sum::<u32>() as usize
    }

    /// Whether the last step left every I as it was.
    pub fn is_unchanged(&self) -> bool {
        self.infection == self.previous
    }

    /// Whether every I will stay as it is for good. The last change must have been a step.
    pub fn is_steady(&self) -> bool {
        self.is_unchanged()
            && (self.rule.deaths == 0.0 || (0..self.grid.cells()).all(|cell| self.outlasts_losses(cell)))
    }

    /// Whether a cell whose I has just stayed the same is safe from the further change of its R.
    fn outlasts_losses(&self, cell: usize) -> bool {
        let Rule { spread, threshold, deaths, .. } = self.rule;
        let Terms { infection, neighbours, growth, loss, rate } = self.terms(cell, false);
        let is_like_neighbours = spread == 0.0 || neighbours == infection;
        let stays_healthy = infection == 0.0 && is_like_neighbours;
        let stays_full = infection == 1.0 && is_like_neighbours && threshold < 1.0 && growth >= deaths;
        let has_steady_loss = loss + rate * (infection - loss) == loss;
        stays_healthy || stays_full || has_steady_loss || self.ground[cell] == Ground::Barrier
    }

    pub fn highest_infection(&self) -> f32 {
        // Floats that are not negative are in the same order as their bits, which are quicker to compare.
        f32::from_bits(self.infection.iter().fold(0, |highest, infection| infection.to_bits().max(highest)))
    }

    /// The terms of the last step, which must be the last change, or else of the next.
    pub fn terms(&self, cell: usize, of_last_step: bool) -> Terms {
        let levels = if of_last_step { &self.previous } else { &self.infection };
        let at = slot(self.grid, cell);
        let infection = levels[at];
        let rate = self.rates[at];
        let open = self.grid.neighbours(cell).filter(|&other| self.ground[other] != Ground::Barrier);
        let (count, sum) =
            open.fold((0.0, 0.0), |(count, sum), other| (count + 1.0, sum + levels[slot(self.grid, other)]));
        let loss =
            if of_last_step { (self.loss[at] - rate * infection).max(0.0) / (1.0 - rate) } else { self.loss[at] };
        let neighbours = (sum + (6.0 - count) * infection) / 6.0;
        Terms { infection, neighbours, growth: self.rule.growth_on(self.ground[cell]), loss, rate }
    }

    pub fn bytes(&self) -> usize {
        4 * size_of_val(&self.loss[..]) + self.ground.len() + size_of_val(&self.stretches[..])
    }
}

impl Rule {
    fn growth_on(self, ground: Ground) -> f32 {
        if ground == Ground::Vaccinated { self.growth * (1.0 - self.coverage) } else { self.growth }
    }
}

fn stretches(grid: HexGrid, rule: Rule, ground: &[Ground]) -> Vec<Stretch> {
    let stride = stride(grid);
    let mut is_open = vec![0u8; stride * (grid.height + 2) + 2 * LANES];
    for (row, ground) in ground.chunks(grid.width).enumerate() {
        let slots = is_open[slot(grid, row * grid.width)..].iter_mut();
        for (is_open, &ground) in slots.zip(ground) {
            *is_open = u8::from(ground != Ground::Barrier);
        }
    }
    let mut stretches: Vec<Stretch> = vec![];
    for (row, ground) in ground.chunks(grid.width).enumerate() {
        let start = slot(grid, row * grid.width);
        let up = stride + 1 - row % 2;
        for (group, ground) in ground.chunks(LANES).enumerate() {
            let first = start + group * LANES;
            let mut locale = Locale { kept: [0.0; LANES], growth: [0.0; LANES], ceiling: [0.0; LANES] };
            for (lane, &ground) in ground.iter().enumerate() {
                let at = first + lane;
                let above = at - up;
                let below = at - up + 2 * stride;
                let open: u8 = [at - 1, at + 1, above, above + 1, below, below + 1].iter().map(|&at| is_open[at]).sum();
                locale.kept[lane] = 1.0 - rule.spread / 6.0 * f32::from(open);
                locale.growth[lane] = rule.growth_on(ground);
                locale.ceiling[lane] = is_open[at].into();
            }
            match stretches.last_mut() {
                Some(last) if group > 0 && last.locale == locale => last.groups += 1,
                _ => stretches.push(Stretch { first, groups: 1, up, locale }),
            }
        }
    }
    stretches
}

/// Notices outbreaks in one place: I passing a half after it has been under a twentieth.
#[derive(Clone, Copy, Debug, Default)]
pub struct OutbreakWatch {
    is_calm: bool,
}

impl OutbreakWatch {
    pub const INFECTED: f32 = 0.5;
    const CALM: f32 = 0.05;

    pub fn breaks_out(&mut self, infection: f32) -> bool {
        let breaks_out = self.is_calm && infection > Self::INFECTED;
        self.is_calm = infection < Self::CALM || self.is_calm && !breaks_out;
        breaks_out
    }
}
