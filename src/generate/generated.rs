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
        let short_of_chains = || progress(&self.puzzle, Level::Extreme)?.level;
        let is_diabolical = || self.puzzle.rules().is_classic() || Reasoner::new().rate(&self.puzzle).is_ok();
        self.level.or_else(short_of_chains).or_else(|| is_diabolical().then_some(Level::Diabolical))
    }

    /// Whether it was built up as a variant, and not carved as a classic puzzle is.
    pub(crate) fn is_variant(&self) -> bool {
        self.level.is_some()
    }
}
