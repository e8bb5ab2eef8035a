//! The residual formula: simplify, then give varisat the clauses that are left.

use super::backend::Backend;
use super::geometry::Geometry;
use super::primitive::bits;
use super::propagate::{Board, Refuted};
use super::{encode, simplify};
use crate::puzzle::Puzzle;
use crate::search::{Answer, Deadline};
use fearless_simd::Level;

/// The size of a part: likely to hold two solutions where there are many, and quickly loaded.
const VARIABLES_OF_A_PART: usize = 28;

pub(super) fn solve(
    puzzle: &Puzzle,
    geometry: &Geometry,
    limit: u64,
    deadline: &Deadline,
    watched: bool,
    level: Level,
) -> Answer {
    let mut search = ResidualSolver { limit, deadline, watched, level, conflicts: None };
    let answer = Board::new(puzzle, geometry).and_then(|board| search.run(board)).unwrap_or_default();
    Answer { effort: search.conflicts.unwrap_or(0), propagated: search.conflicts.is_none(), ..answer }
}

struct ResidualSolver<'a> {
    limit: u64,
    deadline: &'a Deadline,
    watched: bool,
    level: Level,
    /// `None` until varisat has run.
    conflicts: Option<u64>,
}

impl ResidualSolver<'_> {
    fn run(&mut self, mut board: Board) -> Result<Answer, Refuted> {
        let survey = simplify::probe(&mut board, self.deadline, self.level)?;
        if !board.geometry.primitives.are_units_and_masks() {
            // Simplification knows only the units, so more of it would not pay, and a full board may be wrong.
            return Ok(self.ask_varisat(&board));
        }
        if let Some(survey) = survey {
            if let Some(answer) = self.reach_limit_in_a_part(&board) {
                return Ok(answer);
            }
            simplify::look_ahead(&mut board, survey, self.level)?;
        }
        if !board.is_full() {
            return Ok(self.ask_varisat(&board));
        }
        let mut answer = Answer::default();
        answer.found(|| board.geometry.grid(&board.digits()));
        Ok(answer)
    }

    /// Loading clauses is most of varisat's work on a puzzle with many solutions, and a small part of the formula then
    /// holds enough of them. A part that holds too few proves nothing.
    fn reach_limit_in_a_part(&mut self, board: &Board) -> Option<Answer> {
        if self.limit > 2 || board.open_variables() <= VARIABLES_OF_A_PART {
            return None;
        }
        let (cells, limit) = (board.candidates().len(), self.limit);
        let parts = (0..3).filter_map(|third| part(board, third * cells / 3));
        parts.map(|part| self.ask_varisat(&part)).find(|answer| answer.count == limit)
    }

    fn ask_varisat(&mut self, board: &Board) -> Answer {
        let mut backend = Backend::new(self.deadline, self.watched);
        let encoded = encode::residual(board, self.deadline, |clause| backend.add_clause(clause));
        let answer = backend.count(board.geometry, &board.digits(), encoded, self.limit);
        *self.conflicts.get_or_insert(0) += answer.effort;
        answer
    }
}

/// Fills the tightest cells, from `start` on, until few variables are left. It never goes back.
fn part<'a>(board: &Board<'a>, start: usize) -> Option<Board<'a>> {
    let mut part = board.clone();
    while part.open_variables() > VARIABLES_OF_A_PART {
        let candidates = part.candidates();
        let cells = (start..candidates.len()).chain(0..start);
        let cell = cells.min_by_key(|&cell| candidates[cell].count_ones().wrapping_sub(2))?;
        let mut options = bits(candidates[cell]).filter_map(|digit| part.supposing(cell, digit).ok());
        part = options.find(|option| !option.is_full())?;
    }
    Some(part)
}
