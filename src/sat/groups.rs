//! The variables that propagation leaves open, numbered densely, and the groups that they form.

use super::geometry::{Geometry, unit_number};
use super::primitive::{Mask, Unit, bits};
use super::propagate::is_open;
use crate::puzzle::MAX_SIZE;

/// The index of an open variable.
pub(super) type Variable = u32;

pub(super) struct Groups {
    size: usize,
    /// Each variable's cell and its digit from 0.
    meanings: Vec<(u16, u8)>,
    /// The reverse, by `cell * size + digit`.
    variables: Vec<Variable>,
    members: Vec<Variable>,
    groups: Vec<Group>,
}

/// Variables of which at most one is true.
pub(super) struct Group {
    start: u32,
    end: u32,
    /// One of them must be true.
    pub is_required: bool,
    /// The unit in which they place one digit; `None` when they are the digits of one cell.
    pub unit: Option<u16>,
}

impl Groups {
    pub fn of(geometry: &Geometry, candidates: &[Mask]) -> Self {
        Self::of_cells(geometry, candidates, is_open)
    }

    /// With variables for every cell, even on a board of one digit.
    pub fn whole(geometry: &Geometry, candidates: &[Mask]) -> Self {
        Self::of_cells(geometry, candidates, |_| true)
    }

    fn of_cells(geometry: &Geometry, candidates: &[Mask], is_open: impl Fn(Mask) -> bool + Copy) -> Self {
        let mut open = Self {
            size: geometry.size(),
            meanings: Vec::with_capacity(4 * geometry.cells()),
            variables: vec![0; geometry.cells() * geometry.size()],
            members: Vec::with_capacity(16 * geometry.cells()),
            groups: Vec::with_capacity(4 * geometry.cells()),
        };
        for (cell, &digits) in candidates.iter().enumerate().filter(|&(_, &digits)| is_open(digits)) {
            open.add_cell(cell, digits);
        }
        for (index, unit) in geometry.units().iter().enumerate() {
            open.add_unit(index, unit, candidates, is_open);
        }
        open
    }

    fn add_cell(&mut self, cell: usize, digits: u32) {
        let start = self.members.len() as u32;
        for digit in bits(digits) {
            let variable = self.meanings.len() as Variable;
            self.meanings.push((cell as u16, digit as u8));
            self.variables[cell * self.size + digit] = variable;
            self.members.push(variable);
        }
        self.groups.push(Group { start, end: self.members.len() as u32, is_required: true, unit: None });
    }

    /// Writes every entry and advances past the wanted ones, because a branch here would often be mispredicted.
    fn add_unit(&mut self, index: usize, unit: &Unit, candidates: &[Mask], is_open: impl Fn(Mask) -> bool) {
        let (mut open, mut count, mut missing) = ([(0, 0); MAX_SIZE], 0, 0);
        for cell in unit.cells.iter().map(|&cell| usize::from(cell)) {
            let digits = candidates[cell];
            open[count] = (cell * self.size, digits);
            count += usize::from(is_open(digits));
        }
        open[..count].iter().for_each(|&(_, digits)| missing |= digits);
        let mut end = self.members.len();
        self.members.resize(end + count * self.size + 1, 0);
        for digit in bits(missing) {
            let start = end as u32;
            for &(row, digits) in &open[..count] {
                self.members[end] = self.variables[row + digit];
                end += (digits >> digit & 1) as usize;
            }
            self.groups.push(Group {
                start,
                end: end as u32,
                is_required: unit.is_house,
                unit: Some(unit_number(index)),
            });
        }
        self.members.truncate(end);
    }

    pub fn open_cells(&self) -> usize {
        self.groups.partition_point(|group| group.unit.is_none())
    }

    pub fn variable_count(&self) -> usize {
        self.meanings.len()
    }

    /// The cell must be open, and the digit one of its candidates.
    pub fn variable(&self, cell: usize, digit: usize) -> Variable {
        self.variables[cell * self.size + digit]
    }

    /// The cell and the digit from 0.
    pub fn meaning(&self, variable: Variable) -> (usize, usize) {
        let (cell, digit) = self.meanings[variable as usize];
        (cell.into(), digit.into())
    }

    #[inline(always)]
    pub fn iter(&self) -> impl Iterator<Item = (&Group, &[Variable])> {
        self.groups.iter().map(|group| (group, &self.members[group.start as usize..group.end as usize]))
    }
}
