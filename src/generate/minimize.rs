//! Removing the clues that a unique puzzle does not need.

use super::carve::{Carver, Oracle};
use super::draft::Draft;
use super::houses::Board;
use super::random::Random;
use crate::canon::Symmetry;
use crate::puzzle::Puzzle;
use crate::verify::{Disagreement, Verdict, Verifier};

/// A puzzle without its needless clues; see [`Verifier::minimize`].
#[derive(Clone, Debug)]
pub struct Minimized {
    puzzle: Puzzle,
    verdict: Verdict,
    is_finished: bool,
}

impl Minimized {
    /// The puzzle that is left. One that was not found unique is unchanged.
    pub fn puzzle(&self) -> &Puzzle {
        &self.puzzle
    }

    /// The verdict on [`Self::puzzle`].
    pub fn verdict(&self) -> &Verdict {
        &self.verdict
    }

    /// Whether the puzzle is unique and every clue was settled within the time limit.
    pub fn is_finished(&self) -> bool {
        self.is_finished
    }
}

impl Verifier {
    /// Removes the clues that each unique puzzle does not need, and verifies what is left, on the calling thread.
    ///
    /// Clues are tried in an order that depends only on `seed` and the puzzle. With a symmetry they go only together
    /// with their images, so a symmetric puzzle stays symmetric but may keep a clue that could go alone.
    ///
    /// ```
    /// use ninefold::{Puzzle, Symmetry, Verifier};
    ///
    /// let full = Puzzle::new("1234341221434321".parse()?)?;
    /// let minimized = Verifier::new().minimize([&full], Symmetry::None, 0).remove(0)?;
    /// assert!(minimized.is_finished() && minimized.puzzle().givens().clue_count() <= 6);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn minimize<'a>(
        &self,
        puzzles: impl IntoIterator<Item = &'a Puzzle>,
        symmetry: Symmetry,
        seed: u64,
    ) -> Vec<Result<Minimized, Disagreement>> {
        let puzzles: Vec<&Puzzle> = puzzles.into_iter().collect();
        let unchanged = |puzzle: &Puzzle, verdict| Minimized { puzzle: puzzle.clone(), verdict, is_finished: false };
        let outcomes = puzzles.iter().zip(self.verify_batch(puzzles.iter().copied()));
        let mut results: Vec<_> =
            outcomes.map(|(puzzle, outcome)| Ok(unchanged(puzzle, outcome?.into_verdict()))).collect();
        let is_unique =
            |result: &&mut Result<Minimized, _>| matches!(result, Ok(Minimized { verdict: Verdict::Unique(_), .. }));
        let mut unique: Vec<_> = results.iter_mut().filter(is_unique).collect();
        // Only classic 9x9s gain from company; any other puzzle has the time limit to itself.
        let is_nine = |result: &Result<Minimized, _>| result.as_ref().is_ok_and(|it| it.puzzle.as_nine().is_some());
        for group in unique.chunk_by_mut(|a, b| is_nine(a) && is_nine(b)) {
            let carved =
                self.carve_alike(&group.iter().flat_map(|result| result.as_ref()).collect::<Vec<_>>(), symmetry, seed);
            let outcomes = self.verify_batch(carved.iter().map(|(puzzle, _)| puzzle));
            for ((result, (puzzle, is_finished)), outcome) in group.iter_mut().zip(carved).zip(outcomes) {
                match outcome.map(|outcome| outcome.into_verdict()) {
                    Ok(verdict @ Verdict::Unique(_)) => **result = Ok(Minimized { puzzle, verdict, is_finished }),
                    Ok(_) => {}
                    Err(disagreement) => **result = Err(disagreement),
                }
            }
        }
        results
    }

    /// What is left of unique puzzles that share their rules, and whether all of its clues were settled.
    fn carve_alike(&self, unique: &[&Minimized], symmetry: Symmetry, seed: u64) -> Vec<(Puzzle, bool)> {
        let carver = Carver::new(unique[0].puzzle.rules(), symmetry, Oracle::Search, self);
        let start = |it: &&Minimized| {
            let Verdict::Unique(solution) = &it.verdict else { unreachable!("only unique puzzles are carved") };
            let givens = it.puzzle.givens().cells();
            let mut draft =
                Draft::new(Board::new(&carver.houses, givens), solution.cells().to_vec(), carver.given_orbits(givens));
            Random::new(seed, givens).shuffle(&mut draft.untried);
            draft
        };
        let mut drafts: Vec<Draft> = unique.iter().map(start).collect();
        let deadline = self.query(1).deadline();
        carver.carve(&mut drafts, || deadline.passed());
        drafts.iter().map(|draft| (carver.puzzle(draft), !draft.gave_up)).collect()
    }
}
