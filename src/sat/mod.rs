//! The SAT engine: turn the puzzle into clauses, let varisat find a model, forbid it, and ask again.

mod backend;
mod cage;
mod formula;
mod geometry;
mod propagate;
mod residual;
#[cfg(test)]
mod tests;
mod whole;

pub(crate) use formula::Formula;
pub use formula::to_dimacs;

use crate::puzzle::{Grid, Puzzle};
use crate::search::{Answer, Query};
use backend::Backend;
use geometry::Geometry;
use propagate::Board;

/// Which formula varisat is given. Both have the same solutions.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Encoding {
    /// Only what unit propagation leaves open, which for an easy puzzle is nothing.
    #[default]
    Residual,
    /// The whole textbook formula, as in an export or a certificate. Many times slower.
    Full,
}

pub(crate) fn solve(puzzle: &Puzzle, query: &Query, encoding: Encoding) -> Answer {
    let geometry = Geometry::of(puzzle.rules());
    match encoding {
        Encoding::Residual => solve_residual(puzzle, &geometry, query),
        Encoding::Full => {
            let mut backend = Backend::new(query, true);
            let choices = whole::encode(puzzle, &geometry, backend.clauses()).choices;
            backend.count(&vec![0; geometry.cells()], &choices)
        }
    }
}

fn solve_residual(puzzle: &Puzzle, geometry: &Geometry, query: &Query) -> Answer {
    let mut decided = Answer { propagated: true, ..Answer::default() };
    let Some(board) = Board::propagated(puzzle, geometry) else { return decided };
    let cages = puzzle.rules().cages();
    if board.is_full() && cages.is_empty() {
        decided.found(|| grid(&board.digits()));
        return decided;
    }
    // varisat needs milliseconds at worst for a classic grid this small, so it is spared the cost of being watched.
    let is_quick = puzzle.size() <= 9 && puzzle.rules().is_classic();
    let mut backend = Backend::new(query, !is_quick);
    let choices = residual::encode(&board, cages, backend.clauses());
    backend.count(&board.digits(), &choices)
}

fn grid(digits: &[u8]) -> Grid {
    Grid::from_cells(digits).expect("the cells and digits are those of a puzzle")
}

/// The positions of the set bits, lowest first.
fn bits(mut mask: u32) -> impl Iterator<Item = usize> + Clone {
    std::iter::from_fn(move || {
        let bit = (mask != 0).then(|| mask.trailing_zeros() as usize);
        mask &= mask.wrapping_sub(1);
        bit
    })
}
