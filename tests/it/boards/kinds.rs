//! A constraint of any kind from arbitrary bytes.

use arbitrary::{Result, Unstructured};
use ninefold::internal::is_solution;
use ninefold::{Cell, Constraint, Digits, Grid, Puzzle, Rules};

/// The name of every kind. A unit test holds this list to the definition.
pub const KINDS: [&str; 47] = [
    "main-diagonal",
    "anti-diagonal",
    "anti-knight",
    "anti-king",
    "disjoint-groups",
    "distinct",
    "cage",
    "marks",
    "odd",
    "even",
    "difference",
    "ratio",
    "xv",
    "greater-than",
    "no-difference",
    "no-ratio",
    "no-xv",
    "thermo",
    "slow-thermo",
    "whisper",
    "renban",
    "nabner",
    "palindrome",
    "between",
    "lockout",
    "region-sum",
    "zipper",
    "double-arrow",
    "modular",
    "entropic",
    "pairs",
    "all-pairs",
    "arrow",
    "sum",
    "little-killer",
    "sandwich",
    "x-sum",
    "skyscraper",
    "quadruple",
    "counting-circles",
    "minimum",
    "maximum",
    "clone",
    "same-values",
    "column-index",
    "row-index",
    "box-index",
];

/// How many constraints are drawn in search of one that the solution obeys.
const TRIES: usize = 40;

/// The rules with one more constraint of that kind, which `solution` nearly always obeys if the kind lets it.
/// They are unchanged if the kind has no meaning on this board.
pub fn with_kind(bytes: &mut Unstructured<'_>, rules: Rules, kind: &str, solution: &Grid) -> Result<Rules> {
    let tries = if bytes.ratio(1, 12)? && !bytes.is_empty() { 1 } else { TRIES };
    let mut drawn = rules.clone();
    for _ in 0..tries {
        let constraint = Draw { bytes, size: rules.size(), solution }.constraint(kind)?;
        let Ok(candidate) = rules.clone().with_constraints([constraint]) else { continue };
        drawn = candidate;
        if is_solution(&Puzzle::with_rules(solution.clone(), drawn.clone()).unwrap(), solution) || bytes.is_empty() {
            break;
        }
    }
    Ok(drawn)
}

struct Draw<'a, 'b> {
    bytes: &'a mut Unstructured<'b>,
    size: usize,
    solution: &'a Grid,
}

impl Draw<'_, '_> {
    fn constraint(&mut self, kind: &str) -> Result<Constraint> {
        use Constraint::*;
        let size = self.size as u32;
        Ok(match kind {
            "main-diagonal" => MainDiagonal {},
            "anti-diagonal" => AntiDiagonal {},
            "anti-knight" => AntiKnight {},
            "anti-king" => AntiKing {},
            "disjoint-groups" => DisjointGroups {},
            "distinct" => Distinct { cells: self.patch(self.size)? },
            "cage" => {
                let cells = self.patch(self.size)?;
                Cage(ninefold::Cage::new(self.total(&cells)?, cells))
            }
            "marks" => Marks { digits: self.marks()? },
            "odd" => Odd { cell: self.cell()? },
            "even" => Even { cell: self.cell()? },
            "difference" => Difference { cells: self.edge()?, difference: self.number(3)? },
            "ratio" => Ratio { cells: self.edge()?, ratio: self.number(3)? },
            "xv" => {
                let cells = self.edge()?;
                Xv { cells, sum: self.total(&cells)? }
            }
            "greater-than" => GreaterThan { cells: self.edge()? },
            "no-difference" => {
                let difference = self.number(3)?;
                NoDifference { difference, except: self.exceptions(|a, b| a.abs_diff(b) == difference)? }
            }
            "no-ratio" => {
                let ratio = self.number(3)?;
                NoRatio { ratio, except: self.exceptions(|a, b| a * ratio == b || b * ratio == a)? }
            }
            "no-xv" => {
                let sum = self.number(size * 2)?;
                NoXv { sum, except: self.exceptions(|a, b| a + b == sum)? }
            }
            "thermo" => Thermo { cells: self.line()? },
            "slow-thermo" => SlowThermo { cells: self.line()? },
            "whisper" => Whisper { cells: self.line()?, difference: self.number(size / 2 + 1)? },
            "renban" => Renban { cells: self.line()? },
            "nabner" => Nabner { cells: self.line()? },
            "palindrome" => Palindrome { cells: self.line()? },
            "between" => Between { cells: self.line()? },
            "lockout" => Lockout { cells: self.line()?, difference: self.number(size / 2)? },
            "region-sum" => RegionSum { cells: self.line()? },
            "zipper" => Zipper { cells: self.line()? },
            "double-arrow" => DoubleArrow { cells: self.line()? },
            "modular" => Modular { cells: self.line()?, modulus: self.number(4)? },
            "entropic" => Entropic { cells: self.line()? },
            "pairs" => Pairs { cells: self.line()?, allowed: self.relation()? },
            "all-pairs" => AllPairs { cells: self.line()?, allowed: self.relation()? },
            "arrow" => {
                let longest_bulb = *self.bytes.choose(&[1, 1, 2])?;
                let bulb = self.patch(longest_bulb)?;
                Arrow { cells: self.walk(bulb[0], 2 + longest_bulb * 3)?.split_off(1), bulb }
            }
            "sum" => self.sum()?,
            "little-killer" => {
                let cells = self.ray(&[(1, 1), (1, -1), (-1, 1), (-1, -1)])?;
                LittleKiller { sum: self.total(&cells)?, cells }
            }
            "sandwich" => Sandwich { cells: self.row_or_column()?, sum: self.number(size * 3)? - 1 },
            "x-sum" => {
                let cells = self.row_or_column()?;
                XSum { sum: self.total(&cells[..self.digit(cells[0]) as usize])?, cells }
            }
            "skyscraper" => Skyscraper { cells: self.row_or_column()?, count: self.number(size + 2)? - 1 },
            "quadruple" => self.quadruple()?,
            "counting-circles" => CountingCircles { cells: self.scatter(6)? },
            "minimum" => Minimum { cells: self.patch(3)? },
            "maximum" => Maximum { cells: self.patch(3)? },
            "clone" => {
                let cells = self.patch(3)?;
                Clone { copy: self.twins(&cells)?, cells }
            }
            "same-values" => {
                let cells = self.patch(4)?;
                let copies = (0..self.number(2)?).map(|_| self.twins(&cells));
                SameValues { groups: copies.chain([Ok(cells.clone())]).collect::<Result<_>>()? }
            }
            "column-index" => ColumnIndex { cell: self.cell()? },
            "row-index" => RowIndex { cell: self.cell()? },
            "box-index" => BoxIndex { cell: self.cell()? },
            _ => panic!("{kind} is not a kind"),
        })
    }

    fn number(&mut self, most: u32) -> Result<u32> {
        self.bytes.int_in_range(1..=most)
    }

    fn digit(&self, cell: Cell) -> u32 {
        self.solution.get(cell).unwrap().into()
    }

    /// The solution's total, or now and then one more.
    fn total(&mut self, cells: &[Cell]) -> Result<u32> {
        let error = u32::from(self.bytes.arbitrary::<u8>()? > 224);
        Ok(cells.iter().map(|&cell| self.digit(cell)).sum::<u32>() + error)
    }

    fn cell(&mut self) -> Result<Cell> {
        Ok(Cell::new(self.bytes.choose_index(self.size)? as u8, self.bytes.choose_index(self.size)? as u8))
    }

    fn board(&self) -> Vec<Cell> {
        self.solution.filled().map(|(cell, _)| cell).collect()
    }

    fn step(&self, cell: Cell, (down, right): (isize, isize)) -> Option<Cell> {
        let moved = |from: usize, by| from.checked_add_signed(by).filter(|&to| to < self.size).map(|to| to as u8);
        Some(Cell::new(moved(cell.row(), down)?, moved(cell.column(), right)?))
    }

    fn neighbour(&mut self, cell: Cell, steps: &[(isize, isize)]) -> Result<Cell> {
        let neighbours = Vec::from_iter(steps.iter().filter_map(|&step| self.step(cell, step)));
        self.bytes.choose(&neighbours).copied()
    }

    fn edge(&mut self) -> Result<[Cell; 2]> {
        let cell = self.cell()?;
        Ok([cell, self.neighbour(cell, &[(0, 1), (1, 0), (0, -1), (-1, 0)])?])
    }

    /// Two or more king's steps, which may come back to a cell.
    fn walk(&mut self, start: Cell, longest: usize) -> Result<Vec<Cell>> {
        let steps = [(0, 1), (1, 0), (1, 1), (1, -1), (0, -1), (-1, 0), (-1, 1), (-1, -1)];
        let mut cells = vec![start];
        for _ in 1..self.bytes.int_in_range(2..=longest)? {
            let mut next = self.neighbour(cells[cells.len() - 1], &steps)?;
            if cells.contains(&next) {
                next = self.neighbour(cells[cells.len() - 1], &steps)?;
            }
            cells.push(next);
        }
        Ok(cells)
    }

    fn line(&mut self) -> Result<Vec<Cell>> {
        let start = self.cell()?;
        let mut cells = self.walk(start, 7)?;
        if self.bytes.arbitrary::<u8>()? > 224 {
            cells.push(start);
        }
        Ok(cells)
    }

    /// Up to `most` different cells that hang together.
    fn patch(&mut self, most: usize) -> Result<Vec<Cell>> {
        let mut cells = vec![self.cell()?];
        for _ in 1..self.bytes.int_in_range(1..=most)? {
            let from = *self.bytes.choose(&cells)?;
            let next = self.neighbour(from, &[(0, 1), (1, 0), (0, -1), (-1, 0)])?;
            if !cells.contains(&next) {
                cells.push(next);
            }
        }
        Ok(cells)
    }

    /// Up to `most` different cells anywhere, mostly those with small digits.
    fn scatter(&mut self, most: usize) -> Result<Vec<Cell>> {
        let largest = self.number(self.size as u32)?;
        let pool = Vec::from_iter(self.board().into_iter().filter(|&cell| self.digit(cell) <= largest));
        let count = self.bytes.int_in_range(1..=most)?;
        let mut cells = (0..count).map(|_| self.bytes.choose(&pool).copied()).collect::<Result<Vec<_>>>()?;
        cells.sort();
        cells.dedup();
        Ok(cells)
    }

    /// For each cell, one that has its digit.
    fn twins(&mut self, cells: &[Cell]) -> Result<Vec<Cell>> {
        let mut twins = Vec::new();
        for &cell in cells {
            let alike = Vec::from_iter(self.board().into_iter().filter(|&other| self.digit(other) == self.digit(cell)));
            twins.push(*self.bytes.choose(&alike)?);
        }
        Ok(twins)
    }

    fn ray(&mut self, steps: &[(isize, isize)]) -> Result<Vec<Cell>> {
        let (through, (down, right)) = (self.cell()?, *self.bytes.choose(steps)?);
        let start = std::iter::successors(Some(through), |&cell| self.step(cell, (-down, -right))).last();
        Ok(std::iter::successors(start, |&cell| self.step(cell, (down, right))).collect())
    }

    fn row_or_column(&mut self) -> Result<Vec<Cell>> {
        self.ray(&[(0, 1), (1, 0), (0, -1), (-1, 0)])
    }

    /// The edges on which the solution has the relation, and perhaps one more.
    fn exceptions(&mut self, relation: impl Fn(u32, u32) -> bool) -> Result<Vec<[Cell; 2]>> {
        let mut edges = Vec::new();
        for cell in self.board() {
            let neighbours = [(0, 1), (1, 0)].into_iter().filter_map(|step| self.step(cell, step));
            edges.extend(
                neighbours.filter(|&next| relation(self.digit(cell), self.digit(next))).map(|next| [cell, next]),
            );
        }
        if self.bytes.arbitrary()? {
            edges.push(self.edge()?);
        }
        Ok(edges)
    }

    fn relation(&mut self) -> Result<Vec<[u8; 2]>> {
        let mut allowed = Vec::new();
        for first in 1..=self.size as u8 {
            let banned = self.bytes.arbitrary::<u16>()? & self.bytes.arbitrary::<u16>()?;
            let seconds = (1..=self.size as u8).filter(|second| banned >> (second % 16) & 1 == 0);
            allowed.extend(seconds.map(|second| [first, second]));
        }
        Ok(allowed)
    }

    fn marks(&mut self) -> Result<Vec<Digits>> {
        let mut marks = vec![Digits::all(self.size); self.size * self.size];
        for cell in self.patch(6)? {
            let struck =
                Digits::from_iter([self.number(self.size as u32)? as u8, self.number(self.size as u32)? as u8]);
            marks[cell.row() * self.size + cell.column()] = Digits::all(self.size) - struck;
        }
        Ok(marks)
    }

    fn sum(&mut self) -> Result<Constraint> {
        let cells = self.line()?;
        if self.bytes.arbitrary()? {
            return Ok(Constraint::Sum { sum: self.total(&cells)? as i32, cells, coefficients: Vec::new() });
        }
        let coefficients = cells.iter().map(|_| self.bytes.choose(&[1, -1, 1, -1, 2, -3, 10, 0]).copied());
        let coefficients = coefficients.collect::<Result<Vec<i32>>>()?;
        let sum = cells.iter().zip(&coefficients).map(|(&cell, weight)| self.digit(cell) as i32 * weight).sum();
        Ok(Constraint::Sum { cells, sum, coefficients })
    }

    fn quadruple(&mut self) -> Result<Constraint> {
        let row = self.bytes.choose_index(self.size - 1)? as u8;
        let column = self.bytes.choose_index(self.size - 1)? as u8;
        let cells = [(0, 0), (0, 1), (1, 0), (1, 1)].map(|(down, right)| Cell::new(row + down, column + right));
        let mut digits = Vec::new();
        for _ in 0..self.number(4)? {
            let cell = *self.bytes.choose(&cells)?;
            digits.push(self.digit(cell) as u8);
        }
        Ok(Constraint::Quadruple { cells, digits })
    }
}
