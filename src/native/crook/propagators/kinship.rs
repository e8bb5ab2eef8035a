//! Clues that count cells with equal labels. A *tie* is a cell that says whether two labels are equal.

use super::super::bits::{at_most_one, bits, greatest, least, up_to};
use super::scratch::Scratch;
use itertools::Itertools;

/// The two digits of a tie.
pub(in super::super) const APART: u32 = 1;
pub(in super::super) const TOGETHER: u32 = 2;

/// The first cell counts the origin and, along each arm, the unbroken run of cells that have the origin's label.
pub(in super::super) struct Runs {
    /// Their lengths.
    pub arms: Vec<usize>,
    /// What the first cell's lowest digit counts.
    pub shift: u8,
    /// The other cells tie each cell of an arm to the one before. Otherwise they are the origin and the arms.
    pub reads_ties: bool,
}

impl Runs {
    pub(super) fn narrow(&self, markups: &mut [u32], scratch: &mut Scratch) -> Option<()> {
        let (count, rest) = markups.split_first_mut()?;
        if self.reads_ties {
            return self.narrow_ties(count, rest, &mut scratch.words);
        }
        let (origin, cells) = rest.split_first_mut()?;
        scratch.numbers.clear();
        scratch.numbers.resize(2 * cells.len(), 0);
        let ((ties, supported), mut counts) = (scratch.numbers.split_at_mut(cells.len()), 0);
        for label in bits(*origin).map(|label| 1 << label) {
            for (tie, &markup) in ties.iter_mut().zip(&*cells) {
                *tie = u32::from(markup != label) * APART + u32::from(markup & label != 0) * TOGETHER;
            }
            let mut trial = *count;
            if self.narrow_ties(&mut trial, ties, &mut scratch.words).is_none() {
                *origin &= !label;
                continue;
            }
            counts |= trial;
            for (supported, tie) in supported.iter_mut().zip(&*ties) {
                *supported |= if tie & APART != 0 { !label } else { 0 } | if tie & TOGETHER != 0 { label } else { 0 };
            }
        }
        cells.iter_mut().zip(supported).for_each(|(markup, supported)| *markup &= *supported);
        *count = counts;
        (counts != 0).then_some(())
    }

    /// A set of lengths has a bit for each, from 0. `before` is room for the totals of the arms before each.
    fn narrow_ties(&self, count: &mut u32, ties: &mut [u32], before: &mut Vec<u64>) -> Option<()> {
        let (mut totals, mut start) = (1u64, 0);
        before.clear();
        for &length in &self.arms {
            before.push(totals);
            totals = bits(lengths(&ties[start..start + length])).fold(0, |sums, run| sums | totals << run);
            start += length;
        }
        let mut wanted = totals & u64::from(*count) << self.shift >> 1;
        *count = (wanted << 1 >> self.shift) as u32;
        for (&length, &before) in self.arms.iter().zip(&*before).rev() {
            start -= length;
            let arm = &mut ties[start..start + length];
            let runs = bits(lengths(arm)).fold(0, |runs, run| runs | u32::from(before << run & wanted != 0) << run);
            let shortest = bits(runs).next()?;
            arm[..shortest].fill(TOGETHER);
            if at_most_one(runs) && shortest < length {
                arm[shortest] = APART;
            }
            wanted = bits(runs).fold(0, |rest, run| rest | wanted >> run);
        }
        (*count != 0).then_some(())
    }
}

/// The lengths that an arm's run may have, as far as a digit could count them.
fn lengths(ties: &[u32]) -> u32 {
    let mut lengths = 0;
    for (run, tie) in (0..u32::BITS).zip(ties.iter().chain([&APART])) {
        lengths |= u32::from(tie & APART != 0) << run;
        if tie & TOGETHER == 0 {
            break;
        }
    }
    lengths
}

/// The first cell counts the different labels among up to 32. The others tie each label to each later one.
pub(super) fn count_regions(markups: &mut [u32], lowest: u8, length: usize) -> Option<()> {
    let (count, ties) = markups.split_first_mut()?;
    let pairs = || (0..length).array_combinations::<2>();
    let (mut apart, mut repeats) = ([0u32; 32], 0);
    for ([a, b], &tie) in pairs().zip(&*ties) {
        repeats |= u32::from(tie == TOGETHER) << b;
        apart[a] |= u32::from(tie == APART) << b;
        apart[b] |= u32::from(tie == APART) << a;
    }
    // Labels that are known to differ from each other, and those that are not known to repeat an earlier one.
    let grown =
        |seed: usize| (0..length).fold(1u32 << seed, |set, next| set | u32::from(set & !apart[next] == 0) << next);
    let different = (0..length).map(grown).max_by_key(|set| set.count_ones())?;
    let fresh = up_to(length as i64) & !repeats;
    let [fewest, most] = [different, fresh].map(|set| i64::from(set.count_ones()) + 1 - i64::from(lowest));
    *count &= up_to(most) & !up_to(fewest - 1);
    for ([a, b], tie) in pairs().zip(ties) {
        if least(*count) == most && fresh >> b & 1 != 0 {
            *tie &= APART;
        }
        if greatest(*count) == fewest && (different & !apart[a] == 1 << b || different & !apart[b] == 1 << a) {
            *tie &= TOGETHER;
        }
    }
    (*count != 0).then_some(())
}
