//! An automaton over a line. A sweep forwards finds the states that each step can reach, and a sweep backwards keeps
//! the digits that lead on to acceptance. If no cell comes twice, that strikes all that is impossible.

use super::super::bits::bits;
use super::super::lists::Lists;
use super::nfa::Nfa;
use super::scratch::Scratch;
use std::rc::Rc;

/// Where all runs are lost, so many cells up to that one take the blame.
const CELLS_TO_BLAME: usize = 8;

/// The moves of an automaton, which all its lines share. A set of states has a bit for each.
pub(in super::super) struct Transitions {
    start: Vec<u64>,
    accept: Vec<u64>,
    /// The digits and the break.
    symbols: usize,
    /// What one step may cost.
    cost: usize,
    moves: Moves,
}

enum Moves {
    /// For each state and symbol in turn, the states that follow. They fit one word.
    Tabled(Vec<u64>),
    Listed(Box<Listed>),
}

struct Listed {
    /// For each state, its digits and next states.
    moves: Lists<(u32, u32)>,
    skips_from: Lists<u32>,
    skips_to: Lists<u32>,
}

impl Transitions {
    pub fn new(nfa: Nfa, size: usize) -> Self {
        let (count, symbols, stack) = (nfa.state_count, size + 1, &mut Vec::new());
        let skips_from = Lists::new(count, nfa.skips.iter().map(|&(from, to)| (from, to as u32)));
        let set_of = |states: &[usize]| {
            let mut set = vec![0; count.div_ceil(64)];
            states.iter().for_each(|state| set[state / 64] |= 1 << (state % 64));
            set
        };
        let (mut start, accept) = (set_of(&nfa.start), set_of(&nfa.accept));
        follow_skips(&skips_from, &mut start, stack);
        let moves = if count <= 64 {
            let mut table = vec![0; count * symbols];
            for &(from, digits, to) in &nfa.moves {
                let mut next = [1 << to];
                follow_skips(&skips_from, &mut next, stack);
                bits(digits).for_each(|digit| table[from * symbols + digit] |= next[0]);
            }
            Moves::Tabled(table)
        } else {
            let moves = Lists::new(count, nfa.moves.iter().map(|&(from, digits, to)| (from, (digits, to as u32))));
            let skips_to = Lists::new(count, nfa.skips.iter().map(|&(from, to)| (to, from as u32)));
            Moves::Listed(Box::new(Listed { moves, skips_from, skips_to }))
        };
        Self { start, accept, symbols, cost: count + nfa.moves.len() + nfa.skips.len(), moves }
    }

    /// Puts into `next`, which is empty, the states that follow `states` on some of the digits.
    #[inline]
    fn forwards(&self, states: &[u64], digits: u32, next: &mut [u64], stack: &mut Vec<u32>) {
        match &self.moves {
            Moves::Tabled(table) => {
                let mut reached = 0;
                for state in bits(states[0]) {
                    let row = &table[state * self.symbols..];
                    for digit in bits(digits) {
                        reached |= row[digit];
                    }
                }
                next[0] = reached;
            }
            Moves::Listed(listed) => {
                for (word, &states) in states.iter().enumerate() {
                    for bit in bits(states) {
                        for &(on, to) in listed.moves.get(word * 64 + bit) {
                            next[to as usize / 64] |= u64::from(on & digits != 0) << (to % 64);
                        }
                    }
                }
                follow_skips(&listed.skips_from, next, stack);
            }
        }
    }

    /// Keeps the `states` that lead into `next` on some of the digits, and returns the digits on which they do.
    #[inline]
    fn backwards(&self, states: &mut [u64], digits: u32, next: &mut [u64], stack: &mut Vec<u32>) -> u32 {
        let mut supported = 0;
        match &self.moves {
            Moves::Tabled(table) => {
                for state in bits(states[0]) {
                    let (row, mut useful) = (&table[state * self.symbols..], 0);
                    for digit in bits(digits) {
                        useful |= u32::from(row[digit] & next[0] != 0) << digit;
                    }
                    states[0] ^= u64::from(useful == 0) << state;
                    supported |= useful;
                }
            }
            Moves::Listed(listed) => {
                follow_skips(&listed.skips_to, next, stack);
                for (word, states) in states.iter_mut().enumerate() {
                    for bit in bits(*states) {
                        let mut useful = 0;
                        for &(on, to) in listed.moves.get(word * 64 + bit) {
                            useful |= on * (next[to as usize / 64] >> (to % 64) & 1) as u32;
                        }
                        *states ^= u64::from(useful & digits == 0) << bit;
                        supported |= useful & digits;
                    }
                }
            }
        }
        supported
    }
}

/// Adds to a set of states all that the skips lead to.
#[inline]
fn follow_skips(skips: &Lists<u32>, states: &mut [u64], stack: &mut Vec<u32>) {
    if skips.is_empty() {
        return;
    }
    stack.clear();
    for (word, &states) in states.iter().enumerate() {
        stack.extend(bits(states).map(|bit| (word * 64 + bit) as u32));
    }
    while let Some(state) = stack.pop() {
        for &next in skips.get(state as usize) {
            let (word, bit) = (&mut states[next as usize / 64], 1 << (next % 64));
            if *word & bit == 0 {
                *word |= bit;
                stack.push(next);
            }
        }
    }
}

pub(in super::super) struct Automaton {
    transitions: Rc<Transitions>,
    /// For each step, the place of the cell that it reads; `None` for a break.
    steps: Vec<Option<u16>>,
}

impl Automaton {
    /// It reads segments of those lengths.
    pub fn new(transitions: Rc<Transitions>, segments: impl Iterator<Item = usize>) -> Self {
        let (mut steps, mut places) = (Vec::new(), 0..);
        for length in segments {
            steps.extend(places.by_ref().take(length).map(Some).chain([None]));
        }
        steps.pop();
        Self { transitions, steps }
    }

    pub(super) fn narrow(&self, markups: &mut [u32], scratch: &mut Scratch) -> Option<()> {
        let (transitions, Scratch { words: layers, numbers: stack, culprits, work, .. }) =
            (&*self.transitions, scratch);
        let (words, a_break) = (transitions.start.len(), 1 << (transitions.symbols - 1));
        *work += transitions.cost * self.steps.len();
        layers.clear();
        layers.extend_from_slice(&transitions.start);
        layers.resize(words * (self.steps.len() + 1), 0);
        for (at, step) in self.steps.iter().enumerate() {
            let (states, next) = layers[at * words..][..2 * words].split_at_mut(words);
            transitions.forwards(states, step.map_or(a_break, |place| markups[usize::from(place)]), next, stack);
            if next.iter().all(|&word| word == 0) {
                culprits.extend(
                    self.steps[..=at].iter().rev().flatten().take(CELLS_TO_BLAME).map(|&place| usize::from(place)),
                );
                return None;
            }
        }
        layers[self.steps.len() * words..]
            .iter_mut()
            .zip(&transitions.accept)
            .for_each(|(last, accept)| *last &= accept);
        for (at, step) in self.steps.iter().enumerate().rev() {
            let (states, next) = layers[at * words..][..2 * words].split_at_mut(words);
            let digits = step.map_or(a_break, |place| markups[usize::from(place)]);
            let supported = transitions.backwards(states, digits, next, stack);
            if supported == 0 {
                return None;
            } else if let Some(place) = step {
                markups[usize::from(*place)] = supported;
            }
        }
        Some(())
    }
}
