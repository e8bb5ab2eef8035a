//! A second opinion on what a witness cannot show: that a candidate is in no solution, or in only one.

use super::candidates::Candidates;
use crate::puzzle::{Cell, Constraint, Digits, Puzzle};
use crate::search::Deadline;
use crate::verify::{Disagreement, Verdict, Verifier};

/// Whether the engines of `others` reach, in time, the verdict that the native engine did. Another one is an error.
pub(super) fn agrees(
    others: &Verifier,
    puzzle: &Puzzle,
    verdict: &str,
    deadline: &Deadline,
) -> Result<bool, Disagreement> {
    if deadline.passed() {
        return Ok(false);
    }
    match others.verify(puzzle)?.verdict() {
        Verdict::Undecided(_) => Ok(false),
        theirs if theirs.name() == verdict => Ok(true),
        theirs => {
            let reason = format!("native finds it {verdict}, and the second opinion is {}", theirs.name());
            Err(Disagreement::new(puzzle, reason, Vec::new()))
        }
    }
}

/// Whether the engines of `others` confirmed it all in time.
pub(super) fn confirm(
    puzzle: &Puzzle,
    candidates: &Candidates,
    others: &Verifier,
    deadline: &Deadline,
) -> Result<bool, Disagreement> {
    if let verdict @ (Verdict::Unique(_) | Verdict::Unsolvable) = &candidates.verdict {
        return agrees(others, puzzle, verdict.name(), deadline);
    }
    let (geometry, all) = (puzzle.geometry(), puzzle.geometry().digit_set());
    let is_asked = |&cell: &Cell| puzzle.givens().get(cell).is_none() && !geometry.is_working(cell);
    // What has been confirmed for one cell is a pencil mark for the questions about the next.
    let mut marks = vec![all; geometry.cell_count()];
    for (cell, _) in geometry.cells().enumerate().filter(|(_, cell)| is_asked(cell)) {
        let left = candidates.possible[cell] | candidates.unsettled[cell];
        marks[cell] = all - left;
        if !marks[cell].is_empty() && !agrees(others, &marked(puzzle, &marks), "unsolvable", deadline)? {
            return Ok(false);
        }
        marks[cell] = left;
    }
    for (cell, digit) in
        (0..marks.len()).flat_map(|at| candidates.making_unique[at].iter().map(move |digit| (at, digit)))
    {
        let mut marks = marks.clone();
        marks[cell] = Digits::only(digit);
        if !agrees(others, &marked(puzzle, &marks), "unique", deadline)? {
            return Ok(false);
        }
    }
    Ok(true)
}

/// The puzzle with these pencil marks as well as its own.
fn marked(puzzle: &Puzzle, marks: &[Digits]) -> Puzzle {
    let rules = puzzle.rules().clone().with_constraints([Constraint::Marks { digits: marks.to_vec() }]);
    rules
        .and_then(|rules| Puzzle::with_rules(puzzle.givens().clone(), rules))
        .expect("the marks are the board's digits")
}
