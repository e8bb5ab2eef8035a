//! A second opinion that needs no second engine: varisat proves SAT's answer, and `check` replays the proof.

use crate::check::proof::{Flaw, FormulaCheck, ProofCheck};
use crate::puzzle::{Grid, Puzzle};
use crate::sat::Formula;
use crate::search::{Answer, Deadline, Query};
use std::io::{self, Write};

#[derive(Debug, PartialEq, Eq)]
pub(crate) enum Confirmation {
    Confirmed,
    Refuted(String),
    GaveUp,
}

/// Proves that the puzzle has just the solutions of `answer`, which is finished and has none or one.
pub(crate) fn confirm(puzzle: &Puzzle, answer: &Answer, query: &Query) -> Confirmation {
    if answer.gave_up || answer.count > 1 {
        return Confirmation::GaveUp;
    }
    match prove(puzzle, answer.solutions[0].as_ref(), &query.deadline(), &mut io::sink()) {
        Ok(Some(_)) => Confirmation::Confirmed,
        Ok(None) => Confirmation::GaveUp,
        Err(flaw) => Confirmation::Refuted(flaw),
    }
}

/// Proves that there is no solution other than `solution`, checking the proof on its way into `proof`.
/// Returns the formula's text, or `None` if the deadline passed.
pub(super) fn prove(
    puzzle: &Puzzle,
    solution: Option<&Grid>,
    deadline: &Deadline,
    proof: &mut impl Write,
) -> Result<Option<String>, Flaw> {
    let mut formula_check = FormulaCheck::new(puzzle, solution)?;
    if deadline.passed() {
        return Ok(None);
    }
    let formula = Formula::new(puzzle, solution);
    let text = formula.to_string();
    formula_check.feed(text.as_bytes())?;
    let mut checked = Checked { check: formula_check.finish()?, flaw: None, out: proof };
    match (formula.refute(deadline, &mut checked), checked.flaw) {
        (_, Some(flaw)) => Err(flaw),
        (Ok(true), None) => checked.check.finish().map(|()| Some(text)),
        (Ok(false), None) => Err("the whole formula has a further solution".into()),
        (Err(_), None) => Ok(None),
    }
}

/// Replays a proof while it is written, so that a long one need not be kept.
struct Checked<W> {
    check: ProofCheck,
    flaw: Option<Flaw>,
    out: W,
}

impl<W: Write> Write for Checked<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.flaw = self.flaw.take().or_else(|| self.check.feed(bytes).err());
        if self.flaw.is_some() {
            return Err(io::ErrorKind::InvalidData.into());
        }
        self.out.write_all(bytes).map(|()| bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}
