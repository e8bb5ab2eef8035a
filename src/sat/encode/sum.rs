//! Linear sums, as trees of adders in the order encoding: a variable for "this partial sum is at least that".
//!
//! Unit propagation then keeps every bound tight, and a learnt clause can speak of a range of values. Sums with a part
//! in common share its adders.

use super::distinct;
use super::encoder::{Bit, Encoder, Help};
use super::order::at_least;
use crate::sat::geometry::Geometry;
use crate::sat::limits::Encoded;
use crate::sat::primitive::{Atom, Sum, bits};
use itertools::Itertools;
use std::collections::{BTreeMap, HashMap};
use std::fmt::Write;

/// An operand and its coefficient.
type Term = (Operand, i64);

/// If the bit is true, a term is at least the value.
type Floor = (i64, Bit);

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Operand {
    Digit(usize),
    /// 0 or 1.
    Bit(Bit),
    Adder(usize),
}

struct Adder {
    /// Two at most.
    terms: Vec<Term>,
    /// Those that its terms can make, or those that a rule allows, in ascending order.
    values: Vec<i64>,
    /// The adders above it fail outside these bounds, so the values there need not be told apart.
    least: i64,
    most: i64,
    /// "It is at least this", in ascending order.
    thresholds: Vec<(i64, Bit)>,
}

/// Each comes after its terms.
#[derive(Default)]
pub(super) struct Adders {
    adders: Vec<Adder>,
    by_leaves: HashMap<Vec<Term>, usize>,
}

impl Adders {
    pub fn require(&mut self, encoder: &mut Encoder, sum: &Sum) -> Encoded {
        let term = |&(atom, coefficient): &(Atom, i64)| match atom {
            Atom::Digit(cell) => (Operand::Digit(cell), coefficient),
            Atom::Holds(cell, digit) => (Operand::Bit(encoder.holds(cell, digit)), coefficient),
        };
        let terms = sum.terms.iter().map(term).collect();
        self.require_terms(encoder, terms, &sum.totals)
    }

    /// The bits that are true are `count` in number, plus the digit of `cell` if there is one.
    pub fn require_count(&mut self, encoder: &mut Encoder, bits: &[Bit], cell: Option<usize>, count: i64) -> Encoded {
        let terms = bits.iter().map(|&bit| (Operand::Bit(bit), 1)).chain(cell.map(|cell| (Operand::Digit(cell), -1)));
        self.require_terms(encoder, terms.collect(), &[count])
    }

    fn require_terms(&mut self, encoder: &mut Encoder, terms: Vec<Term>, totals: &[i64]) -> Encoded {
        let (mut leaves, mut decided) = (BTreeMap::<Operand, i64>::new(), 0);
        for (operand, coefficient) in terms {
            // The proof checker knows a sum by all its cells, even on a board of one digit.
            let is_named = encoder.is_certified() && matches!(operand, Operand::Digit(_));
            match self.values(encoder, operand)[..] {
                [value] if !is_named => decided += coefficient * value,
                _ => *leaves.entry(operand).or_default() += coefficient,
            }
        }
        let leaves = leaves.into_iter().filter(|&(_, coefficient)| coefficient != 0).collect_vec();
        let totals = totals.iter().map(|total| total - decided).collect();
        self.adder(encoder, &leaves, Some(totals)).map(drop)
    }

    /// The adder for these leaves, which are in ascending order.
    fn adder(&mut self, encoder: &mut Encoder, leaves: &[Term], totals: Option<Vec<i64>>) -> Encoded<usize> {
        if let Some(&known) = self.by_leaves.get(leaves) {
            self.adders[known].values.retain(|value| totals.as_ref().is_none_or(|totals| totals.contains(value)));
            return Ok(known);
        }
        encoder.spend(leaves.len())?;
        let halves = split(encoder, leaves).into_iter().filter(|half| !half.is_empty()).collect_vec();
        let terms = halves.into_iter().map(|half| self.term(encoder, half)).collect::<Encoded<Vec<Term>>>()?;
        let values = match totals {
            Some(totals) => totals,
            None => self.possible_values(encoder, &terms, leaves)?,
        };
        self.adders.push(Adder { terms, values, least: i64::MIN, most: i64::MAX, thresholds: Vec::new() });
        self.by_leaves.insert(leaves.to_vec(), self.adders.len() - 1);
        Ok(self.adders.len() - 1)
    }

    /// The leaves, which have one sign, as a single term.
    fn term(&mut self, encoder: &mut Encoder, mut leaves: Vec<Term>) -> Encoded<Term> {
        if let [leaf] = leaves[..] {
            return Ok(leaf);
        }
        let sign = leaves[0].1.signum();
        leaves.iter_mut().for_each(|(_, coefficient)| *coefficient *= sign);
        leaves.sort_unstable();
        Ok((Operand::Adder(self.adder(encoder, &leaves, None)?), sign))
    }

    fn possible_values(&self, encoder: &mut Encoder, terms: &[Term], leaves: &[Term]) -> Encoded<Vec<i64>> {
        let mut sums = vec![0];
        for &(operand, coefficient) in terms {
            let values = self.values(encoder, operand);
            encoder.spend(sums.len().saturating_mul(values.len()))?;
            sums = sums.iter().cartesian_product(&values).map(|(sum, value)| sum + coefficient * value).collect();
            sums.sort_unstable();
            sums.dedup();
        }
        if let Some(cells) = plain_cells(leaves).filter(|cells| encoder.geometry.must_all_differ(cells)) {
            let any = cells.iter().fold(0, |any, &cell| any | encoder.candidates[cell]);
            let digits = bits(any).map(|bit| encoder.geometry.face(bit + 1) as i64).collect_vec();
            let (least, most): (i64, i64) =
                (digits.iter().take(cells.len()).sum(), digits.iter().rev().take(cells.len()).sum());
            sums.retain(|sum| (least..=most).contains(sum));
        }
        Ok(sums)
    }

    fn values(&self, encoder: &Encoder, operand: Operand) -> Vec<i64> {
        match operand {
            Operand::Digit(cell) => encoder.digits(cell).map(|digit| encoder.geometry.face(digit) as i64).collect(),
            Operand::Bit(Bit::Known(truth)) => vec![truth.into()],
            Operand::Bit(Bit::Open(_)) => vec![0, 1],
            Operand::Adder(adder) => self.adders[adder].values.clone(),
        }
    }

    /// Writes the clauses of all that has been required.
    pub fn encode(mut self, encoder: &mut Encoder) -> Encoded {
        let first = encoder.sums_named() + 1;
        self.adders.iter().for_each(|adder| name(encoder, &adder.terms, first));
        if let Some(impossible) = self.adders.iter().position(|adder| adder.values.is_empty()) {
            let any = encoder.helper(format_args!("sum {} >= 0", first + impossible));
            return [any, !any].into_iter().try_for_each(|bit| encoder.clause([bit]));
        }
        (0..self.adders.len()).rev().for_each(|index| self.bound_terms(encoder, index));
        for index in 0..self.adders.len() {
            self.adders[index].thresholds = thresholds(encoder, &self.adders[index], first + index)?;
            self.push_floors_up(encoder, index, 1)?;
            self.push_floors_up(encoder, index, -1)?;
        }
        // In a killer the cages' diagrams say as much, and more variables only lead the search astray.
        let has_stated_sums = !encoder.geometry.primitives.sums.is_empty();
        if encoder.help() == Help::Thorough && has_stated_sums { self.link_distinct(encoder) } else { Ok(()) }
    }

    fn link_distinct(&self, encoder: &mut Encoder) -> Encoded {
        let plain = self.by_leaves.iter().filter_map(|(leaves, &index)| Some((index, plain_cells(leaves)?)));
        for (index, cells) in plain.sorted() {
            if cells.len() > 1 && encoder.geometry.must_all_differ(&cells) && encoder.has_room_to_spare() {
                distinct::link(encoder, &cells, &self.adders[index].thresholds)?;
            }
        }
        Ok(())
    }

    /// Each term must make up what the other cannot.
    fn bound_terms(&mut self, encoder: &Encoder, index: usize) {
        let Adder { ref terms, ref values, least, most, .. } = self.adders[index];
        let (least, most) = (least.max(values[0]), most.min(values[values.len() - 1]));
        let range = |&(operand, coefficient): &Term| {
            let values = self.values(encoder, operand).into_iter().map(|value| value * coefficient);
            values.minmax().into_option().unwrap_or_default()
        };
        let ranges = terms.iter().map(range).collect_vec();
        for (at, (operand, sign)) in terms.clone().into_iter().enumerate() {
            let Operand::Adder(below) = operand else { continue };
            let (other_least, other_most) = ranges.get(1 - at).copied().unwrap_or_default();
            let (low, high) = (least - other_most, most - other_least);
            let (low, high) = if sign > 0 { (low, high) } else { (-high, -low) };
            let below = &mut self.adders[below];
            (below.least, below.most) = (below.least.max(low), below.most.min(high));
        }
    }

    /// Floors of the two terms give a floor of their sum. With the sign -1 that is so for their ceilings.
    fn push_floors_up(&self, encoder: &mut Encoder, index: usize, sign: i64) -> Encoded {
        let adder = &self.adders[index];
        let [first, second] = [0, 1].map(|at| match adder.terms.get(at) {
            Some(&(operand, coefficient)) => self.floors(encoder, operand, coefficient * sign),
            None => Ok(vec![(0, Bit::Known(true))]),
        });
        let (first, second) = (first?, second?);
        // To be past a threshold it is enough to exceed the last value before it.
        let mut goals = floors(&adder.values, &adder.thresholds, -sign);
        goals.iter_mut().for_each(|goal| *goal = (1 - goal.0, !goal.1));
        goals.reverse();
        for &(floor, premise) in &first {
            let mut rest = &goals[..];
            while let Some(&(goal, _)) = rest.first()
                && let Some(&(other, other_premise)) =
                    second.get(second.partition_point(|&(other, _)| floor + other < goal))
            {
                let reached = rest.partition_point(|&(goal, _)| goal <= floor + other);
                encoder.clause([!premise, !other_premise, rest[reached - 1].1])?;
                rest = &rest[reached..];
            }
        }
        Ok(())
    }

    /// What the operand's variables say of it times the coefficient, from the weakest that may be in doubt.
    fn floors(&self, encoder: &mut Encoder, operand: Operand, coefficient: i64) -> Encoded<Vec<Floor>> {
        let values = self.values(encoder, operand);
        let thresholds = match operand {
            Operand::Digit(cell) => {
                let geometry = encoder.geometry;
                let threshold = |&face: &i64| Ok((face, at_least(encoder, cell, geometry.ordinal(face as usize))?));
                values.iter().map(threshold).collect::<Encoded<_>>()?
            }
            Operand::Bit(bit) => vec![(1, bit)],
            Operand::Adder(adder) => self.adders[adder].thresholds.clone(),
        };
        let least = (values[0] * coefficient).min(values[values.len() - 1] * coefficient);
        let mut all = vec![(least, Bit::Known(true))];
        all.extend(floors(&values, &thresholds, coefficient).into_iter().filter(|&(floor, _)| floor > least));
        all.retain(|&(_, premise)| premise != Bit::Known(false));
        let certain = all.iter().rposition(|&(_, premise)| premise == Bit::Known(true)).unwrap_or(0);
        Ok(all.split_off(certain))
    }
}

/// What each threshold says of a number with those values, times the coefficient, in ascending order.
fn floors(values: &[i64], thresholds: &[(i64, Bit)], coefficient: i64) -> Vec<Floor> {
    let floor = |&(threshold, reached): &(i64, Bit)| {
        let (below, above) = values.split_at(values.partition_point(|&value| value < threshold));
        let (value, premise) = if coefficient > 0 { (above.first()?, reached) } else { (below.last()?, !reached) };
        Some((value * coefficient, premise))
    };
    thresholds.iter().filter_map(floor).sorted().collect()
}

/// One for each value within the adder's bounds, and one for being past them.
fn thresholds(encoder: &mut Encoder, adder: &Adder, number: usize) -> Encoded<Vec<(i64, Bit)>> {
    let Adder { values, least, most, .. } = adder;
    let (lowest, highest) = (values[0], values[values.len() - 1]);
    let past = values.iter().copied().find(|value| value > most).unwrap_or(highest + 1);
    let within = values.iter().copied().filter(|value| (least..=most).contains(&value)).collect_vec();
    let mut thresholds: Vec<(i64, Bit)> = Vec::new();
    for value in within.iter().copied().chain([past]) {
        // The checker looks at one adder at a time, so for it the bounds must be variables that propagation settles.
        let reached = match (value == past, thresholds.is_empty()) {
            (true, _) if !encoder.is_certified() => Bit::Known(false),
            (_, true) if !encoder.is_certified() => Bit::Known(true),
            _ => encoder.helper(format_args!("sum {number} >= {value}")),
        };
        if value == lowest || value > highest {
            encoder.clause([if value == lowest { reached } else { !reached }])?;
        }
        thresholds.last().into_iter().try_for_each(|&(_, lower)| encoder.clause([!reached, lower]))?;
        thresholds.push((value, reached));
    }
    if within.is_empty() && !encoder.is_certified() {
        encoder.clause([])?;
    }
    Ok(thresholds)
}

/// Parts the positive leaves from the negative ones, or else keeps together cells that must differ, whose sum has
/// tighter bounds.
fn split(encoder: &Encoder, leaves: &[Term]) -> [Vec<Term>; 2] {
    let (positive, negative): (Vec<Term>, Vec<Term>) = leaves.iter().partition(|&&(_, coefficient)| coefficient > 0);
    if !positive.is_empty() && !negative.is_empty() {
        return [positive, negative];
    }
    let groupings = [Geometry::block_of, Geometry::row_of, Geometry::column_of].map(|house_of| {
        let place = |&&(operand, coefficient): &&Term| match operand {
            Operand::Digit(cell) => (coefficient, house_of(encoder.geometry, cell)),
            Operand::Bit(_) | Operand::Adder(_) => (coefficient, 0),
        };
        cliques(encoder.geometry, leaves.iter().sorted_by_key(place))
    });
    let pairs_together = |cliques: &Vec<Vec<Term>>| cliques.iter().map(|clique| clique.len().pow(2)).sum::<usize>();
    let cliques = groupings.into_iter().max_by_key(pairs_together).unwrap_or_default();
    let borders = (1..cliques.len()).map(|border| cliques[..border].iter().map(Vec::len).sum::<usize>());
    let middle = borders.min_by_key(|border| (2 * border).abs_diff(leaves.len())).unwrap_or(leaves.len() / 2);
    let mut first = cliques.concat();
    let second = first.split_off(middle);
    [first, second]
}

/// Puts each leaf with the first group of cells that it must differ from.
fn cliques<'a>(geometry: &Geometry, leaves: impl Iterator<Item = &'a Term>) -> Vec<Vec<Term>> {
    let belong_together = |a: &Term, b: &Term| match (a.0, b.0) {
        (Operand::Digit(first), Operand::Digit(second)) => a.1 == b.1 && geometry.must_differ(first, second),
        _ => false,
    };
    let mut cliques: Vec<Vec<Term>> = Vec::new();
    for leaf in leaves {
        match cliques.iter_mut().find(|clique| clique.iter().all(|member| belong_together(member, leaf))) {
            Some(clique) => clique.push(*leaf),
            None => cliques.push(vec![*leaf]),
        }
    }
    cliques
}

/// The cells, if the leaves are just their digits.
fn plain_cells(leaves: &[Term]) -> Option<Vec<usize>> {
    leaves.iter().map(|leaf| if let (Operand::Digit(cell), 1) = *leaf { Some(cell) } else { None }).collect()
}

/// Defines the next sum. `first` is the number of the first adder.
fn name(encoder: &mut Encoder, terms: &[Term], first: usize) {
    let mut text = String::new();
    for &(operand, coefficient) in terms.iter().filter(|_| encoder.is_certified()) {
        let written = match operand {
            Operand::Digit(cell) => write!(text, " {coefficient} {}", encoder.geometry.name(cell)),
            Operand::Bit(Bit::Open(literal)) => write!(text, " {coefficient} v{}", literal.to_dimacs()),
            Operand::Bit(Bit::Known(_)) => unreachable!("what is decided is no leaf"),
            Operand::Adder(adder) => write!(text, " {coefficient} s{}", first + adder),
        };
        written.expect("a string takes any text");
    }
    encoder.name_sum(&text);
}
