//! Puzzles that list only their givens, each with its row and column.

use super::{
    cells::{Symbol, is_blank, symbol},
    error::Invalid,
    vocabulary::{count, normal},
};
use crate::puzzle::{Cell, MAX_SIZE};
use itertools::Itertools;

pub(super) const ROW: &[&str] = &["row", "r", "y", "i"];
pub(super) const COLUMN: &[&str] = &["col", "column", "c", "x", "j"];
/// The sizes that a grid may be taken to have without being told.
pub(super) const USUAL_SIZES: [usize; 6] = [4, 6, 9, 12, 16, 25];

/// A row, a column and the cell's content, as written.
pub(super) type Given<'a> = (usize, usize, &'a str);

/// The row and the column in a name such as `r1c2`, `c2r1`, `1,2` or `cell_0_1`.
pub(super) fn place(name: &str) -> Option<(usize, usize)> {
    let numbers = name.split(|c: char| !c.is_ascii_digit()).filter(|number| !number.is_empty());
    let (first, second) = numbers.collect_tuple()?;
    let label = normal(name.split(|c: char| c.is_ascii_digit()).find(|part| !part.is_empty()).unwrap_or_default());
    let (first, second) = (count(first)?, count(second)?);
    let is_turned = COLUMN.contains(&label.as_str()) && name.contains(['r', 'R', 'y', 'Y']);
    (first.max(second) <= MAX_SIZE).then_some(if is_turned { (second, first) } else { (first, second) })
}

/// All the cells of the grid. Its size is `stated`, or else is its highest digit or row.
pub(super) fn cells<'a>(givens: &[Given<'a>], stated: Option<usize>, whole: &'a str) -> Result<Vec<&'a str>, Invalid> {
    let digit = |given: &Given| if let Symbol::Number(digit) = symbol(given.2) { usize::from(digit) } else { 0 };
    let (least, most) = givens.iter().flat_map(|given| [given.0, given.1]).minmax().into_option().unwrap_or_default();
    let reach = givens.iter().map(digit).max().unwrap_or(0).max(most.saturating_add((least == 0).into()));
    let size = stated.filter(|&size| size <= MAX_SIZE).or(USUAL_SIZES.contains(&reach).then_some(reach));
    let size =
        size.ok_or_else(|| Invalid::at(whole, "nothing tells the size of this grid").hinting("state it as \"size\""))?;
    if least > 0 && most < size && !whole.contains("c1") && !whole.contains("C1") {
        return Err(Invalid::at(whole, "nothing says whether rows and columns count from 0 or from 1"));
    }
    let (first, mut cells) = (least.min(1), vec![&whole[..0]; size * size]);
    for &(row, column, value) in givens {
        if row.max(column) - first >= size {
            return Err(Invalid::at(value, format!("this cell is off the {size}x{size} board")));
        }
        let index = (row - first) * size + column - first;
        if !is_blank(std::mem::replace(&mut cells[index], value)) {
            return Err(Invalid::at(value, format!("{} is given twice", Cell::at(index, size))));
        }
    }
    Ok(cells)
}
