//! A minimal set of givens that cannot stand together.

use super::budget::Budget;
use super::cause::{Cause, plain_cause};
use super::edit::{Given, changed, without_givens};
use super::shrink::Shrunk;
use crate::puzzle::{Cell, Constraint, Puzzle};
use crate::verify::{Count, Disagreement, Engine, Verdict, Verifier};
use itertools::Itertools;
use std::collections::BTreeSet;
use std::fmt;

/// The native engine gets one part in this many to show that there is a conflict, before all the engines are asked.
const FIRST_TRY_SHARE: u32 = 20;
/// The words name this many constraints, and count the rest.
const MOST_NAMED: usize = 6;

/// Givens that have no solution even when all other givens are removed; see [`Verifier::conflict`].
///
/// It prints as one line of plain words, such as `5 twice in row 2: r2c8 and r2c9`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Conflict {
    cells: Vec<Cell>,
    constraints: Vec<Constraint>,
    is_minimal: bool,
    /// False when some of `constraints` might be spared.
    needs_each_constraint: bool,
    cause: Option<Cause>,
    /// False when the cause is a fact about the whole puzzle, and fewer givens conflict in some less plain way.
    cause_needs_only_these: bool,
}

impl Conflict {
    /// The cells of the givens, in row order. There are none when the rules alone have no solution.
    pub fn cells(&self) -> &[Cell] {
        &self.cells
    }

    /// The constraints that leave those givens no solution even when all other constraints are removed, none of which
    /// can be spared. With no givens, they contradict each other. The list is empty when the words name a plain cause,
    /// when rows, columns and boxes are enough, and when showing that none can be spared would take too long.
    pub fn constraints(&self) -> &[Constraint] {
        if self.needs_each_constraint { &self.constraints } else { &[] }
    }

    /// Whether dropping any one of the givens was shown to leave a solution. False when that would take too long.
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
        if !self.constraints.is_empty() {
            let named = self.constraints.iter().take(MOST_NAMED).map(ToString::to_string);
            let more = self.constraints.len().saturating_sub(MOST_NAMED);
            let all = named.chain((more > 0).then(|| format!("{more} more"))).join("; ");
            let lead = if count == 0 { "because of" } else { "under" };
            write!(f, ", {lead}{}: {all}", if self.needs_each_constraint { "" } else { " some or all of" })?;
        }
        if self.is_minimal { Ok(()) } else { f.write_str(" (the search was cut short, so fewer givens may be enough)") }
    }
}

impl Verifier {
    /// For an unsolvable puzzle, a minimal set of givens that cannot stand together; `None` for a puzzle that has a
    /// solution or stays undecided. A puzzle may have many such sets, and this need not be the smallest.
    ///
    /// Shrinking the set is bounded by work, in step with what the verdict took. The time limit covers it all too.
    ///
    /// ```
    /// let puzzle = ninefold::Puzzle::new(".23.1.......4...".parse()?)?;
    /// let conflict = ninefold::Verifier::new().conflict(&puzzle)?.expect("it is unsolvable");
    /// assert_eq!(conflict.to_string(), "r1c1 has no candidate, because of r1c2 r1c3 r2c1 r4c1");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn conflict(&self, puzzle: &Puzzle) -> Result<Option<Conflict>, Disagreement> {
        let whole = Budget::new(self);
        let plain = |cause, cells, is_minimal| Conflict {
            cells,
            constraints: Vec::new(),
            is_minimal,
            needs_each_constraint: true,
            cause,
            cause_needs_only_these: true,
        };
        let (cause, cells, effort) = match plain_cause(puzzle) {
            // Under the classic rules any one given has a solution, so a clash is minimal as it stands.
            Some((cause @ Cause::Clash(_), cells)) if puzzle.rules().is_classic() => {
                return Ok(Some(plain(Some(cause), cells, true)));
            }
            Some((cause, cells)) => (Some(cause), cells, 0),
            None => match effort_to_refute(&whole, puzzle)? {
                Some(effort) => (None, puzzle.givens().filled().map(|(cell, _)| cell).collect(), effort),
                None => return Ok(None),
            },
        };
        let suspects: Vec<Given> = cells.iter().sorted().map(|&cell| (cell, puzzle.givens().get(cell))).collect();
        let rules = without_givens(puzzle.rules().clone());
        let with_givens = |givens: &[Given]| changed(&rules, givens);
        let Shrunk { kept: givens, is_minimal } = whole.shrink(suspects, 0, effort, with_givens)?;
        let core = with_givens(&givens);
        // A plain cause is its own proof.
        if let Some((cause, cells)) = plain_cause(&core) {
            return Ok(Some(plain(Some(cause), cells, is_minimal)));
        }
        let all = Vec::from_iter(core.rules().constraints());
        let constraints = whole.shrink(all, 0, effort, |kept| under(&core, kept))?;
        if !is_unsolvable(&whole.confirm(&under(&core, &constraints.kept))?) {
            return Ok(Some(plain(cause, cells, false)));
        }
        let says_nothing = !constraints.is_minimal && constraints.kept.len() == core.rules().constraints().len();
        Ok(Some(Conflict {
            cells: givens.iter().map(|&(cell, _)| cell).collect(),
            constraints: if says_nothing { Vec::new() } else { constraints.kept.into_iter().cloned().collect() },
            is_minimal,
            needs_each_constraint: constraints.is_minimal,
            cause,
            cause_needs_only_these: false,
        }))
    }
}

/// The puzzle with only these of its constraints.
fn under(puzzle: &Puzzle, kept: &[&Constraint]) -> Puzzle {
    let kept = BTreeSet::from_iter(kept);
    let rules = puzzle.rules().retaining(|constraint| kept.contains(&constraint));
    Puzzle::with_rules(puzzle.givens().clone(), rules).expect("the size is unchanged")
}

fn is_unsolvable(verdict: &Verdict) -> bool {
    matches!(verdict, Verdict::Unsolvable)
}

/// The guesses that show the puzzle to have no solution, if it has none. Where guessing is lost, they tell nothing.
fn effort_to_refute(budget: &Budget, puzzle: &Puzzle) -> Result<Option<u64>, Disagreement> {
    Ok(match budget.share(FIRST_TRY_SHARE).trial(Engine::Crook, u64::MAX, puzzle, 1)? {
        (Count::Undecided(_), _) => is_unsolvable(&budget.confirm(puzzle)?).then_some(0),
        (count, effort) => (count == Count::Exactly(0)).then_some(effort),
    })
}
