//! Failures, gathered by cause.

use super::board::OWN;
use super::cause::{Case, Cause};
use crate::generate::Defect;

/// A program whose every crash reads differently must not fill the report, or take for ever to shrink.
const MOST_CRASHES: usize = 10;

#[derive(Clone)]
pub(super) struct Group {
    /// The board to start shrinking from.
    pub original: Case,
    /// The smallest board that is known to fail.
    pub smallest: Case,
    pub boards: u64,
    /// Whether the smallest board failed again on a fresh solver; `None` until that is tried.
    pub repeats: Option<bool>,
}

/// The lowest makes the best original: one with few clues, or else the most glaring board to call solvable.
fn rank(case: &Case) -> usize {
    let is_glaring = case.cause == Cause::Invented && case.board.kind == Defect::OneDigit.name();
    if is_glaring { 0 } else { case.board.clues().len() }
}

#[derive(Default)]
pub(super) struct Groups(pub Vec<Group>);

impl Groups {
    pub fn has(&self, cause: &Cause) -> bool {
        self.0.iter().any(|group| group.original.cause == *cause)
    }

    pub fn add(&mut self, case: Case) {
        let is_crash = |case: &Case| matches!(case.cause, Cause::Crash(..));
        let same = self.0.iter().position(|group| group.original.cause == case.cause);
        let crashes = (0..self.0.len()).filter(|&at| is_crash(&case) && is_crash(&self.0[at].original));
        let Some(at) = same.or_else(|| crashes.clone().nth(MOST_CRASHES - 1)) else {
            return self.0.push(Group { original: case.clone(), smallest: case, boards: 1, repeats: None });
        };
        let group = &mut self.0[at];
        group.boards += 1;
        // Only the first hang of a group was confirmed. A crash shrinks as well from its first board, which is of the
        // plainest kind, and a board of the caller's own means more to them.
        let stays = case.cause.is_hang() || is_crash(&case) || group.original.board.kind == OWN;
        if !stays && rank(&case) < rank(&group.original) {
            (group.original, group.smallest) = (case.clone(), case);
        }
    }

    /// A solver whose grids break the rules also finds solutions that are none, on boards with and without real ones.
    pub fn join_symptoms(&mut self) {
        let find = |groups: &Self, cause: Cause| groups.0.iter().position(|group| group.original.cause == cause);
        let breaks_rules = self.has(&Cause::BrokenRule) || self.has(&Cause::ChangedGiven);
        if let (true, Some(kept), Some(joined)) =
            (breaks_rules, find(self, Cause::Invented), find(self, Cause::TooMany))
        {
            self.0[kept].boards += self.0[joined].boards;
            self.0.remove(joined);
        }
    }

    /// Those that shrinking has led to one cause are one group.
    pub fn distinct(&self) -> Vec<Group> {
        let mut distinct: Vec<Group> = Vec::new();
        for group in &self.0 {
            match distinct.iter_mut().find(|earlier| earlier.smallest.cause == group.smallest.cause) {
                Some(earlier) => earlier.boards += group.boards,
                None => distinct.push(group.clone()),
            }
        }
        distinct
    }
}
