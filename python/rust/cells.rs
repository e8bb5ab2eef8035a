//! A board's cells as numbers, in both directions. A row of numbers is the cells that exist, or the whole canvas.

use itertools::iproduct;
use ninefold::{Cell, Geometry, Grid};
use numpy::Element;
use std::fmt::Display;

const MOST_CELLS: usize = 25 * 25;

pub trait Number: Element + Copy + Display + Default + PartialOrd {
    /// The value if it is whole and fits, and else one that is no digit at any size.
    fn digit(self) -> u8;
}

macro_rules! numbers {
    ($($number:ty),*) => {$(
        impl Number for $number {
            fn digit(self) -> u8 {
                let digit = self as u8;
                if digit as Self == self { digit } else { u8::MAX }
            }
        }
    )*};
}
numbers!(i8, u16, i16, u32, i32, u64, i64, f32, f64);

impl Number for u8 {
    fn digit(self) -> u8 {
        self
    }
}

/// One square grid of that size.
pub fn square<N: Number>(numbers: &[N], size: usize) -> Result<Grid, String> {
    let mut room = [0; MOST_CELLS];
    let cells = &mut room[..numbers.len()];
    cells.iter_mut().zip(numbers).for_each(|(cell, number)| *cell = number.digit());
    Grid::from_cells(cells).map_err(|error| match cells.iter().position(|&digit| usize::from(digit) > size) {
        Some(at) => no_digit(Cell::new((at / size) as u8, (at % size) as u8), numbers[at], size),
        None => error.to_string(),
    })
}

/// Overlapping grids. A gap may hold anything but a number above 0.
pub fn arranged<N: Number>(numbers: &[N], geometry: &Geometry) -> Result<Grid, String> {
    let mut grid = Grid::blank(geometry);
    for (cell, &number) in places(geometry, numbers.len()).into_iter().zip(numbers) {
        if geometry.index(cell).is_some() {
            let highest = usize::from(*geometry.digits().end());
            grid.set(cell, number.digit()).map_err(|_| no_digit(cell, number, highest))?;
        } else if number > N::default() {
            return Err(format!("{cell} holds {number}, but lies in a gap between the grids"));
        }
    }
    Ok(grid)
}

fn no_digit(cell: Cell, number: impl Display, highest: usize) -> String {
    format!("{cell} holds {number}, expected 1-{highest} or 0 for a blank")
}

/// Appends `width` numbers, with 0 for a blank or a gap. The board must not have the digit 0.
#[inline]
pub fn write(grid: &Grid, width: usize, out: &mut Vec<u8>) {
    if grid.cells().len() == width {
        out.extend_from_slice(grid.cells());
    } else {
        out.extend(places(&grid.geometry(), width).into_iter().map(|cell| grid.get(cell).unwrap_or(0)));
    }
}

/// The cell that each of `width` numbers stands for.
pub fn places(geometry: &Geometry, width: usize) -> Vec<Cell> {
    if width == geometry.grid_cell_count() {
        return geometry.grid_cells().collect();
    }
    iproduct!(0..geometry.rows() as u8, 0..geometry.columns() as u8)
        .map(|(row, column)| Cell::new(row, column))
        .collect()
}

/// The line form, which goes on through the extra cells if any of them is filled.
pub fn whole_line(grid: &Grid) -> String {
    let extra: String = grid.extra_lines().into_iter().map(|(_, line)| line).collect();
    if extra.contains(|cell| cell != '.') { format!("{grid}{extra}") } else { grid.to_string() }
}
