//! A machine or a pattern as an automaton over markups. A break is read as one further digit, after the board's last.

use crate::puzzle::{Digits, Machine, Node};
use std::collections::HashMap;

#[derive(Default)]
pub(in super::super) struct Nfa {
    pub(super) state_count: usize,
    pub(super) start: Vec<usize>,
    pub(super) accept: Vec<usize>,
    /// A state, the digits on which it may be left, and the next state.
    pub(super) moves: Vec<(usize, u32, usize)>,
    /// Moves that read nothing.
    pub(super) skips: Vec<(usize, usize)>,
}

impl Nfa {
    /// Only the states that the machine mentions get a number.
    pub fn of_machine(machine: &Machine, size: usize, markup: &dyn Fn(Digits) -> u32) -> Self {
        let (stated, mentions) = (machine.state_count(), machine.moves().len() + machine.breaks().len() + 1);
        let mut numbers = HashMap::new();
        let mut number = |state: u32| {
            let next = numbers.len();
            if stated <= mentions { state as usize } else { *numbers.entry(state).or_insert(next) }
        };
        let breaks = machine.breaks().iter().map(|&(from, to)| (from, 1 << size, to));
        let moves = machine.moves().iter().map(|&(from, digits, to)| (from, markup(digits), to)).chain(breaks);
        let moves = moves.map(|(from, digits, to)| (number(from), digits, number(to))).collect();
        let [start, accept] =
            [machine.start(), machine.accept()].map(|states| states.iter().map(|&state| number(state)).collect());
        let state_count = if stated <= mentions { stated } else { numbers.len().max(1) };
        Self { state_count, start, accept, moves, skips: Vec::new() }
    }

    pub fn of_pattern(tree: &Node, markup: &dyn Fn(Digits) -> u32) -> Self {
        let mut nfa = Self { state_count: 1, start: vec![0], ..Self::default() };
        let end = nfa.add(tree, 0, markup);
        Self { accept: vec![end], ..nfa }
    }

    fn new_state(&mut self) -> usize {
        self.state_count += 1;
        self.state_count - 1
    }

    /// Adds the ways to match `node` from a state, and returns where they end. None of them leads back into `from`.
    fn add(&mut self, node: &Node, from: usize, markup: &dyn Fn(Digits) -> u32) -> usize {
        match node {
            Node::Digit(digits) => {
                let end = self.new_state();
                self.moves.push((from, markup(*digits), end));
                end
            }
            Node::Sequence(parts) => parts.iter().fold(from, |at, part| self.add(part, at, markup)),
            Node::Either(options) => {
                let end = self.new_state();
                for option in options {
                    let last = self.add(option, from, markup);
                    self.skips.push((last, end));
                }
                end
            }
            Node::Repeat { part, least, most } => {
                let mut at = (0..*least).fold(from, |at, _| self.add(part, at, markup));
                if *most == Some(*least) {
                    return at;
                }
                let end = self.new_state();
                self.skips.push((at, end));
                // Without a limit there is one further copy, which starts where it ends.
                for _ in *least..most.unwrap_or(least + 1) {
                    at = self.add(part, if most.is_some() { at } else { end }, markup);
                    self.skips.push((at, end));
                }
                end
            }
        }
    }
}
