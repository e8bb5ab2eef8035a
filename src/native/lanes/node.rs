//! One position of one puzzle's search, packed for its stack.

use super::transpose::Row;
use fearless_simd::{prelude::*, u8x32};

/// The first of the bytes that hold a bit for each cell that may be a 9.
const NINES: usize = 81;
/// The byte where a round leaves the cell to branch on, as `triad << 2 | place`.
pub(super) const CHOICE: usize = 92;

/// A byte for each cell with a bit for each of the candidates 1 to 8, then the nines, then the choice.
#[derive(Clone, Copy)]
#[repr(align(32))]
pub(super) struct Node(pub [u8; 96]);

impl Node {
    pub const EMPTY: Self = Self([0; 96]);

    /// The bit that holds a candidate. Digits count from 0 here.
    pub const fn bit(cell: usize, digit: usize) -> usize {
        if digit < 8 { cell * 8 + digit } else { NINES * 8 + cell }
    }

    #[inline(always)]
    pub fn row(&self, row: usize) -> &Row {
        &self.0.as_chunks().0[row]
    }

    #[inline(always)]
    pub fn set_row(&mut self, row: usize, bytes: Row) {
        self.0.as_chunks_mut().0[row] = bytes;
    }

    #[inline(always)]
    pub fn load<S: Simd>(&mut self, simd: S, givens: &[u8; 81]) {
        const CANDIDATES: [u8; 16] = [255, 1, 2, 4, 8, 16, 32, 64, 128, 0, 0, 0, 0, 0, 0, 0];
        let mut nines = 0;
        // The last vector overlaps the second, so as to stay within the grid.
        for start in [0, 32, 49] {
            let cells = u8x32::from_slice(simd, &givens[start..start + 32]);
            look_up(CANDIDATES, cells).store_slice(&mut self.0[start..start + 32]);
            nines |= u128::from((cells.simd_eq(0) | cells.simd_eq(9)).to_bitmask()) << start;
        }
        self.0[NINES..CHOICE].copy_from_slice(&nines.to_le_bytes()[..CHOICE - NINES]);
    }

    /// The digits of a node that has one candidate in every cell. A cell with none of the first eight is a 9.
    #[inline(always)]
    pub fn solution<S: Simd>(&self, simd: S) -> [u8; 81] {
        const ONE_TO_FOUR: [u8; 16] = [9, 1, 2, 0, 3, 0, 0, 0, 4, 0, 0, 0, 0, 0, 0, 0];
        const FIVE_TO_EIGHT: [u8; 16] = [9, 5, 6, 0, 7, 0, 0, 0, 8, 0, 0, 0, 0, 0, 0, 0];
        let mut digits = Self::EMPTY;
        for row in 0..3 {
            let candidates = u8x32::from_slice(simd, self.row(row));
            let (low, high) = (look_up(ONE_TO_FOUR, candidates & 15), look_up(FIVE_TO_EIGHT, candidates >> 4));
            digits.set_row(row, low.min(high).to_array());
        }
        *digits.0.first_chunk().expect("a node has a byte for each cell")
    }

    #[inline(always)]
    pub fn strike(&mut self, cell: usize, digit: usize) {
        let bit = Self::bit(cell, digit);
        self.0[bit / 8] &= !(1 << (bit % 8));
    }

    /// Places the lowest candidate of the chosen cell here, and makes `rest` this node without that candidate.
    #[inline(always)]
    pub fn split(&mut self, rest: &mut Self) {
        *rest = *self;
        let cell = usize::from((self.0[CHOICE] >> 2) * 3 + (self.0[CHOICE] & 3)).min(80);
        // An open cell has two candidates, so the lowest is among the first eight.
        let lowest = self.0[cell] & self.0[cell].wrapping_neg();
        (self.0[cell], rest.0[cell]) = (lowest, self.0[cell] ^ lowest);
        self.strike(cell, 8);
    }
}

#[inline(always)]
fn look_up<S: Simd>(table: [u8; 16], keys: u8x32<S>) -> u8x32<S> {
    u8x32::block_splat(table.simd_into(keys.simd)).swizzle_dyn_within_blocks(keys)
}
