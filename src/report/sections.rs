//! How the puzzles of a book are sorted into sections.

use crate::audit::Grade;
use std::{fmt, str::FromStr};

const UNGRADED: &str = "Ungraded";

/// What the sections of a [`Book`](super::Book) go by. It parses from `kind` or `grade`, which may be
/// called `level` or `difficulty`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SectionKey {
    /// The board and the rules, such as Classic, 6x6 or Jigsaw Killer, in the order in which they first appear.
    Kind,
    /// From easy to hard. Grades of unknown difficulty follow as they first appear, and puzzles with none come last.
    Grade,
}

impl FromStr for SectionKey {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        match name.trim().to_lowercase().as_str() {
            "kind" => Ok(Self::Kind),
            "grade" | "level" | "difficulty" => Ok(Self::Grade),
            _ => Err(format!("sections go by kind or by grade, not by {name:?}")),
        }
    }
}

/// What the puzzles of a section have in common.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Heading {
    Kind(String),
    Grade(Option<Grade>),
}

impl Heading {
    /// Whether a user means it by that name, in any case, with or without hyphens and the word "Sudoku".
    pub fn is_called(&self, name: &str) -> bool {
        let bare = |text: &str| text.to_lowercase().replace("sudoku", "").replace([' ', '-', '_'], "");
        bare(&self.to_string()) == bare(name)
            || matches!(self, Self::Grade(Some(grade)) if Some(grade) == Grade::new(name).as_ref())
    }

    /// Headings with the same key stay in the order in which they first appear.
    fn usual_place(&self) -> (u8, Option<&Grade>) {
        match self {
            Self::Grade(Some(grade)) if grade.is_ranked() => (0, Some(grade)),
            Self::Kind(_) | Self::Grade(Some(_)) => (1, None),
            Self::Grade(None) => (2, None),
        }
    }
}

impl fmt::Display for Heading {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Kind(name) => write!(f, "{name} Sudoku"),
            Self::Grade(Some(grade)) => f.write_str(&printed_name(grade)),
            Self::Grade(None) => f.write_str(UNGRADED),
        }
    }
}

/// With a capital. A bare number would be taken for that of a page or a puzzle.
pub(super) fn printed_name(grade: &Grade) -> String {
    let name = grade.to_string();
    if name.parse::<f64>().is_ok() {
        return format!("Level {name}");
    }
    let mut letters = name.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// The different headings: those that `order` names as it names them, and then the others in their usual order.
pub(super) fn in_order(headings: impl Iterator<Item = Heading>, order: &[String]) -> Vec<Heading> {
    let mut different = Vec::new();
    for heading in headings {
        if !different.contains(&heading) {
            different.push(heading);
        }
    }
    different.sort_by(|one, other| one.usual_place().cmp(&other.usual_place()));
    different
        .sort_by_cached_key(|heading| order.iter().position(|name| heading.is_called(name)).unwrap_or(order.len()));
    different
}
