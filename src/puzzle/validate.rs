//! Whether a constraint is well formed on a board. One that is may still be impossible to obey.

use super::shape::Division;
use super::{BoardError, Cage, Cell, Constraint, Digits, Geometry};
use itertools::Itertools;
use std::ops::RangeInclusive;

/// Pills are decimal numbers, which digits above this would make ambiguous.
const LARGEST_PILL_DIGIT: u8 = 9;
const LONGEST_PILL: usize = 4;
const LARGEST_COEFFICIENT: i32 = 1000;
/// For a table and a pattern.
const LONGEST_ROW: usize = 1000;
const LONGEST_RUN: usize = 10_000;
const LONGEST_NAME: usize = 200;

type Checked = Result<(), String>;

/// What a constraint must suit.
pub(super) struct Board {
    pub geometry: Geometry,
    pub division: Division,
}

impl Board {
    /// The error names the constraint at fault, which may be a part of this one.
    pub fn validate(&self, constraint: &Constraint) -> Checked {
        for part in constraint.parts() {
            if !matches!(part, Constraint::Or { .. } | Constraint::And { .. }) && part.cells().is_empty() {
                self.validate(part)?;
                return Err(format!("{part}: a rule for the whole grid cannot stand inside \"{}\"", constraint.name()));
            }
            self.validate(part)?;
        }
        well_formed(constraint, self).map_err(|why| format!("{constraint}: {why}"))
    }

    fn one_grid(&self) -> Checked {
        require(self.geometry.corners().len() == 1, "it needs a board of one grid")
    }

    fn boxes(&self) -> Checked {
        require(matches!(self.division, Division::Boxes { .. }), "it needs a grid with boxes")
    }

    fn full_lines(&self) -> Checked {
        let digits = self.geometry.digit_count();
        let are_full = self.division != Division::Raw && self.geometry.grid_shape() == (digits, digits);
        require(are_full, "it needs rows and columns that each hold every digit")
    }

    fn digits_from_one(&self) -> Checked {
        require(self.geometry.lowest() == 1, "it needs digits that start at 1")
    }

    fn indexer(&self, cell: Cell) -> Checked {
        self.one_grid().and(self.full_lines()).and(self.digits_from_one()).and(in_grid(&[cell]))
    }

    fn row_or_column(&self, cells: &[Cell]) -> Checked {
        require(crosses_grid(cells, &self.geometry, false), "its cells must be a whole row or column, in order")?;
        self.full_lines()
    }

    fn one_part_for_each_cell(&self) -> Checked {
        match self.division {
            Division::Boxes { rows, columns } => {
                let is_aligned =
                    |at: &Cell| at.row().is_multiple_of(rows.into()) && at.column().is_multiple_of(columns.into());
                require(self.geometry.corners().iter().all(is_aligned), "it needs grids whose boxes line up")
            }
            Division::Regions => Ok(()),
            Division::Undivided | Division::Raw => Err("it needs a grid with boxes or regions".to_owned()),
        }
    }

    /// How many cells the group has.
    fn group(&self, name: &str) -> Result<usize, String> {
        let count = self.geometry.group(name).map(|(group, _)| group.count());
        count.ok_or_else(|| format!("there are no extra cells named {name:?}"))
    }

    fn chaos(&self, group: &str, size: usize) -> Checked {
        let (cells, digits) = (self.geometry.grid_cell_count(), self.geometry.digit_count());
        self.one_grid()?;
        require(self.group(group)? == cells, "its group needs one extra cell for each cell of the grid")?;
        require(cells.is_multiple_of(size), "its size must divide the number of cells in the grid")?;
        require(size <= digits && cells / size <= digits, "its size and its regions must not outnumber the digits")
    }
}

/// The error is a phrase to follow the constraint's name.
fn well_formed(constraint: &Constraint, board: &Board) -> Checked {
    use Constraint::*;
    let geometry = &board.geometry;
    let (size, every_cell) = (geometry.digit_count(), geometry.cell_count());
    on_board(&constraint.cells(), geometry)?;
    // A loop may pass through every cell.
    let longest = every_cell + 1;
    let edge = |cells: [Cell; 2]| edge(cells, geometry);
    let on_board_each = |digits: Digits| digits_on_board(&Vec::from_iter(digits.iter()), geometry);
    match constraint {
        MainDiagonal {} | AntiDiagonal {} => {
            board.one_grid().and(require(geometry.rows() == geometry.columns(), "it needs a square grid"))
        }
        AntiKnight {} | AntiKing {} | AntiTaxicab {} | Odd { .. } | Even { .. } | Or { .. } | And { .. } => Ok(()),
        DisjointGroups {} => board.boxes().and(board.one_grid()),
        ColumnIndex { cell } | RowIndex { cell } => board.indexer(*cell),
        BoxIndex { cell } => board.boxes().and(board.indexer(*cell)),
        Distinct { cells } => set(cells, size),
        Cage(cage) => set(cage.cells(), size),
        CountingCircles { cells } => set(cells, every_cell),
        Minimum { cells } | Maximum { cells } => set(cells, every_cell).and(in_grid(cells)),
        Marks { digits } => marks(digits, geometry),

        Difference { cells, difference: value } | Ratio { cells, ratio: value } | Xv { cells, sum: value } => {
            edge(*cells).and(positive(*value))
        }
        GreaterThan { cells } => edge(*cells),
        NoDifference { difference: value, except } | NoRatio { ratio: value, except } | NoXv { sum: value, except } => {
            on_board(except.as_flattened(), geometry).and(in_grid(except.as_flattened()))?;
            except.iter().copied().try_for_each(edge).and(positive(*value))
        }

        Thermo { cells }
        | SlowThermo { cells }
        | Renban { cells }
        | Nabner { cells }
        | Palindrome { cells }
        | Zipper { cells } => length(cells, 2..=longest),
        Entropic { cells } => length(cells, 2..=longest).and(board.digits_from_one()),
        Whisper { cells, difference: value }
        | Lockout { cells, difference: value }
        | Modular { cells, modulus: value } => length(cells, 2..=longest).and(positive(*value)),
        Between { cells } | DoubleArrow { cells } => length(cells, 3..=longest),
        RegionSum { cells } => board.one_part_for_each_cell().and(length(cells, 2..=longest)).and(in_grid(cells)),
        Pairs { cells, allowed } | AllPairs { cells, allowed } => {
            length(cells, 2..=longest).and(digits_on_board(allowed.as_flattened(), geometry))
        }

        Arrow { bulb, cells } => {
            require(bulb.len() < 2 || geometry.highest() <= LARGEST_PILL_DIGIT, "a pill needs a grid of at most 9x9")?;
            set(bulb, LONGEST_PILL).map_err(|why| format!("in the bulb, {why}"))?;
            length(cells, 1..=longest)
        }
        Sum { cells, coefficients, .. } => length(cells, 1..=longest).and(weights(coefficients, cells)),
        LittleKiller { cells, .. } => {
            require(crosses_grid(cells, geometry, true), "its cells must be a whole diagonal, from edge to edge")
        }
        Sandwich { cells, .. } | XSum { cells, .. } | Skyscraper { cells, .. } => {
            board.row_or_column(cells).and(board.digits_from_one())
        }

        Quadruple { cells, digits } => {
            in_grid(cells).and(require(is_block(*cells), "its cells must be a 2x2 block"))?;
            require((1..=cells.len()).contains(&digits.len()), "it must list 1 to 4 digits")?;
            digits_on_board(digits, geometry)
        }
        Clone { cells, copy } => {
            require(cells.len() == copy.len(), "its copy must have as many cells as it has")?;
            set(cells, every_cell).and(set(copy, every_cell))
        }
        SameValues { groups } => {
            require(groups.len() >= 2, "it needs two groups or more")?;
            require(groups.iter().map(Vec::len).all_equal(), "its groups must have equally many cells")?;
            groups.iter().try_for_each(|group| set(group, every_cell))
        }

        Candidates { digits, .. } => on_board_each(*digits),
        Table { cells, allowed } => {
            length(cells, 1..=LONGEST_ROW)?;
            require(allowed.iter().all(|row| row.len() == cells.len()), "each row needs one digit for each cell")?;
            allowed.iter().try_for_each(|row| digits_on_board(row, geometry))
        }
        Regex { cells, pattern } => length(cells, 1..=LONGEST_ROW).and(on_board_each(pattern.digits())),
        Automaton { segments, machine, name } => {
            require(name.chars().count() <= LONGEST_NAME, "its name is longer than 200 characters")?;
            require(segments.len() <= LONGEST_RUN, "it has more than 10000 segments")?;
            length(&segments.concat(), 1..=LONGEST_RUN).and(on_board_each(machine.digits()))
        }

        EqualSum { groups } => {
            require(groups.len() >= 2, "it needs two groups or more")?;
            groups.iter().try_for_each(|group| length(group, 1..=longest))
        }
        Contains { cells, digits, .. } => {
            require(
                (1..=every_cell).contains(&digits.len()),
                "it must list a digit, and no more than the board holds",
            )?;
            set(cells, every_cell).and(digits_on_board(digits, geometry))
        }
        CountDistinct { cells, .. } => length(cells, 1..=longest),
        FullRank { cells, rank, .. } => board.one_grid().and(board.row_or_column(cells)).and(positive(*rank)),
        NoTies {} => board.one_grid().and(board.full_lines()),

        Connected { group, digits, size } => {
            group.as_deref().map(|name| board.group(name)).transpose()?;
            require(!digits.is_empty(), "it must list a digit")?;
            on_board_each(*digits).and(size.map_or(Ok(()), positive))
        }
        Chaos { group, size } => board.chaos(group, *size as usize),
        ChaosCount { cells, offset, .. } => set(cells, every_cell).and(zero_or_one(*offset)),
        ChaosArrow { origin, arms, offset, .. } => {
            require(arms.iter().all(|arm| arm.first() != Some(origin)), "an arm must not start with the origin")?;
            length(&arms.concat(), 0..=longest).and(zero_or_one(*offset))
        }
    }
}

fn require(holds: bool, otherwise: &str) -> Checked {
    if holds { Ok(()) } else { Err(otherwise.to_owned()) }
}

fn positive(value: u32) -> Checked {
    require(value > 0, "its value must be 1 or more")
}

fn zero_or_one(offset: u8) -> Checked {
    require(offset <= 1, "its offset must be 0 or 1")
}

fn on_board(cells: &[Cell], geometry: &Geometry) -> Checked {
    cells.iter().try_for_each(|&cell| geometry.checked_index(cell).map(drop).map_err(|off| off.to_string()))
}

fn in_grid(cells: &[Cell]) -> Checked {
    match cells.iter().find(|cell| cell.extra_number().is_some()) {
        Some(cell) => Err(format!("it needs cells of the grid, but {cell} is an extra cell")),
        None => Ok(()),
    }
}

fn digits_on_board(digits: &[u8], geometry: &Geometry) -> Checked {
    match digits.iter().find(|digit| !geometry.digits().contains(digit)) {
        Some(digit) => Err(format!("{digit} is not a digit from {} to {}", geometry.lowest(), geometry.highest())),
        None => Ok(()),
    }
}

fn length(cells: &[Cell], allowed: RangeInclusive<usize>) -> Checked {
    if allowed.contains(&cells.len()) {
        return Ok(());
    }
    let noun = if cells.len() == 1 { "cell" } else { "cells" };
    Err(format!("it has {} {noun}, but needs {} to {}", cells.len(), allowed.start(), allowed.end()))
}

/// One to `most` different cells.
fn set(cells: &[Cell], most: usize) -> Checked {
    match cells.iter().duplicates().next() {
        Some(cell) => Err(format!("it lists {cell} twice")),
        None => length(cells, 1..=most),
    }
}

fn edge([first, second]: [Cell; 2], geometry: &Geometry) -> Checked {
    if geometry.share_side(first, second) { Ok(()) } else { Err(format!("{first} and {second} do not share a side")) }
}

fn marks(digits: &[Digits], geometry: &Geometry) -> Checked {
    if digits.len() != geometry.cell_count() {
        return Err(format!("there are marks for {} cells, not {}", digits.len(), geometry.cell_count()));
    }
    let (all, (lowest, highest)) = (geometry.digit_set(), geometry.digits().into_inner());
    match digits.iter().position(|&marks| !(marks - all).is_empty()) {
        Some(index) => Err(format!("{} has a mark outside {lowest} to {highest}", geometry.cell(index))),
        None => Ok(()),
    }
}

fn weights(coefficients: &[i32], cells: &[Cell]) -> Checked {
    require(coefficients.is_empty() || coefficients.len() == cells.len(), "it needs one coefficient for each cell")?;
    let allowed = -LARGEST_COEFFICIENT..=LARGEST_COEFFICIENT;
    match coefficients.iter().find(|coefficient| !allowed.contains(coefficient)) {
        Some(large) => Err(format!("the coefficient {large} is outside {} to {}", allowed.start(), allowed.end())),
        None => Ok(()),
    }
}

/// Whether the cells run straight from one edge of a grid to another.
fn crosses_grid(cells: &[Cell], geometry: &Geometry, diagonally: bool) -> bool {
    let steps = if diagonally { [(1, 1), (1, -1), (-1, 1), (-1, -1)] } else { [(0, 1), (0, -1), (1, 0), (-1, 0)] };
    let Some(&first) = cells.first() else { return false };
    let (rows, columns) = geometry.grid_shape();
    geometry.corners().iter().cartesian_product(steps).any(|(corner, (down, right))| {
        let is_inside = |cell: &Cell| {
            (corner.row()..corner.row() + rows).contains(&cell.row())
                && (corner.column()..corner.column() + columns).contains(&cell.column())
        };
        let ray = std::iter::successors(Some(first), |&cell| geometry.step(cell, down, right)).take_while(is_inside);
        geometry.step(first, -down, -right).filter(is_inside).is_none() && ray.eq(cells.iter().copied())
    })
}

fn is_block(mut cells: [Cell; 4]) -> bool {
    cells.sort_unstable();
    cells == cells[0].block()
}

/// The cages of a classic killer, in which an overlap is a mistake. They need not cover the board.
pub(crate) fn cages_apart(cages: Vec<Cage>, size: usize) -> Result<Vec<Constraint>, BoardError> {
    cages_apart_on(cages, &Geometry::square(size))
}

pub(super) fn cages_apart_on(cages: Vec<Cage>, geometry: &Geometry) -> Result<Vec<Constraint>, BoardError> {
    let (size, mut owners) = (geometry.digit_count(), vec![None; geometry.cell_count()]);
    for (number, cage) in (1..).zip(&cages) {
        let cells = cage.cells().len();
        if !(1..=size).contains(&cells) {
            return Err(BoardError::new(format!("cage {number} has {cells} cells, but can have 1 to {size}")));
        }
        for &cell in cage.cells() {
            let index = geometry.checked_index(cell).map_err(|off| BoardError::new(format!("cage {number}: {off}")))?;
            match owners[index].replace(number) {
                Some(first) if first == number => {
                    return Err(BoardError::new(format!("cage {number} lists {cell} twice")));
                }
                Some(first) => return Err(BoardError::new(format!("cages {first} and {number} overlap in {cell}"))),
                None => {}
            }
        }
    }
    Ok(cages.into_iter().map(Constraint::Cage).collect())
}
