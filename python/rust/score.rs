//! Someone's answers, marked.

use crate::errors::row_error;
use crate::interrupt;
use crate::pieces::{Piece, each_batch, load};
use crate::settings::Settings;
use ninefold::internal::{Mistake, Scored};
use ninefold::{Job, Record, ScoreJob, ScoreTotals, Verifier};
use pyo3::prelude::*;

/// A list for each of the arrays of `Scores`.
#[derive(Default, IntoPyObject)]
pub struct Columns {
    source: Vec<String>,
    line: Vec<u64>,
    id: Vec<Option<String>>,
    mark: Vec<&'static str>,
    mistake: Vec<Option<&'static str>>,
    reason: Vec<Option<String>>,
    blank_cells: Vec<usize>,
    correct_cells: Vec<usize>,
    level: Vec<Option<String>>,
    errors: Vec<(usize, String)>,
    unread: Vec<(usize, Vec<String>)>,
}

impl Columns {
    fn push(&mut self, record: &Record, result: &Result<Scored, String>) {
        let (row, scored) = (self.line.len(), result.as_ref().ok());
        self.source.push(record.source().into());
        self.line.push(record.line());
        self.id.push(record.id());
        self.mark.push(scored.map_or("unmarked", Scored::mark));
        self.mistake.push(scored.and_then(Scored::mistake).map(Mistake::name));
        self.reason.push(scored.and_then(Scored::reason).map(Into::into));
        self.blank_cells.push(scored.map_or(0, Scored::cells));
        self.correct_cells.push(scored.map_or(0, Scored::correct_cells));
        self.level.push(scored.and_then(Scored::level).map(Into::into));
        self.errors.extend(result.as_ref().err().map(|why| (row, why.clone())));
        if !record.unread().is_empty() {
            self.unread.push((row, record.unread().to_vec()));
        }
    }
}

/// The totals as JSON and in words, the columns, and the readers' warnings.
#[pyfunction]
pub fn score(
    py: Python<'_>,
    pieces: Vec<Piece<'_>>,
    settings: &Settings,
    by: Option<String>,
    keeps_rows: bool,
) -> PyResult<(String, String, Columns, Vec<String>)> {
    let (inputs, job) = (load(pieces, settings)?, by.into_iter().fold(ScoreJob::new(), ScoreJob::by));
    let work = |verifier: &Verifier, records: Vec<Record>| {
        let results = job.reports(verifier, &records).map(|report| match report.result() {
            Ok((_, scored)) => Ok(Ok(scored.clone())),
            Err(fault) => row_error(fault).map(Err),
        });
        Ok((results.collect::<PyResult<Vec<_>>>()?, records))
    };
    let (mut totals, mut columns) = (ScoreTotals::default(), Columns::default());
    let warnings = interrupt::run(py, settings, |call| {
        each_batch(call, inputs, &settings.reading, work, |(results, records)| {
            for (record, result) in records.iter().zip(&results) {
                totals.add(result.as_ref().ok());
                if keeps_rows {
                    columns.push(record, result);
                }
            }
            Ok(())
        })
    })?;
    Ok((totals.to_json(), totals.to_string(), columns, warnings))
}
