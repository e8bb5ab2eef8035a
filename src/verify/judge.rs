//! Holds the engines' answers to one puzzle against the checker and against each other.

use super::engine::{Engine, Engines};
use super::outcome::Backing;
use crate::check::is_solution;
use crate::puzzle::{Grid, Puzzle};
use crate::search::Answer;

/// Who stands behind the answer, or what is wrong. All finished answers are then as good as each other.
#[inline]
pub(super) fn judge<'a>(
    puzzle: &Puzzle,
    limit: u64,
    answers: impl Iterator<Item = (Engine, &'a Answer)> + Clone,
) -> Result<Backing, String> {
    let mut engines = Engines::NONE;
    let (mut by_crook, mut by_varisat) = (0, false);
    for (at, (engine, answer)) in answers.clone().enumerate() {
        let is_checked = |grid: &Grid| {
            answers.clone().take(at).any(|(_, earlier)| earlier.solutions.iter().flatten().any(|known| known == grid))
        };
        examine(limit, answer, |grid| is_checked(grid) || is_solution(puzzle, grid))
            .map_err(|fault| format!("{engine} {fault}"))?;
        for (other, earlier) in answers.clone().take(at) {
            if contradicts(answer, earlier) || contradicts(earlier, answer) {
                return Err(format!("{other} and {engine} give different answers"));
            }
        }
        if !answer.gave_up {
            engines.add(engine);
            by_crook += usize::from(answer.by_crook);
            by_varisat |= engine == Engine::Sat && !answer.propagated;
        }
    }
    Ok(Backing { engines, cross_checked: engines.len() - by_crook.saturating_sub(1) >= 2, by_varisat })
}

/// What can be known of one answer without solving.
#[inline]
fn examine(limit: u64, answer: &Answer, solves: impl Fn(&Grid) -> bool) -> Result<(), &'static str> {
    let [first, second] = &answer.solutions;
    if answer.count > limit || first.is_some() != (answer.count >= 1) || second.is_some() != (answer.count >= 2) {
        return Err("gave a count that does not fit its solutions");
    }
    if !answer.solutions.iter().flatten().all(solves) {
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
fn contradicts(answer: &Answer, other: &Answer) -> bool {
    let found_another = answer.count == 1 && other.count == 1 && !are_same(&answer.solutions[0], &other.solutions[0]);
    !answer.gave_up && (other.count > answer.count || found_another)
}
