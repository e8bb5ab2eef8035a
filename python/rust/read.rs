//! The records of a file.

use crate::board::Board;
use crate::cli::shared::input::Source;
use crate::errors::{bad_value, in_keywords, unreadable};
use crate::settings::Settings;
use ninefold::Note;
use pyo3::prelude::*;
use std::ffi::OsString;
use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};

const BATCH: usize = 1024;

#[pyclass(frozen, module = "ninefold._native")]
pub struct Reader(Mutex<ninefold::Reader>);

#[derive(IntoPyObject)]
struct Record {
    source: String,
    line: u64,
    id: Option<String>,
    puzzle: Option<Board>,
    error: Option<String>,
    stated_solution: Option<String>,
    fields: Vec<(String, String)>,
}

#[pymethods]
impl Reader {
    #[new]
    fn new(py: Python<'_>, path: PathBuf, settings: &Settings) -> PyResult<Self> {
        py.detach(|| settings.reading.open(path).map(|reader| Self(Mutex::new(reader))).map_err(unreadable))
    }

    /// The next records, none at the end, with any warnings and the error that ends the file after them.
    fn take(&self, py: Python<'_>) -> (Vec<Record>, Vec<String>, Option<PyErr>) {
        py.detach(|| {
            let (mut reader, mut records) = (self.0.lock().unwrap_or_else(PoisonError::into_inner), Vec::new());
            let error = reader.read_batch(&mut records, BATCH).err().map(unreadable);
            (records.iter().map(Record::new).collect(), warnings(&mut reader).collect(), error)
        })
    }
}

impl Record {
    fn new(record: &ninefold::Record) -> Self {
        Self {
            source: record.source().into(),
            line: record.line(),
            id: record.id(),
            puzzle: record.puzzle().ok().cloned().map(Board),
            error: record.puzzle().err().map(in_keywords),
            stated_solution: record.stated_solution().and_then(Result::ok).map(|grid| grid.to_string()),
            fields: record.fields(),
        }
    }
}

pub fn warnings(reader: &mut ninefold::Reader) -> impl Iterator<Item = String> + use<> {
    reader.take_notes().into_iter().filter(Note::is_warning).map(in_keywords)
}

/// The files that the command reads for a folder.
#[pyfunction]
pub fn files_under(py: Python<'_>, folder: PathBuf) -> PyResult<Vec<OsString>> {
    // The closing separator keeps a folder named `-` from standing for standard input.
    let sources = py.detach(|| Source::all(&[folder.join("")])).map_err(bad_value)?;
    Ok(sources.iter().filter_map(Source::file).map(Into::into).collect())
}
