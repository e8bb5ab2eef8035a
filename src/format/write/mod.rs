//! Puzzles and records back to text.

mod grid;
mod json;
mod puzzles;
mod records;

pub use puzzles::{Form, PuzzleWriter};
pub use records::RecordWriter;

pub(super) use json::record_to_json;
pub(crate) use json::{puzzle_from_json, puzzle_to_json};

use crate::puzzle::{Puzzle, Rules};
use std::borrow::Cow;

/// A field of CSV, in quotes where it needs them.
pub(super) fn csv_field(text: &str) -> Cow<'_, str> {
    if text.contains([',', '"', '\n', '\r']) {
        format!("\"{}\"", text.replace('"', "\"\"")).into()
    } else {
        text.into()
    }
}

/// A text as one field of CSV: in quotes where it needs them, and after an apostrophe where a spreadsheet would run
/// it as a formula.
pub fn escape_csv(text: &str) -> Cow<'_, str> {
    let is_formula = text.starts_with(['=', '+', '-', '@', '\t', '\r']) && text.parse::<f64>().is_err();
    if is_formula { csv_field(&format!("'{text}")).into_owned().into() } else { csv_field(text) }
}

/// The box shape, unless it is the one that a reader would assume.
fn unusual_boxes(puzzle: &Puzzle) -> Option<(usize, usize)> {
    let usual = Rules::classic(puzzle.size()).ok().and_then(|rules| rules.box_shape());
    puzzle.rules().box_shape().filter(|&shape| Some(shape) != usual)
}

/// The `# box 3x2` lines of a text, each of which holds until the next.
#[derive(Default, Debug)]
struct BoxHeaders {
    stated: Option<(usize, usize)>,
}

impl BoxHeaders {
    /// The line that must stand above the puzzle for it to be read with its own boxes.
    fn before(&mut self, puzzle: &Puzzle) -> Option<String> {
        let (rows, columns) = puzzle.rules().box_shape()?;
        let in_force = self.stated.filter(|(rows, columns)| rows * columns == puzzle.size());
        let is_needed = in_force.map_or(unusual_boxes(puzzle).is_some(), |shape| shape != (rows, columns));
        is_needed.then(|| {
            self.stated = Some((rows, columns));
            format!("# box {rows}x{columns}")
        })
    }
}
