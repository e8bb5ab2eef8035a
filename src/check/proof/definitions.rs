//! Reads the comments that name sums, sets and diagrams and give the helper variables their meanings.
//!
//! Any meaning is safe, since a solution settles its truth.

use super::board::Board;
use super::facts::{Fact, SetFact, WalkFact};
use super::lines::{Flaw, number};
use super::parts::MOST_PARTS;
use super::scope::{Fork, PUZZLE, Scope};
use super::sets::Set;
use super::sums::{Atom, Term};
use super::walks::{Diagram, MOST_STEPS};
use crate::puzzle::{Cell, Constraint, Digits, Rules};
use std::collections::HashSet;

pub(super) struct Definitions<'a> {
    pub board: Board<'a>,
    /// The meaning of every variable, those for the cells first, each with the scope that defined it.
    pub facts: Vec<(Fact, usize)>,
    pub scopes: Vec<Scope<'a>>,
    pub diagrams: Vec<Diagram>,
    /// The scope that further definitions are about.
    within: usize,
    named_branches: HashSet<(Fork, usize)>,
    parts_left: usize,
    steps_left: usize,
    sum_work: usize,
}

impl<'a> Definitions<'a> {
    pub fn new(rules: &'a Rules) -> Self {
        let (board, mut parts_left) = (Board::new(rules), MOST_PARTS);
        Self {
            facts: board.choices().map(|(cell, digit)| (Fact::Among(cell, Digits::only(digit)), PUZZLE)).collect(),
            scopes: vec![Scope::new(&board, rules.constraints(), None, &mut parts_left)],
            diagrams: Vec::new(),
            within: PUZZLE,
            named_branches: HashSet::new(),
            parts_left,
            steps_left: MOST_STEPS,
            sum_work: 0,
            board,
        }
    }

    /// Takes the words after `c`, the first of which is `var`, `sum`, `set`, `walk` or `within`.
    pub fn read(&mut self, words: &[&str]) -> Result<(), Flaw> {
        let is_next = |word: &str, count: usize| number(word) == Ok(count + 1);
        let (sums, sets) = (self.scope().sums.count(), self.scope().sets.len());
        match *words {
            ["var", stated, ref meaning @ ..] if is_next(stated, self.facts.len()) => {
                let fact = self.fact(meaning)?;
                self.facts.push((fact, self.within));
            }
            ["sum", stated, "=", ref terms @ ..] if is_next(stated, sums) => {
                let terms = terms.chunks(2).map(|term| self.term(term)).collect::<Result<_, _>>()?;
                self.scopes[self.within].sums.name(terms, &self.board, &mut self.sum_work)?;
            }
            ["set", stated, json] if is_next(stated, sets) => {
                let constraint = serde_json::from_str(json).map_err(|_| "the set is not a constraint in JSON")?;
                self.scopes[self.within].name_set(&self.board, &constraint)?;
            }
            ["walk", stated, "rule", rule, json] if is_next(stated, self.diagrams.len()) => {
                let (rule, digits) = (self.rule(rule)?, self.board.geometry.digit_set());
                self.diagrams.push(Diagram::new(self.within, rule, json, digits, &mut self.steps_left)?);
            }
            ["within", variable] => match self.facts[index(variable, self.facts.len())?] {
                (Fact::Branch(scope), _) => self.within = scope,
                _ => return Err(format!("variable {variable} is about no branch")),
            },
            _ => {
                let [variable, sum, set, walk] =
                    [self.facts.len(), sums, sets, self.diagrams.len()].map(|last| last + 1);
                return Err(format!(
                    "expected the definition of variable {variable}, sum {sum}, set {set} or walk {walk}"
                ));
            }
        }
        Ok(())
    }

    fn scope(&self) -> &Scope<'a> {
        &self.scopes[self.within]
    }

    fn rule(&self, word: &str) -> Result<&'a Constraint, Flaw> {
        let constraints = self.scope().constraints;
        Ok(&constraints[index(word, constraints.len())?])
    }

    fn fact(&mut self, words: &[&str]) -> Result<Fact, Flaw> {
        match *words {
            ["digit", cell, ">=", least] => {
                Ok(Fact::Among(self.cell(cell)?, (self.digit(least)?..=self.board.geometry.highest()).collect()))
            }
            ["sum", sum, ">=", bound] => Ok(Fact::AtLeast(index(sum, self.scope().sums.count())?, number(bound)?)),
            ["set", set, ref fact @ ..] => Ok(Fact::Set(index(set, self.scope().sets.len())?, self.set_fact(fact)?)),
            ["walk", walk, "layer", layer, ref nodes @ ..] => {
                let walk = index(walk, self.diagrams.len())?;
                Ok(Fact::Walk(walk, walk_fact(index(layer, self.diagrams[walk].layer_count())?, nodes)?))
            }
            ["rule", rule, "branch", branch] => self.name_branch(rule, branch).map(Fact::Branch),
            // Version 1 names a cage by its first cell.
            ["cage", start, ref fact @ ..] => {
                let start = self.cell(start)?;
                let cage = self.board.rules.cages().find(|cage| cage.cells()[0] == start);
                let cage = Constraint::Cage(cage.ok_or_else(|| format!("no cage starts in {start}"))?.clone());
                if self.scope().sets.last() != Set::of(&cage, &self.board.geometry).as_ref() {
                    self.scopes[self.within].name_set(&self.board, &cage)?;
                }
                Ok(Fact::Set(self.scope().sets.len() - 1, self.set_fact(fact)?))
            }
            _ => Err("the variable is about no digit, sum, set, walk or branch".into()),
        }
    }

    /// Returns the index of the branch's scope.
    fn name_branch(&mut self, rule: &str, branch: &str) -> Result<usize, Flaw> {
        let Constraint::Or { of } = self.rule(rule)? else { return Err(format!("rule {rule} has no branches")) };
        let (fork, branch) =
            (Fork { scope: self.within, rule: number(rule)?, branches: of.len() }, index(branch, of.len())?);
        if !self.named_branches.insert((fork, branch)) {
            return Err("the branch has a variable already".into());
        }
        let constraints = if let Constraint::And { of } = &of[branch] { of } else { &of[branch..=branch] };
        self.scopes.push(Scope::new(&self.board, constraints, Some(fork), &mut self.parts_left));
        Ok(self.scopes.len() - 1)
    }

    fn term(&self, words: &[&str]) -> Result<(Term, i32), Flaw> {
        let [coefficient, operand] = words else { return Err("the sum ends in a coefficient".into()) };
        let term = match operand.split_at_checked(1) {
            Some(("s", sum)) => Term::Sum(index(sum, self.scope().sums.count())?),
            Some(("v", variable)) => match self.facts[index(variable, self.facts.len())?] {
                (fact, owner) if owner == self.within || !fact.is_local() => Term::Atom(Atom::Fact(fact)),
                _ => return Err(format!("variable {variable} belongs to another branch")),
            },
            _ => Term::Atom(Atom::Digit(self.cell(operand)?)),
        };
        Ok((term, number(coefficient)?))
    }

    fn cell(&self, word: &str) -> Result<Cell, Flaw> {
        let cell = word.parse().ok().filter(|&cell| self.board.geometry.index(cell).is_some());
        cell.ok_or_else(|| "expected a cell of the board".into())
    }

    fn digit(&self, word: &str) -> Result<u8, Flaw> {
        let digit = Some(number(word)?).filter(|digit| self.board.geometry.digits().contains(digit));
        digit.ok_or_else(|| "expected a digit of the board".into())
    }

    fn set_fact(&self, words: &[&str]) -> Result<SetFact, Flaw> {
        let about_digit = |verb: &str, digit: &str, below| {
            Ok(SetFact::Digit { digit: self.digit(digit)?, held: verb == "holds", below })
        };
        match *words {
            [verb @ ("holds" | "lacks"), digit] => about_digit(verb, digit, None),
            [verb @ ("holds" | "lacks"), digit, "count", count, "sum", sum] => {
                about_digit(verb, digit, Some((number(count)?, number(sum)?)))
            }
            ["counts", place] => Ok(SetFact::Counts(index(place, self.board.geometry.digit_count())?)),
            ["size", count] => Ok(SetFact::Size(number(count)?)),
            _ => Err("expected \"holds\", \"lacks\", \"counts\" or \"size\", and its numbers".into()),
        }
    }
}

fn walk_fact(layer: usize, words: &[&str]) -> Result<WalkFact, Flaw> {
    match *words {
        ["from", from] => Ok(WalkFact::Passes(layer, number(from)?)),
        ["to", to] => Ok(WalkFact::Passes(layer + 1, number(to)?)),
        ["from", from, "to", to] => Ok(WalkFact::Takes(layer, number(from)?, number(to)?)),
        _ => Err("expected \"from\", \"to\" or both, each with a node".into()),
    }
}

/// A number from 1 to `most`, less one.
fn index(word: &str, most: usize) -> Result<usize, Flaw> {
    let stated: usize = number(word)?;
    if (1..=most).contains(&stated) { Ok(stated - 1) } else { Err(format!("{stated} is not from 1 to {most}")) }
}
