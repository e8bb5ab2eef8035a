//! What is wrong with one answer.

use crate::check::{broken_constraint, clashes, is_solution};
use crate::format::Invalid;
use crate::puzzle::{Cell, Grid, Puzzle};
use crate::report::verify::some_cells;

/// Why an answer is not correct. Where several apply, the first of these is given.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Mistake {
    /// There is no answer.
    Empty,
    /// It is not a grid of the puzzle's size.
    Malformed,
    /// It has another digit where the puzzle has a given.
    ChangedGiven,
    /// It repeats a digit in a row, a column, a box or the like.
    Clash,
    /// It leaves cells blank.
    Incomplete,
    /// It breaks one of a variant's constraints.
    BrokenRule,
}

impl Mistake {
    /// Every kind, in that order.
    pub const ALL: &[Self] =
        &[Self::Empty, Self::Malformed, Self::ChangedGiven, Self::Clash, Self::Incomplete, Self::BrokenRule];

    /// `empty`, `malformed`, `changed_given`, `clash`, `incomplete` or `broken_rule`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Empty => "empty",
            Self::Malformed => "malformed",
            Self::ChangedGiven => "changed_given",
            Self::Clash => "clash",
            Self::Incomplete => "incomplete",
            Self::BrokenRule => "broken_rule",
        }
    }
}

/// The mistake with its place in words, or `None` for any valid completion. Only the checker is asked, so a mark
/// does not depend on an engine or a time limit.
pub(super) fn find_mistake(puzzle: &Puzzle, answer: Option<&Result<Grid, Invalid>>) -> Option<(Mistake, String)> {
    match answer {
        None => Some((Mistake::Empty, "there is no answer".into())),
        Some(Err(invalid)) => Some((Mistake::Malformed, invalid.reason().into())),
        Some(Ok(grid)) if is_solution(puzzle, grid) => None,
        Some(Ok(grid)) => Some(first_mistake(puzzle, grid)),
    }
}

fn first_mistake(puzzle: &Puzzle, grid: &Grid) -> (Mistake, String) {
    let Ok(answered) = Puzzle::with_rules(grid.clone(), puzzle.rules().clone()) else {
        return (Mistake::Malformed, format!("a {} grid, expected {}", grid.geometry(), puzzle.geometry()));
    };
    for (cell, given) in puzzle.givens().filled() {
        if let Some(digit) = grid.get(cell).filter(|&digit| digit != given) {
            return (Mistake::ChangedGiven, format!("the given {given} at {cell} became {digit}"));
        }
    }
    if let Some(clash) = clashes(&answered).first() {
        return (Mistake::Clash, clash.to_string());
    }
    let geometry = grid.geometry();
    let blanks: Vec<Cell> = geometry.grid_cells().filter(|&cell| grid.get(cell).is_none()).collect();
    if !blanks.is_empty() {
        return (Mistake::Incomplete, format!("no digit in {}", some_cells(&blanks)));
    }
    if grid.clue_count() < geometry.cell_count() {
        return (Mistake::BrokenRule, "it breaks a rule however the extra cells are filled".into());
    }
    let broken = broken_constraint(puzzle.rules(), grid);
    (Mistake::BrokenRule, broken.map_or_else(|| "it breaks a rule".into(), |rule| format!("it breaks {rule}")))
}
