//! A grid cut into killer cages: connected, of two to five cells, and with no digit twice.

use super::canvas::Canvas;
use super::filler::Filler;
use crate::generate::random::Random;
use crate::puzzle::{Cage, Constraint, Digits};
use itertools::Itertools;
use std::cmp::Reverse;

const LARGEST: usize = 5;
/// How often cages in which two digits could swap are cut anew.
const MENDS: usize = 10;

/// How cages are cut.
#[derive(Clone, Copy)]
pub struct Style {
    /// A new cage aims for one of these sizes.
    pub sizes: &'static [usize],
    /// How often, in per cent, it takes the cell that makes its sum most extreme. Such sums have few combinations.
    pub telling: usize,
    /// Whether two neighbours with an extreme sum get a cage of their own before all else.
    pub has_footholds: bool,
}

#[derive(Clone)]
pub struct Cages<'a> {
    canvas: &'a Canvas,
    filler: &'a Filler,
    solution: &'a [u8],
    /// For each cell, the one that stands for its cage.
    head: Vec<usize>,
    /// For each head, the digits of its cage.
    digits: Vec<Digits>,
}

impl<'a> Cages<'a> {
    /// `None` if some cell was left with no cage to join.
    pub fn new(
        canvas: &'a Canvas,
        filler: &'a Filler,
        solution: &'a [u8],
        style: Style,
        random: &mut Random,
    ) -> Option<Self> {
        let digits = solution.iter().map(|&digit| Digits::only(digit)).collect();
        let mut cages = Self { canvas, filler, solution, head: (0..solution.len()).collect(), digits };
        if style.has_footholds {
            let is_extreme = |&[one, other]: &[usize; 2]| cages.tilt(cages.held(one) | cages.held(other)) > canvas.size;
            let mut footholds = canvas.edges().filter(is_extreme).collect_vec();
            random.shuffle(&mut footholds);
            for [one, other] in footholds {
                if cages.is_alone(one) && cages.is_alone(other) {
                    cages.join(one, other);
                }
            }
        }
        Some(cages.covered(style, random)?.mended(style, random))
    }

    /// With the cages around a cell cut anew.
    pub fn recut(&self, cell: usize, style: Style, random: &mut Random) -> Option<Self> {
        Some(self.opened(cell).covered(style, random)?.mended(style, random))
    }

    /// Without the cage of this cell and those that touch the cell.
    fn opened(&self, cell: usize) -> Self {
        let near = self.canvas.neighbours[cell].iter().chain([&cell]).flat_map(|&near| self.canvas.images(near));
        let heads = near.map(|near| self.head[near]).collect_vec();
        let mut cages = self.clone();
        for freed in self.head.iter().positions(|head| heads.contains(head)) {
            (cages.head[freed], cages.digits[freed]) = (freed, Digits::only(self.solution[freed]));
        }
        cages
    }

    fn mended(mut self, style: Style, random: &mut Random) -> Self {
        for _ in 0..MENDS {
            let Some(cell) = self.swappable() else { break };
            self = self.opened(cell).covered(style, random).unwrap_or(self);
        }
        self
    }

    /// With the cages on both sides of an edge made one; `None` if they are one already, or ought not to be.
    pub fn merged(&self, [one, other]: [usize; 2]) -> Option<Self> {
        let mut cages = self.clone();
        (self.head[one] != self.head[other] && cages.join(one, other) && cages.swappable().is_none()).then_some(cages)
    }

    /// A cell of some cages in which two digits could trade places, which would make a second solution. It is the
    /// commonest flaw, and far quicker to see than for the techniques to run into.
    fn swappable(&self) -> Option<usize> {
        let can_swap = |cell: usize, other: u8| {
            let pair = Digits::only(self.solution[cell]) | Digits::only(other);
            let (mut linked, mut next) = (vec![cell], 0);
            while let Some(&cell) = linked.get(next) {
                if self.held(cell) & pair != pair {
                    return false;
                }
                let partner = self.head.iter().positions(|&head| head == self.head[cell]);
                for rival in self.filler.peers[cell].iter().copied().chain(partner) {
                    if pair.contains(self.solution[rival]) && !linked.contains(&rival) {
                        linked.push(rival);
                    }
                }
                next += 1;
            }
            true
        };
        let higher = |cell: usize| self.held(cell).iter().filter(move |&digit| digit > self.solution[cell]);
        (0..self.head.len()).find(|&cell| higher(cell).any(|other| can_swap(cell, other)))
    }

    pub fn constraints(&self) -> Vec<Constraint> {
        let cage = |head: usize| {
            let cells = self.head.iter().positions(|&own| own == head).map(|cell| self.canvas.cells[cell]);
            Constraint::Cage(Cage::new(self.digits[head].iter().map(u32::from).sum(), cells))
        };
        (0..self.head.len()).filter(|&cell| self.head[cell] == cell).map(cage).collect()
    }

    fn held(&self, cell: usize) -> Digits {
        self.digits[self.head[cell]]
    }

    /// Twice the distance of their sum from that of as many average digits.
    fn tilt(&self, digits: Digits) -> usize {
        (2 * digits.iter().map(usize::from).sum::<usize>()).abs_diff(digits.len() * (self.canvas.size + 1))
    }

    fn is_alone(&self, cell: usize) -> bool {
        self.held(cell).len() == 1
    }

    /// Gives every lone cell a cage, first those that are most hemmed in.
    fn covered(mut self, style: Style, random: &mut Random) -> Option<Self> {
        let mut lone = (0..self.head.len()).filter(|&cell| self.is_alone(cell)).collect_vec();
        random.shuffle(&mut lone);
        loop {
            let room = |&cell: &usize| self.canvas.neighbours[cell].iter().filter(|&&it| self.is_alone(it)).count();
            let Some(cell) = lone.iter().copied().min_by_key(room) else { return Some(self) };
            let size = (*random.pick(style.sizes)).min(self.canvas.size - 1);
            while self.held(cell).len() < size && self.grow(cell, style, random) {}
            if self.is_alone(cell) {
                let hosts = self.canvas.neighbours[cell].iter().sorted_by_cached_key(|&&host| self.held(host).len());
                hosts.into_iter().find(|&&host| self.join(cell, host))?;
            }
            lone.retain(|&cell| self.is_alone(cell));
        }
    }

    /// Adds a lone cell to the cage of `cell`, if any will do.
    fn grow(&mut self, cell: usize, style: Style, random: &mut Random) -> bool {
        let members = self.head.iter().positions(|&head| head == self.head[cell]);
        let edges = members.flat_map(|member| self.canvas.neighbours[member].iter().map(move |&next| (member, next)));
        let mut edges = edges.filter(|&(_, next)| self.is_alone(next)).collect_vec();
        random.shuffle(&mut edges);
        if random.below(100) < style.telling {
            // A cage that stays within a box helps with the box's total.
            let region = &self.canvas.region;
            let bonus = |member: usize, next: usize| if region[member] == region[next] { self.canvas.size } else { 0 };
            edges.sort_by_cached_key(|&(member, next)| {
                Reverse(self.tilt(self.held(cell) | self.held(next)) + bonus(member, next))
            });
        }
        edges.into_iter().any(|(member, next)| self.join(member, next))
    }

    /// Makes one cage of those of two cells, and likewise of their images. Changes nothing if one would be unsound.
    fn join(&mut self, one: usize, other: usize) -> bool {
        let before = (self.canvas.period > 1).then(|| self.clone());
        for (one, other) in self.canvas.images(one).zip(self.canvas.images(other)) {
            let (kept, lost) = (self.head[one], self.head[other]);
            if kept == lost {
                continue;
            }
            // A cage with every digit would say nothing about them.
            let (both, largest) = (self.digits[kept] | self.digits[lost], LARGEST.min(self.canvas.size - 1));
            if !(self.digits[kept] & self.digits[lost]).is_empty() || both.len() > largest {
                if let Some(before) = before {
                    *self = before;
                }
                return false;
            }
            self.digits[kept] = both;
            self.head.iter_mut().filter(|head| **head == lost).for_each(|head| *head = kept);
        }
        true
    }
}
