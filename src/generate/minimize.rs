//! Removing the clues that a unique puzzle does not need.

use super::carve::{Carver, Oracle, refuted};
use super::draft::Draft;
use super::houses::Board;
use super::random::Random;
use crate::canon::Symmetry;
use crate::puzzle::{Cell, Puzzle};
use crate::verify::{Disagreement, Engine, Outcome, Verdict, Verifier};
use itertools::izip;
use std::time::Duration;

/// One clue's search gets only a share of the time limit, so that what is left can still be verified within it.
const SEARCHES_IN_THE_LIMIT: u32 = 20;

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
        let unique: Vec<Start> = (results.iter().enumerate())
            .filter_map(|(index, result)| match result {
                Ok(Minimized { verdict: Verdict::Unique(solution), .. }) => {
                    Some(Start { index, puzzle: puzzles[index], solution: solution.cells().to_vec() })
                }
                _ => None,
            })
            .collect();
        // Only classic 9x9s gain from company; any other puzzle has the time limit to itself.
        for group in unique.chunk_by(|a, b| a.puzzle.as_nine().is_some() && b.puzzle.as_nine().is_some()) {
            let carved = match group {
                [start] if !start.puzzle.is_plain() => {
                    self.carve_any(start.puzzle, symmetry, seed).map(|one| vec![one])
                }
                _ => Ok(self.carve_alike(group, symmetry, seed)),
            };
            let carved = match carved {
                Ok(carved) => carved,
                Err(disagreement) => {
                    results[group[0].index] = Err(disagreement);
                    continue;
                }
            };
            let outcomes = self.verify_batch(carved.iter().map(|(puzzle, _)| puzzle));
            for (start, (puzzle, is_finished), outcome) in izip!(group, carved, outcomes) {
                match outcome.map(Outcome::into_verdict) {
                    Ok(verdict @ Verdict::Unique(_)) => {
                        results[start.index] = Ok(Minimized { puzzle, verdict, is_finished });
                    }
                    Ok(Verdict::Undecided(_)) => {}
                    Ok(verdict) => results[start.index] = Err(refuted(&puzzle, &verdict)),
                    Err(disagreement) => results[start.index] = Err(disagreement),
                }
            }
        }
        results
    }

    fn for_one_clue(&self) -> Self {
        self.clone().timeout(self.query(1).timeout.map_or(Duration::MAX, |all| all / SEARCHES_IN_THE_LIMIT))
    }

    /// What is left of a puzzle on any board, and whether all of its clues were settled. Each takes a whole search.
    fn carve_any(&self, puzzle: &Puzzle, symmetry: Symmetry, seed: u64) -> Result<(Puzzle, bool), Disagreement> {
        let (geometry, givens) = (puzzle.geometry(), puzzle.givens());
        let is_whole = |orbit: &Vec<Cell>| orbit.iter().all(|&cell| givens.get(cell).is_some());
        let (mut orbits, mut strays) = (Vec::new(), Vec::new());
        for (cell, _) in givens.filled() {
            match symmetry.orbit_on(cell, &geometry) {
                orbit if !is_whole(&orbit) => strays.push(vec![cell]),
                orbit if orbit[0] == cell => orbits.push(orbit),
                _ => {}
            }
        }
        Random::new(seed, givens.ordinals()).shuffle(&mut orbits);
        let (searcher, deadline) = (self.for_one_clue().engines([Engine::Native]), self.query(1).deadline());
        let (mut left, mut is_finished) = (puzzle.clone(), true);
        for orbit in strays.iter().chain(&orbits) {
            if deadline.passed() {
                return Ok((left, false));
            }
            let thinned = orbit.iter().try_fold(left.clone(), |rest, &cell| rest.with_cell(cell, None));
            let thinned = thinned.expect("the cells are on the board");
            match searcher.verify(&thinned)?.verdict() {
                Verdict::Unique(_) => left = thinned,
                Verdict::Multiple(..) => {}
                Verdict::Undecided(_) => is_finished = false,
                verdict @ Verdict::Unsolvable => return Err(refuted(&thinned, verdict)),
            }
        }
        Ok((left, is_finished))
    }

    /// What is left of puzzles that share their rules, and whether all of its clues were settled.
    fn carve_alike(&self, starts: &[Start], symmetry: Symmetry, seed: u64) -> Vec<(Puzzle, bool)> {
        let searcher = self.for_one_clue();
        let carver = Carver::new(starts[0].puzzle.rules(), symmetry, Oracle::Search, &searcher);
        let mut drafts: Vec<Draft> = starts.iter().map(|start| start.draft(&carver, seed)).collect();
        let deadline = self.query(1).deadline();
        carver.carve(&mut drafts, || deadline.passed());
        drafts.iter().map(|draft| (carver.puzzle(draft), !draft.gave_up)).collect()
    }
}

/// A unique puzzle, and its place among the results.
struct Start<'a> {
    index: usize,
    puzzle: &'a Puzzle,
    solution: Vec<u8>,
}

impl Start<'_> {
    fn draft<'c>(&self, carver: &'c Carver, seed: u64) -> Draft<'c> {
        let givens = self.puzzle.givens().cells();
        let mut untried = carver.given_orbits(givens);
        Random::new(seed, givens).shuffle(&mut untried);
        // Clues that break the symmetry are tried first, each by itself.
        let mut strays = givens.to_vec();
        untried.iter().copied().flatten().for_each(|&cell| strays[cell] = 0);
        untried.extend(carver.lone_givens(&strays));
        Draft::new(Board::new(&carver.houses, givens), self.solution.clone(), untried)
    }
}
