//! An automaton over a line. A sweep forwards finds the states that each step can reach, and a sweep backwards keeps
//! the digits that lead on to acceptance. If no cell comes twice, that strikes all that is impossible.

use super::diagram::Diagram;
use super::scratch::Scratch;
use super::transitions::Transitions;
use std::rc::Rc;

/// Where all runs are lost, so many cells up to that one take the blame.
const CELLS_TO_BLAME: usize = 8;

pub(in super::super) struct Automaton {
    transitions: Rc<Transitions>,
    /// For each step, the place of the cell that it reads; `None` for a break.
    steps: Vec<Option<u16>>,
}

impl Automaton {
    /// It reads segments of those lengths.
    pub fn new(transitions: Rc<Transitions>, segments: &[usize]) -> Self {
        let (mut steps, mut places) = (Vec::new(), 0..);
        for &length in segments {
            steps.extend(places.by_ref().take(length).map(Some).chain([None]));
        }
        steps.pop();
        Self { transitions, steps }
    }

    /// The same rule for cells that differ and have these markups; `None` if that takes more than the `steps` left.
    pub(super) fn without_repeats(&self, markups: &[u32], steps: &mut usize) -> Option<Diagram> {
        (self.steps.len() == markups.len()).then(|| Diagram::new(&self.transitions, markups, steps))?
    }

    pub(super) fn cost(&self) -> usize {
        self.transitions.cost * self.steps.len()
    }

    pub(super) fn narrow(&self, markups: &mut [u32], scratch: &mut Scratch) -> Option<()> {
        let (transitions, Scratch { words: layers, numbers: stack, culprits, work, .. }) =
            (&*self.transitions, scratch);
        let (words, a_break) = (transitions.start.len(), 1 << (transitions.symbols - 1));
        *work += self.cost();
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
