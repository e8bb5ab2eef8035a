//! A grid, straightened: every cell is a square of the same pixels, and a ring of cells' worth lies around them.

use super::{
    find::Lattice,
    plane::{Area, Plane, Point, median},
    pyramid::{Colour, Pyramid, brightness},
};
use crate::puzzle::Cell;
use itertools::iproduct;

/// The pixels along a cell's side.
pub(super) const CELL: usize = 48;

pub(super) struct Sheet {
    pub rows: usize,
    pub columns: usize,
    pub grey: Plane,
    colours: Vec<Colour>,
}

/// The side between two cells. The second is to the right of the first, or below it.
#[derive(Clone, Copy)]
pub(super) struct Side(pub Cell, pub Cell);

impl Side {
    pub fn is_upright(self) -> bool {
        self.0.row() == self.1.row()
    }

    pub fn has(self, cell: Cell) -> bool {
        self.0 == cell || self.1 == cell
    }

    /// The pixel that far along the side, and that far into the second cell, or if negative the first.
    pub fn pixel(self, along: usize, into: isize) -> (usize, usize) {
        let Area { left, top, .. } = Sheet::area(self.1);
        match self.is_upright() {
            true => (left.saturating_add_signed(into), top + along),
            false => (left + along, top.saturating_add_signed(into)),
        }
    }

    /// Whether it parts two boxes of that many rows and columns.
    pub fn parts(self, boxes: (usize, usize)) -> bool {
        box_of(self.0, boxes) != box_of(self.1, boxes)
    }
}

/// The band and the stack of a cell, where a box has that many rows and columns.
pub(super) fn box_of(cell: Cell, (rows, columns): (usize, usize)) -> (usize, usize) {
    (cell.row() / rows, cell.column() / columns)
}

impl Sheet {
    pub fn new(pyramid: &Pyramid, lattice: &Lattice) -> Self {
        let (rows, columns) = lattice.shape();
        let (width, height) = ((columns + 2) * CELL, (rows + 2) * CELL);
        let level = pyramid.level(lattice.pitch(), 1.5 * CELL as f32);
        // Where the level has more pixels than the sheet, one sample each would miss parts of hairlines.
        let samples = if lattice.pitch() > 1.05 * CELL as f32 * level.scale { 2 } else { 1 };
        let in_cells = |sample: usize| (sample as f32 + 0.5) / (samples * CELL) as f32 - 1.0;
        let straight = lattice.straight_lines().map(|[lefts, tops]| {
            let places = |lines: &[f32], count| Vec::from_iter((0..count).map(|at| evenly(lines, in_cells(at))));
            (places(&lefts, samples * width), places(&tops, samples * height))
        });
        let mut colours = vec![[0.0; 3]; width * height];
        for (y, x) in iproduct!(0..samples * height, 0..samples * width) {
            let place = match &straight {
                Some((across, down)) => Point::new(across[x], down[y]),
                None => lattice.at(in_cells(y), in_cells(x)),
            };
            let sums = colours[y / samples * width + x / samples].iter_mut();
            sums.zip(level.colour(place)).for_each(|(sum, level)| *sum += level / (samples * samples) as f32);
        }
        let grey = Plane { width, height, values: colours.iter().copied().map(brightness).collect() };
        Self { rows, columns, grey, colours }
    }

    pub fn area(cell: Cell) -> Area {
        let (left, top) = ((cell.column() + 1) * CELL, (cell.row() + 1) * CELL);
        Area::new(left..left + CELL, top..top + CELL)
    }

    pub fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        iproduct!(0..self.rows as u8, 0..self.columns as u8).map(|(row, column)| Cell::new(row, column))
    }

    /// A cell's place among [`Sheet::cells`].
    pub fn index(&self, cell: Cell) -> usize {
        cell.row() * self.columns + cell.column()
    }

    pub fn sides(&self) -> Vec<Side> {
        let after = |cell: Cell, down: u8| Cell::new(cell.row() as u8 + down, cell.column() as u8 + 1 - down);
        let sides = self.cells().flat_map(|cell| [0, 1].map(|down| Side(cell, after(cell, down))));
        sides.filter(|side| side.1.row() < self.rows && side.1.column() < self.columns).collect()
    }

    pub fn colour(&self, (x, y): (usize, usize)) -> Colour {
        self.colours[y * self.grey.width + x]
    }

    /// The median of each channel.
    pub fn usual_colour(&self, pixels: &[(usize, usize)]) -> Colour {
        [0, 1, 2].map(|channel| median(pixels.iter().map(|&pixel| self.colour(pixel)[channel])))
    }
}

/// The place that many cells along straight lines. Gaps between boxes widen some cells but not their digits, so the
/// middle of every cell gets the same scale, and its rim takes up the rest.
fn evenly(lines: &[f32], cells: f32) -> f32 {
    const MIDDLE: f32 = 0.34;
    let usual = median(lines.windows(2).map(|pair| pair[1] - pair[0]));
    let cell = (cells as usize).min(lines.len() - 2);
    let (width, from_centre) = (lines[cell + 1] - lines[cell], cells - cell as f32 - 0.5);
    let into_rim = ((from_centre.abs() - MIDDLE) / (0.5 - MIDDLE)).clamp(0.0, 1.0);
    lines[cell] + width / 2.0 + from_centre * usual + from_centre.signum() * into_rim * (width - usual) / 2.0
}
