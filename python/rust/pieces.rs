//! The inputs of a call on a whole set: files, the bytes of an open file, tables, or the rows of a batch.

use crate::errors::KEYWORDS;
use crate::frame::{Frame, Records};
use crate::interrupt;
use crate::rows::with_rows;
use crate::settings::Settings;
use ninefold::{AuditInput, Position, ReadError, ReadOptions, Reader, Record};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use pyo3::types::PyTuple;
use std::io::Cursor;
use std::ops::Range;
use std::path::PathBuf;

/// A share of one input: `Piece` of `_sets.py`.
#[derive(FromPyObject)]
pub struct Piece<'py> {
    name: PathBuf,
    content: Bound<'py, PyAny>,
    number: u32,
    part: u32,
    parts: u32,
    first_line: u64,
    is_other: bool,
    may_be_empty: bool,
}

/// A piece that no longer needs the GIL.
pub struct Input {
    name: String,
    pub content: Content,
    pub start: Position,
    /// It belongs to the set that leaks are looked for in.
    pub is_other: bool,
}

pub enum Content {
    Unopened(Unopened),
    Records(Records),
}

/// A file or its bytes, which is opened when its turn comes.
type Unopened = Box<dyn FnOnce() -> Result<Reader, ReadError> + Send>;

pub fn load(pieces: Vec<Piece<'_>>, settings: &Settings) -> PyResult<Vec<Input>> {
    pieces.into_iter().map(|piece| piece.load(settings)).collect()
}

impl Piece<'_> {
    fn load(self, settings: &Settings) -> PyResult<Input> {
        let name = self.name.display().to_string();
        let (source, options) = (name.clone(), self.options(settings));
        let content = if let Ok(bytes) = self.content.extract::<PyBackedBytes>() {
            Content::Unopened(Box::new(move || options.read(source, Cursor::new(bytes))))
        } else if let Ok(path) = self.content.extract::<PathBuf>() {
            Content::Unopened(Box::new(move || options.open_as(path, source)))
        } else if self.content.is_instance_of::<PyTuple>() {
            Content::Records(self.content.extract::<Frame>()?.records(&name, self.first_line, &settings.reading)?)
        } else {
            Content::Records(Box::new(self.records(&name, settings)?.into_iter().map(Ok)))
        };
        Ok(Input { name, content, start: Position::new(self.number, self.part), is_other: self.is_other })
    }

    fn options(&self, settings: &Settings) -> ReadOptions {
        let options = settings.decoding.clone().may_be_empty(self.may_be_empty);
        if self.parts > 1 { options.part(self.part as usize, self.parts as usize) } else { options }
    }

    /// The rows count as lines, unless they bring their own.
    fn records(&self, name: &str, settings: &Settings) -> PyResult<Vec<Record>> {
        let first_line = self.first_line;
        with_rows(&self.content, settings, |rows| {
            let record = |row: usize| match (rows.record)(row) {
                record if (rows.has_place)(row) => record,
                record => in_own_words(record).placed(name, first_line + row as u64),
            };
            let mut records = Vec::with_capacity(rows.count);
            interrupt::run(self.content.py(), settings, |call| {
                let work = |range: Range<usize>| range.map(record).collect::<Vec<_>>();
                call.workers.run(rows.ranges(), work, |batch| {
                    records.extend(batch);
                    call.proceed()
                })
            })?;
            Ok(records)
        })
    }
}

/// A bad row has the same message in a set as in a batch, with lines that count within the row's own text.
fn in_own_words(record: Record) -> Record {
    match record.puzzle() {
        // One that is only withheld must keep its puzzle, so that a job can say what that gives.
        Err(invalid) if record.unread().is_empty() => {
            Record::new(Err(KEYWORDS.invalid(invalid))).described(record.id(), Vec::new())
        }
        _ => record,
    }
}

impl Input {
    pub fn for_audit(self) -> AuditInput<'static> {
        match self.content {
            Content::Unopened(open) => AuditInput::new(self.name, open),
            Content::Records(records) => AuditInput::records(self.name, records),
        }
        .at(self.start)
    }
}
