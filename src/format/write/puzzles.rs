//! Puzzles in a form of the user's choice.

use super::{
    boxes::{BoxHeaders, needs_boxes_stated},
    grid,
    json::{self, refusal},
    link::{self, LinkFlaw, LinkOptions},
    table::TableWriter,
};
use crate::exchange::{About, Site, write_link};
use crate::format::{
    error::printable,
    record::{Details, Record},
};
use crate::puzzle::{Arrangement, Constraint, Grid, Puzzle};
use serde_json::Value;
use std::io::{self, Write};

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
    /// A link to play in SudokuPad on each line, with the rules in a player's words and the verified solution.
    SudokuPad,
}

impl Form {
    /// The rule of the puzzle that this form has no way to state, in words.
    #[doc(hidden)]
    pub fn would_lose(self, puzzle: &Puzzle) -> Option<&'static str> {
        let rules = puzzle.rules();
        match self {
            Self::Json | Self::JsonFlat | Self::JsonNested | Self::Csv => None,
            Self::Fpuzzles | Self::SudokuPad => {
                write_link(Site::Fpuzzles, puzzle, &About::default()).err().map(|_| "rules that f-puzzles lacks")
            }
            _ if puzzle.as_nine().is_some() => None,
            Self::Line | Self::Grid
                if arrangement(puzzle).is_some_and(|it| it.rules() == rules.retaining(|_| false)) =>
            {
                (!rules.constraints().is_empty()).then_some("constraints")
            }
            _ if !rules.geometry().extra().is_empty() => Some("extra cells"),
            _ if rules.geometry().corners().len() > 1 => Some("overlapping grids"),
            _ if rules.geometry().plain_size().is_none() => Some("dimensions or range of digits"),
            _ if rules.regions().is_some() => Some("jigsaw regions"),
            _ if rules.cages().next().is_some() => Some("killer cages"),
            _ if rules.has(&Constraint::MainDiagonal {}) || rules.has(&Constraint::AntiDiagonal {}) => {
                Some("diagonals")
            }
            _ if rules.constraints().iter().any(|it| !matches!(it, Constraint::Marks { .. })) => Some("constraints"),
            _ if rules.box_shape().is_none() => Some("lack of boxes"),
            Self::Line | Self::Grid | Self::Numbers if rules.marks().is_some() => Some("pencil marks"),
            _ => None,
        }
    }
}

fn arrangement(puzzle: &Puzzle) -> Option<Arrangement> {
    (!puzzle.is_plain()).then(|| Arrangement::of(&puzzle.geometry()))?
}

impl Puzzle {
    /// The shortest text that reads back as this puzzle: its line, or JSON where a line would lose a rule.
    #[doc(hidden)]
    pub fn statement(&self) -> String {
        if self.has_default_rules() { self.to_string() } else { self.to_json() }
    }

    /// The same with what the puzzle was read without.
    pub(crate) fn statement_without(&self, unread: &[String]) -> String {
        if unread.is_empty() {
            return self.statement();
        }
        json::record(self, &Details { unread: unread.into(), ..Details::default() }, |grid| grid.to_string().into())
    }

    /// Whether a reader takes the puzzle's rules for granted when it sees its line.
    #[doc(hidden)]
    pub fn has_default_rules(&self) -> bool {
        self.as_nine().is_some() || self.rules().is_classic() && !needs_boxes_stated(self)
    }
}

impl Record {
    /// The [statement](Puzzle::statement) of a puzzle that was made from this record's, with what was left unread.
    #[doc(hidden)]
    pub fn statement_of(&self, puzzle: &Puzzle) -> String {
        puzzle.statement_without(self.unread())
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
    table: TableWriter,
    links: LinkOptions,
    flaw: Option<LinkFlaw>,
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
            table: TableWriter::default(),
            links: LinkOptions::default(),
            flaw: None,
            text: Vec::new(),
        }
    }

    /// What links are written with.
    #[doc(hidden)]
    #[must_use]
    pub fn links(self, links: LinkOptions) -> Self {
        Self { links, ..self }
    }

    /// Why the link that was written last is not fit to share, if it is not.
    #[doc(hidden)]
    pub fn flaw(&self) -> Option<&LinkFlaw> {
        self.flaw.as_ref()
    }

    /// Writes one puzzle.
    pub fn write(&mut self, puzzle: &Puzzle) -> io::Result<()> {
        self.write_with(puzzle, Details::default())
    }

    /// Writes a puzzle with what was left unread of the record that it is from. JSON and CSV also keep the record's id,
    /// solution and other fields, and a link its title, author, solution and rules in words.
    pub fn write_from(&mut self, puzzle: &Puzzle, record: &Record) -> io::Result<()> {
        let details = match self.form {
            Form::Line | Form::Grid | Form::Numbers | Form::Marks => {
                Details { unread: record.unread().into(), ..Details::default() }
            }
            _ => json::details(record)?,
        };
        self.write_with(puzzle, details)
    }

    /// Flushes what has been written so far. A table waits for its last row, which may add a column.
    pub fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }

    /// Closes what the form has left open, and flushes.
    pub fn finish(mut self) -> io::Result<W> {
        if matches!(self.form, Form::Json | Form::JsonFlat | Form::JsonNested) {
            self.out.write_all(if self.written == 0 { b"[]\n" } else { b"\n]\n" })?;
        }
        self.table.finish("\n", &mut self.out)?;
        self.out.flush().map(|()| self.out)
    }

    fn write_with(&mut self, puzzle: &Puzzle, details: Details) -> io::Result<()> {
        // A link names the very rule that it cannot state, as it is built.
        let is_link = matches!(self.form, Form::Fpuzzles | Form::SudokuPad);
        if !is_link && let Some(rule) = self.form.would_lose(puzzle) {
            return Err(refusal(format!("this form cannot state the puzzle's {rule}")));
        }
        self.text.clear();
        match self.form {
            Form::Line | Form::Numbers | Form::Grid | Form::Marks => self.cells(puzzle, &details.unread),
            Form::Json => self.json(puzzle, &details, |grid| grid.to_string().into())?,
            Form::JsonFlat => self.json(puzzle, &details, |grid| json::numbers(grid, grid.cells()))?,
            Form::JsonNested => {
                self.json(puzzle, &details, |grid| grid.rows().map(|row| json::numbers(grid, row)).collect())?
            }
            Form::Fpuzzles => self.link(Site::Fpuzzles, puzzle, &details, link::stated(&details))?,
            Form::SudokuPad => {
                // What no link can state is refused before time goes into solving it.
                self.links.link(Site::SudokuPad, puzzle, &details, None).map_err(refusal)?;
                let answer = self.links.answer(puzzle, &details).map_err(io::Error::other)?;
                self.link(Site::SudokuPad, puzzle, &details, answer.solution.as_ref())?;
                self.flaw = answer.flaw;
            }
            Form::Csv => self.table.push(row(puzzle, details, self.written + 1), b"\n")?,
        }
        self.written += 1;
        self.out.write_all(&self.text)
    }

    /// The forms that have nothing but cells. Boxes go in a comment above them, and an arrangement and what is unread
    /// in one beside them.
    fn cells(&mut self, puzzle: &Puzzle, unread: &[String]) {
        if matches!(self.form, Form::Grid | Form::Marks) && self.written > 0 {
            self.text.push(b'\n');
        }
        if let Some(header) = self.boxes.before(puzzle, self.form == Form::Line) {
            self.text.extend(header.bytes().chain([b'\n']));
        }
        match self.form {
            Form::Grid => self.text.extend(grid::givens(puzzle).trim_end().bytes()),
            Form::Marks => self.text.extend(grid::marks(puzzle).trim_end().bytes()),
            Form::Numbers => {
                for &digit in puzzle.givens().cells() {
                    self.text.extend((digit > 9).then_some(b'0' + digit / 10));
                    self.text.extend([b'0' + digit % 10, b' ']);
                }
                self.text.pop();
            }
            _ => puzzle.givens().write_line(&mut self.text),
        }
        if let Some(arrangement) = arrangement(puzzle) {
            self.text.extend(format!(" # arrangement: {arrangement}").bytes());
        }
        if !unread.is_empty() {
            self.text.extend(format!(" # unread: {}", printable(&unread.join("; "))).bytes());
        }
        self.text.push(b'\n');
    }

    fn link(&mut self, site: Site, puzzle: &Puzzle, details: &Details, solution: Option<&Grid>) -> io::Result<()> {
        writeln!(self.text, "{}", self.links.link(site, puzzle, details, solution).map_err(refusal)?)
    }

    fn json(&mut self, puzzle: &Puzzle, details: &Details, cells: fn(&Grid) -> Value) -> io::Result<()> {
        let before = if self.written == 0 { '[' } else { ',' };
        write!(self.text, "{before}\n{}", json::record(puzzle, details, cells))
    }
}

/// The names and values of a table's row. A puzzle with no id gets its number.
fn row(puzzle: &Puzzle, details: Details, number: u64) -> Vec<(String, String)> {
    let solution = details.solution.as_ref().map(json::solution_line);
    let unread = Some(details.unread.join("; ")).filter(|unread| !unread.is_empty());
    let id = details.id.unwrap_or_else(|| number.to_string());
    let own = [("id", Some(id)), ("puzzle", Some(puzzle.statement())), ("solution", solution), ("unread", unread)];
    let own = own.into_iter().filter_map(|(name, value)| Some((name.to_owned(), value?)));
    own.chain(details.fields.into_iter().map(|field| (field.name, field.text))).collect()
}
