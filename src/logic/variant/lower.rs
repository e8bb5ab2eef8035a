//! The parts of each kind of constraint.

use super::{
    builder::Builder,
    counts::MOST_COUNTED_DIGITS,
    part::Part,
    sum::Equation,
    tables::{PairTable, TripleTable},
    walk::{MOST_LISTED, MOST_REPEATS, Reading},
};
use crate::check::constraint::{edges_of, entropy_group, have_ratio, pieces};
use crate::check::units::{box_or_region, grid_cells_where};
use crate::logic::bits::mask_of;
use crate::puzzle::{Cell, Constraint, Geometry, Rules};
use itertools::Itertools;

/// Among more groups than this that have one sum, each is compared with the shortest alone.
const MOST_GROUPS_COMPARED: usize = 5;

pub struct Lowering<'a> {
    pub clue: Builder<'a>,
    rules: &'a Rules,
    geometry: Geometry,
    size: usize,
}

impl<'a> Lowering<'a> {
    pub fn new(rules: &'a Rules, clue: Builder<'a>) -> Self {
        let geometry = rules.geometry();
        Self { clue, rules, size: geometry.digit_count(), geometry }
    }

    /// Adds parts that together say what the constraint says, given that cells which see each other differ.
    pub fn add(&mut self, constraint: &Constraint) {
        use Constraint::*;
        let size = self.size;
        let line = &self.indices(&constraint.cells());
        let once = || line.iter().copied().unique().collect_vec();
        let is_simple = || line.iter().all_unique();
        let pairs = |allows: &dyn Fn(u32, u32) -> bool| PairTable::of(size, allows);
        match constraint {
            // Rules for the whole grid are the board's and the maker's business.
            MainDiagonal {} | AntiDiagonal {} | AntiKnight {} | AntiKing {} | DisjointGroups {} | Marks { .. } => {}
            NoDifference { .. } | NoRatio { .. } | NoXv { .. } | AntiTaxicab {} | Distinct { .. } => {}

            Odd { .. } => self.clue.only(line[0], mask_of((0..size).step_by(2))),
            Even { .. } => self.clue.only(line[0], mask_of((1..size).step_by(2))),
            Candidates { digits, .. } => self.clue.only(line[0], digits.bits()),

            Difference { difference, .. } => self.along(line, &pairs(&|a, b| a.abs_diff(b) == *difference)),
            Ratio { ratio, .. } => self.along(line, &pairs(&|a, b| have_ratio(a, b, *ratio))),
            GreaterThan { .. } => self.along(line, &pairs(&|a, b| a > b)),
            Thermo { .. } => self.along(line, &pairs(&|a, b| a < b)),
            SlowThermo { .. } => self.along(line, &pairs(&|a, b| a <= b)),
            Pairs { allowed, .. } => self.along(line, &PairTable::listing(size, allowed)),
            Whisper { difference, .. } => self.nearby(line, |a, b| a.abs_diff(b) >= *difference, |_, _| true),
            Modular { modulus: 3, .. } => self.nearby(line, |a, b| a % 3 != b % 3, |a, b| a % 3 != b % 3),
            Modular { modulus, .. } if *modulus as usize <= size => {
                let table = pairs(&|a, b| a % modulus != b % modulus);
                for steps in 1..*modulus as usize {
                    line.iter().zip(line.iter().skip(steps)).for_each(|(&a, &b)| self.clue.pair([a, b], &table));
                }
            }
            Entropic { .. } => {
                let differ = |a, b| entropy_group(a, size as u32) != entropy_group(b, size as u32);
                self.nearby(line, differ, differ);
            }
            AllPairs { allowed, .. } if line.len() <= size => self.among(line, &PairTable::listing(size, allowed)),
            Nabner { .. } if once().len() <= size => self.among(&once(), &pairs(&|a, b| a.abs_diff(b) >= 2)),
            Palindrome { .. } => self.equal(line.iter().zip(line.iter().rev()).take(line.len() / 2)),
            Clone { cells, .. } => self.equal(line.iter().zip(&line[cells.len()..])),
            Minimum { cells } => self.across_border(cells, &pairs(&|inside, outside| inside < outside)),
            Maximum { cells } => self.across_border(cells, &pairs(&|inside, outside| inside > outside)),
            ColumnIndex { cell } => self.indexing(*cell, |other| other.row() == cell.row()),
            RowIndex { cell } => self.indexing(*cell, |other| other.column() == cell.column()),
            BoxIndex { cell } => {
                let rules = self.rules;
                self.indexing(*cell, |other| box_or_region(rules, other) == box_or_region(rules, *cell));
            }

            Cage(cage) => self.clue.sum(Equation::new(times(line, 1), cage.sum().into())),
            Xv { sum, .. } | LittleKiller { sum, .. } => self.clue.sum(Equation::new(times(line, 1), (*sum).into())),
            Sum { sum, coefficients, .. } => {
                let factors = coefficients.iter().map(|&factor| factor.into()).chain(std::iter::repeat(1));
                self.clue.sum(Equation::new(line.iter().copied().zip(factors), (*sum).into()));
            }
            Arrow { bulb, .. } => {
                let (bulb, shaft) = line.split_at(bulb.len());
                let number = bulb.iter().rev().zip(0..).map(|(&cell, power)| (cell, -10_i64.pow(power)));
                self.clue.sum(Equation::new(times(shaft, 1).chain(number), 0));
            }
            DoubleArrow { .. } => {
                self.equal_sums(&[vec![line[0], line[line.len() - 1]], line[1..line.len() - 1].to_vec()])
            }
            RegionSum { cells } => self.equal_sums(&self.all_indices(&pieces(cells, self.rules))),
            EqualSum { groups } => self.equal_sums(&self.all_indices(groups)),
            Zipper { .. } => {
                let mirrored = line.iter().zip(line.iter().rev()).take(line.len() / 2).map(|(&a, &b)| vec![a, b]);
                let middle = (line.len() % 2 == 1).then(|| vec![line[line.len() / 2]]);
                self.equal_sums(&mirrored.chain(middle).collect_vec());
            }

            Sandwich { sum, .. } => self.clue.walk(Reading::Sandwich { sum: (*sum).into() }, &[once()]),
            XSum { sum, .. } => self.clue.walk(Reading::XSum { sum: (*sum).into() }, &[once()]),
            Skyscraper { count, .. } => self.clue.walk(Reading::Skyscraper { count: (*count).into() }, &[once()]),
            Renban { .. } => self.clue.walk(Reading::Renban, &[once()]),
            Between { .. } if is_simple() => self.with_ends(Reading::Between, line),
            Lockout { difference, .. } if is_simple() => {
                self.with_ends(Reading::Lockout { difference: (*difference).into() }, line);
            }
            Quadruple { digits, .. } => self.contains(constraint, digits, false),
            Contains { digits, exactly, .. } => self.contains(constraint, digits, *exactly),

            CountingCircles { .. } if size <= MOST_COUNTED_DIGITS && is_simple() => {
                let places = self.clue.places(line);
                self.clue.parts.push(Part::Circles(places));
            }
            SameValues { groups } => {
                self.all_indices(groups).iter().tuple_windows().for_each(|(a, b)| self.clue.same([a, b]));
                self.trial(constraint);
            }
            Table { allowed, .. } => {
                let (places, group) = (self.clue.places(line), self.clue.group(line));
                self.clue.parts.push(Part::Rows { places, rows: allowed.clone(), group });
            }
            Automaton { segments, machine, .. } => {
                let segments = self.all_indices(segments).into_iter();
                let segments =
                    segments.map(|cells| cells.iter().map(|&cell| Some(self.clue.place(cell))).collect_vec());
                let read = segments.collect_vec().join(&None);
                self.clue.parts.push(Part::Runs { read, machine: machine.clone() });
            }
            Or { of } => self.any(of),
            And { of } => of.iter().for_each(|part| self.add_within(part)),

            Modular { .. }
            | AllPairs { .. }
            | Nabner { .. }
            | Between { .. }
            | Lockout { .. }
            | CountingCircles { .. }
            | Regex { .. }
            | CountDistinct { .. }
            | FullRank { .. }
            | NoTies {}
            | Connected { .. }
            | Chaos { .. }
            | ChaosCount { .. }
            | ChaosArrow { .. } => self.trial(constraint),
        }
    }

    /// As [`Self::add`], for a branch. The board knows nothing of the cells that a branch keeps apart.
    fn add_within(&mut self, constraint: &Constraint) {
        self.add(constraint);
        if matches!(constraint, Constraint::Cage(_) | Constraint::Distinct { .. }) {
            let cells = self.indices(&constraint.cells());
            match cells.len() <= self.size {
                true => self.among(&cells, &PairTable::of(self.size, |a, b| a != b)),
                false => self.clue.only(cells[0], 0),
            }
        }
    }

    fn any(&mut self, branches: &[Constraint]) {
        let (parts, equations) = (std::mem::take(&mut self.clue.parts), self.clue.equations.len());
        let lowered = branches.iter().map(|branch| {
            self.add_within(branch);
            std::mem::take(&mut self.clue.parts)
        });
        let any = Part::Any(lowered.collect());
        self.clue.equations.truncate(equations);
        self.clue.parts = parts;
        self.clue.parts.push(any);
    }

    pub fn indices(&self, cells: &[Cell]) -> Vec<usize> {
        cells.iter().filter_map(|&cell| self.geometry.index(cell)).collect()
    }

    fn all_indices(&self, groups: &[Vec<Cell>]) -> Vec<Vec<usize>> {
        groups.iter().map(|group| self.indices(group)).collect()
    }

    /// Each cell and the next.
    fn along(&mut self, line: &[usize], table: &PairTable) {
        line.windows(2).for_each(|pair| self.clue.pair([pair[0], pair[1]], table));
    }

    /// Each cell and every later one.
    fn among(&mut self, cells: &[usize], table: &PairTable) {
        cells.iter().copied().array_combinations().for_each(|pair| self.clue.pair(pair, table));
    }

    /// A line with one test for neighbours and one for cells two steps apart.
    fn nearby(&mut self, line: &[usize], next: impl Fn(u32, u32) -> bool, next_but_one: impl Fn(u32, u32) -> bool) {
        if line.len() < 3 {
            return self.along(line, &PairTable::of(self.size, next));
        }
        let table = TripleTable::of(self.size, |[a, b, c]| next(a, b) && next(b, c) && next_but_one(a, c));
        line.windows(3).for_each(|three| self.clue.triple([three[0], three[1], three[2]], &table));
    }

    fn equal<'c>(&mut self, pairs: impl Iterator<Item = (&'c usize, &'c usize)>) {
        let table = PairTable::of(self.size, |a, b| a == b);
        pairs.for_each(|(&a, &b)| self.clue.pair([a, b], &table));
    }

    fn across_border(&mut self, cells: &[Cell], table: &PairTable) {
        let is_inside = |cell: &Cell| cells.binary_search(cell).is_ok();
        let both_ways = edges_of(&self.geometry).flat_map(|[a, b]| [[a, b], [b, a]]);
        for edge in both_ways.filter(|[a, b]| is_inside(a) && !is_inside(b)).collect_vec() {
            self.along(&self.indices(&edge), table);
        }
    }

    /// For each cell of the house: the indexer points at it exactly when it holds the indexer's place.
    fn indexing(&mut self, indexer: Cell, is_in_house: impl Fn(Cell) -> bool) {
        let house = Vec::from_iter((1..).zip(grid_cells_where(self.rules, is_in_house)));
        let own_place = house.iter().find(|&&(_, cell)| cell == indexer).map_or(0, |&(place, _)| place);
        for (place, cell) in house.into_iter().filter(|&(_, cell)| cell != indexer) {
            let table = PairTable::of(self.size, |a, b| (a == place) == (b == own_place));
            self.along(&self.indices(&[indexer, cell]), &table);
        }
    }

    fn equal_sums(&mut self, groups: &[Vec<usize>]) {
        let by_length = groups.iter().sorted_by_cached_key(|group| group.len()).collect_vec();
        let compared = if groups.len() <= MOST_GROUPS_COMPARED { groups.len() } else { 1 };
        for (index, shorter) in by_length.iter().enumerate().take(compared) {
            for longer in &by_length[index + 1..] {
                self.clue.sum(Equation::new(times(longer, 1).chain(times(shorter, -1)), 0));
            }
        }
    }

    fn with_ends(&mut self, reading: Reading, line: &[usize]) {
        let last = line.len() - 1;
        let runs = [self.clue.runs(&[line[0], line[last]]), self.clue.runs(&line[1..last])].concat();
        self.clue.walk(reading, &runs);
    }

    fn contains(&mut self, constraint: &Constraint, digits: &[u8], exactly: bool) {
        let counted = digits.iter().map(|&digit| usize::from(digit) - 1).sorted().dedup_with_count();
        let listed = counted.map(|(times, digit)| (digit, times as u64)).collect_vec();
        if listed.len() > MOST_LISTED || listed.iter().any(|&(_, times)| times > MOST_REPEATS) {
            return self.trial(constraint);
        }
        let runs = self.clue.runs(&self.indices(&constraint.cells()));
        self.clue.walk(Reading::Contains { listed, exactly }, &runs);
    }

    fn trial(&mut self, constraint: &Constraint) {
        let named = constraint.cells().into_iter().unique().collect_vec();
        let looks_further = named.is_empty() || matches!(constraint, Constraint::FullRank { .. });
        let cells = if looks_further { self.geometry.cells().collect() } else { named };
        self.clue.trial(constraint, &cells.iter().copied().zip(self.indices(&cells)).collect_vec());
    }
}

fn times(cells: &[usize], factor: i64) -> impl Iterator<Item = (usize, i64)> {
    cells.iter().map(move |&cell| (cell, factor))
}
