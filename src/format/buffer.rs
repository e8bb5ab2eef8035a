//! The stretch of a file's text that is in memory.

use super::{MAX_RECORD, ReadError, error::Place, source::Text};
use std::{ops::Range, sync::Arc};

/// Text that has been read and not yet used. Records share it rather than copy it.
pub(super) struct Buffer {
    /// `None` once all has been read.
    source: Option<Text>,
    text: Arc<String>,
    at: usize,
    /// Where `text` starts in the file.
    base: u64,
    line: u64,
    column: usize,
    /// A failed read, held back until the text before it has been used.
    failure: Option<ReadError>,
    legacy: bool,
}

/// A line without its end, or a table row of several lines.
#[derive(Clone)]
pub(super) struct Line {
    pub shared: Arc<String>,
    pub span: Range<usize>,
    /// The line end: empty on a last line that has none.
    pub end: &'static str,
    pub number: u64,
    pub offset: u64,
}

impl Line {
    pub fn text(&self) -> &str {
        &self.shared[self.span.clone()]
    }

    pub fn place(&self) -> Place<'_> {
        Place::new(self.text(), self.number)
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

/// The lines of a text, whichever way they end.
pub(super) fn lines(mut text: &str) -> impl Iterator<Item = &str> + Clone {
    std::iter::from_fn(move || {
        let length = memchr::memchr2(b'\n', b'\r', text.as_bytes()).unwrap_or(text.len());
        let line = (!text.is_empty()).then(|| &text[..length]);
        text = &text[length + line_end(&text.as_bytes()[length..]).len()..];
        line
    })
}

impl Buffer {
    pub fn new(source: Text) -> Self {
        Self { source: Some(source), ..Self::of(String::new()) }
    }

    pub fn of(text: String) -> Self {
        Self { source: None, text: Arc::new(text), at: 0, base: 0, line: 1, column: 0, failure: None, legacy: false }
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
        self.source.as_ref().is_some_and(|source| source.drained)
    }

    /// Whether the next record needs a read that may block.
    pub fn may_block(&self) -> bool {
        self.is_drained() && self.rest().len() < 4096 && !self.rest().trim_start().contains(['\n', '\r'])
    }

    /// Whether some bytes were not UTF-8.
    pub fn is_legacy(&self) -> bool {
        self.legacy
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
        let outcome = source.read(Arc::make_mut(&mut self.text));
        self.legacy = source.legacy;
        if !matches!(outcome, Ok(true)) {
            (self.source, self.failure) = (None, outcome.err().map(ReadError::from));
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

    /// Reads on for a record that does not end within the rest; `false` when it is over the limit. A long record is
    /// parsed afresh each time, so it doubles.
    pub fn grow(&mut self) -> Result<bool, ReadError> {
        let length = self.rest().len();
        if length > MAX_RECORD {
            return Ok(false);
        }
        self.fill()?;
        self.fill_to(if length < 4096 { 0 } else { (2 * length).min(MAX_RECORD + 1) })?;
        Ok(true)
    }

    pub fn too_long(&self, what: &str) -> ReadError {
        ReadError::at(self.line, format!("{what} is longer than the limit of 1 MiB for a record"))
    }

    /// Drops a byte-order mark.
    pub fn skip_mark(&mut self) {
        self.at += if self.rest().starts_with('\u{feff}') { 3 } else { 0 };
    }

    pub fn number_from(&mut self, line: u64) {
        self.line = line;
    }

    /// Uses up any number of bytes.
    pub fn advance(&mut self, length: usize) {
        let Place { line, column, .. } = self.place().advanced(length);
        (self.at, self.line, self.column) = (self.at + length, line, column);
    }

    /// Uses up whole lines that the caller has counted.
    pub fn advance_lines(&mut self, length: usize, lines: u64) {
        (self.at, self.line, self.column) = (self.at + length, self.line + lines, 0);
    }

    pub fn next_line(&mut self) -> Result<Option<Line>, ReadError> {
        self.next_record("the line", |text, _| memchr::memchr2(b'\n', b'\r', text.as_bytes()))
    }

    /// The text up to the line end that `find_end` picks, given the rest and whether that is all. It counts as one line.
    pub fn next_record(
        &mut self,
        what: &str,
        find_end: impl Fn(&str, bool) -> Option<usize>,
    ) -> Result<Option<Line>, ReadError> {
        let length = loop {
            let rest = self.rest();
            // A CR at the very end may be the first half of a CRLF.
            match find_end(rest, self.is_complete()).filter(|&end| &rest[end..] != "\r" || self.is_complete()) {
                Some(end) => break end,
                None if !self.is_complete() => {}
                None if rest.is_empty() => return Ok(None),
                None => break rest.len(),
            }
            if !self.grow()? {
                return Err(self.too_long(what));
            }
        };
        if length > MAX_RECORD {
            return Err(self.too_long(what));
        }
        let (span, end) = (self.at..self.at + length, line_end(&self.rest().as_bytes()[length..]));
        let line = Line { shared: self.text.clone(), span, end, number: self.line, offset: self.offset() };
        self.advance_lines(length + end.len(), 1);
        Ok(Some(line))
    }
}
