//! Two published scales that count clues.

use super::Level;
use crate::puzzle::Puzzle;

/// A classic 9x9 puzzle's place on two scales that go by the number of clues, which says little about difficulty.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ClueLevels {
    clues: usize,
    fewest_in_a_line: usize,
}

/// The survey's levels: name, fewest clues, and fewest clues in any row or column.
const SURVEY: [(&str, usize, usize); 5] =
    [("extremely easy", 47, 5), ("easy", 36, 4), ("medium", 32, 3), ("difficult", 28, 2), ("evil", 0, 0)];

impl ClueLevels {
    /// `None` for other sizes and rules, which neither scale covers.
    pub fn of(puzzle: &Puzzle) -> Option<Self> {
        let mut lines = [0; 18];
        for (cell, &digit) in puzzle.as_nine()?.iter().enumerate() {
            lines[cell / 9] += usize::from(digit != 0);
            lines[9 + cell % 9] += usize::from(digit != 0);
        }
        Some(Self { clues: puzzle.givens().clue_count(), fewest_in_a_line: lines.into_iter().min()? })
    }

    /// The level from 1 to 5 in the survey by Maji, Jana, Roy and Pal (2014).
    pub fn survey(self) -> usize {
        1 + SURVEY.iter().take_while(|&&(_, fewest, _)| self.clues < fewest).count()
    }

    /// The survey's name for that level, from `extremely easy` to `evil`.
    pub fn survey_name(self) -> &'static str {
        SURVEY[self.survey() - 1].0
    }

    pub(crate) fn survey_names() -> [&'static str; 5] {
        SURVEY.map(|(name, ..)| name)
    }

    /// Whether every row and column has as many clues as the survey asks of that level.
    pub fn is_evenly_spread(self) -> bool {
        self.fewest_in_a_line >= SURVEY[self.survey() - 1].2
    }

    /// The level that SudokuBox generates with this many clues; `None` outside its range of 26 to 50.
    pub fn sudokubox(self) -> Option<Level> {
        Level::ALL.get(50_usize.checked_sub(self.clues)? / 5).copied()
    }
}
