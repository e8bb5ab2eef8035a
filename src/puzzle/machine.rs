//! A finite automaton, as it was stated. Nothing here runs one.

use super::size::{MOST_MOVES, MOST_STATES};
use super::{BoardError, Digits};

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use std::sync::Arc;

/// A finite automaton over digits, for [`Constraint::Automaton`](super::Constraint::Automaton).
///
/// States are numbers below 65,536. A *run* begins in any start state and, for each digit, takes any move from its
/// state that lists the digit. Between two segments it takes a *break* instead. A run that has no way on is lost. The
/// machine may be nondeterministic, and may have states that no run reaches or leaves. A clone shares the original.
///
/// In JSON: `{"start": [0], "accept": [1], "moves": [[0, [1, 2], 1]], "breaks": [[1, 0]]}`, where `breaks` is optional.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Machine(Arc<Checked>);

#[derive(Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct Checked {
    stated: Stated,
    states: usize,
    digits: Digits,
}

#[derive(Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Stated {
    start: Vec<u32>,
    accept: Vec<u32>,
    moves: Vec<(u32, Digits, u32)>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    breaks: Vec<(u32, u32)>,
}

impl Machine {
    /// A move is a state, the digits on which it may be left, and the next state. A break is a state and the next.
    pub fn new(
        mut start: Vec<u32>,
        mut accept: Vec<u32>,
        mut moves: Vec<(u32, Digits, u32)>,
        mut breaks: Vec<(u32, u32)>,
    ) -> Result<Self, BoardError> {
        moves.retain(|(_, digits, _)| !digits.is_empty());
        moves.sort_unstable_by_key(|&(from, _, to)| (from, to));
        moves.dedup_by(|later, earlier| {
            let joins_the_same = (later.0, later.2) == (earlier.0, earlier.2);
            if joins_the_same {
                earlier.1 = earlier.1 | later.1;
            }
            joins_the_same
        });
        for states in [&mut start, &mut accept] {
            states.sort_unstable();
            states.dedup();
        }
        breaks.sort_unstable();
        breaks.dedup();
        if moves.len() + breaks.len() > MOST_MOVES {
            return Err(BoardError::new(format!("the machine has more than {MOST_MOVES} moves")));
        }
        let ends = moves.iter().map(|&(from, _, to)| from.max(to)).chain(breaks.iter().map(|&(from, to)| from.max(to)));
        let last = ends.chain(start.iter().chain(&accept).copied()).max().unwrap_or(0) as usize;
        if last >= MOST_STATES {
            return Err(BoardError::new(format!(
                "the machine has a state {last}, but the last is {}",
                MOST_STATES - 1
            )));
        }
        let digits = moves.iter().fold(Digits::NONE, |all, &(_, digits, _)| all | digits);
        Ok(Self(Arc::new(Checked { stated: Stated { start, accept, moves, breaks }, states: last + 1, digits })))
    }

    /// One more than the highest state.
    pub fn state_count(&self) -> usize {
        self.0.states
    }

    /// The start states, in ascending order.
    pub fn start(&self) -> &[u32] {
        &self.0.stated.start
    }

    /// The accepting states, in ascending order.
    pub fn accept(&self) -> &[u32] {
        &self.0.stated.accept
    }

    /// At most one move from one state to another, ordered by the first state and then the second.
    pub fn moves(&self) -> &[(u32, Digits, u32)] {
        &self.0.stated.moves
    }

    /// The breaks, in ascending order.
    pub fn breaks(&self) -> &[(u32, u32)] {
        &self.0.stated.breaks
    }

    /// Every digit that some move lists.
    pub(super) fn digits(&self) -> Digits {
        self.0.digits
    }

    /// What one step of all its runs may cost.
    pub(super) fn size(&self) -> usize {
        self.moves().len() + self.breaks().len() + self.state_count()
    }
}

impl Serialize for Machine {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.0.stated.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Machine {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let Stated { start, accept, moves, breaks } = Stated::deserialize(deserializer)?;
        Self::new(start, accept, moves, breaks).map_err(de::Error::custom)
    }
}
