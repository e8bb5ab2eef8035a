//! What can be wrong with a file or a record, and where.
//!
//! Every message is made [`printable`] here, since other crates' errors repeat the user's text as it stands.

pub(super) use crate::puzzle::quoted;
use crate::puzzle::{NamedRule, Puzzle};
use std::{borrow::Cow, fmt, io, ops::Range};

/// The option that settles a fault or a doubt. The message that has one ends in advice, to which a front end adds
/// "with" and its own name for the option.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Setting {
    /// The layout.
    Layout,
    /// The box shape, with the rows and columns to try if any suggest themselves.
    BoxShape(Option<(usize, usize)>),
    /// The arrangement of overlapping grids.
    Arrangement,
    /// The symbols.
    Symbols,
    /// The column of the puzzles.
    Column,
    /// The column of the answers.
    Answers,
    /// A rule that needs no drawing.
    Rule(NamedRule),
    /// The encoding of the text.
    Charset,
    /// The range of cells.
    Range,
    /// Leaving out the rules that cannot be read.
    IgnoreUnread,
}

/// Why a file cannot be read, or cannot be read any further.
#[derive(Debug)]
pub struct ReadError {
    name: String,
    line: Option<u64>,
    reason: String,
    io: Option<io::ErrorKind>,
    setting: Option<Setting>,
}

impl ReadError {
    pub(crate) fn new(reason: impl Into<String>) -> Self {
        Self { name: String::new(), line: None, reason: reason.into(), io: None, setting: None }
    }

    /// The names of a table's columns may stand before its first line, as line 0, which is no place to name.
    pub(super) fn at(line: u64, reason: impl Into<String>) -> Self {
        Self { line: (line > 0).then_some(line), ..Self::new(reason) }
    }

    /// The fault of a record as that of its whole file.
    pub(super) fn of(invalid: &Invalid) -> Self {
        let hint = invalid.hint().map(|hint| format!("; {hint}")).unwrap_or_default();
        Self { setting: invalid.setting(), ..Self::at(invalid.line(), format!("{}{hint}", invalid.reason())) }
    }

    pub(super) fn on_line(self, line: Option<u64>) -> Self {
        Self { line, ..self }
    }

    pub(super) fn named(self, name: &str) -> Self {
        Self { name: name.into(), ..self }
    }

    pub(super) fn settled_by(self, setting: Setting) -> Self {
        Self { setting: Some(setting), ..self }
    }

    /// The option that would settle it.
    #[doc(hidden)]
    pub fn setting(&self) -> Option<Setting> {
        self.setting
    }

    /// The line at which reading stopped, from 1.
    pub fn line(&self) -> Option<u64> {
        self.line
    }

    /// What the operating system reported, if the fault lies there and not in the content.
    #[doc(hidden)]
    pub fn io_kind(&self) -> Option<io::ErrorKind> {
        self.io
    }
}

impl From<io::Error> for ReadError {
    fn from(error: io::Error) -> Self {
        Self { io: error.raw_os_error().map(|_| error.kind()), ..Self::new(error.to_string()) }
    }
}

/// `name:line: reason`, with the parts that are known.
impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (&*printable(&self.name), self.line) {
            ("", None) => Ok(()),
            ("", Some(line)) => write!(f, "line {line}: "),
            (name, None) => write!(f, "{name}: "),
            (name, Some(line)) => write!(f, "{name}:{line}: "),
        }?;
        f.write_str(&printable(&self.reason))
    }
}

impl std::error::Error for ReadError {}

/// Why a record has no puzzle that can be trusted, and where.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Invalid(Box<Fault>);

#[derive(Clone, Debug, Default, PartialEq, Eq)]
struct Fault {
    spot: Spot,
    reason: String,
    hint: Option<String>,
    setting: Option<Setting>,
    /// For a solution that is no grid, its text, which a writer must not lose.
    written: String,
    as_read: Option<Puzzle>,
}

/// Where something lies in a file. Parsers pass slices around and know no lines, so it starts as the addresses of a
/// slice, and the scanner that owns the text settles it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Spot {
    addresses: Option<Range<usize>>,
    /// From 1, once it is settled.
    pub line: u64,
    column: usize,
    snippet: Option<(String, Range<usize>)>,
    pub sheet_cell: Option<String>,
    pub medium: Medium,
}

/// What a record was read from, which decides how its place is named.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Medium {
    #[default]
    Text,
    /// The page of a document, from 1, which also stands for the line.
    Page(u64),
    #[cfg_attr(not(feature = "pictures"), expect(dead_code, reason = "no picture is read"))]
    Picture,
}

impl Medium {
    pub fn page(self) -> Option<u64> {
        if let Self::Page(page) = self { Some(page) } else { None }
    }
}

/// Some text, and the line and column (from 0) at which it starts.
#[derive(Clone, Copy)]
pub(super) struct Place<'a> {
    pub text: &'a str,
    pub line: u64,
    pub column: usize,
}

impl<'a> Place<'a> {
    pub fn new(text: &'a str, line: u64) -> Self {
        Self { text, line, column: 0 }
    }

    /// The place of the text from byte `at` on.
    pub fn advanced(self, at: usize) -> Self {
        let (before, text) = self.text.split_at(at);
        match memchr::memrchr2(b'\n', b'\r', before.as_bytes()) {
            None => Self { text, column: self.column + before.chars().count(), ..self },
            Some(end) => {
                let ends = memchr::memchr2_iter(b'\n', b'\r', before.as_bytes());
                let lines = ends.filter(|&end| !self.text[end..].starts_with("\r\n")).count();
                Self { text, line: self.line + lines as u64, column: before[end + 1..].chars().count() }
            }
        }
    }
}

/// How much of a long line a snippet keeps on either side of the fault.
const CONTEXT: usize = 800;

impl Spot {
    pub fn of(culprit: &str) -> Self {
        let start = culprit.as_ptr() as usize;
        Self { addresses: Some(start..start + culprit.len()), ..Self::default() }
    }

    /// Where it starts in the text, if it lies there and is not yet settled.
    pub fn offset_in(&self, text: &str) -> Option<usize> {
        let start = self.addresses.as_ref()?.start.checked_sub(text.as_ptr() as usize)?;
        (start <= text.len()).then(|| text.floor_char_boundary(start))
    }

    /// Works out the line, the column and the snippet. What does not lie in that text is put at its start.
    pub fn settle(&mut self, place: Place) {
        let text = place.text;
        let Some((start, addresses)) = self.offset_in(text).zip(self.addresses.take()) else {
            if self.line == 0 {
                (self.line, self.column) = (place.line, place.column);
            }
            return;
        };
        let from = text.ceil_char_boundary(start.saturating_sub(CONTEXT));
        let from = text[from..start].rfind(['\n', '\r']).map_or(from, |end| from + end + 1);
        let to = text.floor_char_boundary(start + CONTEXT);
        let to = text[start..to].find(['\n', '\r']).map_or(to, |end| start + end);
        let end = text.ceil_char_boundary(start + addresses.len()).min(to);
        let here = place.advanced(start);
        (self.line, self.column) = (here.line, here.column);
        self.snippet = Some((text[from..to].into(), start - from..end - from));
    }
}

impl Invalid {
    pub(super) fn new(spot: Spot, reason: impl ToString) -> Self {
        Self(Box::new(Fault { spot, reason: printable(&reason.to_string()).into_owned(), ..Fault::default() }))
    }

    /// A fault in `culprit`, a slice of the input.
    pub(super) fn at(culprit: &str, reason: impl ToString) -> Self {
        Self::new(Spot::of(culprit), reason)
    }

    /// A full grid alone, where other records have a puzzle and its solution.
    pub(super) fn lone_solution(record: &str) -> Self {
        Self::at(record, "a full grid and no puzzle, expected a puzzle with its solution as in the other records")
    }

    /// Text that would be a title or an id, but for the 4x4 puzzle in it.
    pub(super) fn small_board(text: &str) -> Self {
        Self::at(text.trim(), "this looks like a 4x4 puzzle that has a typo, or has run into other text")
            .hinting("start a title or a comment with #")
    }

    pub(super) fn hinting(mut self, hint: impl Into<String>) -> Self {
        self.0.hint = Some(printable(&hint.into()).into_owned());
        self
    }

    pub(super) fn advising(mut self, advice: impl Into<String>, setting: Setting) -> Self {
        self.0.setting = Some(setting);
        self.hinting(advice)
    }

    pub(super) fn written_as(mut self, text: &str) -> Self {
        self.0.written = text.into();
        self
    }

    pub(super) fn written(&self) -> &str {
        &self.0.written
    }

    pub(super) fn withholding(mut self, puzzle: Puzzle) -> Self {
        self.0.as_read = Some(puzzle);
        self
    }

    /// Where only something unread stands in the way of a verdict, the puzzle under the rules that were read.
    pub(super) fn as_read(&self) -> Option<&Puzzle> {
        self.0.as_read.as_ref()
    }

    /// The same fault, saying what the rules that were read give by themselves.
    pub(super) fn giving(mut self, verdict: &str) -> Self {
        self.0.reason += &format!("; the rules that were read give {verdict}");
        self
    }

    pub(super) fn spot_mut(&mut self) -> &mut Spot {
        &mut self.0.spot
    }

    /// In a workbook, the cell of the fault, as in `Sheet1!B3`.
    pub fn sheet_cell(&self) -> Option<&str> {
        self.0.spot.sheet_cell.as_deref()
    }

    /// The line of the fault, from 1. In a grid this may be later than the record's first line.
    pub fn line(&self) -> u64 {
        self.0.spot.line
    }

    /// The column of the fault in characters, from 1.
    pub fn column(&self) -> usize {
        self.0.spot.column + 1
    }

    /// What is wrong and what was expected, without the place.
    pub fn reason(&self) -> &str {
        &self.0.reason
    }

    /// The text of the faulty line, and the bytes in it to point at.
    #[doc(hidden)]
    pub fn snippet(&self) -> Option<(&str, Range<usize>)> {
        self.0.spot.snippet.as_ref().map(|(text, span)| (text.as_str(), span.clone()))
    }

    /// The option that would settle it.
    #[doc(hidden)]
    pub fn setting(&self) -> Option<Setting> {
        self.0.setting
    }

    /// The likely cause, or the way out.
    #[doc(hidden)]
    pub fn hint(&self) -> Option<&str> {
        self.0.hint.as_deref()
    }
}

/// Where and why, and the hint, in one line.
impl fmt::Display for Invalid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.sheet_cell(), self.0.spot.medium) {
            (Some(cell), _) => write!(f, "cell {}: ", printable(cell))?,
            (None, Medium::Page(page)) => write!(f, "page {page}: ")?,
            (None, Medium::Text) if self.line() > 0 => write!(f, "line {}, column {}: ", self.line(), self.column())?,
            (None, Medium::Text | Medium::Picture) => {}
        }
        f.write_str(self.reason())?;
        self.0.hint.iter().try_for_each(|hint| write!(f, " ({hint})"))
    }
}

impl std::error::Error for Invalid {}

/// `text` with control and direction characters spelled out, so that it cannot move a cursor or forge a line.
pub fn printable(text: &str) -> Cow<'_, str> {
    let acts = |c: char| c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    if !text.contains(acts) {
        return text.into();
    }
    text.chars().map(|c| if acts(c) { c.escape_default().to_string() } else { c.to_string() }).collect()
}
