//! A distinct failure, as it is reported.

use super::groups::Group;
use super::saved;
use super::spelling::Spelling;
use serde::Serialize;

/// One distinct failure. It serialises to a row of `ninefold fuzz --format jsonl`.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Failure {
    /// `crash`, `hang`, `wrong-solution`, `wrong-verdict`, `accepted-malformed` or `unreadable-answer`.
    pub failure: &'static str,
    /// The shrunk board in `line` form, or the text that fails to be that.
    pub puzzle: String,
    /// The board that it was shrunk from.
    pub original: String,
    /// The right verdict on `puzzle`: `unique`, `multiple`, `unsolvable` or `invalid`.
    pub verdict: &'static str,
    /// What the solver printed for `puzzle`. A long text loses its middle.
    pub answer: String,
    /// What went wrong, in a sentence.
    pub reason: String,
    /// The same for `original`.
    pub original_reason: String,
    /// The kind of the original: one of the [`board_kinds`](super::board_kinds), or `input`.
    pub kind: &'static str,
    /// How many boards failed in this way.
    pub boards: u64,
    /// Whether `puzzle` failed again on a fresh solver. If not, the failure needs earlier boards or chance. `None` if
    /// fuzzing was cut short before that was tried.
    pub repeats: Option<bool>,
    /// `puzzle` as the solver was given it.
    pub input: String,
    /// A line that [`Fuzzer::add_saved`](super::Fuzzer::add_saved) turns into exactly this board.
    #[serde(skip)]
    pub saved: String,
    /// The shortest input of `ninefold fuzz` that is exactly this board.
    #[serde(skip)]
    #[doc(hidden)]
    pub argument: String,
}

impl Failure {
    pub(super) fn new(group: &Group, spelling: Spelling) -> Self {
        let (case, board) = (&group.smallest, &group.smallest.board);
        Self {
            failure: case.cause.failure(),
            puzzle: board.line.clone(),
            original: group.original.board.line.clone(),
            verdict: board.verdict(),
            answer: case.answer.clone(),
            reason: case.reason(),
            original_reason: group.original.reason(),
            kind: board.kind,
            boards: group.boards,
            repeats: group.repeats,
            input: spelling.write(&board.line, &board.rules),
            saved: saved::write(board),
            argument: saved::shortest(board),
        }
    }
}
