//! Primitives to clauses. The one encoder makes both the whole formula and the residual one.

mod areas;
mod compare;
mod cuts;
mod diagram;
mod distinct;
mod encoder;
mod formula;
mod order;
mod outside;
mod redundant;
mod set;
mod sum;
mod walk;

pub(super) use encoder::Help;
pub(super) use formula::{Key, holds, residual, whole};
