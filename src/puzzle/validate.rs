//! Whether a constraint is well formed on a board. One that is may still be impossible to obey.

use super::shape::{Division, Shape};
use super::{BoardError, Cage, Cell, Constraint, Digits};
use itertools::Itertools;
use std::ops::RangeInclusive;

/// Pills are decimal numbers, which digits above this would make ambiguous.
const LARGEST_PILL_GRID: usize = 9;
const LONGEST_PILL: usize = 4;
const LARGEST_COEFFICIENT: i32 = 1000;

type Checked = Result<(), String>;

/// The error is a phrase to follow the constraint's name.
pub(super) fn validate(constraint: &Constraint, shape: Shape) -> Checked {
    use Constraint::*;
    let size = shape.size();
    on_board(&constraint.cells(), size)?;
    // A loop may pass through every cell.
    let longest = size * size + 1;
    let has_boxes = matches!(shape.division, Division::Boxes { .. });
    match constraint {
        MainDiagonal {} | AntiDiagonal {} | AntiKnight {} | AntiKing {} => Ok(()),
        Odd { .. } | Even { .. } | ColumnIndex { .. } | RowIndex { .. } => Ok(()),
        DisjointGroups {} | BoxIndex { .. } => require(has_boxes, "it needs a grid with boxes"),
        Distinct { cells } => set(cells, size),
        Cage(cage) => set(cage.cells(), size),
        CountingCircles { cells } | Minimum { cells } | Maximum { cells } => set(cells, size * size),
        Marks { digits } => marks(digits, size),

        Difference { cells, difference: value } | Ratio { cells, ratio: value } | Xv { cells, sum: value } => {
            edge(*cells).and(positive(*value))
        }
        GreaterThan { cells } => edge(*cells),
        NoDifference { difference: value, except } | NoRatio { ratio: value, except } | NoXv { sum: value, except } => {
            on_board(except.as_flattened(), size)?;
            except.iter().copied().try_for_each(edge).and(positive(*value))
        }

        Thermo { cells }
        | SlowThermo { cells }
        | Renban { cells }
        | Nabner { cells }
        | Palindrome { cells }
        | Zipper { cells }
        | Entropic { cells } => length(cells, 2..=longest),
        Whisper { cells, difference: value }
        | Lockout { cells, difference: value }
        | Modular { cells, modulus: value } => length(cells, 2..=longest).and(positive(*value)),
        Between { cells } | DoubleArrow { cells } => length(cells, 3..=longest),
        RegionSum { cells } => {
            require(shape.division != Division::Undivided, "it needs a grid with boxes or regions")?;
            length(cells, 2..=longest)
        }
        Pairs { cells, allowed } | AllPairs { cells, allowed } => {
            length(cells, 2..=longest).and(digits_on_board(allowed.as_flattened(), size))
        }

        Arrow { bulb, cells } => {
            require(bulb.len() < 2 || size <= LARGEST_PILL_GRID, "a pill needs a grid of at most 9x9")?;
            set(bulb, LONGEST_PILL).map_err(|why| format!("in the bulb, {why}"))?;
            length(cells, 1..=longest)
        }
        Sum { cells, coefficients, .. } => length(cells, 1..=longest).and(weights(coefficients, cells)),
        LittleKiller { cells, .. } => {
            require(crosses_grid(cells, size, true), "its cells must be a whole diagonal, from edge to edge")
        }
        Sandwich { cells, .. } | XSum { cells, .. } | Skyscraper { cells, .. } => {
            require(crosses_grid(cells, size, false), "its cells must be a whole row or column, in order")
        }

        Quadruple { cells, digits } => {
            require(is_block(*cells), "its cells must be a 2x2 block")?;
            require((1..=cells.len()).contains(&digits.len()), "it must list 1 to 4 digits")?;
            digits_on_board(digits, size)
        }
        Clone { cells, copy } => {
            require(cells.len() == copy.len(), "its copy must have as many cells as it has")?;
            set(cells, size * size).and(set(copy, size * size))
        }
        SameValues { groups } => {
            require(groups.len() >= 2, "it needs two groups or more")?;
            require(groups.iter().map(Vec::len).all_equal(), "its groups must have equally many cells")?;
            groups.iter().try_for_each(|group| set(group, size * size))
        }
    }
}

fn require(holds: bool, otherwise: &str) -> Checked {
    if holds { Ok(()) } else { Err(otherwise.to_owned()) }
}

fn positive(value: u32) -> Checked {
    require(value > 0, "its value must be 1 or more")
}

fn on_board(cells: &[Cell], size: usize) -> Checked {
    cells.iter().try_for_each(|cell| cell.checked_index(size).map(drop).map_err(|off| off.to_string()))
}

fn digits_on_board(digits: &[u8], size: usize) -> Checked {
    match digits.iter().find(|&&digit| !(1..=size).contains(&usize::from(digit))) {
        Some(digit) => Err(format!("{digit} is not a digit from 1 to {size}")),
        None => Ok(()),
    }
}

fn length(cells: &[Cell], allowed: RangeInclusive<usize>) -> Checked {
    if allowed.contains(&cells.len()) {
        return Ok(());
    }
    let noun = if cells.len() == 1 { "cell" } else { "cells" };
    Err(format!("it has {} {noun}, but needs {} to {}", cells.len(), allowed.start(), allowed.end()))
}

/// One to `most` different cells.
fn set(cells: &[Cell], most: usize) -> Checked {
    match cells.iter().duplicates().next() {
        Some(cell) => Err(format!("it lists {cell} twice")),
        None => length(cells, 1..=most),
    }
}

fn edge([first, second]: [Cell; 2]) -> Checked {
    if first.shares_side_with(second) { Ok(()) } else { Err(format!("{first} and {second} do not share a side")) }
}

pub(super) fn marks(digits: &[Digits], size: usize) -> Checked {
    if digits.len() != size * size {
        return Err(format!("there are marks for {} cells, not {}", digits.len(), size * size));
    }
    match digits.iter().position(|&marks| !(marks - Digits::all(size)).is_empty()) {
        Some(index) => Err(format!("{} has a mark outside 1 to {size}", Cell::at(index, size))),
        None => Ok(()),
    }
}

fn weights(coefficients: &[i32], cells: &[Cell]) -> Checked {
    require(coefficients.is_empty() || coefficients.len() == cells.len(), "it needs one coefficient for each cell")?;
    let allowed = -LARGEST_COEFFICIENT..=LARGEST_COEFFICIENT;
    match coefficients.iter().find(|coefficient| !allowed.contains(coefficient)) {
        Some(large) => Err(format!("the coefficient {large} is outside {} to {}", allowed.start(), allowed.end())),
        None => Ok(()),
    }
}

/// Whether the cells run straight from one edge of the grid to another.
fn crosses_grid(cells: &[Cell], size: usize, diagonally: bool) -> bool {
    let steps = if diagonally { [(1, 1), (1, -1), (-1, 1), (-1, -1)] } else { [(0, 1), (0, -1), (1, 0), (-1, 0)] };
    let Some(&first) = cells.first() else { return false };
    steps.into_iter().any(|(down, right)| {
        first.offset(-down, -right, size).is_none() && first.ray(down, right, size).eq(cells.iter().copied())
    })
}

fn is_block(mut cells: [Cell; 4]) -> bool {
    cells.sort_unstable();
    cells == cells[0].block()
}

/// The cages of a classic killer, in which an overlap is a mistake. They need not cover the board.
pub(crate) fn cages_apart(cages: Vec<Cage>, size: usize) -> Result<Vec<Constraint>, BoardError> {
    let mut owners = vec![None; size * size];
    for (number, cage) in (1..).zip(&cages) {
        let cells = cage.cells().len();
        if !(1..=size).contains(&cells) {
            return Err(BoardError::new(format!("cage {number} has {cells} cells, but can have 1 to {size}")));
        }
        for &cell in cage.cells() {
            let index = cell.checked_index(size).map_err(|off| BoardError::new(format!("cage {number}: {off}")))?;
            match owners[index].replace(number) {
                Some(first) if first == number => {
                    return Err(BoardError::new(format!("cage {number} lists {cell} twice")));
                }
                Some(first) => return Err(BoardError::new(format!("cages {first} and {number} overlap in {cell}"))),
                None => {}
            }
        }
    }
    Ok(cages.into_iter().map(Constraint::Cage).collect())
}
