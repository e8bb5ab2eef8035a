//! Which cells belong together. The order of every list here is part of the rating scale.

use super::bits::{bits, mask_of, several};
use super::variant::{Clue, ClueMaker};
use crate::check::{Unit, units::units_of};
use crate::puzzle::{Cell, Constraint, Rules};
use itertools::Itertools;
use std::{
    fmt,
    ops::Range,
    sync::{Arc, LazyLock},
};

/// A unit that holds every digit once. Numbers count from 0 in code and from 1 in text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum House {
    /// A box, in reading order.
    Box(usize),
    /// A jigsaw region, in the reading order of first cells.
    Region(usize),
    /// A row.
    Row(usize),
    /// A column.
    Column(usize),
    /// The diagonal from the top left to the bottom right.
    MainDiagonal,
    /// The diagonal from the top right to the bottom left.
    AntiDiagonal,
    /// The cells that have this place in their boxes, under the rule of disjoint groups.
    DisjointGroup(usize),
    /// The extra region that starts in this cell.
    ExtraRegion(Cell),
}

impl fmt::Display for House {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Box(index) => write!(f, "box {}", index + 1),
            Self::Region(index) => write!(f, "region {}", index + 1),
            Self::Row(index) => write!(f, "row {}", index + 1),
            Self::Column(index) => write!(f, "column {}", index + 1),
            Self::MainDiagonal => f.write_str("the main diagonal"),
            Self::AntiDiagonal => f.write_str("the anti-diagonal"),
            Self::DisjointGroup(index) => write!(f, "disjoint group {}", index + 1),
            Self::ExtraRegion(cell) => write!(f, "the extra region at {cell}"),
        }
    }
}

/// One of a cell's houses, and the cell's bit in that house's masks.
#[derive(Clone, Copy)]
pub(super) struct Home {
    pub house: usize,
    pub bit: u32,
}

/// Two houses that share two cells or more, with those cells as a mask of each.
#[derive(Clone, Copy)]
pub(super) struct Crossing {
    pub base: usize,
    pub cover: usize,
    pub in_base: u32,
    pub in_cover: u32,
}

pub(super) struct Cage {
    pub sum: usize,
    pub cells: Vec<usize>,
}

/// Cells are numbered in reading order; houses as boxes, rows, columns, and then diagonals and other extra ones.
pub(super) struct Board {
    pub rules: Rules,
    pub size: usize,
    pub names: Vec<House>,
    pub houses: Vec<Vec<usize>>,
    /// The houses as boxes, columns, rows and then diagonals.
    pub columns_first: Vec<usize>,
    pub homes: Vec<Vec<Home>>,
    /// For each cell, the rest of each of its houses in turn, then of its cage, and then its `rivals`.
    pub peers: Vec<Vec<usize>>,
    /// The crossings whose base is a box.
    pub pointing: Vec<Crossing>,
    /// The crossings whose base is a line.
    pub claiming: Vec<Crossing>,
    pub cages: Vec<Cage>,
    pub cage_of: Vec<Option<usize>>,
    /// For each cell, those that must differ from it by a rule other than a house or its cage, such as anti-knight.
    pub rivals: Vec<Vec<usize>>,
    /// The constraints that are none of the above, nor pencil marks.
    pub clues: Vec<Clue>,
    /// Whether there is such a constraint, even one that forbids nothing and so has no clue.
    pub has_clue_rules: bool,
    /// How many boxes or regions there are: the size, or none.
    box_count: usize,
    sees: Vec<bool>,
}

impl Board {
    /// Whether the techniques hold under these rules. They all take each house to hold each of the digits 1 to n.
    #[inline]
    pub fn suits(rules: &Rules) -> bool {
        rules.is_classic() || rules.has_lines() && rules.geometry().plain_size().is_some()
    }

    pub fn of(rules: &Rules) -> Arc<Self> {
        static NINE: LazyLock<Arc<Board>> = LazyLock::new(|| Arc::new(Board::new(&Rules::NINE)));
        if *rules == Rules::NINE { Arc::clone(&NINE) } else { Arc::new(Self::new(rules)) }
    }

    fn new(rules: &Rules) -> Self {
        let size = rules.size();
        let cells = size * size;
        let (names, houses): (Vec<House>, Vec<Vec<usize>>) = houses(rules).into_iter().unzip();
        let mut homes = vec![Vec::new(); cells];
        for (house, members) in houses.iter().enumerate() {
            for (place, &cell) in members.iter().enumerate() {
                homes[cell].push(Home { house, bit: 1 << place });
            }
        }
        let box_count = if rules.box_shape().is_some() || rules.regions().is_some() { size } else { 0 };
        let mut board = Self {
            rules: rules.clone(),
            size,
            names,
            houses,
            columns_first: Vec::new(),
            homes,
            peers: Vec::new(),
            pointing: Vec::new(),
            claiming: Vec::new(),
            cages: Vec::new(),
            rivals: vec![Vec::new(); cells],
            clues: Vec::new(),
            has_clue_rules: false,
            box_count,
            cage_of: vec![None; cells],
            sees: vec![false; cells * cells],
        };
        let mut maker = ClueMaker::new(rules);
        rules.constraints().iter().for_each(|constraint| board.add(constraint, &mut maker));
        board.find_peers();
        board.find_crossings();
        board
    }

    fn add(&mut self, constraint: &Constraint, maker: &mut ClueMaker<'_>) {
        let indices = |cells: &[Cell]| Vec::from_iter(cells.iter().map(|cell| cell.index(self.size)));
        // The techniques for cages take them not to overlap, so one that does is treated like any other clue.
        if let Constraint::Cage(cage) = constraint
            && cage.cells().iter().all(|cell| self.cage_of[cell.index(self.size)].is_none())
        {
            let cells = indices(cage.cells());
            cells.iter().for_each(|&cell| self.cage_of[cell] = Some(self.cages.len()));
            self.cages.push(Cage { sum: cage.sum() as usize, cells });
            return;
        }
        for (unit, cells) in units_of(constraint, &self.rules) {
            if extra_house(unit, &cells, self.size).is_none() {
                let cells = indices(&cells);
                cells.iter().for_each(|&cell| self.rivals[cell].extend(cells.iter().filter(|&&other| other != cell)));
            }
        }
        if let Some(clues) = maker.clues(constraint) {
            self.has_clue_rules = true;
            self.clues.extend(clues);
        }
    }

    /// Whether some rule may forbid a swap of digits that the houses and cages allow.
    pub fn may_forbid_swaps(&self) -> bool {
        self.has_clue_rules || self.rivals.iter().any(|rivals| !rivals.is_empty())
    }

    fn find_peers(&mut self) {
        let cells = self.cells().len();
        for (cell, seen) in self.sees.chunks_mut(cells).enumerate() {
            let houses = self.homes[cell].iter().flat_map(|home| &self.houses[home.house]);
            let cage = self.cage_of[cell].iter().flat_map(|&cage| &self.cages[cage].cells);
            let others = houses.chain(cage).chain(&self.rivals[cell]).copied().filter(|&other| other != cell);
            self.peers.push(others.filter(|&other| !std::mem::replace(&mut seen[other], true)).collect());
        }
    }

    fn find_crossings(&mut self) {
        let lines = [self.columns(), self.rows(), self.columns().end..self.houses.len()];
        self.columns_first = self.boxes().chain(lines.iter().cloned().flatten()).collect();
        let cross = |bases: Range<usize>, covers: Range<usize>| {
            bases.cartesian_product(covers).filter_map(|(base, cover)| {
                let in_base = Some(self.overlap(base, cover)).filter(|&shared| several(shared))?;
                Some(Crossing { base, cover, in_base, in_cover: self.overlap(cover, base) })
            })
        };
        let pointing = lines.iter().flat_map(|lines| cross(self.boxes(), lines.clone())).collect();
        let claiming = lines.iter().flat_map(|lines| cross(lines.clone(), self.boxes())).collect();
        (self.pointing, self.claiming) = (pointing, claiming);
    }

    pub fn cells(&self) -> Range<usize> {
        0..self.size * self.size
    }

    pub fn boxes(&self) -> Range<usize> {
        0..self.box_count
    }

    pub fn rows(&self) -> Range<usize> {
        self.box_count..self.box_count + self.size
    }

    pub fn columns(&self) -> Range<usize> {
        self.rows().end..self.rows().end + self.size
    }

    /// The houses of the same kind as `house`, none of which overlap.
    pub fn kin(&self, house: usize) -> Range<usize> {
        let kinds = [self.boxes(), self.rows(), self.columns()];
        kinds.into_iter().find(|kind| kind.contains(&house)).unwrap_or(house..house + 1)
    }

    /// Every digit, or every place of a house.
    pub fn full(&self) -> u32 {
        (1 << self.size) - 1
    }

    #[inline]
    pub fn sees(&self, cell: usize, other: usize) -> bool {
        self.sees[cell * self.size * self.size + other]
    }

    /// The cells that see all of `cells`, in the peer order of the first.
    pub fn seeing<'a>(&'a self, cells: &'a [usize]) -> impl Iterator<Item = usize> + 'a {
        let peers = cells.first().into_iter().flat_map(|&first| &self.peers[first]).copied();
        peers.filter(move |&peer| cells[1..].iter().all(|&cell| self.sees(cell, peer)))
    }

    /// The cells at those places of a house.
    #[inline]
    pub fn cells_at(&self, house: usize, places: u32) -> impl Iterator<Item = usize> + Clone + '_ {
        let members = &self.houses[house];
        bits(places).map(move |place| members[place])
    }

    /// The bit of `cell` in the masks of `house`; 0 when it lies outside.
    pub fn bit_in(&self, house: usize, cell: usize) -> u32 {
        self.homes[cell].iter().find(|home| home.house == house).map_or(0, |home| home.bit)
    }

    /// The places of `house` that lie in `other` too.
    pub fn overlap(&self, house: usize, other: usize) -> u32 {
        mask_of(self.houses[house].iter().positions(|&cell| self.bit_in(other, cell) != 0))
    }

    /// The houses that hold all of `cells`.
    pub fn shared<'a>(&'a self, cells: &'a [usize]) -> impl Iterator<Item = usize> + 'a {
        let houses = cells.first().into_iter().flat_map(|&first| &self.homes[first]).map(|home| home.house);
        houses.filter(move |&house| cells.iter().all(|&cell| self.bit_in(house, cell) != 0))
    }

    pub fn cell(&self, index: usize) -> Cell {
        Cell::at(index, self.size)
    }
}

fn houses(rules: &Rules) -> Vec<(House, Vec<usize>)> {
    let size = rules.size();
    let line = |first: usize, stride: usize| (0..size).map(|place| first + place * stride).collect::<Vec<_>>();
    let block = |index: usize| match rules.box_shape() {
        Some((tall, wide)) => {
            let corner = index / tall * tall * size + index % tall * wide;
            (House::Box(index), (0..size).map(|place| corner + place / wide * size + place % wide).collect())
        }
        None => {
            let labels = rules.regions().unwrap_or_default().iter();
            (House::Region(index), labels.positions(|&label| usize::from(label) == index).collect())
        }
    };
    let mut houses: Vec<_> =
        (0..size).map(block).filter(|(_, cells): &(House, Vec<usize>)| !cells.is_empty()).collect();
    houses.extend((0..size).map(|row| (House::Row(row), line(row * size, 1))));
    houses.extend((0..size).map(|column| (House::Column(column), line(column, size))));
    for (unit, cells) in rules.constraints().iter().flat_map(|constraint| units_of(constraint, rules)) {
        let indices = cells.iter().map(|cell| cell.index(size)).collect();
        houses.extend(extra_house(unit, &cells, size).map(|house| (house, indices)));
    }
    houses
}

/// The house that a constraint's unit is, if it is one.
fn extra_house(unit: Unit, cells: &[Cell], size: usize) -> Option<House> {
    match unit {
        Unit::MainDiagonal => Some(House::MainDiagonal),
        Unit::AntiDiagonal => Some(House::AntiDiagonal),
        Unit::DisjointGroup(index) => Some(House::DisjointGroup(index)),
        Unit::Distinct(first) => (cells.len() == size).then_some(House::ExtraRegion(first)),
        Unit::Row(_) | Unit::Column(_) | Unit::Box(_) | Unit::Region(_) => None,
        Unit::Cage(_) | Unit::KnightsMove | Unit::KingsMove => None,
    }
}
