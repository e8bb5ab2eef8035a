//! A puzzle in the engine's own primitives: markups, groups of different digits, relations between two cells,
//! equations and a few propagators. Cells are indices in board order, and after those come any cells of the engine's own.

use super::bits::{bits, digits_where, only, up_to};
use super::equation::Equation;
use super::propagators::{Branch, Kind, Propagator};
use super::relation::{Relation, Supports};
use super::sight::Sight;
use crate::puzzle::{Digits, Geometry, Grid};
use itertools::Itertools;
use std::collections::BTreeMap;
use std::rc::Rc;

/// Further groups of every digit are kept as ordinary groups, which bounds the table of their overlaps.
pub(super) const MOST_HOUSES: usize = 512;
/// In a smaller group, taking filled cells' digits from the others finds nearly all that there is to find.
const SMALLEST_GROUP_TO_COUNT: usize = 4;

pub(super) struct Model {
    pub geometry: Geometry,
    /// The number of digits.
    pub size: usize,
    pub markups: Vec<u32>,
    /// The cells of each *house* in turn: a group that holds every digit once. Rows come first, then columns.
    pub houses: Vec<usize>,
    /// How many times over the first houses cover the grid: by rows, by columns, and by boxes or regions if any.
    /// It is 0 unless the board has one square grid whose rows and columns are houses.
    pub partitions: usize,
    /// The houses in each of the partitions.
    pub side: usize,
    /// The cells that must differ. It knows no cell until [`Model::see_within_houses`].
    pub sight: Sight,
    /// For two cells, the lesser first.
    pub relations: BTreeMap<(usize, usize), Relation>,
    pub equations: Vec<Equation>,
    pub propagators: Vec<Propagator>,
    /// For each cell, the least cell that is known to hold the same digit.
    twins: Vec<usize>,
    /// The first of the *constants*, if there are any: a cell for each digit, which holds it.
    constants: Option<usize>,
    /// While there is one, all that is stated holds only in this branch of an `Or`.
    pub branch: Option<Branch<Propagator>>,
}

impl Model {
    pub fn new(givens: &Grid) -> Self {
        let geometry = givens.geometry();
        let (size, cell_count) = (geometry.digit_count(), givens.ordinals().len());
        let markup = |&given: &u8| if given == 0 { Digits::all(size).bits() } else { only(given.into()) };
        Self {
            geometry,
            size,
            markups: givens.ordinals().iter().map(markup).collect(),
            houses: Vec::with_capacity(3 * cell_count),
            partitions: 0,
            side: 0,
            sight: Sight::default(),
            relations: BTreeMap::new(),
            equations: Vec::new(),
            propagators: Vec::new(),
            twins: Vec::new(),
            constants: None,
            branch: None,
        }
    }

    /// Adds a cell of the engine's own. The others must determine its digit.
    pub fn add_cell(&mut self, markup: u32) -> usize {
        self.markups.push(markup);
        self.markups.len() - 1
    }

    pub fn add_constants(&mut self) {
        self.constants = Some(self.markups.len());
        self.markups.extend((0..self.size).map(|digit| 1 << digit));
    }

    /// For a rule that no grid obeys.
    pub fn refute(&mut self) {
        self.keep(0, 0);
    }

    pub fn keep(&mut self, cell: usize, digits: u32) {
        match &mut self.branch {
            Some(branch) => branch.keep(cell, digits),
            None => self.markups[cell] &= digits,
        }
    }

    /// Adds as many different cells as there are digits, which are not a house yet.
    pub fn house(&mut self, cells: impl IntoIterator<Item = usize>) {
        self.houses.extend(cells);
    }

    /// Makes a house of different cells, if they have only as many digits between them. Constants hold the other digits.
    pub fn try_house(&mut self, cells: &[usize]) -> bool {
        if self.houses.len() == MOST_HOUSES * self.size {
            return false;
        } else if cells.len() == self.size {
            self.house(cells.iter().copied());
            return true;
        }
        let digits = cells.iter().fold(0, |digits, &cell| digits | self.markups[cell]);
        let Some(first) = self.constants.filter(|_| digits.count_ones() as usize == cells.len()) else { return false };
        let constants = bits(up_to(self.size as i64) & !digits).map(|digit| first + digit);
        self.house(cells.iter().copied().chain(constants));
        true
    }

    /// Must come before any rule but houses and markups. A board with no other rule is spared the work.
    pub fn see_within_houses(&mut self) {
        self.sight = Sight::within(self.houses.chunks(self.size), self.markups.len());
    }

    /// The digits differ, and nothing else will reason about them as a group.
    pub fn group(&mut self, cells: &[usize]) {
        let is_worth_counting = cells.len() >= SMALLEST_GROUP_TO_COUNT;
        if self.all_differ(cells) && is_worth_counting && !self.lies_in_a_house(cells) {
            self.propagate(cells.to_vec(), Kind::Distinct);
        }
    }

    /// The digits differ. False if they cannot, since there are too many cells or one comes twice.
    pub fn all_differ(&mut self, cells: &[usize]) -> bool {
        let repeats = || (1..cells.len()).any(|at| cells[..at].contains(&cells[at]));
        if cells.len() > self.size || repeats() {
            self.refute();
            return false;
        }
        if let Some(branch) = &mut self.branch {
            branch.add(Propagator { cells: cells.to_vec(), kind: Kind::NoRepeats });
            return true;
        }
        let may_be_house =
            cells.len() == self.size || self.constants.is_some() && cells.len() >= SMALLEST_GROUP_TO_COUNT;
        if may_be_house && !self.lies_in_a_house(cells) {
            self.try_house(cells);
        }
        self.sight.add_group(cells);
        true
    }

    fn lies_in_a_house(&self, cells: &[usize]) -> bool {
        self.houses.chunks(self.size).any(|house| cells.iter().all(|cell| house.contains(cell)))
    }

    pub fn differ(&mut self, a: usize, b: usize) {
        match &mut self.branch {
            _ if a == b => self.refute(),
            Some(branch) => branch.differ(a, b),
            None => self.sight.add(a, b),
        }
    }

    /// Each cell and the next are in the relation.
    pub fn relate(&mut self, line: &[usize], relation: &Relation) {
        self.relate_each(line.iter().copied().tuple_windows(), relation);
    }

    pub fn relate_each(&mut self, pairs: impl IntoIterator<Item = (usize, usize)>, relation: &Relation) {
        let (reversed, doubles) = (relation.reversed(), relation.doubles());
        let mut supports = None;
        for (a, b) in pairs {
            if a == b {
                self.keep(a, doubles);
                continue;
            } else if let Some(branch) = &mut self.branch {
                let supports = supports.get_or_insert_with(|| Supports::both_ways(relation));
                branch.add(Propagator { cells: vec![a, b], kind: Kind::AllPairs { supports: Rc::clone(supports) } });
                continue;
            }
            if doubles == 0 {
                self.sight.add(a, b);
            }
            let (cells, relation) = if a < b { ((a, b), relation) } else { ((b, a), &reversed) };
            self.relations.entry(cells).and_modify(|known| *known = known.and(relation)).or_insert(*relation);
        }
    }

    pub fn equate_each(&mut self, pairs: impl IntoIterator<Item = (usize, usize)> + Clone) {
        self.relate_each(pairs.clone(), &Relation::new(self.size, |a, b| a == b));
        if self.branch.is_some() {
            return;
        } else if self.twins.is_empty() {
            self.twins.extend(0..self.markups.len());
        }
        for (a, b) in pairs {
            let (kept, merged) = (self.twins[a].min(self.twins[b]), self.twins[a].max(self.twins[b]));
            if kept != merged {
                self.twins.iter_mut().filter(|twin| **twin == merged).for_each(|twin| *twin = kept);
            }
        }
    }

    /// Takes an equation over face values.
    pub fn equation(&mut self, mut equation: Equation) {
        if self.geometry.lowest() == 0 {
            equation.total += equation.terms.iter().map(|&(_, coefficient)| coefficient).sum::<i64>();
        }
        match (&equation.terms[..], &mut self.branch) {
            ([], _) if equation.total == 0 => {}
            ([], _) => self.refute(),
            (&[(cell, times)], _) => self.keep(cell, digits_where(self.size, |digit| times * digit == equation.total)),
            (_, Some(branch)) => branch.add_sum(&equation, &self.sight),
            (_, None) => self.equations.push(equation),
        }
    }

    pub fn propagate(&mut self, cells: Vec<usize>, kind: Kind) {
        match &mut self.branch {
            Some(branch) => branch.add(Propagator { cells, kind }),
            None => self.propagators.push(Propagator { cells, kind }),
        }
    }

    /// Once every rule is in: cells that hold the same digit see the same cells.
    pub fn share_sight_among_twins(&mut self) {
        let twins = std::mem::take(&mut self.twins);
        for (cell, _) in twins.iter().enumerate().filter(|&(cell, &twin)| cell != twin).unique_by(|&(_, twin)| twin) {
            let equal = Vec::from_iter(twins.iter().positions(|&twin| twin == twins[cell]));
            if equal.iter().array_combinations().any(|[&a, &b]| self.sight.sees(a, b)) {
                return self.refute();
            }
            self.sight.share(&equal);
        }
    }
}
