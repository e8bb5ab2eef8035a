//! Boards that find bugs in a solver, and a judge of its answers.
//!
//! A [`Fuzzer`] hands out a board's text, the caller runs its solver on it, and tells the fuzzer the [`Reply`]. The
//! fuzzer judges the replies, groups the failures by cause and shrinks each. It starts no process and no thread of the
//! solver's, and never times it.
//!
//! ```
//! use ninefold::fuzz::{Fuzzer, Options, Reply};
//!
//! // A solver that gives no thought to text that is not a board.
//! fn solve(text: &str) -> Reply {
//!     let Ok(grid) = text.parse() else { return Reply::crash("not a board") };
//!     let verdict = ninefold::verify(&ninefold::Puzzle::new(grid).unwrap()).unwrap();
//!     Reply::answer(verdict.solutions().next().map_or("unsolvable".into(), ToString::to_string))
//! }
//!
//! let mut fuzzer = Fuzzer::new(Options::default())?;
//! while let Some(trial) = fuzzer.next_trial()? {
//!     fuzzer.tell(solve(&trial.text));
//! }
//! assert_eq!(fuzzer.failures().len(), 1);
//! assert_eq!((fuzzer.failures()[0].failure, fuzzer.failures()[0].verdict), ("crash", "invalid"));
//! # Ok::<(), ninefold::fuzz::Error>(())
//! ```

mod board;
mod cause;
mod error;
mod failure;
mod fuzzer;
mod grids;
mod groups;
mod judge;
mod options;
mod reading;
mod reply;
mod saved;
mod shrink;
mod spelling;
mod supply;
mod trace;

pub use error::Error;
pub use failure::Failure;
pub use fuzzer::{Fuzzer, Totals, Trial};
pub use options::{Claim, Options};
pub use reply::{Reply, Word};
pub use saved::SAVED_PREFIX;
pub use spelling::Spelling;
pub use supply::board_kinds;
