//! What a solver promises, and which boards it gets.

use super::error::{Error, named};
use super::spelling::Spelling;
use crate::puzzle::Rules;
use crate::verify::Verifier;
use std::str::FromStr;

/// What a solver promises. It is held to nothing else.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Claim {
    /// Some solution, if there is one.
    Solve,
    /// Whether there is no solution, one, or more. A grid alone means that it is the one solution.
    Unique,
    /// The number of solutions.
    Count,
    /// Whether the givens clash.
    Valid,
}

impl Claim {
    /// Every claim.
    pub const ALL: &[Self] = &[Self::Solve, Self::Unique, Self::Count, Self::Valid];

    /// The name that it parses from.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Solve => "solve",
            Self::Unique => "unique",
            Self::Count => "count",
            Self::Valid => "valid",
        }
    }
}

impl FromStr for Claim {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        named(Self::ALL, Self::name, name)
    }
}

/// How to fuzz. Start from the default, and set the fields that should differ.
#[derive(Clone)]
#[non_exhaustive]
pub struct Options {
    /// What the solver promises; [`Claim::Solve`] by default.
    pub claim: Claim,
    /// How a board is written for it; [`Spelling::Line`] by default.
    pub spelling: Spelling,
    /// The rules that it takes for granted, and that boards are made under; the classic 9x9 by default.
    pub rules: Rules,
    /// How many boards to make, besides those that are added.
    pub boards: u64,
    /// The same seed makes the same boards; 0 by default.
    pub seed: u64,
    /// The [kinds of board](super::board_kinds) to leave out.
    pub skip: Vec<String>,
    /// What gives each board its verdict.
    pub verifier: Verifier,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            claim: Claim::Solve,
            spelling: Spelling::Line,
            rules: Rules::classic(9).expect("a 9x9 has boxes"),
            boards: 400,
            seed: 0,
            skip: Vec::new(),
            verifier: Verifier::new(),
        }
    }
}
