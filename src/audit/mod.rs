//! Findings about whole sets.
//!
//! An [`Auditor`] does all that needs one record alone, and leaves a [`PartialAudit`]. An [`Audit`] takes those in
//! order and adds what needs the whole set. An [`AuditJob`] drives the two over a list of inputs. One machine or many,
//! every audit goes that one way.

mod auditor;
mod cause;
mod charts;
mod checks;
mod contents;
mod facts;
mod finding;
mod grade;
mod index;
mod input;
mod job;
mod key;
mod kind;
mod labels;
mod minimal;
mod owners;
mod packed;
mod partial;
mod pictures;
mod position;
mod problem;
mod repeats;
mod report;
mod require;
mod solution_class;
mod stated;
mod summary;
mod tally;
mod version1;
mod whole;
mod words;

pub use auditor::Auditor;
pub use finding::Finding;
pub use grade::Grade;
pub use input::AuditInput;
pub use job::{AuditError, AuditEvent, AuditJob};
pub use partial::{BadPartial, PartialAudit};
pub use position::Position;
pub use require::Requirement;
pub use whole::Audit;
