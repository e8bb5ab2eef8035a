//! Puzzles and records back to text.

mod boxes;
mod grid;
mod json;
mod link;
mod puzzles;
mod records;
mod table;

pub use link::{LinkFlaw, LinkOptions};
pub use puzzles::{Form, PuzzleWriter};
pub use records::RecordWriter;
pub use table::{TableWriter, escape_csv};
