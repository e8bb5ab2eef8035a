//! The one integration-test binary.

mod audit;
mod boards;
mod canon;
mod cli;
mod convert;
mod corrupt;
mod diagnose;
mod draw;
mod engines;
mod explain;
mod format;
mod generate;
mod imports;
mod logic;
mod proof;
mod rate;
mod reference;
mod support;
mod variants;
