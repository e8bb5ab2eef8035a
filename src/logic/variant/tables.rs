//! Rules that are lists of what is allowed: for two cells, for three, for many, and as a machine.

use crate::logic::bits::{bits, mask_of};
use crate::puzzle::Machine;
use itertools::iproduct;
use std::sync::Arc;

/// For each digit, a mask of those that may go with it. One rule may hold for hundreds of pairs, which share its table.
#[derive(Clone)]
pub struct PairTable(Arc<[u32]>);

impl PairTable {
    /// The test is of digits at face value.
    pub fn of(size: usize, allows: impl Fn(u32, u32) -> bool) -> Self {
        Self((1..=size as u32).map(|a| mask_of((0..size).filter(|&b| allows(a, b as u32 + 1)))).collect())
    }

    pub fn listing(size: usize, allowed: &[[u8; 2]]) -> Self {
        let mut masks = vec![0; size];
        allowed.iter().for_each(|&[a, b]| masks[usize::from(a) - 1] |= 1 << (b - 1));
        Self(masks.into())
    }

    /// What is left of each mask, and the digits that every allowed pair has.
    #[inline]
    pub fn narrow(&self, [first, second]: [u32; 2], must_differ: bool) -> ([u32; 2], u32) {
        let (mut kept, mut needs) = ([0; 2], !0);
        for digit in bits(first) {
            let partners = self.0[digit] & second & !(u32::from(must_differ) << digit);
            if partners != 0 {
                kept = [kept[0] | 1 << digit, kept[1] | partners];
                needs &= 1 << digit | if partners.is_power_of_two() { partners } else { 0 };
            }
        }
        (kept, needs)
    }
}

/// For each two digits, a mask of those that may follow them.
#[derive(Clone)]
pub struct TripleTable(Arc<[u32]>, usize);

impl TripleTable {
    /// The test is of digits at face value.
    pub fn of(size: usize, allows: impl Fn([u32; 3]) -> bool) -> Self {
        let thirds = |(a, b)| mask_of((0..size).filter(|&c| allows([a, b, c as u32 + 1])));
        Self(iproduct!(1..=size as u32, 1..=size as u32).map(thirds).collect(), size)
    }

    /// As for a pair. `must_differ` is about the first two cells, the outer two and the last two.
    pub fn narrow(&self, masks: [u32; 3], must_differ: [bool; 3]) -> ([u32; 3], u32) {
        let (mut kept, mut needs) = ([0; 3], !0);
        let [first_two, outer, last_two] = must_differ.map(u32::from);
        for a in bits(masks[0]) {
            for b in bits(masks[1] & !(first_two << a)) {
                let thirds = self.0[a * self.1 + b] & masks[2] & !(outer << a | last_two << b);
                if thirds != 0 {
                    kept = [kept[0] | 1 << a, kept[1] | 1 << b, kept[2] | thirds];
                    needs &= 1 << a | 1 << b | if thirds.is_power_of_two() { thirds } else { 0 };
                }
            }
        }
        (kept, needs)
    }
}

/// The digits of each place in the rows that are still possible, and the digits that all those rows have.
pub fn narrow_rows(rows: &[Vec<u8>], places: &[usize], masks: &[u32]) -> (Vec<u32>, u32) {
    let (mut kept, mut needs) = (vec![0; places.len()], !0);
    let is_possible =
        |row: &&Vec<u8>| row.iter().zip(places).all(|(digit, &place)| masks[place] >> (digit - 1) & 1 != 0);
    for row in rows.iter().filter(is_possible) {
        kept.iter_mut().zip(row).for_each(|(kept, digit)| *kept |= 1 << (digit - 1));
        needs &= mask_of(row.iter().map(|&digit| usize::from(digit) - 1));
    }
    (kept, needs)
}

/// The digits of each place on the runs of a machine that end well; `None` if none does. A break has no place.
pub fn narrow_runs(machine: &Machine, read: &[Option<usize>], masks: &[u32]) -> Option<Vec<u32>> {
    let states = |listed: &[u32]| {
        let mut set = vec![false; machine.state_count()];
        listed.iter().for_each(|&state| set[state as usize] = true);
        set
    };
    // From, the digits read, and to. A break counts as a digit here.
    let moves = |place: Option<usize>| -> Vec<(usize, u32, usize)> {
        let Some(place) = place else {
            return machine.breaks().iter().map(|&(from, to)| (from as usize, 1, to as usize)).collect();
        };
        let read = machine
            .moves()
            .iter()
            .map(|&(from, digits, to)| (from as usize, digits.bits() & masks[place], to as usize));
        read.filter(|&(_, digits, _)| digits != 0).collect()
    };
    let mut reached = vec![states(machine.start())];
    for (index, &place) in read.iter().enumerate() {
        let mut next = states(&[]);
        moves(place).into_iter().for_each(|(from, _, to)| next[to] |= reached[index][from]);
        reached.push(next);
    }
    let (mut alive, mut kept) = (states(machine.accept()), vec![0; read.len()]);
    for (index, &place) in read.iter().enumerate().rev() {
        let mut earlier = states(&[]);
        for (from, digits, _) in moves(place).into_iter().filter(|&(from, _, to)| reached[index][from] && alive[to]) {
            earlier[from] = true;
            kept[index] |= digits;
        }
        alive = earlier;
    }
    alive.contains(&true).then_some(kept)
}
