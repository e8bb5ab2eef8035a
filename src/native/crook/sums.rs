//! Killer cages, the further sums that follow from them, and what a sum says about its cells.

use super::layout::Layout;
use super::{at_most_one, bits, preemptive};
use crate::puzzle::{Cage, MAX_SIZE, Rules};
use itertools::Itertools;

/// A derived sum over more cells than this says too little to be worth its upkeep, unless its digits all differ.
const MOST_LOOSE_CELLS: usize = 6;
/// Large boards have cages with thousands of combinations. Those wait until the search has thinned them out.
const MOST_COMBINATION_STEPS: u32 = 400;

/// The digits of the first `added` cells, less those of the others, come to `total`.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Sum {
    pub cells: Vec<usize>,
    added: usize,
    total: i64,
    /// Every cell is added, and no digit repeats.
    distinct: bool,
}

/// The cages, with the innies and outies of every unit and of every run of rows or columns.
pub(super) fn sums(rules: &Rules, layout: &Layout) -> Vec<Sum> {
    let size = layout.size;
    let cage = |cage: &Cage| {
        let cells: Vec<usize> = cage.cells().iter().map(|cell| cell.index(size)).collect();
        Sum { added: cells.len(), cells, total: cage.sum().into(), distinct: true }
    };
    let mut sums: Vec<Sum> = rules.cages().iter().map(cage).collect();
    if sums.is_empty() {
        return sums;
    }
    let runs = (0..size).array_combinations().flat_map(|[a, b]| [a..b + 1, size + a..size + b + 1]);
    let mut derived = Vec::new();
    for units in (0..layout.unit_count).map(|unit| unit..unit + 1).chain(runs) {
        let mut inside = vec![false; layout.cell_count];
        units.clone().flat_map(|unit| layout.cells(unit)).for_each(|&cell| inside[usize::from(cell)] = true);
        let total = (units.len() * size * (size + 1) / 2) as i64;
        let policies: [fn(usize, usize) -> bool; 3] = [|_, out| out == 0, |within, out| out < within, |_, _| true];
        derived.extend(policies.into_iter().filter_map(|policy| remainder(&inside, total, &sums, layout, policy)));
    }
    sums.append(&mut derived);
    sums.sort_unstable();
    sums.dedup();
    sums
}

/// What is left of an area's total after taking away the cages that `take` picks by their cells within and without.
fn remainder(
    inside: &[bool],
    mut total: i64,
    cages: &[Sum],
    layout: &Layout,
    take: fn(usize, usize) -> bool,
) -> Option<Sum> {
    let mut signs: Vec<i8> = inside.iter().map(|&inside| inside.into()).collect();
    for cage in cages {
        let within = cage.cells.iter().filter(|&&cell| inside[cell]).count();
        if within > 0 && take(within, cage.cells.len() - within) {
            cage.cells.iter().for_each(|&cell| signs[cell] -= 1);
            total -= cage.total;
        }
    }
    let lead = if signs.contains(&1) { 1 } else { -1 };
    let mut cells: Vec<usize> = signs.iter().positions(|&sign| sign == lead).collect();
    let added = cells.len();
    cells.extend(signs.iter().positions(|&sign| sign == -lead));
    if cells.len() >= layout.size.max(MOST_LOOSE_CELLS + 1) || (cells.is_empty() && total == 0) {
        return None;
    }
    let distinct = added == cells.len() && cells.iter().array_combinations().all(|[&a, &b]| layout.share_a_unit(a, b));
    (distinct || cells.len() <= MOST_LOOSE_CELLS).then_some(Sum {
        cells,
        added,
        total: total * i64::from(lead),
        distinct,
    })
}

impl Sum {
    /// Narrows the markups of the cells. Returns digits that must be among them, or `None` if the sum cannot be met.
    pub fn narrow(&self, markups: &mut [u32]) -> Option<u32> {
        if self.distinct {
            remove_repeats(markups)?;
            if let Some(Combinations { supported, common, .. }) = Combinations::of(markups, self.total) {
                markups.copy_from_slice(&supported[..markups.len()]);
                return common;
            }
        }
        self.bound(markups).then_some(0)
    }

    /// Keeps each cell within what the least and the most of the others leave for it.
    fn bound(&self, markups: &mut [u32]) -> bool {
        let ends = |markup: u32| (i64::from(markup.trailing_zeros()) + 1, 32 - i64::from(markup.leading_zeros()));
        let (mut rise, mut fall) = (self.total, -self.total);
        for (index, &markup) in markups.iter().enumerate() {
            let (low, high) = ends(markup);
            let (least, most) = if index < self.added { (low, high) } else { (-high, -low) };
            rise -= least;
            fall += most;
        }
        if rise < 0 || fall < 0 {
            return false;
        }
        let up_to = |digit: i64| (1u32 << digit.clamp(0, 31)) - 1;
        for (index, markup) in markups.iter_mut().enumerate() {
            let (low, high) = ends(*markup);
            let (up, down) = if index < self.added { (rise, fall) } else { (fall, rise) };
            *markup &= up_to(low + up) & !up_to(high - down - 1);
        }
        !markups.contains(&0)
    }
}

/// Takes the digits of filled cells from the others.
fn remove_repeats(markups: &mut [u32]) -> Option<()> {
    let mut filled = 0;
    for &markup in markups.iter().filter(|&&markup| at_most_one(markup)) {
        if markup & !filled == 0 {
            return None;
        }
        filled |= markup;
    }
    markups.iter_mut().filter(|markup| !at_most_one(**markup)).for_each(|markup| *markup &= !filled);
    (!markups.contains(&0)).then_some(())
}

/// The sets of different digits that reach a total and can be dealt out to the cells.
struct Combinations<'a> {
    markups: &'a [u32],
    /// The digits that each cell takes in some combination.
    supported: [u32; MAX_SIZE],
    /// The digits of every combination; `None` until there is one.
    common: Option<u32>,
    steps: u32,
}

impl<'a> Combinations<'a> {
    /// `None` if there are too many to list.
    fn of(markups: &'a [u32], total: i64) -> Option<Self> {
        let union = markups.iter().fold(0, |union, markup| union | markup);
        let filled = markups.iter().filter(|&&markup| at_most_one(markup)).fold(0, |union, markup| union | markup);
        let wanted = markups.len() as i64 - i64::from(filled.count_ones());
        let total = total - bits(filled).map(|digit| digit as i64 + 1).sum::<i64>();
        let mut found = Self { markups, supported: [0; MAX_SIZE], common: None, steps: 0 };
        found.extend(filled, union & !filled, wanted, total);
        (found.steps <= MOST_COMBINATION_STEPS).then_some(found)
    }

    /// Adds `wanted` digits of `pool`, worth `total`, to `chosen` in every way.
    fn extend(&mut self, chosen: u32, mut pool: u32, wanted: i64, total: i64) {
        self.steps += 1;
        match (wanted, total) {
            (0, 0) => self.deal(chosen),
            (1, 1..=32) if pool >> (total - 1) & 1 != 0 => self.deal(chosen | 1 << (total - 1)),
            (2, 3..=64) => {
                // Reversing the pool lines each digit up with the one that completes it.
                let partners = (u64::from(pool).reverse_bits() >> (65 - total)) as u32;
                for lower in bits(pool & partners & ((1 << ((total - 1) / 2)) - 1)) {
                    self.steps += 1;
                    self.deal(chosen | 1 << lower | 1 << (total as usize - lower - 2));
                }
            }
            (0..=2, _) => {}
            _ => {
                let spread = wanted * (wanted - 1) / 2;
                while pool != 0 && self.steps <= MOST_COMBINATION_STEPS {
                    let highest = i64::from(pool.ilog2()) + 1;
                    if highest * wanted - spread < total {
                        break;
                    }
                    pool ^= 1 << (highest - 1);
                    if highest + spread <= total {
                        self.extend(chosen | 1 << (highest - 1), pool, wanted - 1, total - highest);
                    }
                }
            }
        }
    }

    fn deal(&mut self, combination: u32) {
        let mut hands = [0; MAX_SIZE];
        let hands = &mut hands[..self.markups.len()];
        let mut news = self.common.map_or(u32::MAX, |common| common & !combination);
        for ((hand, markup), supported) in hands.iter_mut().zip(self.markups).zip(&self.supported) {
            *hand = markup & combination;
            news |= *hand & !supported;
        }
        if news != 0 && preemptive::narrow(hands) {
            self.supported.iter_mut().zip(hands).for_each(|(supported, hand)| *supported |= *hand);
            self.common = Some(self.common.unwrap_or(u32::MAX) & combination);
        }
    }
}
