//! Tells the colours that show a constraint, or only adorn, from those that may be a rule of their own.

use super::keys::named_cells;
use crate::exchange::draft::{Draft, groups};
use crate::puzzle::{Cell, Constraint};
use serde_json::Value;

const WHITES: [&str; 4] = ["#FFF", "#FFFFFF", "#FFFFFFFF", "WHITE"];
/// Words for colouring, by their start.
const COLOURING: [&str; 4] = ["colo", "shad", "highlight", "tint"];
const HUES: [&str; 10] = ["red", "orange", "yellow", "green", "blue", "purple", "pink", "grey", "gray", "brown"];
const AREAS: [&str; 4] = ["cell", "shape", "region", "area"];

/// In words, the cells of every colour that follows neither constraints nor regions.
pub(super) fn unexplained(rows: &[Value], draft: &Draft, prose: Option<&str>) -> Option<String> {
    // A setter who wrote the rules down, and left the colours out, meant none by them.
    if prose.is_some_and(|prose| !speaks_of_colours(prose)) {
        return None;
    }
    let (size, named) = (draft.size, named_cells(draft));
    let is_named = |cell: &Cell| {
        named.contains(cell)
            || cell.row() == cell.column() && draft.constraints.contains(&Constraint::MainDiagonal {})
            || cell.row() + cell.column() + 1 == size && draft.constraints.contains(&Constraint::AntiDiagonal {})
    };
    let fills_regions = |cells: &[Cell]| {
        let regions = groups(cells.iter().map(|&cell| draft.region_of(cell)), size);
        regions.len() * size == cells.len()
    };
    let colours = groups(rows.iter().filter_map(Value::as_array).flatten().map(colour), size);
    let loose = colours.into_iter().filter(|(_, cells)| !fills_regions(cells)).flat_map(|(_, cells)| cells);
    let loose = Vec::from_iter(loose.filter(|cell| !is_named(cell)));
    let first = loose.iter().min()?;
    Some(match loose.len() {
        1 => format!("a coloured cell at {first}"),
        count => format!("{count} coloured cells, the first at {first}"),
    })
}

/// The setter's colour. A player's is under `highlight`.
fn colour(cell: &Value) -> Option<String> {
    let stated = [&cell["c"], &cell["cArray"][0]].into_iter().find(|colour| !colour.is_null())?;
    let name = stated.as_str().map_or_else(|| stated.to_string(), str::to_uppercase);
    (!name.is_empty() && !WHITES.contains(&name.as_str())).then_some(name)
}

fn speaks_of_colours(prose: &str) -> bool {
    let lower = prose.to_lowercase();
    let words = Vec::from_iter(lower.split(|character: char| !character.is_alphabetic()));
    let starts_as = |word: &str, starts: &[&str]| starts.iter().any(|start| word.starts_with(start));
    words.iter().any(|word| starts_as(word, &COLOURING))
        || words.array_windows().any(|[hue, noun]| HUES.contains(hue) && starts_as(noun, &AREAS))
}
