//! Clues that can be read cell by cell with little to remember: sandwiches, skyscrapers, renbans and the like.

use super::bench::Bench;
use crate::logic::bits::{count, highest, lowest, several};

/// With this many states for each cell, the ways to fill a line are still easy to take in.
const MOST_PLAIN_STATES: usize = 6;

/// The digits of the run so far, and what else the rule must remember.
#[derive(Clone, Copy)]
struct State {
    used: u32,
    note: u64,
}

const NOTE_SHIFT: u32 = 25;
/// [`Reading::Contains`] keeps four bits for each of this many digits.
pub const MOST_LISTED: usize = 9;
pub const MOST_REPEATS: u64 = 14;

impl State {
    fn of(packed: u64) -> Self {
        Self { used: packed as u32 & ((1 << NOTE_SHIFT) - 1), note: packed >> NOTE_SHIFT }
    }

    fn packed(self) -> u64 {
        self.note << NOTE_SHIFT | u64::from(self.used)
    }
}

/// Digits count from 0 here, and sums are at face value.
pub enum Reading {
    Sandwich {
        sum: u64,
    },
    XSum {
        sum: u64,
    },
    Skyscraper {
        count: u64,
    },
    Renban,
    /// The two ends come first.
    Between,
    /// The two ends come first.
    Lockout {
        difference: u64,
    },
    /// Each digit with how often it is listed.
    Contains {
        listed: Vec<(usize, u64)>,
        exactly: bool,
    },
}

pub struct Walk {
    pub reading: Reading,
    pub places: Vec<usize>,
    /// For each place, whether it ends a *run*: cells in a row whose digits all differ.
    pub ends_run: Vec<bool>,
    /// The group of the clue that stands for all the places.
    pub group: usize,
}

/// The notes of a sandwich or an X-sum before its sum is begun and after it is made.
const BEFORE: u64 = 0;
const MADE: u64 = 1;
/// In between, the note is this plus the sum so far, and for an X-sum the cells still to add are above that.
const BEGUN: u64 = 2;
const TO_ADD: u64 = 1 << 16;

impl Walk {
    /// Whether it can be obeyed.
    pub fn narrow(&self, masks: &mut [u32], bench: &mut Bench) -> bool {
        let last = self.places.len() - 1;
        bench.graph.clear();
        let paths = bench.graph.grow(&self.places, masks, |state, filled, digit| {
            let state = Some(State::of(state)).filter(|state| state.used >> digit & 1 == 0)?;
            let used = if self.ends_run[filled] && filled < last { 0 } else { state.used | 1 << digit };
            Some(State { used, note: self.note(state, filled, digit)? }.packed())
        });
        bench.work += 4 * bench.graph.size();
        let Some(paths) = paths else { return true };
        bench.graph.keep(&paths, &self.places, masks, |state| self.accepts(State::of(state)));
        bench.needs[self.group] = bench.graph.needs(&paths);
        let is_plain = match self.reading {
            // Once its ends are known, a sandwich is a cage.
            Reading::Sandwich { .. } => {
                self.places.iter().all(|&at| !several(masks[at]) || masks[at] & self.crusts() == 0)
            }
            Reading::XSum { .. } => !several(masks[self.places[0]]),
            Reading::Skyscraper { .. } => false,
            Reading::Renban | Reading::Between | Reading::Lockout { .. } | Reading::Contains { .. } => true,
        };
        bench.is_intricate |= !is_plain && bench.graph.kept_states(&paths) > MOST_PLAIN_STATES * self.places.len();
        masks[self.places[0]] != 0
    }

    /// The lowest and the highest digit of a whole line.
    fn crusts(&self) -> u32 {
        1 | 1 << (self.places.len() - 1)
    }

    /// What to remember after a further digit; `None` if it breaks the rule.
    #[inline]
    fn note(&self, State { used, note }: State, filled: usize, digit: usize) -> Option<u64> {
        let value = digit as u64 + 1;
        match self.reading {
            Reading::Sandwich { sum } => match (note, self.crusts() >> digit & 1 != 0) {
                (BEFORE, true) => Some(BEGUN),
                (BEFORE | MADE, _) => Some(note),
                (_, true) => (note - BEGUN == sum).then_some(MADE),
                (_, false) => (note - BEGUN + value <= sum).then_some(note + value),
            },
            Reading::XSum { .. } if note == MADE => Some(MADE),
            Reading::XSum { sum } => {
                let note = if filled == 0 { BEGUN + value * TO_ADD } else { note } + value - TO_ADD;
                let so_far = note % TO_ADD - BEGUN;
                if note < TO_ADD { (so_far == sum).then_some(MADE) } else { (so_far < sum).then_some(note) }
            }
            Reading::Skyscraper { count } => Some(note + u64::from(used >> digit == 0)).filter(|&seen| seen <= count),
            Reading::Renban => {
                let all = used | 1 << digit;
                (highest(all) - lowest(all) < self.places.len()).then_some(0)
            }
            // The note is the set of the ends.
            Reading::Between | Reading::Lockout { .. } if filled == 0 => Some(1 << digit),
            Reading::Between if filled == 1 => Some(note | 1 << digit),
            Reading::Lockout { difference } if filled == 1 => {
                (lowest(note as u32).abs_diff(digit) as u64 >= difference).then_some(note | 1 << digit)
            }
            Reading::Between => (lowest(note as u32) < digit && digit < highest(note as u32)).then_some(note),
            Reading::Lockout { .. } => (digit < lowest(note as u32) || highest(note as u32) < digit).then_some(note),
            Reading::Contains { ref listed, exactly } => {
                let Some(index) = listed.iter().position(|&(wanted, _)| wanted == digit) else { return Some(note) };
                let has_enough = note >> (4 * index) & 15 == listed[index].1;
                if has_enough { (!exactly).then_some(note) } else { Some(note + (1 << (4 * index))) }
            }
        }
    }

    fn accepts(&self, State { used, note }: State) -> bool {
        match &self.reading {
            Reading::Sandwich { .. } | Reading::XSum { .. } => note == MADE,
            Reading::Skyscraper { count } => note == *count,
            Reading::Renban => count(used) == self.places.len(),
            Reading::Between | Reading::Lockout { .. } => true,
            Reading::Contains { listed, .. } => {
                listed.iter().enumerate().all(|(index, &(_, times))| note >> (4 * index) & 15 == times)
            }
        }
    }
}
