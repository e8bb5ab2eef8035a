//! The constraint strings of Interactive Sudoku Solver (ISS): `.Name~argument~argument`, one after another.
//!
//! `items` cuts the string into a tree, `board` reads what lays out the board, and `blocks` walks the rest. `kinds`
//! turns one item into constraints. A kind that has no constraint of its own becomes one of the `machines`.

mod blocks;
mod board;
mod codes;
mod items;
mod kinds;
mod layout;
mod machines;
#[cfg(test)]
mod tests;

use super::draft::{Import, Read, is_dot, is_xv, words};
use crate::puzzle::{Cell, Constraint, Digits, Geometry, Grid, Puzzle};
use items::SWITCHES;

pub(super) fn recognises(text: &str) -> bool {
    let rest = text.trim_start_matches('.');
    if rest.len() == text.len() {
        return false;
    }
    let after_name = rest.trim_start_matches(|character: char| character.is_ascii_alphabetic());
    let name = &rest[..rest.len() - after_name.len()];
    let is_long = name.len() >= 6 || after_name.starts_with('.') && after_name.contains("~R");
    let is_word = is_long && name.starts_with(char::is_uppercase) && name[1..].starts_with(char::is_lowercase);
    let has_arguments = after_name.trim_start().starts_with('~')
        && (!name.is_empty() || after_name.trim_start()[1..].trim_start().starts_with(['R', 'r']));
    has_arguments || SWITCHES.contains(&name) || is_word && after_name.contains('~')
}

pub(super) fn read(text: &str) -> Read<Import> {
    let text = String::from_iter(text.split_whitespace());
    let items = items::parse(&text)?;
    let board = board::Board::new(&items)?;
    let mut constraints = blocks::constraints(&board, &items)?;
    constraints.extend(board.pieces.iter().map(|cells| Constraint::Distinct { cells: cells.clone() }));
    // These exempt the marked edges, so they wait until all the marks are read.
    if items::named(&items, "StrictKropki").next().is_some() {
        let except = marked_edges(&constraints, is_dot, "StrictKropki")?;
        constraints.push(Constraint::NoDifference { difference: 1, except: except.clone() });
        constraints.push(Constraint::NoRatio { ratio: 2, except });
    }
    if items::named(&items, "StrictXV").next().is_some() {
        let except = marked_edges(&constraints, is_xv, "StrictXV")?;
        constraints.extend([5, 10].map(|sum| Constraint::NoXv { sum, except: except.clone() }));
    }
    let (givens, constraints) = with_givens(&board.geometry, constraints)?;
    let puzzle = board.rules.with_constraints(constraints).and_then(|rules| Puzzle::with_rules(givens, rules));
    let puzzle = puzzle.map_err(words)?;
    Ok(Import {
        puzzle,
        title: None,
        author: None,
        solution: None,
        prose: None,
        unread: Vec::new(),
        fields: Vec::new(),
    })
}

fn marked_edges(constraints: &[Constraint], is_mark: fn(&Constraint) -> bool, rule: &str) -> Read<Vec<[Cell; 2]>> {
    let mut inside = Vec::from_iter(constraints.iter().flat_map(Constraint::parts));
    while let Some(part) = inside.pop() {
        if is_mark(part) {
            return Err(format!("{rule} has no meaning while {part} stands inside an Or"));
        }
        inside.extend(part.parts());
    }
    let edges = constraints.iter().filter(|mark| is_mark(mark)).filter_map(|mark| mark.cells().try_into().ok());
    Ok(edges.filter(|[cell, _]: &[Cell; 2]| cell.extra_number().is_none()).collect())
}

/// Turns the candidates that always hold into givens, odd and even cells, and pencil marks.
fn with_givens(geometry: &Geometry, stated: Vec<Constraint>) -> Read<(Grid, Vec<Constraint>)> {
    let (all, mut givens, mut constraints) = (geometry.digit_set(), Grid::blank(geometry), Vec::new());
    let odd = Digits::from_iter(geometry.digits().filter(|digit| digit % 2 == 1));
    let mut marks = vec![all; geometry.cell_count()];
    for constraint in stated {
        let Constraint::Candidates { cell, digits } = constraint else {
            constraints.push(constraint);
            continue;
        };
        let only = digits.iter().next().filter(|_| digits.len() == 1);
        if only.is_some() && (givens.get(cell).is_none() || givens.get(cell) == only) {
            givens.put(cell, only).map_err(words)?;
        } else if digits == odd {
            constraints.push(Constraint::Odd { cell });
        } else if digits == all - odd {
            constraints.push(Constraint::Even { cell });
        } else {
            let index = geometry.checked_index(cell).map_err(words)?;
            marks[index] = marks[index] & digits;
        }
    }
    if marks.iter().any(|&digits| digits != all) {
        constraints.push(Constraint::Marks { digits: marks });
    }
    Ok((givens, constraints))
}
