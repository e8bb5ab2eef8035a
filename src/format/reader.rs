//! The stream of records.

use super::{
    book::Book,
    buffer::{Buffer, SheetRow},
    cells,
    decoder::Decoder,
    dialect,
    documents::{self, Document, Documents},
    draft::{Kind, Leftover},
    error::{Medium, ReadError, Setting, quoted},
    gate,
    notes::Note,
    options::ReadOptions,
    record::{Field, Origin, Record},
    sink::{Scanner, Sink},
    source::{self, Content, Input},
    tee,
};
use crate::puzzle::Puzzle;
use std::{
    collections::VecDeque,
    fmt,
    fs::File,
    io::{Cursor, Read},
    iter::Peekable,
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
    /// The grids of a PDF until its first record is asked for, since another file may have their answers.
    book: Option<Book>,
    lists_spare_answers: bool,
    current: Option<Scan>,
    wrappers: Vec<&'static str>,
    bytes_read: Arc<AtomicU64>,
    share: Range<u64>,
    decoder: Decoder,
    /// The last puzzle of the sheets so far, and what those without one said.
    last: Option<Puzzle>,
    leftovers: Vec<Leftover>,
    /// Why no puzzle was found, for as long as none has been.
    why_empty: Option<ReadError>,
    has_records: bool,
    /// Records read beyond those wanted, and the error that follows them.
    surplus: VecDeque<Record>,
    failure: Option<ReadError>,
    /// When saved games are resumed, the same records as their givens alone. Every layout reads both ways, so this
    /// is how a game's givens are told from the player's digits.
    unplayed: Option<Box<Peekable<Reader>>>,
}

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
        Ok(Reader { documents: Document::table(Box::new(rows)).alone(), ..self.start(name.into(), None)? })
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
            return self.start(name, Some(input));
        }
        let [input, again] = tee::split(input, path).map_err(|error| ReadError::from(error).named(&name))?;
        let unplayed = self.clone().resume(false).ignore_unread(true).start(name.clone(), Some(again))?;
        Ok(Reader { unplayed: Some(Box::new(unplayed.peekable())), ..self.start(name, Some(input))? })
    }

    fn start(&self, name: String, unopened: Option<Input>) -> Result<Reader, ReadError> {
        self.check().map_err(ReadError::new)?;
        self.encoding()?;
        Ok(Reader {
            name,
            unopened,
            documents: Box::new(std::iter::empty()),
            book: None,
            lists_spare_answers: false,
            current: None,
            wrappers: Vec::new(),
            bytes_read: Arc::default(),
            share: 0..u64::MAX,
            decoder: Decoder::new(self.clone()),
            last: None,
            leftovers: Vec::new(),
            why_empty: None,
            has_records: false,
            surplus: VecDeque::new(),
            failure: None,
            unplayed: None,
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

    /// Whether this is a PDF of puzzles alone or of answers alone, of which no record has been read yet.
    #[doc(hidden)]
    pub fn is_half_a_book(&mut self) -> bool {
        self.unpack().unwrap_or_else(|error| self.fail(error));
        self.book.as_ref().is_some_and(Book::is_half)
    }

    /// If one of the two is a PDF that holds the answers to the puzzles of the other, they become the solutions that
    /// those state. Call it before either has given a record. The command does so for files that follow each other.
    pub fn pair_with(&mut self, other: &mut Self) {
        if self.is_half_a_book() && other.is_half_a_book() && !self.take_answers(other) {
            other.take_answers(self);
        }
    }

    fn take_answers(&mut self, other: &mut Self) -> bool {
        let books = self.book.as_mut().zip(other.book.as_mut());
        let is_taken = books.is_some_and(|(puzzles, answers)| puzzles.take_answers(answers, &other.name));
        if is_taken {
            other.decoder.notes.add(format!("read as the answers to {}", self.name));
        }
        is_taken
    }

    /// Makes each answer in a PDF that belongs to no puzzle an invalid record, and not a note.
    pub(crate) fn list_spare_answers(&mut self) {
        self.lists_spare_answers = true;
    }

    fn scan(&mut self, records: &mut Vec<Record>, limit: usize) {
        let before = records.len();
        self.try_scan(records, limit).unwrap_or_else(|error| self.fail(error));
        if self.unplayed.is_some() {
            records[before..].iter_mut().for_each(|record| self.find_start(record));
        }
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

    fn fail(&mut self, error: ReadError) {
        self.failure = Some(error.named(self.current.as_ref().map_or(&self.name, |scan| &scan.sink.origin.name)));
        self.close();
    }

    fn close(&mut self) {
        (self.current, self.why_empty, self.documents) = (None, None, Box::new(std::iter::empty()));
    }

    fn try_scan(&mut self, records: &mut Vec<Record>, limit: usize) -> Result<(), ReadError> {
        self.unpack()?;
        if let Some(book) = self.book.take() {
            let scanner = book.into_scanner(self.lists_spare_answers, &mut self.decoder);
            if !scanner.is_emptied {
                self.documents = Document::printed(Box::new(scanner)).alone();
            }
        }
        let before = records.len();
        while records.len() == before {
            let Some(scan) = &mut self.current else {
                match self.documents.next() {
                    Some(document) => self.begin(document?)?,
                    None => return self.why_empty.take().filter(|_| !self.has_records).map_or(Ok(()), Err),
                }
                continue;
            };
            (scan.sink.records, scan.sink.limit) = (mem::take(records), limit);
            let more = scan.run(&mut self.decoder, &self.wrappers);
            *records = mem::take(&mut scan.sink.records);
            self.has_records |= scan.sink.seen > 0;
            if scan.sink.past_share {
                self.close();
            } else if !more? {
                self.end_document()?;
            }
        }
        Ok(())
    }

    fn unpack(&mut self) -> Result<(), ReadError> {
        let Some(input) = self.unopened.take() else { return Ok(()) };
        let length = match &input {
            Input::File(file) => Some(file.metadata()?).filter(|facts| facts.is_file()).map(|facts| facts.len()),
            Input::Stream(_) => None,
        };
        let content =
            source::open(input, self.decoder.options.encoding()?, &mut self.wrappers, self.bytes_read.clone())?;
        if let Content::Pdf(stream) = content {
            self.wrappers.push("PDF");
            let is_first = self.decoder.options.part.is_none_or(|(index, _)| index == 0);
            self.book = is_first.then(|| Book::read(stream, &mut self.decoder)).transpose()?;
            return Ok(());
        }
        self.documents = documents::of(content, &self.decoder.options, &mut self.wrappers)?;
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

    fn begin(&mut self, Document { source, sheet, has_header, scanner }: Document) -> Result<(), ReadError> {
        self.decoder.begin_document();
        let mut buffer = Buffer::new(source, sheet.is_some());
        let was_sheet = buffer.is_sheet;
        let scanner = match scanner {
            Some(scanner) => scanner,
            None => dialect::scanner(&mut buffer, &mut self.decoder, has_header, &mut self.wrappers)?,
        };
        // The rows of a web page have no share of the bytes.
        let is_first = self.decoder.options.part.is_none_or(|(index, _)| index == 0);
        let share =
            if buffer.is_sheet && !was_sheet { 0..if is_first { u64::MAX } else { 0 } } else { self.share.clone() };
        let (mut name, (mut fields, mut leftovers)) = (self.name.clone(), documents::in_path(&self.name));
        leftovers.splice(..0, self.decoder.options.arrangement.map(|it| Leftover::new(Kind::Arranged(it), "")));
        leftovers.extend(self.leftovers.iter().cloned());
        if let Some(sheet) = &sheet {
            leftovers.extend(Leftover::names(&sheet.name, "the sheet's name"));
            if sheet.has_others {
                name = format!("{name}[{}]", sheet.name);
                fields.push(Field::text("sheet", &sheet.name));
            }
        }
        let origin = Arc::new(Origin { name, fields, ..Origin::default() });
        let sink = Sink { leftovers, origin, sheet, counts_rows: buffer.is_sheet, share, ..Sink::default() };
        self.current = Some(Scan { buffer, scanner, sink });
        Ok(())
    }

    fn end_document(&mut self) -> Result<(), ReadError> {
        let Some(Scan { scanner, sink, .. }) = self.current.take() else { return Ok(()) };
        if sink.seen > 0 {
            self.last = sink.last.or(self.last.take());
            return Ok(());
        }
        let page = "this is a web page without one; if it was meant to be a download, fetch the raw file";
        let why = if self.wrappers.contains(&"a web page") { Some(page.into()) } else { scanner.why_empty() };
        let why =
            why.or((!self.decoder.options.may_be_empty).then(|| "the input is empty, or has only a header".into()));
        self.why_empty = why.map(|why| ReadError::new(format!("no puzzle found: {why}")));
        let Some(sheet) = sink.sheet.filter(|sheet| sheet.has_others) else {
            self.decoder.notes.fresh.clear();
            return Ok(());
        };
        // A sheet without a puzzle may hold the rules of the others.
        let name = quoted(&sheet.name);
        self.decoder.notes.remark("sheet", || format!("sheets without a puzzle are passed over, such as {name}"));
        self.leftovers = sink.leftovers;
        let is_late = self.last.as_ref().is_some_and(|last| !gate::is_unaffected(last, self.leftovers.clone()));
        if is_late && !self.decoder.options.ignore_unread {
            let reason =
                format!("the sheet {name} speaks of rules that the puzzles before it were read without; accept that");
            return Err(ReadError::new(reason).settled_by(Setting::IgnoreUnread));
        }
        Ok(())
    }
}

impl Scan {
    /// Steps until the sink is full or should be handed on; `false` at the end of the text.
    fn run(&mut self, decoder: &mut Decoder, wrappers: &[&str]) -> Result<bool, ReadError> {
        let before = self.sink.records.len();
        let enough = self.buffer.offset().max(self.sink.share.start) + BATCH_BYTES;
        loop {
            let more = self.scanner.step(&mut self.buffer, decoder, &mut self.sink);
            if !matches!(more, Ok(true)) {
                self.sink.release(decoder);
            }
            if let Some(layout) = self.sink.layout.take() {
                let wrapped: String = wrappers.iter().map(|wrapper| format!(", {wrapper}")).collect();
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
