//! Which clauses a formula may hold: those that are true of every solution but the stated one.

use super::cage::{Helper, sum_requires};
use super::lines::number;
use super::{Flaw, Literal};
use crate::check::units::units;
use crate::puzzle::{Cell, Grid, Puzzle};
use std::collections::HashSet;

pub(super) struct Axioms<'a> {
    puzzle: &'a Puzzle,
    /// For each cell in row order, the units that hold it.
    units_of: Vec<Vec<usize>>,
    /// The givens, the marks, "some digit", "some place" and the blocking clause, each in ascending order.
    listed: HashSet<Vec<Literal>>,
    /// The variables after those for the cells.
    helpers: Vec<Helper<'a>>,
}

impl<'a> Axioms<'a> {
    pub fn new(puzzle: &'a Puzzle, blocked: Option<&Grid>) -> Self {
        let size = puzzle.size();
        let holds = |cell: Cell, digit: u8| variable(cell, digit.into(), size);
        let digits = || 1..=size as u8;
        let mut listed: Vec<Vec<Literal>> = Vec::new();
        listed.extend(puzzle.givens().filled().map(|(cell, digit)| vec![holds(cell, digit)]));
        listed.extend(blocked.map(|grid| grid.filled().map(|(cell, digit)| -holds(cell, digit)).collect()));
        for index in 0..size * size {
            let cell = Cell::at(index, size);
            let unmarked = |&digit: &u8| puzzle.rules().marks().is_some_and(|marks| !marks[index].contains(digit));
            listed.extend(digits().filter(unmarked).map(|digit| vec![-holds(cell, digit)]));
            listed.push(digits().map(|digit| holds(cell, digit)).collect());
        }
        let mut units_of = vec![Vec::new(); size * size];
        for (unit, (_, cells)) in units(puzzle.rules()).iter().enumerate() {
            cells.iter().for_each(|cell| units_of[cell.index(size)].push(unit));
            if cells.len() == size {
                listed.extend(digits().map(|digit| cells.iter().map(|&cell| holds(cell, digit)).collect()));
            }
        }
        listed.iter_mut().for_each(|clause| clause.sort_unstable());
        Self { puzzle, units_of, listed: listed.into_iter().collect(), helpers: Vec::new() }
    }

    pub fn variables(&self) -> usize {
        self.puzzle.size().pow(3) + self.helpers.len()
    }

    /// Gives the next variable a meaning. Any meaning is safe, since a solution settles its value.
    pub fn define(&mut self, words: &[&str]) -> Result<(), Flaw> {
        let next = self.variables() + 1;
        match words {
            [stated, meaning @ ..] if number::<usize>(stated)? == next => {
                self.helpers.push(Helper::read(meaning, self.puzzle.rules())?);
                Ok(())
            }
            _ => Err(format!("expected the definition of variable {next}")),
        }
    }

    /// The clause is in ascending order, and its variables all exist.
    pub fn justify(&self, clause: &[Literal]) -> bool {
        self.forbids_a_repeat(clause)
            || self.listed.contains(clause)
            || self.links_a_cage(clause)
            || self.is_sum(clause)
    }

    /// Two digits in one cell, or one digit twice in a unit.
    fn forbids_a_repeat(&self, clause: &[Literal]) -> bool {
        let size = self.puzzle.size();
        let forbidden = |literal: Literal| {
            let index = literal.unsigned_abs() as usize - 1;
            (literal < 0 && index < size.pow(3)).then_some((index / size, index % size))
        };
        let &[first, second] = clause else { return false };
        let (Some((a, a_digit)), Some((b, b_digit))) = (forbidden(first), forbidden(second)) else { return false };
        a == b || a_digit == b_digit && self.units_of[a].iter().any(|unit| self.units_of[b].contains(unit))
    }

    /// "The cage holds the digit" is true exactly when one of its cells does.
    fn links_a_cage(&self, clause: &[Literal]) -> bool {
        let placements = |held: Literal| {
            let (cage, digit) = self.helper(held).filter(|_| held > 0)?.as_plain_holds()?;
            Some(cage.cells().iter().map(move |&cell| variable(cell, digit, self.puzzle.size())))
        };
        let is_implied =
            matches!(*clause, [lacks, held] if placements(held).is_some_and(|mut all| all.any(|p| p == -lacks)));
        let is_supported =
            matches!(clause, [lacks, rest @ ..] if placements(-lacks).is_some_and(|all| all.eq(rest.iter().copied())));
        is_implied || is_supported
    }

    fn is_sum(&self, clause: &[Literal]) -> bool {
        let statements = clause.iter().map(|&literal| Some((self.helper(literal)?, literal > 0)));
        statements.collect::<Option<Vec<_>>>().is_some_and(|statements| sum_requires(&statements, self.puzzle.size()))
    }

    fn helper(&self, literal: Literal) -> Option<&Helper<'a>> {
        self.helpers.get((literal.unsigned_abs() as usize).checked_sub(self.puzzle.size().pow(3) + 1)?)
    }
}

fn variable(cell: Cell, digit: usize, size: usize) -> Literal {
    ((cell.row() * size + cell.column()) * size + digit) as Literal
}
