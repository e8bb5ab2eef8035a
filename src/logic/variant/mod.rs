//! A variant's constraints as clues, and what each clue leaves of the candidates of its cells.
//!
//! Nothing here knows a position. A clue is handed one mask of digits for each of its cells, in which a filled cell
//! has one bit, and takes out digits that are in no way of obeying it. It may leave some, but never once all are filled.

mod bench;
mod builder;
mod cage;
mod clue;
mod counts;
mod graph;
mod lower;
mod maker;
mod part;
mod sum;
mod tables;
mod trial;
mod walk;

pub(super) use bench::{Bench, Patience};
pub(super) use builder::Builder;
pub(super) use clue::{Clue, Outcome, Source};
pub(super) use maker::ClueMaker;
pub(super) use sum::{Equation, combinations};
