//! The clues that a unique puzzle could do without.

use super::confirm::agrees;
use crate::check::is_solution;
use crate::puzzle::{Cell, Constraint, Grid, Puzzle};
use crate::search::Deadline;
use crate::verify::{Disagreement, Engine, Limit, Verdict, Verifier};
use std::time::Duration;

/// Each clue gets this long at first, so that a hard one does not keep the easy ones waiting.
const FIRST_TRY: Duration = Duration::from_millis(100);
/// Each round of tries gets this many times as long as the one before.
const GROWTH: u32 = 8;

/// The clues that could each go, alone, and leave a puzzle unique; see [`Verifier::needless`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Needless {
    verdict: Verdict,
    needless: Clues,
    unsettled: Clues,
    limit: Option<Limit>,
    is_cross_checked: bool,
}

impl Needless {
    /// The puzzle's own verdict. Unless it is unique, every list is empty.
    pub fn verdict(&self) -> &Verdict {
        &self.verdict
    }

    /// The cells whose givens could go, in row order.
    pub fn givens(&self) -> &[Cell] {
        &self.needless.givens
    }

    /// The constraints that could go, in the order of [`Rules::constraints`](crate::Rules::constraints).
    pub fn constraints(&self) -> &[Constraint] {
        &self.needless.constraints
    }

    /// The givens that time ran out on.
    pub fn unsettled_givens(&self) -> &[Cell] {
        &self.unsettled.givens
    }

    /// The constraints that time ran out on.
    pub fn unsettled_constraints(&self) -> &[Constraint] {
        &self.unsettled.constraints
    }

    /// What stopped the work before the verdict and every clue were settled.
    pub fn limit(&self) -> Option<Limit> {
        self.limit
    }

    /// Whether a second engine confirmed the verdict and every needless clue. A clue that is needed has a checked
    /// second solution to show for it.
    pub fn is_cross_checked(&self) -> bool {
        self.is_cross_checked
    }
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Clue<'a> {
    Given(Cell),
    Constraint(&'a Constraint),
}

impl Clue<'_> {
    fn taken_from(self, puzzle: &Puzzle) -> Puzzle {
        let without = match self {
            Self::Given(cell) => puzzle.with_cell(cell, None),
            Self::Constraint(gone) => Puzzle::with_rules(puzzle.givens().clone(), puzzle.rules().without_clue(gone)),
        };
        without.expect("the clue is the puzzle's own")
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
struct Clues {
    givens: Vec<Cell>,
    constraints: Vec<Constraint>,
}

impl Clues {
    fn new(mut clues: Vec<Clue<'_>>) -> Self {
        let mut sorted = Self::default();
        clues.sort_unstable();
        for clue in clues {
            match clue {
                Clue::Given(cell) => sorted.givens.push(cell),
                Clue::Constraint(constraint) => sorted.constraints.push(constraint.clone()),
            }
        }
        sorted
    }
}

impl Verifier {
    /// The givens and the constraints of a unique puzzle that could each go, alone, and leave it its one solution.
    /// Two of them may not be able to go together. Where a dot goes, a negative constraint holds on its edge. One
    /// timeout covers the whole puzzle.
    ///
    /// The native engine searches. The verifier's other engines, such as SAT, then confirm the needless clues.
    ///
    /// ```
    /// use ninefold::{Cell, Puzzle, Verifier};
    ///
    /// let puzzle: Puzzle = "1..4..1..3..4..3".parse()?;
    /// assert!(Verifier::new().needless(&puzzle)?.givens().contains(&Cell::new(0, 0)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn needless(&self, puzzle: &Puzzle) -> Result<Needless, Disagreement> {
        let deadline = self.deadline();
        let native = self.within(&deadline).engines([Engine::Native]);
        let verdict = native.verify(puzzle)?.into_verdict();
        let (needless, unsettled) = match verdict {
            Verdict::Unique(ref solution) => try_each_clue(puzzle, solution, &native, &deadline)?,
            _ => Default::default(),
        };
        let is_finished = unsettled.is_empty() && !matches!(verdict, Verdict::Undecided(_));
        let is_cross_checked = match self.second_opinion() {
            Some(others) => confirm(puzzle, &verdict, &needless, &others.within(&deadline), &deadline)?,
            None => false,
        };
        let limit = (!is_finished).then(|| self.limit_reached());
        Ok(Needless {
            verdict,
            needless: Clues::new(needless),
            unsettled: Clues::new(unsettled),
            limit,
            is_cross_checked,
        })
    }
}

/// The needless clues of a unique puzzle, and those that time ran out on.
fn try_each_clue<'a>(
    puzzle: &'a Puzzle,
    solution: &Grid,
    native: &Verifier,
    deadline: &Deadline,
) -> Result<(Vec<Clue<'a>>, Vec<Clue<'a>>), Disagreement> {
    let givens = puzzle.givens().filled().map(|(cell, _)| Clue::Given(cell));
    let mut unsettled = Vec::from_iter(givens.chain(puzzle.rules().constraints().iter().map(Clue::Constraint)));
    // Under a negative constraint, the lack of a dot may forbid the very digits that the dot joined.
    unsettled.retain(|clue| matches!(clue, Clue::Given(_)) || is_solution(&clue.taken_from(puzzle), solution));
    let (mut needless, mut timeout) = (Vec::new(), FIRST_TRY);
    while !unsettled.is_empty() && !deadline.passed() {
        let hurried = native.clone().timeout(timeout);
        for clue in std::mem::take(&mut unsettled) {
            if deadline.passed() {
                unsettled.push(clue);
                continue;
            }
            let without = clue.taken_from(puzzle);
            match hurried.verify(&without)?.verdict() {
                Verdict::Unique(_) => needless.push(clue),
                Verdict::Multiple(..) => {}
                Verdict::Undecided(_) => unsettled.push(clue),
                Verdict::Unsolvable => {
                    let reason = "native finds no solution, but found one with a clue more".to_owned();
                    return Err(Disagreement::new(&without, reason, Vec::new()));
                }
            }
        }
        timeout = timeout.saturating_mul(GROWTH);
    }
    Ok((needless, unsettled))
}

/// Whether the engines of `others` reached the same verdict in time, with and without each needless clue.
fn confirm(
    puzzle: &Puzzle,
    verdict: &Verdict,
    needless: &[Clue<'_>],
    others: &Verifier,
    deadline: &Deadline,
) -> Result<bool, Disagreement> {
    for asked in std::iter::once(puzzle.clone()).chain(needless.iter().map(|clue| clue.taken_from(puzzle))) {
        if !agrees(others, &asked, verdict.name(), deadline)? {
            return Ok(false);
        }
    }
    Ok(true)
}
