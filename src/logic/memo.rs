//! Remembers what each clue left of the candidates that it was shown. Most of the board does not change in a step.

use super::position::Position;
use super::variant::{Bench, Clue, Outcome};

/// The most numbers that are kept for one clue, and for all together.
const LARGEST_TABLE: usize = 1 << 15;
const MOST_KEPT: usize = 1 << 23;

pub(super) struct Memo {
    pub bench: Bench,
    /// By the clue's number.
    tables: Vec<Table>,
    kept: usize,
    key: Vec<u32>,
}

/// Slots that each hold some masks, the patience, and the clue's record for those. It grows with its misses.
#[derive(Default)]
struct Table {
    slots: Vec<u32>,
    count: usize,
    misses: usize,
}

impl Memo {
    pub fn new(bench: Bench) -> Self {
        Self { bench, tables: Vec::new(), kept: 0, key: Vec::new() }
    }

    /// What the clue leaves of a position's candidates.
    #[inline]
    pub fn look(&mut self, clue: &Clue, position: &Position) -> Outcome<'_> {
        self.key.clear();
        self.key.extend(clue.cells.iter().map(|&cell| position.digits(cell)));
        self.look_up(clue)
    }

    /// What it leaves of these masks, one for each of its cells.
    pub fn look_at(&mut self, clue: &Clue, masks: &[u32]) -> Outcome<'_> {
        self.key.clear();
        self.key.extend(masks);
        self.look_up(clue)
    }

    fn look_up(&mut self, clue: &Clue) -> Outcome<'_> {
        self.key.push(self.bench.patience as u32);
        self.bench.work += 8 + 2 * self.key.len() as u64;
        if self.tables.len() <= clue.number {
            self.tables.resize_with(clue.number + 1, Table::default);
        }
        let (table, width) = (&mut self.tables[clue.number], self.key.len() + clue.record_len());
        let may_grow = table.slots.len() < LARGEST_TABLE / 4 && self.kept < MOST_KEPT;
        if table.count == 0 || table.misses > 16 * table.count && may_grow {
            let count = (4 * table.count).max(1);
            self.kept += (count - table.count) * width;
            *table = Table { slots: vec![0; count * width], count, misses: 0 };
        }
        let hash = self.key.iter().fold(0_u32, |hash, mask| (hash.rotate_left(13) ^ mask).wrapping_mul(0x9E37_79B1));
        let slot = &mut table.slots[((hash >> 16) as usize & (table.count - 1)) * width..][..width];
        let (key, record) = slot.split_at_mut(self.key.len());
        if !key.iter().eq(&self.key) {
            table.misses += 1;
            key.copy_from_slice(&self.key);
            clue.narrow(&key[..clue.cells.len()], record, &mut self.bench);
        }
        clue.outcome(record)
    }
}
