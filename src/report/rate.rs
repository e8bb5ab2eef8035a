//! The rating of a puzzle that is verified unique.

use super::job::{Fault, Job, JobResult, Report, follow_up, puzzles, reasoner, why_not_unique};
use super::row::Row;
use crate::format::Record;
use crate::logic::{ClueLevels, Rating, Score, Unrated};
use crate::puzzle::Puzzle;
use crate::verify::{Outcome, Totals, Verdict, Verifier};

/// Verifies each puzzle, and rates it if it is unique.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct RateJob;

impl RateJob {
    /// The job has no options.
    pub fn new() -> Self {
        Self
    }
}

impl Job for RateJob {
    type Result = Rated;

    fn reports<'a>(&self, verifier: &Verifier, records: &'a [Record]) -> impl Iterator<Item = Report<'a, Rated>> {
        let reasoner = reasoner(verifier);
        follow_up(verifier, records, verifier.verify_batch(puzzles(records)), move |_, puzzle, outcome| {
            let verdict = outcome.verdict();
            let found = match why_not_unique(verdict) {
                Some(reason) => Err(NoRating { reason, is_timeout: matches!(verdict, Verdict::Undecided(_)) }),
                None => reasoner.rate_with_crook(puzzle).map_err(NoRating::of),
            };
            let crook_suffices = matches!(found, Ok((_, true)));
            let rating = found.map(|(rating, _)| rating);
            Ok(Rated { outcome, rating, crook_suffices })
        })
    }
}

/// Why [`RateJob`] gave a puzzle no rating.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{reason}")]
pub struct NoRating {
    reason: String,
    is_timeout: bool,
}

impl NoRating {
    fn of(unrated: Unrated) -> Self {
        Self { reason: unrated.to_string(), is_timeout: unrated == Unrated::TimedOut }
    }

    /// Whether more time might have given one.
    pub fn is_timeout(&self) -> bool {
        self.is_timeout
    }
}

/// What [`RateJob`] found out about one puzzle.
#[derive(Clone, Debug)]
pub struct Rated {
    outcome: Outcome,
    rating: Result<Rating, NoRating>,
    crook_suffices: bool,
}

impl Rated {
    /// The verdict.
    pub fn verdict(&self) -> &Verdict {
        self.outcome.verdict()
    }

    /// The rating, or why there is none.
    pub fn rating(&self) -> Result<&Rating, &NoRating> {
        self.rating.as_ref()
    }

    /// Whether the puzzle has a rating, and Crook's rules solve it without a guess.
    pub fn crook_suffices(&self) -> bool {
        self.crook_suffices
    }
}

impl JobResult for Rated {
    #[rustfmt::skip]
    const COLUMNS: &[&str] = &[
        "source", "line", "id", "puzzle", "verdict", "er", "ep", "ed", "at_least", "level", "hardest", "techniques",
        "crook_suffices", "clues", "survey_level", "survey_spread", "sudokubox_level", "error", "warning", "unread",
    ];

    fn add_to(&self, totals: &mut Totals) {
        totals.add(&self.outcome);
    }

    fn write(&self, puzzle: &Puzzle, row: &mut Row<'_>) {
        row.text("verdict", self.verdict().name());
        let rating = match self.rating() {
            Ok(rating) => rating,
            Err(why) => return row.text("error", &why.reason),
        };
        for (name, score) in [("er", rating.er()), ("ep", rating.ep()), ("ed", rating.ed())] {
            match score {
                Some(score) => row.number(name, score),
                None => row.json(name, &()),
            }
        }
        if rating.is_on_scale() && rating.is_beyond() {
            row.number("at_least", Score::BEYOND);
        }
        row.text("level", rating.level().name());
        row.text_or_null("hardest", rating.hardest().map(|technique| technique.name()));
        row.names("techniques", rating.techniques());
        row.number("crook_suffices", self.crook_suffices);
        row.number("clues", puzzle.givens().clue_count());
        if let Some(levels) = ClueLevels::of(puzzle) {
            row.number("survey_level", levels.survey());
            row.number("survey_spread", levels.is_evenly_spread());
            row.text_or_null("sudokubox_level", levels.sudokubox().map(|level| level.name()));
        }
    }

    fn write_fault(fault: Fault<'_>, row: &mut Row<'_>) {
        row.text("verdict", fault.name());
        row.text("error", &fault.headline());
    }
}
