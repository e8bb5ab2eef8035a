//! Broken boards with their true verdicts, for testing other software.

use super::houses::{MOST_PER_CELL, is_house};
use super::random::Random;
use crate::check::{Unit, units::units};
use crate::puzzle::{Cell, Digits, Grid, Puzzle};
use crate::verify::{Disagreement, Verdict, Verifier};
use std::fmt;

/// A mark that Sudoku files do not use for a digit, a blank or a separator.
const BAD_SYMBOL: char = '@';

/// What is wrong with a [`Broken`] board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Defect {
    /// One cell is missing.
    TooShort,
    /// One cell is typed twice.
    TooLong,
    /// One cell holds neither a digit nor a blank.
    BadSymbol,
    /// A digit is given twice in a row.
    RowClash,
    /// A digit is given twice in a column.
    ColumnClash,
    /// A digit is given twice in a box or region.
    BoxClash,
    /// A wrong given that clashes with no other leaves no solution.
    NoSolution,
    /// Missing givens leave several solutions.
    SeveralSolutions,
}

impl Defect {
    /// Every defect.
    pub const ALL: &[Self] = &[
        Self::TooShort,
        Self::TooLong,
        Self::BadSymbol,
        Self::RowClash,
        Self::ColumnClash,
        Self::BoxClash,
        Self::NoSolution,
        Self::SeveralSolutions,
    ];

    /// The label, such as `row-clash`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::TooShort => "too-short",
            Self::TooLong => "too-long",
            Self::BadSymbol => "bad-symbol",
            Self::RowClash => "row-clash",
            Self::ColumnClash => "column-clash",
            Self::BoxClash => "box-clash",
            Self::NoSolution => "no-solution",
            Self::SeveralSolutions => "several-solutions",
        }
    }

    /// The name of the verdict on a board with this defect: `invalid`, `unsolvable` or `multiple`.
    pub const fn verdict(self) -> &'static str {
        match self {
            Self::TooShort | Self::TooLong | Self::BadSymbol => "invalid",
            Self::RowClash | Self::ColumnClash | Self::BoxClash | Self::NoSolution => "unsolvable",
            Self::SeveralSolutions => "multiple",
        }
    }
}

impl fmt::Display for Defect {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// A board with one known defect; see [`Verifier::corrupt`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Broken {
    defect: Defect,
    line: String,
}

impl Broken {
    /// What is wrong with it.
    pub fn defect(&self) -> Defect {
        self.defect
    }

    /// Its givens in `line` form, or the text that fails to be that. The rules are those of the good puzzle.
    pub fn line(&self) -> &str {
        &self.line
    }
}

impl Verifier {
    /// Breaks a puzzle once with each of these defects, in ways that depend only on `seed` and the puzzle.
    ///
    /// Every board that is well formed has had its verdict verified. A defect that cannot be made is left out, such
    /// as a wrong given with no clash in a full grid, and all are left out if the puzzle is not unique.
    ///
    /// ```
    /// use ninefold::{Defect, Puzzle, Verifier};
    ///
    /// let good = Puzzle::new("1..4..1..3..4..3".parse()?)?;
    /// let broken = Verifier::new().corrupt(&good, &[Defect::TooShort], 7)?;
    /// assert_eq!((broken[0].line().len(), broken[0].defect().verdict()), (15, "invalid"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn corrupt(&self, puzzle: &Puzzle, defects: &[Defect], seed: u64) -> Result<Vec<Broken>, Disagreement> {
        let Verdict::Unique(solution) = self.verify(puzzle)?.into_verdict() else { return Ok(Vec::new()) };
        let mut broken = Vec::new();
        for &defect in defects {
            let mut random = Random::new(seed, &[defect.name().as_bytes(), puzzle.givens().cells()].concat());
            let line = match defect {
                Defect::TooShort | Defect::TooLong | Defect::BadSymbol => Some(mistype(puzzle, defect, &mut random)),
                Defect::SeveralSolutions => self.thin_out(puzzle, &mut random)?,
                _ => match miswrite(puzzle, &solution, defect, &mut random) {
                    Some(wrong) if matches!(self.verify(&wrong)?.verdict(), Verdict::Unsolvable) => {
                        Some(wrong.to_string())
                    }
                    _ => None,
                },
            };
            broken.extend(line.map(|line| Broken { defect, line }));
        }
        Ok(broken)
    }

    /// Drops givens at random until there are several solutions.
    fn thin_out(&self, puzzle: &Puzzle, random: &mut Random) -> Result<Option<String>, Disagreement> {
        let mut givens: Vec<Cell> = puzzle.givens().filled().map(|(cell, _)| cell).collect();
        // A line has no place for extra cells.
        givens.retain(|cell| cell.extra_number().is_none());
        random.shuffle(&mut givens);
        let mut thinned = puzzle.clone();
        for cell in givens {
            thinned = thinned.with_cell(cell, None).expect("the cell is on the board");
            match self.verify(&thinned)?.verdict() {
                Verdict::Unique(_) => {}
                Verdict::Multiple(..) => return Ok(Some(thinned.to_string())),
                _ => break,
            }
        }
        Ok(None)
    }
}

fn mistype(puzzle: &Puzzle, defect: Defect, random: &mut Random) -> String {
    let mut symbols: Vec<char> = puzzle.to_string().chars().collect();
    let at = random.below(symbols.len());
    match defect {
        Defect::TooShort => _ = symbols.remove(at),
        Defect::TooLong => symbols.insert(at, symbols[at]),
        _ => symbols[at] = BAD_SYMBOL,
    }
    symbols.into_iter().collect()
}

/// The units of one cell, each with the digits that are given in it.
#[derive(Clone, Default)]
struct Surroundings {
    houses: Vec<(Unit, Digits)>,
    /// Those of its cages and other units that are not houses.
    others: Digits,
}

impl Surroundings {
    fn of_each_cell(puzzle: &Puzzle) -> Vec<Self> {
        let geometry = puzzle.geometry();
        let mut all = vec![Self::default(); geometry.cell_count()];
        for (unit, cells) in units(puzzle.rules()) {
            let given = Digits::from_iter(cells.iter().filter_map(|&cell| puzzle.givens().get(cell)));
            for index in cells.into_iter().filter_map(|cell| geometry.index(cell)) {
                if is_house(unit) {
                    all[index].houses.push((unit, given));
                } else {
                    all[index].others = all[index].others | given;
                }
            }
        }
        all
    }

    fn has_clash(&self, digit: u8, defect: Defect) -> bool {
        self.houses.iter().any(|&(unit, given)| given.contains(digit) && clash_in(unit) == Some(defect))
    }

    /// How much the digit clashes in other ways than the defect names.
    fn stray_clashes(&self, digit: u8, defect: Defect) -> usize {
        // A row counts once more for each house that the cell lacks. What a seed makes depends on this.
        let weight =
            |unit| if let Unit::Row(_) = unit { 1 + MOST_PER_CELL.saturating_sub(self.houses.len()) } else { 1 };
        let strays =
            self.houses.iter().filter(|&&(unit, given)| given.contains(digit) && clash_in(unit) != Some(defect));
        strays.map(|&(unit, _)| weight(unit)).sum::<usize>() + usize::from(self.others.contains(digit))
    }
}

fn clash_in(unit: Unit) -> Option<Defect> {
    match unit {
        Unit::Row(_) => Some(Defect::RowClash),
        Unit::Column(_) => Some(Defect::ColumnClash),
        Unit::Box(_) | Unit::Region(_) => Some(Defect::BoxClash),
        _ => None,
    }
}

/// Writes one wrong digit. A clash is in the named unit alone wherever that can be, so that each board tests one
/// check of the software that reads it.
fn miswrite(puzzle: &Puzzle, solution: &Grid, defect: Defect, random: &mut Random) -> Option<Puzzle> {
    let (geometry, givens, around) = (puzzle.geometry(), puzzle.givens(), Surroundings::of_each_cell(puzzle));
    let mut edits = Vec::from_iter(itertools::iproduct!(geometry.grid_cells().zip(&around), geometry.digits()));
    edits.retain(|&((cell, around), digit)| match defect {
        Defect::NoSolution => {
            givens.get(cell).is_none() && solution.get(cell) != Some(digit) && around.stray_clashes(digit, defect) == 0
        }
        _ => givens.get(cell) != Some(digit) && around.has_clash(digit, defect),
    });
    random.shuffle(&mut edits);
    let ((cell, _), digit) = edits
        .into_iter()
        .min_by_key(|&((cell, around), digit)| (around.stray_clashes(digit, defect), givens.get(cell).is_some()))?;
    puzzle.with_cell(cell, Some(digit)).ok()
}
