//! The variables of the cells, and what the puzzle's units say of them in every solution.

use super::lines::Literal;
use crate::check::units::units;
use crate::puzzle::{Cell, Constraint, Geometry, Rules};
use itertools::Itertools;

pub(super) struct Board<'a> {
    pub rules: &'a Rules,
    pub geometry: Geometry,
    /// The units that hold every digit.
    pub houses: Vec<Vec<Cell>>,
    /// Some unit has more cells than there are digits.
    pub is_overfull: bool,
    /// In board order.
    cells: Vec<Cell>,
    /// For each two cells, whether they are in one unit.
    apart: Vec<bool>,
    is_anti_taxicab: bool,
}

impl<'a> Board<'a> {
    pub fn new(rules: &'a Rules) -> Self {
        let geometry = rules.geometry();
        let (cells, digits) = (geometry.cells().collect_vec(), geometry.digit_count());
        let units = units(rules).into_iter().map(|(_, cells)| cells).collect_vec();
        let renbans = rules.constraints().iter().filter_map(|constraint| match constraint {
            Constraint::Renban { cells } => Some(cells),
            _ => None,
        });
        let mut apart = vec![false; cells.len().pow(2)];
        for unit in units.iter().chain(renbans) {
            let places = unit.iter().filter_map(|cell| cells.binary_search(cell).ok()).collect_vec();
            places.iter().cartesian_product(&places).for_each(|(a, b)| apart[a * cells.len() + b] = a != b);
        }
        Self {
            is_overfull: units.iter().any(|unit| unit.len() > digits),
            houses: units.into_iter().filter(|unit| unit.len() == digits).collect(),
            is_anti_taxicab: rules.has(&Constraint::AntiTaxicab {}),
            rules,
            geometry,
            cells,
            apart,
        }
    }

    /// The cell and the digit of each of the first variables.
    pub fn choices(&self) -> impl Iterator<Item = (Cell, u8)> {
        self.cells.iter().copied().cartesian_product(self.geometry.digits())
    }

    /// The variable for a cell and a digit of the board.
    pub fn holds(&self, cell: Cell, digit: u8) -> Literal {
        let earlier_cells = self.cells.partition_point(|&other| other < cell);
        (earlier_cells * self.geometry.digit_count() + usize::from(self.geometry.ordinal(digit))) as Literal
    }

    /// Whether they are two cells of the board that cannot hold the same digit.
    pub fn are_apart(&self, a: Cell, b: Cell) -> bool {
        let places = self.cells.binary_search(&a).ok().zip(self.cells.binary_search(&b).ok());
        places.is_some_and(|(a, b)| self.apart[a * self.cells.len() + b])
    }

    pub fn are_all_apart(&self, cells: &[Cell]) -> bool {
        cells.iter().array_combinations().all(|[&a, &b]| self.are_apart(a, b))
    }

    /// Whether the clause forbids two digits in one cell, or one digit in two cells that cannot both hold it.
    pub fn forbids_a_repeat(&self, clause: &[Literal]) -> bool {
        let digits = self.geometry.digit_count();
        let forbidden = |literal: Literal| {
            let index = literal.unsigned_abs() as usize - 1;
            let cell = self.cells.get(index / digits).filter(|_| literal < 0)?;
            Some((*cell, index % digits + usize::from(self.geometry.lowest())))
        };
        let &[first, second] = clause else { return false };
        let (Some((a, digit)), Some((b, other))) = (forbidden(first), forbidden(second)) else { return false };
        if a == b {
            return digit != other;
        }
        let are_in_grid = a.extra_number().is_none() && b.extra_number().is_none();
        let distance = a.row().abs_diff(b.row()) + a.column().abs_diff(b.column());
        digit == other && (self.are_apart(a, b) || self.is_anti_taxicab && are_in_grid && distance == digit)
    }
}
