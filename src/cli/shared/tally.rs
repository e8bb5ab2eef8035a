//! The common frame of `verify`, `solve` and `count`: a batch's output with its totals.

use super::rows::Row;
use super::status::Failure;
use super::stream::Fault;
use super::terminal::{self, place, print};
use ninefold::{Outcome, Record, Totals};

/// What a worker makes of a batch.
#[derive(Default)]
pub struct Tally {
    pub out: Vec<u8>,
    pub totals: Totals,
    /// Reports for standard error, which `--summary` must not hide.
    disagreements: Vec<String>,
}

impl Tally {
    pub fn line(&mut self, text: impl AsRef<str>) {
        self.out.extend_from_slice(text.as_ref().as_bytes());
        self.out.push(b'\n');
    }

    pub fn fault(&mut self, record: &Record, fault: &Fault<'_>) {
        match fault {
            Fault::Invalid(_) => self.totals.invalid += 1,
            Fault::Disagreement(disagreement) => {
                self.totals.disagreements += 1;
                self.disagreements.push(format!("{}: {disagreement}", place(record)));
            }
        }
    }

    /// Prints the batch and adds it to the run's totals.
    pub fn deliver(self, totals: &mut Totals) -> Result<(), Failure> {
        *totals += self.totals;
        self.disagreements.iter().for_each(terminal::error);
        Ok(print(self.out)?)
    }
}

impl Fault<'_> {
    /// What stands in place of a verdict.
    pub fn name(&self) -> &'static str {
        match self {
            Self::Invalid(_) => "invalid",
            Self::Disagreement(_) => "disagreement",
        }
    }

    pub fn reason(&self) -> String {
        match self {
            Self::Invalid(invalid) => invalid.to_string(),
            Self::Disagreement(disagreement) => disagreement.to_string(),
        }
    }

    /// The line that stands in place of a result, in text output of one line a puzzle.
    pub fn line(&self) -> String {
        let reason = self.reason();
        format!("{}: {}", self.name(), terminal::printable(reason.lines().next().unwrap_or_default()))
    }
}

impl Row<'_> {
    /// `engines` and `cross_checked`.
    pub fn backing<T>(&mut self, outcome: &Outcome<T>) {
        self.names("engines", outcome.engines());
        self.number("cross_checked", outcome.is_cross_checked());
    }
}
