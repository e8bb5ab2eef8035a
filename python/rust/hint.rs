//! Help for a game in progress.

use crate::board::names;
use crate::errors::bad_value;
use crate::explain::Step;
use crate::interrupt;
use crate::reading::refusal;
use crate::rows::only_record;
use crate::settings::Settings;
use ninefold::{HintJob, Job, Totals};
use pyo3::exceptions::PyTimeoutError;
use pyo3::prelude::*;

#[derive(IntoPyObject)]
pub struct Fields {
    mistakes: Vec<String>,
    /// Each with its picture as SVG.
    steps: Vec<(Step, String)>,
    placement: Option<(String, u8)>,
    solved: bool,
    summary: String,
    unread: Vec<String>,
    puzzle_as_read: Option<String>,
}

#[pyfunction]
pub fn hint(rows: &Bound<'_, PyAny>, settings: &Settings) -> PyResult<Fields> {
    let (record, reading) = only_record(rows, settings)?;
    let report = interrupt::run(rows.py(), settings, |call| Ok(HintJob::new().report(&call.verifier, &record)))?;
    let (_, hint) = report.result().map_err(|fault| refusal(fault, reading.as_ref()))?;
    if let Some(why) = hint.error() {
        let mut totals = Totals::default();
        report.add_to(&mut totals);
        return Err(if totals.undecided > 0 { PyTimeoutError::new_err(why.to_owned()) } else { bad_value(why) });
    }
    let drawn = |step: &ninefold::Step| (Step::of(step), step.picture().clone().unread(record.unread()).svg());
    Ok(Fields {
        mistakes: names(hint.mistakes()),
        steps: hint.steps().iter().map(drawn).collect(),
        placement: hint.placement().map(|(cell, digit)| (cell.to_string(), digit)),
        solved: hint.is_solved(),
        summary: hint.summary(),
        unread: record.unread().to_vec(),
        puzzle_as_read: reading.map(|reading| reading.0),
    })
}
