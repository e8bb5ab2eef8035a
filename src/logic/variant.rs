//! A variant's constraints as clues, each cut into parts that are small enough to try every way of filling them.

use crate::check::constraint::{edges, obeys};
use crate::check::units::{box_or_region, cells_where};
use crate::puzzle::{Cell, Constraint, Grid, Rules};
use itertools::Itertools;

/// What a person would look at in one go: a line, a dot, or one edge under a negative constraint.
pub(super) struct Clue {
    pub name: String,
    /// Together they say what the clue says.
    pub parts: Vec<Part>,
}

pub(super) struct Part {
    pub constraint: Constraint,
    /// The cells that decide whether it is obeyed, as indices, each once.
    pub cells: Vec<usize>,
}

impl Clue {
    pub fn cells(&self) -> impl Iterator<Item = usize> {
        self.parts.iter().flat_map(|part| part.cells.iter().copied()).unique()
    }

    /// Whether the digits of a part-filled grid break a part that they fill.
    pub fn is_broken(&self, rules: &Rules, digits: &[u8]) -> bool {
        let is_filled = |part: &&Part| part.cells.iter().all(|&cell| digits[cell] != 0);
        let breaks = |part: &Part| Grid::from_cells(digits).is_ok_and(|grid| !obeys(&part.constraint, rules, &grid));
        self.parts.iter().filter(is_filled).any(breaks)
    }
}

/// None for a constraint that only says which cells differ, or what their pencil marks are.
pub(super) fn clues(constraint: &Constraint, rules: &Rules) -> Vec<Clue> {
    use Constraint::*;
    let size = rules.size();
    let part = |part: Constraint| {
        let cells = part.cells().into_iter().map(|cell| cell.index(size)).unique().collect();
        Part { constraint: part, cells }
    };
    let negative = |except: &[[Cell; 2]], marked: &dyn Fn([Cell; 2]) -> Constraint| {
        let allowed = pairs_where(rules, |edge, grid| !obeys(&marked(edge), rules, grid));
        let clue = |[a, b]: [Cell; 2]| Clue {
            name: format!("{constraint} on {a} and {b}"),
            parts: vec![part(Pairs { cells: vec![a, b], allowed: allowed.clone() })],
        };
        edges(size).filter(|edge| !except.contains(edge)).map(clue).collect()
    };
    let windows = |cells: &[Cell], width: usize, shorter: &dyn Fn(Vec<Cell>) -> Constraint| {
        cells.windows(width.min(cells.len())).map(|window| shorter(window.to_vec())).collect()
    };
    let any_two = |cells: &mut dyn Iterator<Item = Cell>, pair: &dyn Fn(Vec<Cell>) -> Constraint| {
        Vec::from_iter(cells.collect_vec().into_iter().combinations(2).map(pair))
    };
    let across_border = |cells: &[Cell], greater: fn(Cell, Cell) -> [Cell; 2]| {
        let leaving =
            edges(size).flat_map(|[a, b]| [(a, b), (b, a)]).filter(|(a, b)| cells.contains(a) && !cells.contains(b));
        leaving.map(|(inside, outside)| GreaterThan { cells: greater(inside, outside) }).collect()
    };

    let parts: Vec<Constraint> = match constraint {
        MainDiagonal {} | AntiDiagonal {} | AntiKnight {} | AntiKing {} | DisjointGroups {} => return Vec::new(),
        Distinct { .. } | Marks { .. } => return Vec::new(),
        &NoDifference { difference, ref except } => return negative(except, &|cells| Difference { cells, difference }),
        &NoRatio { ratio, ref except } => return negative(except, &|cells| Ratio { cells, ratio }),
        &NoXv { sum, ref except } => return negative(except, &|cells| Xv { cells, sum }),

        Thermo { cells } => windows(cells, 2, &|cells| Thermo { cells }),
        SlowThermo { cells } => windows(cells, 2, &|cells| SlowThermo { cells }),
        &Whisper { ref cells, difference } => windows(cells, 3, &|cells| Whisper { cells, difference }),
        &Modular { ref cells, modulus } => windows(cells, modulus as usize, &|cells| Modular { cells, modulus }),
        Entropic { cells } => windows(cells, 3, &|cells| Entropic { cells }),
        Pairs { cells, allowed } => windows(cells, 2, &|cells| Pairs { cells, allowed: allowed.clone() }),
        AllPairs { cells, allowed } if cells.len() <= size => {
            any_two(&mut cells.iter().copied(), &|cells| Pairs { cells, allowed: allowed.clone() })
        }
        Nabner { cells } if cells.len() <= size => {
            any_two(&mut cells.iter().copied().unique(), &|cells| Nabner { cells })
        }
        Renban { cells } if cells.len() <= size + 1 => {
            let length = cells.iter().unique().count();
            let is_near = |a: u8, b: u8| (1..length).contains(&a.abs_diff(b).into());
            let allowed = pairs_where(rules, |_, grid| is_near(grid.cells()[0], grid.cells()[1]));
            let pairs =
                any_two(&mut cells.iter().copied().unique(), &|cells| Pairs { cells, allowed: allowed.clone() });
            [pairs, vec![constraint.clone()]].concat()
        }
        Palindrome { cells } => mirrored(cells).map(|pair| Palindrome { cells: pair.to_vec() }).collect(),
        Clone { cells, copy } => cells.iter().zip(copy).map(|(&a, &b)| Palindrome { cells: vec![a, b] }).collect(),
        Between { cells } => with_ends(cells).map(|cells| Between { cells }).collect(),
        &Lockout { ref cells, difference } if cells.len() > 2 => {
            with_ends(cells).map(|cells| Lockout { cells, difference }).collect()
        }
        Zipper { cells } if cells.len() > 4 => {
            let middle = &cells[(cells.len() - 1) / 2..=cells.len() / 2];
            mirrored(cells).map(|[a, b]| Zipper { cells: [&[a], middle, &[b]].concat() }).collect()
        }
        Minimum { cells } => across_border(cells, |inside, outside| [outside, inside]),
        Maximum { cells } => across_border(cells, |inside, outside| [inside, outside]),
        ColumnIndex { cell } => indexing(*cell, rules, |other| other.row() == cell.row()),
        RowIndex { cell } => indexing(*cell, rules, |other| other.column() == cell.column()),
        BoxIndex { cell } => indexing(*cell, rules, |other| box_or_region(rules, other) == box_or_region(rules, *cell)),

        Cage(_)
        | Odd { .. }
        | Even { .. }
        | Difference { .. }
        | Ratio { .. }
        | Xv { .. }
        | GreaterThan { .. }
        | AllPairs { .. }
        | Nabner { .. }
        | Renban { .. }
        | Lockout { .. }
        | Zipper { .. }
        | RegionSum { .. }
        | DoubleArrow { .. }
        | Arrow { .. }
        | Sum { .. }
        | LittleKiller { .. }
        | Sandwich { .. }
        | XSum { .. }
        | Skyscraper { .. }
        | Quadruple { .. }
        | CountingCircles { .. }
        | SameValues { .. } => vec![constraint.clone()],
        crate::puzzle::general_kind!() => Vec::new(), // TODO(D)
    };
    vec![Clue { name: constraint.to_string(), parts: parts.into_iter().map(part).collect() }]
}

/// The pairs of digits that pass a test when written into the first two cells of a grid.
fn pairs_where(rules: &Rules, passes: impl Fn([Cell; 2], &Grid) -> bool) -> Vec<[u8; 2]> {
    let size = rules.size();
    let passes = |pair: &[u8; 2]| {
        let mut cells = vec![0; size * size];
        cells[..2].copy_from_slice(pair);
        Grid::from_cells(&cells).is_ok_and(|grid| passes([Cell::new(0, 0), Cell::new(0, 1)], &grid))
    };
    every_pair(size).filter(passes).collect()
}

fn every_pair(size: usize) -> impl Iterator<Item = [u8; 2]> {
    (1..=size as u8).cartesian_product(1..=size as u8).map(<[u8; 2]>::from)
}

/// The pairs of cells equally far from the middle of a line.
fn mirrored(line: &[Cell]) -> impl Iterator<Item = [Cell; 2]> {
    line.iter().zip(line.iter().rev()).take(line.len() / 2).map(|(&a, &b)| [a, b])
}

/// Each inner cell of a line between the line's ends.
fn with_ends(line: &[Cell]) -> impl Iterator<Item = Vec<Cell>> {
    let last = line.len() - 1;
    line[1..last].iter().map(move |&inner| vec![line[0], inner, line[last]])
}

/// For each cell of the house: the indexer points at it exactly when it holds the indexer's place.
fn indexing(indexer: Cell, rules: &Rules, is_in_house: impl Fn(Cell) -> bool) -> Vec<Constraint> {
    let house = Vec::from_iter((1..).zip(cells_where(rules.size(), is_in_house)));
    let own_place = house.iter().find(|&&(_, cell)| cell == indexer).map_or(0, |&(place, _)| place);
    let link = |&(place, cell): &(u8, Cell)| Constraint::Pairs {
        cells: vec![indexer, cell],
        allowed: every_pair(rules.size()).filter(|&[a, b]| (a == place) == (b == own_place)).collect(),
    };
    house.iter().filter(|&&(_, cell)| cell != indexer).map(link).collect()
}
