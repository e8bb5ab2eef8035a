//! Many small questions about one puzzle, asked within one shared time limit.

use crate::puzzle::Puzzle;
use crate::search::Deadline;
use crate::verify::{Disagreement, Engine, Verdict, Verifier};

/// How many classic 9x9s are tried between two looks at the clock: enough to keep the lanes busy.
const LANE_BATCH: usize = 64;

/// A verifier, and the time by which all its work must end.
pub(crate) struct Budget<'a> {
    verifier: &'a Verifier,
    deadline: Deadline,
}

impl<'a> Budget<'a> {
    /// One timeout of the verifier, from now.
    pub fn new(verifier: &'a Verifier) -> Self {
        Self { verifier, deadline: verifier.deadline() }
    }

    /// One part in `parts` of what is left of this budget, from now.
    pub fn share(&self, parts: u32) -> Self {
        Self { verifier: self.verifier, deadline: self.deadline.at_most(self.deadline.left() / parts) }
    }

    pub fn is_spent(&self) -> bool {
        self.deadline.passed()
    }

    /// The verifier's own engines. One that is stuck leaves half of the time to the others.
    pub fn thorough(&self) -> Verifier {
        self.for_searches(2)
    }

    /// The verdict of the verifier's own engines.
    pub fn confirm(&self, puzzle: &Puzzle) -> Result<Verdict, Disagreement> {
        Ok(self.thorough().verify(puzzle)?.into_verdict())
    }

    /// One engine alone, with an even share of what is left for each of that many searches.
    pub fn quick(&self, engine: Engine, searches: usize) -> Verifier {
        self.for_searches(searches).engines([engine])
    }

    fn for_searches(&self, searches: usize) -> Verifier {
        self.verifier.within(&self.deadline).timeout(self.deadline.left() / searches.max(1) as u32)
    }

    /// How many variations of this puzzle to give the native engine at once.
    pub fn batch_size(puzzle: &Puzzle) -> usize {
        if puzzle.as_nine().is_some() { LANE_BATCH } else { 1 }
    }
}
