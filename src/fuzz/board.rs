//! A board, and the truth about it.

use super::options::Claim;
use crate::check::clashes;
use crate::generate::Draft;
use crate::puzzle::{Grid, Puzzle, Rules};
use crate::verify::{Count, Disagreement, Engine, Verdict, Verifier};

/// Nobody who promises a count promises to count an empty board. Solutions are counted up to here.
const MOST_COUNTED: u64 = 2000;
const HIGHEST_USUAL_CAP: u64 = 1024;

/// The kind of a board that the caller added.
pub(super) const OWN: &str = "input";

#[derive(Clone)]
pub(super) struct Board {
    /// The `line` form, or text that fails to be that.
    pub line: String,
    pub rules: Rules,
    /// The name of what it was made to try.
    pub kind: &'static str,
    /// `None` for malformed text.
    pub truth: Option<Truth>,
}

#[derive(Clone)]
pub(super) struct Truth {
    pub puzzle: Puzzle,
    pub verdict: Verdict,
    pub solutions: Solutions,
}

/// A number of solutions, as it is known or as it is claimed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Solutions {
    Exactly(u64),
    AtLeast(u64),
}

impl Solutions {
    pub const NONE: Self = Self::Exactly(0);

    pub fn least(self) -> u64 {
        let (Self::Exactly(count) | Self::AtLeast(count)) = self;
        count
    }

    pub fn is_below(self, other: Self) -> bool {
        matches!(self, Self::Exactly(count) if count < other.least())
    }

    pub fn in_words(self) -> String {
        match self {
            Self::Exactly(0) => "no solution".into(),
            Self::Exactly(1) => "exactly one solution".into(),
            Self::AtLeast(1) => "a solution".into(),
            Self::AtLeast(2) => "several solutions".into(),
            Self::Exactly(count) => format!("{count} solutions"),
            Self::AtLeast(count) => format!("at least {count} solutions"),
        }
    }
}

/// The sorts of board that a solver treats in different parts of its code.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Class {
    Malformed,
    Clashing,
    Unsolvable,
    Solvable,
}

impl Board {
    pub fn malformed(line: String, rules: &Rules, kind: &'static str) -> Self {
        Self { line, rules: rules.clone(), kind, truth: None }
    }

    pub fn verdict(&self) -> &'static str {
        self.truth.as_ref().map_or("invalid", |truth| truth.verdict.name())
    }

    pub fn class(&self) -> Class {
        match &self.truth {
            None => Class::Malformed,
            Some(truth) if truth.solutions != Solutions::NONE => Class::Solvable,
            Some(truth) if clashes(&truth.puzzle).is_empty() => Class::Unsolvable,
            Some(_) => Class::Clashing,
        }
    }

    /// The places in `line` that are not blank.
    pub fn clues(&self) -> Vec<usize> {
        self.line.chars().enumerate().filter(|&(_, symbol)| symbol != '.').map(|(at, _)| at).collect()
    }

    /// Whether it is too much to ask for a count of its solutions, under a claim that asks for one.
    pub fn is_beyond(&self, claim: Claim) -> bool {
        claim == Claim::Count && self.truth.as_ref().is_some_and(|it| matches!(it.solutions, Solutions::AtLeast(_)))
    }

    /// What the board is, as in "a board with no solution".
    pub fn in_words(&self) -> String {
        let Some(truth) = &self.truth else {
            let (found, size) = (self.line.chars().count(), self.rules.size());
            let is_cell = |symbol: &char| *symbol == '.' || symbol.to_digit(36).is_some_and(|it| it as usize <= size);
            return match self.line.chars().find(|symbol| !is_cell(symbol)) {
                Some(stray) => format!("a board with {stray:?} in a cell"),
                None if found == 0 => "a board with no cells".into(),
                None => format!("a board of {found} cells, not {}", size * size),
            };
        };
        let full = if truth.puzzle.givens().cells().contains(&0) { "a board" } else { "a full grid" };
        match clashes(&truth.puzzle).first() {
            Some(clash) => format!("{full} with a clash ({clash})"),
            None => format!("{full} with {}", truth.solutions.in_words()),
        }
    }
}

/// The puzzle that a line states under these rules, if it is exactly in `line` form.
pub(super) fn parse(line: &str, rules: &Rules) -> Option<Puzzle> {
    Puzzle::with_rules(line.parse::<Grid>().ok()?, rules.clone()).ok()
}

/// Finds the truth about boards.
#[derive(Clone)]
pub(super) struct Oracle {
    pub verifier: Verifier,
    pub claim: Claim,
    /// The rules that a malformed board fails to be under.
    pub rules: Rules,
}

impl Oracle {
    /// Each draft as a board, or `None` if the engines did not decide it in time.
    pub fn label(&self, drafts: Vec<(&'static str, Draft)>) -> Result<Vec<Option<Board>>, Disagreement> {
        let puzzles = drafts.iter().filter_map(|(_, draft)| if let Draft::Board(it) = draft { Some(it) } else { None });
        let mut outcomes = self.verifier.verify_batch(puzzles).into_iter();
        let label = |(kind, draft)| match draft {
            Draft::Malformed(line) => Ok(Some(Board::malformed(line, &self.rules, kind))),
            Draft::Board(puzzle) => {
                let verdict = outcomes.next().expect("each puzzle has an outcome")?.into_verdict();
                let Some(solutions) = self.solutions(&puzzle, &verdict)? else { return Ok(None) };
                let (line, rules) = (puzzle.to_string(), puzzle.rules().clone());
                Ok(Some(Board { line, rules, kind, truth: Some(Truth { puzzle, verdict, solutions }) }))
            }
        };
        drafts.into_iter().map(label).collect()
    }

    pub fn label_one(&self, kind: &'static str, draft: Draft) -> Result<Option<Board>, Disagreement> {
        Ok(self.label(vec![(kind, draft)])?.pop().flatten())
    }

    fn solutions(&self, puzzle: &Puzzle, verdict: &Verdict) -> Result<Option<Solutions>, Disagreement> {
        Ok(match verdict {
            Verdict::Undecided(_) => None,
            Verdict::Unsolvable => Some(Solutions::NONE),
            Verdict::Unique(_) => Some(Solutions::Exactly(1)),
            Verdict::Multiple(..) if self.claim == Claim::Count => Some(self.count(puzzle)?),
            Verdict::Multiple(..) => Some(Solutions::AtLeast(2)),
        })
    }

    /// Blanks givens from the end until there are more solutions than a counter is likely to stop at, but not too many.
    pub fn past_usual_caps(&self, mut puzzle: Puzzle) -> Result<Puzzle, Disagreement> {
        let (native, givens) = (self.native(), Vec::from_iter(puzzle.givens().filled()));
        for &(cell, _) in givens.iter().rev() {
            let thinned = puzzle.with_given(cell, 0).expect("the cell is on the board");
            match native.count(&thinned, MOST_COUNTED)?.count() {
                Count::Exactly(count) if count > HIGHEST_USUAL_CAP => return Ok(thinned),
                Count::Exactly(_) => puzzle = thinned,
                _ => {}
            }
        }
        Ok(puzzle)
    }

    fn native(&self) -> Verifier {
        self.verifier.clone().engines([Engine::Native])
    }

    /// One quick engine first sets aside the boards with too many solutions, so that SAT need not list them.
    fn count(&self, puzzle: &Puzzle) -> Result<Solutions, Disagreement> {
        let count = |verifier: &Verifier| verifier.count(puzzle, MOST_COUNTED).map(|outcome| outcome.count());
        if let Count::Exactly(_) = count(&self.native())?
            && let Count::Exactly(agreed) = count(&self.verifier)?
        {
            return Ok(Solutions::Exactly(agreed));
        }
        Ok(Solutions::AtLeast(2))
    }
}
