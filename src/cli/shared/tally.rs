//! A batch's output with its totals.

use super::advice::FLAGS;
use super::status::Failure;
use super::terminal::{self, place, print};
use ninefold::internal::Fault;
use ninefold::{Record, Totals};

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
        if let Fault::Invalid(_) = fault {
            self.totals.invalid += 1;
        } else {
            self.totals.disagreements += 1;
            self.disagreements.push(format!("{}: {}", place(record), fault.reason()));
        }
    }

    /// Prints the batch and adds it to the run's totals.
    pub fn deliver(self, totals: &mut Totals) -> Result<(), Failure> {
        *totals += self.totals;
        self.disagreements.iter().for_each(terminal::error);
        Ok(print(self.out)?)
    }
}

/// The line that stands in place of a result, in text output of one line a puzzle.
pub fn fault_line(fault: Fault<'_>) -> String {
    let line = match fault {
        Fault::Invalid(invalid) => format!("invalid: {}", FLAGS.invalid(invalid)),
        _ => fault.headline(),
    };
    terminal::printable(&line).into_owned()
}
