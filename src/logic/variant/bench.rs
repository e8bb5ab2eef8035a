//! What narrowing a clue needs besides the clue: room to work, limits, and a count of the work done.

use super::graph::Graph;
use crate::puzzle::Rules;
use crate::search::Deadline;

/// How many ways of filling a clue are tried one by one, where its kind has no quicker method.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Patience {
    Little = 300,
    Much = 100_000,
}

pub struct Bench {
    pub rules: Rules,
    pub deadline: Deadline,
    pub patience: Patience,
    /// In units of about one move of a [`Graph`]. It does not depend on the machine or the clock.
    pub work: u64,
    /// The work after which costly techniques are no longer tried.
    pub budget: u64,
    pub(super) graph: Graph,
    /// The digits that each group of the clue at hand must hold.
    pub(super) needs: Vec<u32>,
    /// Whether some part of the clue at hand had too many ways to keep in mind.
    pub(super) is_intricate: bool,
}

impl Bench {
    pub fn new(rules: &Rules, deadline: &Deadline) -> Self {
        Self {
            rules: rules.clone(),
            deadline: deadline.clone(),
            patience: Patience::Much,
            work: 0,
            budget: u64::MAX,
            graph: Graph::default(),
            needs: Vec::new(),
            is_intricate: false,
        }
    }

    pub fn is_spent(&self) -> bool {
        self.work > self.budget
    }
}
