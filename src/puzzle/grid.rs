use super::{BoardError, Cell, MAX_SIZE, MIN_SIZE};
use std::{fmt, str::FromStr};

/// The character for a cell in `line` form: `.` for a blank, then 1-9 and A-P.
#[inline]
pub(crate) const fn symbol(digit: u8) -> u8 {
    match digit {
        0 => b'.',
        1..=9 => b'0' + digit,
        _ => b'A' - 10 + digit,
    }
}

/// A square of digits and blanks, 4x4 to 25x25: a puzzle's givens, or a solution.
///
/// It prints as, and parses from, the `line` form: the cells in row order, `.` for a blank, then 1-9 and A-P.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Grid(Storage);

/// Sets run to millions of 9x9 grids, so those need no allocation.
#[derive(Clone, PartialEq, Eq, Hash)]
enum Storage {
    Nine([u8; 81]),
    Other { size: u8, cells: Box<[u8]> },
}

impl Grid {
    /// A grid from its cells in row order, 0 for a blank.
    pub fn from_cells(cells: &[u8]) -> Result<Self, BoardError> {
        let size = cells.len().isqrt();
        if size * size != cells.len() || !(MIN_SIZE..=MAX_SIZE).contains(&size) {
            let count = cells.len();
            return Err(BoardError::new(format!(
                "{count} cells do not make a square grid from {MIN_SIZE}x{MIN_SIZE} to {MAX_SIZE}x{MAX_SIZE}"
            )));
        }
        if usize::from(cells.iter().fold(0, |most, &digit| most.max(digit))) > size {
            for (index, &digit) in cells.iter().enumerate() {
                check_digit(Cell::at(index, size), digit, size)?;
            }
        }
        Ok(Self(match cells.try_into() {
            Ok(nine) => Storage::Nine(nine),
            Err(_) => Storage::Other { size: size as u8, cells: cells.into() },
        }))
    }

    /// A grid from its rows, 0 for a blank.
    pub fn from_rows<R: AsRef<[u8]>>(rows: &[R]) -> Result<Self, BoardError> {
        let size = rows.len();
        if let Some(row) = rows.iter().position(|row| row.as_ref().len() != size) {
            let (number, length) = (row + 1, rows[row].as_ref().len());
            return Err(BoardError::new(format!("row {number} has {length} cells, but there are {size} rows")));
        }
        Self::from_cells(&rows.iter().flat_map(AsRef::as_ref).copied().collect::<Vec<u8>>())
    }

    /// A 9x9 from cells that the caller has already found to be 0 to 9.
    #[inline]
    pub(crate) fn nine(cells: [u8; 81]) -> Self {
        debug_assert!(cells.iter().all(|&digit| digit <= 9));
        Self(Storage::Nine(cells))
    }

    #[inline]
    pub(crate) fn as_nine(&self) -> Option<&[u8; 81]> {
        match &self.0 {
            Storage::Nine(cells) => Some(cells),
            Storage::Other { .. } => None,
        }
    }

    /// The number of rows and of columns.
    #[inline]
    pub fn size(&self) -> usize {
        match self.0 {
            Storage::Nine(_) => 9,
            Storage::Other { size, .. } => size.into(),
        }
    }

    /// The cells in row order, 0 for a blank.
    #[inline]
    pub fn cells(&self) -> &[u8] {
        match &self.0 {
            Storage::Nine(cells) => cells,
            Storage::Other { cells, .. } => cells,
        }
    }

    /// The rows from top to bottom, 0 for a blank.
    pub fn rows(&self) -> impl ExactSizeIterator<Item = &[u8]> {
        self.cells().chunks_exact(self.size())
    }

    /// The digit in a cell; `None` for a blank or a cell off the grid.
    pub fn get(&self, cell: Cell) -> Option<u8> {
        let digit = *self.rows().nth(cell.row())?.get(cell.column())?;
        (digit != 0).then_some(digit)
    }

    /// Writes a digit into a cell; 0 blanks it.
    pub fn set(&mut self, cell: Cell, digit: u8) -> Result<(), BoardError> {
        let index = cell.checked_index(self.size())?;
        check_digit(cell, digit, self.size())?;
        match &mut self.0 {
            Storage::Nine(cells) => cells[index] = digit,
            Storage::Other { cells, .. } => cells[index] = digit,
        }
        Ok(())
    }

    /// The cells that hold a digit, with that digit, in row order.
    pub fn filled(&self) -> impl Iterator<Item = (Cell, u8)> {
        let size = self.size();
        let digits = self.cells().iter().enumerate().filter(|&(_, &digit)| digit != 0);
        digits.map(move |(index, &digit)| (Cell::at(index, size), digit))
    }

    /// How many cells hold a digit.
    #[inline]
    pub fn clue_count(&self) -> usize {
        self.cells().iter().map(|&digit| u16::from(digit != 0)).sum::<u16>().into()
    }

    /// The cells of this grid in which `other` holds something else, in row order.
    pub fn differing(&self, other: &Self) -> Vec<Cell> {
        let cells = (0..self.cells().len()).map(|index| Cell::at(index, self.size()));
        cells.filter(|&cell| self.get(cell) != other.get(cell)).collect()
    }

    /// Appends the `line` form: the same text as `to_string`, without its cost.
    #[inline]
    #[doc(hidden)]
    pub fn write_line(&self, out: &mut Vec<u8>) {
        out.extend(self.cells().iter().map(|&digit| symbol(digit)));
    }
}

fn check_digit(cell: Cell, digit: u8, size: usize) -> Result<(), BoardError> {
    if usize::from(digit) > size {
        return Err(BoardError::new(format!("{cell} holds {digit}, but a {size}x{size} grid has digits up to {size}")));
    }
    Ok(())
}

impl fmt::Display for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut line = Vec::new();
        self.write_line(&mut line);
        f.pad(&String::from_utf8_lossy(&line))
    }
}

impl fmt::Debug for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// Reads the `line` form and nothing else. Parse a [`Puzzle`](super::Puzzle) to have the layout detected.
impl FromStr for Grid {
    type Err = BoardError;

    fn from_str(line: &str) -> Result<Self, BoardError> {
        let digit = |(index, character): (usize, char)| match character {
            '.' => Ok(0),
            '1'..='9' => Ok(character as u8 - b'0'),
            'A'..='P' => Ok(character as u8 - b'A' + 10),
            _ => Err(BoardError::new(format!("character {} is {character:?}, not '.', 1-9 or A-P", index + 1))),
        };
        Self::from_cells(&line.chars().enumerate().map(digit).collect::<Result<Vec<u8>, _>>()?)
    }
}
