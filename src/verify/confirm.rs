//! A second opinion that needs no second engine: varisat proves SAT's answer, and `check` replays the proof.

use crate::check::proof::{Flaw, FormulaCheck, ProofCheck, TOO_LARGE, beyond_proof};
use crate::puzzle::{Grid, Puzzle};
use crate::sat::Formula;
use crate::search::{Answer, Deadline, Query};
use std::io::{self, Write};

const BYTES_BETWEEN_CLOCK_READS: usize = 1 << 12;

#[derive(Debug, PartialEq, Eq)]
pub(super) enum Confirmation {
    Confirmed,
    Refuted(String),
    GaveUp,
}

/// Proves that the puzzle has just the solutions of `answer`, which is finished and has none or one.
pub(super) fn confirm(puzzle: &Puzzle, answer: &Answer, query: &Query) -> Confirmation {
    if answer.gave_up || answer.count > 1 || beyond_proof(puzzle.rules().constraints()).is_some() {
        return Confirmation::GaveUp;
    }
    let (solution, deadline) = (answer.solutions[0].as_ref(), query.deadline());
    let Ok(formula) = Formula::new(puzzle, solution, &deadline) else { return Confirmation::GaveUp };
    match prove(puzzle, solution, &formula.trimmed(), &deadline, &mut io::sink()) {
        Ok(Some(_)) => Confirmation::Confirmed,
        Ok(None) => Confirmation::GaveUp,
        Err(flaw) if flaw.ends_with(TOO_LARGE) => Confirmation::GaveUp,
        Err(flaw) => Confirmation::Refuted(flaw),
    }
}

/// Proves that there is no solution other than `solution`, checking the proof on its way into `proof`.
/// Returns the formula's text, or `None` if the deadline passed.
pub(crate) fn prove(
    puzzle: &Puzzle,
    solution: Option<&Grid>,
    formula: &Formula,
    deadline: &Deadline,
    proof: &mut impl Write,
) -> Result<Option<String>, Flaw> {
    let mut formula_check = FormulaCheck::new(puzzle, solution)?;
    let text = formula.to_string();
    for piece in text.as_bytes().chunks(BYTES_BETWEEN_CLOCK_READS) {
        if deadline.passed() {
            return Ok(None);
        }
        formula_check.feed(piece)?;
    }
    let mut checked = Checked { check: formula_check.finish()?, flaw: None, out: proof };
    match (formula.refute(deadline, &mut checked), checked.flaw) {
        (_, Some(flaw)) => Err(flaw),
        (Ok(true), None) => checked.check.finish().map(|()| Some(text)),
        (Ok(false), None) => Err("the formula has a further solution".into()),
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::puzzle::{Cage, Cell, Constraint, Digits, Rules};
    use crate::sat::{self, Encoding};
    use std::time::Duration;

    fn confirmation(line: &str, solution: Option<&str>, query: &Query) -> Confirmation {
        let mut answer = Answer::default();
        solution.into_iter().for_each(|line| answer.found(|| line.parse().unwrap()));
        confirm(&Puzzle::new(line.parse().unwrap()).unwrap(), &answer, query)
    }

    #[test]
    fn true_answers_are_confirmed_and_false_ones_refuted() {
        let (query, solution) = (Query::up_to(2), Some("1234341223414123"));
        assert_eq!(confirmation("1..4..1..3..4..3", solution, &query), Confirmation::Confirmed);
        assert_eq!(confirmation("1..1............", None, &query), Confirmation::Confirmed);
        for (line, solution) in
            [("1..4..1..3..4..3", None), ("1...............", solution), ("2...............", solution)]
        {
            assert!(matches!(confirmation(line, solution, &query), Confirmation::Refuted(_)), "{line}");
        }
    }

    #[test]
    fn rules_of_every_kind_survive_trimming() {
        let cages = [Cage::new(3, [Cell::new(0, 0), Cell::new(0, 1)]), Cage::new(1, [Cell::new(3, 2)])];
        let marks = (0..16).map(|cell| Digits::all(if cell == 4 { 3 } else { 4 }));
        let rules = Rules::classic(4)
            .unwrap()
            .with_constraints([Constraint::MainDiagonal {}])
            .unwrap()
            .with_constraints(cages.into_iter().map(Constraint::Cage))
            .unwrap();
        let rules = rules.with_constraints([Constraint::Marks { digits: Vec::from_iter(marks) }]).unwrap();
        let (query, mut confirmed) = (Query::up_to(2), [0; 2]);
        for (cell, digit) in (0..16).flat_map(|index| (1..=4).map(move |digit| (Cell::at(index, 4), digit))) {
            let puzzle = Puzzle::with_rules("1...............".parse().unwrap(), rules.clone()).unwrap();
            let puzzle = puzzle.with_given(cell, digit).unwrap();
            let answer = sat::solve(&puzzle, &query, Encoding::Residual, fearless_simd::Level::new());
            if answer.count < 2 {
                assert_eq!(confirm(&puzzle, &answer, &query), Confirmation::Confirmed, "{puzzle}");
                confirmed[answer.count as usize] += 1;
            }
        }
        assert!(!confirmed.contains(&0), "{confirmed:?}");
    }

    #[test]
    fn a_passed_deadline_confirms_nothing() {
        let query = Query { timeout: Some(Duration::ZERO), ..Query::up_to(2) };
        assert_eq!(confirmation("1..1............", None, &query), Confirmation::GaveUp);
    }
}
