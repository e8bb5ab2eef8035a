//! The stream of records.

use super::{
    error::{Medium, ReadError},
    notes::Note,
    record::Record,
    scan::Scan,
};
use std::{collections::VecDeque, fmt, iter::Peekable, mem};

/// The records of one file, in order. An error ends the file; a bad record is a [`Record`] like any other.
///
/// Memory does not grow with the file. A file that holds no puzzle at all is an error.
///
/// ```
/// use ninefold::ReadOptions;
///
/// let table = "id,puzzle\nsmall,1..4..1..3..4..3\nshort,1..4..1..3..4..\n";
/// let records = ReadOptions::new().read("table", table.as_bytes())?.collect::<Result<Vec<_>, _>>()?;
/// assert_eq!(records[0].id().as_deref(), Some("small"));
/// assert_eq!(records[1].puzzle().unwrap_err().line(), 3);
/// # Ok::<(), ninefold::ReadError>(())
/// ```
pub struct Reader {
    scan: Scan,
    /// Records read beyond those wanted, and the error that follows them.
    surplus: VecDeque<Record>,
    failure: Option<ReadError>,
    /// When saved games are resumed, the same records as their givens alone. Every layout reads both ways, so this
    /// is how a game's givens are told from the player's digits.
    unplayed: Option<Box<Peekable<Reader>>>,
}

impl Reader {
    pub(super) fn new(scan: Scan, unplayed: Option<Self>) -> Self {
        let unplayed = unplayed.map(|reader| Box::new(reader.peekable()));
        Self { scan, surplus: VecDeque::new(), failure: None, unplayed }
    }

    /// Appends from 1 to `wanted` records, or none at the end of the file. This is much faster than the iterator.
    ///
    /// It stops short after a few MiB of text, and rather than wait on a slow pipe. Records that were read before an
    /// error stay in `records`.
    pub fn read_batch(&mut self, records: &mut Vec<Record>, wanted: usize) -> Result<(), ReadError> {
        let limit = records.len().saturating_add(wanted.max(1));
        if self.surplus.is_empty() {
            self.read_on(records, limit);
            self.surplus.extend(records.drain(limit.min(records.len())..));
        } else {
            records.extend(self.surplus.drain(..wanted.clamp(1, self.surplus.len())));
        }
        self.failure.take_if(|_| self.surplus.is_empty()).map_or(Ok(()), Err)
    }

    /// The remarks that have come up since the last call.
    #[doc(hidden)]
    pub fn take_notes(&mut self) -> Vec<Note> {
        self.scan.take_notes()
    }

    /// How many bytes have been taken from the file, before unpacking. A workbook or a Parquet file does not tell.
    #[doc(hidden)]
    pub fn bytes_read(&self) -> u64 {
        self.scan.bytes_read()
    }

    /// Whether this is a PDF of puzzles alone or of answers alone, of which no record has been read yet.
    #[doc(hidden)]
    pub fn is_half_a_book(&mut self) -> bool {
        self.scan.unpack().unwrap_or_else(|error| self.fail(error));
        self.scan.is_half_a_book()
    }

    /// If one of the two is a PDF that holds the answers to the puzzles of the other, they become the solutions that
    /// those state. Call it before either has given a record. The command does so for files that follow each other.
    pub fn pair_with(&mut self, other: &mut Self) {
        if self.is_half_a_book() && other.is_half_a_book() && !self.scan.take_answers(&mut other.scan) {
            other.scan.take_answers(&mut self.scan);
        }
    }

    /// Makes each answer in a PDF that belongs to no puzzle an invalid record, and not a note.
    pub(crate) fn list_spare_answers(&mut self) {
        self.scan.lists_spare_answers = true;
    }

    fn read_on(&mut self, records: &mut Vec<Record>, limit: usize) {
        let before = records.len();
        self.scan.read_on(records, limit).unwrap_or_else(|error| self.fail(error));
        if self.unplayed.is_some() {
            records[before..].iter_mut().for_each(|record| self.find_start(record));
        }
    }

    fn fail(&mut self, error: ReadError) {
        self.failure = Some(self.scan.end_with(error));
    }

    fn find_start(&mut self, record: &mut Record) {
        // Nobody plays on in a picture, and reading one is slow.
        self.unplayed.take_if(|_| !matches!(record.backing.details.medium, Medium::Text));
        let Some(unplayed) = &mut self.unplayed else { return };
        let is_earlier = |other: &Record| other.source() != record.source() || other.line() < record.line();
        while unplayed.next_if(|other| other.as_ref().is_ok_and(is_earlier)).is_some() {}
        if let Some(Ok(start)) =
            unplayed.next_if(|other| other.as_ref().is_ok_and(|other| other.line() == record.line()))
        {
            record.take_start(start);
        }
    }
}

impl Iterator for Reader {
    type Item = Result<Record, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.surplus.is_empty() {
            let mut records = Vec::from(mem::take(&mut self.surplus));
            self.read_on(&mut records, 64);
            self.surplus = records.into();
        }
        self.surplus.pop_front().map(Ok).or_else(|| self.failure.take().map(Err))
    }
}

impl fmt::Debug for Reader {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Reader").field("name", &self.scan.name).finish_non_exhaustive()
    }
}
