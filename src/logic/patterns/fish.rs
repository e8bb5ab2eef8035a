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

/// A digit whose places in the base lines lie in as many cross lines, and which has other places in those.
#[derive(Clone, Copy)]
pub struct Fish {
    pub digit: usize,
    /// The first house of the bases' kind, from which the mask `bases` counts.
    first_base: usize,
    bases: u32,
    first_cross: usize,
    pub crosses: u32,
}

/// Every fish of that size, columns as bases first, then by base lines, then by digit.
pub fn all(position: &Position, size: usize, thorough: bool) -> Vec<Fish> {
    let board = &position.board;
    let (rows, columns) = (board.rows().start, board.columns().start);
    let is_open = |&digit: &usize| thorough || usize::from(position.filled[digit]) + 2 * size <= board.size;
    let mut found = Vec::new();
    for (first_base, first_cross) in [(columns, rows), (rows, columns)] {
        for digit in (0..board.size).filter(is_open) {
            let mut lines = [0; MAX_SIZE];
            let lines = &mut lines[..board.size];
            lines.iter_mut().zip(first_base..).for_each(|(places, house)| *places = position.places(house, digit));
            Subsets::new(lines, size, size).find(|bases, crosses| {
                let removes = || bits(board.full() & !bases).any(|line| lines[line] & crosses != 0);
                if count(crosses) == size && removes() {
                    found.push(Fish { digit, first_base, bases, first_cross, crosses });
                }
                None::<()>
            });
        }
    }
    found.sort_by_key(|fish| (fish.first_base == rows, fish.bases));
    found
}

impl Fish {
    pub fn base_lines(self) -> impl Iterator<Item = usize> + Clone {
        bits(self.bases).map(move |line| self.first_base + line)
    }

    pub fn cross_lines(self) -> impl Iterator<Item = usize> + Clone {
        bits(self.crosses).map(move |line| self.first_cross + line)
    }

    pub fn removals(self, position: &Position) -> Vec<Candidate> {
        let outside = |line| position.board.cells_at(line, position.open[line] & !self.bases);
        position.among(self.cross_lines().flat_map(outside), 1 << self.digit)
    }

    fn account(self, at: &Position) -> Account {
        let digit = words::digit(self.digit);
        let kinds = if self.first_base == at.board.rows().start { ["rows", "columns"] } else { ["columns", "rows"] };
        let [base_kind, cross_kind] = kinds;
        let (bases, crosses) = (words::all_of(self.bases), words::all_of(self.crosses));
        let text = format!(
            "In {base_kind} {bases}, every place for {digit} lies in {cross_kind} {crosses}. Those {base_kind} need one \
             {digit} each, so the rest of those {cross_kind} cannot hold {digit}."
        );
        let cells = self.base_lines().flat_map(|line| at.board.cells_at(line, self.crosses));
        Account::new(text).houses(self.base_lines().chain(self.cross_lines())).pattern(at.among(cells, 1 << self.digit))
    }
}

pub fn find(position: &Position, technique: Technique, size: usize, thorough: bool) -> Option<Deduction> {
    let fish = *all(position, size, thorough).first()?;
    Some(Deduction::new(technique, Effect::remove(fish.removals(position))?, move |at| fish.account(at)))
}
