//! Which cells a board has and which digits they take. Its houses are for [`Rules`](super::Rules) to say.

use super::size::{MAX_SIDE, MOST_EXTRA_CELLS, MOST_GRIDS};
use super::{BoardError, Cell, Digits, ExtraCells, MAX_SIZE, MIN_SIZE};
use itertools::{Itertools, iproduct};
use std::fmt;
use std::ops::{Range, RangeInclusive};
use std::sync::Arc;

const LONGEST_NAME: usize = 32;

/// The cells of a board and the digits that they take.
///
/// A *canvas* of rows and columns holds one *grid*, which fills it, or several square grids, which may overlap and leave
/// gaps. The *grid cells* are those that lie in a grid. *Board order* is the grid cells row by row across the canvas,
/// and then the [extra cells](ExtraCells).
///
/// ```
/// use ninefold::{ExtraCells, Geometry, Rules};
///
/// let geometry = Geometry::new(4, 6)?.with_digits(0..=5)?.with_extra(ExtraCells::new("shade", 24).in_rows_of(6))?;
/// assert_eq!((geometry.grid_cell_count(), geometry.cell_count()), (24, 48));
/// assert_eq!(Rules::classic_on(geometry)?.box_shape(), Some((2, 3)));
/// # Ok::<(), ninefold::BoardError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Geometry {
    rows: u8,
    columns: u8,
    lowest: u8,
    highest: u8,
    /// `None` whenever there is one grid and no extra cell, so that equal boards compare equal and cost nothing.
    parts: Option<Arc<Parts>>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
struct Parts {
    overlap: Option<Overlap>,
    extra: Vec<ExtraCells>,
}

/// Two or more grids.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Overlap {
    side: usize,
    corners: Vec<Cell>,
    cells: Vec<Cell>,
}

impl Geometry {
    /// One grid of up to 45 rows and columns, with the digits from 1 to its longer side, or to 25 if that is less.
    pub fn new(rows: usize, columns: usize) -> Result<Self, BoardError> {
        if ![rows, columns].iter().all(|side| (1..=MAX_SIDE).contains(side)) {
            return Err(BoardError::new(format!("a {rows}x{columns} board is outside 1x1 to {MAX_SIDE}x{MAX_SIDE}")));
        }
        let highest = rows.max(columns).min(MAX_SIZE) as u8;
        Ok(Self { rows: rows as u8, columns: columns as u8, lowest: 1, highest, parts: None })
    }

    /// Up to 64 square grids with the digits from 1 to `side`, each given by its top left cell. One must start in the
    /// first row and one in the first column. See also [`Arrangement`](super::Arrangement).
    pub fn overlapping(side: usize, corners: impl IntoIterator<Item = Cell>) -> Result<Self, BoardError> {
        let mut corners = Vec::from_iter(corners.into_iter().take(MOST_GRIDS + 1));
        corners.sort_unstable();
        let refuse = |why: String| Err(BoardError::new(why));
        if !(MIN_SIZE..=MAX_SIZE).contains(&side) {
            return refuse(format!("size {side} is outside {MIN_SIZE} to {MAX_SIZE}"));
        } else if !(1..=MOST_GRIDS).contains(&corners.len()) {
            return refuse(format!("there must be 1 to {MOST_GRIDS} corners"));
        } else if let Some(corner) = corners.iter().find(|corner| corner.extra_number().is_some()) {
            return refuse(format!("the corner {corner} is an extra cell"));
        } else if let Some(corner) = corners.iter().duplicates().next() {
            return refuse(format!("the corner {corner} is listed twice"));
        } else if corners[0].row() != 0 || corners.iter().all(|corner| corner.column() != 0) {
            return refuse("one grid must start in row 1, and one in column 1".to_owned());
        }
        let reach = |start: fn(Cell) -> usize| corners.iter().copied().map(start).max().unwrap_or(0) + side;
        let canvas = Self { highest: side as u8, ..Self::new(reach(Cell::row), reach(Cell::column))? };
        if corners.len() == 1 {
            return Ok(canvas);
        }
        let places = iproduct!(&corners, 0..side, 0..side);
        let cells = places.map(|(at, down, right)| Cell::new((at.row() + down) as u8, (at.column() + right) as u8));
        let cells = cells.sorted_unstable().dedup().collect();
        let parts = Parts { overlap: Some(Overlap { side, corners, cells }), extra: Vec::new() };
        Ok(Self { parts: Some(Arc::new(parts)), ..canvas })
    }

    /// The caller has found the size to be from 4 to 25.
    #[inline]
    pub(crate) const fn square(size: usize) -> Self {
        Self { rows: size as u8, columns: size as u8, lowest: 1, highest: size as u8, parts: None }
    }

    /// The same cells with other digits: at most 25 of them, from 0 or from 1.
    pub fn with_digits(self, digits: RangeInclusive<u8>) -> Result<Self, BoardError> {
        let (lowest, highest) = digits.into_inner();
        if lowest > 1 || highest < lowest || usize::from(highest - lowest) >= MAX_SIZE {
            let why = format!("the digits {lowest} to {highest} must start at 0 or 1, and number 1 to {MAX_SIZE}");
            return Err(BoardError::new(why));
        }
        Ok(Self { lowest, highest, ..self })
    }

    /// The same board with a further group of extra cells. There may be 2,000 extra cells in all.
    pub fn with_extra(self, group: ExtraCells) -> Result<Self, BoardError> {
        let name = group.name();
        let is_allowed = |byte: u8| byte.is_ascii_alphanumeric() || b"-_".contains(&byte);
        let refuse = |why: String| Err(BoardError::new(why));
        if !(1..=LONGEST_NAME).contains(&name.len()) || !name.bytes().all(is_allowed) {
            return refuse(format!("the name of extra cells must be 1 to {LONGEST_NAME} letters, digits, - and _"));
        } else if self.group(name).is_some() {
            return refuse(format!("two groups of extra cells are named {name}"));
        } else if group.count() == 0 || group.columns() == 0 {
            return refuse(format!("the extra cells {name} need a count and columns of 1 or more"));
        } else if group.count() > MOST_EXTRA_CELLS - self.extra_cell_count() {
            return refuse(format!("with {name} there are more than {MOST_EXTRA_CELLS} extra cells"));
        }
        let mut parts = self.parts.map(Arc::unwrap_or_clone).unwrap_or_default();
        let columns = group.columns();
        parts.extra.push(group.in_rows_of(columns));
        Ok(Self { parts: Some(Arc::new(parts)), ..self })
    }

    /// The same board with every extra cell as mere working.
    pub(super) fn with_extra_as_working(mut self) -> Self {
        if let Some(parts) = self.parts.as_mut().map(Arc::make_mut) {
            parts.extra = parts.extra.drain(..).map(ExtraCells::working).collect();
        }
        self
    }

    /// The same grids and digits, with no extra cells.
    pub(crate) fn without_extra(&self) -> Self {
        let parts = self.overlap().map(|overlap| Arc::new(Parts { overlap: Some(overlap.clone()), extra: Vec::new() }));
        Self { parts, ..*self }
    }

    /// n, if this is one grid of n rows and n columns, from 4 to 25, with the digits 1 to n and no extra cells.
    #[inline]
    pub fn plain_size(&self) -> Option<usize> {
        let is_square = self.rows == self.columns && (self.lowest, self.highest) == (1, self.rows);
        (is_square && self.parts.is_none() && self.rows() >= MIN_SIZE).then_some(self.rows())
    }

    /// What `size()` gives for a board that is not plain. Code that asks is likely to take the board for a square, so
    /// the unit tests stop it.
    #[cold]
    pub(super) fn size_of_other_board(&self) -> usize {
        if cfg!(test) {
            panic!("size() was asked of {self}: use the geometry");
        }
        self.digit_count()
    }

    /// The rows of the canvas.
    #[inline]
    pub fn rows(&self) -> usize {
        self.rows.into()
    }

    /// The columns of the canvas.
    #[inline]
    pub fn columns(&self) -> usize {
        self.columns.into()
    }

    /// The top left cell of each grid, in row order.
    pub fn corners(&self) -> &[Cell] {
        const ONE_GRID: &[Cell] = &[Cell::new(0, 0)];
        self.overlap().map_or(ONE_GRID, |overlap| &overlap.corners)
    }

    /// The rows and the columns of each grid.
    pub fn grid_shape(&self) -> (usize, usize) {
        self.overlap().map_or((self.rows(), self.columns()), |overlap| (overlap.side, overlap.side))
    }

    #[inline]
    fn overlap(&self) -> Option<&Overlap> {
        self.parts.as_ref()?.overlap.as_ref()
    }

    /// The digits that any cell may hold, at face value.
    #[inline]
    pub fn digits(&self) -> RangeInclusive<u8> {
        self.lowest..=self.highest
    }

    /// 0 or 1.
    #[inline]
    pub(crate) fn lowest(&self) -> u8 {
        self.lowest
    }

    #[inline]
    pub(crate) fn highest(&self) -> u8 {
        self.highest
    }

    #[inline]
    pub(crate) fn digit_count(&self) -> usize {
        usize::from(self.highest - self.lowest) + 1
    }

    pub(crate) fn digit_set(&self) -> Digits {
        self.digits().collect()
    }

    /// The *ordinal* of one of the board's digits: 1 for the lowest, and so on. A [`Grid`](super::Grid) stores
    /// ordinals, which leaves 0 for a blank. Everything else in `puzzle` is at face value.
    #[inline]
    pub(crate) fn ordinal(&self, digit: u8) -> u8 {
        digit + 1 - self.lowest
    }

    /// The face value of an ordinal; `None` for 0, the blank.
    #[inline]
    pub(crate) fn digit(&self, ordinal: u8) -> Option<u8> {
        Some(ordinal.checked_sub(1)? + self.lowest)
    }

    /// How many cells lie in a grid. They come first in board order.
    #[inline]
    pub fn grid_cell_count(&self) -> usize {
        self.overlap().map_or(self.rows() * self.columns(), |overlap| overlap.cells.len())
    }

    fn extra_cell_count(&self) -> usize {
        self.extra().iter().map(ExtraCells::count).sum()
    }

    /// How many cells there are, the extra ones included.
    pub fn cell_count(&self) -> usize {
        self.grid_cell_count() + self.extra_cell_count()
    }

    /// Every cell, in board order.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + Clone {
        (0..self.cell_count()).map(|index| self.cell(index))
    }

    /// The cells that lie in a grid, in row order.
    pub fn grid_cells(&self) -> impl Iterator<Item = Cell> + Clone {
        (0..self.grid_cell_count()).map(|index| self.cell(index))
    }

    /// The cell at a place in board order, which must be less than the count of cells.
    #[inline]
    pub(crate) fn cell(&self, index: usize) -> Cell {
        match (index.checked_sub(self.grid_cell_count()), self.overlap()) {
            (Some(number), _) => Cell::extra(number as u16),
            (None, Some(overlap)) => overlap.cells[index],
            (None, None) => Cell::at(index, self.columns()),
        }
    }

    /// A cell's place in board order; `None` if the board has no such cell.
    #[inline]
    pub fn index(&self, cell: Cell) -> Option<usize> {
        match (cell.extra_number(), self.overlap()) {
            (Some(number), _) => (number < self.extra_cell_count()).then(|| self.grid_cell_count() + number),
            (None, Some(overlap)) => overlap.cells.binary_search(&cell).ok(),
            (None, None) => {
                (cell.row() < self.rows() && cell.column() < self.columns()).then(|| cell.index(self.columns()))
            }
        }
    }

    /// As [`Geometry::index`], with the reason.
    pub(crate) fn checked_index(&self, cell: Cell) -> Result<usize, BoardError> {
        self.index(cell).ok_or_else(|| {
            BoardError::new(match cell.extra_number() {
                Some(_) => format!("{cell} is not among the board's {} extra cells", self.extra_cell_count()),
                None if cell.row() < self.rows() && cell.column() < self.columns() => {
                    format!("{cell} lies in a gap between the grids")
                }
                None => format!("{cell} is off the {}x{} board", self.rows, self.columns),
            })
        })
    }

    /// The groups of extra cells, in board order.
    pub fn extra(&self) -> &[ExtraCells] {
        self.parts.as_deref().map_or(&[], |parts| &parts.extra)
    }

    /// Each group of extra cells with its places in board order.
    pub(crate) fn groups(&self) -> impl Iterator<Item = (&ExtraCells, Range<usize>)> {
        self.extra().iter().scan(self.grid_cell_count(), |next, group| {
            *next += group.count();
            Some((group, *next - group.count()..*next))
        })
    }

    pub(crate) fn group(&self, name: &str) -> Option<(&ExtraCells, Range<usize>)> {
        self.groups().find(|(group, _)| group.name() == name)
    }

    /// `None` for a grid cell.
    pub(crate) fn group_of(&self, cell: Cell) -> Option<(&ExtraCells, Range<usize>)> {
        let index = self.grid_cell_count() + cell.extra_number()?;
        self.groups().find(|(_, places)| places.contains(&index))
    }

    /// Whether the cell is mere working, which uniqueness ignores.
    pub fn is_working(&self, cell: Cell) -> bool {
        self.group_of(cell).is_some_and(|(group, _)| group.is_working())
    }

    /// The row and the column of a cell on the canvas, or of an extra cell in its group.
    pub(crate) fn position(&self, cell: Cell) -> (usize, usize) {
        let Some(((group, places), index)) = self.group_of(cell).zip(self.index(cell)) else {
            return (cell.row(), cell.column());
        };
        ((index - places.start) / group.columns(), (index - places.start) % group.columns())
    }

    /// The cell that many rows down and columns right, on the canvas or in the same group of extra cells.
    pub fn step(&self, cell: Cell, down: isize, right: isize) -> Option<Cell> {
        let (row, column) = self.position(cell);
        let (row, column) = (row.checked_add_signed(down)?, column.checked_add_signed(right)?);
        if let Some((group, places)) = self.group_of(cell) {
            let place = row.saturating_mul(group.columns()).saturating_add(column);
            return (column < group.columns() && place < group.count()).then(|| self.cell(places.start + place));
        }
        let moved = (row < self.rows() && column < self.columns()).then(|| Cell::new(row as u8, column as u8));
        moved.filter(|&moved| self.index(moved).is_some())
    }

    pub(crate) fn share_side(&self, a: Cell, b: Cell) -> bool {
        [(0, 1), (1, 0), (0, -1), (-1, 0)].into_iter().any(|(down, right)| self.step(a, down, right) == Some(b))
    }
}

/// In a few words, such as "9x9" or "6x9 with the digits 0 to 8 and 12 extra cells".
impl fmt::Display for Geometry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (rows, columns) = self.grid_shape();
        match self.corners().len() {
            1 => write!(f, "{rows}x{columns}")?,
            grids => write!(f, "{grids} overlapping {rows}x{columns} grids")?,
        }
        let has_usual_digits = self.lowest == 1 && self.digit_count() == rows.max(columns);
        let digits = (!has_usual_digits).then(|| format!("the digits {} to {}", self.lowest, self.highest));
        let extra = match self.extra_cell_count() {
            0 => None,
            1 => Some("1 extra cell".to_owned()),
            count => Some(format!("{count} extra cells")),
        };
        match digits.into_iter().chain(extra).join(" and ") {
            more if more.is_empty() => Ok(()),
            more => write!(f, " with {more}"),
        }
    }
}
