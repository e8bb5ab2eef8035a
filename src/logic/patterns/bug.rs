//! The bivalue universal grave: a grid with two options everywhere has no solution or several.

use crate::logic::{
    Technique,
    bits::{Subsets, bits, count, one, several, two},
    deduction::{Account, Deduction, Effect},
    position::{Candidate, Position},
    words,
};
use itertools::Itertools;

const LARGEST_SET: usize = 6;

pub fn find(position: &Position) -> Option<Deduction> {
    // Swapping every cell for its other option need not keep a cage's sum.
    if position.empty_cells().any(|cell| position.board.cage_of[cell].is_some()) {
        return None;
    }
    let surplus = surplus(position)?;
    let grave = Grave {
        position,
        cells: surplus.iter().map(|candidate| candidate.cell).unique().collect(),
        digits: surplus.iter().fold(0, |digits, candidate| digits | 1 << candidate.digit),
        surplus,
    };
    grave.one_cell().or_else(|| grave.one_digit()).or_else(|| grave.locked_digit()).or_else(|| grave.naked_set())
}

/// The candidates without which the position would be a grave, in the order found.
fn surplus(position: &Position) -> Option<Vec<Candidate>> {
    let board = &position.board;
    let mut surplus = Vec::new();
    for (house, digit) in (0..board.houses.len()).cartesian_product(0..board.size) {
        let places = position.places(house, digit);
        if places != 0 && !two(places) {
            let mut wide = board.cells_at(house, places).filter(|&cell| count(position.candidates(cell)) >= 3);
            let candidate = Candidate { cell: wide.next()?, digit };
            if wide.next().is_none() && !surplus.contains(&candidate) {
                surplus.push(candidate);
            }
        }
    }
    let mut rest = position.clone();
    rest.apply(&Effect::remove(surplus.clone())?);
    let is_grave = rest.options.iter().all(|&options| options == 0 || two(options))
        && rest.empty_cells().all(|cell| rest.candidates(cell) != 0);
    is_grave.then_some(surplus)
}

/// At least one of the surplus candidates is true.
struct Grave<'a> {
    position: &'a Position,
    surplus: Vec<Candidate>,
    cells: Vec<usize>,
    digits: u32,
}

impl Grave<'_> {
    fn one_cell(&self) -> Option<Deduction> {
        let removals = (self.cells.len() == 1).then(|| self.position.among(self.cells.clone(), !self.digits))?;
        self.step(1, 0, removals, Account::default())
    }

    fn one_digit(&self) -> Option<Deduction> {
        let position = self.position;
        let removals = one(self.digits).then(|| position.among(position.board.seeing(&self.cells), self.digits))?;
        let text = format!(" A cell that sees each of those cannot be {}.", words::all_of(self.digits));
        self.step(2, 1, removals, Account::new(text))
    }

    fn locked_digit(&self) -> Option<Deduction> {
        let position = self.position;
        let [first, second] = self.cells[..] else { return None };
        let house = position.board.shared(&self.cells).next()?;
        let common =
            Some(position.candidates(first) & position.candidates(second) & !self.digits).filter(|&c| one(c))?;
        let mut removals = position.among([first, second], !common);
        removals.retain(|candidate| !self.surplus.contains(candidate));
        let (name, digit, cells) =
            (position.house(house), words::all_of(common), position.cell_list([first, second], "or"));
        let text = format!(" In {name}, {digit} can go only in {cells}, so the other of the two is {digit}.");
        self.step(4, 1, removals, Account::new(text).houses([house]).beside(position.among([first, second], common)))
    }

    fn naked_set(&self) -> Option<Deduction> {
        let (position, board) = (self.position, &self.position.board);
        board.shared(&self.cells).filter(|_| several(self.digits)).find_map(|house| {
            let others: Vec<usize> = board.seeing(&self.cells).filter(|&cell| board.bit_in(house, cell) != 0).collect();
            let masks = position.gather(&others);
            (2..=LARGEST_SET).find_map(|size| {
                Subsets::new(&masks, size - 1, size).find(|set, digits| {
                    if count(digits) != size || self.digits & !digits != 0 {
                        return None;
                    }
                    let partners: Vec<usize> = bits(set).map(|index| others[index]).collect();
                    let removals =
                        position.among(others.iter().copied().filter(|cell| !partners.contains(cell)), digits);
                    let (names, used) = (position.with_marks(partners.clone()), words::all_of(digits));
                    let text = format!(" That cell and {names} use up {used} in {}.", position.house(house));
                    self.step(
                        3,
                        size,
                        removals,
                        Account::new(text).houses([house]).beside(position.among(partners, digits)),
                    )
                })
            })
        })
    }

    fn step(&self, kind: u8, added: usize, removals: Vec<Candidate>, sequel: Account) -> Option<Deduction> {
        let surplus: Vec<Candidate> = self.surplus.iter().copied().sorted().collect();
        let found = Deduction::new(Technique::Bug, Effect::remove(removals)?, move |at| {
            let named = surplus.iter().map(|extra| format!("{} in {}", words::digit(extra.digit), at.cell(extra.cell)));
            let text = format!(
                "Without {}, every empty cell would have two candidates and every missing digit two places in each \
                 house. Such a grid never has exactly one solution, so {}.{}",
                words::list(named, "and"),
                words::list(surplus.iter().map(|&extra| at.is(extra)), "or"),
                sequel.text
            );
            Account { text, ..sequel }.variety(format!("type {kind}")).pattern(surplus)
        });
        Some(found.scored(Technique::Bug.base().plus(added)))
    }
}
