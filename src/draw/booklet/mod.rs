//! Puzzles laid out on pages for printing.

mod document;
mod layout;
mod paper;

pub use document::Booklet;
pub use paper::{Gutter, Trim};
