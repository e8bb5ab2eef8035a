//! Sums that a formula names, and the values that each can have in a solution.

use super::board::Board;
use super::facts::{Fact, Supposition};
use super::lines::{Flaw, TOO_LARGE};
use crate::puzzle::Cell;
use itertools::Itertools;
use std::collections::BTreeMap;

/// No number may be larger, so that none overflows when it is multiplied by a coefficient and added to another.
const LARGEST_NUMBER: i64 = 1 << 40;

const LARGEST_COEFFICIENT: u32 = 1 << 20;

/// All the sums of a formula may take this many steps to work out, which bounds their memory too.
const MOST_WORK: usize = 64_000_000;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Atom {
    /// The cell's digit.
    Digit(Cell),
    /// 1 if it is true, else 0.
    Fact(Fact),
}

#[derive(Clone, Copy)]
pub(super) enum Term {
    Atom(Atom),
    /// An earlier sum.
    Sum(usize),
}

/// A sum multiplied out: its atoms in order, each with a coefficient that is not 0.
type Form = Vec<(Atom, i64)>;

struct Sum {
    terms: Vec<(Term, i32)>,
    form: Form,
    /// Every value that it has in some solution, and perhaps more, in ascending order.
    values: Vec<i64>,
}

#[derive(Default)]
pub(super) struct Sums {
    sums: Vec<Sum>,
    /// Forms that have one of these values in every solution.
    known: BTreeMap<Form, Vec<i64>>,
    work: usize,
}

impl Sums {
    pub fn count(&self) -> usize {
        self.sums.len()
    }

    /// Notes that the terms add up to one of the totals.
    pub fn know(&mut self, terms: impl IntoIterator<Item = (Atom, i64)>, totals: &[i64]) {
        let form = collect(terms);
        for sign in [1, -1] {
            let signed = form.iter().map(|&(atom, coefficient)| (atom, sign * coefficient)).collect();
            let totals = totals.iter().map(|total| sign * total).sorted().collect_vec();
            self.known.entry(signed).or_insert_with(|| totals.clone()).retain(|total| totals.contains(total));
        }
    }

    /// Whether the terms are known to have no other total.
    pub fn must_total(&self, terms: impl IntoIterator<Item = (Atom, i64)>, total: i64) -> bool {
        self.known.get(&collect(terms)).is_some_and(|totals| totals.iter().all(|&each| each == total))
    }

    /// Names the next sum. If it can have just one value, that is known of its form from then on: this is how a
    /// formula derives a sum from others. `work` is that of the sums of all scopes so far.
    pub fn name(&mut self, terms: Vec<(Term, i32)>, board: &Board, work: &mut usize) -> Result<(), Flaw> {
        self.work = *work;
        let digits = board.geometry.digits().map(i64::from).collect_vec();
        if terms.iter().any(|(_, coefficient)| coefficient.unsigned_abs() > LARGEST_COEFFICIENT) {
            return Err("a coefficient is too large".into());
        }
        let form = self.multiply_out(&terms)?;
        let mut values = self.add_up(&terms, self.known.get(&form).cloned(), &digits)?;
        *work = self.work;
        let plain = |&(atom, coefficient): &(Atom, i64)| match atom {
            Atom::Digit(cell) if coefficient == 1 => Some(cell),
            _ => None,
        };
        if form.iter().map(plain).collect::<Option<Vec<Cell>>>().is_some_and(|cells| board.are_all_apart(&cells)) {
            let (least, most): (i64, i64) =
                (digits.iter().take(form.len()).sum(), digits.iter().rev().take(form.len()).sum());
            values.retain(|value| (least..=most).contains(value));
        }
        if values.len() <= 1 {
            self.know(form.iter().copied(), &values);
        }
        self.sums.push(Sum { terms, form, values });
        Ok(())
    }

    fn multiply_out(&mut self, terms: &[(Term, i32)]) -> Result<Form, Flaw> {
        let mut form = Form::new();
        for &(term, coefficient) in terms {
            let atoms = match term {
                Term::Atom(atom) => &[(atom, 1)][..],
                Term::Sum(sum) => &self.sums[sum].form,
            };
            form = collect(atoms.iter().map(|&(atom, each)| (atom, each * i64::from(coefficient))).chain(form));
            self.spend(form.len(), form.iter().map(|&(_, coefficient)| coefficient))?;
        }
        // A stored atom takes the room of several values.
        self.spend(8 * form.len(), std::iter::empty()).map(|()| form)
    }

    /// The values that the terms can make; only those among the `known` ones, if any are.
    fn add_up(&mut self, terms: &[(Term, i32)], known: Option<Vec<i64>>, digits: &[i64]) -> Result<Vec<i64>, Flaw> {
        let mut totals = vec![0];
        for (at, &(term, coefficient)) in terms.iter().enumerate() {
            let values = match term {
                Term::Atom(Atom::Digit(_)) => digits.to_vec(),
                Term::Atom(Atom::Fact(_)) => vec![0, 1],
                Term::Sum(sum) => self.sums[sum].values.clone(),
            };
            let values = values.iter().map(|value| value * i64::from(coefficient)).collect_vec();
            self.spend(values.len(), values.iter().copied())?;
            totals = match &known {
                Some(known) if at + 1 == terms.len() => {
                    let is_made =
                        |total: &i64| values.iter().any(|value| totals.binary_search(&(total - value)).is_ok());
                    known.iter().copied().filter(is_made).collect()
                }
                _ => {
                    self.spend(totals.len().saturating_mul(values.len()), totals.iter().copied())?;
                    totals.iter().cartesian_product(&values).map(|(a, b)| a + b).sorted_unstable().dedup().collect()
                }
            };
        }
        totals.retain(|total| known.as_ref().is_none_or(|known| known.contains(total)));
        self.spend(1, totals.iter().copied()).map(|()| totals)
    }

    fn spend(&mut self, work: usize, mut numbers: impl Iterator<Item = i64>) -> Result<(), Flaw> {
        self.work = self.work.saturating_add(work);
        let is_small = self.work <= MOST_WORK && numbers.all(|number| number.abs() <= LARGEST_NUMBER);
        if is_small { Ok(()) } else { Err(format!("the sums {TOO_LARGE}")) }
    }

    /// Whether the sum has no value that suits both what is supposed of it and what is supposed of its terms.
    pub fn refute(&self, sum: usize, supposed: &Supposition) -> bool {
        let (mut least, mut most) = (0, 0);
        for &(term, coefficient) in &self.sums[sum].terms {
            let range = match term {
                Term::Atom(Atom::Digit(cell)) => ends(supposed.digits(cell).iter().map(i64::from)),
                Term::Atom(Atom::Fact(fact)) => ends((0..=1).filter(|&value| supposed.allows(fact, value == 1))),
                Term::Sum(sum) => ends(self.values_between(sum, i64::MIN, i64::MAX, supposed)),
            };
            let Some(range) = range else { return true };
            let [a, b] = range.map(|value| value * i64::from(coefficient));
            (least, most) = (least + a.min(b), most + a.max(b));
        }
        self.values_between(sum, least, most, supposed).is_empty()
    }

    /// The least and the greatest of the sum's values within these bounds and the supposed ones.
    fn values_between(&self, sum: usize, mut least: i64, mut most: i64, supposed: &Supposition) -> Vec<i64> {
        for &(fact, truth) in &supposed.facts {
            match fact {
                Fact::AtLeast(of, bound) if of == sum && truth => least = least.max(bound),
                Fact::AtLeast(of, bound) if of == sum => most = most.min(bound.saturating_sub(1)),
                _ => {}
            }
        }
        let values = &self.sums[sum].values;
        let values = &values[values.partition_point(|&value| value < least)..];
        let values = &values[..values.partition_point(|&value| value <= most)];
        values.first().into_iter().chain(values.last()).copied().collect()
    }
}

fn ends(values: impl IntoIterator<Item = i64>) -> Option<[i64; 2]> {
    values.into_iter().minmax().into_option().map(<[i64; 2]>::from)
}

fn collect(terms: impl IntoIterator<Item = (Atom, i64)>) -> Form {
    let merge = |a: (Atom, i64), b: (Atom, i64)| if a.0 == b.0 { Ok((a.0, a.1 + b.1)) } else { Err((a, b)) };
    terms.into_iter().sorted().coalesce(merge).filter(|&(_, coefficient)| coefficient != 0).collect()
}
