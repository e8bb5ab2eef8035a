//! The audit of a whole set.

use super::finding::{Facts, Finding, Place, Problem};
use super::index::Index;
use super::kind::Kind;
use super::partial::{Contents, PartialAudit};
use super::tally::Tally;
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
    pub fn add(&mut self, PartialAudit(mut contents): PartialAudit) -> Vec<Finding> {
        self.repeats.settle(&mut contents);
        self.tally.merge(contents.tally);
        // The sort is stable, so that one record's findings of one kind stay in the order of the requirements.
        contents.findings.sort_by_key(|facts| (facts.position, facts.problem.kind()));
        let findings: Vec<Finding> = contents.findings.into_iter().map(Finding).collect();
        self.rejected += findings.chunk_by(|one, next| one.position() == next.position()).count() as u64;
        for finding in &findings {
            let kind = finding.0.problem.kind() as usize;
            self.counts[kind] += 1;
            if self.firsts[kind].len() < REMEMBERED {
                self.firsts[kind].push(finding.clone());
            }
        }
        findings
    }

    /// The number of records so far.
    pub fn records(&self) -> usize {
        self.tally.records as usize
    }

    /// Whether there was at least one record, and no finding.
    pub fn is_clean(&self) -> bool {
        self.tally.records > 0 && self.rejected == 0
    }

    /// Every count with its key in `ninefold audit --summary --format jsonl`, in that order.
    pub fn totals(&self) -> Vec<(&'static str, u64)> {
        let tally = &self.tally;
        let of_kind = |kind: Kind| (kind.words().total, self.count(kind));
        let mut totals = vec![("total", tally.records), ("unique", self.unique())];
        totals.extend([Kind::Multiple, Kind::Unsolvable, Kind::Invalid, Kind::Undecided].map(of_kind));
        totals.extend(Kind::ALL.into_iter().filter(|&kind| kind > Kind::Undecided).map(of_kind));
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
        totals
    }

    /// One of the [`totals`](Self::totals).
    pub fn total(&self, key: &str) -> Option<u64> {
        self.totals().into_iter().find_map(|(name, count)| (name == key).then_some(count))
    }

    /// The JSON object that `ninefold audit --summary --format jsonl` prints: the totals, and `statistics`.
    pub fn to_json(&self) -> String {
        let totals = self.totals().into_iter().map(|(key, count)| (key, count.into()));
        let statistics = ("statistics", super::charts::to_json(&self.tally));
        totals.chain([statistics]).collect::<serde_json::Value>().to_string()
    }

    /// The report: one HTML page with no script and nothing to fetch, which stays small however many findings there are.
    pub fn to_html(&self) -> String {
        super::report::render(self)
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

/// The puzzles of the set so far, and those of the other set.
#[derive(Default)]
pub(super) struct Repeats {
    own: Index,
    other: Index,
}

impl Repeats {
    /// Takes the keys, and leaves a finding for each that has been seen before.
    pub fn settle(&mut self, contents: &mut Contents) {
        contents.other_keys.sort_by_key(|run| run.start);
        for run in contents.other_keys.drain(..) {
            for key in &run.keys {
                self.other.insert(&run.source, key);
            }
        }
        contents.keys.sort_by_key(|run| run.start);
        for run in contents.keys.drain(..) {
            for key in &run.keys {
                let repeat = self.own.insert(&run.source, key).map(Problem::repeat);
                let problems = repeat.into_iter().chain(self.other.find(key).map(Problem::leaked));
                contents.findings.extend(problems.map(|problem| Facts {
                    position: run.start.after(key.offset),
                    place: Place { source: run.source.clone(), line: key.line },
                    id: key.id.clone(),
                    puzzle: Some(key.puzzle.clone()),
                    problem,
                }));
            }
        }
    }
}
