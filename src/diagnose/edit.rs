//! Changes to a puzzle, and the slips of the hand that they undo.

use crate::check::is_solution;
use crate::puzzle::{Cell, Constraint, Geometry, Grid, Puzzle, Rules};
use itertools::Itertools;
use std::fmt;

/// A cell and its digit, or `None` for a blank.
pub(super) type Given = (Cell, Option<u8>);

/// What an edit does, the likeliest first.
///
/// The order weighs how common a slip is against the number of ways to make it. A grid has a few dozen clues to drop
/// or neighbours to swap, but hundreds of wrong digits to type, so one of those fits by chance more often.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Action {
    /// One clue, or one symmetric set of clues.
    Add,
    /// One dot, mark or cage.
    AddClue,
    Swap,
    MoveAlongRow,
    MoveAlongColumn,
    Change,
    SwapLines(LineSwap),
    Remove,
    AddSeveral,
    AddClues,
    /// Writes in the digits of a stated solution, wherever the givens contradict it.
    ChangeSeveral,
}

/// Two rows or two columns that have changed places. It prints as `rows 3 and 4`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct LineSwap {
    of_columns: bool,
    lines: [u8; 2],
}

impl LineSwap {
    /// There are none where grids overlap.
    fn all(geometry: &Geometry) -> impl Iterator<Item = Self> + use<> {
        let (rows, columns) = if geometry.corners().len() == 1 { geometry.grid_shape() } else { (0, 0) };
        let pairs = |of_columns, count: u8| {
            (0..count).flat_map(move |a| (a + 1..count).map(move |b| Self { of_columns, lines: [a, b] }))
        };
        pairs(false, rows as u8).chain(pairs(true, columns as u8))
    }

    fn pairs(self, geometry: &Geometry) -> impl Iterator<Item = [Cell; 2]> + use<> {
        let cell = move |line, along| if self.of_columns { Cell::new(along, line) } else { Cell::new(line, along) };
        let length = if self.of_columns { geometry.rows() } else { geometry.columns() };
        (0..length as u8).map(move |along| self.lines.map(|line| cell(line, along)))
    }

    /// The grid with the two lines swapped.
    pub fn apply(self, grid: &Grid) -> Grid {
        let (geometry, mut cells) = (grid.geometry(), grid.ordinals().to_vec());
        let columns = geometry.columns();
        self.pairs(&geometry).for_each(|[one, other]| cells.swap(one.index(columns), other.index(columns)));
        Grid::from_ordinals(&geometry, &cells)
    }

    /// The swap after which every digit of `grid` is that of `solution`, if there is one.
    pub fn that_fits(grid: &Grid, solution: &Grid) -> Option<Self> {
        let misfits = contradicted(grid, solution);
        let covers = |swap: &Self| {
            let line = |cell: &Cell| if swap.of_columns { cell.column() } else { cell.row() };
            misfits.iter().all(|cell| swap.lines.contains(&(line(cell) as u8)))
        };
        Self::all(&grid.geometry()).filter(covers).find(|swap| contradicted(&swap.apply(grid), solution).is_empty())
    }
}

impl fmt::Display for LineSwap {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "{} {} and {}",
            if self.of_columns { "columns" } else { "rows" },
            self.lines[0] + 1,
            self.lines[1] + 1
        )
    }
}

/// A change that may or may not be a repair.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Edit {
    /// In row order.
    pub changes: Vec<Given>,
    /// The dots, marks and cages to draw.
    pub clues: Vec<Constraint>,
    pub action: Action,
}

impl Edit {
    pub fn new(action: Action, changes: impl IntoIterator<Item = Given>) -> Self {
        Self { changes: changes.into_iter().sorted_unstable().collect(), clues: Vec::new(), action }
    }

    pub fn of_clues(action: Action, clues: Vec<Constraint>) -> Self {
        Self { changes: Vec::new(), clues, action }
    }

    /// Every way to undo a digit typed one cell over, two neighbours swapped, or two rows or columns swapped.
    pub fn transpositions(givens: &Grid) -> Vec<Self> {
        let geometry = givens.geometry();
        let digit = |cell: Cell| givens.get(cell);
        let swapped = |[one, other]: [Cell; 2]| {
            let changes = [(one, digit(other)), (other, digit(one))];
            (digit(one) != digit(other)).then_some(changes).into_iter().flatten()
        };
        // A puzzle is often typed as one line, in which the end of a row has the start of the next for a neighbour.
        let in_line = geometry.grid_cells().tuple_windows().map(|(one, next)| ([one, next], Action::MoveAlongRow));
        let above = |cell| Some(([cell, geometry.step(cell, 1, 0)?], Action::MoveAlongColumn));
        let cells = in_line.chain(geometry.grid_cells().filter_map(above)).map(|(pair, a_move)| {
            Self::new(if pair.map(digit).contains(&None) { a_move } else { Action::Swap }, swapped(pair))
        });
        let lines = LineSwap::all(&geometry)
            .map(|swap| Self::new(Action::SwapLines(swap), swap.pairs(&geometry).flat_map(swapped)));
        cells.chain(lines).filter(|edit| !edit.changes.is_empty()).collect()
    }

    /// The edit in words, given the digits that it overwrites.
    pub fn describe(&self, before: &Grid) -> String {
        let old = |cell: Cell| before.get(cell).unwrap_or(0);
        let changes = self.changes.iter().map(|&(cell, digit)| (cell, digit.unwrap_or(0)));
        match (self.action, &self.changes[..]) {
            (Action::AddClue | Action::AddClues, _) => format!("add {}", self.clues.iter().map(in_words).join(", ")),
            (Action::SwapLines(swap), _) => format!("swap {swap}"),
            (Action::Swap, &[(one, _), (other, _)]) => {
                format!("swap {} at {one} and {} at {other}", old(one), old(other))
            }
            (
                Action::MoveAlongRow | Action::MoveAlongColumn,
                &[(from, None), (to, Some(digit))] | &[(to, Some(digit)), (from, None)],
            ) => {
                format!("move {digit} from {from} to {to}")
            }
            (Action::Remove, &[(cell, _)]) => format!("remove {} at {cell}", old(cell)),
            (Action::Add | Action::AddSeveral, _) => {
                format!("add {}", changes.map(|(cell, digit)| format!("{digit} at {cell}")).join(", "))
            }
            _ => format!(
                "change {}",
                changes.map(|(cell, new)| format!("{cell} from {} to {new}", old(cell))).join(", ")
            ),
        }
    }
}

/// A clue that is still to be drawn, such as "a white dot on r1c1 r1c2".
fn in_words(clue: &Constraint) -> String {
    match clue {
        Constraint::Xv { cells: [one, other], sum } => {
            format!("{} on {one} {other}", if *sum == 5 { "a V" } else { "an X" })
        }
        Constraint::GreaterThan { cells: [greater, less] } => format!("the sign {greater} > {less}"),
        _ => format!("{clue:#}").replacen("the", "a", 1),
    }
}

/// The puzzle with these clues drawn, unless it has as many as rules may have.
pub(super) fn with_clues(puzzle: &Puzzle, clues: &[Constraint]) -> Option<Puzzle> {
    let rules = clues.iter().try_fold(puzzle.rules().clone(), |rules, clue| rules.with_clue(clue));
    Puzzle::with_rules(puzzle.givens().clone(), rules.ok()?).ok()
}

/// The puzzle with these digits written in.
pub(super) fn changed(puzzle: &Puzzle, changes: &[Given]) -> Puzzle {
    let mut givens = puzzle.givens().clone();
    for &(cell, digit) in changes {
        givens.put(cell, digit).expect("the changes are on the board");
    }
    Puzzle::with_rules(givens, puzzle.rules().clone()).expect("the size is unchanged")
}

/// The rules with no given.
pub(crate) fn without_givens(rules: Rules) -> Puzzle {
    Puzzle::with_rules(Grid::blank(&rules.geometry()), rules).expect("the grid is the rules' own")
}

/// The filled cells of `givens` in which `solution` has something else.
pub(super) fn contradicted(givens: &Grid, solution: &Grid) -> Vec<Cell> {
    givens.filled().filter(|&(cell, digit)| solution.get(cell) != Some(digit)).map(|(cell, _)| cell).collect()
}

/// The givens that contradict a stated solution, if the fault is theirs and not the solution's.
///
/// A typo in a full grid nearly always breaks a rule, and the solution of some other puzzle contradicts most givens.
/// So a grid that obeys the rules and fits all but a few givens, or all once two rows or columns are swapped, shows
/// that the puzzle was mistyped.
///
/// ```
/// use ninefold::{Cell, Puzzle, mistyped_givens};
///
/// let puzzle: Puzzle = "1..4..2..3..4..3".parse()?;
/// assert_eq!(mistyped_givens(&puzzle, &"1234341223414123".parse()?), Some(vec![Cell::new(1, 2)]));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn mistyped_givens(puzzle: &Puzzle, stated: &Grid) -> Option<Vec<Cell>> {
    /// One given in this many counts as a few, and so do the two of a swap.
    const FEW: usize = 4;
    let givens = puzzle.givens();
    let cells = contradicted(givens, stated);
    if cells.is_empty() || !is_solution(&without_givens(puzzle.rules().clone()), stated) {
        return None;
    }
    let are_few = cells.len() <= (givens.clue_count() / FEW).max(2);
    (are_few || LineSwap::that_fits(givens, stated).is_some()).then_some(cells)
}
