//! Goes through one file: unpacks it, and runs a scanner over each of its documents.

use super::{
    book::Book,
    buffer::{Buffer, SheetRows},
    decoder::Decoder,
    dialect,
    documents::{self, Document, Documents},
    draft::{Kind, Leftover},
    error::{ReadError, Setting, quoted},
    gate,
    notes::Note,
    options::ReadOptions,
    record::{Field, Origin, Record},
    sink::{Scanner, Sink},
    source::{self, Content, Input},
};
use crate::puzzle::Puzzle;
use std::{
    mem,
    ops::Range,
    sync::{
        Arc,
        atomic::{AtomicU64, Ordering},
    },
};

/// A batch ends once it has used this much text, however many records were wanted.
const BATCH_BYTES: u64 = 4 << 20;

pub(super) struct Scan {
    pub name: String,
    /// Until the first record is asked for: opening a pipe must not block.
    unopened: Option<Input>,
    documents: Documents,
    /// The grids of a PDF until its first record is asked for, since another file may have their answers.
    book: Option<Book>,
    pub lists_spare_answers: bool,
    current: Option<OpenDocument>,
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
}

struct OpenDocument {
    buffer: Buffer,
    scanner: Box<dyn Scanner>,
    sink: Sink,
}

impl Scan {
    pub fn of_file(name: String, input: Input, options: &ReadOptions) -> Result<Self, ReadError> {
        Ok(Self { unopened: Some(input), ..Self::new(name, options)? })
    }

    /// The first row names the columns.
    pub fn of_rows(name: String, rows: SheetRows, options: &ReadOptions) -> Result<Self, ReadError> {
        Ok(Self { documents: Document::table(rows).alone(), ..Self::new(name, options)? })
    }

    fn new(name: String, options: &ReadOptions) -> Result<Self, ReadError> {
        options.check().map_err(ReadError::new)?;
        options.encoding()?;
        Ok(Self {
            name,
            unopened: None,
            documents: Box::new(std::iter::empty()),
            book: None,
            lists_spare_answers: false,
            current: None,
            wrappers: Vec::new(),
            bytes_read: Arc::default(),
            share: 0..u64::MAX,
            decoder: Decoder::new(options.clone()),
            last: None,
            leftovers: Vec::new(),
            why_empty: None,
            has_records: false,
        })
    }

    pub fn take_notes(&mut self) -> Vec<Note> {
        mem::take(&mut self.decoder.notes.fresh)
    }

    pub fn bytes_read(&self) -> u64 {
        self.bytes_read.load(Ordering::Relaxed)
    }

    pub fn is_half_a_book(&self) -> bool {
        self.book.as_ref().is_some_and(Book::is_half)
    }

    /// Whether the other is a PDF with the answers to this one, which has now taken them.
    pub fn take_answers(&mut self, other: &mut Self) -> bool {
        let books = self.book.as_mut().zip(other.book.as_mut());
        let is_taken = books.is_some_and(|(puzzles, answers)| puzzles.take_answers(answers, &other.name));
        if is_taken {
            other.decoder.notes.add(format!("read as the answers to {}", self.name));
        }
        is_taken
    }

    /// Reads no further, and gives the error the name of the file or the sheet.
    pub fn end_with(&mut self, error: ReadError) -> ReadError {
        let error = error.named(self.current.as_ref().map_or(&self.name, |open| &open.sink.origin.name));
        self.close();
        error
    }

    fn close(&mut self) {
        (self.current, self.why_empty, self.documents) = (None, None, Box::new(std::iter::empty()));
    }

    /// Appends some records, until there are about `limit`; none at the end of the file.
    pub fn read_on(&mut self, records: &mut Vec<Record>, limit: usize) -> Result<(), ReadError> {
        self.unpack()?;
        if let Some(book) = self.book.take() {
            let scanner = book.into_scanner(self.lists_spare_answers, &mut self.decoder);
            if !scanner.is_emptied {
                self.documents = Document::printed(Box::new(scanner)).alone();
            }
        }
        let before = records.len();
        while records.len() == before {
            let Some(open) = &mut self.current else {
                match self.documents.next() {
                    Some(document) => self.begin(document?)?,
                    None => return self.why_empty.take().filter(|_| !self.has_records).map_or(Ok(()), Err),
                }
                continue;
            };
            (open.sink.records, open.sink.limit) = (mem::take(records), limit);
            let more = open.run(&mut self.decoder, &self.wrappers);
            *records = mem::take(&mut open.sink.records);
            self.has_records |= open.sink.seen > 0;
            if open.sink.past_share {
                self.close();
            } else if !more? {
                self.end_document()?;
            }
        }
        Ok(())
    }

    /// Finds out what the file holds, unless that is done.
    pub fn unpack(&mut self) -> Result<(), ReadError> {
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
        self.current = Some(OpenDocument { buffer, scanner, sink });
        Ok(())
    }

    fn end_document(&mut self) -> Result<(), ReadError> {
        let Some(OpenDocument { scanner, sink, .. }) = self.current.take() else { return Ok(()) };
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

impl OpenDocument {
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
