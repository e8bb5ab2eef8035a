//! Small changes that leave a puzzle with exactly one solution, and which of them is likeliest.

use super::edit::{Edit, changed, with_clues};
use crate::canon::Symmetry;
use crate::puzzle::{Cell, Constraint, Grid, Puzzle};
use itertools::Itertools;
use serde_json::{Value, json};
use std::fmt;

/// A change to a puzzle that the verifier's engines found to leave exactly one solution.
///
/// It prints as, for example, `add 5 at r6c3`, `remove 7 at r1c1`, `change r1c1 from 7 to 5`,
/// `move 7 from r1c1 to r1c2`, `swap 7 at r1c1 and 5 at r1c2`, `swap rows 3 and 4`
/// or `add a white dot on r1c1 r1c2`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Repair {
    edit: Edit,
    changes: Vec<(Cell, u8)>,
    words: String,
    puzzle: Puzzle,
    solution: Grid,
}

impl Repair {
    pub(super) fn new(before: &Puzzle, edit: Edit, solution: Grid) -> Self {
        let puzzle = with_clues(&changed(before, &edit.changes), &edit.clues).expect("the edit has been tried");
        let changes = edit.changes.iter().map(|&(cell, digit)| (cell, digit.unwrap_or(0))).collect();
        Self { words: edit.describe(before.givens()), edit, changes, puzzle, solution }
    }

    /// The cells to change with their new digits, 0 for a blank, in row order. On a board that has the digit 0,
    /// the givens of [`Repair::puzzle`] say which of the two it is.
    pub fn changes(&self) -> &[(Cell, u8)] {
        &self.changes
    }

    /// The dots, marks and cages to add. A repair has either these or [changes](Self::changes).
    pub fn constraints(&self) -> &[Constraint] {
        &self.edit.clues
    }

    /// The puzzle after the changes.
    pub fn puzzle(&self) -> &Puzzle {
        &self.puzzle
    }

    /// Its one solution.
    pub fn solution(&self) -> &Grid {
        &self.solution
    }

    /// Whether the pattern of its clues has a symmetry.
    pub(crate) fn is_symmetric(&self) -> bool {
        Symmetry::ALL.iter().any(|&symmetry| symmetry != Symmetry::None && symmetry.holds_for(self.puzzle.givens()))
    }

    /// Its entry in a list of `suggestions` in JSON, with the mended puzzle as `state` writes it.
    pub(crate) fn to_json(&self, state: &dyn Fn(&Puzzle) -> String) -> Value {
        // Where 0 is a digit, a blank is null.
        let blank = (self.puzzle.geometry().lowest() == 1).then_some(0);
        let changes = self.edit.changes.iter().map(|(cell, digit)| json!({"cell": cell, "digit": digit.or(blank)}));
        let mut entry =
            json!({"text": self.words, "changes": Value::from_iter(changes), "puzzle": state(&self.puzzle)});
        if !self.edit.clues.is_empty() {
            entry["constraints"] = json!(self.edit.clues);
        }
        entry
    }

    pub(crate) fn leads_to(&self, stated: Option<&Grid>) -> bool {
        stated.is_some_and(|stated| self.solution.is_same_solution(stated))
    }

    /// The less, the likelier that this repair undoes what really happened.
    pub(super) fn unlikeliness(&self, stated: Option<&Grid>) -> impl Ord + use<> {
        // Whoever has set a puzzle with no givens would rather not add one.
        let added = self.edit.changes.len();
        let spoils_empty_grid = added > 0 && added == self.puzzle.givens().clue_count();
        (!self.leads_to(stated), spoils_empty_grid, !self.is_symmetric(), self.edit.action)
    }
}

impl fmt::Display for Repair {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.words)
    }
}

/// What [`Verifier::suggest`](crate::Verifier::suggest) found.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Suggestions {
    repairs: Vec<Repair>,
    further_clues: Vec<Repair>,
    is_complete: bool,
}

impl Suggestions {
    pub(super) fn new(mut all: Vec<Repair>, is_complete: bool) -> Self {
        all.sort_by(|one, other| one.edit.cmp(&other.edit));
        let (repairs, further_clues) = all.into_iter().partition(|repair| repair.constraints().is_empty());
        Self { repairs, further_clues, is_complete }
    }

    /// The repairs of the givens, each enough by itself, in the row order of their cells.
    pub fn repairs(&self) -> &[Repair] {
        &self.repairs
    }

    /// The repairs that add dots, marks or cages and leave the givens alone, each enough by itself.
    pub fn further_clues(&self) -> &[Repair] {
        &self.further_clues
    }

    /// The repairs of both lists, the likeliest first: those that restore the stated solution, if there is one, then
    /// those that leave the clues symmetric, and then by how readily each slip is made.
    pub fn ranked(&self, stated: Option<&Grid>) -> Vec<&Repair> {
        self.repairs
            .iter()
            .chain(&self.further_clues)
            .sorted_by_cached_key(|repair| repair.unlikeliness(stated))
            .collect()
    }

    /// False when time ran out: the repairs are right, but there may be others, or a smaller one.
    pub fn is_complete(&self) -> bool {
        self.is_complete
    }
}
