//! What an engine is asked and what it answers. There is no Sudoku logic here.
//!
//! # What counts as one solution
//!
//! A *filling* gives a digit to every cell of the geometry, extra cells included, keeps the givens and obeys every rule.
//! Two fillings are the same solution exactly when they agree on every cell that is not
//! [mere working](crate::Geometry::is_working). So:
//!
//! - Fillings that differ only in extra cells that are not working are different solutions. An extra cell that no
//!   constraint names multiplies the count by the number of digits.
//! - A solution counts once however many ways there are to fill its working cells, and only if there is one. The grid
//!   that stands for it has them filled in one such way. Which way is free, and engines need not agree on it.
//! - Nothing else tells solutions apart: not the branch of an `Or` that holds, not the run of an automaton, and not the
//!   way in which a pattern matches.
//! - The labels of `Chaos` are extra cells like any others, and its definition allows one labelling of each division
//!   into regions. An engine that searches under another labelling must rename before it reports or counts, and may do
//!   so only if no given or other rule tells labels apart.

use crate::puzzle::Grid;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;
use web_time::Instant;

/// "Count the solutions, up to `limit`."
#[derive(Clone, Debug)]
pub(crate) struct Query {
    /// At least 1. A verdict needs 2.
    pub limit: u64,
    /// For each puzzle; `None` waits for ever.
    pub timeout: Option<Duration>,
    /// For all the puzzles together.
    pub end: Option<Instant>,
    /// Set from another thread to make every search give up.
    pub cancel: Option<Arc<AtomicBool>>,
    /// For each puzzle, the [effort](Answer::effort) at which Crook's general search and varisat give up.
    pub most_effort: u64,
    /// Count the effort even where counting costs time.
    pub measure: bool,
}

impl Query {
    /// With no limit on time.
    pub fn up_to(limit: u64) -> Self {
        Self { limit, timeout: None, end: None, cancel: None, most_effort: u64::MAX, measure: false }
    }

    pub fn is_cancelled(&self) -> bool {
        is_set(&self.cancel)
    }

    /// The deadline for all the puzzles together.
    pub fn overall(&self) -> Deadline {
        Deadline { at: self.end, cancel: self.cancel.clone() }
    }

    /// Starts the clock for one puzzle.
    pub fn deadline(&self) -> Deadline {
        Deadline::new(self.timeout, None).or(&self.overall())
    }
}

/// When work must stop: at a time, or once another thread sets a flag.
#[derive(Clone, Debug)]
pub(crate) struct Deadline {
    at: Option<Instant>,
    cancel: Option<Arc<AtomicBool>>,
}

impl Deadline {
    pub const NEVER: Self = Self { at: None, cancel: None };

    /// Starts the clock. A timeout of `None`, or one too long for the clock, never runs out.
    pub fn new(timeout: Option<Duration>, cancel: Option<Arc<AtomicBool>>) -> Self {
        Self { at: timeout.and_then(|timeout| Instant::now().checked_add(timeout)), cancel }
    }

    /// This deadline, or `timeout` from now if that is sooner.
    pub fn at_most(&self, timeout: Duration) -> Self {
        self.or(&Self::new(Some(timeout), None))
    }

    /// The sooner of the two times, with this one's flag if it has one, else the other's.
    pub fn or(&self, other: &Self) -> Self {
        let at = self.at.into_iter().chain(other.at).min();
        Self { at, cancel: self.cancel.as_ref().or(other.cancel.as_ref()).cloned() }
    }

    /// Reads the clock, so ask about once a millisecond rather than at every step.
    pub fn passed(&self) -> bool {
        self.is_cancelled() || self.at.is_some_and(|at| Instant::now() >= at)
    }

    pub fn is_cancelled(&self) -> bool {
        is_set(&self.cancel)
    }

    /// The time still to go; `Duration::MAX` if there is no end.
    pub fn left(&self) -> Duration {
        self.at.map_or(Duration::MAX, |at| at.saturating_duration_since(Instant::now()))
    }

    /// Asks an engine with what is left of this deadline, however many puzzles it is given.
    pub fn query(&self, limit: u64) -> Query {
        Query { end: self.at, cancel: self.cancel.clone(), ..Query::up_to(limit) }
    }
}

fn is_set(flag: &Option<Arc<AtomicBool>>) -> bool {
    flag.as_ref().is_some_and(|flag| flag.load(Ordering::Relaxed))
}

/// One engine's unchecked word on one puzzle.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Answer {
    /// The solutions found, at most the query's limit.
    pub count: u64,
    /// The first two of them, each with every cell filled.
    pub solutions: [Option<Grid>; 2],
    /// The search stopped early, so `count` is only a lower bound.
    pub gave_up: bool,
    /// Guesses for a native engine, conflicts for SAT.
    pub effort: u64,
    /// SAT only: our own code decided the puzzle, and varisat never ran.
    pub propagated: bool,
    /// `native` only: Crook's engine did the work, so its agreeing with `crook` confirms nothing.
    pub by_crook: bool,
}

impl Answer {
    /// Nothing found and nothing claimed.
    pub const UNFINISHED: Self =
        Self { count: 0, solutions: [None, None], gave_up: true, effort: 0, propagated: false, by_crook: false };

    /// Counts a solution. It is only built when it is one of the first two.
    #[inline]
    pub fn found(&mut self, solution: impl FnOnce() -> Grid) {
        if self.count < 2 {
            self.solutions[self.count as usize] = Some(solution());
        }
        self.count += 1;
    }
}
