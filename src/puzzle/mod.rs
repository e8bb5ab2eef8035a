//! Givens and declarative rules. No derived tables live here: every engine works out its own units.

mod board;
mod cage;
mod cell;
mod constraint;
mod digits;
mod error;
mod grid;
pub(crate) mod json;
mod named;
mod normal;
mod rules;
mod shape;
mod size;
#[cfg(test)]
mod tests;
mod validate;
mod wording;

pub use board::Puzzle;
pub use cage::Cage;
pub use cell::Cell;
pub use constraint::Constraint;
pub use digits::Digits;
pub use error::BoardError;
pub use grid::Grid;
pub use named::NamedRule;
pub use rules::Rules;

pub(crate) use grid::symbol;
pub(crate) use size::{MAX_SIZE, MIN_SIZE};
pub(crate) use validate::cages_apart;
