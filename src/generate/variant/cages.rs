//! A grid cut into killer cages: connected, of two to five cells, and with no digit twice.

use super::canvas::Canvas;
use crate::generate::random::Random;
use crate::puzzle::{Cage, Constraint, Digits};
use itertools::Itertools;
use std::cmp::Reverse;

const LARGEST: usize = 5;

/// How cages are cut.
#[derive(Clone, Copy)]
pub struct Style {
    /// A new cage aims for one of these sizes.
    pub sizes: &'static [usize],
    /// How often, in per cent, it takes the cell that makes its sum most extreme. Such sums have few combinations.
    pub telling: usize,
}

#[derive(Clone)]
pub struct Cages<'a> {
    canvas: &'a Canvas,
    solution: &'a [u8],
    /// For each cell, the one that stands for its cage.
    head: Vec<usize>,
    /// For each head, the digits of its cage.
    digits: Vec<Digits>,
}

impl<'a> Cages<'a> {
    /// `None` if some cell was left with no cage to join.
    pub fn new(canvas: &'a Canvas, solution: &'a [u8], style: Style, random: &mut Random) -> Option<Self> {
        let digits = solution.iter().map(|&digit| Digits::only(digit)).collect();
        Self { canvas, solution, head: (0..solution.len()).collect(), digits }.covered(style, random)
    }

    /// With the cage of this cell and those that touch the cell cut anew.
    pub fn recut(&self, cell: usize, style: Style, random: &mut Random) -> Option<Self> {
        let near = self.canvas.neighbours[cell].iter().chain([&cell]).flat_map(|&near| self.canvas.images(near));
        let heads = near.map(|near| self.head[near]).collect_vec();
        let mut cages = self.clone();
        for freed in self.head.iter().positions(|head| heads.contains(head)) {
            (cages.head[freed], cages.digits[freed]) = (freed, Digits::only(self.solution[freed]));
        }
        cages.covered(style, random)
    }

    /// With the cages on both sides of an edge made one; `None` if they are one already, or cannot be.
    pub fn merged(&self, [one, other]: [usize; 2]) -> Option<Self> {
        let mut cages = self.clone();
        (self.head[one] != self.head[other] && cages.join(one, other)).then_some(cages)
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
                let hosts = self.canvas.neighbours[cell].iter().sorted_by_key(|&&host| self.held(host).len());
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
            let middle = self.canvas.size as i32 + 1;
            let tilt = |digits: Digits| digits.iter().map(|digit| 2 * i32::from(digit) - middle).sum::<i32>().abs();
            edges.sort_by_key(|&(_, next)| Reverse(tilt(self.held(cell) | self.held(next))));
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
                before.into_iter().for_each(|before| *self = before);
                return false;
            }
            self.digits[kept] = both;
            self.head.iter_mut().filter(|head| **head == lost).for_each(|head| *head = kept);
        }
        true
    }
}
