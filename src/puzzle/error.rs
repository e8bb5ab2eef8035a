/// Why some cells or rules do not make a board.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct BoardError(String);

impl BoardError {
    pub(crate) fn new(message: impl Into<String>) -> Self {
        Self(message.into())
    }
}
