//! From SudokuMaker's JSON to a puzzle. Each constraint is an element with a numeric type.

use super::board;
use super::lines::{grouped_lines, region_sums, renbans};
use super::negatives::{self, DIFFERENCES, Mark, NON_CONSECUTIVE, RATIOS, XV};
use super::places::{cells, clues, on_frame};
use crate::exchange::draft::{Draft, Import, Read, arrow, cage, cell_on, quoted};
use crate::exchange::metadata::Metadata;
use crate::exchange::object::{Object, expected, number};
use crate::puzzle::{Cell, Constraint, Geometry};
use itertools::Itertools;
use serde_json::{Map, Value};

const GIVENS: u32 = 0;
const REGIONS: u32 = 1;
const CODE: u32 = 1000;
const DRAWN_CAGES: u32 = 2001;
/// Early versions have the puzzle under the second key.
const PUZZLE_KEYS: [&str; 2] = ["puzzle", "sudoku"];

fn puzzle_of(top: &Map<String, Value>) -> Option<&Value> {
    PUZZLE_KEYS.iter().filter_map(|key| top.get(*key)).find(|puzzle| puzzle.get("cells").is_some())
}

pub(in crate::exchange) fn recognises(top: &Map<String, Value>) -> bool {
    top.contains_key("formatVersion") && puzzle_of(top).is_some()
}

pub(in crate::exchange) fn read(top: &Map<String, Value>, resume: bool) -> Read<Import> {
    let puzzle = Object::of(puzzle_of(top).ok_or("the puzzle is missing")?)?;
    // The first version has no other way to leave an outside clue blank.
    let blank = top.get("formatVersion").is_some_and(|version| version == "1.0.0").then_some(0);
    let cells = puzzle.list("cells")?;
    let mut draft = Draft::under(board::shape(&puzzle, cells.len())?);

    let (mut enabled, mut has_givens) = (Vec::new(), true);
    for (position, stated) in (1..).zip(puzzle.list("constraints")?) {
        let stated = Object::of(stated)?;
        let kind = number(stated.need("type")?)?;
        stated.pass_over(&["name", "style", "id"]);
        if !stated.flag("disabled")? {
            enabled.push((position, kind, stated));
        } else if kind == GIVENS {
            has_givens = false;
        }
    }
    let mut metadata = Metadata::default();
    for (key, name) in [("name", "title"), ("author", "author"), ("comment", "rules")] {
        metadata.take(name, puzzle.get(key).unwrap_or(&Value::Null), &mut draft);
    }
    // Lines need to know the regions, and negatives every mark.
    enabled.sort_by_key(|&(_, kind, _)| kind != REGIONS);
    let mut marks = Vec::new();
    for (position, kind, stated) in &enabled {
        let placed = |why| format!("constraint {position}: {why}");
        marks.extend(negatives::marks(*kind, stated, &draft.geometry).map_err(placed)?);
    }
    for (position, kind, stated) in &enabled {
        let placed = |why| format!("constraint {position}: {why}");
        let before = draft.constraints.len();
        if *kind == DRAWN_CAGES {
            add_drawn_cages(&mut draft, stated, &mut metadata).map_err(placed)?;
        } else {
            add(&mut draft, *kind, stated, blank).map_err(placed)?;
        }
        negatives::add(&mut draft, *kind, stated, &marks).map_err(placed)?;
        if stated.flag("solverIgnored")? && (*kind <= REGIONS || draft.constraints.len() > before) {
            let why = "it is marked as ignored by the solver: enable or delete it, and export the link again";
            return Err(placed(why.into()));
        }
        draft.unread.extend(stated.unread(&format!("constraint {position}")));
    }
    for (index, stated) in cells.iter().enumerate().filter(|(_, stated)| !stated.is_null()) {
        let (cell, stated) = (Cell::at(index, draft.size), Object::of(stated)?);
        match (stated.number("value")?, stated.number("candidates")?) {
            (Some(digit), _) if resume || has_givens && stated.flag("given")? => draft.give(cell, digit)?,
            // In the centre marks, bit d stands for the digit d.
            (None, Some(bits)) if resume && bits >> draft.geometry.lowest() != 0 => {
                draft.restrict(cell, draft.geometry.digits().filter(|digit| bits >> digit & 1 != 0).collect());
            }
            _ => {}
        }
    }
    puzzle.pass_over(&["export", "exportSettings", "messages", "id", "creationTimestamp"]);
    draft.unread.extend(puzzle.unread("the puzzle"));
    metadata.finish(draft, |_| None)
}

/// `blank` is the value, if any, that an outside clue has when it says nothing.
fn add(draft: &mut Draft, kind: u32, stated: &Object<'_>, blank: Option<u32>) -> Read<()> {
    use Constraint::*;
    if let Some(why) = board::misfit(kind, stated, &draft.shape) {
        return Err(why);
    }
    let (size, geometry) = (draft.size, &draft.geometry.clone());
    let cells = || stated.get("cells").map_or(Ok(Vec::new()), |numbers| cells(numbers, geometry));
    // SudokuMaker passes over a line that is too short to say anything.
    let shortest = if matches!(kind, 403 | 409) { 3 } else { 2 };
    let lists = |key: &str| {
        let all = stated.list(key)?.iter().map(|each| self::cells(each, geometry));
        all.filter_ok(|cells| cells.len() >= shortest).collect::<Read<Vec<_>>>()
    };
    let lines =
        |line: &dyn Fn(Vec<Cell>) -> Constraint| Ok::<_, String>(lists("lines")?.into_iter().map(line).collect());
    let least = |usual: usize| stated.number("minDifference").map(|stated| stated.unwrap_or(usual as u32));
    let outside = |constraint: fn(Vec<Cell>, u32) -> Constraint| {
        clues(stated, "clues", |clue| {
            let (row, column) = on_frame(clue, size)?;
            let Some(value) = clue.number("value")?.filter(|&value| Some(value) != blank) else { return Ok(None) };
            if kind == 502 && clue.get("diagonal").is_some() {
                return Err("an X-sum along a diagonal cannot be checked".into());
            }
            Ok(Some(constraint(draft.line_from_frame(row, column)?, value)))
        })
    };

    let constraints: Vec<Constraint> = match kind {
        GIVENS | NON_CONSECUTIVE => vec![],
        REGIONS if stated.list("regions")?.is_empty() => vec![],
        REGIONS => {
            if draft.region_of(Cell::new(0, 0)).is_some() {
                return Err("the puzzle has a second set of regions".into());
            }
            let label = |label: &Value| {
                label.as_i64().map(|label| label.try_into().ok()).ok_or_else(|| expected("a region", label))
            };
            return board::set_regions(draft, &stated.list("regions")?.iter().map(label).collect::<Read<Vec<_>>>()?);
        }
        10 => vec![MainDiagonal {}],
        11 => vec![AntiDiagonal {}],
        12 => vec![AntiKing {}],
        13 => vec![AntiKnight {}],
        14 => vec![DisjointGroups {}],
        100 => cells()?.into_iter().map(|cell| Even { cell }).collect(),
        101 => cells()?.into_iter().map(|cell| Odd { cell }).collect(),
        102 | 103 => {
            let extreme: fn(_) -> _ = if kind == 102 { |cells| Maximum { cells } } else { |cells| Minimum { cells } };
            draft.add_extremes(cells()?, extreme);
            vec![]
        }
        DIFFERENCES | RATIOS | XV => {
            negatives::marks(kind, stated, geometry)?.iter().filter_map(Mark::constraint).collect()
        }
        300 if stated.flag("slow")? => lists("thermometers")?.into_iter().map(|cells| SlowThermo { cells }).collect(),
        300 => lists("thermometers")?.into_iter().map(|cells| Thermo { cells }).collect(),
        301 => clues(stated, "cages", |clue| {
            let (total, cells) = (clue.number("value")?.unwrap_or(0), self::cells(clue.need("cells")?, geometry)?);
            Ok((!cells.is_empty()).then(|| cage(total, cells)))
        })?,
        302 => lists("groups")?.iter().flat_map(|group| group.array_windows().map(equal)).collect(),
        303 => clues(stated, "clues", |clue| {
            let corner = number(clue.need("corner")?)? as usize;
            let cells = cell_on(corner / (size + 1), corner % (size + 1), geometry)?.block();
            let digits =
                clue.list("digits")?.iter().map(|digit| draft.digit(number(digit)?)).collect::<Read<Vec<_>>>()?;
            Ok((!digits.is_empty()).then_some(Quadruple { cells, digits }))
        })?,
        305 => Vec::from_iter(Some(cells()?).filter(|cells| !cells.is_empty()).map(|cells| Distinct { cells })),
        306 => Vec::from_iter(Some(cells()?).filter(|cells| !cells.is_empty()).map(|cells| CountingCircles { cells })),
        400 => renbans(&lists("lines")?, geometry),
        401 => least(size.div_ceil(2)).and_then(|difference| lines(&|cells| Whisper { cells, difference }))?,
        402 => lines(&|cells| Palindrome { cells })?,
        403 => lines(&|cells| Between { cells })?,
        404 => region_sums(&lists("lines")?, stated.flag("singleRegionTotals")?, draft),
        406 if lists("lines")?.is_empty() => stated.list("groups").map(|_| vec![])?,
        406 => grouped_lines(lists("lines")?, stated.list("groups")?, size)?,
        407 => least(size / 2).and_then(|difference| lines(&|cells| Lockout { cells, difference }))?,
        408 => stated
            .list("bulbsWithArrows")?
            .iter()
            .map(|bulb| arrows(bulb, geometry))
            .flatten_ok()
            .collect::<Read<_>>()?,
        409 => lines(&|cells| DoubleArrow { cells })?,
        500 => clues(stated, "clues", |clue| little_killer(clue, draft, blank))?,
        501 => outside(|cells, sum| Sandwich { cells, sum })?,
        502 => outside(|cells, sum| XSum { cells, sum })?,
        503 => outside(|cells, count| Skyscraper { cells, count })?,
        600 => cells()?.into_iter().map(|cell| RowIndex { cell }).collect(),
        601 => cells()?.into_iter().map(|cell| ColumnIndex { cell }).collect(),
        CODE => {
            return Err(
                "it is JavaScript, and nothing is run: state the rule with built-in constraints, and export again"
                    .into(),
            );
        }
        _ => {
            draft.unread.extend(unchecked(kind, stated));
            stated.pass_over_rest();
            vec![]
        }
    };
    draft.constraints.extend(constraints);
    Ok(())
}

/// Some drawn cages only lift the fog, or hold a note for SudokuPad.
fn add_drawn_cages(draft: &mut Draft, stated: &Object<'_>, metadata: &mut Metadata) -> Read<()> {
    for cage in stated.list("cages")? {
        let cage = Object::of(cage)?;
        if !metadata.take_cage(&cage.text("value").unwrap_or_default(), !cage.list("cells")?.is_empty(), draft) {
            draft.unread.extend(unchecked(DRAWN_CAGES, stated));
        }
    }
    Ok(())
}

/// What a type that we do not check is, in words; `None` if it cannot be a rule.
fn unchecked(kind: u32, stated: &Object<'_>) -> Option<String> {
    let what = match kind {
        // Fog hides clues from the player, and changes no solution.
        4000 | 4001 => return None,
        // The rule for rows and columns, which every Sudoku has.
        2003 if stated.get("areas").is_none() => return None,
        16 => "global entropy".to_owned(),
        304 => "look-and-say cages".to_owned(),
        405 => "sequence lines".to_owned(),
        504 => "numbered rooms".to_owned(),
        2000 => "drawn lines".to_owned(),
        DRAWN_CAGES => "drawn cages".to_owned(),
        2002 => "drawn symbols".to_owned(),
        _ => format!("a constraint of type {kind}"),
    };
    let is_empty = ["lines", "cages", "symbols", "clues", "cells"]
        .iter()
        .any(|key| stated.raw(key) == Some(&Value::Array(vec![])));
    let name = stated.text("name").map(|name| format!(" named {}", quoted(&name))).unwrap_or_default();
    (!is_empty).then(|| format!("{what}{name}"))
}

/// The clue says which way its diagonal slopes, and only one way along that leads into the grid.
fn little_killer(clue: &Object<'_>, draft: &Draft, blank: Option<u32>) -> Read<Option<Constraint>> {
    let Some(sum) = clue.number("value")?.filter(|&sum| Some(sum) != blank) else { return Ok(None) };
    let (row, column) = on_frame(clue, draft.size)?;
    let slope = clue.need("diagonal")?;
    let steps = match slope.as_i64() {
        Some(1) => [(-1, 1), (1, -1)],
        Some(-1) => [(1, 1), (-1, -1)],
        _ => return Err(expected("the diagonal 1 or -1", slope)),
    };
    let cells = steps.into_iter().find_map(|(down, right)| draft.ray_from_frame(row, column, down, right));
    let cells = cells.ok_or("it does not point into the grid from outside")?;
    Ok(Some(Constraint::LittleKiller { cells, sum }))
}

fn equal(&[cell, copy]: &[Cell; 2]) -> Constraint {
    Constraint::Clone { cells: vec![cell], copy: vec![copy] }
}

/// A pill is taken in reading order, however its cells are listed.
fn arrows(stated: &Value, geometry: &Geometry) -> Read<Vec<Constraint>> {
    let stated = Object::of(stated)?;
    let bulb = Vec::from_iter(cells(stated.need("bulbCells")?, geometry)?.into_iter().sorted());
    let lines = stated.list("arrows")?.iter().map(|line| cells(line, geometry)).filter_ok(|line| line.len() > 1);
    lines.map(|line| arrow(&bulb, &line?)).collect()
}
