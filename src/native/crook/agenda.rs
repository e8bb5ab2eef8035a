//! Which propagators are due for a turn, because one of their cells has changed since their last.

use super::propagators::Propagator;
use itertools::Itertools;

/// A set of propagators has a bit for each.
pub(super) struct Agenda {
    /// For each cell in turn, the set of propagators that it wakes.
    watchers: Vec<u64>,
    due: Vec<u64>,
    /// The propagators that wait until no other is due. Empty if there are none.
    dear: Vec<u64>,
    /// The propagator to look at first, so that they take turns.
    next: usize,
    next_dear: usize,
}

impl Agenda {
    /// All are due.
    pub fn new(propagators: &[Propagator], cell_count: usize) -> Self {
        let words = propagators.len().div_ceil(64);
        let (mut due, mut watchers) = (vec![0; words], vec![0; words * cell_count]);
        for (index, propagator) in propagators.iter().enumerate() {
            let (word, bit) = (index / 64, 1 << (index % 64));
            propagator.cells.iter().for_each(|&cell| watchers[cell * words + word] |= bit);
            due[word] |= bit;
        }
        let mut dear = Vec::new();
        for index in propagators.iter().positions(Propagator::is_dear) {
            dear.resize(words, 0);
            dear[index / 64] |= 1 << (index % 64);
        }
        Self { watchers, due, dear, next: 0, next_dear: 0 }
    }

    #[inline(always)]
    pub fn wake(&mut self, cell: usize) {
        let watchers = &self.watchers[cell * self.due.len()..];
        self.due.iter_mut().zip(watchers).for_each(|(due, watchers)| *due |= watchers);
    }

    #[inline(always)]
    pub fn excuse(&mut self, index: usize) {
        self.due[index / 64] &= !(1 << (index % 64));
    }

    pub fn excuse_all(&mut self) {
        self.due.fill(0);
    }

    /// Its cells never wake this propagator again.
    pub fn retire(&mut self, index: usize, cells: &[usize]) {
        let words = self.due.len();
        cells.iter().for_each(|&cell| self.watchers[cell * words + index / 64] &= !(1 << (index % 64)));
    }

    #[inline(always)]
    pub fn take_next(&mut self) -> Option<usize> {
        let (due, dear) = (&self.due[..], &self.dear[..]);
        let index = if dear.is_empty() {
            take_turn(&mut self.next, due.len(), |word| due[word])
        } else {
            take_turn(&mut self.next, due.len(), |word| due[word] & !dear[word])
                .or_else(|| take_turn(&mut self.next_dear, due.len(), |word| due[word]))
        }?;
        self.excuse(index);
        Some(index)
    }
}

/// The first member of a set from `next` on, going round. Moves `next` past it.
#[inline(always)]
fn take_turn(next: &mut usize, words: usize, set: impl Fn(usize) -> u64) -> Option<usize> {
    let word = *next / 64;
    let ahead = if word < words { set(word) >> (*next % 64) } else { 0 };
    let index = if ahead != 0 {
        *next + ahead.trailing_zeros() as usize
    } else {
        let word = (word + 1..words).chain(0..words).find(|&at| set(at) != 0)?;
        word * 64 + set(word).trailing_zeros() as usize
    };
    *next = index + 1;
    Some(index)
}
