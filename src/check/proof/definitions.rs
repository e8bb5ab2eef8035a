//! Reads the comments that name sums and sets and give the helper variables their meanings.
//!
//! Any meaning is safe, since a solution settles its truth.

use super::facts::{Fact, SetFact};
use super::lines::{Flaw, number};
use super::parts::{Parts, digits_times};
use super::sets::Set;
use super::sums::{Atom, Sums, Term};
use crate::puzzle::{Cell, Constraint, Digits, Rules};

pub(super) struct Definitions<'a> {
    rules: &'a Rules,
    /// The meaning of every variable, those for the cells first.
    pub facts: Vec<Fact>,
    pub parts: Parts<'a>,
    pub sums: Sums,
    pub sets: Vec<Set>,
}

impl<'a> Definitions<'a> {
    pub fn new(rules: &'a Rules) -> Self {
        let size = rules.size();
        let holds = |index: usize| Fact::Among(Cell::at(index / size, size), Digits::only((index % size) as u8 + 1));
        let mut sums = Sums::default();
        let parts = Parts::new(rules, &mut sums);
        Self { rules, facts: (0..size.pow(3)).map(holds).collect(), parts, sums, sets: Vec::new() }
    }

    /// Takes the words after `c`, the first of which is `var`, `sum` or `set`.
    pub fn read(&mut self, words: &[&str]) -> Result<(), Flaw> {
        let is_next = |word: &str, count: usize| number(word) == Ok(count + 1);
        match *words {
            ["var", stated, ref meaning @ ..] if is_next(stated, self.facts.len()) => {
                let fact = self.fact(meaning)?;
                self.facts.push(fact);
                Ok(())
            }
            ["sum", stated, "=", ref terms @ ..] if is_next(stated, self.sums.count()) => {
                let terms = terms.chunks(2).map(|term| self.term(term)).collect::<Result<_, _>>()?;
                self.sums.name(terms, self.rules.size(), |cells| self.parts.are_all_apart(cells))
            }
            ["set", stated, json] if is_next(stated, self.sets.len()) => {
                self.name_set(&serde_json::from_str(json).map_err(|_| "the set is not a constraint in JSON")?)
            }
            _ => Err(format!(
                "expected the definition of variable {}, sum {} or set {}",
                self.facts.len() + 1,
                self.sums.count() + 1,
                self.sets.len() + 1
            )),
        }
    }

    /// The constraint must be one of the puzzle's, or a cage that follows from them.
    fn name_set(&mut self, constraint: &Constraint) -> Result<(), Flaw> {
        let follows = match constraint {
            // Only cells on the board are in a known sum.
            Constraint::Cage(cage) => {
                self.sums.must_total(digits_times(cage.cells(), 1), cage.sum().into())
                    && self.parts.are_all_apart(cage.cells())
            }
            _ => self.rules.constraints().contains(constraint),
        };
        let set = Set::of(constraint, self.rules.size()).filter(|_| follows);
        let set = set.ok_or("the set neither follows from the puzzle nor is one of its own")?;
        if let (true, Some(count)) = (set.is_outside_clue(), set.count) {
            let counts = |place| (Atom::Fact(Fact::Set(self.sets.len(), SetFact::Counts(place))), 1);
            self.sums.know((0..set.cells.len()).map(counts), &[count.into()]);
        }
        self.sets.push(set);
        Ok(())
    }

    fn fact(&mut self, words: &[&str]) -> Result<Fact, Flaw> {
        let size = self.rules.size();
        match *words {
            ["digit", cell, ">=", digit] => {
                Ok(Fact::Among(self.cell(cell)?, Digits::all(size) - Digits::all(index(digit, size)?)))
            }
            ["sum", sum, ">=", bound] => Ok(Fact::AtLeast(index(sum, self.sums.count())?, number(bound)?)),
            ["set", set, ref fact @ ..] => Ok(Fact::Set(index(set, self.sets.len())?, set_fact(fact, size)?)),
            // Version 1 names a cage by its first cell.
            ["cage", start, ref fact @ ..] => {
                let start = self.cell(start)?;
                let cage = self.rules.cages().find(|cage| cage.cells()[0] == start);
                let cage = Constraint::Cage(cage.ok_or_else(|| format!("no cage starts in {start}"))?.clone());
                if self.sets.last() != Set::of(&cage, size).as_ref() {
                    self.name_set(&cage)?;
                }
                Ok(Fact::Set(self.sets.len() - 1, set_fact(fact, size)?))
            }
            _ => Err("the variable is about no digit, sum or set".into()),
        }
    }

    fn term(&self, words: &[&str]) -> Result<(Term, i32), Flaw> {
        let [coefficient, operand] = words else { return Err("the sum ends in a coefficient".into()) };
        let term = match operand.split_at_checked(1) {
            Some(("s", sum)) => Term::Sum(index(sum, self.sums.count())?),
            Some(("v", variable)) => Term::Atom(Atom::Fact(self.facts[index(variable, self.facts.len())?])),
            _ => Term::Atom(Atom::Digit(self.cell(operand)?)),
        };
        Ok((term, number(coefficient)?))
    }

    fn cell(&self, word: &str) -> Result<Cell, Flaw> {
        let cell = word.parse().ok().filter(|cell: &Cell| cell.checked_index(self.rules.size()).is_ok());
        cell.ok_or_else(|| "expected a cell of the board".into())
    }
}

fn set_fact(words: &[&str], size: usize) -> Result<SetFact, Flaw> {
    let about_digit = |verb: &str, digit: &str, below| {
        Ok(SetFact::Digit { digit: index(digit, size)? as u8 + 1, held: verb == "holds", below })
    };
    match *words {
        [verb @ ("holds" | "lacks"), digit] => about_digit(verb, digit, None),
        [verb @ ("holds" | "lacks"), digit, "count", count, "sum", sum] => {
            about_digit(verb, digit, Some((number(count)?, number(sum)?)))
        }
        ["counts", place] => Ok(SetFact::Counts(index(place, size)?)),
        ["size", count] => Ok(SetFact::Size(number(count)?)),
        _ => Err("expected \"holds\", \"lacks\", \"counts\" or \"size\", and its numbers".into()),
    }
}

/// A number from 1 to `most`, less one.
fn index(word: &str, most: usize) -> Result<usize, Flaw> {
    let stated: usize = number(word)?;
    if (1..=most).contains(&stated) { Ok(stated - 1) } else { Err(format!("{stated} is not from 1 to {most}")) }
}
