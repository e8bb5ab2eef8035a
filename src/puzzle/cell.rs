use super::BoardError;
use super::size::{MAX_SIDE, MOST_EXTRA_CELLS};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use std::{fmt, str::FromStr};

/// The rows from this one on, which no canvas has, stand for extra cells.
const EXTRA_ROW: u8 = 128;

/// A place on a board. Rows and columns count from 0 in code and from 1 in text: `Cell::new(0, 2)` is `r1c3`.
///
/// An [extra cell](super::ExtraCells) has a number instead: `Cell::extra(0)` is `x1`. Cells sort in board order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell {
    row: u8,
    column: u8,
}

impl Cell {
    /// The cell in that row and column.
    pub const fn new(row: u8, column: u8) -> Self {
        Self { row, column }
    }

    /// The extra cell of that number, counted from 0 through all the groups of a board.
    pub const fn extra(number: u16) -> Self {
        Self::new(EXTRA_ROW.saturating_add((number >> 8) as u8), number as u8)
    }

    /// Its number, from 0, if it is an extra cell. Its row and column then lie off every board.
    #[inline]
    pub const fn extra_number(self) -> Option<usize> {
        if self.row < EXTRA_ROW { None } else { Some(((self.row - EXTRA_ROW) as usize) << 8 | self.column()) }
    }

    /// The cell at `index` in the row order of a board of that size.
    #[inline]
    pub(crate) const fn at(index: usize, size: usize) -> Self {
        Self::new((index / size) as u8, (index % size) as u8)
    }

    /// The row, from 0.
    #[inline]
    pub const fn row(self) -> usize {
        self.row as usize
    }

    /// The column, from 0.
    #[inline]
    pub const fn column(self) -> usize {
        self.column as usize
    }

    /// The position in the row order of a plain board of that size. For any board there is `Geometry::index`.
    #[inline]
    pub(crate) const fn index(self, size: usize) -> usize {
        self.row() * size + self.column()
    }

    /// As [`Cell::index`], for a cell that may lie off the board.
    pub(crate) fn checked_index(self, size: usize) -> Result<usize, BoardError> {
        if self.row() < size && self.column() < size {
            Ok(self.index(size))
        } else {
            Err(BoardError::new(format!("{self} is off the {size}x{size} board")))
        }
    }

    /// The cell that many rows down and columns right, if a board of that size has it.
    pub(crate) fn offset(self, down: isize, right: isize, size: usize) -> Option<Self> {
        let moved = |from: usize, by: isize| from.checked_add_signed(by).filter(|&to| to < size).map(|to| to as u8);
        Some(Self::new(moved(self.row(), down)?, moved(self.column(), right)?))
    }

    /// This cell and those reached by repeating a step, up to the edge of a board of that size.
    pub(crate) fn ray(self, down: isize, right: isize, size: usize) -> impl Iterator<Item = Self> {
        std::iter::successors(Some(self), move |cell| cell.offset(down, right, size))
    }

    /// The 2x2 block whose top left cell this is, in row order.
    pub(crate) fn block(self) -> [Self; 4] {
        [(0, 0), (0, 1), (1, 0), (1, 1)]
            .map(|(down, right)| Self::new(self.row.saturating_add(down), self.column.saturating_add(right)))
    }

    /// The step down and right with which the cells of an outside clue cross a board of that size.
    pub(crate) fn step_inwards(cells: &[Self], size: usize) -> (isize, isize) {
        match cells {
            [first, second, ..] => {
                (second.row as isize - first.row as isize, second.column as isize - first.column as isize)
            }
            // A diagonal of one cell only cuts a corner. It is taken to come from the left or the right.
            [corner] => (if corner.row == 0 { -1 } else { 1 }, if corner.column() + 1 == size { -1 } else { 1 }),
            [] => (0, 0),
        }
    }

    pub(crate) fn shares_side_with(self, other: Self) -> bool {
        self.row().abs_diff(other.row()) + self.column().abs_diff(other.column()) == 1
    }

    /// The groups of these cells that shared sides join. Each starts with the one that was listed first.
    pub(crate) fn connected_pieces(cells: &[Self]) -> Vec<Vec<Self>> {
        let (mut rest, mut pieces) = (cells.to_vec(), Vec::new());
        while !rest.is_empty() {
            let (mut piece, mut done) = (vec![rest.remove(0)], 0);
            while let Some(&cell) = piece.get(done) {
                piece.extend(rest.extract_if(.., |other| cell.shares_side_with(*other)));
                done += 1;
            }
            pieces.push(piece);
        }
        pieces
    }
}

/// As its name.
impl Serialize for Cell {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for Cell {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(de::Error::custom)
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.extra_number() {
            Some(number) => write!(f, "x{}", number + 1),
            None => write!(f, "r{}c{}", self.row() + 1, self.column() + 1),
        }
    }
}

impl fmt::Debug for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl FromStr for Cell {
    type Err = BoardError;

    fn from_str(name: &str) -> Result<Self, BoardError> {
        let number = |text: &str, most: usize| {
            let number = text.parse::<u16>().ok().filter(|_| !text.starts_with('+'))?;
            (1..=most).contains(&usize::from(number)).then(|| number - 1)
        };
        if let Some(rest) = name.strip_prefix(['x', 'X']) {
            let refusal = || BoardError::new(format!("{name:?} is not an extra cell from x1 to x{MOST_EXTRA_CELLS}"));
            return number(rest, MOST_EXTRA_CELLS).map(Self::extra).ok_or_else(refusal);
        }
        name.strip_prefix(['r', 'R'])
            .and_then(|rest| rest.split_once(['c', 'C']))
            .and_then(|(row, column)| Some(Self::new(number(row, MAX_SIDE)? as u8, number(column, MAX_SIDE)? as u8)))
            .ok_or_else(|| BoardError::new(format!("{name:?} is not a cell from r1c1 to r{MAX_SIDE}c{MAX_SIDE}")))
    }
}
