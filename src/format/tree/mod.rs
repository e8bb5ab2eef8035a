//! Values with names: JSON, XML, and the rows of tables.
//!
//! `syntax` is the tree, which `json` and `xml` parse and `stream` takes a piece at a time. `search` finds the records in
//! a tree, and `columns` those of a table that is written by columns. `named` makes one draft of some named values:
//! `value` reads its board, `rules` its regions and constraints, `general` any other geometry,
//! and `keys` whatever else may bear on it.

mod columns;
mod game;
mod general;
pub(super) mod json;
pub(super) mod keys;
pub(super) mod named;
mod places;
pub(super) mod rules;
pub(super) mod search;
mod stream;
pub(super) mod syntax;
pub(super) mod value;
pub(super) mod xml;
