//! The checks that need one record alone.

use super::finding::{Facts, Place, Problem};
use super::kind::Kind;
use super::packed::{Packed, class_hash};
use super::partial::{Contents, Key, PartialAudit, Run};
use super::position::{Order, Position};
use super::require::{Requirement, check_minimal};
use super::stated::{check_solution, pack_solution};
use super::tally::Tally;
use crate::format::Record;
use crate::logic::Reasoner;
use crate::puzzle::Puzzle;
use crate::verify::{Disagreement, Verdict, Verifier};

/// What an audit checks. It works on the calling thread, and many threads can share one.
///
/// See [`Audit`](super::Audit) for an example.
#[derive(Clone, Debug, Default)]
pub struct Auditor {
    verifier: Verifier,
    requirements: Vec<Requirement>,
    rate: bool,
}

impl Auditor {
    /// Checks verdicts, stated solutions and clue counts, and repeats, with the default [`Verifier`].
    pub fn new() -> Self {
        Self::default()
    }

    /// The engines, limits and sample for the verdicts.
    #[must_use]
    pub fn verifier(self, verifier: Verifier) -> Self {
        Self { verifier, ..self }
    }

    /// Adds a house rule. One about difficulty turns rating on.
    #[must_use]
    pub fn require(mut self, requirement: Requirement) -> Self {
        if !self.requirements.contains(&requirement) {
            self.requirements.push(requirement);
        }
        self
    }

    /// Whether to rate the unique puzzles, and compare the set's own difficulty labels with the ratings.
    #[must_use]
    pub fn rate(self, rate: bool) -> Self {
        Self { rate, ..self }
    }

    /// Audits records that follow one another, the first of them at `start`. About a thousand at a time is best.
    pub fn examine(&self, start: Position, records: &[Record]) -> Result<PartialAudit, Disagreement> {
        let mut contents = Contents { keys: runs(start.0, records), ..Contents::default() };
        let Contents { tally, findings, keys, .. } = &mut contents;
        tally.records = records.len() as u64;
        self.requirements
            .iter()
            .for_each(|rule| tally.requirements.add((rule.kind(), rule.to_string()), tally.records));
        tally.sources = keys.iter().rev().map(|run| (run.source.clone(), run.start)).collect();
        let mut outcomes = self.verifier.verify_batch(records.iter().flat_map(Record::puzzle)).into_iter();
        let mut problems = Vec::new();
        for (offset, record) in records.iter().enumerate() {
            let position = start.0.after(offset);
            match record.puzzle() {
                Err(invalid) => problems.push(Problem::invalid(invalid)),
                Ok(puzzle) => {
                    let outcome = outcomes.next().expect("every puzzle has an outcome")?;
                    tally.cross_checked += u64::from(outcome.is_cross_checked());
                    tally.count_puzzle(puzzle);
                    let case = Case { record, position, puzzle, verdict: outcome.verdict() };
                    self.check_verdict(&case, tally, &mut problems)?;
                    self.check_requirements(&case, tally, &mut problems)?;
                }
            }
            findings.extend(problems.drain(..).map(|problem| Facts {
                position,
                place: Place { source: record.source().into(), line: record.line() },
                id: record.id().map(Into::into),
                puzzle: record.puzzle().ok().map(Packed::new),
                problem,
            }));
        }
        Ok(PartialAudit(contents))
    }

    /// Notes records of the other set, which the audited one must not overlap. They are not checked themselves.
    ///
    /// The other set has positions of its own.
    pub fn examine_other(&self, start: Position, records: &[Record]) -> PartialAudit {
        let other_keys = runs(start.0, records);
        let tally = Tally {
            other_records: records.len() as u64,
            other_invalid: records.iter().filter(|record| record.puzzle().is_err()).count() as u64,
            other_sources: other_keys.iter().map(|run| run.source.clone()).collect(),
            ..Tally::default()
        };
        PartialAudit(Contents { tally, other_keys, ..Contents::default() })
    }

    /// The verdict, and what the file states about the puzzle.
    fn check_verdict(&self, case: &Case, tally: &mut Tally, problems: &mut Vec<Problem>) -> Result<(), Disagreement> {
        let Case { record, puzzle, verdict, .. } = *case;
        let stated = record.stated_solution().map(|stated| check_solution(puzzle, verdict, stated)).transpose()?;
        tally.stated_solutions += u64::from(stated.is_some());
        match verdict {
            Verdict::Unique(_) => {}
            Verdict::Multiple(first, second) => {
                let stated_is_one = matches!(stated, Some(None));
                tally.one_of_several += u64::from(stated_is_one);
                let solutions = Box::new([first, second].map(|solution| pack_solution(puzzle, solution)));
                problems.push(Problem::Multiple { solutions, stated_is_one });
            }
            Verdict::Unsolvable => problems.push(self.unsolvable(puzzle)?),
            Verdict::Undecided(limit) => problems.push(Problem::Undecided { limit: limit.to_string() }),
        }
        problems.extend(stated.flatten());
        if let Some(stated) = record.stated_clues() {
            tally.stated_clue_counts += 1;
            problems.extend((stated != puzzle.givens().clue_count()).then_some(Problem::WrongClueCount { stated }));
        }
        Ok(())
    }

    /// Rating keeps to the verifier's limits.
    fn reasoner(&self) -> Reasoner {
        let query = self.verifier.query(2);
        let reasoner = query.timeout.into_iter().fold(Reasoner::new(), Reasoner::timeout);
        query.cancel.into_iter().fold(reasoner, Reasoner::cancel)
    }

    fn unsolvable(&self, puzzle: &Puzzle) -> Result<Problem, Disagreement> {
        let conflict = self.verifier.conflict(puzzle)?;
        Ok(Problem::Unsolvable {
            why: conflict.as_ref().map_or("no grid obeys the givens and the rules".into(), ToString::to_string),
            conflict: conflict.iter().flat_map(|conflict| conflict.cells()).copied().collect(),
        })
    }

    /// The house rules and the rating. Being minimal and being hard mean something for a unique puzzle alone.
    fn check_requirements(
        &self,
        case: &Case,
        tally: &mut Tally,
        problems: &mut Vec<Problem>,
    ) -> Result<(), Disagreement> {
        problems.extend(self.requirements.iter().filter_map(|rule| rule.check_clues(case.puzzle.givens())));
        if !matches!(case.verdict, Verdict::Unique(_)) {
            return Ok(());
        }
        if self.requirements.contains(&Requirement::Minimal) {
            problems.extend(check_minimal(case.puzzle, &self.verifier)?);
        }
        if self.rate || self.requirements.iter().any(|rule| rule.kind() == Kind::RatingOutOfRange) {
            let rating = self.reasoner().rate(case.puzzle);
            problems.extend(self.requirements.iter().filter_map(|rule| rule.check_rating(&rating)));
            let Ok(rating) = rating else {
                tally.unrated += 1;
                return Ok(());
            };
            tally.count_rating(&rating);
            if rating.is_on_scale() {
                tally.labels.count(case.record, case.position, rating.score());
            }
        }
        Ok(())
    }
}

/// A record that is a board.
struct Case<'a> {
    record: &'a Record,
    position: Order,
    puzzle: &'a Puzzle,
    verdict: &'a Verdict,
}

/// The keys of the records, in one run for each file.
fn runs(mut start: Order, records: &[Record]) -> Vec<Run> {
    let key = |(offset, record): (usize, &Record)| {
        let puzzle = record.puzzle().ok()?;
        let id = record.id().map(Into::into);
        Some(Key { class: class_hash(puzzle), puzzle: Packed::new(puzzle), offset, line: record.line(), id })
    };
    let run = |records: &[Record]| {
        let mut run = Run { start, source: records[0].source().into(), keys: Vec::with_capacity(records.len()) };
        run.keys.extend(records.iter().enumerate().filter_map(key));
        start = start.after(records.len());
        run
    };
    records.chunk_by(|one, next| one.source() == next.source()).map(run).collect()
}
