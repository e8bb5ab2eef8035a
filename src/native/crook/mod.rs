//! Crook's algorithm, for every size and rule: mark up, fill singles, apply preemptive sets, guess and backtrack.
//!
//! J. F. Crook, "A Pencil-and-Paper Algorithm for Solving Sudoku Puzzles", Notices of the AMS 56(4), 2009.
//!
//! The general search (`search`) applies singles, locked candidates, cage sums and preemptive sets of every size
//! before each guess. A classic 9x9 goes first to `nine`, which leaves out all preemptive sets but the singles,
//! because on nearly every such grid a guess costs less. If it runs out of guesses, the general search starts afresh.
//!
//! This engine is a second opinion on the lane engine and on SAT, so it shares no code or table with either.

mod board;
mod guesser;
mod layout;
mod nine;
mod preemptive;
mod search;
mod sums;
#[cfg(test)]
mod tests;

use crate::puzzle::Puzzle;
use crate::search::{Answer, Query};
use fearless_simd::Level;

/// Counts solutions up to the query's limit. The same puzzle always gets the same answer.
#[cfg(test)]
pub(crate) fn solve(puzzle: &Puzzle, query: &Query) -> Answer {
    solve_at(puzzle, query, Level::new())
}

/// As [`solve`], with the vector instructions chosen by the caller. The answer does not depend on them.
pub(crate) fn solve_at(puzzle: &Puzzle, query: &Query, level: Level) -> Answer {
    let deadline = query.deadline();
    let wasted = match puzzle.as_nine().map(|givens| nine::solve(givens, query.limit, &deadline, level)) {
        Some(Ok(answer)) => return answer,
        Some(Err(nine::Stalled(guesses))) => guesses,
        None => 0,
    };
    let mut answer = search::solve(puzzle, query.limit, &deadline, search::PATIENCE);
    answer.effort += wasted;
    answer
}

/// The positions of the set bits, lowest first.
#[inline(always)]
fn bits(mut set: u32) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (set != 0).then(|| set.trailing_zeros() as usize);
        set &= set.wrapping_sub(1);
        lowest
    })
}

#[inline(always)]
const fn at_most_one(set: u32) -> bool {
    set & set.wrapping_sub(1) == 0
}
