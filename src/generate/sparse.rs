//! Awkward boards that start from an empty grid. Cells are in row order, with 0 for a blank.

use super::dense::{BOX, COLUMN, ROW, house_of, shuffled_cells, telling_cell};
use super::houses::{Board, Houses};
use super::random::Random;

pub(super) fn few_clues(houses: &Houses, full: &[u8], random: &mut Random) -> Vec<u8> {
    let mut cells = vec![0; full.len()];
    let clues = 1 + random.below(houses.size);
    shuffled_cells(houses, random).into_iter().take(clues).for_each(|cell| cells[cell] = full[cell]);
    cells
}

/// Two givens that clash in a row, a column or a box, and nowhere else.
pub(super) fn clash_in(houses: &Houses, sort: usize, random: &mut Random) -> Option<Vec<u8>> {
    clash(houses, random.below(houses.of.len()), sort, random)
}

/// Two givens that clash, one of them in `cell`.
pub(super) fn clash_at(houses: &Houses, cell: usize, random: &mut Random) -> Option<Vec<u8>> {
    clash(houses, cell, [ROW, COLUMN, BOX][random.below(3)], random)
}

fn clash(houses: &Houses, cell: usize, sort: usize, random: &mut Random) -> Option<Vec<u8>> {
    let own = houses.of[cell];
    let shares_no_other = |other: &usize| houses.of[*other].iter().all(|it| *it == own[sort] || !own.contains(it));
    let mut others = house_of(houses, cell, sort).to_vec();
    random.shuffle(&mut others);
    let other = others.into_iter().find(shares_no_other)?;
    let (mut cells, digit) = (vec![0; houses.of.len()], 1 + telling_cell(houses.size, random) as u8);
    (cells[cell], cells[other]) = (digit, digit);
    Some(cells)
}

fn see_each_other(houses: &Houses, one: usize, other: usize) -> bool {
    houses.of[one].iter().any(|house| houses.of[other].contains(house))
}

fn fits(board: &Board, cell: usize, digit: u8) -> bool {
    board.candidates(cell) >> (digit - 1) & 1 == 1
}

/// Every digit stands somewhere in sight of one blank cell.
pub(super) fn no_candidate(houses: &Houses, random: &mut Random) -> Option<Vec<u8>> {
    let mut board = Board::new(houses, &vec![0; houses.of.len()]);
    let dead = telling_cell(houses.of.len(), random);
    let cells = shuffled_cells(houses, random);
    let mut in_sight = cells.into_iter().filter(|&cell| cell != dead && see_each_other(houses, cell, dead));
    for digit in 1..=houses.size as u8 {
        board.put(in_sight.next()?, digit);
    }
    Some(board.digits().to_vec())
}

/// Shuts `count` digits out of all but `count - 1` cells of a box.
pub(super) fn crowded(houses: &Houses, count: usize, random: &mut Random) -> Option<Vec<u8>> {
    let mut board = Board::new(houses, &vec![0; houses.of.len()]);
    let house = house_of(houses, telling_cell(houses.of.len(), random), BOX);
    let (open, shut) = house.split_at(count - 1);
    let mut digits = Vec::from_iter(1..=houses.size as u8);
    random.shuffle(&mut digits);
    let (crowd, fillers) = digits.split_at(count);
    let mut outside = shuffled_cells(houses, random);
    outside.retain(|&cell| !house.contains(&cell) && !open.iter().any(|&open| see_each_other(houses, cell, open)));
    for (&cell, &digit) in itertools::iproduct!(shut, crowd) {
        if !fits(&board, cell, digit) {
            continue;
        }
        match outside.iter().find(|&&other| see_each_other(houses, cell, other) && fits(&board, other, digit)) {
            Some(&other) => board.put(other, digit),
            None => board.put(cell, *fillers.iter().find(|&&filler| fits(&board, cell, filler))?),
        }
    }
    Some(board.digits().to_vec())
}
