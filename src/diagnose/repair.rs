//! Small changes that leave a puzzle with exactly one solution, and which of them is likeliest.

use super::edit::{Edit, changed};
use crate::canon::Symmetry;
use crate::puzzle::{Cell, Grid, Puzzle};
use itertools::Itertools;
use serde_json::{Value, json};
use std::fmt;

/// A change to a puzzle's givens that the verifier's engines found to leave exactly one solution.
///
/// It prints as, for example, `add 5 at r6c3`, `remove 7 at r1c1`, `change r1c1 from 7 to 5`,
/// `move 7 from r1c1 to r1c2`, `swap 7 at r1c1 and 5 at r1c2` or `swap rows 3 and 4`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Repair {
    edit: Edit,
    words: String,
    puzzle: Puzzle,
    solution: Grid,
}

impl Repair {
    pub(super) fn new(before: &Puzzle, edit: Edit, solution: Grid) -> Self {
        let puzzle = changed(before, &edit.changes);
        Self { words: edit.describe(before.givens()), edit, puzzle, solution }
    }

    /// The cells to change with their new digits, 0 for a blank, in row order.
    pub fn changes(&self) -> &[(Cell, u8)] {
        &self.edit.changes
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
    pub(crate) fn to_json(&self, state: fn(&Puzzle) -> String) -> Value {
        let changes = self.changes().iter().map(|(cell, digit)| json!({"cell": cell.to_string(), "digit": digit}));
        json!({"text": self.words, "changes": Value::from_iter(changes), "puzzle": state(&self.puzzle)})
    }

    /// The less, the likelier that this repair undoes what really happened.
    pub(super) fn unlikeliness(&self, stated: Option<&Grid>) -> impl Ord + use<> {
        (stated != Some(&self.solution), !self.is_symmetric(), self.edit.action)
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
    is_complete: bool,
}

impl Suggestions {
    pub(super) fn new(mut repairs: Vec<Repair>, is_complete: bool) -> Self {
        repairs.sort_by(|one, other| one.changes().cmp(other.changes()));
        Self { repairs, is_complete }
    }

    /// The repairs, each enough by itself, in the row order of their cells.
    pub fn repairs(&self) -> &[Repair] {
        &self.repairs
    }

    /// The same repairs, the likeliest first: those that restore the stated solution, if there is one, then those
    /// that leave the clues symmetric, and then by how readily each slip is made.
    pub fn ranked(&self, stated: Option<&Grid>) -> Vec<&Repair> {
        self.repairs.iter().sorted_by_cached_key(|repair| repair.unlikeliness(stated)).collect()
    }

    /// False when time ran out: the repairs are right, but there may be others, or a smaller one.
    pub fn is_complete(&self) -> bool {
        self.is_complete
    }
}
