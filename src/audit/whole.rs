//! The audit of a whole set.

use super::charts;
use super::facts::Facts;
use super::finding::Finding;
use super::kind::Kind;
use super::partial::PartialAudit;
use super::repeats::Repeats;
use super::tally::Tally;
use serde_json::Value;
use std::collections::VecDeque;
use std::fmt;

/// How many findings of each kind are remembered for the report.
const REMEMBERED: usize = 500;

/// The audit of a whole set: its totals and statistics, and an index of its puzzles. It prints as a summary.
///
/// Findings are handed back as they arise and only the first few are kept, so memory grows with the number of
/// different puzzles alone: about 75 bytes each, up to 9x9.
///
/// ```
/// use ninefold::{Audit, Auditor, Position, ReadOptions};
///
/// let set = "\
/// .395........8...7.....1.9.41..4....3...........7...86...67.82...1..9...5.....1..8
/// .935........8...7.....1.3.41..4....9...........7...86...67.82...1..3...5.....1..8";
/// let records = ReadOptions::new().read("set.txt", set.as_bytes())?.collect::<Result<Vec<_>, _>>()?;
/// let mut audit = Audit::new();
/// let findings = audit.add(Auditor::new().examine(Position::default(), &records)?);
/// assert_eq!((findings[0].line(), findings[0].kind()), (2, "isomorph"));
/// assert_eq!((audit.total("unique"), audit.total("kept")), (Some(2), Some(1)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Default)]
pub struct Audit {
    pub(super) tally: Tally,
    counts: [u64; Kind::ALL.len()],
    firsts: [Vec<Finding>; Kind::ALL.len()],
    /// The records with a finding.
    pub(super) rejected: u64,
    repeats: Repeats,
    /// Findings that wait behind one whose misplaced solution may belong to a record that is still to come.
    waiting: VecDeque<Facts>,
}

impl Audit {
    /// The audit of no records.
    pub fn new() -> Self {
        Self::default()
    }

    /// Takes in the next records and returns their findings, in the order of the set.
    ///
    /// Call it once with all the partial audits merged, or with each in turn: first those of the other set, if there
    /// is one, and then the rest in the order of their positions.
    pub fn add(&mut self, partial: PartialAudit) -> Vec<Finding> {
        _ = self.take_in(partial);
        self.release(true)
    }

    /// Takes in the next records, and returns the findings about them in order, which now wait to be released.
    pub(super) fn take_in(&mut self, PartialAudit(mut contents): PartialAudit) -> impl Iterator<Item = &Facts> {
        self.repeats.settle(&mut contents);
        self.tally.merge(contents.tally);
        // The sort is stable, so that one record's findings of one kind stay in the order of the requirements.
        contents.findings.sort_by_key(|facts| (facts.position, facts.fault.kind()));
        let earlier = self.waiting.len();
        let mut findings = contents.findings.into_iter().peekable();
        while let Some(first) = findings.next() {
            let mut of_record = vec![first];
            while let Some(next) = findings.next_if(|next| next.position == of_record[0].position) {
                of_record.push(next);
            }
            let is_implied =
                |facts: &Facts| of_record.iter().any(|other| other.fault.problem.implies(&facts.fault.problem));
            let implied: Vec<bool> = of_record.iter().map(is_implied).collect();
            self.waiting
                .extend(of_record.into_iter().zip(implied).filter(|(_, implied)| !implied).map(|(facts, _)| facts));
            self.rejected += 1;
        }
        self.waiting.range(earlier..)
    }

    /// Hands over the waiting findings: all of them, or those that no later record can add to.
    pub(super) fn release(&mut self, all: bool) -> Vec<Finding> {
        let owners = &mut self.repeats.owners;
        let mut findings = Vec::new();
        while let Some(facts) = self.waiting.pop_front_if(|facts| owners.name_owner(facts) || all) {
            let kind = facts.fault.kind() as usize;
            let finding = Finding(facts);
            self.counts[kind] += 1;
            if self.firsts[kind].len() < REMEMBERED {
                self.firsts[kind].push(finding.clone());
            }
            findings.push(finding);
        }
        owners.forget_before(self.waiting.front().map(|facts| facts.position));
        findings
    }

    /// The number of records so far.
    pub fn records(&self) -> usize {
        self.tally.records as usize
    }

    /// Whether there was at least one record, and no finding.
    #[doc(hidden)]
    pub fn is_clean(&self) -> bool {
        self.tally.records > 0 && self.rejected == 0
    }

    /// Every count with its key in `ninefold audit --summary --format jsonl`, in that order.
    pub fn totals(&self) -> Vec<(&'static str, u64)> {
        let tally = &self.tally;
        let of_kind = |kind: Kind| (kind.words().total, self.count(kind));
        let mut totals = vec![("total", tally.records), ("unique", self.unique())];
        totals.extend([Kind::Multiple, Kind::Unsolvable, Kind::Invalid, Kind::Undecided].map(of_kind));
        // Columns of CSV are found by their place too, so the kinds that are counted on request come last.
        let (always, on_request) = Kind::ALL.split_at(Kind::WrongGiven as usize);
        totals.extend(always.iter().copied().filter(|&kind| kind > Kind::Undecided).map(of_kind));
        totals.extend([
            ("cross_checked", tally.cross_checked),
            ("stated_solutions", tally.stated_solutions),
            ("one_of_several", tally.one_of_several),
            ("stated_clue_counts", tally.stated_clue_counts),
            ("against", tally.other_records),
            ("against_invalid", tally.other_invalid),
            ("kept", self.kept()),
            ("rejected", self.rejected),
        ]);
        totals.extend(on_request.iter().copied().filter(|&kind| self.looked_for(kind)).map(of_kind));
        totals.extend((tally.with_unread > 0).then_some(("with_unread", tally.with_unread)));
        totals
    }

    /// How many puzzles varisat itself decided. Each shard is a [`Run`](crate::Run) of its own, so unlike the
    /// [`totals`](Self::totals) this depends on how the set was split.
    #[doc(hidden)]
    pub fn by_varisat(&self) -> u64 {
        self.tally.by_varisat
    }

    /// One of the [`totals`](Self::totals).
    pub fn total(&self, key: &str) -> Option<u64> {
        self.totals().into_iter().find_map(|(name, count)| (name == key).then_some(count))
    }

    /// The JSON object that `ninefold audit --summary --format jsonl` prints: the totals, and `statistics`.
    pub fn to_json(&self) -> String {
        let totals = self.totals().into_iter().map(|(key, count)| (key, count.into()));
        let lists = [("unread", &self.tally.unread), ("unchecked_columns", &self.tally.unchecked_columns)];
        let lists = lists.into_iter().filter(|(_, list)| !list.is_empty());
        let lists = lists.map(|(key, list)| (key, Value::from_iter(list.iter().cloned())));
        let statistics = ("statistics", charts::to_json(&self.tally));
        totals.chain(lists).chain([statistics]).collect::<Value>().to_string()
    }

    /// What stood in the set and was not checked, so that a clean audit may say less than it seems to.
    /// The summary and the report have these sentences too.
    #[doc(hidden)]
    pub fn warnings(&self) -> Vec<String> {
        charts::warnings(&self.tally)
    }

    /// Whether that kind of finding was looked for, so that a zero always means a check that passed.
    pub(super) fn looked_for(&self, kind: Kind) -> bool {
        match kind {
            Kind::Invalid | Kind::Unsolvable | Kind::Multiple | Kind::Duplicate | Kind::Isomorph => true,
            Kind::Undecided | Kind::WrongGiven => self.count(kind) > 0,
            Kind::WrongSolution => self.tally.stated_solutions > 0,
            // A book that prints answers owes one to every puzzle, unasked.
            Kind::MissingSolution if self.count(kind) > 0 => true,
            Kind::WrongClueCount => self.tally.stated_clue_counts > 0,
            Kind::Leaked => self.tally.other_records > 0,
            Kind::NotMinimal
            | Kind::NotSymmetric
            | Kind::CluesOutOfRange
            | Kind::RatingOutOfRange
            | Kind::MissingSolution
            | Kind::RepeatedId
            | Kind::WrongLabel
            | Kind::SameSolution => self.tally.requires(kind),
        }
    }

    pub(super) fn count(&self, kind: Kind) -> u64 {
        self.counts[kind as usize]
    }

    pub(super) fn firsts(&self, kind: Kind) -> &[Finding] {
        &self.firsts[kind as usize]
    }

    pub(super) fn unique(&self) -> u64 {
        self.tally.records.saturating_sub(self.counts[..=Kind::Undecided as usize].iter().sum())
    }

    pub(super) fn kept(&self) -> u64 {
        self.tally.records.saturating_sub(self.rejected)
    }
}

impl fmt::Debug for Audit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_map().entries(self.totals()).finish()
    }
}
