//! Fuzzing a solver.
