//! How SudokuMaker numbers cells, edges and the frame around the grid.

use crate::exchange::draft::{Read, cell_on};
use crate::exchange::object::{Object, list, number};
use crate::puzzle::{Cell, Geometry};
use itertools::Itertools;
use serde_json::Value;

pub(super) fn cells(numbers: &Value, geometry: &Geometry) -> Read<Vec<Cell>> {
    let size = geometry.columns();
    let cell = |index: &Value| {
        number(index).and_then(|index| cell_on(index as usize / size + 1, index as usize % size + 1, geometry))
    };
    list(numbers)?.iter().map(cell).collect()
}

/// Reads each object of a list. One whose value was left blank gives `None`.
pub(super) fn clues<T>(stated: &Object<'_>, key: &str, read: impl Fn(&Object<'_>) -> Read<Option<T>>) -> Read<Vec<T>> {
    let clue = |(position, clue)| {
        Object::of(clue).and_then(|clue| read(&clue)).map_err(|why| format!("clue {position}: {why}"))
    };
    (1..).zip(stated.list(key)?).map(clue).flatten_ok().collect()
}

/// Each row has 2n edge numbers: first those left of its cells, then those below them.
pub(super) fn edge(clue: &Object<'_>, geometry: &Geometry) -> Read<[Cell; 2]> {
    let size = geometry.columns();
    let edge = number(clue.need("edge")?)? as usize;
    let (row, column, is_below) = (edge / size / 2 + 1, edge % size + 1, edge / size % 2 == 1);
    let partner = if is_below { cell_on(row + 1, column, geometry) } else { cell_on(row, column - 1, geometry) };
    Ok([cell_on(row, column, geometry)?, partner?])
}

pub(super) fn on_frame(clue: &Object<'_>, size: usize) -> Read<(usize, usize)> {
    let place = number(clue.need("outerCell")?)? as usize;
    Ok((place / (size + 2), place % (size + 2)))
}
