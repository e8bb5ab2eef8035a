//! Grids that are drawn with lines: finding them, and reading all that is in them.

mod board;
mod cages;
mod digits;
mod grounds;
mod houses;
mod lattice;
mod rules;
mod shapes;
mod unread;

pub(crate) use board::Drawn;
pub(super) use board::read;
pub(super) use lattice::{Lattice, lattices};
pub(super) use shapes::Shapes;
