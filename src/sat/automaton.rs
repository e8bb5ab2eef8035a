//! Machines, patterns and tables as one sort of nondeterministic automaton.

use crate::puzzle::{Digits, Machine, Node};
use std::collections::HashSet;

pub(super) type State = u32;

#[derive(Default)]
pub(super) struct Automaton {
    pub start: Vec<State>,
    pub states: Vec<Exits>,
}

/// The ways out of one state.
#[derive(Clone, Default)]
pub(super) struct Exits {
    pub accepts: bool,
    /// The digits are at face value.
    pub moves: Vec<(Digits, State)>,
    /// Taken between two segments.
    breaks: Vec<State>,
    /// Taken at any time, without reading anything.
    skips: Vec<State>,
}

impl Automaton {
    pub fn of_machine(machine: &Machine) -> Self {
        let mut states = vec![Exits::default(); machine.state_count()];
        machine.accept().iter().for_each(|&state| states[state as usize].accepts = true);
        machine.moves().iter().for_each(|&(from, digits, to)| states[from as usize].moves.push((digits, to)));
        machine.breaks().iter().for_each(|&(from, to)| states[from as usize].breaks.push(to));
        Self { start: machine.start().to_vec(), states }
    }

    /// A tree in which rows with the same beginning share their states.
    pub fn of_table(rows: &[Vec<u8>]) -> Self {
        let mut tree = Self { start: vec![0], states: vec![Exits::default()] };
        for row in rows {
            let mut state = 0;
            for digit in row.iter().map(|&digit| Digits::only(digit)) {
                if tree.states[state].moves.last().is_none_or(|&(last, _)| last != digit) {
                    let next = tree.add(Exits::default());
                    tree.states[state].moves.push((digit, next));
                }
                state = tree.states[state].moves.last().map_or(0, |&(_, next)| next as usize);
            }
            tree.states[state].accepts = true;
        }
        tree
    }

    pub fn of_pattern(tree: &Node) -> Self {
        let mut automaton = Self::default();
        let end = automaton.add(Exits { accepts: true, ..Exits::default() });
        automaton.start = vec![automaton.before(tree, end)];
        automaton
    }

    /// Adds a state from which the stretches that match the node lead to `next`.
    fn before(&mut self, node: &Node, next: State) -> State {
        match node {
            Node::Digit(digits) => self.add(Exits { moves: vec![(*digits, next)], ..Exits::default() }),
            Node::Sequence(parts) => parts.iter().rfold(next, |next, part| self.before(part, next)),
            Node::Either(options) => {
                let skips = options.iter().map(|option| self.before(option, next)).collect();
                self.fork(skips)
            }
            Node::Repeat { part, least, most } => {
                let optional = match most {
                    Some(most) => (*least..*most).fold(next, |rest, _| {
                        let once_more = self.before(part, rest);
                        self.fork(vec![once_more, next])
                    }),
                    None => {
                        let hub = self.fork(vec![next]);
                        let once_more = self.before(part, hub);
                        self.states[hub as usize].skips.push(once_more);
                        hub
                    }
                };
                (0..*least).fold(optional, |rest, _| self.before(part, rest))
            }
        }
    }

    fn fork(&mut self, skips: Vec<State>) -> State {
        self.add(Exits { skips, ..Exits::default() })
    }

    fn add(&mut self, exits: Exits) -> State {
        self.states.push(exits);
        self.states.len() as State - 1
    }

    /// Where a run in one of the states may be after one break. A state may come twice.
    pub fn after_break(&self, states: &[State]) -> Vec<State> {
        states.iter().flat_map(|&state| &self.states[state as usize].breaks).copied().collect()
    }

    /// The states, and all to which they may skip.
    pub fn with_skips(&self, mut states: Vec<State>) -> Vec<State> {
        if states.iter().all(|&state| self.states[state as usize].skips.is_empty()) {
            return states;
        }
        let (mut seen, mut done) = (HashSet::<State>::from_iter(states.iter().copied()), 0);
        while let Some(&state) = states.get(done) {
            states.extend(self.states[state as usize].skips.iter().filter(|&&next| seen.insert(next)));
            done += 1;
        }
        states
    }
}
