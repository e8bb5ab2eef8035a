//! Audits: whole on this machine, or as the steps of a shuffle whose parts travel as bytes.

use crate::errors::{KEYWORDS, bad_value, disagreed, unreadable};
use crate::interrupt::{self, Call};
use crate::pieces::{Input, Piece, load};
use crate::settings::Settings;
use ninefold::{Audit, AuditError, AuditEvent, AuditJob, Auditor, Finding, PartialAudit, Position};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use std::collections::BTreeMap;
use std::num::NonZeroUsize;

#[derive(FromPyObject)]
pub struct Checks {
    require: Vec<String>,
    rate: bool,
    suggest: bool,
    /// A file of the set that cannot be read is reported, and does not end the audit.
    goes_on: bool,
}

/// An exception that the library's errors turn into.
struct Stop(PyErr);

impl From<AuditError> for Stop {
    fn from(error: AuditError) -> Self {
        Self(if matches!(error, AuditError::Disagreement { .. }) { disagreed(error) } else { bad_value(error) })
    }
}

/// What came of reading the pieces.
#[derive(Default, IntoPyObject)]
pub struct Reading {
    unreadable: Vec<String>,
    /// The records in each piece of the set, in order.
    counts: Vec<usize>,
}

/// Follows an audit's events.
struct Listener<'a> {
    call: &'a Call,
    goes_on: bool,
    /// Where each piece of the set starts.
    starts: Vec<Position>,
    reading: Reading,
    findings: Vec<Finding>,
}

impl<'a> Listener<'a> {
    /// The job, and a listener for it.
    fn new(
        call: &'a Call,
        inputs: Vec<Input>,
        checks: &Checks,
        settings: &'a Settings,
    ) -> PyResult<(AuditJob<'a>, Self)> {
        let mut auditor = Auditor::new().verifier(call.verifier.clone()).rate(checks.rate).suggest(checks.suggest);
        for rule in &checks.require {
            auditor = auditor.require(rule.parse().map_err(bad_value)?);
        }
        let (mut job, mut starts) = (AuditJob::new(auditor).threads(settings.threads), Vec::new());
        for input in inputs {
            if input.is_other {
                job = job.against(input.for_audit());
            } else {
                starts.push(input.start);
                job = job.input(input.for_audit());
            }
        }
        let reading = Reading { counts: vec![0; starts.len()], ..Reading::default() };
        Ok((job, Self { call, goes_on: checks.goes_on, starts, reading, findings: Vec::new() }))
    }

    fn hear(&mut self, event: AuditEvent<'_>) -> Result<(), Stop> {
        match event {
            AuditEvent::Unreadable { error, .. } if self.goes_on => {
                self.reading.unreadable.push(KEYWORDS.error(&error))
            }
            AuditEvent::Unreadable { error, .. } => return Err(Stop(unreadable(error))),
            AuditEvent::Checked { start, keep, .. } => self.count(start, keep.len()),
            AuditEvent::Examined { start, records } => self.count(start, records),
            AuditEvent::Findings(findings) => self.findings.extend_from_slice(findings),
            _ => {}
        }
        self.call.proceed().map_err(Stop)
    }

    fn count(&mut self, position: Position, records: usize) {
        self.reading.counts[piece_of(&self.starts, position)] += records;
    }
}

fn piece_of(starts: &[Position], position: Position) -> usize {
    starts.partition_point(|&start| start <= position).saturating_sub(1)
}

#[derive(IntoPyObject)]
pub struct Report {
    totals: String,
    findings: Vec<String>,
    /// For each finding, its record's place in the whole set, from 0.
    rows: Vec<usize>,
    warnings: Vec<String>,
    summary: String,
    html: String,
}

impl Report {
    /// The pieces of the set start at `starts`, and have `counts` records.
    fn new(audit: &Audit, findings: &[Finding], starts: &[Position], counts: &[usize]) -> Self {
        let mut rows: BTreeMap<Position, usize> = findings.iter().map(|finding| (finding.position(), 0)).collect();
        let positions = starts.iter().zip(counts).flat_map(|(start, &count)| (0..count).map(|at| start.after(at)));
        for (row, position) in positions.enumerate() {
            if let Some(found) = rows.get_mut(&position) {
                *found = row;
            }
        }
        Self {
            totals: audit.to_json(),
            findings: findings.iter().map(Finding::to_json).collect(),
            rows: findings.iter().map(|finding| rows[&finding.position()]).collect(),
            warnings: audit.warnings(),
            summary: audit.to_string(),
            html: audit.to_html(),
        }
    }
}

/// The whole audit.
#[pyfunction]
pub fn audit(
    py: Python<'_>,
    pieces: Vec<Piece<'_>>,
    checks: Checks,
    settings: &Settings,
) -> PyResult<(Report, Reading)> {
    let inputs = load(pieces, settings)?;
    interrupt::run(py, settings, |call| {
        let (job, mut listener) = Listener::new(call, inputs, &checks, settings)?;
        let audit = job.run(|event| listener.hear(event)).map_err(|Stop(error)| error)?;
        Ok((Report::new(&audit, &listener.findings, &listener.starts, &listener.reading.counts), listener.reading))
    })
}

/// The partial audit of the pieces, dealt into buckets by canonical form.
#[pyfunction]
pub fn examine(
    py: Python<'_>,
    pieces: Vec<Piece<'_>>,
    checks: Checks,
    settings: &Settings,
    buckets: NonZeroUsize,
) -> PyResult<(Vec<Vec<u8>>, Reading)> {
    let inputs = load(pieces, settings)?;
    interrupt::run(py, settings, |call| {
        let (job, mut listener) = Listener::new(call, inputs, &checks, settings)?;
        let whole = job.examine(|event| listener.hear(event)).map_err(|Stop(error)| error)?;
        Ok((whole.split(buckets).into_iter().map(|bucket| bucket.to_bytes()).collect(), listener.reading))
    })
}

fn merged(partials: &[PyBackedBytes]) -> PyResult<PartialAudit> {
    let mut whole = PartialAudit::default();
    for bytes in partials {
        whole.merge(PartialAudit::from_bytes(bytes).map_err(bad_value)?);
    }
    Ok(whole)
}

/// Turns the keys of one whole bucket into findings.
#[pyfunction]
pub fn settle(py: Python<'_>, shares: Vec<PyBackedBytes>) -> PyResult<Vec<u8>> {
    py.detach(|| {
        let mut bucket = merged(&shares)?;
        bucket.settle();
        Ok(bucket.to_bytes())
    })
}

/// The audit that the settled buckets add up to. `parts` has the input and the part of each piece of the set.
#[pyfunction]
pub fn conclude(
    py: Python<'_>,
    buckets: Vec<PyBackedBytes>,
    parts: Vec<(u32, u32)>,
    counts: Vec<usize>,
) -> PyResult<Report> {
    py.detach(|| {
        let starts: Vec<Position> = parts.iter().map(|&(number, part)| Position::new(number, part)).collect();
        let mut audit = Audit::new();
        let findings = audit.add(merged(&buckets)?);
        Ok(Report::new(&audit, &findings, &starts, &counts))
    })
}
