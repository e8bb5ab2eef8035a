//! Last cells, hidden singles and naked singles.

use crate::logic::{
    Score, Technique,
    bits::{lowest, one},
    deduction::{Account, Deduction, Effect},
    position::Position,
    words,
};

const IN_A_LINE: Score = Score::from_tenths(15);

pub fn last_cell(position: &Position) -> Option<Deduction> {
    let mut nearly_full = position.board.columns_first.iter().filter(|&&house| one(position.open[house]));
    let (house, cell, digit) = nearly_full.find_map(|&house| only_place(position, house))?;
    Some(Deduction::new(Technique::LastCell, Effect::place(cell, digit), move |at| {
        let (cell_name, name, digit) = (at.cell(cell), at.house(house), words::digit(digit));
        Account::new(format!("{cell_name} is the last empty cell of {name}, which lacks only {digit}."))
            .houses([house])
            .cells([cell])
    }))
}

pub fn hidden(position: &Position) -> Option<Deduction> {
    let board = &position.board;
    let (house, cell, digit) = board.columns_first.iter().find_map(|&house| only_place(position, house))?;
    let found = Deduction::new(Technique::HiddenSingle, Effect::place(cell, digit), move |at| {
        let text = format!("In {}, {} can go only in {}.", at.house(house), words::digit(digit), at.cell(cell));
        Account::new(text).houses([house]).cells([cell])
    });
    Some(if board.boxes().contains(&house) { found } else { found.scored(IN_A_LINE) })
}

/// The house, the cell and the lowest digit that has one place there.
#[inline]
fn only_place(position: &Position, house: usize) -> Option<(usize, usize, usize)> {
    let places = position.all_places(house);
    let digit = places.iter().position(|&places| one(places))?;
    Some((house, position.board.houses[house][lowest(places[digit])], digit))
}

pub fn naked(position: &Position) -> Option<Deduction> {
    let cell = position.board.cells().find(|&cell| one(position.candidates(cell)))?;
    let digit = lowest(position.candidates(cell));
    Some(Deduction::new(Technique::NakedSingle, Effect::place(cell, digit), move |at| {
        Account::new(format!("The only candidate left in {} is {}.", at.cell(cell), words::digit(digit))).cells([cell])
    }))
}
