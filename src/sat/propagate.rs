//! Unit propagation on the exactly-one groups of the formula, without writing their clauses out.

use super::bits;
use super::geometry::Geometry;
use crate::puzzle::Puzzle;

/// Two bits that no cell stands for. They keep a cage's mask from ever looking forced or empty.
const OPTIONAL: u32 = 0b11 << 30;

/// The variables that are not yet false. Digits count from 0 here.
pub(super) struct Board<'a> {
    pub geometry: &'a Geometry,
    /// For each cell, its digits.
    pub candidates: Vec<u32>,
    /// For each unit and digit, the positions that it may take.
    places: Vec<u32>,
    /// Cells and digits that have become true and are not yet propagated.
    pending: Vec<(usize, usize)>,
}

impl<'a> Board<'a> {
    /// What the givens and marks leave; `None` if they lead to an empty clause.
    pub fn propagated(puzzle: &Puzzle, geometry: &'a Geometry) -> Option<Self> {
        let size = geometry.size();
        let givens = puzzle.givens().cells();
        let mut taken = vec![0u32; geometry.units().len()];
        for (cell, &given) in givens.iter().enumerate().filter(|&(_, &given)| given != 0) {
            for seat in geometry.seats(cell) {
                let taken = &mut taken[usize::from(seat.unit)];
                if *taken >> (given - 1) & 1 != 0 {
                    return None;
                }
                *taken |= 1 << (given - 1);
            }
        }
        let mut board = Self { geometry, candidates: Vec::new(), places: Vec::new(), pending: Vec::new() };
        for unit in 0..taken.len() {
            board.places.extend(std::iter::repeat_n(if geometry.is_house(unit) { 0 } else { OPTIONAL }, size));
        }
        for (cell, &given) in givens.iter().enumerate() {
            let seats = geometry.seats(cell);
            let free = seats.iter().fold((1 << size) - 1, |free, seat| free & !taken[usize::from(seat.unit)]);
            let marks = puzzle.rules().marks().map_or(u32::MAX, |marks| marks[cell].bits());
            let digits = marks & if given == 0 { free } else { 1 << (given - 1) };
            board.candidates.push(digits);
            board.cell_shrank(cell)?;
            for digit in bits(digits) {
                seats.iter().for_each(|seat| board.places[usize::from(seat.unit) * size + digit] |= 1 << seat.position);
            }
        }
        for unit in 0..taken.len() {
            bits(!taken[unit] & ((1 << size) - 1)).try_for_each(|digit| board.places_shrank(unit, digit))?;
        }
        for (cell, &given) in givens.iter().enumerate().filter(|&(_, &given)| given != 0) {
            board.pending.push((cell, usize::from(given) - 1));
        }
        board.propagate()?;
        Some(board)
    }

    pub fn is_full(&self) -> bool {
        self.candidates.iter().all(|digits| digits.is_power_of_two())
    }

    /// The decided cells' digits from 1, and 0 for the others.
    pub fn digits(&self) -> Vec<u8> {
        let digit = |digits: &u32| if digits.is_power_of_two() { digits.trailing_zeros() as u8 + 1 } else { 0 };
        self.candidates.iter().map(digit).collect()
    }

    pub fn places(&self, unit: usize, digit: usize) -> u32 {
        self.places[unit * self.geometry.size() + digit] & !OPTIONAL
    }

    fn propagate(&mut self) -> Option<()> {
        while let Some((cell, digit)) = self.pending.pop() {
            bits(self.candidates[cell] & !(1 << digit)).try_for_each(|other| self.falsify(cell, other))?;
            for seat in self.geometry.seats(cell) {
                let unit = usize::from(seat.unit);
                let mut rivals = bits(self.places(unit, digit) & !(1 << seat.position));
                rivals.try_for_each(|position| self.falsify(self.geometry.units()[unit][position].into(), digit))?;
            }
        }
        Some(())
    }

    fn falsify(&mut self, cell: usize, digit: usize) -> Option<()> {
        self.candidates[cell] &= !(1 << digit);
        self.cell_shrank(cell)?;
        self.geometry.seats(cell).iter().try_for_each(|seat| {
            self.places[usize::from(seat.unit) * self.geometry.size() + digit] &= !(1 << seat.position);
            self.places_shrank(seat.unit.into(), digit)
        })
    }

    fn cell_shrank(&mut self, cell: usize) -> Option<()> {
        let digits = self.candidates[cell];
        if digits.is_power_of_two() {
            self.pending.push((cell, digits.trailing_zeros() as usize));
        }
        (digits != 0).then_some(())
    }

    fn places_shrank(&mut self, unit: usize, digit: usize) -> Option<()> {
        let places = self.places[unit * self.geometry.size() + digit];
        if places.is_power_of_two() {
            self.pending.push((self.geometry.units()[unit][places.trailing_zeros() as usize].into(), digit));
        }
        (places != 0).then_some(())
    }
}
