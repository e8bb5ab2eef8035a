//! The word lists, with no logic.

pub mod names;
pub mod plain;
pub mod talk;
pub mod wordings;
