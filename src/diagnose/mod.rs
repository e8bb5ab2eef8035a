//! Why a puzzle is not unique, and what would mend it.

mod budget;
mod cause;
mod conflict;
mod edit;
mod further;
mod repair;
mod shrink;
mod stated;
mod suggest;

pub use conflict::Conflict;
pub use edit::mistyped_givens;
pub use repair::{Repair, Suggestions};

pub(crate) use budget::Budget;
pub(crate) use edit::{LineSwap, without_givens};
pub(crate) use stated::wrong_cells;
