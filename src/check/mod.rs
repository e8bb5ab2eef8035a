//! The trusted base.

pub(crate) mod proof;
mod solution;
pub(crate) mod units;

pub use solution::{Clash, clashes, is_solution};
pub use units::Unit;
