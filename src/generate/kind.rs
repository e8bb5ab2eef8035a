//! The variants that can be made, by name.

use crate::puzzle::{BoardError, Rules};
use itertools::Itertools;
use std::{fmt, str::FromStr};

/// A kind of puzzle that a [`Generator`](super::Generator) makes, as `--variant` names it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Variant {
    /// Cages of two to five cells cover the grid.
    Killer,
    /// Irregular regions take the place of the boxes.
    Jigsaw,
    /// Thermometers, along which digits rise.
    Thermo,
    /// Arrows, whose digits add up to the one in the circle.
    Arrow,
    /// White dots between consecutive digits, and black dots between a digit and its double.
    Kropki,
    /// For each row and column, the sum of the digits between the lowest and the highest.
    Sandwich,
    /// Four 9x9 grids that each share a corner box with a fifth.
    Samurai,
}

impl Variant {
    /// All of them.
    pub const ALL: [Self; 7] =
        [Self::Killer, Self::Jigsaw, Self::Thermo, Self::Arrow, Self::Kropki, Self::Sandwich, Self::Samurai];

    /// Its name, such as `killer`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Killer => "killer",
            Self::Jigsaw => "jigsaw",
            Self::Thermo => "thermo",
            Self::Arrow => "arrow",
            Self::Kropki => "kropki",
            Self::Sandwich => "sandwich",
            Self::Samurai => "samurai",
        }
    }

    /// The rules to start from at that size, for [`Generator::rules`](super::Generator::rules). They are the classic
    /// ones, except that a jigsaw also comes in the sizes that have no boxes.
    pub fn board(self, size: usize) -> Result<Rules, BoardError> {
        Rules::classic(size).or_else(|why| if self == Self::Jigsaw { Rules::latin(size) } else { Err(why) })
    }
}

impl fmt::Display for Variant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Variant {
    type Err = BoardError;

    fn from_str(name: &str) -> Result<Self, BoardError> {
        let known = Self::ALL.into_iter().find(|variant| variant.name().eq_ignore_ascii_case(name));
        known.ok_or_else(|| BoardError::new(format!("{name:?} is not one of {}", Self::ALL.iter().join(", "))))
    }
}
