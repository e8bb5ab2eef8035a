//! Does this Sudoku have exactly one solution? A SAT solver and a native engine decide it independently, and must agree.
//!
//! ```
//! use ninefold::{Puzzle, Verdict};
//!
//! let puzzle: Puzzle = "1..4..1..3..4..3".parse()?;
//! match ninefold::verify(&puzzle)? {
//!     Verdict::Unique(solution) => assert_eq!(solution.to_string(), "1234341223414123"),
//!     Verdict::Multiple(first, second) => panic!("two solutions differ in {:?}", first.differing(&second)),
//!     other => panic!("{}", other.name()),
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! On the SAT side, varisat decides the first 100 classic 9x9s of a [`Run`] and one in 10,000 after them. Outside a run,
//! as in the call above, it decides one classic 9x9 in 10,000, chosen by its hash. The others are decided by this crate's
//! own SAT code, which shares nothing with the native engine and hands varisat what it cannot finish. Other sizes and
//! variants go to varisat after propagation. With [`Encoding::Full`] varisat decides every puzzle.
//!
//! | to | start at |
//! | --- | --- |
//! | state a puzzle of any size or variant | [`Puzzle`], [`Rules`], [`Constraint`], [`Geometry`] |
//! | read and write files | [`Reader`], [`PuzzleWriter`] |
//! | verify, count, diagnose and prove | [`Verifier`] |
//! | find true candidates and needless clues | [`Verifier::candidates`], [`Verifier::needless`] |
//! | check a whole set, or score answers | [`AuditJob`], [`ScoreJob`] |
//! | explain, rate and hint | [`Reasoner`], [`Verifier::hint`] |
//! | make and draw puzzles | [`Generator`], [`Picture`], [`Book`] |
//! | do what a command does, with its JSON | [`Job`] |

// The unit tests draw their boards from the same generator as the integration tests and the fuzz targets.
#[cfg(test)]
extern crate self as ninefold;
#[cfg(test)]
#[path = "../tests/it/boards/mod.rs"]
#[allow(dead_code)]
mod boards;

mod audit;
mod canon;
mod check;
mod diagnose;
mod draw;
mod exchange;
mod format;
pub mod fuzz;
mod generate;
mod logic;
mod native;
#[cfg(feature = "pdf")]
mod pdf;
#[cfg(feature = "pictures")]
mod picture;
mod proof;
mod prose;
mod puzzle;
mod report;
mod sat;
mod search;
mod setter;
#[cfg(test)]
mod tests;
mod verify;
mod workers;

// Puzzles and their rules.
pub use check::clashes;
pub use puzzle::{Arrangement, ExtraCells, Geometry, Machine, Pattern};
pub use puzzle::{BoardError, Cage, Cell, Constraint, Digits, Grid, NamedRule, Puzzle, Rules};

// Reading and writing.
pub use format::{Form, Invalid, Layout, PuzzleWriter, ReadError, ReadOptions, Reader, Record, RecordWriter};

// Verdicts and counts.
pub use sat::Encoding;
pub use verify::{Count, Disagreement, Engine, Limit, Outcome, Run, Totals, Verdict, Verifier, verify};
pub use workers::Workers;

// Formulas and certificates.
pub use proof::{Certificate, ModelError, ProofError, check_proof, check_proof_in, decode_model};
pub use sat::{FormulaTooLarge, to_dimacs, try_to_dimacs};

// Mending and setting a puzzle.
pub use diagnose::{Conflict, Repair, Suggestions, mistyped_givens};
pub use setter::{Candidates, Needless};

// Whole sets.
pub use audit::{Audit, AuditError, AuditEvent, AuditInput, AuditJob, Auditor, PartialAudit};
pub use audit::{Finding, Position, Requirement};
pub use canon::{Symmetry, canonical};

// Explaining, hinting and rating.
pub use logic::{Explanation, Level, Rating, Reasoner, Score, Step, Technique, rate};
pub use puzzle::Game;

// Making and drawing puzzles.
pub use draw::{Booklet, Picture};
pub use generate::{Defect, GenerateError, Generated, Generator, Variant};

// The commands' jobs.
pub use report::{Book, Job, Report, ScoreJob, ScoreTotals};
pub use report::{CandidatesJob, CountJob, ExplainJob, HintJob, MinimizeJob, NeedlessJob, RateJob, VerifyJob};

/// What only ninefold's own front ends and tests use. Anything here may change in any release.
#[doc(hidden)]
pub mod internal {
    pub use crate::audit::{BadPartial, Grade};
    pub use crate::canon::{Equivalence, disguise};
    pub use crate::check::{Clash, Unit, is_solution};
    #[cfg(feature = "pdf")]
    pub use crate::draw::PrintError;
    pub use crate::draw::{Gutter, Tone, Trim};
    pub use crate::exchange::is_link;
    pub use crate::format::{LinkFlaw, LinkOptions, Note, Setting, TableWriter, printable};
    pub use crate::generate::{Broken, Minimized};
    pub use crate::logic::{ClueLevels, Ending, House, NameError, Unrated, crook_suffices};
    pub use crate::native::SimdLevel;
    pub use crate::report::{BookError, Counted, Explained, Grading, Hint, Mistake, Rated, Scored, Verified};
    pub use crate::report::{Fault, JobResult, Row, RowFormat, SectionKey};
    pub use crate::verify::EngineStats;
}
