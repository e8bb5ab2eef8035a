//! What is left of a puzzle without its needless givens.

use super::job::{Job, JobResult, Report, add_verdict, follow_up, puzzles};
use super::row::{Row, RowFormat};
use crate::canon::Symmetry;
use crate::format::Record;
use crate::generate::Minimized;
use crate::puzzle::Puzzle;
use crate::verify::{Totals, Verifier};

/// [`Verifier::minimize`] for records.
#[derive(Clone, Copy, Debug)]
pub struct MinimizeJob {
    symmetry: Symmetry,
    seed: u64,
}

impl MinimizeJob {
    /// Keeps that symmetry, and tries the givens in the order that `seed` chooses.
    pub fn new(symmetry: Symmetry, seed: u64) -> Self {
        Self { symmetry, seed }
    }
}

impl Job for MinimizeJob {
    type Result = Minimized;

    fn reports<'a>(&self, verifier: &Verifier, records: &'a [Record]) -> impl Iterator<Item = Report<'a, Minimized>> {
        follow_up(verifier, records, verifier.minimize(puzzles(records), self.symmetry, self.seed), |_, _, left| {
            Ok(left)
        })
    }
}

/// `puzzle` is what is left, so that the rows can be read as a set.
impl JobResult for Minimized {
    const COLUMNS: &[&str] =
        &["source", "line", "id", "puzzle", "verdict", "clues", "removed", "finished", "error", "unread"];

    fn add_to(&self, totals: &mut Totals) {
        add_verdict(self.verdict(), totals);
    }

    fn begin<'a>(record: &'a Record, format: RowFormat, out: &'a mut Vec<u8>) -> Row<'a> {
        Row::at(record, format, Self::COLUMNS, out)
    }

    fn write(&self, before: &Puzzle, row: &mut Row<'_>) {
        let after = self.puzzle();
        row.puzzle(after);
        row.rules(after);
        row.text("verdict", self.verdict().name());
        row.number("clues", after.givens().clue_count());
        row.names("removed", before.givens().differing(after.givens()));
        row.number("finished", self.is_finished());
    }
}
