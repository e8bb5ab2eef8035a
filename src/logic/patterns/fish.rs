//! X-wings, swordfish and jellyfish.

use crate::{
    logic::{
        Technique,
        bits::{Subsets, bits, count},
        deduction::{Account, Deduction, Effect},
        position::{Candidate, Position},
        words,
    },
    puzzle::MAX_SIZE,
};
use itertools::Itertools;

/// A digit whose places in the base lines lie in as many cross lines, and which has other places in those.
#[derive(Clone, Copy)]
pub struct Fish {
    pub digit: usize,
    grid: usize,
    has_rows_as_bases: bool,
    bases: u32,
    pub crosses: u32,
}

/// Every fish of that size, grid by grid: columns as bases first, then by base lines, then by digit.
pub fn all(position: &Position, size: usize, thorough: bool) -> Vec<Fish> {
    let board = &position.board;
    let is_whole = thorough || board.grids.len() > 1;
    let is_open = |&digit: &usize| is_whole || usize::from(position.filled[digit]) + 2 * size <= board.size;
    let mut found = Vec::new();
    for ((grid, own), has_rows_as_bases) in board.grids.iter().enumerate().cartesian_product([false, true]) {
        let houses = if has_rows_as_bases { &own.rows } else { &own.columns };
        for digit in (0..board.size).filter(is_open) {
            let mut lines = [0; MAX_SIZE];
            let lines = &mut lines[..board.size];
            lines.iter_mut().zip(houses).for_each(|(places, &house)| *places = position.places(house, digit));
            Subsets::new(lines, size, size).find(|bases, crosses| {
                let removes = || bits(board.full() & !bases).any(|line| lines[line] & crosses != 0);
                if count(crosses) == size && removes() {
                    found.push(Fish { digit, grid, has_rows_as_bases, bases, crosses });
                }
                None::<()>
            });
        }
    }
    found.sort_by_key(|fish| (fish.grid, fish.has_rows_as_bases, fish.bases));
    found
}

impl Fish {
    pub fn base_lines(self, position: &Position) -> impl Iterator<Item = usize> + Clone {
        self.lines(position, self.has_rows_as_bases, self.bases)
    }

    pub fn cross_lines(self, position: &Position) -> impl Iterator<Item = usize> + Clone {
        self.lines(position, !self.has_rows_as_bases, self.crosses)
    }

    fn lines(self, position: &Position, are_rows: bool, chosen: u32) -> impl Iterator<Item = usize> + Clone {
        let grid = &position.board.grids[self.grid];
        let houses = if are_rows { &grid.rows } else { &grid.columns };
        bits(chosen).map(|line| houses[line])
    }

    pub fn removals(self, position: &Position) -> Vec<Candidate> {
        let outside = |line| position.board.cells_at(line, position.open[line] & !self.bases);
        position.among(self.cross_lines(position).flat_map(outside), 1 << self.digit)
    }

    fn account(self, at: &Position) -> Account {
        let (digit, corner) = (words::digit(self.digit), at.board.geometry.corners()[self.grid]);
        let mut kinds = [("columns", corner.column()), ("rows", corner.row())];
        kinds.rotate_left(self.has_rows_as_bases.into());
        let [(base_kind, first_base), (cross_kind, first_cross)] = kinds;
        let numbers = |lines: u32, first: usize| words::list(bits(lines).map(|line| first + line + 1), "and");
        let (bases, crosses) = (numbers(self.bases, first_base), numbers(self.crosses, first_cross));
        let grid = if at.board.grids.len() > 1 { format!(" of the grid at {corner}") } else { String::new() };
        let text = format!(
            "In {base_kind} {bases}{grid}, every place for {digit} lies in {cross_kind} {crosses}. Those {base_kind} need \
             one {digit} each, so the rest of those {cross_kind} cannot hold {digit}."
        );
        let cells = self.base_lines(at).flat_map(|line| at.board.cells_at(line, self.crosses));
        let houses = self.base_lines(at).chain(self.cross_lines(at));
        Account::new(text).houses(houses).pattern(at.among(cells, 1 << self.digit))
    }
}

pub fn find(position: &Position, technique: Technique, size: usize, thorough: bool) -> Option<Deduction> {
    let fish = *all(position, size, thorough).first()?;
    Some(Deduction::new(technique, Effect::remove(fish.removals(position))?, move |at| fish.account(at)))
}
