//! Pictures: of a puzzle with marks on it, and of the steps of its explanation.

use crate::failure::{Failure, result_of};
use crate::input::Intake;
use crate::jobs::{explain_job, puzzle_of};
use crate::settings::{Settings, parsed};
use js_sys::Function;
use ninefold::internal::{Explained, Tone};
use ninefold::{Cell, Digits, Grid, Job, Picture};
use serde::Deserialize;
use serde_json::json;
use std::fmt::Display;
use wasm_bindgen::prelude::*;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Marks {
    filled: Option<String>,
    candidates: Option<Vec<Digits>>,
    focus: Vec<String>,
    alternate: Vec<String>,
    placed: Vec<String>,
    wrong: Vec<String>,
    ringed: Vec<CellDigit>,
}

#[derive(Deserialize)]
struct CellDigit {
    cell: String,
    digit: u8,
}

/// The puzzle as JSON: its `svg` with these marks, and its `rules` in words.
#[wasm_bindgen]
pub fn draw(puzzle: Vec<u8>, marks: &str, settings: &str, on_note: &Function) -> Result<String, Failure> {
    let settings = Settings::from_json(settings)?;
    let record = Intake::new(&settings, on_note)?.only_record(puzzle)?;
    let puzzle = puzzle_of(&record, &settings)?;
    let marks: Marks = serde_json::from_str(marks).map_err(in_the_marks)?;
    let mut picture = Picture::new(puzzle).unread(record.unread());
    if let Some(grid) = &marks.filled {
        picture = picture.filled(&Grid::from_line(&puzzle.geometry(), grid).map_err(in_the_marks)?);
    }
    if let Some(candidates) = &marks.candidates {
        picture = picture.candidates(candidates);
    }
    for (names, tone) in [
        (&marks.focus, Tone::Focus),
        (&marks.alternate, Tone::Alternate),
        (&marks.placed, Tone::Placed),
        (&marks.wrong, Tone::Wrong),
    ] {
        let cells: Result<Vec<Cell>, Failure> = names.iter().map(|name| parsed(name)).collect();
        picture = picture.mark(cells?, tone);
    }
    for CellDigit { cell, digit } in &marks.ringed {
        picture = picture.mark_candidates([(parsed(cell)?, *digit)], Tone::Placed);
    }
    Ok(json!({"svg": picture.svg(), "rules": puzzle.rules().summary()}).to_string())
}

fn in_the_marks(why: impl Display) -> Failure {
    Failure::input(format!("in the marks, {why}"))
}

/// An explanation whose pictures are drawn when they are asked for, since those of a large grid would fill memory.
#[wasm_bindgen]
pub struct Walkthrough {
    explained: Explained,
    report: String,
}

#[wasm_bindgen]
impl Walkthrough {
    #[wasm_bindgen(constructor)]
    pub fn new(puzzle: Vec<u8>, settings: &str, on_note: &Function) -> Result<Self, Failure> {
        let settings = Settings::from_json(settings)?;
        let record = Intake::new(&settings, on_note)?.only_record(puzzle)?;
        let report = explain_job(&settings)?.report(&settings.verifier()?, &record);
        Ok(Self { explained: result_of(&report)?.clone(), report: report.to_json() })
    }

    /// The report of `explain`, as JSON.
    pub fn report(&self) -> String {
        self.report.clone()
    }

    /// The SVG of a step, counted from 0. Past the last step it is the grid at the end.
    pub fn picture(&self, step: usize) -> Option<String> {
        let explanation = self.explained.explanation()?;
        Some(explanation.steps().get(step).map_or(explanation.picture(), |step| step.picture()).svg())
    }
}
