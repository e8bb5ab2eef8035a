//! One set of rules, lowered, with the tables that say which cells must differ.

use super::limits::Encoded;
use super::lower::lower;
use super::places::Places;
use super::primitive::{Mask, Primitives, Unit};
use crate::puzzle::{Cell, Digits, Grid, Rules};
use crate::search::Deadline;
use std::cell::RefCell;
use std::rc::Rc;

/// A set of units that may hold too many: bit `i` stands for every unit whose index is `i` modulo 64.
pub(super) type UnitFilter = u64;

const NO_UNIT: u16 = u16::MAX;

/// A unit's index as the tables keep it. The units past the last number share it, which only repeats some clauses.
pub(super) fn unit_number(index: usize) -> u16 {
    index.min(usize::from(NO_UNIT) - 1) as u16
}

/// Cells are indexes in board order.
pub(super) struct Geometry {
    places: Places,
    pub primitives: Primitives,
    /// For each two cells, the first unit that holds both.
    first_shared: Vec<u16>,
    filters: Vec<UnitFilter>,
}

impl Geometry {
    /// The puzzles of a set share their rules, so each thread keeps the last geometry that it worked out.
    pub fn of(rules: &Rules, deadline: &Deadline) -> Encoded<Rc<Self>> {
        thread_local!(static LAST: RefCell<Option<Rc<Geometry>>> = const { RefCell::new(None) });
        LAST.with_borrow_mut(|last| {
            let known = last.take().filter(|known| known.places.rules == *rules);
            let geometry = known.map_or_else(|| Self::new(rules, deadline).map(Rc::new), Ok)?;
            Ok(last.insert(geometry).clone())
        })
    }

    fn new(rules: &Rules, deadline: &Deadline) -> Encoded<Self> {
        let places = Places::of(rules);
        let (primitives, cells) = (lower(&places, deadline)?, places.board.cell_count());
        let (mut first_shared, mut filters) = (vec![NO_UNIT; cells * cells], vec![0; cells]);
        for (index, unit) in primitives.units.iter().enumerate().rev() {
            let number = unit_number(index);
            for cell in unit.cells.iter().map(|&cell| usize::from(cell)) {
                filters[cell] |= 1 << (index % UnitFilter::BITS as usize);
                unit.cells.iter().for_each(|&other| first_shared[cell * cells + usize::from(other)] = number);
            }
        }
        Ok(Self { places, primitives, first_shared, filters })
    }

    /// The number of digits.
    pub fn size(&self) -> usize {
        self.places.board.digit_count()
    }

    /// The face value of a digit that counts from 1.
    pub fn face(&self, digit: usize) -> usize {
        digit - 1 + usize::from(self.places.board.lowest())
    }

    /// The inverse of [`Geometry::face`].
    pub fn ordinal(&self, face: usize) -> usize {
        face + 1 - usize::from(self.places.board.lowest())
    }

    pub fn mask(&self, digits: Digits) -> Mask {
        let board = &self.places.board;
        let on_board = digits.iter().take_while(|&digit| digit <= board.highest());
        on_board.filter_map(|digit| digit.checked_sub(board.lowest())).map(|bit| 1 << bit).sum()
    }

    pub fn name(&self, cell: usize) -> Cell {
        self.places.board.cell(cell)
    }

    /// Whether solutions that differ in the cell count as two.
    pub fn counts(&self, cell: usize) -> bool {
        !self.places.board.is_working(self.name(cell))
    }

    pub fn grid(&self, digits: &[u8]) -> Grid {
        Grid::from_ordinals(&self.places.board, digits)
    }

    pub fn cells(&self) -> usize {
        self.filters.len()
    }

    /// Rows, columns, boxes or regions, and then those of the constraints.
    pub fn units(&self) -> &[Unit] {
        &self.primitives.units
    }

    pub fn row_of(&self, cell: usize) -> usize {
        self.name(cell).row()
    }

    pub fn column_of(&self, cell: usize) -> usize {
        self.name(cell).column()
    }

    /// The cell's box or region; 0 if there are none.
    pub fn block_of(&self, cell: usize) -> usize {
        self.places.block(self.name(cell)).unwrap_or(0)
    }

    /// The cell's units.
    pub fn filter(&self, cell: usize) -> UnitFilter {
        self.filters[cell]
    }

    /// Whether a unit before `unit` holds both cells, so that its clauses already keep them apart.
    pub fn meet_before(&self, unit: u16, first: usize, second: usize) -> bool {
        self.first_shared[first * self.cells() + second] < unit
    }

    /// Whether they are two cells of one unit.
    pub fn must_differ(&self, first: usize, second: usize) -> bool {
        first != second && self.meet_before(NO_UNIT, first, second)
    }

    pub fn must_all_differ(&self, cells: &[usize]) -> bool {
        (1..cells.len()).all(|at| cells[..at].iter().all(|&earlier| self.must_differ(earlier, cells[at])))
    }
}
