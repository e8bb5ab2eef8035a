//! The commonest sum, a few cells whose digits all differ, for which it is quickest to try every way.

use super::bench::Bench;
use crate::logic::bits::{bits, lowest, several};

/// A side of a sum with this many empty cells is still easy to take in.
pub const MOST_PLAIN_CELLS: usize = 3;
/// So is a cage of any size with this many combinations.
pub const MOST_PLAIN_COMBINATIONS: usize = 2;

const MOST_EMPTY: usize = 4;

#[derive(Default)]
struct Ways {
    /// The candidates of the empty cells, and their digits in the ways found so far.
    masks: [u32; MOST_EMPTY],
    used: [u32; MOST_EMPTY],
    empty: usize,
    /// The digits that every way has.
    needs: u32,
    /// The first few different sets of digits; 0 where there is none.
    sets: [u32; MOST_PLAIN_COMBINATIONS + 1],
    tried: u64,
}

/// Whether the total can be made; `None` if there are too many empty cells for this method.
pub fn narrow(places: &[usize], total: i64, masks: &mut [u32], group: usize, bench: &mut Bench) -> Option<bool> {
    let (mut ways, mut taken, mut rest) = (Ways { needs: !0, ..Ways::default() }, 0, total);
    for mask in places.iter().map(|&place| masks[place]) {
        if several(mask) {
            *ways.masks.get_mut(ways.empty)? = mask;
            ways.empty += 1;
        } else if taken & mask == 0 {
            (taken, rest) = (taken | mask, rest - 1 - lowest(mask) as i64);
        } else {
            return Some(false);
        }
    }
    let is_made = ways.fill(0, taken, rest);
    let mut used = ways.used.into_iter();
    for &place in places {
        if several(masks[place]) {
            masks[place] = used.next()?;
        }
    }
    bench.work += 20 + 2 * ways.tried;
    bench.needs[group] = ways.needs;
    bench.is_intricate |= ways.empty > MOST_PLAIN_CELLS && !ways.sets.contains(&0);
    Some(is_made)
}

impl Ways {
    /// Whether the empty cells from the one at `index` on can make `rest` without the digits that are taken.
    fn fill(&mut self, index: usize, taken: u32, rest: i64) -> bool {
        self.tried += 1;
        if index == self.empty {
            if rest == 0 {
                self.needs &= taken;
                if let Some(slot) = self.sets.iter_mut().find(|set| **set == 0 || **set == taken) {
                    *slot = taken;
                }
            }
            return rest == 0;
        }
        // No digit is more than the rest, and the last is just that.
        let up_to = |most: i64| (1_u32 << most.clamp(0, 31)) - 1;
        let fitting = if index + 1 == self.empty { up_to(rest) & !up_to(rest - 1) } else { up_to(rest) };
        let mut working = 0;
        for digit in bits(self.masks[index] & !taken & fitting) {
            working |= u32::from(self.fill(index + 1, taken | 1 << digit, rest - 1 - digit as i64)) << digit;
        }
        self.used[index] |= working;
        working != 0
    }
}
