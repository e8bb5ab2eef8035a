//! Guessing and backtracking on a board of any size.
//!
//! A guess goes to the choice with the fewest options for the contradictions that it has been in. A run that meets
//! too many of those without a solution starts again from the top with what it has learnt. It leaves its path behind,
//! and later runs strike out whatever that path had finished with, so each solution is still found exactly once.

use super::bits;
use super::board::{Board, Contradiction, MADE};
use super::layout::{Candidate, Layout};
use super::sums::{Sum, sums};
use crate::puzzle::Puzzle;
use crate::search::{Answer, Deadline};

const FIRST_PATIENCE: u64 = 50;
const STEPS_PER_LOOK_AT_THE_CLOCK: u64 = 32;

pub(super) fn solve(puzzle: &Puzzle, limit: u64, deadline: &Deadline) -> Answer {
    let layout = Layout::new(puzzle.rules());
    let sums = sums(puzzle.rules(), &layout);
    let mut search = Search {
        layout: &layout,
        sums: &sums,
        board: Board::new(puzzle, &layout, &sums),
        path: Vec::new(),
        depth: 0,
        old_paths: Vec::new(),
        weights: vec![1.0; layout.choice_count()],
        bump: 1.0,
    };
    search.count(limit, deadline)
}

#[derive(Clone, Copy)]
enum Step {
    Guess(Candidate),
    /// Under the guesses before this step, every solution with the candidate has been counted.
    Finished(Candidate),
}

struct Search<'a> {
    layout: &'a Layout,
    sums: &'a [Sum],
    board: Board<'a>,
    path: Vec<Step>,
    /// The guesses in `path`.
    depth: usize,
    old_paths: Vec<Vec<Step>>,
    weights: Vec<f32>,
    bump: f32,
}

impl Search<'_> {
    fn count(&mut self, limit: u64, deadline: &Deadline) -> Answer {
        let mut answer = Answer::default();
        let (mut patience, mut failures) = (FIRST_PATIENCE, 0);
        for step in 1u64.. {
            if step.is_multiple_of(STEPS_PER_LOOK_AT_THE_CLOCK) && deadline.passed() {
                answer.gave_up = true;
                break;
            }
            if let Err(contradiction) = self.deduce() {
                self.blame(contradiction);
                failures += 1;
            } else if let Some(candidate) = self.choose() {
                self.guess(candidate);
                answer.effort += 1;
                continue;
            } else {
                answer.found(|| self.board.solution());
                failures = 0;
            }
            if answer.count >= limit || !self.backtrack() {
                break;
            }
            if failures >= patience && self.depth > 0 {
                self.restart();
                (patience, failures) = (patience + patience / 8, 0);
            }
        }
        answer
    }

    fn deduce(&mut self) -> Result<(), Contradiction> {
        loop {
            self.board.deduce()?;
            if !self.old_paths.iter().any(|path| strike_finished(&mut self.board, path)) {
                return Ok(());
            }
        }
    }

    fn guess(&mut self, candidate: Candidate) {
        self.board.save();
        self.path.push(Step::Guess(candidate));
        self.depth += 1;
        self.board.place(candidate);
    }

    /// Takes back the last guess and strikes it out. False if there is none.
    fn backtrack(&mut self) -> bool {
        while let Some(step) = self.path.pop() {
            if let Step::Guess(candidate) = step {
                self.depth -= 1;
                self.board.restore(self.depth);
                self.board.keep(candidate.cell, !(1 << candidate.digit));
                self.path.push(Step::Finished(candidate));
                return true;
            }
        }
        false
    }

    fn restart(&mut self) {
        self.board.restore(0);
        self.depth = 0;
        self.old_paths.push(std::mem::take(&mut self.path));
    }

    fn blame(&mut self, contradiction: Contradiction) {
        let (weights, bump) = (&mut self.weights, self.bump);
        match contradiction {
            Contradiction::Choice(choice) => weights[choice] += bump,
            Contradiction::Unit(unit) => {
                self.layout.cells(unit).iter().for_each(|&cell| weights[usize::from(cell)] += bump / 4.0);
            }
            Contradiction::Sum(sum) => self.sums[sum].cells.iter().for_each(|&cell| weights[cell] += bump),
        }
    }

    /// The next guess; `None` when the board is full.
    fn choose(&self) -> Option<Candidate> {
        let (mut best, mut best_score) = (None, 0.0);
        for (choice, (&options, weight)) in self.board.options().iter().zip(&self.weights).enumerate() {
            if options & MADE == 0 {
                let score = weight / options.count_ones() as f32;
                if score > best_score {
                    (best, best_score) = (Some(choice), score);
                }
            }
        }
        let choice = best?;
        bits(self.board.options()[choice]).next().map(|option| self.layout.candidate(choice, option))
    }
}

/// Follows an old path as far as its guesses hold, and strikes out what it had finished with there.
fn strike_finished(board: &mut Board, path: &[Step]) -> bool {
    let mut progress = false;
    for &step in path {
        match step {
            Step::Guess(Candidate { cell, digit }) if board.markup(cell) == 1 << digit => {}
            Step::Guess(_) => break,
            Step::Finished(Candidate { cell, digit }) => progress |= board.keep(cell, !(1 << digit)),
        }
    }
    progress
}
