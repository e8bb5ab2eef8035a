//! Audits: whole on this machine, or as the steps of a shuffle whose parts travel as bytes.

use crate::errors::{bad_value, disagreed, unreadable};
use crate::interrupt::{self, Job};
use crate::read::warnings;
use crate::settings::Settings;
use ninefold::{Audit, Auditor, Finding, PartialAudit, Position, ReadError, ReadOptions, Reader, Record};
use pyo3::prelude::*;
use pyo3::pybacked::{PyBackedBytes, PyBackedStr};
use std::io::Cursor;
use std::num::NonZeroUsize;
use std::path::PathBuf;

/// A share of one input: of a file, or of JSON Lines that Python holds.
#[derive(FromPyObject)]
pub struct Piece {
    path: PathBuf,
    text: Option<PyBackedStr>,
    number: u32,
    part: u32,
    parts: u32,
    /// It belongs to the set that leaks are looked for in.
    is_other: bool,
}

impl Piece {
    fn open(&self, options: &ReadOptions) -> Result<Reader, ReadError> {
        match &self.text {
            Some(text) => {
                let options = ReadOptions::new().layout(ninefold::Layout::Json).column("givens");
                options.read(self.path.to_string_lossy(), Cursor::new(text.to_string()))
            }
            None if self.parts == 1 => options.open(&self.path),
            None => options.clone().part(self.part as usize, self.parts as usize).open(&self.path),
        }
    }
}

#[derive(FromPyObject)]
pub struct Checks {
    require: Vec<String>,
    rate: bool,
}

impl Checks {
    fn auditor(&self, job: &Job) -> PyResult<Auditor> {
        let auditor = Auditor::new().verifier(job.verifier.clone()).rate(self.rate);
        self.require.iter().try_fold(auditor, |auditor, rule| Ok(auditor.require(rule.parse().map_err(bad_value)?)))
    }
}

/// The records of all the pieces in batches, each with its position.
struct Feed<'a> {
    /// Those not yet finished; `reading` belongs to the first.
    pieces: &'a [Piece],
    options: &'a ReadOptions,
    reading: Option<(Reader, Position)>,
    warnings: Vec<String>,
}

struct Batch {
    records: Vec<Record>,
    start: Position,
    is_other: bool,
}

impl Feed<'_> {
    fn next(&mut self, wanted: usize) -> Result<Option<Batch>, ReadError> {
        while let Some((piece, rest)) = self.pieces.split_first() {
            // An error ends the feed.
            let pieces = std::mem::take(&mut self.pieces);
            let (mut reader, start) = match self.reading.take() {
                Some(reading) => reading,
                None => (piece.open(self.options)?, Position::new(piece.number, piece.part)),
            };
            let mut records = Vec::with_capacity(wanted);
            reader.read_batch(&mut records, wanted)?;
            self.warnings.extend(warnings(&mut reader).map(|warning| format!("{}: {warning}", piece.path.display())));
            if !records.is_empty() {
                (self.pieces, self.reading) = (pieces, Some((reader, start.after(records.len()))));
                return Ok(Some(Batch { records, start, is_other: piece.is_other }));
            }
            self.pieces = rest;
        }
        Ok(None)
    }
}

/// Hands over the partial audits of the pieces in order, and returns the readers' warnings.
fn examine_all(
    job: &Job,
    pieces: &[Piece],
    checks: &Checks,
    options: &ReadOptions,
    mut keep: impl FnMut(PartialAudit),
) -> PyResult<Vec<String>> {
    let auditor = checks.auditor(job)?;
    let mut feed = Feed { pieces, options, reading: None, warnings: Vec::new() };
    let work = |batch: Result<Batch, ReadError>| match batch.map_err(unreadable)? {
        Batch { records, start, is_other: true } => Ok(auditor.examine_other(start, &records)),
        Batch { records, start, .. } => auditor.examine(start, &records).map_err(disagreed),
    };
    let deliver = |partial: PyResult<PartialAudit>| {
        keep(partial?);
        job.proceed()
    };
    job.workers.run(|wanted| feed.next(wanted).transpose(), work, deliver)?;
    Ok(feed.warnings)
}

#[derive(IntoPyObject)]
pub struct Report {
    totals: String,
    findings: Vec<String>,
    summary: String,
    html: String,
}

impl Report {
    fn new(audit: &Audit, findings: Vec<String>) -> Self {
        Self { totals: audit.to_json(), findings, summary: audit.to_string(), html: audit.to_html() }
    }
}

/// The whole audit and the warnings. The pieces of the other set must come first.
#[pyfunction]
pub fn audit(
    py: Python<'_>,
    pieces: Vec<Piece>,
    checks: Checks,
    settings: &Settings,
) -> PyResult<(Report, Vec<String>)> {
    interrupt::run(py, settings, |job| {
        let (mut audit, mut findings) = (Audit::new(), Vec::new());
        let keep = |partial| findings.extend(audit.add(partial).iter().map(Finding::to_json));
        let warnings = examine_all(job, &pieces, &checks, &settings.reading, keep)?;
        Ok((Report::new(&audit, findings), warnings))
    })
}

/// The partial audit of the pieces, dealt into buckets by canonical form, and the warnings.
#[pyfunction]
pub fn examine(
    py: Python<'_>,
    pieces: Vec<Piece>,
    checks: Checks,
    settings: &Settings,
    buckets: NonZeroUsize,
) -> PyResult<(Vec<Vec<u8>>, Vec<String>)> {
    interrupt::run(py, settings, |job| {
        let mut whole = PartialAudit::default();
        let warnings = examine_all(job, &pieces, &checks, &settings.reading, |partial| whole.merge(partial))?;
        Ok((whole.split(buckets).into_iter().map(|bucket| bucket.to_bytes()).collect(), warnings))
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

/// The audit that the settled buckets add up to.
#[pyfunction]
pub fn conclude(py: Python<'_>, buckets: Vec<PyBackedBytes>) -> PyResult<Report> {
    py.detach(|| {
        let mut audit = Audit::new();
        let findings = audit.add(merged(&buckets)?).iter().map(Finding::to_json).collect();
        Ok(Report::new(&audit, findings))
    })
}
