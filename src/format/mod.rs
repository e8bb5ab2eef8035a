//! Bytes to puzzles and back.

mod error;
mod options;
mod reader;
mod record;
mod rules_json;

pub use error::{Invalid, Note, ReadError};
pub use options::{Layout, ReadOptions};
pub use reader::Reader;
pub use record::Record;

pub(crate) use rules_json::{puzzle_from_json, puzzle_to_json};
