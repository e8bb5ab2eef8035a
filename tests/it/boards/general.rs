//! Small boards of every geometry from arbitrary bytes.

use super::general_kinds::{GENERAL_KINDS, LABELS};
use super::kinds::{KINDS, with_kind};
use arbitrary::{Result, Unstructured};
use ninefold::{Cell, Constraint, ExtraCells, Geometry, Grid, Puzzle, Rules};

/// The sorts of board. The last has a little of everything.
pub const BOARDS: [&str; 9] = ["plain", "zero", "wide", "oblong", "raw", "overlapping", "extra", "working", "mixed"];

/// At most this many blanks are in no house, since each multiplies the work of brute force.
const MOST_FREE_BLANKS: usize = 3;

/// A board of any sort, with up to three constraints of any kinds.
pub fn general_board(bytes: &mut Unstructured<'_>) -> Result<Puzzle> {
    let (board, mut kinds) = (*bytes.choose(&BOARDS)?, Vec::new());
    for _ in 0..bytes.int_in_range(0..=3)? {
        let list = *bytes.choose(&[&GENERAL_KINDS[..], &KINDS])?;
        kinds.push(*bytes.choose(list)?);
    }
    general_board_with(bytes, board, &kinds)
}

/// A board of one of the [`BOARDS`], with a constraint for each of those kinds that has a meaning on it. It is cut from
/// a filling that it mostly keeps.
pub fn general_board_with(bytes: &mut Unstructured<'_>, board: &str, kinds: &[&str]) -> Result<Puzzle> {
    let mut is = |sort: &str| Ok(board == sort || board == "mixed" && bytes.ratio(1, 3)?);
    let [zero, wide, oblong, raw, overlapping, extra, working] =
        [is("zero")?, is("wide")?, is("oblong")?, is("raw")?, is("overlapping")?, is("extra")?, is("working")?];
    let (mut geometry, side) = grids(bytes, oblong, overlapping)?;
    let count = if raw { bytes.int_in_range(2..=4)? } else { side } + u8::from(wide);
    geometry = geometry.with_digits(if zero { 0..=count - 1 } else { 1..=count }).unwrap();
    let mut groups = Vec::new();
    if working {
        groups.push(ExtraCells::new("scratch", bytes.int_in_range(2..=6)?).in_rows_of(3).working());
    }
    if extra || working && bytes.arbitrary()? {
        groups.push(ExtraCells::new("shade", bytes.int_in_range(4..=9)?).in_rows_of(bytes.int_in_range(2..=3)?));
    }
    if kinds.iter().any(|kind| kind.starts_with("chaos")) && !overlapping {
        let labels = ExtraCells::new(LABELS, geometry.grid_cell_count()).in_rows_of(geometry.columns());
        groups.push(if working { labels.working() } else { labels });
    }
    let geometry = groups.into_iter().try_fold(geometry, Geometry::with_extra).unwrap();
    let solution = filling(bytes, &geometry, side, raw)?;
    let mut rules = if raw { Rules::raw_on(geometry) } else { houses(bytes, geometry)? };
    for kind in kinds {
        rules = with_kind(bytes, rules, kind, &solution)?;
    }
    Ok(Puzzle::with_rules(givens(bytes, &rules, &solution)?, rules).unwrap())
}

/// The grids, and the side of the Sudoku that they are cut from.
fn grids(bytes: &mut Unstructured<'_>, oblong: bool, overlapping: bool) -> Result<(Geometry, u8)> {
    if overlapping {
        let layouts: [&[(u8, u8)]; 6] = [
            &[(0, 0), (2, 2)],
            &[(0, 2), (2, 0)],
            &[(0, 0), (0, 2)],
            &[(0, 0), (1, 3)],
            &[(0, 0), (0, 5)],
            &[(0, 0), (0, 4), (2, 2)],
        ];
        let corners = bytes.choose(&layouts)?.iter().map(|&(row, column)| Cell::new(row, column));
        return Ok((Geometry::overlapping(4, corners).unwrap(), 4));
    }
    let (rows, columns) =
        if oblong { *bytes.choose(&[(2, 4), (4, 2), (3, 4), (4, 3), (2, 6), (4, 6)])? } else { (4, 4) };
    Ok((Geometry::new(rows, columns).unwrap(), rows.max(columns) as u8))
}

fn houses(bytes: &mut Unstructured<'_>, geometry: Geometry) -> Result<Rules> {
    let latin = Rules::latin_on(geometry.clone()).unwrap();
    let Ok(classic) = Rules::classic_on(geometry.clone()) else { return Ok(latin) };
    let (rows, columns) = classic.box_shape().unwrap();
    Ok(match bytes.int_in_range(0..=7)? {
        5 | 6 => latin,
        7 => {
            let box_of = |cell: Cell| cell.row() / rows * geometry.columns() + cell.column() / columns;
            let mut labels = Vec::from_iter(geometry.grid_cells().map(box_of));
            let (a, b) = (bytes.choose_index(labels.len())?, bytes.choose_index(labels.len())?);
            labels.swap(a, b);
            Rules::jigsaw_on(geometry, &labels).unwrap_or(latin)
        }
        _ => classic,
    })
}

/// A solved Sudoku, repeated across the canvas. Labels mark its boxes or its rows, and other cells hold anything.
fn filling(bytes: &mut Unstructured<'_>, geometry: &Geometry, side: u8, raw: bool) -> Result<Grid> {
    let (side, digits) = (usize::from(side), Vec::from_iter(geometry.digits()));
    let (solved, turn) = (super::sudoku::solved(bytes, 2, side / 2)?, bytes.choose_index(digits.len())?);
    let mut grid = Grid::blank(geometry);
    for cell in geometry.cells() {
        let digit = match cell.extra_number() {
            None if !raw => {
                let held = usize::from(solved[cell.row() % side * side + cell.column() % side]);
                // On a wide board the corner has the digit that no other cell has.
                let is_spare = digits.len() > side && cell == Cell::new(0, 0);
                digits[(turn + if is_spare { 0 } else { held }) % digits.len()]
            }
            _ => *bytes.choose(&digits)?,
        };
        grid.put(cell, Some(digit)).unwrap();
    }
    if geometry.extra().last().is_some_and(|group| group.name() == LABELS) {
        let (rows, columns) = *bytes.choose(&[(2, side / 2), (1, side)])?;
        let labels = geometry.cells().skip(geometry.cell_count() - geometry.grid_cell_count());
        for (cell, label) in geometry.grid_cells().zip(labels) {
            let region = cell.row() / rows * geometry.columns().div_ceil(columns) + cell.column() / columns;
            grid.put(label, Some(digits[region % digits.len()])).unwrap();
        }
    }
    Ok(grid)
}

fn givens(bytes: &mut Unstructured<'_>, rules: &Rules, solution: &Grid) -> Result<Grid> {
    let (geometry, mut givens) = (rules.geometry(), solution.clone());
    let is_free = |cell: &Cell| !rules.has_lines() || cell.extra_number().is_some();
    let share = *bytes.choose(&[100, 40, 70, 130, 160, 256])?;
    for cell in geometry.cells().filter(|cell| !is_free(cell)) {
        if u32::from(bytes.arbitrary::<u8>()?) >= share {
            givens.put(cell, None).unwrap();
        }
    }
    let free = Vec::from_iter(geometry.cells().filter(is_free));
    let named = Vec::from_iter(rules.constraints().iter().flat_map(Constraint::cells).filter(is_free));
    for _ in 0..MOST_FREE_BLANKS.min(free.len()) {
        let pool = if named.is_empty() || bytes.ratio(1, 3)? { &free } else { &named };
        givens.put(*bytes.choose(pool)?, None).unwrap();
    }
    if bytes.arbitrary::<u8>()? > 232 {
        let cell = *bytes.choose(&Vec::from_iter(geometry.cells()))?;
        givens.put(cell, Some(bytes.int_in_range(geometry.digits())?)).unwrap();
    }
    Ok(givens)
}
