//! A puzzle drawn in rows, with rules between its boxes.

use crate::format::marks::{NO_MARKS, candidates};
use crate::puzzle::{Cell, Digits, Puzzle, symbol};
use itertools::Itertools;

pub(super) fn givens(puzzle: &Puzzle) -> String {
    if puzzle.geometry().plain_size().is_none() {
        return canvas(puzzle);
    }
    drawn(puzzle, &puzzle.givens().cells().iter().map(|&digit| char::from(symbol(digit)).into()).collect_vec())
}

/// Overlapping grids, with spaces for the gaps and a wider one between boxes.
fn canvas(puzzle: &Puzzle) -> String {
    let geometry = puzzle.geometry();
    let sign = |cell: Cell| geometry.index(cell).map_or(' ', |at| symbol(puzzle.givens().cells()[at]).into());
    let row = |row: u8| {
        let signs = (0..geometry.columns() as u8).map(|column| sign(Cell::new(row, column))).collect_vec();
        signs.chunks(3).map(|part| part.iter().join(" ")).join("  ").trim_end().to_owned()
    };
    (0..geometry.rows() as u8).map(row).join("\n")
}

/// The candidates of every cell. A dot after a digit tells a given from a last candidate.
pub(super) fn marks(puzzle: &Puzzle) -> String {
    let cell = |(digits, &given): (Digits, &u8)| {
        let symbols: String = digits.iter().map(|digit| char::from(symbol(digit))).collect();
        match given {
            _ if digits.is_empty() => NO_MARKS.into(),
            0 => symbols,
            _ => symbols + ".",
        }
    };
    drawn(puzzle, &candidates(puzzle).into_iter().zip(puzzle.givens().cells()).map(cell).collect_vec())
}

fn drawn(puzzle: &Puzzle, cells: &[String]) -> String {
    let size = puzzle.size();
    let (tall, wide) = puzzle.rules().box_shape().unwrap_or((size, size));
    let widths =
        (0..size).map(|column| cells[column..].iter().step_by(size).map(String::len).max().unwrap_or(1)).collect_vec();
    let row = |cells: &[String]| {
        let padded = cells.iter().zip(&widths).map(|(cell, width)| format!("{cell:width$}")).collect_vec();
        padded.chunks(wide).map(|part| part.join(" ")).join(" | ").trim_end().to_owned() + "\n"
    };
    let rule = widths.chunks(wide).map(|part| "-".repeat(part.iter().sum::<usize>() + wide - 1)).join("-+-") + "\n";
    cells.chunks(size * tall).map(|band| band.chunks(size).map(row).join("")).join(&rule)
}
