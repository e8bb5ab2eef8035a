//! Which cells belong together. The order of every list here is part of the rating scale.

use super::bits::{bits, several};
use super::house::{Family, House, Units};
use super::sight::Sight;
use super::variant::{Clue, ClueMaker};
use crate::puzzle::{Cell, Constraint, Geometry, MIN_SIZE, Rules};
use itertools::Itertools;
use std::{
    ops::Range,
    sync::{Arc, LazyLock},
};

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

/// The rows and the columns of one grid, as houses.
pub(super) struct Lines {
    pub rows: Vec<usize>,
    pub columns: Vec<usize>,
}

/// Cells are numbered in board order; houses as boxes, rows, columns, and then diagonals and other extra ones.
pub(super) struct Board {
    pub rules: Rules,
    pub geometry: Geometry,
    /// The number of digits, and of the cells of a house.
    pub size: usize,
    pub names: Vec<House>,
    pub houses: Vec<Vec<usize>>,
    /// The houses as boxes, columns, rows and then diagonals.
    pub columns_first: Vec<usize>,
    pub homes: Vec<Vec<Home>>,
    pub grids: Vec<Lines>,
    /// A cell's peers are the rest of each of its houses in turn, and then its `rivals`.
    pub sight: Sight,
    /// The crossings whose base is a box.
    pub pointing: Vec<Crossing>,
    /// The crossings whose base is a line.
    pub claiming: Vec<Crossing>,
    /// For each cell, the first killer cage that holds it, by its place among the clues.
    pub cage_of: Vec<Option<usize>>,
    /// For each cell, those that must differ from it and share no house with it, as in a cage or under anti-knight.
    pub rivals: Vec<Vec<usize>>,
    /// The constraints that ask more than that cells differ, pencil marks aside. The cages come first.
    pub clues: Vec<Arc<Clue>>,
    /// Whether some rule may forbid a swap of digits that the houses and the cages of `cage_of` allow.
    pub may_forbid_swaps: bool,
    /// Where the houses of each [`Family`] start, and where the last ends.
    starts: [usize; 5],
}

impl Board {
    /// Whether the techniques hold under these rules. They all take each house to hold each of the digits 1 to n.
    #[inline]
    pub fn suits(rules: &Rules) -> bool {
        rules.is_classic() || {
            let geometry = rules.geometry();
            let size = geometry.digit_count();
            let has_full_lines = rules.has_lines() && geometry.grid_shape() == (size, size) && size >= MIN_SIZE;
            has_full_lines && geometry.lowest() == 1 && geometry.extra().is_empty()
        }
    }

    pub fn of(rules: &Rules) -> Arc<Self> {
        static NINE: LazyLock<Arc<Board>> = LazyLock::new(|| Arc::new(Board::new(&Rules::NINE)));
        if *rules == Rules::NINE { Arc::clone(&NINE) } else { Arc::new(Self::new(rules)) }
    }

    fn new(rules: &Rules) -> Self {
        let geometry = rules.geometry();
        let cells = geometry.cell_count();
        let Units { houses, others } = Units::of(rules);
        let (names, houses): (Vec<House>, Vec<Vec<usize>>) = houses.into_iter().unzip();
        let (mut homes, mut sight) = (vec![Vec::new(); cells], Sight::new(cells));
        for (house, members) in houses.iter().enumerate() {
            sight.add(members);
            for (place, &cell) in members.iter().enumerate() {
                homes[cell].push(Home { house, bit: 1 << place });
            }
        }
        let in_houses = sight.peers.iter().map(Vec::len).collect_vec();
        others.iter().for_each(|group| sight.add(group));
        let before = |family| names.partition_point(|house| house.family() < family);
        let mut board = Self {
            rules: rules.clone(),
            size: geometry.digit_count(),
            starts: [0, before(Family::Rows), before(Family::Columns), before(Family::Extra), houses.len()],
            rivals: sight.peers.iter().zip(in_houses).map(|(peers, skipped)| peers[skipped..].to_vec()).collect(),
            may_forbid_swaps: others.len() > rules.cages().count(),
            cage_of: vec![None; cells],
            columns_first: Vec::new(),
            grids: Vec::new(),
            pointing: Vec::new(),
            claiming: Vec::new(),
            clues: Vec::new(),
            geometry,
            names,
            houses,
            homes,
            sight,
        };
        board.find_clues();
        board.find_grids();
        board.find_crossings();
        board
    }

    fn find_clues(&mut self) {
        let mut maker = ClueMaker::new(&self.rules, &self.sight);
        for (index, constraint) in self.rules.constraints().iter().enumerate() {
            let Some(clues) = maker.clues(index) else { continue };
            let is_apart = |clue: &Clue| clue.cells.iter().all(|&cell| self.cage_of[cell].is_none());
            match (constraint, &clues[..]) {
                (Constraint::Cage(_), [cage]) if is_apart(cage) => {
                    cage.cells.iter().for_each(|&cell| self.cage_of[cell] = Some(self.clues.len()));
                }
                _ => self.may_forbid_swaps = true,
            }
            self.clues.extend(clues.into_iter().map(Arc::new));
        }
    }

    fn find_grids(&mut self) {
        let line = |family: Range<usize>, row: usize, column: usize| {
            let first = self.geometry.index(Cell::new(row as u8, column as u8));
            family.into_iter().find(|&house| Some(self.houses[house][0]) == first)
        };
        let lines = |corner: &Cell| Lines {
            rows: (0..self.size).filter_map(|down| line(self.rows(), corner.row() + down, corner.column())).collect(),
            columns: (0..self.size).filter_map(|by| line(self.columns(), corner.row(), corner.column() + by)).collect(),
        };
        self.grids = self.geometry.corners().iter().map(lines).collect();
    }

    fn find_crossings(&mut self) {
        let lines = [self.columns(), self.rows(), self.columns().end..self.houses.len()];
        self.columns_first = self.boxes().chain(lines.iter().cloned().flatten()).collect();
        let mut all = self.boxes().flat_map(|base| self.crossings_from(base)).collect_vec();
        all.retain(|crossing| !self.boxes().contains(&crossing.cover));
        let kind = |line: usize| lines.iter().position(|kind| kind.contains(&line));
        all.sort_by_cached_key(|crossing| (kind(crossing.cover), crossing.base, crossing.cover));
        let reversed = |&Crossing { base, cover, in_base, in_cover }: &Crossing| Crossing {
            base: cover,
            cover: base,
            in_base: in_cover,
            in_cover: in_base,
        };
        self.claiming = all.iter().map(reversed).collect();
        self.claiming.sort_by_cached_key(|crossing| (kind(crossing.base), crossing.base, crossing.cover));
        self.pointing = all;
    }

    /// The other houses that share two cells or more with this one.
    pub fn crossings_from(&self, base: usize) -> Vec<Crossing> {
        let mut found: Vec<Crossing> = Vec::new();
        for (place, &cell) in self.houses[base].iter().enumerate() {
            for &Home { house: cover, bit } in self.homes[cell].iter().filter(|home| home.house != base) {
                match found.iter_mut().find(|crossing| crossing.cover == cover) {
                    Some(known) => (known.in_base, known.in_cover) = (known.in_base | 1 << place, known.in_cover | bit),
                    None => found.push(Crossing { base, cover, in_base: 1 << place, in_cover: bit }),
                }
            }
        }
        found.retain(|crossing| several(crossing.in_base));
        found
    }

    pub fn cells(&self) -> Range<usize> {
        0..self.homes.len()
    }

    pub fn boxes(&self) -> Range<usize> {
        self.family(Family::Boxes)
    }

    pub fn rows(&self) -> Range<usize> {
        self.family(Family::Rows)
    }

    pub fn columns(&self) -> Range<usize> {
        self.family(Family::Columns)
    }

    fn family(&self, family: Family) -> Range<usize> {
        self.starts[family as usize]..self.starts[family as usize + 1]
    }

    /// The houses of the same kind as `house`. Only those of different grids may overlap.
    pub fn kin(&self, house: usize) -> Range<usize> {
        match self.names[house].family() {
            Family::Extra => house..house + 1,
            family => self.family(family),
        }
    }

    /// Every digit, or every place of a house.
    pub fn full(&self) -> u32 {
        (1 << self.size) - 1
    }

    #[inline]
    pub fn sees(&self, cell: usize, other: usize) -> bool {
        self.sight.sees(cell, other)
    }

    #[inline]
    pub fn peers(&self, cell: usize) -> &[usize] {
        &self.sight.peers[cell]
    }

    /// The cells that see all of `cells`, in the peer order of the first.
    pub fn seeing<'a>(&'a self, cells: &'a [usize]) -> impl Iterator<Item = usize> + 'a {
        let peers = cells.first().into_iter().flat_map(|&first| self.peers(first)).copied();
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

    /// The houses that hold all of `cells`.
    pub fn shared<'a>(&'a self, cells: &'a [usize]) -> impl Iterator<Item = usize> + 'a {
        let houses = cells.first().into_iter().flat_map(|&first| &self.homes[first]).map(|home| home.house);
        houses.filter(move |&house| cells.iter().all(|&cell| self.bit_in(house, cell) != 0))
    }

    pub fn cell(&self, index: usize) -> Cell {
        self.geometry.cell(index)
    }
}
