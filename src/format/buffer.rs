//! The stretch of a file's text that is in memory.

use super::{
    csv,
    error::{Place, ReadError},
    source::Text,
};
use std::{collections::VecDeque, ops::Range, sync::Arc};

/// The most bytes in a line, a table row, a JSON record or an XML tag.
pub(super) const MAX_RECORD: usize = 1 << 20;
/// The most bytes that are read as one: a web page, a save file, or the outermost value of JSON or XML.
pub(super) const MAX_WHOLE: usize = 16 << 20;
/// How much of a file detection looks at, and how far a scanner can look past the start of a record.
pub(super) const HEAD: usize = 64 << 10;

/// Stands before the description of a value that could not be carried along, so that no writer takes that for the value.
/// Unicode keeps it for a program's own use, so no text has it.
pub(super) const LEFT_OUT: char = '\u{fdd0}';

/// A row of a workbook, a Parquet file or a web page. A cell that the file does not have at all is `None`.
pub(super) struct SheetRow {
    pub number: u64,
    pub cells: Vec<Option<String>>,
}

pub(super) type SheetRows = Box<dyn Iterator<Item = Result<SheetRow, ReadError>> + Send>;

pub(super) enum Source {
    Text(Text),
    Rows(SheetRows),
}

/// Where a row of a sheet and each of its cells lie in the text, which is the row as CSV.
struct Cut {
    offset: u64,
    length: usize,
    number: u64,
    cells: Vec<Range<usize>>,
    framed: Range<usize>,
}

/// Text that has been read and not yet used. Records share it rather than copy it.
#[derive(Default)]
pub(super) struct Buffer {
    /// `None` once all has been read.
    source: Option<Source>,
    text: Arc<String>,
    cuts: VecDeque<Cut>,
    at: usize,
    /// Where `text` starts in the file.
    base: u64,
    line: u64,
    column: usize,
    /// A failed read, held back until the text before it has been used.
    failure: Option<ReadError>,
    pub is_sheet: bool,
    /// Whether the sheet has cells beyond those that its rows list, as a workbook's has.
    is_endless: bool,
}

/// A line without its end, or a row of a table or a sheet.
#[derive(Clone, Default)]
pub(super) struct Line<'a> {
    pub text: &'a str,
    /// The line end: empty on a last line that has none.
    pub end: &'static str,
    pub number: u64,
    pub offset: u64,
    /// The cells of a row.
    pub fields: Vec<&'a str>,
    /// In a workbook, the columns from the first to the last cell that is empty and yet there, as one with a border is.
    pub framed: Option<Range<usize>>,
}

impl Line<'_> {
    pub fn place(&self) -> Place<'_> {
        Place::new(self.text, self.number)
    }

    /// Where the next line starts.
    pub fn next_offset(&self) -> u64 {
        self.offset + (self.text.len() + self.end.len()) as u64
    }
}

/// The line end that `text` starts with.
#[inline]
pub(super) fn line_end(text: &[u8]) -> &'static str {
    match text {
        [b'\n', ..] => "\n",
        [b'\r', b'\n', ..] => "\r\n",
        [b'\r', ..] => "\r",
        _ => "",
    }
}

/// The lines of a text, whichever way they end; with a delimiter, its rows. Unless the text is `complete`, a last one
/// without an end is left out.
pub(super) fn split(place: Place<'_>, delimiter: Option<u8>, complete: bool) -> impl Iterator<Item = Line<'_>> {
    // A CR at the very end may be the first half of a CRLF.
    let text = place.text.strip_suffix('\r').filter(|_| !complete).unwrap_or(place.text);
    let (mut at, mut number) = (0, place.line);
    std::iter::from_fn(move || {
        let rest = Some(&text[at..]).filter(|rest| !rest.is_empty())?;
        let (length, fields) = match delimiter {
            Some(delimiter) => csv::row(rest, delimiter, complete)?,
            None => (memchr::memchr2(b'\n', b'\r', rest.as_bytes()).unwrap_or(rest.len()), Vec::new()),
        };
        let end = Some(line_end(&rest.as_bytes()[length..])).filter(|end| complete || !end.is_empty())?;
        let line = Line { text: &rest[..length], end, number, offset: at as u64, fields, framed: None };
        number = if delimiter.is_some() { line.place().advanced(length).line + 1 } else { number + 1 };
        at += length + end.len();
        Some(line)
    })
}

pub(super) fn lines(text: &str) -> impl Iterator<Item = &str> {
    split(Place::new(text, 1), None, true).map(|line| line.text)
}

impl Buffer {
    pub fn new(source: Source, is_endless: bool) -> Self {
        Self {
            is_endless,
            is_sheet: matches!(source, Source::Rows(_)),
            source: Some(source),
            line: 1,
            ..Self::default()
        }
    }

    /// The whole lines of the rest, or its rows. A sheet's rows have their cells whatever the delimiter.
    pub fn lines(&self, delimiter: Option<u8>) -> Box<dyn Iterator<Item = Line<'_>> + '_> {
        if !self.is_sheet {
            let lines = split(self.place(), delimiter, self.is_complete());
            let lines = lines.take_while(|line| line.text.len() <= MAX_RECORD);
            return Box::new(lines.map(|line| Line { offset: self.offset() + line.offset, ..line }));
        }
        Box::new(self.cuts.iter().map(|cut| {
            let text = &self.text[(cut.offset - self.base) as usize..][..cut.length];
            let fields = cut.cells.iter().map(|cell| csv::trimmed(&text[cell.clone()])).collect();
            Line {
                text,
                end: "\n",
                number: cut.number,
                offset: cut.offset,
                fields,
                framed: self.is_endless.then(|| cut.framed.clone()),
            }
        }))
    }

    #[inline]
    pub fn rest(&self) -> &str {
        &self.text[self.at..]
    }

    /// The shared text, and where the rest starts in it.
    pub fn shared(&self) -> (&Arc<String>, usize) {
        (&self.text, self.at)
    }

    pub fn place(&self) -> Place<'_> {
        Place { text: self.rest(), line: self.line, column: self.column }
    }

    pub fn offset(&self) -> u64 {
        self.base + self.at as u64
    }

    /// Whether the rest is all that the file has left.
    pub fn is_complete(&self) -> bool {
        self.source.is_none() && self.failure.is_none()
    }

    /// Whether the source had no more to give when it was last asked.
    pub fn is_drained(&self) -> bool {
        matches!(&self.source, Some(Source::Text(text)) if text.drained)
    }

    /// Whether the next record needs a read that may block.
    pub fn may_block(&self) -> bool {
        self.is_drained() && self.rest().len() < 4096 && !self.rest().trim_start().contains(['\n', '\r'])
    }

    /// Reads once more; `false` if the end had been reached before.
    pub fn fill(&mut self) -> Result<bool, ReadError> {
        let Some(source) = &mut self.source else { return self.failure.take().map_or(Ok(false), Err) };
        if Arc::get_mut(&mut self.text).is_none() {
            self.text = Arc::new(self.text[self.at..].to_owned());
        } else {
            Arc::make_mut(&mut self.text).drain(..self.at);
        }
        self.base += std::mem::take(&mut self.at) as u64;
        let text = Arc::make_mut(&mut self.text);
        let outcome = match source {
            Source::Text(source) => source.read(text),
            Source::Rows(rows) => append(rows, text, self.base, &mut self.cuts),
        };
        self.line = self.cuts.front().map_or(self.line, |cut| cut.number);
        if !matches!(outcome, Ok(true)) {
            let line = (!self.is_sheet).then(|| self.place().advanced(self.rest().len()).line);
            (self.source, self.failure) = (None, outcome.err().map(|error| error.on_line(line)));
        }
        Ok(true)
    }

    /// Reads until the rest is that long, or the file ends or fails.
    pub fn fill_to(&mut self, length: usize) -> Result<(), ReadError> {
        while self.rest().len() < length && self.source.is_some() {
            self.fill()?;
        }
        Ok(())
    }

    /// All the rest of a file that can only be read whole.
    pub fn whole(&mut self, what: &str) -> Result<&str, ReadError> {
        self.fill_to(MAX_WHOLE + 1)?;
        if self.rest().len() > MAX_WHOLE || self.fill()? {
            return Err(ReadError::new(format!("this {what} is longer than the limit of 16 MiB")));
        }
        Ok(self.rest())
    }

    /// Reads on for a record that does not end within the rest. A long one is parsed afresh each time, so it doubles.
    pub fn grow(&mut self, what: &str) -> Result<(), ReadError> {
        self.grow_within(MAX_RECORD, what)
    }

    pub fn grow_within(&mut self, limit: usize, what: &str) -> Result<(), ReadError> {
        let length = self.rest().len();
        if length > limit {
            return Err(ReadError::at(self.line, format!("{what} is longer than the limit of 1 MiB for a record")));
        }
        self.fill()?;
        self.fill_to(if length < 4096 { 0 } else { (2 * length).min(limit + 1) })
    }

    /// Whether nothing but a failure is still to come.
    pub fn is_exhausted(&self) -> bool {
        self.source.is_none()
    }

    /// Uses up any number of bytes.
    pub fn advance(&mut self, length: usize) {
        let Place { line, column, .. } = self.place().advanced(length);
        self.advance_lines(length, line - self.line);
        self.column = column;
    }

    /// Uses up whole lines that the caller has counted.
    pub fn advance_lines(&mut self, length: usize, lines: u64) {
        (self.at, self.column) = (self.at + length, 0);
        let offset = self.offset();
        self.cuts.drain(..self.cuts.partition_point(|cut| cut.offset < offset));
        self.line = self.cuts.front().map_or(self.line + lines, |cut| cut.number);
    }
}

/// Appends some rows to a text that starts at `base`; `false` at the end.
fn append(rows: &mut SheetRows, text: &mut String, base: u64, cuts: &mut VecDeque<Cut>) -> Result<bool, ReadError> {
    let enough = text.len() + HEAD;
    while text.len() < enough {
        let Some(row) = rows.next().transpose()? else { return Ok(false) };
        let (start, mut cells) = (text.len(), Vec::with_capacity(row.cells.len()));
        for (column, cell) in row.cells.iter().enumerate() {
            text.extend((column > 0).then_some(','));
            let field = csv::field(cell.as_deref().unwrap_or_default(), b',', column == 0);
            let quote = usize::from(field.starts_with('"'));
            cells.push(text.len() - start + quote..text.len() - start + field.len() - quote);
            text.push_str(&field);
        }
        let is_framed = |cell: &Option<String>| cell.as_deref() == Some("");
        let ends = row.cells.iter().position(is_framed).zip(row.cells.iter().rposition(is_framed));
        let framed = ends.map_or(0..0, |(first, last)| first..last + 1);
        cuts.push_back(Cut {
            offset: base + start as u64,
            length: text.len() - start,
            number: row.number,
            cells,
            framed,
        });
        text.push('\n');
    }
    Ok(true)
}
