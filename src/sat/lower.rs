//! The SAT engine's own reading of every rule, as primitives.

use super::primitive::{Atom, Mask, Primitives, Relation, Set, SetShape, Skyline, Sum, Unit};
use crate::puzzle::{Cell, Constraint, Rules};
use itertools::Itertools;
use std::collections::HashSet;

/// A digit that forbids no more than this many of its partner's gets a binary clause for each.
const FEW_CONFLICTS: usize = 2;

pub(super) fn lower(rules: &Rules) -> Primitives {
    let mut lowering = Lowering { rules, size: rules.size(), out: Primitives::default() };
    lowering.houses_by(|_, cell| Some(cell.row()));
    lowering.houses_by(|_, cell| Some(cell.column()));
    lowering.houses_by(Lowering::block);
    rules.constraints().iter().for_each(|constraint| lowering.constraint(constraint));
    lowering.out
}

struct Lowering<'a> {
    rules: &'a Rules,
    size: usize,
    out: Primitives,
}

impl Lowering<'_> {
    fn constraint(&mut self, constraint: &Constraint) {
        use Constraint::*;
        let size = self.size;
        match constraint {
            MainDiagonal {} => self.distinct(Cell::new(0, 0).ray(1, 1, size)),
            AntiDiagonal {} => self.distinct(Cell::at(size - 1, size).ray(1, -1, size)),
            AntiKnight {} => self.distinct_at(&[(1, -2), (1, 2), (2, -1), (2, 1)]),
            AntiKing {} => self.distinct_at(&[(1, -1), (1, 1)]),
            DisjointGroups {} => self.houses_by(Self::place_in_box),
            Distinct { cells } => self.distinct(cells.iter().copied()),
            Cage(cage) => {
                self.distinct(cage.cells().iter().copied());
                self.set(cage.cells(), SetShape::Cage(cage.sum()), constraint);
            }
            Marks { digits } => self.out.masks.extend(digits.iter().map(|marks| marks.bits()).enumerate()),
            Odd { cell } => self.restrict(*cell, |digit| digit % 2 == 1),
            Even { cell } => self.restrict(*cell, |digit| digit % 2 == 0),

            Difference { cells, difference } => self.pairs([*cells], |a, b| a.abs_diff(b) == *difference),
            Ratio { cells, ratio } => self.pairs([*cells], |a, b| have_ratio(a, b, *ratio)),
            Xv { cells, sum } => self.pairs([*cells], |a, b| a + b == *sum),
            GreaterThan { cells } => self.pairs([*cells], |a, b| a > b),
            NoDifference { difference, except } => {
                self.pairs(self.edges_but(except), |a, b| a.abs_diff(b) != *difference);
            }
            NoRatio { ratio, except } => self.pairs(self.edges_but(except), |a, b| !have_ratio(a, b, *ratio)),
            NoXv { sum, except } => self.pairs(self.edges_but(except), |a, b| a + b != *sum),

            Thermo { cells } => self.pairs(within(cells, 1), |a, b| a < b),
            SlowThermo { cells } => self.pairs(within(cells, 1), |a, b| a <= b),
            Whisper { cells, difference } => self.pairs(within(cells, 1), |a, b| a.abs_diff(b) >= *difference),
            Renban { cells } => self.renban(cells, constraint),
            Nabner { cells } => {
                let cells = cells.iter().copied().unique().collect_vec();
                self.pairs(within(&cells, cells.len()), |a, b| a.abs_diff(b) >= 2);
            }
            Palindrome { cells } => self.pairs(mirrored(cells), |a, b| a == b),
            Between { cells } => self.between(cells),
            Lockout { cells, difference } => self.lockout(cells, *difference),
            RegionSum { cells } => self.equal_sums(&self.pieces(cells)),
            Zipper { cells } => {
                let middle = (cells.len() % 2 == 1).then(|| vec![cells[cells.len() / 2]]);
                self.equal_sums(&mirrored(cells).map(Vec::from).chain(middle).collect_vec());
            }
            DoubleArrow { cells } => {
                let (ends, inner) = ends_and_inner(cells);
                self.equal_sums(&[ends.to_vec(), inner.to_vec()]);
            }
            Modular { cells, modulus } => {
                self.pairs(within(cells, *modulus as usize - 1), |a, b| a % modulus != b % modulus);
            }
            Entropic { cells } => {
                let (third, size) = ((size as u32 + 1) / 3, size as u32);
                let group = |digit: u32| (digit <= third, digit > size - third);
                self.pairs(within(cells, 2), |a, b| group(a) != group(b));
            }
            Pairs { cells, allowed } => self.pairs(within(cells, 1), |a, b| allowed.contains(&[a as u8, b as u8])),
            AllPairs { cells, allowed } => {
                self.pairs(within(cells, cells.len()), |a, b| allowed.contains(&[a as u8, b as u8]));
            }

            Arrow { bulb, cells } => {
                let number = bulb.iter().rev().zip(0..).map(|(&cell, place)| (cell, -(10i64.pow(place))));
                self.sum(times(cells, 1).chain(number), 0);
            }
            Sum { cells, sum, coefficients } => {
                let coefficient = |at: usize| i64::from(coefficients.get(at).copied().unwrap_or(1));
                self.sum(cells.iter().enumerate().map(|(at, &cell)| (cell, coefficient(at))), (*sum).into());
            }
            LittleKiller { cells, sum } => self.sum(times(cells, 1), (*sum).into()),
            Sandwich { cells, sum } => self.set(cells, SetShape::Sandwich(*sum), constraint),
            XSum { cells, sum } => self.set(cells, SetShape::Prefix(*sum), constraint),
            Skyscraper { cells, count } => {
                let cells = self.indexes(cells);
                self.out.skylines.push(Skyline { cells, count: *count, source: constraint.clone() });
            }

            Quadruple { cells, digits } => self.quadruple(cells, digits),
            CountingCircles { cells } => {
                (1..=size).for_each(|digit| self.count(digit, times(cells, 1), vec![0, digit as i64]));
                self.set(cells, SetShape::Circles, constraint);
            }
            Minimum { cells } => self.pairs(self.edges_leaving(cells), |inside, outside| inside < outside),
            Maximum { cells } => self.pairs(self.edges_leaving(cells), |inside, outside| inside > outside),
            Clone { cells, copy } => self.pairs(cells.iter().zip(copy).map(|(&a, &b)| [a, b]), |a, b| a == b),
            SameValues { groups } => {
                for ((group, next), digit) in groups.iter().tuple_windows().cartesian_product(1..=size) {
                    self.count(digit, times(group, 1).chain(times(next, -1)), vec![0]);
                }
            }
            ColumnIndex { cell } => self.index(*cell, self.cells_where(|other| other.row() == cell.row())),
            RowIndex { cell } => self.index(*cell, self.cells_where(|other| other.column() == cell.column())),
            BoxIndex { cell } => self.index(*cell, self.cells_where(|other| self.block(other) == self.block(*cell))),
            crate::puzzle::general_kind!() => unreachable!("only plain rules come this far"), // TODO(S)
        }
    }

    fn renban(&mut self, cells: &[Cell], source: &Constraint) {
        let cells = cells.iter().copied().unique().collect_vec();
        // A longer line cannot be filled, which its set says by itself.
        if cells.len() <= self.size {
            self.out.units.push(Unit { cells: self.scopes(cells.iter().copied()), is_house: false });
        }
        self.set(&cells, SetShape::Run, source);
    }

    fn between(&mut self, cells: &[Cell]) {
        let mut clauses = Vec::new();
        for digit in 1..=self.size as u32 {
            let other = self.mask(|other| other != digit);
            let below = |gap: u32| self.mask(|other| other + gap <= digit);
            let above = |gap: u32| self.mask(|other| other >= digit + gap);
            // The first two are the rule. The others let the digit of an end propagate.
            clauses.extend([vec![below(1), other, below(1)], vec![above(1), other, above(1)]]);
            clauses.extend([vec![other, below(1), above(2)], vec![other, above(1), below(2)]]);
            clauses.extend([vec![above(2), below(1), other], vec![below(2), above(1), other]]);
            clauses.extend([vec![other, other, 0], vec![0, other, other]]);
        }
        self.around_each_inner_cell(cells, clauses);
    }

    fn lockout(&mut self, cells: &[Cell], difference: u32) {
        self.pairs([ends_and_inner(cells).0], |a, b| a.abs_diff(b) >= difference);
        let mut clauses = Vec::new();
        for digit in 1..=self.size as u32 {
            let other = self.mask(|other| other != digit);
            let (below, above) = (self.mask(|other| other < digit), self.mask(|other| other > digit));
            clauses.extend([vec![above, other, below], vec![below, other, above]]);
            clauses.extend([vec![other, other, 0], vec![0, other, other]]);
        }
        self.around_each_inner_cell(cells, clauses);
    }

    /// Each clause is about the first end, an inner cell and the last end.
    fn around_each_inner_cell(&mut self, cells: &[Cell], clauses: Vec<Vec<Mask>>) {
        let ([first, last], inner) = ends_and_inner(cells);
        self.relation(inner.iter().flat_map(|&cell| [first, cell, last]), clauses);
    }

    /// A digit that is listed k times is in each choice of all but k - 1 of the cells.
    fn quadruple(&mut self, cells: &[Cell; 4], digits: &[u8]) {
        for (times, &digit) in digits.iter().sorted().dedup_with_count() {
            let chosen = cells.len() + 1 - times;
            let clause = vec![self.mask(|other| other == u32::from(digit)); chosen];
            self.relation(cells.iter().copied().combinations(chosen).flatten(), vec![clause]);
        }
    }

    /// The cell names the place in the house that holds the number of its own place.
    fn index(&mut self, cell: Cell, house: Vec<Cell>) {
        let own_place = house.iter().take_while(|&&other| other != cell).count() as u32 + 1;
        for (place, target) in (1..).zip(house) {
            let (names_it, holds_own) = (self.mask(|digit| digit == place), self.mask(|digit| digit == own_place));
            let any = self.mask(|_| true);
            // The converse holds too, since the house has that number only once.
            self.relation([cell, target], vec![vec![any & !names_it, holds_own], vec![names_it, any & !holds_own]]);
        }
    }

    /// The stretches of a line within one box or region.
    fn pieces(&self, line: &[Cell]) -> Vec<Vec<Cell>> {
        let is_loop = line.first() == line.last();
        let line = &line[..line.len() - usize::from(is_loop)];
        let mut pieces = line.chunk_by(|&a, &b| self.block(a) == self.block(b)).map(<[Cell]>::to_vec).collect_vec();
        if is_loop && pieces.len() > 1 && self.block(line[0]) == self.block(line[line.len() - 1]) {
            let last = pieces.pop().unwrap_or_default();
            pieces[0].extend(last);
        }
        pieces
    }

    fn houses_by(&mut self, house_of: impl Fn(&Self, Cell) -> Option<usize>) {
        let mut houses = vec![Vec::new(); self.size];
        for cell in self.cells_where(|_| true) {
            house_of(self, cell).into_iter().for_each(|house| houses[house].push(cell));
        }
        houses.into_iter().filter(|house| !house.is_empty()).for_each(|house| self.distinct(house));
    }

    fn distinct(&mut self, cells: impl IntoIterator<Item = Cell>) {
        let cells = self.scopes(cells);
        self.out.units.push(Unit { is_house: cells.len() == self.size, cells });
    }

    fn distinct_at(&mut self, steps: &[(isize, isize)]) {
        self.pairs_at(steps).into_iter().for_each(|pair| self.distinct(pair));
    }

    fn restrict(&mut self, cell: Cell, allows: impl Fn(u32) -> bool) {
        self.out.masks.push((cell.index(self.size), self.mask(allows)));
    }

    /// Each digit of either cell needs a partner in the other, so unit propagation removes those that have none.
    fn pairs(&mut self, pairs: impl IntoIterator<Item = [Cell; 2]>, allows: impl Fn(u32, u32) -> bool) {
        let (digits, mut clauses) = (1..=self.size as u32, Vec::new());
        for (digit, is_first) in digits.clone().cartesian_product([true, false]) {
            let fits = |partner: u32| if is_first { allows(digit, partner) } else { allows(partner, digit) };
            let but = |excluded: u32| self.mask(|other| other != excluded);
            let conflicts = digits.clone().filter(|&partner| !fits(partner)).collect_vec();
            let mut options = Vec::new();
            if conflicts.len() <= FEW_CONFLICTS {
                options.extend(conflicts.iter().map(|&conflict| but(conflict)));
            }
            options.extend((conflicts.len() > 1).then(|| self.mask(fits)));
            let clause = |partners| if is_first { vec![but(digit), partners] } else { vec![partners, but(digit)] };
            clauses.extend(options.into_iter().map(clause));
        }
        self.relation(pairs.into_iter().flatten(), clauses.into_iter().sorted().dedup().collect());
    }

    fn relation(&mut self, scopes: impl IntoIterator<Item = Cell>, clauses: Vec<Vec<Mask>>) {
        self.out.relations.push(Relation { scopes: self.scopes(scopes), clauses });
    }

    fn sum(&mut self, terms: impl Iterator<Item = (Cell, i64)>, total: i64) {
        let terms = terms.map(|(cell, coefficient)| (Atom::Digit(cell.index(self.size)), coefficient)).collect();
        self.out.sums.push(Sum { terms, totals: vec![total] });
    }

    fn equal_sums(&mut self, parts: &[Vec<Cell>]) {
        parts.iter().tuple_windows().for_each(|(part, next)| self.sum(times(part, 1).chain(times(next, -1)), 0));
    }

    /// Adds up the coefficients of the cells that hold the digit.
    fn count(&mut self, digit: usize, terms: impl Iterator<Item = (Cell, i64)>, totals: Vec<i64>) {
        let terms = terms.map(|(cell, coefficient)| (Atom::Holds(cell.index(self.size), digit), coefficient));
        self.out.sums.push(Sum { terms: terms.collect(), totals });
    }

    fn set(&mut self, cells: &[Cell], shape: SetShape, source: &Constraint) {
        self.out.sets.push(Set { cells: self.indexes(cells), shape, source: source.clone() });
    }

    fn mask(&self, allows: impl Fn(u32) -> bool) -> Mask {
        (1..=self.size as u32).filter(|&digit| allows(digit)).map(|digit| 1 << (digit - 1)).sum()
    }

    fn indexes(&self, cells: &[Cell]) -> Vec<usize> {
        cells.iter().map(|cell| cell.index(self.size)).collect()
    }

    fn scopes(&self, cells: impl IntoIterator<Item = Cell>) -> Vec<u16> {
        cells.into_iter().map(|cell| cell.index(self.size) as u16).collect()
    }

    fn cells_where(&self, passes: impl Fn(Cell) -> bool) -> Vec<Cell> {
        (0..self.size * self.size).map(|index| Cell::at(index, self.size)).filter(|&cell| passes(cell)).collect()
    }

    fn block(&self, cell: Cell) -> Option<usize> {
        block(self.rules, cell)
    }

    fn place_in_box(&self, cell: Cell) -> Option<usize> {
        let (height, width) = self.rules.box_shape()?;
        Some((cell.row() % height) * width + cell.column() % width)
    }

    /// Every cell with each cell that is one of these steps, down and right, away.
    fn pairs_at(&self, steps: &[(isize, isize)]) -> Vec<[Cell; 2]> {
        let pair = |(cell, &(down, right)): (Cell, _)| Some([cell, cell.offset(down, right, self.size)?]);
        self.cells_where(|_| true).into_iter().cartesian_product(steps).filter_map(pair).collect()
    }

    fn edges_but(&self, except: &[[Cell; 2]]) -> Vec<[Cell; 2]> {
        let except: HashSet<[Cell; 2]> = except.iter().map(|&[a, b]| [a.min(b), a.max(b)]).collect();
        self.pairs_at(&[(0, 1), (1, 0)]).into_iter().filter(|edge| !except.contains(edge)).collect()
    }

    /// The edges from one of the cells to a cell that is not among them.
    fn edges_leaving(&self, cells: &[Cell]) -> Vec<[Cell; 2]> {
        let edge = |(&cell, (down, right)): (&Cell, _)| Some([cell, cell.offset(down, right, self.size)?]);
        let edges = cells.iter().cartesian_product([(0, 1), (1, 0), (0, -1), (-1, 0)]).filter_map(edge);
        edges.filter(|[_, neighbour]| !cells.contains(neighbour)).collect()
    }
}

/// The cell's box or region.
pub(super) fn block(rules: &Rules, cell: Cell) -> Option<usize> {
    match rules.box_shape() {
        Some((height, width)) => Some(cell.row() / height * (rules.size() / width) + cell.column() / width),
        None => rules.regions().map(|regions| regions[cell.index(rules.size())].into()),
    }
}

fn have_ratio(a: u32, b: u32, ratio: u32) -> bool {
    a.min(b).checked_mul(ratio) == Some(a.max(b))
}

/// Each cell of the line with each that comes at most that many steps later.
fn within(line: &[Cell], steps: usize) -> impl Iterator<Item = [Cell; 2]> {
    let later = move |(at, &cell): (usize, &Cell)| line[at + 1..].iter().take(steps).map(move |&other| [cell, other]);
    line.iter().enumerate().flat_map(later)
}

/// The two ends of the line, then the two cells next to them, and so on. A middle cell is left out.
fn mirrored(line: &[Cell]) -> impl Iterator<Item = [Cell; 2]> {
    (0..line.len() / 2).map(|at| [line[at], line[line.len() - 1 - at]])
}

fn ends_and_inner(line: &[Cell]) -> ([Cell; 2], &[Cell]) {
    let last = line.len() - 1;
    ([line[0], line[last]], &line[1..last])
}

fn times(cells: &[Cell], coefficient: i64) -> impl Iterator<Item = (Cell, i64)> {
    cells.iter().map(move |&cell| (cell, coefficient))
}
