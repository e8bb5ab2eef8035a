//! The JSON of f-puzzles, with the keys that the common userscripts add. SudokuPad links carry it too.

mod colours;
mod drawings;
mod keys;
mod read;
mod show;
mod write;

pub(super) use read::{read, recognises};
pub(crate) use write::{About, Site, write};
