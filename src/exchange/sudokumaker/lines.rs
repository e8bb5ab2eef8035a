//! The lines whose meaning takes more than their cells in order.

use crate::exchange::draft::{Draft, Read};
use crate::exchange::object::number;
use crate::puzzle::{Cell, Constraint, Digits, Geometry};
use itertools::Itertools;
use serde_json::Value;

/// Lines of one element that share a cell are one renban.
pub(super) fn renbans(lines: &[Vec<Cell>], geometry: &Geometry) -> Vec<Constraint> {
    let renban = |cells: Vec<Cell>| Constraint::Renban { cells: as_drawn(&cells, lines).unwrap_or(cells) };
    connected(lines, geometry, |_, _| true).into_iter().filter(|cells| cells.len() > 1).map(renban).collect()
}

/// Lines of one element that share a cell have one sum. If `is_pooled`, all visits to a region count together.
pub(super) fn region_sums(lines: &[Vec<Cell>], is_pooled: bool, draft: &Draft) -> Vec<Constraint> {
    let region = |piece: &[Cell]| draft.region_of(piece[0]);
    let all_pieces = connected(lines, &draft.geometry, |from, to| draft.region_of(from) == draft.region_of(to));
    let mut sums = Vec::new();
    for cells in connected(lines, &draft.geometry, |_, _| true).into_iter().filter(|cells| cells.len() > 1) {
        let pieces = Vec::from_iter(all_pieces.iter().filter(|piece| cells.contains(&piece[0])).map(Vec::as_slice));
        if is_pooled {
            let order = Vec::from_iter(pieces.iter().map(|piece| region(piece)).unique());
            let place = |cell: &Cell| order.iter().position(|&known| known == draft.region_of(*cell));
            sums.push(cells.into_iter().sorted_by_key(place).collect());
        } else if let Some(line) = as_drawn(&cells, lines) {
            sums.push(line);
        } else if pieces.array_windows().all(|[piece, next]| region(piece) != region(next)) {
            sums.push(pieces.concat());
        } else {
            // Listed in a row, two pieces in one region would count as one. So each is paired with one elsewhere.
            for piece in &pieces {
                let partner = pieces.iter().find(|other| region(other) != region(piece));
                sums.extend(partner.map(|partner| [*partner.min(piece), *partner.max(piece)].concat()));
            }
        }
    }
    sums.into_iter().map(|cells| Constraint::RegionSum { cells }).collect()
}

/// The line that makes up these cells by itself, if there is one and it meets itself only to close a loop.
fn as_drawn(cells: &[Cell], lines: &[Vec<Cell>]) -> Option<Vec<Cell>> {
    let line = lines.iter().filter(|line| cells.contains(&line[0])).exactly_one().ok()?;
    let is_loop = line.first() == line.last();
    (line.len() == cells.len() + usize::from(is_loop)).then(|| line.clone())
}

/// The lines' cells, in the groups that hang together by the steps that `joins` allows, in the order of drawing.
fn connected(lines: &[Vec<Cell>], geometry: &Geometry, joins: impl Fn(Cell, Cell) -> bool) -> Vec<Vec<Cell>> {
    let (size, mut labels) = (geometry.columns(), Vec::from_iter(0..geometry.cell_count()));
    for &[from, to] in lines.iter().flat_map(|line| line.array_windows()) {
        let (kept, merged) = (labels[from.index(size)], labels[to.index(size)]);
        if kept != merged && joins(from, to) {
            labels.iter_mut().filter(|label| **label == merged).for_each(|label| *label = kept);
        }
    }
    let cells = Vec::from_iter(lines.iter().flatten().copied().unique());
    let label = |cell: &Cell| labels[cell.index(size)];
    let group = |wanted| cells.iter().copied().filter(|cell| label(cell) == wanted).collect();
    cells.iter().map(label).unique().map(group).collect()
}

/// Lines on which any k cells in a row hold a digit from each of k groups. In a group, bit d stands for the digit d.
pub(super) fn grouped_lines(lines: Vec<Vec<Cell>>, masks: &[Value], size: usize) -> Read<Vec<Constraint>> {
    let groups = masks
        .iter()
        .map(|mask| Ok(Digits::from_bits(number(mask)? >> 1) & Digits::all(size)))
        .collect::<Read<Vec<_>>>()?;
    if !groups.iter().flat_map(|group| group.iter()).sorted().eq(1..=size as u8) || groups.len() < 2 {
        return Err("its groups must share out the digits, each to one group".into());
    }
    let count = groups.len();
    let group_of = |digit: u8| groups.iter().position(|group| group.contains(digit));
    let pairs = || (1..=size as u8).cartesian_product(1..=size as u8);
    let groups_are = |group: &dyn Fn(usize) -> usize| {
        pairs().all(|(a, b)| (group_of(a) == group_of(b)) == (group(a.into()) == group(b.into())))
    };
    let third = (size + 1) / 3;
    if groups_are(&|digit| digit % count) {
        return Ok(lines.into_iter().map(|cells| Constraint::Modular { cells, modulus: count as u32 }).collect());
    }
    if groups_are(&|digit| usize::from(digit > third) + usize::from(digit > size - third)) {
        return Ok(lines.into_iter().map(|cells| Constraint::Entropic { cells }).collect());
    }
    let allowed = Vec::from_iter(pairs().filter(|&(a, b)| group_of(a) != group_of(b)).map(<[u8; 2]>::from));
    let windows = lines.iter().flat_map(|line| line.windows(count.min(line.len()).max(1)));
    Ok(windows.map(|window| Constraint::AllPairs { cells: window.to_vec(), allowed: allowed.clone() }).collect())
}
