//! Broken boards with their true verdicts, for testing other software.

use super::defect::Defect;
use super::dense::{self, BOX, COLUMN, ROW};
use super::houses::Houses;
use super::mistype::mistype;
use super::miswrite::miswrite;
use super::random::Random;
use super::sparse;
use crate::puzzle::{Cell, Grid, Puzzle};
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
    /// as a wrong given with no clash in a full grid, and all are left out if the puzzle is not unique. The boards
    /// of [`Defect::EXTRA`] are made only on a square with rows, columns and the digits 1 to n.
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
        let is_square = puzzle.geometry().plain_size().is_some() && puzzle.rules().has_lines();
        let (houses, mut broken) = (is_square.then(|| Houses::new(puzzle.rules())), Vec::new());
        for &defect in defects {
            let mut random = Random::new(seed, &[defect.name().as_bytes(), puzzle.givens().cells()].concat());
            for _ in 0..if Defect::ALL.contains(&defect) { 1 } else { DRAFTS } {
                let line = match self.draft(puzzle, &solution, houses.as_ref(), defect, &mut random)? {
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

    /// One try at a board with the defect, from a unique puzzle. Only a square with the digits 1 to n has `houses`.
    pub(super) fn draft(
        &self,
        puzzle: &Puzzle,
        solution: &Grid,
        houses: Option<&Houses>,
        defect: Defect,
        random: &mut Random,
    ) -> Result<Option<Draft>, Disagreement> {
        use Defect::*;
        Ok(match defect {
            TooShort | TooLong | BadSymbol | CutShort | TrailingCell | DigitTooLarge | NonAscii | EmptyLine => {
                Some(Draft::Malformed(mistype(puzzle, defect, random)))
            }
            RowClash | ColumnClash | BoxClash | NoSolution => {
                miswrite(puzzle, solution, defect, random).map(Draft::Board)
            }
            SeveralSolutions => self.thin_out(puzzle, random)?.map(Draft::Board),
            _ => houses.and_then(|houses| from_full_grid(puzzle, solution, houses, defect, random)).map(Draft::Board),
        })
    }

    /// Drops givens at random until there are several solutions.
    fn thin_out(&self, puzzle: &Puzzle, random: &mut Random) -> Result<Option<Puzzle>, Disagreement> {
        let mut givens: Vec<Cell> = puzzle.givens().filled().map(|(cell, _)| cell).collect();
        // A line has no place for extra cells.
        givens.retain(|cell| cell.extra_number().is_none());
        random.shuffle(&mut givens);
        let mut thinned = puzzle.clone();
        for cell in givens {
            thinned = thinned.with_cell(cell, None).expect("the cell is on the board");
            match self.verify(&thinned)?.verdict() {
                Verdict::Unique(_) => {}
                Verdict::Multiple(..) => return Ok(Some(thinned)),
                _ => break,
            }
        }
        Ok(None)
    }
}

/// A board with a defect that owes nothing to the puzzle's givens.
fn from_full_grid(
    puzzle: &Puzzle,
    solution: &Grid,
    houses: &Houses,
    defect: Defect,
    random: &mut Random,
) -> Option<Puzzle> {
    use Defect::*;
    let (full, size) = (solution.cells(), puzzle.size());
    let cells = match defect {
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
        TooShort | TooLong | BadSymbol | CutShort | TrailingCell | DigitTooLarge | NonAscii | EmptyLine => None,
        RowClash | ColumnClash | BoxClash | NoSolution | SeveralSolutions => None,
    };
    let grid = cells.and_then(|cells| Grid::from_cells(&cells).ok());
    grid.and_then(|grid| Puzzle::with_rules(grid, puzzle.rules().clone()).ok())
}

fn has_boxes(puzzle: &Puzzle) -> bool {
    puzzle.rules().box_shape().is_some() || puzzle.rules().regions().is_some()
}
