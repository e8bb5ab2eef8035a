//! Someone's answers, marked.

use crate::errors::bad_value;
use crate::feed::each_batch;
use crate::interrupt;
use crate::pieces::{Piece, load};
use crate::remarks::{Remarks, result_of};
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
}

impl Columns {
    fn push(&mut self, record: &Record, scored: Option<&Scored>) {
        self.source.push(record.source().into());
        self.line.push(record.line());
        self.id.push(record.id());
        self.mark.push(scored.map_or("unmarked", Scored::mark));
        self.mistake.push(scored.and_then(Scored::mistake).map(Mistake::name));
        self.reason.push(scored.and_then(Scored::reason).map(Into::into));
        self.blank_cells.push(scored.map_or(0, Scored::cells));
        self.correct_cells.push(scored.map_or(0, Scored::correct_cells));
        self.level.push(scored.and_then(Scored::level).map(Into::into));
    }
}

/// The totals as JSON and in words, the columns, and the remarks. `answers` is the column that `settings` has too.
#[pyfunction]
pub fn score(
    py: Python<'_>,
    pieces: Vec<Piece<'_>>,
    settings: &Settings,
    answers: &str,
    by: Option<&str>,
    keeps_rows: bool,
) -> PyResult<(String, String, Columns, Remarks)> {
    let (inputs, job) = (load(pieces, settings)?, by.into_iter().fold(ScoreJob::new(), ScoreJob::by));
    let work = |verifier: &Verifier, records: Vec<Record>| {
        let results = job.reports(verifier, &records).map(|report| Ok(result_of(&report)?.cloned()));
        Ok((results.collect::<PyResult<Vec<_>>>()?, records))
    };
    let (mut totals, mut columns, mut remarks) = (ScoreTotals::default(), Columns::default(), Remarks::default());
    let mut has_answers = false;
    interrupt::run(py, settings, |call| {
        each_batch(call, inputs, work, |(results, records)| {
            has_answers |= records.iter().any(|record| record.answer().is_some());
            results.iter().for_each(|result| totals.add(result.as_ref().ok()));
            if keeps_rows {
                let first = columns.line.len();
                remarks.note(first, &records);
                for (row, (record, result)) in (first..).zip(records.iter().zip(results)) {
                    columns.push(record, result.map_err(|why| remarks.refuse(row, why)).ok().as_ref());
                }
            }
            Ok(())
        })
    })?;
    // One dict may leave its answer out, but if all do then the name is wrong.
    let is_marked = totals.whole().total() > 0;
    if is_marked && !has_answers {
        return Err(bad_value(format!("no record has the key {answers:?}, which answers names")));
    }
    if let Some(column) = by.filter(|_| is_marked && !totals.has_levels()) {
        return Err(bad_value(format!("no record has a value under {column:?}, which by= names")));
    }
    Ok((totals.to_json(), totals.to_string(), columns, remarks))
}
