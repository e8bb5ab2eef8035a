//! Unique rectangles and loops: cells that must not all be left with the same two digits, which could be swapped.

use crate::logic::{
    Score, Technique,
    bits::{Subsets, bits, count, narrow, one, two},
    deduction::{Account, Deduction, Effect},
    ladder::Ladder,
    position::{Candidate, Position},
    words,
};
use itertools::Itertools;

/// How many cells with extra digits a path may take in, unless they all have the same one.
const ROOF_BUDGET: i32 = 2;
const LARGEST_SET: usize = 4;

pub fn find(position: &Position, ladder: &Ladder) -> Option<Deduction> {
    let board = &position.board;
    let sides = vec![0; board.houses.len() + board.clues.len()];
    let mut hunt = Hunt { position, ladder, pair: 0, path: Vec::new(), sides, best: None };
    for start in board.cells().filter(|&cell| two(position.candidates(cell))) {
        hunt.pair = position.candidates(start);
        hunt.enter(start, None, ROOF_BUDGET, 0);
    }
    hunt.best.map(|(_, deduction)| deduction)
}

/// Score, then whether it loses the tie-break of [`Hunt::offer`], then type.
type Rank = (Score, bool, u8);

struct Hunt<'a> {
    position: &'a Position,
    ladder: &'a Ladder,
    pair: u32,
    path: Vec<usize>,
    /// For each house and cage, whether it holds an even cell of the path (bit 0) and an odd one (bit 1).
    sides: Vec<u8>,
    best: Option<(Rank, Deduction)>,
}

impl<'a> Hunt<'a> {
    /// The indices in `sides` of the cell's houses and cage.
    fn groups(&self, cell: usize) -> impl Iterator<Item = usize> + use<'a> {
        let board = &self.position.board;
        let cage = board.cage_of[cell].map(|cage| board.houses.len() + cage);
        board.homes[cell].iter().map(|home| home.house).chain(cage)
    }

    fn enter(&mut self, cell: usize, through: Option<usize>, budget: i32, extras: u32) {
        let side = 1 << (self.path.len() % 2);
        let is_long = self.path.len() > 8;
        if self.groups(cell).any(|group| self.sides[group] & side != 0) || (is_long && self.ladder.is_late()) {
            return;
        }
        self.groups(cell).for_each(|group| self.sides[group] ^= side);
        self.path.push(cell);
        self.grow(cell, through, budget, extras);
        self.path.pop();
        self.groups(cell).for_each(|group| self.sides[group] ^= side);
    }

    fn grow(&mut self, last: usize, through: Option<usize>, budget: i32, mut extras: u32) {
        let position = self.position;
        for house in position.board.homes[last].iter().map(|home| home.house).filter(|&house| Some(house) != through) {
            let with_both = bits(self.pair).fold(!0, |places, digit| places & position.places(house, digit));
            for cell in position.board.cells_at(house, with_both) {
                if cell == self.path[0] && self.path.len() >= 4 {
                    self.close();
                } else if !self.path.contains(&cell) {
                    // As in Explainer, these extras count against the cells scanned later too.
                    let own = position.candidates(cell) & !self.pair;
                    extras |= own;
                    if own == 0 || one(extras) || budget > 0 {
                        self.enter(cell, Some(house), budget - i32::from(own != 0), extras);
                    }
                }
            }
        }
    }

    fn close(&mut self) {
        let can_be_swapped = self.sides.iter().all(|&sides| sides == 0 || sides == 0b11);
        if !can_be_swapped || !self.ladder.allowed.contains(self.technique()) {
            return;
        }
        let (position, pair) = (self.position, self.pair);
        let roofs: Vec<usize> = self.path.iter().copied().filter(|&cell| position.candidates(cell) != pair).collect();
        let extras = roofs.iter().fold(0, |extras, &roof| extras | position.candidates(roof)) & !pair;
        if let [roof] = roofs[..] {
            return self.offer(1, 0, position.among([roof], pair), move |at| {
                Account::new(format!("Only {} has other candidates, so it holds one of those.", at.cell(roof)))
            });
        }
        if one(extras) {
            self.one_extra(roofs.clone(), extras);
        }
        if let [first, second] = roofs[..] {
            let houses: Vec<usize> = position.board.shared(&roofs).collect();
            let sizes = if one(extras) { 0..0 } else { count(extras)..LARGEST_SET + 1 };
            for (size, &house) in sizes.cartesian_product(&houses) {
                self.naked_sets([first, second], extras, house, size);
                self.hidden_sets([first, second], extras, house, size);
            }
            self.locked_digit([first, second], &houses);
        }
    }

    fn one_extra(&mut self, roofs: Vec<usize>, extra: u32) {
        let removals = self.position.among(self.position.board.seeing(&roofs), extra);
        self.offer(2, 0, removals, move |at| {
            let (digit, cells) = (words::all_of(extra), at.cell_list(roofs, "or"));
            Account::new(format!("So {cells} is {digit}, and a cell that sees each of those cannot be {digit}."))
        });
    }

    fn naked_sets(&mut self, roofs: [usize; 2], extras: u32, house: usize, size: usize) {
        let position = self.position;
        if position.empties(house) < 2 * size {
            return;
        }
        let others = self.outside(roofs, house);
        let common = position.candidates(roofs[0]) & position.candidates(roofs[1]) & extras;
        let masks = position.gather(&position.board.houses[house]);
        Subsets { masks: &masks, among: narrow(&masks, size) & others, size: size - 1, most: size }.find(
            |set, union| {
                let digits =
                    Some(union | extras).filter(|&digits| count(digits) == size && digits == union | common)?;
                self.offer(
                    3,
                    size - 1,
                    position.among(position.board.cells_at(house, others & !set), digits),
                    move |at| {
                        let cells = at.board.cells_at(house, set);
                        let (roofs, extras) = (at.cell_list(roofs, "or"), words::any_of(extras));
                        let (partners, used, name) =
                            (at.with_marks(cells.clone()), words::all_of(digits), at.house(house));
                        Account::new(format!(
                            "So {roofs} is {extras}. That cell and {partners} use up {used} in {name}."
                        ))
                        .houses([house])
                        .beside(at.among(cells, digits))
                    },
                );
                None::<()>
            },
        );
    }

    fn hidden_sets(&mut self, roofs: [usize; 2], extras: u32, house: usize, size: usize) {
        let (position, pair) = (self.position, self.pair);
        if position.empties(house) <= 2 * size {
            return;
        }
        let (masks, others) = (position.all_places(house), self.outside(roofs, house));
        let unplaced =
            bits(position.board.full()).fold(0, |found, digit| found | u32::from(masks[digit] != 0) << digit);
        let of_pair = bits(pair).fold(0, |places, digit| places | masks[digit]) & others;
        Subsets { masks, among: unplaced & !pair & !extras, size: size - 2, most: size - 1 }.find(|chosen, union| {
            let (digits, places) = (chosen | pair, Some(union | of_pair).filter(|&places| count(places) == size - 1)?);
            self.offer(3, size - 2, position.among(position.board.cells_at(house, places), !digits), move |at| {
                let cells = at.board.cells_at(house, places);
                let (roofs, pair, name) = (at.cell_list(roofs, "and"), words::all_of(pair), at.house(house));
                let (all, rest) = (words::all_of(digits), at.cell_list(cells.clone(), "and"));
                Account::new(format!(
                    "So {roofs} take at most one of {pair}. In the rest of {name}, the digits {all} can go only in \
                     {rest}, which leaves no room there for another digit."
                ))
                .houses([house])
                .beside(at.among(cells, digits))
            });
            None::<()>
        });
    }

    fn locked_digit(&mut self, roofs: [usize; 2], houses: &[usize]) {
        let (position, pair) = (self.position, self.pair);
        let mut options = bits(pair).cartesian_product(houses.iter().copied());
        let Some((digit, house)) = options.find(|&(digit, house)| two(position.places(house, digit))) else { return };
        let other = pair & !(1 << digit);
        self.offer(4, 0, position.among(roofs, other), move |at| {
            let (name, digit, cells) = (at.house(house), words::digit(digit), at.cell_list(roofs, "or"));
            let other = words::all_of(other);
            Account::new(format!(
                "In {name}, {digit} can go only in {cells}, so one of the two is {digit}, and the other must not be {other}."
            ))
            .houses([house])
        });
    }

    /// The places of the house other than the roofs.
    fn outside(&self, roofs: [usize; 2], house: usize) -> u32 {
        roofs.iter().fold(self.position.open[house], |places, &roof| places & !self.position.board.bit_in(house, roof))
    }

    fn technique(&self) -> Technique {
        if self.path.len() == 4 { Technique::UniqueRectangle } else { Technique::UniqueLoop }
    }

    fn offer(
        &mut self,
        kind: u8,
        added: usize,
        removals: Vec<Candidate>,
        sequel: impl FnOnce(&Position) -> Account + 'static,
    ) {
        let length = self.path.len();
        let score = Technique::UniqueRectangle.base().plus(if length >= 10 { 5 } else { length / 2 - 2 } + added);
        // Explainer adds in binary floating point, where 4.6 + 0.1 and 4.6 + 0.3 fall just short of 4.7 and 4.9.
        let falls_short = kind == 3 && length == 6 && matches!(added, 1 | 3);
        let rank = (score, !falls_short, kind);
        let is_better = self.best.as_ref().is_none_or(|(best, _)| rank < *best);
        let Some(effect) = Effect::remove(removals).filter(|_| is_better) else { return };
        let (cells, pair) = (self.path.clone(), self.pair);
        let tell = move |at: &Position| {
            let sequel = sequel(at);
            let text = format!(
                "If {} held only {}, those two digits could be swapped and the puzzle would have two solutions. {}",
                at.with_marks(cells.clone()),
                words::all_of(pair),
                sequel.text
            );
            Account { text, ..sequel }.variety(format!("type {kind}")).pattern(at.among(cells, pair))
        };
        self.best = Some((rank, Deduction::new(self.technique(), effect, tell).scored(score)));
    }
}
