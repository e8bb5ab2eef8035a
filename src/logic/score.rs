//! The number scale, and the plain names for its bands.

use super::NameError;
use std::{fmt, ops::RangeInclusive, str::FromStr};

/// A difficulty on the Sudoku Explainer scale, in whole tenths. It prints as, and parses from, text such as `7.2`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Score(u8);

impl Score {
    /// 9.5, the least that a puzzle rates when none of our techniques applies.
    #[doc(hidden)]
    pub const BEYOND: Self = Self(95);
    pub(crate) const MAX: Self = Self(u8::MAX);

    /// `Score::from_tenths(72)` is 7.2.
    pub(crate) const fn from_tenths(tenths: u8) -> Self {
        Self(tenths)
    }

    /// 72 for 7.2.
    pub const fn tenths(self) -> u8 {
        self.0
    }

    pub(super) const fn plus(self, tenths: usize) -> Self {
        Self(self.0 + tenths as u8)
    }
}

impl From<Score> for f64 {
    fn from(score: Score) -> Self {
        Self::from(score.0) / 10.0
    }
}

impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{}.{}", self.0 / 10, self.0 % 10))
    }
}

impl FromStr for Score {
    type Err = NameError;

    fn from_str(text: &str) -> Result<Self, NameError> {
        let (whole, tenth) = text.split_once('.').unwrap_or((text, "0"));
        let digits = format!("{whole}{tenth}");
        let is_plain = !whole.is_empty() && tenth.len() == 1 && digits.bytes().all(|byte| byte.is_ascii_digit());
        let tenths = digits.parse().ok().filter(|_| is_plain);
        tenths.map(Self).ok_or_else(|| NameError(format!("{text:?} is not a rating in whole tenths, such as 3 or 7.2")))
    }
}

/// A plain name for a band of ratings.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Level {
    /// Up to 1.5: hidden singles.
    Easy,
    /// 1.6 to 2.5: naked singles and other steps that need no pencil marks.
    Medium,
    /// 2.6 to 4.4: locked candidates, pairs, triples, X-wings, swordfish and wings.
    Hard,
    /// 4.5 to 6.9: uniqueness arguments, quads, and chains of one digit or of bivalue cells.
    Extreme,
    /// 7.0 and more: general chains.
    Diabolical,
}

impl Level {
    /// Every level, the easiest first.
    pub const ALL: &[Self] = &[Self::Easy, Self::Medium, Self::Hard, Self::Extreme, Self::Diabolical];

    /// The level of a rating.
    pub fn of(score: Score) -> Self {
        Self::ALL.iter().copied().find(|level| score <= *level.band().end()).unwrap_or(Self::Diabolical)
    }

    /// The ratings that this level stands for.
    pub const fn band(self) -> RangeInclusive<Score> {
        match self {
            Self::Easy => Score(10)..=Score(15),
            Self::Medium => Score(16)..=Score(25),
            Self::Hard => Score(26)..=Score(44),
            Self::Extreme => Score(45)..=Score(69),
            Self::Diabolical => Score(70)..=Score::MAX,
        }
    }

    /// The name in lower case.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Easy => "easy",
            Self::Medium => "medium",
            Self::Hard => "hard",
            Self::Extreme => "extreme",
            Self::Diabolical => "diabolical",
        }
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Level {
    type Err = NameError;

    fn from_str(name: &str) -> Result<Self, NameError> {
        let level = Self::ALL.iter().copied().find(|level| level.name().eq_ignore_ascii_case(name));
        level.ok_or_else(|| NameError(format!("{name:?} is not easy, medium, hard, extreme or diabolical")))
    }
}
