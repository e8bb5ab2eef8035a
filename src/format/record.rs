//! One puzzle of a file, with all that stood beside it.

use super::Invalid;
use crate::puzzle::{Grid, Puzzle};
use std::sync::Arc;

/// One puzzle of a file, or something that stood where a puzzle should.
#[derive(Clone, Debug)]
pub struct Record {
    pub(super) board: Result<Puzzle, Box<Invalid>>,
    pub(super) line: u64,
    pub(super) source: Arc<str>,
    pub(super) text: String,
}

impl Record {
    /// The puzzle, or why the record is not one.
    #[inline]
    pub fn puzzle(&self) -> Result<&Puzzle, &Invalid> {
        self.board.as_ref().map_err(|invalid| &**invalid)
    }

    /// As [`Record::puzzle`], by value.
    pub fn into_puzzle(self) -> Result<Puzzle, Invalid> {
        self.board.map_err(|invalid| *invalid)
    }

    /// The name of the file.
    pub fn source(&self) -> &str {
        &self.source
    }

    /// The line on which the puzzle starts, from 1; in a workbook or a Parquet file, its row.
    #[inline]
    pub fn line(&self) -> u64 {
        self.line
    }

    /// The puzzle's id, name or title.
    pub fn id(&self) -> Option<String> {
        None
    }

    /// The other columns or keys as names and values, in the order written.
    pub fn fields(&self) -> Vec<(String, String)> {
        Vec::new()
    }

    /// The solution that the file gives, unchecked, or why that is not a grid.
    pub fn stated_solution(&self) -> Option<Result<Grid, Invalid>> {
        None
    }

    /// The number of clues that the file gives, unchecked.
    pub fn stated_clues(&self) -> Option<usize> {
        None
    }

    /// The record as it was written, without its last line end.
    pub fn text(&self) -> &str {
        &self.text
    }
}
