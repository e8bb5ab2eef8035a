//! The entry point for explanations, with its options.

use super::{
    Ending, Explanation, Rating, Step, Technique, Unrated,
    board::Board,
    climb::Climb,
    crook::{self, Crook},
    deduction::Deduction,
    hint,
    ladder::Ladder,
    position::Position,
    rating::climb,
    step::Kind,
    technique::Techniques,
};
use crate::puzzle::{Game, Grid, Puzzle};
use crate::search::{Deadline, Query};
use std::{
    sync::{Arc, atomic::AtomicBool},
    time::Duration,
};

/// Solves puzzles as a person would, and says how.
///
/// ```
/// use ninefold::{Puzzle, Reasoner, Technique, internal::Ending};
///
/// let line = ".395........8...7.....1.9.41..4....3...........7...86...67.82...1..9...5.....1..8";
/// let puzzle = Puzzle::new(line.parse()?)?;
/// let explanation = Reasoner::new().explain(&puzzle);
/// assert_eq!(explanation.ending(), Ending::Solved);
/// assert!(explanation.steps()[0].to_string().starts_with("Hidden single (1.2): In box"));
///
/// let singles = Reasoner::new().techniques([Technique::HiddenSingle, Technique::NakedSingle]);
/// assert_eq!(singles.explain(&puzzle).ending(), Ending::Stuck);
/// # Ok::<(), ninefold::BoardError>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Reasoner {
    chosen: Option<Techniques>,
    is_unique: bool,
    timeout: Duration,
    cancel: Option<Arc<AtomicBool>>,
    max_steps: usize,
}

impl Default for Reasoner {
    fn default() -> Self {
        Self::new()
    }
}

impl Reasoner {
    /// The techniques of the rating scale that hold for any puzzle; 60 seconds and 10,000 steps for each puzzle.
    pub fn new() -> Self {
        Self { chosen: None, is_unique: false, timeout: Duration::from_secs(60), cancel: None, max_steps: 10_000 }
    }

    /// As [`Reasoner::new`], with the query's time limit and cancel flag.
    pub(crate) fn limited_as(query: &Query) -> Self {
        Self { timeout: query.timeout.unwrap_or(Duration::MAX), cancel: query.cancel.clone(), ..Self::new() }
    }

    /// Uses these techniques alone, in their usual order.
    pub fn techniques(self, techniques: impl IntoIterator<Item = Technique>) -> Self {
        Self { chosen: Some(techniques.into_iter().collect()), ..self }
    }

    /// Says that the puzzles have been verified unique, which allows the techniques that rely on it.
    pub fn verified_unique(self, is_unique: bool) -> Self {
        Self { is_unique, ..self }
    }

    /// How long one puzzle may take.
    pub fn timeout(self, timeout: Duration) -> Self {
        Self { timeout, ..self }
    }

    /// Once `flag` is set, work ends as if time had run out.
    pub fn cancel(self, flag: Arc<AtomicBool>) -> Self {
        Self { cancel: Some(flag), ..self }
    }

    /// Stops after this many steps: 1 for a hint.
    pub fn max_steps(self, max_steps: usize) -> Self {
        Self { max_steps, ..self }
    }

    /// Takes a step of the first technique that has one, again and again. A puzzle's pencil marks are the
    /// candidates that it starts from.
    pub fn explain(&self, puzzle: &Puzzle) -> Explanation {
        let allowed = self.chosen.unwrap_or(Techniques::LADDER);
        let allowed = allowed.filter(|technique| self.is_unique || !technique.relies_on_uniqueness());
        let ladder = Ladder { allowed, thorough: self.chosen.is_some(), is_grading: false, ..self.timed() };
        let mut climb = None;
        self.walk(puzzle, &ladder, |position| {
            if position.empty == 0 || position.flaw().is_some() {
                return None;
            }
            let climb = climb.get_or_insert_with(|| Climb::new(&ladder, &position.board));
            let Deduction { technique, score, effect, tell } = climb.next(position).filter(|_| !ladder.is_late())?;
            let step = Step::new(puzzle, position, Kind::Technique(technique, score), Some(&effect), tell(position));
            position.apply(&effect);
            Some(step)
        })
    }

    /// Follows Crook's algorithm in his notation: markups, preemptive sets, guesses and backtracks.
    /// The list of techniques plays no part.
    pub fn crook(&self, puzzle: &Puzzle) -> Explanation {
        let clock = self.timed();
        let mut crook = Crook::new(puzzle, &clock.deadline);
        self.walk(puzzle, &clock, |position| crook.step(position))
    }

    /// The steps to the next digit of a game that agrees with its only solution.
    pub(crate) fn hint(&self, game: &Game, solution: &Grid) -> Vec<Step> {
        hint::steps(game, solution, &Ladder { is_grading: false, ..self.timed() })
    }

    /// [`rate`](super::rate) within the time limit. The other options play no part.
    pub fn rate(&self, puzzle: &Puzzle) -> Result<Rating, Unrated> {
        climb(puzzle, self.timed(), &|_| false)
    }

    /// The rating, and whether Crook's rules suffice, both within one time limit.
    pub(crate) fn rate_with_crook(&self, puzzle: &Puzzle) -> Result<(Rating, bool), Unrated> {
        let ladder = self.timed();
        let deadline = ladder.deadline.clone();
        let rating = climb(puzzle, ladder, &|_| false)?;
        Ok((rating, crook::suffices_before(puzzle, &deadline).ok_or(Unrated::TimedOut)?))
    }

    fn timed(&self) -> Ladder {
        Ladder { deadline: Deadline::new(Some(self.timeout), self.cancel.clone()), ..Ladder::RATING }
    }

    fn walk(
        &self,
        puzzle: &Puzzle,
        clock: &Ladder,
        mut next: impl FnMut(&mut Position) -> Option<Step>,
    ) -> Explanation {
        if !Board::suits(puzzle.rules()) {
            return Explanation::without_steps(puzzle, Ending::OtherBoard);
        }
        let Some(mut position) = Position::new(puzzle) else {
            return Explanation::without_steps(puzzle, Ending::Contradiction);
        };
        let mut steps = Vec::new();
        let mut has_run_out = false;
        while !has_run_out && steps.len() < self.max_steps && !clock.is_late() {
            let step = next(&mut position);
            has_run_out = step.is_none();
            steps.extend(step);
        }
        let ending = match position.flaw() {
            None if position.empty == 0 => Ending::Solved,
            // Part of the way through Crook's algorithm, a flaw may be the fault of a guess.
            Some(_) if has_run_out => Ending::Contradiction,
            _ if steps.len() == self.max_steps => Ending::StepLimit,
            _ if clock.is_late() => Ending::TimedOut,
            _ => Ending::Stuck,
        };
        Explanation::new(puzzle, steps, ending, &position)
    }
}
