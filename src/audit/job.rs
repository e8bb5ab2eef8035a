//! The steps of a whole audit, in their order.

use super::auditor::Auditor;
use super::finding::Finding;
use super::input::{AuditInput, Batch, Feed};
use super::kind::Kind;
use super::partial::PartialAudit;
use super::position::Position;
use super::require::Requirement;
use super::whole::Audit;
use crate::format::{Note, ReadError, Record};
use crate::verify::Disagreement;
use crate::workers::Workers;
use itertools::Itertools;
use std::collections::HashMap;
use std::{fmt, io};
use xxhash_rust::xxh3::xxh3_128;

/// A whole audit: the other set first, then the inputs, then any shards. It opens no file by itself.
///
/// ```
/// use ninefold::{AuditError, AuditEvent, AuditInput, AuditJob, Auditor, ReadOptions};
///
/// let set = "id,puzzle\nA,1..4..1..3..4..3\nA,1...............\n";
/// let input = AuditInput::new("set.csv", || ReadOptions::new().read("set.csv", set.as_bytes()));
/// let (mut kinds, mut mask) = (Vec::new(), Vec::new());
/// let audit = AuditJob::new(Auditor::new().require("ids".parse()?)).threads(1).input(input).run(|event| {
///     match event {
///         AuditEvent::Findings(findings) => kinds.extend(findings.iter().map(|finding| finding.kind())),
///         AuditEvent::Checked { keep, .. } => mask.extend_from_slice(keep),
///         _ => {}
///     }
///     Ok::<(), AuditError>(())
/// })?;
/// assert_eq!((kinds, mask, audit.total("kept")), (vec!["multiple", "repeated_id"], vec![true, false], Some(1)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[must_use]
pub struct AuditJob<'a> {
    auditor: Auditor,
    threads: usize,
    others: Vec<AuditInput<'a>>,
    inputs: Vec<AuditInput<'a>>,
    shards: Vec<Shard<'a>>,
    hands_over_records: bool,
    saves_shard: bool,
}

struct Shard<'a> {
    name: String,
    read: Box<dyn FnOnce() -> io::Result<Vec<u8>> + 'a>,
}

/// What an [`AuditJob`] reports as it goes, on the calling thread and in the order of the input.
#[derive(Debug)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each event's description covers its fields")]
pub enum AuditEvent<'a> {
    /// A remark on how the input of that name was read.
    Note { input: &'a str, note: &'a Note },
    /// The rest of that input cannot be read. The audit goes on with the next, unless the answer to this is an error.
    Unreadable { input: &'a str, error: ReadError },
    /// For each of the next records, from `start` on, whether it has no finding. The records are there under
    /// [`AuditJob::with_records`], and otherwise that list is empty.
    Checked { start: Position, keep: &'a [bool], records: &'a [Record] },
    /// Under [`AuditJob::examine`], in place of `Checked`: that many records from `start` on have been examined.
    Examined { start: Position, records: usize },
    /// The next findings. They may come later than their records, while a misplaced solution looks for its puzzle.
    Findings(&'a [Finding]),
    /// That many more records are done, and that many bytes have been read in all.
    Progress { records: usize, bytes: u64 },
    /// Last of all under [`AuditJob::with_shard`]: the audit of the inputs, to be stored and merged with others.
    Shard(&'a PartialAudit),
}

/// Why an [`AuditJob`] stopped before its end.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each error's description covers its fields")]
pub enum AuditError {
    /// The engines disagree about the record at that place, or about a puzzle made from it.
    #[error("the audit stops at {place}: {disagreement}")]
    Disagreement { place: String, disagreement: Box<Disagreement> },
    /// Some of the other set could not be read.
    #[error("leaks cannot be found without all of the other set")]
    IncompleteOtherSet,
    /// The other set has no record.
    #[error("the other set is empty, so no leak could be found")]
    EmptyOtherSet,
    /// The shard of that name cannot be merged.
    #[error("{name}: {why}")]
    Shard { name: String, why: String },
}

impl<'a> AuditJob<'a> {
    /// A job with no input yet, on all cores.
    pub fn new(auditor: Auditor) -> Self {
        let (others, inputs, shards) = (Vec::new(), Vec::new(), Vec::new());
        Self { auditor, threads: 0, others, inputs, shards, hands_over_records: false, saves_shard: false }
    }

    /// 0 means one for each core. With 1 no thread is started.
    pub fn threads(self, threads: usize) -> Self {
        Self { threads, ..self }
    }

    /// Adds an input to the set.
    pub fn input(mut self, input: AuditInput<'a>) -> Self {
        self.inputs.push(input);
        self
    }

    /// Adds an input to the other set, which the audited one must not overlap.
    pub fn against(mut self, input: AuditInput<'a>) -> Self {
        self.others.push(input);
        self
    }

    /// Adds a part of the set that was audited earlier. `read` gives the bytes of [`PartialAudit::to_bytes`].
    pub fn shard(mut self, name: impl Into<String>, read: impl FnOnce() -> io::Result<Vec<u8>> + 'a) -> Self {
        self.shards.push(Shard { name: name.into(), read: Box::new(read) });
        self
    }

    /// Whether [`AuditEvent::Checked`] carries the records.
    #[doc(hidden)]
    pub fn with_records(self, hands_over_records: bool) -> Self {
        Self { hands_over_records, ..self }
    }

    /// Whether the run ends with an [`AuditEvent::Shard`], for which all its keys and findings stay in memory.
    #[doc(hidden)]
    pub fn with_shard(self, saves_shard: bool) -> Self {
        Self { saves_shard, ..self }
    }

    /// Audits the set. An error from `report` ends the run at once.
    pub fn run<E: From<AuditError>>(mut self, mut report: impl FnMut(AuditEvent) -> Result<(), E>) -> Result<Audit, E> {
        let mut shards = self.load_shards().peekable();
        // The other set is solved if the shards hold solutions to compare it with.
        if let Some(Ok(first)) = shards.peek()
            && first.0.tally.requires(Kind::SameSolution)
        {
            self.auditor = self.auditor.require(Requirement::DistinctSolutions);
        }
        let (mut audit, has_other_set) = (Audit::new(), !self.others.is_empty());
        let bytes = self.note_other_set(&mut report, |partial| drop(audit.add(partial)))?;
        if has_other_set && audit.tally.other_records == 0 {
            return Err(AuditError::EmptyOtherSet.into());
        }
        let mut saved = self.saves_shard.then(PartialAudit::default);
        self.examine_inputs(bytes, &mut report, |report, start, partial, records| {
            saved.iter_mut().for_each(|saved| saved.merge(partial.clone()));
            let count = partial.0.tally.records as usize;
            let mut rejected = audit.take_in(partial).map(|facts| Position(facts.position)).peekable();
            let is_kept = |offset| rejected.peeking_take_while(|&at| at == start.after(offset)).count() == 0;
            let keep: Vec<bool> = (0..count).map(is_kept).collect();
            drop(rejected);
            report(AuditEvent::Checked { start, keep: &keep, records })?;
            report_findings(report, &audit.release(false))
        })?;
        for shard in shards {
            let before = audit.records();
            _ = audit.take_in(shard?.after(before));
            report_findings(&mut report, &audit.release(false))?;
            report(AuditEvent::Progress { records: audit.records() - before, bytes })?;
        }
        report_findings(&mut report, &audit.release(true))?;
        saved.iter().try_for_each(|saved| report(AuditEvent::Shard(saved)))?;
        Ok(audit)
    }

    /// Does only what needs no other part of the set, and so reports no findings. See [`PartialAudit`] for the rest.
    pub fn examine<E: From<AuditError>>(
        mut self,
        mut report: impl FnMut(AuditEvent) -> Result<(), E>,
    ) -> Result<PartialAudit, E> {
        let mut whole = PartialAudit::default();
        let bytes = self.note_other_set(&mut report, |partial| whole.merge(partial))?;
        self.examine_inputs(bytes, &mut report, |report, start, partial, _| {
            let records = partial.0.tally.records as usize;
            whole.merge(partial);
            report(AuditEvent::Examined { start, records })
        })?;
        for shard in self.load_shards() {
            whole.merge(shard?.after(whole.0.tally.records as usize));
        }
        Ok(whole)
    }

    /// Returns the number of bytes that were read.
    fn note_other_set<E: From<AuditError>>(
        &mut self,
        report: &mut impl FnMut(AuditEvent) -> Result<(), E>,
        mut take: impl FnMut(PartialAudit),
    ) -> Result<u64, E> {
        if self.others.is_empty() {
            return Ok(0);
        }
        let (mut feed, auditor, mut is_whole) = (Feed::new(std::mem::take(&mut self.others), 0), &self.auditor, true);
        let work = |mut batch: Batch| (auditor.examine_other(batch.start, &std::mem::take(&mut batch.records)), batch);
        let deliver = |(partial, batch): (PartialAudit, Batch)| {
            let records = partial.0.tally.other_records as usize;
            take(partial);
            is_whole &= batch.error.is_none();
            report_notes(report, &batch)?;
            report_end(report, batch, records)
        };
        Workers::new(self.threads).run(|wanted| feed.next(wanted), work, deliver)?;
        if is_whole { Ok(feed.bytes_before) } else { Err(AuditError::IncompleteOtherSet.into()) }
    }

    /// Hands each batch's partial audit to `take`, with the position of its first record and perhaps the records.
    fn examine_inputs<E: From<AuditError>, R: FnMut(AuditEvent) -> Result<(), E>>(
        &mut self,
        bytes_before: u64,
        report: &mut R,
        mut take: impl FnMut(&mut R, Position, PartialAudit, &[Record]) -> Result<(), E>,
    ) -> Result<(), E> {
        let mut feed = Feed::new(std::mem::take(&mut self.inputs), bytes_before);
        let (auditor, hands_over_records) = (&self.auditor, self.hands_over_records);
        let mut run = auditor.0.verifier.run();
        let next = |wanted| {
            let batch = feed.next(wanted)?;
            Some((run.next_batch(batch.records.iter().flat_map(Record::puzzle)), batch))
        };
        let work = |(verifier, mut batch): (_, Batch)| {
            let examined = auditor.clone().verifier(verifier).examine(batch.start, &batch.records);
            let examined = examined.map_err(|disagreement| stop_at(&batch.records, disagreement));
            if !hands_over_records {
                batch.records = Vec::new();
            }
            (examined, batch)
        };
        let deliver = |(examined, batch): (Result<PartialAudit, AuditError>, Batch)| {
            report_notes(report, &batch)?;
            let partial = examined?;
            let records = partial.0.tally.records as usize;
            if records > 0 {
                take(report, batch.start, partial, &batch.records)?;
            }
            report_end(report, batch, records)
        };
        Workers::new(self.threads).run(next, work, deliver)
    }

    /// The shards, each read when it is asked for. One that is given twice is refused.
    fn load_shards(&mut self) -> impl Iterator<Item = Result<PartialAudit, AuditError>> + use<'a> {
        let mut seen = HashMap::new();
        std::mem::take(&mut self.shards).into_iter().map(move |Shard { name, read }| {
            let refusal = |why: &dyn fmt::Display| AuditError::Shard { name: name.clone(), why: why.to_string() };
            let bytes = read().map_err(|error| refusal(&error))?;
            let shard = PartialAudit::from_bytes(&bytes).map_err(|error| refusal(&error))?;
            match seen.insert(xxh3_128(&bytes), name.clone()) {
                Some(earlier) => Err(refusal(&format_args!("this shard was already merged, as {earlier}"))),
                None => Ok(shard),
            }
        })
    }
}

impl fmt::Debug for AuditJob<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut job = f.debug_struct("AuditJob");
        job.field("auditor", &self.auditor).field("others", &self.others).field("inputs", &self.inputs);
        job.finish_non_exhaustive()
    }
}

fn report_notes<E>(report: &mut impl FnMut(AuditEvent) -> Result<(), E>, batch: &Batch) -> Result<(), E> {
    batch.notes.iter().try_for_each(|note| report(AuditEvent::Note { input: &batch.input, note }))
}

fn report_findings<E>(report: &mut impl FnMut(AuditEvent) -> Result<(), E>, findings: &[Finding]) -> Result<(), E> {
    if findings.is_empty() { Ok(()) } else { report(AuditEvent::Findings(findings)) }
}

fn report_end<E>(report: &mut impl FnMut(AuditEvent) -> Result<(), E>, batch: Batch, records: usize) -> Result<(), E> {
    if let Some(error) = batch.error {
        report(AuditEvent::Unreadable { input: &batch.input, error })?;
    }
    report(AuditEvent::Progress { records, bytes: batch.bytes })
}

fn stop_at(records: &[Record], disagreement: Disagreement) -> AuditError {
    let place = |record: &Record| {
        let id = record.id().map_or_else(String::new, |id| format!(" ({id})"));
        format!("{}:{}{id}", record.source(), record.line())
    };
    let culprit = records.iter().find(|record| record.puzzle() == Ok(disagreement.puzzle()));
    let place = culprit.map_or_else(|| format!("a puzzle made from one near {}", place(&records[0])), place);
    AuditError::Disagreement { place, disagreement: Box::new(disagreement) }
}
