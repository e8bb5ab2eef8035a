//! Tables, automata, alternatives, areas and the other kinds that make rules general.

use super::super::bits::{only, up_to};
use super::super::equation::Equation;

use super::super::propagators::{Automaton, Branch, Either, FullRank, Kind, Nfa, Taxicab, Transitions};
use super::{Lowering, markup_of};
use crate::puzzle::{Constraint, Machine, Pattern};
use itertools::Itertools;
use std::rc::Rc;

/// A machine is compared with so many of the latest before it is compiled.
const MACHINES_REMEMBERED: usize = 16;

impl Lowering<'_> {
    /// `None` if time ran out.
    pub(super) fn either(&mut self, stated: &[Constraint]) -> Option<()> {
        let (outer, mut branches) = (self.model.branch.take(), Vec::new());
        for constraint in stated {
            self.has_time()?;
            self.model.branch = Some(Branch::new());
            self.constraint(constraint)?;
            branches.extend(self.model.branch.take().filter(|branch| branch.is_possible(&self.model.markups)));
        }
        self.model.branch = outer;
        if branches.is_empty() {
            self.model.refute();
        } else if !branches.iter().any(Branch::says_nothing) {
            let (cells, either) = Either::new(branches);
            self.model.propagate(cells, Kind::Either(either));
        }
        Some(())
    }

    pub(super) fn table(&mut self, cells: Vec<usize>, rows: &[Vec<u8>]) {
        if cells.len() == 2 {
            return self.model.relate(&cells, &self.listing(rows.iter().map(|row| [row[0], row[1]])));
        }
        let rows = rows.iter().flatten().map(|digit| digit - self.geometry.lowest()).collect();
        self.model.propagate(cells, Kind::Table { rows });
    }

    pub(super) fn regex(&mut self, cells: Vec<usize>, pattern: &Pattern) {
        let markup = |digits| markup_of(digits, &self.geometry);
        let compile = || Rc::new(Transitions::new(Nfa::of_pattern(pattern.tree(), &markup), self.size));
        let transitions = self.patterns.get_or_insert_default().entry(pattern.clone()).or_insert_with(compile);
        let automaton = Automaton::new(Rc::clone(transitions), &[cells.len()]);
        self.model.propagate(cells, Kind::Automaton(automaton));
    }

    /// The cells come in segments of those lengths.
    pub(super) fn automaton(&mut self, cells: Vec<usize>, segments: &[usize], machine: &Machine) {
        let known = self.machines.iter().rev().take(MACHINES_REMEMBERED).find(|(known, _)| known == machine);
        let transitions = known.map(|(_, transitions)| Rc::clone(transitions)).unwrap_or_else(|| {
            let nfa = Nfa::of_machine(machine, self.size, &|digits| markup_of(digits, &self.geometry));
            let transitions = Rc::new(Transitions::new(nfa, self.size));
            self.machines.push((machine.clone(), Rc::clone(&transitions)));
            transitions
        });
        self.model.propagate(cells, Kind::Automaton(Automaton::new(transitions, segments)));
    }

    pub(super) fn contains(&mut self, cells: Vec<usize>, digits: &[u8], exactly: bool) {
        let markup = |digit: u8| only(self.geometry.ordinal(digit).into());
        let counts =
            digits.iter().sorted().dedup_with_count().map(|(count, &digit)| (markup(digit), count)).collect_vec();
        if digits.len() == cells.len() && !self.rules.is_plain() {
            // The cells hold these digits and no others. On a board without houses, this often stands for one.
            let listed = counts.iter().fold(0, |listed, (digit, _)| listed | digit);
            cells.iter().for_each(|&cell| self.model.keep(cell, listed));
            if counts.len() == cells.len() {
                return self.model.group(&cells);
            }
            self.model.equation(Equation::sum(&cells, digits.iter().map(|&digit| i64::from(digit)).sum()));
        }
        self.model.propagate(cells, if exactly { Kind::Exactly { counts } } else { Kind::AtLeast { counts } });
    }

    /// The first cell counts the digits of the others.
    pub(super) fn count_distinct(&mut self, cells: Vec<usize>) {
        let lowest = self.geometry.lowest();
        let fewest = self.model.sight.groups(&cells[1..]).iter().map(Vec::len).max().unwrap_or(0);
        self.model.keep(cells[0], !up_to(fewest as i64 - i64::from(lowest)));
        self.count_regions(&cells);
        self.model.propagate(cells, Kind::CountDistinct { lowest });
    }

    pub(super) fn anti_taxicab(&mut self) {
        let taxicab = Taxicab::new(&self.geometry);
        self.model.propagate(Vec::from_iter(0..self.geometry.grid_cell_count()), Kind::Taxicab(Box::new(taxicab)));
    }

    /// Each side of the grid has each digit once, so four readings start with each, and the rank tells the first digit.
    pub(super) fn full_rank(&mut self, line: &[usize], rank: usize, ties: bool) {
        let (size, first_digit) = (self.size, (rank - 1) / 4);
        if first_digit >= size {
            return self.model.refute();
        }
        self.model.keep(line[0], 1 << first_digit);
        let rank = FullRank::new(line, first_digit, (rank - 1) % 4, ties);
        self.model.propagate(Vec::from_iter(0..size * size), Kind::FullRank(rank));
    }
}
