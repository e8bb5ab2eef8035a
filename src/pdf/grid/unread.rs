//! The ink in a grid that nothing accounts for.

use super::lattice::Place;
use crate::puzzle::Cell;
use itertools::Itertools;
use std::collections::{BTreeMap, BTreeSet};

/// A message names this many cells, and counts the rest.
const CELLS_NAMED: usize = 6;

/// Each kind of ink, in words, with the cells in which it stands.
#[derive(Default)]
pub(super) struct Unread(BTreeMap<&'static str, BTreeSet<Place>>);

pub(super) fn cell((row, column): Place) -> Cell {
    Cell::new(row as u8, column as u8)
}

pub(super) fn named(places: impl ExactSizeIterator<Item = Place>) -> String {
    let more = places.len().saturating_sub(CELLS_NAMED);
    let first = places.take(CELLS_NAMED).map(cell).join(" ");
    if more > 0 { format!("{first} and {more} more cells") } else { first }
}

impl Unread {
    pub fn add(&mut self, what: &'static str, places: impl IntoIterator<Item = Place>) {
        for place in places {
            self.0.entry(what).or_default().insert(place);
        }
    }

    pub fn in_words(self) -> Vec<String> {
        self.0.into_iter().map(|(what, places)| format!("{what} at {}", named(places.into_iter()))).collect()
    }
}
