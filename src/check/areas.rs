//! Whether a full grid has the areas that its rules ask for.

use crate::puzzle::{Cell, Digits, Geometry, Grid};
use itertools::Itertools;
use std::collections::BTreeSet;

pub(super) fn is_connected(grid: &Grid, group: Option<&str>, digits: Digits, size: Option<u32>) -> bool {
    let geometry = grid.geometry();
    let is_inside = |&cell: &Cell| grid.get(cell).is_some_and(|held| digits.contains(held));
    let area = cells_of(&geometry, group).into_iter().filter(is_inside).collect_vec();
    size.is_none_or(|size| area.len() == size as usize) && is_one_area(&geometry, &area)
}

pub(super) fn is_chaos(grid: &Grid, group: &str, size: u32) -> bool {
    let geometry = grid.geometry();
    let labels = cells_of(&geometry, Some(group)).into_iter().filter_map(|cell| grid.get(cell)).collect_vec();
    let regions = labels.iter().copied().zip(geometry.grid_cells()).into_group_map();
    let is_sound = |region: &Vec<Cell>| {
        region.len() == size as usize
            && region.iter().map(|&cell| grid.get(cell)).all_unique()
            && is_one_area(&geometry, region)
    };
    labels.iter().copied().unique().eq(geometry.digits().take(regions.len())) && regions.values().all(is_sound)
}

/// The cells of a group of extra cells, or those of the grids.
fn cells_of(geometry: &Geometry, group: Option<&str>) -> Vec<Cell> {
    geometry.cells().filter(|&cell| geometry.group_of(cell).map(|(its, _)| its.name()) == group).collect()
}

/// The cells lie all on the canvas or all in one group. No cells are no area.
fn is_one_area(geometry: &Geometry, cells: &[Cell]) -> bool {
    let mut unreached = BTreeSet::from_iter(cells.iter().map(|&cell| geometry.position(cell)));
    let mut border = Vec::from_iter(unreached.pop_first());
    while let Some((row, column)) = border.pop() {
        let beside =
            [(row + 1, column), (row, column + 1), (row.wrapping_sub(1), column), (row, column.wrapping_sub(1))];
        border.extend(beside.into_iter().filter(|place| unreached.remove(place)));
    }
    !cells.is_empty() && unreached.is_empty()
}
