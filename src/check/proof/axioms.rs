//! Which clauses a formula may hold: those that are true of every solution but the stated one.
//!
//! A clause is a given, a repeat in a cell or unit, a digit's places in a house, or the one that forbids the stated
//! solution. Or else supposing it false must end in one of these contradictions:
//!
//! | the clause speaks of | supposing it false leaves |
//! | --- | --- |
//! | one cell | no digit for that cell |
//! | up to four cells | no digits for them that a dot, a step of a line, a quadruple or the like allows |
//! | a sum | no value within both its own bounds and those of its terms |
//! | a set | no set of digits that its constraint allows, or no cell for a digit that it holds |
//! | an outside clue | no way to fill its house, cell by cell |
//! | sets within a house | no cell of the house for some digit |
//! | a table, pattern or machine | no move in one layer of its diagram |
//! | the branches of an `Or` | no branch that holds |
//!
//! A sum's values come from its terms, from the rule that states it, and from its cells having to differ. A set must
//! be one of the puzzle's constraints, or a cage whose sum is known and whose cells must differ.

use super::definitions::Definitions;
use super::facts::{Fact, SetFact, Supposition};
use super::lines::Literal;
use super::scope::PUZZLE;
use super::sets::{Set, Tallies};
use crate::puzzle::{Cell, Digits, Grid, Puzzle};
use itertools::Itertools;
use std::collections::HashSet;

pub(super) struct Axioms<'a> {
    pub definitions: Definitions<'a>,
    /// The givens and the blocking clause, each in ascending order.
    listed: HashSet<Vec<Literal>>,
    /// Those of the scope and set that were last asked about, since a set's clauses come together.
    tallies: Option<((usize, usize), Tallies)>,
}

impl<'a> Axioms<'a> {
    pub fn new(puzzle: &'a Puzzle, blocked: Option<&Grid>) -> Self {
        let definitions = Definitions::new(puzzle.rules());
        let board = &definitions.board;
        let givens = puzzle.givens().filled().map(|(cell, digit)| vec![board.holds(cell, digit)]);
        // A further solution differs in a cell that is not mere working.
        let blocking = blocked.map(|grid| {
            let counted = grid.filled().filter(|&(cell, _)| !board.geometry.is_working(cell));
            counted.map(|(cell, digit)| -board.holds(cell, digit)).sorted().collect()
        });
        Self { listed: givens.chain(blocking).collect(), definitions, tallies: None }
    }

    pub fn variables(&self) -> usize {
        self.definitions.facts.len()
    }

    /// The clause is in ascending order, and its variables all exist.
    pub fn justify(&mut self, clause: &[Literal]) -> bool {
        let Definitions { board, facts, .. } = &self.definitions;
        if board.forbids_a_repeat(clause) || self.listed.contains(clause) || board.is_overfull {
            return true;
        }
        let meanings = clause.iter().map(|&literal| (facts[literal.unsigned_abs() as usize - 1], literal < 0));
        // A branch that is supposed to hold lends its constraints.
        let branch =
            |((fact, _), truth)| if let (Fact::Branch(scope), true) = (fact, truth) { Some(scope) } else { None };
        let scope = meanings.clone().find_map(branch).unwrap_or(PUZZLE);
        let usable = meanings.filter(|&((fact, owner), _)| owner == scope || !fact.is_local());
        let supposed =
            Supposition::new(usable.map(|((fact, _), truth)| (fact, truth)).collect(), board.geometry.digit_set());
        self.refute(scope, supposed)
    }

    /// Whether no solution that obeys the scope's constraints is as supposed.
    fn refute(&mut self, index: usize, mut supposed: Supposition) -> bool {
        let scope = &self.definitions.scopes[index];
        if scope.is_impossible || self.leaves_no_branch(index, &supposed) || self.leaves_no_walk(index, &supposed) {
            return true;
        }
        for (fact, truth) in supposed.facts.clone() {
            let is_refuted = match fact {
                Fact::AtLeast(sum, _) => scope.sums.refute(sum, &supposed),
                Fact::Set(set, SetFact::Digit { digit, held: true, below: None }) => {
                    self.refute_holding(&scope.sets[set], digit, truth, &mut supposed)
                }
                Fact::Among(..) | Fact::Set(..) | Fact::Walk(..) | Fact::Branch(_) => false,
            };
            if is_refuted {
                return true;
            }
        }
        let set_of = |&(fact, _): &(Fact, bool)| if let Fact::Set(set, _) = fact { Some(set) } else { None };
        let mut sets = supposed.facts.iter().filter_map(set_of).dedup();
        supposed.narrowed.values().any(|digits| digits.is_empty())
            || self.a_house_lacks_a_digit(&supposed)
            || sets.any(|set| refute_set(&scope.sets[set], (index, set), &mut self.tallies, &supposed))
            || scope.parts.refute(&supposed)
            || scope.sets.iter().any(|set| set.is_outside_clue() && set.refute_by_cells(&[], &supposed))
    }

    /// Whether every branch of one of the scope's `Or`s is supposed to fail. Each has just one variable.
    fn leaves_no_branch(&self, scope: usize, supposed: &Supposition) -> bool {
        let failing = supposed.facts.iter().filter_map(|&(fact, truth)| match fact {
            Fact::Branch(branch) if !truth => self.definitions.scopes[branch].fork,
            _ => None,
        });
        failing.dedup_with_count().any(|(count, fork)| fork.scope == scope && count == fork.branches)
    }

    fn leaves_no_walk(&self, scope: usize, supposed: &Supposition) -> bool {
        let diagram_of = |&(fact, _): &(Fact, bool)| if let Fact::Walk(index, _) = fact { Some(index) } else { None };
        supposed.facts.iter().find_map(diagram_of).is_some_and(|index| {
            let diagram = &self.definitions.diagrams[index];
            diagram.refute(index, diagram.scope == scope, supposed)
        })
    }

    /// Where every cell counts, a set holds a digit just if one of its cells does. If it is supposed not to, they all
    /// lose the digit. If it is supposed to, one of them must be able to.
    fn refute_holding(&self, set: &Set, digit: u8, truth: bool, supposed: &mut Supposition) -> bool {
        let (any, only) = (supposed.any, Digits::only(digit));
        if set.is_outside_clue() {
            return false;
        }
        if !truth {
            set.cells.iter().for_each(|&cell| supposed.narrow(cell, any - only));
            return false;
        }
        let placed = supposed.narrowed.iter().filter(|&(_, &digits)| digits == only).collect_vec();
        let is_taken = |cell: Cell| placed.iter().any(|&(&other, _)| self.definitions.board.are_apart(cell, other));
        set.cells.iter().all(|&cell| !supposed.digits(cell).contains(digit) || is_taken(cell))
    }

    fn a_house_lacks_a_digit(&self, supposed: &Supposition) -> bool {
        let possible = |house: &[Cell]| house.iter().fold(Digits::NONE, |any, &cell| any | supposed.digits(cell));
        let (houses, size) = (&self.definitions.board.houses, supposed.any.len());
        supposed.narrowed.len() >= size && houses.iter().any(|house| possible(house).len() < size)
    }
}

/// The `place` of the set is its scope and its index there.
fn refute_set(
    set: &Set,
    place: (usize, usize),
    last: &mut Option<((usize, usize), Tallies)>,
    supposed: &Supposition,
) -> bool {
    let facts = supposed.about_set(place.1);
    last.take_if(|(known, _)| *known != place);
    let (_, tallies) = last.get_or_insert_with(|| (place, set.tallies()));
    set.refute_by_digits(tallies, &facts) || set.is_outside_clue() && set.refute_by_cells(&facts, supposed)
}
