//! The units that hold every digit, and which digits a part-filled grid has in each.

use super::masks::Masks;
use crate::check::{Unit, units::units};
use crate::puzzle::{Constraint, Digits, Rules};

/// A row, a column, a box and two diagonals.
pub(super) const MOST_PER_CELL: usize = 5;

/// Whether the unit is one of those that [`Houses`] keeps. Others are left to the search.
pub(super) fn is_house(unit: Unit) -> bool {
    use Unit::*;
    matches!(unit, Row(_) | Column(_) | Box(_) | Region(_) | MainDiagonal | AntiDiagonal)
}

/// Whether those houses are all the rules that there are.
pub(super) fn are_only_rules(rules: &Rules) -> bool {
    rules.constraints().iter().all(|rule| matches!(rule, Constraint::MainDiagonal {} | Constraint::AntiDiagonal {}))
}

pub(super) struct Houses {
    pub size: usize,
    pub are_classic: bool,
    /// The cells of each house, as indices in row order.
    pub cells: Vec<Vec<usize>>,
    /// The houses of each cell. A cell with fewer than five repeats its row.
    pub of: Vec<[u8; MOST_PER_CELL]>,
    pub masks: Option<Masks>,
}

impl Houses {
    pub fn new(rules: &Rules) -> Self {
        let size = rules.size();
        let whole = units(rules).into_iter().filter(|&(unit, _)| is_house(unit));
        let cells: Vec<Vec<usize>> =
            whole.map(|(_, cells)| cells.iter().map(|cell| cell.index(size)).collect()).collect();
        let mut lists = vec![Vec::new(); size * size];
        for (house, members) in cells.iter().enumerate() {
            members.iter().for_each(|&cell| lists[cell].push(house as u8));
        }
        let of = lists.iter().map(|list| std::array::from_fn(|n| *list.get(n).unwrap_or(&list[0]))).collect();
        let masks = are_only_rules(rules).then(|| Masks::new(size, &cells)).flatten();
        Self { size, are_classic: rules.is_classic(), masks, cells, of }
    }
}

/// A grid being filled or emptied. Its digits never clash.
#[derive(Clone)]
pub(super) struct Board<'a> {
    pub houses: &'a Houses,
    digits: Vec<u8>,
    filled: u128,
    /// For each house, bit 0 for the digit 1 and so on.
    held: Vec<u32>,
}

impl<'a> Board<'a> {
    pub fn new(houses: &'a Houses, digits: &[u8]) -> Self {
        let mut board = Self { houses, digits: vec![0; digits.len()], filled: 0, held: vec![0; houses.cells.len()] };
        digits.iter().enumerate().filter(|&(_, &digit)| digit != 0).for_each(|(cell, &digit)| board.put(cell, digit));
        board
    }

    pub fn digits(&self) -> &[u8] {
        &self.digits
    }

    /// The filled cells as bits, on a board that has [`Masks`].
    #[inline]
    pub fn filled(&self) -> u128 {
        self.filled
    }

    /// Fills a blank cell.
    #[inline]
    pub fn put(&mut self, cell: usize, digit: u8) {
        self.digits[cell] = digit;
        self.filled ^= 1 << (cell % 128);
        self.houses.of[cell].iter().for_each(|&house| self.held[usize::from(house)] |= 1 << (digit - 1));
    }

    /// Blanks a filled cell.
    #[inline]
    pub fn take(&mut self, cell: usize) {
        let digit = std::mem::take(&mut self.digits[cell]);
        self.filled ^= 1 << (cell % 128);
        self.houses.of[cell].iter().for_each(|&house| self.held[usize::from(house)] &= !(1 << (digit - 1)));
    }

    /// The digits that a blank cell can take without a clash; none for a filled cell.
    #[inline]
    pub fn candidates(&self, cell: usize) -> u32 {
        let seen = self.houses.of[cell].iter().fold(0, |seen, &house| seen | self.held[usize::from(house)]);
        if self.digits[cell] == 0 { self.all() & !seen } else { 0 }
    }

    /// The digits that a house still lacks.
    pub fn missing(&self, house: usize) -> u32 {
        self.all() & !self.held[house]
    }

    /// Whether a digit that fits a blank cell is a naked or hidden single there.
    pub fn forces(&self, cell: usize, digit: u8) -> bool {
        let bit = 1 << (digit - 1);
        let only_place = |&house: &u8| {
            self.houses.cells[usize::from(house)]
                .iter()
                .all(|&other| other == cell || self.candidates(other) & bit == 0)
        };
        self.candidates(cell) == bit || self.houses.of[cell][..3].iter().rev().any(only_place)
    }

    #[inline]
    fn all(&self) -> u32 {
        Digits::all(self.houses.size).bits()
    }
}
