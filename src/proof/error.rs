use crate::sat::FormulaTooLarge;
use crate::verify::{Disagreement, Limit};
use std::io;

/// Why a certificate could not be made, stored or accepted.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ProofError {
    /// The search for a verdict or for its proof reached a limit.
    #[error("no proof: {0}")]
    Undecided(Limit),
    /// The engines disagree about the puzzle.
    #[error(transparent)]
    Disagreement(#[from] Disagreement),
    /// The certificate does not prove its claim, for this reason.
    #[error("{0}")]
    Rejected(String),
    /// The certificate has this version of the layout, which is later than this release knows.
    #[error("the certificate has version {0}, which needs a later ninefold")]
    Version(u64),
    /// A file could not be read or written.
    #[error("{name}: {cause}")]
    File {
        /// The file's path, or its usual name.
        name: String,
        /// What went wrong.
        cause: io::Error,
    },
    /// The verdict has no proof of a size that could be made.
    #[error("no proof: {0}")]
    TooLarge(FormulaTooLarge),
    /// The checker cannot follow a proof about the kind of constraint that has this [name](crate::Constraint::name).
    #[error("no proof: there are no certificates for \"{0}\" rules, except that a puzzle has several solutions")]
    Unsupported(&'static str),
}

impl ProofError {
    pub(super) fn file(name: impl ToString) -> impl FnOnce(io::Error) -> Self {
        move |cause| Self::File { name: name.to_string(), cause }
    }
}
