//! Drops givens or constraints for as long as a verdict holds, within a bound on work.

use super::budget::Budget;
use crate::puzzle::Puzzle;
use crate::verify::{Count, Disagreement, Engine};

/// The items that a quick trial does not settle share this many guesses for each cell of the board.
const GUESSES_A_CELL: u64 = 40;
/// And then this many of SAT's conflicts.
const CONFLICTS_A_CELL: u64 = 5;

/// Suggestions are asked for, so finding the needless ones among several is worth the guesses of a hard puzzle.
pub(super) const EFFORT_ON_ADDITIONS: u64 = 100_000;

/// What is left of some items.
pub(super) struct Shrunk<T> {
    pub kept: Vec<T>,
    /// Each was shown to be needed.
    pub is_minimal: bool,
}

/// One go through the items that are still in doubt.
struct Pass {
    engine: Engine,
    /// The guesses or conflicts for one trial.
    each: u64,
    /// The same for all its trials together.
    all: u64,
}

/// Crook's engine is the quicker by far, but SAT settles the sparse grids on which guessing is lost.
fn passes(cells: u64, items: u64, effort: u64) -> [Pass; 3] {
    // Filling an empty board takes fewer guesses than it has cells.
    let easy = 2 * cells;
    let [hard, by_sat] = [GUESSES_A_CELL, CONFLICTS_A_CELL].map(|work| work * cells + effort);
    [
        Pass { engine: Engine::Crook, each: easy + effort, all: 2 * (items * easy + effort) },
        Pass { engine: Engine::Crook, each: hard, all: hard },
        Pass { engine: Engine::Sat, each: by_sat, all: by_sat },
    ]
}

impl Budget<'_> {
    /// One engine's count of solutions up to `limit`, and the guesses or conflicts that it took.
    pub(super) fn trial(
        &self,
        engine: Engine,
        most: u64,
        puzzle: &Puzzle,
        limit: u64,
    ) -> Result<(Count, u64), Disagreement> {
        let verifier = self.quick(engine, 1).with_most_effort(most).measure();
        let count = verifier.count_by(engine, puzzle, limit)?;
        Ok((count, verifier.stats().iter().map(|stats| stats.effort).sum()))
    }

    /// Drops items for as long as the puzzle made of the rest gains no solution. With them all it has `solutions`, and
    /// showing that took `effort`.
    pub(super) fn shrink<T: Clone + Ord>(
        &self,
        items: Vec<T>,
        solutions: u64,
        effort: u64,
        puzzle_of: impl Fn(&[T]) -> Puzzle,
    ) -> Result<Shrunk<T>, Disagreement> {
        let cells = puzzle_of(&[]).geometry().cell_count();
        let (mut needed, mut open) = (Vec::new(), items);
        for Pass { engine, each, all: mut left } in passes(cells as u64, open.len() as u64, effort) {
            let (mut unsettled, mut stride) = (Vec::new(), 1);
            while !open.is_empty() && left > 0 && !self.is_spent() {
                let kept = open.len().saturating_sub(stride);
                let trial = puzzle_of(&[&needed[..], &unsettled, &open[..kept]].concat());
                let (count, spent) = self.trial(engine, each.min(left), &trial, solutions + 1)?;
                left = left.saturating_sub(spent.max(1));
                if count == Count::Exactly(solutions) {
                    open.truncate(kept);
                    stride += 1;
                } else if open.len() - kept > 1 {
                    stride = 1;
                } else {
                    let list = if matches!(count, Count::Undecided(_)) { &mut unsettled } else { &mut needed };
                    list.extend(open.pop());
                }
            }
            open.append(&mut unsettled);
        }
        let is_minimal = open.is_empty();
        needed.append(&mut open);
        needed.sort_unstable();
        Ok(Shrunk { kept: needed, is_minimal })
    }
}
