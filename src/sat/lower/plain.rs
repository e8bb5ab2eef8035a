//! The plain kinds that take more than a line to read.

use super::Lowering;
use crate::puzzle::{Cell, Constraint};
use crate::sat::places::ends_and_inner;
use crate::sat::primitive::{Mask, SetShape};
use itertools::Itertools;

impl Lowering<'_> {
    pub(super) fn renban(&mut self, cells: &[Cell], source: &Constraint) {
        let cells = cells.iter().copied().unique().collect_vec();
        // A longer line cannot be filled, which its set says by itself.
        if cells.len() <= self.size {
            self.unit(&cells, false);
        }
        self.set(&cells, SetShape::Run, source);
    }

    pub(super) fn between(&mut self, cells: &[Cell]) {
        let mut clauses = Vec::new();
        for digit in self.digits() {
            let other = self.mask(|other| other != digit);
            let below = |gap: u32| self.mask(|other| other + gap <= digit);
            let above = |gap: u32| self.mask(|other| other >= digit + gap);
            // The first two are the rule. The others let the digit of an end propagate.
            clauses.extend([vec![below(1), other, below(1)], vec![above(1), other, above(1)]]);
            clauses.extend([vec![other, below(1), above(2)], vec![other, above(1), below(2)]]);
            clauses.extend([vec![above(2), below(1), other], vec![below(2), above(1), other]]);
            clauses.extend([vec![other, other, 0], vec![0, other, other]]);
        }
        self.around_each_inner_cell(cells, clauses);
    }

    pub(super) fn lockout(&mut self, cells: &[Cell], difference: u32) {
        self.pairs([ends_and_inner(cells).0], |a, b| a.abs_diff(b) >= difference);
        let mut clauses = Vec::new();
        for digit in self.digits() {
            let other = self.mask(|other| other != digit);
            let (below, above) = (self.mask(|other| other < digit), self.mask(|other| other > digit));
            clauses.extend([vec![above, other, below], vec![below, other, above]]);
            clauses.extend([vec![other, other, 0], vec![0, other, other]]);
        }
        self.around_each_inner_cell(cells, clauses);
    }

    /// Each clause is about the first end, an inner cell and the last end.
    fn around_each_inner_cell(&mut self, cells: &[Cell], clauses: Vec<Vec<Mask>>) {
        let ([first, last], inner) = ends_and_inner(cells);
        self.relation(inner.iter().flat_map(|&cell| [first, cell, last]), clauses);
    }

    /// A digit that is listed k times is in each choice of all but k - 1 of the cells.
    pub(super) fn quadruple(&mut self, cells: &[Cell; 4], digits: &[u8]) {
        for (times, &digit) in digits.iter().sorted().dedup_with_count() {
            let chosen = cells.len() + 1 - times;
            let clause = vec![self.mask(|other| other == u32::from(digit)); chosen];
            self.relation(cells.iter().copied().combinations(chosen).flatten(), vec![clause]);
        }
    }

    /// The cell names the place in the house that holds the number of its own place.
    pub(super) fn index(&mut self, cell: Cell, house: Vec<Cell>) {
        let own_place = house.iter().take_while(|&&other| other != cell).count() as u32 + 1;
        for (place, target) in (1..).zip(house) {
            let (names_it, holds_own) = (self.mask(|digit| digit == place), self.mask(|digit| digit == own_place));
            let any = self.mask(|_| true);
            // The converse holds too, since the house has that number only once.
            self.relation([cell, target], vec![vec![any & !names_it, holds_own], vec![names_it, any & !holds_own]]);
        }
    }
}
