//! One puzzle of a file, with all that stood beside it.

use super::{
    cells::nine,
    error::{Invalid, Medium, Place},
    vocabulary::{is_clue_count, normal},
};
use crate::puzzle::{Cell, Game, Grid, Puzzle};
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
    /// How plain records get their details from their text, when someone asks.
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

/// The file or sheet that records come from.
#[derive(Clone, Default)]
pub(super) struct Origin {
    pub name: String,
    pub frame: Frame,
    /// The values that all its records have from outside: the sheet's name, and the keys in the folders' names.
    pub fields: Vec<Field>,
}

/// What must stand around records to make a file of them again.
#[derive(Clone, Default)]
pub(super) struct Frame {
    pub syntax: Syntax,
    /// Comments, titles and a table's header; or the tag or bracket that opens the file.
    pub head: String,
    pub tail: String,
    pub line_end: &'static str,
}

/// Records of equal syntax can share a file.
#[derive(Clone, Default, PartialEq)]
pub(super) enum Syntax {
    /// Lines and grids.
    #[default]
    Text,
    Table {
        names: Vec<String>,
        width: usize,
        delimiter: u8,
        /// Whether the rows are our own rendering of a sheet's.
        is_sheet: bool,
        /// The further columns in which a copy must state what the options said.
        options: Vec<Field>,
    },
    Json,
    Xml,
}

/// A named value, as it was written.
#[derive(Clone, PartialEq)]
pub(super) struct Field {
    pub name: String,
    pub text: String,
    /// Whether it is no string in the file, but a number, a flag, a list, an object or, with no text, null.
    pub is_json: bool,
}

impl Field {
    pub fn text(name: impl Into<String>, text: impl Into<String>) -> Self {
        Self { name: name.into(), text: text.into(), is_json: false }
    }
}

#[derive(Clone, Default)]
pub(super) struct Details {
    pub id: Option<String>,
    pub fields: Vec<Field>,
    pub columns: Vec<Field>,
    pub solution: Option<Result<Grid, Invalid>>,
    pub answer: Option<String>,
    pub clues: Option<usize>,
    pub unread: Vec<String>,
    pub other_grids: Vec<String>,
    pub sheet_cell: Option<String>,
    pub medium: Medium,
    /// The board as it was seen, if its digits were told by their shapes, and the cells in which those are in doubt.
    pub reading: Option<Puzzle>,
    pub doubtful: Vec<Cell>,
    /// The game that the record states, before the gate has added any rule; or why it cannot be read.
    pub game: Option<Result<Box<Game>, String>>,
    pub answer_key: Option<AnswerKey>,
    /// Whether something of the record stands outside its text, so that a copy of the text would lose it.
    pub is_scattered: bool,
}

/// What a book that prints answers has for one puzzle.
#[derive(Clone)]
pub(crate) enum AnswerKey {
    Missing,
    Printed(PrintedAnswer),
}

/// Where a book prints an answer.
#[derive(Clone)]
pub(crate) struct PrintedAnswer {
    pub page: u64,
    /// The file, if it is another than the puzzle's.
    pub source: Option<String>,
    /// Its title, if that has another number than the puzzle's.
    pub wrong_title: Option<String>,
}

impl fmt::Display for PrintedAnswer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "page {}", self.page)?;
        self.source.iter().try_for_each(|source| write!(f, " of {source}"))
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

    pub(super) fn of(
        (board, details): (Result<Puzzle, Invalid>, Details),
        line: u64,
        text: String,
        origin: Arc<Origin>,
    ) -> Self {
        let span = 0..text.len() as u32;
        let backing = Arc::new(Backing { text: Arc::new(text), origin, details, parse: None });
        Self { board, line, backing, span, solution: None }
    }

    /// The same record under another source and line.
    #[must_use]
    #[doc(hidden)]
    pub fn placed(self, source: &str, line: u64) -> Self {
        let origin = Arc::new(Origin { name: source.into(), ..Origin::clone(&self.backing.origin) });
        let (text, details, mut board) = (self.text().to_owned(), self.details(Want::All).into_owned(), self.board);
        if let Some(invalid) = board.as_mut().err().filter(|invalid| invalid.line() > 0) {
            invalid.spot_mut().line = line;
        }
        Self::of((board, details), line, text, origin)
    }

    /// The same record with an id, and with what an earlier reading left unread.
    #[must_use]
    #[doc(hidden)]
    pub fn described(self, id: Option<String>, unread: Vec<String>) -> Self {
        let own = self.details(Want::All).into_owned();
        let details = Details { id: id.or(own.id), unread: [own.unread, unread].concat(), ..own };
        Self::of((self.board.clone(), details), self.line, self.text().into(), self.backing.origin.clone())
    }

    /// The same record with another puzzle. A solution or a count of clues that it states becomes that puzzle's.
    #[must_use]
    #[doc(hidden)]
    pub fn mended(&self, puzzle: &Puzzle, solution: &Grid) -> Self {
        let mut details = self.details(Want::All).into_owned();
        details.solution = details.solution.map(|_| Ok(solution.clone()));
        details.clues = details.clues.map(|_| puzzle.givens().clue_count());
        if let Some(clues) = details.clues {
            let counts = details.fields.iter_mut().filter(|field| is_clue_count(&normal(&field.name)));
            counts.for_each(|field| field.text = clues.to_string());
        }
        details.is_scattered = true;
        Self::of((Ok(puzzle.clone()), details), self.line, puzzle.to_string(), self.backing.origin.clone())
    }

    /// The puzzle, or why the record is not one.
    #[inline]
    pub fn puzzle(&self) -> Result<&Puzzle, &Invalid> {
        self.board.as_ref()
    }

    /// The givens apart from the player's entries and notes, or why the record is no game. A puzzle alone is a game
    /// not yet begun, and so is another program's saved game unless it is [resumed](super::ReadOptions::resume).
    pub fn game(&self) -> Result<Game, Invalid> {
        let puzzle = self.board.clone()?;
        match self.details(Want::All).game.clone() {
            None => Ok(Game::new(puzzle)),
            Some(Ok(game)) => game.under_rules_of(&puzzle).map_err(|why| Invalid::at("", why)),
            Some(Err(why)) => Err(Invalid::at("", why)),
        }
    }

    /// Tells a resumed game's givens from the player's digits, by the record as it reads without resuming.
    pub(super) fn take_start(&mut self, start: Self) {
        let (Ok(later), Ok(start)) = (&self.board, start.board) else { return };
        if let Some(backing) = Arc::get_mut(&mut self.backing).filter(|backing| backing.details.game.is_none()) {
            backing.details.game =
                (*later != start).then(|| Game::between(start, later)).flatten().map(Box::new).map(Ok);
        }
    }

    /// The name of the file; in a workbook of several sheets, with the sheet's name in brackets.
    #[inline]
    pub fn source(&self) -> &str {
        &self.backing.origin.name
    }

    /// The line on which the puzzle starts, from 1; in a workbook or a Parquet file, its row; in a PDF, its page.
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
        self.with_outer(&self.details(Want::Fields).fields).map(|it| (it.name.clone(), it.text.clone())).collect()
    }

    /// All the columns of a table's row or the keys of a JSON object, the puzzle's too, as names and values in the
    /// order written. A table without a header has empty names. Other layouts have no columns.
    pub fn columns(&self) -> Vec<(String, String)> {
        let columns = &self.details(Want::All).columns;
        let all = self.with_outer(columns).filter(|_| !columns.is_empty());
        all.map(|it| (it.name.clone(), it.text.clone())).collect()
    }

    /// Some of its own values, and then those that it has from outside.
    pub(super) fn with_outer<'a>(&'a self, own: &'a [Field]) -> impl Iterator<Item = &'a Field> {
        own.iter().chain(&self.backing.origin.fields)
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

    /// What stood beside the puzzle and may be a rule, but was not read, in words. Unless it is
    /// [ignored](super::ReadOptions::ignore_unread), it makes the record invalid.
    pub fn unread(&self) -> &[String] {
        &self.backing.details.unread
    }

    /// In a workbook, the cell that holds the puzzle or its top left corner, as in `Sheet1!B3`.
    pub fn sheet_cell(&self) -> Option<String> {
        self.backing.details.sheet_cell.clone()
    }

    /// In a PDF, the page on which the puzzle stands, counted from 1 whatever number is printed on it.
    #[inline]
    pub fn page(&self) -> Option<u64> {
        self.backing.details.medium.page()
    }

    /// If the digits were told by their shapes, as in a picture: the best reading, also of a record that is invalid.
    /// Show it with any result, since a misread puzzle may well be unique.
    #[inline]
    pub fn picture_reading(&self) -> Option<&Grid> {
        self.board_as_seen().map(Puzzle::givens)
    }

    /// [That reading](Self::picture_reading) with the boxes, regions and cages that are drawn, and no other rule.
    #[inline]
    #[doc(hidden)]
    pub fn board_as_seen(&self) -> Option<&Puzzle> {
        self.backing.details.reading.as_ref()
    }

    /// The cells of [the reading](Self::picture_reading) that are in doubt. With any, the record is invalid.
    pub fn doubtful(&self) -> &[Cell] {
        &self.backing.details.doubtful
    }

    /// The text under [`ReadOptions::answers`](super::ReadOptions::answers); `None` if the record has no such key.
    pub fn answer(&self) -> Option<&str> {
        self.backing.details.answer.as_deref()
    }

    pub(crate) fn answer_key(&self) -> Option<&AnswerKey> {
        self.backing.details.answer_key.as_ref()
    }

    /// The names of further columns or keys that hold grids, which are neither the puzzle nor its solution.
    pub(crate) fn other_grids(&self) -> &[String] {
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
