//! Boards from outside: the caller's records, and the lines in which failures are saved.
//!
//! A saved line is never put through the reader of puzzle files, which would mend or reject a malformed board.

use super::board::{Board, parse};
use super::error::Error;
use super::spelling::object;
use crate::format::{ReadOptions, Record};
use crate::generate::Draft;
use crate::puzzle::{Puzzle, Rules};
use serde_json::{Value, json};

/// How every [saved](super::Failure::saved) line starts.
pub const SAVED_PREFIX: &str = r#"{"fuzz":"#;
const VERSION: u64 = 1;
/// Longer text is no slip in a board, and would not pass through a pipe in one piece.
const LONGEST_MALFORMED: usize = 1000;

pub(super) fn write(board: &Board) -> String {
    let mut saved = json!({"fuzz": VERSION, "size": board.rules.size()});
    match &board.truth {
        Some(_) => saved["puzzle"] = object(&board.line, &board.rules),
        None => saved["malformed"] = board.line.as_str().into(),
    }
    saved.to_string()
}

pub(super) fn read(line: &str, rules: &Rules) -> Result<Draft, Error> {
    let refused = |why: String| Error::Refused(format!("this is not a saved board: {why}"));
    let saved: Value = serde_json::from_str(line).map_err(|error| refused(error.to_string()))?;
    match (&saved["malformed"], &saved["puzzle"]) {
        _ if saved["fuzz"] != VERSION => Err(refused(format!("its version is {}, not {VERSION}", saved["fuzz"]))),
        (Value::String(text), Value::Null) => malformed(text, rules),
        (Value::Null, puzzle @ Value::Object(_)) => {
            let puzzle = Puzzle::from_json(&puzzle.to_string());
            puzzle.map(Draft::Board).map_err(|error| refused(error.to_string()))
        }
        _ => Err(refused(r#"it needs either "puzzle" or "malformed""#.into())),
    }
}

/// The board's line, if that reads back as the same puzzle, and otherwise its saved line.
pub(super) fn shortest(board: &Board) -> String {
    let read_back = ReadOptions::new().parse(&board.line).ok();
    let read_back: Option<&Puzzle> = read_back.as_ref().and_then(|record| record.puzzle().ok());
    let is_exact = board.truth.as_ref().is_some_and(|truth| Some(&truth.puzzle) == read_back);
    if is_exact { board.line.clone() } else { write(board) }
}

/// A record's puzzle. One that is invalid is a malformed board if its cells are one word, as `corrupt` writes them.
pub(super) fn of_record(record: &Record, rules: &Rules) -> Result<Draft, Error> {
    let invalid = match record.puzzle() {
        Ok(puzzle) => return Ok(Draft::Board(puzzle.clone())),
        Err(invalid) => invalid,
    };
    let (columns, text) = (record.columns(), record.text().trim());
    let cells = match columns.iter().find(|(name, _)| name == "puzzle") {
        Some((_, cells)) => Some(cells.as_str()),
        None => text.split(" #").next().filter(|_| columns.is_empty()),
    };
    let is_cells = |cells: &&str| {
        let symbols = cells.chars().filter(|&symbol| !matches!(symbol, '.' | '0'..='9' | 'A'..='P')).count();
        symbols <= 2 && !cells.contains(char::is_whitespace)
    };
    let draft = cells.filter(is_cells).and_then(|cells| malformed(cells, rules).ok());
    draft.ok_or_else(|| Error::Refused(format!("it is invalid: {}", invalid.reason())))
}

fn malformed(text: &str, rules: &Rules) -> Result<Draft, Error> {
    let why_not = if text.chars().count() > LONGEST_MALFORMED {
        format!("it has more than {LONGEST_MALFORMED} characters")
    } else if text.contains(char::is_control) || text.starts_with('-') {
        "a program could take it for two boards, or for an option".into()
    } else if parse(&text.replace('0', "."), rules).is_some() {
        "it is a board".into()
    } else {
        return Ok(Draft::Malformed(text.into()));
    };
    Err(Error::Refused(format!("this cannot stand for a malformed board: {why_not}")))
}
