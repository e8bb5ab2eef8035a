//! A new puzzle as a row.

use super::job::json_of;
use super::row::{Row, RowFormat};
use crate::generate::Generated;

impl Generated {
    /// The header of its CSV.
    #[doc(hidden)]
    pub const COLUMNS: &[&str] = &["puzzle", "solution", "clues"];

    /// Appends one line of JSON or one row of CSV, with the rules.
    #[doc(hidden)]
    pub fn write(&self, format: impl Into<RowFormat>, out: &mut Vec<u8>) {
        let mut row = Row::new(format, Self::COLUMNS, out);
        row.puzzle(self.puzzle());
        row.rules(self.puzzle());
        row.grid("solution", self.solution());
        row.number("clues", self.puzzle().givens().clue_count());
        row.end();
    }

    /// The puzzle, its rules and its solution as one JSON object, which is what the command line prints.
    #[doc(hidden)]
    pub fn to_json(&self) -> String {
        json_of(|out| self.write(RowFormat::Json, out))
    }
}
