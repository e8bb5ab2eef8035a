//! What can be said of a constraint without giving it its meaning.

use super::{Cell, Constraint};

/// A pattern for every kind that makes rules other than [plain](super::Rules::is_plain).
macro_rules! general_kind {
    () => {
        $crate::puzzle::Constraint::Candidates { .. }
            | $crate::puzzle::Constraint::Table { .. }
            | $crate::puzzle::Constraint::Regex { .. }
            | $crate::puzzle::Constraint::Automaton { .. }
            | $crate::puzzle::Constraint::Or { .. }
            | $crate::puzzle::Constraint::And { .. }
            | $crate::puzzle::Constraint::EqualSum { .. }
            | $crate::puzzle::Constraint::Contains { .. }
            | $crate::puzzle::Constraint::CountDistinct { .. }
            | $crate::puzzle::Constraint::AntiTaxicab { .. }
            | $crate::puzzle::Constraint::FullRank { .. }
            | $crate::puzzle::Constraint::NoTies { .. }
            | $crate::puzzle::Constraint::Connected { .. }
            | $crate::puzzle::Constraint::Chaos { .. }
            | $crate::puzzle::Constraint::ChaosCount { .. }
            | $crate::puzzle::Constraint::ChaosArrow { .. }
    };
}
pub(crate) use general_kind;

impl Constraint {
    /// The cells that it names, in the order of its fields. A rule for the whole grid names none.
    pub fn cells(&self) -> Vec<Cell> {
        match self {
            Self::MainDiagonal {}
            | Self::AntiDiagonal {}
            | Self::AntiKnight {}
            | Self::AntiKing {}
            | Self::DisjointGroups {}
            | Self::Marks { .. }
            | Self::NoDifference { .. }
            | Self::NoRatio { .. }
            | Self::NoXv { .. }
            | Self::AntiTaxicab {}
            | Self::NoTies {}
            | Self::Connected { .. }
            | Self::Chaos { .. } => Vec::new(),
            Self::Odd { cell }
            | Self::Candidates { cell, .. }
            | Self::Even { cell }
            | Self::ColumnIndex { cell }
            | Self::RowIndex { cell }
            | Self::BoxIndex { cell } => vec![*cell],
            Self::Difference { cells, .. }
            | Self::Ratio { cells, .. }
            | Self::Xv { cells, .. }
            | Self::GreaterThan { cells } => cells.to_vec(),
            Self::Distinct { cells }
            | Self::Thermo { cells }
            | Self::SlowThermo { cells }
            | Self::Whisper { cells, .. }
            | Self::Renban { cells }
            | Self::Nabner { cells }
            | Self::Palindrome { cells }
            | Self::Between { cells }
            | Self::Lockout { cells, .. }
            | Self::RegionSum { cells }
            | Self::Zipper { cells }
            | Self::DoubleArrow { cells }
            | Self::Modular { cells, .. }
            | Self::Entropic { cells }
            | Self::Pairs { cells, .. }
            | Self::AllPairs { cells, .. }
            | Self::Sum { cells, .. }
            | Self::LittleKiller { cells, .. }
            | Self::Sandwich { cells, .. }
            | Self::XSum { cells, .. }
            | Self::Skyscraper { cells, .. }
            | Self::CountingCircles { cells }
            | Self::Minimum { cells }
            | Self::Maximum { cells }
            | Self::Table { cells, .. }
            | Self::Regex { cells, .. }
            | Self::Contains { cells, .. }
            | Self::FullRank { cells, .. } => cells.clone(),
            Self::Cage(cage) => cage.cells().to_vec(),
            Self::Quadruple { cells, .. } => cells.to_vec(),
            Self::Arrow { bulb, cells } => [&bulb[..], cells].concat(),
            Self::Clone { cells, copy } => [&cells[..], copy].concat(),
            Self::SameValues { groups } | Self::EqualSum { groups } | Self::Automaton { segments: groups, .. } => {
                groups.concat()
            }
            Self::Or { of } | Self::And { of } => of.iter().flat_map(Self::cells).collect(),
            Self::CountDistinct { cell, cells } | Self::ChaosCount { cell, cells, .. } => {
                [&[*cell], &cells[..]].concat()
            }
            Self::ChaosArrow { cell, origin, arms, .. } => [vec![*cell, *origin], arms.concat()].concat(),
        }
    }

    /// The constraints directly inside an `Or` or an `And`.
    pub(crate) fn parts(&self) -> &[Self] {
        if let Self::Or { of } | Self::And { of } = self { of } else { &[] }
    }

    /// Whether [plain](super::Rules::is_plain) rules may have it.
    #[inline]
    pub(crate) fn is_plain(&self) -> bool {
        !matches!(self, general_kind!())
    }

    /// Whether it only asks which cells are equal, so that swapping two digits throughout a solution keeps it obeyed.
    pub(crate) fn treats_digits_alike(&self) -> bool {
        match self {
            Self::MainDiagonal {}
            | Self::AntiDiagonal {}
            | Self::AntiKnight {}
            | Self::AntiKing {}
            | Self::DisjointGroups {}
            | Self::Distinct { .. }
            | Self::Palindrome { .. }
            | Self::Clone { .. }
            | Self::SameValues { .. }
            | Self::NoTies {} => true,
            Self::Or { of } | Self::And { of } => of.iter().all(Self::treats_digits_alike),
            Self::Cage(_)
            | Self::Marks { .. }
            | Self::Odd { .. }
            | Self::Even { .. }
            | Self::Difference { .. }
            | Self::Ratio { .. }
            | Self::Xv { .. }
            | Self::GreaterThan { .. }
            | Self::NoDifference { .. }
            | Self::NoRatio { .. }
            | Self::NoXv { .. }
            | Self::Thermo { .. }
            | Self::SlowThermo { .. }
            | Self::Whisper { .. }
            | Self::Renban { .. }
            | Self::Nabner { .. }
            | Self::Between { .. }
            | Self::Lockout { .. }
            | Self::RegionSum { .. }
            | Self::Zipper { .. }
            | Self::DoubleArrow { .. }
            | Self::Modular { .. }
            | Self::Entropic { .. }
            | Self::Pairs { .. }
            | Self::AllPairs { .. }
            | Self::Arrow { .. }
            | Self::Sum { .. }
            | Self::LittleKiller { .. }
            | Self::Sandwich { .. }
            | Self::XSum { .. }
            | Self::Skyscraper { .. }
            | Self::Quadruple { .. }
            | Self::CountingCircles { .. }
            | Self::Minimum { .. }
            | Self::Maximum { .. }
            | Self::ColumnIndex { .. }
            | Self::RowIndex { .. }
            | Self::BoxIndex { .. }
            | Self::Candidates { .. }
            | Self::Table { .. }
            | Self::Regex { .. }
            | Self::Automaton { .. }
            | Self::EqualSum { .. }
            | Self::Contains { .. }
            | Self::CountDistinct { .. }
            | Self::AntiTaxicab { .. }
            | Self::FullRank { .. }
            | Self::Connected { .. }
            | Self::Chaos { .. }
            | Self::ChaosCount { .. }
            | Self::ChaosArrow { .. } => false,
        }
    }
}
