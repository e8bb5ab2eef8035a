//! The inputs of an audit, read as one stream of batches.

use super::position::Position;
use crate::format::{Note, ReadError, Reader, Record};
use std::collections::VecDeque;
use std::fmt;

/// A file, a stream or records in memory, for an [`AuditJob`](super::AuditJob).
pub struct AuditInput<'a> {
    name: String,
    start: Option<Position>,
    supply: Supply<'a>,
}

enum Supply<'a> {
    Unopened(Box<dyn FnOnce() -> Result<Reader, ReadError> + Send + 'a>),
    Reader(Box<Reader>),
    Failed(ReadError),
    Records(Box<dyn Iterator<Item = Result<Record, ReadError>> + Send + 'a>),
}

impl<'a> AuditInput<'a> {
    /// An input that is opened when its turn comes, so that a folder of any size needs one open file.
    pub fn new(name: impl Into<String>, open: impl FnOnce() -> Result<Reader, ReadError> + Send + 'a) -> Self {
        Self { name: name.into(), start: None, supply: Supply::Unopened(Box::new(open)) }
    }

    /// Records that are at hand, or are made as they are needed. An error ends the input.
    pub fn records<I>(name: impl Into<String>, records: I) -> Self
    where
        I: IntoIterator<Item = Result<Record, ReadError>, IntoIter: Send + 'a>,
    {
        Self { name: name.into(), start: None, supply: Supply::Records(Box::new(records.into_iter())) }
    }

    /// The position of its first record, for a part of a set whose other parts are examined elsewhere.
    /// By default an input follows the one before it.
    #[must_use]
    pub fn at(self, start: Position) -> Self {
        Self { start: Some(start), ..self }
    }
}

impl fmt::Debug for AuditInput<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("AuditInput").field("name", &self.name).field("start", &self.start).finish_non_exhaustive()
    }
}

/// Records of one input, and what else came of reading them.
pub(super) struct Batch {
    pub input: String,
    pub start: Position,
    pub records: Vec<Record>,
    pub notes: Vec<Note>,
    pub error: Option<ReadError>,
    /// The bytes taken from all inputs so far.
    pub bytes: u64,
}

pub(super) struct Feed<'a> {
    inputs: VecDeque<AuditInput<'a>>,
    position: Position,
    /// The bytes of the inputs that are finished.
    pub bytes_before: u64,
}

impl<'a> Feed<'a> {
    pub fn new(inputs: Vec<AuditInput<'a>>, bytes_before: u64) -> Self {
        Self { inputs: inputs.into(), position: Position::default(), bytes_before }
    }

    /// Up to `wanted` records. An input ends with a batch that has none, or has an error.
    pub fn next(&mut self, wanted: usize) -> Option<Batch> {
        let AuditInput { name, start, supply } = self.inputs.pop_front()?;
        let mut supply = supply.opened();
        // A book's answers may be in the file before or after it.
        if let Supply::Reader(reader) = &mut supply
            && reader.is_half_a_book()
            && let Some(mut next) = self.inputs.pop_front()
        {
            next.supply = next.supply.opened();
            if let Supply::Reader(following) = &mut next.supply {
                reader.pair_with(following);
            }
            self.inputs.push_front(next);
        }
        let (start, records) = (start.unwrap_or(self.position), Vec::with_capacity(wanted));
        let mut batch =
            Batch { input: name.clone(), start, records, notes: Vec::new(), error: None, bytes: self.bytes_before };
        match supply.fill(&mut batch, wanted) {
            Ok(supply) if !batch.records.is_empty() => self.inputs.push_front(AuditInput { name, start: None, supply }),
            ended => (batch.error, self.bytes_before) = (ended.err(), batch.bytes),
        }
        self.position = start.after(batch.records.len());
        Some(batch)
    }
}

impl Supply<'_> {
    fn opened(self) -> Self {
        let Self::Unopened(open) = self else { return self };
        open().map_or_else(Self::Failed, |mut reader| {
            reader.list_spare_answers();
            Self::Reader(Box::new(reader))
        })
    }

    /// Returns what is left to read.
    fn fill(self, batch: &mut Batch, wanted: usize) -> Result<Self, ReadError> {
        match self {
            Self::Unopened(_) => self.opened().fill(batch, wanted),
            Self::Failed(error) => Err(error),
            Self::Reader(mut reader) => {
                let read = reader.read_batch(&mut batch.records, wanted);
                batch.notes = reader.take_notes();
                batch.bytes += reader.bytes_read();
                read.map(|()| Self::Reader(reader))
            }
            Self::Records(mut records) => {
                for record in records.by_ref().take(wanted) {
                    batch.records.push(record?);
                }
                Ok(Self::Records(records))
            }
        }
    }
}
