//! A setter's tools. Python takes their reports as the command prints them.

use crate::board::Board;
use crate::errors::no_result;
use crate::interrupt;
use crate::settings::Settings;
use ninefold::{Candidates, CandidatesJob, Job, Needless, NeedlessJob, Picture, Puzzle};
use pyo3::prelude::*;

/// The report as JSON, and its picture as SVG and as text.
type Drawn = (String, String, String);

fn drawn<J: Job<Result: Send>>(
    py: Python<'_>,
    board: &Board,
    settings: &Settings,
    job: &J,
    draw: fn(&J::Result, &Puzzle) -> Picture,
) -> PyResult<Drawn> {
    let record = board.record();
    let report = interrupt::run(py, settings, |call| Ok(job.report(&call.verifier, &record)))?;
    let picture = report.result().map(|(puzzle, result)| draw(result, puzzle)).map_err(no_result)?;
    Ok((report.to_json(), picture.clone().unread(&board.unread).svg(), picture.text(false)))
}

/// Counts too, if there is a limit for that.
#[pyfunction]
pub fn candidates(py: Python<'_>, board: &Board, settings: &Settings, limit: Option<u64>) -> PyResult<Drawn> {
    drawn(
        py,
        board,
        settings,
        &limit.into_iter().fold(CandidatesJob::new(), CandidatesJob::counts),
        Candidates::picture,
    )
}

#[pyfunction]
pub fn needless(py: Python<'_>, board: &Board, settings: &Settings) -> PyResult<Drawn> {
    drawn(py, board, settings, &NeedlessJob::new(), Needless::picture)
}
