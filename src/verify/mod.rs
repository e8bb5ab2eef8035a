//! The cross-check.
