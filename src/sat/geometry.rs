//! The SAT engine's own reading of the rules: which cells must differ.

use crate::puzzle::Rules;
use std::cell::RefCell;
use std::rc::Rc;

/// A set of units that may hold too many: bit `i` stands for every unit whose index is `i` modulo 64.
pub(super) type UnitFilter = u64;

/// The units of one set of rules. Cells are indexes in row order.
pub(super) struct Geometry {
    rules: Rules,
    /// Rows, columns, boxes or regions, diagonals, and then cages.
    units: Vec<Vec<u16>>,
    /// How many of them hold every digit: all but the cages.
    houses: usize,
    /// For each cell, its units in ascending order.
    units_of: Vec<Vec<usize>>,
    filters: Vec<UnitFilter>,
}

impl Geometry {
    /// The puzzles of a set share their rules, so each thread keeps the last geometry that it worked out.
    pub fn of(rules: &Rules) -> Rc<Self> {
        thread_local!(static LAST: RefCell<Option<Rc<Geometry>>> = const { RefCell::new(None) });
        LAST.with_borrow_mut(|last| {
            last.take_if(|known| known.rules != *rules);
            last.get_or_insert_with(|| Rc::new(Self::new(rules))).clone()
        })
    }

    fn new(rules: &Rules) -> Self {
        let size = rules.size();
        let mut units = houses(rules);
        let houses = units.len();
        for cage in rules.cages() {
            units.push(cage.cells().iter().map(|cell| cell.index(size) as u16).collect());
        }
        let mut units_of = vec![Vec::new(); size * size];
        for (unit, cells) in units.iter().enumerate() {
            cells.iter().for_each(|&cell| units_of[usize::from(cell)].push(unit));
        }
        let filter = |units: &Vec<usize>| units.iter().fold(0, |filter, unit| filter | 1 << (unit % 64));
        let filters = units_of.iter().map(filter).collect();
        Self { rules: rules.clone(), units, houses, units_of, filters }
    }

    pub fn size(&self) -> usize {
        self.rules.size()
    }

    pub fn cells(&self) -> usize {
        self.units_of.len()
    }

    pub fn units(&self) -> &[Vec<u16>] {
        &self.units
    }

    /// Whether the unit must hold every digit.
    pub fn is_house(&self, unit: usize) -> bool {
        unit < self.houses
    }

    /// The cell's units.
    pub fn filter(&self, cell: usize) -> UnitFilter {
        self.filters[cell]
    }

    /// Whether a unit before `unit` holds both cells, so that its clauses already keep them apart.
    pub fn meet_before(&self, unit: usize, first: usize, second: usize) -> bool {
        let mut earlier = self.units_of[first].iter().take_while(|&&other| other < unit);
        earlier.any(|other| self.units_of[second].contains(other))
    }
}

/// Deals every cell out to its row, its column, its box or region, and its diagonals.
fn houses(rules: &Rules) -> Vec<Vec<u16>> {
    let size = rules.size();
    let mut houses = vec![Vec::new(); 3 * size];
    for cell in 0..size * size {
        let (row, column) = (cell / size, cell % size);
        let block = match rules.box_shape() {
            Some((height, width)) => (row / height) * (size / width) + column / width,
            None => rules.regions().map_or(0, |regions| regions[cell].into()),
        };
        for house in [row, size + column, 2 * size + block] {
            houses[house].push(cell as u16);
        }
    }
    let line = |first: usize, stride: usize| (0..size).map(|step| (first + step * stride) as u16).collect();
    houses.extend(rules.diagonals().main().then(|| line(0, size + 1)));
    houses.extend(rules.diagonals().anti().then(|| line(size - 1, size - 1)));
    houses
}
