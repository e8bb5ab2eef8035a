//! New puzzles that have more than houses: cages, lines, dots, regions of their own, overlapping grids or a named rule.
//!
//! A classic puzzle is carved out of a full grid by searches. A variant is built up by the human techniques instead:
//! wherever those of the level get stuck, a given is added or the cages are drawn anew. If they finish, the puzzle is
//! unique and no harder than the level.

mod cages;
mod canvas;
mod filler;
mod givens;
mod judge;
mod killer;
mod lines;
mod maker;
mod marks;
mod regions;
mod shape;
mod sketch;

pub(super) use maker::Maker;
