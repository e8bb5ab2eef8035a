//! Guessing and backtracking on any board.
//!
//! A run that meets too many contradictions without a solution starts again from the top, where the guesses now go
//! to the choices that gave trouble. It leaves its path behind, and later runs strike out whatever that path had
//! finished with, so each solution is still found exactly once.
//!
//! Guesses may go to cells that are mere working. Once such a guess has led to a solution, the path is laid again
//! through the other cells alone, so that backtracking rules out every way to fill the working cells at once.

use super::bits::{only, up_to};
use super::board::{Board, Contradiction, MADE};
use super::deducer::{Deducer, Stop};
use super::equation::Equation;
use super::guesser::Guesser;
use super::implied::Implier;
use super::layout::{Candidate, Layout};
use super::lower::lower;
use super::model::Model;
use super::propagators::Kind;
use crate::puzzle::{Constraint, Puzzle};
use crate::search::{Answer, Deadline};
use itertools::iproduct;

/// The contradictions in a row that end the first run. Each later run bears half as many more, or under
/// general rules a quarter.
pub(super) const FIRST_RESTART: u64 = 50;

/// After this many contradictions in all, a puzzle is worth a longer search for implied equations.
const CONTRADICTIONS_OF_A_HARD_PUZZLE: u64 = 400;

/// Each candidate is first tried by itself once there has been a contradiction for so many of them.
const CANDIDATES_PER_CONTRADICTION: u64 = 4;
/// That is done again whenever the contradictions have grown so many times.
const GROWTH_BETWEEN_TRIALS: u64 = 8;

const SUMS_PER_LOOK_AT_THE_CLOCK: usize = 32;

pub(super) fn solve(puzzle: &Puzzle, bounds: Bounds, deadline: &Deadline) -> Answer {
    let Some(model) = lower(puzzle, deadline) else { return Answer::UNFINISHED };
    let layout = Layout::new(&model);
    let mut solutions = [None, None];
    let Some(mut search) = Search::new(puzzle, model, &layout, deadline) else { return Answer::UNFINISHED };
    let answer = search.explore(bounds, deadline, |board| {
        if let Some(free) = solutions.iter_mut().find(|solution| solution.is_none()) {
            *free = Some(board.solution());
        }
    });
    Answer { solutions, ..answer }
}

/// How far a search goes.
#[derive(Clone, Copy)]
pub(super) struct Bounds {
    pub solutions: u64,
    pub guesses: u64,
    pub first_restart: u64,
}

#[derive(Clone, Copy)]
enum Step {
    Guess(Candidate),
    /// Under the guesses before this step, every solution with one of these digits in this cell has been counted.
    Finished {
        cell: usize,
        digits: u32,
    },
}

/// Which equations the deducer has so far.
enum Stage<'a> {
    Stated(Vec<Equation>),
    FirstLot(Implier<'a>),
    All,
}

pub(super) struct Search<'a> {
    pub board: Board<'a>,
    pub deducer: Deducer,
    pub guesser: Guesser<'a>,
    stage: Stage<'a>,
    path: Vec<Step>,
    /// The guesses in `path`.
    depth: usize,
    old_paths: Vec<Vec<Step>>,
    /// Digits that no given or rule tells apart. Emptied by the first solution, since its twins must be counted too.
    pub interchangeable: u32,
    /// The contradictions after which each candidate is next tried by itself.
    next_trials: u64,
    /// The markups as stated, while the automata wait to be sharpened.
    blunt: Option<Vec<u32>>,
    /// For each cell, whether it tells solutions apart. Empty if all do.
    counted: Vec<bool>,
}

impl<'a> Search<'a> {
    /// `None` if time ran out.
    pub fn new(puzzle: &Puzzle, mut model: Model, layout: &'a Layout, deadline: &Deadline) -> Option<Self> {
        for (done, equations) in model.equations.chunks(SUMS_PER_LOOK_AT_THE_CLOCK).enumerate() {
            if done > 0 && deadline.passed() {
                return None;
            }
            model.propagators.extend(equations.iter().map(|equation| layout.sum(equation)));
        }
        let has_automata = model.propagators.iter().any(|propagator| matches!(propagator.kind, Kind::Automaton(_)));
        let mut guesser = Guesser::new(layout);
        if !puzzle.is_plain() {
            guesser.seed(&model.propagators);
        }
        Some(Self {
            board: Board::new(layout, &model.markups),
            deducer: Deducer::new(model.propagators, layout.cell_count),
            guesser,
            counted: counted(layout),
            next_trials: layout.geometry.cell_count() as u64 * layout.size as u64 / CANDIDATES_PER_CONTRADICTION,
            blunt: has_automata.then_some(model.markups),
            stage: Stage::Stated(model.equations),
            path: Vec::new(),
            depth: 0,
            old_paths: Vec::new(),
            interchangeable: interchangeable(puzzle),
        })
    }

    /// Starts again from a board whose solutions are all solutions of the puzzle. What the guesser learnt stays.
    pub fn start_from(&mut self, board: &Board<'a>) {
        self.board.clone_from(board);
        self.depth = 0;
        self.path.clear();
        self.old_paths.clear();
    }

    /// Shows each solution to `found`. The answer lists none.
    pub fn explore(&mut self, bounds: Bounds, deadline: &Deadline, mut found: impl FnMut(&Board<'a>)) -> Answer {
        let (mut answer, mut failures, mut restart_after) = (Answer::default(), 0, bounds.first_restart);
        loop {
            if let Err(stop) = self.deduce(deadline).and_then(|()| self.try_each_candidate(deadline)) {
                let Stop::Contradiction(contradiction) = stop else { return Answer { gave_up: true, ..answer } };
                self.blame(contradiction);
                failures += 1;
            } else if let Some(candidate) = self.guesser.choose(self.board.options()) {
                if answer.effort >= bounds.guesses || deadline.passed() {
                    return Answer { gave_up: true, ..answer };
                }
                self.guess(candidate);
                answer.effort += 1;
                continue;
            } else {
                found(&self.board);
                answer.count += 1;
                (failures, self.interchangeable) = (0, 0);
                if answer.count < bounds.solutions && self.forget_working(deadline).is_err() {
                    return Answer { gave_up: true, ..answer };
                }
            }
            if answer.count >= bounds.solutions || !self.backtrack() {
                return answer;
            }
            if failures >= restart_after && self.depth > 0 {
                self.restart();
                if let Some(markups) = self.blunt.take() {
                    self.deducer.sharpen(&markups, &self.board.layout.sight, deadline);
                }
                let growth = if self.guesser.is_general { restart_after.div_ceil(4) } else { restart_after / 2 };
                (restart_after, failures) = (restart_after + growth, 0);
            }
        }
    }

    pub fn deduce(&mut self, deadline: &Deadline) -> Result<(), Stop> {
        loop {
            self.deducer.deduce(&mut self.board, deadline)?;
            if self.old_paths.iter().any(|path| strike_finished(&mut self.board, path)) {
                continue;
            }
            if let Some(&Step::Guess(guess)) = self.path.last() {
                self.guesser.credit_guess(guess, self.board.struck);
            }
            if self.depth > 0 || !self.add_implied(deadline) {
                return Ok(());
            }
        }
    }

    /// From time to time under general rules, strikes before any guess the candidates that would fail at once.
    /// Runs that start from the top would otherwise find those again and again.
    fn try_each_candidate(&mut self, deadline: &Deadline) -> Result<(), Stop> {
        if self.depth > 0 || !self.guesser.is_general || self.guesser.contradictions < self.next_trials {
            return Ok(());
        }
        self.next_trials = self.guesser.contradictions.saturating_mul(GROWTH_BETWEEN_TRIALS).max(1);
        for (cell, digit) in iproduct!(0..self.board.layout.cell_count, 0..self.board.layout.size) {
            if self.board.options()[cell] & (MADE | 1 << digit) != 1 << digit || !self.guesser.is_worth_trying(cell) {
                continue;
            } else if deadline.passed() {
                return Err(Stop::OutOfTime);
            }
            self.guess(Candidate { cell, digit });
            match self.deduce(deadline) {
                Ok(()) => {
                    self.path.pop();
                    self.depth = 0;
                    self.board.restore(0);
                }
                Err(Stop::Contradiction(_)) => {
                    self.backtrack();
                    self.deduce(deadline)?;
                }
                Err(Stop::OutOfTime) => return Err(Stop::OutOfTime),
            }
        }
        Ok(())
    }

    /// Returns whether there were any. The first lot comes before any guess or assumption, so both hold for all solutions.
    fn add_implied(&mut self, deadline: &Deadline) -> bool {
        let is_solved = self.board.options().iter().all(|options| options & MADE != 0);
        let implied = match &mut self.stage {
            Stage::Stated(equations) if !is_solved => {
                let mut implier = Implier::new(equations, &self.board);
                let implied = implier.as_mut().map_or_else(Vec::new, |implier| implier.first_lot(deadline));
                self.stage = implier.map_or(Stage::All, Stage::FirstLot);
                implied
            }
            Stage::FirstLot(implier) if self.guesser.contradictions >= CONTRADICTIONS_OF_A_HARD_PUZZLE => {
                let implied = implier.second_lot(deadline);
                self.stage = Stage::All;
                implied
            }
            Stage::Stated(_) | Stage::FirstLot(_) | Stage::All => Vec::new(),
        };
        let layout = self.board.layout;
        if !implied.is_empty() {
            self.deducer.add_implied(implied.iter().map(|sum| layout.sum(sum)), layout.cell_count);
        }
        !implied.is_empty()
    }

    /// At a solution, replaces the path from its first guess in a working cell by guesses of the solution's other digits.
    /// Only time can stop it, since those digits are in a solution.
    fn forget_working(&mut self, deadline: &Deadline) -> Result<(), Stop> {
        if self.counted.is_empty() {
            return Ok(());
        }
        let is_working = |step: &Step| matches!(step, Step::Guess(guess) if !self.counted[guess.cell]);
        let Some(first) = self.path.iter().position(is_working) else { return Ok(()) };
        let cells = (0..self.counted.len()).filter(|&cell| self.counted[cell]);
        let solution =
            Vec::from_iter(cells.map(|cell| Candidate { cell, digit: self.board.markup(cell).ilog2() as usize }));
        self.depth -= self.path.drain(first..).filter(|step| matches!(step, Step::Guess(_))).count();
        self.board.restore(self.depth);
        for candidate in solution {
            if self.board.options()[candidate.cell] & MADE == 0 {
                self.guess(candidate);
                self.deduce(deadline)?;
            }
        }
        Ok(())
    }

    fn blame(&mut self, contradiction: Contradiction) {
        self.guesser.blame(contradiction, &self.deducer.propagators, self.deducer.culprits());
        if let Some(&Step::Guess(guess)) = self.path.last() {
            self.guesser.blame_guess(guess);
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
            if let Step::Guess(Candidate { cell, digit }) = step {
                let digits = self.digits_like(digit);
                self.depth -= 1;
                self.board.restore(self.depth);
                self.board.keep(cell, !digits);
                self.path.push(Step::Finished { cell, digits });
                return true;
            }
        }
        false
    }

    /// `digit`, and those that must fail wherever it does. Without this, a jigsaw whose regions allow no solution
    /// would be refuted once for each order of its digits.
    fn digits_like(&self, digit: usize) -> u32 {
        let unused = self.path.iter().fold(self.interchangeable, |unused, step| match step {
            Step::Guess(guess) => unused & !(1 << guess.digit),
            Step::Finished { .. } => unused,
        });
        if unused >> digit & 1 != 0 { unused } else { 1 << digit }
    }

    fn restart(&mut self) {
        self.deducer.retire_idle();
        self.board.restore(0);
        self.depth = 0;
        self.old_paths.push(std::mem::take(&mut self.path));
    }
}

/// Follows an old path as far as its guesses hold, and strikes out what it had finished with there.
fn strike_finished(board: &mut Board, path: &[Step]) -> bool {
    let mut progress = false;
    for &step in path {
        match step {
            Step::Guess(Candidate { cell, digit }) if board.markup(cell) == 1 << digit => {}
            Step::Guess(_) => break,
            Step::Finished { cell, digits } => progress |= board.keep(cell, !digits),
        }
    }
    progress
}

fn interchangeable(puzzle: &Puzzle) -> u32 {
    if !puzzle.rules().constraints().iter().all(Constraint::treats_digits_alike) {
        return 0;
    }
    let all = up_to(puzzle.geometry().digit_count() as i64);
    puzzle.givens().ordinals().iter().fold(all, |unused, &given| unused & !only(given.into()))
}

/// The engine's own cells may depend on working cells, so they count only if all others do.
fn counted(layout: &Layout) -> Vec<bool> {
    let mut counted = Vec::new();
    for (_, cells) in layout.geometry.groups().filter(|(group, _)| group.is_working()) {
        counted.resize(layout.geometry.cell_count(), true);
        counted[cells].fill(false);
    }
    if !counted.is_empty() {
        counted.resize(layout.cell_count, false);
    }
    counted
}
