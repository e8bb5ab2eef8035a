//! From a puzzle to a link with the data of f-puzzles.

use super::keys::{DIRECTIONS, FLAGS, MODULUS, XV, clue_place, name, names, outside_place, usual_box};
use super::read::read;
use super::show::{drawings, legend, note};
use crate::exchange::draft::{Read, box_labels};
use crate::exchange::metadata::UNREAD;
use crate::puzzle::{Cell, Constraint, Digits, Grid, Puzzle};
use itertools::Itertools;
use serde_json::{Map, Value, json};

/// Where a link leads.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Site {
    Fpuzzles,
    /// For players, so the rules must come in words.
    SudokuPad,
}

/// What a link says besides its puzzle.
#[derive(Default)]
pub(crate) struct About<'a> {
    pub title: Option<&'a str>,
    pub author: Option<&'a str>,
    pub prose: Option<&'a str>,
    pub solution: Option<&'a Grid>,
    /// What was not read from the puzzle's source. It is unread again when the link is read.
    pub unread: &'a [String],
}

/// Fails, naming it, on a rule that f-puzzles cannot state or that a player could not see.
pub(crate) fn write(site: Site, puzzle: &Puzzle, about: &About<'_>) -> Read<String> {
    if puzzle.geometry().plain_size().is_none() || !puzzle.rules().has_lines() {
        return Err(format!("f-puzzles cannot state this board: {}", puzzle.rules().summary()[0]));
    }
    let mut top = Map::new();
    top.insert("size".into(), puzzle.size().into());
    for (key, text) in [("title", about.title), ("author", about.author), ("ruleset", about.prose)] {
        top.extend(text.map(|text| (key.into(), text.into())));
    }
    top.insert("grid".into(), grid(puzzle));
    for constraint in puzzle.rules().constraints() {
        state(constraint, puzzle.size(), &mut top).ok_or_else(|| cannot_state(constraint))?;
    }
    keep_apart(puzzle)?;
    // Whether a negative's exceptions are those that f-puzzles would make shows best by reading it all back.
    let read_back = read(&top, false)?.puzzle;
    let (wanted, stated) = (puzzle.rules().constraints(), read_back.rules().constraints());
    let lost = wanted.iter().find(|constraint| must_read_back(constraint) && !stated.contains(constraint));
    let gained = stated.iter().find(|constraint| must_read_back(constraint) && !wanted.contains(constraint));
    if let Some(constraint) = lost {
        return Err(cannot_state(constraint));
    }
    if let Some(constraint) = gained {
        return Err(format!("f-puzzles cannot state these rules without also stating {constraint}"));
    }
    let mut drawings = drawings(puzzle);
    match legend(read_back.rules()).filter(|_| site == Site::Fpuzzles) {
        Some(legend) if about.prose.is_some() => drawings.push(note("rules", &legend)),
        legend => top.extend(legend.map(|legend| ("ruleset".into(), legend.into()))),
    }
    drawings.extend(about.unread.iter().map(|words| note(UNREAD, words)));
    drawings.into_iter().for_each(|(key, entry)| push(&mut top, key, entry));
    top.extend(about.solution.map(|solution| ("solution".into(), solution.cells().into())));
    let packed = lz_str::compress_to_base64(&Value::from(top).to_string());
    Ok(match site {
        Site::Fpuzzles => format!("https://www.f-puzzles.com/?load={packed}"),
        // In a path, servers would make one slash of two.
        Site::SudokuPad => format!("https://sudokupad.app/fpuzzles{}", packed.replace('/', "%2F")),
    })
}

fn cannot_state(constraint: &Constraint) -> String {
    format!("f-puzzles cannot state {constraint}")
}

/// Of two clues on one edge, corner or place outside the grid, one would hide the other.
fn keep_apart(puzzle: &Puzzle) -> Read<()> {
    use Constraint::*;
    let place = |constraint: &Constraint| match constraint {
        Difference { .. } | Ratio { .. } | Xv { .. } | Quadruple { .. } => Some(names(&constraint.cells()).concat()),
        _ => outside_place(constraint, puzzle.size()),
    };
    let placed = puzzle.rules().constraints().iter().filter(|constraint| place(constraint).is_some());
    match placed.duplicates_by(|constraint| place(constraint)).next() {
        Some(hidden) => Err(format!("{} in the same place as another clue", cannot_state(hidden))),
        None => Ok(()),
    }
}

/// Whether the copy is the same shape, moved and not turned. A player would pair the cells of no other.
fn is_shifted(cells: &[Cell], copy: &[Cell]) -> bool {
    let step =
        |(from, to): (&Cell, &Cell)| (to.row().wrapping_sub(from.row()), to.column().wrapping_sub(from.column()));
    cells.iter().zip(copy).map(step).all_equal()
}

/// Marks that allow every digit are not written. A cell with no mark cannot be: f-puzzles reads that as any digit.
fn must_read_back(constraint: &Constraint) -> bool {
    !matches!(constraint, Constraint::Marks { digits } if !digits.contains(&Digits::NONE))
}

fn grid(puzzle: &Puzzle) -> Value {
    let (rules, size) = (puzzle.rules(), puzzle.size());
    let (usual_rows, usual_columns) = usual_box(size);
    let usual = box_labels(usual_rows, usual_columns);
    let regions = match (rules.box_shape(), rules.regions()) {
        (Some((rows, columns)), _) => Some(box_labels(rows, columns)),
        (None, regions) => regions.map(|regions| regions.iter().map(|&region| region.into()).collect()),
    };
    let cell = |(index, &digit): (usize, &u8)| {
        let mut cell = Map::new();
        if digit != 0 {
            cell.extend([("value".into(), digit.into()), ("given".into(), true.into())]);
        }
        let region = regions.as_ref().map(|regions| regions[index]);
        if region != Some(usual[index]) {
            cell.insert("region".into(), region.into());
        }
        if let Some(marks) = rules.marks().map(|marks| marks[index]).filter(|&marks| marks != Digits::all(size)) {
            cell.insert("givenPencilMarks".into(), json!(marks));
        }
        Value::from(cell)
    };
    let cells = Vec::from_iter(puzzle.givens().cells().iter().enumerate().map(cell));
    cells.chunks(size).collect()
}

/// `None` if f-puzzles has no key for it, or would show it as another rule.
fn state(constraint: &Constraint, size: usize, top: &mut Map<String, Value>) -> Option<()> {
    use Constraint::*;
    let line = |key, cells: &[Cell]| (key, json!({"lines": [names(cells)]}));
    let valued_line =
        |key, cells: &[Cell], value: &u32| (key, json!({"lines": [names(cells)], "value": value.to_string()}));
    let group = |key, cells: &[Cell]| (key, json!({"cells": names(cells)}));
    let valued =
        |key, cells: &[Cell], value: &dyn ToString| (key, json!({"cells": names(cells), "value": value.to_string()}));
    let single = |key, cell: &Cell| (key, json!({"cell": name(cell)}));
    let outside = |key, cells: &[Cell], value: &u32| {
        (key, json!({"cell": clue_place(cells, size).0, "value": value.to_string()}))
    };

    let entries = match constraint {
        MainDiagonal {} | AntiDiagonal {} | AntiKnight {} | AntiKing {} | DisjointGroups {} => {
            let (key, _) = FLAGS.into_iter().find(|(_, flag)| flag == constraint)?;
            top.insert(key.into(), true.into());
            vec![]
        }
        NoDifference { .. } => {
            top.insert("nonconsecutive".into(), true.into());
            vec![]
        }
        NoRatio { .. } => vec![("negative", json!("ratio"))],
        NoXv { .. } => vec![("negative", json!("xv"))],
        Marks { .. } => vec![],
        Distinct { cells } if cells.len() == size => vec![group("extraregion", cells)],
        Distinct { cells } => vec![group("killercage", cells)],
        Cage(cage) => vec![valued("killercage", cage.cells(), &cage.sum())],
        Odd { cell } => vec![single("odd", cell)],
        Even { cell } => vec![single("even", cell)],
        Difference { cells, difference: 1 } => vec![group("difference", cells)],
        Difference { cells, difference } => vec![valued("difference", cells, difference)],
        Ratio { cells, ratio: 2 } => vec![group("ratio", cells)],
        Ratio { cells, ratio } => vec![valued("ratio", cells, ratio)],
        Xv { cells, sum } => vec![valued("xv", cells, &XV.iter().find(|(_, known)| known == sum)?.0)],
        Thermo { cells } => vec![line("thermometer", cells)],
        SlowThermo { cells } => vec![line("slowthermometer", cells)],
        // The userscripts know German and Dutch whispers, and take any other for German.
        Whisper { cells, difference }
            if (size.div_ceil(2) - 1..=size.div_ceil(2)).contains(&(*difference as usize)) =>
        {
            vec![valued_line("whispers", cells, difference)]
        }
        Renban { cells } => vec![line("renban", cells)],
        Nabner { cells } => vec![line("nabner", cells)],
        Palindrome { cells } => vec![line("palindrome", cells)],
        Between { cells } => vec![line("betweenline", cells)],
        Lockout { cells, difference } if *difference as usize == size / 2 => vec![line("lockout", cells)],
        RegionSum { cells } => vec![line("regionsumline", cells)],
        Zipper { cells } => vec![line("zipperline", cells)],
        DoubleArrow { cells } => vec![line("doublearrow", cells)],
        Modular { cells, modulus: MODULUS } => vec![line("modularline", cells)],
        Entropic { cells } => vec![line("entropicline", cells)],
        // A player takes a pill in reading order.
        Arrow { bulb, cells } if bulb.is_sorted() => {
            let distance =
                |from: &&Cell| from.row().abs_diff(cells[0].row()) + from.column().abs_diff(cells[0].column());
            let path = [&[*bulb.iter().min_by_key(distance)?], &cells[..]].concat();
            vec![("arrow", json!({"lines": [names(&path)], "cells": names(bulb)}))]
        }
        LittleKiller { cells, sum } => {
            let (place, step) = clue_place(cells, size);
            let (direction, _) = DIRECTIONS.into_iter().find(|&(_, known)| known == step)?;
            let clue = json!({"cell": place, "cells": names(cells), "direction": direction, "value": sum.to_string()});
            vec![("littlekillersum", clue)]
        }
        Sandwich { cells, sum } => vec![outside("sandwichsum", cells, sum)],
        XSum { cells, sum } => vec![outside("xsum", cells, sum)],
        Skyscraper { cells, count } => vec![outside("skyscraper", cells, count)],
        Quadruple { cells, digits } => vec![("quadruple", json!({"cells": names(cells), "values": digits}))],
        Minimum { cells } => cells.iter().map(|cell| single("minimum", cell)).collect(),
        Maximum { cells } => cells.iter().map(|cell| single("maximum", cell)).collect(),
        Clone { cells, copy } if is_shifted(cells, copy) => {
            vec![("clone", json!({"cells": names(cells), "cloneCells": names(copy)}))]
        }
        ColumnIndex { cell } => vec![group("columnindexer", &[*cell])],
        RowIndex { cell } => vec![group("rowindexer", &[*cell])],
        BoxIndex { cell } => vec![group("boxindexer", &[*cell])],
        GreaterThan { .. }
        | Whisper { .. }
        | Arrow { .. }
        | Clone { .. }
        | Lockout { .. }
        | Modular { .. }
        | Pairs { .. }
        | AllPairs { .. }
        | Sum { .. }
        | CountingCircles { .. }
        | SameValues { .. }
        | crate::puzzle::general_kind!() => return None,
    };
    for (key, entry) in entries {
        push(top, key, entry);
    }
    Some(())
}

fn push(top: &mut Map<String, Value>, key: &str, entry: Value) {
    if let Value::Array(entries) = top.entry(key).or_insert(json!([]))
        && !entries.contains(&entry)
    {
        entries.push(entry);
    }
}
