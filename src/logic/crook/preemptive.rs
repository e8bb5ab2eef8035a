//! Finds the smallest preemptive set that crosses something out, without trying every subset of a house.
//!
//! Match each empty cell of a house with a digit of its own. The smallest preemptive set around a cell is then all
//! that can be reached from it by going from a cell to the owners of its candidates.

use crate::{
    logic::{
        bits::{bits, count},
        patterns::subsets::Set,
        position::Position,
    },
    puzzle::MAX_SIZE,
};

/// Of equal sets, the first in the boxes, rows and columns.
pub fn smallest(position: &Position) -> Option<Set> {
    let sets = (0..position.board.houses.len()).filter_map(|house| smallest_in(position, house));
    sets.min_by_key(|set| count(set.places))
}

fn smallest_in(position: &Position, house: usize) -> Option<Set> {
    let (markups, open) = (position.gather(&position.board.houses[house]), position.open[house]);
    let digits_of = |places: u32| bits(places).fold(0, |digits, place| digits | markups[place]);
    let mut owners = [None; MAX_SIZE];
    for place in bits(open) {
        let mut tried = 0;
        if !assign(&markups, &mut owners, place, &mut tried) {
            // The cells that own those digits are a preemptive set, and crossing out empties this cell.
            return Some(Set { house, places: owned(&owners, tried), digits: tried }).filter(|_| tried != 0);
        }
    }
    let around = |place: usize| {
        let grown = |&places: &u32| Some(owned(&owners, digits_of(places))).filter(|&more| more != places);
        let places = std::iter::successors(Some(1 << place), grown).last()?;
        let digits = digits_of(places);
        (digits & digits_of(open & !places) != 0).then_some(Set { house, places, digits })
    };
    bits(open).filter_map(around).min_by_key(|set| count(set.places))
}

fn owned(owners: &[Option<usize>], digits: u32) -> u32 {
    bits(digits).filter_map(|digit| owners[digit]).fold(0, |places, place| places | 1 << place)
}

/// Finds the cell at `place` a digit, moving other cells to other digits if need be.
fn assign(markups: &[u32], owners: &mut [Option<usize>], place: usize, tried: &mut u32) -> bool {
    bits(markups[place]).any(|digit| {
        let is_new = *tried >> digit & 1 == 0;
        *tried |= 1 << digit;
        let is_free = is_new && owners[digit].is_none_or(|owner| assign(markups, owners, owner, tried));
        if is_free {
            owners[digit] = Some(place);
        }
        is_free
    })
}
