//! A new puzzle as a row.

use super::job::json_of;
use super::row::{Row, RowFormat};
use crate::generate::Generated;
use crate::logic::Level;

impl Generated {
    /// The header of its CSV.
    #[doc(hidden)]
    pub const COLUMNS: &[&str] = &["puzzle", "solution", "clues", "id", "level"];

    /// Appends one line of JSON or one row of CSV, with the rules.
    #[doc(hidden)]
    pub fn write(&self, format: impl Into<RowFormat>, out: &mut Vec<u8>) {
        let mut row = Row::new(format, Self::COLUMNS, out);
        row.puzzle(self.puzzle());
        row.rules(self.puzzle());
        row.grid("solution", self.solution());
        row.number("clues", self.puzzle().givens().clue_count());
        self.label(row);
    }

    fn label(&self, mut row: Row) {
        row.text("id", self.id());
        row.text_or_null("level", self.level().map(Level::name));
        row.end();
    }

    /// One line that reads back as the puzzle. That of a variant is JSON, and has the id and the level too.
    #[doc(hidden)]
    pub fn statement(&self) -> String {
        if !self.is_variant() {
            return self.puzzle().statement();
        }
        json_of(|out| {
            let mut row = Row::new(RowFormat::Json, &[], out);
            row.grid("givens", self.puzzle().givens());
            row.rules(self.puzzle());
            self.label(row);
        })
    }

    /// The puzzle, its rules and its solution as one JSON object, which is what the command line prints.
    #[doc(hidden)]
    pub fn to_json(&self) -> String {
        json_of(|out| self.write(RowFormat::Json, out))
    }
}
