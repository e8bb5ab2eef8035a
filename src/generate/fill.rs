//! Random complete grids. An engine would be as quick, but which grid it finds is its own affair.

use super::houses::{Board, Houses};
use super::random::Random;

/// A search starts afresh after this many steps for each cell, since a bad early choice takes long to refute.
const STEPS_PER_CELL: usize = 8;

/// A complete grid, or `None` if this try took too long.
pub(super) fn try_fill<'a>(houses: &'a Houses, random: &mut Random) -> Option<Board<'a>> {
    let cells = houses.of.len();
    let mut board = Board::new(houses, &vec![0; cells]);
    let mut trail: Vec<(usize, u32)> = Vec::with_capacity(cells);
    // A small classic grid seldom has a dead end that is worth looking ahead for.
    let in_row_order = houses.size <= 9 && houses.are_classic;
    let choose = |board: &Board, filled: usize| {
        if in_row_order { (filled, board.candidates(filled)) } else { tightest(houses, board) }
    };
    let (mut cell, mut untried) = choose(&board, 0);
    for _ in 0..cells * STEPS_PER_CELL {
        while untried == 0 {
            (cell, untried) = trail.pop()?;
            board.take(cell);
        }
        let bit = random.bit(untried);
        board.put(cell, bit.trailing_zeros() as u8 + 1);
        trail.push((cell, untried ^ bit));
        if trail.len() == cells {
            return Some(board);
        }
        (cell, untried) = choose(&board, trail.len());
    }
    None
}

/// The cell to fill next and its options, which are none at a dead end.
fn tightest(houses: &Houses, board: &Board) -> (usize, u32) {
    let candidates: Vec<u32> = (0..houses.of.len()).map(|cell| board.candidates(cell)).collect();
    let blanks = (0..candidates.len()).filter(|&cell| board.digits()[cell] == 0);
    let fewest = blanks.min_by_key(|&cell| candidates[cell].count_ones()).unwrap_or(0);
    if candidates[fewest].count_ones() > 1 {
        for (house, cells) in houses.cells.iter().enumerate() {
            let tally = |(once, twice), &cell: &usize| (once | candidates[cell], twice | once & candidates[cell]);
            let (once, twice): (u32, u32) = cells.iter().fold((0, 0), tally);
            if once != board.missing(house) {
                return (fewest, 0);
            }
            if let Some(&cell) = cells.iter().find(|&&cell| candidates[cell] & !twice != 0) {
                let hidden = candidates[cell] & !twice;
                return (cell, if hidden.is_power_of_two() { hidden } else { 0 });
            }
        }
    }
    (fewest, candidates[fewest])
}
