//! The stream of records.

use super::{Invalid, Note, ReadError, ReadOptions, Record};
use crate::puzzle::Puzzle;
use std::{
    io::{BufRead, BufReader, Cursor, Read},
    path::Path,
    str::FromStr,
    sync::Arc,
};

/// The records of one file, in order. An error ends the file; a bad record is a [`Record`] like any other.
pub struct Reader {
    name: Arc<str>,
    input: BufReader<Box<dyn Read + Send>>,
    line: u64,
    notes: Vec<Note>,
}

impl Reader {
    pub(super) fn new(name: String, input: Box<dyn Read + Send>) -> Self {
        Self {
            name: name.into(),
            input: BufReader::new(input),
            line: 0,
            notes: vec![Note::remark("one puzzle a line")],
        }
    }

    /// Reads a file, and detects its layout.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, ReadError> {
        ReadOptions::new().open(path)
    }

    /// Appends from 1 to `wanted` records, or none at the end of the file.
    pub fn read_batch(&mut self, records: &mut Vec<Record>, wanted: usize) -> Result<(), ReadError> {
        for record in self.take(wanted) {
            records.push(record?);
        }
        Ok(())
    }

    /// The remarks that have come up since the last call.
    pub fn take_notes(&mut self) -> Vec<Note> {
        std::mem::take(&mut self.notes)
    }
}

impl Iterator for Reader {
    type Item = Result<Record, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        let mut text = String::new();
        while text.trim().is_empty() || text.starts_with('#') {
            text.clear();
            self.line += 1;
            match self.input.read_line(&mut text) {
                Ok(0) => return None,
                Ok(_) => text.truncate(text.trim_end().len()),
                Err(error) => return Some(Err(ReadError::at(self.line, error.to_string()).named(&self.name))),
            }
        }
        let board = text.replace('0', ".").parse().and_then(Puzzle::new);
        let board = board.map_err(|error| Box::new(Invalid::new(self.line, error.to_string())));
        Some(Ok(Record { board, line: self.line, source: self.name.clone(), text }))
    }
}

/// Reads exactly one puzzle in any layout.
impl FromStr for Puzzle {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        let mut reader = ReadOptions::new().read("", Cursor::new(text.to_owned()))?;
        let record = reader.next().ok_or_else(|| ReadError::new("no puzzle found"))??;
        if let Some(second) = reader.next() {
            return Err(ReadError::at(second?.line(), "a second puzzle starts here, but one was expected"));
        }
        record.into_puzzle().map_err(|invalid| ReadError::new(invalid.to_string()))
    }
}
