//! The residual formula: simplify, then give varisat the clauses that are left.

use super::backend::Backend;
use super::encode::{self, Help};
use super::geometry::Geometry;
use super::primitive::{SetShape, bits};
use super::propagate::{Board, Refuted};
use super::{cages, simplify};
use crate::puzzle::Puzzle;
use crate::search::{Answer, Deadline};
use fearless_simd::Level;

/// The size of a part: likely to hold two solutions where there are many, and quickly loaded.
const VARIABLES_OF_A_PART: usize = 28;

/// After this many conflicts, a puzzle with sums starts afresh with more implied clauses, which cost an easy puzzle more
/// than they save.
const CONFLICTS_OF_A_HARD_PUZZLE: u64 = 1000;

pub(super) fn solve(
    puzzle: &Puzzle,
    geometry: &Geometry,
    limit: u64,
    deadline: &Deadline,
    most_conflicts: Option<u64>,
    level: Level,
) -> Answer {
    let mut search = ResidualSolver { limit, deadline, most_conflicts, level, conflicts: None };
    let answer = Board::new(puzzle, geometry).and_then(|board| search.run(board)).unwrap_or_default();
    Answer { effort: search.conflicts.unwrap_or(0), propagated: search.conflicts.is_none(), ..answer }
}

struct ResidualSolver<'a> {
    limit: u64,
    deadline: &'a Deadline,
    most_conflicts: Option<u64>,
    level: Level,
    /// `None` until varisat has run.
    conflicts: Option<u64>,
}

impl ResidualSolver<'_> {
    fn run(&mut self, mut board: Board) -> Result<Answer, Refuted> {
        if cages::suit(board.geometry) {
            cages::narrow(&mut board, self.deadline)?;
            if board.is_full() {
                return Ok(only_solution(&board));
            }
        }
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
        Ok(only_solution(&board))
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
        let Some(most) =
            self.most_conflicts.filter(|&most| most > CONFLICTS_OF_A_HARD_PUZZLE && has_sums(board.geometry))
        else {
            return self.attempt(board, Help::Usual, self.most_conflicts);
        };
        let first = self.attempt(board, Help::Usual, Some(CONFLICTS_OF_A_HARD_PUZZLE));
        if !first.gave_up || first.effort <= CONFLICTS_OF_A_HARD_PUZZLE {
            return first;
        }
        let second = self.attempt(board, Help::Thorough, Some(most));
        // What was found before giving up still counts.
        if second.gave_up && first.count > second.count { first } else { second }
    }

    fn attempt(&mut self, board: &Board, help: Help, most_conflicts: Option<u64>) -> Answer {
        let mut backend = Backend::new(self.deadline, most_conflicts);
        let encoded = encode::residual(board, help, self.deadline, |clause| backend.add_clause(clause));
        let answer = backend.count(board.geometry, &board.digits(), encoded, self.limit);
        *self.conflicts.get_or_insert(0) += answer.effort;
        answer
    }
}

fn has_sums(geometry: &Geometry) -> bool {
    let primitives = &geometry.primitives;
    !primitives.sums.is_empty() || primitives.sets.iter().any(|set| matches!(set.shape, SetShape::Cage(_)))
}

fn only_solution(full: &Board) -> Answer {
    let mut answer = Answer::default();
    answer.found(|| full.geometry.grid(&full.digits()));
    answer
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
