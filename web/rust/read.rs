//! Records as JSON, with no verdict.

use crate::failure::Failure;
use crate::input::{Batch, Intake, send};
use crate::settings::{Settings, parsed};
use js_sys::Function;
use ninefold::internal::{Row, RowFormat};
use ninefold::{Arrangement, Geometry, Grid, Puzzle, Record};
use serde_json::{Value, json};
use wasm_bindgen::prelude::*;

/// Sends the records to `on_lines` as JSON Lines, up to the option `limit`.
#[wasm_bindgen]
pub fn read(batch: Batch, settings: &str, on_note: &Function, on_lines: &Function) -> Result<(), Failure> {
    let settings = Settings::from_json(settings)?;
    let most = settings.limit.and_then(|limit| limit.try_into().ok()).unwrap_or(usize::MAX);
    Intake::new(&settings, on_note)?.for_each_batch(batch, most.max(1), |records| {
        let mut lines = Vec::new();
        records.iter().for_each(|record| write_record(record, &mut lines));
        send(on_lines, &String::from_utf8_lossy(&lines))
    })
}

fn write_record(record: &Record, out: &mut Vec<u8>) {
    let mut row = Row::new(RowFormat::Json, &[], out);
    row.text("source", record.source());
    row.number("line", record.line());
    if let Some(page) = record.page() {
        row.number("page", page);
    }
    if let Some(id) = record.id() {
        row.text("id", &id);
    }
    match record.puzzle() {
        Ok(puzzle) => write_board("puzzle", puzzle, &mut row),
        Err(invalid) => row.text("error", &invalid.to_string()),
    }
    if let Some(Ok(solution)) = record.stated_solution() {
        row.grid("stated_solution", &solution);
    }
    row.json("fields", &Value::from_iter(record.fields()));
    row.unread(record);
    if let Some(reading) = record.board_as_seen() {
        row.number("from_picture", true);
        if record.puzzle().is_err() {
            row.grid("puzzle_as_read", reading.givens());
            write_board("board_as_read", reading, &mut row);
            row.json("doubtful", &record.doubtful());
        }
    }
    row.end();
}

fn write_board(key: &'static str, puzzle: &Puzzle, row: &mut Row) {
    let form = serde_json::value::RawValue::from_string(puzzle.to_json());
    row.json(key, &form.expect("a puzzle's JSON form is JSON"));
    shape(&puzzle.geometry()).iter().for_each(|shape| row.json("shape", shape));
}

/// The record of an arrangement's board with no givens, as JSON.
#[wasm_bindgen(js_name = emptyBoard)]
pub fn empty_board(arrangement: &str) -> Result<String, Failure> {
    let rules = parsed::<Arrangement>(arrangement)?.rules();
    let geometry = rules.geometry();
    let blanks = Grid::from_line(&geometry, &".".repeat(geometry.cell_count())).map_err(Failure::input)?;
    let mut json = Vec::new();
    write_record(&Record::new(Ok(Puzzle::with_rules(blanks, rules).map_err(Failure::input)?)), &mut json);
    Ok(String::from_utf8_lossy(&json).into())
}

/// Where the cells lie and which digits they take, unless the length of the givens says so.
fn shape(geometry: &Geometry) -> Option<Value> {
    geometry.plain_size().is_none().then(|| {
        let (cells, digits) = (Vec::from_iter(geometry.cells()), geometry.digits().into_inner());
        json!({"rows": geometry.rows(), "columns": geometry.columns(), "digits": digits, "cells": cells})
    })
}
