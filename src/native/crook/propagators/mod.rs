//! The rules over several cells. Each narrows a copy of its cells' markups, and knows nothing of the board.
//!
//! A propagator strikes only what no solution has, and fails when its cells are filled against its rule. It need not
//! strike all that it could, and it may leave a markup empty rather than fail. It is given no empty markup.

mod automaton;
mod cell_set;
mod chaos;
mod combinations;
mod connected;
mod counts;
mod diagram;
mod distinct_sum;
mod either;
mod kinship;
mod lines;
mod nfa;
mod outside;
mod propagator;
mod ranks;
mod scratch;
mod sets;
mod shards;
mod sum;
mod taxicab;
mod transitions;

pub(super) use automaton::Automaton;
pub(super) use connected::Connected;
pub(super) use either::{Branch, Either};
pub(super) use kinship::{APART, Runs, TOGETHER};
pub(super) use nfa::Nfa;
pub(super) use propagator::{Kind, Propagator};
pub(super) use ranks::FullRank;
pub(super) use scratch::Scratch;
pub(super) use sets::digit_sets;
pub(super) use shards::Chaos;
pub(super) use taxicab::Taxicab;
pub(super) use transitions::Transitions;
