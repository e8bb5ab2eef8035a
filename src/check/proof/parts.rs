//! What each constraint says about a few cells at a time, and about sums. It need not be all that the constraint says.

use super::facts::{Fact, Supposition};
use super::sums::{Atom, Sums};
use crate::check::constraint::{edges_of, entropy_group, have_ratio, pieces};
use crate::check::units::{box_or_region, grid_cells_where};
use crate::puzzle::{Cell, Constraint, Digits, Rules};
use itertools::Itertools;
use std::collections::HashMap;
use std::rc::Rc;

/// Bounds the memory that a manifest can claim. Leaving a part out can only make a clause fail.
pub(super) const MOST_PARTS: usize = 1 << 20;

/// The digits of these cells, in this order, pass the test.
struct Part<'a> {
    cells: Vec<Cell>,
    test: Test<'a>,
}

type Test<'a> = Rc<dyn Fn(&[u32]) -> bool + 'a>;

pub(super) struct Parts<'a> {
    rules: &'a Rules,
    parts: Vec<Part<'a>>,
    /// For each cell, the parts that hold it.
    parts_of: HashMap<Cell, Vec<usize>>,
    /// How many parts there may be.
    room: usize,
}

impl<'a> Parts<'a> {
    pub fn new(rules: &'a Rules, room: usize) -> Self {
        Self { rules, parts: Vec::new(), parts_of: HashMap::new(), room }
    }

    pub fn count(&self) -> usize {
        self.parts.len()
    }

    /// Whether some part over all the supposed cells fails for every choice of their digits.
    pub fn refute(&self, supposed: &Supposition) -> bool {
        let Some(first) = supposed.narrowed.keys().next() else { return false };
        let parts = self.parts_of.get(first).into_iter().flatten().map(|&part| &self.parts[part]);
        let mut covering = parts.filter(|part| supposed.narrowed.keys().all(|cell| part.cells.contains(cell)));
        covering.any(|part| !part.can_pass(supposed, &mut Vec::new()))
    }

    /// The units of a branch are not among those of the board.
    pub fn read_unit(&mut self, constraint: &Constraint) {
        if let Constraint::Distinct { .. } | Constraint::Cage(_) | Constraint::Renban { .. } = constraint {
            self.add(constraint.cells().into_iter().unique().array_combinations(), |[a, b]| a != b);
        }
    }

    /// Also tells `sums` what the constraint says of them.
    pub fn read(&mut self, constraint: &'a Constraint, sums: &mut Sums) {
        use Constraint::*;
        let (rules, geometry) = (self.rules, &self.rules.geometry());
        let size = geometry.digit_count();
        let unmarked = |except: &'a [[Cell; 2]]| edges_of(geometry).filter(|edge| except.binary_search(edge).is_err());
        let leaving = |cells: &'a [Cell]| {
            let both_ways = edges_of(geometry).flat_map(|[a, b]| [[a, b], [b, a]]);
            both_ways.filter(|[a, b]| cells.contains(a) && !cells.contains(b))
        };
        // A negative rule that forbids nothing would only use up the room.
        let forbids_some = |is_forbidden: &dyn Fn(u32, u32) -> bool| {
            geometry.digits().cartesian_product(geometry.digits()).any(|(a, b)| is_forbidden(a.into(), b.into()))
        };
        match constraint {
            // The board knows which cells these keep apart.
            MainDiagonal {} | AntiDiagonal {} | AntiKnight {} | AntiKing {} | DisjointGroups {} | Distinct { .. } => {}
            Renban { .. } | AntiTaxicab {} => {}
            // These are sets alone.
            Sandwich { .. } | XSum { .. } | Skyscraper { .. } | CountDistinct { .. } => {}
            // These have diagrams, or scopes.
            Table { .. } | Regex { .. } | Automaton { .. } | Or { .. } | And { .. } => {}
            // These are beyond proof.
            FullRank { .. } | NoTies {} | Connected { .. } | Chaos { .. } | ChaosCount { .. } | ChaosArrow { .. } => {}

            Marks { digits } => {
                for (cell, marks) in geometry.cells().zip(digits) {
                    self.add([[cell]], |[a]| marks.contains(a as u8));
                }
            }
            Candidates { cell, digits } => self.add([[*cell]], |[a]| digits.contains(a as u8)),
            Odd { cell } => self.add([[*cell]], |[a]| a % 2 == 1),
            Even { cell } => self.add([[*cell]], |[a]| a % 2 == 0),
            Difference { cells, difference } => self.add([*cells], |[a, b]| a.abs_diff(b) == *difference),
            Ratio { cells, ratio } => self.add([*cells], |[a, b]| have_ratio(a, b, *ratio)),
            Xv { cells, sum } => self.add([*cells], |[a, b]| a + b == *sum),
            GreaterThan { cells } => self.add([*cells], |[a, b]| a > b),
            NoDifference { difference, .. } if !forbids_some(&|a, b| a.abs_diff(b) == *difference) => {}
            NoRatio { ratio, .. } if !forbids_some(&|a, b| have_ratio(a, b, *ratio)) => {}
            NoXv { sum, .. } if !forbids_some(&|a, b| a + b == *sum) => {}
            NoDifference { difference, except } => self.add(unmarked(except), |[a, b]| a.abs_diff(b) != *difference),
            NoRatio { ratio, except } => self.add(unmarked(except), |[a, b]| !have_ratio(a, b, *ratio)),
            NoXv { sum, except } => self.add(unmarked(except), |[a, b]| a + b != *sum),
            Minimum { cells } => self.add(leaving(cells), |[a, b]| a < b),
            Maximum { cells } => self.add(leaving(cells), |[a, b]| a > b),

            Thermo { cells } => self.add(near(cells, 1), |[a, b]| a < b),
            SlowThermo { cells } => self.add(near(cells, 1), |[a, b]| a <= b),
            Whisper { cells, difference } => self.add(near(cells, 1), |[a, b]| a.abs_diff(b) >= *difference),
            Nabner { cells } => {
                self.add(cells.iter().copied().unique().array_combinations(), |[a, b]| a.abs_diff(b) > 1)
            }
            Palindrome { cells } => self.add(opposite(cells), |[a, b]| a == b),
            Clone { cells, copy } => self.add(cells.iter().zip(copy).map(|(&a, &b)| [a, b]), |[a, b]| a == b),
            Modular { cells, modulus } => {
                self.add(near(cells, *modulus as usize - 1), move |[a, b]| a % modulus != b % modulus);
            }
            Entropic { cells } => {
                self.add(near(cells, 2), move |[a, b]| entropy_group(a, size as u32) != entropy_group(b, size as u32));
            }
            Pairs { cells, allowed } => self.add(near(cells, 1), |pair| allowed.contains(&pair.map(|a| a as u8))),
            AllPairs { cells, allowed } => {
                self.add(near(cells, cells.len()), |pair| allowed.contains(&pair.map(|a| a as u8)));
            }
            Between { cells } => self.add(ends_with_each(cells), |[a, b, inner]| a.min(b) < inner && inner < a.max(b)),
            Lockout { cells, difference } => {
                self.add(opposite(cells).take(1), |[a, b]| a.abs_diff(b) >= *difference);
                self.add(ends_with_each(cells), |[a, b, inner]| inner < a.min(b) || inner > a.max(b));
            }
            Quadruple { cells, digits } => self.add([*cells], |held| {
                let times_held = |digit: u8| held.iter().filter(|&&each| each == u32::from(digit)).count();
                digits.iter().all(|&digit| times_held(digit) >= digits.iter().filter(|&&each| each == digit).count())
            }),
            ColumnIndex { cell } => self.indexes(*cell, |other| other.row()),
            RowIndex { cell } => self.indexes(*cell, |other| other.column()),
            BoxIndex { cell } => self.indexes(*cell, |other| box_or_region(rules, other)),

            Cage(cage) => sums.know(digits_times(cage.cells(), 1), &[cage.sum().into()]),
            LittleKiller { cells, sum } => sums.know(digits_times(cells, 1), &[(*sum).into()]),
            Sum { cells, sum, coefficients } => {
                let coefficients = coefficients.iter().map(|&each| i64::from(each)).chain(std::iter::repeat(1));
                sums.know(cells.iter().map(|&cell| Atom::Digit(cell)).zip(coefficients), &[(*sum).into()]);
            }
            Arrow { bulb, cells } => {
                let number = bulb.iter().rev().map(|&cell| Atom::Digit(cell)).zip([1, 10, 100, 1000]);
                sums.know(number.chain(digits_times(cells, -1)), &[0]);
            }
            DoubleArrow { cells } => {
                let ends = [cells[0], cells[cells.len() - 1]];
                know_equal(sums, &[&ends[..], &cells[1..cells.len() - 1]], Atom::Digit);
            }
            RegionSum { cells } => know_equal(sums, &pieces(cells, rules), Atom::Digit),
            Zipper { cells } => {
                let middle = (cells.len() % 2 == 1).then(|| vec![cells[cells.len() / 2]]);
                know_equal(sums, &opposite(cells).map(Vec::from).chain(middle).collect_vec(), Atom::Digit);
            }
            EqualSum { groups } => know_equal(sums, groups, Atom::Digit),
            Contains { cells, digits, exactly } => {
                for (&digit, listed) in digits.iter().counts() {
                    let times = (0..=cells.len()).filter(|&times| times == listed || times > listed && !exactly);
                    let times = times.map(|times| times as i64).collect_vec();
                    sums.know(cells.iter().map(|&cell| (holding(cell, digit), 1)), &times);
                }
            }
            SameValues { groups } => {
                geometry.digits().for_each(|digit| know_equal(sums, groups, |cell| holding(cell, digit)));
            }
            CountingCircles { cells } => {
                for digit in geometry.digits() {
                    sums.know(cells.iter().map(|&cell| (holding(cell, digit), 1)), &[0, digit.into()]);
                }
            }
        }
    }

    /// A house holds the number of the cell's own place just once, so the rule works both ways.
    fn indexes<H: PartialEq>(&mut self, cell: Cell, house_of: impl Fn(Cell) -> H) {
        let house = grid_cells_where(self.rules, |other| house_of(other) == house_of(cell));
        let own_place = house.iter().filter(|&&other| other <= cell).count() as u32;
        for (place, other) in (1..).zip(house) {
            self.add([[cell, other]], move |[a, b]| (a == place) == (b == own_place));
        }
    }

    fn add<const N: usize>(
        &mut self,
        scopes: impl IntoIterator<Item = [Cell; N]>,
        test: impl Fn([u32; N]) -> bool + 'a,
    ) {
        let test = Rc::new(move |digits: &[u32]| test(std::array::from_fn(|at| digits[at])));
        for cells in scopes.into_iter().take(self.room - self.parts.len()) {
            cells.iter().for_each(|&cell| self.parts_of.entry(cell).or_default().push(self.parts.len()));
            self.parts.push(Part { cells: cells.into(), test: test.clone() });
        }
    }
}

impl Part<'_> {
    /// Whether the digits chosen for the first cells can be completed. A cell that comes twice has one digit.
    fn can_pass(&self, supposed: &Supposition, chosen: &mut Vec<u32>) -> bool {
        let Some(cell) = self.cells.get(chosen.len()) else { return (self.test)(chosen) };
        let earlier = self.cells.iter().zip(&*chosen).find(|&(other, _)| other == cell);
        earlier.map_or(supposed.digits(*cell), |(_, &digit)| Digits::only(digit as u8)).iter().any(|digit| {
            chosen.push(digit.into());
            let passes = self.can_pass(supposed, chosen);
            chosen.pop();
            passes
        })
    }
}

/// Each cell of a line with each of the next few.
fn near(line: &[Cell], steps: usize) -> impl Iterator<Item = [Cell; 2]> {
    (1..=steps.min(line.len() - 1)).flat_map(move |gap| line.iter().zip(&line[gap..]).map(|(&a, &b)| [a, b]))
}

/// The cells that are equally far from the ends of a line, from the ends inwards.
fn opposite(line: &[Cell]) -> impl Iterator<Item = [Cell; 2]> {
    line.iter().zip(line.iter().rev()).take(line.len() / 2).map(|(&a, &b)| [a, b])
}

fn ends_with_each(line: &[Cell]) -> impl Iterator<Item = [Cell; 3]> {
    line[1..line.len() - 1].iter().map(|&inner| [line[0], line[line.len() - 1], inner])
}

fn holding(cell: Cell, digit: u8) -> Atom {
    Atom::Fact(Fact::Among(cell, Digits::only(digit)))
}

pub(super) fn digits_times(cells: &[Cell], coefficient: i64) -> impl Iterator<Item = (Atom, i64)> {
    cells.iter().map(move |&cell| (Atom::Digit(cell), coefficient))
}

/// Each group has the sum of the next, and the last that of the first.
fn know_equal(sums: &mut Sums, groups: &[impl AsRef<[Cell]>], atom: impl Fn(Cell) -> Atom) {
    for (group, next) in groups.iter().circular_tuple_windows() {
        let (group, next) = (group.as_ref().iter(), next.as_ref().iter());
        sums.know(group.map(|&cell| (atom(cell), 1)).chain(next.map(|&cell| (atom(cell), -1))), &[0]);
    }
}
