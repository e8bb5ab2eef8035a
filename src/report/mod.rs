//! One report for each job. The command line, Python and the browser only render these.

mod book;
mod candidates;
mod count;
mod explain;
mod generate;
mod hint;
mod in_batch;
mod job;
mod minimize;
mod needless;
mod rate;
mod row;
mod score;
mod sections;
mod verify;

pub use book::{Book, BookError, Grading};
pub use candidates::CandidatesJob;
pub use count::{CountJob, Counted};
pub use explain::{ExplainJob, Explained};
pub use hint::{Hint, HintJob};
pub use job::{Fault, Job, JobResult, Report};
pub use minimize::MinimizeJob;
pub use needless::NeedlessJob;
pub use rate::{RateJob, Rated};
pub use row::{Row, RowFormat};
pub use score::{Mistake, ScoreJob, ScoreTotals, Scored};
pub use sections::SectionKey;
pub use verify::{Verified, VerifyJob};
