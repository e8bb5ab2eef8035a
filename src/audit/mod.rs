//! Findings about whole sets.
//!
//! An [`Auditor`] does all that needs one record alone, and leaves a [`PartialAudit`]. An [`Audit`] takes those in
//! order and adds what needs the whole set. One machine or many, every audit goes that one way.

mod auditor;
mod charts;
mod finding;
mod index;
mod kind;
mod labels;
mod packed;
mod partial;
mod position;
mod report;
mod require;
mod stated;
mod summary;
mod tally;
mod whole;

pub use auditor::Auditor;
pub use finding::Finding;
pub use partial::{BadPartial, PartialAudit};
pub use position::Position;
pub use require::{BadRequirement, Requirement};
pub use whole::Audit;
