//! The ways to fail, told apart as finely as one bug tends to keep to one of them.

use super::board::{Board, Class};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Cause {
    /// With what the crashes of one place have in common, and whether the board is malformed.
    Crash(String, bool),
    Hang(Class),
    /// A grid that lacks one of the givens.
    ChangedGiven,
    /// A grid that breaks a rule where the givens do not.
    BrokenRule,
    /// A grid that keeps givens which clash.
    KeptClash,
    /// A grid with blanks that cannot pass for giving up.
    Unfinished,
    /// A solution is claimed where there is none.
    Invented,
    /// More are claimed than there are, though there are some.
    TooMany,
    /// None is claimed where there is one.
    Denied,
    /// Fewer are claimed than there are, though some are.
    TooFew,
    AcceptedLength,
    AcceptedSymbol,
    Unreadable,
    Flood,
}

impl Cause {
    /// The name under which it is reported.
    pub fn failure(&self) -> &'static str {
        match self {
            Self::Crash(..) => "crash",
            Self::Hang(_) => "hang",
            Self::ChangedGiven | Self::BrokenRule | Self::KeptClash | Self::Unfinished => "wrong-solution",
            Self::Invented | Self::TooMany | Self::Denied | Self::TooFew => "wrong-verdict",
            Self::AcceptedLength | Self::AcceptedSymbol => "accepted-malformed",
            Self::Unreadable | Self::Flood => "unreadable-answer",
        }
    }

    pub fn is_hang(&self) -> bool {
        matches!(self, Self::Hang(_))
    }

    /// Whether a smaller board fails in the same way. A hang that outlasts the board's clash was never about the clash.
    pub fn lives_on_in(&self, smaller: &Self) -> bool {
        self == smaller || self.is_hang() && smaller.is_hang()
    }
}

/// One board on which a solver failed.
#[derive(Clone)]
pub(super) struct Case {
    pub board: Board,
    pub cause: Cause,
    /// What the solver did, as in `says that there is no solution`.
    pub conduct: String,
    pub answer: String,
}

impl Case {
    pub fn reason(&self) -> String {
        format!("on {}, it {}", self.board.in_words(), self.conduct)
    }
}
