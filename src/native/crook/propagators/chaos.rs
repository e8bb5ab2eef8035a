//! Chaos construction. Each shard must find room for a whole region, which decides ties and digits. The labels follow.

use super::super::bits::{at_most_one, bits, greatest, union, up_to};
use super::super::sight::Sight;
use super::cell_set::CellSet;
use super::kinship::{APART, TOGETHER};
use super::scratch::Scratch;
use super::shards::{Chaos, Found, Shard, Shards};
use crate::puzzle::MAX_SIZE;
use std::ops::Range;

const WORDS_OF_A_SMALL_GRID: usize = 2;
const WORDS_OF_ANY_GRID: usize = (MAX_SIZE * MAX_SIZE).div_ceil(64);
/// A shard that can reach more than so many regions' worth of cells has no bottleneck worth looking for.
const TIGHT_REGIONS: usize = 4;
/// A cell by itself is followed no further once it can reach so many.
const AMPLE_REGIONS: usize = 2;
/// Seldom does a cell outside a region see more of a digit's places in it than this.
const MOST_PLACES_TO_FOLLOW: usize = 4;

/// The cells that may lie in a shard's region, and some that must.
#[derive(Clone, Copy)]
struct Outlook<const WORDS: usize> {
    possible: CellSet<WORDS>,
    sure: CellSet<WORDS>,
}

impl Chaos {
    /// Where the labels are among its cells.
    pub fn labels(&self) -> Range<usize> {
        self.cell_count..2 * self.cell_count
    }

    pub(super) fn narrow(&self, markups: &mut [u32], sight: &Sight, scratch: &mut Scratch) -> Option<()> {
        if self.cell_count <= 64 * WORDS_OF_A_SMALL_GRID {
            self.narrow_in::<WORDS_OF_A_SMALL_GRID>(markups, sight).map_err(|cells| self.blame(cells, scratch)).ok()
        } else {
            self.narrow_in::<WORDS_OF_ANY_GRID>(markups, sight).map_err(|cells| self.blame(cells, scratch)).ok()
        }
    }

    /// Blames the cells and their ties.
    fn blame<const WORDS: usize>(&self, cells: CellSet<WORDS>, scratch: &mut Scratch) {
        let ties = (self.labels().end..).zip(&self.pairs);
        let ties = ties.filter(|&(_, &[a, b])| cells.has(a.into()) || cells.has(b.into())).map(|(place, _)| place);
        scratch.culprits.extend(cells.iter().chain(ties));
    }

    fn narrow_in<const WORDS: usize>(&self, markups: &mut [u32], sight: &Sight) -> Found<(), WORDS> {
        let (digits, rest) = markups.split_at_mut(self.cell_count);
        let (labels, ties) = rest.split_at_mut(self.cell_count);
        let shards = Shards::<WORDS>::new(self, digits, labels, ties)?;
        self.check_rooms(&shards)?;
        let (all, mut outlooks) = (union(digits), Vec::with_capacity(shards.list.len()));
        for shard in &shards.list {
            let welcome = shards.welcome(shard, all);
            let enough = if shard.len == 1 { AMPLE_REGIONS * self.size } else { usize::MAX };
            let reach = shards.reach(shard, welcome, enough);
            if reach.is_some_and(|reach| !shards.pieces_can_meet(shard, reach)) {
                return Err(shard.cells);
            }
            let mut outlook = self.outlook(&shards, shard, reach.unwrap_or(welcome | shard.cells))?;
            if reach.is_some() && all.count_ones() as usize == self.size {
                find_digits(&shards, all & !shard.filled, &mut outlook, digits, sight).ok_or(shard.cells)?;
            }
            outlooks.push(outlook);
        }
        for (pair, tie) in self.pairs.iter().zip(ties) {
            let [a, b] = pair.map(usize::from);
            let (ours, theirs) = (&outlooks[shards.owners[a]], &outlooks[shards.owners[b]]);
            *tie &= if ours.possible.has(b) && theirs.possible.has(a) { *tie } else { APART };
            *tie &= if ours.sure.has(b) || theirs.sure.has(a) { TOGETHER } else { *tie };
            if *tie == 0 {
                return Err(shards.of(a).cells | shards.of(b).cells);
            }
        }
        self.number(&shards, &outlooks, labels)
    }

    /// The cells that doors join must make whole regions.
    fn check_rooms<const WORDS: usize>(&self, shards: &Shards<WORDS>) -> Found<(), WORDS> {
        let mut rest = shards.list.iter().fold(CellSet::EMPTY, |all, shard| all | shard.cells);
        let mut smallest: Option<CellSet<WORDS>> = None;
        while let Some(cell) = rest.first() {
            let room = shards.doors.flood(cell, rest);
            if !room.len().is_multiple_of(self.size) && smallest.is_none_or(|smallest| room.len() < smallest.len()) {
                smallest = Some(room);
            }
            rest = rest - room;
        }
        smallest.map_or(Ok(()), Err)
    }

    /// Finds the cells without which a shard could not become a region within `possible`.
    fn outlook<const WORDS: usize>(
        &self,
        shards: &Shards<WORDS>,
        shard: &Shard<WORDS>,
        mut possible: CellSet<WORDS>,
    ) -> Found<Outlook<WORDS>, WORDS> {
        let (doors, first, mut sure) = (&shards.doors, shard.cells.first().ok_or(shard.cells)?, shard.cells);
        let suffices = |cells: CellSet<WORDS>| shard.cells.is_within(cells) && cells.len() >= self.size;
        let is_in_pieces = shard.len > 1 && doors.flood(first, shard.cells) != shard.cells;
        if is_in_pieces {
            possible = doors.flood(first, possible);
        }
        if !suffices(possible) {
            return Err(shard.cells);
        } else if possible.len() == self.size {
            return Ok(Outlook { possible, sure: possible });
        }
        let mut exits = (doors.beside(shard.cells) & possible) - shard.cells;
        let is_tight = is_in_pieces || possible.len() <= TIGHT_REGIONS * self.size;
        if let Some(only) = exits.first().map(|exit| shards.of(exit).cells).filter(|&other| exits.is_within(other)) {
            return Ok(Outlook { possible, sure: sure | only });
        }
        while let Some(other) = exits.first().filter(|_| is_tight).map(|exit| shards.of(exit).cells) {
            if !suffices(doors.flood(first, possible - other)) {
                sure |= other;
            }
            exits = exits - other;
        }
        Ok(Outlook { possible, sure })
    }

    /// A label is at most one more than all before it, and stays within the region of a shard that has it.
    fn number<const WORDS: usize>(
        &self,
        shards: &Shards<WORDS>,
        outlooks: &[Outlook<WORDS>],
        labels: &mut [u32],
    ) -> Found<(), WORDS> {
        let (mut regions, mut taken, mut highest) = ([CellSet::EMPTY; MAX_SIZE], 0, 0);
        for (shard, outlook) in shards.list.iter().zip(outlooks).filter(|(shard, _)| at_most_one(shard.labels)) {
            regions[shard.labels.trailing_zeros() as usize] = outlook.possible;
            taken |= shard.labels;
        }
        for (shard, outlook) in shards.list.iter().zip(outlooks) {
            let mut left = shard.labels & up_to((highest + 1).min((self.cell_count / self.size) as i64));
            for label in bits(left & taken) {
                left ^= u32::from(!shard.cells.is_within(regions[label])) << label;
            }
            if left == 0 {
                return Err(shard.cells);
            } else if at_most_one(left) && left & taken == 0 {
                regions[left.trailing_zeros() as usize] = outlook.possible;
                taken |= left;
            }
            highest = highest.max(greatest(left));
            // Labels that are merely narrowed would wake this again, and make guesses near them seem to strike much.
            if at_most_one(left) {
                shard.cells.iter().for_each(|cell| labels[cell] = left);
            }
        }
        Ok(())
    }
}

/// A region must find each of the `missing` digits, so no cell that sees all its places for one holds that.
fn find_digits<const WORDS: usize>(
    shards: &Shards<WORDS>,
    missing: u32,
    outlook: &mut Outlook<WORDS>,
    digits: &mut [u32],
    sight: &Sight,
) -> Option<()> {
    for digit in bits(missing) {
        let places = shards.places[digit] & outlook.possible;
        let first = places.first()?;
        if places.len() == 1 {
            digits[first] = Some(digits[first] & 1 << digit).filter(|&markup| markup != 0)?;
            outlook.sure |= shards.of(first).cells;
        } else if places.len() <= MOST_PLACES_TO_FOLLOW {
            let mut seeing = shards.places[digit];
            for cell in places.iter() {
                (0..sight.words.min(WORDS)).for_each(|word| seeing.0[word] &= sight.word(cell, word));
            }
            for cell in seeing.iter() {
                digits[cell] = Some(digits[cell] & !(1 << digit)).filter(|&markup| markup != 0)?;
            }
        }
    }
    Some(())
}
