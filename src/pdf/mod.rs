//! Reading the grids of a PDF: what is printed, or why that cannot be told.
//!
//! ```text
//! bytes ─ file ─ hayro ─ ink ─ Sheet ─┬─ grid ──────┬─ page ─> Page
//!                                     ├─ pictures ──┤
//!                                     └─ text ─ captions
//! ```
//!
//! `file` vets what hayro is about to unpack and run. `ink` takes down its drawing calls, and works out which of them a
//! reader sees. `grid` finds lattices among the lines, and reads all that is in them. Nothing here knows the rules of
//! Sudoku, so nothing can mend a misprint.

mod captions;
mod document;
mod figure;
mod file;
mod grid;
mod ink;
mod limits;
mod loose;
mod numbers;
mod page;
mod pictures;
mod text;

pub(crate) use document::read;
pub(crate) use figure::{Content, Figure, Page};
pub(crate) use grid::Drawn;
pub(crate) use limits::MAX_FILE;
pub(crate) use numbers::{Standing, numbers_in};
