//! All the ways to fill some cells, as a layered graph. Ways that have the same future share a state.

use crate::logic::bits::bits;
use std::ops::Range;

/// With more states than this after one cell, a clue waits until it has fewer candidates.
const WIDEST: usize = 3000;
const SLOT_BITS: u32 = 13;

#[derive(Clone, Copy)]
struct Move {
    from: u32,
    to: u32,
    place: u16,
    digit: u8,
}

/// The ways to fill one list of cells. A graph may hold several.
#[derive(Clone)]
pub struct Paths {
    start: usize,
    moves: Range<usize>,
    /// The states after the last cell.
    pub ends: Range<usize>,
}

#[derive(Default)]
pub struct Graph {
    pub states: Vec<u64>,
    /// For each state, whether a way that obeys the clue goes through it.
    pub is_alive: Vec<bool>,
    moves: Vec<Move>,
    /// Finds a state in the newest layer. An entry is the number of its layer and the index of a state.
    slots: Vec<(u32, u32)>,
    layer: u32,
    /// For each state, the digits that some way to it lacks.
    avoided: Vec<u32>,
}

impl Graph {
    pub fn clear(&mut self) {
        self.states.clear();
        self.moves.clear();
    }

    pub fn size(&self) -> u64 {
        self.moves.len() as u64
    }

    /// Adds the ways to fill `places`, starting from the state 0. `step` is given a state, how many cells are filled
    /// and the next digit, and gives the next state if the digit may follow. `None` if there are too many.
    pub fn grow(
        &mut self,
        places: &[usize],
        masks: &[u32],
        step: impl Fn(u64, usize, usize) -> Option<u64>,
    ) -> Option<Paths> {
        let (start, first_move) = (self.states.len(), self.moves.len());
        self.states.push(0);
        let mut layer = start..start + 1;
        for (filled, &place) in places.iter().enumerate() {
            self.begin_layer();
            for from in layer.clone() {
                for digit in bits(masks[place]) {
                    if let Some(next) = step(self.states[from], filled, digit) {
                        let to = self.index_of(next);
                        self.moves.push(Move { from: from as u32, to, place: place as u16, digit: digit as u8 });
                    }
                }
                if self.states.len() - layer.end > WIDEST {
                    return None;
                }
            }
            layer = layer.end..self.states.len();
        }
        Some(Paths { start, moves: first_move..self.moves.len(), ends: layer })
    }

    fn begin_layer(&mut self) {
        if self.slots.is_empty() || self.layer == u32::MAX {
            (self.slots, self.layer) = (vec![(0, 0); 1 << SLOT_BITS], 0);
        }
        self.layer += 1;
    }

    #[inline]
    fn index_of(&mut self, state: u64) -> u32 {
        let mut slot = (state.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> (u64::BITS - SLOT_BITS)) as usize;
        while self.slots[slot].0 == self.layer {
            if self.states[self.slots[slot].1 as usize] == state {
                return self.slots[slot].1;
            }
            slot = (slot + 1) % (1 << SLOT_BITS);
        }
        self.slots[slot] = (self.layer, self.states.len() as u32);
        self.states.push(state);
        self.slots[slot].1
    }

    /// Keeps in `masks` only the digits on the ways whose last state passes the test.
    pub fn keep(&mut self, paths: &Paths, places: &[usize], masks: &mut [u32], accepts: impl Fn(u64) -> bool) {
        self.is_alive.resize(self.states.len(), false);
        self.is_alive[paths.start..paths.ends.start].fill(false);
        paths.ends.clone().for_each(|end| self.is_alive[end] = accepts(self.states[end]));
        places.iter().for_each(|&place| masks[place] = 0);
        for &Move { from, to, place, digit } in self.moves[paths.moves.clone()].iter().rev() {
            let is_alive = self.is_alive[to as usize];
            self.is_alive[from as usize] |= is_alive;
            masks[usize::from(place)] |= u32::from(is_alive) << digit;
        }
    }

    /// After [`Self::keep`], the last states of the ways that were kept.
    pub fn kept_ends(&self, paths: &Paths) -> impl Iterator<Item = u64> {
        paths.ends.clone().filter(|&end| self.is_alive[end]).map(|end| self.states[end])
    }

    /// After [`Self::keep`], how many states the ways that were kept go through.
    pub fn kept_states(&self, paths: &Paths) -> usize {
        self.is_alive[paths.start..paths.ends.end].iter().filter(|&&is_alive| is_alive).count()
    }

    /// After [`Self::keep`], the digits that every way has.
    pub fn needs(&mut self, paths: &Paths) -> u32 {
        self.avoided.clear();
        self.avoided.resize(paths.ends.end, 0);
        self.avoided[paths.start] = !0;
        for &Move { from, to, digit, .. } in &self.moves[paths.moves.clone()] {
            self.avoided[to as usize] |= self.avoided[from as usize] & !(1 << digit);
        }
        paths.ends.clone().filter(|&end| self.is_alive[end]).fold(!0, |needs, end| needs & !self.avoided[end])
    }
}
