//! What the thick lines mark out, and which grids the cells form.

use super::{
    lattice::{Lattice, Place},
    unread::cell,
};
use crate::puzzle::{Arrangement, Geometry};
use itertools::{Itertools, iproduct};
use std::collections::HashSet;

/// A line is thicker than another from this ratio on.
const THICKER: f64 = 1.25;

/// Boxes or jigsaw regions, each with its cells in row order.
pub(super) type Regions = Vec<Vec<Place>>;

/// The weights that part thin lines from thick ones, the clearest first. None if all lines are alike.
pub(super) fn thresholds(lattice: &Lattice) -> Vec<f64> {
    let inner =
        |place| lattice.sides(place).into_iter().zip(lattice.neighbours(place)).filter(|(_, other)| other.is_some());
    let weights = lattice.cells().flat_map(inner).map(|(edge, _)| edge.weight).sorted_by(f64::total_cmp).dedup();
    let steps = weights.tuple_windows().filter(|&(thin, thick)| thick > THICKER * thin);
    steps
        .sorted_by(|one, other| (other.1 / other.0).total_cmp(&(one.1 / one.0)))
        .map(|(thin, thick)| thin.midpoint(thick))
        .take(6)
        .collect()
}

/// The regions between the borders, if all have one size and no border ends within one.
pub(super) fn between(lattice: &Lattice, is_border: impl Fn(Place, usize, Place) -> bool) -> Option<Regions> {
    let regions = lattice.pieces(|place, side, other| !is_border(place, side, other));
    let is_whole = |region: &Vec<Place>| {
        let parts = |place: Place, side: usize, other: Place| {
            is_border(place, side, other) && region.binary_search(&other).is_ok()
        };
        region.iter().all(|&place| {
            (0..).zip(lattice.neighbours(place)).all(|(side, other)| other.is_none_or(|it| !parts(place, side, it)))
        })
    };
    let size = regions.iter().map(Vec::len).all_equal_value().ok()?;
    (size >= 4 && regions.len() >= size && regions.iter().all(is_whole)).then_some(regions)
}

/// The rows and the columns of a box, if the regions are equal rectangles.
pub(super) fn box_shape(regions: &Regions) -> Option<(usize, usize)> {
    let shape = |region: &Vec<Place>| {
        let (left, right) = region.iter().map(|place| place.1).minmax().into_option()?;
        let (rows, columns) = (region.last()?.0 - region.first()?.0 + 1, right - left + 1);
        let is_in_step = region[0].0.is_multiple_of(rows) && left.is_multiple_of(columns);
        (rows * columns == region.len() && is_in_step).then_some((rows, columns))
    };
    regions.iter().map(shape).all_equal_value().ok()?
}

/// One square grid, or several that overlap.
pub(super) fn geometry(lattice: &Lattice, regions: Option<&Regions>) -> Result<Geometry, String> {
    let (rows, columns) = (lattice.rows(), lattice.columns());
    let is_full = lattice.cells().count() == rows * columns;
    let side = regions.map_or(if is_full { rows } else { 9 }, |regions| regions[0].len());
    if is_full && (rows, columns) == (side, side) {
        return Geometry::new(rows, columns).map_err(|error| error.to_string());
    }
    let has_outline = |known: &Geometry| known.grid_cells().eq(lattice.cells().map(cell));
    if let Some(known) = Arrangement::ALL.into_iter().map(Arrangement::geometry).find(has_outline).filter(|_| side == 9)
    {
        return Ok(known);
    }
    match regions.filter(|_| !is_full).and_then(|regions| corners(lattice, regions)) {
        Some(corners) => Geometry::overlapping(side, corners.into_iter().map(cell)).map_err(|error| error.to_string()),
        None if is_full && rows == columns => {
            Err(format!("the thick lines of this {rows}x{rows} grid mark out regions of {side} cells"))
        }
        None if is_full => Err(format!("the grid has {rows} rows and {columns} columns; it may run off its page")),
        None => Err(format!(
            "the grid of {rows} rows and {columns} columns lacks some of its lines, and is no known arrangement"
        )),
    }
}

/// The grids of an arrangement that has no name: each square of whole regions. Each must have a cell of its own, or
/// the outline does not tell whether it is meant.
fn corners(lattice: &Lattice, regions: &Regions) -> Option<Vec<Place>> {
    let side = regions[0].len();
    let holds = |(top, left): Place, (row, column): Place| {
        (top..top + side).contains(&row) && (left..left + side).contains(&column)
    };
    let is_grid = |&corner: &Place| {
        regions.iter().filter(|region| region.iter().all(|&place| holds(corner, place))).count() == side
    };
    let starts = iproduct!(0..=lattice.rows().checked_sub(side)?, 0..=lattice.columns().checked_sub(side)?);
    let corners = starts.filter(is_grid).collect_vec();
    let owners = Vec::from_iter(
        lattice.cells().map(|place| corners.iter().filter(|&&corner| holds(corner, place)).collect_vec()),
    );
    let needed: HashSet<_> = owners.iter().filter(|owners| owners.len() == 1).collect();
    (owners.iter().all(|owners| !owners.is_empty()) && needed.len() == corners.len()).then(|| corners.clone())
}
