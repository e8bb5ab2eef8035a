//! Crook's algorithm, for every size and rule: mark up, fill singles, apply preemptive sets, guess and backtrack.

mod board;
mod layout;
mod preemptive;
mod search;
mod sums;

use crate::puzzle::Puzzle;
use crate::search::{Answer, Query};

pub(crate) fn solve(puzzle: &Puzzle, query: &Query) -> Answer {
    search::solve(puzzle, query.limit, &query.deadline())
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
