//! How f-puzzles names cells, directions and rules.

use crate::exchange::draft::{Draft, Read, cell_at};
use crate::exchange::object::{expected, list};
use crate::puzzle::{Cell, Constraint, Rules};
use serde_json::Value;
use std::collections::BTreeSet;

/// The keys that hold `true`.
pub(super) const FLAGS: [(&str, Constraint); 5] = [
    ("diagonal-", Constraint::MainDiagonal {}),
    ("diagonal+", Constraint::AntiDiagonal {}),
    ("antiknight", Constraint::AntiKnight {}),
    ("antiking", Constraint::AntiKing {}),
    ("disjointgroups", Constraint::DisjointGroups {}),
];

/// The keys that hold a list of clues, each with `lines`.
pub(super) const LINES: [&str; 14] = [
    "thermometer",
    "slowthermometer",
    "whispers",
    "dutchwhispers",
    "renban",
    "nabner",
    "palindrome",
    "betweenline",
    "lockout",
    "regionsumline",
    "zipperline",
    "doublearrow",
    "modularline",
    "entropicline",
];

/// The other keys that hold a list of clues.
pub(super) const CLUES: [&str; 19] = [
    "killercage",
    "extraregion",
    "odd",
    "even",
    "difference",
    "ratio",
    "xv",
    "arrow",
    "littlekillersum",
    "sandwichsum",
    "xsum",
    "skyscraper",
    "quadruple",
    "minimum",
    "maximum",
    "clone",
    "columnindexer",
    "rowindexer",
    "boxindexer",
];

/// A little killer's directions, as steps down and right.
pub(super) const DIRECTIONS: [(&str, (isize, isize)); 4] =
    [("UL", (-1, -1)), ("UR", (-1, 1)), ("DL", (1, -1)), ("DR", (1, 1))];

pub(super) const XV: [(&str, u32); 2] = [("V", 5), ("X", 10)];
pub(super) const MODULUS: u32 = 3;

/// The rows and columns of the box that a cell is in unless it names a region. A prime size has rows for boxes.
pub(super) fn usual_box(size: usize) -> (usize, usize) {
    Rules::classic(size).ok().and_then(|rules| rules.box_shape()).unwrap_or((1, size))
}

/// The row and column of `R1C1`. Clues outside the grid use 0 and n + 1.
pub(super) fn place(name: &Value) -> Read<(usize, usize)> {
    let place = name.as_str().and_then(|name| {
        let (row, column) = name.strip_prefix(['R', 'r'])?.split_once(['C', 'c'])?;
        Some((row.parse::<u8>().ok()?.into(), column.parse::<u8>().ok()?.into()))
    });
    place.ok_or_else(|| expected("a cell such as R1C1", name))
}

pub(super) fn cell(name: &Value, size: usize) -> Read<Cell> {
    place(name).and_then(|(row, column)| cell_at(row, column, size))
}

pub(super) fn cells(names: &Value, size: usize) -> Read<Vec<Cell>> {
    list(names)?.iter().map(|name| cell(name, size)).collect()
}

pub(super) fn name(cell: &Cell) -> String {
    cell.to_string().to_uppercase()
}

pub(super) fn names(cells: &[Cell]) -> Vec<String> {
    cells.iter().map(name).collect()
}

/// The name of the place outside the grid where a clue stands, and its step into the grid.
pub(super) fn clue_place(cells: &[Cell], size: usize) -> (String, (isize, isize)) {
    let (down, right) = Cell::step_inwards(cells, size);
    let (row, column) = (cells[0].row() as isize + 1 - down, cells[0].column() as isize + 1 - right);
    (format!("R{row}C{column}"), (down, right))
}

/// Where the constraint's clue stands, if that is outside the grid.
pub(super) fn outside_place(constraint: &Constraint, size: usize) -> Option<String> {
    use Constraint::*;
    match constraint {
        LittleKiller { cells, .. } | Sandwich { cells, .. } | XSum { cells, .. } | Skyscraper { cells, .. } => {
            Some(clue_place(cells, size).0)
        }
        _ => None,
    }
}

/// The cells that a constraint names, or whose digits are restricted.
pub(super) fn named_cells(draft: &Draft) -> BTreeSet<Cell> {
    draft.constraints.iter().flat_map(Constraint::cells).chain(draft.restricted_cells()).collect()
}
