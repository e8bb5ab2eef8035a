use super::budget::Budget;
use super::normal::{add_normalised, sort_as_set};
use super::shape::{self, Division, longer_side, squarest_box};
use super::validate::Board;
use super::{BoardError, Cage, Constraint, Digits, Geometry, wording};
use std::sync::Arc;

/// What a solution must obey. Every cell of the [`Geometry`] holds a digit, and no digit repeats in a *house*.
/// [Constraints](Constraint) may be added in any combination.
///
/// The houses are the rows and the columns of each grid, and its boxes or the regions, if there are any. A row of one
/// grid says nothing about the cells beside it in another. Boxes tile each grid from its own corner. A house holds
/// every digit only if it has as many cells as there are digits. A [raw](Rules::raw_on) board has no houses.
///
/// ```
/// use ninefold::{Cage, Cell, Constraint, Rules};
///
/// let cage = Constraint::Cage(Cage::new(3, [Cell::new(0, 0), Cell::new(0, 1)]));
/// let rules = Rules::boxes(2, 3)?.with_constraints([cage, Constraint::MainDiagonal {}, Constraint::AntiKing {}])?;
/// assert_eq!(rules.size(), 6);
/// assert_eq!(rules.constraints().len(), 3);
/// # Ok::<(), ninefold::BoardError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Rules {
    /// The number of digits.
    size: u8,
    division: Division,
    /// `None` whenever all its lists are empty, so that equal rules compare equal and classic ones cost nothing.
    lists: Option<Arc<Lists>>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
struct Lists {
    /// `None` if it is plain.
    geometry: Option<Geometry>,
    regions: Vec<u8>,
    /// Normalised and sorted, with no repeats and at most one [`Constraint::Marks`].
    constraints: Vec<Constraint>,
}

impl Rules {
    pub(crate) const NINE: Self = Self { size: 9, division: Division::Boxes { rows: 3, columns: 3 }, lists: None };

    /// The classic rules, with the squarest boxes that are no taller than wide: 2x3 for size 6, 3x4 for 12.
    pub fn classic(size: usize) -> Result<Self, BoardError> {
        Self::classic_on(shape::square(size)?)
    }

    /// The classic rules with boxes of that many rows and columns.
    pub fn boxes(rows: usize, columns: usize) -> Result<Self, BoardError> {
        Self::boxes_on(shape::square(rows.saturating_mul(columns))?, rows, columns)
    }

    /// Rows and columns alone, with no boxes or regions: a Latin square.
    pub fn latin(size: usize) -> Result<Self, BoardError> {
        Self::latin_on(shape::square(size)?)
    }

    /// Jigsaw rules: one label a cell in row order, and the cells with equal labels form a region.
    pub fn jigsaw<L: PartialEq + std::fmt::Display>(labels: &[L]) -> Result<Self, BoardError> {
        let size = labels.len().isqrt();
        if size * size != labels.len() {
            return Err(BoardError::new(format!("the region map has {} cells, which is not a square", labels.len())));
        }
        Self::jigsaw_on(shape::square(size)?, labels)
    }

    /// Rows, columns and boxes on any board. A box has as many cells as a grid's longer side. It is the squarest such
    /// rectangle, at least two each way, that tiles the grid, wide before tall.
    pub fn classic_on(geometry: Geometry) -> Result<Self, BoardError> {
        if geometry.plain_size() == Some(9) {
            return Ok(Self::NINE);
        }
        let (rows, columns) = geometry.grid_shape();
        match squarest_box(&geometry, longer_side(&geometry)) {
            Some((rows, columns)) => Self::boxes_on(geometry, rows, columns),
            None => Err(BoardError::new(format!("a {rows}x{columns} grid has no boxes, so it needs regions"))),
        }
    }

    /// Rows, columns and boxes of that shape, which must tile each grid. A box or a region has at least as many cells
    /// as a grid's longer side, and at most as many as there are digits.
    pub fn boxes_on(geometry: Geometry, rows: usize, columns: usize) -> Result<Self, BoardError> {
        let (height, width) = geometry.grid_shape();
        if !height.is_multiple_of(rows) || !width.is_multiple_of(columns) {
            return Err(BoardError::new(format!("{rows}x{columns} boxes do not tile a {height}x{width} grid")));
        }
        let lines = Self::latin_on(geometry.clone())?;
        shape::house_fits(&geometry, rows * columns).map_err(|why| BoardError::new(format!("a box {why}")))?;
        Ok(Self { division: Division::Boxes { rows: rows as u8, columns: columns as u8 }, ..lines })
    }

    /// Rows and columns alone, on any board that has enough digits for them.
    pub fn latin_on(geometry: Geometry) -> Result<Self, BoardError> {
        let (side, digits) = (longer_side(&geometry), geometry.digit_count());
        if side > digits {
            return Err(BoardError::new(format!("a row or column has {side} cells, but there are {digits} digits")));
        }
        Ok(Self { division: Division::Undivided, ..Self::raw_on(geometry) })
    }

    /// Rows, columns and regions on any board, with a label for each cell of the grids in row order.
    pub fn jigsaw_on<L: PartialEq + std::fmt::Display>(geometry: Geometry, labels: &[L]) -> Result<Self, BoardError> {
        let lines = Self::latin_on(geometry.clone())?;
        let lists = Lists { regions: shape::numbered(&geometry, labels)?, ..lines.lists_without_constraints() };
        Ok(Self { division: Division::Regions, lists: Some(Arc::new(lists)), ..lines })
    }

    /// No houses, not even rows and columns: only constraints say anything.
    pub fn raw_on(geometry: Geometry) -> Self {
        let (size, is_plain) = (geometry.digit_count() as u8, geometry.plain_size().is_some());
        let lists = (!is_plain).then(|| Arc::new(Lists { geometry: Some(geometry), ..Lists::default() }));
        Self { size, division: Division::Raw, lists }
    }

    /// The same rules with these constraints as well. Fails, naming it, if one is malformed on this board.
    /// Constraints that contradict each other make the puzzle unsolvable, not invalid.
    pub fn with_constraints(self, constraints: impl IntoIterator<Item = Constraint>) -> Result<Self, BoardError> {
        let (board, mut budget) = (Board { geometry: self.geometry(), division: self.division }, Budget::default());
        let mut all = self.constraints().to_vec();
        all.iter().try_for_each(|constraint| budget.spend(constraint))?;
        for constraint in constraints {
            budget.spend(&constraint)?;
            board.validate(&constraint).map_err(BoardError::new)?;
            add_normalised(&mut all, constraint);
        }
        let rules = self.with_list(all);
        if rules.is_plain() {
            budget.suits_plain_rules()?;
        }
        Ok(rules)
    }

    /// The same shape with only the constraints that pass the test.
    #[must_use]
    pub(crate) fn retaining(&self, mut keep: impl FnMut(&Constraint) -> bool) -> Self {
        self.clone().with_list(self.constraints().iter().filter(|constraint| keep(constraint)).cloned().collect())
    }

    /// The same shape with these constraints, each of which is valid and normalised.
    pub(super) fn with_list(self, mut constraints: Vec<Constraint>) -> Self {
        sort_as_set(&mut constraints);
        constraints.dedup_by(|later, earlier| {
            let (Constraint::Marks { digits: later }, Constraint::Marks { digits }) = (later, earlier) else {
                return false;
            };
            digits.iter_mut().zip(later).for_each(|(marks, more)| *marks = *marks & *more);
            true
        });
        let lists = Lists { constraints, ..self.lists_without_constraints() };
        Self { lists: (lists != Lists::default()).then(|| Arc::new(lists)), ..self }
    }

    fn lists_without_constraints(&self) -> Lists {
        let regions = self.regions().unwrap_or_default().to_vec();
        Lists { geometry: self.other_geometry().cloned(), regions, constraints: Vec::new() }
    }

    pub(super) fn with_extra_as_working(&self) -> Self {
        let mut rules = self.clone();
        if let Some(lists) = rules.lists.as_mut().map(Arc::make_mut) {
            lists.geometry = lists.geometry.take().map(Geometry::with_extra_as_working);
        }
        rules
    }

    #[inline]
    fn other_geometry(&self) -> Option<&Geometry> {
        self.lists.as_ref()?.geometry.as_ref()
    }

    /// The cells and digits of the board.
    #[inline]
    pub fn geometry(&self) -> Geometry {
        self.other_geometry().cloned().unwrap_or(Geometry::square(self.size.into()))
    }

    /// Whether the board is one square of n rows and n columns that each hold the digits 1 to n, with no extra cells,
    /// and every constraint is of a kind that comes before [`Constraint::Candidates`].
    #[inline]
    pub fn is_plain(&self) -> bool {
        // The constraints are ordered by kind.
        self.other_geometry().is_none()
            && self.has_lines()
            && self.constraints().last().is_none_or(Constraint::is_plain)
    }

    /// The number of digits. It is also that of rows and of columns only if [`Geometry::plain_size`] says so.
    #[inline]
    pub fn size(&self) -> usize {
        self.other_geometry().map_or(self.size.into(), Geometry::size_of_other_board)
    }

    /// Whether the rows and the columns of each grid are houses, as they are on any board but a raw one.
    #[inline]
    pub fn has_lines(&self) -> bool {
        self.division != Division::Raw
    }

    /// The rows and columns of a box; `None` when there are no boxes.
    #[inline]
    pub fn box_shape(&self) -> Option<(usize, usize)> {
        match self.division {
            Division::Boxes { rows, columns } => Some((rows.into(), columns.into())),
            Division::Regions | Division::Undivided | Division::Raw => None,
        }
    }

    /// Each grid cell's region in row order, numbered from 0 by first appearance; `None` when there are no regions.
    pub fn regions(&self) -> Option<&[u8]> {
        self.lists.as_deref().map(|lists| &lists.regions[..]).filter(|regions| !regions.is_empty())
    }

    /// Every rule beyond rows, columns and boxes or regions, ordered by kind and then by place.
    #[inline]
    pub fn constraints(&self) -> &[Constraint] {
        self.lists.as_deref().map_or(&[], |lists| &lists.constraints)
    }

    pub(crate) fn has(&self, constraint: &Constraint) -> bool {
        self.constraints().contains(constraint)
    }

    /// The killer cages among the constraints, in the row order of their first cells.
    pub(crate) fn cages(&self) -> impl Iterator<Item = &Cage> + Clone {
        self.constraints().iter().filter_map(|constraint| match constraint {
            Constraint::Cage(cage) => Some(cage),
            _ => None,
        })
    }

    /// The digits that each cell may hold, in board order; `None` when the puzzle has no pencil marks.
    pub(crate) fn marks(&self) -> Option<&[Digits]> {
        self.constraints()
            .iter()
            .find_map(|constraint| if let Constraint::Marks { digits } = constraint { Some(&digits[..]) } else { None })
    }

    /// Whether the rules are those of rows, columns and boxes on a plain board, no more and no less.
    #[inline]
    pub fn is_classic(&self) -> bool {
        self.lists.is_none() && matches!(self.division, Division::Boxes { .. })
    }

    /// The rules besides rows and columns in a few words each, such as "3x3 boxes" and "5 thermometers".
    pub fn summary(&self) -> Vec<String> {
        let division = match self.division {
            Division::Boxes { rows, columns } => format!("{rows}x{columns} boxes"),
            Division::Regions => "jigsaw regions".to_owned(),
            Division::Undivided => "no boxes".to_owned(),
            Division::Raw => "no rows, columns or boxes".to_owned(),
        };
        let board = self.other_geometry().map(Geometry::to_string);
        board.into_iter().chain([division]).chain(wording::summary(self.constraints())).collect()
    }
}
