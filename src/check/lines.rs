//! Whether a line of digits matches a pattern, or is accepted by a machine.

use crate::puzzle::{Machine, Node, Pattern};
use std::collections::{BTreeSet, HashMap};

pub(super) fn matches(pattern: &Pattern, line: &[u8]) -> bool {
    Matcher { line, known: HashMap::new() }.ends(pattern.tree(), 0).contains(&line.len())
}

/// Places in a line, from before its first digit to after its last.
type Places = BTreeSet<usize>;

struct Matcher<'a> {
    line: &'a [u8],
    /// Without this memory, repeats inside repeats would take exponential time.
    known: HashMap<(*const Node, usize), Places>,
}

impl Matcher<'_> {
    /// Where the stretches end that begin at `start` and match the node.
    fn ends(&mut self, node: &Node, start: usize) -> Places {
        match node {
            Node::Digit(digits) => {
                self.line.get(start).filter(|&&held| digits.contains(held)).map(|_| start + 1).into_iter().collect()
            }
            Node::Sequence(parts) => parts.iter().fold(Places::from([start]), |places, part| self.after(part, &places)),
            Node::Either(options) => options.iter().flat_map(|option| self.ends(option, start)).collect(),
            Node::Repeat { part, least, most } => {
                let key = (std::ptr::from_ref(node), start);
                if !self.known.contains_key(&key) {
                    let ends = self.repeated(part, *least, most.unwrap_or(usize::MAX), start);
                    self.known.insert(key, ends);
                }
                self.known[&key].clone()
            }
        }
    }

    fn after(&mut self, node: &Node, starts: &Places) -> Places {
        starts.iter().flat_map(|&start| self.ends(node, start)).collect()
    }

    fn repeated(&mut self, part: &Node, least: usize, most: usize, start: usize) -> Places {
        let mut newest = (0..least).fold(Places::from([start]), |places, _| self.after(part, &places));
        let mut ends = newest.clone();
        for _ in least..most {
            newest = &self.after(part, &newest) - &ends;
            if newest.is_empty() {
                break;
            }
            ends.extend(&newest);
        }
        ends
    }
}

pub(super) fn accepts(machine: &Machine, segments: &[Vec<u8>]) -> bool {
    let mut states = BTreeSet::from_iter(machine.start().iter().copied());
    for (number, segment) in segments.iter().enumerate() {
        if number > 0 {
            states = machine.breaks().iter().filter(|(from, _)| states.contains(from)).map(|&(_, to)| to).collect();
        }
        for &digit in segment {
            let taken = machine.moves().iter().filter(|(from, on, _)| on.contains(digit) && states.contains(from));
            states = taken.map(|&(_, _, to)| to).collect();
        }
    }
    machine.accept().iter().any(|state| states.contains(state))
}
