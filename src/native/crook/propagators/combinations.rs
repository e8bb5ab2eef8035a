//! The sets of different digits that reach a total, listed one by one. This is for digits too large for the tables.

use super::super::bits::{at_most_one, bits, union};
use super::super::preemptive;
use crate::puzzle::MAX_SIZE;

/// Narrows cells that differ and add up to `total`. Returns digits that must be among them; `None` if they cannot.
pub(super) fn narrow(markups: &mut [u32], total: i64, most_steps: u32) -> Option<u32> {
    remove_repeats(markups)?;
    let Some(Combinations { supported, common, .. }) = Combinations::of(markups, total, most_steps) else {
        return Some(0);
    };
    markups.copy_from_slice(&supported[..markups.len()]);
    common
}

/// Takes the digits of filled cells from the others.
pub(super) fn remove_repeats(markups: &mut [u32]) -> Option<()> {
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
    most_steps: u32,
}

impl<'a> Combinations<'a> {
    /// `None` if there are too many to list.
    fn of(markups: &'a [u32], total: i64, most_steps: u32) -> Option<Self> {
        let filled = markups.iter().filter(|&&markup| at_most_one(markup)).fold(0, |union, markup| union | markup);
        let wanted = markups.len() as i64 - i64::from(filled.count_ones());
        let total = total - bits(filled).map(|digit| digit as i64 + 1).sum::<i64>();
        let mut found = Self { markups, supported: [0; MAX_SIZE], common: None, steps: 0, most_steps };
        found.extend(filled, union(markups) & !filled, wanted, total);
        (found.steps <= most_steps).then_some(found)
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
                while pool != 0 && self.steps <= self.most_steps {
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
