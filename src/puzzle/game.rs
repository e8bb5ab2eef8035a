use super::{BoardError, Cell, Constraint, Digits, Grid, Puzzle};

/// A puzzle in progress: its givens, the digits that a player has entered, and the player's notes.
///
/// ```
/// use ninefold::{Cell, Digits, Game};
///
/// let game = Game::new("1..4..1..3..4..3".parse()?)
///     .with_entry(Cell::new(0, 1), 2)?
///     .with_notes(Cell::new(1, 0), Digits::from_iter([2, 3]))?;
/// assert_eq!(game.entries().filled().count(), 1);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    puzzle: Puzzle,
    entries: Grid,
    notes: Vec<Digits>,
}

impl Game {
    /// The game before its first move.
    pub fn new(puzzle: Puzzle) -> Self {
        let geometry = puzzle.geometry();
        Self { entries: Grid::blank(&geometry), notes: vec![Digits::NONE; geometry.cell_count()], puzzle }
    }

    /// The same game with a digit entered in a cell. One that only repeats the cell's given is no entry.
    pub fn with_entry(mut self, cell: Cell, digit: u8) -> Result<Self, BoardError> {
        self.entries.put(cell, Some(digit).filter(|&digit| self.puzzle.givens().get(cell) != Some(digit)))?;
        Ok(self)
    }

    /// The same game with each digit of the grid entered. It may repeat the givens.
    pub fn with_entries(self, grid: &Grid) -> Result<Self, BoardError> {
        let (theirs, own) = (grid.geometry(), self.puzzle.geometry());
        if theirs != own {
            return Err(BoardError::new(format!("the entries are {theirs} but the puzzle is {own}")));
        }
        grid.filled().try_fold(self, |game, (cell, digit)| game.with_entry(cell, digit))
    }

    /// The same game with the digits that the player thinks a cell may hold. With none, the cell has no notes.
    pub fn with_notes(mut self, cell: Cell, digits: Digits) -> Result<Self, BoardError> {
        let geometry = self.puzzle.geometry();
        if !(digits - geometry.digit_set()).is_empty() {
            let (lowest, highest) = geometry.digits().into_inner();
            return Err(BoardError::new(format!("the notes of {cell} have a digit outside {lowest} to {highest}")));
        }
        self.notes[geometry.checked_index(cell)?] = digits;
        Ok(self)
    }

    /// The givens and the rules.
    pub fn puzzle(&self) -> &Puzzle {
        &self.puzzle
    }

    /// The player's digits, without the givens.
    pub fn entries(&self) -> &Grid {
        &self.entries
    }

    /// Each empty cell that has notes, in board order.
    pub fn notes(&self) -> impl Iterator<Item = (Cell, Digits)> {
        let is_empty = |cell| self.puzzle.givens().get(cell).or(self.entries.get(cell)).is_none();
        let geometry = self.puzzle.geometry();
        let all = self.notes.iter().enumerate().map(move |(index, &digits)| (geometry.cell(index), digits));
        all.filter(move |&(cell, digits)| !digits.is_empty() && is_empty(cell))
    }

    /// The puzzle in which the entries are givens and the notes are pencil marks. A given stands against an entry.
    pub(crate) fn as_it_stands(&self) -> Result<Puzzle, BoardError> {
        let (geometry, mut digits) = (self.puzzle.geometry(), self.entries.clone());
        self.puzzle.givens().filled().try_for_each(|(cell, digit)| digits.put(cell, Some(digit)))?;
        let mut marks = vec![geometry.digit_set(); geometry.cell_count()];
        for (cell, notes) in self.notes() {
            marks[geometry.checked_index(cell)?] = notes;
        }
        let marks = self.notes().next().map(|_| Constraint::Marks { digits: marks });
        Puzzle::with_rules(digits, self.puzzle.rules().clone().with_constraints(marks)?)
    }

    /// The game that leads from a puzzle to a later state of it; `None` if that is not one.
    pub(crate) fn between(start: Puzzle, later: &Puzzle) -> Option<Self> {
        let geometry = start.geometry();
        let marks =
            |puzzle: &Puzzle, index: usize| puzzle.rules().marks().map_or(geometry.digit_set(), |all| all[index]);
        let changed = (0..geometry.cell_count()).filter(|&index| marks(later, index) != marks(&start, index));
        let mut game = Self::new(start.clone()).with_entries(later.givens()).ok()?;
        changed.for_each(|index| game.notes[index] = marks(later, index));
        Some(game)
    }

    /// The same play under the rules of another puzzle on the same board, but for that one's pencil marks.
    pub(crate) fn under_rules_of(self, other: &Puzzle) -> Result<Self, BoardError> {
        let marks = self.puzzle.rules().marks().map(|digits| Constraint::Marks { digits: digits.to_vec() });
        let rules = other.without_marks().rules().clone().with_constraints(marks)?;
        Ok(Self { puzzle: Puzzle::with_rules(self.puzzle.givens().clone(), rules)?, ..self })
    }

    /// The same game with the puzzle's own pencil marks taken for the player's; `None` if it has none.
    pub(crate) fn with_marks_as_notes(&self) -> Option<Self> {
        let marks = self.puzzle.rules().marks()?.iter().zip(&self.notes);
        let notes = marks.map(|(&marks, &notes)| if notes.is_empty() { marks } else { notes }).collect();
        Some(Self { puzzle: self.puzzle.without_marks(), entries: self.entries.clone(), notes })
    }
}

impl Puzzle {
    fn without_marks(&self) -> Self {
        let rules = self.rules().retaining(|constraint| !matches!(constraint, Constraint::Marks { .. }));
        Self::with_rules(self.givens().clone(), rules).unwrap_or_else(|_| self.clone())
    }
}
