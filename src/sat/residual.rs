//! The residual formula: simplify, then give varisat the clauses that are left.

use super::backend::{Backend, Choice};
use super::cage::{self, Helpers};
use super::geometry::Geometry;
use super::groups::{Groups, Variable};
use super::propagate::{Board, Refuted, is_open};
use super::{bits, grid, simplify};
use crate::puzzle::{Cage, Puzzle};
use crate::search::{Answer, Deadline};
use varisat::{ExtendFormula, Lit};

/// The size of a part: likely to hold two solutions where there are many, and quickly loaded.
const VARIABLES_OF_A_PART: usize = 28;

pub(super) fn solve(puzzle: &Puzzle, geometry: &Geometry, limit: u64, deadline: &Deadline, watched: bool) -> Answer {
    let mut search = Search { cages: puzzle.rules().cages(), limit, deadline, watched, conflicts: None };
    let answer = Board::new(puzzle, geometry).and_then(|board| search.run(board)).unwrap_or_default();
    Answer { effort: search.conflicts.unwrap_or(0), propagated: search.conflicts.is_none(), ..answer }
}

struct Search<'a> {
    cages: &'a [Cage],
    limit: u64,
    deadline: &'a Deadline,
    watched: bool,
    /// `None` until varisat has run.
    conflicts: Option<u64>,
}

impl Search<'_> {
    fn run(&mut self, mut board: Board) -> Result<Answer, Refuted> {
        let survey = simplify::probe(&mut board, self.deadline)?;
        if !self.cages.is_empty() {
            // Simplification knows nothing of sums, so more of it would not pay, and a full board may be wrong.
            return Ok(self.ask_varisat(&board));
        }
        if let Some(survey) = survey {
            if let Some(answer) = self.reach_limit_in_a_part(&board) {
                return Ok(answer);
            }
            simplify::look_ahead(&mut board, survey)?;
        }
        if !board.is_full() {
            return Ok(self.ask_varisat(&board));
        }
        let mut answer = Answer::default();
        answer.found(|| grid(&board.digits()));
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
        let choices = encode(board, self.cages, backend.clauses());
        let answer = backend.count(&board.digits(), &choices, self.limit);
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

fn encode(board: &Board, cages: &[Cage], clauses: &mut impl ExtendFormula) -> Vec<Choice> {
    let groups = Groups::of(board);
    let mut clause = Vec::new();
    for (group, members) in groups.iter() {
        if group.is_required {
            clause.clear();
            clause.extend(members.iter().map(|&member| literal(member)));
            clauses.add_clause(&clause);
        }
        for (at, &first) in members.iter().enumerate() {
            for &second in &members[..at] {
                let [a, b] = [first, second].map(|member| groups.meaning(member).0);
                if !group.unit.is_some_and(|unit| board.geometry.meet_before(unit.into(), a, b)) {
                    clauses.add_clause(&[!literal(first), !literal(second)]);
                }
            }
        }
    }
    let mut helpers = Helpers::after(groups.variable_count());
    for cage in cages {
        rest_of(cage, board, &groups).encode(&mut helpers, clauses);
    }
    let choice = |variable| {
        let (cell, digit) = groups.meaning(variable);
        Choice { literal: literal(variable), cell: cell as u16, digit: digit as u8 + 1 }
    };
    (0..groups.variable_count() as Variable).map(choice).collect()
}

fn rest_of(cage: &Cage, board: &Board, groups: &Groups) -> cage::Rest {
    let size = board.geometry.size();
    let mut rest = cage::Rest::new(cage, size);
    for cell in cage.cells().iter().map(|cell| cell.index(size)) {
        let digits = board.candidates()[cell];
        if is_open(digits) {
            rest.open(bits(digits).map(|digit| (digit + 1, literal(groups.variable(cell, digit)))));
        } else {
            rest.decided(digits.trailing_zeros() as usize + 1);
        }
    }
    rest
}

/// varisat tries "false" first, and placing a digit propagates more than ruling one out.
fn literal(variable: Variable) -> Lit {
    Lit::from_index(variable.into(), false)
}
