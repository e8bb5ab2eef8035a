//! What can be wrong with a record. Shards store these by their number, so a new one goes last.

use super::kind::Kind;
use super::packed::Packed;
use super::position::Place;
use crate::format::Invalid;
use crate::puzzle::Cell;
use serde::{Deserialize, Serialize};

/// Grids are packed as the givens of a puzzle under the same rules.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum Problem {
    /// With the text before the fault, in it, and after it.
    Invalid {
        error: String,
        excerpt: Option<Box<[Box<str>; 3]>>,
    },
    Unsolvable {
        why: String,
        conflict: Cells,
    },
    Multiple {
        solutions: Box<[Packed; 2]>,
        stated_is_one: bool,
    },
    Undecided {
        limit: String,
    },
    UnreadableSolution {
        error: String,
    },
    WrongSolution {
        stated: Box<Packed>,
        right: Option<Box<Packed>>,
        cells: Cells,
    },
    WrongClueCount {
        stated: usize,
    },
    /// `original` is how the earlier record is written, if differently.
    Repeat {
        of: Place,
        original: Option<Box<Packed>>,
    },
    Leaked {
        from: Place,
        original: Option<Box<Packed>>,
    },
    NotMinimal {
        needless: Cells,
    },
    NotSymmetric {
        wanted: String,
        unmatched: Cells,
    },
    CluesOutOfRange {
        wanted: String,
    },
    RatingOutOfRange {
        why: String,
    },
    MissingSolution,
    RepeatedId {
        of: Place,
    },
    WrongLabel {
        why: String,
        label: Option<String>,
        level: Option<String>,
        tenths: Option<u8>,
    },
    SameSolution {
        of: Place,
        is_exact: bool,
    },
    LeakedSolution {
        from: Place,
        is_exact: bool,
    },
    /// A book prints the answer under this title, which has another number.
    MisnumberedSolution {
        title: String,
    },
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Cells(Box<[(u8, u8)]>);

impl FromIterator<Cell> for Cells {
    fn from_iter<I: IntoIterator<Item = Cell>>(cells: I) -> Self {
        Self(cells.into_iter().map(|cell| (cell.row() as u8, cell.column() as u8)).collect())
    }
}

impl Cells {
    pub fn to_vec(&self) -> Vec<Cell> {
        self.0.iter().map(|&(row, column)| Cell::new(row, column)).collect()
    }
}

impl Problem {
    pub fn invalid(invalid: &Invalid) -> Self {
        /// The bytes that are kept of each part of the excerpt.
        const REACH: usize = 100;
        let head = |text: &str| text[..text.floor_char_boundary(REACH)].into();
        let tail = |text: &str| text[text.ceil_char_boundary(text.len().saturating_sub(REACH))..].into();
        let excerpt = invalid.snippet().and_then(|(text, span)| {
            Some(Box::new([tail(text.get(..span.start)?), head(text.get(span.clone())?), head(text.get(span.end..)?)]))
        });
        Self::Invalid { error: invalid.to_string(), excerpt }
    }

    pub fn kind(&self) -> Kind {
        match self {
            Self::Invalid { .. } => Kind::Invalid,
            Self::Unsolvable { .. } => Kind::Unsolvable,
            Self::Multiple { .. } => Kind::Multiple,
            Self::Undecided { .. } => Kind::Undecided,
            Self::UnreadableSolution { .. } | Self::WrongSolution { .. } | Self::MisnumberedSolution { .. } => {
                Kind::WrongSolution
            }
            Self::WrongClueCount { .. } => Kind::WrongClueCount,
            Self::Repeat { original: None, .. } => Kind::Duplicate,
            Self::Repeat { .. } => Kind::Isomorph,
            Self::Leaked { .. } | Self::LeakedSolution { .. } => Kind::Leaked,
            Self::NotMinimal { .. } => Kind::NotMinimal,
            Self::NotSymmetric { .. } => Kind::NotSymmetric,
            Self::CluesOutOfRange { .. } => Kind::CluesOutOfRange,
            Self::RatingOutOfRange { .. } => Kind::RatingOutOfRange,
            Self::MissingSolution => Kind::MissingSolution,
            Self::RepeatedId { .. } => Kind::RepeatedId,
            Self::WrongLabel { .. } => Kind::WrongLabel,
            Self::SameSolution { .. } => Kind::SameSolution,
        }
    }

    /// Whether `other`, a problem of the same record, goes without saying once this one is known.
    pub fn implies(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Repeat { .. }, Self::SameSolution { .. }) | (Self::Leaked { .. }, Self::LeakedSolution { .. }) => {
                true
            }
            // The whole row was copied.
            (Self::Repeat { of: puzzle, original: None }, Self::RepeatedId { of: id }) => puzzle == id,
            _ => false,
        }
    }
}
