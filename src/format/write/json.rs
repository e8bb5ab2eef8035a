//! A record in our own JSON form.

use super::table::TableWriter;
use crate::format::{
    buffer::LEFT_OUT,
    error::Invalid,
    record::{Details, Field, Record, Want},
};
use crate::puzzle::{Grid, Puzzle, json::puzzle_to_json};
use itertools::Itertools;
use serde_json::{Map, Value, value::RawValue};
use std::io;

pub(super) fn refusal(reason: String) -> io::Error {
    io::Error::new(io::ErrorKind::InvalidInput, reason)
}

/// All that stood beside the record's puzzle. A value that the reader could not carry along cannot be written.
pub(super) fn details(record: &Record) -> io::Result<Details> {
    let mut details = record.details(Want::All).into_owned();
    details.fields = record.with_outer(&details.fields).cloned().collect();
    match details.fields.iter().find(|field| field.text.contains(LEFT_OUT)) {
        Some(lost) => Err(refusal(format!("the column {:?} holds a value that cannot be written as text", lost.name))),
        None => Ok(details),
    }
}

/// The puzzle with a record's id, solution, other fields and what was unread. `cells` writes its grids.
pub(super) fn record(puzzle: &Puzzle, details: &Details, cells: fn(&Grid) -> Value) -> String {
    let mut object = Map::from_iter(details.id.clone().map(|id| ("id".to_owned(), id.into())));
    object.extend(puzzle_to_json(puzzle));
    object.insert("givens".into(), cells(puzzle.givens()));
    if let Some(solution) = &details.solution {
        let as_cells = solution.as_ref().ok().filter(|grid| !has_extra_digits(grid)).map(cells);
        object.insert("solution".into(), as_cells.unwrap_or_else(|| solution_line(solution).into()));
    }
    if !details.unread.is_empty() {
        object.insert("unread".into(), details.unread.clone().into());
    }
    let mut text = Value::from(object).to_string();
    if !details.fields.is_empty() {
        // As text, since a parsed number would lose its digits beyond the seventeenth.
        let fields = TableWriter::named_apart(details.fields.iter().map(|it| (it.name.clone(), value(it))).collect());
        let members = fields.into_iter().map(|(name, value)| format!("{}:{value}", Value::from(name))).join(",");
        text.insert_str(text.len() - 1, &format!(",\"fields\":{{{members}}}"));
    }
    text
}

fn has_extra_digits(grid: &Grid) -> bool {
    grid.clue_count() + grid.blank_count() > grid.cells().len()
}

/// A stated solution as text, which goes on through the extra cells if it fills any.
pub(super) fn solution_line(solution: &Result<Grid, Invalid>) -> String {
    match solution {
        Ok(grid) if has_extra_digits(grid) => {
            grid.to_string() + &grid.extra_lines().iter().map(|(_, line)| line).join("")
        }
        Ok(grid) => grid.to_string(),
        Err(invalid) => invalid.written().into(),
    }
}

/// Cells of the grid as an array. A blank is 0, or null on a board that has the digit 0.
pub(super) fn numbers(grid: &Grid, ordinals: &[u8]) -> Value {
    if grid.geometry().lowest() == 0 { ordinals.iter().map(|it| it.checked_sub(1)).collect() } else { ordinals.into() }
}

fn value(Field { text, is_json, .. }: &Field) -> String {
    match is_json {
        true if text.is_empty() => "null".into(),
        true if serde_json::from_str::<&RawValue>(text).is_ok() => text.replace(['\n', '\r'], " "),
        _ => Value::from(text.as_str()).to_string(),
    }
}
