//! The techniques that may be used, and for how long.

use super::{Score, technique::Techniques};
use crate::search::Deadline;

#[derive(Clone)]
pub(super) struct Ladder {
    pub allowed: Techniques,
    /// Also look for sets and fish whose complement is a smaller pattern. The whole ladder finds that one first,
    /// but a chosen list of techniques may leave it out.
    pub thorough: bool,
    /// Whether the steps settle a level, and are not only shown.
    pub is_grading: bool,
    /// No technique is tried that cannot rate as low as this.
    pub ceiling: Score,
    pub deadline: Deadline,
}

impl Ladder {
    pub const RATING: Self = Self {
        allowed: Techniques::LADDER,
        thorough: false,
        is_grading: true,
        ceiling: Score::MAX,
        deadline: Deadline::NEVER,
    };

    pub fn is_late(&self) -> bool {
        self.deadline.passed()
    }
}
