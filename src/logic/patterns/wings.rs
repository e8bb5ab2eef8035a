//! XY-wings and XYZ-wings.

use crate::logic::{
    Technique,
    bits::{count, one, two},
    deduction::{Account, Deduction, Effect},
    position::Position,
    words,
};

pub fn find(position: &Position, technique: Technique) -> Option<Deduction> {
    let board = &position.board;
    let pivot_size = if technique == Technique::XyWing { 2 } else { 3 };
    let mut wings = Vec::new();
    board.cells().filter(|&cell| count(position.candidates(cell)) == pivot_size).find_map(|pivot| {
        let shares_enough = |digits: u32| two(digits) && count(digits & position.candidates(pivot)) == pivot_size - 1;
        wings.clear();
        wings.extend(board.peers(pivot).iter().filter(|&&peer| shares_enough(position.candidates(peer))));
        let mut pairs = wings.iter().flat_map(|&first| wings.iter().map(move |&second| [first, second]));
        pairs.find_map(|wings| step(position, technique, pivot, wings))
    })
}

fn step(position: &Position, technique: Technique, pivot: usize, wings: [usize; 2]) -> Option<Deduction> {
    let [first, second] = wings.map(|wing| position.candidates(wing));
    let (common, centre) = (first & second, position.candidates(pivot));
    if !one(common) || centre & !common != first ^ second {
        return None;
    }
    let holders = [wings[0], wings[1], pivot];
    let holders = &holders[..if centre & common == 0 { 2 } else { 3 }];
    let effect = Effect::remove(position.among(position.board.seeing(holders), common))?;
    Some(Deduction::new(technique, effect, move |at| {
        let (name, z) = (at.cell(pivot), words::all_of(common));
        let [if_x, if_y] = wings.map(|wing| {
            format!("If {name} is {}, {} is {z}.", words::all_of(at.candidates(wing) & !common), at.cell(wing))
        });
        let ending = match centre & common {
            0 => format!("Either way, a cell that sees both {} cannot be {z}.", at.cell_list(wings, "and")),
            _ => format!("Otherwise {name} is {z} itself. So a cell that sees all three cannot be {z}."),
        };
        let text = format!("{} sees {}. {if_x} {if_y} {ending}", at.with_marks([pivot]), at.with_marks(wings));
        let cells = [pivot, wings[0], wings[1]];
        Account::new(text).pattern(at.among(cells, common)).beside(at.among(cells, !common))
    }))
}
