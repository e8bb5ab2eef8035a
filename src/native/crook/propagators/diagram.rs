//! An automaton over cells that all differ, unrolled into a graph of only those runs that repeat no digit. That says
//! far more than the two rules do apart, but is dear to build, so only a puzzle that has proved hard gets it.

use super::super::bits::{at_most_one, bits};
use super::scratch::Scratch;
use super::sets::filled;
use super::transitions::Transitions;
use std::collections::HashMap;

/// There is a note for each state with each set of digits.
const MOST_NOTES: usize = 1 << 21;
/// A larger graph would cost more than it saves.
const MOST_EDGES: usize = 20_000;

/// Notes on a node, which otherwise are its number or the digits that all its ways to the end have.
const UNSEEN: u32 = 0;
const DEAD: u32 = u32::MAX;
/// Set beside those digits.
const ALIVE: u32 = 1 << 31;
/// The node where every run ends. The first node is unused, and the last is where every run starts.
const END: u32 = 1;

/// The digits on which a node may be left, and the next node.
type Edge = (u32, u32);

pub(in super::super) struct Diagram {
    edges: Vec<Edge>,
    /// Where each node's edges start, and where the last one's end.
    starts: Vec<u32>,
}

impl Diagram {
    /// The runs over cells with these markups. `None` if there are too many, or if the `steps` run out.
    pub(super) fn new(transitions: &Transitions, markups: &[u32], steps: &mut usize) -> Option<Self> {
        let (size, start) = (transitions.digit_count(), transitions.start_states()?);
        let notes = Some(transitions.state_count << size).filter(|&notes| notes <= MOST_NOTES)?;
        *steps = steps.checked_sub(notes / 64)?;
        let diagram = Self { edges: Vec::new(), starts: vec![0; 3] };
        let mut builder =
            Builder { transitions, markups, steps, notes: vec![UNSEEN; notes], known: HashMap::new(), diagram };
        let mut edges = Vec::new();
        start.into_iter().try_for_each(|state| builder.add_edges(state, 0, &mut edges))?;
        builder.diagram.add_node(&merged(edges));
        Some(builder.diagram)
    }

    fn add_node(&mut self, edges: &[Edge]) -> u32 {
        self.edges.extend(edges);
        self.starts.push(self.edges.len() as u32);
        self.starts.len() as u32 - 2
    }

    pub(super) fn narrow(&self, markups: &mut [u32], scratch: &mut Scratch) -> Option<()> {
        let nodes = self.starts.len() - 1;
        scratch.work += self.edges.len();
        scratch.numbers.clear();
        scratch.numbers.resize(nodes + markups.len(), UNSEEN);
        let (notes, supported) = scratch.numbers.split_at_mut(nodes);
        notes[END as usize] = ALIVE;
        let needed = Some(self.visit(nodes - 1, markups, supported, notes)).filter(|&note| note != DEAD)?;
        let needed = needed & !ALIVE & !filled(markups);
        markups.copy_from_slice(supported);
        scratch.need(0..markups.len(), needed);
        Some(())
    }

    /// Adds the digits of the ways from a node to the end to `supported`, and returns its note.
    fn visit(&self, node: usize, markups: &[u32], supported: &mut [u32], notes: &mut [u32]) -> u32 {
        let mut note = DEAD;
        for &(digits, next) in &self.edges[self.starts[node] as usize..self.starts[node + 1] as usize] {
            let (digits, next) = (digits & markups[0], next as usize);
            if digits == 0 {
                continue;
            } else if notes[next] == UNSEEN {
                notes[next] = self.visit(next, &markups[1..], &mut supported[1..], notes);
            }
            if notes[next] != DEAD {
                supported[0] |= digits;
                note &= notes[next] | if at_most_one(digits) { digits } else { 0 };
            }
        }
        note
    }
}

struct Builder<'a> {
    transitions: &'a Transitions,
    markups: &'a [u32],
    steps: &'a mut usize,
    /// The node of each state with each set of used digits.
    notes: Vec<u32>,
    /// Nodes with the same edges are one.
    known: HashMap<Vec<Edge>, u32>,
    diagram: Diagram,
}

impl Builder<'_> {
    fn add_edges(&mut self, state: usize, used: u32, edges: &mut Vec<Edge>) -> Option<()> {
        let transitions = self.transitions;
        transitions.try_each_move(state, self.markups[used.count_ones() as usize] & !used, &mut |digits, next| {
            bits(digits).try_for_each(|digit| {
                *self.steps = self.steps.checked_sub(1)?;
                let node = self.node(next, used | 1 << digit)?;
                edges.extend((node != DEAD).then_some((1 << digit, node)));
                Some(())
            })
        })
    }

    fn node(&mut self, state: usize, used: u32) -> Option<u32> {
        let at = state << self.transitions.digit_count() | used as usize;
        if used.count_ones() as usize == self.markups.len() {
            return Some(if self.transitions.accepts(state) { END } else { DEAD });
        } else if self.notes[at] == UNSEEN {
            let mut edges = Vec::new();
            self.add_edges(state, used, &mut edges)?;
            self.notes[at] = match edges.is_empty() {
                true => DEAD,
                false => *self.known.entry(merged(edges)).or_insert_with_key(|edges| self.diagram.add_node(edges)),
            };
        }
        (self.diagram.edges.len() <= MOST_EDGES).then_some(self.notes[at])
    }
}

/// One edge to each next node.
fn merged(mut edges: Vec<Edge>) -> Vec<Edge> {
    edges.sort_unstable_by_key(|&(_, next)| next);
    edges.dedup_by(|later, earlier| {
        earlier.0 |= if later.1 == earlier.1 { later.0 } else { 0 };
        later.1 == earlier.1
    });
    edges
}
