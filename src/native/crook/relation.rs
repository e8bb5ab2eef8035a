//! Which pairs of digits two cells may hold.

use super::bits::{bits, digits_where};
use crate::puzzle::MAX_SIZE;
use std::rc::Rc;

/// For each digit of the first cell, the digits that it allows in the second.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Relation([u32; MAX_SIZE]);

impl Relation {
    pub fn new(size: usize, allows: impl Fn(i64, i64) -> bool) -> Self {
        let mut rows = [0; MAX_SIZE];
        for (first, row) in (1..).zip(&mut rows[..size]) {
            *row = digits_where(size, |second| allows(first, second));
        }
        Self(rows)
    }

    pub fn listing(pairs: impl Iterator<Item = [u8; 2]>) -> Self {
        let mut rows = [0; MAX_SIZE];
        pairs.for_each(|[first, second]| rows[usize::from(first) - 1] |= 1 << (second - 1));
        Self(rows)
    }

    /// The same relation, seen from the second cell.
    pub fn reversed(&self) -> Self {
        let mut rows = [0; MAX_SIZE];
        for (first, &row) in self.0.iter().enumerate() {
            bits(row).for_each(|second| rows[second] |= 1 << first);
        }
        Self(rows)
    }

    pub fn and(&self, other: &Self) -> Self {
        Self(std::array::from_fn(|digit| self.0[digit] & other.0[digit]))
    }

    pub fn without_doubles(&self) -> Self {
        Self(std::array::from_fn(|digit| self.0[digit] & !(1 << digit)))
    }

    /// The digits that both cells may hold at once.
    pub fn doubles(&self) -> u32 {
        self.0.iter().enumerate().fold(0, |doubles, (digit, row)| doubles | row & 1 << digit)
    }

    /// The digits that go with this one, counted from 0.
    pub fn row(&self, digit: usize) -> u32 {
        self.0[digit]
    }
}

/// A markup is looked up in pieces of this many digits.
const PIECE: usize = 5;

/// A relation as a table from the first cell's markup to the digits that it leaves to the second.
pub(super) struct Supports([[u32; 1 << PIECE]; MAX_SIZE / PIECE]);

impl Supports {
    pub fn new(relation: &Relation) -> Self {
        let mut tables = [[0; 1 << PIECE]; MAX_SIZE / PIECE];
        for (table, rows) in tables.iter_mut().zip(relation.0.chunks(PIECE)) {
            for (digit, row) in rows.iter().enumerate() {
                (0..1 << digit).for_each(|lower| table[1 << digit | lower] = table[lower] | row);
            }
        }
        Self(tables)
    }

    /// The tables that look forwards and backwards.
    pub fn both_ways(relation: &Relation) -> Rc<[Self; 2]> {
        Rc::new([Self::new(relation), Self::new(&relation.reversed())])
    }

    #[inline(always)]
    pub fn of(&self, markup: u32) -> u32 {
        let piece = |index: usize| self.0[index][(markup as usize >> (index * PIECE)) % (1 << PIECE)];
        let low = piece(0) | piece(1);
        if markup >> (2 * PIECE) == 0 { low } else { low | piece(2) | piece(3) | piece(4) }
    }
}
