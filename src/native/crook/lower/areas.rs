//! Connected areas, and what follows when two of them share a plane.

use super::super::lists::Lists;
use super::super::propagators::{Connected, Kind};
use super::{Lowering, markup_of};
use crate::puzzle::{Digits, Machine};
use itertools::{Itertools, iproduct};
use std::ops::Range;

/// Only the first so many areas of a puzzle are compared with each other.
const MOST_AREAS_COMPARED: usize = 4;

impl Lowering<'_> {
    pub(super) fn connected(&mut self, group: Option<&str>, digits: Digits, size: Option<u32>) {
        let cells = group.map_or(0..self.geometry.grid_cell_count(), |name| self.group(name));
        let sides = |cell: usize| self.neighbours(cell).map(move |other| (cell, other));
        let sides = cells.clone().flat_map(sides).map(|(a, b)| (a - cells.start, (b - cells.start) as u16));
        let area = Connected {
            neighbours: Lists::new(cells.len(), sides.collect_vec().into_iter()),
            digits: markup_of(digits, &self.geometry),
            size: size.map(|size| size as usize),
        };
        self.model.propagate(cells.clone().collect(), Kind::Connected(Box::new(area)));
        if self.areas.len() < MOST_AREAS_COMPARED {
            let rings = self.rings(group, cells.clone());
            for (first, others) in self.areas.clone() {
                if first == cells.start && (digits & others).is_empty() {
                    let machine = uncrossed([digits, others], self.geometry.digit_set());
                    rings.iter().for_each(|ring| self.automaton(ring.clone(), &[ring.len()], &machine));
                }
            }
            self.areas.push((cells.start, digits));
        }
    }

    pub(super) fn group(&self, name: &str) -> Range<usize> {
        self.geometry.group(name).expect("rules name only groups of their board").1
    }

    /// The cells round each 2x2 block and round the border, in order. None unless the cells fill a rectangle.
    fn rings(&self, group: Option<&str>, cells: Range<usize>) -> Vec<Vec<usize>> {
        let (rows, columns) = match group.and_then(|name| self.geometry.group(name)) {
            Some((group, _)) => (group.count().div_ceil(group.columns()), group.columns()),
            None => (self.geometry.rows(), self.geometry.columns()),
        };
        if rows * columns != cells.len() || rows.min(columns) < 2 {
            return Vec::new();
        }
        let ring = |top: usize, left: usize, bottom: usize, right: usize| {
            let there = (left..right).map(|column| (top, column)).chain((top..bottom).map(|row| (row, right)));
            let back = there.clone().map(|(row, column)| (top + bottom - row, left + right - column));
            there.chain(back).map(|(row, column)| cells.start + row * columns + column).collect_vec()
        };
        let blocks = iproduct!(1..rows, 1..columns).map(|(row, column)| ring(row - 1, column - 1, row, column));
        blocks.chain([ring(0, 0, rows - 1, columns - 1)]).collect()
    }
}

/// Two areas cannot take turns twice round a ring, since their paths would have to cross.
fn uncrossed(areas: [Digits; 2], all: Digits) -> Machine {
    // After the start, a state says which area came last, and whether that was the first, second or third turn.
    let state = |area: usize, turn: usize| (3 * area + turn) as u32;
    let mut moves = vec![(0, all - areas[0] - areas[1], 0)];
    for (area, other) in [(0, 1), (1, 0)] {
        moves.push((0, areas[area], state(area, 1)));
        moves.extend((1..=3).map(|turn| (state(area, turn), all - areas[other], state(area, turn))));
        moves.extend((1..3).map(|turn| (state(area, turn), areas[other], state(other, turn + 1))));
    }
    Machine::new(vec![0], (0..=state(1, 3)).collect(), moves, Vec::new()).expect("it has seven states")
}
