//! What a variable can mean, and what follows from supposing a clause false.

use crate::puzzle::{Cell, Digits};
use std::collections::BTreeMap;

/// How many digits, and their sum.
pub(super) type Tally = (u16, u16);

/// Something that every solution makes true or false. Sums, sets, diagrams and scopes go by their index.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Fact {
    /// The cell holds one of the digits.
    Among(Cell, Digits),
    /// The sum is at least this.
    AtLeast(usize, i64),
    Set(usize, SetFact),
    /// The diagram has a walk, and this is true of it.
    Walk(usize, WalkFact),
    /// The constraints of the scope hold.
    Branch(usize),
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum WalkFact {
    /// After so many layers it is at this node.
    Passes(usize, u32),
    /// After so many layers it goes from the one node to the other.
    Takes(usize, u32, u32),
}

impl Fact {
    /// Whether it has a meaning only in the scope that defined it, since each numbers its own sums and sets.
    pub fn is_local(self) -> bool {
        matches!(self, Self::AtLeast(..) | Self::Set(..))
    }
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum SetFact {
    /// The set holds (or lacks) the digit, and its smaller digits make that tally, if one is stated.
    Digit { digit: u8, held: bool, below: Option<Tally> },
    /// The cell at this place of an outside clue counts.
    Counts(usize),
    /// The set has so many digits.
    Size(u16),
}

/// The facts of a clause, each with the truth that makes its literal false.
pub(super) struct Supposition {
    pub facts: Vec<(Fact, bool)>,
    /// The digits left to each cell that the facts speak of.
    pub narrowed: BTreeMap<Cell, Digits>,
    /// The digits of the board.
    pub any: Digits,
}

impl Supposition {
    pub fn new(facts: Vec<(Fact, bool)>, any: Digits) -> Self {
        let mut supposition = Self { facts: Vec::new(), narrowed: BTreeMap::new(), any };
        for &(fact, truth) in &facts {
            if let Fact::Among(cell, digits) = fact {
                supposition.narrow(cell, if truth { digits } else { supposition.any - digits });
            }
        }
        Self { facts, ..supposition }
    }

    pub fn narrow(&mut self, cell: Cell, digits: Digits) {
        self.narrowed.insert(cell, self.digits(cell) & digits);
    }

    pub fn digits(&self, cell: Cell) -> Digits {
        self.narrowed.get(&cell).copied().unwrap_or(self.any)
    }

    /// Whether the fact may still have this truth.
    pub fn allows(&self, fact: Fact, truth: bool) -> bool {
        match fact {
            Fact::Among(cell, digits) => self.digits(cell).iter().any(|digit| digits.contains(digit) == truth),
            _ => !self.facts.contains(&(fact, !truth)),
        }
    }

    pub fn about_set(&self, set: usize) -> Vec<(SetFact, bool)> {
        let about = |&(fact, truth): &(Fact, bool)| match fact {
            Fact::Set(of, fact) if of == set => Some((fact, truth)),
            _ => None,
        };
        self.facts.iter().filter_map(about).collect()
    }
}
