//! Puzzles laid out on pages for printing.
//!
//! `pages` shares the `contents` out among pages, and `sheet` places the words and boards of each. `html` and `pdf`
//! only write down what was placed.

mod contents;
mod html;
mod layout;
mod pages;
mod paper;
#[cfg(feature = "pdf")]
mod pdf;
mod sheet;
mod words;

pub use contents::Booklet;
pub use paper::{Gutter, Trim};
#[cfg(feature = "pdf")]
pub use pdf::PrintError;
