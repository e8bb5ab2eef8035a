//! A puzzle in 40 bytes, with nothing lost.

use crate::canon::canonical;
use crate::puzzle::{BoardError, Constraint, Grid, Puzzle, Rules};
use serde::{Deserialize, Serialize};
use std::sync::Arc;
use xxhash_rust::xxh3::xxh3_64;

const DIAGONALS: [&[Constraint]; 4] = [
    &[],
    &[Constraint::MainDiagonal {}],
    &[Constraint::AntiDiagonal {}],
    &[Constraint::MainDiagonal {}, Constraint::AntiDiagonal {}],
];

/// Two of these are equal exactly when their givens and rules are.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "Stored", into = "Stored")]
pub(super) enum Packed {
    /// Boxes, perhaps diagonals, and at most 9x9: the rows and columns of a box, an index into [`DIAGONALS`], and
    /// each nine cells as a decimal number.
    Small([u8; 3], [u32; 9]),
    Large(Arc<Puzzle>),
}

/// The serialised form, which is not known to be a board until it has been checked.
#[derive(Serialize, Deserialize)]
enum Stored {
    Small([u8; 3], [u32; 9]),
    Json(String),
}

impl Packed {
    pub fn new(puzzle: &Puzzle) -> Self {
        let Some(shape) = small_shape(puzzle.rules()) else { return Self::Large(Arc::new(puzzle.clone())) };
        let mut cells = [0; 81];
        cells[..puzzle.size() * puzzle.size()].copy_from_slice(puzzle.givens().cells());
        let number = |digits: &[u8]| digits.iter().fold(0, |number, &digit| number * 10 + u32::from(digit));
        Self::Small(shape, std::array::from_fn(|at| number(&cells[at * 9..][..9])))
    }

    /// A grid of the puzzle's size, as the givens under the puzzle's rules.
    pub fn grid_of(puzzle: &Puzzle, grid: &Grid) -> Self {
        Self::new(&Puzzle::with_rules(grid.clone(), puzzle.rules().clone()).expect("the grid fits its puzzle"))
    }

    pub fn grid(&self) -> Grid {
        self.puzzle().givens().clone()
    }

    pub fn puzzle(&self) -> Puzzle {
        match self {
            Self::Small(shape, numbers) => unpack(*shape, *numbers).expect("it was packed from a board, or checked"),
            Self::Large(puzzle) => Puzzle::clone(puzzle),
        }
    }

    /// The same on every machine, since stored keys and buckets depend on it.
    pub fn hash(&self) -> u64 {
        match self {
            Self::Small(shape, numbers) => {
                let mut bytes = [0; 39];
                bytes[..36].copy_from_slice(numbers.map(u32::to_le_bytes).as_flattened());
                bytes[36..].copy_from_slice(shape);
                xxh3_64(&bytes)
            }
            Self::Large(puzzle) => xxh3_64(puzzle.to_json().as_bytes()),
        }
    }
}

/// A hash that a puzzle shares with all its disguises.
pub(super) fn class_hash(puzzle: &Puzzle) -> u64 {
    Packed::new(&canonical(puzzle)).hash()
}

fn small_shape(rules: &Rules) -> Option<[u8; 3]> {
    let (rows, columns) = rules.box_shape().filter(|_| rules.is_plain())?;
    let diagonals = DIAGONALS.iter().position(|&known| known == rules.constraints())?;
    (rules.size() <= 9).then_some([rows as u8, columns as u8, diagonals as u8])
}

fn unpack([rows, columns, diagonals]: [u8; 3], numbers: [u32; 9]) -> Result<Puzzle, BoardError> {
    let diagonals = DIAGONALS[usize::from(diagonals % 4)].iter().cloned();
    let rules = Rules::boxes(rows.into(), columns.into())?.with_constraints(diagonals)?;
    let mut cells = [0; 81];
    for (digits, mut number) in cells.chunks_exact_mut(9).zip(numbers) {
        for digit in digits.iter_mut().rev() {
            (*digit, number) = ((number % 10) as u8, number / 10);
        }
    }
    Puzzle::with_rules(Grid::from_cells(&cells[..rules.size().min(9).pow(2)])?, rules)
}

impl From<Packed> for Stored {
    fn from(packed: Packed) -> Self {
        match packed {
            Packed::Small(shape, numbers) => Self::Small(shape, numbers),
            Packed::Large(puzzle) => Self::Json(puzzle.to_json()),
        }
    }
}

impl TryFrom<Stored> for Packed {
    type Error = BoardError;

    fn try_from(stored: Stored) -> Result<Self, Self::Error> {
        Ok(Self::new(&match stored {
            Stored::Small(shape, numbers) => unpack(shape, numbers)?,
            Stored::Json(text) => Puzzle::from_json(&text)?,
        }))
    }
}
