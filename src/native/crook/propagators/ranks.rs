//! Rules that compare the *readings* of a square grid: its rows and columns, from each of its four sides.
//! The markups are those of the whole grid, whose rows and columns hold every digit.

use super::super::bits::{above_some, at_most_one, below_some, bits};
use super::super::sight::Sight;
use itertools::Itertools;

const SIDES: usize = 4;

/// How a reading may compare with another, as a set.
const LESS: u8 = 1;
const EQUAL: u8 = 2;
const GREATER: u8 = 4;

#[derive(Clone, Copy)]
struct Reading {
    first: usize,
    stride: isize,
    length: usize,
}

impl Reading {
    /// The numbered row or column, read from the left, the right, the top or the bottom.
    fn new(side: usize, number: usize, length: usize) -> Self {
        let (last, down) = (length - 1, length as isize);
        let ways =
            [(number * length, 1), (number * length + last, -1), (number, down), (last * length + number, -down)];
        Self { first: ways[side].0, stride: ways[side].1, length }
    }

    fn cells(self) -> impl Iterator<Item = usize> + Clone {
        (0..self.length as isize).map(move |step| self.first.wrapping_add_signed(step * self.stride))
    }

    /// The pairs of different cells at the same place in two readings, after the first place.
    fn beside(self, other: Self) -> impl Iterator<Item = (usize, usize)> + Clone {
        self.cells().zip(other.cells()).skip(1).filter(|(a, b)| a != b)
    }
}

/// How the first cells of the pairs may compare with the second ones.
fn compare(pairs: impl Iterator<Item = (usize, usize)>, markups: &[u32], sight: &Sight) -> u8 {
    let mut ways = 0;
    for (a, b) in pairs {
        ways |= if markups[a] & below_some(markups[b]) != 0 { LESS } else { 0 };
        ways |= if markups[a] & above_some(markups[b]) != 0 { GREATER } else { 0 };
        if markups[a] & markups[b] == 0 || sight.sees(a, b) {
            return ways;
        }
    }
    ways | EQUAL
}

/// Makes `lesser` less than `greater`, or equal if that is among the `allowed` ways.
fn order(lesser: Reading, greater: Reading, allowed: u8, markups: &mut [u32], sight: &Sight) {
    let mut pairs = lesser.beside(greater);
    while let Some((a, b)) = pairs.next() {
        let may_tie = !sight.sees(a, b) && compare(pairs.clone(), markups, sight) & allowed != 0;
        let tying = if may_tie { markups[a] & markups[b] } else { 0 };
        markups[a] &= below_some(markups[b]) | tying;
        markups[b] &= above_some(markups[a]) | tying;
        if markups[a] != markups[b] || !at_most_one(markups[a]) {
            return;
        }
    }
}

/// A reading starts with a known digit, and a known number of the three others that do are less.
pub(in super::super) struct FullRank {
    side: usize,
    reading: Reading,
    first_digit: usize,
    less: usize,
    /// How the others may compare with it.
    not_less: u8,
}

impl FullRank {
    pub fn new(line: &[usize], first_digit: usize, less: usize, ties: bool) -> Self {
        let length = line.len();
        let all =
            (0..SIDES).cartesian_product(0..length).map(|(side, number)| (side, Reading::new(side, number, length)));
        let mut matching = all.filter(|(_, reading)| reading.cells().eq(line.iter().copied()));
        let (side, reading) = matching.next().expect("the line is a row or a column");
        Self { side, reading, first_digit, less, not_less: if ties { EQUAL | GREATER } else { GREATER } }
    }

    pub(super) fn narrow(&self, markups: &mut [u32], sight: &Sight) -> Option<()> {
        let (length, digit) = (self.reading.length, 1 << self.first_digit);
        let sides = [1, 2, 3].map(|turn| (self.side + turn) % SIDES);
        // For each other side, the readings that may start with the digit and be less, and those that may be not less.
        let options = sides.map(|side| {
            let (mut less, mut not_less) = (0u32, 0u32);
            for (number, other) in (0..length).map(|number| (number, Reading::new(side, number, length))) {
                if markups[other.first] & digit != 0 {
                    let ways = compare(other.beside(self.reading), markups, sight);
                    less |= u32::from(ways & LESS != 0) << number;
                    not_less |= u32::from(ways & self.not_less != 0) << number;
                }
            }
            (less, not_less)
        });
        let fewest = options.iter().filter(|&&(_, not_less)| not_less == 0).count();
        let most = options.iter().filter(|&&(less, _)| less != 0).count();
        if !(fewest..=most).contains(&self.less) {
            return None;
        }
        for (side, (less, not_less)) in sides.into_iter().zip(options) {
            let is_open = less != 0 && not_less != 0;
            let less = if is_open && fewest == self.less { 0 } else { less };
            let not_less = if is_open && most == self.less { 0 } else { not_less };
            let possible = less | not_less;
            bits(!possible & ((1 << length) - 1))
                .for_each(|number| markups[Reading::new(side, number, length).first] &= !digit);
            if at_most_one(possible) {
                let other = Reading::new(side, bits(possible).next()?, length);
                if not_less == 0 {
                    order(other, self.reading, LESS, markups, sight);
                } else if less == 0 {
                    order(self.reading, other, LESS | self.not_less & EQUAL, markups, sight);
                }
            }
        }
        Some(())
    }
}

/// Two readings that start alike must differ somewhere.
pub(super) fn no_ties(markups: &mut [u32]) -> Option<()> {
    let length = markups.len().isqrt();
    let readings = (0..SIDES).cartesian_product(0..length).map(|(side, number)| Reading::new(side, number, length));
    let mut started = Vec::from_iter(readings.map(|reading| (markups[reading.first], reading)));
    started.retain(|&(first, _)| at_most_one(first));
    started.sort_unstable_by_key(|&(first, _)| first);
    for [(_, one), (_, other)] in
        started.chunk_by(|a, b| a.0 == b.0).flat_map(|alike| alike.iter().array_combinations())
    {
        let mut unsettled = one.beside(*other).filter(|&(a, b)| markups[a] != markups[b] || !at_most_one(markups[a]));
        if let ((a, b), None) = (unsettled.next()?, unsettled.next()) {
            for (filled, open) in [(markups[a], b), (markups[b], a)] {
                markups[open] &= if at_most_one(filled) { !filled } else { u32::MAX };
            }
        }
    }
    Some(())
}
