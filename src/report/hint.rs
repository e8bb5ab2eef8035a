//! Help for a game in progress: what is wrong in it, or else the way to its next digit.

use super::explain::step_objects;
use super::job::{Fault, Job, JobResult, Report, add_verdict, follow_up, puzzles, reasoner, why_not_unique};
use super::row::Row;
use crate::format::Record;
use crate::logic::Step;
use crate::puzzle::{Cell, Game, Grid, Puzzle};
use crate::verify::{Disagreement, Totals, Verdict, Verifier};
use itertools::Itertools;
use serde_json::json;

/// Gives a [hint](Verifier::hint) for each record's [game](Record::game). Read the records with
/// [`ReadOptions::resume`](crate::ReadOptions::resume), or another program's saved game counts as not yet begun.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct HintJob;

impl HintJob {
    /// The job has no options.
    pub fn new() -> Self {
        Self
    }
}

impl Job for HintJob {
    type Result = Hint;

    fn reports<'a>(&self, verifier: &Verifier, records: &'a [Record]) -> impl Iterator<Item = Report<'a, Hint>> {
        follow_up(verifier, records, puzzles(records).map(|_| Ok(())), |record, _, ()| match record.game() {
            Ok(game) => verifier.hint(&game),
            Err(invalid) => Ok(Hint { verdict: None, advice: Advice::None(invalid.to_string()) }),
        })
    }
}

impl Verifier {
    /// Names the player's mistakes, or else gives the steps up to the next digit. The givens are verified first, and
    /// must have exactly one solution.
    ///
    /// The steps start from the notes, in the cells that have any. Where the techniques run out, or time does, the
    /// digit comes from the solution. So an app that enters each hint's digit always finishes the game.
    ///
    /// ```
    /// use ninefold::{Cell, Game, Verifier};
    ///
    /// let game = Game::new("1..4..1..3..4..3".parse()?);
    /// let (cell, digit) = Verifier::new().hint(&game)?.placement().unwrap();
    /// let wrong = game.with_entry(cell, digit % 4 + 1)?;
    /// assert_eq!(Verifier::new().hint(&wrong)?.mistakes(), [cell]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn hint(&self, game: &Game) -> Result<Hint, Disagreement> {
        let verdict = self.verify(game.puzzle())?.into_verdict();
        // A grid of pencil marks does not say whose they are. If they leave no solution, they are the player's.
        if let Some(noted) = game.with_marks_as_notes().filter(|_| verdict == Verdict::Unsolvable) {
            let hint = self.hint(&noted)?;
            if !hint.mistakes().is_empty() {
                return Ok(hint);
            }
        }
        let advice = match &verdict {
            Verdict::Unique(solution) => self.advice(game, solution),
            other => Advice::None(why_not_unique(other).unwrap_or_default()),
        };
        Ok(Hint { verdict: Some(verdict), advice })
    }

    fn advice(&self, game: &Game, solution: &Grid) -> Advice {
        let geometry = solution.geometry();
        let counts = |&cell: &Cell| !geometry.is_working(cell);
        let wrong = game.entries().filled().filter(|&(cell, digit)| solution.get(cell) != Some(digit));
        let entries = wrong.map(|(cell, _)| cell).filter(counts).collect_vec();
        let lost = game.notes().filter(|&(cell, notes)| solution.get(cell).is_some_and(|digit| !notes.contains(digit)));
        let notes = lost.map(|(cell, _)| cell).filter(counts).collect_vec();
        if !entries.is_empty() || !notes.is_empty() {
            return Advice::Mistakes { all: entries.iter().chain(&notes).copied().sorted().collect(), entries, notes };
        }
        let steps = reasoner(self).hint(game, solution);
        let is_open = |&(cell, _): &(Cell, u8)| {
            counts(&cell) && game.puzzle().givens().get(cell).or(game.entries().get(cell)).is_none()
        };
        // A board that the techniques do not cover has no steps, and still a next digit.
        let placement = steps.last().and_then(|last| last.placements().first().copied());
        placement
            .or_else(|| solution.filled().find(is_open))
            .map_or(Advice::Solved, |placement| Advice::Next { steps, placement })
    }
}

/// What [`Verifier::hint`] has to say about a game.
#[derive(Clone, Debug)]
pub struct Hint {
    /// `None` if the game could not be read.
    verdict: Option<Verdict>,
    advice: Advice,
}

#[derive(Clone, Debug)]
enum Advice {
    Mistakes {
        all: Vec<Cell>,
        entries: Vec<Cell>,
        notes: Vec<Cell>,
    },
    Next {
        steps: Vec<Step>,
        placement: (Cell, u8),
    },
    Solved,
    /// Why there is none.
    None(String),
}

impl Hint {
    /// The cells with a wrong entry, or with notes that lack the true digit, in board order.
    pub fn mistakes(&self) -> &[Cell] {
        if let Advice::Mistakes { all, .. } = &self.advice { all } else { &[] }
    }

    /// The steps that the next digit rests on. The last places it, and is named `reveal` if no technique does.
    pub fn steps(&self) -> &[Step] {
        if let Advice::Next { steps, .. } = &self.advice { steps } else { &[] }
    }

    /// The next digit, in a game that has no mistake and is not yet solved.
    pub fn placement(&self) -> Option<(Cell, u8)> {
        if let Advice::Next { placement, .. } = self.advice { Some(placement) } else { None }
    }

    /// Whether every cell is filled, and rightly.
    pub fn is_solved(&self) -> bool {
        matches!(self.advice, Advice::Solved)
    }

    /// Why there is no hint, such as that the puzzle has more than one solution.
    pub fn error(&self) -> Option<&str> {
        if let Advice::None(why) = &self.advice { Some(why) } else { None }
    }

    /// The outcome in a sentence or two. Of a mistake it names the cell and not the true digit.
    pub fn summary(&self) -> String {
        match &self.advice {
            Advice::Mistakes { entries, notes, .. } => {
                let wrong = match &entries[..] {
                    [] => None,
                    [cell] => Some(format!("The entry in {cell} is wrong.")),
                    cells => Some(format!("The entries in {} are wrong.", cells.iter().join(", "))),
                };
                let lost = (!notes.is_empty())
                    .then(|| format!("The notes of {} lack the true digit.", notes.iter().join(", ")));
                wrong.into_iter().chain(lost).join(" ")
            }
            Advice::Next { placement: (cell, digit), .. } => format!("The next digit is {digit} in {cell}."),
            Advice::Solved => "The game is solved.".into(),
            Advice::None(why) => format!("No hint: {why}."),
        }
    }
}

impl JobResult for Hint {
    #[rustfmt::skip]
    const COLUMNS: &[&str] = &[
        "source", "line", "id", "puzzle", "verdict", "mistakes", "placement", "solved", "text", "error", "unread",
    ];

    fn add_to(&self, totals: &mut Totals) {
        match &self.verdict {
            Some(verdict) => add_verdict(verdict, totals),
            None => totals.invalid += 1,
        }
    }

    fn write(&self, _: &Puzzle, row: &mut Row<'_>) {
        row.text("verdict", self.verdict.as_ref().map_or("invalid", Verdict::name));
        match &self.advice {
            Advice::Mistakes { all, .. } => row.names("mistakes", all),
            Advice::Next { steps, placement: (cell, digit) } if row.is_json() => {
                row.json("steps", &step_objects(steps));
                row.json("placement", &json!({"cell": cell, "digit": digit}));
            }
            Advice::Next { placement: (cell, digit), .. } => row.text("placement", &format!("{cell}={digit}")),
            Advice::Solved => row.number("solved", true),
            Advice::None(why) => return row.text("error", why),
        }
        // A table has no column for the steps, so they go into its text.
        let steps = self.steps().iter().filter(|_| !row.is_json()).map(Step::to_string);
        let text = steps.chain([self.summary()]).join("\n");
        row.text("text", &text);
    }

    fn write_fault(fault: Fault<'_>, row: &mut Row<'_>) {
        row.text("verdict", fault.name());
        row.text("error", &fault.reason());
    }
}
