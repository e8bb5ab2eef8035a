//! The sorts of board that trip other software, each with its name and its verdict.

use std::fmt;

/// What is wrong, or awkward, about a [`Broken`](super::Broken) board.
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
    /// Nothing is left to solve.
    FullGrid,
    /// One cell is blank, often the first or the last.
    OneBlank,
    /// A few cells are blank.
    NearlyFull,
    /// A row has no given.
    EmptyRow,
    /// A column has no given.
    EmptyColumn,
    /// A box or region has no given.
    EmptyBox,
    /// One digit is given nowhere.
    MissingDigit,
    /// The first cells are blank and take the highest digits, which plain backtracking tries last.
    SlowBacktracking,
    /// There are exactly two solutions, which differ in four cells.
    TwoSolutions,
    /// A few digits or rows are blank throughout, which leaves up to thousands of solutions.
    ManySolutions,
    /// There are only a few givens.
    FewClues,
    /// There is no given.
    EmptyBoard,
    /// One cell of a full grid is wrong.
    FullClash,
    /// A full grid breaks only its rows.
    FullRowClash,
    /// A full grid breaks only its columns.
    FullColumnClash,
    /// A full or nearly full grid breaks only its boxes.
    LatinSquare,
    /// One given of a nearly full grid clashes.
    NearlyFullClash,
    /// Every cell holds the same digit.
    OneDigit,
    /// The only two givens clash in a row.
    SparseRowClash,
    /// The only two givens clash in a column.
    SparseColumnClash,
    /// The only two givens clash in a box or region.
    SparseBoxClash,
    /// The only two givens clash, and one is in the first cell.
    FirstCellClash,
    /// The only two givens clash, and one is in the last cell.
    LastCellClash,
    /// A few givens, with no clash, leave a cell no digit.
    NoCandidate,
    /// A few givens, with no clash, leave a digit no cell in some unit.
    NoPlace,
    /// A few givens, with no clash, leave three digits two cells in some unit.
    CrowdedDigits,
    /// The last cell, or the last row, is missing.
    CutShort,
    /// A cell follows the last.
    TrailingCell,
    /// One cell holds a digit beyond the board's largest.
    DigitTooLarge,
    /// One cell holds a symbol that is not ASCII.
    NonAscii,
    /// There is no cell at all.
    EmptyLine,
}

impl Defect {
    /// All that `corrupt` makes unless it is given names: the slips of someone who copies a puzzle.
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

    /// The others, which are made on request: boards at the edges of what a solver meets.
    pub const EXTRA: &[Self] = &[
        Self::FullGrid,
        Self::OneBlank,
        Self::NearlyFull,
        Self::EmptyRow,
        Self::EmptyColumn,
        Self::EmptyBox,
        Self::MissingDigit,
        Self::SlowBacktracking,
        Self::TwoSolutions,
        Self::ManySolutions,
        Self::FewClues,
        Self::EmptyBoard,
        Self::FullClash,
        Self::FullRowClash,
        Self::FullColumnClash,
        Self::LatinSquare,
        Self::NearlyFullClash,
        Self::OneDigit,
        Self::SparseRowClash,
        Self::SparseColumnClash,
        Self::SparseBoxClash,
        Self::FirstCellClash,
        Self::LastCellClash,
        Self::NoCandidate,
        Self::NoPlace,
        Self::CrowdedDigits,
        Self::CutShort,
        Self::TrailingCell,
        Self::DigitTooLarge,
        Self::NonAscii,
        Self::EmptyLine,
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
            Self::FullGrid => "full-grid",
            Self::OneBlank => "one-blank",
            Self::NearlyFull => "nearly-full",
            Self::EmptyRow => "empty-row",
            Self::EmptyColumn => "empty-column",
            Self::EmptyBox => "empty-box",
            Self::MissingDigit => "missing-digit",
            Self::SlowBacktracking => "slow-backtracking",
            Self::TwoSolutions => "two-solutions",
            Self::ManySolutions => "many-solutions",
            Self::FewClues => "few-clues",
            Self::EmptyBoard => "empty-board",
            Self::FullClash => "full-clash",
            Self::FullRowClash => "full-row-clash",
            Self::FullColumnClash => "full-column-clash",
            Self::LatinSquare => "latin-square",
            Self::NearlyFullClash => "nearly-full-clash",
            Self::OneDigit => "one-digit",
            Self::SparseRowClash => "sparse-row-clash",
            Self::SparseColumnClash => "sparse-column-clash",
            Self::SparseBoxClash => "sparse-box-clash",
            Self::FirstCellClash => "first-cell-clash",
            Self::LastCellClash => "last-cell-clash",
            Self::NoCandidate => "no-candidate",
            Self::NoPlace => "no-place",
            Self::CrowdedDigits => "crowded-digits",
            Self::CutShort => "cut-short",
            Self::TrailingCell => "trailing-cell",
            Self::DigitTooLarge => "digit-too-large",
            Self::NonAscii => "non-ascii",
            Self::EmptyLine => "empty-line",
        }
    }

    /// The name of the verdict on a board with this defect: `invalid`, `unsolvable`, `multiple` or `unique`.
    pub const fn verdict(self) -> &'static str {
        use Defect::*;
        match self {
            TooShort | TooLong | BadSymbol | CutShort | TrailingCell | DigitTooLarge | NonAscii | EmptyLine => {
                "invalid"
            }
            RowClash | ColumnClash | BoxClash | NoSolution | FullClash | FullRowClash | FullColumnClash
            | LatinSquare | NearlyFullClash | OneDigit | SparseRowClash | SparseColumnClash | SparseBoxClash
            | FirstCellClash | LastCellClash | NoCandidate | NoPlace | CrowdedDigits => "unsolvable",
            SeveralSolutions | TwoSolutions | ManySolutions | FewClues | EmptyBoard => "multiple",
            FullGrid | OneBlank | NearlyFull | EmptyRow | EmptyColumn | EmptyBox | MissingDigit | SlowBacktracking => {
                "unique"
            }
        }
    }
}

impl fmt::Display for Defect {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
