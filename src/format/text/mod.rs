//! Puzzles as lines and as grids, in any mixture, among titles and comments.
//!
//! `row` judges each line by itself. `pieces` groups the lines into grids, which `dense`, `sparse` and `aligned` find
//! where blanks are signs, empty cells and spaces, and `canvas` where grids overlap.
//! `records` joins the pieces that belong together. What is left is a
//! `stray` piece of a board, or the `surroundings` of one. `scanner` feeds all this a file.

mod aligned;
mod assemble;
mod canvas;
mod dense;
mod heading;
pub(super) mod line;
mod pattern;
mod pieces;
pub(super) mod records;
mod row;
pub(super) mod scanner;
mod sheet;
mod sparse;
mod stray;
mod style;
mod surroundings;
mod walls;
