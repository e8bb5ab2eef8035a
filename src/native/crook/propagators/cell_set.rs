//! Sets of a grid's cells in a few words, and how they spread to their neighbours.

use std::array::from_fn;
use std::ops::{BitAnd, BitOr, BitOrAssign, Sub};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct CellSet<const WORDS: usize>(pub [u64; WORDS]);

impl<const WORDS: usize> CellSet<WORDS> {
    pub const EMPTY: Self = Self([0; WORDS]);

    #[inline]
    pub fn only(cell: usize) -> Self {
        let mut set = Self::EMPTY;
        set.insert(cell);
        set
    }

    #[inline]
    pub fn insert(&mut self, cell: usize) {
        self.0[cell / 64] |= 1 << (cell % 64);
    }

    #[inline]
    pub fn has(&self, cell: usize) -> bool {
        self.0[cell / 64] >> (cell % 64) & 1 != 0
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) == 0
    }

    #[inline]
    pub fn is_within(self, other: Self) -> bool {
        (self - other).is_empty()
    }

    #[inline]
    pub fn len(self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    #[inline]
    pub fn first(&self) -> Option<usize> {
        let word = self.0.iter().position(|&word| word != 0)?;
        Some(word * 64 + self.0[word].trailing_zeros() as usize)
    }

    #[inline]
    pub fn iter(mut self) -> impl Iterator<Item = usize> {
        std::iter::from_fn(move || super::super::bits::take_first(&mut self.0))
    }

    /// Each cell moved on by 1 to 63 places.
    #[inline]
    fn later(self, by: usize) -> Self {
        Self(from_fn(|at| self.0[at] << by | if at > 0 { self.0[at - 1] >> (64 - by) } else { 0 }))
    }

    #[inline]
    fn earlier(self, by: usize) -> Self {
        Self(from_fn(|at| self.0[at] >> by | if at + 1 < WORDS { self.0[at + 1] << (64 - by) } else { 0 }))
    }
}

impl<const WORDS: usize> BitOr for CellSet<WORDS> {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        Self(from_fn(|at| self.0[at] | other.0[at]))
    }
}

impl<const WORDS: usize> BitOrAssign for CellSet<WORDS> {
    #[inline]
    fn bitor_assign(&mut self, other: Self) {
        *self = *self | other;
    }
}

impl<const WORDS: usize> BitAnd for CellSet<WORDS> {
    type Output = Self;

    #[inline]
    fn bitand(self, other: Self) -> Self {
        Self(from_fn(|at| self.0[at] & other.0[at]))
    }
}

impl<const WORDS: usize> Sub for CellSet<WORDS> {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        Self(from_fn(|at| self.0[at] & !other.0[at]))
    }
}

/// The sides that can be crossed.
pub(super) struct Doors<const WORDS: usize> {
    pub columns: usize,
    /// The cells with a door to the right, and those with one below.
    pub right: CellSet<WORDS>,
    pub down: CellSet<WORDS>,
}

impl<const WORDS: usize> Doors<WORDS> {
    /// The cells that are one door away from any of these.
    #[inline]
    pub fn beside(&self, cells: CellSet<WORDS>) -> CellSet<WORDS> {
        let across = (cells & self.right).later(1) | cells.earlier(1) & self.right;
        across | (cells & self.down).later(self.columns) | cells.earlier(self.columns) & self.down
    }

    /// The cells that doors lead to from `start` without leaving `within`.
    pub fn flood(&self, start: usize, within: CellSet<WORDS>) -> CellSet<WORDS> {
        self.grow(CellSet::only(start), within)
    }

    /// The cells, and those that doors lead to from them without leaving `within`.
    pub fn grow(&self, mut reached: CellSet<WORDS>, within: CellSet<WORDS>) -> CellSet<WORDS> {
        loop {
            let fresh = (self.beside(reached) & within) - reached;
            if fresh.is_empty() {
                return reached;
            }
            reached |= fresh;
        }
    }
}
