//! Givens and declarative rules. No derived tables live here: every engine works out its own units.

mod arrangement;
mod board;
mod budget;
mod cage;
mod cell;
mod constraint;
mod digits;
mod edges;
mod error;
mod extra;
mod game;
mod geometry;
mod grid;
pub(crate) mod json;
mod kinds;
mod machine;
mod named;
mod normal;
mod pattern;
mod quote;
mod rules;
mod shape;
pub(crate) mod size;
#[cfg(test)]
mod tests;
mod validate;
mod wording;

pub use arrangement::Arrangement;
pub use board::Puzzle;
pub use cage::Cage;
pub use cell::Cell;
pub use constraint::Constraint;
pub use digits::Digits;
pub use error::BoardError;
pub use extra::ExtraCells;
pub use game::Game;
pub use geometry::Geometry;
pub use grid::Grid;
pub use machine::Machine;
pub use named::NamedRule;
pub use pattern::Pattern;
pub(crate) use quote::quoted;
pub use rules::Rules;

pub(crate) use grid::symbol;
pub(crate) use kinds::general_kind;
pub(crate) use pattern::Node;
pub(crate) use shape::{longer_side, squarest_box};
pub(crate) use size::{MAX_SIZE, MIN_SIZE};
pub(crate) use validate::cages_apart;
pub(crate) use wording::summary;
