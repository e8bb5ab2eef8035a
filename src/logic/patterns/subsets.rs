//! Naked and hidden pairs, triples and quads.

use crate::logic::{
    Technique,
    bits::{Subsets, bits, count, lowest, one, several},
    deduction::{Account, Deduction, Effect},
    position::{Candidate, Position},
    words,
};
use itertools::Itertools;

/// As many digits as places of one house, bound to each other.
#[derive(Clone, Copy)]
pub struct Set {
    pub house: usize,
    pub places: u32,
    pub digits: u32,
}

/// Offers every set of cells that have only `size` digits, in the houses with `empties` empty cells or more.
pub fn scan_naked<T>(
    position: &Position,
    size: usize,
    empties: usize,
    mut visit: impl FnMut(Set) -> Option<T>,
) -> Option<T> {
    roomy_houses(position, empties).find_map(|house| {
        let cells = &position.board.houses[house];
        Subsets::new(&position.gather(cells)[..cells.len()], size, size)
            .find(|places, digits| (count(digits) == size).then(|| visit(Set { house, places, digits }))?)
    })
}

/// Offers every set of digits that have only `size` places, in the houses with `empties` empty cells or more.
pub fn scan_hidden<T>(
    position: &Position,
    size: usize,
    empties: usize,
    mut visit: impl FnMut(Set) -> Option<T>,
) -> Option<T> {
    roomy_houses(position, empties).find_map(|house| {
        Subsets::new(position.all_places(house), size, size)
            .find(|digits, places| (count(places) == size).then(|| visit(Set { house, places, digits }))?)
    })
}

fn roomy_houses(position: &Position, empties: usize) -> impl Iterator<Item = usize> {
    position.board.columns_first.iter().copied().filter(move |&house| position.empties(house) >= empties)
}

impl Set {
    pub fn cells(self, position: &Position) -> impl Iterator<Item = usize> + Clone {
        position.board.cells_at(self.house, self.places)
    }

    /// The set's digits in the rest of the house.
    pub fn naked_removals(self, position: &Position) -> Vec<Candidate> {
        position.among(position.board.cells_at(self.house, position.open[self.house] & !self.places), self.digits)
    }

    /// The other digits in the set's cells.
    pub fn hidden_removals(self, position: &Position) -> Vec<Candidate> {
        position.among(self.cells(position), !self.digits)
    }

    pub fn account(self, at: &Position, text: String) -> Account {
        Account::new(text).houses([self.house]).pattern(at.among(self.cells(at), self.digits))
    }

    fn hidden_text(self, at: &Position) -> String {
        let (house, digits, cells) =
            (at.house(self.house), words::all_of(self.digits), at.cell_list(self.cells(at), "and"));
        let size = words::number(count(self.digits));
        format!(
            "In {house}, the digits {digits} can go only in {cells}, so those {size} cells have no room for another digit."
        )
    }
}

pub fn naked(position: &Position, technique: Technique, size: usize, thorough: bool) -> Option<Deduction> {
    scan_naked(position, size, if thorough { size } else { 2 * size }, |set| {
        Some(Deduction::new(technique, Effect::remove(set.naked_removals(position))?, move |at| {
            let (house, cells, digits) = (at.house(set.house), at.with_marks(set.cells(at)), words::all_of(set.digits));
            let text =
                format!("In {house}, {cells} use up {digits} between them, so no other cell there can hold them.");
            let shape = set.cells(at).map(|cell| count(at.candidates(cell))).sorted().rev().join("/");
            Account { variety: (size == 3).then_some(shape), ..set.account(at, text) }
        }))
    })
}

pub fn hidden(position: &Position, technique: Technique, size: usize, thorough: bool) -> Option<Deduction> {
    scan_hidden(position, size, if thorough { size } else { 2 * size + 1 }, |set| {
        let effect = Effect::remove(set.hidden_removals(position))?;
        Some(Deduction::new(technique, effect, move |at| set.account(at, set.hidden_text(at))))
    })
}

/// A hidden set that leaves another digit one place in the same house. Only that digit is placed.
pub fn direct(position: &Position, technique: Technique, size: usize) -> Option<Deduction> {
    scan_hidden(position, size, size + 1, |set| {
        let places = position.all_places(set.house);
        let mut others = bits(position.board.full() & !set.digits);
        let digit = others.find(|&digit| several(places[digit]) && one(places[digit] & !set.places))?;
        let cell = position.board.houses[set.house][lowest(places[digit] & !set.places)];
        Some(Deduction::new(technique, Effect::place(cell, digit), move |at| {
            let (reason, name, symbol) = (set.hidden_text(at), at.cell(cell), words::digit(digit));
            let text =
                format!("{reason} That leaves {name} as the only place for {symbol} in {}.", at.house(set.house));
            set.account(at, text).beside(at.among(set.cells(at), 1 << digit))
        }))
    })
}
