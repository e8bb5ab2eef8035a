//! Boards that find bugs in a solver, and a judge of its answers.
