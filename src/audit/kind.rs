//! The kinds of finding, and the words for each.

use serde::{Deserialize, Serialize};

/// In the order in which one record's findings are listed.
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
    pub const ALL: [Self; 13] = [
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
        "The marked clues cannot stand together, so at least one of them is wrong.",
    ),
    (
        "multiple",
        "multiple",
        "More than one solution",
        "Two solutions are shown, with the cells in which they differ marked. At least one of those needs a clue.",
    ),
    ("undecided", "undecided", "Undecided", "The check reached its limit. Run these again with more time."),
    (
        "wrong_solution",
        "wrong_solutions",
        "Wrong solution",
        "The solution that is stated does not solve its puzzle. The cells at fault are marked.",
    ),
    ("wrong_clue_count", "wrong_clue_counts", "Wrong clue count", "The stated number of clues is not the true one."),
    ("duplicate", "duplicates", "Duplicate", "These repeat an earlier puzzle exactly."),
    (
        "isomorph",
        "isomorphs",
        "Repeat in disguise",
        "These are an earlier puzzle with its digits renamed, its rows or columns swapped, or the grid turned. \
         They solve in the same way.",
    ),
    ("leaked", "leaked", "Also in the other set", "These also stand in the other set, as they are or in disguise."),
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
];
