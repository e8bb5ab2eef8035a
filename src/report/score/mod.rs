//! Someone's answers to a set, marked.

mod job;
mod mark;
mod totals;

pub use job::{ScoreJob, Scored};
pub use mark::Mistake;
pub use totals::ScoreTotals;
