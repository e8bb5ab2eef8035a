//! Crook's algorithm, for every size and rule: mark up, fill singles, apply preemptive sets, guess and backtrack.

mod board;
mod layout;
mod nine;
mod preemptive;
mod search;
mod sums;

use crate::puzzle::Puzzle;
use crate::search::{Answer, Query};
use fearless_simd::Level;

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
    let mut answer = search::solve(puzzle, query.limit, &deadline);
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
