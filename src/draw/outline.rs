//! The shapes of regions and cages.

use crate::puzzle::{Cell, Geometry, Rules};
use itertools::{Itertools, iproduct};

/// A corner of the lattice, or a step along it: x to the right, y downwards, in cells.
pub(super) type Point = (i32, i32);

/// The cells of every box or region, in row order. A grid with neither is all one region. Boxes of different grids
/// may overlap.
pub(super) fn regions(rules: &Rules) -> Vec<Vec<Cell>> {
    let geometry = rules.geometry();
    if let Some(numbers) = rules.regions() {
        let mut regions = vec![Vec::new(); numbers.iter().max().map_or(0, |&last| usize::from(last) + 1)];
        geometry.grid_cells().zip(numbers).for_each(|(cell, &number)| regions[usize::from(number)].push(cell));
        return regions;
    }
    let (rows, columns) = geometry.grid_shape();
    let (height, width) = rules.box_shape().unwrap_or((rows, columns));
    let starts = iproduct!(geometry.corners(), (0..rows).step_by(height), (0..columns).step_by(width));
    let starts = starts.map(|(corner, down, right)| (corner.row() + down, corner.column() + right));
    let cells_from = |(top, left): (usize, usize)| {
        iproduct!(top..top + height, left..left + width)
            .map(|(row, column)| Cell::new(row as u8, column as u8))
            .collect()
    };
    starts.sorted().dedup().map(cells_from).collect()
}

/// The cells that lie in more than one grid.
pub(super) fn shared_cells(geometry: &Geometry) -> impl Iterator<Item = Cell> {
    let (rows, columns) = geometry.grid_shape();
    let covers = move |corner: &Cell, cell: &Cell| {
        (corner.row()..corner.row() + rows).contains(&cell.row())
            && (corner.column()..corner.column() + columns).contains(&cell.column())
    };
    geometry
        .grid_cells()
        .filter(move |cell| geometry.corners().iter().filter(|corner| covers(corner, cell)).count() > 1)
}

/// The first cell of each connected piece of a shape whose cells are in row order.
pub(super) fn pieces(cells: &[Cell]) -> Vec<Cell> {
    Cell::connected_pieces(cells).iter().map(|piece| piece[0]).collect()
}

/// A turn of an outline, with the diagonal step that leads from it into the shape.
pub(super) struct Corner {
    pub at: Point,
    pub inward: Point,
}

/// The closed outlines of a shape: one around each piece and one around each hole.
pub(super) fn outlines(cells: &[Cell]) -> Vec<Vec<Corner>> {
    let mut edges = edges(cells);
    let mut outlines = Vec::new();
    while let Some(&first) = edges.first() {
        let (mut at, mut heading) = first;
        let mut corners = Vec::new();
        loop {
            at = (at.0 + heading.0, at.1 + heading.1);
            // Turning right first keeps apart two cells that only touch at a corner.
            let turns = [right_of(heading), heading, (heading.1, -heading.0)];
            let Some(next) = turns.iter().find_map(|&turn| edges.iter().position(|&edge| edge == (at, turn))) else {
                break;
            };
            let (_, turn) = edges.remove(next);
            if turn != heading {
                let (before, after) = (right_of(heading), right_of(turn));
                corners.push(Corner { at, inward: (before.0 + after.0, before.1 + after.1) });
            }
            heading = turn;
            if (at, heading) == first {
                break;
            }
        }
        outlines.push(corners);
    }
    outlines
}

/// The sides that face outwards, each as a start and a heading that has the shape on its right.
fn edges(cells: &[Cell]) -> Vec<(Point, Point)> {
    let squares: Vec<Point> = cells.iter().map(|cell| (cell.column() as i32, cell.row() as i32)).collect();
    let mut edges = Vec::new();
    for &(x, y) in &squares {
        for (start, heading) in
            [((x, y), (1, 0)), ((x + 1, y), (0, 1)), ((x + 1, y + 1), (-1, 0)), ((x, y + 1), (0, -1))]
        {
            let inward = right_of(heading);
            if !squares.contains(&(x - inward.0, y - inward.1)) {
                edges.push((start, heading));
            }
        }
    }
    edges
}

fn right_of((x, y): Point) -> Point {
    (-y, x)
}
