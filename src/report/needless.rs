//! The clues that a unique puzzle could do without.

use super::job::{Job, JobResult, Report, add_verdict, one_by_one, why_not_unique};
use super::row::Row;
use crate::draw::{Picture, Tone};
use crate::format::Record;
use crate::puzzle::{Constraint, Puzzle};
use crate::setter::Needless;
use crate::verify::{Totals, Verifier};
use itertools::Itertools;

/// [`Verifier::needless`] for records.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct NeedlessJob;

impl NeedlessJob {
    /// The job has no options.
    pub fn new() -> Self {
        Self
    }
}

impl Job for NeedlessJob {
    type Result = Needless;

    fn reports<'a>(&self, verifier: &Verifier, records: &'a [Record]) -> impl Iterator<Item = Report<'a, Needless>> {
        one_by_one(verifier, records, |puzzle| verifier.needless(puzzle))
    }
}

impl Needless {
    /// Why the lists are empty or may be short: the puzzle is not unique, or time ran out.
    pub fn reason(&self) -> Option<String> {
        why_not_unique(self.verdict()).or_else(|| self.limit().map(|limit| limit.to_string()))
    }

    /// The puzzle, with the givens that could go as [`Tone::Focus`].
    #[doc(hidden)]
    pub fn picture(&self, puzzle: &Puzzle) -> Picture {
        Picture::new(puzzle).mark(self.givens().iter().copied(), Tone::Focus)
    }
}

impl JobResult for Needless {
    #[rustfmt::skip]
    const COLUMNS: &[&str] = &[
        "source", "line", "id", "puzzle", "verdict", "givens", "constraints", "cross_checked", "finished",
        "unsettled_givens", "unsettled_constraints", "reason", "error", "unread",
    ];

    fn add_to(&self, totals: &mut Totals) {
        add_verdict(self.verdict(), totals);
        totals.cross_checked += u64::from(self.is_cross_checked());
    }

    fn write(&self, _: &Puzzle, row: &mut Row<'_>) {
        row.text("verdict", self.verdict().name());
        row.names("givens", self.givens());
        write_constraints(row, "constraints", self.constraints());
        row.number("cross_checked", self.is_cross_checked());
        row.number("finished", self.limit().is_none());
        if self.limit().is_some() {
            row.names("unsettled_givens", self.unsettled_givens());
            write_constraints(row, "unsettled_constraints", self.unsettled_constraints());
        }
        if let Some(reason) = self.reason() {
            row.text("reason", &reason);
        }
    }
}

fn write_constraints(row: &mut Row<'_>, name: &str, constraints: &[Constraint]) {
    if row.is_json() {
        row.json(name, constraints);
    } else {
        row.texts(name, &constraints.iter().map(|constraint| format!("{constraint:#}")).collect_vec());
    }
}
