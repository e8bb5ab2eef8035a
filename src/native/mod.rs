//! The native engines.

pub(crate) mod backtrack;
pub(crate) mod crook;
