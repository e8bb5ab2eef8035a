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
//! | to | start at |
//! | --- | --- |
//! | state a puzzle of any size or variant | [`Puzzle`], [`Rules`] |
//! | read and write files | [`Reader`], [`PuzzleWriter`] |
//! | verify, count, diagnose and prove | [`Verifier`] |
//! | check a whole set | [`Auditor`] |
//! | explain and rate | [`Reasoner`] |
//! | make and draw puzzles | [`Generator`], [`Picture`], [`Booklet`] |

mod audit;
mod canon;
mod check;
mod diagnose;
mod draw;
mod format;
mod generate;
mod logic;
mod native;
mod proof;
mod puzzle;
mod sat;
mod search;
mod verify;
mod workers;

pub use audit::{Audit, Auditor, BadPartial, BadRequirement, Finding, PartialAudit, Position, Requirement};
pub use canon::{Equivalence, Symmetry, UnknownSymmetry, canonical, disguise};
pub use check::{Clash, Unit, clashes, is_solution};
pub use diagnose::{Conflict, Repair, Suggestions};
pub use draw::{Booklet, Picture, Tone};
pub use format::{
    Form, Invalid, Layout, Note, PuzzleWriter, ReadError, ReadOptions, Reader, Record, RecordWriter, escape_csv,
};
pub use generate::{Broken, Defect, GenerateError, Generated, Generator, Minimized};
pub use logic::{
    ClueLevels, Ending, Explanation, House, Level, NameError, Rating, Reasoner, Score, Step, Technique, Unrated,
    crook_suffices, rate,
};
pub use native::SimdLevel;
pub use proof::{Certificate, ModelError, ProofError, check_proof, check_proof_in, decode_model};
pub use puzzle::{BoardError, Cage, Cell, Diagonals, Digits, Grid, Puzzle, Rules};
pub use sat::{Encoding, to_dimacs};
pub use verify::{Count, Disagreement, Engine, EngineStats, Limit, Outcome, Totals, Verdict, Verifier, verify};
pub use workers::Workers;
