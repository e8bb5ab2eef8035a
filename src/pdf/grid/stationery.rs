//! The lattices in a book that are plainly no puzzles: squared paper, calendars, and lists of numbers to tick off.

use super::lattice::{Lattice, Place};
use crate::pdf::ink::Sheet;
use crate::puzzle::MAX_SIZE;
use itertools::Itertools;
use std::collections::BTreeMap;

/// An empty oblong with fewer rows or columns may be what is left of a grid.
const FEWEST_SQUARES: usize = 13;

pub(in crate::pdf) fn is_stationery(sheet: &Sheet, lattice: &Lattice) -> bool {
    let mut texts = BTreeMap::<Place, String>::new();
    for mark in sheet.marks.iter().filter(|mark| mark.outline().is_some()) {
        if let Some(place) = lattice.locate(mark.bounds.center()) {
            texts.entry(place).or_default().push_str(mark.text().unwrap_or("?"));
        }
    }
    if texts.is_empty() {
        return lattice.rows() != lattice.columns() && lattice.rows().min(lattice.columns()) >= FEWEST_SQUARES;
    }
    // No board has so many different digits that they could count up this far.
    let numbers = texts.values().filter_map(|text| text.parse::<usize>().ok());
    let steps = numbers.tuple_windows().filter(|&(one, next)| next.checked_sub(one) == Some(1)).collect_vec();
    steps.iter().unique().count() > MAX_SIZE && steps.len() * 4 > texts.len() * 3
}
