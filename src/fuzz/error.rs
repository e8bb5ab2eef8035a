//! Why fuzzing could not go on.

use crate::generate::GenerateError;
use crate::verify::Disagreement;

/// Why a [`Fuzzer`](super::Fuzzer) could not do what it was asked.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// An option or a board cannot be used, for the reason given.
    #[error("{0}")]
    Refused(String),
    /// Not one answer could be read, even to the plainest boards. The fault is most likely in how the solver is called.
    #[error("no answer of the program's can be read: on {board} it {conduct}")]
    #[non_exhaustive]
    NoAnswer {
        /// A plain board, in `line` form.
        board: String,
        /// What the solver did, as in `ended with exit status 1`.
        conduct: String,
        /// What it printed.
        answer: String,
    },
    /// The engines disagreed about a board: a bug in ninefold.
    #[error(transparent)]
    Disagreement(#[from] Disagreement),
}

impl From<GenerateError> for Error {
    fn from(error: GenerateError) -> Self {
        match error {
            GenerateError::Disagreement(disagreement) => Self::Disagreement(disagreement),
            other => Self::Refused(format!("boards cannot be made: {other}")),
        }
    }
}

/// The one of `all` that has this name.
pub(super) fn named<T: Copy>(all: &[T], name_of: fn(T) -> &'static str, name: &str) -> Result<T, Error> {
    let unknown = || format!("{name:?} is not one of {}", itertools::join(all.iter().copied().map(name_of), ", "));
    all.iter().copied().find(|&it| name_of(it) == name).ok_or_else(|| Error::Refused(unknown()))
}
