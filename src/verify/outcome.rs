use super::engine::{Engine, Engines};
use crate::puzzle::Grid;
use std::{fmt, time::Duration};

/// How many solutions a puzzle has. Every grid in it has been checked against the rules.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Verdict {
    /// Exactly one: this one. Extra cells that are mere working are filled in one of the ways that obey the rules.
    Unique(Grid),
    /// Two or more, among them these two. Which two is not promised.
    Multiple(Grid, Grid),
    /// None.
    Unsolvable,
    /// No engine finished.
    Undecided(Limit),
}

impl Verdict {
    /// `unique`, `multiple`, `unsolvable` or `undecided`.
    pub fn name(&self) -> &'static str {
        match self {
            Self::Unique(_) => "unique",
            Self::Multiple(..) => "multiple",
            Self::Unsolvable => "unsolvable",
            Self::Undecided(_) => "undecided",
        }
    }

    /// Whether there are two solutions, and those differ in extra cells alone. Others may still differ in the grid:
    /// the verdict on [`Puzzle::with_extra_as_working`](crate::Puzzle::with_extra_as_working) says whether any do.
    pub fn differs_in_extra_cells_alone(&self) -> bool {
        matches!(self, Self::Multiple(first, second) if first.cells() == second.cells())
    }

    /// The solutions that come with the verdict: none, one or two.
    pub fn solutions(&self) -> impl Iterator<Item = &Grid> {
        let (first, second) = match self {
            Self::Unique(solution) => (Some(solution), None),
            Self::Multiple(first, second) => (Some(first), Some(second)),
            Self::Unsolvable | Self::Undecided(_) => (None, None),
        };
        first.into_iter().chain(second)
    }
}

/// What stopped the engines.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Limit {
    /// Each ran for this long.
    Timeout(Duration),
    /// The caller cancelled the work.
    Cancelled,
}

impl fmt::Display for Limit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Timeout(timeout) => write!(f, "the timeout of {} s was reached", timeout.as_secs_f64()),
            Self::Cancelled => f.write_str("the work was cancelled"),
        }
    }
}

/// The number of solutions, as far as it was counted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Count {
    /// All of them.
    Exactly(u64),
    /// The limit that was asked for: there are that many, and may be more.
    AtLeast(u64),
    /// No engine finished.
    Undecided(Limit),
}

/// `26`, `10000+` or `undecided`.
impl fmt::Display for Count {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Exactly(count) => write!(f, "{count}"),
            Self::AtLeast(limit) => write!(f, "{limit}+"),
            Self::Undecided(_) => f.write_str("undecided"),
        }
    }
}

/// A [`Verdict`] or a [`Count`], with the engines that stand behind it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Outcome<T = Verdict> {
    pub(super) value: T,
    pub(super) backing: Backing,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Backing {
    pub engines: Engines,
    pub cross_checked: bool,
    pub by_varisat: bool,
}

impl<T> Outcome<T> {
    /// The engines that finished and agreed.
    pub fn engines(&self) -> &[Engine] {
        &self.backing.engines
    }

    /// Whether two independent engines finished. `native` and `crook` count as one where `native` used Crook's engine.
    pub fn is_cross_checked(&self) -> bool {
        self.backing.cross_checked
    }

    /// Whether varisat, the one solver that is not ninefold's own, gave SAT's answer. [`Run`](super::Run) says when.
    #[doc(hidden)]
    pub fn is_by_varisat(&self) -> bool {
        self.backing.by_varisat
    }
}

impl Outcome<Verdict> {
    /// The verdict.
    pub fn verdict(&self) -> &Verdict {
        &self.value
    }

    /// The verdict alone.
    pub fn into_verdict(self) -> Verdict {
        self.value
    }
}

impl Outcome<Count> {
    /// The count.
    pub fn count(&self) -> Count {
        self.value
    }
}
