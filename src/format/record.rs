//! One puzzle of a file, with all that stood beside it.

use super::{
    cells::nine,
    error::{Invalid, Place},
};
use crate::puzzle::{Grid, Puzzle};
use std::{
    borrow::Cow,
    fmt,
    ops::Range,
    panic::RefUnwindSafe,
    sync::{Arc, LazyLock},
};

/// One puzzle of a file, or something that stood where a puzzle should.
#[derive(Clone)]
pub struct Record {
    pub(super) board: Result<Puzzle, Invalid>,
    pub(super) line: u64,
    pub(super) backing: Arc<Backing>,
    pub(super) span: Range<u32>,
    /// Where in its text a plain record has the 81 digits of its solution, if it has one.
    pub(super) solution: Option<u16>,
}

/// What a record needs beyond its puzzle. All the plain records of a batch share one.
#[derive(Default)]
pub(super) struct Backing {
    pub text: Arc<String>,
    pub origin: Arc<Origin>,
    pub details: Details,
    /// How plain records get the rest of their details from their text, when someone asks.
    pub parse: Option<Parse>,
}

pub(super) type Parse = Arc<dyn Fn(Place, Want) -> Details + Send + Sync + RefUnwindSafe>;

/// The detail that is asked for.
#[derive(Clone, Copy)]
pub(super) enum Want {
    Id,
    Clues,
    Fields,
    All,
}

/// The file that records come from.
#[derive(Default)]
pub(super) struct Origin {
    pub name: String,
    pub frame: Frame,
}

/// What must stand around records to make a file of them again.
#[derive(Clone, Default, PartialEq)]
pub(super) struct Frame {
    /// Records of equal kinds can share a file.
    pub kind: String,
    pub head: String,
    /// Between two records, before the line end.
    pub separator: &'static str,
    pub tail: String,
    pub line_end: &'static str,
}

/// The [`Frame::kind`] of lines and grids, which can share a file.
pub(super) const TEXT: &str = "lines or grids";

#[derive(Clone, Default)]
pub(super) struct Details {
    pub id: Option<String>,
    pub fields: Vec<(String, String)>,
    pub columns: Vec<(String, String)>,
    pub solution: Option<Result<Grid, Invalid>>,
    pub answer: Option<Result<Grid, Invalid>>,
    pub clues: Option<usize>,
    pub unread: Vec<String>,
    pub other_grids: Vec<String>,
    pub sheet_cell: Option<String>,
}

/// A record before it is tied to its place in a file.
pub(super) struct Found {
    pub board: Result<Puzzle, Invalid>,
    pub details: Details,
}

impl Found {
    pub fn faults(&mut self) -> impl Iterator<Item = &mut Invalid> {
        let grids = [&mut self.details.solution, &mut self.details.answer].into_iter().flatten();
        self.board.as_mut().err().into_iter().chain(grids.filter_map(|grid| grid.as_mut().err()))
    }

    pub fn settled(mut self, place: Place) -> Self {
        self.faults().for_each(|fault| fault.settle(place));
        self
    }

    /// The givens, where they were read.
    pub fn into_grid(self) -> Result<Grid, Invalid> {
        self.board.map(|puzzle| puzzle.givens().clone())
    }

    pub fn is_full(&self) -> bool {
        self.board.as_ref().is_ok_and(|puzzle| !puzzle.givens().cells().contains(&0))
    }

    /// Whether the other is a full grid with the givens of this one. A solution with a typo is still the solution; an
    /// unrelated grid agrees with few of them.
    pub fn is_solved_by(&self, other: &Self) -> bool {
        let (Ok(puzzle), Ok(full)) = (&self.board, &other.board) else { return false };
        let (givens, full) = (puzzle.givens(), full.givens());
        let is_posed = givens.clue_count() > 0 || !puzzle.rules().is_classic();
        let differing = || givens.filled().filter(|&(cell, digit)| full.get(cell) != Some(digit)).count();
        let is_pair = is_posed && !self.is_full() && other.is_full() && full.size() == givens.size();
        is_pair && differing() * 10 <= givens.clue_count()
    }
}

impl From<Result<Puzzle, Invalid>> for Found {
    fn from(board: Result<Puzzle, Invalid>) -> Self {
        Self { board, details: Details::default() }
    }
}

impl From<Invalid> for Found {
    fn from(invalid: Invalid) -> Self {
        Err(invalid).into()
    }
}

impl Record {
    /// A record of no file: a puzzle, or why something is not one.
    #[doc(hidden)]
    pub fn new(board: Result<Puzzle, String>) -> Self {
        static NOTHING: LazyLock<Arc<Backing>> = LazyLock::new(Arc::default);
        let board = board.map_err(|reason| Invalid::at("", reason));
        Self { board, line: 1, backing: NOTHING.clone(), span: 0..0, solution: None }
    }

    pub(super) fn of(found: Found, line: u64, text: String, origin: Arc<Origin>) -> Self {
        let span = 0..text.len() as u32;
        let backing = Arc::new(Backing { text: Arc::new(text), origin, details: found.details, parse: None });
        Self { board: found.board, line, backing, span, solution: None }
    }

    /// The same record under another source and line.
    #[must_use]
    #[doc(hidden)]
    pub fn placed(self, source: &str, line: u64) -> Self {
        let origin = Arc::new(Origin { name: source.into(), frame: self.backing.origin.frame.clone() });
        let (text, mut found) = (self.text().to_owned(), self.into_found());
        found.faults().filter(|fault| fault.line() > 0).for_each(|fault| fault.move_to(line, None));
        Self::of(found, line, text, origin)
    }

    /// The same record with an id.
    #[must_use]
    #[doc(hidden)]
    pub fn with_id(self, id: String) -> Self {
        self.edited(|details| details.id = Some(id))
    }

    /// The same record with what was left unread.
    #[must_use]
    #[doc(hidden)]
    pub fn with_unread(self, unread: Vec<String>) -> Self {
        self.edited(|details| details.unread = unread)
    }

    fn edited(self, edit: impl FnOnce(&mut Details)) -> Self {
        let (line, text, origin) = (self.line, self.text().to_owned(), self.backing.origin.clone());
        let mut found = self.into_found();
        edit(&mut found.details);
        Self::of(found, line, text, origin)
    }

    fn into_found(self) -> Found {
        Found {
            details: Details { unread: self.unread().into(), ..self.details(Want::All).into_owned() },
            board: self.board,
        }
    }

    /// The puzzle, or why the record is not one.
    #[inline]
    pub fn puzzle(&self) -> Result<&Puzzle, &Invalid> {
        self.board.as_ref()
    }

    /// As [`Record::puzzle`], by value.
    pub fn into_puzzle(self) -> Result<Puzzle, Invalid> {
        self.board
    }

    /// The name of the file; in a workbook of several sheets, with the sheet's name in brackets.
    #[inline]
    pub fn source(&self) -> &str {
        &self.backing.origin.name
    }

    /// The line on which the puzzle starts, from 1; in a workbook or a Parquet file, its row.
    #[inline]
    pub fn line(&self) -> u64 {
        self.line
    }

    /// The puzzle's id, name or title.
    pub fn id(&self) -> Option<String> {
        self.details(Want::Id).id.clone()
    }

    /// The other columns or keys as names and values, in the order written.
    pub fn fields(&self) -> Vec<(String, String)> {
        self.details(Want::Fields).fields.clone()
    }

    /// The solution that the file gives, unchecked, or why that is not a grid.
    pub fn stated_solution(&self) -> Option<Result<Grid, Invalid>> {
        let Some(at) = self.solution else { return self.backing.details.solution.clone() };
        let plain = nine(&self.text().as_bytes()[at.into()..], b'.');
        plain.map(|cells| Ok(Grid::nine(cells))).or_else(|| self.details(Want::All).solution.clone())
    }

    /// The number of clues that the file gives, unchecked.
    pub fn stated_clues(&self) -> Option<usize> {
        self.details(Want::Clues).clues
    }

    /// What stood beside the puzzle and may be a rule, but was not read, in words.
    pub fn unread(&self) -> &[String] {
        &self.backing.details.unread
    }

    /// In a workbook, the cell that holds the puzzle or its top left corner, as in `Sheet1!B3`.
    pub fn sheet_cell(&self) -> Option<String> {
        self.backing.details.sheet_cell.clone()
    }

    /// All the columns of a table's row or the keys of a JSON object, the puzzle's too, as names and values in the
    /// order written. A table without a header has empty names. Other layouts have no columns.
    pub fn columns(&self) -> Vec<(String, String)> {
        self.details(Want::All).columns.clone()
    }

    /// The grid under [`ReadOptions::answers`](super::ReadOptions::answers), or why that is not one; `None` if the
    /// answer is empty.
    pub fn answer(&self) -> Option<Result<Grid, Invalid>> {
        self.backing.details.answer.clone()
    }

    /// The names of further columns or keys that hold grids, which are neither the puzzle nor its solution.
    #[doc(hidden)]
    pub fn other_grids(&self) -> &[String] {
        &self.backing.details.other_grids
    }

    /// The record as it was written, without its last line end.
    pub fn text(&self) -> &str {
        &self.backing.text[self.span.start as usize..self.span.end as usize]
    }

    pub(super) fn details(&self, want: Want) -> Cow<'_, Details> {
        match &self.backing.parse {
            Some(parse) if self.span.len() > 81 => Cow::Owned(parse(Place::new(self.text(), self.line), want)),
            _ => Cow::Borrowed(&self.backing.details),
        }
    }
}

impl fmt::Debug for Record {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut record = f.debug_struct("Record");
        record.field("source", &self.source()).field("line", &self.line).field("puzzle", &self.board);
        record.finish_non_exhaustive()
    }
}
