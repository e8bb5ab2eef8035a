//! Sets of digits or places in one word. In a *markup*, the set of a cell's candidates, bit 0 stands for the digit 1.
//!
//! Outside `lower` and the prober, a digit is always an ordinal: a board's lowest digit is 1, even if it is written 0.

/// The positions of the set bits, lowest first.
#[inline(always)]
pub(super) fn bits(set: impl Into<u64>) -> impl Iterator<Item = usize> + Clone {
    let mut set: u64 = set.into();
    std::iter::from_fn(move || {
        let lowest = (set != 0).then(|| set.trailing_zeros() as usize);
        set &= set.wrapping_sub(1);
        lowest
    })
}

/// Takes the first member out of a set of several words.
#[inline(always)]
pub(super) fn take_first(set: &mut [u64]) -> Option<usize> {
    let (index, word) = set.iter_mut().enumerate().find(|(_, word)| **word != 0)?;
    let first = index * 64 + word.trailing_zeros() as usize;
    *word &= *word - 1;
    Some(first)
}

#[inline(always)]
pub(super) const fn at_most_one(set: u32) -> bool {
    set & set.wrapping_sub(1) == 0
}

#[inline(always)]
pub(super) const fn lowest_bit(set: u32) -> u32 {
    set & set.wrapping_neg()
}

#[inline(always)]
pub(super) fn union(markups: &[u32]) -> u32 {
    markups.iter().fold(0, |union, markup| union | markup)
}

/// The least digit of a markup; 33 if it is empty.
#[inline(always)]
pub(super) const fn least(markup: u32) -> i64 {
    markup.trailing_zeros() as i64 + 1
}

/// The greatest digit of a markup; 0 if it is empty.
#[inline(always)]
pub(super) const fn greatest(markup: u32) -> i64 {
    32 - markup.leading_zeros() as i64
}

/// The digits from 1 to `digit`, which may be any number.
#[inline(always)]
pub(super) fn up_to(digit: i64) -> u32 {
    (1 << digit.clamp(0, 31)) - 1
}

/// The markup of that one digit; empty for a number that is no digit.
#[inline(always)]
pub(super) fn only(digit: i64) -> u32 {
    if (1..32).contains(&digit) { 1 << (digit - 1) } else { 0 }
}

/// The digits greater than some digit of the markup.
#[inline(always)]
pub(super) const fn above_some(markup: u32) -> u32 {
    markup ^ markup.wrapping_neg()
}

/// The digits less than some digit of the markup.
#[inline(always)]
pub(super) const fn below_some(markup: u32) -> u32 {
    (1 << (markup | 1).ilog2()) - 1
}

/// The digits from 1 to `size` that pass a test.
pub(super) fn digits_where(size: usize, test: impl Fn(i64) -> bool) -> u32 {
    (1..=size as i64).filter(|&digit| test(digit)).fold(0, |markup, digit| markup | only(digit))
}
