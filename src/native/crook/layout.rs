//! What stays fixed during a search: the houses and how they cross, and each cell's peers and related cells.
//!
//! Everything that a solution must decide is a *choice*: a cell chooses a digit, and a digit chooses a place in each
//! house. Choices are numbered with the cells first, then house by house. Digits count from 0 here.

use super::equation::Equation;
use super::lists::Lists;
use super::model::Model;
use super::propagators::Propagator;
use super::relation::{Relation, Supports};
use super::sight::Sight;
use crate::puzzle::Geometry;
use itertools::Itertools;
use std::collections::BTreeMap;

/// A digit in a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Candidate {
    pub cell: usize,
    pub digit: usize,
}

/// A house that a cell lies in.
#[derive(Clone, Copy, Default)]
pub(super) struct Home {
    pub house: u16,
    /// The choice of a place for the house's first digit.
    pub first_choice: u16,
    /// The cell's place in the house, as a bit.
    pub place: u32,
}

/// A relation, seen from one of its two cells.
#[derive(Clone, Copy, Default)]
pub(super) struct Link {
    pub other: u16,
    /// An index into [`Layout::supports`].
    pub supports: u32,
}

pub(super) struct Layout {
    pub geometry: Geometry,
    pub size: usize,
    /// With the engine's own cells, which follow those of the geometry.
    pub cell_count: usize,
    pub house_count: usize,
    /// As in [`Model::partitions`].
    pub partitions: usize,
    /// As in [`Model::side`].
    pub side: usize,
    pub sight: Sight,
    /// For each cell, those that it sees but shares no house with.
    pub peers: Lists<u16>,
    pub links: Lists<Link>,
    pub supports: Vec<Supports>,
    /// The cells of each house in turn.
    members: Vec<u16>,
    homes: Lists<Home>,
    /// For each pair of houses, the places of the first that lie in the second.
    overlaps: Vec<u32>,
    /// For each choice of a place, its digit and where its house starts in `members`.
    subjects: Vec<(u16, u16)>,
}

impl Layout {
    pub fn new(model: &Model) -> Self {
        let (size, cell_count, house_count) = (model.size, model.markups.len(), model.houses.len() / model.size);
        let homes = model.houses.chunks(size).enumerate().flat_map(|(house, cells)| {
            let (house, first_choice) = (house as u16, (cell_count + house * size) as u16);
            cells.iter().enumerate().map(move |(place, &cell)| (cell, Home { house, first_choice, place: 1 << place }))
        });
        let homes = Lists::new(cell_count, homes);
        let mut overlaps = vec![0; house_count * house_count];
        for homes in (0..cell_count).map(|cell| homes.get(cell)) {
            for home in homes {
                let overlaps = &mut overlaps[usize::from(home.house) * house_count..];
                homes.iter().for_each(|other| overlaps[usize::from(other.house)] |= home.place);
            }
        }
        let mut subjects = Vec::with_capacity(model.houses.len());
        for house in 0..house_count {
            subjects.extend((0..size as u16).map(|digit| (digit, (house * size) as u16)));
        }
        let members = model.houses.iter().map(|&cell| cell as u16).collect();
        let (sight, peers, (links, supports)) = (model.sight.clone(), peers(model), links(model));
        Self {
            geometry: model.geometry.clone(),
            side: model.side,
            size,
            cell_count,
            house_count,
            partitions: model.partitions,
            sight,
            peers,
            links,
            supports,
            members,
            homes,
            overlaps,
            subjects,
        }
    }

    #[inline(always)]
    pub fn choice_count(&self) -> usize {
        self.cell_count + self.members.len()
    }

    /// The choice of a place for `digit` in `house`.
    #[inline(always)]
    pub fn choice(&self, house: usize, digit: usize) -> usize {
        self.cell_count + house * self.size + digit
    }

    /// What taking the numbered option of a choice would write, and where.
    #[inline(always)]
    pub fn candidate(&self, choice: usize, option: usize) -> Candidate {
        match choice.checked_sub(self.cell_count) {
            None => Candidate { cell: choice, digit: option },
            Some(index) => {
                let (digit, start) = self.subjects[index];
                Candidate { cell: self.members[usize::from(start) + option].into(), digit: digit.into() }
            }
        }
    }

    /// The choices that have a candidate among their options.
    #[inline(always)]
    pub fn choices(&self, Candidate { cell, digit }: Candidate) -> impl Iterator<Item = usize> {
        self.homes(cell).iter().map(move |home| usize::from(home.first_choice) + digit).chain([cell])
    }

    #[inline(always)]
    pub fn cells(&self, house: usize) -> &[u16] {
        &self.members[house * self.size..][..self.size]
    }

    #[inline(always)]
    pub fn homes(&self, cell: usize) -> &[Home] {
        self.homes.get(cell)
    }

    /// The propagator of an equation on this board.
    pub fn sum(&self, equation: &Equation) -> Propagator {
        Propagator::sum(equation, |cells| self.groups(cells))
    }

    /// Splits cells into groups that see each other, so that many pairs lie within a group.
    fn groups(&self, cells: &[usize]) -> Vec<Vec<usize>> {
        let greedy = self.sight.groups(cells);
        if greedy.len() <= 2 {
            return greedy;
        }
        let by_houses = |first: usize| {
            let inside = |house| self.cells(house).iter().map(|&cell| cell.into()).filter(|cell| cells.contains(cell));
            let groups = (first..first + self.side).map(|house| inside(house).collect_vec());
            let extra = cells.iter().filter(|&&cell| cell >= self.side * self.side).map(|&cell| vec![cell]);
            groups.filter(|group| !group.is_empty()).chain(extra).collect_vec()
        };
        let ways = (0..self.partitions).map(|partition| by_houses(partition * self.side)).chain([greedy]);
        ways.max_by_key(|groups| groups.iter().map(|group| group.len().pow(2)).sum::<usize>()).unwrap_or_default()
    }

    /// The places of `house` that also lie in `other`.
    #[inline(always)]
    pub fn overlap(&self, house: usize, other: usize) -> u32 {
        self.overlaps[house * self.house_count + other]
    }
}

fn peers(model: &Model) -> Lists<u16> {
    let cell_count = model.markups.len();
    if model.sight.words == 0 {
        return Lists::default();
    }
    let in_houses = Sight::within(model.houses.chunks(model.size), cell_count);
    let beyond = |cell| model.sight.beyond(&in_houses, cell).map(move |peer| (cell, peer as u16));
    Lists::new(cell_count, Vec::from_iter((0..cell_count).flat_map(beyond)).into_iter())
}

/// Equal relations share their tables.
fn links(model: &Model) -> (Lists<Link>, Vec<Supports>) {
    let (mut links, mut supports, mut known) = (Vec::new(), Vec::new(), BTreeMap::<Relation, u32>::new());
    for (&(a, b), relation) in &model.relations {
        let relation = if model.sight.sees(a, b) { relation.without_doubles() } else { *relation };
        let forwards = *known.entry(relation).or_insert_with(|| {
            supports.extend([Supports::new(&relation), Supports::new(&relation.reversed())]);
            supports.len() as u32 - 2
        });
        links.push((a, Link { other: b as u16, supports: forwards }));
        links.push((b, Link { other: a as u16, supports: forwards + 1 }));
    }
    (Lists::new(model.markups.len(), links.iter().copied()), supports)
}
