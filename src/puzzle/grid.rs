use super::{BoardError, Cell, Geometry, MAX_SIZE, MIN_SIZE};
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

/// The digits and blanks of a board: a puzzle's givens, or a solution. It knows its [`Geometry`].
///
/// It prints as the `line` form: the cells of the grids in row order, `.` for a blank, then 0-9 and A-P. Gaps and extra
/// cells are left out. A square of 4x4 to 25x25 also parses from that form.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Grid(Storage);

/// Sets run to millions of 9x9 grids, so those need no allocation.
#[derive(Clone, PartialEq, Eq, Hash)]
enum Storage {
    Nine([u8; 81]),
    Other {
        size: u8,
        cells: Box<[u8]>,
    },
    /// A geometry that is not plain, with the ordinal of each cell in board order.
    General {
        geometry: Geometry,
        cells: Box<[u8]>,
    },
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

    /// A board of any geometry with every cell blank.
    pub fn blank(geometry: &Geometry) -> Self {
        Self::from_ordinals(geometry, &vec![0; geometry.cell_count()])
    }

    /// A board of any geometry from its `line` form. The extra cells are blank, unless the line goes on through them.
    pub fn from_line(geometry: &Geometry, line: &str) -> Result<Self, BoardError> {
        let (count, needed) = (line.chars().count(), geometry.grid_cell_count());
        if count != needed && count != geometry.cell_count() {
            return Err(BoardError::new(format!("there are {count} cells, but the board ({geometry}) has {needed}")));
        }
        let mut grid = Self::blank(geometry);
        for (cell, character) in geometry.cells().zip(line.chars()).filter(|&(_, character)| character != '.') {
            let refusal = || BoardError::new(format!("{cell} holds {character:?}, not '.', 0-9 or A-P"));
            grid.put(cell, Some(character.to_digit(MAX_SIZE as u32 + 1).ok_or_else(refusal)? as u8))?;
        }
        Ok(grid)
    }

    /// The inverse of [`Grid::ordinals`], for an engine's solution. The checker rejects an ordinal that is too high.
    pub(crate) fn from_ordinals(geometry: &Geometry, ordinals: &[u8]) -> Self {
        assert_eq!(ordinals.len(), geometry.cell_count());
        Self(match (geometry.plain_size(), ordinals.try_into()) {
            (Some(_), Ok(nine)) => Storage::Nine(nine),
            (Some(size), Err(_)) => Storage::Other { size: size as u8, cells: ordinals.into() },
            (None, _) => Storage::General { geometry: geometry.clone(), cells: ordinals.into() },
        })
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
            Storage::Other { .. } | Storage::General { .. } => None,
        }
    }

    /// Its cells and digits.
    #[inline]
    pub fn geometry(&self) -> Geometry {
        match &self.0 {
            Storage::Nine(_) => Geometry::square(9),
            Storage::Other { size, .. } => Geometry::square((*size).into()),
            Storage::General { geometry, .. } => geometry.clone(),
        }
    }

    /// The number of digits. It is also that of rows and of columns only if [`Geometry::plain_size`] says so.
    #[inline]
    pub fn size(&self) -> usize {
        match &self.0 {
            Storage::Nine(_) => 9,
            Storage::Other { size, .. } => (*size).into(),
            Storage::General { geometry, .. } => geometry.size_of_other_board(),
        }
    }

    /// The cells of the grids in row order, 0 for a blank. On a board that has the digit 0, each digit is therefore
    /// one too high: [`Grid::get`] and [`Grid::filled`] give face values on any board.
    #[inline]
    pub fn cells(&self) -> &[u8] {
        match &self.0 {
            Storage::General { geometry, cells } => &cells[..geometry.grid_cell_count()],
            Storage::Nine(_) | Storage::Other { .. } => self.ordinals(),
        }
    }

    /// The [ordinal](Geometry::ordinal) of every cell in board order, extra cells included, and 0 for a blank.
    #[inline]
    pub(crate) fn ordinals(&self) -> &[u8] {
        match &self.0 {
            Storage::Nine(cells) => cells,
            Storage::Other { cells, .. } | Storage::General { cells, .. } => cells,
        }
    }

    /// [`Grid::cells`], cut into the rows of the canvas from top to bottom.
    pub fn rows(&self) -> impl ExactSizeIterator<Item = &[u8]> {
        let (geometry, mut rest) = (self.geometry(), self.cells());
        (0..geometry.rows() as u8).map(move |row| {
            let cells = (0..geometry.columns() as u8).filter_map(|column| geometry.index(Cell::new(row, column)));
            rest.split_off(..cells.count()).unwrap_or_default()
        })
    }

    /// The digit in a cell; `None` for a blank or a cell off the board.
    #[inline]
    pub fn get(&self, cell: Cell) -> Option<u8> {
        let digit = |geometry: &Geometry| geometry.digit(self.ordinals()[geometry.index(cell)?]);
        match &self.0 {
            Storage::General { geometry, .. } => digit(geometry),
            Storage::Nine(_) | Storage::Other { .. } => digit(&Geometry::square(self.size())),
        }
    }

    /// Writes a digit into a cell; 0 blanks it. On a board that has the digit 0, that is refused: see [`Grid::put`].
    pub fn set(&mut self, cell: Cell, digit: u8) -> Result<(), BoardError> {
        if digit == 0 && self.geometry().lowest() == 0 {
            return Err(BoardError::new(format!("0 in {cell} could be a blank or the digit, which this board has")));
        }
        self.put(cell, Some(digit).filter(|&digit| digit != 0))
    }

    /// Writes a digit or a blank into a cell of any board.
    pub fn put(&mut self, cell: Cell, digit: Option<u8>) -> Result<(), BoardError> {
        let geometry = self.geometry();
        let index = geometry.checked_index(cell)?;
        if let Some(digit) = digit.filter(|digit| !geometry.digits().contains(digit)) {
            geometry.plain_size().map_or(Ok(()), |size| check_digit(cell, digit, size))?;
            let (lowest, highest) = geometry.digits().into_inner();
            return Err(BoardError::new(format!("{cell} holds {digit}, but the digits are {lowest} to {highest}")));
        }
        let ordinal = digit.map_or(0, |digit| geometry.ordinal(digit));
        match &mut self.0 {
            Storage::Nine(cells) => cells[index] = ordinal,
            Storage::Other { cells, .. } | Storage::General { cells, .. } => cells[index] = ordinal,
        }
        Ok(())
    }

    /// The cells that hold a digit, with that digit, in board order.
    pub fn filled(&self) -> impl Iterator<Item = (Cell, u8)> {
        let (geometry, ordinals) = (self.geometry(), self.ordinals().iter().enumerate());
        ordinals.filter_map(move |(index, &ordinal)| geometry.digit(ordinal).map(|digit| (geometry.cell(index), digit)))
    }

    /// How many cells hold a digit.
    #[inline]
    pub fn clue_count(&self) -> usize {
        self.ordinals().iter().map(|&digit| u16::from(digit != 0)).sum::<u16>().into()
    }

    /// The cells of this board in which `other` holds something else, in board order.
    pub fn differing(&self, other: &Self) -> Vec<Cell> {
        self.geometry().cells().filter(|&cell| self.get(cell) != other.get(cell)).collect()
    }

    /// Whether the two count as one solution: they are equal, but perhaps for extra cells that are mere working.
    #[inline]
    pub fn is_same_solution(&self, other: &Self) -> bool {
        let Storage::General { geometry, .. } = &self.0 else { return self == other };
        *geometry == other.geometry() && self.differing(other).into_iter().all(|cell| geometry.is_working(cell))
    }

    /// The digits of the grids alone, on a board that has no extra cells.
    pub(crate) fn without_extra(&self) -> Self {
        Self::from_ordinals(&self.geometry().without_extra(), self.cells())
    }

    /// How many cells of the grids hold no digit.
    pub(crate) fn blank_count(&self) -> usize {
        self.cells().iter().filter(|&&ordinal| ordinal == 0).count()
    }

    /// Each group of extra cells: its name, and its cells in `line` form.
    pub fn extra_lines(&self) -> Vec<(String, String)> {
        let geometry = self.geometry();
        let line = |ordinals: &[u8]| ordinals.iter().map(|&held| char::from(character(&geometry, held))).collect();
        geometry.groups().map(|(group, places)| (group.name().to_owned(), line(&self.ordinals()[places]))).collect()
    }

    /// As [`Grid::extra_lines`], without the groups that are mere working.
    #[doc(hidden)]
    pub fn extra_answer(&self) -> Vec<(String, String)> {
        let geometry = self.geometry();
        let groups = self.extra_lines().into_iter().zip(geometry.extra());
        groups.filter(|(_, group)| !group.is_working()).map(|(line, _)| line).collect()
    }

    /// Appends the `line` form: the same text as `to_string`, without its cost.
    #[inline]
    #[doc(hidden)]
    pub fn write_line(&self, out: &mut Vec<u8>) {
        match &self.0 {
            Storage::General { geometry, .. } => out.extend(self.cells().iter().map(|&held| character(geometry, held))),
            Storage::Nine(_) | Storage::Other { .. } => out.extend(self.ordinals().iter().map(|&digit| symbol(digit))),
        }
    }
}

/// As [`symbol`], for an ordinal on any board.
fn character(geometry: &Geometry, ordinal: u8) -> u8 {
    match geometry.digit(ordinal) {
        Some(0) => b'0',
        digit => symbol(digit.unwrap_or(0)),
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
        fmt::Display::fmt(self, f)?;
        self.extra_lines().iter().try_for_each(|(name, line)| write!(f, " {name}={line}"))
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
