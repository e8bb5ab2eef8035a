//! What the generator hands over.

use crate::logic::{Level, Reasoner, progress};
use crate::puzzle::{Grid, Puzzle};

/// A new puzzle with its verified solution.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Generated {
    pub(super) puzzle: Puzzle,
    pub(super) solution: Grid,
    /// Where making the puzzle showed it.
    pub(super) level: Option<Level>,
    pub(super) is_variant: bool,
    pub(super) id: String,
}

impl Generated {
    /// The puzzle.
    pub fn puzzle(&self) -> &Puzzle {
        &self.puzzle
    }

    /// Its one solution.
    pub fn solution(&self) -> &Grid {
        &self.solution
    }

    /// A name such as `killer-3fa9c2d1-17`: the variant, a tag for the seed and the request, and its place in the run.
    pub fn id(&self) -> &str {
        &self.id
    }

    /// The level that [`rate`](crate::rate) gives it. A puzzle of a [`Variant`](super::Variant) always has one.
    pub fn level(&self) -> Option<Level> {
        self.level.or_else(|| level_of(&self.puzzle))
    }

    /// Whether it was built up as a variant, and not carved as a classic puzzle is.
    pub(crate) fn is_variant(&self) -> bool {
        self.is_variant
    }
}

/// The level of a unique puzzle. A classic one that the extreme techniques leave unfinished is diabolical whatever
/// the slow ones would do, so those are not tried.
pub(super) fn level_of(puzzle: &Puzzle) -> Option<Level> {
    let is_diabolical = || puzzle.rules().is_classic() || Reasoner::new().rate(puzzle).is_ok();
    progress(puzzle, Level::Extreme)?.level.or_else(|| is_diabolical().then_some(Level::Diabolical))
}
