//! Bytes to puzzles and back.
//!
//! ```text
//! bytes ─ source ─ dialect ─ scanner ───────────── Draft ─ gate ─> Record
//!         sheets             text | table | tree
//! ```
//!
//! `open` starts a `reader`, which hands out in batches the records that its `scan` of the file finds.
//! `source` unpacks and decodes a file, and `sheets` turns workbooks, Parquet files and web pages into rows of cells.
//! `dialect` picks one scanner for the whole file: `text` for lines and grids, `table` for a record in each row, `tree`
//! for JSON and XML. A scanner finds boards, and hands on all that stood near them in a `draft`. `gate` alone decides
//! what that means for the verdict. Each scanner asks `overlap` whether its cells are overlapping grids. The grids of
//! pictures and PDFs become drafts in `printed`, and `book` pairs those of a PDF with their answers.

mod alphabet;
mod board;
mod book;
mod buffer;
mod cells;
mod coordinates;
mod csv;
mod decoder;
mod dialect;
mod documents;
mod draft;
mod error;
mod foreign;
mod gate;
mod maps;
mod marks;
mod notes;
mod open;
mod options;
mod overlap;
mod own_book;
#[cfg(feature = "pictures")]
mod pictures;
mod plain;
#[cfg(feature = "pictures")]
mod printed;
mod reader;
mod record;
mod reply;
mod scan;
mod sheets;
mod sink;
mod source;
mod table;
mod tee;
mod text;
mod tree;
mod vocabulary;
mod write;

pub use error::{Invalid, ReadError, Setting, printable};
pub use notes::Note;
pub use options::{Layout, ReadOptions};
pub use reader::Reader;
pub use record::Record;
pub use write::{Form, LinkFlaw, LinkOptions, PuzzleWriter, RecordWriter, TableWriter, escape_csv};

pub(crate) use record::{AnswerKey, PrintedAnswer};
pub(crate) use reply::final_grid;
