//! The many small questions of a diagnosis, asked of one fast engine within one shared time limit.

use crate::puzzle::{Cell, Grid, Puzzle};
use crate::verify::{Disagreement, Engine, Verdict, Verifier};
use std::time::{Duration, Instant};

pub(super) type Given = (Cell, u8);

/// The puzzle with these digits written in; 0 blanks a cell.
pub(super) fn changed(puzzle: &Puzzle, changes: &[Given]) -> Puzzle {
    let write = |puzzle: Puzzle, &(cell, digit): &Given| puzzle.with_given(cell, digit);
    changes.iter().try_fold(puzzle.clone(), write).expect("the changes are on the board")
}

/// The puzzle's rules with no given.
pub(super) fn emptied(puzzle: &Puzzle) -> Puzzle {
    let blank = Grid::from_cells(&vec![0; puzzle.givens().cells().len()]);
    blank.and_then(|blank| Puzzle::with_rules(blank, puzzle.rules().clone())).expect("the size is unchanged")
}

pub(super) struct Search<'a> {
    verifier: &'a Verifier,
    started: Instant,
    allowance: Duration,
}

impl<'a> Search<'a> {
    /// A search that may use one part in `parts` of the verifier's time limit.
    pub fn new(verifier: &'a Verifier, parts: u32) -> Self {
        let allowance = verifier.query(2).timeout.map_or(Duration::MAX, |timeout| timeout / parts);
        Self { verifier, started: Instant::now(), allowance }
    }

    fn left(&self) -> Duration {
        self.allowance.saturating_sub(self.started.elapsed())
    }

    pub fn is_over(&self) -> bool {
        self.left().is_zero() || self.verifier.query(2).deadline().passed()
    }

    /// The verifier with its own engines, and an even share of the time left for each of that many searches.
    pub fn thorough(&self, searches: usize) -> Verifier {
        self.verifier.clone().timeout(self.left() / searches.max(1) as u32)
    }

    /// The same with one engine alone.
    pub fn quick(&self, engine: Engine, searches: usize) -> Verifier {
        self.thorough(searches).engines([engine])
    }

    /// Drops givens for as long as `base` with the rest of them keeps a verdict that more givens never take away.
    /// Returns those that are left, and whether each was shown to be needed.
    pub fn shrink(
        &self,
        base: &Puzzle,
        givens: Vec<Given>,
        holds: fn(&Verdict) -> bool,
    ) -> Result<(Vec<Given>, bool), Disagreement> {
        let (mut needed, mut open) = (Vec::new(), givens);
        // Crook is the quicker by far, but SAT settles the sparse grids on which guessing is lost.
        for (engine, patience) in [(Engine::Crook, 4), (Engine::Sat, 1)] {
            let (mut unsettled, mut stride) = (Vec::new(), 1);
            while !open.is_empty() && !self.is_over() {
                let kept = open.len().saturating_sub(stride);
                let trial = changed(base, &[&needed[..], &unsettled, &open[..kept]].concat());
                let verdict = self.quick(engine, patience * open.len()).verify(&trial)?.into_verdict();
                if holds(&verdict) {
                    open.truncate(kept);
                    stride += 1;
                } else if open.len() - kept > 1 {
                    stride = 1;
                } else {
                    let list = if matches!(verdict, Verdict::Undecided(_)) { &mut unsettled } else { &mut needed };
                    list.extend(open.pop());
                }
            }
            open.append(&mut unsettled);
        }
        let is_minimal = open.is_empty();
        needed.append(&mut open);
        needed.sort_unstable();
        Ok((needed, is_minimal))
    }
}
