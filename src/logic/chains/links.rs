//! A position's candidates, numbered densely, and the links between them in the order that chains follow them.

use crate::logic::{
    bits::{bits, lowest, two},
    position::{Candidate, Position},
};

/// A candidate's number: in reading order, digits ascending.
pub type Id = u16;

/// The claim that a candidate is true (on) or false (off).
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Node(u16);

impl Node {
    #[inline]
    pub fn on(id: Id) -> Self {
        Self(id << 1)
    }

    #[inline]
    pub fn off(id: Id) -> Self {
        Self(id << 1 | 1)
    }

    #[inline]
    pub fn id(self) -> Id {
        self.0 >> 1
    }

    #[inline]
    pub fn is_on(self) -> bool {
        self.0 & 1 == 0
    }

    #[inline]
    pub fn opposite(self) -> Self {
        Self(self.0 ^ 1)
    }

    #[inline]
    pub fn index(self) -> usize {
        self.0.into()
    }
}

/// Which links to follow.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Reach {
    Cell,
    Houses,
    Both,
}

/// For each candidate, a list of what lies in its own cell followed by what lies in its houses.
pub struct Lists<T> {
    items: Vec<T>,
    /// Where each half of each list starts, and where the last one ends.
    bounds: Vec<u32>,
}

impl<T> Lists<T> {
    fn new(candidates: usize) -> Self {
        let mut bounds = Vec::with_capacity(2 * candidates + 1);
        bounds.push(0);
        Self { items: Vec::with_capacity(8 * candidates), bounds }
    }

    fn push_half(&mut self, items: impl IntoIterator<Item = T>) {
        self.items.extend(items);
        self.bounds.push(self.items.len() as u32);
    }

    #[inline]
    pub fn of(&self, id: Id, reach: Reach) -> &[T] {
        let first = 2 * usize::from(id);
        let start = self.bounds[first + usize::from(reach == Reach::Houses)];
        let end = self.bounds[first + 2 - usize::from(reach == Reach::Cell)];
        &self.items[start as usize..end as usize]
    }
}

/// A mask of [`Position::options`] in which a candidate has a bit.
#[derive(Clone, Copy)]
pub struct Membership {
    pub choice: u32,
    pub bit: u32,
}

pub struct Links {
    pub candidates: Vec<Candidate>,
    /// The candidates that are false if this one is true.
    pub weak: Lists<Id>,
    /// The candidates that are true if this one is false.
    pub strong: Lists<Id>,
    pub choices: Lists<Membership>,
    /// The candidate behind each bit of each choice.
    members: Vec<Id>,
    size: usize,
}

impl Links {
    /// Whether the position's candidates and choices are few enough to number. Only a vast board has more.
    pub fn can_hold(position: &Position) -> bool {
        position.options.len() <= usize::from(u16::MAX) && position.empty * position.board.size < 1 << 15
    }

    pub fn new(position: &Position) -> Self {
        let candidates = position.among(position.board.cells(), !0);
        let (size, count) = (position.board.size, candidates.len());
        let members = vec![0; position.options.len() * size];
        let (weak, strong, choices) = (Lists::new(count), Lists::new(count), Lists::new(count));
        let mut links = Self { candidates, weak, strong, choices, members, size };
        links.ids().for_each(|id| links.enrol(position, id));
        links.ids().for_each(|id| links.connect(position, id));
        links
    }

    fn enrol(&mut self, position: &Position, id: Id) {
        let Candidate { cell, digit } = self.candidate(id);
        let homes = position.board.homes[cell].iter();
        self.choices.push_half([Membership { choice: cell as u32, bit: 1 << digit }]);
        self.choices.push_half(
            homes.map(|home| Membership { choice: position.place_index(home.house, digit) as u32, bit: home.bit }),
        );
        for membership in self.choices.of(id, Reach::Both) {
            self.members[membership.choice as usize * self.size + lowest(membership.bit)] = id;
        }
    }

    fn connect(&mut self, position: &Position, id: Id) {
        let Candidate { cell, digit } = self.candidate(id);
        let member = |choice: usize, bit: usize| self.members[choice * self.size + bit];
        self.weak.push_half(bits(position.candidates(cell) & !(1 << digit)).map(|other| member(cell, other)));
        let peers = position.board.peers(cell).iter().filter(|&&peer| position.has(peer, digit));
        self.weak.push_half(peers.map(|&peer| member(peer, digit)));
        for reach in [Reach::Cell, Reach::Houses] {
            let start = self.strong.items.len();
            for &Membership { choice, bit } in self.choices.of(id, reach) {
                let options = position.options[choice as usize];
                let partner = two(options).then(|| member(choice as usize, lowest(options & !bit)));
                let partner = partner.filter(|partner| !self.strong.items[start..].contains(partner));
                self.strong.items.extend(partner);
            }
            self.strong.push_half([]);
        }
    }

    pub fn ids(&self) -> std::ops::Range<Id> {
        0..self.candidates.len() as Id
    }

    /// One more than the highest index of a node.
    pub fn nodes(&self) -> usize {
        2 * self.candidates.len()
    }

    #[inline]
    pub fn candidate(&self, id: Id) -> Candidate {
        self.candidates[usize::from(id)]
    }

    pub fn id(&self, candidate: Candidate) -> Id {
        self.member(candidate.cell, candidate.digit)
    }

    #[inline]
    pub fn member(&self, choice: usize, bit: usize) -> Id {
        self.members[choice * self.size + bit]
    }

    /// The candidates behind those bits of a choice.
    #[inline]
    pub fn members(&self, choice: usize, mask: u32) -> impl Iterator<Item = Id> + Clone + '_ {
        bits(mask).map(move |bit| self.member(choice, bit))
    }
}
