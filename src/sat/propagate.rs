//! Unit propagation on the formula's exactly-one groups, without writing their clauses out.

use super::geometry::{Geometry, UnitFilter};
use super::primitive::Unit;
use crate::puzzle::Puzzle;
use std::hint::select_unpredictable;

/// Propagation reached an empty clause.
#[derive(Debug)]
pub(super) struct Refuted;

/// The variables that are not yet false. Digits count from 0 here.
#[derive(Clone)]
pub(super) struct Board<'a> {
    pub geometry: &'a Geometry,
    /// For each cell, a bit for each digit. Propagation has nothing left to do on them.
    candidates: Vec<u32>,
}

impl<'a> Board<'a> {
    /// What the givens and the marks leave.
    pub fn new(puzzle: &Puzzle, geometry: &'a Geometry) -> Result<Self, Refuted> {
        let any = (1 << geometry.size()) - 1;
        let candidates =
            puzzle.givens().ordinals().iter().map(|&given| if given == 0 { any } else { 1 << (given - 1) });
        let mut board = Self { geometry, candidates: candidates.collect() };
        geometry.primitives.masks.iter().for_each(|&(cell, allowed)| board.candidates[cell] &= allowed);
        // A cell may be in no unit.
        if board.candidates.contains(&0) {
            return Err(Refuted);
        }
        board.propagate(UnitFilter::MAX)?;
        Ok(board)
    }

    /// Keeps only these digits in these cells, and propagates.
    pub fn restrict(&mut self, allowed: impl IntoIterator<Item = (usize, u32)>) -> Result<(), Refuted> {
        let (mut stale, mut is_emptied) = (0, false);
        for (cell, digits) in allowed {
            stale |= self.keep(cell, digits);
            is_emptied |= self.candidates[cell] == 0;
        }
        if is_emptied { Err(Refuted) } else { self.propagate(stale) }
    }

    /// The board if the cell held the digit.
    pub fn supposing(&self, cell: usize, digit: usize) -> Result<Self, Refuted> {
        let mut board = self.clone();
        board.restrict([(cell, 1 << digit)])?;
        Ok(board)
    }

    pub fn candidates(&self) -> &[u32] {
        &self.candidates
    }

    pub fn is_full(&self) -> bool {
        !self.candidates.iter().any(|&digits| is_open(digits))
    }

    /// The decided cells' digits from 1, and 0 for the others.
    pub fn digits(&self) -> Vec<u8> {
        self.candidates
            .iter()
            .map(|&digits| if is_open(digits) { 0 } else { digits.trailing_zeros() as u8 + 1 })
            .collect()
    }

    /// How many variables are undecided.
    pub fn open_variables(&self) -> usize {
        self.candidates.iter().map(|&digits| if is_open(digits) { digits.count_ones() } else { 0 }).sum::<u32>()
            as usize
    }

    /// Returns the units that this may affect.
    fn keep(&mut self, cell: usize, digits: u32) -> UnitFilter {
        let loses = self.candidates[cell] & !digits != 0;
        self.candidates[cell] &= digits;
        select_unpredictable(loses, self.geometry.filter(cell), 0)
    }

    fn propagate(&mut self, mut stale: UnitFilter) -> Result<(), Refuted> {
        while stale != 0 {
            let mut round = stale;
            while round != 0 {
                let bit = round.trailing_zeros() as usize;
                round &= round - 1;
                stale &= !(1 << bit);
                for unit in (bit..self.geometry.units().len()).step_by(UnitFilter::BITS as usize) {
                    stale |= self.propagate_unit(unit)?;
                }
            }
        }
        Ok(())
    }

    /// Returns the units that need another look.
    fn propagate_unit(&mut self, unit: usize) -> Result<UnitFilter, Refuted> {
        let (Unit { cells, is_house }, any) = (&self.geometry.units()[unit], (1 << self.geometry.size()) - 1);
        // A cage may lack any digit, so each counts as having two more places.
        let spare = if *is_house { 0 } else { any };
        let (mut once, mut twice, mut placed, mut open, mut broken) = (spare, spare, 0, 0, false);
        for &cell in cells {
            let digits = self.candidates[usize::from(cell)];
            let decided = select_unpredictable(is_open(digits), 0, digits);
            broken |= (digits == 0) | (placed & decided != 0);
            twice |= once & digits;
            once |= digits;
            placed |= decided;
            open |= digits ^ decided;
        }
        if broken || once != any {
            return Err(Refuted);
        }
        if open & (placed | !twice) == 0 {
            return Ok(0);
        }
        Ok(cells.iter().fold(0, |stale, &cell| {
            let digits = self.candidates[usize::from(cell)];
            let forced = digits & !twice;
            // Of two forced digits one is kept; the other is then found to have no place.
            let allowed = select_unpredictable(forced == 0, !placed, forced & forced.wrapping_neg());
            stale | self.keep(cell.into(), select_unpredictable(is_open(digits), allowed, any))
        }))
    }
}

/// Whether there are two digits or more.
pub(super) fn is_open(digits: u32) -> bool {
    digits & digits.wrapping_sub(1) != 0
}
