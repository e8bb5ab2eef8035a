//! Fuzzing a solver.

#[cfg(unix)]
mod command;
mod judge;
mod planted;
mod solver;
