//! The *shards* of a chaos construction: sets of cells that are known to lie in one region, and how far each can grow.

use super::super::bits::{at_most_one, bits};
use super::cell_set::{CellSet, Doors};

use super::kinship::{APART, TOGETHER};
use crate::puzzle::MAX_SIZE;

/// A chaos construction. Its cells are those of the grid, which are the first of the board, then their labels, and then the ties.
pub(in super::super) struct Chaos {
    pub cell_count: usize,
    pub columns: usize,
    /// The cells of a region.
    pub size: usize,
    /// The grid cells of each tie, the lesser first. Any two neighbours have one.
    pub pairs: Vec<[u16; 2]>,
}

#[derive(Clone, Copy)]
pub(super) struct Shard<const WORDS: usize> {
    pub cells: CellSet<WORDS>,
    pub len: usize,
    /// The digits of its filled cells, and the labels that all its cells may have.
    pub filled: u32,
    pub labels: u32,
    /// The cells that are tied apart from it.
    apart: CellSet<WORDS>,
}

/// A failure names the cells around which it arose.
pub(super) type Found<T, const WORDS: usize> = Result<T, CellSet<WORDS>>;

pub(super) struct Shards<const WORDS: usize> {
    /// In the order of their first cells.
    pub list: Vec<Shard<WORDS>>,
    /// Each cell's shard.
    pub owners: Vec<usize>,
    pub doors: Doors<WORDS>,
    /// For each digit, the cells that may hold it.
    pub places: [CellSet<WORDS>; MAX_SIZE],
    /// For each digit, the cells whose shards hold it.
    holding: [CellSet<WORDS>; MAX_SIZE],
    /// For each label, the cells whose shards may have it.
    labelled: [CellSet<WORDS>; MAX_SIZE],
    /// The cells that are shards by themselves.
    lone: CellSet<WORDS>,
    /// The cells of a region.
    size: usize,
}

impl<const WORDS: usize> Shards<WORDS> {
    /// Also takes each shard's digits from its open cells.
    pub fn new(chaos: &Chaos, digits: &mut [u32], labels: &[u32], ties: &[u32]) -> Found<Self, WORDS> {
        let (empty, sets) = (CellSet::EMPTY, [CellSet::EMPTY; MAX_SIZE]);
        let mut shards = Self {
            list: Vec::with_capacity(digits.len()),
            owners: earlier_kin(chaos, labels, ties),
            doors: Doors { columns: chaos.columns, right: empty, down: empty },
            places: sets,
            holding: sets,
            labelled: sets,
            lone: empty,
            size: chaos.size,
        };
        shards.gather(digits, labels)?;
        shards.part(chaos, ties)?;
        for (cell, markup) in digits.iter_mut().enumerate() {
            if !at_most_one(*markup) {
                *markup &= !shards.list[shards.owners[cell]].filled;
            }
            if *markup == 0 {
                return Err(shards.of(cell).cells);
            }
            bits(*markup).for_each(|digit| shards.places[digit].insert(cell));
        }
        for shard in &shards.list {
            bits(shard.filled).for_each(|digit| shards.holding[digit] |= shard.cells);
            bits(shard.labels).for_each(|label| shards.labelled[label] |= shard.cells);
            if shard.len == 1 {
                shards.lone |= shard.cells;
            }
        }
        Ok(shards)
    }

    #[inline]
    pub fn of(&self, cell: usize) -> &Shard<WORDS> {
        &self.list[self.owners[cell]]
    }

    /// Turns each cell's earlier kin in `owners` into its shard.
    fn gather(&mut self, digits: &[u32], labels: &[u32]) -> Found<(), WORDS> {
        for (cell, (&markup, &labels)) in digits.iter().zip(labels).enumerate() {
            self.owners[cell] = if self.owners[cell] == cell {
                self.list.push(Shard { cells: CellSet::EMPTY, len: 0, filled: 0, labels, apart: CellSet::EMPTY });
                self.list.len() - 1
            } else {
                self.owners[self.owners[cell]]
            };
            let (shard, digit) = (&mut self.list[self.owners[cell]], if at_most_one(markup) { markup } else { 0 });
            shard.cells.insert(cell);
            shard.len += 1;
            shard.labels &= labels;
            if shard.len > self.size || shard.filled & digit != 0 || shard.labels == 0 {
                return Err(shard.cells);
            }
            shard.filled |= digit;
        }
        Ok(())
    }

    /// Keeps apart the shards that a tie says so of, and opens the doors between other neighbours.
    fn part(&mut self, chaos: &Chaos, ties: &[u32]) -> Found<(), WORDS> {
        for (pair, &tie) in chaos.pairs.iter().zip(ties) {
            let [a, b] = pair.map(usize::from);
            if tie == APART {
                let (ours, theirs) = (self.of(a).cells, self.of(b).cells);
                if self.owners[a] == self.owners[b] {
                    return Err(ours);
                }
                self.list[self.owners[a]].apart |= theirs;
                self.list[self.owners[b]].apart |= ours;
            } else if b == a + chaos.columns {
                self.doors.down.insert(a);
            } else if b == a + 1 && b % chaos.columns != 0 {
                self.doors.right.insert(a);
            }
        }
        Ok(())
    }

    /// The other cells that nothing but distance keeps from a shard's region. `digits` are all those of the grid.
    pub fn welcome(&self, shard: &Shard<WORDS>, digits: u32) -> CellSet<WORDS> {
        let any = |sets: &[CellSet<WORDS>], among: u32| bits(among).fold(CellSet::EMPTY, |any, at| any | sets[at]);
        let fitting = any(&self.places, digits & !shard.filled) & any(&self.labelled, shard.labels);
        fitting - any(&self.holding, shard.filled) - shard.apart - shard.cells
    }

    /// Whether a shard that lies in pieces has room for the cells of `reach` that would lead from the first to each other.
    pub fn pieces_can_meet(&self, shard: &Shard<WORDS>, reach: CellSet<WORDS>) -> bool {
        let Some(first) = shard.cells.first().filter(|_| shard.len > 1) else { return true };
        let mut joined = CellSet::only(first);
        for _ in shard.len..=self.size {
            joined = self.doors.grow(joined, shard.cells);
            if shard.cells.is_within(joined) {
                return true;
            }
            joined |= self.doors.beside(joined) & reach;
        }
        false
    }

    /// The shard and the welcome cells that it has room to grow to, where each shard on the way comes whole.
    /// `None` as soon as those are more than `enough`.
    pub fn reach(&self, shard: &Shard<WORDS>, mut welcome: CellSet<WORDS>, enough: usize) -> Option<CellSet<WORDS>> {
        let (room, mut reach) = (self.size - shard.len, shard.cells);
        // The cells that it takes so many further cells to reach.
        let mut at_cost = [CellSet::EMPTY; MAX_SIZE];
        at_cost[0] = shard.cells;
        for cost in 0..room {
            let next = self.doors.beside(at_cost[cost]) & welcome;
            at_cost[cost + 1] |= next & self.lone;
            while let Some(cell) = ((next & welcome) - self.lone).first() {
                let other = self.of(cell);
                if cost + other.len <= room && other.cells.is_within(welcome) {
                    at_cost[cost + other.len] |= other.cells;
                }
                welcome = welcome - other.cells;
            }
            welcome = welcome - next;
            reach |= at_cost[cost + 1];
            if reach.len() > enough {
                return None;
            }
        }
        Some(reach)
    }
}

/// For each cell, an earlier one of its shard, or itself if it is the first.
fn earlier_kin(chaos: &Chaos, labels: &[u32], ties: &[u32]) -> Vec<usize> {
    let mut kin = Vec::from_iter(0..labels.len());
    let mut join = |mut a: usize, mut b: usize| {
        while kin[a] != a {
            a = kin[a];
        }
        while kin[b] != b {
            b = kin[b];
        }
        kin[a.max(b)] = a.min(b);
    };
    let mut first_with = [None; MAX_SIZE];
    for (cell, &label) in labels.iter().enumerate().filter(|&(_, &label)| at_most_one(label)) {
        join(*first_with[label.trailing_zeros() as usize].get_or_insert(cell), cell);
    }
    for (&[a, b], _) in chaos.pairs.iter().zip(ties).filter(|&(_, &tie)| tie == TOGETHER) {
        join(a.into(), b.into());
    }
    kin
}
