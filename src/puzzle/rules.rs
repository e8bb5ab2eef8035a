use super::{BoardError, Cell, Digits, MAX_SIZE, MIN_SIZE};
use std::sync::Arc;

/// What a solution must obey. Every row and column holds every digit, and so does every box or region;
/// diagonals, cages and pencil marks may be added in any combination.
///
/// ```
/// use ninefold::{Cage, Cell, Diagonals, Rules};
///
/// let cage = Cage::new(3, [Cell::new(0, 0), Cell::new(0, 1)]);
/// let rules = Rules::boxes(2, 3)?.with_diagonals(Diagonals::Both).with_cages([cage])?;
/// assert_eq!(rules.size(), 6);
/// # Ok::<(), ninefold::BoardError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Rules {
    size: u8,
    /// Rows of a box; 0 when regions replace the boxes.
    box_rows: u8,
    box_columns: u8,
    diagonals: Diagonals,
    /// `None` whenever all its lists are empty, so that equal rules compare equal.
    lists: Option<Arc<Lists>>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
struct Lists {
    regions: Vec<u8>,
    cages: Vec<Cage>,
    marks: Vec<Digits>,
}

/// The long diagonals that must hold every digit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Diagonals {
    /// Neither.
    #[default]
    None,
    /// The one from the top left to the bottom right.
    Main,
    /// The one from the top right to the bottom left.
    Anti,
    /// Both.
    Both,
}

impl Diagonals {
    /// Whether the diagonal from the top left to the bottom right is included.
    pub const fn main(self) -> bool {
        matches!(self, Self::Main | Self::Both)
    }

    /// Whether the diagonal from the top right to the bottom left is included.
    pub const fn anti(self) -> bool {
        matches!(self, Self::Anti | Self::Both)
    }
}

/// A killer cage: cells whose digits all differ and add up to a sum.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Cage {
    sum: u32,
    cells: Vec<Cell>,
}

impl Cage {
    /// A cage over those cells. A sum that the cells cannot reach makes the puzzle unsolvable, not invalid.
    pub fn new(sum: u32, cells: impl IntoIterator<Item = Cell>) -> Self {
        let mut cells: Vec<Cell> = cells.into_iter().collect();
        cells.sort_unstable();
        Self { sum, cells }
    }

    /// What the digits add up to.
    pub fn sum(&self) -> u32 {
        self.sum
    }

    /// The cells in row order.
    pub fn cells(&self) -> &[Cell] {
        &self.cells
    }
}

impl Rules {
    pub(crate) const NINE: Self = Self::shaped(9, 3, 3);

    const fn shaped(size: usize, box_rows: usize, box_columns: usize) -> Self {
        let (size, box_rows, box_columns) = (size as u8, box_rows as u8, box_columns as u8);
        Self { size, box_rows, box_columns, diagonals: Diagonals::None, lists: None }
    }

    /// The classic rules, with the squarest boxes that are no taller than wide: 2x3 for size 6, 3x4 for 12.
    pub fn classic(size: usize) -> Result<Self, BoardError> {
        check_size(size)?;
        match (2..=size.isqrt()).rfind(|&rows| size.is_multiple_of(rows)) {
            Some(rows) => Self::boxes(rows, size / rows),
            None => Err(BoardError::new(format!("a {size}x{size} grid has no boxes, so it needs regions"))),
        }
    }

    /// The classic rules with boxes of that many rows and columns.
    pub fn boxes(rows: usize, columns: usize) -> Result<Self, BoardError> {
        let size = rows.saturating_mul(columns);
        check_size(size)?;
        Ok(Self::shaped(size, rows, columns))
    }

    /// Jigsaw rules: one label a cell in row order, and the cells with equal labels form a region.
    pub fn jigsaw<L: PartialEq + std::fmt::Display>(labels: &[L]) -> Result<Self, BoardError> {
        let size = labels.len().isqrt();
        if size * size != labels.len() {
            return Err(BoardError::new(format!("the region map has {} cells, which is not a square", labels.len())));
        }
        check_size(size)?;
        let mut seen: Vec<&L> = Vec::new();
        let mut regions = Vec::with_capacity(labels.len());
        for label in labels {
            let region = seen.iter().position(|&known| known == label).unwrap_or(seen.len());
            if region == seen.len() {
                let cells = labels.iter().filter(|&other| other == label).count();
                if cells != size {
                    let name = label.to_string();
                    let name = name.escape_debug();
                    return Err(BoardError::new(format!("region {name} has {cells} cells, but needs {size}")));
                }
                seen.push(label);
            }
            regions.push(region as u8);
        }
        Ok(Self::shaped(size, 0, 0).with_lists(|lists| lists.regions = regions))
    }

    /// The same rules with these diagonals.
    #[must_use]
    pub fn with_diagonals(self, diagonals: Diagonals) -> Self {
        Self { diagonals, ..self }
    }

    /// The same rules with these cages. They need not cover the board, and must not overlap.
    pub fn with_cages(self, cages: impl IntoIterator<Item = Cage>) -> Result<Self, BoardError> {
        let size = self.size();
        let mut cages: Vec<Cage> = cages.into_iter().collect();
        let mut owners = vec![None; size * size];
        for (number, cage) in (1..).zip(&cages) {
            if !(1..=size).contains(&cage.cells.len()) {
                let cells = cage.cells.len();
                return Err(BoardError::new(format!("cage {number} has {cells} cells, but can have 1 to {size}")));
            }
            for &cell in &cage.cells {
                let index = cell.checked_index(size).map_err(|off| BoardError::new(format!("cage {number}: {off}")))?;
                if let Some(first) = owners[index].replace(number) {
                    return Err(BoardError::new(if first == number {
                        format!("cage {number} lists {cell} twice")
                    } else {
                        format!("cages {first} and {number} overlap in {cell}")
                    }));
                }
            }
        }
        cages.sort_unstable_by_key(|cage| cage.cells[0]);
        Ok(self.with_lists(|lists| lists.cages = cages))
    }

    /// The same rules with pencil marks: the digits that each cell may hold, in row order.
    /// They bind given cells too, and a cell with no mark makes the puzzle unsolvable.
    pub fn with_marks(self, marks: impl IntoIterator<Item = Digits>) -> Result<Self, BoardError> {
        let size = self.size();
        let marks: Vec<Digits> = marks.into_iter().collect();
        if marks.len() != size * size {
            return Err(BoardError::new(format!("there are marks for {} cells, not {}", marks.len(), size * size)));
        }
        if let Some(index) = marks.iter().position(|&digits| !(digits - Digits::all(size)).is_empty()) {
            return Err(BoardError::new(format!("{} has a mark outside 1 to {size}", Cell::at(index, size))));
        }
        Ok(self.with_lists(|lists| lists.marks = marks))
    }

    fn with_lists(mut self, change: impl FnOnce(&mut Lists)) -> Self {
        let mut lists = self.lists.take().map(Arc::unwrap_or_clone).unwrap_or_default();
        change(&mut lists);
        self.lists = (lists != Lists::default()).then(|| Arc::new(lists));
        self
    }

    /// The number of rows, of columns and of digits.
    #[inline]
    pub fn size(&self) -> usize {
        self.size.into()
    }

    /// The rows and columns of a box; `None` when regions replace the boxes.
    #[inline]
    pub fn box_shape(&self) -> Option<(usize, usize)> {
        (self.box_rows != 0).then_some((self.box_rows.into(), self.box_columns.into()))
    }

    /// Each cell's region in row order, numbered from 0 by first appearance; `None` when there are boxes.
    pub fn regions(&self) -> Option<&[u8]> {
        self.lists.as_deref().map(|lists| &lists.regions[..]).filter(|regions| !regions.is_empty())
    }

    /// The diagonals that must hold every digit.
    #[inline]
    pub fn diagonals(&self) -> Diagonals {
        self.diagonals
    }

    /// The cages, in the row order of their first cells.
    pub fn cages(&self) -> &[Cage] {
        self.lists.as_deref().map_or(&[], |lists| &lists.cages)
    }

    /// The digits that each cell may hold, in row order; `None` when the puzzle has no pencil marks.
    pub fn marks(&self) -> Option<&[Digits]> {
        self.lists.as_deref().map(|lists| &lists.marks[..]).filter(|marks| !marks.is_empty())
    }

    /// Whether rows, columns and boxes are the only rules.
    #[inline]
    pub fn is_classic(&self) -> bool {
        self.diagonals == Diagonals::None && self.lists.is_none()
    }
}

fn check_size(size: usize) -> Result<(), BoardError> {
    if (MIN_SIZE..=MAX_SIZE).contains(&size) {
        return Ok(());
    }
    Err(BoardError::new(format!("size {size} is outside {MIN_SIZE} to {MAX_SIZE}")))
}
