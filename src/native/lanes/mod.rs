//! The lane engine: classic 9x9 puzzles, one in each of the 256 one-bit lanes of a vector.
//!
//! A vector holds one candidate of 256 positions, so that marking up is plain logic, with no shift and no branch.
//! What differs between puzzles (guessing, backtracking) is done between rounds, on positions packed the usual way.

#![expect(clippy::needless_range_loop, reason = "one index serves several arrays, and plain loops always unroll")]

mod choose;
mod node;
mod planes;
mod round;
mod search;
mod stacks;
mod sweep;
#[cfg(test)]
mod tests;
mod transpose;

use crate::search::{Answer, Query};
use fearless_simd::{Level, dispatch};

/// Where a search starts.
pub(super) struct Start<'a> {
    pub givens: &'a [u8; 81],
    /// A cell, and a digit that it may not hold.
    pub struck: Option<(u8, u8)>,
}

#[derive(Clone, Copy)]
pub(super) enum Wanted {
    Count,
    Witnesses,
}

/// One answer for each start. A search that runs past its budget of guesses gives up, whatever the timeout.
pub(super) fn solve(starts: &[Start<'_>], query: &Query, wanted: Wanted, level: Level) -> Vec<Answer> {
    if starts.is_empty() {
        return Vec::new();
    }
    dispatch!(level, simd => search::run(simd, starts, query, wanted))
}
