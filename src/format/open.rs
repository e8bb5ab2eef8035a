//! The ways to start reading: a file, a stream, rows in memory, or the text of one record.

use super::{
    buffer::SheetRow, cells, error::ReadError, options::ReadOptions, reader::Reader, record::Record, scan::Scan,
    source::Input, tee,
};
use crate::puzzle::Puzzle;
use std::{
    fs::File,
    io::{Cursor, Read},
    path::Path,
    str::FromStr,
};

impl ReadOptions {
    /// Reads a file.
    pub fn open(&self, path: impl AsRef<Path>) -> Result<Reader, ReadError> {
        self.open_as(&path, path.as_ref().display().to_string())
    }

    /// Reads a file whose records and errors carry `name` as their source.
    #[doc(hidden)]
    pub fn open_as(&self, path: impl AsRef<Path>, name: impl Into<String>) -> Result<Reader, ReadError> {
        let name = name.into();
        let file = File::open(&path).map_err(|error| ReadError::from(error).named(&name))?;
        self.start_on(name, Input::File(file), Some(path.as_ref()))
    }

    /// Reads a stream. Records and errors carry `name` as their source.
    pub fn read(&self, name: impl Into<String>, input: impl Read + Send + 'static) -> Result<Reader, ReadError> {
        self.start_on(name.into(), Input::Stream(Box::new(input)), None)
    }

    /// Reads the rows of a table that has these columns, numbered from 1. A list or an object is given as JSON, and a
    /// missing value as empty text.
    #[doc(hidden)]
    pub fn read_rows(
        &self,
        name: impl Into<String>,
        columns: Vec<String>,
        rows: Box<dyn Iterator<Item = Vec<String>> + Send>,
    ) -> Result<Reader, ReadError> {
        let row = |(number, values): (u64, Vec<String>)| {
            Ok(SheetRow { number, cells: values.into_iter().map(Some).collect() })
        };
        let rows = (0..).zip([columns].into_iter().chain(rows)).map(row);
        Ok(Reader::new(Scan::of_rows(name.into(), Box::new(rows), self)?, None))
    }

    /// Reads exactly one record in any layout.
    pub fn parse(&self, text: &str) -> Result<Record, ReadError> {
        let mut reader = self.read("", Cursor::new(text.to_owned()))?;
        let record = reader.next().ok_or_else(|| ReadError::new("no puzzle found"))??;
        match reader.next().filter(|_| record.puzzle().is_ok()) {
            Some(second) => Err(ReadError::at(second?.line(), "a second puzzle starts here, but one was expected")),
            None => Ok(record),
        }
    }

    fn start_on(&self, name: String, input: Input, path: Option<&Path>) -> Result<Reader, ReadError> {
        if !self.resume {
            return Ok(Reader::new(Scan::of_file(name, input, self)?, None));
        }
        let [input, again] = tee::split(input, path).map_err(|error| ReadError::from(error).named(&name))?;
        let unplayed = self.clone().resume(false).ignore_unread(true).start_on(name.clone(), again, None)?;
        Ok(Reader::new(Scan::of_file(name, input, self)?, Some(unplayed)))
    }
}

impl Reader {
    /// Reads a file, and detects its layout.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, ReadError> {
        ReadOptions::new().open(path)
    }
}

/// Reads exactly one puzzle in any layout. Anything unread is an error.
impl FromStr for Puzzle {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        // Detection would take ten times as long as solving.
        if let Some(cells) = cells::bare_nine(text.trim_end()) {
            return Ok(Self::nine(cells));
        }
        ReadOptions::new().parse(text)?.board.map_err(|invalid| ReadError::of(&invalid))
    }
}
