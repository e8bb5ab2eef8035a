//! The one integration-test binary.

mod audit;
mod boards;
mod canon;
mod cli;
mod engines;
mod imports;
mod reference;
mod convert;
mod corrupt;
mod diagnose;
mod draw;
mod explain;
mod format;
mod generate;
mod logic;
mod proof;
mod rate;
mod variants;
mod support;
