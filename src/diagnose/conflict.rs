//! A minimal set of givens that cannot stand together.

use super::cause::{Cause, plain_cause};
use super::search::{Given, Search, changed, emptied};
use crate::puzzle::{Cell, Puzzle};
use crate::verify::{Disagreement, Engine, Verdict, Verifier};
use itertools::Itertools;
use std::fmt;

/// Shrinking a conflict gets one part in this many of the time limit: a large one helps little, however minimal.
const SHRINKING_SHARE: u32 = 10;

/// Givens that have no solution even when all other givens are removed; see [`Verifier::conflict`].
///
/// It prints as one line of plain words, such as `5 twice in row 2: r2c8 and r2c9`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Conflict {
    cells: Vec<Cell>,
    is_minimal: bool,
    cause: Option<Cause>,
    /// False when the cause is a fact about the whole puzzle, and fewer givens conflict in some less plain way.
    cause_needs_only_these: bool,
}

impl Conflict {
    /// The cells of the givens, in row order. There are none when the rules alone have no solution.
    pub fn cells(&self) -> &[Cell] {
        &self.cells
    }

    /// Whether dropping any one of the givens was shown to leave a solution. False only when time ran out.
    pub fn is_minimal(&self) -> bool {
        self.is_minimal
    }
}

impl fmt::Display for Conflict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (count, cells) = (self.cells.len(), self.cells.iter().join(" "));
        match self.cause {
            Some(cause) if self.cause_needs_only_these && (count == 0 || cause.names_its_givens()) => cause.fmt(f)?,
            Some(cause) if self.cause_needs_only_these => write!(f, "{cause}, because of {cells}")?,
            cause => {
                cause.iter().try_for_each(|cause| write!(f, "{cause}; "))?;
                match count {
                    0 => f.write_str("the rules have no solution, whatever is given")?,
                    1 => write!(f, "the rules do not allow the given at {cells}")?,
                    _ => write!(f, "these {count} givens cannot stand together: {cells}")?,
                }
            }
        }
        if self.is_minimal { Ok(()) } else { f.write_str(" (time ran out, so fewer givens may be enough)") }
    }
}

impl Verifier {
    /// For an unsolvable puzzle, a minimal set of givens that cannot stand together; `None` for a puzzle that has a
    /// solution or stays undecided. A puzzle may have many such sets, and this need not be the smallest.
    ///
    /// The time limit covers the whole diagnosis.
    ///
    /// ```
    /// let puzzle = ninefold::Puzzle::new(".23.1.......4...".parse()?)?;
    /// let conflict = ninefold::Verifier::new().conflict(&puzzle)?.expect("it is unsolvable");
    /// assert_eq!(conflict.to_string(), "r1c1 has no candidate, because of r1c2 r1c3 r2c1 r4c1");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn conflict(&self, puzzle: &Puzzle) -> Result<Option<Conflict>, Disagreement> {
        let whole = Search::new(self, 1);
        let (cause, cells) = match plain_cause(puzzle) {
            // Under the classic rules any one given has a solution, so a clash is minimal as it stands.
            Some((cause @ Cause::Clash(_), cells)) if puzzle.rules().is_classic() => {
                return Ok(Some(Conflict {
                    cells,
                    is_minimal: true,
                    cause: Some(cause),
                    cause_needs_only_these: true,
                }));
            }
            Some((cause, cells)) => (Some(cause), cells),
            None if has_no_solution(&whole, puzzle)? => {
                (None, puzzle.givens().filled().map(|(cell, _)| cell).collect())
            }
            None => return Ok(None),
        };
        let start: Vec<Given> = puzzle.givens().filled().filter(|(cell, _)| cells.contains(cell)).collect();
        let rules = emptied(puzzle);
        let (givens, is_minimal) = Search::new(self, SHRINKING_SHARE).shrink(&rules, start, is_unsolvable)?;
        let core = changed(&rules, &givens);
        let kept: Vec<Cell> = givens.iter().map(|&(cell, _)| cell).collect();
        Ok(Some(match plain_cause(&core) {
            // A plain cause is its own proof.
            Some((cause, cells)) => Conflict { cells, is_minimal, cause: Some(cause), cause_needs_only_these: true },
            None if is_unsolvable(whole.thorough(2).verify(&core)?.verdict()) => {
                Conflict { cells: kept, is_minimal, cause, cause_needs_only_these: false }
            }
            None => Conflict { cells, is_minimal: false, cause, cause_needs_only_these: true },
        }))
    }
}

fn is_unsolvable(verdict: &Verdict) -> bool {
    matches!(verdict, Verdict::Unsolvable)
}

fn has_no_solution(search: &Search, puzzle: &Puzzle) -> Result<bool, Disagreement> {
    Ok(match search.quick(Engine::Crook, 20).verify(puzzle)?.verdict() {
        Verdict::Undecided(_) => is_unsolvable(search.thorough(3).verify(puzzle)?.verdict()),
        verdict => is_unsolvable(verdict),
    })
}
