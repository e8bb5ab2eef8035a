//! Broken boards with their true verdicts, for testing other software.

use super::defect::Defect;
use super::dense::{self, BOX, COLUMN, ROW};
use super::houses::{Board, Houses, is_house};
use super::mistype::mistype;
use super::random::Random;
use super::sparse;
use crate::check::units::units;
use crate::puzzle::{Cell, Digits, Grid, Puzzle};
use crate::verify::{Disagreement, Verdict, Verifier};

/// Some defects are made by chance, and a draft may miss its verdict. This many are tried.
const DRAFTS: usize = 20;

/// A board that is meant to have a defect. Nobody has verified it yet.
pub(crate) enum Draft {
    Board(Puzzle),
    Malformed(String),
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
        let houses = Houses::new(puzzle.rules());
        let mut broken = Vec::new();
        for &defect in defects {
            let mut random = Random::new(seed, &[defect.name().as_bytes(), puzzle.givens().cells()].concat());
            for _ in 0..if Defect::ALL.contains(&defect) { 1 } else { DRAFTS } {
                let line = match self.draft(puzzle, &solution, &houses, defect, &mut random)? {
                    Some(Draft::Malformed(line)) => line,
                    Some(Draft::Board(board)) if self.verify(&board)?.verdict().name() == defect.verdict() => {
                        board.to_string()
                    }
                    _ => continue,
                };
                broken.push(Broken { defect, line });
                break;
            }
        }
        Ok(broken)
    }

    /// One try at a board with the defect, from a unique puzzle.
    pub(super) fn draft(
        &self,
        puzzle: &Puzzle,
        solution: &Grid,
        houses: &Houses,
        defect: Defect,
        random: &mut Random,
    ) -> Result<Option<Draft>, Disagreement> {
        use Defect::*;
        let (full, size) = (solution.cells(), puzzle.size());
        let cells = match defect {
            TooShort | TooLong | BadSymbol | CutShort | TrailingCell | DigitTooLarge | NonAscii | EmptyLine => {
                return Ok(Some(Draft::Malformed(mistype(puzzle, defect, random))));
            }
            RowClash | ColumnClash | BoxClash | NoSolution => {
                return Ok(miswrite(puzzle, solution, houses, defect, random).map(Draft::Board));
            }
            SeveralSolutions => return Ok(self.thin_out(puzzle, random)?.map(Draft::Board)),
            LatinSquare | EmptyBox | SparseBoxClash if !has_boxes(puzzle) => None,
            FullGrid => Some(full.to_vec()),
            OneBlank => Some(dense::one_blank(full, random)),
            NearlyFull => Some(dense::carved(houses, full, size, random)),
            FullRowClash => dense::swapped(houses, full, COLUMN, random),
            FullColumnClash => dense::swapped(houses, full, ROW, random),
            FullClash => Some(dense::miswritten(houses, full, random)),
            NearlyFullClash => {
                let carved = dense::carved(houses, full, 1 + random.below(size), random);
                Some(dense::miswritten(houses, &carved, random))
            }
            OneDigit => Some(vec![1 + random.below(size) as u8; full.len()]),
            LatinSquare => dense::latin_square(houses, full, random),
            EmptyRow => Some(dense::without_house(houses, full, ROW, random)),
            EmptyColumn => Some(dense::without_house(houses, full, COLUMN, random)),
            EmptyBox => Some(dense::without_house(houses, full, BOX, random)),
            MissingDigit => Some(dense::without_digit(houses, full, random)),
            TwoSolutions => dense::two_solutions(houses, full, random),
            ManySolutions => Some(dense::many_solutions(houses, full, random)),
            SlowBacktracking => Some(dense::against_backtracking(houses, full)),
            EmptyBoard => Some(vec![0; full.len()]),
            FewClues => Some(sparse::few_clues(houses, full, random)),
            SparseRowClash => sparse::clash_in(houses, ROW, random),
            SparseColumnClash => sparse::clash_in(houses, COLUMN, random),
            SparseBoxClash => sparse::clash_in(houses, BOX, random),
            FirstCellClash => sparse::clash_at(houses, 0, random),
            LastCellClash => sparse::clash_at(houses, full.len() - 1, random),
            NoCandidate => sparse::no_candidate(houses, random),
            NoPlace => sparse::crowded(houses, 1, random),
            CrowdedDigits => sparse::crowded(houses, 3, random),
        };
        let grid = cells.and_then(|cells| Grid::from_cells(&cells).ok());
        Ok(grid.and_then(|grid| Puzzle::with_rules(grid, puzzle.rules().clone()).ok()).map(Draft::Board))
    }

    /// Drops givens at random until there are several solutions.
    fn thin_out(&self, puzzle: &Puzzle, random: &mut Random) -> Result<Option<Puzzle>, Disagreement> {
        let mut givens: Vec<Cell> = puzzle.givens().filled().map(|(cell, _)| cell).collect();
        random.shuffle(&mut givens);
        let mut thinned = puzzle.clone();
        for cell in givens {
            thinned = thinned.with_given(cell, 0).expect("the cell is on the board");
            match self.verify(&thinned)?.verdict() {
                Verdict::Unique(_) => {}
                Verdict::Multiple(..) => return Ok(Some(thinned)),
                _ => break,
            }
        }
        Ok(None)
    }
}

fn has_boxes(puzzle: &Puzzle) -> bool {
    puzzle.rules().box_shape().is_some() || puzzle.rules().regions().is_some()
}

/// Writes one wrong digit. A clash is in the named unit alone wherever that can be, so that each board tests one
/// check of the software that reads it.
fn miswrite(puzzle: &Puzzle, solution: &Grid, houses: &Houses, defect: Defect, random: &mut Random) -> Option<Puzzle> {
    let (size, givens) = (puzzle.size(), puzzle.givens().cells());
    let board = Board::new(houses, givens);
    let clashes_in = |cell: usize, digit: u8, house: u8| {
        board.missing(house.into()) >> (digit - 1) & 1 == 0 && givens[cell] != digit
    };
    let wanted = [Defect::RowClash, Defect::ColumnClash, Defect::BoxClash].iter().position(|&clash| clash == defect);
    if defect == Defect::BoxClash && !has_boxes(puzzle) {
        return None;
    }
    // For each cell, the digits given in its cages and other units that are not houses.
    let mut given_nearby = vec![Digits::NONE; size * size];
    for (_, cells) in units(puzzle.rules()).into_iter().filter(|&(unit, _)| !is_house(unit)) {
        let given = Digits::from_iter(cells.iter().filter_map(|&cell| puzzle.givens().get(cell)));
        for nearby in cells.iter().map(|cell| cell.index(size)) {
            given_nearby[nearby] = given_nearby[nearby] | given;
        }
    }
    let stray_clashes = |cell: usize, digit: u8| {
        let others = houses.of[cell].iter().filter(|&&house| wanted.is_none_or(|kind| houses.of[cell][kind] != house));
        others.filter(|&&house| clashes_in(cell, digit, house)).count()
            + usize::from(given_nearby[cell].contains(digit))
    };
    let mut edits: Vec<(usize, u8)> = itertools::iproduct!(0..size * size, 1..=size as u8).collect();
    edits.retain(|&(cell, digit)| match wanted {
        Some(kind) => clashes_in(cell, digit, houses.of[cell][kind]),
        None => givens[cell] == 0 && solution.cells()[cell] != digit && stray_clashes(cell, digit) == 0,
    });
    random.shuffle(&mut edits);
    let (cell, digit) =
        edits.into_iter().min_by_key(|&(cell, digit)| (stray_clashes(cell, digit), givens[cell] != 0))?;
    puzzle.with_given(Cell::at(cell, size), digit).ok()
}
