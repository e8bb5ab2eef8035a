//! What each kind of constraint becomes. Those that plain rules may have are all here.

use super::super::bits::{digits_where, up_to};
use super::super::equation::Equation;
use super::super::propagators::{Kind, digit_sets};
use super::super::relation::{Relation, Supports};
use super::Lowering;
use crate::puzzle::{Cell, Constraint};
use itertools::{Itertools, iproduct};

/// Up to this many lists with one sum are compared each with each, and more only with their neighbours.
const MOST_SUMS_COMPARED_IN_FULL: usize = 6;

impl Lowering<'_> {
    /// `None` if time ran out.
    pub(super) fn constraint(&mut self, constraint: &Constraint) -> Option<()> {
        use Constraint::*;
        if let Or { of } = constraint {
            return self.either(of);
        } else if let And { of } = constraint {
            return self.all(of);
        }
        let (size, side) = (self.size, self.geometry.rows());
        // The cells that it names, in the order of its fields.
        let line = self.indices(&constraint.cells());
        let model = &mut self.model;
        match constraint {
            MainDiagonal {} => model.group(&Vec::from_iter((0..side).map(|step| step * (side + 1)))),
            AntiDiagonal {} => model.group(&Vec::from_iter((1..=side).map(|step| step * (side - 1)))),
            AntiKnight {} => self.differ_a_move_apart(&[(1, -2), (1, 2), (2, -1), (2, 1)]),
            AntiKing {} => self.differ_a_move_apart(&[(1, -1), (1, 1)]),
            DisjointGroups {} => self.disjoint_groups(),
            Distinct { .. } => model.group(&line),
            Cage(cage) => {
                model.all_differ(&line);
                model.equation(Equation::sum(&line, cage.sum().into()));
            }
            Marks { .. } | Odd { .. } | Even { .. } | Candidates { .. } => self.restriction(constraint),

            Difference { difference, .. } => self.along(&line, differ_by(*difference)),
            Ratio { ratio, .. } => self.along(&line, in_ratio(*ratio)),
            Xv { sum, .. } => model.equation(Equation::sum(&line, (*sum).into())),
            GreaterThan { .. } => self.along(&line, |a, b| a > b),
            NoDifference { difference, except } => self.on_no_edge(except, differ_by(*difference)),
            NoRatio { ratio, except } => self.on_no_edge(except, in_ratio(*ratio)),
            NoXv { sum, except } => self.on_no_edge(except, |a, b| a + b == i64::from(*sum)),

            Thermo { .. } => {
                model.all_differ(&line);
                self.along(&line, |a, b| a < b);
            }
            SlowThermo { .. } => self.along(&line, |a, b| a <= b),
            Whisper { difference, .. } => self.along(&line, at_least_apart(*difference)),
            Renban { .. } => self.renban(each_once(line)),
            Nabner { .. } => self.all_pairs(each_once(line), &Relation::new(size, at_least_apart(2))),
            Palindrome { .. } => model.equate_each(mirrored(&line)),
            Between { .. } => self.between(line),
            Lockout { difference, .. } => {
                self.ends_differ_from_the_rest(&line, *difference);
                self.model.propagate(line, Kind::Lockout { gap: (*difference).into() });
            }
            RegionSum { .. } => self.same_sum(&self.pieces(&line)),
            Zipper { .. } => self.zipper(&line),
            DoubleArrow { .. } => {
                let last = line.len() - 1;
                model.equation(Equation::balance(&[line[0], line[last]], &line[1..last]));
            }
            Modular { modulus, .. } => {
                let modulus = i64::from(*modulus);
                let class = |first: i64| digits_where(size, |digit| digit % modulus == first % modulus);
                self.cycle(line, modulus as usize, (1..=modulus.min(size as i64)).map(class).collect());
            }
            Entropic { .. } => {
                let third = (size as i64 + 1) / 3;
                let [low, not_high, all] = [third, size as i64 - third, size as i64].map(up_to);
                self.cycle(line, 3, vec![low, not_high & !low, all & !not_high]);
            }
            Pairs { allowed, .. } => self.model.relate(&line, &self.listing(allowed.iter().copied())),
            AllPairs { allowed, .. } => self.all_pairs(line, &self.listing(allowed.iter().copied())),

            Arrow { bulb, .. } => {
                let (bulb, shaft) = line.split_at(bulb.len());
                let number = bulb.iter().rev().zip(0..).map(|(&cell, place)| (cell, -(10i64.pow(place))));
                model.equation(Equation::new(shaft.iter().map(|&cell| (cell, 1)).chain(number), 0));
            }
            Sum { sum, coefficients, .. } => {
                let coefficient = |at: usize| coefficients.get(at).map_or(1, |&coefficient| coefficient.into());
                let terms = line.iter().enumerate().map(|(at, &cell)| (cell, coefficient(at)));
                model.equation(Equation::new(terms, (*sum).into()));
            }
            LittleKiller { sum, .. } => model.equation(Equation::sum(&line, (*sum).into())),
            Sandwich { sum, .. } => model.propagate(line, Kind::Sandwich { sum: (*sum).into() }),
            XSum { sum, .. } => model.propagate(line, Kind::XSum { sum: (*sum).into() }),
            Skyscraper { count, .. } => model.propagate(line, Kind::Skyscraper { count: *count as usize }),

            Quadruple { digits, .. } => self.contains(line, digits, false),
            CountingCircles { .. } => self.counting_circles(&line),
            Minimum { .. } => self.against_neighbours(&line, |inside, outside| inside < outside),
            Maximum { .. } => self.against_neighbours(&line, |inside, outside| inside > outside),
            Clone { cells, .. } => model.equate_each(line.iter().copied().zip(line[cells.len()..].iter().copied())),
            SameValues { groups } => self.same_values(line, groups[0].len()),
            ColumnIndex { cell } => self.indexer(line[0], cell.row()),
            RowIndex { cell } => self.indexer(line[0], size + cell.column()),
            BoxIndex { .. } => self.indexer(line[0], 2 * size + self.region_of(line[0])),

            Table { allowed, .. } => self.table(line, allowed),
            Regex { pattern, .. } => self.regex(line, pattern),
            Automaton { segments, machine, .. } => {
                self.automaton(line, &segments.iter().map(Vec::len).collect_vec(), machine)
            }
            Or { .. } | And { .. } => unreachable!("these were taken apart above"),
            EqualSum { groups } => self.same_sum(&groups.iter().map(|group| self.indices(group)).collect_vec()),
            Contains { digits, exactly, .. } => self.contains(line, digits, *exactly),
            CountDistinct { .. } => self.count_distinct(line),
            AntiTaxicab {} => self.anti_taxicab(),
            FullRank { rank, ties, .. } => self.full_rank(&line, *rank as usize, *ties),
            NoTies {} => model.propagate(Vec::from_iter(0..size * size), Kind::NoTies),
            Connected { group, digits, size } => self.connected(group.as_deref(), *digits, *size),
            Chaos { group, size } => self.chaos(group, *size as usize),
            ChaosCount { cells, offset, .. } => self.runs(line, vec![1; cells.len() - 1], *offset),
            ChaosArrow { arms, offset, .. } => self.runs(line, arms.iter().map(Vec::len).collect(), *offset),
        }
        Some(())
    }

    fn differ_a_move_apart(&mut self, steps: &[(isize, isize)]) {
        self.moves(steps).into_iter().for_each(|(a, b)| self.model.differ(a, b));
    }

    fn disjoint_groups(&mut self) {
        let mut groups = Vec::new();
        self.each_region(|cells| {
            groups.resize(cells.len(), Vec::new());
            groups.iter_mut().zip(cells).for_each(|(group, &cell)| group.push(cell));
        });
        groups.iter().for_each(|group| self.model.group(group));
    }

    fn along(&mut self, line: &[usize], allows: impl Fn(i64, i64) -> bool) {
        self.model.relate(line, &self.relation(allows));
    }

    fn on_no_edge(&mut self, except: &[[Cell; 2]], forbids: impl Fn(i64, i64) -> bool) {
        let ordered = |&[a, b]: &[Cell; 2]| (self.index(a.min(b)), self.index(a.max(b)));
        let except = except.iter().map(ordered).sorted_unstable().collect_vec();
        let edges = self.moves(&[(0, 1), (1, 0)]).into_iter().filter(|edge| except.binary_search(edge).is_err());
        self.model.relate_each(edges, &self.relation(|a, b| !forbids(a, b)));
    }

    fn against_neighbours(&mut self, cells: &[usize], allows: impl Fn(i64, i64) -> bool) {
        let pairs = cells.iter().flat_map(|&cell| self.neighbours(cell).map(move |other| (cell, other)));
        let pairs = pairs.filter(|(_, other)| !cells.contains(other)).collect_vec();
        self.model.relate_each(pairs, &self.relation(allows));
    }

    fn renban(&mut self, cells: Vec<usize>) {
        if self.model.all_differ(&cells) {
            let runs = (0..=self.size - cells.len()).map(|start| up_to(cells.len() as i64) << start).collect();
            self.model.propagate(cells, Kind::OneOfSets { sets: runs });
        }
    }

    fn all_pairs(&mut self, line: Vec<usize>, relation: &Relation) {
        if relation.doubles() == 0
            && self.model.all_differ(&line)
            && let Some(sets) = digit_sets(relation, self.size, line.len())
        {
            self.model.propagate(line.clone(), Kind::OneOfSets { sets });
        }
        self.model.propagate(line, Kind::AllPairs { supports: Supports::both_ways(relation) });
    }

    /// Counted by rows, by columns and by regions, since a digit comes at most once in each.
    fn counting_circles(&mut self, cells: &[usize]) {
        let (size, side, has_zero) = (self.size, self.model.side, self.geometry.lowest() == 0);
        if has_zero {
            cells.iter().for_each(|&cell| self.model.keep(cell, !1));
        }
        let by_houses = |partition: usize| {
            let houses = self.model.houses.chunks(size).skip(partition * side).take(side);
            let circles_in = |house: &[usize]| house.iter().copied().filter(|cell| cells.contains(cell)).collect_vec();
            let extra = cells.iter().filter(|&&cell| cell >= side * side).map(|&cell| vec![cell]);
            houses.map(circles_in).filter(|group| !group.is_empty()).chain(extra).collect_vec()
        };
        let mut ways = (0..self.model.partitions).map(by_houses).collect_vec();
        if ways.is_empty() {
            ways.push(self.model.sight.groups(cells));
        }
        for groups in ways {
            let kind = Kind::SelfCounting { groups: groups.iter().map(Vec::len).collect(), has_zero };
            self.model.propagate(groups.concat(), kind);
        }
    }

    fn between(&mut self, line: Vec<usize>) {
        // The ends must leave room for all the inner digits that differ.
        let inner = each_once(line[1..line.len() - 1].to_vec());
        let room = self.model.sight.groups(&inner).iter().map(Vec::len).max().unwrap_or(0);
        self.ends_differ_from_the_rest(&line, room as u32 + 1);
        self.model.propagate(line, Kind::Between);
    }

    /// The ends are at least `gap` apart, and no inner digit equals either.
    fn ends_differ_from_the_rest(&mut self, line: &[usize], gap: u32) {
        let ends = [line[0], line[line.len() - 1]];
        self.along(&ends, at_least_apart(gap));
        iproduct!(ends, &line[1..line.len() - 1]).for_each(|(end, &inner)| self.model.differ(end, inner));
    }

    /// The line, cut wherever it crosses into another box or region.
    fn pieces(&self, line: &[usize]) -> Vec<Vec<usize>> {
        let is_loop = line.first() == line.last();
        let cells = if is_loop { &line[..line.len() - 1] } else { line };
        let together = |a: &usize, b: &usize| self.region_of(*a) == self.region_of(*b);
        let mut pieces = Vec::from_iter(cells.chunk_by(together).map(<[usize]>::to_vec));
        if is_loop && pieces.len() > 1 && together(&cells[0], &cells[cells.len() - 1]) {
            let last = pieces.pop().unwrap_or_default();
            pieces[0].extend(last);
        }
        pieces
    }

    fn zipper(&mut self, line: &[usize]) {
        let pairs = Vec::from_iter(mirrored(line).map(|(a, b)| vec![a, b]));
        if line.len() % 2 == 1 {
            let middle = [line[line.len() / 2]];
            pairs.iter().for_each(|pair| self.model.equation(Equation::balance(pair, &middle)));
        } else {
            self.same_sum(&pairs);
        }
    }

    fn same_sum(&mut self, lists: &[Vec<usize>]) {
        let reach = if lists.len() <= MOST_SUMS_COMPARED_IN_FULL { lists.len() } else { 1 };
        for (at, list) in lists.iter().enumerate() {
            if self.has_time().is_none() {
                return;
            }
            for other in lists[at + 1..].iter().take(reach) {
                match (&list[..], &other[..]) {
                    (&[a], &[b]) => self.model.equate_each([(a, b)]),
                    _ => self.model.equation(Equation::balance(list, other)),
                }
            }
        }
    }

    /// Digits less than `period` steps apart are in different classes, of which there are at most `period`.
    fn cycle(&mut self, line: Vec<usize>, period: usize, classes: Vec<u32>) {
        let period = period.min(line.len());
        if period > classes.len() {
            return self.model.refute();
        }
        // A longer line goes through all the classes again and again in one order, so cells differ unless they are
        // a whole number of periods apart. The nearest are enough to make a grid obey the rule.
        for (at, &cell) in line.iter().enumerate() {
            let later = line[at + 1..].iter().zip(1..self.size + period);
            later.filter(|(_, steps)| steps % period != 0).for_each(|(&other, _)| self.model.differ(cell, other));
        }
        self.model.propagate(line, Kind::Cycle { period, classes });
    }

    /// `cells` has each group in turn.
    fn same_values(&mut self, cells: Vec<usize>, length: usize) {
        if length == 1 {
            return self.model.equate_each(cells.iter().copied().tuple_windows());
        }
        self.same_sum(&Vec::from_iter(cells.chunks(length).map(<[usize]>::to_vec)));
        self.model.propagate(cells, Kind::SameDigits { length });
    }

    /// The cell's digit says where in the house the number of the cell's own place is.
    fn indexer(&mut self, cell: usize, house: usize) {
        let cells = self.model.houses[house * self.size..][..self.size].to_vec();
        let place = cells.iter().position(|&other| other == cell).expect("the house is the cell's");
        self.model.propagate(cells, Kind::Index { place });
    }
}

fn differ_by(difference: u32) -> impl Fn(i64, i64) -> bool {
    move |a, b| (a - b).abs() == i64::from(difference)
}

fn at_least_apart(difference: u32) -> impl Fn(i64, i64) -> bool {
    move |a, b| (a - b).abs() >= i64::from(difference)
}

fn in_ratio(ratio: u32) -> impl Fn(i64, i64) -> bool {
    move |a, b| a == b * i64::from(ratio) || b == a * i64::from(ratio)
}

/// The pairs of cells that are equally far from the middle of a line.
fn mirrored(line: &[usize]) -> impl Iterator<Item = (usize, usize)> + Clone {
    line.iter().copied().zip(line.iter().copied().rev()).take(line.len() / 2)
}

fn each_once(mut cells: Vec<usize>) -> Vec<usize> {
    cells.sort_unstable();
    cells.dedup();
    cells
}
