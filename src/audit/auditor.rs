//! The part of an audit that needs no other record.

use super::checks::{Case, Checks};
use super::contents::Contents;
use super::facts::{Facts, Fault, Subject};
use super::key::{Fingerprint, Hashes, Key, Stretch};
use super::packed::class_hash;
use super::partial::PartialAudit;
use super::position::{Order, Position};
use super::problem::Problem;
use super::require::Requirement;
use super::solution_class::{solution_class, solution_hash};
use super::tally::Tally;
use crate::check::is_solution;
use crate::format::Record;
use crate::puzzle::{Grid, Puzzle};
use crate::verify::{Disagreement, Engine, Verdict, Verifier};

/// What an audit checks. It works on the calling thread, and many threads can share one.
///
/// [`AuditJob`](super::AuditJob) runs it over whole files. See [`Audit`](super::Audit) for its use by hand.
#[derive(Clone, Debug, Default)]
pub struct Auditor(pub(super) Checks);

impl Auditor {
    /// Checks verdicts, stated solutions and clue counts, and repeats, with the default [`Verifier`].
    pub fn new() -> Self {
        Self::default()
    }

    /// The engines, limits and sample for the verdicts.
    #[must_use]
    pub fn verifier(self, verifier: Verifier) -> Self {
        Self(Checks { verifier, ..self.0 })
    }

    /// Adds a house rule. One about difficulty turns rating on.
    #[must_use]
    pub fn require(mut self, requirement: Requirement) -> Self {
        if !self.0.requires(&requirement) {
            self.0.requirements.push(requirement);
        }
        self
    }

    /// Whether to rate the unique puzzles, and compare the set's own difficulty labels with the ratings.
    #[must_use]
    pub fn rate(self, rate: bool) -> Self {
        Self(Checks { rate, ..self.0 })
    }

    /// Whether to give the repairs of [`Verifier::suggest_towards`] with each finding that blames a puzzle.
    #[must_use]
    pub fn suggest(self, suggest: bool) -> Self {
        Self(Checks { suggest, ..self.0 })
    }

    /// Audits records that follow one another, the first of them at `start`. About a thousand at a time is best.
    pub fn examine(&self, start: Position, records: &[Record]) -> Result<PartialAudit, Disagreement> {
        let checks = &self.0;
        let mut tally = Tally { records: records.len() as u64, ..Tally::default() };
        for rule in &checks.requirements {
            tally.requirements.add((rule.kind(), rule.to_string()), tally.records);
        }
        let mut outcomes = checks.verifier.verify_batch(records.iter().flat_map(Record::puzzle)).into_iter();
        let (mut findings, mut keys, mut faults) = (Vec::new(), Vec::new(), Vec::<Fault>::new());
        for (offset, record) in records.iter().enumerate() {
            let (position, subject) = (start.0.after(offset), Subject::of(record));
            let mut hashes = Hashes::default();
            tally.count_unchecked(record);
            match record.puzzle() {
                Err(invalid) => {
                    let judged = invalid.with_verdict_as_read(&checks.verifier)?;
                    faults.push(Problem::invalid(judged.as_ref().map_or(invalid, |(invalid, _)| invalid)).into());
                }
                Ok(puzzle) => {
                    let outcome = outcomes.next().expect("every puzzle has an outcome")?;
                    tally.cross_checked += u64::from(outcome.is_cross_checked());
                    tally.by_varisat += u64::from(outcome.is_by_varisat());
                    tally.count_puzzle(puzzle);
                    checks.check(
                        &Case { record, position, puzzle, verdict: outcome.verdict() },
                        &mut tally,
                        &mut faults,
                    )?;
                    let solution =
                        if let Verdict::Unique(solution) = outcome.verdict() { Some(solution) } else { None };
                    hashes = Hashes { solution: solution.map(solution_hash), ..self.hashes(puzzle, solution) };
                }
            }
            if checks.requires(&Requirement::Ids) {
                hashes.id = subject.id.as_ref().map(|id| Fingerprint::of(id.as_bytes()));
                tally.without_id += u64::from(hashes.id.is_none());
            }
            let facts = |fault| Facts { position, source: record.source().into(), subject: subject.clone(), fault };
            findings.extend(faults.drain(..).map(facts));
            add_key(&mut keys, record, position, subject, hashes);
        }
        tally.sources = keys.iter().rev().map(|stretch| (stretch.source.clone(), stretch.start)).collect();
        Ok(PartialAudit(Contents { tally, findings, keys, other_keys: Vec::new() }))
    }

    /// Notes records of the other set, which the audited one must not overlap. They are not checked themselves, and
    /// are solved only under [`Requirement::DistinctSolutions`].
    ///
    /// The other set has positions of its own.
    pub fn examine_other(&self, start: Position, records: &[Record]) -> PartialAudit {
        let compares_solutions = self.0.requires(&Requirement::DistinctSolutions);
        let solutions = if compares_solutions { self.other_solutions(records) } else { Vec::new() };
        let mut tally = Tally { other_records: records.len() as u64, ..Tally::default() };
        let mut other_keys = Vec::new();
        for (offset, record) in records.iter().enumerate() {
            let solution = solutions.get(offset).and_then(Option::as_ref);
            tally.other_invalid += u64::from(record.puzzle().is_err());
            tally.other_unsolved += u64::from(compares_solutions && record.puzzle().is_ok() && solution.is_none());
            let hashes = record.puzzle().map(|puzzle| self.hashes(puzzle, solution)).unwrap_or_default();
            add_key(&mut other_keys, record, start.0.after(offset), Subject::of(record), hashes);
        }
        tally.other_sources = other_keys.iter().map(|stretch| stretch.source.clone()).collect();
        PartialAudit(Contents { tally, other_keys, ..Contents::default() })
    }

    /// For each record, its stated solution if that is one, or else its only solution. Every solution has passed the
    /// checker, so one engine is enough.
    fn other_solutions(&self, records: &[Record]) -> Vec<Option<Grid>> {
        let stated = |record: &Record| {
            record
                .stated_solution()?
                .ok()
                .filter(|stated| record.puzzle().is_ok_and(|puzzle| is_solution(puzzle, stated)))
        };
        let mut solutions: Vec<Option<Grid>> = records.iter().map(stated).collect();
        let unsolved =
            |(at, record): (usize, _)| Some((at, Record::puzzle(record).ok().filter(|_| solutions[at].is_none())?));
        let (places, puzzles): (Vec<usize>, Vec<&Puzzle>) = records.iter().enumerate().filter_map(unsolved).unzip();
        let outcomes = self.0.verifier.clone().engines([Engine::Native]).verify_batch(puzzles);
        for (at, outcome) in places.into_iter().zip(outcomes) {
            if let Ok(Verdict::Unique(solution)) = outcome.map(|outcome| outcome.into_verdict()) {
                solutions[at] = Some(solution);
            }
        }
        solutions
    }

    /// The hashes by which puzzles are compared within a set and across two.
    fn hashes(&self, puzzle: &Puzzle, solution: Option<&Grid>) -> Hashes {
        let compared = solution.filter(|_| self.0.requires(&Requirement::DistinctSolutions));
        Hashes {
            class: Some(class_hash(puzzle)),
            solution_class: compared.map(|solution| (solution_class(puzzle, solution), solution_hash(solution) as u32)),
            ..Hashes::default()
        }
    }
}

/// Appends the key of the next record. Each file has a stretch of its own.
fn add_key(stretches: &mut Vec<Stretch>, record: &Record, position: Order, subject: Subject, hashes: Hashes) {
    match stretches.last_mut().filter(|stretch| stretch.source == record.source()) {
        Some(stretch) => stretch.keys.push(Key { offset: stretch.keys.len(), subject, hashes }),
        None => {
            let keys = vec![Key { offset: 0, subject, hashes }];
            stretches.push(Stretch { start: position, source: record.source().into(), keys });
        }
    }
}
