//! One thing that is wrong with one record.

use super::index::Match;
use super::kind::Kind;
use super::packed::Packed;
use super::position::{Order, Position};
use crate::draw::{Picture, Tone};
use crate::format::{Invalid, puzzle_to_json};
use crate::puzzle::{Cell, Grid, Puzzle};
use itertools::Itertools;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};
use std::fmt;

/// One thing that is wrong with one record. It prints as what that is, in plain words and without the place.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Finding(pub(super) Facts);

/// The content of a [`Finding`], kept apart so that serde stays out of the public API.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Facts {
    pub position: Order,
    pub place: Place,
    pub id: Option<Box<str>>,
    pub puzzle: Option<Packed>,
    pub problem: Problem,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(super) struct Place {
    pub source: String,
    pub line: u64,
}

/// Grids are packed as the givens of a puzzle under the same rules.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum Problem {
    /// With the text before the fault, in it, and after it.
    Invalid {
        error: String,
        excerpt: Option<Box<[Box<str>; 3]>>,
    },
    Unsolvable {
        why: String,
        conflict: Cells,
    },
    Multiple {
        solutions: Box<[Packed; 2]>,
        stated_is_one: bool,
    },
    Undecided {
        limit: String,
    },
    UnreadableSolution {
        error: String,
    },
    WrongSolution {
        stated: Box<Packed>,
        right: Option<Box<Packed>>,
        cells: Cells,
    },
    WrongClueCount {
        stated: usize,
    },
    Repeat {
        of: Place,
        original: Option<Box<Packed>>,
    },
    Leaked {
        from: Place,
        original: Option<Box<Packed>>,
    },
    NotMinimal {
        needless: Cells,
    },
    NotSymmetric {
        wanted: String,
        unmatched: Cells,
    },
    CluesOutOfRange {
        wanted: String,
    },
    RatingOutOfRange {
        why: String,
    },
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Cells(Box<[(u8, u8)]>);

impl FromIterator<Cell> for Cells {
    fn from_iter<I: IntoIterator<Item = Cell>>(cells: I) -> Self {
        Self(cells.into_iter().map(|cell| (cell.row() as u8, cell.column() as u8)).collect())
    }
}

impl Problem {
    pub fn invalid(invalid: &Invalid) -> Self {
        const REACH: usize = 100;
        let head = |text: &str| text[..text.floor_char_boundary(REACH)].into();
        let tail = |text: &str| text[text.ceil_char_boundary(text.len().saturating_sub(REACH))..].into();
        let excerpt = invalid.snippet().and_then(|(text, span)| {
            Some(Box::new([tail(text.get(..span.start)?), head(text.get(span.clone())?), head(text.get(span.end..)?)]))
        });
        Self::Invalid { error: invalid.to_string(), excerpt }
    }

    pub fn repeat(found: Match) -> Self {
        Self::Repeat { of: found.place, original: found.original.map(Box::new) }
    }

    pub fn leaked(found: Match) -> Self {
        Self::Leaked { from: found.place, original: found.original.map(Box::new) }
    }

    pub fn kind(&self) -> Kind {
        match self {
            Self::Invalid { .. } => Kind::Invalid,
            Self::Unsolvable { .. } => Kind::Unsolvable,
            Self::Multiple { .. } => Kind::Multiple,
            Self::Undecided { .. } => Kind::Undecided,
            Self::UnreadableSolution { .. } | Self::WrongSolution { .. } => Kind::WrongSolution,
            Self::WrongClueCount { .. } => Kind::WrongClueCount,
            Self::Repeat { original: None, .. } => Kind::Duplicate,
            Self::Repeat { .. } => Kind::Isomorph,
            Self::Leaked { .. } => Kind::Leaked,
            Self::NotMinimal { .. } => Kind::NotMinimal,
            Self::NotSymmetric { .. } => Kind::NotSymmetric,
            Self::CluesOutOfRange { .. } => Kind::CluesOutOfRange,
            Self::RatingOutOfRange { .. } => Kind::RatingOutOfRange,
        }
    }
}

impl Finding {
    /// `invalid`, `unsolvable`, `multiple`, `undecided`, `wrong_solution`, `wrong_clue_count`, `duplicate`,
    /// `isomorph`, `leaked`, `not_minimal`, `not_symmetric`, `clues_out_of_range` or `rating_out_of_range`.
    pub fn kind(&self) -> &'static str {
        self.0.problem.kind().words().name
    }

    /// The record's place in the order of the set.
    pub fn position(&self) -> Position {
        Position(self.0.position)
    }

    /// The name of the record's file.
    pub fn source(&self) -> &str {
        &self.0.place.source
    }

    /// The line on which the record starts, from 1.
    pub fn line(&self) -> u64 {
        self.0.place.line
    }

    /// The record's id, name or title.
    pub fn id(&self) -> Option<&str> {
        self.0.id.as_deref()
    }

    /// The puzzle; `None` for a record that is not a board.
    pub fn puzzle(&self) -> Option<Puzzle> {
        self.0.puzzle.as_ref().map(Packed::puzzle)
    }

    /// The cells at fault, in row order, for the kinds that have any.
    pub fn cells(&self) -> Vec<Cell> {
        match &self.0.problem {
            Problem::Multiple { solutions, .. } => grid(&solutions[0]).differing(&grid(&solutions[1])),
            Problem::Unsolvable { conflict: cells, .. }
            | Problem::WrongSolution { cells, .. }
            | Problem::NotMinimal { needless: cells }
            | Problem::NotSymmetric { unmatched: cells, .. } => {
                cells.0.iter().map(|&(row, column)| Cell::new(row, column)).collect()
            }
            _ => Vec::new(),
        }
    }

    /// The file and line of the record that a duplicate, an isomorph or a leak repeats.
    pub fn same_as(&self) -> Option<(&str, u64)> {
        match &self.0.problem {
            Problem::Repeat { of: place, .. } | Problem::Leaked { from: place, .. } => {
                Some((&place.source, place.line))
            }
            _ => None,
        }
    }

    /// The JSON object that `ninefold audit --format jsonl` prints, on one line.
    pub fn to_json(&self) -> String {
        let mut object = Map::new();
        let mut set = |key: &str, value: Value| drop(object.insert(key.into(), value));
        set("source", self.source().into());
        set("line", self.line().into());
        self.id().into_iter().for_each(|id| set("id", id.into()));
        if let Some(Value::Object(mut rules)) = self.puzzle().as_ref().map(puzzle_to_json) {
            set("puzzle", rules.shift_remove("givens").into());
            (!rules.is_empty()).then(|| set("rules", rules.into()));
        }
        set("finding", self.kind().into());
        set("message", self.to_string().into());
        self.details().into_iter().for_each(|(key, value)| set(key, value));
        Value::Object(object).to_string()
    }

    fn details(&self) -> Vec<(&'static str, Value)> {
        let cells = || self.cells().iter().map(Cell::to_string).collect::<Value>();
        let line = |packed: &Packed| Value::from(packed.puzzle().to_string());
        match &self.0.problem {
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
            Problem::NotMinimal { .. } | Problem::NotSymmetric { .. } => vec![("cells", cells())],
            Problem::CluesOutOfRange { .. } => vec![("clues", self.clues().into())],
            Problem::Undecided { .. } | Problem::RatingOutOfRange { .. } => Vec::new(),
        }
    }

    /// One or two boards that show the finding, each with its caption.
    pub(super) fn pictures(&self) -> Vec<(&'static str, Picture)> {
        let Some(puzzle) = self.puzzle() else { return Vec::new() };
        let plain = || Picture::new(&puzzle);
        let filled = |digits: &Packed, tone| plain().filled(&grid(digits)).mark(self.cells(), tone);
        let beside = |caption, other: &Packed| vec![("This puzzle", plain()), (caption, Picture::new(&other.puzzle()))];
        match &self.0.problem {
            Problem::Multiple { solutions, .. } => {
                vec![
                    ("One solution", filled(&solutions[0], Tone::Focus)),
                    ("Another", filled(&solutions[1], Tone::Focus)),
                ]
            }
            Problem::WrongSolution { stated, right, .. } => {
                let stated = Picture::new(&without_contradicted_givens(&puzzle, &grid(stated))).filled(&grid(stated));
                let other = match right {
                    Some(right) => ("The right solution", filled(right, Tone::Placed)),
                    None => ("The puzzle", plain().mark(self.cells(), Tone::Focus)),
                };
                vec![("The stated solution", stated.mark(self.cells(), Tone::Wrong)), other]
            }
            Problem::Repeat { original: Some(original), .. } => beside("The earlier one", original),
            Problem::Leaked { original: Some(original), .. } => beside("In the other set", original),
            Problem::Unsolvable { .. } => vec![("", plain().mark(self.cells(), Tone::Wrong))],
            _ => vec![("", plain().mark(self.cells(), Tone::Alternate))],
        }
    }

    fn clues(&self) -> usize {
        self.puzzle().map_or(0, |puzzle| puzzle.givens().clue_count())
    }

    /// The first few cells by name.
    fn named_cells(&self) -> String {
        const NAMED: usize = 8;
        let cells = self.cells();
        match cells.len().saturating_sub(NAMED) {
            0 => cells.iter().join(", "),
            more => format!("{} and {more} more", cells[..NAMED].iter().join(", ")),
        }
    }

    fn refer_to(&self, other: &Place) -> String {
        if other.source == self.source() && other.line < self.line() {
            format!("line {}", other.line)
        } else {
            other.to_string()
        }
    }
}

impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let cells = self.named_cells();
        let manner = |original: &Option<_>| if original.is_some() { " in disguise" } else { "" };
        match &self.0.problem {
            Problem::Invalid { error: why, .. }
            | Problem::Unsolvable { why, .. }
            | Problem::Undecided { limit: why }
            | Problem::RatingOutOfRange { why } => f.write_str(why),
            Problem::Multiple { stated_is_one, .. } => {
                let stated = if *stated_is_one { "; the stated solution is valid, but one of several" } else { "" };
                write!(f, "two solutions differ in {cells}{stated}")
            }
            Problem::UnreadableSolution { error } => write!(f, "the stated solution does not fit the puzzle: {error}"),
            Problem::WrongSolution { .. } => write!(f, "the stated solution is wrong in {cells}"),
            Problem::WrongClueCount { stated } => write!(f, "the clue count is {}, not {stated}", self.clues()),
            Problem::Repeat { of, original } => write!(f, "repeats {}{}", self.refer_to(of), manner(original)),
            Problem::Leaked { from, original } => write!(f, "also stands at {from}{}", manner(original)),
            Problem::NotMinimal { .. } if cells.is_empty() => {
                f.write_str("the time ran out before it was shown minimal")
            }
            Problem::NotMinimal { .. } => write!(f, "stays unique without any one of {cells}"),
            Problem::NotSymmetric { wanted, .. } => write!(f, "lacks {wanted}: no partner for {cells}"),
            Problem::CluesOutOfRange { wanted } => {
                write!(f, "the clue count is {}, but must be {wanted}", self.clues())
            }
        }
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.source, self.line)
    }
}

fn grid(packed: &Packed) -> Grid {
    packed.puzzle().givens().clone()
}

/// A picture shows givens over filled digits, which would hide the very digit that is wrong.
fn without_contradicted_givens(puzzle: &Puzzle, stated: &Grid) -> Puzzle {
    let contradicted = puzzle.givens().filled().filter(|&(cell, given)| stated.get(cell) != Some(given));
    contradicted.fold(puzzle.clone(), |puzzle, (cell, _)| puzzle.with_given(cell, 0).unwrap_or(puzzle))
}
