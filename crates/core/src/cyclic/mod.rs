//! The cyclic cellular automaton on a square grid.
//!
//! ```text
//! x' = (x + 1) mod states    if at least `threshold` of the eight neighbours are in that next state
//! x' = x                     otherwise
//! ```
//!
//! States are stored as bit planes, so that each logical operation updates 128 cells.

mod logic;
mod planes;

use crate::arrays::{row_major, to_array};
use crate::error::{Result, check_at_most, check_range, check_sides};
use ndarray::{Array2, ArrayView2};
use planes::Planes;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rule {
    /// 2 to 16.
    pub states: u8,
    /// 1 to 8.
    pub threshold: u8,
    /// Whether opposite edges touch. Beyond an open edge there are no neighbours.
    pub wrap: bool,
}

#[derive(Clone, Debug)]
pub struct Automaton {
    rule: Rule,
    shape: (usize, usize),
    now: Planes,
    before: Planes,
}

/// Calls a kernel that is compiled for the number of planes. The classic rule gets a copy with its numbers folded in.
macro_rules! specialised {
    ($rule:expr, $kernel:ident($($argument:expr),*)) => {
        match $rule {
            Rule { states: 3, threshold: 3, .. } => logic::$kernel::<2, true>($rule, $($argument),*),
            Rule { states: ..4, .. } => logic::$kernel::<2, false>($rule, $($argument),*),
            Rule { states: ..8, .. } => logic::$kernel::<3, false>($rule, $($argument),*),
            Rule { states: ..16, .. } => logic::$kernel::<4, false>($rule, $($argument),*),
            _ => logic::$kernel::<5, false>($rule, $($argument),*),
        }
    };
}

impl Automaton {
    /// `cells` is `(rows, columns)` of states, counted from 0.
    pub fn new(cells: ArrayView2<u8>, rule: Rule) -> Result<Self> {
        check_range("the number of states", rule.states.into(), 2..=16)?;
        check_threshold(rule.threshold)?;
        check_sides(cells.dim(), 1)?;
        let shape = cells.dim();
        let (height, width) = shape;
        let cells = row_major(cells);
        let highest = cells.iter().copied().fold(0, u8::max);
        check_at_most("a cell's state", highest.into(), usize::from(rule.states) - 1)?;
        // One code more than there are states: all ones stands for "no cell" beyond an open edge.
        let mut now = Planes::pack(width, height, rule.states.ilog2() as usize + 1, &cells);
        now.refresh_border(rule.wrap);
        Ok(Self { rule, shape, before: now.clone(), now })
    }

    pub fn rule(&self) -> Rule {
        self.rule
    }

    /// Changes the rule of a running automaton. The number of states is fixed.
    pub fn retune(&mut self, threshold: u8, wrap: bool) -> Result<()> {
        check_threshold(threshold)?;
        self.rule = Rule { threshold, wrap, ..self.rule };
        self.now.refresh_border(wrap);
        Ok(())
    }

    pub fn step(&mut self) {
        std::mem::swap(&mut self.now, &mut self.before);
        specialised!(self.rule, advance(&self.before, &mut self.now));
        self.now.refresh_border(self.rule.wrap);
    }

    /// Steps until the sheet is frozen. Returns the number of steps, or `None` if it still moves after `max_steps`.
    pub fn relax(&mut self, max_steps: usize) -> Option<usize> {
        crate::relax(self, max_steps, Self::is_frozen, Self::step)
    }

    /// Sets each listed `[x, y]` to its state.
    pub fn paint(&mut self, cells: impl IntoIterator<Item = ([usize; 2], u8)>) {
        for ([x, y], state) in cells {
            self.now.set(x, y, state % self.rule.states);
        }
        self.now.refresh_border(self.rule.wrap);
    }

    /// `(rows, columns)`
    pub fn cells(&self) -> Array2<u8> {
        to_array(self.shape, self.now.unpack())
    }

    pub fn cell(&self, x: usize, y: usize) -> u8 {
        self.now.get(x, y)
    }

    /// A cell's state before the last step.
    pub fn previous_cell(&self, x: usize, y: usize) -> u8 {
        self.before.get(x, y)
    }

    /// How many cells differ from before the last step.
    pub fn changed(&self) -> usize {
        self.now.differences(&self.before)
    }

    /// Whether the next step would change nothing.
    pub fn is_frozen(&self) -> bool {
        !specialised!(self.rule, any_advances(&self.now))
    }

    /// The number of spiral cores: 2×2 blocks around which the states go once through their cycle.
    pub fn cores(&self) -> usize {
        specialised!(self.rule, count_cores(&self.now))
    }

    /// Roughly the heap memory held.
    pub fn bytes(&self) -> usize {
        2 * size_of_val(self.now.words.as_slice())
    }
}

fn check_threshold(threshold: u8) -> Result<()> {
    check_range("the threshold", threshold.into(), 1..=8)
}
