//! Rules along a line that are no sums. Each function returns `None` if its rule cannot be met.

use super::super::bits::{above_some, at_most_one, below_some, bits, union, up_to};
use super::super::preemptive;
use super::super::relation::Supports;
use super::scratch::Scratch;
use crate::puzzle::MAX_SIZE;

pub(super) fn all_pairs(markups: &mut [u32], [forwards, backwards]: &[Supports; 2]) -> Option<()> {
    let sweep = |supports: &Supports, allowed: u32, markup: &mut u32| {
        *markup &= allowed;
        (*markup != 0).then(|| allowed & supports.of(*markup))
    };
    markups.iter_mut().try_fold(u32::MAX, |allowed, markup| sweep(forwards, allowed, markup))?;
    markups.iter_mut().try_rfold(u32::MAX, |allowed, markup| sweep(backwards, allowed, markup)).map(drop)
}

pub(super) fn table(markups: &mut [u32], rows: &[u8], scratch: &mut Scratch) -> Option<()> {
    scratch.work += rows.len();
    let supported = &mut scratch.numbers;
    supported.clear();
    supported.resize(markups.len(), 0);
    for row in rows.chunks(markups.len()) {
        if row.iter().zip(&*markups).all(|(digit, markup)| markup >> digit & 1 != 0) {
            supported.iter_mut().zip(row).for_each(|(supported, digit)| *supported |= 1 << digit);
        }
    }
    markups.copy_from_slice(supported);
    (markups[0] != 0).then_some(())
}

/// What a line allows to its low end, its inner cells and its high end.
#[derive(Clone, Copy, Default)]
struct Allowed {
    low: u32,
    inner: u32,
    high: u32,
}

/// Keeps what is allowed with either end as the low one.
#[inline(always)]
fn either_way(markups: &mut [u32], allowed: impl Fn(u32, &[u32], u32) -> Allowed) -> Option<()> {
    let [first, inner @ .., last] = markups else { return None };
    let (rising, falling) = (allowed(*first, inner, *last), allowed(*last, inner, *first));
    *first &= rising.low | falling.high;
    *last &= rising.high | falling.low;
    inner.iter_mut().for_each(|markup| *markup &= rising.inner | falling.inner);
    (*first != 0).then_some(())
}

pub(super) fn between(markups: &mut [u32]) -> Option<()> {
    either_way(markups, |low, inner, high| {
        let within = above_some(low) & below_some(high);
        let low = inner.iter().fold(low, |low, markup| low & below_some(markup & within));
        let high = inner.iter().fold(high, |high, markup| high & above_some(markup & within));
        if low == 0 || high == 0 { Allowed::default() } else { Allowed { low, inner: within, high } }
    })
}

pub(super) fn lockout(markups: &mut [u32], gap: i64) -> Option<()> {
    either_way(markups, |lows, inner, highs| {
        let mut allowed = Allowed::default();
        for low in bits(lows) {
            let below = up_to(low as i64);
            // The cells that cannot go below the low end must go above the high one.
            let above = inner.iter().filter(|&markup| markup & below == 0);
            let highs = above.fold(highs & !up_to(low as i64 + gap), |highs, &markup| highs & below_some(markup));
            if highs != 0 {
                allowed.low |= 1 << low;
                allowed.inner |= below | above_some(highs);
                allowed.high |= highs;
            }
        }
        allowed
    })
}

pub(super) fn cycle(markups: &mut [u32], period: usize, classes: &[u32]) -> Option<()> {
    // For each phase of the period, the set of classes that all its cells can be in.
    let phases = &mut [u32::MAX; MAX_SIZE][..period];
    for turn in markups.chunks(period) {
        for (phase, markup) in phases.iter_mut().zip(turn) {
            *phase &= classes.iter().enumerate().fold(0, |set, (at, class)| set | u32::from(class & markup != 0) << at);
        }
    }
    if union(phases).count_ones() as usize == period {
        preemptive::narrow(phases).then_some(())?;
    } else {
        for at in 0..period {
            let taken = phases[at];
            if at_most_one(taken) {
                phases.iter_mut().for_each(|phase| *phase &= !taken);
                phases[at] = taken;
            }
        }
    }
    phases.iter_mut().for_each(|phase| *phase = bits(*phase).fold(0, |digits, class| digits | classes[class]));
    for turn in markups.chunks_mut(period) {
        turn.iter_mut().zip(&*phases).for_each(|(markup, digits)| *markup &= digits);
    }
    Some(())
}

/// Since the digit comes once in the house, its places are the indexing cell's candidates, and the other way round.
pub(super) fn index(markups: &mut [u32], place: usize) -> Option<()> {
    let places = markups.iter().enumerate().fold(0, |places, (at, markup)| places | (markup >> place & 1) << at);
    let both = places & markups[place];
    markups[place] = both;
    bits(places & !both).for_each(|at| markups[at] &= !(1 << place));
    (both != 0).then_some(())
}
