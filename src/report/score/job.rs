//! Marks each answer, by puzzle and by cell.

use super::mark::{Mistake, find_mistake};
use crate::check::is_solution;
use crate::format::{Record, final_grid};
use crate::logic::{Level, rate_up_to};
use crate::puzzle::{Grid, Puzzle};
use crate::report::job::{Fault, Job, JobResult, Report, follow_up, puzzles, reasoner};
use crate::report::row::Row;
use crate::report::verify::refuse_further_solution;
use crate::verify::{Disagreement, Outcome, Totals, Verdict, Verifier};
use std::borrow::Cow;

const EXTRA_UNSETTLED: &str = "time ran out on whether its extra cells can be filled";

/// Marks the answers of records that were read with [`ReadOptions::answers`](crate::ReadOptions::answers).
/// Any valid completion is correct. [`ScoreTotals`](super::ScoreTotals) adds the marks up.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct ScoreJob {
    label_column: Option<String>,
}

impl ScoreJob {
    /// Takes each puzzle's level from its rating.
    pub fn new() -> Self {
        Self::default()
    }

    /// Takes each puzzle's level from this column or key instead, and rates nothing.
    pub fn by(self, column: impl Into<String>) -> Self {
        Self { label_column: Some(column.into()) }
    }

    fn score(
        &self,
        verifier: &Verifier,
        record: &Record,
        puzzle: &Puzzle,
        outcome: Outcome,
    ) -> Result<Scored, Disagreement> {
        let reply = record.answer().filter(|reply| !reply.trim().is_empty());
        let (answer, verdict) = (reply.map(|reply| final_grid(reply, puzzle)), outcome.verdict());
        let (answer, mistake) = match answer {
            Some(Ok(grid)) => match verifier.with_extra_filled(puzzle, verdict, grid.clone())? {
                Some(grid) => (Some(Ok(grid)), None),
                None => (Some(Ok(grid)), Some((Mistake::Incomplete, EXTRA_UNSETTLED.to_owned()))),
            },
            other => (other, None),
        };
        let mistake = mistake.or_else(|| find_mistake(puzzle, answer.as_ref()));
        let grid = answer.and_then(Result::ok).filter(|grid| grid.geometry() == puzzle.geometry());
        let cells = puzzle.givens().blank_count();
        let correct_cells = match (&grid, &mistake) {
            (Some(grid), None) => refuse_further_solution(puzzle, verdict, grid).map(|()| cells)?,
            (Some(grid), Some(_)) => correct_cells(record, puzzle, verdict, grid),
            (None, _) => 0,
        };
        let level = match &self.label_column {
            Some(column) => label(record, column).map(Cow::Owned),
            None => rated_level(verifier, puzzle, verdict).map(|level| level.name().into()),
        };
        Ok(Scored { outcome, mistake, cells, correct_cells, level })
    }
}

impl Job for ScoreJob {
    type Result = Scored;

    fn reports<'a>(&self, verifier: &Verifier, records: &'a [Record]) -> impl Iterator<Item = Report<'a, Scored>> {
        let outcomes = verifier.verify_batch(puzzles(records));
        follow_up(verifier, records, outcomes, |record, puzzle, outcome| self.score(verifier, record, puzzle, outcome))
    }
}

/// The answer's digits in blank cells that agree with the nearest solution known: one that was found, or the stated one.
fn correct_cells(record: &Record, puzzle: &Puzzle, verdict: &Verdict, answer: &Grid) -> usize {
    let stated = match verdict {
        Verdict::Unique(_) => None,
        _ => record.stated_solution().and_then(Result::ok).filter(|stated| is_solution(puzzle, stated)),
    };
    let agreeing = |solution: &Grid| {
        let cells = itertools::izip!(puzzle.givens().cells(), answer.cells(), solution.cells());
        cells.filter(|&(&given, answered, right)| given == 0 && answered == right).count()
    };
    verdict.solutions().chain(&stated).map(agreeing).max().unwrap_or(0)
}

fn label(record: &Record, column: &str) -> Option<String> {
    let mut columns = record.columns().into_iter().chain(record.fields());
    let (_, value) = columns.find(|(name, _)| name.trim().eq_ignore_ascii_case(column))?;
    Some(value.trim().to_owned()).filter(|label| !label.is_empty())
}

fn rated_level(verifier: &Verifier, puzzle: &Puzzle, verdict: &Verdict) -> Option<Level> {
    if puzzle.givens().blank_count() == 0 || !matches!(verdict, Verdict::Unique(_)) {
        return None;
    }
    if puzzle.as_nine().is_some() {
        // The chains of the last level take far longer than all else, and cannot change it.
        let rating = rate_up_to(puzzle, *Level::Extreme.band().end());
        return Some(rating.map_or(Level::Diabolical, |rating| rating.level()));
    }
    Some(reasoner(verifier).rate(puzzle).ok()?.level())
}

/// What [`ScoreJob`] made of one answer.
#[derive(Clone, Debug)]
pub struct Scored {
    outcome: Outcome,
    mistake: Option<(Mistake, String)>,
    cells: usize,
    correct_cells: usize,
    level: Option<Cow<'static, str>>,
}

impl Scored {
    /// The verdict on the puzzle itself.
    pub fn verdict(&self) -> &Verdict {
        self.outcome.verdict()
    }

    /// `correct`, `wrong`, or `missing` for an empty answer.
    pub fn mark(&self) -> &'static str {
        match self.mistake() {
            None => "correct",
            Some(Mistake::Empty) => "missing",
            Some(_) => "wrong",
        }
    }

    /// Why the answer is not correct.
    pub fn mistake(&self) -> Option<Mistake> {
        self.mistake.as_ref().map(|&(mistake, _)| mistake)
    }

    /// The same in words, with the place.
    pub fn reason(&self) -> Option<&str> {
        self.mistake.as_ref().map(|(_, reason)| reason.as_str())
    }

    /// How many cells the puzzle leaves blank.
    pub fn cells(&self) -> usize {
        self.cells
    }

    /// How many of those the answer has right. Of several solutions, the nearest one that is known counts.
    pub fn correct_cells(&self) -> usize {
        self.correct_cells
    }

    /// The puzzle's level or label, if it has one.
    pub fn level(&self) -> Option<&str> {
        self.level.as_deref()
    }
}

impl JobResult for Scored {
    #[rustfmt::skip]
    const COLUMNS: &[&str] = &[
        "source", "line", "id", "puzzle", "mark", "mistake", "reason", "blank_cells", "correct_cells", "level", "verdict",
        "error", "unread",
    ];

    fn add_to(&self, totals: &mut Totals) {
        totals.add(&self.outcome);
    }

    fn write(&self, _: &Puzzle, row: &mut Row<'_>) {
        row.text("mark", self.mark());
        if let Some((mistake, reason)) = &self.mistake {
            row.text("mistake", mistake.name());
            row.text("reason", reason);
        }
        row.number("blank_cells", self.cells);
        row.number("correct_cells", self.correct_cells);
        row.text_or_null("level", self.level());
        row.text("verdict", self.verdict().name());
    }

    fn write_fault(fault: Fault<'_>, row: &mut Row<'_>) {
        row.text("mark", "unmarked");
        row.text("verdict", fault.name());
        row.text("error", &fault.reason());
    }
}
