//! The whole textbook formula, with the documented variable numbers.

use super::backend::Choice;
use super::cage::{self, Helpers};
use super::geometry::Geometry;
use crate::puzzle::Puzzle;
use varisat::{ExtendFormula, Lit};

/// What the variables of a whole formula mean.
pub(super) struct Variables {
    pub choices: Vec<Choice>,
    pub helpers: Helpers,
}

/// "The cell holds the digit", which counts from 1. Its DIMACS number is `cell * size + digit`.
pub(super) fn holds(cell: usize, digit: usize, size: usize) -> Lit {
    Lit::from_index(cell * size + digit - 1, true)
}

pub(super) fn encode(puzzle: &Puzzle, geometry: &Geometry, clauses: &mut impl ExtendFormula) -> Variables {
    let size = puzzle.size();
    let cells = 0..geometry.cells();
    let choice = |cell, digit| Choice { literal: holds(cell, digit, size), cell: cell as u16, digit: digit as u8 };
    let choices: Vec<Choice> = cells.flat_map(|cell| (1..=size).map(move |digit| choice(cell, digit))).collect();
    encode_givens_and_marks(puzzle, &choices, clauses);
    for cell in choices.chunks(size) {
        let group: Vec<Lit> = cell.iter().map(|choice| choice.literal).collect();
        clauses.add_clause(&group);
        pairs(size).for_each(|(first, second)| clauses.add_clause(&[!group[first], !group[second]]));
    }
    for unit in 0..geometry.units().len() {
        encode_unit(geometry, unit, clauses);
    }
    let mut helpers = Helpers::after(choices.len());
    for cage in puzzle.rules().cages() {
        let mut rest = cage::Rest::new(cage, size);
        for cell in cage.cells() {
            rest.open((1..=size).map(|digit| (digit, holds(cell.index(size), digit, size))));
        }
        rest.encode(&mut helpers, clauses);
    }
    Variables { choices, helpers }
}

fn encode_givens_and_marks(puzzle: &Puzzle, choices: &[Choice], clauses: &mut impl ExtendFormula) {
    for &Choice { literal, cell, digit } in choices {
        if puzzle.givens().cells()[usize::from(cell)] == digit {
            clauses.add_clause(&[literal]);
        }
        if puzzle.rules().marks().is_some_and(|marks| !marks[usize::from(cell)].contains(digit)) {
            clauses.add_clause(&[!literal]);
        }
    }
}

fn encode_unit(geometry: &Geometry, unit: usize, clauses: &mut impl ExtendFormula) {
    let (size, cells) = (geometry.size(), &geometry.units()[unit]);
    let is_new = |&(a, b): &(usize, usize)| !geometry.meet_before(unit, cells[a].into(), cells[b].into());
    let new_pairs: Vec<(usize, usize)> = pairs(cells.len()).filter(is_new).collect();
    for digit in 1..=size {
        let group: Vec<Lit> = cells.iter().map(|&cell| holds(cell.into(), digit, size)).collect();
        if geometry.is_house(unit) {
            clauses.add_clause(&group);
        }
        new_pairs.iter().for_each(|&(first, second)| clauses.add_clause(&[!group[first], !group[second]]));
    }
}

fn pairs(count: usize) -> impl Iterator<Item = (usize, usize)> {
    (0..count).flat_map(move |first| (first + 1..count).map(move |second| (first, second)))
}
