//! Runs the engines, compares what they say, and checks every witness.

mod confirm;
mod contest;
mod disagreement;
mod engine;
mod judge;
mod outcome;
mod panel;
mod run;
mod share;
mod stats;
#[cfg(test)]
pub(crate) mod tests;
mod totals;
mod verifier;

pub use disagreement::Disagreement;
pub use engine::Engine;
pub use outcome::{Count, Limit, Outcome, Verdict};
pub use run::Run;
pub use stats::EngineStats;
pub use totals::Totals;
pub use verifier::Verifier;

pub(crate) use confirm::prove;

use crate::puzzle::Puzzle;

/// Says whether a puzzle has exactly one solution, by the native engine and the SAT side together.
///
/// Use a [`Verifier`] to choose the engines, to see which of them finished, or to check many puzzles at once.
///
/// ```
/// use ninefold::{Puzzle, Verdict};
///
/// let puzzle: Puzzle = ".395........8...7.....1.9.41..4....3...........7...86...67.82...1..9...5.....1..8".parse()?;
/// match ninefold::verify(&puzzle)? {
///     Verdict::Unique(solution) => assert!(solution.to_string().starts_with("639574182")),
///     other => panic!("{}", other.name()),
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn verify(puzzle: &Puzzle) -> Result<Verdict, Disagreement> {
    Verifier::new().verify(puzzle).map(Outcome::into_verdict)
}
