//! The lines between the cells of a picture in text.

use super::outline::regions;
use crate::puzzle::{Cage, Cell, Geometry, Rules};

/// Where four lines meet, indexed in base 3 by their weights: up, right, down, left.
const JUNCTIONS: &str = " ╴╸╷┐┑╻┒┓╶─╾┌┬┭┎┰┱╺╼━┍┮┯┏┲┳╵┘┙│┤┥╽┧┪└┴┵├┼┽┟╁╅┕┶┷┝┾┿┢╆╈╹┚┛╿┦┩┃┨┫┖┸┹┞╀╃┠╂╉┗┺┻┡╄╇┣╊╋";

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Line {
    None,
    Light,
    Heavy,
    /// A region's border where a cage crosses it.
    Crossed,
}

impl Line {
    fn weight(self) -> usize {
        (self as usize).min(2)
    }

    pub fn across(self) -> &'static str {
        [" ", "─", "━", "╍"][self as usize]
    }

    pub fn down(self) -> &'static str {
        [" ", "│", "┃", "╏"][self as usize]
    }
}

/// The lines between cells. With cages, those are light and the regions' are heavy.
pub(super) struct Lattice<'a> {
    geometry: Geometry,
    is_jigsaw: bool,
    /// Those that lie in the grids.
    pub cages: Vec<&'a Cage>,
    cage_of: Vec<Option<usize>>,
    regions_of: Vec<Vec<usize>>,
}

impl<'a> Lattice<'a> {
    pub fn new(rules: &'a Rules) -> Self {
        let geometry = rules.geometry();
        let indices = |cells: &[Cell]| Vec::from_iter(cells.iter().filter_map(|&cell| geometry.index(cell)));
        let is_in_grid = |cage: &&Cage| cage.cells().iter().all(|cell| cell.extra_number().is_none());
        let cages = Vec::from_iter(rules.cages().filter(is_in_grid));
        let mut cage_of = vec![None; geometry.grid_cell_count()];
        for (number, cage) in cages.iter().enumerate() {
            indices(cage.cells()).into_iter().for_each(|index| cage_of[index] = Some(number));
        }
        let mut regions_of = vec![Vec::new(); geometry.grid_cell_count()];
        for (number, region) in regions(rules).iter().enumerate() {
            indices(region).into_iter().for_each(|index| regions_of[index].push(number));
        }
        Self { geometry, is_jigsaw: rules.regions().is_some(), cages, cage_of, regions_of }
    }

    /// Whether the line above a row takes up room. In a jigsaw all do, or its shapes would be distorted.
    pub fn has_room_above(&self, row: usize) -> bool {
        self.is_jigsaw || (0..self.geometry.columns()).any(|column| self.above(row, column) != Line::None)
    }

    pub fn has_room_left_of(&self, column: usize) -> bool {
        self.is_jigsaw || (0..self.geometry.rows()).any(|row| self.left_of(row, column) != Line::None)
    }

    pub fn above(&self, row: usize, column: usize) -> Line {
        self.between(self.cell(row.wrapping_sub(1), column), self.cell(row, column))
    }

    pub fn left_of(&self, row: usize, column: usize) -> Line {
        self.between(self.cell(row, column.wrapping_sub(1)), self.cell(row, column))
    }

    /// The junction at the top left of a cell.
    pub fn junction(&self, row: usize, column: usize) -> char {
        let (up, left) = (self.left_of(row.wrapping_sub(1), column), self.above(row, column.wrapping_sub(1)));
        let lines = [up, self.above(row, column), self.left_of(row, column), left];
        JUNCTIONS.chars().nth(lines.iter().fold(0, |index, line| index * 3 + line.weight())).unwrap_or(' ')
    }

    /// The place in board order of the cell there, if there is one.
    fn cell(&self, row: usize, column: usize) -> Option<usize> {
        let is_on_canvas = row < self.geometry.rows() && column < self.geometry.columns();
        self.geometry.index(is_on_canvas.then(|| Cell::new(row as u8, column as u8))?)
    }

    fn between(&self, a: Option<usize>, b: Option<usize>) -> Line {
        let region = |cell: Option<usize>| cell.map(|cell| &self.regions_of[cell]);
        let cage = |cell: Option<usize>| self.cage_of[cell?];
        match (region(a) == region(b), cage(a) == cage(b)) {
            (true, true) => Line::None,
            (true, false) => Line::Light,
            (false, _) if self.cages.is_empty() => Line::Light,
            (false, true) if cage(a).is_some() => Line::Crossed,
            (false, _) => Line::Heavy,
        }
    }
}
