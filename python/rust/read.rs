//! The records of files.

use crate::board::Board;
use crate::cells::whole_line;
use crate::cli::shared::input::Source;
use crate::errors::{KEYWORDS, bad_value, unreadable};
use crate::feed::Feed;
use crate::item::Original;
use crate::pieces::{Piece, load};
use crate::reading::Reading;
use crate::settings::Settings;
use ninefold::{Game, Invalid};
use pyo3::prelude::*;
use pyo3::types::PyString;
use std::ffi::OsString;
use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};

const BATCH: usize = 1024;

#[pyclass(frozen, module = "ninefold._native")]
pub struct Reader(Mutex<Feed>);

#[derive(IntoPyObject)]
struct Record {
    source: String,
    line: u64,
    id: Option<String>,
    puzzle: Option<Board>,
    error: Option<String>,
    stated_solution: Option<String>,
    fields: Vec<(String, String)>,
    malformed_solution: Option<String>,
    stated_clues: Option<usize>,
    unread: Vec<String>,
    page: Option<u64>,
    reading: Option<Reading>,
    is_begun: bool,
    original: Option<Original>,
}

#[pymethods]
impl Reader {
    #[new]
    fn new(pieces: Vec<Piece<'_>>, settings: &Settings) -> PyResult<Self> {
        Ok(Self(Mutex::new(Feed::new(load(pieces, settings)?))))
    }

    /// The next records, none at the end, with the error that ends the reading after them.
    fn take(&self, py: Python<'_>) -> (Vec<Record>, Option<PyErr>) {
        py.detach(|| {
            let (records, read) = self.0.lock().unwrap_or_else(PoisonError::into_inner).next(BATCH);
            (records.iter().map(Record::new).collect(), read.err().map(unreadable))
        })
    }
}

impl Record {
    fn new(record: &ninefold::Record) -> Self {
        let stated = record.stated_solution();
        let is_withheld = record.puzzle().is_err() && !record.unread().is_empty();
        let is_unplayed = |puzzle: &ninefold::Puzzle| record.game().is_ok_and(|game| game == Game::new(puzzle.clone()));
        let is_begun = record.puzzle().is_ok_and(|puzzle| !is_unplayed(puzzle));
        Self {
            source: record.source().into(),
            line: record.line(),
            id: record.id(),
            puzzle: record.puzzle().ok().map(|puzzle| Board::of(puzzle, record, Reading::of(record))),
            error: record.puzzle().err().map(|invalid| KEYWORDS.invalid(invalid)),
            stated_solution: stated.iter().flatten().next().map(whole_line),
            fields: record.fields(),
            malformed_solution: stated.and_then(Result::err).map(|invalid| text_at_fault(&invalid)),
            stated_clues: record.stated_clues(),
            unread: record.unread().to_vec(),
            page: record.page(),
            reading: Reading::of(record),
            is_begun,
            original: (is_withheld || is_begun || record.page().is_some()).then(|| Original(record.clone())),
        }
    }
}

/// The whole field around a fault, or the fault in words where its text is not at hand.
fn text_at_fault(invalid: &Invalid) -> String {
    const BETWEEN_FIELDS: [char; 5] = [',', ';', '\t', '"', ' '];
    let field = invalid.snippet().and_then(|(text, span)| {
        let start = text.get(..span.start)?.rfind(BETWEEN_FIELDS).map_or(0, |at| at + 1);
        let end = text.get(span.end..)?.find(BETWEEN_FIELDS).map_or(text.len(), |at| span.end + at);
        text.get(start..end).filter(|field| !field.is_empty())
    });
    field.unwrap_or(invalid.reason()).to_owned()
}

/// The files that the command reads for a folder.
#[pyfunction]
pub fn files_under(py: Python<'_>, folder: PathBuf) -> PyResult<Vec<OsString>> {
    // The closing separator keeps a folder named `-` from standing for standard input.
    let sources = py.detach(|| Source::all(&[folder.join("")])).map_err(bad_value)?;
    Ok(sources.iter().filter_map(Source::file).map(Into::into).collect())
}

/// Whether the text is a link or a string of another program, even a broken one.
#[pyfunction]
pub fn is_link(text: &Bound<'_, PyString>) -> bool {
    ninefold::internal::is_link(&text.to_string_lossy())
}
