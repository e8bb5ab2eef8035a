//! A constraint of any kind that is not plain, from arbitrary bytes.

use super::draw::Draw;
use arbitrary::Result;
use ninefold::{Cell, Constraint, Digits, Machine};

/// The kinds that follow `KINDS`. A unit test holds this list to the definition.
pub const GENERAL_KINDS: [&str; 16] = [
    "candidates",
    "table",
    "regex",
    "automaton",
    "or",
    "and",
    "equal-sum",
    "contains",
    "count-distinct",
    "anti-taxicab",
    "full-rank",
    "no-ties",
    "connected",
    "chaos",
    "chaos-count",
    "chaos-arrow",
];

/// The extra cells that a board has if it is to have a kind of chaos. They are its last.
pub const LABELS: &str = "labels";

impl Draw<'_, '_> {
    /// `None` for the kinds that hold others, and for plain ones.
    pub fn general(&mut self, kind: &str) -> Result<Option<Constraint>> {
        use Constraint::*;
        Ok(Some(match kind {
            "candidates" => Candidates { cell: self.cell()?, digits: self.some_digits()? },
            "table" => self.table()?,
            "regex" => Regex { cells: self.short_line()?, pattern: self.pattern(2)?.parse().unwrap() },
            "automaton" => self.automaton()?,
            "equal-sum" => {
                EqualSum { groups: (0..=self.number(2)?).map(|_| self.short_line()).collect::<Result<_>>()? }
            }
            "contains" => {
                let (cells, count) = (self.patch(6)?, self.number(3)?);
                let digits = (0..count).map(|_| self.any_digit()).collect::<Result<_>>()?;
                Contains { cells, digits, exactly: self.bytes.arbitrary()? }
            }
            "count-distinct" => CountDistinct { cell: self.cell()?, cells: self.short_line()? },
            "anti-taxicab" => AntiTaxicab {},
            "full-rank" => {
                let cells = self.row_or_column()?;
                let lower_digits = self.digit(cells[0]) - u32::from(*self.geometry.digits().start());
                FullRank { rank: 4 * lower_digits + self.number(4)?, ties: self.bytes.arbitrary()?, cells }
            }
            "no-ties" => NoTies {},
            "connected" => {
                let groups = self.geometry.extra().iter().map(|group| Some(group.name().to_owned()));
                let group = self.bytes.choose(&Vec::from_iter(groups.chain([None])))?.clone();
                let size = if self.bytes.arbitrary()? { Some(self.number(12)?) } else { None };
                Connected { group, digits: self.some_digits()?, size }
            }
            "chaos" => {
                let longer_side = self.geometry.rows().max(self.geometry.columns()) as u32;
                Chaos { group: LABELS.to_owned(), size: *self.bytes.choose(&[longer_side, longer_side, 2, 3])? }
            }
            "chaos-count" => {
                let cells = self.patch(6)?.into_iter().map(|cell| self.label(cell)).collect();
                ChaosCount { cell: self.cell()?, cells, offset: self.bytes.int_in_range(0..=1)? }
            }
            "chaos-arrow" => {
                let (cell, mut arms) = (self.cell()?, Vec::new());
                for _ in 0..self.number(3)? {
                    arms.push(self.walk(self.label(cell), 4)?.split_off(1));
                }
                ChaosArrow { cell, origin: self.label(cell), arms, offset: self.bytes.int_in_range(0..=1)? }
            }
            _ => return Ok(None),
        }))
    }

    fn any_digit(&mut self) -> Result<u8> {
        self.bytes.int_in_range(self.geometry.digits())
    }

    /// Each digit two times in three.
    fn some_digits(&mut self) -> Result<Digits> {
        let mut digits = Digits::NONE;
        for digit in self.geometry.digits() {
            if self.bytes.ratio(2, 3)? {
                digits = digits | Digits::only(digit);
            }
        }
        Ok(digits)
    }

    /// One to four cells anywhere, perhaps one of them twice.
    fn short_line(&mut self) -> Result<Vec<Cell>> {
        (0..self.number(4)?).map(|_| self.cell()).collect()
    }

    /// The label of a grid cell, if the board has labels.
    fn label(&self, cell: Cell) -> Cell {
        let (geometry, cells) = (&self.geometry, self.geometry.grid_cell_count());
        let has_labels = geometry.extra().last().is_some_and(|group| group.name() == LABELS);
        let index = geometry.index(cell).filter(|&index| has_labels && index < cells);
        index.and_then(|index| geometry.cells().nth(geometry.cell_count() - cells + index)).unwrap_or(cell)
    }

    fn table(&mut self) -> Result<Constraint> {
        let (cells, mut allowed) = (self.short_line()?, Vec::new());
        for _ in 0..self.bytes.int_in_range(0..=8)? {
            let own =
                |&cell: &Cell| if self.bytes.arbitrary()? { Ok(self.digit(cell) as u8) } else { self.any_digit() };
            allowed.push(cells.iter().map(own).collect::<Result<_>>()?);
        }
        Ok(Constraint::Table { cells, allowed })
    }

    fn pattern(&mut self, depth: usize) -> Result<String> {
        let mut text = String::new();
        for _ in 0..self.bytes.int_in_range(usize::from(depth == 2)..=3)? {
            let (a, b) = (self.any_digit()?, self.any_digit()?);
            text += &match self.bytes.int_in_range(0..=if depth == 0 { 4 } else { 6 })? {
                0 => ".".to_owned(),
                1 => a.to_string(),
                2 => format!("[{a}{b}]"),
                3 => format!("[{}-{}]", a.min(b), a.max(b)),
                4 => format!("[^{a}]"),
                5 => format!("({})", self.pattern(depth - 1)?),
                _ => format!("({}|{})", self.pattern(depth - 1)?, self.pattern(depth - 1)?),
            };
            text += self.bytes.choose(&["", "", "", "*", "*", "+", "?", "{2}", "{2,}", "{0,2}", "{0}", "+?"])?;
        }
        Ok(text)
    }

    /// Mostly nondeterministic, and now and then with breaks.
    fn automaton(&mut self) -> Result<Constraint> {
        let last = self.number(3)?;
        let states = |draw: &mut Self, most: u32| {
            (0..draw.number(most)?).map(|_| draw.bytes.int_in_range(0..=last)).collect::<Result<Vec<u32>>>()
        };
        let (start, accept, mut moves, mut breaks) = (states(self, 2)?, states(self, 2)?, Vec::new(), Vec::new());
        for from in 0..=last {
            for to in states(self, 3)? {
                moves.push((from, self.some_digits()? & self.some_digits()?, to));
            }
            breaks.extend(states(self, 3)?.into_iter().skip(1).map(|to| (from, to)));
        }
        let mut segments = vec![self.short_line()?];
        for _ in 0..*self.bytes.choose(&[0, 0, 1, 2])? {
            segments.push(self.short_line()?.split_off(1));
        }
        Ok(Constraint::Automaton {
            segments,
            machine: Machine::new(start, accept, moves, breaks).unwrap(),
            name: String::new(),
        })
    }
}
