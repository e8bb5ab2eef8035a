//! Why a puzzle is not unique, and what would mend it.

mod cause;
mod conflict;
mod repair;
mod search;

pub use conflict::Conflict;
pub use repair::{Repair, Suggestions};
