//! The items that are about the whole grid or its regions, which no block may hold.

use super::board::{Board, LABELS, LACKING, Ties};
use super::items::{Item, number};
use super::kinds::Reader;
use super::machines::Rule;
use crate::exchange::draft::Read;
use crate::puzzle::{Cell, Constraint, Digits, squarest_box};
use itertools::{Itertools, iproduct};

pub(super) const NAMES: [&str; 24] = [
    "Shape",
    "NoBoxes",
    "RegionSize",
    "Var",
    "Jigsaw",
    "StrictKropki",
    "StrictXV",
    "FullRankTies",
    "AntiKnight",
    "AntiKing",
    "AntiTaxicab",
    "AntiConsecutive",
    "Diagonal",
    "DisjointSets",
    "Windoku",
    "RegionSameValues",
    "GlobalEntropy",
    "GlobalMod",
    "DutchFlatmates",
    "Doppelganger",
    "ConnectedValues",
    "ChaosConstruction",
    "ChaosCount",
    "ChaosArrow",
];

/// `None` for an item of another sort.
pub(super) fn constraints(reader: &mut Reader<'_>, item: &Item<'_>) -> Read<Option<Vec<Constraint>>> {
    use Constraint::*;
    let (board, arguments) = (reader.board, &item.arguments[..]);
    let mut over_each = |rule: Rule, lines: Vec<Vec<Cell>>| {
        if board.geometry.lowest() != 1 || rule != Rule::Flatmates && board.geometry.highest() != 9 {
            return Err(format!("it needs digits from 1{}", if rule == Rule::Flatmates { "" } else { " to 9" }));
        }
        lines.into_iter().map(|cells| reader.machines.over(rule, cells)).collect()
    };
    Ok(Some(match item.name {
        "FullRankTies" if board.ties == Ties::None => vec![NoTies {}],
        "Shape" | "NoBoxes" | "RegionSize" | "Var" | "Jigsaw" | "StrictKropki" | "StrictXV" | "FullRankTies" => vec![],
        "AntiKnight" => vec![AntiKnight {}],
        "AntiKing" => vec![AntiKing {}],
        "AntiTaxicab" => vec![AntiTaxicab {}],
        "AntiConsecutive" => vec![NoDifference { difference: 1, except: Vec::new() }],
        "Diagonal" => match arguments {
            ["1"] => vec![AntiDiagonal {}],
            ["-1"] => vec![MainDiagonal {}],
            _ => return Err("its direction must be 1 or -1".into()),
        },
        "DisjointSets" => disjoint_sets(board)?,
        "Windoku" => windows(board)?,
        "RegionSameValues" => same_values(board)?,
        "GlobalEntropy" => over_each(Rule::Entropy, squares(board))?,
        "GlobalMod" => over_each(Rule::Remainders, squares(board))?,
        "DutchFlatmates" => over_each(Rule::Flatmates, board.columns())?,
        "Doppelganger" => doppelganger(board)?,
        "ConnectedValues" => vec![connected(board, arguments)?],
        "ChaosConstruction" => {
            board.needs_lines().map(|()| vec![Chaos { group: LABELS.to_owned(), size: board.region_size() as u32 }])?
        }
        "ChaosCount" | "ChaosArrow" => vec![chaos_clue(board, item.name, arguments)?],
        _ => return Ok(None),
    }))
}

fn box_shape(board: &Board, area: usize) -> Read<(usize, usize)> {
    board.needs_lines()?;
    squarest_box(&board.geometry, area).ok_or_else(|| "it needs a size that has boxes".into())
}

/// The places are those of the usual boxes, even where the boxes themselves are switched off.
fn disjoint_sets(board: &Board) -> Read<Vec<Constraint>> {
    let (rows, columns) = box_shape(board, board.region_size())?;
    if board.rules.box_shape() == Some((rows, columns)) {
        return Ok(vec![Constraint::DisjointGroups {}]);
    }
    let sets = board.geometry.grid_cells().into_group_map_by(|cell| (cell.row() % rows, cell.column() % columns));
    Ok(sets.into_values().sorted().map(|cells| Constraint::Distinct { cells }).collect())
}

/// Box-shaped regions, one cell in from the edge and one cell apart.
fn windows(board: &Board) -> Read<Vec<Constraint>> {
    let (height, width) = box_shape(board, board.stated_region_size.unwrap_or(board.geometry.digit_count()))?;
    let starts = |side: usize, length: usize| (1..side - length).step_by(length + 1);
    let window = |(top, left): (usize, usize)| {
        let places = iproduct!(top..top + height, left..left + width);
        Constraint::Distinct { cells: places.map(|(row, column)| Cell::new(row as u8, column as u8)).collect() }
    };
    Ok(iproduct!(starts(board.geometry.rows(), height), starts(board.geometry.columns(), width)).map(window).collect())
}

fn boxes(board: &Board) -> Vec<Vec<Cell>> {
    board.rules.box_shape().map(|shape| board.tiles(shape)).unwrap_or_default()
}

/// The largest houses hold one set of digits.
fn same_values(board: &Board) -> Read<Vec<Constraint>> {
    board.needs_lines()?;
    let regions = board.rules.regions().unwrap_or_default().iter().zip(board.geometry.grid_cells()).into_group_map();
    let houses = [board.rows(), board.columns(), boxes(board), board.pieces.clone(), regions.into_values().collect()];
    let groups = houses.into_iter().flatten().max_set_by_key(Vec::len);
    let says_anything = groups.len() >= 2 && groups[0].len() != board.geometry.digit_count();
    Ok(Vec::from_iter(says_anything.then_some(Constraint::SameValues { groups })))
}

/// Every 2x2 block.
fn squares(board: &Board) -> Vec<Vec<Cell>> {
    let blocks = board.geometry.grid_cells().map(Cell::block);
    blocks.filter(|block| board.geometry.index(block[3]).is_some()).map(Vec::from).collect()
}

/// Each house has a 0 and lacks another digit, which no other house of its sort lacks. The houses of a 0 lack
/// different digits.
fn doppelganger(board: &Board) -> Read<Vec<Constraint>> {
    let (geometry, n) = (&board.geometry, board.geometry.highest());
    board.needs_lines()?;
    if geometry.lowest() != 0 || geometry.grid_shape() != (n.into(), n.into()) || board.region_size() != usize::from(n)
    {
        return Err("it needs n rows and n columns with the digits 0 to n".into());
    }
    let not_zero = |cell: Cell| Constraint::Candidates { cell, digits: Digits::all(n.into()) };
    let (mut constraints, mut lacking_at) = (Vec::new(), vec![Vec::new(); geometry.grid_cell_count()]);
    for (houses, group) in [board.rows(), board.columns(), boxes(board)].into_iter().zip(LACKING) {
        let lacking = board.group(group);
        for (house, &lacks) in houses.iter().zip(&lacking) {
            constraints.extend([not_zero(lacks), Constraint::Distinct { cells: [&house[..], &[lacks]].concat() }]);
            house.iter().filter_map(|&cell| geometry.index(cell)).for_each(|index| lacking_at[index].push(lacks));
        }
        constraints.extend((!houses.is_empty()).then_some(Constraint::Distinct { cells: lacking }));
    }
    let at_zero = |(cell, cells)| Constraint::Or { of: vec![not_zero(cell), Constraint::Distinct { cells }] };
    constraints.extend(geometry.grid_cells().zip(lacking_at).map(at_zero));
    Ok(constraints)
}

fn connected(board: &Board, arguments: &[&str]) -> Read<Constraint> {
    let (group, digits, size) = match *arguments {
        [group, digits] | [group, digits, ""] => (group, digits, None),
        [group, digits, size] => (group, digits, Some(number(size)?)),
        _ => return Err("it needs a group, digits and perhaps a size".into()),
    };
    let digits = digits.split('_').map(|digit| board.digit(digit)).collect::<Read<_>>()?;
    Ok(Constraint::Connected { group: (!group.is_empty()).then(|| group.to_owned()), digits, size })
}

/// A cell, perhaps an offset, and the labels that are counted. Without any, they are those around the cell or on its four rays.
fn chaos_clue(board: &Board, name: &str, arguments: &[&str]) -> Read<Constraint> {
    let cell = board.cell(arguments.first().ok_or("it has no arguments")?)?;
    let offset = arguments.get(1).filter(|offset| !offset.is_empty()).map_or(Ok(0), |offset| number(offset))?;
    let (listed, labels) = (arguments.get(2..).unwrap_or_default(), board.group(LABELS));
    let own_label = || {
        let label = board.geometry.index(cell).and_then(|index| labels.get(index).copied());
        label.ok_or("it needs ChaosConstruction and a cell of the grid")
    };
    let label = |name: &&str| match board.cell(name)? {
        label if labels.contains(&label) => Ok(label),
        _ => Err(format!("{name} is not a label of ChaosConstruction")),
    };
    if name == "ChaosCount" {
        let mut cells = listed.iter().map(label).collect::<Read<Vec<Cell>>>()?;
        if cells.is_empty() {
            let own = own_label()?;
            cells.extend(
                iproduct!([0, -1, 1], [0, -1, 1]).filter_map(|(down, right)| board.geometry.step(own, down, right)),
            );
        }
        return Ok(Constraint::ChaosCount { cell, cells, offset });
    }
    let arms: Vec<Vec<Cell>> = if listed.is_empty() {
        let own = own_label()?;
        [(0, -1), (0, 1), (-1, 0), (1, 0)].map(|step| board.ray(own, step)).into()
    } else {
        listed.split(|&name| name == "-").map(|arm| arm.iter().map(label).collect()).collect::<Read<_>>()?
    };
    let Ok(Some(&origin)) = arms.iter().map(|arm| arm.first()).all_equal_value() else {
        return Err("its arms must share their first cell".into());
    };
    Ok(Constraint::ChaosArrow { cell, origin, arms: arms.iter().map(|arm| arm[1..].to_vec()).collect(), offset })
}
