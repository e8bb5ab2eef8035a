//! The steps that a person would take, after the verdict that says which steps are sound.

use super::job::{Fault, Job, JobResult, Report, follow_up, json_of, puzzles, reasoner, why_not_unique};
use super::row::{Row, RowFormat};
use crate::format::Record;
use crate::logic::{Ending, Explanation, Step, Technique};
use crate::puzzle::Puzzle;
use crate::verify::{Count, Disagreement, Outcome, Totals, Verdict, Verifier};
use itertools::Itertools;
use serde_json::value::RawValue;

/// Solutions are counted this far to say how many there are.
const COUNT_LIMIT: u64 = 1000;

/// Verifies each puzzle, and explains it if it may have a solution.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct ExplainJob {
    is_crook: bool,
    techniques: Option<Vec<Technique>>,
    max_steps: Option<usize>,
    is_hint: bool,
}

impl ExplainJob {
    /// Takes each step from the simplest technique that has one, to the end.
    pub fn new() -> Self {
        Self::default()
    }

    /// Whether to follow Crook's algorithm instead, with its guesses. A choice of techniques then plays no part.
    pub fn crook(self, is_crook: bool) -> Self {
        Self { is_crook, ..self }
    }

    /// Uses these techniques alone, and says whether they suffice.
    pub fn techniques(self, techniques: impl IntoIterator<Item = Technique>) -> Self {
        Self { techniques: Some(techniques.into_iter().collect()), ..self }
    }

    /// Stops after this many steps.
    pub fn max_steps(self, max_steps: usize) -> Self {
        Self { max_steps: Some(max_steps), ..self }
    }

    /// Whether the next step alone is wanted.
    pub fn hint(self, is_hint: bool) -> Self {
        Self { is_hint, ..self }
    }

    fn explain(&self, verifier: &Verifier, puzzle: &Puzzle, verdict: &Verdict) -> Explanation {
        let mut reasoner = reasoner(verifier).verified_unique(matches!(verdict, Verdict::Unique(_)));
        if let Some(techniques) = &self.techniques {
            reasoner = reasoner.techniques(techniques.iter().copied());
        }
        // Crook's first move is to write the markups, which is no hint.
        let hint_steps = if self.is_crook { 2 } else { 1 };
        if let Some(steps) = if self.is_hint { Some(hint_steps) } else { self.max_steps } {
            reasoner = reasoner.max_steps(steps);
        }
        if self.is_crook { reasoner.crook(puzzle) } else { reasoner.explain(puzzle) }
    }
}

impl Job for ExplainJob {
    type Result = Explained;

    fn reports<'a>(&self, verifier: &Verifier, records: &'a [Record]) -> impl Iterator<Item = Report<'a, Explained>> {
        follow_up(verifier, records, verifier.verify_batch(puzzles(records)), |_, puzzle, outcome| {
            let verdict = outcome.verdict();
            let explanation = (*verdict != Verdict::Unsolvable).then(|| self.explain(verifier, puzzle, verdict));
            Ok(Explained {
                remark: remark(verifier, puzzle, verdict)?,
                is_hint: self.is_hint && explanation.as_ref().is_some_and(|found| !found.steps().is_empty()),
                has_chosen_techniques: self.techniques.is_some(),
                is_variant: !puzzle.rules().is_classic(),
                explanation,
                outcome,
            })
        })
    }
}

fn remark(verifier: &Verifier, puzzle: &Puzzle, verdict: &Verdict) -> Result<String, Disagreement> {
    Ok(match verdict {
        Verdict::Unique(_) => "The puzzle has exactly one solution.".into(),
        Verdict::Multiple(..) => match verifier.count(puzzle, COUNT_LIMIT)?.count() {
            Count::Exactly(count) => format!("The puzzle has {count} solutions, so logic alone cannot finish it."),
            _ => "The puzzle has many solutions, so logic alone cannot finish it.".into(),
        },
        Verdict::Unsolvable if puzzle.rules().marks().is_some() => {
            "The position has no solution: a digit or a pencil mark is wrong.".into()
        }
        Verdict::Unsolvable => "The puzzle has no solution.".into(),
        Verdict::Undecided(_) => {
            format!("No step relies on uniqueness, since {}.", why_not_unique(verdict).unwrap_or_default())
        }
    })
}

/// What [`ExplainJob`] found out about one puzzle.
#[derive(Clone, Debug)]
pub struct Explained {
    outcome: Outcome,
    remark: String,
    explanation: Option<Explanation>,
    is_hint: bool,
    has_chosen_techniques: bool,
    is_variant: bool,
}

impl Explained {
    /// The verdict.
    pub fn verdict(&self) -> &Verdict {
        self.outcome.verdict()
    }

    /// The verdict as a sentence that goes before the steps.
    pub fn remark(&self) -> &str {
        &self.remark
    }

    /// The steps. `None` for a puzzle with no solution, from which anything would follow.
    pub fn explanation(&self) -> Option<&Explanation> {
        self.explanation.as_ref()
    }

    /// Whether a hint was asked for and found.
    pub fn is_hint(&self) -> bool {
        self.is_hint
    }

    /// Whether the puzzle is unique, and was solved or given its hint.
    pub fn is_done(&self) -> bool {
        self.is_unique() && (self.is_hint || self.ending() == Some(Ending::Solved))
    }

    /// Whether all the techniques together are stuck on a unique puzzle, which [`ExplainJob::crook`] would finish.
    pub fn needs_guesses(&self) -> bool {
        self.is_unique() && self.ending() == Some(Ending::Stuck) && !self.has_chosen_techniques
    }

    /// How the steps ended, in a sentence or two. It is empty where there is no explanation.
    pub fn summary(&self) -> String {
        let Some(explanation) = &self.explanation else { return String::new() };
        let sequel = match (explanation.ending(), self.verdict()) {
            (Ending::Solved, Verdict::Multiple(..)) => " That is one solution of several.",
            (Ending::Solved, _) if self.has_chosen_techniques => " These techniques suffice.",
            (Ending::Stuck, _) if self.has_chosen_techniques => " These techniques do not suffice.",
            (Ending::Stuck, Verdict::Unique(_)) if self.is_variant => {
                " They are not enough for this variant's rules, in which a person may see more."
            }
            _ => "",
        };
        explanation.summary() + sequel
    }

    /// A page with a picture for each step, if there is an explanation and the techniques cover the board.
    pub fn html(&self, title: &str) -> Option<String> {
        let explanation = self.explanation.as_ref().filter(|found| found.ending() != Ending::OtherBoard)?;
        Some(explanation.html(title, &self.remark))
    }

    fn is_unique(&self) -> bool {
        matches!(self.verdict(), Verdict::Unique(_))
    }

    fn ending(&self) -> Option<Ending> {
        self.explanation.as_ref().map(Explanation::ending)
    }

    fn numbered_steps(&self) -> impl Iterator<Item = (usize, &Step)> {
        (1..).zip(self.explanation.iter().flat_map(Explanation::steps))
    }

    fn write_ending(&self, row: &mut Row<'_>) {
        row.text("verdict", self.verdict().name());
        match &self.explanation {
            Some(explanation) => {
                row.text("ending", explanation.ending().name());
                row.grid("grid", explanation.grid());
                row.text("text", &format!("{} {}", self.remark, self.summary()));
            }
            None => row.text("text", &self.remark),
        }
    }
}

/// One object for the puzzle, with the objects of its `steps` inside.
impl JobResult for Explained {
    #[rustfmt::skip]
    const COLUMNS: &[&str] = &[
        "source", "line", "id", "puzzle", "step", "technique", "rating", "cells", "verdict", "ending", "grid", "text",
        "unread",
    ];

    fn add_to(&self, totals: &mut Totals) {
        totals.add(&self.outcome);
    }

    fn write(&self, _: &Puzzle, row: &mut Row<'_>) {
        self.write_ending(row);
        row.json("steps", &step_objects(self.explanation.as_ref().map_or(&[], Explanation::steps)));
    }

    fn write_fault(fault: Fault<'_>, row: &mut Row<'_>) {
        row.text("verdict", fault.name());
        row.text("text", &fault.reason());
    }
}

impl Report<'_, Explained> {
    /// Appends a row for each step and then, except after a hint, a row that says how they ended.
    #[doc(hidden)]
    pub fn write_steps(&self, format: impl Into<RowFormat>, out: &mut Vec<u8>) {
        let format = format.into();
        let Ok((_, explained)) = self.result() else { return self.write(format, out) };
        let mut write = |fill: &dyn Fn(&mut Row<'_>)| {
            let mut row = Explained::begin(self.record(), format, out);
            fill(&mut row);
            row.unread(self.record());
            row.end();
        };
        for (number, step) in explained.numbered_steps() {
            write(&|row| write_step(number, step, row));
        }
        if !explained.is_hint {
            write(&|row| explained.write_ending(row));
        }
    }
}

/// The steps, numbered from 1, as JSON.
pub(super) fn step_objects(steps: &[Step]) -> Vec<Box<RawValue>> {
    let object = |(number, step)| {
        let json = json_of(|out| {
            let mut row = Row::new(RowFormat::Json, &[], out);
            write_step(number, step, &mut row);
            row.end();
        });
        RawValue::from_string(json).expect("a row is JSON")
    };
    (1..).zip(steps).map(object).collect()
}

fn write_step(number: usize, step: &Step, row: &mut Row<'_>) {
    row.number("step", number);
    row.text("technique", step.name());
    if let Some(score) = step.score() {
        row.number("rating", score);
    }
    row.names("cells", step.cells());
    row.json("digits", &step.digits().iter().collect_vec());
    row.json("units", &step.houses().iter().map(ToString::to_string).collect_vec());
    row.digits("placements", step.placements());
    row.digits("eliminations", step.eliminations());
    row.text("text", &step.to_string());
}
