//! varisat, made to count solutions and to stop at a deadline.

use crate::search::{Answer, Deadline, Query};
use std::cell::Cell;
use std::io::{self, Write};
use std::rc::Rc;
use varisat::{ExtendFormula, Lit, ProofFormat, Solver};

/// A literal that means "this cell holds this digit".
#[derive(Clone, Copy)]
pub(super) struct Choice {
    pub literal: Lit,
    pub cell: u16,
    pub digit: u8,
}

/// A fresh solver for one puzzle.
pub(super) struct Backend {
    solver: Solver<'static>,
    limit: u64,
    deadline: Deadline,
    conflicts: Rc<Cell<u64>>,
}

impl Backend {
    /// Only a `watched` solver counts its conflicts and can be stopped in the middle of a search.
    pub fn new(query: &Query, watched: bool) -> Self {
        let (mut solver, deadline, conflicts) = (Solver::new(), query.deadline(), Rc::default());
        if watched {
            // DRAT would be cheaper, but varisat panics on a clause added to a DRAT proof after solving.
            solver.write_proof(Watcher { deadline: deadline.clone() }, ProofFormat::Varisat);
        }
        Self { solver, limit: query.limit, deadline, conflicts }
    }

    pub fn clauses(&mut self) -> &mut impl ExtendFormula {
        &mut self.solver
    }

    /// Finds models one by one. `choices[i]` is about variable `i`, and fills in a blank of `decided`.
    pub fn count(mut self, decided: &[u8], choices: &[Choice]) -> Answer {
        let mut answer = Answer::default();
        loop {
            let result = if self.deadline.passed() { None } else { self.solver.solve().ok() };
            answer.gave_up = result.is_none();
            let Some(model) = result.and_then(|_| self.solver.model()) else { break };
            let chosen = || choices.iter().zip(&model).filter(|(choice, value)| choice.literal == **value);
            answer.found(|| {
                let mut digits = decided.to_vec();
                chosen().for_each(|(choice, _)| digits[usize::from(choice.cell)] = choice.digit);
                super::grid(&digits)
            });
            if answer.count >= self.limit {
                break;
            }
            self.solver.add_clause(&chosen().map(|(choice, _)| !choice.literal).collect::<Vec<Lit>>());
        }
        Answer { effort: self.conflicts.get(), ..answer }
    }
}

/// varisat has no interrupt, but it stops when its proof cannot be written.
struct Watcher {
    deadline: Deadline,
}

impl Write for Watcher {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.deadline.passed() {
            return Err(io::ErrorKind::TimedOut.into());
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
