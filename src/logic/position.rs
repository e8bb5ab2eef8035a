//! A grid on its way to being solved: the digits so far and the candidates that remain.

use super::{
    bits::{bits, count},
    board::Board,
    variant::Bench,
};
use crate::puzzle::{MAX_SIZE, Puzzle};
use crate::search::Deadline;
use std::sync::Arc;

/// A digit in a cell. Within this module digits count from 0, as the bits of a mask do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Candidate {
    pub cell: usize,
    pub digit: usize,
}

/// Something that must be settled in exactly one way.
#[derive(Clone, Copy)]
pub(super) enum Choice {
    /// Which digit a cell holds.
    Cell(usize),
    /// Where a digit goes in a house.
    Place { house: usize, digit: usize },
}

#[derive(Clone)]
pub(super) struct Position {
    pub board: Arc<Board>,
    /// The digits from 1, and 0 for an empty cell.
    pub grid: Vec<u8>,
    /// What is left of each [`Choice`]: the candidates of every cell, then each house's places for every digit.
    pub options: Vec<u32>,
    /// The empty places of each house.
    pub open: Vec<u32>,
    /// How often each digit has been filled in.
    pub filled: [u16; MAX_SIZE],
    pub empty: usize,
    /// Whether words about it name cells `C(1,2)` instead of `r1c2`.
    pub in_crook_notation: bool,
}

impl Position {
    /// The starting position; `None` when the givens break a rule.
    pub fn new(puzzle: &Puzzle) -> Option<Self> {
        let board = Board::of(puzzle.rules());
        let grid = puzzle.givens().ordinals().to_vec();
        let marks = |cell: usize| puzzle.rules().marks().map_or(board.full(), |marks| marks[cell].bits());
        let in_houses = digits_used(&grid, board.houses.iter())?;
        let mut position = Self {
            options: vec![0; grid.len() + board.houses.len() * board.size],
            open: vec![0; board.houses.len()],
            filled: [0; MAX_SIZE],
            empty: 0,
            in_crook_notation: false,
            board: Arc::clone(&board),
            grid,
        };
        for cell in board.cells() {
            let allowed = marks(cell) & !position.digits_in(&board.rivals[cell]);
            match position.digit(cell) {
                Some(digit) if allowed >> digit & 1 == 0 => return None,
                Some(digit) => position.filled[digit] += 1,
                None => {
                    let seen = board.homes[cell].iter().fold(0, |seen, home| seen | in_houses[home.house]);
                    position.open_cell(cell, allowed & !seen);
                }
            }
        }
        Some(position)
    }

    fn open_cell(&mut self, cell: usize, candidates: u32) {
        self.empty += 1;
        self.options[cell] = candidates;
        for home in &self.board.homes[cell] {
            self.open[home.house] |= home.bit;
            let first = self.place_index(home.house, 0);
            bits(candidates).for_each(|digit| self.options[first + digit] |= home.bit);
        }
    }

    #[inline]
    pub fn digit(&self, cell: usize) -> Option<usize> {
        usize::from(self.grid[cell]).checked_sub(1)
    }

    #[inline]
    pub fn candidates(&self, cell: usize) -> u32 {
        self.options[cell]
    }

    /// The digits that a cell may end up with: its candidates, or the one that fills it.
    #[inline]
    pub fn digits(&self, cell: usize) -> u32 {
        self.options[cell] | 1 << self.grid[cell] >> 1
    }

    /// As [`Self::digits`], if those candidates were placed.
    #[inline]
    pub fn digits_after(&self, cell: usize, placed: &[Candidate]) -> u32 {
        placed.iter().fold(self.digits(cell), |digits, other| match other.cell == cell {
            true => digits & 1 << other.digit,
            false => digits & !(u32::from(self.board.sees(cell, other.cell)) << other.digit),
        })
    }

    pub fn candidate_count(&self, cells: &[usize]) -> usize {
        cells.iter().map(|&cell| count(self.candidates(cell))).sum()
    }

    #[inline]
    pub fn has(&self, cell: usize, digit: usize) -> bool {
        self.options[cell] >> digit & 1 != 0
    }

    #[inline]
    pub fn places(&self, house: usize, digit: usize) -> u32 {
        self.options[self.place_index(house, digit)]
    }

    /// The places of every digit in a house.
    #[inline]
    pub fn all_places(&self, house: usize) -> &[u32] {
        &self.options[self.place_index(house, 0)..][..self.board.size]
    }

    /// The candidates of up to a house's worth of cells, and zeros after them.
    #[inline]
    pub fn gather(&self, cells: &[usize]) -> [u32; MAX_SIZE] {
        let mut masks = [0; MAX_SIZE];
        masks.iter_mut().zip(cells).for_each(|(mask, &cell)| *mask = self.candidates(cell));
        masks
    }

    /// Where the places of a digit in a house stand in `options`.
    #[inline]
    pub fn place_index(&self, house: usize, digit: usize) -> usize {
        self.grid.len() + house * self.board.size + digit
    }

    /// What the mask at that index of `options` decides.
    pub fn choice(&self, index: usize) -> Choice {
        match index.checked_sub(self.grid.len()) {
            None => Choice::Cell(index),
            Some(rest) => Choice::Place { house: rest / self.board.size, digit: rest % self.board.size },
        }
    }

    pub fn empties(&self, house: usize) -> usize {
        count(self.open[house])
    }

    pub fn empty_cells(&self) -> impl Iterator<Item = usize> + Clone + '_ {
        self.board.cells().filter(|&cell| self.grid[cell] == 0)
    }

    /// The digits filled in among those cells.
    pub fn digits_in(&self, cells: &[usize]) -> u32 {
        cells.iter().filter_map(|&cell| self.digit(cell)).fold(0, |digits, digit| digits | 1 << digit)
    }

    /// The candidates of those cells that are among `digits`.
    pub fn among(&self, cells: impl IntoIterator<Item = usize>, digits: u32) -> Vec<Candidate> {
        let of_cell = |cell| bits(self.candidates(cell) & digits).map(move |digit| Candidate { cell, digit });
        cells.into_iter().flat_map(of_cell).collect()
    }

    #[inline]
    pub fn remove(&mut self, cell: usize, digit: usize) {
        self.options[cell] &= !(1 << digit);
        for home in &self.board.homes[cell] {
            let index = self.place_index(home.house, digit);
            self.options[index] &= !home.bit;
        }
    }

    pub fn place(&mut self, Candidate { cell, digit }: Candidate) {
        bits(self.candidates(cell)).for_each(|other| self.remove(cell, other));
        for index in 0..self.board.homes[cell].len() {
            let home = self.board.homes[cell][index];
            self.open[home.house] &= !home.bit;
            for place in bits(self.places(home.house, digit)) {
                self.remove(self.board.houses[home.house][place], digit);
            }
        }
        for index in 0..self.board.rivals[cell].len() {
            self.remove(self.board.rivals[cell][index], digit);
        }
        self.grid[cell] = digit as u8 + 1;
        self.filled[digit] += 1;
        self.empty -= 1;
    }

    /// The first plain reason why this position has no solution.
    pub fn flaw(&self) -> Option<Flaw> {
        let board = &self.board;
        let bare = || self.empty_cells().find(|&cell| self.candidates(cell) == 0).map(Flaw::NoCandidate);
        let homeless = |house: usize| {
            let missing = board.full() & !self.digits_in(&board.houses[house]);
            bits(missing).find(|&digit| self.places(house, digit) == 0).map(|digit| Flaw::NoPlace { house, digit })
        };
        bare()
            .or_else(|| (0..board.houses.len()).filter(|&house| self.open[house] != 0).find_map(homeless))
            .or_else(|| self.broken_clue().map(Flaw::BrokenClue))
    }

    /// The first clue that is filled in wrongly.
    fn broken_clue(&self) -> Option<usize> {
        let mut filled =
            self.board.clues.iter().filter(|clue| clue.cells.iter().all(|&cell| self.grid[cell] != 0)).peekable();
        filled.peek()?;
        let mut bench = Bench::new(&self.board.rules, &Deadline::NEVER);
        let masks = |cells: &[usize]| Vec::from_iter(cells.iter().map(|&cell| self.digits(cell)));
        filled.find(|clue| clue.is_broken(&masks(&clue.cells), &mut bench)).map(|clue| clue.number)
    }
}

/// A plain reason why a position has no solution.
#[derive(Clone, Copy)]
pub(super) enum Flaw {
    NoCandidate(usize),
    NoPlace { house: usize, digit: usize },
    BrokenClue(usize),
}

/// The digits in each group of cells; `None` when a group has one twice.
fn digits_used<'a>(grid: &[u8], groups: impl Iterator<Item = &'a Vec<usize>>) -> Option<Vec<u32>> {
    let add = |used: u32, &cell: &usize| {
        let bit = 1 << grid[cell] >> 1;
        (used & bit == 0).then_some(used | bit)
    };
    groups.map(|cells| cells.iter().try_fold(0, add)).collect()
}
