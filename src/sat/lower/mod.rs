//! The SAT engine's own reading of every rule, as primitives.

mod general;
mod plain;

use super::automaton::Automaton;
use super::limits::{Abandoned, Encoded, LARGEST_FORMULA};
use super::places::{Places, ends_and_inner, mirrored, within};
use super::primitive::{Atom, Compound, Mask, Primitives, Relation, Set, SetShape, Skyline, Sum, Unit};
use crate::puzzle::{Cell, Constraint, Digits, MAX_SIZE, Machine, Pattern};
use crate::search::Deadline;
use itertools::Itertools;
use std::collections::HashMap;
use std::ops::RangeInclusive;
use std::rc::Rc;

/// A digit that forbids no more than this many of its partner's gets a binary clause for each.
const FEW_CONFLICTS: usize = 2;

pub(super) fn lower(places: &Places, deadline: &Deadline) -> Encoded<Primitives> {
    let mut lowering = Lowering {
        places,
        size: places.board.digit_count(),
        deadline,
        out: Primitives::default(),
        is_in_branch: false,
        rule: 0,
        kept: 0,
        machines: HashMap::new(),
        patterns: HashMap::new(),
    };
    places.houses().into_iter().for_each(|house| lowering.distinct(&house));
    lowering.all(places.rules.constraints())?;
    Ok(lowering.out)
}

/// Digits are at face value here, until they become a mask or an atom.
struct Lowering<'a> {
    places: &'a Places,
    size: usize,
    deadline: &'a Deadline,
    /// Those of the puzzle, or of the branch of an `Or` that is being read.
    out: Primitives,
    is_in_branch: bool,
    /// The number of the constraint that is being read, from 1 in the puzzle and in each branch.
    rule: usize,
    /// About how many numbers all the primitives hold.
    kept: usize,
    machines: HashMap<Machine, Rc<Automaton>>,
    patterns: HashMap<Pattern, Rc<Automaton>>,
}

impl Lowering<'_> {
    fn all(&mut self, constraints: &[Constraint]) -> Encoded {
        for (rule, constraint) in (1..).zip(constraints) {
            if self.deadline.passed() {
                return Err(Abandoned::OutOfTime);
            }
            self.rule = rule;
            self.constraint(constraint)?;
            self.keep(1)?;
        }
        Ok(())
    }

    fn keep(&mut self, numbers: usize) -> Encoded {
        self.kept += numbers;
        if self.kept > LARGEST_FORMULA { Err(Abandoned::TooLarge) } else { Ok(()) }
    }

    fn constraint(&mut self, constraint: &Constraint) -> Encoded {
        use Constraint::*;
        let (places, size) = (self.places, self.size);
        let last_column = places.board.columns() - 1;
        match constraint {
            MainDiagonal {} => self.distinct(&places.grid_cells_where(|cell| cell.row() == cell.column())),
            AntiDiagonal {} => {
                self.distinct(&places.grid_cells_where(|cell| cell.row() + cell.column() == last_column))
            }
            AntiKnight {} => self.distinct_at(&[(1, -2), (1, 2), (2, -1), (2, 1)]),
            AntiKing {} => self.distinct_at(&[(1, -1), (1, 1)]),
            DisjointGroups {} => places.disjoint_groups().iter().for_each(|group| self.distinct(group)),
            Distinct { cells } => self.distinct(cells),
            Cage(cage) => {
                self.distinct(cage.cells());
                self.set(cage.cells(), SetShape::Cage(cage.sum()), constraint);
            }
            Marks { digits } => {
                places.board.cells().zip(digits).for_each(|(cell, &marks)| self.candidates(cell, marks))
            }
            Odd { cell } => self.restrict(*cell, |digit| digit % 2 == 1),
            Even { cell } => self.restrict(*cell, |digit| digit % 2 == 0),

            Difference { cells, difference } => self.pairs([*cells], |a, b| a.abs_diff(b) == *difference),
            Ratio { cells, ratio } => self.pairs([*cells], |a, b| have_ratio(a, b, *ratio)),
            Xv { cells, sum } => self.pairs([*cells], |a, b| a + b == *sum),
            GreaterThan { cells } => self.pairs([*cells], |a, b| a > b),
            NoDifference { difference, except } => self.on_no_edge(except, |a, b| a.abs_diff(b) == *difference),
            NoRatio { ratio, except } => self.on_no_edge(except, |a, b| have_ratio(a, b, *ratio)),
            NoXv { sum, except } => self.on_no_edge(except, |a, b| a + b == *sum),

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
            RegionSum { cells } => self.equal_sums(&places.pieces(cells)),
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
            Pairs { cells, allowed } => self.pairs(within(cells, 1), is_listed(allowed)),
            AllPairs { cells, allowed } => self.pairs(within(cells, cells.len()), is_listed(allowed)),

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
                let cells = places.indexes(cells);
                self.out.skylines.push(Skyline { cells, count: *count, source: constraint.clone() });
            }

            Quadruple { cells, digits } => self.quadruple(cells, digits),
            CountingCircles { cells } => {
                for digit in self.digits() {
                    self.count(digit, times(cells, 1), [0, digit.into()].into_iter().dedup().collect());
                }
                self.set(cells, SetShape::Circles, constraint);
            }
            Minimum { cells } => self.pairs(places.edges_leaving(cells), |inside, outside| inside < outside),
            Maximum { cells } => self.pairs(places.edges_leaving(cells), |inside, outside| inside > outside),
            Clone { cells, copy } => self.pairs(cells.iter().zip(copy).map(|(&a, &b)| [a, b]), |a, b| a == b),
            SameValues { groups } => {
                for ((group, next), digit) in groups.iter().tuple_windows().cartesian_product(self.digits()) {
                    self.count(digit, times(group, 1).chain(times(next, -1)), vec![0]);
                }
            }
            ColumnIndex { cell } => self.index(*cell, places.grid_cells_where(|other| other.row() == cell.row())),
            RowIndex { cell } => self.index(*cell, places.grid_cells_where(|other| other.column() == cell.column())),
            BoxIndex { cell } => {
                self.index(*cell, places.grid_cells_where(|other| places.block(other) == places.block(*cell)))
            }

            Candidates { cell, digits } => self.candidates(*cell, *digits),
            Table { cells, allowed } => self.table(cells, allowed)?,
            Regex { cells, pattern } => {
                let automaton = self.of_pattern(pattern);
                self.line(std::slice::from_ref(cells), automaton);
            }
            Automaton { segments, machine, .. } => {
                let automaton = self.of_machine(machine);
                self.line(segments, automaton);
            }
            Or { of } => self.either(of)?,
            And { of } => self.all(of)?,

            EqualSum { groups } => self.equal_sums(groups),
            Contains { cells, digits, exactly } => self.contains(cells, digits, *exactly),
            CountDistinct { cell, cells } => {
                let (cell, cells) = (places.index(*cell), places.indexes(cells));
                self.out.compounds.push(Compound::Variety { cell, cells, source: constraint.clone() });
            }
            AntiTaxicab {} => self.anti_taxicab(),
            FullRank { cells, rank, ties } => self.full_rank(cells, *rank, *ties),
            NoTies {} => self.out.compounds.push(Compound::Unlike(places.readings().concat())),

            Connected { group, digits, size } => self.connected(group.as_deref(), *digits, *size),
            Chaos { group, size } => self.chaos(group, *size as usize),
            ChaosCount { cell, cells, offset } => self.runs(*cell, *offset, cells[0], cells[1..].chunks(1).collect()),
            ChaosArrow { cell, origin, arms, offset } => {
                self.runs(*cell, *offset, *origin, arms.iter().map(Vec::as_slice).collect());
            }
        }
        Ok(())
    }

    fn distinct(&mut self, cells: &[Cell]) {
        if cells.len() > self.size {
            // On a raw board a diagonal can outnumber the digits.
            self.restrict(cells[0], |_| false);
        } else {
            self.unit(cells, cells.len() == self.size);
        }
    }

    /// Preprocessing takes every unit for granted, so a branch has none.
    fn unit(&mut self, cells: &[Cell], is_house: bool) {
        if self.is_in_branch {
            self.pairs(within(cells, cells.len()), |a, b| a != b);
        } else {
            self.out.units.push(Unit { cells: self.scopes(cells.iter().copied()), is_house });
        }
    }

    fn distinct_at(&mut self, steps: &[(isize, isize)]) {
        self.places.pairs_at(steps).iter().for_each(|pair| self.distinct(pair));
    }

    fn restrict(&mut self, cell: Cell, allows: impl Fn(u32) -> bool) {
        self.out.masks.push((self.places.index(cell), self.mask(allows)));
    }

    fn on_no_edge(&mut self, except: &[[Cell; 2]], is_forbidden: impl Fn(u32, u32) -> bool) {
        if self.digits().cartesian_product(self.digits()).any(|(a, b)| is_forbidden(a, b)) {
            self.pairs(self.places.edges_but(except), |a, b| !is_forbidden(a, b));
        }
    }

    /// Each digit of either cell needs a partner in the other, so unit propagation removes those that have none.
    fn pairs(&mut self, pairs: impl IntoIterator<Item = [Cell; 2]>, allows: impl Fn(u32, u32) -> bool) {
        let (digits, mut clauses) = (self.digits(), Vec::new());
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
        if let Some(clause) = clauses.first() {
            let scopes = self.scopes(scopes);
            self.kept += scopes.len() + clauses.len() * clause.len();
            self.out.relations.push(Relation { scopes, clauses });
        }
    }

    fn sum(&mut self, terms: impl Iterator<Item = (Cell, i64)>, total: i64) {
        let terms = terms.map(|(cell, coefficient)| (Atom::Digit(self.places.index(cell)), coefficient)).collect();
        self.out.sums.push(Sum { terms, totals: vec![total] });
    }

    fn equal_sums(&mut self, parts: &[Vec<Cell>]) {
        parts.iter().tuple_windows().for_each(|(part, next)| self.sum(times(part, 1).chain(times(next, -1)), 0));
    }

    /// Adds up the coefficients of the cells that hold the digit.
    fn count(&mut self, digit: u32, terms: impl Iterator<Item = (Cell, i64)>, totals: Vec<i64>) {
        let ordinal = self.places.board.ordinal(digit as u8).into();
        let terms = terms.map(|(cell, coefficient)| (Atom::Holds(self.places.index(cell), ordinal), coefficient));
        let terms = terms.collect_vec();
        self.kept += 2 * terms.len() + totals.len();
        self.out.sums.push(Sum { terms, totals });
    }

    fn set(&mut self, cells: &[Cell], shape: SetShape, source: &Constraint) {
        self.out.sets.push(Set { cells: self.places.indexes(cells), shape, source: source.clone() });
    }

    fn digits(&self) -> RangeInclusive<u32> {
        self.places.board.lowest().into()..=self.places.board.highest().into()
    }

    fn mask(&self, allows: impl Fn(u32) -> bool) -> Mask {
        self.digits().zip(0..).filter(|&(digit, _)| allows(digit)).map(|(_, bit)| 1 << bit).sum()
    }

    fn scopes(&self, cells: impl IntoIterator<Item = Cell>) -> Vec<u16> {
        cells.into_iter().map(|cell| self.places.index(cell) as u16).collect()
    }
}

fn is_listed(pairs: &[[u8; 2]]) -> impl Fn(u32, u32) -> bool {
    let mut partners = [Digits::NONE; MAX_SIZE + 1];
    pairs.iter().for_each(|&[a, b]| partners[usize::from(a)] = partners[usize::from(a)] | Digits::only(b));
    move |a, b| partners[a as usize].contains(b as u8)
}

fn have_ratio(a: u32, b: u32, ratio: u32) -> bool {
    a.min(b).checked_mul(ratio) == Some(a.max(b))
}

fn times(cells: &[Cell], coefficient: i64) -> impl Iterator<Item = (Cell, i64)> {
    cells.iter().map(move |&cell| (cell, coefficient))
}
