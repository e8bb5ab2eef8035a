//! Constraints that hold together: those of the puzzle, or those of one branch of an `Or`.
//!
//! A clause that is true whenever a branch fails may take that branch's constraints for granted. What is worked out
//! from them stays in their scope.

use super::board::Board;
use super::facts::{Fact, SetFact};
use super::lines::Flaw;
use super::parts::{Parts, digits_times};
use super::sets::Set;
use super::sums::{Atom, Sums};
use crate::puzzle::Constraint;

/// The index of the puzzle's own scope.
pub(super) const PUZZLE: usize = 0;

/// The `Or` of which a scope is a branch.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Fork {
    pub scope: usize,
    pub rule: usize,
    pub branches: usize,
}

pub(super) struct Scope<'a> {
    /// In ascending order.
    pub constraints: &'a [Constraint],
    /// `None` for the puzzle.
    pub fork: Option<Fork>,
    /// One of the constraints is an `Or` of no branches.
    pub is_impossible: bool,
    pub parts: Parts<'a>,
    pub sums: Sums,
    pub sets: Vec<Set>,
}

impl<'a> Scope<'a> {
    /// `room` is how many more parts all scopes together may have.
    pub fn new(board: &Board<'a>, constraints: &'a [Constraint], fork: Option<Fork>, room: &mut usize) -> Self {
        let mut sums = Sums::default();
        let mut parts = Parts::new(board.rules, *room);
        for constraint in constraints {
            parts.read(constraint, &mut sums);
            if fork.is_some() {
                parts.read_unit(constraint);
            }
        }
        *room -= parts.count();
        let is_impossible = constraints.binary_search(&Constraint::Or { of: Vec::new() }).is_ok();
        Self { constraints, fork, is_impossible, parts, sums, sets: Vec::new() }
    }

    /// The constraint must be one of the scope's, or a cage that follows from them.
    pub fn name_set(&mut self, board: &Board, constraint: &Constraint) -> Result<(), Flaw> {
        let is_derived = match constraint {
            // Only cells on the board are in a known sum.
            Constraint::Cage(cage) => {
                self.sums.must_total(digits_times(cage.cells(), 1), cage.sum().into())
                    && board.are_all_apart(cage.cells())
            }
            _ => false,
        };
        let follows = is_derived || self.constraints.binary_search(constraint).is_ok();
        let set = Set::of(constraint, &board.geometry).filter(|_| follows);
        let set = set.ok_or("the set neither follows from the puzzle nor is one of its own")?;
        let number = self.sets.len();
        let once = |fact| (Atom::Fact(Fact::Set(number, fact)), 1);
        if let (true, Some(count)) = (set.is_outside_clue(), set.count) {
            self.sums.know((0..set.cells.len()).map(SetFact::Counts).map(once), &[count.into()]);
        }
        if let Constraint::CountDistinct { cell, .. } = constraint {
            let held = board.geometry.digits().map(|digit| SetFact::Digit { digit, held: true, below: None });
            self.sums.know(held.map(once).chain([(Atom::Digit(*cell), -1)]), &[0]);
        }
        self.sets.push(set);
        Ok(())
    }
}
