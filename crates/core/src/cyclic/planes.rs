//! Cells packed so that a cell's neighbours sit at the same bit of the neighbouring words.
//!
//! The grid is cut into 4 × 32 tiles of `columns × rows` cells, and the tiles are stacked: a word holds the same
//! position of every tile, one tile column to a lane and one tile row to a bit. A border of words around the stack
//! repeats the adjoining tiles' edges. Tiles may overhang the grid; those bits hold junk and are never read out.

use wide::u32x4;

const LANES: usize = 4;
const BITS: usize = 32;

#[derive(Clone, Debug)]
pub struct Planes {
    pub width: usize,
    pub height: usize,
    pub columns: usize,
    pub rows: usize,
    depth: usize,
    /// `[rows + 2][columns + 2][depth]`, lowest bit of the state first.
    pub words: Vec<u32x4>,
}

impl Planes {
    pub fn pack(width: usize, height: usize, depth: usize, cells: &[u8]) -> Self {
        let (columns, rows) = (width.div_ceil(LANES), height.div_ceil(BITS));
        let words = vec![u32x4::ZERO; (rows + 2) * (columns + 2) * depth];
        let mut planes = Self { width, height, columns, rows, depth, words };
        let mut line = vec![0; columns * LANES];
        for (y, cells) in cells.chunks(width).enumerate() {
            line[..width].copy_from_slice(cells);
            let first = planes.index(1, y % rows + 1);
            for (column, words) in planes.words[first..].chunks_mut(depth).take(columns).enumerate() {
                let states = u32x4::from_array(std::array::from_fn(|lane| line[lane * columns + column].into()));
                for (plane, word) in words.iter_mut().enumerate() {
                    *word |= (states >> plane as u32 & u32x4::ONE) << (y / rows) as u32;
                }
            }
        }
        planes
    }

    pub fn unpack(&self) -> Vec<u8> {
        let mut cells = Vec::with_capacity(self.width * self.height);
        let mut line = vec![0; self.columns * LANES];
        for y in 0..self.height {
            let (first, bit) = (self.index(1, y % self.rows + 1), (y / self.rows) as u32);
            for (column, words) in self.words[first..].chunks(self.depth).take(self.columns).enumerate() {
                let states =
                    words.iter().rev().fold(u32x4::ZERO, |high, &word| high + high + (word >> bit & u32x4::ONE));
                for (lane, state) in states.to_array().into_iter().enumerate() {
                    line[lane * self.columns + column] = state as u8;
                }
            }
            cells.extend_from_slice(&line[..self.width]);
        }
        cells
    }

    fn index(&self, column: usize, row: usize) -> usize {
        (row * (self.columns + 2) + column) * self.depth
    }

    /// A cell's first word, lane and bit.
    fn locate(&self, x: usize, y: usize) -> (usize, usize, usize) {
        assert!(x < self.width && y < self.height, "cell outside the grid");
        (self.index(x % self.columns + 1, y % self.rows + 1), x / self.columns, y / self.rows)
    }

    pub fn get(&self, x: usize, y: usize) -> u8 {
        let (first, lane, bit) = self.locate(x, y);
        (0..self.depth).map(|plane| (self.words[first + plane].as_array()[lane] >> bit & 1) << plane).sum::<u32>() as u8
    }

    pub fn set(&mut self, x: usize, y: usize, state: u8) {
        let (first, lane, bit) = self.locate(x, y);
        for plane in 0..self.depth {
            let word = &mut self.words[first + plane].as_mut_array()[lane];
            *word = *word & !(1 << bit) | u32::from(state >> plane & 1) << bit;
        }
    }

    /// Gives every cell of the grid its eight neighbours: the far edge's cells if `wrap`, otherwise all ones.
    #[inline(never)]
    pub fn refresh_border(&mut self, wrap: bool) {
        let void = if wrap { 0 } else { u32::MAX };
        let (depth, line) = (self.depth, self.index(0, 1));
        let (last_column, last_lane) = ((self.width - 1) % self.columns + 1, (self.width - 1) / self.columns);
        for words in self.words.chunks_exact_mut(line).skip(1).take(self.rows) {
            for plane in 0..depth {
                let at = |column: usize| column * depth + plane;
                let (first, last) = (words[at(1)].to_array(), words[at(self.columns)].to_array());
                let right_edge = words[at(last_column)].as_array()[last_lane];
                words[at(0)] = u32x4::from_array([right_edge | void, last[0], last[1], last[2]]);
                words[at(self.columns + 1)] = u32x4::from_array([first[1], first[2], first[3], 0]);
                words[at(last_column + 1)].as_mut_array()[last_lane] = first[0] | void;
            }
        }

        let (last_row, last_bit) = ((self.height - 1) % self.rows + 1, ((self.height - 1) / self.rows) as u32);
        let (void, seam) = (u32x4::splat(void), u32x4::ONE << last_bit);
        let (above, rest) = self.words.split_at_mut(line);
        let (last, bottom_edge) = (&rest[(self.rows - 1) * line..][..line], &rest[(last_row - 1) * line..][..line]);
        for ((above, &last), &bottom_edge) in above.iter_mut().zip(last).zip(bottom_edge) {
            *above = last << 1u32 | (bottom_edge >> last_bit | void) & u32x4::ONE;
        }
        let (first, rest) = rest.split_at_mut(line);
        for (below, &first) in rest[(self.rows - 1) * line..].iter_mut().zip(&*first) {
            *below = first >> 1u32;
        }
        for (beyond, &first) in rest[(last_row - 1) * line..].iter_mut().zip(&*first) {
            *beyond = seam.bitselect((first | void) << last_bit, *beyond);
        }
    }

    /// The bits of a word (counted without the border) that are cells with `x < width` and `y < height`.
    pub fn within(&self, column: usize, row: usize, [width, height]: [usize; 2]) -> u32x4 {
        let bits = ((1u64 << height.saturating_sub(row).div_ceil(self.rows)) - 1) as u32;
        u32x4::from_array(std::array::from_fn(|lane| if lane * self.columns + column < width { bits } else { 0 }))
    }

    pub fn differences(&self, other: &Self) -> usize {
        let mut count = 0;
        for row in 0..self.rows {
            for column in 0..self.columns {
                let first = self.index(column + 1, row + 1);
                let differs =
                    (first..first + self.depth).fold(u32x4::ZERO, |any, at| any | self.words[at] ^ other.words[at]);
                count += count_ones(differs & self.within(column, row, [self.width, self.height]));
            }
        }
        count
    }
}

pub fn count_ones(word: u32x4) -> usize {
    bytemuck::cast::<_, u128>(word).count_ones() as usize
}
