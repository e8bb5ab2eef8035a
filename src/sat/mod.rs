//! The SAT engine: turn the puzzle into clauses, let varisat find a model, forbid it, and ask again.

mod automaton;
mod backend;
pub(crate) mod batch;
mod cages;
mod encode;
mod formula;
mod geometry;
mod groups;
mod implied;
mod limits;
mod lower;
mod places;
mod primitive;
mod probe;
mod propagate;
mod residual;
mod simplify;
#[cfg(test)]
mod tests;
mod tight;

pub(crate) use formula::Formula;
pub use formula::{FormulaTooLarge, to_dimacs, try_to_dimacs};
pub(crate) use limits::Abandoned;

use crate::puzzle::Puzzle;
use crate::search::{Answer, Query};
use backend::Backend;
use fearless_simd::Level;
use geometry::Geometry;

/// Which formula varisat is given. Both have the same solutions.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Encoding {
    /// Only what unit propagation and failed-literal probing leave open, which for most 9x9 puzzles is nothing.
    #[default]
    Residual,
    /// The whole textbook formula, as in an export or a certificate. Many times slower.
    Full,
}

pub(crate) fn solve(puzzle: &Puzzle, query: &Query, encoding: Encoding, level: Level) -> Answer {
    let deadline = query.deadline();
    let Ok(geometry) = Geometry::of(puzzle.rules(), &deadline) else { return Answer::UNFINISHED };
    // On a classic grid this small varisat needs milliseconds at worst, so it is spared the cost of being watched.
    let watched = query.measure || geometry.size() > 9 || !puzzle.rules().is_classic();
    let most_conflicts = watched.then_some(query.most_effort);
    match encoding {
        Encoding::Residual => residual::solve(puzzle, &geometry, query.limit, &deadline, most_conflicts, level),
        Encoding::Full => {
            let mut backend = Backend::new(&deadline, most_conflicts);
            let encoded = encode::whole(puzzle, &geometry, None, &deadline, |clause| backend.add_clause(clause));
            backend.count(&geometry, &vec![0; geometry.cells()], encoded, query.limit)
        }
    }
}
