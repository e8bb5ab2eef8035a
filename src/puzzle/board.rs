use super::{BoardError, Cell, Geometry, Grid, Rules};

/// Givens together with the rules that a solution must obey.
///
/// A puzzle is always a well-formed board, but its givens may clash.
///
/// ```
/// use ninefold::{Grid, Puzzle};
///
/// let puzzle = Puzzle::new(Grid::from_cells(&[1, 0, 0, 4, 0, 0, 1, 0, 0, 3, 0, 0, 4, 0, 0, 3])?)?;
/// assert_eq!(puzzle.rules().box_shape(), Some((2, 2)));
/// assert_eq!(puzzle.to_string(), "1..4..1..3..4..3");
/// # Ok::<(), ninefold::BoardError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Puzzle {
    givens: Grid,
    rules: Rules,
}

impl Puzzle {
    /// A puzzle under the classic rules for its size. Fails for a size that has no boxes, such as 5 or 7.
    pub fn new(givens: Grid) -> Result<Self, BoardError> {
        let rules = Rules::classic_on(givens.geometry())?;
        Ok(Self { givens, rules })
    }

    /// A puzzle under any rules. Fails when the two are for different boards.
    pub fn with_rules(givens: Grid, rules: Rules) -> Result<Self, BoardError> {
        let (grid, ruled) = (givens.geometry(), rules.geometry());
        if grid != ruled {
            return Err(BoardError::new(format!("the grid is {grid} but the rules are for {ruled}")));
        }
        Ok(Self { givens, rules })
    }

    /// A classic 9x9 from cells that the caller has already found to be 0 to 9.
    #[inline]
    pub(crate) fn nine(cells: [u8; 81]) -> Self {
        Self { givens: Grid::nine(cells), rules: Rules::NINE }
    }

    /// Its cells and digits.
    #[inline]
    pub fn geometry(&self) -> Geometry {
        self.givens.geometry()
    }

    /// Whether its rules are [plain](Rules::is_plain).
    #[inline]
    pub fn is_plain(&self) -> bool {
        self.rules.is_plain()
    }

    /// The number of digits. It is also that of rows and of columns only if [`Geometry::plain_size`] says so.
    #[inline]
    pub fn size(&self) -> usize {
        self.givens.size()
    }

    /// The given digits.
    #[inline]
    pub fn givens(&self) -> &Grid {
        &self.givens
    }

    /// The rules.
    #[inline]
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// The same puzzle with `digit` given in `cell`; 0 blanks the cell, as in [`Grid::set`].
    pub fn with_given(&self, cell: Cell, digit: u8) -> Result<Self, BoardError> {
        let mut changed = self.clone();
        changed.givens.set(cell, digit)?;
        Ok(changed)
    }

    /// The same puzzle with a digit given in `cell`, or a blank, on any board.
    pub fn with_cell(&self, cell: Cell, digit: Option<u8>) -> Result<Self, BoardError> {
        let mut changed = self.clone();
        changed.givens.put(cell, digit)?;
        Ok(changed)
    }

    /// The same puzzle with every extra cell as mere working, so that a verdict or a count is for the grids alone.
    #[must_use]
    pub fn with_extra_as_working(&self) -> Self {
        let rules = self.rules.with_extra_as_working();
        Self { givens: Grid::from_ordinals(&rules.geometry(), self.givens.ordinals()), rules }
    }

    /// The givens, if this is a 9x9 with 3x3 boxes and no further rule.
    #[inline]
    pub(crate) fn as_nine(&self) -> Option<&[u8; 81]> {
        self.givens.as_nine().filter(|_| self.rules.is_classic() && self.rules.box_shape() == Some((3, 3)))
    }
}

/// The givens in `line` form. The rules are not shown.
impl std::fmt::Display for Puzzle {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.givens.fmt(f)
    }
}
