//! When two puzzles are the same one: canonical forms, disguises, and the symmetries of a clue pattern.

mod disguise;
mod minlex;
mod relabel;
mod swaps;
mod symmetry;
#[cfg(test)]
mod tests;

pub use disguise::disguise;
pub use symmetry::Symmetry;

use crate::puzzle::Puzzle;

/// The changes that a canonical form sees through. They depend on the puzzle's rules alone.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Equivalence {
    /// A classic 9x9: relabelling, transposition, and swaps of bands, stacks, and the rows and columns within them.
    Isomorphism,
    /// Other boards and variants: relabelling of the digits alone.
    Relabelling,
    /// Puzzles with a rule in which the values of digits count, such as cages or thermometers: no change at all.
    Identity,
}

impl Equivalence {
    /// What [`canonical`] sees through for this puzzle.
    pub fn of(puzzle: &Puzzle) -> Self {
        match puzzle.as_nine() {
            Some(_) => Self::Isomorphism,
            None if relabel::keeps_rules(puzzle.rules()) => Self::Relabelling,
            None => Self::Identity,
        }
    }

    /// `isomorphism`, `relabelling` or `identity`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Isomorphism => "isomorphism",
            Self::Relabelling => "relabelling",
            Self::Identity => "identity",
        }
    }
}

/// The one puzzle that stands for this puzzle and all its disguises.
///
/// For a classic 9x9 it is the minlex form: the least `line` string, with a blank lowest, over all 3,359,232
/// rearrangements and every relabelling. The givens need not be solvable or even free of clashes.
/// [`Equivalence`] says what it is for other puzzles.
///
/// ```
/// use ninefold::{Puzzle, canonical, internal::disguise};
///
/// let line = ".395........8...7.....1.9.41..4....3...........7...86...67.82...1..9...5.....1..8";
/// let puzzle = Puzzle::new(line.parse()?)?;
/// let copy = disguise(&puzzle, 7);
/// assert_ne!(copy, puzzle);
/// assert_eq!(canonical(&copy), canonical(&puzzle));
/// # Ok::<(), ninefold::BoardError>(())
/// ```
pub fn canonical(puzzle: &Puzzle) -> Puzzle {
    match puzzle.as_nine() {
        Some(cells) => Puzzle::nine(minlex::minlex(cells)),
        None => relabel::in_order_of_appearance(puzzle),
    }
}
