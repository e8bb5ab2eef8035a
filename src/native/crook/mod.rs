//! Crook's algorithm.
