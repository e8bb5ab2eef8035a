//! SudokuMaker's JSON, with the meanings that its own solver gives it.

mod board;
mod lines;
mod negatives;
mod places;
mod read;

pub(super) use read::{read, recognises};
