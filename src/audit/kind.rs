//! The kinds of finding, and the words for each.

use serde::{Deserialize, Serialize};

/// In the order in which one record's findings are listed. Shards store these by their number, so a new one goes last.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(super) enum Kind {
    Invalid,
    Unsolvable,
    Multiple,
    Undecided,
    WrongSolution,
    WrongClueCount,
    Duplicate,
    Isomorph,
    Leaked,
    NotMinimal,
    NotSymmetric,
    CluesOutOfRange,
    RatingOutOfRange,
    WrongGiven,
    MissingSolution,
    RepeatedId,
    WrongLabel,
    SameSolution,
}

pub(super) struct Words {
    /// The value of a finding's `finding` key.
    pub name: &'static str,
    /// The key of its count in the totals.
    pub total: &'static str,
    pub heading: &'static str,
    /// What it means and what to do, for a reader who has not seen the manual.
    pub advice: &'static str,
}

impl Kind {
    pub const ALL: [Self; 18] = [
        Self::Invalid,
        Self::Unsolvable,
        Self::Multiple,
        Self::Undecided,
        Self::WrongSolution,
        Self::WrongClueCount,
        Self::Duplicate,
        Self::Isomorph,
        Self::Leaked,
        Self::NotMinimal,
        Self::NotSymmetric,
        Self::CluesOutOfRange,
        Self::RatingOutOfRange,
        Self::WrongGiven,
        Self::MissingSolution,
        Self::RepeatedId,
        Self::WrongLabel,
        Self::SameSolution,
    ];

    pub fn words(self) -> Words {
        let (name, total, heading, advice) = WORDS[self as usize];
        Words { name, total, heading, advice }
    }
}

const WORDS: [(&str, &str, &str, &str); Kind::ALL.len()] = [
    ("invalid", "invalid", "Not a board", "These records could not be read as puzzles, so nothing else was checked."),
    (
        "unsolvable",
        "unsolvable",
        "No solution",
        "No grid fits these puzzles. At least one of the marked clues is wrong.",
    ),
    (
        "multiple",
        "multiple",
        "More than one solution",
        "A clue is missing or wrong. Where two solutions are shown, the cells in which they differ are marked.",
    ),
    ("undecided", "undecided", "Undecided", "The check reached its limit. Run these again with more time."),
    ("wrong_solution", "wrong_solutions", "Wrong solution", "The solution that is stated does not solve its puzzle."),
    ("wrong_clue_count", "wrong_clue_counts", "Wrong clue count", "The stated number of clues is not the true one."),
    ("duplicate", "duplicates", "Duplicate", "These repeat an earlier puzzle exactly."),
    (
        "isomorph",
        "isomorphs",
        "Repeat in disguise",
        "These are an earlier puzzle with its digits renamed, its rows or columns swapped, or the grid turned. \
         They solve in the same way.",
    ),
    (
        "leaked",
        "leaked",
        "Also in the other set",
        "These puzzles or their solutions also stand in the other set, as they are or in disguise.",
    ),
    ("not_minimal", "not_minimal", "Not minimal", "Any one of the marked clues can go, and the solution stays unique."),
    (
        "not_symmetric",
        "not_symmetric",
        "Not symmetric",
        "The clues lack the required symmetry. The marked ones have a blank where their partner should be.",
    ),
    ("clues_out_of_range", "clues_out_of_range", "Clue count out of range", "These have too few clues or too many."),
    (
        "rating_out_of_range",
        "ratings_out_of_range",
        "Rating out of range",
        "These are easier or harder than required, on the Sudoku Explainer scale.",
    ),
    (
        "wrong_given",
        "wrong_givens",
        "Typo in the puzzle",
        "These have one solution, but only by chance: a mistyped clue leads away from the solution that is stated.",
    ),
    (
        "missing_solution",
        "missing_solutions",
        "No solution stated",
        "Each of these should state its solution, or have an answer in its book.",
    ),
    ("repeated_id", "repeated_ids", "Repeated id", "These have the id of an earlier record."),
    (
        "wrong_label",
        "wrong_labels",
        "Wrong difficulty label",
        "A label may be one level away from the puzzle's rating. The levels are easy, medium, hard, extreme and diabolical.",
    ),
    (
        "same_solution",
        "same_solutions",
        "Same solution as another puzzle",
        "These have other clues than an earlier puzzle, but the same finished grid, as it is or in disguise.",
    ),
];
