//! What a user can say to overrule detection.

use super::{
    cells::is_separator,
    error::{ReadError, Setting},
};
use crate::puzzle::{Arrangement, MAX_SIZE, MIN_SIZE, NamedRule, Rules};
use encoding_rs::Encoding;
use itertools::Itertools;
use std::{fmt, str::FromStr};

/// A family of layouts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Layout {
    /// One puzzle a line.
    Line,
    /// One row of a puzzle a line.
    Grid,
    /// A table with commas, semicolons, tabs or bars between its columns.
    Csv,
    /// JSON or JSON Lines.
    Json,
    /// XML, as OpenSudoku writes it, or a web page.
    Xml,
    /// Pencil marks: the candidates of every cell.
    Marks,
    /// An Excel workbook.
    Xlsx,
    /// An Apache Parquet table.
    Parquet,
}

impl Layout {
    /// The names that parse as a layout.
    #[doc(hidden)]
    pub const NAMES: &[&str] = &["line", "grid", "csv", "json", "xml", "marks", "xlsx", "parquet"];
    const ALL: [Self; 8] =
        [Self::Line, Self::Grid, Self::Csv, Self::Json, Self::Xml, Self::Marks, Self::Xlsx, Self::Parquet];
}

impl fmt::Display for Layout {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(Self::NAMES[*self as usize])
    }
}

/// Also takes `numbers`, `tsv` and `jsonl` for the families that they belong to.
impl FromStr for Layout {
    type Err = ReadError;

    fn from_str(name: &str) -> Result<Self, ReadError> {
        let lower = name.to_ascii_lowercase();
        let family = match lower.as_str() {
            "numbers" | "lines" => "line",
            "tsv" => "csv",
            "jsonl" => "json",
            other => other,
        };
        let known = Self::NAMES.iter().position(|&known| known == family);
        known
            .map(|index| Self::ALL[index])
            .ok_or_else(|| ReadError::new(format!("{name:?} is not one of {}", Self::NAMES.join(", "))))
    }
}

/// How to read a file. Whatever is not set is detected from the content.
#[derive(Clone, Debug, Default)]
pub struct ReadOptions {
    pub(super) layout: Option<Layout>,
    pub(super) box_shape: Option<(usize, usize)>,
    pub(super) arrangement: Option<Arrangement>,
    pub(super) symbols: Option<String>,
    pub(super) column: Option<String>,
    pub(super) rules: Vec<NamedRule>,
    charset: Option<String>,
    pub(super) may_be_empty: bool,
    pub(super) resume: bool,
    pub(super) ignore_unread: bool,
    pub(super) range: Option<String>,
    pub(super) answers: Option<String>,
    pub(super) part: Option<(usize, usize)>,
}

impl ReadOptions {
    /// Detect everything.
    pub fn new() -> Self {
        Self::default()
    }

    /// Read this layout and no other.
    #[must_use]
    pub fn layout(self, layout: Layout) -> Self {
        Self { layout: Some(layout), ..self }
    }

    /// Boxes have that many rows and columns, which also fixes the size.
    #[must_use]
    pub fn box_shape(self, rows: usize, columns: usize) -> Self {
        Self { box_shape: Some((rows, columns)), ..self }
    }

    /// Each puzzle is grids that overlap in this way.
    #[must_use]
    pub fn arrangement(self, arrangement: Arrangement) -> Self {
        Self { arrangement: Some(arrangement), ..self }
    }

    /// The characters that stand for the digits 1, 2, 3 and so on, as in `0123456789ABCDEF`.
    #[must_use]
    pub fn symbols(self, symbols: impl Into<String>) -> Self {
        Self { symbols: Some(symbols.into()), ..self }
    }

    /// The column or JSON key that holds the puzzles: its name, or for a column its number from 1.
    #[must_use]
    pub fn column(self, name: impl Into<String>) -> Self {
        Self { column: Some(name.into()), ..self }
    }

    /// Adds a rule to every puzzle's own.
    #[must_use]
    pub fn rule(mut self, rule: NamedRule) -> Self {
        self.rules.push(rule);
        self
    }

    /// The encoding of text that is not UTF-8 and has no byte order mark, as in `windows-1252`.
    #[must_use]
    pub fn charset(self, label: impl Into<String>) -> Self {
        Self { charset: Some(label.into()), ..self }
    }

    /// Whether a file with nothing in it, or a table with no row, is no error: so for one part of a set in a folder.
    #[must_use]
    #[doc(hidden)]
    pub fn may_be_empty(self, may_be_empty: bool) -> Self {
        Self { may_be_empty, ..self }
    }

    /// Whether a saved game is read as it stands, with the player's digits and marks, and not as its givens alone.
    #[must_use]
    pub fn resume(self, resume: bool) -> Self {
        Self { resume, ..self }
    }

    /// Whether a puzzle with rules that cannot be read is delivered without them, and not as an invalid record.
    /// [`Record::unread`](super::Record::unread) then says what was left out.
    #[must_use]
    pub fn ignore_unread(self, ignore_unread: bool) -> Self {
        Self { ignore_unread, ..self }
    }

    /// The cells of a sheet or a table to read, as in `B2:J10` or `Sheet1!B2:J10`.
    #[must_use]
    pub fn range(self, range: impl Into<String>) -> Self {
        Self { range: Some(range.into()), ..self }
    }

    /// The column or key that holds someone's answers, for [`Record::answer`](super::Record::answer): its name, or
    /// for a column its number from 1. It is never taken for the puzzle or the solution.
    #[must_use]
    pub fn answers(self, name: impl Into<String>) -> Self {
        Self { answers: Some(name.into()), ..self }
    }

    /// Deliver only part `index` (from 0) of `count`. The parts of a file hold each of its records once, in order and
    /// with its true line. A record belongs to the part in whose share of the bytes it starts; a stream, a compressed
    /// file, a workbook or a Parquet file falls to part 0 whole.
    #[must_use]
    pub fn part(self, index: usize, count: usize) -> Self {
        Self { part: Some((index, count)), ..self }
    }

    pub(super) fn encoding(&self) -> Result<Option<&'static Encoding>, ReadError> {
        let Some(label) = &self.charset else { return Ok(None) };
        let unknown = || ReadError::new(format!("{label:?} is no known encoding; name one such as windows-1252"));
        let encoding = Encoding::for_label_no_replacement(label.as_bytes());
        encoding.map(Some).ok_or_else(|| unknown().settled_by(Setting::Charset))
    }

    pub(super) fn check(&self) -> Result<(), String> {
        if let Some((rows, columns)) = self.box_shape {
            Rules::boxes(rows, columns).map_err(|error| format!("boxes of {rows}x{columns}: {error}"))?;
        }
        if let Some(symbols) = &self.symbols {
            let sound = symbols.chars().all_unique() && !symbols.contains(is_separator);
            if !sound || !(MIN_SIZE..=MAX_SIZE).contains(&symbols.chars().count()) {
                return Err(format!(
                    "the symbols must be {MIN_SIZE} to {MAX_SIZE} different characters with nothing between them"
                ));
            }
        }
        match self.part {
            Some((index, count)) if index >= count => Err(format!("there is no part {index} among {count}")),
            _ => Ok(()),
        }
    }
}
