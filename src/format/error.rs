//! What can be wrong with a file or a record, and what is worth a remark.

use std::{fmt, io, ops::Range};

/// Why a file cannot be read, or cannot be read any further.
#[derive(Debug)]
pub struct ReadError {
    name: String,
    line: Option<u64>,
    reason: String,
    io: Option<io::ErrorKind>,
}

impl ReadError {
    pub(crate) fn new(reason: impl Into<String>) -> Self {
        Self { name: String::new(), line: None, reason: reason.into(), io: None }
    }

    pub(super) fn at(line: u64, reason: impl Into<String>) -> Self {
        Self { line: Some(line), ..Self::new(reason) }
    }

    pub(super) fn named(self, name: &str) -> Self {
        Self { name: name.into(), ..self }
    }

    /// The line at which reading stopped, from 1.
    pub fn line(&self) -> Option<u64> {
        self.line
    }

    /// What the operating system reported, if the fault lies there and not in the content.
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
        match (self.name.as_str(), self.line) {
            ("", None) => Ok(()),
            ("", Some(line)) => write!(f, "line {line}: "),
            (name, None) => write!(f, "{name}: "),
            (name, Some(line)) => write!(f, "{name}:{line}: "),
        }?;
        f.write_str(&self.reason)
    }
}

impl std::error::Error for ReadError {}

/// Why a record is not a board, and where.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Invalid {
    line: u64,
    reason: String,
    snippet: Option<(String, Range<usize>)>,
    hint: Option<String>,
}

impl Invalid {
    pub(super) fn new(line: u64, reason: impl Into<String>) -> Self {
        Self { line, reason: reason.into(), snippet: None, hint: None }
    }

    /// The line of the fault, from 1. In a grid this may be later than the record's first line.
    pub fn line(&self) -> u64 {
        self.line
    }

    /// The column of the fault in characters, from 1.
    pub fn column(&self) -> usize {
        self.snippet().map_or(0, |(text, span)| text[..span.start].chars().count()) + 1
    }

    /// What is wrong and what was expected, without the place.
    pub fn reason(&self) -> &str {
        &self.reason
    }

    /// The text of the faulty line, and the bytes in it to point at.
    pub fn snippet(&self) -> Option<(&str, Range<usize>)> {
        self.snippet.as_ref().map(|(text, span)| (text.as_str(), span.clone()))
    }

    /// The likely cause, or the way out.
    pub fn hint(&self) -> Option<&str> {
        self.hint.as_deref()
    }
}

/// Where and why, and the hint, in one line.
impl fmt::Display for Invalid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}, column {}: {}", self.line, self.column(), self.reason)?;
        self.hint.iter().try_for_each(|hint| write!(f, " ({hint})"))
    }
}

impl std::error::Error for Invalid {}

/// A remark on how a file was read: its layout, the symbols inferred, text that was passed over.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Note {
    text: String,
    warning: bool,
}

impl Note {
    pub(super) fn remark(text: impl Into<String>) -> Self {
        Self { text: text.into(), warning: false }
    }

    /// Whether the file may mean something else than was read, so that the user should look.
    pub fn is_warning(&self) -> bool {
        self.warning
    }
}

/// The remark, without the name of the file.
impl fmt::Display for Note {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}
