//! Pictures of puzzles.
