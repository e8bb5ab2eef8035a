//! Follows one supposition as far as it goes, and counts the nodes that each result rests on.

use super::{
    links::{Id, Links, Membership, Node, Reach},
    plus::{self, Pattern},
};
use crate::logic::{
    Technique,
    bits::{lowest, one},
    position::Position,
};

const UNKNOWN: u16 = u16::MAX;

#[derive(Clone, Copy)]
pub enum Cause {
    Supposed,
    /// The fact at this index is a true candidate that rules this one out.
    Rival(u16),
    /// The rest of this choice is false.
    LastOption(u16),
    /// The pattern at this index removes it.
    Pattern(u16),
}

#[derive(Clone, Copy)]
pub struct Fact {
    pub node: Node,
    pub cause: Cause,
    /// How many nodes it rests on, itself included.
    pub count: u16,
    /// Its row of `ancestors`, which may lack its own bit.
    row: u16,
}

/// A first-in first-out queue of indices of facts.
#[derive(Default)]
struct Queue {
    items: Vec<u16>,
    next: usize,
}

impl Queue {
    #[inline]
    fn pop(&mut self) -> Option<u16> {
        let item = *self.items.get(self.next)?;
        self.next += 1;
        Some(item)
    }

    fn clear(&mut self) {
        self.items.clear();
        self.next = 0;
    }
}

/// Stops a propagation; the last fact is then the opposite of an earlier one.
struct Contradiction;

pub struct Propagator<'a> {
    pub position: &'a Position,
    pub links: &'a Links,
    family: Technique,
    reach: Reach,
    /// The position without the false candidates that have been followed up.
    working: Position,
    /// In order of discovery.
    pub facts: Vec<Fact>,
    pub patterns: Vec<Pattern>,
    /// For each node, its index among the facts.
    slots: Vec<u16>,
    on_queue: Queue,
    off_queue: Queue,
    /// Sets of facts, `words` to a row. A false candidate shares the row of what ruled it out.
    ancestors: Vec<u64>,
    words: usize,
    /// The largest count of a fact whose consequences can still be part of a small enough step.
    useful_count: u16,
    /// How many queued facts are within that count.
    useful: usize,
}

impl<'a> Propagator<'a> {
    pub fn new(position: &'a Position, links: &'a Links, family: Technique) -> Self {
        Self {
            position,
            links,
            family,
            reach: if family == Technique::Nishio { Reach::Houses } else { Reach::Both },
            working: position.clone(),
            facts: Vec::new(),
            patterns: Vec::new(),
            slots: vec![UNKNOWN; links.nodes()],
            on_queue: Queue::default(),
            off_queue: Queue::default(),
            ancestors: Vec::new(),
            words: links.candidates.len() / 64 + 1,
            useful_count: 0,
            useful: 0,
        }
    }

    /// Returns the indices of the two facts that contradict each other, if it comes to that; the second is the last.
    /// Stops early once nothing more can be part of a step of size `largest` or less.
    pub fn run(&mut self, supposed: Node, largest: usize) -> Option<[usize; 2]> {
        self.reset(largest);
        self.ancestors.resize(self.words, 0);
        self.record(Fact { node: supposed, cause: Cause::Supposed, count: 1, row: 0 });
        self.spread().err()?;
        let last = self.facts.len() - 1;
        Some([self.slot(self.facts[last].node.opposite())?, last])
    }

    fn reset(&mut self, largest: usize) {
        self.facts.drain(..).for_each(|fact| self.slots[fact.node.index()] = UNKNOWN);
        self.working.options.copy_from_slice(&self.position.options);
        self.patterns.clear();
        self.ancestors.clear();
        self.on_queue.clear();
        self.off_queue.clear();
        self.useful = 0;
        // A pattern found late may rest on early facts alone, so with patterns no fact is safe to give up on.
        let largest = if self.family == Technique::DynamicChainsPlus { usize::MAX } else { largest };
        self.useful_count = largest.saturating_sub(2).try_into().unwrap_or(u16::MAX);
    }

    fn spread(&mut self) -> Result<(), Contradiction> {
        while self.useful > 0 || (self.family == Technique::DynamicChainsPlus && self.apply_patterns()) {
            let Some(index) = self.on_queue.pop().or_else(|| self.off_queue.pop()) else { break };
            let fact = self.facts[usize::from(index)];
            self.useful -= usize::from(fact.count <= self.useful_count);
            if fact.node.is_on() { self.follow_on(index, fact)? } else { self.follow_off(fact.node.id())? }
        }
        Ok(())
    }

    #[inline]
    fn follow_on(&mut self, index: u16, fact: Fact) -> Result<(), Contradiction> {
        self.ancestors[usize::from(fact.row) * self.words + usize::from(index / 64)] |= 1 << (index % 64);
        for &id in self.links.weak.of(fact.node.id(), self.reach) {
            let node = Node::off(id);
            if self.slot(node).is_none() {
                self.conclude(Fact { node, cause: Cause::Rival(index), count: fact.count + 1, row: fact.row })?;
            }
        }
        Ok(())
    }

    #[inline]
    fn follow_off(&mut self, id: Id) -> Result<(), Contradiction> {
        let is_dynamic = self.family != Technique::MultipleChains;
        for &Membership { choice, bit } in self.links.choices.of(id, self.reach) {
            let choice = choice as usize;
            let left = self.working.options[choice] & !bit;
            if is_dynamic {
                self.working.options[choice] = left;
            }
            if one(left) {
                let node = Node::on(self.links.member(choice, lowest(left)));
                if self.slot(node).is_none() {
                    let (row, count) = self.unite(self.links.members(choice, self.position.options[choice] & !left));
                    self.conclude(Fact { node, cause: Cause::LastOption(choice as u16), count, row })?;
                }
            }
        }
        Ok(())
    }

    /// Whether that gave anything new.
    fn apply_patterns(&mut self) -> bool {
        for pattern in plus::find(self.position, &self.working) {
            let (row, count) = self.unite(pattern.parents(self.position, self.links));
            let cause = Cause::Pattern(self.patterns.len() as u16);
            let known = self.facts.len();
            for &removed in &pattern.removals {
                let node = Node::off(self.links.id(removed));
                if self.slot(node).is_none() {
                    self.record(Fact { node, cause, count, row });
                }
            }
            if self.facts.len() > known {
                self.patterns.push(pattern);
            } else {
                self.ancestors.truncate(usize::from(row) * self.words);
            }
        }
        self.useful > 0
    }

    /// A new row for a fact whose parents are those false candidates, and that fact's count.
    #[inline]
    fn unite(&mut self, parents: impl Iterator<Item = Id>) -> (u16, u16) {
        let start = self.ancestors.len();
        self.ancestors.resize(start + self.words, 0);
        let (earlier, row) = self.ancestors.split_at_mut(start);
        let row = &mut row[..=self.facts.len() / 64];
        for parent in parents {
            let index = usize::from(self.slots[Node::off(parent).index()]);
            let theirs = &earlier[usize::from(self.facts[index].row) * self.words..];
            row.iter_mut().zip(theirs).for_each(|(word, theirs)| *word |= theirs);
            row[index / 64] |= 1 << (index % 64);
        }
        ((start / self.words) as u16, row.iter().map(|word| word.count_ones() as u16).sum::<u16>() + 1)
    }

    #[inline]
    fn conclude(&mut self, fact: Fact) -> Result<(), Contradiction> {
        self.record(fact);
        self.slot(fact.node.opposite()).map_or(Ok(()), |_| Err(Contradiction))
    }

    #[inline]
    fn record(&mut self, fact: Fact) {
        let index = self.facts.len() as u16;
        self.slots[fact.node.index()] = index;
        self.facts.push(fact);
        self.useful += usize::from(fact.count <= self.useful_count);
        if fact.node.is_on() { &mut self.on_queue } else { &mut self.off_queue }.items.push(index);
    }

    /// The index of the node among the facts.
    #[inline]
    pub fn slot(&self, node: Node) -> Option<usize> {
        Some(self.slots[node.index()]).filter(|&slot| slot != UNKNOWN).map(usize::from)
    }

    /// The indices of the facts that the one at `index` follows from.
    pub fn parents(&self, index: usize) -> Vec<usize> {
        let Fact { node, cause, .. } = self.facts[index];
        let ruled_out: Vec<Id> = match cause {
            Cause::Supposed => Vec::new(),
            Cause::Rival(parent) => return vec![parent.into()],
            Cause::LastOption(choice) => {
                self.links.members(choice.into(), self.position.options[usize::from(choice)]).collect()
            }
            Cause::Pattern(pattern) => self.patterns[usize::from(pattern)].parents(self.position, self.links).collect(),
        };
        ruled_out.into_iter().filter(|&id| id != node.id()).filter_map(|id| self.slot(Node::off(id))).collect()
    }
}
