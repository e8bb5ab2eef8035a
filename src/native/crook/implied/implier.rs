//! Hands out implied equations in two lots: the cheap ones at once, and more once a puzzle has proved hard.

use super::super::bits::{at_most_one, least};
use super::super::board::Board;
use super::super::equation::Equation;
use super::super::layout::Layout;
use super::blend::Blend;
use super::innies::Innies;
use super::tight::tight_totals;
use crate::search::Deadline;
use itertools::Itertools;
use std::collections::BTreeSet;

/// Only so many equations are built on.
const MOST_STATED: usize = 20_000;
const MOST_LOOSE_CELLS_AT_FIRST: usize = 6;
const MOST_LOOSE_CELLS_LATER: usize = 7;
/// Enough for every two to four boxes of a 9x9.
const MOST_SETS_OF_REGIONS: usize = 256;
/// A lot has at most this many innies and outies for each digit of the board, the shortest.
const MOST_INNIES_PER_DIGIT: usize = 16;

pub(in super::super) struct Implier<'a> {
    layout: &'a Layout,
    /// The stated equations that only add and subtract, without their filled cells.
    stated: Vec<Equation>,
    /// Likewise the total of each house.
    houses: Vec<Equation>,
    /// What has been stated or handed out.
    known: BTreeSet<Equation>,
}

impl<'a> Implier<'a> {
    /// What it implies holds for the solutions that `board` has. `None` if there is no equation to build on.
    pub fn new(stated: &[Equation], board: &Board<'a>) -> Option<Self> {
        let layout = board.layout;
        let is_plain = |sum: &Equation| !sum.terms.is_empty() && sum.terms.iter().all(|(_, times)| times.abs() == 1);
        let stated = stated.iter().map(|sum| open_part(sum.terms.iter().copied(), sum.total, board));
        let stated =
            Some(stated.filter(is_plain).take(MOST_STATED).collect_vec()).filter(|stated| !stated.is_empty())?;
        let total = (layout.size * (layout.size + 1) / 2) as i64;
        let house = |house| open_part(layout.cells(house).iter().map(|&cell| (cell.into(), 1)), total, board);
        let houses = (0..layout.house_count).map(house).collect_vec();
        let known = stated.iter().chain(&houses).cloned().map(Equation::leading_with_a_plus).collect();
        Some(Self { layout, stated, houses, known })
    }

    /// The innies and outies of every house and of every run of rows or columns.
    pub fn first_lot(&mut self, deadline: &Deadline) -> Vec<Equation> {
        let found = self.innies(self.houses_and_runs(), &[], MOST_LOOSE_CELLS_AT_FIRST, deadline);
        self.news(found)
    }

    /// Longer innies and outies, those of sets of regions, and tight totals.
    pub fn second_lot(&mut self, deadline: &Deadline) -> Vec<Equation> {
        let Layout { side, cell_count, .. } = *self.layout;
        let regions = || self.houses.iter().skip(2 * side).take(side);
        let sets = (2..=side / 2).flat_map(|count| regions().combinations(count)).take(MOST_SETS_OF_REGIONS);
        let areas = self.houses_and_runs().chain(sets.map(|set| Blend::of(cell_count, set)));
        let shorteners = self.houses.iter().chain(&self.stated).collect_vec();
        let (innies, mut tight) = (self.innies(areas, &shorteners, MOST_LOOSE_CELLS_LATER, deadline), Vec::new());
        tight_totals(self.layout, &self.stated, &mut tight);
        [self.news(innies), self.news(tight)].concat()
    }

    fn houses_and_runs(&self) -> impl Iterator<Item = Blend> {
        let Layout { side, cell_count, house_count, .. } = *self.layout;
        let runs = (0..side).array_combinations().flat_map(move |[a, b]| [a..b + 1, side + a..side + b + 1]);
        let areas = (0..house_count).map(|house| house..house + 1).chain(runs);
        areas.map(move |houses| Blend::of(cell_count, &self.houses[houses]))
    }

    fn innies(
        &self,
        areas: impl Iterator<Item = Blend>,
        shorteners: &[&Equation],
        most_loose_cells: usize,
        deadline: &Deadline,
    ) -> Vec<Equation> {
        let innies = Innies { layout: self.layout, stated: &self.stated, shorteners, most_loose_cells };
        let mut found = Vec::new();
        areas.take_while(|_| !deadline.passed()).for_each(|area| innies.find(&area, &mut found));
        found
    }

    fn news(&mut self, mut found: Vec<Equation>) -> Vec<Equation> {
        found.retain(|equation| !equation.terms.is_empty() || equation.total != 0);
        found.sort_by_key(|equation| equation.terms.len());
        let news = found.into_iter().map(Equation::leading_with_a_plus).filter(|new| self.known.insert(new.clone()));
        news.take(MOST_INNIES_PER_DIGIT * self.layout.size).collect()
    }
}

/// The equation with the digits of filled cells moved into its total.
fn open_part(terms: impl Iterator<Item = (usize, i64)>, mut total: i64, board: &Board<'_>) -> Equation {
    let mut open = Vec::with_capacity(board.layout.size);
    for (cell, times) in terms {
        match board.markup(cell) {
            markup if at_most_one(markup) => total -= times * least(markup),
            _ => open.push((cell, times)),
        }
    }
    Equation::new(open, total)
}
