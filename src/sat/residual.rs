//! The clauses that propagation leaves open, over densely numbered variables.

use super::backend::Choice;
use super::bits;
use super::cage::{self, Helpers};
use super::propagate::Board;
use crate::puzzle::Cage;
use varisat::{ExtendFormula, Lit};

pub(super) fn encode(board: &Board, cages: &[Cage], clauses: &mut impl ExtendFormula) -> Vec<Choice> {
    let (geometry, size) = (board.geometry, board.geometry.size());
    let is_open = |cell: usize| !board.candidates[cell].is_power_of_two();
    let mut choices = Vec::new();
    let mut literals = vec![Lit::from_code(0); geometry.cells() * size];
    let mut clause = Vec::new();
    for cell in (0..geometry.cells()).filter(|&cell| is_open(cell)) {
        clause.clear();
        for digit in bits(board.candidates[cell]) {
            let literal = Lit::from_index(choices.len(), false);
            literals[cell * size + digit] = literal;
            choices.push(Choice { literal, cell: cell as u16, digit: digit as u8 + 1 });
            clause.iter().for_each(|&other: &Lit| clauses.add_clause(&[!literal, !other]));
            clause.push(literal);
        }
        clauses.add_clause(&clause);
    }
    for (unit, cells) in geometry.units().iter().enumerate() {
        for digit in 0..size {
            let places = board.places(unit, digit);
            if places.count_ones() < 2 {
                continue;
            }
            clause.clear();
            for position in bits(places) {
                let cell = usize::from(cells[position]);
                let literal = literals[cell * size + digit];
                for (earlier, &other) in bits(places).zip(&clause) {
                    if !geometry.meet_before(unit, cell, cells[earlier].into()) {
                        clauses.add_clause(&[!literal, !other]);
                    }
                }
                clause.push(literal);
            }
            if geometry.is_house(unit) {
                clauses.add_clause(&clause);
            }
        }
    }
    let mut helpers = Helpers::after(choices.len());
    for cage in cages {
        let mut rest = cage::Rest::new(cage, size);
        for cell in cage.cells().iter().map(|cell| cell.index(size)) {
            let digits = bits(board.candidates[cell]);
            if is_open(cell) {
                rest.open(digits.map(|digit| (digit + 1, literals[cell * size + digit])));
            } else {
                digits.for_each(|digit| rest.decided(digit + 1));
            }
        }
        rest.encode(&mut helpers, clauses);
    }
    choices
}
