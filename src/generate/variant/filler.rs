//! Random complete grids under any named rule and any lines. Which grid an engine finds is its own affair, so this is
//! a search of its own, and its effort is counted in dead ends and never by the clock.
//!
//! Here a set of candidates has bit 1 for the digit 1.

use super::canvas::Canvas;
use super::shape::Line;
use crate::check::units::units;
use crate::generate::random::Random;
use crate::puzzle::{Cell, Constraint, Rules};
use itertools::Itertools;

/// The search starts afresh after this many dead ends, and then after a tenth more each time.
const FIRST_RESTART: usize = 30;

pub fn is_non_consecutive(constraint: &Constraint) -> bool {
    matches!(constraint, Constraint::NoDifference { difference: 1, except } if except.is_empty())
}

/// Whether a [`Filler`] keeps to it.
pub fn is_known(constraint: &Constraint) -> bool {
    use Constraint::*;
    matches!(
        constraint,
        MainDiagonal {} | AntiDiagonal {} | AntiKnight {} | AntiKing {} | DisjointGroups {} | Distinct { .. }
    ) || is_non_consecutive(constraint)
}

pub struct Filler {
    size: usize,
    /// The cells of each grid, the most central first. Filled together, they would keep undoing each other.
    grids: Vec<Vec<usize>>,
    /// The units that hold every digit.
    houses: Vec<Vec<usize>>,
    /// For each cell, those that must differ from it.
    pub peers: Vec<Vec<usize>>,
    /// For each cell, those that must differ from it by two or more.
    distant: Vec<Vec<usize>>,
}

impl Filler {
    pub fn new(rules: &Rules, canvas: &Canvas) -> Self {
        let indices = |(_, cells): (_, Vec<_>)| cells.iter().filter_map(|&cell| canvas.geometry.index(cell)).collect();
        let mut houses: Vec<Vec<usize>> = units(rules).into_iter().map(indices).collect();
        let mut peers = vec![Vec::new(); canvas.cells.len()];
        for unit in &houses {
            unit.iter().for_each(|&cell| peers[cell].extend(unit.iter().filter(|&&other| other != cell)));
        }
        for list in &mut peers {
            list.sort_unstable();
            list.dedup();
        }
        houses.retain(|unit| unit.len() == canvas.size);
        let mut distant = canvas.neighbours.clone();
        if !rules.constraints().iter().any(is_non_consecutive) {
            distant.iter_mut().for_each(Vec::clear);
        }
        let middle = (canvas.geometry.rows() - canvas.size) / 2;
        let corners = canvas.geometry.corners().iter().sorted_by_cached_key(|corner| corner.row().abs_diff(middle));
        let grid = |corner: &Cell| {
            let spans = |first: usize, place: usize| (first..first + canvas.size).contains(&place);
            let is_inside = |cell: &Cell| spans(corner.row(), cell.row()) && spans(corner.column(), cell.column());
            canvas.cells.iter().positions(is_inside).collect()
        };
        Self { size: canvas.size, grids: corners.map(grid).collect(), houses, peers, distant }
    }

    /// A grid that obeys the rules and the lines, and is as much `like` another as comes naturally. `None` if there is
    /// none, or after that many dead ends in one grid.
    pub fn fill(&self, lines: &[Line], like: &[u8], dead_ends: usize, random: &mut Random) -> Option<Vec<u8>> {
        let cells = self.peers.len();
        let liked = (0..cells).map(|cell| like.get(cell).map_or(0, |digit| 1 << digit)).collect();
        let mut search = Search { filler: self, lines, random, liked, blame: vec![1; cells], patience: 0 };
        let mut candidates = Candidates { of: vec![(2 << self.size) - 2; cells], changed: Vec::new() };
        search.narrow(&mut candidates).ok()?;
        for grid in &self.grids {
            candidates = search.complete(grid, &candidates, dead_ends)?;
        }
        Some(candidates.of.iter().map(|bit| bit.trailing_zeros() as u8).collect())
    }
}

/// The cell at which a search ran out of digits.
struct DeadEnd(usize);

#[derive(Clone)]
struct Candidates {
    of: Vec<u32>,
    /// The cells whose loss has yet to be passed on.
    changed: Vec<usize>,
}

impl Candidates {
    fn keep(&mut self, cell: usize, digits: u32) -> Result<(), DeadEnd> {
        if self.of[cell] & !digits != 0 {
            self.of[cell] &= digits;
            self.changed.push(cell);
        }
        if self.of[cell] == 0 { Err(DeadEnd(cell)) } else { Ok(()) }
    }

    fn bounds(&self, cell: usize) -> (i32, i32) {
        (self.of[cell].trailing_zeros() as i32, self.of[cell].ilog2() as i32)
    }
}

fn between(least: i32, most: i32) -> u32 {
    let below = |digit: i32| (1 << digit.clamp(0, 31)) - 1_u32;
    below(most.saturating_add(1)) & !below(least)
}

struct Search<'a> {
    filler: &'a Filler,
    lines: &'a [Line],
    random: &'a mut Random,
    /// The digit that each cell last held. It is tried first, so a fresh start keeps the parts that went well.
    liked: Vec<u32>,
    /// One more than the dead ends that each cell had a part in. Troublesome cells are filled first.
    blame: Vec<u64>,
    /// The dead ends to go until a fresh start.
    patience: usize,
}

impl Search<'_> {
    fn complete(&mut self, grid: &[usize], start: &Candidates, mut dead_ends: usize) -> Option<Candidates> {
        let mut allowance = FIRST_RESTART;
        while dead_ends > 0 {
            self.patience = allowance.min(dead_ends);
            dead_ends -= self.patience;
            allowance += allowance / 10;
            let full = self.descend(grid, start.clone());
            if full.is_some() || self.patience > 0 {
                return full;
            }
        }
        None
    }

    fn descend(&mut self, grid: &[usize], mut candidates: Candidates) -> Option<Candidates> {
        while let Some(cell) = self.tightest(grid, &candidates.of) {
            let options = candidates.of[cell];
            let digit = if options & self.liked[cell] != 0 { self.liked[cell] } else { self.random.bit(options) };
            let mut trial = candidates.clone();
            if let Some(full) = self.decide(&mut trial, cell, digit).and_then(|()| self.descend(grid, trial)) {
                return Some(full);
            }
            if self.patience == 0 {
                return None;
            }
            self.decide(&mut candidates, cell, !digit)?;
        }
        Some(candidates)
    }

    /// The open cell with the fewest candidates for its blame. The digits of the others are remembered on the way.
    fn tightest(&mut self, grid: &[usize], candidates: &[u32]) -> Option<usize> {
        let mut best: Option<(usize, u64)> = None;
        for (cell, options) in grid.iter().map(|&cell| (cell, candidates[cell])) {
            if options.is_power_of_two() {
                self.liked[cell] = options;
                continue;
            }
            let count = u64::from(options.count_ones());
            if best.is_none_or(|(other, fewest)| count * self.blame[other] < fewest * self.blame[cell]) {
                best = Some((cell, count));
            }
        }
        best.map(|(cell, _)| cell)
    }

    fn decide(&mut self, candidates: &mut Candidates, cell: usize, digits: u32) -> Option<()> {
        let outcome = candidates.keep(cell, digits).and_then(|()| self.narrow(candidates));
        let Err(DeadEnd(emptied)) = outcome else { return Some(()) };
        self.blame[cell] += 1;
        self.blame[emptied] += 1;
        self.patience = self.patience.saturating_sub(1);
        None
    }

    fn narrow(&self, candidates: &mut Candidates) -> Result<(), DeadEnd> {
        loop {
            while let Some(cell) = candidates.changed.pop() {
                self.pass_on(candidates, cell)?;
            }
            self.filler.houses.iter().try_for_each(|house| self.place_hidden_singles(candidates, house))?;
            for line in self.lines {
                for (place, &cell) in line.cells.iter().enumerate() {
                    let (least, most) = line.limits(place, |other| candidates.bounds(other));
                    candidates.keep(cell, between(least, most))?;
                }
            }
            if candidates.changed.is_empty() {
                return Ok(());
            }
        }
    }

    fn pass_on(&self, candidates: &mut Candidates, cell: usize) -> Result<(), DeadEnd> {
        let (low, high) = candidates.bounds(cell);
        if low == high {
            self.filler.peers[cell].iter().try_for_each(|&peer| candidates.keep(peer, !(1 << low)))?;
        }
        self.filler.distant[cell].iter().try_for_each(|&other| candidates.keep(other, !between(high - 1, low + 1)))
    }

    fn place_hidden_singles(&self, candidates: &mut Candidates, house: &[usize]) -> Result<(), DeadEnd> {
        let (mut once, mut twice, mut placed) = (0, 0, 0);
        for options in house.iter().map(|&cell| candidates.of[cell]) {
            twice |= once & options;
            once |= options;
            placed |= if options.is_power_of_two() { options } else { 0 };
        }
        if once != between(1, self.filler.size as i32) {
            return Err(DeadEnd(house[0]));
        }
        let hidden = once & !twice & !placed;
        for &cell in house.iter().filter(|_| hidden != 0) {
            let own = candidates.of[cell] & hidden;
            if own != 0 {
                candidates.keep(cell, if own.is_power_of_two() { own } else { 0 })?;
            }
        }
        Ok(())
    }
}
