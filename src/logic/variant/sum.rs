//! Cells that add up to something: cages, arrows, diagonals, and what those leave over of whole houses.

use super::{
    bench::Bench,
    cage::{self, MOST_PLAIN_CELLS, MOST_PLAIN_COMBINATIONS},
    graph::Paths,
};
use crate::logic::bits::{bits, highest, lowest, several};
use itertools::Itertools;
use std::cmp::Reverse;

/// The digits of the cells, each times its factor, add up to the total.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Equation {
    /// Cells in board order, each once, with factors that are not 0.
    pub terms: Vec<(usize, i64)>,
    pub total: i64,
}

impl Equation {
    pub fn new(terms: impl IntoIterator<Item = (usize, i64)>, total: i64) -> Self {
        let by_cell = terms.into_iter().sorted_by_cached_key(|&(cell, _)| cell);
        let merged = by_cell.coalesce(|a, b| if a.0 == b.0 { Ok((a.0, a.1 + b.1)) } else { Err((a, b)) });
        Self { terms: merged.filter(|&(_, factor)| factor != 0).collect(), total }
    }
}

/// Cells with one factor whose digits all differ.
pub struct Addend {
    pub places: Vec<usize>,
    pub factor: i64,
}

/// The addends stand for the groups of the clue from `first_group` on.
pub struct Sum {
    pub addends: Vec<Addend>,
    pub total: i64,
    pub first_group: usize,
}

/// The least and the most that something may come to.
#[derive(Clone, Copy, Default)]
struct Span {
    least: i64,
    most: i64,
}

impl Span {
    fn of(masks: &[u32], places: &[usize], factor: i64) -> Self {
        let total =
            |end: fn(u32) -> usize| places.iter().map(|&place| end(masks[place]) as i64 + 1).sum::<i64>() * factor;
        let (a, b) = (total(lowest), total(highest));
        Self { least: a.min(b), most: a.max(b) }
    }

    fn plus(self, other: Self) -> Self {
        Self { least: self.least + other.least, most: self.most + other.most }
    }

    fn contains(self, value: i64) -> bool {
        (self.least..=self.most).contains(&value)
    }
}

/// An addend, or one cell of it, with the ways to fill it. A state is a set of digits, with their sum above them.
struct Filled<'a> {
    places: &'a [usize],
    factor: i64,
    span: Span,
    paths: Paths,
    group: Option<usize>,
}

fn sum_of(state: u64) -> i64 {
    (state >> 32) as i64
}

impl Sum {
    /// Whether it can be made.
    pub fn narrow(&self, masks: &mut [u32], bench: &mut Bench) -> bool {
        if let [Addend { places, factor: 1 }] = &self.addends[..]
            && let Some(is_made) = cage::narrow(places, self.total, masks, self.first_group, bench)
        {
            return is_made;
        }
        let span = |addend: &Addend| Span::of(masks, &addend.places, addend.factor);
        let whole = self.addends.iter().map(span).fold(Span::default(), Span::plus);
        if !whole.contains(self.total) {
            return false;
        }
        let empty = |is_added: bool| {
            let side = self.addends.iter().filter(|addend| (addend.factor > 0) == is_added);
            side.flat_map(|addend| &addend.places).filter(|&&place| several(masks[place])).count()
        };
        let is_short = empty(true).max(empty(false)) <= MOST_PLAIN_CELLS;

        bench.graph.clear();
        let mut all = Vec::with_capacity(self.addends.len());
        for (group, Addend { places, factor }) in (self.first_group..).zip(&self.addends) {
            match self.fill(places, *factor, whole, masks, bench) {
                Some(filled) => all.push(Filled { group: Some(group), ..filled }),
                // On a large board there may be too many sets of digits. Then the digits are let repeat.
                None => all.extend(places.chunks(1).filter_map(|one| self.fill(one, *factor, whole, masks, bench))),
            }
        }
        bench.work += 2 * bench.graph.size() + 20 * all.len() as u64;

        let mut combinations = 1_usize;
        for (filled, fits) in all.iter().zip(self.fitting(&all, whole, bench)) {
            bench.graph.keep(&filled.paths, filled.places, masks, |state| fits(sum_of(state) * filled.factor));
            let (count, needs) = bench.graph.kept_ends(&filled.paths).fold((0, !0), |(n, all), set| (n + 1, all & set));
            combinations = combinations.saturating_mul(count);
            if let Some(group) = filled.group {
                bench.needs[group] = needs as u32;
            }
        }
        bench.is_intricate |= !is_short && combinations > MOST_PLAIN_COMBINATIONS;
        combinations > 0
    }

    /// The ways to fill some cells with different digits, but for those that the other cells plainly cannot complete.
    fn fill<'a>(
        &self,
        places: &'a [usize],
        factor: i64,
        whole: Span,
        masks: &[u32],
        bench: &mut Bench,
    ) -> Option<Filled<'a>> {
        let span = Span::of(masks, places, factor);
        // For each count of cells filled, what those may add up to.
        let mut room = [Span::default(); u32::BITS as usize];
        let mut left = Span { least: self.total - whole.most, most: self.total - whole.least };
        for (room, one) in room.iter_mut().zip(places.chunks(1)) {
            let own = Span::of(masks, one, factor);
            left = left.plus(Span { least: own.most, most: own.least });
            *room = left;
        }
        let paths = bench.graph.grow(places, masks, |state, filled, digit| {
            let next = (state | 1 << digit) + ((digit as u64 + 1) << 32);
            (state >> digit & 1 == 0 && room.get(filled)?.contains(sum_of(next) * factor)).then_some(next)
        })?;
        Some(Filled { places, factor, span, paths, group: None })
    }

    /// For each addend, a test of whether the others can make up for its coming to some value.
    ///
    /// Values are counted from whichever end of `whole` is nearer to the total, so that a set of them fits in one
    /// number. A sum that is far from both ends rules out nothing that [`Self::fill`] has not.
    fn fitting(&self, all: &[Filled], whole: Span, bench: &Bench) -> Vec<impl Fn(i64) -> bool + use<>> {
        let is_from_least = self.total - whole.least <= whole.most - self.total;
        let gap = if is_from_least { self.total - whole.least } else { whole.most - self.total };
        let is_loose = gap >= i64::from(u128::BITS);
        let offset = move |span: Span, value: i64| if is_from_least { value - span.least } else { span.most - value };
        let offsets = |filled: &Filled| {
            let values = bench.graph.states[filled.paths.ends.clone()].iter().map(|&end| sum_of(end) * filled.factor);
            let near = values.map(|value| offset(filled.span, value)).filter(|&offset| offset <= gap && !is_loose);
            near.fold(0_u128, |set, offset| set | 1 << offset)
        };
        let own = all.iter().map(offsets).collect_vec();
        // What the addends before each may come to, and what those and it may come to if the rest are to close the gap.
        let mut before = vec![1_u128];
        for (index, &set) in own.iter().enumerate() {
            before.push(members(set).fold(0, |sums, by| sums | before[index] << by));
        }
        let mut wanted = if is_loose { 0 } else { 1_u128 << gap };
        let mut tests = Vec::with_capacity(all.len());
        for (index, filled) in all.iter().enumerate().rev() {
            let (span, before, after) = (filled.span, before[index], wanted);
            tests.push(move |value| {
                is_loose || offset(span, value) <= gap && before << offset(span, value) & after != 0
            });
            wanted = members(own[index]).fold(0, |sums, by| sums | after >> by);
        }
        tests.reverse();
        tests
    }
}

/// The set bits, lowest first.
fn members(set: u128) -> impl Iterator<Item = u32> {
    let without_lowest = |&rest: &u128| Some(rest & rest.wrapping_sub(1));
    std::iter::successors(Some(set), without_lowest).take_while(|&rest| rest != 0).map(u128::trailing_zeros)
}

/// The sets of different digits, one from each mask, that add up to `total`; `None` if there are more than `most`.
pub fn combinations(masks: &[u32], total: i64, most: usize) -> Option<Vec<u32>> {
    const MOST_TRIED: usize = 1000;
    let sum = |set: u32| bits(set).map(|digit| digit as i64 + 1).sum::<i64>();
    let mut sets = vec![0];
    for &mask in masks {
        let longer = sets.iter().flat_map(|&set| bits(mask & !set).map(move |digit| set | 1 << digit));
        sets = longer.filter(|&set| sum(set) <= total).unique().collect();
        if sets.len() > MOST_TRIED {
            return None;
        }
    }
    sets.retain(|&set| sum(set) == total);
    // The set with the lowest digit that the other lacks comes first.
    sets.sort_by_cached_key(|&set| Reverse(set.reverse_bits() as usize));
    (sets.len() <= most).then_some(sets)
}
