//! Follows one supposition through houses and clues, round by round, and notes why each candidate went.

use crate::logic::{
    bits::{bits, count, lowest, one, two},
    board::Board,
    memo::Memo,
    position::{Candidate, Position},
    variant::Clue,
};
use std::sync::Arc;

/// A digit with more places than this is not followed to the cells that see them all.
const MOST_HOLDERS: usize = 4;

/// One move of the reasoning. A `clue` is an index into [`Follower::clues`].
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Move {
    Supposed(Candidate),
    /// The cell has no other candidate.
    Naked(Candidate),
    /// The digit has no other place in the house.
    Hidden {
        house: usize,
        placed: Candidate,
    },
    /// The digit has only those places in the house.
    Locked {
        house: usize,
        digit: usize,
        places: u32,
    },
    /// Two cells that see each other have only those two digits.
    Pair {
        cells: [usize; 2],
        digits: u32,
    },
    /// The clue narrows its own cells.
    Narrowed {
        clue: usize,
    },
    /// A group of the clue must hold some digits, which leave the cells that see all their places in it.
    Needed {
        clue: usize,
        group: usize,
    },

    // These end it.
    NoDigit {
        cell: usize,
    },
    NoPlace {
        house: usize,
        digit: usize,
    },
    Broken {
        clue: usize,
    },
}

/// The last move was a contradiction.
struct Failed;

pub struct Follower<'a> {
    pub start: &'a Position,
    board: &'a Board,
    pub clues: &'a [Arc<Clue>],
    /// For each cell, the clues that have it.
    watchers: Vec<Vec<usize>>,
    /// The start without the candidates that have gone. No digit is filled in.
    pub now: Position,
    pub moves: Vec<Move>,
    /// The candidates that have gone, in order.
    pub gone: Vec<Candidate>,
    /// For each candidate that has gone, the index of the move that took it.
    blame: Vec<u32>,
    is_placed: Vec<bool>,
    /// For each choice of the position and then each clue, how many candidates had gone when it was last looked at.
    looked: Vec<usize>,
    holders: Vec<usize>,
}

impl<'a> Follower<'a> {
    pub fn new(start: &'a Position, clues: &'a [Arc<Clue>]) -> Self {
        let (board, cells) = (&*start.board, start.grid.len());
        let mut watchers = vec![Vec::new(); cells];
        for (index, clue) in clues.iter().enumerate() {
            clue.cells.iter().for_each(|&cell| watchers[cell].push(index));
        }
        Self {
            start,
            board,
            clues,
            watchers,
            now: start.clone(),
            moves: Vec::new(),
            gone: Vec::new(),
            blame: vec![0; cells * board.size],
            is_placed: vec![false; cells],
            looked: vec![0; start.options.len() + clues.len()],
            holders: Vec::new(),
        }
    }

    /// The index of the move that took a candidate that has gone.
    pub fn blame(&self, Candidate { cell, digit }: Candidate) -> usize {
        self.blame[cell * self.board.size + digit] as usize
    }

    /// Whether the candidate leads to a contradiction within that many rounds. It is then the last move.
    pub fn refutes(&mut self, supposed: Candidate, rounds: usize, memo: &mut Memo) -> bool {
        self.reset(memo);
        self.place(Move::Supposed(supposed), supposed).and_then(|()| self.spread(rounds, memo)).is_err()
    }

    /// How many candidates go once this one does.
    pub fn gain(&mut self, refuted: Candidate, memo: &mut Memo) -> usize {
        self.reset(memo);
        let outcome = self.remove(Move::Supposed(refuted), refuted.cell, 1 << refuted.digit);
        _ = outcome.and_then(|()| self.spread(usize::MAX, memo));
        self.gone.len()
    }

    fn reset(&mut self, memo: &mut Memo) {
        memo.bench.work += (self.looked.len() / 8 + 40 * self.gone.len()) as u64;
        self.now.options.copy_from_slice(&self.start.options);
        self.moves.clear();
        self.gone.clear();
        self.is_placed.fill(false);
        self.looked.fill(0);
    }

    /// A round looks at all that the last round changed, the plainest things first.
    fn spread(&mut self, rounds: usize, memo: &mut Memo) -> Result<(), Failed> {
        let (board, mut round) = (self.board, 0..0);
        for _ in 0..rounds {
            round = round.end..self.gone.len();
            if round.is_empty() {
                break;
            }
            for index in round.clone() {
                let cell = self.gone[index].cell;
                if self.is_due(cell, index) {
                    self.look_at_cell(cell)?;
                }
            }
            for index in round.clone() {
                let cell = self.gone[index].cell;
                for watcher in 0..self.watchers[cell].len() {
                    let clue = self.watchers[cell][watcher];
                    if self.is_due(self.now.options.len() + clue, index) {
                        self.look_at_clue(clue, memo)?;
                    }
                }
            }
            for index in round.clone() {
                let Candidate { cell, digit } = self.gone[index];
                for home in &board.homes[cell] {
                    if self.is_due(self.now.place_index(home.house, digit), index) {
                        self.look_at_house(home.house, digit)?;
                    }
                }
            }
        }
        Ok(())
    }

    /// Whether that choice or clue has not been looked at since the candidate at `index` went. It then counts as seen.
    #[inline]
    fn is_due(&mut self, what: usize, index: usize) -> bool {
        let is_due = self.looked[what] <= index;
        if is_due {
            self.looked[what] = self.gone.len();
        }
        is_due
    }

    fn look_at_cell(&mut self, cell: usize) -> Result<(), Failed> {
        let (board, digits) = (self.board, self.now.candidates(cell));
        if one(digits) && !self.is_placed[cell] {
            let placed = Candidate { cell, digit: lowest(digits) };
            return self.place(Move::Naked(placed), placed);
        }
        for &partner in board.peers(cell).iter().filter(|_| two(digits)) {
            if self.now.candidates(partner) == digits {
                let cells = [cell.min(partner), cell.max(partner)];
                board.seeing(&cells).try_for_each(|other| self.remove(Move::Pair { cells, digits }, other, digits))?;
            }
        }
        Ok(())
    }

    fn look_at_house(&mut self, house: usize, digit: usize) -> Result<(), Failed> {
        let places = self.now.places(house, digit);
        if one(places) {
            let placed = Candidate { cell: self.board.houses[house][lowest(places)], digit };
            let reason = if one(self.now.candidates(placed.cell)) {
                Move::Naked(placed)
            } else {
                Move::Hidden { house, placed }
            };
            return if self.is_placed[placed.cell] { Ok(()) } else { self.place(reason, placed) };
        }
        if count(places) > MOST_HOLDERS {
            return Ok(());
        }
        self.holders.clear();
        self.holders.extend(self.board.cells_at(house, places));
        self.clear_around(Move::Locked { house, digit, places }, digit)
    }

    fn look_at_clue(&mut self, index: usize, memo: &mut Memo) -> Result<(), Failed> {
        let clue = &*self.clues[index];
        let outcome = memo.look(clue, &self.now);
        if outcome.is_broken() {
            return self.fail(Move::Broken { clue: index });
        }
        for (&cell, kept) in clue.cells.iter().zip(outcome.kept) {
            self.remove(Move::Narrowed { clue: index }, cell, !kept)?;
        }
        self.looked[self.now.options.len() + index] = self.gone.len();
        for (group, &needs) in outcome.needs.iter().enumerate().filter(|&(_, &needs)| needs != 0) {
            let settled = clue.members(group).map(|cell| self.now.digits(cell)).filter(|&digits| one(digits));
            for digit in bits(settled.fold(needs & self.board.full(), |needs, digits| needs & !digits)) {
                self.holders.clear();
                self.holders.extend(clue.members(group).filter(|&cell| self.now.has(cell, digit)));
                self.clear_around(Move::Needed { clue: index, group }, digit)?;
            }
        }
        Ok(())
    }

    /// Takes the digit from the cells that see all the holders.
    fn clear_around(&mut self, reason: Move, digit: usize) -> Result<(), Failed> {
        let (board, Some(&first)) = (self.board, self.holders.first()) else { return Ok(()) };
        for &peer in board.peers(first) {
            if self.now.has(peer, digit) && self.holders[1..].iter().all(|&holder| board.sees(peer, holder)) {
                self.remove(reason, peer, 1 << digit)?;
            }
        }
        Ok(())
    }

    fn place(&mut self, reason: Move, Candidate { cell, digit }: Candidate) -> Result<(), Failed> {
        self.is_placed[cell] = true;
        self.remove(reason, cell, !(1 << digit))?;
        self.board.peers(cell).iter().try_for_each(|&peer| self.remove(reason, peer, 1 << digit))
    }

    /// The reason becomes a move if it takes some candidate.
    #[inline]
    fn remove(&mut self, reason: Move, cell: usize, digits: u32) -> Result<(), Failed> {
        let digits = self.now.candidates(cell) & digits;
        if digits == 0 { Ok(()) } else { self.take(reason, cell, digits) }
    }

    fn take(&mut self, reason: Move, cell: usize, digits: u32) -> Result<(), Failed> {
        if self.moves.last() != Some(&reason) {
            self.moves.push(reason);
        }
        for digit in bits(digits) {
            self.now.remove(cell, digit);
            self.gone.push(Candidate { cell, digit });
            self.blame[cell * self.board.size + digit] = self.moves.len() as u32 - 1;
        }
        if self.now.candidates(cell) == 0 {
            return self.fail(Move::NoDigit { cell });
        }
        for home in &self.board.homes[cell] {
            if let Some(digit) = bits(digits).find(|&digit| self.now.places(home.house, digit) == 0) {
                return self.fail(Move::NoPlace { house: home.house, digit });
            }
        }
        Ok(())
    }

    fn fail(&mut self, last: Move) -> Result<(), Failed> {
        self.moves.push(last);
        Err(Failed)
    }
}
