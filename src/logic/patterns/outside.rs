//! A clue and the cells around it: digits that it must hold, which leave the cells that see it, and digits that a
//! house must put in it.

use crate::logic::{
    Technique,
    bits::{bits, count, several},
    deduction::{Account, Deduction, Effect},
    memo::Memo,
    position::{Candidate, Position},
    variant::{Clue, Source},
    words,
};
use itertools::Itertools;
use std::sync::Arc;

/// A clue that takes in more cells than this, such as a rule for the whole grid, has no outside to speak of.
const MOST_CELLS: usize = 32;

/// Every way to make a cage's sum has some digit.
pub fn cage_lock(position: &Position, memo: &mut Memo) -> Option<Deduction> {
    position.board.clues.iter().take_while(|clue| position.is_cage(clue)).find_map(|cage| {
        let outcome = memo.look(cage, position);
        let (digit, holders, effect) = bits(outcome.needs[0] & position.board.full()).find_map(|digit| {
            let holders = cage.members(0).filter(|&cell| position.has(cell, digit)).collect_vec();
            let effect = Effect::remove(position.among(position.board.seeing(&holders), 1 << digit))?;
            Some((digit, holders, effect))
        })?;
        let (cage, kept) = (Arc::clone(cage), outcome.kept.to_vec());
        Some(Deduction::new(Technique::CageLock, effect, move |at| {
            let (digit, places) = (words::digit(digit), at.cell_list(holders, "or"));
            let sequel = format!(
                " Every way has {digit}, so {places} is {digit}, and a cell that sees each of those cannot be {digit}."
            );
            at.clue_account(&cage, &kept, &sequel)
        }))
    })
}

/// A clue cannot do without some digit in the cells that one outside sees.
///
/// `quiet` holds, for each clue, how many candidates it had when it last gave no step.
pub fn clue_lock(position: &Position, memo: &mut Memo, quiet: &mut Vec<usize>) -> Option<Deduction> {
    quiet.resize(position.board.clues.len(), 0);
    for clue in position.board.clues.iter().filter(|clue| !position.is_cage(clue) && clue.cells.len() <= MOST_CELLS) {
        let left = position.candidate_count(&clue.cells);
        if left == quiet[clue.number] || memo.bench.deadline.passed() {
            continue;
        }
        if let Some(found) = lock_of(position, memo, clue) {
            return Some(found);
        }
        quiet[clue.number] = left;
    }
    None
}

fn lock_of(position: &Position, memo: &mut Memo, clue: &Arc<Clue>) -> Option<Deduction> {
    let board = &position.board;
    let mut seen_from = vec![0_u32; board.cells().len()];
    for (place, &cell) in clue.cells.iter().enumerate().filter(|&(_, &cell)| position.grid[cell] == 0) {
        board.peers(cell).iter().for_each(|&peer| seen_from[peer] |= 1 << place);
    }
    memo.bench.work += (10 * seen_from.len()) as u64;
    let masks = clue.cells.iter().map(|&cell| position.digits(cell)).collect_vec();
    (0..board.size).find_map(|digit| {
        let holding = masks.iter().positions(|mask| mask >> digit & 1 != 0).fold(0, |set, place| set | 1 << place);
        let onlookers = board.cells().filter(|&cell| position.has(cell, digit));
        let views = onlookers.map(|cell| seen_from[cell] & holding).filter(|&view| several(view));
        let mut views = views.sorted_by_cached_key(|&view| (count(view), view as usize)).dedup();
        let view = views.find(|&view| {
            let mut without = masks.clone();
            (0..masks.len()).filter(|place| view >> place & 1 != 0).for_each(|place| without[place] &= !(1 << digit));
            memo.look_at(clue, &without).is_broken()
        })?;
        let holders = (0..masks.len()).filter(|place| view >> place & 1 != 0).map(|at| clue.cells[at]).collect_vec();
        let (effect, clue) = (Effect::remove(position.among(board.seeing(&holders), 1 << digit))?, Arc::clone(clue));
        Some(Deduction::new(Technique::ClueLock, effect, move |at| {
            let (shown, places) = (words::digit(digit), at.cell_list(holders.clone(), "or"));
            let marked = at.with_marks(clue.cells.iter().copied().filter(|&cell| at.grid[cell] == 0));
            let text = format!(
                "{} With {marked}, that works only if {places} is {shown}, so a cell that sees each of those cannot be \
                 {shown}.",
                at.demand(&clue)
            );
            Account::new(text).pattern(at.among(holders, 1 << digit)).cells(clue.cells.iter().copied())
        }))
    })
}

/// A digit's places in a house all lie in one clue, which must therefore hold it there.
pub fn clue_claim(position: &Position, memo: &mut Memo) -> Option<Deduction> {
    let board = &position.board;
    let is_of_use = |clue: &&Arc<Clue>| clue.cells.len() <= MOST_CELLS && !matches!(clue.source, Source::TwoCells(_));
    board.clues.iter().filter(is_of_use).find_map(|clue| {
        let homes = clue.cells.iter().filter(|&&cell| position.grid[cell] == 0).flat_map(|&cell| &board.homes[cell]);
        let homes = homes.sorted_by_cached_key(|home| home.house).map(|home| (home.house, home.bit));
        let mut shared = homes.coalesce(|a, b| if a.0 == b.0 { Ok((a.0, a.1 | b.1)) } else { Err((a, b)) });
        memo.bench.work += 20 * clue.cells.len() as u64;
        shared.find_map(|(house, inside)| {
            // A clue that has all the empty cells of a house learns nothing from it.
            let digits = if several(inside) && inside != position.open[house] { 0..board.size } else { 0..0 };
            let is_claimed =
                |&digit: &usize| several(position.places(house, digit)) && position.places(house, digit) & !inside == 0;
            digits.filter(is_claimed).find_map(|digit| claim(position, memo, clue, house, digit))
        })
    })
}

fn claim(position: &Position, memo: &mut Memo, clue: &Arc<Clue>, house: usize, digit: usize) -> Option<Deduction> {
    let holders = position.board.cells_at(house, position.places(house, digit)).collect_vec();
    let mut kept = vec![0; clue.cells.len()];
    for &holder in &holders {
        let masks = clue.cells.iter().map(|&cell| position.digits_after(cell, &[Candidate { cell: holder, digit }]));
        kept.iter_mut().zip(memo.look_at(clue, &masks.collect_vec()).kept).for_each(|(all, own)| *all |= own);
    }
    let (effect, clue) = (Effect::remove(position.not_kept(clue, &kept))?, Arc::clone(clue));
    Some(Deduction::new(Technique::ClueClaim, effect, move |at| {
        let (shown, places) = (words::digit(digit), at.cell_list(holders.clone(), "or"));
        let outcome = match kept.contains(&0) {
            true => "cannot be done".into(),
            false => format!("works only if {}", at.narrowed(&clue.cells, &kept, 0)),
        };
        let (name, demand) = (at.house(house), at.demand(&clue));
        let text = format!("In {name}, {shown} can go only in {places}. {demand} With {shown} there, that {outcome}.");
        Account::new(text).houses([house]).pattern(at.among(holders, 1 << digit)).cells(clue.cells.iter().copied())
    }))
}
