//! The techniques that are not chains, one family a file.

pub(super) mod aligned;
pub(super) mod bug;
pub(super) mod clues;
pub(super) mod colouring;
pub(super) mod fish;
pub(super) mod locked;
pub(super) mod loops;
pub(super) mod outside;
pub(super) mod singles;
pub(super) mod subsets;
pub(super) mod together;
pub(super) mod wings;
