//! What is known about each candidate of a puzzle.

use crate::puzzle::{Cell, Digits, Geometry, Grid};
use crate::verify::{Count, Limit, Verdict};

/// The digits that each cell holds in some solution; see [`Verifier::candidates`](crate::Verifier::candidates).
///
/// Each candidate is *possible*, *unsettled*, or else in no solution. Lists have an entry for each cell, in board
/// order. An extra cell that is mere working is no part of a solution, so its entries are empty.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Candidates {
    pub(crate) geometry: Geometry,
    pub(super) possible: Vec<Digits>,
    pub(super) unsettled: Vec<Digits>,
    /// Checked solutions, each of which was the first to have some candidate.
    pub(super) witnesses: Vec<Grid>,
    /// For each cell and digit in turn, if they were asked for.
    pub(super) counts: Option<Vec<Count>>,
    pub(super) making_unique: Vec<Digits>,
    pub(super) verdict: Verdict,
    pub(super) limit: Option<Limit>,
    pub(super) is_cross_checked: bool,
}

impl Candidates {
    /// The puzzle's own verdict, as far as the candidates show it.
    pub fn verdict(&self) -> &Verdict {
        &self.verdict
    }

    /// The digits that each cell holds in some solution. Each has a [witness](Candidates::witness).
    pub fn possible(&self) -> &[Digits] {
        &self.possible
    }

    /// The digits that time ran out on: no solution with them was found, and none was ruled out.
    pub fn unsettled(&self) -> &[Digits] {
        &self.unsettled
    }

    /// A solution with that digit in that cell, which has been checked against the rules.
    pub fn witness(&self, cell: Cell, digit: u8) -> Option<&Grid> {
        self.witnesses.iter().find(|witness| witness.get(cell) == Some(digit))
    }

    /// How many solutions have that digit in that cell. `None` unless counts were asked for, or if the board has no
    /// such cell or digit.
    pub fn count(&self, cell: Cell, digit: u8) -> Option<Count> {
        let geometry = &self.geometry;
        let index =
            geometry.index(cell).filter(|_| geometry.digits().contains(&digit) && !geometry.is_working(cell))?;
        Some(self.counts.as_ref()?[index * geometry.digit_count() + usize::from(digit - geometry.lowest())])
    }

    /// The digits that exactly one solution has, so that giving any one of them makes the puzzle unique. `None` unless
    /// counts were asked for.
    pub fn making_unique(&self) -> Option<&[Digits]> {
        self.counts.as_ref().map(|_| &self.making_unique[..])
    }

    /// What stopped the work before every candidate was settled and, if that was asked for, counted.
    pub fn limit(&self) -> Option<Limit> {
        self.limit
    }

    /// Whether the work was finished, and a second engine confirmed every absent candidate and every digit that makes
    /// the puzzle unique.
    pub fn is_cross_checked(&self) -> bool {
        self.is_cross_checked
    }
}
