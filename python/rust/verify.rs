//! One puzzle's verdict with its diagnosis.

use crate::board::{Board, names};
use crate::errors::bad_value;
use crate::interrupt;
use crate::reading::refusal;
use crate::rows::only_record;
use crate::settings::Settings;
use ninefold::{Conflict, Job, Repair, Verdict, VerifyJob};
use pyo3::prelude::*;

#[derive(IntoPyObject)]
pub struct Fields {
    verdict: &'static str,
    puzzle: Board,
    solutions: Vec<Board>,
    engines: Vec<&'static str>,
    cross_checked: bool,
    differing: Vec<String>,
    conflict: Vec<String>,
    reason: Option<String>,
    suggestions: Vec<(String, Board)>,
    suggestions_are_complete: Option<bool>,
    warning: Option<String>,
}

#[pyfunction]
pub fn verify(rows: &Bound<'_, PyAny>, settings: &Settings, suggest: bool, symmetry: &str) -> PyResult<Fields> {
    let job = VerifyJob::new().suggest(suggest).symmetry(symmetry.parse().map_err(bad_value)?);
    let (record, reading) = only_record(rows, settings)?;
    let report = interrupt::run(rows.py(), settings, |call| Ok(job.report(&call.verifier, &record)))?;
    let (puzzle, verified) = report.result().map_err(|fault| refusal(fault, reading.as_ref()))?;
    let (outcome, verdict) = (verified.outcome(), verified.verdict());
    let suggestion = |repair: &Repair| (repair.to_string(), Board::of(repair.puzzle(), &record, None));
    Ok(Fields {
        verdict: verdict.name(),
        puzzle: Board::of(puzzle, &record, reading),
        solutions: verdict.solutions().map(|solution| Board::filled(solution, puzzle)).collect::<PyResult<_>>()?,
        engines: outcome.engines().iter().map(|engine| engine.name()).collect(),
        cross_checked: outcome.is_cross_checked(),
        differing: names(&verified.differing()),
        conflict: names(verified.conflict().into_iter().flat_map(Conflict::cells)),
        reason: (!matches!(verdict, Verdict::Unique(_))).then(|| verified.reason()),
        suggestions: verified.suggestions().iter().map(suggestion).collect(),
        suggestions_are_complete: verified.suggestions_are_complete(),
        warning: verified.wrong_solution().map(Into::into),
    })
}
