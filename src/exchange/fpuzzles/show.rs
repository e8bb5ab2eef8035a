//! Draws the rules that plain f-puzzles and SudokuPad would drop, as the userscripts do. Each drawing is tagged, so
//! that a userscript replaces it with its own.

use super::keys::{clue_place, name, names};
use crate::puzzle::{Cell, Constraint, Digits, Puzzle, Rules};
use itertools::Itertools;
use serde_json::{Value, json};

const BLACK: &str = "#000000";
const WHITE: &str = "#FFFFFF";
const CLEAR: &str = "#00000000";

/// A drawing's key and its entry there.
pub(super) type Drawing = (&'static str, Value);

pub(super) fn drawings(puzzle: &Puzzle) -> Vec<Drawing> {
    let mut clones = 0;
    let mut all = Vec::new();
    for constraint in puzzle.rules().constraints() {
        clones += usize::from(matches!(constraint, Constraint::Clone { .. }));
        let (tag, drawings) = draw(constraint, puzzle, clones);
        for (key, mut entry) in drawings {
            (entry["fromConstraint"], entry["isNewConstraint"]) = (tag.into(), true.into());
            all.push((key, entry));
        }
    }
    all
}

/// The userscripts' name for the constraint, and its drawings. `clones` counts the clones up to this one.
fn draw(constraint: &Constraint, puzzle: &Puzzle, clones: usize) -> (&'static str, Vec<Drawing>) {
    use Constraint::*;
    let size = puzzle.size();
    let line =
        |cells: &[Cell], colour: &str| ("line", json!({"lines": [names(cells)], "outlineC": colour, "width": 0.2}));
    let ends = |cells: &[Cell]| [cells[0], cells[cells.len() - 1]].map(|end| name(&end));
    let outside = |key, cells: &[Cell], value: &u32| {
        let (place, _) = clue_place(cells, size);
        vec![shape(key, &place, BLACK, 0.7, 0), text(&place, &value.to_string(), 0.7)]
    };
    match constraint {
        Whisper { cells, difference } if *difference as usize == size.div_ceil(2) => {
            ("Whispers", vec![line(cells, "#67F067")])
        }
        Whisper { cells, .. } => ("Dutch Whispers", vec![line(cells, "#FF9A00")]),
        Renban { cells } => ("Renban", vec![line(cells, "#F067F0")]),
        Nabner { cells } => ("Nabner", vec![line(cells, "#C9C883")]),
        RegionSum { cells } => ("Region Sum Line", vec![line(cells, "#2ECBFF")]),
        Zipper { cells } => ("Zipper Line", vec![line(cells, "#BF9DE0")]),
        Modular { cells, .. } => ("Modular Line", vec![line(cells, "#33BBAA")]),
        Entropic { cells } => ("Entropic Line", vec![line(cells, "#FFCCAA")]),
        SlowThermo { cells } => {
            let bulb = shape("circle", &name(&cells[0]), "#A0A0A0", 0.85, 0);
            ("Slow Thermometer", vec![line(cells, "#A0A0A0"), bulb])
        }
        Lockout { cells, .. } => {
            let [first, last] = ends(cells).map(|end| shape("rectangle", &end, "#0000FF", 0.55, 45));
            ("Lockout", vec![line(cells, "#AABEEF"), first, last])
        }
        DoubleArrow { cells } => {
            let [first, last] = ends(cells).map(|end| shape("circle", &end, "#C54B8B", 0.85, 0));
            ("Double Arrow", vec![line(cells, "#C54B8B"), first, last])
        }
        XSum { cells, sum } => ("X Sum", outside("circle", cells, sum)),
        Skyscraper { cells, count } => ("Skyscraper", outside("rectangle", cells, count)),
        ColumnIndex { cell } => ("Column Indexer", vec![cage(&[*cell], "", "#C77C7C")]),
        RowIndex { cell } => ("Row Indexer", vec![cage(&[*cell], "", "#7CC7C7")]),
        BoxIndex { cell } => ("Box Indexer", vec![cage(&[*cell], "", "#7CC77C")]),
        // SudokuPad shades all clones alike, so a letter pairs each with its copy.
        Clone { cells, copy } => ("Clone", [cells, copy].map(|half| cage(half, &letters(clones), BLACK)).into()),
        Marks { digits } => {
            let apart = if size > 9 { " " } else { "" };
            let restricted = digits.iter().enumerate().filter(|(_, marks)| **marks != Digits::all(size));
            let open = restricted.filter(|(index, _)| puzzle.givens().cells()[*index] == 0);
            let marks = open.map(|(index, marks)| text(&name(&Cell::at(index, size)), &marks.iter().join(apart), 0.25));
            ("Given Pencil Marks", marks.collect())
        }
        _ => ("", Vec::new()),
    }
}

/// A, B and so on to Z, then AA.
fn letters(number: usize) -> String {
    let letter = char::from(b'A' + ((number - 1) % 26) as u8);
    if number > 26 { format!("{}{letter}", letters((number - 1) / 26)) } else { letter.into() }
}

fn shape(key: &'static str, place: &str, colour: &str, width: f64, angle: u32) -> Drawing {
    let entry = json!({
        "cells": [place], "baseC": WHITE, "outlineC": colour, "fontC": BLACK, "width": width, "height": width, "angle": angle,
    });
    (key, entry)
}

fn text(place: &str, value: &str, size: f64) -> Drawing {
    ("text", json!({"cells": [place], "value": value, "fontC": BLACK, "size": size}))
}

fn cage(cells: &[Cell], value: &str, colour: &str) -> Drawing {
    ("cage", json!({"cells": names(cells), "value": value, "outlineC": colour, "fontC": colour}))
}

/// An invisible cage, which f-puzzles keeps and SudokuPad takes for a statement about the puzzle.
pub(super) fn note(name: &str, text: &str) -> Drawing {
    cage(&[Cell::new(0, 0)], &format!("{name}: {text}"), CLEAR)
}

/// Names the rules for the player, since nothing can draw some, such as anti-knight. `None` if there are no constraints.
pub(super) fn legend(rules: &Rules) -> Option<String> {
    (!rules.constraints().is_empty()).then(|| format!("Sudoku with {}.", rules.summary().join("; ")))
}
