//! Awkward boards that start from a full grid. Cells are in row order, with 0 for a blank.

use super::houses::{Board, Houses};
use super::random::Random;
use itertools::Itertools;

/// The places of a cell's row, column and box among its houses.
pub(super) const ROW: usize = 0;
pub(super) const COLUMN: usize = 1;
pub(super) const BOX: usize = 2;

/// Any cell, but half of the time the first or the last, where a loop's bounds show.
pub(super) fn telling_cell(cells: usize, random: &mut Random) -> usize {
    match random.below(4) {
        0 => 0,
        1 => cells - 1,
        _ => random.below(cells),
    }
}

pub(super) fn shuffled_cells(houses: &Houses, random: &mut Random) -> Vec<usize> {
    let mut cells = Vec::from_iter(0..houses.of.len());
    random.shuffle(&mut cells);
    cells
}

/// The cells of the row, column or box of `cell`.
pub(super) fn house_of(houses: &Houses, cell: usize, sort: usize) -> &[usize] {
    &houses.cells[usize::from(houses.of[cell][sort])]
}

fn blanked(cells: &[u8], blanks: impl IntoIterator<Item = usize>) -> Vec<u8> {
    let mut cells = cells.to_vec();
    blanks.into_iter().for_each(|cell| cells[cell] = 0);
    cells
}

/// Blanks those of the cells that a single would fill again, which keeps the solutions as they are.
fn carved_in_order(houses: &Houses, cells: &[u8], order: impl IntoIterator<Item = usize>) -> Vec<u8> {
    let mut board = Board::new(houses, cells);
    for cell in order.into_iter().filter(|&cell| cells[cell] != 0) {
        board.take(cell);
        if !board.forces(cell, cells[cell]) {
            board.put(cell, cells[cell]);
        }
    }
    board.digits().to_vec()
}

/// The same solutions with up to `blanks` fewer givens.
pub(super) fn carved(houses: &Houses, cells: &[u8], blanks: usize, random: &mut Random) -> Vec<u8> {
    carved_in_order(houses, cells, shuffled_cells(houses, random).into_iter().take(blanks))
}

fn somewhat_carved(houses: &Houses, cells: &[u8], random: &mut Random) -> Vec<u8> {
    carved(houses, cells, random.below(cells.len()), random)
}

pub(super) fn one_blank(full: &[u8], random: &mut Random) -> Vec<u8> {
    blanked(full, [telling_cell(full.len(), random)])
}

/// One cell repeats the digit of another in its row or column.
pub(super) fn miswritten(houses: &Houses, cells: &[u8], random: &mut Random) -> Vec<u8> {
    let (mut cells, cell) = (cells.to_vec(), telling_cell(cells.len(), random));
    let line = house_of(houses, cell, [ROW, COLUMN][random.below(2)]);
    let others = line.iter().map(|&other| cells[other]).filter(|&digit| digit != 0 && digit != cells[cell]);
    let others = others.collect_vec();
    if !others.is_empty() {
        cells[cell] = others[random.below(others.len())];
    }
    cells
}

/// Swaps two cells that share a box and a line of the sort `kept`, so that only the lines across them break.
pub(super) fn swapped(houses: &Houses, full: &[u8], kept: usize, random: &mut Random) -> Option<Vec<u8>> {
    let cell = telling_cell(full.len(), random);
    let shares_box = |other: usize| houses.of[other][BOX] == houses.of[cell][BOX];
    let mut others = house_of(houses, cell, kept).to_vec();
    random.shuffle(&mut others);
    let other = others.into_iter().find(|&other| other != cell && shares_box(other))?;
    let mut cells = full.to_vec();
    cells.swap(cell, other);
    Some(cells)
}

/// Swaps two whole rows or columns, and blanks a few cells half of the time.
pub(super) fn latin_square(houses: &Houses, full: &[u8], random: &mut Random) -> Option<Vec<u8>> {
    let (sort, size) = ([ROW, COLUMN][random.below(2)], houses.size);
    let first = telling_cell(full.len(), random);
    let breaks_a_box = |cells: &Vec<u8>| !house_of(houses, first, BOX).iter().map(|&cell| cells[cell]).all_unique();
    let swap_lines = |second: usize| {
        let mut cells = full.to_vec();
        let pairs = house_of(houses, first, sort).iter().zip(house_of(houses, second, sort));
        pairs.for_each(|(&one, &other)| cells.swap(one, other));
        cells
    };
    let square = shuffled_cells(houses, random).into_iter().map(swap_lines).find(breaks_a_box)?;
    let blanks = random.below(2) * random.below(size);
    Some(blanked(&square, shuffled_cells(houses, random).into_iter().take(blanks)))
}

pub(super) fn without_house(houses: &Houses, full: &[u8], sort: usize, random: &mut Random) -> Vec<u8> {
    let house = house_of(houses, telling_cell(full.len(), random), sort);
    somewhat_carved(houses, &blanked(full, house.iter().copied()), random)
}

pub(super) fn without_digit(houses: &Houses, full: &[u8], random: &mut Random) -> Vec<u8> {
    let digit = 1 + telling_cell(houses.size, random) as u8;
    somewhat_carved(houses, &blanked(full, full.iter().positions(|&held| held == digit)), random)
}

/// Blanks a rectangle whose two digits can change places.
pub(super) fn two_solutions(houses: &Houses, full: &[u8], random: &mut Random) -> Option<Vec<u8>> {
    let size = houses.size;
    let houses_of = |cells: [usize; 2]| cells.into_iter().flat_map(|cell| houses.of[cell]).sorted().dedup();
    let rectangle_from = |corner: usize| {
        house_of(houses, corner, ROW).iter().filter(|&&beside| beside != corner).find_map(|&beside| {
            let below = *house_of(houses, corner, COLUMN).iter().find(|&&cell| full[cell] == full[beside])?;
            let opposite = below - below % size + beside % size;
            let can_swap =
                full[opposite] == full[corner] && houses_of([corner, opposite]).eq(houses_of([beside, below]));
            can_swap.then_some([corner, beside, below, opposite])
        })
    };
    let cells = blanked(full, shuffled_cells(houses, random).into_iter().find_map(rectangle_from)?);
    Some(if random.below(2) == 0 { cells } else { somewhat_carved(houses, &cells, random) })
}

/// Blanks a few digits everywhere, or the first or last few rows. Such boards are full enough to count quickly.
pub(super) fn many_solutions(houses: &Houses, full: &[u8], random: &mut Random) -> Vec<u8> {
    let size = houses.size;
    let few = if size > 9 { 2 } else { 2 + random.below(3).min(1) };
    match random.below(3) {
        0 => blanked(full, 0..few * size),
        1 => blanked(full, full.len() - few * size..full.len()),
        _ => blanked(full, full.iter().positions(|digit| full[..few].contains(digit))),
    }
}

/// Empties the top as far as singles allow, under labels that make the first row count down.
pub(super) fn against_backtracking(houses: &Houses, full: &[u8]) -> Vec<u8> {
    let mut labels = vec![0; houses.size + 1];
    for (column, &digit) in full[..houses.size].iter().enumerate() {
        labels[usize::from(digit)] = (houses.size - column) as u8;
    }
    let relabelled = full.iter().map(|&digit| labels[usize::from(digit)]).collect_vec();
    carved_in_order(houses, &relabelled, 0..full.len())
}
