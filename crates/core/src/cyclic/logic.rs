//! The automaton's arithmetic as logic gates, on 128 cells at once. A number is an array of words, lowest bit first.
//!
//! `DEPTH` is the number of bits in a state. `CLASSIC` promises three states and a threshold of three.

use super::Rule;
use super::planes::{Planes, count_ones};
use wide::u32x4;

type Number<const DEPTH: usize> = [u32x4; DEPTH];
/// Three neighbouring words of one row.
type Triple<const DEPTH: usize> = [Number<DEPTH>; 3];

#[inline(always)]
fn constant<const DEPTH: usize>(value: u8) -> Number<DEPTH> {
    std::array::from_fn(|bit| if value >> bit & 1 == 1 { u32x4::MAX } else { u32x4::ZERO })
}

/// The sum bit and the carry.
#[inline(always)]
fn full_add(a: u32x4, b: u32x4, c: u32x4) -> (u32x4, u32x4) {
    (a ^ b ^ c, a & b | (a ^ b) & c)
}

#[inline(always)]
fn differs<const DEPTH: usize>(a: &Number<DEPTH>, b: &Number<DEPTH>) -> u32x4 {
    (0..DEPTH).fold(u32x4::ZERO, |any, bit| any | a[bit] ^ b[bit])
}

/// Whether `a > b + margin`.
#[inline(always)]
fn exceeds<const DEPTH: usize>(a: &Number<DEPTH>, b: &Number<DEPTH>, margin: &Number<DEPTH>) -> u32x4 {
    let (mut carry, mut greater) = (u32x4::ZERO, u32x4::ZERO);
    for bit in 0..DEPTH {
        let sum;
        (sum, carry) = full_add(b[bit], margin[bit], carry);
        greater = a[bit] & !sum | greater & !(a[bit] ^ sum);
    }
    greater & !carry
}

/// A rule's numbers as words.
struct Gates<const DEPTH: usize> {
    last_state: Number<DEPTH>,
    /// Counting the neighbours that miss the next state, not those that hit it, saves a negation for each.
    allowed_misses: Number<3>,
}

impl<const DEPTH: usize> Gates<DEPTH> {
    #[inline(always)]
    fn new<const CLASSIC: bool>(rule: Rule) -> Self {
        let (states, threshold) = if CLASSIC { (3, 3) } else { (rule.states, rule.threshold) };
        Self { last_state: constant(states - 1), allowed_misses: constant(8 - threshold) }
    }

    #[inline(always)]
    fn successor(&self, state: &Number<DEPTH>) -> Number<DEPTH> {
        // No state is above the last, so having all of its bits is enough to be it.
        let is_last = (0..DEPTH).fold(u32x4::MAX, |all, bit| all & (state[bit] | !self.last_state[bit]));
        let mut carry = u32x4::MAX;
        std::array::from_fn(|bit| {
            let sum = state[bit] ^ carry;
            carry &= state[bit];
            sum & !is_last
        })
    }

    #[inline(always)]
    fn next(&self, above: &Triple<DEPTH>, beside: &Triple<DEPTH>, below: &Triple<DEPTH>) -> Number<DEPTH> {
        let state = beside[1];
        let successor = self.successor(&state);
        let miss = |neighbour| differs(neighbour, &successor);
        let (ones_above, twos_above) = full_add(miss(&above[0]), miss(&above[1]), miss(&above[2]));
        let (ones_below, twos_below) = full_add(miss(&below[0]), miss(&below[1]), miss(&below[2]));
        let (ones_beside, twos_beside) = full_add(miss(&beside[0]), miss(&beside[2]), u32x4::ZERO);
        let (ones, carry) = full_add(ones_above, ones_below, ones_beside);
        let (twos, fours) = full_add(twos_above, twos_below, twos_beside);
        // The misses are ones + 2 (carry + twos) + 4 fours. Adding 7 − allowed reaches 8 exactly when they are too many.
        let spare = self.allowed_misses.map(|bit| !bit);
        let (_, from_ones) = full_add(ones, spare[0], u32x4::ZERO);
        let (twos, more_fours) = full_add(twos, carry, from_ones);
        let (_, from_twos) = full_add(twos, spare[1], u32x4::ZERO);
        let (fours, eights) = full_add(fours, more_fours, from_twos);
        let stays = eights | fours & spare[2];
        std::array::from_fn(|bit| successor[bit] ^ (successor[bit] ^ state[bit]) & stays)
    }
}

/// The 3×3 block of words around each word of a row, as the rows above, beside and below.
#[inline(always)]
fn blocks<const DEPTH: usize>(planes: &Planes, row: usize) -> impl Iterator<Item = [&Triple<DEPTH>; 3]> {
    let length = planes.columns + 2;
    let line = |row: usize| &planes.words.as_chunks::<DEPTH>().0[row * length..][..length];
    let triples = |row| line(row).windows(3).map(|window| window.try_into().expect("windows of three"));
    triples(row).zip(triples(row + 1)).zip(triples(row + 2)).map(|((above, beside), below)| [above, beside, below])
}

#[inline(never)]
pub fn advance<const DEPTH: usize, const CLASSIC: bool>(rule: Rule, old: &Planes, new: &mut Planes) {
    let gates = Gates::<DEPTH>::new::<CLASSIC>(rule);
    let lines = new.words.as_chunks_mut::<DEPTH>().0.chunks_exact_mut(old.columns + 2);
    for (row, line) in lines.skip(1).take(old.rows).enumerate() {
        for (word, [above, beside, below]) in line[1..].iter_mut().zip(blocks(old, row)) {
            *word = gates.next(above, beside, below);
        }
    }
}

pub fn any_advances<const DEPTH: usize, const CLASSIC: bool>(rule: Rule, planes: &Planes) -> bool {
    let gates = Gates::<DEPTH>::new::<CLASSIC>(rule);
    (0..planes.rows).any(|row| {
        blocks(planes, row).enumerate().any(|(column, [above, beside, below])| {
            let changes = differs(&gates.next(above, beside, below), &beside[1]);
            count_ones(changes & planes.within(column, row, [planes.width, planes.height])) > 0
        })
    })
}

/// Going the short way round the cycle from each cell of a block to the next, the states wind once exactly when an
/// odd number of those four moves passes between the last state and the first.
pub fn count_cores<const DEPTH: usize, const CLASSIC: bool>(rule: Rule, planes: &Planes) -> usize {
    let half = constant::<DEPTH>(if CLASSIC { 1 } else { rule.states / 2 });
    let corners = [planes.width, planes.height].map(|size| size - usize::from(!rule.wrap));
    let mut count = 0;
    for row in 0..planes.rows {
        for (column, [_, top, bottom]) in blocks(planes, row).enumerate() {
            let passes = |a, b| exceeds(a, b, &half) | exceeds(b, a, &half);
            let sides = [(&top[1], &top[2]), (&top[2], &bottom[2]), (&bottom[2], &bottom[1]), (&bottom[1], &top[1])];
            let winds = sides.into_iter().fold(u32x4::ZERO, |odd, (a, b)| odd ^ passes(a, b));
            count += count_ones(winds & planes.within(column, row, corners));
        }
    }
    count
}
