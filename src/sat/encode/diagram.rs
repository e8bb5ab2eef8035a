//! An automaton unrolled along its cells: a graph with a layer of moves for each cell.

use super::encoder::Encoder;
use crate::sat::automaton::{Automaton, State};
use crate::sat::limits::{Abandoned, Encoded, STEPS_A_LITERAL};
use crate::sat::primitive::{Line, Mask, bits};
use itertools::Itertools;
use std::collections::hash_map::Entry;
use std::collections::{BTreeMap, HashMap};
use std::hash::Hash;

/// A diagram may have this many moves before it is reduced, which take a quarter of a gigabyte.
const MOST_MOVES: usize = 10_000_000;

/// The nodes before each layer are numbered from 0, and so are those after it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Move {
    pub from: usize,
    pub to: usize,
    pub digits: Mask,
}

/// The lines that are accepted are the ways from the one first node to the one last. Every move lies on such a way,
/// and each layer is in ascending order.
pub(super) struct Diagram {
    pub layers: Vec<Vec<Move>>,
}

impl Diagram {
    /// Over the cells' candidates.
    pub fn unroll(encoder: &mut Encoder, line: &Line) -> Encoded<Self> {
        let automaton = &*line.automaton;
        // How many breaks come before each cell, and after the last.
        let mut breaks = Vec::new();
        let mut pending = 0;
        for segment in &line.segments {
            segment.iter().for_each(|_| breaks.push(std::mem::take(&mut pending)));
            pending += 1;
        }
        breaks.push(pending - 1);

        let start = onwards(encoder, automaton, automaton.start.clone(), breaks[0])?;
        let mut reached = start.into_iter().map(|state| (state, 0)).collect_vec();
        let (mut layers, mut room) = (Vec::new(), MOST_MOVES);
        for (&cell, &breaks) in line.segments.iter().flatten().zip(&breaks[1..]) {
            let (mut layer, mut nodes, mut targets) = (Vec::new(), Numbering::default(), HashMap::new());
            for &(state, from) in &reached {
                let moves = &automaton.states[state as usize].moves;
                encoder.spend(moves.len().div_ceil(STEPS_A_LITERAL))?;
                for &(digits, next) in moves {
                    let digits = encoder.geometry.mask(digits) & encoder.candidates[cell];
                    if digits == 0 {
                        continue;
                    }
                    if let Entry::Vacant(unknown) = targets.entry(next) {
                        let states = onwards(encoder, automaton, vec![next], breaks)?;
                        unknown.insert(states.into_iter().map(|state| nodes.number(state)).collect_vec());
                    }
                    encoder.spend(targets[&next].len() / 2)?;
                    room = room.checked_sub(targets[&next].len()).ok_or(Abandoned::TooLarge)?;
                    layer.extend(targets[&next].iter().map(|&to| Move { from, to, digits }));
                }
            }
            reached = nodes.items.into_iter().zip(0..).collect();
            layers.push(layer);
        }
        let accepts = reached.iter().map(|&(state, _)| automaton.states[state as usize].accepts);
        Ok(Self::reduced(layers, accepts.collect()))
    }

    /// The same lines, with at most one move from each node on each digit.
    pub fn deterministic(&self, encoder: &mut Encoder) -> Encoded<Self> {
        let (mut reached, mut layers) = (vec![vec![0]], Vec::new());
        for moves in &self.layers {
            let (mut layer, mut nodes) = (Vec::new(), Numbering::default());
            for (from, members) in reached.iter().enumerate() {
                let mut targets = BTreeMap::<usize, Vec<usize>>::new();
                for &member in members {
                    let onwards = &moves[moves.partition_point(|each| each.from < member)..];
                    for each in onwards.iter().take_while(|each| each.from == member) {
                        encoder.spend(each.digits.count_ones() as usize)?;
                        bits(each.digits).for_each(|bit| targets.entry(bit).or_default().push(each.to));
                    }
                }
                for (bit, members) in targets {
                    let to = nodes.number(members.into_iter().sorted_unstable().dedup().collect_vec());
                    layer.push(Move { from, to, digits: 1 << bit });
                }
            }
            reached = nodes.items;
            layers.push(layer);
        }
        Ok(Self::reduced(layers, vec![true; reached.len()]))
    }

    /// Drops the nodes that lead to no accepting end, and merges those that have the same moves.
    fn reduced(mut layers: Vec<Vec<Move>>, accepts: Vec<bool>) -> Self {
        let mut renamed = accepts.into_iter().map(|accepts| accepts.then_some(0)).collect_vec();
        for layer in layers.iter_mut().rev() {
            let rename = |each: &Move| Some(Move { to: (*renamed.get(each.to)?)?, ..*each });
            let join = |a: Move, b: Move| match (a.from, a.to) == (b.from, b.to) {
                true => Ok(Move { digits: a.digits | b.digits, ..a }),
                false => Err((a, b)),
            };
            let live = layer.iter().filter_map(rename).sorted_unstable().coalesce(join).collect_vec();
            let mut futures = Numbering::default();
            renamed = vec![None; live.last().map_or(0, |last| last.from + 1)];
            for moves in live.chunk_by(|a, b| a.from == b.from) {
                let future = moves.iter().map(|each| (each.to, each.digits)).collect_vec();
                renamed[moves[0].from] = Some(futures.number(future));
            }
            layer.clear();
            for (from, future) in futures.items.into_iter().enumerate() {
                layer.extend(future.into_iter().map(|(to, digits)| Move { from, to, digits }));
            }
        }
        Self { layers }
    }
}

/// Where a run in one of the states may stand after that many breaks, ready to read a digit or to accept.
fn onwards(encoder: &mut Encoder, automaton: &Automaton, mut states: Vec<State>, breaks: usize) -> Encoded<Vec<State>> {
    for _ in 0..breaks {
        states = automaton.after_break(&states);
        encoder.spend(1 + states.len() / STEPS_A_LITERAL)?;
        states.sort_unstable();
        states.dedup();
    }
    states = automaton.with_skips(states);
    encoder.spend(states.len().div_ceil(2))?;
    states.retain(|&state| {
        let exits = &automaton.states[state as usize];
        exits.accepts || !exits.moves.is_empty()
    });
    Ok(states)
}

/// Numbers things from 0 as they first appear.
#[derive(Default)]
struct Numbering<T> {
    items: Vec<T>,
    numbers: HashMap<T, usize>,
}

impl<T: Clone + Eq + Hash> Numbering<T> {
    fn number(&mut self, item: T) -> usize {
        *self.numbers.entry(item).or_insert_with_key(|item| {
            self.items.push(item.clone());
            self.items.len() - 1
        })
    }
}
