//! The whole formula for other programs: as DIMACS text, and with an LRAT proof that it has no model.

use super::backend;
use super::encode;
use super::geometry::Geometry;
use super::limits::Abandoned;
use crate::puzzle::{Grid, Puzzle};
use crate::search::Deadline;
use std::collections::HashMap;
use std::fmt;
use std::io::{self, Write};
use std::mem::replace;
use varisat::{CnfFormula, ExtendFormula, Lit, Solver};
use varisat_lrat::WriteLrat;

/// The puzzle as a DIMACS CNF file, whose models are its solutions.
///
/// Variable `(row * size + column) * size + digit` says that the cell holds the digit, with rows and columns counted
/// from 0 and digits from 1. On any other board it is `cell * digits + digit`, with the cells counted from 0 in board
/// order and the lowest digit as 1. Many rules add further variables, which the file's comments define.
///
/// Where [`try_to_dimacs`] fails, the text is one line that says why, which no SAT solver takes for a formula.
///
/// ```
/// let puzzle = ninefold::Puzzle::new("1..4..1..3..4..3".parse()?)?;
/// assert!(ninefold::to_dimacs(&puzzle).contains("\np cnf 64 390\n1 0\n"));
/// # Ok::<(), ninefold::BoardError>(())
/// ```
pub fn to_dimacs(puzzle: &Puzzle) -> String {
    try_to_dimacs(puzzle).unwrap_or_else(|error| format!("error: {error}\n"))
}

/// As [`to_dimacs`], but a formula that would be too large is an error.
pub fn try_to_dimacs(puzzle: &Puzzle) -> Result<String, FormulaTooLarge> {
    Formula::new(puzzle, None, &Deadline::NEVER).map(|formula| formula.to_string()).map_err(|_| FormulaTooLarge)
}

/// The rules need more clauses than a SAT solver could hold, as long sums with large coefficients do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the formula for these rules would be too large")]
#[non_exhaustive]
pub struct FormulaTooLarge;

/// Displays as DIMACS.
pub(crate) struct Formula<'a> {
    puzzle: &'a Puzzle,
    blocked: Option<&'a Grid>,
    clauses: CnfFormula,
    /// A comment line for each helper variable, and for what those refer to.
    definitions: String,
}

impl<'a> Formula<'a> {
    /// A formula whose models are the puzzle's solutions other than `blocked`.
    pub fn new(puzzle: &'a Puzzle, blocked: Option<&'a Grid>, deadline: &Deadline) -> Result<Self, Abandoned> {
        let geometry = Geometry::of(puzzle.rules(), deadline)?;
        let (mut clauses, mut definitions) = (CnfFormula::new(), String::new());
        let key =
            encode::whole(puzzle, &geometry, Some(&mut definitions), deadline, |clause| clauses.add_clause(clause))?;
        // A helper may be in no clause.
        clauses
            .set_var_count(key.choices.len() + definitions.lines().filter(|line| line.starts_with("c var ")).count());
        if let Some(grid) = blocked {
            let counted = grid.ordinals().iter().enumerate().filter(|&(cell, _)| geometry.counts(cell));
            let lacks = |(cell, &digit): (usize, &u8)| !encode::holds(cell, digit.into(), geometry.size());
            clauses.add_clause(&counted.map(lacks).collect::<Vec<Lit>>());
        }
        Ok(Self { puzzle, blocked, clauses, definitions })
    }

    /// Leaves out the clauses that the givens satisfy at once, which on a large board are nearly all. Of those that
    /// make a variable false, the first stays. The models are the same, and a proof is quicker to make and to check.
    pub fn trimmed(self) -> Self {
        let mut is_given = vec![false; 2 * self.clauses.var_count()];
        self.clauses.iter().filter(|clause| clause.len() == 1).for_each(|unit| is_given[unit[0].code()] = true);
        let mut is_implied = is_given.clone();
        let is_reason = |clause: &[Lit]| match *clause {
            [first, second] if is_given[(!first).code()] => !replace(&mut is_implied[second.code()], true),
            [first, second] if is_given[(!second).code()] => !replace(&mut is_implied[first.code()], true),
            _ => clause.len() == 1,
        };
        let reasons: Vec<bool> = self.clauses.iter().map(is_reason).collect();
        let mut clauses = CnfFormula::new();
        clauses.set_var_count(self.clauses.var_count());
        for (clause, is_reason) in self.clauses.iter().zip(reasons) {
            if is_reason || !clause.iter().any(|literal| is_implied[literal.code()]) {
                clauses.add_clause(clause);
            }
        }
        Self { clauses, ..self }
    }

    /// Writes an LRAT proof and answers true, or finds a model and answers false. An error means that the deadline
    /// passed or that `proof` failed.
    pub fn refute(&self, deadline: &Deadline, proof: &mut impl Write) -> io::Result<bool> {
        if let Some(empty) = self.clauses.iter().position(<[Lit]>::is_empty) {
            return writeln!(proof, "{} 0 {} 0", self.clauses.len() + 1, empty + 1).map(|()| true);
        }
        if let Some([first, second]) = self.opposite_units() {
            // varisat would stop loading at the second, and so number its proof wrongly.
            return writeln!(proof, "{} 0 {first} {second} 0", self.clauses.len() + 1).map(|()| true);
        }
        let mut lrat = WriteLrat::new(Until { deadline, out: proof }, false);
        let satisfiable = {
            let mut solver = Solver::new();
            backend::tune(&mut solver);
            solver.add_proof_processor(&mut lrat);
            solver.add_formula(&self.clauses);
            solver.solve().map_err(io::Error::other)?
        };
        lrat.flush().map_err(io::Error::other)?;
        Ok(!satisfiable)
    }

    /// The numbers of two unit clauses that contradict each other.
    fn opposite_units(&self) -> Option<[usize; 2]> {
        let mut units = HashMap::new();
        (1..).zip(self.clauses.iter()).find_map(|(number, clause)| {
            let &[literal] = clause else { return None };
            units.insert(literal, number);
            Some([*units.get(&!literal)?, number])
        })
    }

    fn write_comments(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let board = self.puzzle.geometry();
        let size = board.digit_count();
        if self.puzzle.is_plain() {
            let version = if self.definitions.is_empty() { 1 } else { 2 };
            writeln!(f, "c ninefold cnf {version}: a {size}x{size} Sudoku\nc givens {}", self.puzzle)?;
            writeln!(f, "c variable (row * {size} + column) * {size} + digit says that the cell holds the digit;")?;
            writeln!(f, "c rows and columns count from 0, digits from 1")?;
        } else {
            writeln!(f, "c ninefold cnf 3: a Sudoku on {board}\nc givens {:?}", self.puzzle.givens())?;
            writeln!(
                f,
                "c variable cell * {size} + n says that the cell holds the nth digit, from {};",
                board.lowest()
            )?;
            writeln!(f, "c cells count from 0: those of the grids row by row, and then the extra cells")?;
        }
        if let Some(grid) = self.blocked {
            writeln!(f, "c the last clause forbids {grid:?}")?;
        }
        f.write_str(&self.definitions)
    }
}

impl fmt::Display for Formula<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.write_comments(f)?;
        writeln!(f, "p cnf {} {}", self.clauses.var_count(), self.clauses.len())?;
        for clause in self.clauses.iter() {
            clause.iter().try_for_each(|literal| write!(f, "{} ", literal.to_dimacs()))?;
            f.write_str("0\n")?;
        }
        Ok(())
    }
}

/// Fails once the deadline has passed, which stops varisat.
struct Until<'a, W> {
    deadline: &'a Deadline,
    out: W,
}

impl<W: Write> Write for Until<'_, W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.deadline.passed() {
            return Err(io::ErrorKind::TimedOut.into());
        }
        self.out.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}
