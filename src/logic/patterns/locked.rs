//! Locked candidates: pointing and claiming.

use crate::logic::{
    Technique,
    bits::{bits, lowest, one, several},
    board::Crossing,
    deduction::{Account, Deduction, Effect},
    position::{Candidate, Position},
    words,
};
use itertools::Itertools;

/// A digit whose places in the base all lie in the cover, and which has other places in the cover.
#[derive(Clone, Copy)]
pub struct Lock {
    pub crossing: Crossing,
    pub digit: usize,
}

pub fn scan<T>(position: &Position, crossings: &[Crossing], mut visit: impl FnMut(Lock) -> Option<T>) -> Option<T> {
    crossings.iter().filter(|crossing| several(position.open[crossing.base] & crossing.in_base)).find_map(|&crossing| {
        let places = position.all_places(crossing.base).iter().zip(position.all_places(crossing.cover));
        let locked = places.enumerate().fold(0, |locked, (digit, (&base, &cover))| {
            let holds = several(base) & (base & !crossing.in_base == 0) & (cover & !crossing.in_cover != 0);
            locked | u32::from(holds) << digit
        });
        bits(locked).find_map(|digit| visit(Lock { crossing, digit }))
    })
}

impl Lock {
    pub fn removals(self, position: &Position) -> Vec<Candidate> {
        let Crossing { cover, in_cover, .. } = self.crossing;
        position.among(position.board.cells_at(cover, !in_cover & position.open[cover]), 1 << self.digit)
    }

    fn account(self, at: &Position, sequel: &str) -> Account {
        let Crossing { base, cover, .. } = self.crossing;
        let cells = at.board.cells_at(base, at.places(base, self.digit));
        let (digit, places) = (words::digit(self.digit), at.cell_list(cells.clone(), "or"));
        let (base_name, cover_name) = (at.house(base), at.house(cover));
        let text = format!(
            "In {base_name}, {digit} can go only in {places}. Those cells lie in {cover_name}, so the rest of \
             {cover_name} cannot hold {digit}.{sequel}"
        );
        Account::new(text).houses([base, cover]).pattern(at.among(cells, 1 << self.digit))
    }
}

pub fn find(position: &Position, technique: Technique, crossings: &[Crossing]) -> Option<Deduction> {
    scan(position, crossings, |lock| {
        Some(Deduction::new(technique, Effect::remove(lock.removals(position))?, move |at| lock.account(at, "")))
    })
}

/// A cell that sees all of a digit's places in a house, by whatever rules.
pub fn wide(position: &Position) -> Option<Deduction> {
    let board = &position.board;
    let mut holders = Vec::new();
    board.columns_first.iter().cartesian_product(0..board.size).find_map(|(&house, digit)| {
        let places = Some(position.places(house, digit)).filter(|&places| several(places))?;
        holders.clear();
        holders.extend(board.cells_at(house, places));
        let mut peers = board.peers(holders[0]).iter().filter(|&&peer| position.has(peer, digit));
        peers.find(|&&peer| holders[1..].iter().all(|&holder| board.sees(peer, holder)))?;
        let effect = Effect::remove(position.among(board.seeing(&holders), 1 << digit))?;
        Some(Deduction::new(Technique::WidePointing, effect, move |at| {
            let (name, shown, cells) = (at.house(house), words::digit(digit), at.board.cells_at(house, places));
            let text = format!(
                "In {name}, {shown} can go only in {}, so a cell that sees each of those cannot be {shown}.",
                at.cell_list(cells.clone(), "or")
            );
            Account::new(text).houses([house]).pattern(at.among(cells, 1 << digit))
        }))
    })
}

/// A lock that leaves the digit one place in another house of the base's kind. Only that digit is placed.
pub fn direct(position: &Position, technique: Technique, crossings: &[Crossing]) -> Option<Deduction> {
    let board = &position.board;
    scan(position, crossings, |lock @ Lock { crossing, digit }| {
        let is_ruled_out = |cell| board.bit_in(crossing.cover, cell) != 0 && board.bit_in(crossing.base, cell) == 0;
        board.kin(crossing.base).filter(|&house| house != crossing.base).find_map(|house| {
            let places = Some(position.places(house, digit)).filter(|&places| several(places))?;
            let covered = bits(places).filter(|&place| is_ruled_out(board.houses[house][place]));
            let left = Some(covered.fold(places, |left, place| left & !(1 << place))).filter(|&left| one(left))?;
            let cell = board.houses[house][lowest(left)];
            Some(Deduction::new(technique, Effect::place(cell, digit), move |at| {
                let (name, symbol) = (at.house(house), words::digit(digit));
                let sequel = format!(" That leaves {} as the only place for {symbol} in {name}.", at.cell(cell));
                let ruled_out = at.among(at.board.cells_at(house, places & !left), 1 << digit);
                lock.account(at, &sequel).houses([house]).beside(ruled_out)
            }))
        })
    })
}
