//! This engine's own reading of each kind of constraint. `sat` and `check` have theirs, on purpose.

use super::bits::{digits_where, up_to};
use super::equation::Equation;
use super::model::Model;
use super::propagators::{Kind, digit_sets};
use super::relation::{Relation, Supports};
use crate::puzzle::{Cell, Constraint, Puzzle, Rules};
use crate::search::Deadline;
use itertools::{Itertools, iproduct};

const CONSTRAINTS_PER_LOOK_AT_THE_CLOCK: usize = 32;
/// Up to this many lists with one sum are compared each with each, and more only with their neighbours.
const MOST_SUMS_COMPARED_IN_FULL: usize = 6;

/// `None` if time ran out.
pub(super) fn lower(puzzle: &Puzzle, deadline: &Deadline) -> Option<Model> {
    let (rules, size) = (puzzle.rules(), puzzle.size());
    let mut lowering = Lowering { model: Model::new(puzzle.givens()), rules, size };
    lowering.houses();
    if !matches!(rules.constraints(), [] | [Constraint::Marks { .. }]) {
        lowering.model.see_within_houses();
    }
    for (done, constraints) in rules.constraints().chunks(CONSTRAINTS_PER_LOOK_AT_THE_CLOCK).enumerate() {
        if done > 0 && deadline.passed() {
            return None;
        }
        constraints.iter().for_each(|constraint| lowering.constraint(constraint));
    }
    lowering.model.share_sight_among_twins();
    Some(lowering.model)
}

struct Lowering<'a> {
    model: Model,
    rules: &'a Rules,
    size: usize,
}

impl Lowering<'_> {
    fn houses(&mut self) {
        let size = self.size;
        (0..size).for_each(|row| self.model.house(row * size..(row + 1) * size));
        (0..size).for_each(|column| self.model.house((0..size).map(|row| row * size + column)));
        if let Some((height, width)) = self.rules.box_shape() {
            for (top, left) in iproduct!((0..size).step_by(height), (0..size).step_by(width)) {
                self.model.house((top..top + height).flat_map(|row| row * size + left..row * size + left + width));
            }
        }
        if let Some(regions) = self.rules.regions() {
            (0..size as u8).for_each(|region| self.model.house(regions.iter().positions(|&other| other == region)));
        }
        self.model.partitions = self.model.houses.len() / (size * size);
    }

    fn constraint(&mut self, constraint: &Constraint) {
        use Constraint::*;
        let size = self.size;
        let index = |cell: &Cell| cell.index(size);
        // The cells that it names, in the order of its fields.
        let line = Vec::from_iter(constraint.cells().iter().map(index));
        let model = &mut self.model;
        match constraint {
            MainDiagonal {} => model.group(&Vec::from_iter((0..size).map(|step| step * (size + 1)))),
            AntiDiagonal {} => model.group(&Vec::from_iter((1..=size).map(|step| step * (size - 1)))),
            AntiKnight {} => moves(size, &[(1, -2), (1, 2), (2, -1), (2, 1)]).for_each(|(a, b)| model.differ(a, b)),
            AntiKing {} => moves(size, &[(1, -1), (1, 1)]).for_each(|(a, b)| model.differ(a, b)),
            DisjointGroups {} => {
                for place in 0..size {
                    let cells = Vec::from_iter(self.regions().map(|cells| cells[place]));
                    self.model.group(&cells);
                }
            }
            Distinct { .. } => model.group(&line),
            Cage(cage) => {
                model.all_differ(&line);
                model.equation(Equation::sum(&line, cage.sum().into()));
            }
            Marks { digits } => {
                model.markups.iter_mut().zip(digits).for_each(|(markup, marks)| *markup &= marks.bits())
            }
            Odd { cell } => model.restrict(index(cell), |digit| digit % 2 == 1),
            Even { cell } => model.restrict(index(cell), |digit| digit % 2 == 0),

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
            Pairs { allowed, .. } => model.relate(&line, &Relation::listing(allowed)),
            AllPairs { allowed, .. } => self.all_pairs(line, &Relation::listing(allowed)),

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

            Quadruple { digits, .. } => {
                let counts = digits.iter().sorted().dedup_with_count().map(|(count, digit)| (1 << (digit - 1), count));
                model.propagate(line, Kind::AtLeast { counts: counts.collect() });
            }
            CountingCircles { .. } => self.counting_circles(&line),
            Minimum { .. } => self.against_neighbours(&line, |inside, outside| inside < outside),
            Maximum { .. } => self.against_neighbours(&line, |inside, outside| inside > outside),
            Clone { cells, copy } => model.equate_each(cells.iter().map(index).zip(copy.iter().map(index))),
            SameValues { groups } => self.same_values(line, groups[0].len()),
            ColumnIndex { cell } => self.index(index(cell), cell.row()),
            RowIndex { cell } => self.index(index(cell), size + cell.column()),
            BoxIndex { cell } => self.index(index(cell), 2 * size + self.region_of(index(cell))),
            crate::puzzle::general_kind!() => unreachable!("only plain rules come this far"), // TODO(N)
        }
    }

    /// The cells of each box or region, in row order.
    fn regions(&self) -> impl Iterator<Item = &[usize]> {
        self.model.houses.chunks(self.size).skip(2 * self.size).take(self.size)
    }

    fn region_of(&self, cell: usize) -> usize {
        self.regions().position(|cells| cells.contains(&cell)).expect("rules that speak of regions have them")
    }

    fn along(&mut self, line: &[usize], allows: impl Fn(i64, i64) -> bool) {
        self.model.relate(line, &Relation::new(self.size, allows));
    }

    fn on_no_edge(&mut self, except: &[[Cell; 2]], forbids: impl Fn(i64, i64) -> bool) {
        let size = self.size;
        let ordered = |&[a, b]: &[Cell; 2]| (a.min(b).index(size), a.max(b).index(size));
        let except = except.iter().map(ordered).sorted_unstable().collect_vec();
        let edges = moves(size, &[(0, 1), (1, 0)]).filter(|edge| except.binary_search(edge).is_err());
        self.model.relate_each(edges, &Relation::new(size, |a, b| !forbids(a, b)));
    }

    fn against_neighbours(&mut self, cells: &[usize], allows: impl Fn(i64, i64) -> bool) {
        let size = self.size;
        let neighbour =
            |(&cell, (down, right))| Some((cell, Cell::at(cell, size).offset(down, right, size)?.index(size)));
        let pairs = iproduct!(cells, [(-1, 0), (0, -1), (0, 1), (1, 0)]).filter_map(neighbour);
        self.model.relate_each(pairs.filter(|(_, other)| !cells.contains(other)), &Relation::new(size, allows));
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
        let supports = [Supports::new(relation), Supports::new(&relation.reversed())];
        self.model.propagate(line, Kind::AllPairs { supports: Box::new(supports) });
    }

    /// Counted by rows, by columns and by regions, since a digit comes at most once in each.
    fn counting_circles(&mut self, cells: &[usize]) {
        let size = self.size;
        for partition in 0..self.model.partitions {
            let houses = self.model.houses.chunks(size).skip(partition * size).take(size);
            let circles_in = |house: &[usize]| house.iter().copied().filter(|cell| cells.contains(cell)).collect_vec();
            let groups = houses.map(circles_in).filter(|group| !group.is_empty()).collect_vec();
            self.model.propagate(groups.concat(), Kind::SelfCounting { groups: groups.iter().map(Vec::len).collect() });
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
    fn index(&mut self, cell: usize, house: usize) {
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

/// Each cell with each that is one of the steps, down and right, away from it.
fn moves(size: usize, steps: &[(isize, isize)]) -> impl Iterator<Item = (usize, usize)> {
    let cells = iproduct!(0..size as u8, 0..size as u8).map(|(row, column)| Cell::new(row, column));
    iproduct!(cells, steps)
        .filter_map(move |(cell, &(down, right))| Some((cell.index(size), cell.offset(down, right, size)?.index(size))))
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
