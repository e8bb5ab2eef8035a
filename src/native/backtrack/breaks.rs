//! Backtracking's own reading of the constraints, on a part-filled grid.

use super::{areas, runs};
use crate::puzzle::{Cell, Constraint, Geometry, Grid, Rules};
use itertools::Itertools;

/// A grid in which `cell` has just been filled.
#[derive(Clone, Copy)]
pub(super) struct Placement<'a> {
    pub rules: &'a Rules,
    pub geometry: &'a Geometry,
    pub grid: &'a Grid,
    pub cell: Cell,
}

impl Placement<'_> {
    /// Never true of a grid that could still be completed. True at the latest when the last cell that the
    /// constraint depends on is filled.
    pub fn breaks(&self, constraint: &Constraint) -> bool {
        use Constraint::*;
        let (here, n) = (self.cell, i64::from(self.geometry.highest()));
        let in_grid = |cell: Cell| cell.extra_number().is_none();
        let repeats_in_grid =
            |is_rival: &dyn Fn(Cell) -> bool| in_grid(here) && self.repeats(&|other| in_grid(other) && is_rival(other));
        let apart = |other: Cell| (here.row().abs_diff(other.row()), here.column().abs_diff(other.column()));
        let repeats_in = |group: &dyn Fn(Cell) -> bool| group(here) && self.repeats(group);
        let same_place = |other: Cell| {
            self.rules
                .box_shape()
                .is_some_and(|(rows, columns)| apart(other).0 % rows == 0 && apart(other).1 % columns == 0)
        };
        let has_ratio = |a: i64, b: i64, ratio: &u32| a == b * i64::from(*ratio) || b == a * i64::from(*ratio);
        let has_difference = |a: i64, b: i64, difference: &u32| a.abs_diff(b) == u64::from(*difference);
        let allows = |allowed: &[[u8; 2]], a: i64, b: i64| allowed.contains(&[a as u8, b as u8]);
        // 0 for the low digits, 2 for the high ones.
        let third = |digit: i64| i64::from(3 * digit > n + 1) + i64::from(3 * (n + 1 - digit) <= n + 1);

        match constraint {
            MainDiagonal {} => repeats_in(&|cell| in_grid(cell) && cell.row() == cell.column()),
            AntiDiagonal {} => repeats_in(&|cell| cell.row() + cell.column() == self.geometry.rows() - 1),
            AntiKnight {} => repeats_in_grid(&|other| apart(other).0 * apart(other).1 == 2),
            AntiKing {} => repeats_in_grid(&|other| apart(other) == (1, 1)),
            DisjointGroups {} => repeats_in_grid(&same_place),
            Distinct { cells } => repeats_in(&|cell| cells.contains(&cell)),
            Cage(cage) if !cage.cells().contains(&here) => false,
            Cage(cage) => self.repeats(&|cell| cage.cells().contains(&cell)) || self.misses(cage.cells(), cage.sum()),
            Marks { digits } => self
                .grid
                .get(here)
                .zip(self.geometry.index(here))
                .is_some_and(|(digit, at)| !digits[at].contains(digit)),
            Odd { cell } => self.digit(*cell).is_some_and(|digit| digit % 2 == 0),
            Even { cell } => self.digit(*cell).is_some_and(|digit| digit % 2 == 1),

            Difference { cells, difference } => self.some_pair(cells, 1, |a, b| !has_difference(a, b, difference)),
            Ratio { cells, ratio } => self.some_pair(cells, 1, |a, b| !has_ratio(a, b, ratio)),
            Xv { cells, sum } => self.misses(cells, *sum),
            GreaterThan { cells } => self.some_pair(cells, 1, |a, b| a <= b),
            NoDifference { difference, except } => self.some_edge(except, |a, b| has_difference(a, b, difference)),
            NoRatio { ratio, except } => self.some_edge(except, |a, b| has_ratio(a, b, ratio)),
            NoXv { sum, except } => self.some_edge(except, |a, b| a + b == i64::from(*sum)),

            Thermo { cells } => self.some_pair(cells, usize::MAX, |a, b| a >= b),
            SlowThermo { cells } => self.some_pair(cells, usize::MAX, |a, b| a > b),
            Whisper { cells, difference } => self.some_pair(cells, 1, |a, b| a.abs_diff(b) < u64::from(*difference)),
            Renban { cells } => {
                let set = cells.iter().copied().unique().collect_vec();
                self.some_pair(&set, usize::MAX, |a, b| a == b || a.abs_diff(b) >= set.len() as u64)
            }
            Nabner { cells } => {
                self.some_pair(&cells.iter().copied().unique().collect_vec(), usize::MAX, |a, b| a.abs_diff(b) < 2)
            }
            Modular { cells, modulus } => {
                self.some_pair(cells, *modulus as usize - 1, |a, b| (a - b) % i64::from(*modulus) == 0)
            }
            Entropic { cells } => self.some_pair(cells, 2, |a, b| third(a) == third(b)),
            Pairs { cells, allowed } => self.some_pair(cells, 1, |a, b| !allows(allowed, a, b)),
            AllPairs { cells, allowed } => self.some_pair(cells, usize::MAX, |a, b| !allows(allowed, a, b)),
            Palindrome { cells } => self.some_twins_differ(cells.iter(), cells.iter().rev()),
            Clone { cells, copy } => self.some_twins_differ(cells.iter(), copy.iter()),
            Between { cells } => self.some_inner(cells, |first, inner, last| (inner - first) * (last - inner) <= 0),
            Lockout { cells, difference } => {
                self.some_pair(&[cells[0], cells[cells.len() - 1]], 1, |a, b| a.abs_diff(b) < u64::from(*difference))
                    || self.some_inner(cells, |first, inner, last| (inner - first) * (last - inner) >= 0)
            }
            RegionSum { cells } => {
                self.when_filled(cells, |digits| !self.region_totals(cells, digits).iter().all_equal())
            }
            Zipper { cells } => {
                let total = |at: usize| match cells.len() - 1 - at {
                    mirror if mirror == at => self.digit(cells[at]),
                    mirror => Some(self.digit(cells[at])? + self.digit(cells[mirror])?),
                };
                !(0..cells.len()).filter_map(total).all_equal()
            }
            DoubleArrow { cells } => self
                .when_filled(cells, |digits| 2 * (digits[0] + digits[digits.len() - 1]) != digits.iter().sum::<i64>()),

            Arrow { bulb, cells } => self.when_filled(bulb, |digits| {
                self.misses(cells, digits.iter().join("").parse().expect("a bulb has at most four figures"))
            }),
            Sum { cells, sum, coefficients } => self.when_filled(cells, |digits| {
                let weights = coefficients.iter().copied().chain(std::iter::repeat(1));
                digits.iter().zip(weights).map(|(digit, weight)| digit * i64::from(weight)).sum::<i64>()
                    != i64::from(*sum)
            }),
            LittleKiller { cells, sum } => self.misses(cells, *sum),
            Sandwich { cells, sum } => {
                let place = |digit: i64| cells.iter().position(|&cell| self.digit(cell) == Some(digit));
                place(1).zip(place(n)).is_some_and(|(a, b)| self.misses(&cells[a.min(b) + 1..a.max(b)], *sum))
            }
            XSum { cells, sum } => {
                self.digit(cells[0]).is_some_and(|count| self.misses(&cells[..count as usize], *sum))
            }
            Skyscraper { cells, count } => self.when_filled(cells, |digits| {
                let tallest_so_far = digits.iter().scan(0, |tallest, &digit| {
                    *tallest = digit.max(*tallest);
                    Some(*tallest)
                });
                tallest_so_far.dedup().count() != *count as usize
            }),

            Quadruple { cells, digits: listed } => self.when_filled(cells, |digits| {
                let mut held = digits.iter().sorted();
                !listed.iter().sorted().all(|&wanted| held.any(|&digit| digit == i64::from(wanted)))
            }),
            CountingCircles { cells } => self.when_filled(cells, |digits| {
                digits.iter().sorted().dedup_with_count().any(|(times, &digit)| times as i64 != digit)
            }),
            Minimum { cells } => self.some_way_out(cells, |inside, outside| inside >= outside),
            Maximum { cells } => self.some_way_out(cells, |inside, outside| inside <= outside),
            SameValues { groups } => !groups
                .iter()
                .filter_map(|group| Some(self.digits(group)?.into_iter().sorted().collect_vec()))
                .all_equal(),
            ColumnIndex { cell } => self.misleads(*cell, cell.column(), |place| (cell.row(), place)),
            RowIndex { cell } => self.misleads(*cell, cell.row(), |place| (place, cell.column())),
            BoxIndex { cell } => self.rules.box_shape().is_some_and(|(rows, columns)| {
                let (down, right) = (cell.row() % rows, cell.column() % columns);
                let at = |place: usize| (cell.row() - down + place / columns, cell.column() - right + place % columns);
                self.misleads(*cell, down * columns + right, at)
            }),

            Candidates { cell, digits } => self.grid.get(*cell).is_some_and(|digit| !digits.contains(digit)),
            Table { cells, allowed } => {
                let line = self.line(cells);
                allowed
                    .iter()
                    .all(|row| line.iter().zip(row).any(|(held, digit)| held.is_some_and(|held| held != *digit)))
            }
            Regex { cells, pattern } => !runs::may_match(pattern.tree(), &self.line(cells)),
            Automaton { segments, machine, .. } => {
                !runs::may_accept(machine, &segments.iter().map(|cells| self.line(cells)).collect_vec())
            }
            Or { of } => of.iter().all(|branch| self.is_broken_anywhere(branch)),
            And { of } => of.iter().any(|part| self.is_broken_anywhere(part)),

            EqualSum { groups } => {
                let (least, most): (Vec<i64>, Vec<i64>) =
                    groups.iter().map(|group| self.totals(group).into_inner()).unzip();
                least.iter().max() > most.iter().min()
            }
            Contains { cells, digits, exactly } => {
                let line = self.line(cells);
                let surplus = |(times, &digit): (usize, &u8)| {
                    line.iter().filter(|&&held| held == Some(digit)).count() as isize - times as isize
                };
                let surpluses = digits.iter().sorted().dedup_with_count().map(surplus).collect_vec();
                let missing: usize = surpluses.iter().map(|&surplus| surplus.min(0).unsigned_abs()).sum();
                missing > self.blanks(cells) || *exactly && surpluses.iter().any(|&surplus| surplus > 0)
            }
            CountDistinct { cell, cells } => {
                let seen = cells.iter().filter_map(|&other| self.digit(other)).sorted().dedup().count();
                self.miscounts(*cell, 0, seen, seen + self.blanks(cells))
            }
            AntiTaxicab {} => {
                repeats_in_grid(&|other| self.digit(here) == Some((apart(other).0 + apart(other).1) as i64))
            }
            FullRank { cells, rank, ties } => {
                self.sorted_readings().zip(self.digits(cells)).is_some_and(|(all, own)| {
                    let place = *rank as usize - 1;
                    all.iter().position(|other| *other == own) != Some(place)
                        || !ties && all.get(place + 1) == Some(&own)
                })
            }
            NoTies {} => self.sorted_readings().is_some_and(|all| all.windows(2).any(|pair| pair[0] == pair[1])),

            Connected { group, digits, size } => !areas::may_connect(self.grid, group.as_deref(), *digits, *size),
            Chaos { group, size } => !areas::may_divide(self.grid, group, *size),
            ChaosCount { cell, cells, offset } => self.digit(cells[0]).is_some_and(|label| {
                let alike = cells.iter().filter(|&&other| self.digit(other) == Some(label)).count();
                self.miscounts(*cell, *offset, alike, alike + self.blanks(cells))
            }),
            ChaosArrow { cell, origin, arms, offset } => self.digit(*origin).is_some_and(|label| {
                let reach = |blank: i64| {
                    let stops = |&next: &Cell| self.digit(next).unwrap_or(blank) != label;
                    arms.iter().fold(1, |total, arm| total + arm.iter().position(stops).unwrap_or(arm.len()))
                };
                self.miscounts(*cell, *offset, reach(label + 1), reach(label))
            }),
        }
    }

    /// Most plain kinds look only at what the last digit changed. A branch may have been broken by an earlier one.
    fn is_broken_anywhere(&self, constraint: &Constraint) -> bool {
        if !constraint.is_plain() {
            return self.breaks(constraint);
        }
        let mut filled = constraint.cells().into_iter().filter(|&cell| self.digit(cell).is_some());
        filled.any(|cell| Self { cell, ..*self }.breaks(constraint))
    }

    fn digit(&self, cell: Cell) -> Option<i64> {
        self.grid.get(cell).map(i64::from)
    }

    fn line(&self, cells: &[Cell]) -> Vec<Option<u8>> {
        cells.iter().map(|&cell| self.grid.get(cell)).collect()
    }

    fn blanks(&self, cells: &[Cell]) -> usize {
        cells.iter().filter(|&&cell| self.digit(cell).is_none()).count()
    }

    /// Whether the cell's digit plus the offset lies outside what a count can still come to.
    fn miscounts(&self, cell: Cell, offset: u8, least: usize, most: usize) -> bool {
        self.grid.get(cell).is_some_and(|digit| !(least..=most).contains(&usize::from(digit + offset)))
    }

    /// The rows and columns as seen from each of the four sides, once the grid is full.
    fn sorted_readings(&self) -> Option<Vec<Vec<i64>>> {
        let last = self.geometry.rows() as u8 - 1;
        let reading = |(side, line): (u8, u8)| {
            let cell = |at: u8| match side {
                0 => Cell::new(line, last - at),
                1 => Cell::new(last - at, line),
                2 => Cell::new(line, at),
                _ => Cell::new(at, line),
            };
            (0..=last).map(|at| self.digit(cell(at))).collect()
        };
        let all: Vec<Vec<i64>> = (0..4).cartesian_product((0..=last).rev()).map(reading).collect::<Option<_>>()?;
        Some(all.into_iter().sorted().collect())
    }

    fn digits(&self, cells: &[Cell]) -> Option<Vec<i64>> {
        cells.iter().map(|&cell| self.digit(cell)).collect()
    }

    fn when_filled(&self, cells: &[Cell], is_wrong: impl Fn(&[i64]) -> bool) -> bool {
        self.digits(cells).is_some_and(|digits| is_wrong(&digits))
    }

    /// Whether another cell that passes the test holds the digit just placed.
    fn repeats(&self, is_rival: &dyn Fn(Cell) -> bool) -> bool {
        let placed = self.grid.get(self.cell);
        self.grid.filled().any(|(other, digit)| Some(digit) == placed && other != self.cell && is_rival(other))
    }

    /// Whether the cells can no longer add up to the sum.
    fn misses(&self, cells: &[Cell], sum: u32) -> bool {
        !self.totals(cells).contains(&i64::from(sum))
    }

    /// What the cells may still add up to.
    fn totals(&self, cells: &[Cell]) -> std::ops::RangeInclusive<i64> {
        let total = |blank: u8| cells.iter().map(|&cell| self.digit(cell).unwrap_or(blank.into())).sum::<i64>();
        total(self.geometry.lowest())..=total(self.geometry.highest())
    }

    /// Whether the cell just filled and another, at most `reach` steps apart on the line, are wrong in their order.
    fn some_pair(&self, line: &[Cell], reach: usize, is_wrong: impl Fn(i64, i64) -> bool) -> bool {
        let mut pairs = line.iter().positions(|&cell| cell == self.cell).cartesian_product(0..line.len());
        pairs.any(|(at, other)| {
            (1..=reach).contains(&at.abs_diff(other))
                && self.are_wrong(line[at.min(other)], line[at.max(other)], &is_wrong)
        })
    }

    fn are_wrong(&self, first: Cell, second: Cell, is_wrong: impl Fn(i64, i64) -> bool) -> bool {
        self.digit(first).zip(self.digit(second)).is_some_and(|(a, b)| is_wrong(a, b))
    }

    /// Within the grids: an extra cell has none.
    fn neighbours(&self) -> impl Iterator<Item = Cell> {
        [(0, 1), (1, 0), (0, -1), (-1, 0)]
            .into_iter()
            .filter_map(|(down, right)| self.geometry.step(self.cell, down, right))
            .filter(|other| other.extra_number().is_none())
    }

    fn some_edge(&self, except: &[[Cell; 2]], is_wrong: impl Fn(i64, i64) -> bool) -> bool {
        let is_spared = |other: Cell| except.iter().any(|edge| edge.contains(&self.cell) && edge.contains(&other));
        self.neighbours().any(|other| self.are_wrong(self.cell, other, &is_wrong) && !is_spared(other))
    }

    fn some_way_out(&self, cells: &[Cell], is_wrong: impl Fn(i64, i64) -> bool) -> bool {
        self.neighbours().any(|other| match (cells.contains(&self.cell), cells.contains(&other)) {
            (true, false) => self.are_wrong(self.cell, other, &is_wrong),
            (false, true) => self.are_wrong(other, self.cell, &is_wrong),
            (true, true) | (false, false) => false,
        })
    }

    fn some_twins_differ<'c>(
        &self,
        cells: impl Iterator<Item = &'c Cell>,
        twins: impl Iterator<Item = &'c Cell>,
    ) -> bool {
        cells.zip(twins).any(|(&cell, &twin)| self.are_wrong(cell, twin, |a, b| a != b))
    }

    fn some_inner(&self, line: &[Cell], is_wrong: impl Fn(i64, i64, i64) -> bool) -> bool {
        let mut inner = line[1..line.len() - 1].iter().filter_map(|&cell| self.digit(cell));
        let ends = self.digit(line[0]).zip(self.digit(line[line.len() - 1]));
        ends.is_some_and(|(first, last)| inner.any(|digit| is_wrong(first, digit, last)))
    }

    fn box_or_region(&self, cell: Cell) -> Option<(usize, usize)> {
        match self.rules.box_shape() {
            Some((rows, columns)) => Some((cell.row() / rows, cell.column() / columns)),
            None => Some((self.rules.regions()?[self.geometry.index(cell)?].into(), 0)),
        }
    }

    /// The total of each piece of a region sum line.
    fn region_totals(&self, line: &[Cell], digits: &[i64]) -> Vec<i64> {
        let mut totals = vec![digits[0]];
        for (at, &digit) in digits.iter().enumerate().skip(1) {
            if self.box_or_region(line[at - 1]) != self.box_or_region(line[at]) {
                totals.push(0);
            }
            *totals.last_mut().expect("it starts with one") += digit;
        }
        // On a loop the first cell was counted at both ends, which are one piece.
        if line[0] == line[line.len() - 1] && totals.len() > 1 {
            let last = totals.pop().unwrap_or_default();
            totals[0] += last - digits[0];
        }
        totals
    }

    /// Whether an indexer at `own_place` of its house points at a cell that holds something else. Places count from 0.
    fn misleads(&self, indexer: Cell, own_place: usize, cell_at: impl Fn(usize) -> (usize, usize)) -> bool {
        let target = self.digit(indexer).map(|digit| cell_at(digit as usize - 1));
        let held = target.and_then(|(row, column)| self.digit(Cell::new(row as u8, column as u8)));
        held.is_some_and(|held| held != own_place as i64 + 1)
    }
}
