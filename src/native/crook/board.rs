//! The markup of a board of any size, and everything that follows from it without a guess.

use super::layout::{Candidate, Layout};
use super::sums::Sum;
use super::{at_most_one, bits, preemptive};
use crate::puzzle::{Digits, Grid, MAX_SIZE, Puzzle};

/// Set in the options of a choice that has been made, beside the option that was taken.
pub(super) const MADE: u32 = 1 << 31;

/// The rule that could not be met.
#[derive(Clone, Copy, Debug)]
pub(super) enum Contradiction {
    Choice(usize),
    Unit(usize),
    Sum(usize),
}

pub(super) struct Board<'a> {
    layout: &'a Layout,
    sums: &'a [Sum],
    /// The options left to each choice, then for each sum a fingerprint of the markups that it last saw.
    state: Vec<u32>,
    /// The state before each guess that still stands.
    saved: Vec<u32>,
    /// Choices that are down to one option or none: the first `forced_count` entries.
    forced: Vec<u16>,
    forced_count: usize,
    /// For each unit, the digits that have lost a place since locked candidates were last looked for.
    moved: Vec<u32>,
    /// The units that have changed since preemptive sets were last looked for.
    stale: u128,
}

impl<'a> Board<'a> {
    pub fn new(puzzle: &Puzzle, layout: &'a Layout, sums: &'a [Sum]) -> Self {
        let (choices, all) = (layout.choice_count(), Digits::all(layout.size).bits());
        let mut state = vec![0; choices + sums.len()];
        for (cell, markup) in markup(puzzle, layout).enumerate() {
            state[cell] = markup;
            for home in layout.homes(cell) {
                bits(markup).for_each(|digit| state[usize::from(home.first_choice) + digit] |= home.place);
            }
        }
        let mut forced: Vec<u16> = (0..choices as u16).filter(|&at| at_most_one(state[usize::from(at)])).collect();
        let forced_count = forced.len();
        // A choice is queued at one option and at none, and each write may run one entry ahead.
        forced.resize(2 * choices + 1, 0);
        Self {
            layout,
            sums,
            state,
            saved: Vec::new(),
            forced,
            forced_count,
            moved: vec![all; layout.unit_count],
            stale: 0,
        }
    }

    /// The options left to each choice.
    #[inline(always)]
    pub fn options(&self) -> &[u32] {
        &self.state[..self.layout.choice_count()]
    }

    #[inline(always)]
    pub fn markup(&self, cell: usize) -> u32 {
        self.state[cell] & !MADE
    }

    /// The digits of a board whose choices are all made.
    pub fn solution(&self) -> Grid {
        let digits: Vec<u8> = (0..self.layout.cell_count).map(|cell| self.markup(cell).ilog2() as u8 + 1).collect();
        Grid::from_cells(&digits).expect("markups hold only the board's digits")
    }

    /// Remembers a board from which nothing more follows.
    pub fn save(&mut self) {
        self.saved.extend_from_slice(&self.state);
    }

    /// Goes back to the board that was saved after `depth` others, and forgets it and all later ones.
    pub fn restore(&mut self, depth: usize) {
        let length = self.state.len();
        self.state.copy_from_slice(&self.saved[depth * length..][..length]);
        self.saved.truncate(depth * length);
        self.moved.fill(0);
        (self.forced_count, self.stale) = (0, 0);
    }

    /// Writes in a candidate, and strikes out its rivals in its cell and its units.
    #[inline]
    pub fn place(&mut self, Candidate { cell, digit }: Candidate) {
        let layout = self.layout;
        self.state[cell] |= MADE;
        for home in layout.homes(cell) {
            let choice = usize::from(home.first_choice) + digit;
            let (rivals, cells) = (self.state[choice] & !home.place, layout.cells(home.unit.into()));
            self.state[choice] |= MADE;
            self.moved[usize::from(home.unit)] |= 1 << digit;
            bits(rivals & !MADE).for_each(|place| self.strike(cells[place].into(), digit));
        }
        self.keep(cell, 1 << digit);
    }

    /// Strikes out all of a cell's markup but `digits`. Returns whether that changed it.
    #[inline(always)]
    pub fn keep(&mut self, cell: usize, digits: u32) -> bool {
        let struck = self.markup(cell) & !digits;
        bits(struck).for_each(|digit| self.strike(cell, digit));
        struck != 0
    }

    #[inline(always)]
    fn strike(&mut self, cell: usize, digit: usize) {
        self.drop_option(cell, 1 << digit);
        for home in self.layout.homes(cell) {
            self.drop_option(usize::from(home.first_choice) + digit, home.place);
            self.moved[usize::from(home.unit)] |= 1 << digit;
        }
    }

    #[inline(always)]
    fn drop_option(&mut self, choice: usize, option: u32) {
        let left = self.state[choice] & !option;
        self.state[choice] = left;
        // Always written and seldom kept: a branch here would be mispredicted too often.
        self.forced[self.forced_count] = choice as u16;
        self.forced_count += usize::from(at_most_one(left));
    }

    /// Applies the rules, cheapest first, until none has more to say.
    pub fn deduce(&mut self) -> Result<(), Contradiction> {
        loop {
            self.fill_singles()?;
            if !(self.lock_candidates() || self.apply_sums()? || self.apply_preemptive_sets()?) {
                return Ok(());
            }
        }
    }

    fn fill_singles(&mut self) -> Result<(), Contradiction> {
        let mut next = 0;
        while next < self.forced_count {
            let choice = usize::from(self.forced[next]);
            next += 1;
            match self.state[choice] {
                0 | MADE => return Err(Contradiction::Choice(choice)),
                MADE.. => {}
                option => self.place(self.layout.candidate(choice, option.trailing_zeros() as usize)),
            }
        }
        self.forced_count = 0;
        Ok(())
    }

    /// Where a digit's places in one unit all lie in another, strikes it from the rest of that other.
    fn lock_candidates(&mut self) -> bool {
        let (layout, mut progress) = (self.layout, false);
        for unit in 0..layout.unit_count {
            let digits = std::mem::take(&mut self.moved[unit]);
            self.stale |= u128::from(digits != 0) << unit;
            for digit in bits(digits) {
                let places = self.state[layout.choice(unit, digit)];
                if places & MADE != 0 || places == 0 {
                    continue;
                }
                for home in layout.homes(layout.cells(unit)[places.trailing_zeros() as usize].into()) {
                    let other = usize::from(home.unit);
                    if other != unit && places & !layout.overlap(unit, other) == 0 {
                        progress |= self.confine(digit, other, layout.overlap(other, unit));
                    }
                }
            }
        }
        progress
    }

    /// Strikes `digit` from all of `unit` but `places`. Returns whether that changed anything.
    #[inline(always)]
    fn confine(&mut self, digit: usize, unit: usize, places: u32) -> bool {
        let struck = self.state[self.layout.choice(unit, digit)] & !places & !MADE;
        bits(struck).for_each(|place| self.strike(self.layout.cells(unit)[place].into(), digit));
        struck != 0
    }

    fn apply_sums(&mut self) -> Result<bool, Contradiction> {
        let mut progress = false;
        for (index, sum) in self.sums.iter().enumerate() {
            // Markups only shrink, so their total changes whenever one of them does.
            let fingerprint = sum.cells.iter().map(|&cell| self.markup(cell)).sum::<u32>() + 1;
            if std::mem::replace(&mut self.state[self.layout.choice_count() + index], fingerprint) == fingerprint {
                continue;
            }
            let mut markups = [0; MAX_SIZE];
            let markups = &mut markups[..sum.cells.len()];
            markups.iter_mut().zip(&sum.cells).for_each(|(markup, &cell)| *markup = self.markup(cell));
            let needed = sum.narrow(markups).ok_or(Contradiction::Sum(index))?;
            for (&cell, &markup) in sum.cells.iter().zip(&*markups) {
                progress |= self.keep(cell, markup);
            }
            for digit in bits(needed) {
                progress |= self.lock_in_cage(digit, &sum.cells);
            }
            if self.forced_count > 0 {
                break;
            }
        }
        Ok(progress)
    }

    /// Locked candidates for a digit that one of `cells` must hold.
    fn lock_in_cage(&mut self, digit: usize, cells: &[usize]) -> bool {
        let (layout, mut progress) = (self.layout, false);
        let Some(&first) = cells.iter().find(|&&cell| self.markup(cell) >> digit & 1 != 0) else { return false };
        if self.state[first] & MADE != 0 {
            return false;
        }
        for home in layout.homes(first) {
            let mut holders = cells.iter().filter(|&&cell| self.markup(cell) >> digit & 1 != 0);
            let places = holders.try_fold(0, |places, &cell| {
                Some(places | layout.homes(cell).iter().find(|other| other.unit == home.unit)?.place)
            });
            progress |= places.is_some_and(|places| self.confine(digit, home.unit.into(), places));
        }
        progress
    }

    /// Stops at the first unit that yields, so that the cheaper rules get their turn.
    fn apply_preemptive_sets(&mut self) -> Result<bool, Contradiction> {
        while self.stale != 0 {
            let unit = self.stale.trailing_zeros() as usize;
            self.stale &= self.stale - 1;
            let (mut cells, mut markups, mut open) = ([0; MAX_SIZE], [0; MAX_SIZE], 0);
            for &cell in self.layout.cells(unit) {
                (cells[open], markups[open]) = (cell, self.state[usize::from(cell)]);
                open += usize::from(markups[open] & MADE == 0);
            }
            // With fewer than four open cells, every preemptive set is a single seen from the other side.
            if open < 4 {
                continue;
            }
            if !preemptive::narrow(&mut markups[..open]) {
                return Err(Contradiction::Unit(unit));
            }
            if (0..open).fold(false, |progress, at| progress | self.keep(cells[at].into(), markups[at])) {
                return Ok(true);
            }
        }
        Ok(false)
    }
}

/// What the givens and the pencil marks leave to each cell. Givens that clash are found later, as singles.
fn markup(puzzle: &Puzzle, layout: &Layout) -> impl Iterator<Item = u32> {
    let givens = puzzle.givens().cells();
    let bit = move |cell: usize| 1u32 << givens[cell] >> 1;
    let given_in = |unit| layout.cells(unit).iter().fold(0, |digits, &cell| digits | bit(cell.into()));
    let taken: Vec<u32> = (0..layout.unit_count).map(given_in).collect();
    (0..layout.cell_count).map(move |cell| {
        let marks = puzzle.rules().marks().map_or(Digits::all(layout.size), |marks| marks[cell]).bits();
        match bit(cell) {
            0 => layout.homes(cell).iter().fold(marks, |marks, home| marks & !taken[usize::from(home.unit)]),
            given => marks & given,
        }
    })
}
