//! Why generation ended early.

use crate::verify::{Disagreement, Limit};
use std::time::Duration;

/// Why a [`Generator`](super::Generator) made fewer puzzles than were asked for.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum GenerateError {
    /// No puzzle can meet the request, for the reason given.
    #[error("{0}")]
    Impossible(String),
    /// The search went on for this long without finding a puzzle.
    #[error("gave up after {} s without a new puzzle: such puzzles are very rare, or there are none", .0.as_secs_f64())]
    Hopeless(Duration),
    /// The search finds only puzzles that it has already made.
    #[error("only repeats are turning up: there seem to be no more such puzzles")]
    Exhausted,
    /// The verifier was cancelled, or its engines reached their limit on a new puzzle.
    #[error("a new puzzle could not be verified: {0}")]
    Undecided(Limit),
    /// The engines disagreed about a new puzzle: a bug in ninefold.
    #[error(transparent)]
    Disagreement(#[from] Disagreement),
}
