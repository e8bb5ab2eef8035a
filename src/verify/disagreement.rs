use super::Engine;
use crate::puzzle::Puzzle;
use crate::search::Answer;
use std::fmt;

/// The engines contradict each other or the checker. This is a bug in ninefold, and is never settled by vote.
///
/// It prints as a report with the puzzle and every engine's answer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Disagreement(Box<Details>);

#[derive(Clone, Debug, PartialEq, Eq)]
struct Details {
    puzzle: Puzzle,
    reason: String,
    answers: Vec<(Engine, Answer)>,
}

impl Disagreement {
    #[cold]
    pub(crate) fn new(puzzle: &Puzzle, reason: String, answers: Vec<(Engine, Answer)>) -> Self {
        Self(Box::new(Details { puzzle: puzzle.clone(), reason, answers }))
    }

    /// The puzzle that they disagree on.
    pub fn puzzle(&self) -> &Puzzle {
        &self.0.puzzle
    }
}

impl fmt::Display for Disagreement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Details { puzzle, reason, answers } = &*self.0;
        writeln!(f, "the engines disagree: {reason}")?;
        writeln!(f, "  puzzle: {puzzle}")?;
        if puzzle.as_nine().is_none() {
            writeln!(f, "  rules: {:?}", puzzle.rules())?;
        }
        for (engine, answer) in answers {
            writeln!(f, "  {engine}: found {}{}", answer.count, if answer.gave_up { ", then gave up" } else { "" })?;
            answer.solutions.iter().flatten().try_for_each(|solution| writeln!(f, "    {solution}"))?;
        }
        let (version, architecture) = (env!("CARGO_PKG_VERSION"), std::env::consts::ARCH);
        let simd = crate::native::SimdLevel::best();
        write!(f, "  This is a bug in ninefold {version} ({architecture}, {simd}). Please report it with this text.")
    }
}

impl std::error::Error for Disagreement {}
