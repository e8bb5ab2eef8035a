//! Grids that are drawn with lines, or typed: finding them, and reading all that is in them.

mod board;
mod cages;
mod digits;
mod find;
mod grounds;
mod houses;
mod lattice;
mod rules;
mod shapes;
mod stationery;
mod typed;
mod unread;

pub(crate) use board::Drawn;
pub(super) use board::read;
pub(super) use find::lattices;
pub(super) use lattice::Lattice;
pub(super) use shapes::Shapes;
pub(super) use stationery::is_stationery;
pub(super) use typed::{Typed, typed_grids};
