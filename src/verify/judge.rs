//! Holds the engines' answers to one puzzle against the checker and against each other.

use super::engine::{Engine, Engines};
use super::outcome::Backing;
use crate::check::is_solution;
use crate::puzzle::{Grid, Puzzle};
use crate::search::Answer;
use itertools::Itertools;

/// Who stands behind the answer, or what is wrong. All finished answers are then as good as each other.
/// `answer_of` gives the answer of the engine at a place among those `asked`.
#[inline(always)]
pub(super) fn judge<'a>(
    puzzle: &Puzzle,
    limit: u64,
    asked: Engines,
    answer_of: impl Fn(usize) -> &'a Answer,
) -> Result<Backing, String> {
    let (mut finished, mut by_crook, mut by_varisat) = (0, 0, false);
    for (at, &engine) in asked.iter().enumerate() {
        let answer = answer_of(at);
        let is_checked =
            |grid: &Grid| (0..at).any(|earlier| answer_of(earlier).solutions.iter().flatten().contains(grid));
        if let Err(fault) = examine(limit, answer, |grid| is_checked(grid) || is_solution(puzzle, grid)) {
            return Err(format!("{engine} {fault}"));
        }
        for earlier in 0..at {
            if contradicts(answer, answer_of(earlier)) || contradicts(answer_of(earlier), answer) {
                return Err(format!("{} and {engine} give different answers", asked[earlier]));
            }
        }
        if !answer.gave_up {
            finished += 1;
            by_crook += usize::from(answer.by_crook);
            by_varisat |= engine == Engine::Sat && !answer.propagated;
        }
    }
    let have_finished = || (0..asked.len()).filter(|&at| !answer_of(at).gave_up).map(|at| asked[at]).collect();
    let engines = if finished == asked.len() { asked } else { have_finished() };
    Ok(Backing { engines, cross_checked: finished - by_crook.saturating_sub(1) >= 2, by_varisat })
}

/// What can be known of one answer without solving.
#[inline(always)]
fn examine(limit: u64, answer: &Answer, solves: impl Fn(&Grid) -> bool) -> Result<(), &'static str> {
    let [first, second] = &answer.solutions;
    if answer.count > limit || first.is_some() != (answer.count >= 1) || second.is_some() != (answer.count >= 2) {
        return Err("gave a count that does not fit its solutions");
    }
    if first.as_ref().is_some_and(|grid| !solves(grid)) || second.as_ref().is_some_and(|grid| !solves(grid)) {
        return Err("gave a grid that is not a solution");
    }
    if are_same(first, second) {
        return Err("gave the same solution twice");
    }
    Ok(())
}

/// Whether both are there and count as one solution.
#[inline]
fn are_same(first: &Option<Grid>, second: &Option<Grid>) -> bool {
    first.as_ref().zip(second.as_ref()).is_some_and(|(first, second)| first.is_same_solution(second))
}

/// Whether `other` found something that `answer` claims is not there. A search that gave up claims nothing.
#[inline]
fn contradicts(answer: &Answer, other: &Answer) -> bool {
    let found_another = answer.count == 1 && other.count == 1 && !are_same(&answer.solutions[0], &other.solutions[0]);
    !answer.gave_up && (other.count > answer.count || found_another)
}
