//! What a user can say to overrule detection.

use super::{ReadError, Reader};
use std::{fmt, fs::File, io::Read, path::Path, str::FromStr};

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
    /// XML, as OpenSudoku writes it.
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
    pub(super) symbols: Option<String>,
    pub(super) column: Option<String>,
    pub(super) diagonals: bool,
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

    /// Whether both long diagonals of every puzzle must hold every digit.
    #[must_use]
    pub fn diagonals(self, diagonals: bool) -> Self {
        Self { diagonals, ..self }
    }

    /// Reads a file.
    pub fn open(&self, path: impl AsRef<Path>) -> Result<Reader, ReadError> {
        let name = path.as_ref().display().to_string();
        let file = File::open(path).map_err(|error| ReadError::from(error).named(&name))?;
        self.read(name, file)
    }

    /// Reads a stream. Records and errors carry `name` as their source.
    pub fn read(&self, name: impl Into<String>, input: impl Read + Send + 'static) -> Result<Reader, ReadError> {
        Ok(Reader::new(name.into(), Box::new(input)))
    }
}
