//! The trusted base.

mod areas;
pub(crate) mod constraint;
mod lines;
pub(crate) mod proof;
mod solution;
#[cfg(test)]
mod tests;
pub(crate) mod units;

pub(crate) use constraint::broken_constraint;
pub use solution::{Clash, clashes, is_solution};
pub use units::Unit;
