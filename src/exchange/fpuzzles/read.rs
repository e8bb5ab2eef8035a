//! From f-puzzles' JSON to a puzzle. Every key is read, known to be harmless, or reported.

use super::colours;
use super::drawings::{self, DRAWINGS};
use super::keys::{CLUES, DIRECTIONS, FLAGS, LINES, MODULUS, XV, cell, cells, place, usual_box};
use super::show::legend;
use crate::exchange::draft::{Draft, Import, Read, arrow, box_labels, cage, is_dot, is_xv, quoted};
use crate::exchange::metadata::Metadata;
use crate::exchange::object::{Object, expected, list, number};
use crate::puzzle::{Cell, Constraint, Digits};
use serde_json::{Map, Value};

/// Settings of the editor and of the player.
const HARMLESS: [&str; 6] =
    ["disabledlogic", "truecandidatesoptions", "highlightConflicts", "fogofwar", "foglight", "tags"];
const CELL_KEYS: [&str; 6] = ["value", "given", "region", "givenPencilMarks", "centerPencilMarks", "parity"];
const CELL_NOTES: [&str; 5] = ["cornerPencilMarks", "c", "cArray", "highlight", "candidates"];
/// The keys of our own form that f-puzzles does not have.
const OWN_KEYS: [&str; 6] = ["box", "regions", "diagonals", "cages", "marks", "constraints"];

/// Other programs also write cells as objects, but not `{}` for a blank, nor these keys.
pub(in crate::exchange) fn recognises(top: &Map<String, Value>) -> bool {
    let Some(rows) = top.get("grid").and_then(Value::as_array) else { return false };
    let cells = || rows.iter().filter_map(Value::as_array).flatten();
    if cells().next().is_none() || !cells().all(Value::is_object) {
        return false;
    }
    let flags = FLAGS.map(|(key, _)| key);
    let mut keys = LINES.iter().chain(&CLUES).chain(&flags).chain(&DRAWINGS).chain(&[
        "ruleset",
        "nonconsecutive",
        "negative",
        "triggereffect",
    ]);
    let is_typical =
        |cell: &Value| cell.as_object().is_some_and(|cell| cell.is_empty() || cell.contains_key("givenPencilMarks"));
    let has_fpuzzles_cells = top.contains_key("size") && cells().any(is_typical);
    let has_only_fpuzzles_cells = cells().filter_map(Value::as_object).all(|cell| {
        cell.keys().all(|key| CELL_KEYS.contains(&key.as_str()) || CELL_NOTES.contains(&key.as_str()))
            && cell.get("value").is_none_or(|value| value.as_u64().is_some_and(|digit| digit > 0))
    });
    let has_fpuzzles_keys = keys.any(|key| top.contains_key(*key)) && (has_fpuzzles_cells || has_only_fpuzzles_cells);
    let has_regions =
        top.contains_key("size") && has_only_fpuzzles_cells && cells().any(|cell| cell.get("region").is_some());
    has_fpuzzles_keys || (has_fpuzzles_cells || has_regions) && !OWN_KEYS.iter().any(|key| top.contains_key(*key))
}

pub(in crate::exchange) fn read(top: &Map<String, Value>, resume: bool) -> Read<Import> {
    let top = Object::new(top);
    let rows = list(top.need("grid")?)?;
    let mut draft = Draft::new(top.number("size")?.map_or(rows.len(), |size| size as usize))?;
    read_grid(&mut draft, rows, resume)?;
    let mut metadata = Metadata::default();
    for key in ["title", "author", "ruleset", "solution"] {
        if let Some(value) = top.get(key) {
            metadata.take(key, value, &mut draft);
        }
    }
    read_constraints(&mut draft, &top, &mut metadata)?;
    read_negatives(&mut draft, &top)?;
    let drawings = drawings::unexplained(&top, &mut draft, &mut metadata)?;
    draft.unread.extend(drawings);
    read_other_keys(&mut draft, &top, &mut metadata)?;
    let colours = colours::unexplained(rows, &draft, metadata.prose(|_| false).as_deref());
    draft.unread.extend(colours);
    metadata.finish(draft, |import| legend(import.puzzle.rules()))
}

fn read_other_keys(draft: &mut Draft, top: &Object<'_>, metadata: &mut Metadata) -> Read<()> {
    top.pass_over(&HARMLESS);
    // Fog hides clues from the player, and changes no solution.
    if top.list("triggereffect")?.iter().any(|trigger| trigger["effect"]["type"] != "foglight") {
        draft.unread.push("a trigger that does more than lift the fog".into());
    }
    if let Some(Value::Object(members)) = top.get("meta") {
        members.iter().for_each(|(key, value)| _ = metadata.take(key, value, draft));
    }
    if let Some(stated) = top.get("metadata") {
        let stated = Object::of(stated).map_err(|why| format!("under \"metadata\", {why}"))?;
        stated.pass_over(&HARMLESS);
        metadata.take_leftovers(&stated, draft);
    }
    metadata.take_leftovers(top, draft);
    Ok(())
}

fn read_grid(draft: &mut Draft, rows: &[Value], resume: bool) -> Read<()> {
    let size = draft.size;
    if rows.len() != size {
        return Err(format!("the grid has {} rows, but its size is {size}", rows.len()));
    }
    let (box_rows, box_columns) = usual_box(size);
    let mut regions = Vec::from_iter(box_labels(box_rows, box_columns).into_iter().map(Some));
    for (row, cells) in rows.iter().enumerate() {
        let cells = list(cells)?;
        if cells.len() != size {
            return Err(format!("row {} has {} cells, but the size is {size}", row + 1, cells.len()));
        }
        for (column, stated) in cells.iter().enumerate() {
            let cell = Cell::new(row as u8, column as u8);
            let region = &mut regions[cell.index(size)];
            read_cell(draft, cell, stated, region, resume).map_err(|why| format!("{cell}: {why}"))?;
        }
    }
    draft.set_regions(&regions)
}

fn read_cell(draft: &mut Draft, cell: Cell, stated: &Value, region: &mut Option<usize>, resume: bool) -> Read<()> {
    let stated = Object::of(stated)?;
    let (digit, is_given) = (stated.number("value")?.filter(|&digit| digit != 0), stated.flag("given")?);
    if let Some(digit) = digit.filter(|_| is_given || resume) {
        draft.give(cell, digit)?;
    }
    if let Some(label) = stated.raw("region") {
        let is_none = label.is_null() || label.as_i64().is_some_and(|label| label < 0);
        *region = if is_none { None } else { Some(number(label)? as usize) };
    }
    for (key, counts) in [("givenPencilMarks", true), ("centerPencilMarks", resume && digit.is_none())] {
        let marks = stated.list(key)?;
        if counts && !marks.is_empty() {
            draft.restrict(cell, Digits::from_iter(digits(draft, marks)?));
        }
    }
    match stated.get("parity") {
        None => {}
        Some(parity) if parity == "Odd" || parity == "odd" => draft.add(Constraint::Odd { cell }),
        Some(parity) if parity == "Even" || parity == "even" => draft.add(Constraint::Even { cell }),
        Some(other) => return Err(expected("the parity Odd or Even", other)),
    }
    stated.pass_over(&CELL_NOTES);
    draft.unread.extend(stated.unread("a cell"));
    Ok(())
}

fn digits(draft: &Draft, values: &[Value]) -> Read<Vec<u8>> {
    values.iter().map(|value| draft.digit(number(value)?)).collect()
}

fn read_constraints(draft: &mut Draft, top: &Object<'_>, metadata: &mut Metadata) -> Read<()> {
    for (key, constraint) in FLAGS {
        if top.flag(key)? {
            draft.add(constraint);
        }
    }
    for key in LINES.into_iter().chain(CLUES) {
        let mut constraints = Vec::new();
        for (number, clue) in (1..).zip(top.list(key)?) {
            let read = Object::of(clue).and_then(|clue| {
                if key == "killercage" && is_note(&clue, metadata, draft)? {
                    return Ok(Vec::new());
                }
                constraints.extend(if LINES.contains(&key) {
                    lines(key, &clue, draft.size)?
                } else {
                    other(key, &clue, draft)?
                });
                Ok(clue.unread(&quoted(key)))
            });
            draft.unread.extend(read.map_err(|why| format!("{key} {number}: {why}"))?);
        }
        let all_cells = || constraints.iter().flat_map(Constraint::cells).collect();
        match key {
            "minimum" => draft.add_extremes(all_cells(), |cells| Constraint::Minimum { cells }),
            "maximum" => draft.add_extremes(all_cells(), |cells| Constraint::Maximum { cells }),
            _ => draft.constraints.extend(constraints),
        }
    }
    Ok(())
}

/// Setters also put their notes in killer cages. One of several cells would still forbid repeats, so it is no note.
fn is_note(cage: &Object<'_>, metadata: &mut Metadata, draft: &mut Draft) -> Read<bool> {
    let cells = cage.list("cells")?.len();
    let text = cage.text("value").filter(|text| cells <= 1 && text.contains(char::is_alphabetic));
    Ok(text.is_some_and(|text| metadata.take_cage(&text, cells > 0, draft)))
}

fn lines(key: &str, clue: &Object<'_>, size: usize) -> Read<Vec<Constraint>> {
    use Constraint::*;
    let value_or = |usual: usize| clue.number("value").map(|value| value.unwrap_or(usual as u32));
    let line = |names: &Value| {
        let cells = cells(names, size)?;
        Ok(match key {
            "thermometer" => Thermo { cells },
            "slowthermometer" => SlowThermo { cells },
            "whispers" => Whisper { cells, difference: value_or(size.div_ceil(2))? },
            "dutchwhispers" => Whisper { cells, difference: value_or(size.div_ceil(2) - 1)? },
            "renban" => Renban { cells },
            "nabner" => Nabner { cells },
            "palindrome" => Palindrome { cells },
            "betweenline" => Between { cells },
            "lockout" => Lockout { cells, difference: value_or(size / 2)? },
            "regionsumline" => RegionSum { cells },
            "zipperline" => Zipper { cells },
            "doublearrow" => DoubleArrow { cells },
            "modularline" => Modular { cells, modulus: MODULUS },
            "entropicline" => Entropic { cells },
            _ => return Err("the key is not one of lines".to_owned()),
        })
    };
    list(clue.need("lines")?)?.iter().map(line).collect()
}

/// A clue whose value was left blank says nothing, unless it is a cage or a dot.
fn other(key: &str, clue: &Object<'_>, draft: &Draft) -> Read<Vec<Constraint>> {
    use Constraint::*;
    let size = draft.size;
    let one = || cell(clue.need("cell")?, size);
    let many = || cells(clue.need("cells")?, size);
    let edge = || <[Cell; 2]>::try_from(many()?).map_err(|cells| format!("it has {} cells, but needs 2", cells.len()));
    let value = || clue.number("value");
    let outside = |constraint: fn(Vec<Cell>, u32) -> Constraint| -> Read<Vec<Constraint>> {
        let (row, column) = place(clue.need("cell")?)?;
        let cells = draft.line_from_frame(row, column)?;
        Ok(Vec::from_iter(value()?.map(|value| constraint(cells, value))))
    };
    Ok(match key {
        "killercage" => vec![cage(value()?.unwrap_or(0), many()?)],
        "extraregion" => vec![Distinct { cells: many()? }],
        "odd" => vec![Odd { cell: one()? }],
        "even" => vec![Even { cell: one()? }],
        "difference" => vec![Difference { cells: edge()?, difference: value()?.unwrap_or(1) }],
        "ratio" => vec![Ratio { cells: edge()?, ratio: value()?.unwrap_or(2) }],
        "xv" => {
            let cells = edge()?;
            let sum = clue.get("value").map(|mark| named(mark, &XV, "X or V")).transpose()?;
            Vec::from_iter(sum.map(|sum| Xv { cells, sum }))
        }
        "arrow" if clue.list("lines")?.is_empty() => many().map(|_| Vec::new())?,
        "arrow" => clue.list("lines")?.iter().map(|line| arrow(&many()?, &cells(line, size)?)).collect::<Read<_>>()?,
        "littlekillersum" => {
            // The cells follow from the direction.
            clue.pass_over(&["cells"]);
            let (row, column) = place(clue.need("cell")?)?;
            let (down, right) = named(clue.need("direction")?, &DIRECTIONS, "UL, UR, DL or DR")?;
            let cells =
                draft.ray_from_frame(row, column, down, right).ok_or("it does not point into the grid from outside")?;
            Vec::from_iter(value()?.map(|sum| LittleKiller { cells, sum }))
        }
        "sandwichsum" => outside(|cells, sum| Sandwich { cells, sum })?,
        "xsum" => outside(|cells, sum| XSum { cells, sum })?,
        "skyscraper" => outside(|cells, count| Skyscraper { cells, count })?,
        "quadruple" => {
            let cells = many()?.try_into().map_err(|_| "its cells must be a 2x2 block")?;
            let digits = digits(draft, clue.list("values")?)?;
            Vec::from_iter((!digits.is_empty()).then_some(Quadruple { cells, digits }))
        }
        "minimum" => vec![Minimum { cells: vec![one()?] }],
        "maximum" => vec![Maximum { cells: vec![one()?] }],
        "clone" => vec![Clone { cells: many()?, copy: cells(clue.need("cloneCells")?, size)? }],
        "columnindexer" => many()?.into_iter().map(|cell| ColumnIndex { cell }).collect(),
        "rowindexer" => many()?.into_iter().map(|cell| RowIndex { cell }).collect(),
        "boxindexer" => many()?.into_iter().map(|cell| BoxIndex { cell }).collect(),
        _ => return Err("the key is not one of clues".to_owned()),
    })
}

fn named<T: Copy>(name: &Value, known: &[(&str, T)], choices: &str) -> Read<T> {
    let is_named = |(known, _): &&(&str, T)| name.as_str().is_some_and(|name| name.trim().eq_ignore_ascii_case(known));
    known.iter().find(is_named).map(|&(_, meaning)| meaning).ok_or_else(|| expected(choices, name))
}

/// A dot of either colour exempts its edge from both dot negatives, and only an X or a V from theirs.
fn read_negatives(draft: &mut Draft, top: &Object<'_>) -> Read<()> {
    let (dots, xvs) = (draft.marked_edges(is_dot), draft.marked_edges(is_xv));
    if top.flag("nonconsecutive")? {
        draft.add(Constraint::NoDifference { difference: 1, except: dots.clone() });
    }
    for negative in top.list("negative")? {
        match negative.as_str() {
            Some("ratio") => {
                let ratios = ratios_banned(&draft.constraints);
                draft
                    .constraints
                    .extend(ratios.into_iter().map(|ratio| Constraint::NoRatio { ratio, except: dots.clone() }));
            }
            Some("xv") => draft.constraints.extend(XV.map(|(_, sum)| Constraint::NoXv { sum, except: xvs.clone() })),
            Some("foglight") => {}
            _ => draft.unread.push(format!("the negative constraint {}", quoted(negative.as_str().unwrap_or("?")))),
        }
    }
    Ok(())
}

/// Every ratio that the puzzle uses, or 2 if it uses none.
fn ratios_banned(constraints: &[Constraint]) -> std::collections::BTreeSet<u32> {
    let ratio =
        |constraint: &Constraint| if let Constraint::Ratio { ratio, .. } = constraint { Some(*ratio) } else { None };
    let used = std::collections::BTreeSet::from_iter(constraints.iter().filter_map(ratio));
    if used.is_empty() { [2].into() } else { used }
}
