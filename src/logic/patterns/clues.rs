//! A variant's clues, one at a time: the candidates that are in no way of obeying one.

use crate::logic::{
    Technique,
    bits::{bits, count},
    deduction::{Account, Deduction, Effect},
    part::Part,
    position::Position,
    variant::Clue,
    words,
};
use crate::puzzle::Grid;
use crate::search::Deadline;

/// A part is left alone while its candidates can be combined in more ways than this. Short clues are looked at first.
const MOST_COMBINATIONS: [usize; 2] = [1_000, 100_000];

pub fn find(position: &Position, deadline: &Deadline) -> Option<Deduction> {
    let clues = &position.board.clues;
    let attempts = MOST_COMBINATIONS.into_iter().flat_map(|most| (0..clues.len()).map(move |index| (index, most)));
    attempts.take_while(|_| !deadline.passed()).find_map(|(index, most)| {
        let kept = narrowed(position, &clues[index], most, deadline)?;
        let lost = clues[index].cells().flat_map(|cell| position.among([cell], !kept[cell]));
        Some(Deduction::new(Technique::VariantRule, Effect::remove(lost.collect())?, move |at| {
            account(at, &at.board.clues[index], &kept)
        }))
    })
}

fn account(at: &Position, clue: &Clue, kept: &[u32]) -> Account {
    let changed = clue.cells().filter(|&cell| kept[cell] != at.candidates(cell));
    let text = if clue.cells().any(|cell| at.digit(cell).is_none() && kept[cell] == 0) {
        format!("There is no way to obey {}.", clue.name)
    } else {
        let outcomes = changed.map(|cell| format!("{} is {}", at.cell(cell), words::any_of(kept[cell])));
        format!("In every way to obey {}, {}.", clue.name, words::list(outcomes, "and"))
    };
    Account::new(text).pattern(clue.cells().flat_map(|cell| at.among([cell], kept[cell])).collect()).cells(clue.cells())
}

/// Every cell's candidates, once no part of the clue rules out any more; `None` when time runs out.
fn narrowed(position: &Position, clue: &Clue, most_combinations: usize, deadline: &Deadline) -> Option<Vec<u32>> {
    let mut kept = position.options[position.board.cells()].to_vec();
    let mut grid = Grid::from_cells(&position.grid).ok()?;
    let mut is_settled = false;
    while !std::mem::replace(&mut is_settled, true) {
        for part in &clue.parts {
            let open = Vec::from_iter(part.cells.iter().copied().filter(|&cell| position.digit(cell).is_none()));
            let combinations = open.iter().fold(1_usize, |product, &cell| product.saturating_mul(count(kept[cell])));
            if !(1..=most_combinations).contains(&combinations) {
                continue;
            }
            if deadline.passed() {
                return None;
            }
            let mut fillings = Fillings {
                position,
                part,
                deadline,
                kept: &kept,
                used: vec![0; open.len()],
                open: &open,
                grid: &mut grid,
            };
            fillings.extend(&mut Vec::new())?;
            for (&cell, used) in open.iter().zip(fillings.used) {
                is_settled &= std::mem::replace(&mut kept[cell], used) == used;
            }
        }
    }
    Some(kept)
}

/// The ways to fill the open cells of one part.
struct Fillings<'a> {
    position: &'a Position,
    part: &'a Part,
    deadline: &'a Deadline,
    kept: &'a [u32],
    open: &'a [usize],
    /// For each open cell, its digits in the ways found so far.
    used: Vec<u32>,
    grid: &'a mut Grid,
}

impl Fillings<'_> {
    /// Tries every way to go on from the digits `chosen` for the first open cells; `None` when time runs out.
    fn extend(&mut self, chosen: &mut Vec<usize>) -> Option<()> {
        let board = &self.position.board;
        let Some(&cell) = self.open.get(chosen.len()) else {
            let is_new = self.used.iter().zip(&*chosen).any(|(used, digit)| used >> digit & 1 == 0);
            if is_new && self.part.is_obeyed(&board.rules, self.grid) {
                self.used.iter_mut().zip(&*chosen).for_each(|(used, digit)| *used |= 1 << digit);
            }
            // One test of a long line can take milliseconds.
            let is_late = is_new && self.part.cells.len() > board.size && self.deadline.passed();
            return (!is_late).then_some(());
        };
        let seen = self.open.iter().zip(&*chosen).filter(|&(&other, _)| board.sees(cell, other));
        for digit in bits(seen.fold(self.kept[cell], |free, (_, digit)| free & !(1 << digit))) {
            self.grid.set(board.cell(cell), digit as u8 + 1).expect("a candidate is a digit of the board");
            chosen.push(digit);
            self.extend(chosen)?;
            chosen.pop();
        }
        Some(())
    }
}
