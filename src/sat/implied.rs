//! Sums that follow from the rules, and that clause learning would take very long to find.
//!
//! Every house has the same total. Taking from a group of houses the sums that mostly lie in it leaves a short sum:
//! what setters call its innies and outies.

use super::geometry::Geometry;
use super::primitive::{Atom, Set, SetShape, Sum};
use crate::puzzle::{Cage, Constraint};
use itertools::Itertools;
use std::collections::HashSet;

/// With no more blocks than this, every group of them is tried. Otherwise only those that are numbered in a row.
const FEW_BLOCKS: usize = 9;

/// Finding implied sums takes time for each term of the stated ones, so those beyond this many go unused.
const MOST_STATED_TERMS: usize = 2000;

/// Likewise for houses.
const MOST_HOUSES: usize = 2000;

/// Sums with larger coefficients are costly enough to encode once.
const LARGEST_COEFFICIENT: i64 = 100;

/// An implied sum with more terms slows propagation by more than it shortens the search.
const LONGEST_IMPLIED_SUM: usize = 5;

/// What is left of one house has different digits, and so says more.
const LONGEST_REST_OF_HOUSE: usize = 8;

/// The shortest are kept.
const MOST_IMPLIED_SUMS: usize = 90;

/// Digits times coefficients add up to the total.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Equation {
    /// Cells in ascending order.
    pub terms: Vec<(usize, i64)>,
    pub total: i64,
}

/// An equation that is the sum of these houses and rules, each times its factor.
pub(super) struct Implied {
    pub equation: Equation,
    pub premises: Vec<(Equation, i64)>,
}

impl Equation {
    fn plain(cells: impl IntoIterator<Item = usize>, total: i64) -> Self {
        Self { terms: cells.into_iter().sorted().map(|cell| (cell, 1)).collect(), total }
    }

    fn of(sum: &Sum) -> Option<Self> {
        let &[total] = &sum.totals[..] else { return None };
        let term = |&(atom, coefficient)| if let Atom::Digit(cell) = atom { Some((cell, coefficient)) } else { None };
        let terms = sum.terms.iter().map(term).collect::<Option<Vec<(usize, i64)>>>()?;
        let terms = terms.into_iter().into_grouping_map().sum().into_iter();
        Some(Self { terms: terms.filter(|&(_, coefficient)| coefficient != 0).sorted().collect(), total })
    }

    pub fn to_sum(&self) -> Sum {
        let terms = self.terms.iter().map(|&(cell, coefficient)| (Atom::Digit(cell), coefficient));
        Sum { terms: terms.collect(), totals: vec![self.total] }
    }

    /// The equation as a cage, if it just adds up digits that must differ.
    pub fn to_cage(&self, geometry: &Geometry) -> Option<Set> {
        let plain = |&(cell, coefficient): &(usize, i64)| (coefficient == 1).then_some(cell);
        let cells: Vec<usize> = self.terms.iter().map(plain).collect::<Option<_>>()?;
        let sum = u32::try_from(self.total).ok().filter(|_| !cells.is_empty() && geometry.must_all_differ(&cells))?;
        let source = Constraint::Cage(Cage::new(sum, cells.iter().map(|&cell| geometry.name(cell))));
        Some(Set { cells, shape: SetShape::Cage(sum), source })
    }
}

/// The sums that the rules state and that others may be derived from, cages first.
pub(super) fn stated(geometry: &Geometry) -> Vec<Equation> {
    let cage = |set: &Set| match set.shape {
        SetShape::Cage(sum) => Some(Equation::plain(set.cells.iter().copied(), sum.into())),
        SetShape::Run | SetShape::Circles | SetShape::Sandwich(_) | SetShape::Prefix(_) => None,
    };
    let primitives = &geometry.primitives;
    let all = primitives.sets.iter().filter_map(cage).chain(primitives.sums.iter().filter_map(Equation::of));
    let is_modest = |equation: &Equation| equation.terms.iter().all(|term| term.1.abs() <= LARGEST_COEFFICIENT);
    let mut terms = 0;
    let has_room = |equation: &Equation| {
        terms += equation.terms.len() + 1;
        terms <= MOST_STATED_TERMS
    };
    all.filter(is_modest).take_while(has_room).collect()
}

/// The total of each house.
pub(super) fn houses(geometry: &Geometry) -> Vec<Equation> {
    let total = (1..=geometry.size()).map(|digit| geometry.face(digit) as i64).sum();
    let houses = geometry.units().iter().filter(|unit| unit.is_house).take(MOST_HOUSES);
    houses.map(|house| Equation::plain(house.cells.iter().map(|&cell| cell.into()), total)).collect()
}

/// For each group of houses, how many they are, and what is left of them without the sums that mostly lie in them.
pub(super) fn innies<'a>(
    geometry: &'a Geometry,
    houses: &'a [Equation],
    stated: &'a [Equation],
) -> impl Iterator<Item = (usize, Remainder<'a>)> {
    groups_of_houses(houses, geometry.size()).into_iter().map(|group| {
        let mut rest = Remainder::of(group.iter().copied(), geometry.cells());
        stated.iter().for_each(|equation| rest.shorten_by(equation));
        (group.len(), rest)
    })
}

pub(super) fn implied(geometry: &Geometry, stated: &[Equation]) -> Vec<Implied> {
    if stated.is_empty() {
        return Vec::new();
    }
    let (size, houses) = (geometry.size(), houses(geometry));
    let mut seen: HashSet<Equation> = stated.iter().chain(&houses).cloned().collect();
    let mut found = Vec::new();
    for (house_count, rest) in innies(geometry, &houses, stated) {
        let equation = rest.equation();
        let is_rest_of_house = house_count == 1 && equation.to_cage(geometry).is_some();
        let longest = if is_rest_of_house { LONGEST_REST_OF_HOUSE } else { LONGEST_IMPLIED_SUM };
        if equation.terms.len() <= longest && seen.insert(equation.clone()) {
            found.push(rest.into_implied(equation));
        }
    }
    found.sort_by_key(|implied| implied.equation.terms.len());
    found.truncate(MOST_IMPLIED_SUMS);
    // A long sum may cover most of some houses.
    for long in stated.iter().filter(|equation| 2 * equation.terms.len() > size) {
        let mut rest = Remainder::of([long], geometry.cells());
        houses.iter().for_each(|house| rest.shorten_by(house));
        let equation = rest.equation();
        if rest.premises.len() > 1 && seen.insert(equation.clone()) {
            found.push(rest.into_implied(equation));
        }
    }
    found
}

/// Rows that lie side by side, columns likewise, groups of boxes or regions, and each further house.
fn groups_of_houses(houses: &[Equation], size: usize) -> Vec<Vec<&Equation>> {
    let mut groups = Vec::new();
    for (family, houses) in houses.chunks(size).enumerate() {
        match family {
            2 if size <= FEW_BLOCKS => groups.extend(houses.iter().powerset().skip(1)),
            0..=2 => groups.extend((1..=size).flat_map(|length| houses.windows(length)).map(Vec::from_iter)),
            _ => groups.extend(houses.iter().map(|house| vec![house])),
        }
    }
    groups
}

/// A sum of equations in the making.
pub(super) struct Remainder<'a> {
    /// One for each cell.
    coefficients: Vec<i64>,
    premises: Vec<(&'a Equation, i64)>,
}

impl<'a> Remainder<'a> {
    fn of(equations: impl IntoIterator<Item = &'a Equation>, cells: usize) -> Self {
        let mut remainder = Self { coefficients: vec![0; cells], premises: Vec::new() };
        equations.into_iter().for_each(|equation| remainder.add(equation, 1));
        remainder
    }

    fn add(&mut self, equation: &'a Equation, factor: i64) {
        equation.terms.iter().for_each(|&(cell, coefficient)| self.coefficients[cell] += factor * coefficient);
        self.premises.push((equation, factor));
    }

    /// Adds or subtracts the equation if that cancels most of its terms.
    fn shorten_by(&mut self, equation: &'a Equation) {
        let pays = |&factor: &i64| {
            let cancels = |&&(cell, coefficient): &&(usize, i64)| self.coefficients[cell] + factor * coefficient == 0;
            2 * equation.terms.iter().filter(cancels).count() > equation.terms.len()
        };
        [-1, 1].into_iter().find(pays).into_iter().for_each(|factor| self.add(equation, factor));
    }

    /// With the sign that makes its first coefficient positive.
    pub fn equation(&self) -> Equation {
        let terms = self.coefficients.iter().copied().enumerate().filter(|&(_, coefficient)| coefficient != 0);
        let sign = terms.clone().next().map_or(1, |(_, coefficient)| coefficient.signum());
        let total: i64 = self.premises.iter().map(|(premise, factor)| premise.total * factor).sum();
        Equation { terms: terms.map(|(cell, coefficient)| (cell, sign * coefficient)).collect(), total: sign * total }
    }

    fn into_implied(self, equation: Equation) -> Implied {
        let premises = self.premises.into_iter().map(|(premise, factor)| (premise.clone(), factor));
        Implied { equation, premises: premises.collect() }
    }
}
