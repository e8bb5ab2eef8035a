//! A constraint of any kind from arbitrary bytes.

use super::draw::Draw;
use super::general_kinds::GENERAL_KINDS;
use arbitrary::{Result, Unstructured};
use ninefold::internal::is_solution;
use ninefold::{Cell, Constraint, Digits, Grid, Puzzle, Rules};

/// The name of every plain kind. A unit test holds this list to the definition.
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
        let constraint = Draw::new(bytes, solution).any(kind, &rules, 2)?;
        let Ok(candidate) = rules.clone().with_constraints([constraint]) else { continue };
        drawn = candidate;
        if is_solution(&Puzzle::with_rules(solution.clone(), drawn.clone()).unwrap(), solution) || bytes.is_empty() {
            break;
        }
    }
    Ok(drawn)
}

impl Draw<'_, '_> {
    /// `Or` and `And` nest that deep, and hold constraints of any kinds that the rules let them.
    fn any(&mut self, kind: &str, rules: &Rules, depth: usize) -> Result<Constraint> {
        if kind != "or" && kind != "and" {
            return self.general(kind)?.map_or_else(|| self.constraint(kind), Ok);
        }
        let (wanted, mut of) = (*self.bytes.choose(&[2, 2, 2, 3, 3, 4, 1, 0])?, Vec::new());
        for _ in 0..wanted * 2 {
            let list = *self.bytes.choose(&[&GENERAL_KINDS[..6], &GENERAL_KINDS, &KINDS, &KINDS])?;
            let inner = *self.bytes.choose(list)?;
            if of.len() < wanted && (depth > 0 || inner != "or" && inner != "and") {
                let part = self.any(inner, rules, depth.saturating_sub(1))?;
                let is_allowed = rules.clone().with_constraints([Constraint::And { of: vec![part.clone()] }]).is_ok();
                of.extend(is_allowed.then_some(part));
            }
        }
        Ok(if kind == "or" { Constraint::Or { of } } else { Constraint::And { of } })
    }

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
                XSum { sum: self.total(&cells[..cells.len().min(self.digit(cells[0]) as usize)])?, cells }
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

    /// The edges on which the solution has the relation, and perhaps one more.
    fn exceptions(&mut self, relation: impl Fn(u32, u32) -> bool) -> Result<Vec<[Cell; 2]>> {
        let mut edges = Vec::new();
        for cell in self.geometry.grid_cells() {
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
        for first in self.geometry.digits() {
            let banned = self.bytes.arbitrary::<u16>()? & self.bytes.arbitrary::<u16>()?;
            let seconds = self.geometry.digits().filter(|second| banned >> (second % 16) & 1 == 0);
            allowed.extend(seconds.map(|second| [first, second]));
        }
        Ok(allowed)
    }

    fn marks(&mut self) -> Result<Vec<Digits>> {
        let (all, lowest) = (Digits::from_iter(self.geometry.digits()), *self.geometry.digits().start());
        let mut marks = vec![all; self.geometry.cell_count()];
        for cell in self.patch(6)? {
            let struck = [self.number(self.size as u32)?, self.number(self.size as u32)?];
            marks[self.geometry.index(cell).unwrap()] =
                all - Digits::from_iter(struck.map(|nth| lowest + nth as u8 - 1));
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
        let row = self.bytes.choose_index(self.geometry.rows() - 1)? as u8;
        let column = self.bytes.choose_index(self.geometry.columns() - 1)? as u8;
        let cells = [(0, 0), (0, 1), (1, 0), (1, 1)].map(|(down, right)| Cell::new(row + down, column + right));
        let mut digits = Vec::new();
        for _ in 0..self.number(4)? {
            let cell = *self.bytes.choose(&cells)?;
            digits.push(self.digit(cell) as u8);
        }
        Ok(Constraint::Quadruple { cells, digits })
    }
}
