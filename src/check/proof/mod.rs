//! Checks a proof that a puzzle has no solution, or none but one.
//!
//! Nothing that wrote the files is trusted. Every clause of the formula must be true of any further solution, by this
//! module's own reading of the rules, and the proof must derive the empty clause from those clauses.

mod axioms;
mod board;
mod definitions;
mod facts;
mod lines;
mod lrat;
mod parts;
mod scope;
mod sets;
mod sums;
#[cfg(test)]
pub(crate) mod tests;
mod walks;

use super::is_solution;
use crate::puzzle::{Constraint, Grid, Puzzle};
use axioms::Axioms;
pub(crate) use lines::{Flaw, TOO_LARGE};
use lines::{Lines, Literal};
use lrat::Clauses;

/// The first of the constraints, or of their parts, whose clauses this checker cannot justify.
pub(crate) fn beyond_proof(constraints: &[Constraint]) -> Option<&Constraint> {
    use Constraint::*;
    constraints.iter().find_map(|constraint| match constraint {
        FullRank { .. } | NoTies {} | Connected { .. } | Chaos { .. } | ChaosCount { .. } | ChaosArrow { .. } => {
            Some(constraint)
        }
        _ => beyond_proof(constraint.parts()),
    })
}

/// Takes the DIMACS formula, in pieces of any size.
pub(crate) struct FormulaCheck<'a> {
    lines: Lines,
    formula: Formula<'a>,
}

/// Takes the LRAT proof, in pieces of any size.
pub(crate) struct ProofCheck {
    lines: Lines,
    clauses: Clauses,
}

impl<'a> FormulaCheck<'a> {
    /// The claim is that `solution` is the only solution, or without it that there is none.
    pub fn new(puzzle: &'a Puzzle, solution: Option<&'a Grid>) -> Result<Self, Flaw> {
        if solution.is_some_and(|grid| !is_solution(puzzle, grid)) {
            return Err("the stated solution does not solve the puzzle".into());
        }
        let formula = Formula { axioms: Axioms::new(puzzle, solution), promised: None, clauses: Vec::new() };
        Ok(Self { lines: Lines::new("formula"), formula })
    }

    pub fn feed(&mut self, bytes: &[u8]) -> Result<(), Flaw> {
        self.lines.feed(bytes, |words| self.formula.line(words))
    }

    pub fn finish(mut self) -> Result<ProofCheck, Flaw> {
        self.feed(b"\n")?;
        let Formula { axioms, promised, clauses } = self.formula;
        match promised {
            None => Err("the formula has no \"p cnf\" line".into()),
            Some(promised) if promised != clauses.len() => {
                Err(format!("the formula has {} clauses, but its header says {promised}", clauses.len()))
            }
            Some(_) => {
                Ok(ProofCheck { lines: Lines::new("proof"), clauses: Clauses::new(axioms.variables(), clauses) })
            }
        }
    }
}

impl ProofCheck {
    pub fn feed(&mut self, bytes: &[u8]) -> Result<(), Flaw> {
        self.lines.feed(bytes, |words| self.clauses.step(words))
    }

    /// `Ok` means that the claim is true.
    pub fn finish(mut self) -> Result<(), Flaw> {
        self.feed(b"\n")?;
        if self.clauses.are_refuted() { Ok(()) } else { Err("the proof ends before the empty clause".into()) }
    }
}

struct Formula<'a> {
    axioms: Axioms<'a>,
    /// The header's clause count.
    promised: Option<usize>,
    clauses: Vec<Box<[Literal]>>,
}

impl Formula<'_> {
    fn line(&mut self, words: &[&str]) -> Result<(), Flaw> {
        match (words, self.promised) {
            (["c", "var" | "sum" | "set" | "walk" | "within", ..], None) => self.axioms.definitions.read(&words[1..]),
            ([] | ["c", ..], _) => Ok(()),
            (["p", "cnf", variables, clauses], None) => {
                let defined = self.axioms.variables();
                if lines::number::<usize>(variables)? != defined {
                    return Err(format!("the header must count the {defined} variables that have a meaning"));
                }
                self.promised = Some(lines::number(clauses)?);
                Ok(())
            }
            (_, None) => Err("expected a comment or the \"p cnf\" line".into()),
            ([literals @ .., "0"], Some(_)) => {
                let clause = lines::clause(literals, self.axioms.variables())?;
                if !self.axioms.justify(&clause) {
                    return Err("the clause neither follows from the puzzle nor blocks its stated solution".into());
                }
                self.clauses.push(clause);
                Ok(())
            }
            (_, Some(_)) => Err("the clause does not end in 0".into()),
        }
    }
}
