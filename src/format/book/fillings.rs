//! Answers that show only what the solver writes in, and leave the puzzle's givens blank.

use super::answers::Entry;
use crate::check::clashes;
use crate::puzzle::{Grid, Puzzle};
use std::collections::{HashMap, VecDeque};

/// A book may give all its puzzles one pattern. A filling is tried on this many of those that still have none.
const MOST_TRIED: usize = 50;

/// Writes into each such answer the givens of the earlier puzzle whose blanks are just the cells that it fills.
pub(super) fn complete(entries: &mut [Entry]) {
    let mut by_blanks = HashMap::<Vec<bool>, VecDeque<Puzzle>>::new();
    for entry in entries {
        let Some(digits) = entry.digits().filter(|_| !entry.is_full()).cloned() else { continue };
        let filled = Vec::from_iter(digits.cells().iter().map(|&digit| digit != 0));
        let completed = by_blanks.get_mut(&filled).and_then(|puzzles| {
            let fits = |puzzle| filled_in(puzzle, &digits).is_some_and(|full| clashes(&full).is_empty());
            // A wrong one is told from a puzzle by its title.
            let at = puzzles.iter().take(MOST_TRIED).position(fits).or(entry.is_called_answer().then_some(0))?;
            filled_in(&puzzles.remove(at)?, &digits)
        });
        match completed {
            Some(full) => entry.draft.board = Ok(full),
            None => {
                let blanks = filled.iter().map(|is_filled| !is_filled).collect();
                by_blanks.entry(blanks).or_default().extend(entry.draft.board.clone());
            }
        }
    }
}

fn filled_in(puzzle: &Puzzle, digits: &Grid) -> Option<Puzzle> {
    let mut full = puzzle.givens().clone();
    digits.filled().try_for_each(|(cell, digit)| full.put(cell, Some(digit))).ok()?;
    Puzzle::with_rules(full, puzzle.rules().clone()).ok()
}
