//! What came of running a solver on a board.

use super::error::{Error, named};
use super::trace::is_trace;
use std::str::FromStr;

/// The most of an answer that a report keeps, in bytes.
const EXCERPT: usize = 2000;

/// An answer in a word. An answer that holds its name needs no further explaining.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Word {
    /// The solver does not know, which is never wrong.
    GaveUp,
    /// The text is not a board, or its givens clash.
    Invalid,
    /// There is no solution.
    Unsolvable,
    /// There are two solutions or more.
    Multiple,
    /// There is no solution, or more than one.
    NotUnique,
    /// There is exactly one solution.
    Unique,
    /// The givens do not clash.
    Valid,
}

impl Word {
    /// Every word. Where an answer holds several, the earliest of these counts.
    pub const ALL: &[Self] =
        &[Self::GaveUp, Self::Invalid, Self::Unsolvable, Self::Multiple, Self::NotUnique, Self::Unique, Self::Valid];

    /// The name that it parses from.
    pub const fn name(self) -> &'static str {
        match self {
            Self::GaveUp => "gave-up",
            Self::Invalid => "invalid",
            Self::Unsolvable => "unsolvable",
            Self::Multiple => "multiple",
            Self::NotUnique => "not-unique",
            Self::Unique => "unique",
            Self::Valid => "valid",
        }
    }
}

impl FromStr for Word {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        named(Self::ALL, Self::name, name)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Ending {
    Answered,
    Refused,
    Crashed,
    Hung,
    Flooded,
}

/// What came of running a solver on a board.
#[derive(Clone, Debug)]
pub struct Reply {
    pub(super) ending: Ending,
    /// How a process ended, as in `exit status 3`, unless it ended well.
    pub(super) status: Option<String>,
    pub(super) output: String,
    pub(super) errors: String,
    pub(super) word: Option<Word>,
    pub(super) count: Option<u64>,
}

impl Reply {
    fn new(ending: Ending, output: String, errors: String) -> Self {
        Self { ending, status: None, output, errors, word: None, count: None }
    }

    /// The solver answered: with a grid in any usual layout, a [`Word`]'s name, a number, `true` or `false`.
    pub fn answer(text: impl Into<String>) -> Self {
        Self::new(Ending::Answered, text.into(), String::new())
    }

    /// It turned the board down with a clean error, which is right if the board is malformed or has no solution.
    pub fn refusal(message: impl Into<String>) -> Self {
        Self::new(Ending::Refused, String::new(), message.into())
    }

    /// It crashed. Give the whole traceback if there is one: crashes are grouped by their place in the code.
    pub fn crash(trace: impl Into<String>) -> Self {
        Self::new(Ending::Crashed, String::new(), trace.into())
    }

    /// It did not answer in time.
    pub fn hang() -> Self {
        Self::new(Ending::Hung, String::new(), String::new())
    }

    /// It printed more than the caller will keep, starting with this.
    pub fn flood(output: impl Into<String>) -> Self {
        Self::new(Ending::Flooded, output.into(), String::new())
    }

    /// A process ended with this exit status. A traceback makes that a crash, and so does a status by which a shell or
    /// Windows reports one. Any other status but 0 is a clean error, unless the output holds an answer.
    pub fn exited(status: i32, output: String, errors: String) -> Self {
        // 128 and SIGILL, SIGTRAP, SIGABRT, SIGBUS, SIGFPE, SIGKILL or SIGSEGV; the errors of NTSTATUS.
        let reports_crash = matches!(status as u32, 132..=137 | 139 | 0xC000_0000..=0xCFFF_FFFF);
        let ending = match status {
            _ if reports_crash || is_trace(&errors) || is_trace(&output) => Ending::Crashed,
            0 => Ending::Answered,
            _ => Ending::Refused,
        };
        Self { status: (status != 0).then(|| format!("exit status {status}")), ..Self::new(ending, output, errors) }
    }

    /// A signal, such as `SIGSEGV`, ended a process.
    pub fn killed(signal: &str, output: String, errors: String) -> Self {
        Self { status: Some(signal.into()), ..Self::new(Ending::Crashed, output, errors) }
    }

    /// The same reply, which the caller knows to mean this. A crash stays a crash.
    #[must_use]
    pub fn meaning(self, word: Word) -> Self {
        Self { word: Some(word), ..self }
    }

    /// The same reply, which the caller knows to give this number of solutions.
    #[must_use]
    pub fn counting(self, solutions: u64) -> Self {
        Self { count: Some(solutions), ..self }
    }

    /// Whether the solver crashed.
    pub fn is_crash(&self) -> bool {
        self.ending == Ending::Crashed
    }

    /// The text in which a crash is reported.
    pub(super) fn trace(&self) -> &str {
        if !is_trace(&self.errors) && is_trace(&self.output) { &self.output } else { &self.errors }
    }

    /// All that the solver printed, or its start and its end.
    pub(super) fn excerpt(&self) -> String {
        let parts = [self.output.trim_end(), self.errors.trim_end()];
        let text = itertools::join(parts.iter().filter(|part| !part.is_empty()), "\n");
        if text.len() <= EXCERPT {
            return text;
        }
        let (head, tail) = (text.floor_char_boundary(EXCERPT / 2), text.ceil_char_boundary(text.len() - EXCERPT / 2));
        format!("{}\n[...]\n{}", &text[..head], &text[tail..])
    }
}
