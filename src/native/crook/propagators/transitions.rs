//! One step of all the runs of an automaton at once, forwards or backwards.

use super::super::bits::bits;
use super::super::lists::Lists;
use super::nfa::Nfa;

/// The moves of an automaton, which all its lines share. A set of states has a bit for each.
pub(in super::super) struct Transitions {
    pub(super) start: Vec<u64>,
    pub(super) accept: Vec<u64>,
    pub(super) state_count: usize,
    /// The digits and the break.
    pub(super) symbols: usize,
    /// What one step may cost.
    pub(super) cost: usize,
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
        Self { state_count: count, start, accept, symbols, cost: count + nfa.moves.len() + nfa.skips.len(), moves }
    }

    pub(super) fn digit_count(&self) -> usize {
        self.symbols - 1
    }

    pub(super) fn accepts(&self, state: usize) -> bool {
        self.accept[state / 64] >> (state % 64) & 1 != 0
    }

    /// `None` if it has skips, which [`Transitions::try_each_move`] would miss.
    pub(super) fn start_states(&self) -> Option<Vec<usize>> {
        let has_skips = matches!(&self.moves, Moves::Listed(listed) if !listed.skips_from.is_empty());
        let states = (0..).zip(&self.start).flat_map(|(word, &states)| bits(states).map(move |bit| word * 64 + bit));
        (!has_skips).then(|| states.collect())
    }

    /// Shows each way to leave a state on some of the digits, as those digits and the next state.
    pub(super) fn try_each_move(
        &self,
        state: usize,
        digits: u32,
        visit: &mut dyn FnMut(u32, usize) -> Option<()>,
    ) -> Option<()> {
        match &self.moves {
            Moves::Tabled(table) => bits(digits).try_for_each(|digit| {
                bits(table[state * self.symbols + digit]).try_for_each(|next| visit(1 << digit, next))
            }),
            Moves::Listed(listed) => {
                listed.moves.get(state).iter().try_for_each(|&(on, next)| visit(on & digits, next as usize))
            }
        }
    }

    /// Puts into `next`, which is empty, the states that follow `states` on some of the digits.
    #[inline]
    pub(super) fn forwards(&self, states: &[u64], digits: u32, next: &mut [u64], stack: &mut Vec<u32>) {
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
    pub(super) fn backwards(&self, states: &mut [u64], digits: u32, next: &mut [u64], stack: &mut Vec<u32>) -> u32 {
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
