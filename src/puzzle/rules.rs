use super::normal::{normalise, sort_as_set};
use super::shape::{Division, Shape};
use super::{BoardError, Cage, Constraint, Digits, validate, wording};
use std::sync::Arc;

/// All the constraints of a puzzle may name this many cells in all, which bounds the engines' tables.
const MOST_CELLS_NAMED: usize = 20_000;

/// What a solution must obey. Every row and column holds every digit, and so does every box or region, if there are
/// any. [Constraints](Constraint) may be added in any combination.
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
    shape: Shape,
    /// `None` whenever all its lists are empty, so that equal rules compare equal and classic ones cost nothing.
    lists: Option<Arc<Lists>>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
struct Lists {
    regions: Vec<u8>,
    /// Normalised and sorted, with no repeats and at most one [`Constraint::Marks`].
    constraints: Vec<Constraint>,
}

impl Rules {
    pub(crate) const NINE: Self =
        Self { shape: Shape { size: 9, division: Division::Boxes { rows: 3, columns: 3 } }, lists: None };

    /// The classic rules, with the squarest boxes that are no taller than wide: 2x3 for size 6, 3x4 for 12.
    pub fn classic(size: usize) -> Result<Self, BoardError> {
        Shape::new(size, Division::Undivided)?;
        match (2..=size.isqrt()).rfind(|&rows| size.is_multiple_of(rows)) {
            Some(rows) => Self::boxes(rows, size / rows),
            None => Err(BoardError::new(format!("a {size}x{size} grid has no boxes, so it needs regions"))),
        }
    }

    /// The classic rules with boxes of that many rows and columns.
    pub fn boxes(rows: usize, columns: usize) -> Result<Self, BoardError> {
        let division = Division::Boxes { rows: rows as u8, columns: columns as u8 };
        Ok(Self { shape: Shape::new(rows.saturating_mul(columns), division)?, lists: None })
    }

    /// Rows and columns alone, with no boxes or regions: a Latin square.
    pub fn latin(size: usize) -> Result<Self, BoardError> {
        Ok(Self { shape: Shape::new(size, Division::Undivided)?, lists: None })
    }

    /// Jigsaw rules: one label a cell in row order, and the cells with equal labels form a region.
    pub fn jigsaw<L: PartialEq + std::fmt::Display>(labels: &[L]) -> Result<Self, BoardError> {
        let size = labels.len().isqrt();
        if size * size != labels.len() {
            return Err(BoardError::new(format!("the region map has {} cells, which is not a square", labels.len())));
        }
        let shape = Shape::new(size, Division::Regions)?;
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
        Ok(Self { shape, lists: Some(Arc::new(Lists { regions, constraints: Vec::new() })) })
    }

    /// The same rules with these constraints as well. Fails, naming it, if one is malformed on this board.
    /// Constraints that contradict each other make the puzzle unsolvable, not invalid.
    pub fn with_constraints(self, constraints: impl IntoIterator<Item = Constraint>) -> Result<Self, BoardError> {
        let mut all = self.constraints().to_vec();
        let mut cells_named: usize = all.iter().map(|constraint| constraint.cells().len()).sum();
        for mut constraint in constraints {
            cells_named += constraint.cells().len();
            if cells_named > MOST_CELLS_NAMED {
                return Err(BoardError::new(format!("the constraints name more than {MOST_CELLS_NAMED} cells in all")));
            }
            validate::validate(&constraint, self.shape)
                .map_err(|why| BoardError::new(format!("{constraint}: {why}")))?;
            normalise(&mut constraint);
            all.push(constraint);
        }
        Ok(self.with_list(all))
    }

    /// The same shape with only the constraints that pass the test.
    #[must_use]
    pub(crate) fn retaining(&self, mut keep: impl FnMut(&Constraint) -> bool) -> Self {
        self.clone().with_list(self.constraints().iter().filter(|constraint| keep(constraint)).cloned().collect())
    }

    /// The same shape with these constraints, each of which is valid and normalised.
    fn with_list(self, mut constraints: Vec<Constraint>) -> Self {
        sort_as_set(&mut constraints);
        constraints.dedup_by(|later, earlier| {
            let (Constraint::Marks { digits: later }, Constraint::Marks { digits }) = (later, earlier) else {
                return false;
            };
            digits.iter_mut().zip(later).for_each(|(marks, more)| *marks = *marks & *more);
            true
        });
        let lists = Lists { regions: self.regions().unwrap_or_default().to_vec(), constraints };
        Self { shape: self.shape, lists: (lists != Lists::default()).then(|| Arc::new(lists)) }
    }

    /// The number of rows, of columns and of digits.
    #[inline]
    pub fn size(&self) -> usize {
        self.shape.size()
    }

    /// The rows and columns of a box; `None` when there are no boxes.
    #[inline]
    pub fn box_shape(&self) -> Option<(usize, usize)> {
        match self.shape.division {
            Division::Boxes { rows, columns } => Some((rows.into(), columns.into())),
            Division::Regions | Division::Undivided => None,
        }
    }

    /// Each cell's jigsaw region in row order, numbered from 0 by first appearance; `None` when there are no regions.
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

    /// The digits that each cell may hold, in row order; `None` when the puzzle has no pencil marks.
    pub(crate) fn marks(&self) -> Option<&[Digits]> {
        self.constraints()
            .iter()
            .find_map(|constraint| if let Constraint::Marks { digits } = constraint { Some(&digits[..]) } else { None })
    }

    /// Whether the rules are those of rows, columns and boxes, no more and no less.
    #[inline]
    pub fn is_classic(&self) -> bool {
        self.lists.is_none() && self.shape.division != Division::Undivided
    }

    /// The rules besides rows and columns in a few words each, such as "3x3 boxes" and "5 thermometers".
    pub fn summary(&self) -> Vec<String> {
        let division = match self.shape.division {
            Division::Boxes { rows, columns } => format!("{rows}x{columns} boxes"),
            Division::Regions => "jigsaw regions".to_owned(),
            Division::Undivided => "no boxes".to_owned(),
        };
        std::iter::once(division).chain(wording::summary(self.constraints())).collect()
    }
}
