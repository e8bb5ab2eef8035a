//! Rules about how often a digit comes. Each function returns `None` if its rule cannot be met, and else any digits
//! that must be among its open cells.

use super::super::bits::{bits, greatest, least, union, up_to};
use super::scratch::Scratch;
use super::sets::filled;
use crate::puzzle::MAX_SIZE;

/// How many cells hold the digit, which is given as a markup, and how many hold it or still could.
#[inline(always)]
fn tally(markups: &[u32], digit: u32) -> (usize, usize) {
    let count = |(sure, possible), &markup: &u32| {
        (sure + usize::from(markup == digit), possible + usize::from(markup & digit != 0))
    };
    markups.iter().fold((0, 0), count)
}

/// Gives one of `digits` to every cell that can hold one.
fn fill_all(markups: &mut [u32], digits: u32) {
    markups.iter_mut().filter(|markup| **markup & digits != 0).for_each(|markup| *markup &= digits);
}

/// Takes the digit from every cell that could hold another.
fn allow_no_more(markups: &mut [u32], digit: u32) {
    markups.iter_mut().filter(|markup| **markup != digit).for_each(|markup| *markup &= !digit);
}

pub(super) fn at_least(markups: &mut [u32], counts: &[(u32, usize)]) -> Option<u32> {
    let (mut missing, mut missing_count) = (0, 0);
    for &(digit, count) in counts {
        let (sure, possible) = tally(markups, digit);
        if possible.checked_sub(count)? == 0 {
            fill_all(markups, digit);
        } else if sure < count {
            missing |= digit;
            missing_count += count;
        }
    }
    let holders = markups.iter().filter(|&markup| markup & missing != 0).count();
    if holders.checked_sub(missing_count)? == 0 {
        fill_all(markups, missing);
    }
    Some(missing)
}

pub(super) fn exactly(markups: &mut [u32], counts: &[(u32, usize)]) -> Option<u32> {
    for &(digit, count) in counts {
        if count.checked_sub(tally(markups, digit).0)? == 0 {
            allow_no_more(markups, digit);
        }
    }
    at_least(markups, counts)
}

/// The first cell counts the different digits of the others.
pub(super) fn count_distinct(markups: &mut [u32], lowest: u8, scratch: &mut Scratch) -> Option<()> {
    let (count, cells) = markups.split_first_mut()?;
    let (held, possible) = (filled(cells), union(cells));
    // Cells that have no candidate in common each bring a digit of their own.
    let (mut fewest, mut covered) = (i64::from(held.count_ones()), held);
    for &markup in cells.iter() {
        if markup & covered == 0 {
            (fewest, covered) = (fewest + 1, covered | markup);
        }
    }
    let by_cells = i64::from(held.count_ones()) + cells.iter().filter(|&markup| markup & !held != 0).count() as i64;
    let (by_digits, shift) = (i64::from(possible.count_ones()), 1 - i64::from(lowest));
    *count &= up_to(by_cells.min(by_digits) + shift) & !up_to(fewest + shift - 1);
    if *count == 0 {
        return None;
    }
    if greatest(*count) - shift == fewest {
        cells.iter_mut().for_each(|markup| *markup &= covered);
    }
    if least(*count) - shift == by_cells {
        fill_all(cells, !held);
    }
    if least(*count) - shift == by_digits {
        scratch.need(1..1 + cells.len(), possible & !held);
    }
    Some(())
}

/// As [`self_counting`], where each digit is written one less.
pub(super) fn self_counting_from_zero(markups: &mut [u32], groups: &[usize], scratch: &mut Scratch) -> Option<()> {
    let earlier_needs = scratch.needs.len();
    markups.iter_mut().for_each(|markup| *markup >>= 1);
    self_counting(markups, groups, scratch)?;
    markups.iter_mut().for_each(|markup| *markup <<= 1);
    scratch.needs[earlier_needs..].iter_mut().for_each(|need| need.digits <<= 1);
    Some(())
}

pub(super) fn self_counting(markups: &mut [u32], groups: &[usize], scratch: &mut Scratch) -> Option<()> {
    let ranges = || groups.iter().scan(0, |end, length| Some(std::mem::replace(end, *end + length)..*end));
    // For each digit, the number of groups that can have it and of those that must.
    let (mut room, mut sure, mut used) = ([0; MAX_SIZE], [0; MAX_SIZE], 0);
    for group in ranges().map(|range| &markups[range]) {
        bits(union(group)).for_each(|digit| room[digit] += 1);
        bits(surely_among(group)).for_each(|digit| sure[digit] += 1);
        used |= surely_among(group);
    }
    let possible = (0..MAX_SIZE)
        .fold(0, |set, digit| set | u32::from((sure[digit]..=room[digit]).contains(&(digit + 1))) << digit);
    if used & !possible != 0 {
        return None;
    }
    // The digits in use add up to the number of cells.
    let (mut allowed, mut needed) = (possible, used);
    let unexplained = markups.len().checked_sub(bits(used).map(|digit| digit + 1).sum())?;
    if unexplained < u128::BITS as usize {
        let totals = |digits: u32| bits(digits).fold(1u128, |totals, digit| totals | totals << (digit + 1));
        for digit in bits(possible & !used) {
            let without = totals(possible & !used & !(1 << digit));
            allowed &= !(u32::from(without << (digit + 1) >> unexplained & 1 == 0) << digit);
            needed |= u32::from(without >> unexplained & 1 == 0) << digit;
        }
    }
    let counted = |counts: [usize; MAX_SIZE]| {
        bits(needed).fold(0, |set, digit| set | u32::from(counts[digit] == digit + 1) << digit)
    };
    let (wherever_possible, nowhere_else) = (counted(room), counted(sure));
    for range in ranges() {
        let group = &mut markups[range.clone()];
        scratch.need(range, wherever_possible & union(group) & !filled(group));
        let allowed = allowed & (!nowhere_else | surely_among(group));
        group.iter_mut().for_each(|markup| *markup &= allowed);
    }
    Some(())
}

/// The digits that cells which see each other are sure to hold.
fn surely_among(group: &[u32]) -> u32 {
    if union(group).count_ones() as usize == group.len() { union(group) } else { filled(group) }
}

pub(super) fn same_digits(markups: &mut [u32], length: usize, scratch: &mut Scratch) -> Option<()> {
    let everywhere = markups.chunks(length).fold(u32::MAX, |digits, group| digits & union(group));
    markups.iter_mut().for_each(|markup| *markup &= everywhere);
    let used = filled(markups);
    for digit in bits(used).map(|digit| 1 << digit) {
        let tallies = markups.chunks(length).map(|group| tally(group, digit));
        let (fewest, most) =
            tallies.fold((0, length), |(low, high), (sure, possible)| (low.max(sure), high.min(possible)));
        if fewest > most {
            return None;
        }
        for group in markups.chunks_mut(length) {
            let (sure, possible) = tally(group, digit);
            if possible == fewest {
                fill_all(group, digit);
            } else if sure == most {
                allow_no_more(group, digit);
            }
        }
    }
    for (at, group) in markups.chunks(length).enumerate() {
        scratch.need(at * length..(at + 1) * length, used & !filled(group));
    }
    Some(())
}
