//! Where the cells of a board lie. Here a cell is its index in board order.

use crate::canon::Symmetry;
use crate::check::units::box_or_region;
use crate::puzzle::{Cell, Geometry, Rules};
use itertools::Itertools;
use std::iter::successors;

/// The steps down and right to the cells that share a side.
pub const SIDES: [(isize, isize); 4] = [(0, 1), (1, 0), (0, -1), (-1, 0)];

pub struct Canvas {
    pub geometry: Geometry,
    /// The highest digit, which is also the side of a grid.
    pub size: usize,
    pub cells: Vec<Cell>,
    /// For each cell, those that share a side with it.
    pub neighbours: Vec<Vec<usize>>,
    /// Each cell's box or region, or its row if there are none.
    pub region: Vec<usize>,
    /// Where the symmetry takes each cell.
    pub image: Vec<usize>,
    /// How many steps of the symmetry lead back to the start.
    pub period: usize,
}

impl Canvas {
    /// For a square canvas that every symmetry maps onto itself.
    pub fn new(rules: &Rules, symmetry: Symmetry) -> Self {
        let geometry = rules.geometry();
        let cells = Vec::from_iter(geometry.cells());
        let beside = |&cell: &Cell| {
            SIDES.iter().filter_map(|&(down, right)| geometry.index(geometry.step(cell, down, right)?)).collect()
        };
        let image = |&cell: &Cell| geometry.index(symmetry.image(cell, geometry.rows(), geometry.columns())?);
        Self {
            size: geometry.digit_count(),
            neighbours: cells.iter().map(beside).collect(),
            region: cells.iter().map(|&cell| box_or_region(rules, cell).unwrap_or(cell.row())).collect(),
            image: cells.iter().map(|cell| image(cell).expect("the board has the symmetry")).collect(),
            period: match symmetry {
                Symmetry::None => 1,
                Symmetry::Rotate90 => 4,
                _ => 2,
            },
            cells,
            geometry,
        }
    }

    pub fn step(&self, cell: usize, (down, right): (isize, isize)) -> Option<usize> {
        self.geometry.index(self.geometry.step(self.cells[cell], down, right)?)
    }

    /// The cell, and where each further step of the symmetry takes it. A cell on an axis comes more than once.
    pub fn images(&self, cell: usize) -> impl Iterator<Item = usize> {
        successors(Some(cell), |&last| Some(self.image[last])).take(self.period)
    }

    /// The cells that the symmetry ties to this one, itself included.
    pub fn orbit(&self, cell: usize) -> Vec<usize> {
        self.images(cell).sorted().dedup().collect()
    }

    /// Each two cells that share a side, the earlier first.
    pub fn edges(&self) -> impl Iterator<Item = [usize; 2]> {
        let all = self.neighbours.iter().enumerate();
        all.flat_map(|(cell, others)| {
            others.iter().filter(move |&&other| other > cell).map(move |&other| [cell, other])
        })
    }

    /// How many rows and how many columns apart two cells are.
    pub fn gap(&self, one: usize, other: usize) -> (usize, usize) {
        let (one, other) = (self.cells[one], self.cells[other]);
        (one.row().abs_diff(other.row()), one.column().abs_diff(other.column()))
    }

    pub fn named(&self, cells: &[usize]) -> Vec<Cell> {
        cells.iter().map(|&cell| self.cells[cell]).collect()
    }
}
