//! Which cells *see* each other, and so must differ, whatever rule says so.

use super::bits::bits;

/// Splitting a list into groups takes the square of its length, so a longer one is split piece by piece.
const LONGEST_LIST_TO_GROUP: usize = 128;
const PIECE_TO_GROUP: usize = 64;

#[derive(Clone, Default)]
pub(super) struct Sight {
    /// The words in a set of cells.
    pub words: usize,
    /// For each cell in turn, the set of those that it sees.
    seen: Vec<u64>,
}

impl Sight {
    pub fn within<'a>(groups: impl Iterator<Item = &'a [usize]>, cell_count: usize) -> Self {
        let words = cell_count.div_ceil(64);
        let mut sight = Self { words, seen: vec![0; cell_count * words] };
        groups.for_each(|group| sight.add_group(group));
        sight
    }

    /// Lets each of these different cells see the others.
    pub fn add_group(&mut self, cells: &[usize]) {
        let mut group = vec![0; self.words];
        cells.iter().for_each(|cell| group[cell / 64] |= 1 << (cell % 64));
        for &cell in cells {
            let seen = &mut self.seen[cell * self.words..][..self.words];
            seen.iter_mut().zip(&group).for_each(|(seen, group)| *seen |= group);
            seen[cell / 64] &= !(1 << (cell % 64));
        }
    }

    pub fn add(&mut self, a: usize, b: usize) {
        self.seen[a * self.words + b / 64] |= 1 << (b % 64);
        self.seen[b * self.words + a / 64] |= 1 << (a % 64);
    }

    #[inline(always)]
    pub fn sees(&self, a: usize, b: usize) -> bool {
        self.word(a, b / 64) >> (b % 64) & 1 != 0
    }

    /// One word of the set of cells that `cell` sees.
    #[inline(always)]
    pub fn word(&self, cell: usize, word: usize) -> u64 {
        self.seen[cell * self.words + word]
    }

    /// The cells that `cell` sees here but not in `other`.
    pub fn beyond(&self, other: &Self, cell: usize) -> impl Iterator<Item = usize> {
        let in_word = move |word| bits(self.word(cell, word) & !other.word(cell, word)).map(move |bit| word * 64 + bit);
        (0..self.words).flat_map(in_word)
    }

    /// Lets each of some cells that hold one digit see all that the others see.
    pub fn share(&mut self, equal: &[usize]) {
        for word in 0..self.words {
            let seen = equal.iter().fold(0, |seen, &cell| seen | self.word(cell, word));
            for (bit, &cell) in bits(seen).flat_map(|bit| equal.iter().map(move |cell| (bit, cell))) {
                self.add(cell, word * 64 + bit);
            }
        }
    }

    /// Splits cells into groups that see each other, trying for large ones.
    pub fn groups(&self, cells: &[usize]) -> Vec<Vec<usize>> {
        if cells.len() > LONGEST_LIST_TO_GROUP {
            return cells.chunks(PIECE_TO_GROUP).flat_map(|piece| self.groups(piece)).collect();
        }
        let (mut rest, mut groups, mut set) = (cells.to_vec(), Vec::new(), vec![0; self.words]);
        while !rest.is_empty() {
            let (mut pool, mut group) = (rest.clone(), Vec::new());
            while let Some(cell) = self.best_seen(&pool, &mut set) {
                group.push(cell);
                pool.retain(|&other| other != cell && self.sees(cell, other));
            }
            rest.retain(|cell| !group.contains(cell));
            groups.push(group);
        }
        groups
    }

    /// The cell that sees most of the others. `set` is room for a set of cells.
    fn best_seen(&self, cells: &[usize], set: &mut [u64]) -> Option<usize> {
        set.fill(0);
        cells.iter().for_each(|cell| set[cell / 64] |= 1 << (cell % 64));
        let seen = |cell| (0..self.words).map(|word| (self.word(cell, word) & set[word]).count_ones()).sum::<u32>();
        cells.iter().copied().max_by_key(|&cell| seen(cell))
    }
}
