//! Picks each lane's cell to branch on, by arithmetic on bit planes.

use super::planes::{Bits, Square};
use super::sweep::majority;
use fearless_simd::prelude::*;

/// A number for each lane, lowest bit first.
type Number<S, const BITS: usize> = [Bits<S>; BITS];

/// The best cell so far: its score, of which the top two bits say how few candidates it has, and its name.
#[derive(Clone, Copy)]
struct Best<S: Simd, const SCORE: usize, const NAME: usize> {
    score: Number<S, SCORE>,
    name: Number<S, NAME>,
}

impl<S: Simd, const SCORE: usize, const NAME: usize> Best<S, SCORE, NAME> {
    /// Changes to `other` in the lanes where that scores higher.
    #[inline(always)]
    fn consider(&mut self, other: Self) {
        let mut better = other.score[0] & !self.score[0];
        for bit in 1..SCORE {
            better = majority(other.score[bit], !self.score[bit], better);
        }
        for bit in 0..SCORE {
            self.score[bit] ^= better & (self.score[bit] ^ other.score[bit]);
        }
        for bit in 0..NAME {
            self.name[bit] ^= better & (self.name[bit] ^ other.name[bit]);
        }
    }
}

/// Among the cells with the fewest candidates (two, three, or more), the one whose row, column and box have the most
/// open cells. It is named as `triad << 2 | place`, a triad being three cells that share a row and a box.
#[inline(always)]
pub(super) fn branch_cell<S: Simd>(simd: S, squares: &[Square<S>; 9], open: &[[Bits<S>; 9]; 9]) -> Number<S, 8> {
    let none = Bits::splat(simd, 0);
    let [rows, columns, boxes] = open_cells(none, open);
    let mut best = Best { score: [none; 7], name: [none; 8] };
    for triad in 0..27 {
        let (row, stack, square) = (triad / 3, triad % 3, triad / 9 * 3 + triad % 3);
        // The cells of a triad differ only in their columns, so the rest is added to the winner alone.
        let mut inner = Best { score: [none; 6], name: [none; 2] };
        for place in 0..3 {
            let (cell, [a, b, c, d]) = (row % 3 * 3 + place, columns[stack * 3 + place]);
            let [low, high] = narrowness(none, &squares[square], cell, open[square][cell]);
            inner.consider(Best { score: [a, b, c, d, low, high], name: constant(simd, place) });
        }
        let [a, b, c, d, low, high] = inner.score;
        let lines: Number<S, 5> = add(none, &rows[row], &[a, b, c, d]);
        let mut candidate = Best { score: add(none, &lines, &boxes[square]), name: constant(simd, triad << 2) };
        (candidate.score[5], candidate.score[6]) = (low, high);
        (candidate.name[0], candidate.name[1]) = (inner.name[0], inner.name[1]);
        best.consider(candidate);
    }
    best.name
}

/// The number of open cells in each row, column and box.
#[inline(always)]
fn open_cells<S: Simd>(none: Bits<S>, open: &[[Bits<S>; 9]; 9]) -> [[Number<S, 4>; 9]; 3] {
    let mut counts = [[[none; 4]; 9]; 3];
    for unit in 0..9 {
        let mut cells = [[none; 9]; 3];
        for at in 0..9 {
            cells[0][at] = open[unit / 3 * 3 + at / 3][unit % 3 * 3 + at % 3];
            cells[1][at] = open[at / 3 * 3 + unit / 3][at % 3 * 3 + unit % 3];
            cells[2][at] = open[unit][at];
        }
        for kind in 0..3 {
            counts[kind][unit] = count(&cells[kind]);
        }
    }
    counts
}

/// 3 for a cell with two candidates, 2 with three, 1 with more, and 0 for a cell that is not open.
#[inline(always)]
fn narrowness<S: Simd>(none: Bits<S>, square: &Square<S>, cell: usize, open: Bits<S>) -> Number<S, 2> {
    let mut candidates = [none; 9];
    for digit in 0..9 {
        candidates[digit] = square[digit][cell];
    }
    let [one, two, four, _] = count(&candidates);
    let few = two & !four;
    [open & !(few & one), few]
}

#[inline(always)]
fn constant<S: Simd, const BITS: usize>(simd: S, value: usize) -> Number<S, BITS> {
    let mut number = [Bits::splat(simd, 0); BITS];
    for (bit, plane) in number.iter_mut().enumerate() {
        *plane = Bits::splat(simd, (value as u8 >> bit & 1).wrapping_neg());
    }
    number
}

/// How many of the nine are set.
#[inline(always)]
fn count<S: Simd>(x: &[Bits<S>; 9]) -> Number<S, 4> {
    let ones = [x[0] ^ x[1] ^ x[2], x[3] ^ x[4] ^ x[5], x[6] ^ x[7] ^ x[8]];
    let twos = [majority(x[0], x[1], x[2]), majority(x[3], x[4], x[5]), majority(x[6], x[7], x[8])];
    let carry = majority(ones[0], ones[1], ones[2]);
    let (two, four) = (twos[0] ^ twos[1] ^ twos[2], majority(twos[0], twos[1], twos[2]));
    [ones[0] ^ ones[1] ^ ones[2], two ^ carry, four ^ two & carry, four & two & carry]
}

#[inline(always)]
fn add<S: Simd, const A: usize, const B: usize, const SUM: usize>(
    none: Bits<S>,
    a: &Number<S, A>,
    b: &Number<S, B>,
) -> Number<S, SUM> {
    let (mut sum, mut carry) = ([none; SUM], none);
    for bit in 0..SUM {
        let (a, b) = (if bit < A { a[bit] } else { none }, if bit < B { b[bit] } else { none });
        (sum[bit], carry) = (a ^ b ^ carry, majority(a, b, carry));
    }
    sum
}
