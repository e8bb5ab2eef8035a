//! Variables and clauses, within a limit on their number and on time.

use crate::sat::geometry::Geometry;
use crate::sat::groups::{Groups, Variable};
use crate::sat::limits::{Abandoned, Encoded, LARGEST_FORMULA, LITERALS_A_VARIABLE};
use crate::sat::primitive::{Mask, bits};
use crate::sat::propagate::is_open;
use crate::search::Deadline;
use std::collections::HashMap;
use std::fmt::{self, Write};
use std::ops::Not;
use varisat::Lit;

/// Encoding this many literals takes about a millisecond.
const LITERALS_BETWEEN_CLOCK_READS: usize = 1 << 15;

/// A literal that means "this cell holds this digit".
#[derive(Clone, Copy)]
pub(in crate::sat) struct Choice {
    pub literal: Lit,
    pub cell: u16,
    pub digit: u8,
}

/// A literal, or a truth that is known while encoding and so needs no variable.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(in crate::sat) enum Bit {
    Known(bool),
    Open(Lit),
}

impl Not for Bit {
    type Output = Self;

    fn not(self) -> Self {
        match self {
            Self::Known(truth) => Self::Known(!truth),
            Self::Open(literal) => Self::Open(!literal),
        }
    }
}

/// How much is spent on clauses that the rules do not need.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::sat) enum Help {
    Usual,
    /// For a puzzle that has proved hard. The proof checker could not follow it.
    Thorough,
}

/// What is to be encoded, and where it goes.
pub(super) struct Task<'a> {
    pub geometry: &'a Geometry,
    /// For each cell, the digits that get a variable. Unless the formula is whole, a cell with just one is
    /// decided, and gets none.
    pub candidates: &'a [Mask],
    /// Those that the candidates form.
    pub groups: &'a Groups,
    /// Every digit of every cell has a variable, and no clause is left for later.
    pub is_whole: bool,
    pub help: Help,
    /// Takes a comment line for the meaning of each helper. Every clause must then follow from those meanings and one
    /// rule, in a way that the proof checker can see.
    pub definitions: Option<&'a mut String>,
    pub deadline: &'a Deadline,
    pub sink: &'a mut dyn FnMut(&[Lit]),
}

pub(super) struct Encoder<'a> {
    pub geometry: &'a Geometry,
    pub candidates: &'a [Mask],
    task: Task<'a>,
    /// For each cell that has them, "it holds at least this digit", from 1 to one past the greatest.
    ladders: Vec<Vec<Bit>>,
    /// For two cells, the earlier first, "they hold the same digit".
    pub equalities: HashMap<(usize, usize), Bit>,
    /// The branch that is being encoded. Every clause also holds when it is false.
    guard: Bit,
    variables: usize,
    walks: usize,
    sets: usize,
    sums: usize,
    spent: usize,
    next_clock_read: usize,
    literals: Vec<Lit>,
}

impl<'a> Encoder<'a> {
    pub fn new(task: Task<'a>) -> Self {
        Self {
            geometry: task.geometry,
            candidates: task.candidates,
            ladders: Vec::new(),
            variables: task.groups.variable_count(),
            equalities: HashMap::new(),
            guard: Bit::Known(true),
            walks: 0,
            sets: 0,
            sums: 0,
            spent: 0,
            next_clock_read: LITERALS_BETWEEN_CLOCK_READS,
            literals: Vec::new(),
            task,
        }
    }

    pub fn size(&self) -> usize {
        self.geometry.size()
    }

    pub fn is_certified(&self) -> bool {
        self.task.definitions.is_some()
    }

    pub fn is_whole(&self) -> bool {
        self.task.is_whole
    }

    pub fn help(&self) -> Help {
        self.task.help
    }

    pub fn guard(&self) -> Bit {
        self.guard
    }

    /// What follows holds only if the branch does. Its sets and sums are numbered afresh.
    pub fn enter(&mut self, branch: Bit) {
        (self.guard, self.sets, self.sums) = (branch, 0, 0);
        if let Bit::Open(literal) = branch {
            self.define(format_args!("within {}", literal.to_dimacs()));
        }
    }

    /// For clauses that hold whether or not the branch does.
    pub fn unguarded<T>(&mut self, encode: impl FnOnce(&mut Self) -> T) -> T {
        let guard = std::mem::replace(&mut self.guard, Bit::Known(true));
        let encoded = encode(self);
        self.guard = guard;
        encoded
    }

    pub fn literal(&self, variable: Variable) -> Lit {
        // varisat tries "false" first, and placing a digit propagates more than ruling one out.
        Lit::from_index(variable as usize, self.task.is_whole)
    }

    /// "The cell holds the digit", which counts from 1.
    pub fn holds(&self, cell: usize, digit: usize) -> Bit {
        let digits = self.candidates[cell];
        let is_candidate = digits >> (digit - 1) & 1 != 0;
        if is_candidate && (is_open(digits) || self.task.is_whole) {
            Bit::Open(self.literal(self.task.groups.variable(cell, digit - 1)))
        } else {
            Bit::Known(is_candidate)
        }
    }

    /// The cell's candidates, from 1.
    pub fn digits(&self, cell: usize) -> impl Iterator<Item = usize> + Clone + use<> {
        bits(self.candidates[cell]).map(|bit| bit + 1)
    }

    /// Where the cell's order variables are kept once they are made.
    pub fn ladder_of(&mut self, cell: usize) -> &mut Vec<Bit> {
        self.ladders.resize(self.candidates.len(), Vec::new());
        &mut self.ladders[cell]
    }

    /// A new variable with this meaning.
    pub fn helper(&mut self, meaning: fmt::Arguments<'_>) -> Bit {
        self.variables += 1;
        self.spent += LITERALS_A_VARIABLE;
        let number = self.variables;
        self.define(format_args!("var {number} {meaning}"));
        Bit::Open(Lit::from_index(number - 1, true))
    }

    /// A new variable with no meaning that the proof checker knows.
    pub fn auxiliary(&mut self) -> Bit {
        self.helper(format_args!("auxiliary"))
    }

    /// "One of the bits is true", with a new variable only if that is needed.
    pub fn any(&mut self, bits: &[Bit]) -> Encoded<Bit> {
        let open = Vec::from_iter(bits.iter().copied().filter(|&bit| bit != Bit::Known(false)));
        match open[..] {
            [] => Ok(Bit::Known(false)),
            [only] => Ok(only),
            _ if open.contains(&Bit::Known(true)) => Ok(Bit::Known(true)),
            _ => {
                let any = self.auxiliary();
                self.unguarded(|encoder| encoder.define_as_any(any, &open)).map(|()| any)
            }
        }
    }

    pub fn both(&mut self, first: Bit, second: Bit) -> Encoded<Bit> {
        self.spend(1)?;
        Ok(!self.any(&[!first, !second])?)
    }

    /// Numbers a diagram, for the meanings of helpers to refer to.
    pub fn name_walk(&mut self, diagram: fmt::Arguments<'_>) -> usize {
        self.walks += 1;
        let number = self.walks;
        self.define(format_args!("walk {number} {diagram}"));
        number
    }

    /// Numbers a rule, for the meanings of helpers to refer to.
    pub fn name_set(&mut self, rule: &impl serde::Serialize) -> usize {
        self.sets += 1;
        let number = self.sets;
        if self.is_certified() {
            self.define(format_args!("set {number} {}", serde_json::json!(rule)));
        }
        number
    }

    /// Numbers a sum of these terms, for the meanings of helpers to refer to.
    pub fn name_sum(&mut self, terms: &str) -> usize {
        self.sums += 1;
        let number = self.sums;
        self.define(format_args!("sum {number} ={terms}"));
        number
    }

    pub fn sums_named(&self) -> usize {
        self.sums
    }

    fn define(&mut self, definition: fmt::Arguments<'_>) {
        if let Some(definitions) = &mut self.task.definitions {
            writeln!(definitions, "c {definition}").expect("a string takes any text");
        }
    }

    /// One of the bits is true.
    pub fn clause(&mut self, bits: impl IntoIterator<Item = Bit>) -> Encoded {
        self.literals.clear();
        for bit in bits {
            match bit {
                Bit::Known(true) => return self.spend(1),
                Bit::Known(false) => {}
                Bit::Open(literal) => self.literals.push(literal),
            }
        }
        if let Bit::Open(branch) = self.guard {
            self.literals.push(!branch);
        }
        (self.task.sink)(&self.literals);
        self.spend(self.literals.len())
    }

    pub fn implies_any(&mut self, premise: Bit, options: &[Bit]) -> Encoded {
        self.clause([!premise].into_iter().chain(options.iter().copied()))
    }

    /// If the premise is true, the cell holds one of the digits.
    pub fn implies_digits(&mut self, premise: Bit, cell: usize, digits: Mask) -> Encoded {
        if digits == 0 {
            // Digit by digit, so that the proof checker sees which cell is meant.
            return self.digits(cell).try_for_each(|digit| self.clause([!premise, !self.holds(cell, digit)]));
        }
        let mut clause = vec![!premise];
        self.push_any_of(cell, digits, &mut clause);
        self.clause(clause)
    }

    /// Adds to a clause that the cell holds one of the digits.
    pub fn push_any_of(&self, cell: usize, digits: Mask, clause: &mut Vec<Bit>) {
        let (allowed, excluded) = (self.candidates[cell] & digits, self.candidates[cell] & !digits);
        match excluded.count_ones() {
            0 => clause.push(Bit::Known(true)),
            1 => clause.push(!self.holds(cell, excluded.trailing_zeros() as usize + 1)),
            _ => clause.extend(bits(allowed).map(|bit| self.holds(cell, bit + 1))),
        }
    }

    pub fn define_as_any(&mut self, defined: Bit, options: &[Bit]) -> Encoded {
        self.implies_any(defined, options)?;
        options.iter().try_for_each(|&option| self.clause([!option, defined]))
    }

    /// Whether the formula is still small enough for clauses that it could do without.
    pub fn has_room_to_spare(&self) -> bool {
        self.spent < LARGEST_FORMULA / 4
    }

    /// Counts work, in literals, against the limits.
    #[inline]
    pub fn spend(&mut self, literals: usize) -> Encoded {
        self.spent = self.spent.saturating_add(literals);
        if self.spent < self.next_clock_read { Ok(()) } else { self.check_limits() }
    }

    fn check_limits(&mut self) -> Encoded {
        if self.spent > LARGEST_FORMULA {
            return Err(Abandoned::TooLarge);
        }
        self.next_clock_read = self.spent + LITERALS_BETWEEN_CLOCK_READS;
        if self.task.deadline.passed() { Err(Abandoned::OutOfTime) } else { Ok(()) }
    }
}
