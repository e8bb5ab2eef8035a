//! Sets that a formula names: the digits in those cells of a constraint that count.
//!
//! Every cell of a cage, a renban or counting circles counts, and so does every cell whose different digits are
//! counted. Of an outside clue, those count that it adds up or sees.
//! Both checks here walk through all that a set could be, keeping only the states that the supposition allows.

use super::facts::{SetFact, Supposition, Tally};
use crate::puzzle::{Cell, Constraint, Geometry};
use itertools::Itertools;
use std::collections::BTreeSet;

/// The bits of a sandwich's state: its least and its greatest digit have been passed.
const LOW_CRUST: u8 = 1;
const HIGH_CRUST: u8 = 2;

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Cage,
    Renban,
    Circles,
    Variety,
    Sandwich,
    XSum,
    Skyscraper,
}

#[derive(PartialEq)]
pub(super) struct Set {
    kind: Kind,
    pub cells: Vec<Cell>,
    /// How many digits it has, if the rule says so.
    pub count: Option<u32>,
    sum: Option<u32>,
    lowest: u8,
    highest: u8,
}

/// For each digit from the lowest to one past the greatest, the tallies that the set's smaller digits can make.
pub(super) type Tallies = Vec<BTreeSet<Tally>>;

impl Set {
    pub fn of(constraint: &Constraint, geometry: &Geometry) -> Option<Self> {
        let cells =
            if let Constraint::CountDistinct { cells, .. } = constraint { cells.clone() } else { constraint.cells() };
        let cells = cells.into_iter().unique().collect_vec();
        let length = Some(cells.len() as u32);
        let (kind, count, sum) = match constraint {
            Constraint::Cage(cage) => (Kind::Cage, length, Some(cage.sum())),
            Constraint::Renban { .. } => (Kind::Renban, length, None),
            // Each digit d that is there takes d of the circles.
            Constraint::CountingCircles { .. } => (Kind::Circles, None, length),
            Constraint::CountDistinct { .. } => (Kind::Variety, None, None),
            Constraint::Sandwich { sum, .. } => (Kind::Sandwich, None, Some(*sum)),
            Constraint::XSum { sum, .. } => (Kind::XSum, None, Some(*sum)),
            Constraint::Skyscraper { count, .. } => (Kind::Skyscraper, Some(*count), None),
            _ => return None,
        };
        Some(Self { kind, cells, count, sum, lowest: geometry.lowest(), highest: geometry.highest() })
    }

    pub fn is_outside_clue(&self) -> bool {
        matches!(self.kind, Kind::Sandwich | Kind::XSum | Kind::Skyscraper)
    }

    pub fn tallies(&self) -> Tallies {
        let within = |found: u16, stated: Option<u32>| stated.is_none_or(|stated| u32::from(found) <= stated);
        let mut tallies = vec![BTreeSet::from([(0, 0)])];
        for digit in self.lowest..=self.highest {
            let next = tallies[tallies.len() - 1].iter().flat_map(|&below| self.steps(below, digit));
            let next = next.map(|(_, after)| after);
            tallies.push(next.filter(|&(count, sum)| within(count, self.count) && within(sum, self.sum)).collect());
        }
        let meets = |found: u16, stated: Option<u32>| stated.is_none_or(|stated| u32::from(found) == stated);
        tallies[self.place(self.highest) + 1].retain(|&(count, sum)| meets(count, self.count) && meets(sum, self.sum));
        for digit in (self.lowest..=self.highest).rev() {
            let (earlier, later) = tallies.split_at_mut(self.place(digit) + 1);
            let leads_on = |&below: &Tally| self.steps(below, digit).any(|(_, after)| later[0].contains(&after));
            earlier[earlier.len() - 1].retain(leads_on);
        }
        tallies
    }

    /// How many digits of the board are smaller.
    fn place(&self, digit: u8) -> usize {
        (digit - self.lowest).into()
    }

    /// Whether the digit is held, and the tally then, for each way that the rule leaves open.
    fn steps(&self, (count, sum): Tally, digit: u8) -> impl Iterator<Item = (bool, Tally)> + use<> {
        let is_crust = self.kind == Kind::Sandwich && (digit == 1 || digit == self.highest);
        let would_be_gap = self.kind == Kind::Renban && count > 0 && usize::from(count) < self.cells.len();
        let holding = (!is_crust).then_some((true, (count + 1, sum + u16::from(digit))));
        holding.into_iter().chain((!would_be_gap).then_some((false, (count, sum))))
    }

    /// Whether no set of digits that the rule allows suits the facts. Goes through the digits that they speak of.
    pub fn refute_by_digits(&self, tallies: &Tallies, facts: &[(SetFact, bool)]) -> bool {
        let digit_of = |&(fact, _): &(SetFact, bool)| match fact {
            SetFact::Digit { digit, .. } => Some(digit),
            SetFact::Size(_) => Some(self.highest),
            SetFact::Counts(_) => None,
        };
        let (first, last) =
            facts.iter().filter_map(digit_of).minmax().into_option().unwrap_or((self.lowest, self.lowest));
        let mut reached = Vec::from_iter(tallies[self.place(first)].iter().copied());
        for at in first..=last {
            let suits = |before: Tally, is_held: bool| {
                facts.iter().all(|&(fact, truth)| match fact {
                    SetFact::Digit { digit, held, below } if digit == at => {
                        truth == (held == is_held && below.is_none_or(|below| below == before))
                    }
                    _ => true,
                })
            };
            let next = |before: Tally| self.steps(before, at).filter(move |&(is_held, _)| suits(before, is_held));
            let next = reached.into_iter().flat_map(next).map(|(_, after)| after);
            reached = next.filter(|after| tallies[self.place(at) + 1].contains(after)).sorted().dedup().collect();
        }
        !reached.iter().any(|&(count, _)| suits_size(facts, count))
    }

    /// Whether no digits in the house of an outside clue suit the supposition. Goes through its cells.
    pub fn refute_by_cells(&self, facts: &[(SetFact, bool)], supposed: &Supposition) -> bool {
        // Counting multiplies the states, and a clause about single cells does without it.
        let counts_cells = !facts.iter().any(|(fact, _)| matches!(fact, SetFact::Counts(_)));
        let mut reached = vec![(0, 0)];
        for (place, &cell) in self.cells.iter().enumerate() {
            let step = |(&(state, count), digit): (&(u8, u16), u8)| {
                let (state, counts) = self.read(state, place, digit)?;
                // The house has the digit only here, so the set holds it just if this cell counts.
                let settled = [SetFact::Counts(place), SetFact::Digit { digit, held: true, below: None }];
                let is_allowed = settled.iter().all(|&fact| !facts.contains(&(fact, !counts)));
                is_allowed.then_some((state, count + u16::from(counts && counts_cells)))
            };
            let next = reached.iter().cartesian_product(supposed.digits(cell).iter()).filter_map(step);
            reached = next.sorted_unstable().dedup().collect();
        }
        let has_its_size =
            |count: u16| suits_size(facts, count) && self.count.is_none_or(|stated| stated == u32::from(count));
        let has_both_crusts = |state: u8| self.kind != Kind::Sandwich || state == LOW_CRUST | HIGH_CRUST;
        !reached.iter().any(|&(state, count)| has_both_crusts(state) && (!counts_cells || has_its_size(count)))
    }

    /// The state after one more cell, and whether that cell counts. The state is the crusts passed, the first digit,
    /// or the greatest digit so far.
    fn read(&self, state: u8, place: usize, digit: u8) -> Option<(u8, bool)> {
        match self.kind {
            Kind::Sandwich if digit == 1 || digit == self.highest => {
                let crust = if digit == 1 { LOW_CRUST } else { HIGH_CRUST };
                (state & crust == 0).then_some((state | crust, false))
            }
            Kind::Sandwich => Some((state, state == LOW_CRUST || state == HIGH_CRUST)),
            Kind::XSum if place == 0 => Some((digit, true)),
            Kind::XSum => Some((state, place < usize::from(state))),
            Kind::Skyscraper => Some((state.max(digit), digit > state)),
            Kind::Cage | Kind::Renban | Kind::Circles | Kind::Variety => {
                unreachable!("only an outside clue is read cell by cell")
            }
        }
    }
}

fn suits_size(facts: &[(SetFact, bool)], count: u16) -> bool {
    facts.iter().all(|&(fact, truth)| if let SetFact::Size(size) = fact { truth == (size == count) } else { true })
}
