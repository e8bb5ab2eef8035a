//! Crook's algorithm, for every board and rule: mark up, fill singles, apply preemptive sets, guess and backtrack.
//!
//! J. F. Crook, "A Pencil-and-Paper Algorithm for Solving Sudoku Puzzles", Notices of the AMS 56(4), 2009.
//!
//! `lower` reads the rules into a `model` of a few primitives. Before each guess of the general `search`, the `deducer`
//! applies singles, relations, propagators, locked candidates and preemptive sets of every size. A classic 9x9 goes
//! first to `nine`, which leaves out all preemptive sets but the singles, because on nearly every such grid a guess
//! costs less. If it runs out of guesses, the general search starts afresh.
//!
//! Other boards and general rules take the same way. They add propagators, and a puzzle that proves hard also has its
//! automata sharpened and each candidate tried by itself.
//!
//! This engine is a second opinion on the lane engine and on SAT, so it shares no code or table with either.

mod agenda;
mod bits;
mod board;
mod deducer;
mod equation;
mod guesser;
mod implied;
mod layout;
mod lists;
mod lower;
mod model;
mod nine;
mod preemptive;
mod prober;
mod propagators;
mod relation;
mod search;
mod sight;

#[cfg(test)]
mod tests;

pub(crate) use prober::{Probe, Prober};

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
    let bounds =
        search::Bounds { solutions: query.limit, guesses: query.most_effort, first_restart: search::FIRST_RESTART };
    let mut answer = search::solve(puzzle, bounds, &deadline);
    answer.effort += wasted;
    answer
}
