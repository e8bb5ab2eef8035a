//! The native engines: SIMD lanes for batches of classic 9x9, Crook's algorithm for everything, and a plain reference.

pub(crate) mod backtrack;
pub(crate) mod crook;
mod lanes;
mod level;

pub use level::SimdLevel;

use crate::puzzle::Puzzle;
use crate::search::{Answer, Query};
use lanes::{Start, Wanted};

/// One puzzle by Crook's engine, which needs no neighbours to be fast.
pub(crate) fn solve_alone(puzzle: &Puzzle, query: &Query, simd: SimdLevel) -> Answer {
    Answer { by_crook: true, ..crook::solve_at(puzzle, query, simd.level) }
}

/// Each puzzle by the fastest engine that takes it. An answer does not depend on the other puzzles of the batch.
pub(crate) fn solve_all(puzzles: &[&Puzzle], query: &Query, simd: SimdLevel) -> Vec<Answer> {
    let mut starts = Vec::with_capacity(puzzles.len());
    starts.extend(puzzles.iter().filter_map(|puzzle| puzzle.as_nine()).map(|givens| Start { givens, struck: None }));
    let mut answers = lanes::solve(&starts, query, Wanted::Witnesses, simd.level);
    if answers.len() < puzzles.len() {
        let mut from_lanes = answers.into_iter();
        let each = puzzles.iter().map(|puzzle| puzzle.as_nine().and_then(|_| from_lanes.next()));
        answers = each.map(|answer| answer.unwrap_or(Answer::UNFINISHED)).collect();
    }
    for (answer, puzzle) in answers.iter_mut().zip(puzzles).filter(|(answer, _)| answer.gave_up) {
        let wasted = answer.effort;
        *answer = solve_alone(puzzle, query, simd);
        answer.effort += wasted;
    }
    answers
}

/// A classic 9x9 with one digit struck from one blank cell.
pub(crate) struct Exclusion {
    pub givens: [u8; 81],
    pub cell: u8,
    pub digit: u8,
}

/// Whether each still has a solution; `None` where the search gave up.
pub(crate) fn solvable_without(exclusions: &[Exclusion], query: &Query, simd: SimdLevel) -> Vec<Option<bool>> {
    let query = Query { limit: 1, ..query.clone() };
    let starts: Vec<Start<'_>> = exclusions
        .iter()
        .map(|Exclusion { givens, cell, digit }| Start { givens, struck: Some((*cell, *digit)) })
        .collect();
    let answers = lanes::solve(&starts, &query, Wanted::Count, simd.level);
    let settle = |(answer, exclusion): (&Answer, &Exclusion)| {
        if answer.gave_up { exclusion.solvable_by_crook(&query, simd) } else { Some(answer.count > 0) }
    };
    answers.iter().zip(exclusions).map(settle).collect()
}

impl Exclusion {
    fn solvable_by_crook(&self, query: &Query, simd: SimdLevel) -> Option<bool> {
        let mut solvable = Some(false);
        for digit in (1..=9).filter(|&digit| digit != self.digit) {
            let mut givens = self.givens;
            givens[usize::from(self.cell)] = digit;
            let answer = solve_alone(&Puzzle::nine(givens), query, simd);
            if answer.count > 0 {
                return Some(true);
            }
            solvable = solvable.filter(|_| !answer.gave_up);
        }
        solvable
    }
}
