//! The units of a board and how they cross. `sat` and `check` work out their own, on purpose.
//!
//! Everything that a solution must decide is a *choice*: a cell chooses a digit, and a digit chooses a place in each
//! unit. Choices are numbered with the cells first, then unit by unit. Digits count from 0 here.

use crate::puzzle::Rules;

/// A row, a column, a box and two diagonals.
const MOST_HOMES: usize = 5;

/// A digit in a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Candidate {
    pub cell: usize,
    pub digit: usize,
}

/// A unit that a cell lies in.
#[derive(Clone, Copy, Default)]
pub(super) struct Home {
    pub unit: u16,
    /// The choice of a place for the unit's first digit.
    pub first_choice: u16,
    /// The cell's place in the unit, as a bit.
    pub place: u32,
}

#[derive(Clone, Copy, Default)]
struct Homes {
    list: [Home; MOST_HOMES],
    count: u8,
}

pub(super) struct Layout {
    pub size: usize,
    pub cell_count: usize,
    pub unit_count: usize,
    /// The cells of each unit in turn.
    members: Vec<u16>,
    homes: Vec<Homes>,
    /// For each pair of units, the places of the first that lie in the second.
    overlaps: Vec<u32>,
    /// For each choice of a place, its digit and where its unit starts in `members`.
    subjects: Vec<(u16, u16)>,
}

impl Layout {
    pub fn new(rules: &Rules) -> Self {
        let (size, members) = (rules.size(), members(rules));
        let (cell_count, unit_count) = (size * size, members.len() / size);
        let mut homes = vec![Homes::default(); cell_count];
        let mut subjects = Vec::with_capacity(members.len());
        for (unit, cells) in members.chunks(size).enumerate() {
            let first_choice = (cell_count + unit * size) as u16;
            for (place, &cell) in cells.iter().enumerate() {
                let Homes { list, count } = &mut homes[usize::from(cell)];
                list[usize::from(*count)] = Home { unit: unit as u16, first_choice, place: 1 << place };
                *count += 1;
            }
            subjects.extend((0..size as u16).map(|digit| (digit, (unit * size) as u16)));
        }
        let mut overlaps = vec![0; unit_count * unit_count];
        for homes in homes.iter().map(|homes| &homes.list[..homes.count.into()]) {
            for (home, other) in itertools::iproduct!(homes, homes) {
                overlaps[usize::from(home.unit) * unit_count + usize::from(other.unit)] |= home.place;
            }
        }
        Self { size, cell_count, unit_count, members, homes, overlaps, subjects }
    }

    #[inline(always)]
    pub fn choice_count(&self) -> usize {
        self.cell_count + self.members.len()
    }

    /// The choice of a place for `digit` in `unit`.
    #[inline(always)]
    pub fn choice(&self, unit: usize, digit: usize) -> usize {
        self.cell_count + unit * self.size + digit
    }

    /// What taking the numbered option of a choice would write, and where.
    #[inline(always)]
    pub fn candidate(&self, choice: usize, option: usize) -> Candidate {
        match choice.checked_sub(self.cell_count) {
            None => Candidate { cell: choice, digit: option },
            Some(index) => {
                let (digit, start) = self.subjects[index];
                Candidate { cell: self.members[usize::from(start) + option].into(), digit: digit.into() }
            }
        }
    }

    /// The choices that have a candidate among their options.
    #[inline(always)]
    pub fn choices(&self, Candidate { cell, digit }: Candidate) -> impl Iterator<Item = usize> {
        self.homes(cell).iter().map(move |home| usize::from(home.first_choice) + digit).chain([cell])
    }

    #[inline(always)]
    pub fn cells(&self, unit: usize) -> &[u16] {
        &self.members[unit * self.size..][..self.size]
    }

    #[inline(always)]
    pub fn homes(&self, cell: usize) -> &[Home] {
        let homes = &self.homes[cell];
        &homes.list[..homes.count.into()]
    }

    /// The places of `unit` that also lie in `other`.
    #[inline(always)]
    pub fn overlap(&self, unit: usize, other: usize) -> u32 {
        self.overlaps[unit * self.unit_count + other]
    }

    pub fn share_a_unit(&self, a: usize, b: usize) -> bool {
        self.homes(a).iter().any(|home| self.homes(b).iter().any(|other| home.unit == other.unit))
    }
}

/// The cells of the rows, then the columns, the boxes or regions, and the diagonals.
fn members(rules: &Rules) -> Vec<u16> {
    let size = rules.size();
    let mut cells: Vec<usize> = (0..size * size).collect();
    cells.extend((0..size).flat_map(|column| (0..size).map(move |row| row * size + column)));
    if let Some((height, width)) = rules.box_shape() {
        for (top, left) in itertools::iproduct!((0..size).step_by(height), (0..size).step_by(width)) {
            cells.extend((top..top + height).flat_map(|row| row * size + left..row * size + left + width));
        }
    }
    if let Some(regions) = rules.regions() {
        cells.extend(0..size * size);
        cells[2 * size * size..].sort_by_key(|&cell| regions[cell]);
    }
    if rules.diagonals().main() {
        cells.extend((0..size).map(|step| step * (size + 1)));
    }
    if rules.diagonals().anti() {
        cells.extend((1..=size).map(|step| step * (size - 1)));
    }
    cells.into_iter().map(|cell| cell as u16).collect()
}
