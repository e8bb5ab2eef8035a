//! A variant's constraints as clues, each cut into parts that are small enough to try every way of filling them.

use super::part::{PairTable, Part};
use crate::check::constraint::edges;
use crate::check::units::{box_or_region, cells_where};
use crate::puzzle::{Cell, Constraint, Rules};
use itertools::Itertools;
use std::collections::HashMap;

/// What a person would look at in one go: a line, a dot, or one edge under a negative constraint.
pub(super) struct Clue {
    pub name: String,
    /// Together they say what the clue says.
    pub parts: Vec<Part>,
}

impl Clue {
    pub fn cells(&self) -> impl Iterator<Item = usize> {
        self.parts.iter().flat_map(|part| part.cells.iter().copied()).unique()
    }
}

/// Makes the clues of one board. There may be any number of negative rules, but what they can forbid is limited, and
/// each ban on an edge becomes a clue only once.
pub(super) struct ClueMaker<'a> {
    rules: &'a Rules,
    /// For each kind of negative rule and its number, the edges that all such rules so far have spared.
    spared: HashMap<(&'static str, u32), Vec<[Cell; 2]>>,
}

impl<'a> ClueMaker<'a> {
    pub fn new(rules: &'a Rules) -> Self {
        Self { rules, spared: HashMap::new() }
    }

    /// `None` for a constraint that only says which cells differ, or what their pencil marks are.
    pub fn clues(&mut self, constraint: &Constraint) -> Option<Vec<Clue>> {
        use Constraint::*;
        match *constraint {
            MainDiagonal {} | AntiDiagonal {} | AntiKnight {} | AntiKing {} | DisjointGroups {} => None,
            Distinct { .. } | Marks { .. } => None,
            NoDifference { difference, ref except } => {
                self.negative(constraint, difference, except, |cells| Difference { cells, difference })
            }
            NoRatio { ratio, ref except } => self.negative(constraint, ratio, except, |cells| Ratio { cells, ratio }),
            NoXv { sum, ref except } => self.negative(constraint, sum, except, |cells| Xv { cells, sum }),
            _ => Some(vec![Clue { name: constraint.to_string(), parts: parts(constraint, self.rules) }]),
        }
    }

    fn negative(
        &mut self,
        rule: &Constraint,
        number: u32,
        except: &[[Cell; 2]],
        mark: impl Fn([Cell; 2]) -> Constraint,
    ) -> Option<Vec<Clue>> {
        let size = self.rules.size();
        if except.len() == 2 * size * (size - 1) {
            return None;
        }
        // No two digits have a larger sum, difference or ratio.
        if number as usize > 2 * size {
            return Some(Vec::new());
        }
        let spared = self.spared.entry((rule.name(), number)).or_insert_with(|| edges(size).collect());
        let banned = Vec::from_iter(spared.extract_if(.., |edge| except.binary_search(edge).is_err()));
        if banned.is_empty() {
            return Some(Vec::new());
        }
        let (name, table) = (rule.to_string(), PairTable::breaking(mark, self.rules));
        let clue =
            |[a, b]: [Cell; 2]| Clue { name: format!("{name} on {a} and {b}"), parts: vec![table.on([a, b], size)] };
        Some(banned.into_iter().map(clue).collect())
    }
}

fn parts(constraint: &Constraint, rules: &Rules) -> Vec<Part> {
    use Constraint::*;
    let size = rules.size();
    let among = |cells: Vec<Cell>, table: PairTable| {
        Vec::from_iter(cells.into_iter().array_combinations().map(|pair| table.on(pair, size)))
    };
    let distinct = |cells: &[Cell]| Vec::from_iter(cells.iter().copied().unique());
    let windows = |cells: &[Cell], width: usize, shorter: &dyn Fn(Vec<Cell>) -> Constraint| {
        cells.windows(width.min(cells.len())).map(|window| shorter(window.to_vec())).collect()
    };
    let across_border = |cells: &[Cell], greater: fn(Cell, Cell) -> [Cell; 2]| {
        let is_inside = |cell: &Cell| cells.binary_search(cell).is_ok();
        let leaving = edges(size).flat_map(|[a, b]| [(a, b), (b, a)]).filter(|(a, b)| is_inside(a) && !is_inside(b));
        leaving.map(|(inside, outside)| GreaterThan { cells: greater(inside, outside) }).collect()
    };

    let smaller: Vec<Constraint> = match constraint {
        MainDiagonal {} | AntiDiagonal {} | AntiKnight {} | AntiKing {} | DisjointGroups {} => Vec::new(),
        Distinct { .. } | Marks { .. } | NoDifference { .. } | NoRatio { .. } | NoXv { .. } => Vec::new(),

        Thermo { cells } => windows(cells, 2, &|cells| Thermo { cells }),
        SlowThermo { cells } => windows(cells, 2, &|cells| SlowThermo { cells }),
        &Whisper { ref cells, difference } => windows(cells, 3, &|cells| Whisper { cells, difference }),
        &Modular { ref cells, modulus } => windows(cells, modulus as usize, &|cells| Modular { cells, modulus }),
        Entropic { cells } => windows(cells, 3, &|cells| Entropic { cells }),
        Pairs { cells, allowed } => {
            let table = PairTable::listing(allowed);
            return cells.windows(2).map(|pair| table.on([pair[0], pair[1]], size)).collect();
        }
        AllPairs { cells, allowed } if cells.len() <= size => return among(cells.clone(), PairTable::listing(allowed)),
        Nabner { cells } if cells.len() <= size => {
            return among(distinct(cells), PairTable::of(size, |a, b| a.abs_diff(b) >= 2));
        }
        Renban { cells } if cells.len() <= size + 1 => {
            let cells = distinct(cells);
            let near = PairTable::of(size, |a, b| (1..cells.len()).contains(&a.abs_diff(b).into()));
            return among(cells, near).into_iter().chain([Part::of(constraint.clone(), size)]).collect();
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
        AntiTaxicab {} => return taxicab_pairs(size),
        Minimum { cells } => across_border(cells, |inside, outside| [outside, inside]),
        Maximum { cells } => across_border(cells, |inside, outside| [inside, outside]),
        ColumnIndex { cell } => return indexing(*cell, rules, |other| other.row() == cell.row()),
        RowIndex { cell } => return indexing(*cell, rules, |other| other.column() == cell.column()),
        BoxIndex { cell } => {
            return indexing(*cell, rules, |other| box_or_region(rules, other) == box_or_region(rules, *cell));
        }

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
        | SameValues { .. }
        | Candidates { .. }
        | Table { .. }
        | Regex { .. }
        | Automaton { .. }
        | Or { .. }
        | And { .. }
        | EqualSum { .. }
        | Contains { .. }
        | CountDistinct { .. }
        | FullRank { .. }
        | NoTies {}
        | Connected { .. }
        | Chaos { .. }
        | ChaosCount { .. }
        | ChaosArrow { .. } => vec![constraint.clone()],
    };
    smaller.into_iter().map(|constraint| Part::of(constraint, size)).collect()
}

/// Each two cells that are some digit's worth of steps apart, and so cannot both hold it.
fn taxicab_pairs(size: usize) -> Vec<Part> {
    let tables = Vec::from_iter((1..=size as u8).map(|steps| PairTable::of(size, |a, b| (a, b) != (steps, steps))));
    let part = |[a, b]: [Cell; 2]| {
        let steps = a.row().abs_diff(b.row()) + a.column().abs_diff(b.column());
        Some(tables.get(steps - 1)?.on([a, b], size))
    };
    cells_where(size, |_| true).into_iter().array_combinations().filter_map(part).collect()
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
fn indexing(indexer: Cell, rules: &Rules, is_in_house: impl Fn(Cell) -> bool) -> Vec<Part> {
    let house = Vec::from_iter((1..).zip(cells_where(rules.size(), is_in_house)));
    let own_place = house.iter().find(|&&(_, cell)| cell == indexer).map_or(0, |&(place, _)| place);
    let link = |&(place, cell): &(u8, Cell)| {
        PairTable::of(rules.size(), |a, b| (a == place) == (b == own_place)).on([indexer, cell], rules.size())
    };
    house.iter().filter(|&&(_, cell)| cell != indexer).map(link).collect()
}
