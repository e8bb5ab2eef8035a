//! Puzzles in a form of the user's choice.

use super::{
    boxes::{BoxHeaders, unusual_boxes},
    grid, json,
};
use crate::exchange::write_fpuzzles;
use crate::format::{
    csv,
    record::{Details, Record, Want},
    tree::rules::is_rule,
    unread, vocabulary,
};
use crate::puzzle::{Constraint, Grid, Puzzle};
use itertools::Itertools;
use serde_json::Value;
use std::{
    borrow::Cow,
    io::{self, Write},
};

/// A text as one field of CSV: in quotes where it needs them, and after an apostrophe where a spreadsheet would run
/// it as a formula.
pub fn escape_csv(text: &str) -> Cow<'_, str> {
    let is_formula = text.starts_with(['=', '+', '-', '@', '\t', '\r']) && text.parse::<f64>().is_err();
    if is_formula { csv::field(&format!("'{text}"), false).into_owned().into() } else { csv::field(text, false) }
}

/// A way to write puzzles. Each reads back as what was written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Form {
    /// One puzzle a line: `.` for a blank, then 1-9 and A-P.
    Line,
    /// Rows, with rules between the boxes.
    Grid,
    /// One puzzle a line: integers with spaces between, 0 for a blank.
    Numbers,
    /// A JSON array of objects, with each grid as a string in `line` form.
    Json,
    /// The same with each grid as one array of numbers.
    JsonFlat,
    /// The same with each grid as an array of rows.
    JsonNested,
    /// A table with an id and a puzzle in each row. A variant is its JSON object.
    Csv,
    /// Rows of the candidates of every cell. It keeps a puzzle's solutions, but not marks that the givens rule out.
    Marks,
    /// A link to f-puzzles on each line.
    Fpuzzles,
}

impl Form {
    /// The rule of the puzzle that this form has no way to state, in words.
    #[doc(hidden)]
    pub fn would_lose(self, puzzle: &Puzzle) -> Option<&'static str> {
        let rules = puzzle.rules();
        match self {
            Self::Json | Self::JsonFlat | Self::JsonNested | Self::Csv => None,
            Self::Fpuzzles => write_fpuzzles(puzzle, None).err().map(|_| "rules that f-puzzles lacks"),
            _ if puzzle.as_nine().is_some() => None,
            _ if rules.regions().is_some() => Some("jigsaw regions"),
            _ if rules.cages().next().is_some() => Some("killer cages"),
            _ if rules.has(&Constraint::MainDiagonal {}) || rules.has(&Constraint::AntiDiagonal {}) => {
                Some("diagonals")
            }
            _ if rules.constraints().iter().any(|it| !matches!(it, Constraint::Marks { .. })) => Some("constraints"),
            _ if rules.box_shape().is_none() => Some("lack of boxes"),
            Self::Line | Self::Grid | Self::Numbers if rules.marks().is_some() => Some("pencil marks"),
            Self::Line | Self::Numbers => unusual_boxes(puzzle).map(|_| "box shape"),
            _ => None,
        }
    }
}

/// Writes puzzles in one [`Form`], and refuses one whose rules the form would lose.
///
/// ```
/// use ninefold::{Form, PuzzleWriter};
///
/// let mut writer = PuzzleWriter::new(Vec::new(), Form::Numbers);
/// writer.write(&"1..4..1..3..4..3".parse()?)?;
/// assert_eq!(writer.finish()?, b"1 0 0 4 0 0 1 0 0 3 0 0 4 0 0 3\n");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct PuzzleWriter<W> {
    out: W,
    form: Form,
    written: u64,
    boxes: BoxHeaders,
    /// The columns of a table after the id and the puzzle, which the first record fixes.
    columns: Vec<String>,
    dropped: Option<String>,
    text: Vec<u8>,
}

impl<W: Write> PuzzleWriter<W> {
    /// A writer that has written nothing yet. It makes one write for each puzzle, so give it a buffered `out`.
    pub fn new(out: W, form: Form) -> Self {
        Self {
            out,
            form,
            written: 0,
            boxes: BoxHeaders::default(),
            columns: Vec::new(),
            dropped: None,
            text: Vec::new(),
        }
    }

    /// Writes one puzzle.
    pub fn write(&mut self, puzzle: &Puzzle) -> io::Result<()> {
        self.write_with(puzzle, Details::default)
    }

    /// Writes a puzzle and, in JSON and CSV, the id, the solution and the other fields of the record that it is from.
    pub fn write_from(&mut self, puzzle: &Puzzle, record: &Record) -> io::Result<()> {
        self.write_with(puzzle, || record.details(Want::All).into_owned())
    }

    /// A field that some record had and the table has no column for, since its first record lacked it.
    #[doc(hidden)]
    pub fn dropped_field(&self) -> Option<&str> {
        self.dropped.as_deref()
    }

    /// Flushes what has been written so far.
    pub fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }

    /// Closes what the form has left open, and flushes.
    pub fn finish(mut self) -> io::Result<W> {
        if matches!(self.form, Form::Json | Form::JsonFlat | Form::JsonNested) {
            self.out.write_all(if self.written == 0 { b"[]\n" } else { b"\n]\n" })?;
        }
        self.out.flush().map(|()| self.out)
    }

    fn write_with(&mut self, puzzle: &Puzzle, details: impl FnOnce() -> Details) -> io::Result<()> {
        let refusal = |reason: String| io::Error::new(io::ErrorKind::InvalidInput, reason);
        if let Some(rule) = self.form.would_lose(puzzle).filter(|_| self.form != Form::Fpuzzles) {
            return Err(refusal(format!("this form cannot state the puzzle's {rule}")));
        }
        self.text.clear();
        match self.form {
            Form::Line => {
                puzzle.givens().write_line(&mut self.text);
                self.text.push(b'\n');
            }
            Form::Numbers => self.numbers(puzzle.givens()),
            Form::Grid => self.drawing(puzzle, &grid::givens(puzzle))?,
            Form::Marks => self.drawing(puzzle, &grid::marks(puzzle))?,
            Form::Json => self.json(puzzle, &details(), |grid| grid.to_string().into())?,
            Form::JsonFlat => self.json(puzzle, &details(), |grid| grid.cells().into())?,
            Form::JsonNested => self.json(puzzle, &details(), |grid| grid.rows().collect())?,
            Form::Fpuzzles => {
                writeln!(self.text, "{}", write_fpuzzles(puzzle, details().id.as_deref()).map_err(refusal)?)?
            }
            Form::Csv => self.row(puzzle, details())?,
        }
        self.written += 1;
        self.out.write_all(&self.text)
    }

    fn numbers(&mut self, grid: &Grid) {
        for &digit in grid.cells() {
            self.text.extend((digit > 9).then_some(b'0' + digit / 10));
            self.text.extend([b'0' + digit % 10, b' ']);
        }
        self.text.pop();
        self.text.push(b'\n');
    }

    fn drawing(&mut self, puzzle: &Puzzle, rows: &str) -> io::Result<()> {
        let gap = if self.written == 0 { "" } else { "\n" };
        let header = self.boxes.before(puzzle).map(|line| line + "\n").unwrap_or_default();
        write!(self.text, "{gap}{header}{rows}")
    }

    fn json(&mut self, puzzle: &Puzzle, details: &Details, cells: fn(&Grid) -> Value) -> io::Result<()> {
        let before = if self.written == 0 { '[' } else { ',' };
        write!(self.text, "{before}\n{}", json::record(puzzle, details, cells))
    }

    fn row(&mut self, puzzle: &Puzzle, details: Details) -> io::Result<()> {
        // The puzzle's own column has the rules, and no other may pass for it.
        let is_kept = |(name, value): &(String, String)| {
            let name = vocabulary::normal(name);
            !is_rule(&name)
                && unread::of_key("", &name, value).is_none()
                && (vocabulary::puzzle_rank(&name).is_none() || value.len() < 16)
        };
        let solution = details.solution.and_then(Result::ok).map(|grid| ("solution".to_owned(), grid.to_string()));
        let fields = solution.into_iter().chain(details.fields.into_iter().filter(is_kept)).collect_vec();
        if self.written == 0 {
            self.columns = fields.iter().map(|(name, _)| name.clone()).unique().collect();
            writeln!(
                self.text,
                "id,puzzle{}",
                self.columns.iter().map(|name| format!(",{}", escape_csv(name))).join("")
            )?;
        }
        let stranger = fields.iter().find(|(name, _)| !self.columns.contains(name));
        self.dropped = self.dropped.take().or(stranger.map(|(name, _)| name.clone()));
        let is_plain = Form::Line.would_lose(puzzle).is_none();
        let cells = if is_plain { puzzle.to_string() } else { puzzle.to_json() };
        let value = |column: &String| fields.iter().find(|(name, _)| name == column).map_or("", |(_, value)| value);
        let rest = self.columns.iter().map(|column| format!(",{}", escape_csv(value(column)))).join("");
        let id = details.id.unwrap_or_else(|| (self.written + 1).to_string());
        let id = if id.starts_with(['#', '%', '/']) { csv::field(&id, true) } else { escape_csv(&id) };
        writeln!(self.text, "{id},{}{rest}", csv::field(&cells, false))
    }
}
