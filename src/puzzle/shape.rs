//! The houses of a board: the groups of cells in which no digit repeats before any constraint is added.

use super::{BoardError, Geometry, MAX_SIZE, MIN_SIZE};
use std::fmt::Display;

/// A board's houses.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Division {
    /// Rows, columns and boxes.
    Boxes { rows: u8, columns: u8 },
    /// Rows, columns and jigsaw regions.
    Regions,
    /// Rows and columns.
    Undivided,
    /// No houses at all.
    Raw,
}

/// A plain board of that size.
pub(super) fn square(size: usize) -> Result<Geometry, BoardError> {
    if !(MIN_SIZE..=MAX_SIZE).contains(&size) {
        return Err(BoardError::new(format!("size {size} is outside {MIN_SIZE} to {MAX_SIZE}")));
    }
    Ok(Geometry::square(size))
}

/// The squarest rectangle of that area, at least two each way, that tiles each grid, wide before tall.
pub(crate) fn squarest_box(geometry: &Geometry, area: usize) -> Option<(usize, usize)> {
    let (rows, columns) = geometry.grid_shape();
    let shorter_sides = (2..=area.isqrt().min(rows)).rev().filter(|&side| area.is_multiple_of(side));
    let mut shapes = shorter_sides.flat_map(|side| [(side, area / side), (area / side, side)]);
    shapes.find(|&(height, width)| rows.is_multiple_of(height) && columns.is_multiple_of(width))
}

pub(crate) fn longer_side(geometry: &Geometry) -> usize {
    let (rows, columns) = geometry.grid_shape();
    rows.max(columns)
}

/// Whether a box or a region may have that many cells; if not, how many it needs.
pub(super) fn house_fits(geometry: &Geometry, cells: usize) -> Result<(), String> {
    match (longer_side(geometry), geometry.digit_count()) {
        (least, most) if (least..=most).contains(&cells) => Ok(()),
        (least, most) if least >= most => Err(format!("has {cells} cells, but needs {least}")),
        (least, most) => Err(format!("has {cells} cells, but needs {least} to {most}")),
    }
}

/// Each cell's region, numbered from 0 by first appearance.
pub(super) fn numbered<L: PartialEq + Display>(geometry: &Geometry, labels: &[L]) -> Result<Vec<u8>, BoardError> {
    let (count, cells) = (labels.len(), geometry.grid_cell_count());
    if count != cells {
        return Err(BoardError::new(format!("the region map has {count} cells, but the board has {cells}")));
    }
    let mut seen: Vec<&L> = Vec::new();
    let mut regions = Vec::with_capacity(count);
    for label in labels {
        let region = seen.iter().position(|&known| known == label).unwrap_or(seen.len());
        if region == seen.len() {
            house_fits(geometry, labels.iter().filter(|&other| other == label).count())
                .map_err(|why| BoardError::new(format!("region {} {why}", label.to_string().escape_debug())))?;
            seen.push(label);
        }
        regions.push(u8::try_from(region).map_err(|_| BoardError::new("there are more than 256 regions"))?);
    }
    Ok(regions)
}
