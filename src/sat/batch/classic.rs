//! Sends each classic 9x9 to the batch solver or to varisat.

use super::formula::Formula;
use super::{persistent, solver};
use crate::puzzle::{Puzzle, Rules};
use crate::sat::geometry::Geometry;
use crate::sat::{self, Encoding};
use crate::search::{Answer, Deadline, Query};
use fearless_simd::Level;
use std::sync::LazyLock;

pub(super) static FORMULA: LazyLock<Formula> = LazyLock::new(|| {
    let geometry = Geometry::of(&Rules::NINE, &Deadline::NEVER).expect("classic rules are few");
    Formula::new(&Vec::from_iter(geometry.units().iter().map(|unit| unit.cells.to_vec())))
});

/// One answer for each puzzle, which does not depend on the others. Those that are not classic 9x9 are solved one by one.
pub(crate) fn solve_all(puzzles: &[&Puzzle], query: &Query, level: Level) -> Vec<Answer> {
    let mut classic = Vec::with_capacity(puzzles.len());
    classic.extend(puzzles.iter().filter_map(|puzzle| puzzle.as_nine()));
    let mut answers = if classic.is_empty() { Vec::new() } else { solver::solve(&FORMULA, &classic, query, level) };
    if answers.len() < puzzles.len() {
        let mut batched = answers.into_iter();
        let answer = |puzzle: &&Puzzle| match puzzle.as_nine() {
            Some(_) => batched.next().unwrap_or(Answer::UNFINISHED),
            None => sat::solve(puzzle, query, Encoding::Residual, level),
        };
        answers = puzzles.iter().map(answer).collect();
    }
    let overall = query.overall();
    for (answer, puzzle) in answers.iter_mut().zip(puzzles) {
        if answer.gave_up && puzzle.as_nine().is_some() && !overall.passed() {
            *answer = sat::solve(puzzle, query, Encoding::Full, level);
        }
    }
    answers
}

/// Whether the same puzzle must always get the same two solutions, because the caller will pass them on.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Witnesses {
    Any,
    Repeatable,
}

/// varisat's answer from the whole formula, with no preprocessing.
pub(crate) fn solve_by_varisat(puzzle: &Puzzle, query: &Query, witnesses: Witnesses, level: Level) -> Answer {
    // Only a fresh solver can count its conflicts, and a long count would clog one that is kept.
    let givens = puzzle.as_nine().filter(|_| !query.measure && query.limit <= 2);
    let answer = givens.map(|givens| persistent::solve(givens, query.limit, &query.deadline()));
    let answer = answer.filter(|answer| answer.count < 2 || witnesses == Witnesses::Any);
    answer.unwrap_or_else(|| sat::solve(puzzle, query, Encoding::Full, level))
}
