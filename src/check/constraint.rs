//! Whether a full grid obeys a constraint, straight from the constraint's definition.

use super::units::{box_or_region, grid_cells_where, units_of};
use super::{areas, lines};
use crate::puzzle::{Cell, Constraint, Geometry, Grid, Rules};
use itertools::Itertools;

/// The first constraint that a full grid of the right size breaks.
pub(crate) fn broken_constraint<'a>(rules: &'a Rules, grid: &Grid) -> Option<&'a Constraint> {
    rules.constraints().iter().find(|constraint| !obeys(constraint, rules, grid))
}

/// The grid must be full. The answer is the definition's wherever no house repeats a digit.
pub(crate) fn obeys(constraint: &Constraint, rules: &Rules, grid: &Grid) -> bool {
    use Constraint::*;
    let geometry = &rules.geometry();
    let size = usize::from(geometry.highest());
    let held = |cell: &Cell| grid.get(*cell).unwrap_or(0);
    let line = |cells: &[Cell]| Vec::from_iter(cells.iter().map(held));
    let digit = |cell: &Cell| u32::from(held(cell));
    let digits = |cells: &[Cell]| Vec::from_iter(cells.iter().map(digit));
    let total = |cells: &[Cell]| cells.iter().map(digit).sum::<u32>();
    let sorted_once = |cells: &[Cell]| Vec::from_iter(cells.iter().unique().map(digit).sorted());
    let units_hold = || units_of(constraint, rules).iter().all(|(_, cells)| cells.iter().map(digit).all_unique());
    let on_no_edge = |except: &[[Cell; 2]], relation: &dyn Fn(u32, u32) -> bool| {
        edges_of(geometry).all(|[a, b]| !relation(digit(&a), digit(&b)) || except.contains(&[a, b]))
    };
    // Each edge that leads out of the cells, as the digit inside and the digit outside.
    let on_border = |cells: &[Cell], relation: fn(u32, u32) -> bool| {
        let both_ways = edges_of(geometry).flat_map(|[a, b]| [(a, b), (b, a)]);
        both_ways.filter(|(a, b)| cells.contains(a) && !cells.contains(b)).all(|(a, b)| relation(digit(&a), digit(&b)))
    };
    // The digit of `cell` picks a cell of `house`, which must hold the place of `cell` in that house.
    let indexes = |cell: &Cell, house: Vec<Cell>| house[digit(&house[digit(cell) as usize - 1]) as usize - 1] == *cell;

    match constraint {
        MainDiagonal {} | AntiDiagonal {} | AntiKnight {} | AntiKing {} | DisjointGroups {} | Distinct { .. } => {
            units_hold()
        }
        Cage(cage) => units_hold() && total(cage.cells()) == cage.sum(),
        Marks { digits } => digits.iter().zip(geometry.cells()).all(|(marks, cell)| marks.contains(held(&cell))),
        Odd { cell } => digit(cell) % 2 == 1,
        Even { cell } => digit(cell) % 2 == 0,

        Difference { cells: [a, b], difference } => digit(a).abs_diff(digit(b)) == *difference,
        Ratio { cells: [a, b], ratio } => have_ratio(digit(a), digit(b), *ratio),
        Xv { cells, sum } => total(cells) == *sum,
        GreaterThan { cells: [a, b] } => digit(a) > digit(b),
        NoDifference { difference, except } => on_no_edge(except, &|a, b| a.abs_diff(b) == *difference),
        NoRatio { ratio, except } => on_no_edge(except, &|a, b| have_ratio(a, b, *ratio)),
        NoXv { sum, except } => on_no_edge(except, &|a, b| a + b == *sum),

        Thermo { cells } => successive(&digits(cells), |a, b| a < b),
        SlowThermo { cells } => successive(&digits(cells), |a, b| a <= b),
        Whisper { cells, difference } => successive(&digits(cells), |a, b| a.abs_diff(b) >= *difference),
        Renban { cells } => successive(&sorted_once(cells), |a, b| b == a + 1),
        Nabner { cells } => successive(&sorted_once(cells), |a, b| b >= a + 2),
        Palindrome { cells } => cells.iter().map(digit).eq(cells.iter().rev().map(digit)),
        Between { cells } => {
            let (low, high, inner) = ends_and_inner(digits(cells));
            inner.iter().all(|&held| low < held && held < high)
        }
        Lockout { cells, difference } => {
            let (low, high, inner) = ends_and_inner(digits(cells));
            high - low >= *difference && inner.iter().all(|&held| held < low || held > high)
        }
        DoubleArrow { cells } => {
            let (low, high, inner) = ends_and_inner(digits(cells));
            low + high == inner.iter().sum::<u32>()
        }
        RegionSum { cells } => pieces(cells, rules).iter().map(|piece| total(piece)).all_equal(),
        Zipper { cells } => {
            let (line, half) = (digits(cells), cells.len() / 2);
            let sums = line[..half].iter().zip(line.iter().rev()).map(|(a, b)| a + b);
            let middle = (line.len() % 2 == 1).then_some(line[half]);
            sums.chain(middle).all_equal()
        }
        Modular { cells, modulus } => differ_nearby(cells.iter().map(|cell| digit(cell) % modulus), *modulus as usize),
        Entropic { cells } => differ_nearby(cells.iter().map(|cell| entropy_group(digit(cell), size as u32)), 3),
        Pairs { cells, allowed } => successive(&digits(cells), |a, b| allowed.contains(&[a as u8, b as u8])),
        AllPairs { cells, allowed } => {
            let allowed = allowed.iter().copied().sorted().collect_vec();
            // A long line repeats its digits, and each earlier one need be tried only once.
            let mut earlier = std::collections::BTreeSet::new();
            line(cells).into_iter().all(|digit| {
                let fits = earlier.iter().all(|&before| allowed.binary_search(&[before, digit]).is_ok());
                earlier.insert(digit);
                fits
            })
        }

        Arrow { bulb, cells } => total(cells) == bulb.iter().fold(0, |number, cell| number * 10 + digit(cell)),
        Sum { cells, sum, coefficients } => {
            let term = |(at, cell)| digit(cell) as i32 * coefficients.get(at).unwrap_or(&1);
            cells.iter().enumerate().map(term).sum::<i32>() == *sum
        }
        LittleKiller { cells, sum } => total(cells) == *sum,
        Sandwich { cells, sum } => {
            let crusts = cells.iter().positions(|cell| digit(cell) == 1 || digit(cell) == size as u32);
            crusts.collect_tuple().is_some_and(|(first, second)| total(&cells[first + 1..second]) == *sum)
        }
        XSum { cells, sum } => total(&cells[..digit(&cells[0]) as usize]) == *sum,
        Skyscraper { cells, count } => {
            let line = digits(cells);
            let is_seen = |&at: &usize| line[..at].iter().all(|&before| before < line[at]);
            (0..line.len()).filter(is_seen).count() == *count as usize
        }

        Quadruple { cells, digits: listed } => {
            let held = digits(cells);
            listed.iter().counts().into_iter().all(|(&wanted, times)| occurrences(wanted.into(), &held) >= times)
        }
        CountingCircles { cells } => {
            let held = digits(cells);
            held.iter().all(|&each| occurrences(each, &held) == each as usize)
        }
        Minimum { cells } => on_border(cells, |inside, outside| inside < outside),
        Maximum { cells } => on_border(cells, |inside, outside| inside > outside),
        Clone { cells, copy } => digits(cells) == digits(copy),
        SameValues { groups } => groups.iter().map(|group| sorted_once(group)).all_equal(),
        ColumnIndex { cell } => indexes(cell, grid_cells_where(rules, |other| other.row() == cell.row())),
        RowIndex { cell } => indexes(cell, grid_cells_where(rules, |other| other.column() == cell.column())),
        BoxIndex { cell } => {
            indexes(cell, grid_cells_where(rules, |other| box_or_region(rules, other) == box_or_region(rules, *cell)))
        }

        Candidates { cell, digits } => digits.contains(held(cell)),
        Table { cells, allowed } => allowed.contains(&line(cells)),
        Regex { cells, pattern } => lines::matches(pattern, &line(cells)),
        Automaton { segments, machine, .. } => {
            lines::accepts(machine, &segments.iter().map(|cells| line(cells)).collect_vec())
        }
        Or { of } => of.iter().any(|branch| obeys(branch, rules, grid)),
        And { of } => of.iter().all(|part| obeys(part, rules, grid)),

        EqualSum { groups } => groups.iter().map(|group| total(group)).all_equal(),
        Contains { cells, digits: listed, exactly } => listed.iter().counts().into_iter().all(|(&wanted, times)| {
            let found = occurrences(wanted.into(), &digits(cells));
            found == times || found > times && !exactly
        }),
        CountDistinct { cell, cells } => cells.iter().map(digit).unique().count() == digit(cell) as usize,
        AntiTaxicab {} => geometry.grid_cells().array_combinations().all(|[a, b]| {
            let apart = a.row().abs_diff(b.row()) + a.column().abs_diff(b.column());
            digit(&a) != digit(&b) || digit(&a) as usize != apart
        }),
        FullRank { cells, rank, ties } => {
            let (own, all) = (line(cells), readings(rules).map(|cells| line(&cells)).collect_vec());
            let less = all.iter().filter(|&other| *other < own).count();
            less + 1 == *rank as usize && (*ties || all.iter().filter(|&other| *other == own).count() == 1)
        }
        NoTies {} => readings(rules).map(|cells| line(&cells)).all_unique(),

        Connected { group, digits, size } => areas::is_connected(grid, group.as_deref(), *digits, *size),
        Chaos { group, size } => areas::is_chaos(grid, group, *size),
        ChaosCount { cell, cells, offset } => {
            occurrences(digit(&cells[0]), &digits(cells)) == usize::from(held(cell) + offset)
        }
        ChaosArrow { cell, origin, arms, offset } => {
            let run = |arm: &Vec<Cell>| arm.iter().take_while(|next| digit(next) == digit(origin)).count();
            1 + arms.iter().map(run).sum::<usize>() == usize::from(held(cell) + offset)
        }
    }
}

/// Each row and each column of a square grid, in both directions.
fn readings(rules: &Rules) -> impl Iterator<Item = Vec<Cell>> {
    let lines = (0..rules.geometry().rows()).flat_map(|n| {
        [grid_cells_where(rules, |cell| cell.row() == n), grid_cells_where(rules, |cell| cell.column() == n)]
    });
    lines.flat_map(|line| [line.iter().rev().copied().collect(), line])
}

/// Every two grid cells that share a side, the earlier first.
pub(crate) fn edges_of(geometry: &Geometry) -> impl Iterator<Item = [Cell; 2]> {
    let right_and_below = |cell: Cell| {
        let (row, column) = (cell.row() as u8, cell.column() as u8);
        [[cell, Cell::new(row, column + 1)], [cell, Cell::new(row + 1, column)]]
    };
    geometry.grid_cells().flat_map(right_and_below).filter(|&[_, other]| geometry.index(other).is_some())
}

pub(crate) fn have_ratio(a: u32, b: u32, ratio: u32) -> bool {
    a.min(b).checked_mul(ratio) == Some(a.max(b))
}

fn successive(line: &[u32], relation: impl Fn(u32, u32) -> bool) -> bool {
    line.windows(2).all(|pair| relation(pair[0], pair[1]))
}

/// The lesser end, the greater end and the rest.
fn ends_and_inner(line: Vec<u32>) -> (u32, u32, Vec<u32>) {
    let (first, last) = (line[0], line[line.len() - 1]);
    (first.min(last), first.max(last), line[1..line.len() - 1].to_vec())
}

/// A region sum line, cut at the borders of the boxes or regions.
pub(crate) fn pieces(line: &[Cell], rules: &Rules) -> Vec<Vec<Cell>> {
    let is_loop = line.first() == line.last();
    let line = if is_loop { &line[..line.len() - 1] } else { line };
    let together = |a: &Cell, b: &Cell| box_or_region(rules, *a) == box_or_region(rules, *b);
    let mut pieces = Vec::from_iter(line.chunk_by(together).map(<[Cell]>::to_vec));
    if is_loop && pieces.len() > 1 && together(&line[0], &line[line.len() - 1]) {
        let first = pieces.remove(0);
        pieces.last_mut().expect("there were two or more").extend(first);
    }
    pieces
}

/// Whether any `reach` groups in a row all differ. On a shorter line, whether all do.
fn differ_nearby(groups: impl Iterator<Item = u32>, reach: usize) -> bool {
    let groups = Vec::from_iter(groups);
    groups.windows(reach.min(groups.len())).all(|window| window.iter().all_unique())
}

/// 0 for a low digit, 1 for a middle one and 2 for a high one.
pub(crate) fn entropy_group(digit: u32, size: u32) -> u32 {
    let third = (f64::from(size) / 3.0).round() as u32;
    u32::from(digit > third) + u32::from(digit > size - third)
}

fn occurrences(digit: u32, among: &[u32]) -> usize {
    among.iter().filter(|&&other| other == digit).count()
}
