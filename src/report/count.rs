//! The number of solutions.

use super::job::{Fault, Job, JobResult, Report, follow_up, puzzles};
use super::row::Row;
use crate::format::Record;
use crate::puzzle::Puzzle;
use crate::verify::{Count, Outcome, Totals, Verifier};

/// Counts each puzzle's solutions up to a limit.
#[derive(Clone, Copy, Debug)]
pub struct CountJob {
    limit: u64,
}

impl CountJob {
    /// Stops counting at `limit` solutions, which is taken to be at least 1.
    pub fn new(limit: u64) -> Self {
        Self { limit: limit.max(1) }
    }
}

impl Job for CountJob {
    type Result = Counted;

    fn reports<'a>(&self, verifier: &Verifier, records: &'a [Record]) -> impl Iterator<Item = Report<'a, Counted>> {
        // Counting to two at least tells unique from multiple.
        let outcomes = verifier.count_batch(puzzles(records), self.limit.max(2));
        follow_up(verifier, records, outcomes, |_, _, outcome| Ok(Counted { outcome, limit: self.limit }))
    }
}

/// What [`CountJob`] found out about one puzzle.
#[derive(Clone, Debug)]
pub struct Counted {
    outcome: Outcome<Count>,
    limit: u64,
}

impl Counted {
    /// The number of solutions, as far as the limit.
    pub fn count(&self) -> Count {
        match self.outcome.count() {
            Count::Exactly(count) | Count::AtLeast(count) if count >= self.limit => Count::AtLeast(self.limit),
            count => count,
        }
    }

    /// `unique`, `multiple`, `unsolvable` or `undecided`, whatever the limit.
    pub fn verdict_name(&self) -> &'static str {
        match self.outcome.count() {
            Count::Exactly(0) => "unsolvable",
            Count::Exactly(1) => "unique",
            Count::Exactly(_) | Count::AtLeast(_) => "multiple",
            Count::Undecided(_) => "undecided",
        }
    }
}

impl JobResult for Counted {
    const COLUMNS: &[&str] =
        &["source", "line", "id", "puzzle", "count", "exact", "engines", "cross_checked", "error", "unread"];

    fn add_to(&self, totals: &mut Totals) {
        match self.outcome.count() {
            Count::Exactly(0) => totals.unsolvable += 1,
            Count::Exactly(1) => totals.unique += 1,
            Count::Exactly(_) | Count::AtLeast(_) => totals.multiple += 1,
            Count::Undecided(_) => totals.undecided += 1,
        }
        totals.cross_checked += u64::from(self.outcome.is_cross_checked());
        totals.by_varisat += u64::from(self.outcome.is_by_varisat());
    }

    fn write(&self, _: &Puzzle, row: &mut Row<'_>) {
        match self.count() {
            count @ (Count::Exactly(number) | Count::AtLeast(number)) => {
                row.number("count", number);
                row.number("exact", count == Count::Exactly(number));
                row.backing(&self.outcome);
            }
            Count::Undecided(limit) => row.text("error", &format!("undecided: {limit}")),
        }
    }

    fn write_fault(fault: Fault<'_>, row: &mut Row<'_>) {
        row.text("error", &fault.reason());
    }
}
