//! Diagrams that a formula states for a table, a pattern or a machine.
//!
//! A diagram has a layer of moves for each cell of the constraint. The *walk* of a grid begins at node 0, and in each
//! layer takes the first move from its node that lists the cell's digit. If some layer has none, there is no walk.
//! A diagram is accepted only if every line of digits that obeys the constraint has a walk.

use super::facts::{Fact, Supposition, WalkFact};
use super::lines::{Flaw, TOO_LARGE};
use crate::puzzle::{Cell, Constraint, Digits, Machine, Node};
use itertools::Itertools;
use std::collections::BTreeSet;

/// All the diagrams of a formula may take this many steps to check.
pub(super) const MOST_STEPS: usize = 400_000_000;

/// A node before the layer, the digits, and a node after it.
type Move = (u32, Digits, u32);

/// How many digits have been read, and the node to which they lead. With `None` they have no walk.
type Spot = (usize, Option<u32>);

const START: Spot = (0, Some(0));

pub(super) struct Diagram {
    /// Where the constraint holds.
    pub scope: usize,
    cells: Vec<Cell>,
    /// Each in the order of the nodes that its moves leave.
    layers: Vec<Vec<Move>>,
}

impl Diagram {
    pub fn new(scope: usize, rule: &Constraint, json: &str, digits: Digits, steps: &mut usize) -> Result<Self, Flaw> {
        let layers: Vec<Vec<Move>> = serde_json::from_str(json).map_err(|_| "the diagram is not lists of moves")?;
        let diagram = Self { scope, cells: rule.cells(), layers };
        let is_in_order = |moves: &Vec<Move>| moves.is_sorted_by_key(|&(from, ..)| from);
        if diagram.layers.len() != diagram.cells.len() || !diagram.layers.iter().all(is_in_order) {
            return Err("the diagram needs a layer for each cell, with its moves in order".into());
        }
        let mut reader = Reader { diagram: &diagram, digits, steps };
        let ends = match rule {
            Constraint::Table { allowed, .. } => reader.table(allowed)?,
            Constraint::Regex { pattern, .. } => reader.pattern(pattern.tree(), BTreeSet::from([START]))?,
            Constraint::Automaton { segments, machine, .. } => reader.machine(machine, segments)?,
            _ => return Err("the rule is no table, pattern or machine".into()),
        };
        if ends.contains(&(diagram.cells.len(), None)) {
            return Err("the diagram has no walk for some digits that its rule allows".into());
        }
        Ok(diagram)
    }

    fn moves_from(&self, layer: usize, node: u32) -> &[Move] {
        let moves = &self.layers[layer];
        &moves[moves.partition_point(|&(from, ..)| from < node)..moves.partition_point(|&(from, ..)| from <= node)]
    }

    /// Whether the supposition leaves the walk no move in some layer. It `must_exist` where the constraint holds.
    pub fn refute(&self, index: usize, must_exist: bool, supposed: &Supposition) -> bool {
        let supposed_to_be = |wanted: bool| {
            let about = |&(fact, truth): &(Fact, bool)| match fact {
                Fact::Walk(of, fact) if of == index && truth == wanted => Some(fact),
                _ => None,
            };
            BTreeSet::from_iter(supposed.facts.iter().filter_map(about))
        };
        let (trues, falses) = (supposed_to_be(true), supposed_to_be(false));
        let has_no_move = |layer: usize| {
            let mut moves = &self.layers[layer][..];
            for fact in &trues {
                if let WalkFact::Passes(at, from) | WalkFact::Takes(at, from, _) = *fact
                    && at == layer
                {
                    moves = self.moves_from(layer, from);
                }
            }
            !moves.iter().any(|&(from, digits, to)| {
                let made =
                    [WalkFact::Passes(layer, from), WalkFact::Takes(layer, from, to), WalkFact::Passes(layer + 1, to)];
                let is_settled = |fact: &&WalkFact| match **fact {
                    WalkFact::Passes(at, _) => at == layer || at == layer + 1,
                    WalkFact::Takes(at, ..) => at == layer,
                };
                trues.iter().filter(is_settled).all(|fact| made.contains(fact))
                    && !made.iter().any(|fact| falses.contains(fact))
                    && !(supposed.digits(self.cells[layer]) & digits).is_empty()
            })
        };
        let layer_of = |fact: &WalkFact| if let WalkFact::Takes(layer, ..) = *fact { Some(layer) } else { None };
        let layers = trues.iter().chain(&falses).find_map(layer_of).map_or(0..self.layers.len(), |at| at..at + 1);
        (must_exist || !trues.is_empty()) && layers.into_iter().any(has_no_move)
    }

    pub fn layer_count(&self) -> usize {
        self.layers.len()
    }
}

/// Finds where all the lines that a constraint allows lead in a diagram.
struct Reader<'a> {
    diagram: &'a Diagram,
    /// Those of the board.
    digits: Digits,
    steps: &'a mut usize,
}

impl Reader<'_> {
    fn spend(&mut self, steps: usize) -> Result<(), Flaw> {
        *self.steps = self.steps.checked_sub(steps).ok_or_else(|| format!("the diagrams {TOO_LARGE}"))?;
        Ok(())
    }

    /// Where one more cell leads if it holds any of the digits. There is none after the last.
    fn after(&mut self, (layer, node): Spot, digits: Digits) -> Result<Vec<Spot>, Flaw> {
        if layer == self.diagram.layers.len() {
            return Ok(Vec::new());
        }
        let moves = node.map_or(&[][..], |node| self.diagram.moves_from(layer, node));
        self.spend(1 + moves.len())?;
        let next = |digit| moves.iter().find(|(_, listed, _)| listed.contains(digit)).map(|&(.., to)| to);
        Ok((digits & self.digits).iter().map(|digit| (layer + 1, next(digit))).dedup().collect())
    }

    fn table(&mut self, rows: &[Vec<u8>]) -> Result<BTreeSet<Spot>, Flaw> {
        let end =
            |row: &Vec<u8>| row.iter().try_fold(START, |spot, &digit| Ok(self.after(spot, Digits::only(digit))?[0]));
        rows.iter().map(end).collect()
    }

    /// Where the stretches that match the node lead from those spots.
    fn pattern(&mut self, node: &Node, mut spots: BTreeSet<Spot>) -> Result<BTreeSet<Spot>, Flaw> {
        self.spend(1 + spots.len())?;
        match node {
            Node::Digit(digits) => spots.into_iter().map(|spot| self.after(spot, *digits)).flatten_ok().collect(),
            Node::Sequence(parts) => parts.iter().try_fold(spots, |spots, part| self.pattern(part, spots)),
            Node::Either(options) => {
                options.iter().map(|option| self.pattern(option, spots.clone())).flatten_ok().collect()
            }
            Node::Repeat { part, least, most } => {
                spots = (0..*least).try_fold(spots, |spots, _| self.pattern(part, spots))?;
                let mut newest = spots.clone();
                for _ in *least..most.unwrap_or(usize::MAX) {
                    if newest.is_empty() {
                        break;
                    }
                    newest = self.pattern(part, newest)?;
                    newest.retain(|&spot| spots.insert(spot));
                }
                Ok(spots)
            }
        }
    }

    fn machine(&mut self, machine: &Machine, segments: &[Vec<Cell>]) -> Result<BTreeSet<Spot>, Flaw> {
        let mut runs = BTreeSet::from_iter(machine.start().iter().map(|&state| (state, START)));
        for (number, segment) in segments.iter().enumerate() {
            if number > 0 {
                for (state, spot) in std::mem::take(&mut runs) {
                    let breaks = &machine.breaks()[machine.breaks().partition_point(|&(from, _)| from < state)..];
                    for &(_, next) in breaks.iter().take_while(|&&(from, _)| from == state) {
                        self.spend(1)?;
                        runs.insert((next, spot));
                    }
                }
            }
            for _ in segment {
                for (state, spot) in std::mem::take(&mut runs) {
                    let moves = &machine.moves()[machine.moves().partition_point(|&(from, ..)| from < state)..];
                    for &(_, digits, next) in moves.iter().take_while(|&&(from, ..)| from == state) {
                        runs.extend(self.after(spot, digits)?.into_iter().map(|spot| (next, spot)));
                    }
                }
            }
        }
        let accepted = runs.into_iter().filter(|(state, _)| machine.accept().binary_search(state).is_ok());
        Ok(accepted.map(|(_, spot)| spot).collect())
    }
}
