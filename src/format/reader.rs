//! The stream of records.

#[cfg(any(feature = "xlsx", feature = "parquet"))]
use super::sheets;
use super::{
    Layout, Note, ReadError, ReadOptions, Record,
    buffer::Buffer,
    decoder::{Decoder, FILE_NAME, TURNED_BOXES},
    detect, plain,
    sink::{Scanner, Sink},
    source::{self, Content, Input, Text},
    vocabulary,
};
use crate::puzzle::Puzzle;
use std::{
    collections::VecDeque,
    fmt,
    io::Cursor,
    mem,
    ops::Range,
    path::Path,
    str::FromStr,
    sync::{
        Arc,
        atomic::{AtomicU64, Ordering},
    },
};

/// A batch ends once it has used this much text, however many records were wanted.
const BATCH_BYTES: u64 = 4 << 20;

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
    name: String,
    /// Until the first record is asked for: opening a pipe must not block.
    unopened: Option<Input>,
    documents: Documents,
    current: Option<Scan>,
    wrappers: Vec<&'static str>,
    bytes_read: Arc<AtomicU64>,
    share: Range<u64>,
    decoder: Decoder,
    found_any: bool,
    /// Why the first document held no puzzle.
    barren: Option<ReadError>,
    /// Records read beyond those wanted, and the error that follows them.
    surplus: VecDeque<Record>,
    failure: Option<ReadError>,
}

/// A text with puzzles in it: a whole file, or one sheet of a workbook.
pub(super) struct Document {
    pub text: Text,
    pub sheet: Option<String>,
    /// For a text that was made from rows, the number of its first row.
    pub first_row: Option<u64>,
}

pub(super) type Documents = Box<dyn Iterator<Item = Result<Document, ReadError>> + Send>;

struct Scan {
    buffer: Buffer,
    scanner: Box<dyn Scanner>,
    sink: Sink,
}

impl Reader {
    pub(super) fn new(name: String, input: Input, options: ReadOptions) -> Self {
        Self {
            name,
            unopened: Some(input),
            documents: Box::new(std::iter::empty()),
            current: None,
            wrappers: Vec::new(),
            bytes_read: Arc::default(),
            share: 0..u64::MAX,
            decoder: Decoder::new(options),
            found_any: false,
            barren: None,
            surplus: VecDeque::new(),
            failure: None,
        }
    }

    /// Reads a file, and detects its layout.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, ReadError> {
        ReadOptions::new().open(path)
    }

    /// Appends from 1 to `wanted` records, or none at the end of the file. This is much faster than the iterator.
    ///
    /// It stops short after a few MiB of text, and rather than wait on a slow pipe. Records that were read before an
    /// error stay in `records`.
    pub fn read_batch(&mut self, records: &mut Vec<Record>, wanted: usize) -> Result<(), ReadError> {
        let limit = records.len().saturating_add(wanted.max(1));
        if self.surplus.is_empty() {
            self.scan(records, limit);
            self.surplus.extend(records.drain(limit.min(records.len())..));
        } else {
            records.extend(self.surplus.drain(..wanted.clamp(1, self.surplus.len())));
        }
        self.failure.take_if(|_| self.surplus.is_empty()).map_or(Ok(()), Err)
    }

    /// The remarks that have come up since the last call.
    pub fn take_notes(&mut self) -> Vec<Note> {
        self.decoder.notes.take()
    }

    /// How many bytes have been taken from the file, before unpacking. A workbook or a Parquet file does not tell.
    pub fn bytes_read(&self) -> u64 {
        self.bytes_read.load(Ordering::Relaxed)
    }

    fn scan(&mut self, records: &mut Vec<Record>, limit: usize) {
        if let Err(error) = self.try_scan(records, limit) {
            self.failure = Some(error.named(self.current.as_ref().map_or(&self.name, |scan| &scan.sink.origin.name)));
            self.close();
        }
    }

    fn close(&mut self) {
        (self.current, self.barren, self.documents) = (None, None, Box::new(std::iter::empty()));
        self.decoder.notes.finish();
    }

    fn try_scan(&mut self, records: &mut Vec<Record>, limit: usize) -> Result<(), ReadError> {
        if let Some(input) = self.unopened.take() {
            self.unpack(input)?;
        }
        let before = records.len();
        while records.len() == before {
            let Some(scan) = &mut self.current else {
                match self.documents.next() {
                    Some(document) => self.begin(document?)?,
                    None => return self.barren.take().filter(|_| !self.found_any).map_or(Ok(()), Err),
                }
                continue;
            };
            (scan.sink.records, scan.sink.limit) = (mem::take(records), limit);
            let more = scan.run(&mut self.decoder, &self.wrappers);
            *records = mem::take(&mut scan.sink.records);
            self.found_any |= scan.sink.seen > 0;
            if scan.sink.past_share {
                self.close();
            } else if !more? {
                self.end_document();
            }
        }
        Ok(())
    }

    fn unpack(&mut self, input: Input) -> Result<(), ReadError> {
        let length = match &input {
            Input::File(file) => Some(file.metadata()?).filter(|facts| facts.is_file()).map(|facts| facts.len()),
            Input::Stream(_) => None,
        };
        let content = source::open(input, &mut self.wrappers, self.bytes_read.clone())?;
        self.documents = documents(content, self.decoder.options.layout, &mut self.wrappers)?;
        match (self.decoder.options.part, length.filter(|_| self.wrappers.is_empty())) {
            (Some((index, count)), Some(length)) => {
                let bound = |index: usize| (u128::from(length) * index as u128 / count as u128) as u64;
                self.share = bound(index)..if index + 1 == count { u64::MAX } else { bound(index + 1) };
            }
            (Some((1.., _)), None) => self.close(),
            _ => {}
        }
        Ok(())
    }

    fn begin(&mut self, document: Document) -> Result<(), ReadError> {
        let name = document.sheet.as_ref().map_or(self.name.clone(), |sheet| format!("{}[{sheet}]", self.name));
        self.decoder.begin_document();
        self.decoder.suspect(vocabulary::file_stem(&self.name), FILE_NAME);
        let mut buffer = Buffer::new(document.text);
        let scanner = detect::scanner(&mut buffer, &mut self.decoder, document.first_row)?;
        self.current = Some(Scan { buffer, scanner, sink: Sink::new(name, self.share.clone()) });
        Ok(())
    }

    fn end_document(&mut self) {
        let Some(scan) = self.current.take() else { return };
        self.decoder.notes.finish();
        if scan.sink.seen == 0 {
            let reason = format!("no puzzle found: {}", scan.scanner.why_empty());
            // The error that follows says more than any warning on the way to it.
            if scan.sink.origin.name == self.name {
                self.decoder.notes.take();
            } else {
                self.decoder.notes.push(true, format!("{}: {reason}", scan.sink.origin.name.escape_debug()));
            }
            self.barren.get_or_insert(ReadError::new(reason));
        }
    }
}

impl Scan {
    /// Steps until the sink is full or should be handed on; `false` at the end of the text.
    fn run(&mut self, decoder: &mut Decoder, wrappers: &[&str]) -> Result<bool, ReadError> {
        let before = self.sink.records.len();
        let enough = self.buffer.offset().max(self.sink.share.start) + BATCH_BYTES;
        loop {
            let more = self.scanner.step(&mut self.buffer, decoder, &mut self.sink);
            if let Some(layout) = self.sink.layout.take() {
                let legacy = self.buffer.is_legacy().then_some(&"Windows-1252");
                let wrapped: String = wrappers.iter().chain(legacy).map(|wrapper| format!(", {wrapper}")).collect();
                decoder.notes.lead(format!("read as {layout}{wrapped}"));
            }
            if self.buffer.offset() < self.sink.share.start {
                decoder.notes.take();
            }
            let pause = self.sink.records.len() > before && (self.buffer.offset() > enough || self.buffer.may_block());
            if !matches!(more, Ok(true)) || pause || self.sink.past_share || self.sink.records.len() >= self.sink.limit
            {
                return more;
            }
        }
    }
}

fn documents(
    content: Content,
    layout: Option<Layout>,
    wrappers: &mut Vec<&'static str>,
) -> Result<Documents, ReadError> {
    let (input, found) = match content {
        Content::Text(text) => {
            if let Some(layout @ (Layout::Xlsx | Layout::Parquet)) = layout {
                return Err(ReadError::new(format!("--from says {layout}, but this is text")));
            }
            return Ok(Box::new(std::iter::once(Ok(Document { text, sheet: None, first_row: None }))));
        }
        Content::Zip(input) => (input, Layout::Xlsx),
        Content::Parquet(input) => (input, Layout::Parquet),
    };
    wrappers.push(if found == Layout::Xlsx { "xlsx" } else { "Parquet" });
    match (found, input) {
        #[cfg(feature = "xlsx")]
        (Layout::Xlsx, input) => sheets::workbook(input),
        #[cfg(feature = "parquet")]
        (Layout::Parquet, input) => sheets::parquet(input),
        _ => Err(ReadError::new(format!("this is a zip or Parquet file, and this build lacks the {found} feature"))),
    }
}

impl Iterator for Reader {
    type Item = Result<Record, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.surplus.is_empty() {
            let mut records = Vec::from(mem::take(&mut self.surplus));
            self.scan(&mut records, 64);
            self.surplus = records.into();
        }
        self.surplus.pop_front().map(Ok).or_else(|| self.failure.take().map(Err))
    }
}

impl fmt::Debug for Reader {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Reader").field("name", &self.name).finish_non_exhaustive()
    }
}

/// Reads exactly one puzzle in any layout. There is nowhere to put a warning, so text that a [`Reader`] would pass
/// over, or a title that speaks of a rule which was not read, is an error.
impl FromStr for Puzzle {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        // Detection would take ten times as long as solving. With both signs for a blank, it has a doubt to report.
        if let Some(puzzle) = plain::parse(text.trim_end()).filter(|_| !(text.contains('.') && text.contains('0'))) {
            return Ok(puzzle);
        }
        let mut reader = ReadOptions::new().read("", Cursor::new(text.to_owned()))?;
        // Givens that clash are still a puzzle.
        reader.decoder.notes.mute(TURNED_BOXES);
        let record = reader.next().ok_or_else(|| ReadError::new("no puzzle found"))??;
        let puzzle = record.into_puzzle().map_err(|invalid| ReadError::new(invalid.to_string()))?;
        if let Some(second) = reader.next() {
            return Err(ReadError::at(second?.line(), "a second puzzle starts here, but one was expected"));
        }
        match reader.take_notes().into_iter().find(Note::is_warning) {
            Some(warning) => Err(ReadError::new(warning.to_string())),
            None => Ok(puzzle),
        }
    }
}
