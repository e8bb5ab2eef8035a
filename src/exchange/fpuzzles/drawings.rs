//! Tells the drawings that only show a constraint from those that may be a rule of their own.

use super::keys::{named_cells, outside_place, place};
use crate::exchange::draft::{Draft, Read, cell_at};
use crate::exchange::metadata::Metadata;
use crate::exchange::object::{Object, list};
use crate::puzzle::{Cell, Constraint};
use itertools::Itertools;
use serde_json::Value;
use std::collections::BTreeSet;

pub(super) const DRAWINGS: [&str; 5] = ["line", "text", "circle", "rectangle", "cage"];
/// The marks that userscripts put on the drawings they make for their own keys.
const TAGS: [&str; 4] = ["fromConstraint", "isNewConstraint", "isLLConstraint", "fromRangskSolver"];

/// For each sort of drawing, how many of them repeat no constraint and where the first is. Cages that are no drawing
/// go to the metadata.
pub(super) fn unexplained(top: &Object<'_>, draft: &mut Draft, metadata: &mut Metadata) -> Read<Vec<String>> {
    let explained = Explained::new(draft);
    let mut unread = Vec::new();
    for sort in DRAWINGS {
        let mut places = Vec::new();
        for (number, drawing) in (1..).zip(top.list(sort)?) {
            let found = Object::of(drawing).and_then(|drawing| {
                let (text, has_cells) = (drawing.text("value"), !drawing.list("cells")?.is_empty());
                let is_note = sort == "cage" && text.is_some_and(|text| metadata.take_cage(&text, has_cells, draft));
                if is_note { Ok(None) } else { explained.first_unexplained(sort, &drawing) }
            });
            places.extend(found.map_err(|why| format!("{sort} {number}: {why}"))?);
        }
        match places[..] {
            [] => {}
            [(row, column)] => unread.push(format!("a drawn {sort} at r{row}c{column}")),
            [(row, column), ..] => unread.push(format!("{} drawn {sort}s, the first at r{row}c{column}", places.len())),
        }
    }
    Ok(unread)
}

struct Explained {
    size: usize,
    /// The cells of each constraint.
    shapes: BTreeSet<BTreeSet<Cell>>,
    /// The cells that any constraint names.
    named: BTreeSet<Cell>,
    /// The names of the places of the clues outside the grid.
    outside: BTreeSet<String>,
    /// The ends of the lines that are drawn with a circle or a diamond at each.
    ends: BTreeSet<Cell>,
}

impl Explained {
    fn new(draft: &Draft) -> Self {
        let shapes = BTreeSet::from_iter(draft.constraints.iter().map(|each| BTreeSet::from_iter(each.cells())));
        let mut ends = BTreeSet::new();
        for constraint in &draft.constraints {
            if let Constraint::Between { cells }
            | Constraint::Lockout { cells, .. }
            | Constraint::DoubleArrow { cells } = constraint
            {
                ends.extend(cells.first().into_iter().chain(cells.last()));
            }
        }
        let outside = draft.constraints.iter().filter_map(|each| outside_place(each, draft.size)).collect();
        Self { size: draft.size, named: named_cells(draft), shapes, outside, ends }
    }

    fn first_unexplained(&self, sort: &str, drawing: &Object<'_>) -> Read<Option<(usize, usize)>> {
        let is_tagged = TAGS.iter().any(|tag| drawing.get(tag).is_some());
        let value = drawing.text("value");
        let lines = drawing.list("lines")?.iter().map(list).collect::<Read<Vec<&[Value]>>>()?;
        for names in lines.into_iter().chain([drawing.list("cells")?]).filter(|names| !names.is_empty()) {
            let places = names.iter().map(place).collect::<Read<Vec<_>>>()?;
            let on_grid = places.iter().filter_map(|&(row, column)| cell_at(row, column, self.size).ok());
            let cells = BTreeSet::from_iter(on_grid);
            let is_explained = match (is_tagged, sort, cells.iter().exactly_one()) {
                // Even a tagged drawing is all that is left of its rule if the real key is gone.
                (true, _, _) if cells.is_empty() => {
                    places.iter().all(|(row, column)| self.outside.contains(&format!("R{row}C{column}")))
                }
                (true, _, _) => cells.is_subset(&self.named),
                (false, "circle" | "rectangle", Ok(cell)) => value.is_none() && self.ends.contains(cell),
                (false, "line", _) => cells.len() > 1 && self.shapes.contains(&cells),
                (false, _, _) => false,
            };
            if !is_explained {
                return Ok(Some(places[0]));
            }
        }
        Ok(None)
    }
}
