//! What there is to say about some of the rows of a batch.

use crate::errors::row_error;
use crate::reading::Reading;
use ninefold::internal::JobResult;
use ninefold::{Record, Report};
use pyo3::prelude::*;

/// Why a row has no result.
pub struct Refusal {
    error: String,
    verdict_as_read: Option<String>,
}

impl From<String> for Refusal {
    fn from(error: String) -> Self {
        Self { error, verdict_as_read: None }
    }
}

/// A report's result, or why it has none. A disagreement ends the call.
#[inline]
pub fn result_of<'r, T: JobResult>(report: &'r Report<'_, T>) -> PyResult<Result<&'r T, Refusal>> {
    let error = match report.result() {
        Ok((_, result)) => return Ok(Ok(result)),
        Err(fault) => row_error(fault)?,
    };
    let as_read = || {
        let row: serde_json::Value = serde_json::from_str(&report.to_json()).ok()?;
        row["verdict_as_read"].as_str().map(Into::into)
    };
    let verdict_as_read = if report.record().unread().is_empty() { None } else { as_read() };
    Ok(Err(Refusal { error, verdict_as_read }))
}

/// Each by its row.
#[derive(Default, IntoPyObject)]
pub struct Remarks {
    errors: Vec<(usize, String)>,
    unread: Vec<(usize, Vec<String>)>,
    verdicts_as_read: Vec<(usize, String)>,
    readings: Vec<(usize, Reading)>,
}

impl Remarks {
    pub fn with_readings(readings: Vec<(usize, Reading)>) -> Self {
        Self { readings, ..Self::default() }
    }

    pub fn refuse(&mut self, row: usize, refusal: Refusal) {
        self.errors.push((row, refusal.error));
        self.verdicts_as_read.extend(refusal.verdict_as_read.map(|verdict| (row, verdict)));
    }

    /// Notes what is unread in these records and what pictures were read as. The first of them is row `first`.
    pub fn note(&mut self, first: usize, records: &[Record]) {
        let with_unread = (first..).zip(records).filter(|(_, record)| !record.unread().is_empty());
        self.unread.extend(with_unread.map(|(row, record)| (row, record.unread().to_vec())));
        self.readings.extend((first..).zip(records).filter_map(|(row, record)| Some((row, Reading::of(record)?))));
    }

    pub fn append(&mut self, later: Self) {
        self.errors.extend(later.errors);
        self.unread.extend(later.unread);
        self.verdicts_as_read.extend(later.verdicts_as_read);
        self.readings.extend(later.readings);
    }
}
