//! Builds one clue out of parts.

use super::{
    clue::{Clue, Source},
    part::Part,
    sum::{Addend, Equation, Sum},
    tables::{PairTable, TripleTable},
    trial::Trial,
    walk::{Reading, Walk},
};
use crate::logic::sight::Sight;
use crate::puzzle::{Cell, Constraint};
use itertools::Itertools;

/// Its methods take cells in board order.
pub struct Builder<'a> {
    sight: &'a Sight,
    cells: Vec<usize>,
    groups: Vec<Vec<usize>>,
    pub(super) equations: Vec<Equation>,
    pub(super) parts: Vec<Part>,
}

impl<'a> Builder<'a> {
    pub fn new(sight: &'a Sight) -> Self {
        Self { sight, cells: Vec::new(), groups: Vec::new(), equations: Vec::new(), parts: Vec::new() }
    }

    pub fn finish(self, number: usize, source: Source) -> Clue {
        Clue { number, source, cells: self.cells, groups: self.groups, equations: self.equations, parts: self.parts }
    }

    /// The cell's place in the clue, which it joins if it is new.
    pub(super) fn place(&mut self, cell: usize) -> usize {
        self.cells.iter().position(|&known| known == cell).unwrap_or_else(|| {
            self.cells.push(cell);
            self.cells.len() - 1
        })
    }

    pub(super) fn places(&mut self, cells: &[usize]) -> Vec<usize> {
        cells.iter().map(|&cell| self.place(cell)).collect()
    }

    pub(super) fn group(&mut self, cells: &[usize]) -> usize {
        let mut places = self.places(cells);
        places.sort_unstable();
        places.dedup();
        self.groups.push(places);
        self.groups.len() - 1
    }

    pub(super) fn only(&mut self, cell: usize, digits: u32) {
        let place = self.place(cell);
        self.parts.push(Part::Only { place, digits });
    }

    pub(super) fn pair(&mut self, cells @ [a, b]: [usize; 2], table: &PairTable) {
        let (places, group) = (cells.map(|cell| self.place(cell)), self.group(&cells));
        self.parts.push(Part::Pair { places, table: table.clone(), must_differ: self.sight.sees(a, b), group });
    }

    pub(super) fn triple(&mut self, cells @ [a, b, c]: [usize; 3], table: &TripleTable) {
        let (places, group) = (cells.map(|cell| self.place(cell)), self.group(&cells));
        let must_differ = [(a, b), (a, c), (b, c)].map(|(cell, other)| self.sight.sees(cell, other));
        self.parts.push(Part::Triple { places, table: table.clone(), must_differ, group });
    }

    pub fn sum(&mut self, equation: Equation) {
        let (mut addends, first_group) = (Vec::new(), self.groups.len());
        // The cells join the clue in board order, whatever their factors.
        for &(cell, _) in &equation.terms {
            self.place(cell);
        }
        let by_factor = equation.terms.iter().copied().sorted_by_cached_key(|&(_, factor)| factor).collect_vec();
        for alike in by_factor.chunk_by(|a, b| a.1 == b.1) {
            for cells in self.sight.groups(&alike.iter().map(|&(cell, _)| cell).collect_vec()) {
                self.group(&cells);
                addends.push(Addend { places: self.places(&cells), factor: alike[0].1 });
            }
        }
        self.parts.push(Part::Sum(Sum { addends, total: equation.total, first_group }));
        self.equations.push(equation);
    }

    /// The two sides hold the same digits.
    pub fn same(&mut self, sides: [&[usize]; 2]) {
        let (groups, sides) = (sides.map(|side| self.group(side)), sides.map(|side| self.places(side)));
        self.parts.push(Part::Same { sides, groups });
    }

    /// Reads the runs in order. No cell may come twice, and the digits of a run must differ.
    pub(super) fn walk(&mut self, reading: Reading, runs: &[Vec<usize>]) {
        let ends_run = runs.iter().flat_map(|run| (1..=run.len()).map(|count| count == run.len())).collect();
        let cells = runs.concat();
        let (places, group) = (self.places(&cells), self.group(&cells));
        self.parts.push(Part::Walk(Walk { reading, places, ends_run, group }));
    }

    /// The cells as runs for a reading that does not mind their order.
    pub(super) fn runs(&self, cells: &[usize]) -> Vec<Vec<usize>> {
        self.sight.groups(cells)
    }

    /// `cells` are all that have a say in the constraint, each once.
    pub(super) fn trial(&mut self, constraint: &Constraint, cells: &[(Cell, usize)]) {
        let seen = |(index, &(_, cell)): (usize, &(Cell, usize))| {
            cells[..index].iter().positions(|&(_, earlier)| self.sight.sees(cell, earlier)).collect()
        };
        let seen = cells.iter().enumerate().map(seen).collect();
        let cells = cells.iter().map(|&(named, cell)| (named, self.place(cell))).collect();
        self.parts.push(Part::Trial(Trial { constraint: constraint.clone(), cells, seen }));
    }
}
