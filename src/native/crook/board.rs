//! The markup of a board of any size, and what follows from its houses and its related cells.

use super::bits::{at_most_one, bits, lowest_bit, take_first};
use super::layout::{Candidate, Layout};
use super::model::MOST_HOUSES;
use super::preemptive;
use super::relation::Supports;
use crate::puzzle::{Digits, Grid, MAX_SIZE};

/// Set in the options of a choice that has been made, beside the option that was taken.
pub(super) const MADE: u32 = 1 << 31;

/// Seldom does a cell see more places of a house than this, unless it shares another house with them.
const MOST_PLACES_TO_FOLLOW: u32 = 3;

/// Sets of cells are intersected so many words at a time, which covers a 25x25 at once.
const WORDS_AT_ONCE: usize = 10;

/// The rule that could not be met.
#[derive(Clone, Copy, Debug)]
pub(super) enum Contradiction {
    Choice(usize),
    House(usize),
    Relation(usize, usize),
    Propagator(usize),
}

#[derive(Clone)]
pub(super) struct Board<'a> {
    pub layout: &'a Layout,
    /// The options left to each choice.
    state: Vec<u32>,
    /// The state before each guess that still stands.
    saved: Vec<u32>,
    /// Choices that are down to one option or none: the first `forced_count` entries.
    forced: Vec<u16>,
    forced_count: usize,
    /// The cells that have lost a candidate since [`Board::next_changed`] gave them.
    changed: Vec<u64>,
    /// Room for [`Board::take_changed`] to keep `changed` as it was.
    spare: Vec<u64>,
    /// For each house, the digits that have lost a place since locked candidates were last looked for.
    moved: Vec<u32>,
    /// The houses that have changed since preemptive sets were last looked for.
    stale: [u64; MOST_HOUSES / 64],
    /// How many candidates have been struck since the board was last saved or restored.
    pub struck: u32,
}

impl<'a> Board<'a> {
    pub fn new(layout: &'a Layout, markups: &[u32]) -> Self {
        let (choices, all) = (layout.choice_count(), Digits::all(layout.size).bits());
        let (mut state, mut changed) = (vec![0; choices], vec![0; layout.cell_count.div_ceil(64)]);
        for (cell, markup) in without_filled_digits(layout, markups).enumerate() {
            // A filled cell with no peers has already had its digit taken from all the open cells that it sees.
            let made =
                if markup != 0 && at_most_one(markups[cell]) && layout.peers.get(cell).is_empty() { MADE } else { 0 };
            state[cell] = markup | made;
            changed[cell / 64] |= 1 << (cell % 64);
            for home in layout.homes(cell) {
                bits(markup).for_each(|digit| state[usize::from(home.first_choice) + digit] |= home.place | made);
            }
        }
        // A choice is queued at one option and at none, and each write may run one entry ahead.
        let (mut forced, mut forced_count) = (vec![0; 2 * choices + 1], 0);
        for (choice, &options) in state.iter().enumerate() {
            forced[forced_count] = choice as u16;
            forced_count += usize::from(at_most_one(options));
        }
        let (moved, spare, stale) = (vec![all; layout.house_count], vec![0; layout.sight.words], Default::default());
        Self { layout, state, saved: Vec::new(), forced, forced_count, changed, spare, moved, stale, struck: 0 }
    }

    /// The options left to each choice.
    #[inline(always)]
    pub fn options(&self) -> &[u32] {
        &self.state
    }

    #[inline(always)]
    pub fn markup(&self, cell: usize) -> u32 {
        self.state[cell] & !MADE
    }

    /// The digits of a board whose choices are all made.
    pub fn solution(&self) -> Grid {
        let geometry = &self.layout.geometry;
        let digits: Vec<u8> = (0..geometry.cell_count()).map(|cell| self.markup(cell).ilog2() as u8 + 1).collect();
        Grid::from_ordinals(geometry, &digits)
    }

    /// Remembers a board from which nothing more follows.
    pub fn save(&mut self) {
        self.saved.extend_from_slice(&self.state);
        self.struck = 0;
    }

    /// Goes back to the board that was saved after `depth` others, and forgets it and all later ones.
    pub fn restore(&mut self, depth: usize) {
        let length = self.state.len();
        self.state.copy_from_slice(&self.saved[depth * length..][..length]);
        self.saved.truncate(depth * length);
        self.moved.fill(0);
        self.struck = 0;
        self.changed.fill(0);
        (self.forced_count, self.stale) = (0, Default::default());
    }

    /// Writes in a candidate, and strikes out its rivals in its cell and in those that it sees.
    #[inline]
    pub fn place(&mut self, Candidate { cell, digit }: Candidate) {
        let layout = self.layout;
        self.state[cell] |= MADE;
        for home in layout.homes(cell) {
            let choice = usize::from(home.first_choice) + digit;
            let (rivals, cells) = (self.state[choice] & !home.place, layout.cells(home.house.into()));
            self.state[choice] |= MADE;
            self.moved[usize::from(home.house)] |= 1 << digit;
            bits(rivals & !MADE).for_each(|place| self.strike(cells[place].into(), digit));
        }
        for &peer in layout.peers.get(cell) {
            if self.state[usize::from(peer)] >> digit & 1 != 0 {
                self.strike(peer.into(), digit);
            }
        }
        self.keep(cell, 1 << digit);
    }

    /// Strikes out all of a cell's markup but `digits`. Returns whether that changed it.
    #[inline(always)]
    pub fn keep(&mut self, cell: usize, digits: u32) -> bool {
        let struck = self.markup(cell) & !digits;
        if struck == 0 {
            return false;
        }
        self.drop_option(cell, struck);
        self.changed[cell / 64] |= 1 << (cell % 64);
        let homes = self.layout.homes(cell);
        homes.iter().for_each(|home| self.moved[usize::from(home.house)] |= struck);
        for digit in bits(struck) {
            self.struck += 1;
            homes.iter().for_each(|home| self.drop_option(usize::from(home.first_choice) + digit, home.place));
        }
        true
    }

    #[inline(always)]
    fn strike(&mut self, cell: usize, digit: usize) {
        self.drop_option(cell, 1 << digit);
        self.struck += 1;
        self.changed[cell / 64] |= 1 << (cell % 64);
        for home in self.layout.homes(cell) {
            self.drop_option(usize::from(home.first_choice) + digit, home.place);
            self.moved[usize::from(home.house)] |= 1 << digit;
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

    /// A cell that has lost a candidate since it was last given.
    #[inline(always)]
    pub fn next_changed(&mut self) -> Option<usize> {
        take_first(&mut self.changed)
    }

    /// Follows the links of all the changed cells, and shows each to `visit`. Those that this changes stay marked.
    #[inline(always)]
    pub fn take_changed(&mut self, mut visit: impl FnMut(usize)) -> Result<(), Contradiction> {
        self.spare.iter_mut().zip(&mut self.changed).for_each(|(spare, changed)| *spare = std::mem::take(changed));
        for word in 0..self.spare.len() {
            for cell in bits(self.spare[word]).map(|bit| word * 64 + bit) {
                visit(cell);
                self.follow_links(cell)?;
            }
        }
        Ok(())
    }

    /// Leaves to the cells related to this one the digits that go with one of its own.
    #[inline(always)]
    pub fn follow_links(&mut self, cell: usize) -> Result<(), Contradiction> {
        let (layout, markup) = (self.layout, self.markup(cell));
        for link in layout.links.get(cell) {
            let (other, supports) = (usize::from(link.other), &layout.supports[link.supports as usize]);
            if self.keep(other, supports.of(markup)) && self.markup(other) == 0 {
                return Err(Contradiction::Relation(cell, other));
            }
            if (self.state[cell] | self.state[other]) & MADE == 0 {
                self.require_for_link(cell, other, supports);
            }
        }
        Ok(())
    }

    /// Looks for a digit that is in every pair left to two related cells.
    #[inline(always)]
    fn require_for_link(&mut self, cell: usize, other: usize, supports: &Supports) {
        let (ours, theirs) = (self.markup(cell), self.markup(other));
        // Such a digit is in the pairs of our least digit too, so it is that one or its only partner.
        let partners = supports.of(lowest_bit(ours)) & theirs;
        for digit in [lowest_bit(ours), if at_most_one(partners) { partners } else { 0 }] {
            if digit != 0 && supports.of(ours & !digit) & theirs & !digit == 0 {
                self.require(digit.trailing_zeros() as usize, [cell, other].into_iter());
            }
        }
    }

    #[inline(always)]
    pub fn has_singles(&self) -> bool {
        self.forced_count > 0
    }

    #[inline]
    pub fn fill_singles(&mut self) -> Result<(), Contradiction> {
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

    /// Where a digit's places in one house all lie in another, strikes it from the rest of that other.
    pub fn lock_candidates(&mut self) -> bool {
        let (layout, mut progress) = (self.layout, false);
        for house in 0..layout.house_count {
            let digits = std::mem::take(&mut self.moved[house]);
            if digits == 0 {
                continue;
            }
            self.stale[house / 64] |= 1 << (house % 64);
            // Worked out for all digits at once, since a branch for each would be mispredicted too often.
            let choices = self.state[layout.choice(house, 0)..][..layout.size].iter().rev();
            let open = choices.fold(0, |open, &places| open << 1 | u32::from(places & MADE == 0));
            for digit in bits(digits & open) {
                let places = self.state[layout.choice(house, digit)];
                if places == 0 {
                    continue;
                }
                if !layout.peers.is_empty() && places.count_ones() <= MOST_PLACES_TO_FOLLOW {
                    let cells = layout.cells(house);
                    progress |= self.require(digit, bits(places).map(|place| cells[place].into()));
                    continue;
                }
                for home in layout.homes(layout.cells(house)[places.trailing_zeros() as usize].into()) {
                    let other = usize::from(home.house);
                    if other != house && places & !layout.overlap(house, other) == 0 {
                        progress |= self.confine(digit, other, layout.overlap(other, house));
                    }
                }
            }
        }
        progress
    }

    /// Strikes `digit` from all of `house` but `places`. Returns whether that changed anything.
    #[inline(always)]
    fn confine(&mut self, digit: usize, house: usize, places: u32) -> bool {
        let struck = self.state[self.layout.choice(house, digit)] & !places & !MADE;
        bits(struck).for_each(|place| self.strike(self.layout.cells(house)[place].into(), digit));
        struck != 0
    }

    /// One of the open `cells` holds `digit`, so no cell that sees all its places does. Returns whether that is news.
    pub fn require(&mut self, digit: usize, cells: impl Iterator<Item = usize> + Clone) -> bool {
        let (sight, mut progress, mut first) = (&self.layout.sight, false, 0);
        while first < sight.words {
            let words = (sight.words - first).min(WORDS_AT_ONCE);
            let (mut common, mut places, mut last) = ([u64::MAX; WORDS_AT_ONCE], 0, 0);
            for cell in cells.clone().filter(|&cell| self.state[cell] & (MADE | 1 << digit) == 1 << digit) {
                (0..words).for_each(|word| common[word] &= sight.word(cell, first + word));
                (places, last) = (places + 1, cell);
            }
            if places < 2 {
                return places == 1 && self.keep(last, 1 << digit);
            }
            for (word, &common) in (first..).zip(&common[..words]) {
                for cell in bits(common).map(|bit| word * 64 + bit) {
                    if self.state[cell] >> digit & 1 != 0 {
                        self.strike(cell, digit);
                        progress = true;
                    }
                }
            }
            first += words;
        }
        progress
    }

    /// Stops at the first house that yields, so that the cheaper rules get their turn.
    pub fn apply_preemptive_sets(&mut self) -> Result<bool, Contradiction> {
        while let Some(house) = take_first(&mut self.stale[..self.layout.house_count.div_ceil(64)]) {
            let (mut cells, mut markups, mut open) = ([0; MAX_SIZE], [0; MAX_SIZE], 0);
            for &cell in self.layout.cells(house) {
                (cells[open], markups[open]) = (cell, self.state[usize::from(cell)]);
                open += usize::from(markups[open] & MADE == 0);
            }
            // With fewer than four open cells, every preemptive set is a single seen from the other side.
            if open < 4 {
                continue;
            }
            if !preemptive::narrow(&mut markups[..open]) {
                return Err(Contradiction::House(house));
            }
            if (0..open).fold(false, |progress, at| progress | self.keep(cells[at].into(), markups[at])) {
                return Ok(true);
            }
        }
        Ok(false)
    }
}

/// Takes the digits of filled cells from the open cells of their houses. Those that clash are left with none.
fn without_filled_digits(layout: &Layout, markups: &[u32]) -> impl Iterator<Item = u32> {
    let filled = move |cell: u16| Some(markups[usize::from(cell)]).filter(|&markup| at_most_one(markup)).unwrap_or(0);
    let add = |[once, twice]: [u32; 2], &cell: &u16| [once | filled(cell), twice | once & filled(cell)];
    let taken = Vec::from_iter((0..layout.house_count).map(|house| layout.cells(house).iter().fold([0, 0], add)));
    markups.iter().enumerate().map(move |(cell, &markup)| {
        // A filled cell is itself the first to take its digit.
        let too_often = usize::from(at_most_one(markup));
        layout.homes(cell).iter().fold(markup, |left, home| left & !taken[usize::from(home.house)][too_often])
    })
}
