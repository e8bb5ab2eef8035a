//! The SAT engine.
