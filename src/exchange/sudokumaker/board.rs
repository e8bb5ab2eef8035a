//! The board: a Sudoku, or a custom one whose rows and columns may repeat digits.

use super::negatives::RATIOS;
use crate::exchange::draft::{Draft, Read, groups, quoted, words};
use crate::exchange::object::Object;
use crate::puzzle::{Constraint, Geometry, Rules};

/// The highest digit of a custom board that states none, whatever its size.
const USUAL_HIGHEST: u32 = 9;

/// Its cells, digits and lines, with no regions yet.
pub(super) fn shape(puzzle: &Object<'_>, cells: usize) -> Read<Rules> {
    let is_custom = match puzzle.text("type").as_deref() {
        None | Some("sudoku") => false,
        Some("custom") => true,
        Some(other) => return Err(format!("the type of board {} is unknown", quoted(other))),
    };
    let size = puzzle.number("size")?.map_or(cells.isqrt(), |size| size as usize);
    let side = |key: &str| Ok::<_, String>(puzzle.number(key)?.map_or(size, |side| side as usize));
    let (rows, columns) = (side("height")?, side("width")?);
    if rows.checked_mul(columns) != Some(cells) || !is_custom && rows != columns {
        let sort = if is_custom { "board" } else { "Sudoku" };
        return Err(format!("{cells} cells do not make a {sort} of {rows} rows and {columns} columns"));
    }
    let (lowest, highest) = match (puzzle.number("minDigit")?.unwrap_or(1), puzzle.number("maxDigit")?) {
        (lowest, Some(highest)) => (lowest, highest),
        (lowest, None) if is_custom => (lowest, USUAL_HIGHEST),
        (1, None) => return Rules::latin(rows).map_err(words),
        (lowest, None) => return Err(format!("the digits start at {lowest}, but there is no maxDigit")),
    };
    let digit = |number: u32| u8::try_from(number).map_err(|_| format!("{number} is too large for a digit"));
    let geometry = Geometry::new(rows, columns).map_err(words)?;
    let geometry = geometry.with_digits(digit(lowest)?..=digit(highest)?).map_err(words)?;
    if is_custom { Ok(Rules::raw_on(geometry)) } else { Rules::latin_on(geometry).map_err(words) }
}

/// There is a label for each cell, or none. On any board but a plain Sudoku, a region is just cells that differ.
pub(super) fn set_regions(draft: &mut Draft, labels: &[Option<usize>]) -> Read<()> {
    if draft.shape.is_plain() {
        return draft.set_regions(labels);
    }
    if labels.len() != draft.geometry.cell_count() {
        return Err(format!("there are regions for {} cells, not {}", labels.len(), draft.geometry.cell_count()));
    }
    let all = labels.iter().copied().collect::<Option<Vec<usize>>>().filter(|_| draft.shape.has_lines());
    if let Some(jigsaw) = all.and_then(|labels| Rules::jigsaw_on(draft.geometry.clone(), &labels).ok()) {
        draft.shape = jigsaw;
        return Ok(());
    }
    for (_, cells) in groups(labels.iter().copied(), draft.size) {
        draft.add(Constraint::Distinct { cells });
    }
    Ok(())
}

/// Why an element cannot be checked on this board: what SudokuMaker means by it is known only for a plain Sudoku.
pub(super) fn misfit(kind: u32, stated: &Object<'_>, shape: &Rules) -> Option<String> {
    let what = match kind {
        _ if shape.is_plain() => return None,
        12 if !shape.has_lines() => "anti-king",
        14 => "disjoint groups",
        RATIOS | 306 if shape.geometry().lowest() == 0 => "ratios and counting circles",
        401 | 407 if stated.get("minDifference").is_none() => "a line with no minDifference",
        404 => "region sum lines",
        406 => "entropic and modular lines",
        501..=503 => "sandwiches, X-sums and skyscrapers",
        600 | 601 => "indexers",
        2003 if !shape.has_lines() => "the element for Sudoku rules",
        _ => return None,
    };
    Some(format!("{what} can be checked only on a Sudoku with the digits 1 to n, and this board is not one"))
}
