//! varisat's share of the classic puzzles: one solver holds the whole formula, and each puzzle is a set of assumptions.

use super::formula::{CELLS, DIGITS};
use crate::puzzle::{Grid, Puzzle};
use crate::sat::encode;
use crate::sat::geometry::Geometry;
use crate::search::{Answer, Deadline};
use std::cell::RefCell;
use varisat::{ExtendFormula, Lit, Solver};

/// What varisat learns from one hard puzzle slows it down on the next, so it is replaced after this many. Keeping it
/// for 100 of the hardest takes 2.6 times as long.
const LIFETIME: u32 = 8;

struct Loaded {
    solver: Solver<'static>,
    puzzles: u32,
}

/// Counts up to `limit`. Which solutions it finds depends on the puzzles that this thread has solved before.
pub(super) fn solve(givens: &[u8; CELLS], limit: u64, deadline: &Deadline) -> Answer {
    // Loading the clauses takes several times as long as solving an easy puzzle.
    thread_local!(static KEPT: RefCell<Option<Loaded>> = const { RefCell::new(None) });
    let mut loaded = KEPT.take().unwrap_or_else(Loaded::new);
    let answer = loaded.count(givens, limit, deadline);
    KEPT.set((loaded.puzzles < LIFETIME).then_some(loaded));
    answer
}

impl Loaded {
    fn new() -> Self {
        let (blank, mut solver) = (Puzzle::nine([0; CELLS]), Solver::new());
        let loaded = Geometry::of(blank.rules(), &Deadline::NEVER).and_then(|geometry| {
            encode::whole(&blank, &geometry, None, &Deadline::NEVER, |clause| solver.add_clause(clause))
        });
        assert!(loaded.is_ok(), "a classic formula is small, and there is no deadline");
        Self { solver, puzzles: 0 }
    }

    fn count(&mut self, givens: &[u8; CELLS], limit: u64, deadline: &Deadline) -> Answer {
        let holds = |cell: usize, digit: u8| encode::holds(cell, digit.into(), DIGITS);
        // A clause that forbids a solution binds only while this is assumed, and so spares later puzzles.
        let this_puzzle = self.solver.new_lit();
        let given = (0..CELLS).filter(|&cell| givens[cell] != 0).map(|cell| holds(cell, givens[cell]));
        self.solver.assume(&given.chain([this_puzzle]).collect::<Vec<Lit>>());
        self.puzzles += 1;

        let mut answer = Answer::default();
        while answer.count < limit {
            let result = if deadline.passed() { None } else { self.solver.solve().ok() };
            answer.gave_up = result.is_none();
            let Some(model) = result.and_then(|_| self.solver.model()) else { break };
            let mut cells = [0; CELLS];
            for literal in model.iter().filter(|literal| literal.is_positive() && literal.index() < CELLS * DIGITS) {
                cells[literal.index() / DIGITS] = (literal.index() % DIGITS + 1) as u8;
            }
            answer.found(|| Grid::nine(cells));
            let differs = (0..CELLS).filter(|&cell| givens[cell] == 0).map(|cell| !holds(cell, cells[cell]));
            self.solver.add_clause(&differs.chain([!this_puzzle]).collect::<Vec<Lit>>());
        }
        self.solver.add_clause(&[!this_puzzle]);
        answer
    }
}
