//! The stream of records.

use super::{
    buffer::{Buffer, Line, Source},
    cells, csv,
    decoder::{Decoder, TURNED_BOXES},
    detect,
    error::{Invalid, ReadError, Setting},
    notes::Note,
    options::{Layout, ReadOptions},
    record::{Found, Origin, Record},
    sheets::range,
    sink::{Scanner, Sink},
    source::{self, Content, Input},
    table::survey,
    unread,
};
use crate::puzzle::Puzzle;
use itertools::Itertools;
use std::{
    collections::VecDeque,
    fmt,
    fs::File,
    io::{Cursor, Read},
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
    why_empty: Option<ReadError>,
    /// Records read beyond those wanted, and the error that follows them.
    surplus: VecDeque<Record>,
    failure: Option<ReadError>,
}

/// A whole file, or one sheet of a workbook with its name and whether it has others.
type Document = (Source, Option<(String, bool)>);
type Documents = Box<dyn Iterator<Item = Result<Document, ReadError>> + Send>;

struct Scan {
    buffer: Buffer,
    scanner: Box<dyn Scanner>,
    sink: Sink,
}

impl ReadOptions {
    /// Reads a file.
    pub fn open(&self, path: impl AsRef<Path>) -> Result<Reader, ReadError> {
        self.open_as(&path, path.as_ref().display().to_string())
    }

    /// Reads a file whose records and errors carry `name` as their source.
    #[doc(hidden)]
    pub fn open_as(&self, path: impl AsRef<Path>, name: impl Into<String>) -> Result<Reader, ReadError> {
        let name = name.into();
        let file = File::open(path).map_err(|error| ReadError::from(error).named(&name))?;
        self.start(name, Input::File(file))
    }

    /// Reads a stream. Records and errors carry `name` as their source.
    pub fn read(&self, name: impl Into<String>, input: impl Read + Send + 'static) -> Result<Reader, ReadError> {
        self.start(name.into(), Input::Stream(Box::new(input)))
    }

    /// Reads exactly one record in any layout. There is nowhere to put a warning, so text that a [`Reader`] would pass
    /// over is an error.
    pub fn parse(&self, text: &str) -> Result<Record, ReadError> {
        let mut reader = self.read("", Cursor::new(text.to_owned()))?;
        // Givens that clash are still a puzzle, and the record names what a title speaks of.
        reader.decoder.notes.topics.extend([TURNED_BOXES, unread::MENTION]);
        let record = reader.next().ok_or_else(|| ReadError::new("no puzzle found"))??;
        if let Some(second) = reader.next().filter(|_| record.puzzle().is_ok()) {
            return Err(ReadError::at(second?.line(), "a second puzzle starts here, but one was expected"));
        }
        match reader.take_notes().into_iter().find(|note| note.is_warning() && record.puzzle().is_ok()) {
            Some(warning) => Err(ReadError::new(warning.to_string()).settled_by(warning.setting())),
            None => Ok(record),
        }
    }

    /// The record that these names and values make, as if they were a table's header and its row on that line.
    /// A list or an object is given as JSON, and a missing value as empty text.
    #[doc(hidden)]
    pub fn record(&self, source: &str, line: u64, values: &[(&str, &str)]) -> Result<Record, ReadError> {
        self.check().map_err(ReadError::new)?;
        let text = values.iter().map(|(_, value)| csv::field(value, false)).join(",");
        let row = Line { text: &text, number: line, fields: csv::fields(&text, b','), ..Line::default() };
        let names = values.iter().map(|(name, _)| *name).collect_vec();
        let mut decoder = Decoder::new(self.clone());
        let mut found: Found = match survey::of_row(&names, &row, self).map_err(|error| error.named(source))? {
            Some(table) => table.record(&row, &mut decoder),
            None => Invalid::at(&text, "none of these values is a puzzle").into(),
        };
        found = found.settled(row.place());
        found.faults().for_each(|fault| fault.move_to(line, None));
        Ok(Record::of(found, line, text.clone(), Arc::new(Origin { name: source.into(), ..Origin::default() })))
    }

    fn start(&self, name: String, input: Input) -> Result<Reader, ReadError> {
        self.check().map_err(ReadError::new)?;
        if self.range.as_deref().is_some_and(|range| range::Range::parse(range).is_none()) {
            return Err(ReadError::new("name the cells as in B2:J10 or Sheet1!B2:J10").settled_by(Some(Setting::Range)));
        }
        Ok(Reader {
            name,
            unopened: Some(input),
            documents: Box::new(std::iter::empty()),
            current: None,
            wrappers: Vec::new(),
            bytes_read: Arc::default(),
            share: 0..u64::MAX,
            decoder: Decoder::new(self.clone()),
            found_any: false,
            why_empty: None,
            surplus: VecDeque::new(),
            failure: None,
        })
    }
}

impl Reader {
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
    #[doc(hidden)]
    pub fn take_notes(&mut self) -> Vec<Note> {
        mem::take(&mut self.decoder.notes.fresh)
    }

    /// How many bytes have been taken from the file, before unpacking. A workbook or a Parquet file does not tell.
    #[doc(hidden)]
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
        (self.current, self.why_empty, self.documents) = (None, None, Box::new(std::iter::empty()));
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
                    None => return self.why_empty.take().filter(|_| !self.found_any).map_or(Ok(()), Err),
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
        self.documents = documents(content, &self.decoder.options, &mut self.wrappers)?;
        match (self.decoder.options.part, length.filter(|_| self.wrappers.is_empty())) {
            (Some((index, count)), Some(length)) => {
                let bound = |index: usize| (u128::from(length) * index as u128 / count as u128) as u64;
                self.share = bound(index)..if index + 1 == count { u64::MAX } else { bound(index + 1) };
            }
            (Some((1.., _)), None) => self.close(),
            _ => self.why_empty = Some(ReadError::new("no puzzle found: the workbook has no such sheet")),
        }
        Ok(())
    }

    fn begin(&mut self, (source, sheet): Document) -> Result<(), ReadError> {
        let several = sheet.as_ref().filter(|(_, has_others)| *has_others);
        let name = several.map_or(self.name.clone(), |(sheet, _)| format!("{}[{sheet}]", self.name));
        self.decoder.begin_document();
        let has_header = sheet.is_none() && self.decoder.options.range.is_none() && matches!(source, Source::Rows(_));
        let mut buffer = Buffer::new(source, sheet.is_some());
        let was_sheet = buffer.is_sheet;
        let scanner = detect::scanner(&mut buffer, &mut self.decoder, has_header, &mut self.wrappers)?;
        // The rows of a web page have no share of the bytes.
        let is_first = self.decoder.options.part.is_none_or(|(index, _)| index == 0);
        let share =
            if buffer.is_sheet && !was_sheet { 0..if is_first { u64::MAX } else { 0 } } else { self.share.clone() };
        let sink = Sink {
            doubts: unread::mentions(name.rsplit(['/', '\\']).next().unwrap_or_default(), unread::FILE_NAME).collect(),
            origin: Arc::new(Origin { name, ..Origin::default() }),
            sheet: sheet.map(|(sheet, _)| sheet),
            counts_rows: buffer.is_sheet,
            share,
            ..Sink::default()
        };
        self.current = Some(Scan { buffer, scanner, sink });
        Ok(())
    }

    fn end_document(&mut self) {
        let Some(scan) = self.current.take() else { return };
        self.decoder.notes.finish();
        if scan.sink.seen == 0 {
            let page = "this is a web page without one; if it was meant to be a download, fetch the raw file";
            let why = if self.wrappers.contains(&"a web page") { page.into() } else { scan.scanner.why_empty() };
            let reason = format!("no puzzle found: {why}");
            // The error that follows says more than any warning on the way to it.
            if scan.sink.origin.name == self.name {
                self.decoder.notes.fresh.clear();
            } else {
                self.decoder.notes.push(format!("{}: {reason}", scan.sink.origin.name.escape_debug()));
            }
            self.why_empty = Some(ReadError::new(reason));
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
                let legacy = self.buffer.is_legacy.then_some(&"Windows-1252");
                let wrapped: String = wrappers.iter().chain(legacy).map(|wrapper| format!(", {wrapper}")).collect();
                decoder.notes.lead(format!("read as {layout}{wrapped}"));
            }
            if self.buffer.offset() < self.sink.share.start {
                decoder.notes.fresh.clear();
            }
            let pause = self.sink.records.len() > before && (self.buffer.offset() > enough || self.buffer.may_block());
            if !matches!(more, Ok(true)) || pause || self.sink.is_full() {
                return more;
            }
        }
    }
}

fn documents(
    content: Content,
    options: &ReadOptions,
    wrappers: &mut Vec<&'static str>,
) -> Result<Documents, ReadError> {
    let range = options.range.as_deref().and_then(range::Range::parse);
    let (input, layout) = match (content, options.layout) {
        (Content::Text(_), Some(layout @ (Layout::Xlsx | Layout::Parquet))) => {
            return Err(ReadError::new(format!("this is text, not {layout}; name its layout, or none,"))
                .settled_by(Some(Setting::Layout)));
        }
        (Content::Text(text), _) => return Ok(Box::new([Ok((Source::Text(text), None))].into_iter())),
        (Content::Zip(input), _) => (input, Layout::Xlsx),
        (Content::Parquet(input), _) => (input, Layout::Parquet),
    };
    wrappers.push(if layout == Layout::Xlsx { "xlsx" } else { "Parquet" });
    match (layout, input, range) {
        #[cfg(feature = "xlsx")]
        (Layout::Xlsx, input, range) => {
            let sheets = super::sheets::workbook::sheets(input)?;
            let (has_others, wanted) = (sheets.len() > 1, range.as_ref().and_then(|range| range.sheet.clone()));
            let sheets =
                sheets.filter(move |(name, _)| wanted.as_ref().is_none_or(|wanted| wanted.eq_ignore_ascii_case(name)));
            Ok(Box::new(sheets.map(move |(name, rows)| {
                let rows = if let Some(range) = range.clone() { range.crop(rows?, true) } else { rows? };
                Ok((Source::Rows(rows), Some((name, has_others))))
            })))
        }
        #[cfg(feature = "parquet")]
        (Layout::Parquet, input, range) => {
            let rows = super::sheets::parquet::rows(input)?;
            let rows = if let Some(range) = range { range.crop(rows, false) } else { rows };
            Ok(Box::new([Ok((Source::Rows(rows), None))].into_iter()))
        }
        _ => Err(ReadError::new(format!("this is a zip or Parquet file, and this build lacks the {layout} feature"))),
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
        if let Some(cells) = cells::bare_nine(text.trim_end()).filter(|_| !(text.contains('.') && text.contains('0'))) {
            return Ok(Self::nine(cells));
        }
        let record = ReadOptions::new().parse(text)?;
        // A setter's words for rules that have been read are no doubt about the puzzle.
        if let Some(words) = record.unread().iter().find(|words| !words.starts_with(unread::PROSE)) {
            return Err(ReadError::new(format!("{words}, but no such rule was read")));
        }
        record.into_puzzle().map_err(|invalid| ReadError::new(invalid.to_string()).settled_by(invalid.setting()))
    }
}
