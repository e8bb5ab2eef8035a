//! The steps taken on one puzzle, and how they ended.

use super::{
    Step,
    position::Position,
    rating::COVERED_BOARDS,
    step::{grid, markup},
};
use crate::{
    draw::Picture,
    puzzle::{Grid, Puzzle},
};

/// Why an explanation goes no further.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ending {
    /// The grid is full.
    Solved,
    /// None of the techniques applies.
    Stuck,
    /// The puzzle has no solution.
    Contradiction,
    /// As many steps were taken as [`Reasoner::max_steps`](super::Reasoner::max_steps) allows.
    StepLimit,
    /// The time limit was reached.
    TimedOut,
    /// The techniques do not cover the board, so no step was tried.
    OtherBoard,
}

impl Ending {
    /// `solved`, `stuck`, `contradiction`, `step-limit`, `timed-out` or `other-board`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Solved => "solved",
            Self::Stuck => "stuck",
            Self::Contradiction => "contradiction",
            Self::StepLimit => "step-limit",
            Self::TimedOut => "timed-out",
            Self::OtherBoard => "other-board",
        }
    }
}

/// The steps that a [`Reasoner`](super::Reasoner) took.
#[derive(Clone, Debug)]
pub struct Explanation {
    pub(super) puzzle: Puzzle,
    steps: Vec<Step>,
    ending: Ending,
    grid: Grid,
    picture: Picture,
}

impl Explanation {
    pub(super) fn new(puzzle: &Puzzle, steps: Vec<Step>, ending: Ending, at: &Position) -> Self {
        Self { puzzle: puzzle.clone(), steps, ending, grid: grid(puzzle, at), picture: markup(puzzle, at) }
    }

    pub(super) fn without_steps(puzzle: &Puzzle, ending: Ending) -> Self {
        let (grid, picture) = (puzzle.givens().clone(), Picture::new(puzzle));
        Self { puzzle: puzzle.clone(), steps: Vec::new(), ending, grid, picture }
    }

    /// The steps in order.
    pub fn steps(&self) -> &[Step] {
        &self.steps
    }

    /// Why there are no more.
    pub fn ending(&self) -> Ending {
        self.ending
    }

    /// The digits filled in by the end, givens included.
    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    /// The grid at the end, with the candidates that remain.
    pub fn picture(&self) -> &Picture {
        &self.picture
    }

    /// The outcome in one sentence, such as "Solved in 54 steps; the hardest is naked-pair (3.0)."
    pub fn summary(&self) -> String {
        let steps = counted(self.steps.len(), "step", "steps");
        let empty = counted(self.grid.blank_count(), "cell", "cells");
        match self.ending {
            Ending::Solved if self.steps.is_empty() => "The grid is already complete.".into(),
            Ending::Solved => format!("Solved in {steps}{}.", self.effort()),
            Ending::Stuck => format!("Stuck after {steps} with {empty} empty: none of the techniques applies."),
            Ending::Contradiction => format!("A contradiction after {steps}: there is no solution."),
            Ending::OtherBoard => {
                format!("No steps for this board ({}): {COVERED_BOARDS}.", self.puzzle.rules().summary()[0])
            }
            Ending::StepLimit => format!("Stopped after {steps} with {empty} empty."),
            Ending::TimedOut => format!("The time limit was reached after {steps} with {empty} empty."),
        }
    }

    fn effort(&self) -> String {
        let named = |name: &str| self.steps.iter().filter(|step| step.name() == name).count();
        match (self.steps.iter().max_by_key(|step| step.difficulty()), named("guess")) {
            (Some(step), _) if named("markup") == 0 => {
                let score = step.score().map(|score| format!(" ({score})")).unwrap_or_default();
                format!("; the hardest is {}{score}", step.name())
            }
            (_, 0) => ", with no guess".into(),
            (_, guesses) => {
                let backtracks = counted(named("backtrack"), "backtrack", "backtracks");
                format!(", with {} and {backtracks}", counted(guesses, "guess", "guesses"))
            }
        }
    }
}

fn counted(count: usize, one: &str, many: &str) -> String {
    format!("{count} {}", if count == 1 { one } else { many })
}
