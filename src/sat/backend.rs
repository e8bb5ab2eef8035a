//! varisat, made to count solutions and to stop at a deadline.

use super::encode::Key;
use super::geometry::Geometry;
use super::limits::Encoded;
use crate::search::{Answer, Deadline};
use std::cell::Cell;
use std::io::{self, Write};
use std::rc::Rc;
use varisat::config::SolverConfigUpdate;
use varisat::{ExtendFormula, Lit, ProofFormat, Solver};
use varisat_internal_proof::{ProofStep, binary_format::Parser};

/// A fresh solver for one puzzle.
pub(super) struct Backend {
    solver: Solver<'static>,
    deadline: Deadline,
    conflicts: Rc<Cell<u64>>,
}

impl Backend {
    /// Only a solver with a limit on its conflicts counts them, and can be stopped in the middle of a search.
    pub fn new(deadline: &Deadline, most_conflicts: Option<u64>) -> Self {
        let (mut solver, conflicts) = (Solver::new(), Rc::default());
        tune(&mut solver);
        if let Some(most_conflicts) = most_conflicts {
            let (deadline, conflicts) = (deadline.clone(), Rc::clone(&conflicts));
            let watcher = Watcher { deadline, conflicts, most_conflicts, unread: Vec::new() };
            // DRAT would be cheaper, but varisat panics on a clause added to a DRAT proof after solving.
            solver.write_proof(watcher, ProofFormat::Varisat);
        }
        Self { solver, deadline: deadline.clone(), conflicts }
    }

    pub fn add_clause(&mut self, clause: &[Lit]) {
        self.solver.add_clause(clause);
    }

    /// Finds models one by one. Choice `i` is about variable `i`, and fills in a blank of `decided`.
    pub fn count(mut self, geometry: &Geometry, decided: &[u8], encoded: Encoded<Key>, limit: u64) -> Answer {
        let Ok(Key { choices, joined }) = encoded else { return Answer::UNFINISHED };
        let mut answer = Answer::default();
        loop {
            let result = if self.deadline.passed() { None } else { self.solver.solve().ok() };
            answer.gave_up = result.is_none();
            let Some(model) = result.and_then(|_| self.solver.model()) else { break };
            let cuts = Vec::from_iter(joined.iter().flat_map(|joined| joined.cuts(&model)));
            if !cuts.is_empty() {
                cuts.iter().for_each(|cut| self.solver.add_clause(cut));
                continue;
            }
            let chosen = || choices.iter().zip(&model).filter(|(choice, value)| choice.literal == **value);
            answer.found(|| {
                let mut digits = decided.to_vec();
                chosen().for_each(|(choice, _)| digits[usize::from(choice.cell)] = choice.digit);
                geometry.grid(&digits)
            });
            if answer.count >= limit {
                break;
            }
            let counted = chosen().filter(|(choice, _)| geometry.counts(choice.cell.into()));
            self.solver.add_clause(&counted.map(|(choice, _)| !choice.literal).collect::<Vec<Lit>>());
        }
        Answer { effort: self.conflicts.get(), ..answer }
    }
}

/// On hard variants, a longer memory for activity, rarer restarts and fewer learnt clauses beat varisat's defaults.
pub(super) fn tune(solver: &mut Solver) {
    let mut settings = SolverConfigUpdate::new();
    settings.vsids_decay = Some(0.985);
    settings.luby_restart_interval_scale = Some(512);
    settings.reduce_locals_interval = Some(4000);
    settings.reduce_mids_interval = Some(4000);
    solver.config(&settings).expect("the settings are within their ranges");
}

/// varisat has neither an interrupt nor statistics. But its proof shows the conflicts, and it stops when that cannot
/// be written.
struct Watcher {
    deadline: Deadline,
    conflicts: Rc<Cell<u64>>,
    most_conflicts: u64,
    /// The start of a proof step whose end is still to come.
    unread: Vec<u8>,
}

impl Watcher {
    fn count_conflicts(&mut self) {
        let (mut parser, mut rest) = (Parser::default(), &self.unread[..]);
        let mut read = 0;
        while !rest.is_empty()
            && let Ok(step) = parser.parse_step(&mut rest)
        {
            // A clause that comes from just one other was shortened, not learnt.
            let is_learnt = matches!(step, ProofStep::AtClause { propagation_hashes: [_, _, ..], .. });
            self.conflicts.update(|conflicts| conflicts + u64::from(is_learnt));
            read = self.unread.len() - rest.len();
        }
        self.unread.drain(..read);
    }
}

impl Write for Watcher {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.deadline.passed() || self.conflicts.get() > self.most_conflicts {
            return Err(io::ErrorKind::TimedOut.into());
        }
        self.unread.extend_from_slice(bytes);
        self.count_conflicts();
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
