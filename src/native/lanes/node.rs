//! One position of one puzzle's search, packed for its stack.

use fearless_simd::{mask8x32, prelude::*, u8x32, u32x8};

pub(super) const BAND_CELLS: usize = 27;
const WHOLE_BAND: u32 = (1 << BAND_CELLS) - 1;

/// The word after the candidates, where a round leaves the cell to branch on as `triad << 2 | place`.
pub(super) const CHOICE: usize = 27;

/// Word `band * 9 + digit` holds the cells of that band, in row order, where the digit may still go.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct Node(pub [u32; 32]);

impl Node {
    pub const EMPTY: Self = Self([0; 32]);

    #[inline(always)]
    pub fn load<S: Simd>(&mut self, simd: S, givens: &[u8; 81]) {
        // The last band is read from five cells earlier, so as to stay within the grid.
        for (band, (start, skip)) in [(0, 0), (27, 0), (49, 5)].into_iter().enumerate() {
            let cells = u8x32::from_slice(simd, &givens[start..start + 32]);
            let blank = cells.simd_eq(0).to_bitmask() as u32;
            for digit in 0..9 {
                let given = cells.simd_eq(digit as u8 + 1).to_bitmask() as u32;
                self.0[band * 9 + digit] = (blank | given) >> skip & WHOLE_BAND;
            }
        }
    }

    /// The digits of a node that has one candidate in every cell.
    #[inline(always)]
    pub fn solution<S: Simd>(&self, simd: S) -> [u8; 81] {
        let mut cells = [0; 81];
        for (band, start, skip) in [(2, 49, 5), (0, 0, 0), (1, 22, 5)] {
            let mut digits = u8x32::splat(simd, 0);
            for weight in [1, 2, 4, 8] {
                let mut places = 0;
                for digit in 0..9 {
                    places |= if (digit as u8 + 1) & weight != 0 { self.0[band * 9 + digit] } else { 0 };
                }
                digits = mask8x32::from_bitmask(simd, u64::from(places << skip)).select(digits | weight, digits);
            }
            let digits = digits.to_array();
            cells[start + skip..][..BAND_CELLS].copy_from_slice(&digits[skip..][..BAND_CELLS]);
        }
        cells
    }

    #[inline(always)]
    pub fn strike(&mut self, cell: usize, digit: usize) {
        self.0[cell / BAND_CELLS * 9 + digit] &= !(1 << (cell % BAND_CELLS));
    }

    /// Places the lowest candidate of the chosen cell here, and makes `rest` this node without that candidate.
    #[inline(always)]
    pub fn split<S: Simd>(&mut self, simd: S, rest: &mut Self) {
        *rest = *self;
        let chosen = ((self.0[CHOICE] >> 2 & 31) * 3 + (self.0[CHOICE] & 3)).min(80) as usize;
        let (first, cell) = (chosen / BAND_CELLS * 9, 1 << (chosen % BAND_CELLS));
        // An open cell has two candidates, so the lowest is among the first eight.
        let eight = u32x8::from_slice(simd, &self.0[first..first + 8]);
        let word = first + ((eight & cell).simd_ne(0).to_bitmask() as u8).trailing_zeros() as usize;
        let placed = self.0[word];
        (eight & !cell).store_slice(&mut self.0[first..first + 8]);
        self.0[first + 8] &= !cell;
        (self.0[word], rest.0[word]) = (placed, placed & !cell);
    }
}
