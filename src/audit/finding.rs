//! One thing that is wrong with one record, in words and in JSON.

use super::cause::{Cause, Owner};
use super::facts::{Facts, Medium, Seen};
use super::kind::Kind;
use super::packed::Packed;
use super::position::{Place, Position};
use super::problem::Problem;
use super::words::first_few;
use crate::diagnose::wrong_cells;
use crate::logic::Score;
use crate::puzzle::{Cell, Puzzle, json::puzzle_to_json};
use serde_json::{Map, Value, json};
use std::fmt;

/// A message names this many cells, or this many mistyped givens, and counts the rest.
const CELLS_NAMED: usize = 8;
const TYPOS_NAMED: usize = 3;

/// One thing that is wrong with one record. It prints as what that is, in plain words and without the place.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Finding(pub(super) Facts);

impl Finding {
    /// `invalid`, `unsolvable`, `multiple`, `undecided`, `wrong_solution`, `wrong_clue_count`, `duplicate`, `isomorph`
    /// or `leaked`. House rules add `not_minimal`, `not_symmetric`, `clues_out_of_range`, `rating_out_of_range`,
    /// `missing_solution`, `repeated_id`, `wrong_label` and `same_solution`, and suggestions add `wrong_given`.
    pub fn kind(&self) -> &'static str {
        self.0.fault.kind().words().name
    }

    /// Why the puzzle and its stated solution do not belong together, where that can be told: `puzzle_typo`,
    /// `other_puzzle`, `swapped_columns`, `swapped_lines` or `transposed`.
    pub fn cause(&self) -> Option<&'static str> {
        self.0.fault.cause.as_deref().map(Cause::name)
    }

    /// The repairs in words, the likeliest first; `None` unless they were asked for and the puzzle is at fault.
    pub fn suggestions(&self) -> Option<&[String]> {
        self.0.fault.repairs.as_ref().map(|repairs| &repairs.texts[..])
    }

    /// False when time ran out in the search for repairs.
    #[doc(hidden)]
    pub fn suggestions_are_complete(&self) -> bool {
        self.0.fault.repairs.as_ref().is_none_or(|repairs| repairs.is_complete)
    }

    /// The record's place in the order of the set.
    pub fn position(&self) -> Position {
        Position(self.0.position)
    }

    /// The name of the record's file.
    pub fn source(&self) -> &str {
        &self.0.source
    }

    /// The line on which the record starts, from 1.
    pub fn line(&self) -> u64 {
        self.0.subject.line
    }

    /// The record's id, name or title.
    pub fn id(&self) -> Option<&str> {
        self.0.subject.id.as_deref()
    }

    /// In a workbook, the cell that holds the puzzle or its top left corner, as in `Sheet1!B3`.
    pub fn sheet_cell(&self) -> Option<&str> {
        if let Medium::SheetCell(cell) = &self.0.subject.extras.as_ref()?.medium { Some(cell) } else { None }
    }

    /// In a PDF, the page of the puzzle, from 1.
    pub fn page(&self) -> Option<u64> {
        matches!(self.0.subject.extras.as_ref()?.medium, Medium::Page { .. }).then(|| self.line())
    }

    /// Where a book prints the answer that this finding is about, in words and as a page.
    fn printed_answer(&self) -> Option<&(String, u64)> {
        let Medium::Page { answer, .. } = &self.0.subject.extras.as_ref()?.medium else { return None };
        answer.as_ref().filter(|_| self.0.fault.cause.is_some() || self.0.fault.problem.kind() == Kind::WrongSolution)
    }

    fn seen(&self) -> Option<&Seen> {
        match &self.0.subject.extras.as_ref()?.medium {
            Medium::Page { seen, .. } => seen.as_deref(),
            Medium::Picture(seen) => Some(seen),
            Medium::Text | Medium::SheetCell(_) => None,
        }
    }

    /// For a picture that gives no puzzle: the best reading, and the cells of it that are in doubt.
    pub(super) fn as_read(&self) -> Option<(Puzzle, Vec<Cell>)> {
        let seen = self.seen().filter(|_| self.0.subject.puzzle.is_none())?;
        Some((seen.board.puzzle(), seen.doubtful.to_vec()))
    }

    /// What stood beside the puzzle and may be a rule, but was not read.
    pub fn unread(&self) -> &[String] {
        self.0.subject.extras.as_ref().map_or(&[], |extras| &extras.unread)
    }

    /// The puzzle; `None` for a record that is not a board.
    pub fn puzzle(&self) -> Option<Puzzle> {
        self.0.subject.puzzle.as_ref().map(Packed::puzzle)
    }

    /// The cells at fault, in row order, for the kinds that have any. For a `puzzle_typo` they are the mistyped givens.
    pub fn cells(&self) -> Vec<Cell> {
        match self.0.fault.cause.as_deref() {
            Some(Cause::PuzzleTypo { cells, .. }) => cells.to_vec(),
            _ => self.problem_cells(),
        }
    }

    fn problem_cells(&self) -> Vec<Cell> {
        match &self.0.fault.problem {
            Problem::Multiple { solutions, .. } => wrong_cells(&solutions[0].grid(), &solutions[1].grid()),
            Problem::Unsolvable { conflict: cells, .. }
            | Problem::WrongSolution { cells, .. }
            | Problem::NotMinimal { needless: cells }
            | Problem::NotSymmetric { unmatched: cells, .. } => cells.to_vec(),
            _ => Vec::new(),
        }
    }

    /// The file and line of the record whose puzzle, solution or id this one has.
    pub fn same_as(&self) -> Option<(&str, u64)> {
        match &self.0.fault.problem {
            Problem::Repeat { of: place, .. }
            | Problem::Leaked { from: place, .. }
            | Problem::RepeatedId { of: place }
            | Problem::SameSolution { of: place, .. }
            | Problem::LeakedSolution { from: place, .. } => Some((&place.source, place.line)),
            _ => self.owner().map(|owner| (self.source(), owner.line)),
        }
    }

    fn owner(&self) -> Option<&Owner> {
        match self.0.fault.cause.as_deref() {
            Some(Cause::OtherPuzzle { owner, .. }) => owner.as_ref(),
            _ => None,
        }
    }

    /// The finding as one line of JSON, which is what the command prints as JSON Lines.
    pub fn to_json(&self) -> String {
        let (puzzle, (as_read, doubtful)) = (self.puzzle(), self.as_read().unzip());
        let rules = puzzle
            .as_ref()
            .or(as_read.as_ref())
            .map(|puzzle| puzzle_to_json(puzzle).into_iter().filter(|(key, _)| key != "givens"));
        let rules = rules.map(Map::from_iter).filter(|rules| !rules.is_empty());
        let head = [
            ("source", Some(self.source().into())),
            ("line", Some(self.line().into())),
            ("page", self.page().map(Value::from)),
            ("answer_page", self.printed_answer().map(|&(_, page)| page.into())),
            ("id", self.id().map(Value::from)),
            ("sheet_cell", self.sheet_cell().map(Value::from)),
            ("puzzle", puzzle.map(|puzzle| puzzle.to_string().into())),
            ("rules", rules.map(Value::from)),
            ("finding", Some(self.kind().into())),
            ("message", Some(self.to_string().into())),
        ];
        let repairs = self.0.fault.repairs.as_ref();
        let tail = [
            ("cause", self.cause().map(Value::from)),
            ("mistyped", (self.cause() == Some("puzzle_typo")).then(|| names(&self.cells()))),
            (
                "belongs_to",
                self.owner().map(|owner| json!({"source": self.source(), "line": owner.line, "id": owner.id})),
            ),
            ("suggestions", repairs.and_then(|repairs| repairs.json.parse().ok())),
            ("suggestions_are_complete", repairs.map(|repairs| repairs.is_complete.into())),
            ("unread", (!self.unread().is_empty()).then(|| self.unread().into())),
            ("from_picture", self.seen().map(|_| true.into())),
            ("puzzle_as_read", as_read.map(|puzzle| puzzle.to_string().into())),
            ("doubtful", doubtful.map(|cells| names(&cells))),
        ];
        let details = self.details().into_iter().map(|(key, value)| (key, Some(value)));
        let entries = head.into_iter().chain(details).chain(tail);
        Value::from(Map::from_iter(entries.filter_map(|(key, value)| Some((key.to_owned(), value?))))).to_string()
    }

    fn details(&self) -> Vec<(&'static str, Value)> {
        let cells = || names(&self.problem_cells());
        let line = |packed: &Packed| Value::from(packed.puzzle().to_string());
        match &self.0.fault.problem {
            Problem::Invalid { error, .. } | Problem::UnreadableSolution { error } => vec![("error", json!(error))],
            Problem::Unsolvable { .. } => vec![("conflict", cells())],
            Problem::Multiple { solutions, stated_is_one } => vec![
                ("solutions", solutions.iter().map(line).collect()),
                ("differing", cells()),
                ("stated_is_one_of_several", json!(stated_is_one)),
            ],
            Problem::WrongSolution { stated, right, .. } => {
                vec![("stated", line(stated)), ("solution", right.as_deref().map(line).into()), ("cells", cells())]
            }
            Problem::WrongClueCount { stated } => vec![("stated", json!(stated)), ("clues", self.clues().into())],
            Problem::Repeat { of: place, original } | Problem::Leaked { from: place, original } => {
                vec![("same_as", json!(place)), ("exact", original.is_none().into())]
            }
            Problem::SameSolution { of: place, is_exact } | Problem::LeakedSolution { from: place, is_exact } => {
                vec![("same_as", json!(place)), ("exact", json!(is_exact)), ("by_solution", true.into())]
            }
            Problem::RepeatedId { of } => vec![("same_as", json!(of))],
            Problem::NotMinimal { .. } | Problem::NotSymmetric { .. } => vec![("cells", cells())],
            Problem::CluesOutOfRange { .. } => vec![("clues", self.clues().into())],
            Problem::WrongLabel { label, level, tenths, .. } => {
                let rating = tenths.map(|tenths| f64::from(Score::from_tenths(tenths)));
                vec![("label", json!(label)), ("level", json!(level)), ("er", json!(rating))]
            }
            Problem::MisnumberedSolution { title } => vec![("answer_id", json!(title))],
            Problem::Undecided { .. } | Problem::RatingOutOfRange { .. } | Problem::MissingSolution => Vec::new(),
        }
    }

    fn clues(&self) -> usize {
        self.puzzle().map_or(0, |puzzle| puzzle.givens().clue_count())
    }

    /// A line of the record's own file.
    fn line_in_words(&self, line: u64) -> String {
        match self.0.subject.extras.as_ref().map(|extras| &extras.medium) {
            Some(Medium::SheetCell(_)) => format!("sheet row {line}"),
            Some(Medium::Page { .. }) => format!("page {line}"),
            Some(Medium::Text | Medium::Picture(_)) | None => format!("line {line}"),
        }
    }

    fn refer_to(&self, other: &Place) -> String {
        let is_above = other.source == self.source() && other.line < self.line();
        if other.source == self.source() && self.page().is_some() {
            return format!("a puzzle on page {}", other.line);
        }
        if is_above { self.line_in_words(other.line) } else { other.to_string() }
    }

    fn cause_in_words(&self, cause: &Cause) -> String {
        match cause {
            Cause::PuzzleTypo { stated, cells, swapped_lines } => {
                let (givens, stated) = (self.puzzle().map(|puzzle| puzzle.givens().clone()), stated.grid());
                let typo = |cell: Cell| {
                    Some(format!(
                        "{cell} holds {} where the solution has {}",
                        givens.as_ref()?.get(cell)?,
                        stated.get(cell)?
                    ))
                };
                let what = match swapped_lines {
                    Some(lines) => format!("its {lines} are swapped"),
                    None => first_few(&Vec::from_iter(cells.to_vec().into_iter().filter_map(typo)), TYPOS_NAMED),
                };
                format!("the puzzle has a typo, and the stated solution is sound: {what}")
            }
            Cause::SwappedLines { lines, may_be_in_puzzle: false } => {
                format!("the stated solution has {lines} swapped")
            }
            Cause::SwappedLines { lines, .. } => {
                format!("{lines} are swapped, in the puzzle or in its stated solution")
            }
            Cause::Transposed => "the stated solution is written column by column, and the puzzle row by row".into(),
            Cause::SwappedFields => "the puzzle and solution columns are swapped: each holds the other's grid".into(),
            Cause::OtherPuzzle { owner: Some(Owner { line, id }), .. } => {
                let id = id.as_ref().map_or_else(String::new, |id| format!(" ({id})"));
                let within = if self.page().is_some() { "on" } else { "in" };
                format!("the stated solution belongs to the puzzle {within} {}{id}", self.line_in_words(*line))
            }
            Cause::OtherPuzzle { owner: None, .. } => {
                "the stated solution is a finished grid, but of another puzzle".into()
            }
        }
    }
}

impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.describe(f)?;
        self.printed_answer().iter().try_for_each(|(place, _)| write!(f, "; the answer is on {place}"))
    }
}

impl Finding {
    fn describe(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(cause) = &self.0.fault.cause {
            return f.write_str(&self.cause_in_words(cause));
        }
        let cells = first_few(&self.cells(), CELLS_NAMED);
        let manner = |is_exact: bool| if is_exact { "" } else { " in disguise" };
        match &self.0.fault.problem {
            Problem::Invalid { error: why, .. }
            | Problem::Unsolvable { why, .. }
            | Problem::Undecided { limit: why }
            | Problem::RatingOutOfRange { why }
            | Problem::WrongLabel { why, .. } => f.write_str(why),
            Problem::Multiple { stated_is_one, .. } => {
                let stated = if *stated_is_one { "; the stated solution is valid, but one of several" } else { "" };
                let are_extra = self.cells().iter().all(|cell| cell.extra_number().is_some());
                write!(
                    f,
                    "two solutions differ in {}{cells}{stated}",
                    if are_extra { "extra cells alone: " } else { "" }
                )
            }
            Problem::UnreadableSolution { error } => write!(f, "the stated solution does not fit the puzzle: {error}"),
            Problem::WrongSolution { .. } if cells.is_empty() => f.write_str("the stated solution breaks a rule"),
            Problem::WrongSolution { .. } => write!(f, "the stated solution is wrong in {cells}"),
            Problem::WrongClueCount { stated } => write!(f, "the clue count is {}, not {stated}", self.clues()),
            Problem::Repeat { of, original } => {
                write!(f, "repeats {}{}", self.refer_to(of), manner(original.is_none()))
            }
            Problem::Leaked { from, original } => write!(f, "also stands at {from}{}", manner(original.is_none())),
            Problem::NotMinimal { .. } if cells.is_empty() => {
                f.write_str("the time ran out before it was shown minimal")
            }
            Problem::NotMinimal { .. } => write!(f, "stays unique without any one of {cells}"),
            Problem::NotSymmetric { wanted, .. } => write!(f, "lacks {wanted}: no partner for {cells}"),
            Problem::CluesOutOfRange { wanted } => {
                write!(f, "the clue count is {}, but must be {wanted}", self.clues())
            }
            Problem::MisnumberedSolution { title } => write!(f, "its answer is misnumbered, as {title:?}"),
            Problem::MissingSolution if self.page().is_some() => f.write_str("no answer was found for it"),
            Problem::MissingSolution => f.write_str("states no solution"),
            Problem::RepeatedId { of } => write!(f, "has the same id as {}", self.refer_to(of)),
            Problem::SameSolution { of, is_exact } => {
                write!(f, "has the solution grid of {}{}", self.refer_to(of), manner(*is_exact))
            }
            Problem::LeakedSolution { from, is_exact } => {
                write!(f, "has the solution grid of {from}{}", manner(*is_exact))
            }
        }
    }
}

fn names(cells: &[Cell]) -> Value {
    cells.iter().map(Cell::to_string).collect()
}
