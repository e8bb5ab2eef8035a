//! What all jobs share: a report for each record, whether or not it is a board.

use super::row::{Row, RowFormat};
use crate::format::{Invalid, Record};
use crate::logic::Reasoner;
use crate::puzzle::Puzzle;
use crate::verify::{Disagreement, Totals, Verdict, Verifier};
use serde::ser::{Error, Serialize, Serializer};

/// All the steps that answer one question about a puzzle, such as verifying it and then saying what is wrong.
///
/// ```
/// use ninefold::{Job, ReadOptions, Verifier, VerifyJob};
///
/// let records = ReadOptions::new().read("typed", "11..............".as_bytes())?.collect::<Result<Vec<_>, _>>()?;
/// for report in VerifyJob::new().reports(&Verifier::new(), &records) {
///     assert!(report.to_json().contains(r#""conflict":["r1c1","r1c2"]"#));
/// }
/// # Ok::<(), ninefold::ReadError>(())
/// ```
pub trait Job: Sync {
    /// What it finds out about a puzzle.
    type Result: JobResult;

    /// A report for each record, in order, made on the calling thread with the verifier's engines and limits.
    /// A few hundred records at a time fill the SIMD lanes.
    fn reports<'a>(&self, verifier: &Verifier, records: &'a [Record])
    -> impl Iterator<Item = Report<'a, Self::Result>>;

    /// The report on one record. It may be quicker than a batch of one, and show another two of many solutions.
    fn report<'a>(&self, verifier: &Verifier, record: &'a Record) -> Report<'a, Self::Result> {
        self.reports(verifier, std::slice::from_ref(record)).next().expect("each record has a report")
    }
}

/// What a [`Job`] found out about one puzzle, as far as all jobs have it in common.
pub trait JobResult {
    /// The header of its CSV.
    const COLUMNS: &[&str];

    /// Counts the puzzle's verdict.
    fn add_to(&self, totals: &mut Totals);

    /// Starts the row of a record.
    fn begin<'a>(record: &'a Record, format: RowFormat, out: &'a mut Vec<u8>) -> Row<'a> {
        Row::about(record, format, Self::COLUMNS, out)
    }

    /// Writes the fields that follow the record's own.
    fn write(&self, puzzle: &Puzzle, row: &mut Row<'_>);

    /// Writes the fields whose columns come after `unread`.
    #[doc(hidden)]
    fn write_last(&self, _: &Puzzle, _: &mut Row<'_>) {}

    /// Writes the fields that stand in place of a result.
    fn write_fault(fault: Fault<'_>, row: &mut Row<'_>) {
        row.text("verdict", fault.name());
        row.text("error", &fault.reason());
    }
}

/// Why a record has no result.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Fault<'a> {
    /// It is not a board.
    Invalid(&'a Invalid),
    /// The engines contradict each other.
    Disagreement(&'a Disagreement),
}

impl Fault<'_> {
    /// What stands in place of a verdict: `invalid` or `disagreement`.
    pub fn name(&self) -> &'static str {
        match self {
            Self::Invalid(_) => "invalid",
            Self::Disagreement(_) => "disagreement",
        }
    }

    /// The whole message, which for a disagreement has several lines.
    pub fn reason(&self) -> String {
        match self {
            Self::Invalid(invalid) => invalid.to_string(),
            Self::Disagreement(disagreement) => disagreement.to_string(),
        }
    }

    /// The name and the start of the message, in one line.
    pub fn headline(&self) -> String {
        format!("{}: {}", self.name(), self.reason().lines().next().unwrap_or_default())
    }
}

/// One record with what a [`Job`] made of it. It serialises as the object of [`Report::to_json`].
#[derive(Clone, Debug)]
pub struct Report<'a, T> {
    record: &'a Record,
    state: State<'a, T>,
}

#[derive(Clone, Debug)]
enum State<'a, T> {
    Done(&'a Puzzle, T),
    Invalid(&'a Invalid),
    /// Invalid for something unread, with the verdict under the rules that were read.
    Withheld(Invalid, &'static str),
    Disputed(Disagreement),
}

impl<'a, T: JobResult> Report<'a, T> {
    /// The record.
    pub fn record(&self) -> &'a Record {
        self.record
    }

    /// The puzzle with its result, or why there is none.
    #[inline]
    pub fn result(&self) -> Result<(&'a Puzzle, &T), Fault<'_>> {
        match &self.state {
            State::Done(puzzle, result) => Ok((puzzle, result)),
            State::Invalid(invalid) => Err(Fault::Invalid(invalid)),
            State::Withheld(invalid, _) => Err(Fault::Invalid(invalid)),
            State::Disputed(disagreement) => Err(Fault::Disagreement(disagreement)),
        }
    }

    /// Counts the record's verdict.
    #[inline]
    #[doc(hidden)]
    pub fn add_to(&self, totals: &mut Totals) {
        match &self.state {
            State::Done(_, result) => result.add_to(totals),
            State::Invalid(_) | State::Withheld(..) => totals.invalid += 1,
            State::Disputed(_) => totals.disagreements += 1,
        }
    }

    /// Appends one line of JSON, or one row of CSV under [`JobResult::COLUMNS`].
    #[doc(hidden)]
    pub fn write(&self, format: impl Into<RowFormat>, out: &mut Vec<u8>) {
        let mut row = T::begin(self.record, format.into(), out);
        self.write_result(&mut row);
        row.end();
    }

    /// Adds the result's fields, or the fault's, and `unread` to a row of the caller's own.
    #[doc(hidden)]
    pub fn write_result(&self, row: &mut Row<'_>) {
        match self.result() {
            Ok((puzzle, result)) => result.write(puzzle, row),
            Err(fault) => T::write_fault(fault, row),
        }
        row.unread(self.record);
        row.picture(self.record);
        match &self.state {
            State::Withheld(_, verdict) => row.text("verdict_as_read", verdict),
            State::Done(puzzle, result) => result.write_last(puzzle, row),
            State::Invalid(_) | State::Disputed(_) => {}
        }
    }

    /// The report as one JSON object, which is what the command line prints.
    pub fn to_json(&self) -> String {
        json_of(|out| self.write(RowFormat::Json, out))
    }
}

impl<T: JobResult> Serialize for Report<'_, T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serde_json::from_str::<serde_json::Value>(&self.to_json()).map_err(S::Error::custom)?.serialize(serializer)
    }
}

/// The one line that `write` appends, without its line end.
pub(super) fn json_of(write: impl FnOnce(&mut Vec<u8>)) -> String {
    let mut line = Vec::new();
    write(&mut line);
    String::from_utf8_lossy(line.trim_ascii_end()).into_owned()
}

/// The well-formed puzzles of a batch.
pub(super) fn puzzles(records: &[Record]) -> impl Iterator<Item = &Puzzle> {
    records.iter().filter_map(|record| record.puzzle().ok())
}

/// The reports of a job that first works on all the [`puzzles`] at once, and then goes on with each by itself.
pub(super) fn follow_up<'a, First, T>(
    verifier: &Verifier,
    records: &'a [Record],
    first: impl IntoIterator<Item = Result<First, Disagreement>>,
    go_on: impl Fn(&Record, &Puzzle, First) -> Result<T, Disagreement>,
) -> impl Iterator<Item = Report<'a, T>> {
    let mut first = first.into_iter();
    records.iter().map(move |record| {
        let state = match record.puzzle() {
            Err(invalid) => without_puzzle(verifier, invalid),
            Ok(puzzle) => {
                let first = first.next().expect("there is a result for each puzzle");
                match first.and_then(|first| go_on(record, puzzle, first)) {
                    Ok(result) => State::Done(puzzle, result),
                    Err(disagreement) => State::Disputed(disagreement),
                }
            }
        };
        Report { record, state }
    })
}

/// Kept out of the loop over a set's records, which is hot.
#[cold]
#[inline(never)]
fn without_puzzle<'a, T>(verifier: &Verifier, invalid: &'a Invalid) -> State<'a, T> {
    match invalid.with_verdict_as_read(verifier) {
        Ok(None) => State::Invalid(invalid),
        Ok(Some((invalid, verdict))) => State::Withheld(invalid, verdict),
        Err(disagreement) => State::Disputed(disagreement),
    }
}

/// The reports of a job that gains nothing from having many puzzles at once.
pub(super) fn one_by_one<'a, T>(
    verifier: &Verifier,
    records: &'a [Record],
    work: impl Fn(&Puzzle) -> Result<T, Disagreement>,
) -> impl Iterator<Item = Report<'a, T>> {
    follow_up(verifier, records, puzzles(records).map(work), |_, _, result| Ok(result))
}

/// A reasoner that keeps to the verifier's time limit, and stops when it is cancelled.
pub(super) fn reasoner(verifier: &Verifier) -> Reasoner {
    Reasoner::limited_as(&verifier.query(2))
}

/// Why a job that needs exactly one solution cannot go on.
pub(super) fn why_not_unique(verdict: &Verdict) -> Option<String> {
    match verdict {
        Verdict::Unique(_) => None,
        Verdict::Multiple(..) => Some("the puzzle has more than one solution".into()),
        Verdict::Unsolvable => Some("the puzzle has no solution".into()),
        Verdict::Undecided(limit) => Some(format!("uniqueness is undecided ({limit})")),
    }
}

/// Counts a verdict that comes without its engines.
pub(super) fn add_verdict(verdict: &Verdict, totals: &mut Totals) {
    match verdict {
        Verdict::Unique(_) => totals.unique += 1,
        Verdict::Multiple(..) => totals.multiple += 1,
        Verdict::Unsolvable => totals.unsolvable += 1,
        Verdict::Undecided(_) => totals.undecided += 1,
    }
}
