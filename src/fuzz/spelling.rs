//! How a board is written for a solver.

use super::error::{Error, named};
use crate::puzzle::{Grid, Puzzle, Rules};
use itertools::Itertools;
use serde_json::Value;
use std::str::FromStr;

/// How a board is written for a solver. A malformed board is written in the same way, cell for cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Spelling {
    /// One line: `.` for a blank, then 1-9 and A-P.
    Line,
    /// The same with `0` for a blank.
    Zeros,
    /// One line of integers with spaces between, 0 for a blank.
    Numbers,
    /// The `line` form with a line for each row.
    Grid,
    /// A JSON array of rows of numbers, 0 for a blank, on one line.
    Json,
    /// One JSON array of all the numbers.
    JsonFlat,
    /// The puzzle's JSON object, on one line. This alone states the rules.
    JsonObject,
}

impl Spelling {
    /// Every spelling.
    pub const ALL: &[Self] =
        &[Self::Line, Self::Zeros, Self::Numbers, Self::Grid, Self::Json, Self::JsonFlat, Self::JsonObject];

    /// The name that it parses from.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Line => "line",
            Self::Zeros => "zeros",
            Self::Numbers => "numbers",
            Self::Grid => "grid",
            Self::Json => "json",
            Self::JsonFlat => "json-flat",
            Self::JsonObject => "json-object",
        }
    }

    /// Respells a board's `line` form, or text that fails to be that.
    pub(super) fn write(self, line: &str, rules: &Rules) -> String {
        let rows = || line.chars().collect_vec().chunks(rules.size()).map(String::from_iter).collect_vec();
        let array = |cells: &str| cells.chars().map(json_cell).collect::<Value>();
        match self {
            Self::Line => line.to_owned(),
            Self::Zeros => line.replace('.', "0"),
            Self::Numbers => line.chars().map(|cell| number(cell).map_or(cell.into(), |it| it.to_string())).join(" "),
            Self::Grid => rows().join("\n"),
            Self::Json => rows().iter().map(|row| array(row)).collect::<Value>().to_string(),
            Self::JsonFlat => array(line).to_string(),
            Self::JsonObject => object(line, rules).to_string(),
        }
    }
}

/// What a symbol stands for. That may be beyond the largest digit of any board.
fn number(symbol: char) -> Option<u32> {
    match symbol {
        '.' => Some(0),
        '0'..='9' | 'A'..='Z' => symbol.to_digit(36),
        _ => None,
    }
}

fn json_cell(symbol: char) -> Value {
    number(symbol).map_or_else(|| symbol.to_string().into(), Value::from)
}

/// A puzzle's JSON form with any text for its givens.
pub(super) fn object(line: &str, rules: &Rules) -> Value {
    let blank = Grid::from_cells(&vec![0; rules.size().pow(2)]);
    let blank = blank.and_then(|grid| Puzzle::with_rules(grid, rules.clone())).expect("rules have a board's size");
    let mut object: Value = serde_json::from_str(&blank.to_json()).expect("a puzzle has a JSON form");
    object["givens"] = line.into();
    object
}

impl FromStr for Spelling {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        named(Self::ALL, Self::name, name)
    }
}
